"""Turn a table's rows into objects: `{Port=>Calais, Fare=>32}` under column headings, and
`Port=>Calais` beside a row heading. Section rows name the rows below them.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter

from htmlqs.model.objects import Attribute, List, Object, text_of
from htmlqs.readers.html.tables.cells import (
    EMPTY,
    Cell,
    Row,
    cells_of,
    filled,
    has_values,
    heading_path,
    is_full_width,
    label_of,
    name_of,
    names_row,
)
from htmlqs.readers.html.tables.records import grouped, is_long, wide_cell
from htmlqs.readers.html.tags import lazy_pattern
from htmlqs.readers.html.text.labels import is_icon, reads_as_label, without_buttons
from htmlqs.readers.html.text.pieces import beside, named
from htmlqs.readers.html.text.records import group_records
from htmlqs.readers.html.text.sections import Heading, Item, nest_headings, value_of

_TOTAL = lazy_pattern(r"(?:sub-?)?total\b", re.IGNORECASE)
_VALUE, _NUMBER = attrgetter("value"), attrgetter("number")


def _headed(cell: Cell, value: Object, icons: Sequence[Object] = ()) -> list[Object]:
    """`row heading=>value`, and beside it the heading's icons."""
    if label := label_of(cell):
        attribute = Attribute(label.name, value, label.joint)
        return beside(attribute, label.before, [*label.after, *icons])
    name, buttons = without_buttons(name_of(cell))
    return beside(named(name, value), [], [*buttons, *icons])


def _group_heading(row: Row) -> Heading | None:
    """A heading cell with text across the full width names the rows below it."""
    cell = row[0]
    if not is_full_width(row):
        return None
    titled = cell.wraps and cell.items and type(cell.items[0]) is Heading
    if (cell.heading or titled or (cell.bold and row[-1] is cell)) and text_of(cell.value):
        return Heading(1, name_of(cell))
    return None


def _is_side_heading(row: Row, below: Row) -> bool:
    """True for a first cell that is alone in its row and stands out from the one below."""
    cell = row[0]
    if has_values(row) or not text_of(cell.value) or cell is below[0] or cell.wraps:
        return False
    if text_of(cell.value)[-1] in ":：":
        return not (has_values(below) and text_of(below[0].value)[-1:] in (":", "："))
    return (cell.bold or cell.heading) and not (below[0].bold or below[0].heading)


def rows_under(head: list[Row], body: list[Row], after_gap: Collection[int]) -> list[Object]:
    """The rows of a table with column headings."""
    bare_headings: list[Object] = [List([cell.value for cell in cells_of(row)]) for row in head]
    if not body:
        return bare_headings
    wide = _wide_cells(body)
    # Plain rows across the table are sections if they lead, and else details of the row above.
    are_sections = 0 in wide and len(body) - 1 not in wide
    are_details = 0 not in wide and len(wide) > 1 and 3 * len(wide) >= len(body)
    items: list[Item] = []
    last: List | None = None  # The record of the row above.
    in_side_section = False
    for at, (row, record) in enumerate(zip(body, records_under(head, body), strict=True)):
        first, above, last = row[0], last, None
        is_last = at + 1 == len(body)
        if in_side_section and above and id(row) in after_gap:
            items.append(Heading(2, ""))
        if (first.heading or first.bold or first.wraps) and (group := _group_heading(row)):
            items.append(group)
        elif (
            len(row) > 1
            and (row[1] is first or row[1].value == "")
            and not is_last
            and _is_side_heading(row, body[at + 1])
        ):
            items.append(Heading(2, name_of(first)))
            in_side_section = True
        elif cell := wide.get(at):
            if above and (are_details or (is_long(cell) and not is_last)):
                above.items.append(cell.value)
            elif are_sections and not is_long(cell) and text_of(cell.value):
                items.append(Heading(1, name_of(cell)))
            else:
                items.append(cell.value)
        else:
            last = record
            bare_headings = []  # They are in the records now.
            items += _headed(first, record) if _is_headed(row) else (record,)
            if in_side_section and _TOTAL.match(text_of(first.value)):
                items.append(Heading(2, ""))
    return bare_headings + nest_headings(items, List)


def _wide_cells(body: list[Row]) -> dict[int, Cell]:
    """By place, the one cell of each row that is a remark and no record."""
    found = {}
    above = [Cell("", False)] * len(body[0])
    for at, row in enumerate(body):
        if (
            len(row) > 1
            and (len(set(row)) < len(row) or row[1] is EMPTY)
            and (cell := wide_cell(row, above))
        ):
            found[at] = cell
        above = row
    return found


def row_with_heading(row: Row, record: List) -> List:
    """A row on its own. Under an empty corner its heading has no name, but is still in it."""
    members = record.items
    if members and (members[0] is row[0].value or getattr(members[0], "value", 0) is row[0].value):
        return record
    return List([row[0].value, *members]) if _is_headed(row) else record


def _is_headed(row: Row) -> bool:
    return len(row) > 1 and names_row(row[0]) and not is_full_width(row)


def records_under(head: list[Row], body: list[Row]) -> Iterator[List]:
    """Each row's cells, named by their columns."""
    paths = [heading_path(head, column) for column in range(len(head[0]))]
    if all(len(path) == 1 for path in paths) and len({p[0] for p in paths}) == len(paths):
        names = [name_of(path[0]) for path in paths]
        silent = [None] * len(names)
        for row in body:
            yield List([*map(Attribute, names, map(_VALUE, row), silent, map(_NUMBER, row))])
        return
    for row in body:
        slots = list(zip(paths, row, strict=True))
        if _is_headed(row):
            slots = [(path, cell) for path, cell in slots if path or cell is not row[0]]
        yield List(_stacked(slots, 0))


def _stacked(slots: list[tuple[Row, Cell]], level: int) -> list[Object]:
    """Cells under their headings from `level` down: `2020=>{Q1=>…, Q2=>…}`."""
    members: list[Object] = []
    for heading, group in groupby(slots, lambda s: s[0][level] if level < len(s[0]) else None):
        below = list(group)
        if heading is not None and any(len(path) > level + 1 for path, _ in below):
            members.append(Attribute(name_of(heading), List(_stacked(below, level + 1)), None))
            continue
        for cell, _ in groupby(cell for _, cell in below):
            value = cell.value
            members.append(
                Attribute(name_of(heading), value, None, cell.number) if heading else value
            )
    return members


def without_spacers(body: list[Row]) -> list[Row]:
    """Rows of labels and values, less the columns that only hold space or the labels' colons."""

    columns = range(len(body[0]) if body else 0)
    kept = [
        column
        for column in columns
        if any(row[column].value not in ("", ":") and not is_full_width(row) for row in body)
    ]
    if len(kept) != 2 or len(columns) == 2:
        return body
    rows = [[row[0]] * 2 if is_full_width(row) else [row[x] for x in kept] for row in body]
    for row, (label, _) in zip(body, rows, strict=True):
        if any(cell.value == ":" for cell in row[kept[0] : kept[1]]):
            label.heading = True
    return rows if any(names_row(row[0]) and row[0] is not row[1] for row in rows) else body


def rows_without_columns(body: list[Row], after_gap: Collection[int]) -> list[Object]:
    """The rows of a table with row headings, or with none."""
    bold = _is_bold_beside_plain(body)
    headed = bold or any(names_row(row[0]) and not is_full_width(row) for row in body)
    if not headed and not any(map(_group_heading, body)) and (groups := grouped(body, after_gap)):
        return [List([c.value for c in filled(chain(*group))]) for group in groups]
    items: list[Item] = []
    index = 0
    while index < len(body):
        row = body[index]
        index += 1
        cells = cells_of(row)
        first = row[0]
        alone = is_full_width(row)
        if (names_row(first) or (bold and first.bold)) and not (alone and first.heading):
            values = [cell.value for cell in cells[1:] if cell.value != ""]
            end = index
            if all(map(is_icon, values)):  # A label alone names the full-width rows below it.
                while end < len(body) and _is_content(body[end]):
                    end += 1
                while end > index + 1 and is_icon(body[end - 1][0].value):
                    end -= 1
            if end > index:
                below = [content[0].value for content in body[index:end]]
                items += _headed(first, value_of(below), values)
                index = end
                continue
            if not alone:
                items += _pairs(cells, bold)
                continue
        if group := _group_heading(row):
            items.append(group)
        elif alone and headed:
            items.append(first.value)
        elif alone or headed or any(cell.wraps for cell in cells):
            items.append(_bare_row(cells))
        else:
            items.append(_bare_row(row))
    return nest_headings(group_records(items) if headed else items, List)


def _bare_row(cells: Row) -> List:
    numbers = [*map(_NUMBER, cells)] if any(map(_NUMBER, cells)) else ()
    return List([*map(_VALUE, cells)], cells=numbers)


def _is_content(row: Row) -> bool:
    return is_full_width(row) and not names_row(row[0]) and not _group_heading(row)


def _is_bold_beside_plain(body: list[Row]) -> bool:
    """True for pairs of columns of which the first is all bold, as `th` would show it."""
    if len(body[0]) not in (2, 4, 6):
        return False
    rows = [row for row in body if not is_full_width(row)]
    if not all(row[0].bold for row in rows) or all(row[1].bold for row in rows):
        return False
    if len(body[0]) == 2:
        return True
    later = [cell for row in rows for cell in filled(row[2::2])]
    names = chain((row[0] for row in rows), later)
    return bool(later) and all(cell.bold and reads_as_label(text_of(cell.value)) for cell in names)


def _pairs(cells: Row, is_bold: bool) -> list[Object]:
    """`heading=>cells`, once for each heading where headings and cells take turns in a row."""
    while len(cells) > 3 and cells[-2].value == cells[-1].value == "":
        cells = cells[:-2]
    if len(cells) % 2 == 0 and (
        is_bold or all(names_row(cell) == (index % 2 == 0) for index, cell in enumerate(cells))
    ):
        pairs = zip(cells[::2], cells[1::2], strict=True)
        return [item for heading, cell in pairs for item in _headed(heading, cell.value)]
    rest = cells[1:]
    if len(rest) > 1 and rest[0].heading and names_row(rest[0]) and not rest[1].heading:
        inner = _headed(rest[0], value_of([cell.value for cell in rest[1:]]))
        return _headed(cells[0], value_of(inner))
    return _headed(cells[0], value_of([cell.value for cell in rest]))
