"""A table's cells and rows. A row has one entry for each slot, so a spanning cell is in several."""

from collections.abc import Iterable
from itertools import groupby

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Link, List, Object
from htmlqs.readers.html.text.flow import Flow
from htmlqs.readers.html.text.pieces import collapse, one_line
from htmlqs.readers.html.text.sections import Item, Label

_MAX_ROW_HEADING = 120


class Cell:
    """A cell's value. A page may have millions, so what few of them need is in `FullCell`."""

    __slots__ = ("bold", "heading", "value")
    #: It says, by `scope` or `role`, that it heads its row.
    of_row = False
    #: It holds a heading, a table or a form; and the slots of the tables in it.
    wraps = False
    slots = 0
    #: Above 0 if it is in several slots of the rows, and then its own.
    number = 0
    #: Its content for a layout table, if that is more than the value.
    items: list[Item] | None = None

    def __init__(self, value: Object, heading: bool) -> None:
        self.value = value
        self.heading = heading
        self.bold = False


class FullCell(Cell):
    """A cell with markup in it, a span or a scope."""

    __slots__ = ("items", "number", "of_row", "slots", "wraps")

    def __init__(self, value: Object, heading: bool) -> None:
        self.value, self.heading, self.items = value, heading, None
        self.bold = self.of_row = self.wraps = False
        self.slots = self.number = 0


#: Fills the slots that no cell covers.
EMPTY = Cell("", False)
Row = list[Cell]


def cells_of(row: Row) -> Row:
    """The cells of a row, each once."""
    return [cell for cell in dict.fromkeys(row) if cell is not EMPTY]


def filled(slots: Iterable[Cell]) -> Row:
    """The cells that have content, each once."""
    return [cell for cell in dict.fromkeys(slots) if cell.value != ""]


def starts(row: Row) -> list[int]:
    """For each slot, the column where its cell starts."""
    first: dict[Cell, int] = {}
    return [first.setdefault(cell, x) for x, cell in enumerate(row)]


def has_values(row: Row) -> bool:
    """True if the row has more than its first cell."""
    return any(cell is not row[0] and cell.value != "" for cell in row)


def is_full_width(row: Row, or_alone: bool = True) -> bool:
    """True if one cell has the row to itself, in a table of several columns."""
    first = row[0]
    if len(row) < 2 or (row[1] is not first and not (or_alone and row[1] is EMPTY)):
        return False
    return all(cell is first or cell is EMPTY for cell in row)


def is_bold(row: Row) -> bool:
    return all(cell.bold or cell.heading or cell.value == "" for cell in row)


def is_all_bold(flow: Flow, element: LexborNode) -> bool:
    """True if tags or style make all the text in an element bold."""
    stack = [element]
    while stack:
        node = stack.pop()
        if node is not element and (after := node.next) is not None:
            stack.append(after)
        if (text := node.text_content) is not None:
            if collapse(text):
                return flow.styles.is_bold(element)
        elif node.tag in ("b", "strong") or flow.weights.get(node.mem_id):
            continue
        elif (child := node.first_child) is not None:
            stack.append(child)
    return True


def heading_path(head: list[Row], column: int) -> Row:
    """The headings over a column, from the top. One that spans heading rows counts once."""
    return [cell for cell, _ in groupby(row[column] for row in head) if cell.value != ""]


def label_of(cell: Cell) -> Label | None:
    """The label that is all a cell holds."""
    items = cell.items
    return items[0] if items and len(items) == 1 and type(items[0]) is Label else None


def names_row(cell: Cell) -> bool:
    """True for a `th` with content, and for a short cell that ends in a colon."""
    value = cell.value
    if cell.heading:
        return value != ""
    if type(value) is not str:
        if label_of(cell):
            return True
        value = value.line if type(value) is List else value.label if type(value) is Link else ""
    return type(value) is str and value[-1:] in (":", "：") and 1 < len(value) <= _MAX_ROW_HEADING


def name_of(cell: Cell) -> Object:
    """A heading cell's lines are one name."""
    value = cell.value
    if type(value) is List and value.line is None and value.items and not cell.wraps:
        return one_line(value.items)
    return value
