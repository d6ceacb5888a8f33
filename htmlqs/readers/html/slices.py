"""Parses the long tables of a very large page a slice of rows at a time.

lexbor's tree takes sixteen times the room of the markup, 800 MB for a table of 50 MB. So the middle
of each long run of rows is cut out, and an empty row holds its place. When the walk comes to that
row, the page is parsed again with one slice of the rows put back, and so on, slice by slice. Each
row is thus parsed and styled in its real surroundings.

A cut is only a guess, since `<tr` may stand in a comment. If the parser does not agree with one,
`UnevenError` is raised, and the caller converts the page in the usual way.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from selectolax.lexbor import LexborHTMLParser, LexborNode

from htmlqs.readers.html.source import parse_with_lexbor
from htmlqs.readers.html.survey import Survey
from htmlqs.readers.html.walk import Walker

#: Smaller pages are parsed whole.
LARGE = 8 << 20
_SLICE = 1 << 20
_MARK = "data-htmlqs-slice"
_ROW = re.compile(rb"<tr[\s>]", re.IGNORECASE)
# What ends a run of rows, or bears on the rest of the page, is never in a slice.
_BARRIER = re.compile(
    rb"</?(?:t(?:able|body|head|foot|itle|extarea)|caption|form|input|select|label|style|link|meta"
    rb"|base|html|body)\b",
    re.IGNORECASE,
)


class UnevenError(Exception):
    """The page is not what the cuts took it for."""


def _runs(html: bytes) -> Iterator[list[int]]:
    """The edges of the slices of each long run of rows. Its first and last rows are in none."""
    margin = _SLICE // 16
    barriers = [0, *(found.start() for found in _BARRIER.finditer(html)), len(html)]
    for start, end in pairwise(barriers):
        if end - start > _SLICE // 2 and html.find(b"lang=", start, end) < 0:
            places = (*range(start + margin, end - margin, _SLICE), end - margin)
            edges = sorted({row.start() for at in places if (row := _ROW.search(html, at, end))})
            if len(edges) > 1:
                yield edges


def _mark(name: object) -> bytes:
    return f'<tr {_MARK}="{name}"></tr>'.encode()


class Sliced:
    """A page in UTF-8, and what is left of it without its slices."""

    def __init__(self, html: bytes, survey: Callable[[LexborHTMLParser], Survey]) -> None:
        self._html = html
        self._survey = survey
        self._runs = list(_runs(html))
        edges = [0, *(edge for run in self._runs for edge in (run[0], run[-1])), len(html)]
        if sum(edges[1::2]) - sum(edges[::2]) > len(html) // 8 or _MARK.encode() in html:
            raise UnevenError  # The rest is parsed once for each slice, so it has to be small.
        self._kept = [html[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        self.tree = self._parse()
        marks = self.tree.css(f"tr[{_MARK}]")
        if len(marks) != len(self._runs):
            raise UnevenError
        self._unread = {mark.mem_id: number for number, mark in enumerate(marks)}
        self._surroundings = [*map(_before_table, marks)]
        self._rows = 0

    def _parse(self, run: int | None = None, rows: bytes = b"") -> LexborHTMLParser:
        parts = [self._kept[0]]
        for number, kept in enumerate(self._kept[1:]):
            parts += (_mark("from") + rows + _mark("to") if number == run else _mark(number), kept)
        return parse_with_lexbor(b"".join(parts))

    def rows_of(self, walker: Walker, group: LexborNode) -> Iterator[LexborNode]:
        """The children of a `tbody`, with each slice's rows in their place."""
        for node in group.iter():
            if (run := self._unread.pop(node.mem_id, None)) is None:
                yield node
                continue
            for start, end in pairwise(self._runs[run]):
                tree = self._parse(run, self._html[start:end])
                first, last = (tree.css_first(f"[{_MARK}={name}]") for name in ("from", "to"))
                if first is None or last is None or _before_table(first) != self._surroundings[run]:
                    raise UnevenError
                with walker.visiting(self._survey(tree)):
                    yield from self._between(first, last)

    def _between(self, first: LexborNode, last: LexborNode) -> Iterator[LexborNode]:
        node, end = first.next, last.mem_id
        while node is not None and node.mem_id != end:
            if node.is_element_node:
                self._rows += 1
                yield node
            node = node.next
        if node is None:
            raise UnevenError

    def check(self, data_rows: int) -> None:
        """All slices must have been read as data. A layout's cells depend on each other."""
        if self._unread or 2 * data_rows < self._rows:
            raise UnevenError


def _before_table(row: LexborNode) -> object:
    """What stands just before a row's table. The parser moves there what is in no cell."""
    table = row.parent and row.parent.parent
    if table is None or table.parent is None:
        raise UnevenError
    return sum(1 for _ in table.parent.iter(include_text=True)), table.prev and table.prev.html
