"""The data tables of some pages, read with no query."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, Any

from htmlqs.crawl import Content, Options, Pages
from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.facts.sieve import plain_line
from htmlqs.formats.grid import Grid
from htmlqs.readers.html.tables.export import TextTable, header_rows
from htmlqs.repository import Repository

if TYPE_CHECKING:
    import pandas

#: How many pages are checked for being script shells, when none has a table.
_HINTS = 3


class Tables(list[TextTable]):
    """Data tables, each with its `caption`, `columns` and `rows`."""

    def __init__(self) -> None:
        #: Why there are none, and what rendered pages were not given.
        self.notes: list[str] = []
        #: The reason for each page that could not be read, by URL.
        self.unknown: dict[str, str] = {}

    def typed(self) -> list[TextTable]:
        """The tables with numbers and dates in the columns that hold them. It needs SWI-Prolog."""
        from htmlqs.formats.values import typed_tables

        return typed_tables(self)

    def to_pandas(self, typed: bool = False) -> "list[pandas.DataFrame]":
        """A data frame of texts for each table. With `typed`, numbers and dates are such."""
        tables = self.typed() if typed else self
        return [Grid(table.caption, table.columns, table.rows).to_pandas() for table in tables]


def tables_of(content: Content, parser: str, header: range | None) -> list[tuple[Any, ...]]:
    """One page's tables as plain tuples, which a worker can send and the repository can keep."""
    from htmlqs.readers.tables import read_tables

    source = content.body, content.final_url, content.content_type
    found = read_tables(*source, header, root=content.root, parser=parser, sheets=content.sheets)
    return [*map(tuple, found)]


def _mentions(table: TextTable, wanted: str) -> bool:
    texts = chain([table.caption or ""], table.columns, chain.from_iterable(table.rows))
    return any(wanted in plain_line(text) for text in texts)


def tables_in(
    repository: Repository,
    sources: Sequence[str],
    options: Options,
    match: str | None,
    header: int | str | None = None,
) -> Tables:
    """The tables of each page in turn. Of several pages, one that cannot be read is unknown."""
    if not sources:
        raise UsageError("name a URL, a file or a folder to take tables from")
    found, seen = Tables(), 0
    wanted, rows = plain_line(match or ""), header_rows(header)
    with Pages(repository, sources, options) as pages:
        urls = pages.range()
        for url, result in pages.derived(urls, tables_of, options.parser, rows):
            if isinstance(result, HtmlqsError):
                if len(urls) == 1:
                    raise result
                found.unknown[url] = str(result)
                continue
            tables = [*map(TextTable._make, result)]
            seen += len(tables)
            found += [table for table in tables if not wanted or _mentions(table, wanted)]
        read = [url for url in urls if url not in found.unknown]
        hints = [] if found else _script_shells(pages, read[:_HINTS], options)
    found.notes += pages.summary.notes
    if not seen:
        found.notes.append("there is no data table; `htmlqs show` prints what a page has")
    elif not found:
        found.notes.append(f"of {seen:,} found, no table has {match!r} in its caption or its cells")
    found.notes += hints
    return found


def _script_shells(pages: Pages, urls: list[str], options: Options) -> list[str]:
    """A note for each page whose tables may come only when its scripts run."""
    from htmlqs.crawl.converted import convert_content

    notes = []
    for url in urls:
        with suppress(HtmlqsError):
            notes += convert_content(pages.content(url), options).notes
    return notes
