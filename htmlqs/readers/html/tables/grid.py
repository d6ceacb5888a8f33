"""A table's cells, laid on a grid by the HTML standard's table algorithm."""

import re
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Object
from htmlqs.readers.html.limits import MAX_SLOTS, check_slots
from htmlqs.readers.html.text.flow import Flow
from htmlqs.readers.html.text.pieces import collapse
from htmlqs.readers.html.text.sections import Heading, Item, Label, value_of

_MAX_COLSPAN = 1000
_MAX_ROWSPAN = 65534
_DIGITS = re.compile(r"\s*\+?0*(\d{1,9})")


class Cell:
    """A cell's value. `items` is its content for a layout table, if that is more than the value."""

    __slots__ = ("bold", "heading", "items", "of_row", "slots", "value", "wraps")

    def __init__(self, value: Object, heading: bool) -> None:
        self.value = value
        self.heading = heading
        self.of_row = False  # It says, by `scope`, that it heads its row.
        self.bold = False
        self.wraps = False  # It holds a heading, a table or a form.
        self.slots = 0  # Those of the tables in it.
        self.items: list[Item] | None = None


#: Fills the slots that no cell covers.
EMPTY = Cell("", False)
Row = list[Cell]


class Grid(NamedTuple):
    """The rows that have content, all of one width. The first `head` of them are from `thead`."""

    rows: list[Row]
    head: int
    caption: Object
    #: The address of each row's element, by the row's `id`.
    elements: dict[int, int]
    #: The cells that may be in several slots.
    spanning: list[Cell]


def read_grid(flow: Flow, table: LexborNode, depth: int) -> Grid:
    caption: Object = ""
    groups: dict[str | None, list[LexborNode]] = {"thead": [], "tbody": [], "tfoot": []}
    for child in table.iter():
        tag = child.tag
        if tag == "thead" and groups[tag]:  # A browser shows only the first at the top.
            tag = "tbody"
        if tag in groups:
            groups[tag].append(child)
        elif tag == "caption" and caption == "":
            caption = flow.read_name(child, depth + 1)
        elif tag in ("caption", "form"):
            flow.walk(child, depth + 1, alone=True)
    reader = _Reader(flow, depth + 3)
    head = 0
    for tag, nodes in groups.items():
        for group in nodes:
            reader.read_group(group)
        if tag == "thead":
            head = len(reader.rows)
    for row in reader.rows:
        if len(row) != reader.width:
            row[reader.width :] = ()
            row += [EMPTY] * (reader.width - len(row))
    return Grid(reader.rows, head, caption, reader.elements, reader.spanning)


@lru_cache(maxsize=256)
def _span(value: str | None, most: int) -> int:
    found = _DIGITS.match(value) if value else None
    return min(int(found[1]), most) if found else 1


class _Reader:
    def __init__(self, flow: Flow, depth: int) -> None:
        self.flow = flow
        self.depth = depth
        self.rows: list[Row] = []
        self.width = 0  # Up to the last column in which a cell begins.
        self.slots = 0
        self.elements: dict[int, int] = {}
        self.spanning: list[Cell] = []

    def read_group(self, group: LexborNode) -> None:
        above: dict[int, tuple[Cell, int]] = {}  # By column: a cell and the last row it covers.
        number = 0
        for node in group.iter():
            if node.tag != "tr":
                if node.tag == "form":
                    self.flow.walk(node, self.depth, alone=True)
                continue
            row = self._read_row(node, number, above)
            number += 1
            self.slots += len(row)
            check_slots(max(self.slots, len(self.rows) * self.width))
            for cell in row:
                if cell.value != "":
                    self.rows.append(row)
                    self.elements[id(row)] = node.mem_id
                    break

    def _read_row(self, tr: LexborNode, number: int, above: dict[int, tuple[Cell, int]]) -> Row:
        row: Row = []
        begun = 0
        flow = self.flow
        flow.last_line = ""
        bold = flow.bold_cells
        for node in tr.iter():
            tag = node.tag
            if tag != "td" and tag != "th":
                if tag == "form":
                    self.flow.walk(node, self.depth, alone=True)
                continue
            child = node.first_child
            text = "" if child is None else child.text_content if child.next is None else None
            if text is None or ":" in text or "：" in text:
                cell = self._read_cell(node, tag == "th")
            else:
                cell = Cell(text := collapse(text), tag == "th")
                if text:
                    flow.last_line = text
            attributes = node.attributes
            if attributes and tag == "th" and not row:
                cell.of_row = (attributes.get("scope") or "").lower() == "row"
            if bold and node.mem_id in bold:
                cell.bold = True
            while above and len(row) in above:
                row.append(above[len(row)][0])
            begun = len(row) + 1
            if "colspan" not in attributes and "rowspan" not in attributes:
                row.append(cell)
                continue
            across = _span(attributes.get("colspan"), _MAX_COLSPAN) or 1
            down = _span(attributes.get("rowspan"), _MAX_ROWSPAN) or MAX_SLOTS
            if down > 1:
                covered = range(len(row), len(row) + across)
                above.update(dict.fromkeys(covered, (cell, number + down - 1)))
            row += [cell] * across
            if across > 1 or down > 1:
                self.spanning.append(cell)
            if len(row) > MAX_SLOTS:
                break
        self.width = max(self.width, begun)
        if above:
            row += [above.get(x, (EMPTY,))[0] for x in range(len(row), max(above) + 1)]
            for column in [x for x, (_, last) in above.items() if last <= number]:
                del above[column]
        return row

    def _read_cell(self, node: LexborNode, heading: bool) -> Cell:
        flow = self.flow
        structures, slots = flow.structures, flow.slots
        items = flow.read(node, self.depth)
        cell = Cell("", heading)
        cell.wraps = flow.structures > structures
        cell.slots = flow.slots - slots
        if emphasised := flow.emphasised:
            cell.bold = len(items) == 1 and emphasised[0] is items[0] and emphasised[2] == "b"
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
                cell.value = value_of(cell.items)
        return cell
