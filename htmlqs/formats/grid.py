"""Lay results out in rows and columns, for the formats that do not nest.

CSV, XLSX, Parquet and pandas all start from this grid, so they agree on the columns. For example,
`{Dover=>{Calais, Ostend}}` becomes two rows, under `name` and `value`.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple

from htmlqs.formats.plain import columns_of, fields, sole
from htmlqs.model.conventions import may_need_marks, misread, settled_column
from htmlqs.model.objects import (
    Attribute,
    Date,
    Gathered,
    Link,
    List,
    Object,
    Time,
    Tuple,
    Url,
    text_of,
)
from htmlqs.model.results import Bindings, Instances

if TYPE_CHECKING:
    import pandas

    from htmlqs.readers.html.tables.export import TextTable

Rows = Sequence[Sequence[Object]]


class Grid(NamedTuple):
    """Rows of one length. `columns` is empty for a page's table that has no headings."""

    name: str | None
    columns: Sequence[str]
    rows: Rows

    def unique_columns(self) -> list[str]:
        """A different name for each column: a repeat gets `.1`, and a blank its position."""
        width = len(self.rows[0]) if self.rows else 0
        names: dict[str, None] = {}
        for position, given in enumerate(self.columns or [""] * width):
            name = stem = given or str(position)
            count = 0
            while name in names:
                count += 1
                name = f"{stem}.{count}"
            names[name] = None
        return list(names)

    def to_pandas(self) -> "pandas.DataFrame":
        """A data frame. Computed numbers and dates have their types, and sets are lists."""
        from htmlqs.extras import needs_extra

        with needs_extra("pandas"):
            import pandas

        rows = [[c if type(c) is str else _frame_cell(c) for c in row] for row in self.rows]
        frame = pandas.DataFrame(rows, columns=self.unique_columns())
        for name, column in zip(frame.columns, columns_of(self.rows), strict=False):
            if values := moments(column):
                is_dates = Date in map(type, column)
                frame[name] = pandas.Series(values, dtype="datetime64[us]" if is_dates else object)
        return frame


def moments(column: Sequence[Object]) -> list[Any]:
    """A column of dates or of times as Python's own, in UTC. It is empty for any other column."""
    kinds = {*map(type, column)} - {type(None)}
    if kinds not in ({Date}, {Time}):
        return []
    from datetime import date, datetime, time

    texts = [str(cell).removesuffix("Z") if cell else "" for cell in column]
    has_times = any("T" in text for text in texts)
    kind: Any = time if Time in kinds else datetime if has_times else date
    try:
        return [kind.fromisoformat(text) if text else None for text in texts]
    except ValueError:  # Python has no year 0.
        return []


def marked_table(table: "TextTable", always: bool = False) -> "TextTable":
    """The table with marks on its figures, if without its page some would be misread."""
    texts = (cell for row in table.rows for cell in row if type(cell) is str)
    if not may_need_marks("\n".join(texts), table.lang):
        return table
    settled = [settled_column(column, table.lang) for column in columns_of(table.rows)]
    if not (always or any(map(misread, settled))):
        return table
    return table._replace(rows=[*map(list, zip(*settled, strict=True))])


def _frame_cell(cell: Object) -> object:
    if isinstance(cell, Gathered | Tuple):
        return [_frame_cell(member) for member in cell.items]
    if isinstance(cell, Decimal):
        return float(cell)
    return cell if cell is None or isinstance(cell, int | float) else str(text_of(cell))


def cell_text(cell: Object) -> str:
    """A cell's text. Semicolons keep the members of a gathered set or a tuple apart."""
    if isinstance(cell, Gathered | Tuple):
        return "; ".join(map(cell_text, cell.items))
    return text_of(cell)


def grid_of(result: Bindings | Instances) -> Grid:
    """A column for each variable, or for each member of a record or a tuple."""
    if isinstance(result, Bindings):
        return Grid(*result)
    return Grid(result.name, *_lay_out(result.columns, result.rows))


def _lay_out(columns: Sequence[str], rows: Sequence[Object]) -> tuple[Sequence[str], Rows]:
    if not rows:
        return columns, []
    if len(columns) > 1 and all(laid_out := [cells(columns, row) for row in rows]):
        return columns, laid_out
    attributes = [row for row in map(sole, rows) if isinstance(row, Attribute)]
    if len(attributes) == len(rows):
        return _attributes(columns, attributes)
    links = [(row.label, Url(row.url)) for row in map(sole, rows) if isinstance(row, Link)]
    if len(links) == len(rows):
        return ("label", "url"), links
    return _records(rows) or _tuples(rows) or (columns[:1] or ["value"], [(row,) for row in rows])


def cells(columns: Sequence[str], row: Object) -> list[Object]:
    """A record's member for each column, less the column's name; or none, if it has other names."""
    if not isinstance(row, List) or len(row.items) != len(columns):
        return []
    found = [
        member.value if isinstance(member, Attribute) and member.name == column else member
        for column, member in zip(columns, row.items, strict=True)
    ]
    if type(row) is List and Attribute in map(type, found) and (named := fields(row.items)):
        return [named[name] for name in columns] if named.keys() == set(columns) else []
    return found


def _attributes(columns: Sequence[str], rows: list[Attribute]) -> tuple[Sequence[str], Rows]:
    """`Answer=>{$X}` is the column Answer, and `$Country=>{$City}` has a row for each city."""
    names: list[Object] = []
    values: list[Object] = []
    for row in rows:
        members = (row.value.items or [None]) if isinstance(row.value, Gathered) else [row.value]
        values += members
        names += [row.name] * len(members)
    if len(columns) == 1 and all(row.name == columns[0] for row in rows):
        return _lay_out(columns, [value for value in values if value is not None])
    inner, rests = _records(values) or _tuples(values) or (["value"], [(v,) for v in values])
    return ["name", *inner], [(name, *rest) for name, rest in zip(names, rests, strict=True)]


def _records(rows: Sequence[Object]) -> tuple[Sequence[str], Rows] | None:
    """A column for each name that any row has, if each row is a list of attributes."""
    records = []
    for row in rows:
        named = fields(row.items) if isinstance(row, List) and type(row) is not Tuple else None
        if named is None:
            return None
        records.append(named)
    names = list(dict.fromkeys(name for named in records for name in named))
    return names, [[named.get(name) for name in names] for named in records]


def _tuples(rows: Sequence[Object]) -> tuple[Sequence[str], Rows] | None:
    """Numbered columns, if the rows are tuples or pairs: lists of one length, and not lines."""
    tuples = [row.items for row in rows if isinstance(row, List) and row.line is None]
    if len(tuples) != len(rows) or len(set(map(len, tuples))) != 1 or len(tuples[0]) < 2:
        return None
    return [str(number + 1) for number in range(len(tuples[0]))], tuples
