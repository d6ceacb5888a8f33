"""A table's rows as objects."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from htmlqs.model.objects import Attribute, Link, List, Object, text_of
from htmlqs.readers.html.tables.grid import EMPTY, Cell, Row
from htmlqs.readers.html.tables.table import heading_path
from htmlqs.readers.html.text.labels import is_icon, without_buttons
from htmlqs.readers.html.text.pieces import beside, named, one_line
from htmlqs.readers.html.text.sections import Heading, Item, Label, nest_headings, value_of

_MAX_ROW_HEADING = 120
_VALUE = attrgetter("value")


def cells_of(row: Row) -> Row:
    """The cells of a row, each once."""
    return [cell for cell in dict.fromkeys(row) if cell is not EMPTY]


def is_full_width(row: Row, or_alone: bool = True) -> bool:
    """True if one cell has the row to itself, in a table of several columns."""
    first = row[0]
    if len(row) < 2 or (row[1] is not first and not (or_alone and row[1] is EMPTY)):
        return False
    return all(cell is first or cell is EMPTY for cell in row)


def _label_of(cell: Cell) -> Label | None:
    items = cell.items
    return items[0] if items and len(items) == 1 and type(items[0]) is Label else None


def names_row(cell: Cell) -> bool:
    """True for a `th` with content, and for a short cell that ends in a colon."""
    value = cell.value
    if cell.heading:
        return value != ""
    if type(value) is not str:
        if _label_of(cell):
            return True
        value = value.line if type(value) is List else value.label if type(value) is Link else ""
    return type(value) is str and value[-1:] in (":", "：") and 1 < len(value) <= _MAX_ROW_HEADING


def name_of(cell: Cell) -> Object:
    """A heading cell's lines are one name."""
    value = cell.value
    if type(value) is List and value.line is None and value.items and not cell.wraps:
        return one_line(value.items)
    return value


def _headed(cell: Cell, value: Object, icons: Sequence[Object] = ()) -> list[Object]:
    """`row heading=>value`, and beside it the heading's icons."""
    if label := _label_of(cell):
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


def rows_under(head: list[Row], body: list[Row]) -> list[Object]:
    """The rows of a table with column headings."""
    if not body:
        return [List([cell.value for cell in cells_of(row)]) for row in head]
    items: list[Item] = []
    for row, record in zip(body, records_under(head, body), strict=True):
        first = row[0]
        if (first.heading or first.bold or first.wraps) and (group := _group_heading(row)):
            items.append(group)
        elif _is_headed(row):
            items += _headed(first, record)
        else:
            items.append(record)
    return nest_headings(items, List)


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
            yield List([*map(Attribute, names, map(_VALUE, row), silent)])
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
        values = [cell.value for cell, _ in groupby(cell for _, cell in below)]
        members += (
            values if heading is None else [Attribute(name_of(heading), v, None) for v in values]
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


def rows_without_columns(body: list[Row]) -> list[Object]:
    """The rows of a table with row headings, or with none."""
    bold = _is_bold_beside_plain(body)
    headed = bold or any(names_row(row[0]) and not is_full_width(row) for row in body)
    items: list[Item] = []
    index = 0
    while index < len(body):
        row = body[index]
        index += 1
        cells = cells_of(row)
        first = row[0]
        alone = is_full_width(row)
        if (names_row(first) or (bold and first.bold)) and not (alone and first.heading):
            filled = [cell.value for cell in cells[1:] if cell.value != ""]
            end = index
            if all(map(is_icon, filled)):  # A label alone names the full-width rows below it.
                while end < len(body) and _is_content(body[end]):
                    end += 1
                while end > index + 1 and is_icon(body[end - 1][0].value):
                    end -= 1
            if end > index:
                below = [content[0].value for content in body[index:end]]
                items += _headed(first, value_of(below), filled)
                index = end
                continue
            if not alone:
                items += _pairs(cells)
                continue
        if group := _group_heading(row):
            items.append(group)
        elif alone and headed:
            items.append(first.value)
        elif alone or headed or any(cell.wraps for cell in cells):
            items.append(List([cell.value for cell in cells]))
        else:
            items.append(List([cell.value for cell in row]))
    return nest_headings(items, List)


def _is_content(row: Row) -> bool:
    return is_full_width(row) and not names_row(row[0]) and not _group_heading(row)


def _is_bold_beside_plain(body: list[Row]) -> bool:
    """True for two columns of which the first is all bold, as `th` would show it."""
    if len(body[0]) != 2:
        return False
    rows = [row for row in body if not is_full_width(row)]
    return all(row[0].bold for row in rows) and not all(row[1].bold for row in rows)


def _pairs(cells: Row) -> list[Object]:
    """`heading=>cells`, once for each heading where headings and cells take turns in a row."""
    if len(cells) % 2 == 0 and all(
        names_row(cell) == (index % 2 == 0) for index, cell in enumerate(cells)
    ):
        pairs = zip(cells[::2], cells[1::2], strict=True)
        return [item for heading, cell in pairs for item in _headed(heading, cell.value)]
    rest = cells[1:]
    if len(rest) > 1 and rest[0].heading and names_row(rest[0]) and not rest[1].heading:
        inner = _headed(rest[0], value_of([cell.value for cell in rest[1:]]))
        return _headed(cells[0], value_of(inner))
    return _headed(cells[0], value_of([cell.value for cell in rest]))
