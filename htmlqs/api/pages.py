"""The data tables of some pages, read with no query."""

from collections.abc import Sequence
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

#: The most pages that are said to be script shells.
_HINTS = 3
#: A page with this many paragraphs and links is no shell, so its model need not be made to tell.
_MAX_SHELL_PARTS = 200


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


def tables_of(
    content: Content, parser: str, header: range | None
) -> tuple[list[tuple[Any, ...]], list[str]]:
    """One page's tables, as plain values that a worker can send and the repository can keep.

    With them comes a note, if the page has none because only its scripts would build it.
    """
    from htmlqs.readers.tables import read_tables

    body = content.body
    source = body, content.final_url, content.content_type
    found = read_tables(*source, header, root=content.root, parser=parser, sheets=content.sheets)
    if found or body.count(b"</p>") + body.count(b"</a>") >= _MAX_SHELL_PARTS:
        return [*map(tuple, found)], []
    from htmlqs.crawl.converted import convert_content

    return [], convert_content(content, Options(parser=parser)).notes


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
    found, seen, hints = Tables(), 0, []
    wanted, rows = plain_line(match or ""), header_rows(header)
    with Pages(repository, sources, options) as pages:
        urls = pages.range()
        for url, result in pages.derived(urls, tables_of, options.parser, rows):
            if isinstance(result, HtmlqsError):
                if len(urls) == 1:
                    raise result
                found.unknown[url] = str(result)
                continue
            tables = [*map(TextTable._make, result[0])]
            hints += result[1]
            seen += len(tables)
            found += [table for table in tables if not wanted or _mentions(table, wanted)]
    found.notes += pages.summary.notes
    if not seen:
        found.notes.append("there is no data table; `htmlqs show` prints what a page has")
    elif not found:
        found.notes.append(f"of {seen:,} found, no table has {match!r} in its caption or its cells")
    if not found and not options.render:
        found.notes += hints[:_HINTS]
    return found
