"""What kind of table a grid is: where its caption and headings are, or that it is only layout."""

import re
from collections import Counter
from itertools import chain, pairwise

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Attribute, List, Object, text_of
from htmlqs.readers.html.limits import check_repeated, check_slots, size_of
from htmlqs.readers.html.tables.grid import Cell, Grid, Row, read_grid
from htmlqs.readers.html.tables.rows import (
    cells_of,
    is_full_width,
    name_of,
    names_row,
    records_under,
    row_with_heading,
    rows_under,
    rows_without_columns,
    without_spacers,
)
from htmlqs.readers.html.tables.table import Table
from htmlqs.readers.html.text.flow import Emphasised, Flow
from htmlqs.readers.html.text.labels import PLAIN, without_buttons
from htmlqs.readers.html.text.pieces import are_several, collapse, line_of, named, with_asides
from htmlqs.readers.html.text.sections import Heading, Label, nest_headings, section_of, value_of

# What authors write as the `summary` of a table that holds no data.
_NOT_DATA = re.compile(
    r"^(?:page |site )?(?:navigation|layout)(?: (?:header|footer|bar|table))?$", re.I
)
_MAX_TITLES = 3
_MAX_HEADING_ROWS = 8


class Tables:
    """Reads tables, and keeps them in the page's order. A layout table's place holds None."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self.found: list[Table | None] = []
        self.rows: dict[int, Object] | None = None  # Rows under column headings, if wanted.

    def read(self, node: LexborNode, depth: int) -> bool:
        """Add a table. One that is only layout is a block like any other, and may be a card."""
        flow = self._flow
        line_before = flow.emphasised
        place, slots = len(self.found), flow.slots
        self.found.append(None)  # Keeps the table's place before those nested in it.
        grid = read_grid(flow, node, depth)
        flow.structures += 1
        flow.emphasised = None
        attributes = node.attributes
        described = collapse(attributes.get("aria-label") or attributes.get("summary") or "")
        if (attributes.get("role") or "").lower() in ("presentation", "none"):
            _add_layout(flow, grid)
            return True
        if _is_headed_column(grid):
            marks = [Heading(1, name_of(c)) if c.heading else c.value for (c,) in grid.rows]
            flow.out.append(value_of(nest_headings(marks)))
            return False
        titles, head, body = _divide(grid)
        fields = body if head else without_spacers(body)
        if not (head or _has_row_headings(fields)) and (
            _is_layout(body) or _NOT_DATA.search(described)
        ):
            _add_layout(flow, grid)
            return True
        flow.slots = slots + _count_slots(head, body, nested=flow.slots > slots)
        flow.repeated += _count_repeated(head, body, grid.spanning)
        check_repeated(flow.repeated)
        _unlabel(flow, [*titles, *head], body, bool(head))
        body = _without_repeats(head, body)
        for cell in (cell for row in head for cell in row):  # A column has no place beside it.
            cell.value = with_asides(*without_buttons(cell.value))
        name = grid.caption
        leading = [name_of(row[0]) for row in titles]
        if name == "" and leading and text_of(leading[0]):
            name = leading.pop(0)
        rows = List(leading + (rows_under(head, body) if head else rows_without_columns(fields)))
        if head and self.rows is not None:
            for row, record in zip(body, records_under(head, body), strict=True):
                if not is_full_width(row):
                    self.rows[grid.elements[id(row)]] = row_with_heading(row, record)
        caption, model = _add_captioned(flow, rows, name, line_before, described)
        self.found[place] = Table(caption or None, head, body, model)
        return False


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


def _is_headed_column(grid: Grid) -> bool:
    """True for one column in which headings stand between the cells, as in a sidebar."""
    rows = grid.rows
    if len(rows) < 3 or len(rows[0]) > 1 or grid.head or grid.caption != "":
        return False
    return any(
        below.heading and not above.heading and below.value != rows[0][0].value
        for (above,), (below,) in pairwise(rows)
    )


def _count_slots(head: list[Row], body: list[Row], nested: bool) -> int:
    """Spans and headings copy what is in them, so nested tables can multiply without bound."""
    count = len(body) * len(body[0]) if body else 0
    if nested:
        count += sum(cell.slots for row in body for cell in (row if head else cells_of(row)))
        count += len(body) * sum(cell.slots for row in head for cell in row)
        check_slots(count)
    return count


def _count_repeated(head: list[Row], body: list[Row], spanning: list[Cell]) -> int:
    """About how many characters it takes to put each heading in each row, and to fill spans."""
    copies = Counter(chain.from_iterable(body)) if spanning else Counter()
    repeats = [(cell, copies[cell] - 1) for cell in spanning if copies[cell] > 1]
    repeats += [(cell, n * len(body)) for cell, n in Counter(chain.from_iterable(head)).items()]
    return sum(size_of(cell.value) * count for cell, count in repeats)


def _without_repeats(head: list[Row], body: list[Row]) -> list[Row]:
    """A heading row that is repeated further down is no data row."""
    headings = [[cell.value for cell in row] for row in head]
    starts = [values[0] for values in headings]

    def repeats(row: Row) -> bool:
        alike = len(row) > 1 or row[0].heading == head[0][0].heading
        return alike and [cell.value for cell in row] in headings

    return [row for row in body if row[0].value not in starts or not repeats(row)]


def _divide(grid: Grid) -> tuple[list[Row], list[Row], list[Row]]:
    """The full-width rows above the column headings, the heading rows, and the data rows."""
    rows = grid.rows
    start = 0
    while start < min(len(rows), _MAX_TITLES) and _is_title(rows[start], start < grid.head):
        start += 1
    end = max(start, grid.head)
    if end == start:
        while end < len(rows) and _is_heading_row(rows[end]):
            end += 1
        if end == len(rows) or end - start > _MAX_HEADING_ROWS:  # Every cell is a `th`.
            end = start + (end - start > 1 or (len(rows) == 1 and len(rows[0]) > 1))
    if end == start and _is_bold_over_plain(rows[start : start + 3]):
        end += 1
    if end > start:
        return rows[:start], rows[start:end], rows[end:]
    return [], [], rows


def _is_title(row: Row, in_head: bool) -> bool:
    """True for a full-width cell, and for a first cell with only empty ones beside it."""
    if is_full_width(row, or_alone=not in_head):
        return True
    alone = len(row) > 1 and all(cell is row[0] or cell.value == "" for cell in row)
    return alone and not in_head and not names_row(row[0])


def _is_heading_row(row: Row) -> bool:
    filled = [cell for cell in row if cell.value != ""]
    if row[0].of_row or is_full_width(row) or not all(cell.heading for cell in filled):
        return False
    # A heading beside an empty cell is a row's, not a column's.
    return len(filled) > 1 or filled[0] is not row[0] or all(cell.heading for cell in row)


def _is_bold_over_plain(rows: list[Row]) -> bool:
    def bold(row: Row) -> bool:
        return all(cell.bold or cell.heading or cell.value == "" for cell in row)

    if len(rows) < 2 or not bold(rows[0]) or all(map(bold, rows[1:])):
        return False
    filled = [cell for cell in cells_of(rows[0]) if cell.value != ""]
    if len(filled) < max(2, len(cells_of(rows[0])) // 2):
        return len(rows[0]) == 2 and rows[0][0].value == ""
    return not names_row(filled[0]) or names_row(filled[1])


def _has_row_headings(rows: list[Row]) -> bool:
    return any(names_row(row[0]) and len(cells_of(row)) > 1 for row in rows)


def _is_layout(rows: list[Row]) -> bool:
    """One row, one column, or mostly cells that wrap other blocks."""
    if len(rows) < 2:
        return True
    filled = wrapping = 0
    for row in rows:
        for cell in cells_of(row):
            if cell.value != "":
                filled += 1
                wrapping += cell.wraps
    if filled <= len(rows):
        return True
    regular = all(len(cells_of(row)) == len(row) for row in rows)
    return 2 * wrapping > filled or (wrapping > 0 and len(rows) <= 5 and not regular)


def _add_layout(flow: Flow, grid: Grid) -> None:
    """A plain container. Where several cells each hold several things, they are cards."""
    out = flow.out
    start = len(out)
    cells = [c for c in dict.fromkeys(c for row in grid.rows for c in row) if c.value != ""]
    several = sum(are_several(cell.items) for cell in cells if cell.items)
    cards = several > (1 if len(cells) == len(grid.rows) else 2)
    for cell in cells:
        if cell.items is None or (cards and are_several(cell.items)):
            out.append(cell.value)
        else:
            out += cell.items
            flow.open_labels += type(out[-1]) is Label
            if type(out[-1]) is Heading and len(grid.rows) > 1 and len(cells) > len(grid.rows):
                out[-1] = cell.value
    if grid.caption != "":
        content = flow.close(out[start:])
        out[start:] = [named(grid.caption, section_of(content)) if content else grid.caption]


def _unlabel(flow: Flow, head: list[Row], body: list[Row], has_columns: bool) -> None:
    """A heading has no label, and under one, plain words before a colon are a cell's text."""
    labelled = flow.labelled
    for number, row in enumerate((*head, *body) if labelled else ()):
        for cell in row:
            if line := labelled.get(id(cell.value)):
                plain = has_columns and (line[1][0] == PLAIN or cell.bold)
                if plain or number < len(head) or (cell.heading and not is_full_width(row)):
                    cell.value = line_of(line[2])
