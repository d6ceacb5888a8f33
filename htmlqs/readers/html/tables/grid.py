"""Read a table's cells and lay them on a grid, by the HTML standard's table algorithm.

A cell with `colspan` or `rowspan` fills every slot that it covers, so the rest of this package can
treat a table as a rectangle.
"""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import List, Object, text_of
from htmlqs.readers.html.limits import MAX_SLOTS, check_slots
from htmlqs.readers.html.tables.apart import body_after
from htmlqs.readers.html.tables.cells import EMPTY, Cell, FullCell, Row, filled, is_all_bold
from htmlqs.readers.html.tables.shortcuts import PlainRows
from htmlqs.readers.html.tables.styled import Outline, Slot, StyledRow
from htmlqs.readers.html.text.flow import Flow
from htmlqs.readers.html.text.pieces import collapse, is_line, one_line
from htmlqs.readers.html.text.sections import Heading, Item, Label, value_of

_MAX_COLSPAN = 1000
_MAX_ROWSPAN = 65534
_MAX_ROWS_APART = 3
_MAX_BOLD_LINES = 8
_PLACING = frozenset(("colspan", "rowspan", "scope", "role"))
_DIGITS = re.compile(r"\s*\+?0*(\d{1,9})")

#: A cell, and its `colspan` and `rowspan` as they are written.
_Spanned = tuple[Cell, str | None, str | None]
#: By a row's `id`: the row, so that no other takes that `id`, and the address of its element.
Elements = dict[int, tuple[Row, int]]
#: By column: a cell from a row above, and the last row that it covers.
_Above = dict[int, tuple[Cell, int]]


class Grid(NamedTuple):
    """The rows that have content, all of one width. The first `head` of them are from `thead`."""

    rows: list[Row]
    head: int
    caption: Object
    #: The `id` of each row that follows an empty one.
    after_gap: set[int]
    #: The cells that may be in several slots.
    spanning: list[FullCell]


def read_grid(
    flow: Flow, table: LexborNode, depth: int, plain: PlainRows | None, elements: Elements | None
) -> Grid:
    """The grid of a `table`. One that has only headings takes the rows of the table after it."""
    reader = _Reader(flow, depth, elements)
    reader.read_table(table, plain)
    if _are_headings(reader.rows, reader.head):
        header, count = table, len(reader.rows)
        while (body := body_after(table, header, reader.rows[count - 1])) is not None:
            reader.head, before = count, len(reader.rows)
            reader.read_table(table := body, plain)
            flow.acting[body.mem_id] = "hr"  # Read already: in its own place it only ends a line.
            if len(reader.rows) > before + 1:  # Else each row may be a table of its own.
                break
    return reader.grid()


def read_styled_grid(flow: Flow, outline: Outline, depth: int) -> Grid:
    """The grid of an ARIA grid or a CSS table. What is in none of its rows comes before it."""
    reader = _Reader(flow, depth)
    for node in (*outline.others, *outline.captions[1:]):
        flow.walk(node, depth + 1, alone=True)
        flow.end_line()
    for node in outline.captions[:1]:
        reader.caption = one_line(flow.close(_read_alone(flow, node, depth + 1)))
    reader.read_styled(outline.head)
    reader.head = len(reader.rows)
    reader.read_styled(outline.body)
    return reader.grid()


def _are_headings(rows: list[Row], in_thead: int) -> bool:
    if not 0 < len(rows) <= _MAX_ROWS_APART or len(last := filled(rows[-1])) < 2:
        return False
    if in_thead == len(rows) or all(cell.heading for row in rows for cell in filled(row)):
        return True
    is_plain = len(rows) == 1 and all(type(cell.value) is str for cell in last)
    return is_plain and len(last) > 2 and all(cell.bold for cell in last)


def _read_alone(flow: Flow, node: LexborNode, depth: int) -> list[Item]:
    """An element itself, and not just what is in it: a styled cell may be a link."""
    start = len(flow.out)
    flow.emphasised = None
    flow.nesting += 1
    flow.walk(node, depth, alone=True)
    flow.end_line()
    flow.nesting -= 1
    items = flow.out[start:]
    del flow.out[start:]
    return items


@lru_cache(maxsize=256)
def _span(value: str | None, most: int) -> int:
    found = _DIGITS.match(value) if value else None
    return min(int(found[1]), most) if found else 1


class _Reader:
    def __init__(self, flow: Flow, depth: int, elements: Elements | None = None) -> None:
        self.flow = flow
        self.depth = depth + 3  # That of what is in a cell.
        self.caption: Object = ""
        self.rows: list[Row] = []
        self.head = 0
        self.width = 0  # Up to the last column in which a cell begins.
        self.slots = 0
        self.elements = elements
        self.after_gap: set[int] = set()
        self.in_gap = False
        self.spanning: list[FullCell] = []

    def grid(self) -> Grid:
        for row in self.rows:
            if len(row) != self.width:
                row[self.width :] = ()
                row += [EMPTY] * (self.width - len(row))
        return Grid(self.rows, self.head, self.caption, self.after_gap, self.spanning)

    def read_table(self, table: LexborNode, plain: PlainRows | None) -> None:
        groups: dict[str | None, list[LexborNode]] = {"thead": [], "tbody": [], "tfoot": []}
        for child in table.iter():
            tag = child.tag
            if tag == "thead" and groups[tag]:  # A browser shows only the first at the top.
                tag = "tbody"
            if tag in groups:
                groups[tag].append(child)
            elif tag == "caption" and self.caption == "":
                self.caption = self.flow.read_name(child, self.depth - 2)
            elif tag in ("caption", "form"):
                self.flow.walk(child, self.depth - 2, alone=True)
        for tag, nodes in groups.items():
            for group in nodes:
                self._read_group(group, plain)
            if tag == "thead" and not self.head:
                self.head = len(self.rows)

    def _read_group(self, group: LexborNode, plain: PlainRows | None) -> None:
        above: _Above = {}  # No cell spans past the end of its group.
        number = 0
        for node in self.flow.rows_of(group):
            if node.tag == "tr":
                row = plain.read(node) if plain and not above else None
                if row is None:
                    row = self._lay(self._cells(node), number, above)
                elif len(row) > self.width:
                    self.width = len(row)
                self._add(row, node)
                number += 1
            elif node.tag == "form":
                self.flow.walk(node, self.depth, alone=True)

    def read_styled(self, rows: list[StyledRow]) -> None:
        above: _Above = {}
        for number, (node, slots) in enumerate(rows):
            self._add(self._lay(map(self._styled_cell, slots), number, above), node)

    def _add(self, row: Row, node: LexborNode) -> None:
        self.slots += len(row)
        if self.slots > MAX_SLOTS or len(self.rows) * self.width > MAX_SLOTS:
            check_slots(max(self.slots, len(self.rows) * self.width))
        for cell in row:
            if cell.value != "":
                self.rows.append(row)
                if self.elements is not None:
                    self.elements[id(row)] = row, node.mem_id
                if self.in_gap:
                    self.after_gap.add(id(row))
                    self.in_gap = False
                return
        self.in_gap = True

    def _lay(self, cells: Iterable[_Spanned], number: int, above: _Above) -> Row:
        """Put each cell in the next free slots of a row."""
        self.flow.last_line = ""
        row: Row = []
        begun = 0
        for cell, colspan, rowspan in cells:
            while above and len(row) in above:
                row.append(above[len(row)][0])
            begun = len(row) + 1
            if colspan is None and rowspan is None:
                row.append(cell)
                continue
            across = _span(colspan, _MAX_COLSPAN) or 1
            down = _span(rowspan, _MAX_ROWSPAN) or MAX_SLOTS
            if down > 1:
                covered = range(len(row), len(row) + across)
                above.update(dict.fromkeys(covered, (cell, number + down - 1)))
            row += [cell] * across
            if (across > 1 or down > 1) and type(cell) is FullCell:
                self.spanning.append(cell)
            if len(row) > MAX_SLOTS:
                break
        if begun > self.width:
            self.width = begun
        if above:
            row += [above.get(x, (EMPTY,))[0] for x in range(len(row), max(above) + 1)]
            for column in [x for x, (_, last) in above.items() if last <= number]:
                del above[column]
        return row

    def _cells(self, tr: LexborNode) -> Iterator[_Spanned]:
        flow = self.flow
        bold = flow.bold_cells
        first = True
        for node in tr.iter():
            tag = node.tag
            if tag != "td" and tag != "th":
                if tag == "form":
                    flow.walk(node, self.depth, alone=True)
                continue
            attributes = node.attributes
            is_placed = attributes and not _PLACING.isdisjoint(attributes)
            child = node.first_child
            text = "" if child is None else child.text_content if child.next is None else None
            cell: Cell
            if text is None or ":" in text or "：" in text:
                cell = self._read_cell(node, tag == "th", flow.read)
            else:
                cell = (FullCell if is_placed else Cell)(text := collapse(text), tag == "th")
                if text:
                    flow.last_line = text
            if bold and node.mem_id in bold:
                cell.bold = True
            if is_placed and type(cell) is FullCell:
                if "scope" in attributes or "role" in attributes:
                    _note_scope(cell, attributes, first)
                yield cell, attributes.get("colspan"), attributes.get("rowspan")
            else:
                yield cell, None, None
            first = False

    def _styled_cell(self, slot: Slot) -> _Spanned:
        if slot is None:
            return Cell("", False), None, None
        node, kind = slot
        cell = self._read_cell(node, kind != "td", partial(_read_alone, self.flow))
        cell.of_row = kind == "rowheader"
        cell.bold = cell.value != "" and not cell.wraps and is_all_bold(self.flow, node)
        attributes = node.attributes if node.is_element_node else {}
        return cell, attributes.get("aria-colspan"), attributes.get("aria-rowspan")

    def _read_cell(
        self, node: LexborNode, heading: bool, read: Callable[[LexborNode, int], list[Item]]
    ) -> FullCell:
        flow = self.flow
        structures, slots = flow.structures, flow.slots
        items = read(node, self.depth)
        cell = FullCell("", heading)
        cell.wraps = flow.structures > structures
        cell.slots = flow.slots - slots
        if len(items) > 1:
            cell.bold = not cell.wraps and len(items) <= _MAX_BOLD_LINES and is_all_bold(flow, node)
        elif items and (emphasised := flow.emphasised):
            cell.bold = emphasised[0] is items[0] and emphasised[2] == "b"
        if len(items) == 1 and type(items[0]) not in (Heading, Label):
            cell.value = items[0]
        elif items:
            # A heading or label that ends a cell of a layout table names what follows the cell.
            items = flow.close_labels(items, keep_last=True)
            last = items[-1]
            if type(last) is Label or (type(last) is Heading and len(items) == 1):
                cell.items = [*flow.close(items[:-1]), last]
                cell.value = value_of(flow.close(cell.items[:]))
            else:
                cell.items = flow.close(items)
                cell.value = _value_among(cell.items, flow.minor_lines)
        return cell


def _value_among(items: list[Object], minor: Container[int]) -> Object:
    """Beside a cell's one line of words, struck lines and buttons are no part of its text."""
    said = [item for item in items if id(item) not in minor] if minor else items
    if len(said) == 1 < len(items) and is_line(said[0]):
        return List(items, text_of(said[0]))
    return value_of(items)


def _note_scope(cell: FullCell, attributes: dict[str, str | None], first: bool) -> None:
    """A `td` may say that it is a heading, and a row's first cell that it heads the row."""
    said = {(attributes.get(name) or "").lower() for name in ("scope", "role")}
    cell.heading = cell.heading or not said.isdisjoint(("col", "columnheader", "rowheader"))
    cell.of_row = first and cell.heading and not said.isdisjoint(("row", "rowheader"))
