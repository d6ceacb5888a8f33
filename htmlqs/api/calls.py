"""The public Python names. Most are one call on a connection that lasts no longer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from htmlqs.api.answers import Answers
from htmlqs.api.arguments import FilePath, Texts
from htmlqs.api.arguments import parse_query as parse_query
from htmlqs.api.connection import Connection as Connection
from htmlqs.api.connection import Params
from htmlqs.api.sources import Sources
from htmlqs.errors import UsageError

if TYPE_CHECKING:
    from htmlqs.api.learning import Examples, Learnt
    from htmlqs.api.pages import Tables
    from htmlqs.api.prepared import Prepared
    from htmlqs.model.objects import Object


def connect(path: FilePath | None = None, **options: Any) -> Connection:
    """Open a repository: by default `HTMLQS_DB`, else the one in the user's data folder."""
    return Connection(path, **options)


def query(text: str, *sources: Sources, db: FilePath | None = None, **settings: Any) -> Answers:
    """Answer an HTML-QL query over URLs, files or folders, as a sequence of dicts.

    `params={"P": "Dover"}` binds `$P`. The other settings are `show`, `consult`, `partial`,
    `progress` and the fetch options: see `Connection.run`.
    """
    with connect(db) as connection:
        return connection.query(text, *sources, **settings)


def wql(text: str, *sources: Sources, db: FilePath | None = None, **settings: Any) -> Answers:
    """Answer a WQL query over URLs, files or folders. The settings are those of `query`."""
    with connect(db) as connection:
        return connection.wql(text, *sources, **settings)


def prepare(text: str, *, db: FilePath | None = None, **settings: Any) -> "Prepared":
    """Compile a query once: `fares = prepare(text)`, then `fares(response)` for each page."""
    connection = connect(db)
    prepared = connection.prepare(text, **settings)
    prepared.resources.callback(connection.close)
    return prepared


def learn(
    examples: "Examples", *sources: Sources, db: FilePath | None = None, **settings: Any
) -> "Learnt":
    """The text of a query that gives rows like these: see `Connection.learn`."""
    with connect(db) as connection:
        return connection.learn(examples, *sources, **settings)


def show(source: Sources, *, db: FilePath | None = None, **options: Any) -> "Object":
    """The model of the page at a URL or in a file."""
    with connect(db) as connection:
        return connection.show(source, **options)


def tables(*sources: Sources, db: FilePath | None = None, **settings: Any) -> "Tables":
    """The data tables of some pages. `match` keeps those that have its words somewhere."""
    with connect(db) as connection:
        return connection.tables(*sources, **settings)


def explain(
    text: str,
    *,
    params: Params = None,
    show: str | Sequence[str] = (),
    consult: Texts = (),
    origin: str = "query",
) -> str:
    """The Prolog that a query becomes. It opens no page, and needs SWI-Prolog only to `consult`."""
    with connect() as connection:
        return connection.explain(text, params=params, show=show, consult=consult, origin=origin)


def convert(
    html: str | bytes,
    url: str = "https://page.invalid/",
    *,
    content_type: str | None = None,
    parser: str = "lexbor",
) -> "Object":
    """The model of a page's source, with its links resolved against `url`. It needs no Prolog."""
    from htmlqs.readers.html.page import convert as convert_page

    if not isinstance(html, str | bytes):
        raise UsageError("convert takes a page's source; for a file or a URL, use htmlqs.show")
    return convert_page(html, url, content_type=content_type, parser=parser).model
