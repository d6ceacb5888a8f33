"""Ask a web page or a whole site a question in the words a reader sees.

    rows = htmlqs.query("{*{Route=>$R, Fare=>$F}}", "fares.html")

Each name here is imported when it is first used, so importing the package costs next to nothing.
"""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from htmlqs.api.answers import Answers as Answers
    from htmlqs.api.answers import ExpectationError as ExpectationError
    from htmlqs.api.answers import PartialError as PartialError
    from htmlqs.api.calls import Connection as Connection
    from htmlqs.api.calls import connect as connect
    from htmlqs.api.calls import convert as convert
    from htmlqs.api.calls import explain as explain
    from htmlqs.api.calls import learn as learn
    from htmlqs.api.calls import prepare as prepare
    from htmlqs.api.calls import query as query
    from htmlqs.api.calls import show as show
    from htmlqs.api.calls import tables as tables
    from htmlqs.api.calls import wql as wql
    from htmlqs.crawl.sources.memory import Html as Html
    from htmlqs.errors import HtmlqsError as HtmlqsError
    from htmlqs.errors import LimitError as LimitError
    from htmlqs.errors import QueryError as QueryError
    from htmlqs.errors import UsageError as UsageError
    from htmlqs.formats.plain import plain as plain
    from htmlqs.model.objects import Attribute as Attribute
    from htmlqs.model.objects import Link as Link
    from htmlqs.model.objects import List as List
    from htmlqs.model.objects import text_of as text_of

__version__ = "0.1.0"

_HOMES = {
    "api.answers": ("Answers", "ExpectationError", "PartialError"),
    "api.calls": (
        "Connection",
        "connect",
        "convert",
        "explain",
        "learn",
        "prepare",
        "query",
        "show",
        "tables",
        "wql",
    ),
    "crawl.sources.memory": ("Html",),
    "errors": ("HtmlqsError", "LimitError", "QueryError", "UsageError"),
    "formats.plain": ("plain",),
    "model.objects": ("Attribute", "Link", "List", "text_of"),
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}

if not TYPE_CHECKING:
    __all__ = [*_HOME_OF]

    def __getattr__(name):
        if name not in _HOME_OF:
            raise AttributeError(f"module 'htmlqs' has no attribute {name!r}")
        return getattr(import_module(f"htmlqs.{_HOME_OF[name]}"), name)

    def __dir__():
        return sorted({*globals(), *_HOME_OF})
