"""Pages that are read whole and with no query: for their model, or for their tables."""

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import normalize

from htmlqs.convert.page import Page, convert, is_script_shell
from htmlqs.convert.table import Table
from htmlqs.crawl import Content, Options, Pages
from htmlqs.errors import SCRIPT_SHELL, HtmlqsError, UsageError
from htmlqs.formats.grid import Grid
from htmlqs.repository import Repository

if TYPE_CHECKING:
    import pandas


class Converted(NamedTuple):
    """A page, and the bytes that it was made from."""

    page: Page
    content: Content

    @property
    def notes(self) -> list[str]:
        """What a user should know before trusting the model."""
        if not is_script_shell(self.page, self.content.body):
            return []
        return [f"{self.content.final_url} {SCRIPT_SHELL}"]


class Tables(list[Table]):
    """Data tables, each with its `caption`, `columns` and `rows`."""

    def __init__(self) -> None:
        #: Why there are none.
        self.notes: list[str] = []
        #: The reason for each page that could not be read, by URL.
        self.unknown: dict[str, str] = {}

    def to_pandas(self) -> "list[pandas.DataFrame]":
        """A data frame of texts for each table."""
        return [Grid(table.caption, table.columns, table.rows).to_pandas() for table in self]


def _converted(pages: Pages, url: str, options: Options) -> Converted:
    content = pages.content(url)
    page = convert(
        content.body,
        content.final_url,
        content_type=content.content_type or None,
        root=content.root,
        parser=options.parser,
    )
    return Converted(page, content)


def one_page(repository: Repository, sources: Sequence[str], options: Options) -> Converted:
    """The page of a source that must have just one."""
    with Pages(repository, sources, options) as pages:
        return only_page(pages, sources, options)


def only_page(pages: Pages, sources: Sequence[str], options: Options) -> Converted:
    """As `one_page`, from pages that are open already."""
    urls = pages.range()
    if len(urls) != 1:
        raise UsageError(f"{' '.join(sources)} has {len(urls):,} pages; name one page")
    return _converted(pages, urls[0], options)


def _folded(text: str) -> str:
    return " ".join(normalize("NFKC", text).casefold().split())


def _mentions(table: Table, folded: str) -> bool:
    texts = chain([table.caption or ""], table.columns, chain.from_iterable(table.rows))
    return any(folded in _folded(text) for text in texts)


def tables_in(
    repository: Repository, sources: Sequence[str], options: Options, match: str | None
) -> Tables:
    """The tables of each page in turn. Of several pages, one that cannot be read is unknown."""
    if not sources:
        raise UsageError("name a URL, a file or a folder to take tables from")
    found, seen, hints = Tables(), 0, []
    wanted = _folded(match or "")
    with Pages(repository, sources, options) as pages:
        urls = pages.range()
        for url in urls:
            try:
                converted = _converted(pages, url, options)
            except HtmlqsError as error:
                if len(urls) == 1:
                    raise
                found.unknown[url] = str(error)
                continue
            tables = converted.page.tables
            seen += len(tables)
            found += [table for table in tables if not wanted or _mentions(table, wanted)]
            hints += converted.notes
    if not seen:
        found.notes = ["there is no data table; `htmlqs show` prints what a page has", *hints]
    elif not found:
        found.notes = [f"of {seen:,} found, no table has {match!r} in its caption or its cells"]
    return found
