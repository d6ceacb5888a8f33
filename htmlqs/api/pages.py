"""The data tables of some pages, read with no query."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from htmlqs.crawl import Content, Options, Pages
from htmlqs.crawl.converted import convert_content
from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.facts.sieve import plain_line
from htmlqs.formats.grid import Grid
from htmlqs.readers.html.tables.table import Table
from htmlqs.repository import Repository

if TYPE_CHECKING:
    import pandas

#: The most pages that are said to be script shells.
_HINTS = 3


class Tables(list[Table]):
    """Data tables, each with its `caption`, `columns` and `rows`."""

    def __init__(self) -> None:
        #: Why there are none, and what rendered pages were not given.
        self.notes: list[str] = []
        #: The reason for each page that could not be read, by URL.
        self.unknown: dict[str, str] = {}

    def to_pandas(self) -> "list[pandas.DataFrame]":
        """A data frame of texts for each table."""
        return [Grid(table.caption, table.columns, table.rows).to_pandas() for table in self]


def _fetched_ahead(
    pages: Pages, urls: Iterable[str], ahead: int
) -> Iterator[Callable[[], Content]]:
    """What waits for each page's bytes, while those of the next few are on their way."""
    under_way: deque[Callable[[], Content]] = deque()
    for url in urls:
        under_way.append(pages.begin_content(url))
        if len(under_way) > ahead:
            yield under_way.popleft()
    while under_way:
        yield under_way.popleft()


def _mentions(table: Table, wanted: str) -> bool:
    texts = chain([table.caption or ""], table.columns, chain.from_iterable(table.rows))
    return any(wanted in plain_line(text) for text in texts)


def tables_in(
    repository: Repository, sources: Sequence[str], options: Options, match: str | None
) -> Tables:
    """The tables of each page in turn. Of several pages, one that cannot be read is unknown."""
    if not sources:
        raise UsageError("name a URL, a file or a folder to take tables from")
    found, seen, hints = Tables(), 0, []
    wanted = plain_line(match or "")
    with Pages(repository, sources, options) as pages:
        urls = pages.range()
        contents = _fetched_ahead(pages, urls, 2 * options.connections)
        for url, content in zip(urls, contents, strict=True):
            try:
                converted = convert_content(content(), options)
            except HtmlqsError as error:
                if len(urls) == 1:
                    raise
                found.unknown[url] = str(error)
                continue
            tables = converted.page.tables
            seen += len(tables)
            found += [table for table in tables if not wanted or _mentions(table, wanted)]
            hints += converted.notes
    found.notes += pages.summary.notes
    if not seen:
        found.notes.append("there is no data table; `htmlqs show` prints what a page has")
    elif not found:
        found.notes.append(f"of {seen:,} found, no table has {match!r} in its caption or its cells")
    if not found:
        found.notes += hints[:_HINTS]
    return found
