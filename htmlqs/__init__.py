"""Ask a web page or a whole site a question in the words a reader sees.

    rows = htmlqs.query("{*{Route=>$R, Fare=>$F}}", "fares.html")

Each name here is imported when it is first used, so importing the package costs next to nothing.
"""

import sys
from importlib import import_module
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from htmlqs.answers import Answers as Answers
    from htmlqs.answers import PartialError as PartialError
    from htmlqs.api import Connection as Connection
    from htmlqs.api import connect as connect
    from htmlqs.api import convert as convert
    from htmlqs.api import explain as explain
    from htmlqs.api import query as query
    from htmlqs.api import show as show
    from htmlqs.api import tables as tables
    from htmlqs.api import wql as wql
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
    "answers": ("Answers", "PartialError"),
    "api": ("Connection", "connect", "explain", "query", "show", "tables"),
    "errors": ("HtmlqsError", "LimitError", "QueryError", "UsageError"),
    "formats.plain": ("plain",),
    "model.objects": ("Attribute", "Link", "List", "text_of"),
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
#: The subpackages that are also functions.
_CALLED = ("convert", "wql")

if not TYPE_CHECKING:
    __all__ = [*_CALLED, *_HOME_OF]


class _Called(ModuleType):
    """A subpackage that is also a function: calling `htmlqs.convert` calls `api.convert`."""

    def __call__(self, *args: "Any", **options: "Any") -> "Any":
        name = self.__name__.rpartition(".")[2]
        return getattr(import_module("htmlqs.api"), name)(*args, **options)

    def __reduce__(self) -> "tuple[Any, ...]":
        return import_module, (self.__name__,)


class _Package(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name in _CALLED:
            return import_module(f"htmlqs.{name}")
        if name in _HOME_OF:
            return getattr(import_module(f"htmlqs.{_HOME_OF[name]}"), name)
        raise AttributeError(f"module 'htmlqs' has no attribute {name!r}")

    def __setattr__(self, name: str, value: object) -> None:
        if name in _CALLED and isinstance(value, ModuleType):
            value.__class__ = _Called
        super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *_CALLED, *_HOME_OF})


sys.modules[__name__].__class__ = _Package
