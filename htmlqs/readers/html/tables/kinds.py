"""Read a table: decide whether it holds data, find its headings, and add its rows to the model.

This is the package's entry. The steps are `grid` (cells into slots), `figures` and `columns` (slots
into the columns that a reader sees), `headings` and `parts`, and `rows` (rows into objects).
"""

from collections import Counter
from itertools import chain

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Attribute, List, Object, text_of
from htmlqs.readers.html.limits import MAX_SLOTS, check_repeated, check_slots, size_of
from htmlqs.readers.html.tables.cells import (
    Cell,
    FullCell,
    Row,
    cells_of,
    filled,
    is_full_width,
    name_of,
)
from htmlqs.readers.html.tables.columns import closed_up
from htmlqs.readers.html.tables.figures import join_figures
from htmlqs.readers.html.tables.grid import Elements, Grid, read_grid, read_styled_grid
from htmlqs.readers.html.tables.headings import heading_rows
from htmlqs.readers.html.tables.layout import (
    add_layout,
    has_row_headings,
    is_headed_column,
    is_headed_in_markup,
    is_layout,
)
from htmlqs.readers.html.tables.parts import parts_of, without_repeats
from htmlqs.readers.html.tables.records import unfolded
from htmlqs.readers.html.tables.rows import (
    records_under,
    row_with_heading,
    rows_under,
    rows_without_columns,
    without_spacers,
)
from htmlqs.readers.html.tables.shortcuts import PlainRows
from htmlqs.readers.html.tables.styled import outline_of
from htmlqs.readers.html.tables.table import Part, Table
from htmlqs.readers.html.text.flow import Emphasised, Flow
from htmlqs.readers.html.text.labels import PLAIN, without_buttons
from htmlqs.readers.html.text.pieces import collapse, line_of, named, with_asides
from htmlqs.readers.html.text.sections import Heading, Label, nest_headings, value_of


class Tables:
    """Reads tables, and keeps them in the page's order. A layout table's place holds None."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self.found: list[Table | None] = []
        self.rows: dict[int, Object] | None = None  # Rows under column headings, if wanted.
        self.header: range | None = None  # The heading rows, if a user has set them.
        self.plain: PlainRows | None = None  # Set for an export, which needs no model.
        #: By address, a number for each table with spanning cells. A page's walks share them.
        self.numbers: dict[int, int] = {}
        self._elements: Elements = {}
        self._open = 0  # How many tables are being read.

    def read(self, node: LexborNode, depth: int) -> bool:
        """Add a table. One that is only layout is a block like any other, and may be a card."""
        flow = self._flow
        line_before = flow.emphasised
        place, slots = len(self.found), flow.slots
        self.found.append(None)  # Keeps the table's place before those nested in it.
        # A table in another, or in a caption, needs its model, which is part of the text of that.
        plain = None if self._open or flow.unlabelled else self.plain
        grid = self._grid(node, depth, plain)
        attributes = node.attributes
        described = collapse(attributes.get("aria-label") or attributes.get("summary") or "")
        rows = grid.rows
        is_set = self._is_set(rows)
        is_presentation = (attributes.get("role") or "").lower() in ("presentation", "none")
        if not rows or (is_presentation and not is_set and not is_headed_in_markup(rows)):
            add_layout(flow, grid)
            return True
        if not is_set and is_headed_column(grid):
            marks = [Heading(1, name_of(c)) if c.heading else c.value for (c,) in rows]
            flow.out.append(value_of(nest_headings(marks)))
            return False
        seen, heading, typeset = _as_seen(grid)
        fields = rows if heading else without_spacers(rows)
        if not (is_set or heading or has_row_headings(fields)) and is_layout(rows, described):
            add_layout(flow, grid)
            return True
        if seen is not rows:
            for row, closed in zip(rows, seen, strict=True):
                row[:] = closed  # In place, since the grid knows its rows by `id`.
            fields = rows if heading else without_spacers(rows)
        notes, parts = self._divided(rows, heading, typeset)
        self._count(node, grid, parts, slots)
        name = grid.caption
        if name == "" and notes and text_of(notes[0]):
            name = notes.pop(0)
        members = [] if plain else self._rows_of(parts, fields, grid)
        caption, model = _add_captioned(flow, List(notes + members), name, line_before, described)
        self.found[place] = Table(caption or None, *parts[0], model, parts[1:], _language(node))
        return False

    def _grid(self, node: LexborNode, depth: int, plain: PlainRows | None) -> Grid:
        flow = self._flow
        self._open += 1
        if node.tag != "table" and (outline := outline_of(node, flow.styles.display)):
            grid = read_styled_grid(flow, outline, depth)
        else:
            grid = read_grid(
                flow, node, depth, plain, None if self.rows is None else self._elements
            )
        self._open -= 1
        flow.structures += 1
        flow.emphasised = None
        return grid

    def _divided(
        self, rows: list[Row], heading: range, typeset: bool
    ) -> tuple[list[Object], list[Part]]:
        """The titles and notes above the headings, and the rows under each set of headings."""
        is_set = False
        if self.header is not None and self.header.stop < len(rows):
            heading, is_set = self.header, True
        start, end = heading.start, heading.stop
        head, body = rows[start:end], rows[end:]
        _unlabel(self._flow, rows[:end], body, bool(head))
        if not head:
            parts = [Part(head, body)]
        elif is_set:
            parts = [Part(head, without_repeats(head, body))]
        else:
            parts = [*map(unfolded, parts_of(head, body, typeset))]
        for cell in (c for part in parts for row in part.head for c in row):
            # A column has no place beside it for its heading's icons.
            cell.value = with_asides(*without_buttons(cell.value))
        return [name_of(cell) for row in rows[:start] for cell in filled(row)], parts

    def _count(self, node: LexborNode, grid: Grid, parts: list[Part], slots_before: int) -> None:
        """Hold the page to its limits, and number the cells that span several slots."""
        flow = self._flow
        nested = flow.slots > slots_before
        flow.slots = slots_before + sum(_count_slots(*part, nested) for part in parts)
        if nested:
            check_slots(flow.slots - slots_before)
        if copies := _copies(parts, grid.spanning):
            first = self.numbers.setdefault(node.mem_id, len(self.numbers)) * MAX_SLOTS + 1
            for number, cell in enumerate(copies, first):
                cell.number = number
        flow.repeated += _count_repeated(parts, copies)
        check_repeated(flow.repeated)

    def _is_set(self, rows: list[Row]) -> bool:
        """True if the user's header makes this a data table, whatever it looks like."""
        if not self.header or len(rows) <= self.header.stop:
            return False
        return not any(cell.wraps for row in rows for cell in row)

    def _rows_of(self, parts: list[Part], fields: list[Row], grid: Grid) -> list[Object]:
        if not parts[0].head:
            return rows_without_columns(fields, grid.after_gap)
        members: list[Object] = []
        elements = self._elements
        for head, body in parts:
            members += rows_under(head, body, grid.after_gap)
            if self.rows is not None:
                for row, record in zip(body, records_under(head, body), strict=True):
                    if not is_full_width(row) and id(row) in elements:
                        self.rows[elements[id(row)][1]] = row_with_heading(row, record)
        return members


def _as_seen(grid: Grid) -> tuple[list[Row], range, bool]:
    """The rows with the columns that a reader sees, the heading rows, and whether it is typeset.

    A blank column or two in an ordinary table stay, as places that happen to be empty.
    """
    rows = grid.rows
    width = len(rows[0])
    if width > 2 and len(rows) > 1:
        joined = join_figures(rows)
        closed = closed_up(rows)
        needless = width - len(closed[0])
        if len(closed[0]) > 1 and (joined or (needless > 1 and 4 * needless >= width)):
            return closed, heading_rows(closed, grid.head, True), True
    return rows, heading_rows(rows, grid.head, False), False


def _language(node: LexborNode | None) -> str:
    while node is not None and node.is_element_node:
        if lang := (node.attrs.get("lang") or "").strip():
            return lang
        node = node.parent
    return ""


def _add_captioned(
    flow: Flow, rows: List, name: Object, line_before: Emphasised | None, described: str
) -> tuple[str, Object]:
    """Add the rows under their name, else the emphasised line before, else their description."""
    out = flow.out
    model: Object = rows
    if name != "":
        caption, model = text_of(name), named(name, rows)
    elif line_before and out and out[-1] is line_before[0]:
        if type(out[-1]) is not Label:
            out[-1] = model = named(line_of(line_before[1]), rows)
            return text_of(model.name), model
        caption = text_of(out[-1].name)  # The label will take the rows, as it takes anything.
    elif caption := described:
        model = Attribute(caption, rows, None)
    flow.add_solid(model)
    return caption, model


def _count_slots(head: list[Row], body: list[Row], nested: bool) -> int:
    """Spans and headings copy what is in them, so nested tables can multiply without bound."""
    count = len(body) * len(body[0]) if body else 0
    if nested:
        count += sum(cell.slots for row in body for cell in (row if head else cells_of(row)))
        count += len(body) * sum(cell.slots for row in head for cell in row)
    return count


def _copies(parts: list[Part], spanning: list[FullCell]) -> dict[FullCell, int]:
    """The cells that are in several slots of the rows, and in how many."""
    slots = Counter(c for _, body in parts for row in body for c in row) if spanning else Counter()
    return {cell: slots[cell] for cell in spanning if slots[cell] > 1 and cell.value != ""}


def _count_repeated(parts: list[Part], copies: dict[FullCell, int]) -> int:
    """About how many characters it takes to put each heading in each row, and to fill spans."""
    repeats: list[tuple[Cell, int]] = [(cell, count - 1) for cell, count in copies.items()]
    for head, body in parts:
        repeats += [(c, n * len(body)) for c, n in Counter(chain.from_iterable(head)).items()]
    return sum(size_of(cell.value) * count for cell, count in repeats)


def _unlabel(flow: Flow, head: list[Row], body: list[Row], has_columns: bool) -> None:
    """A heading has no label, and under one, plain words before a colon are a cell's text.

    A row of details across the table is under no one heading, and keeps its label.
    """
    labelled = flow.labelled
    has_details = bool(labelled and body) and not is_full_width(body[0])
    for number, row in enumerate((*head, *body) if labelled else ()):
        for cell in row:
            if line := labelled.get(id(cell.value)):
                is_details = has_details and is_full_width(row)
                plain = has_columns and (cell.bold or (line[1][0] == PLAIN and not is_details))
                if plain or number < len(head) or (cell.heading and not is_full_width(row)):
                    cell.value = line_of(line[2])
