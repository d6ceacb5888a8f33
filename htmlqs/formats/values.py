"""What cells say, as the Prolog library reads them.

Python has no reader of numbers or dates. The exports and the web page ask the one that queries
use, so a value means the same wherever it is shown.

>>> in_order(["5 km", "900 m", "2 mi"])
[1, 2, 0]
"""

import re
import threading
from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

from htmlqs.engine.bridge.machine import Machine
from htmlqs.facts.terms import term
from htmlqs.formats.grid import Grid, grid_of, marked_table
from htmlqs.formats.plain import columns_of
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
from htmlqs.model.results import Bindings, Copy, Instances, Result

if TYPE_CHECKING:
    from htmlqs.readers.html.tables.export import TextTable

#: Digits that a number would spoil: `007`, a telephone number, a long code, `22nd Division`.
_CODE = r"\s*(?:-?0\d+(?:[.,]\d+)?\D*$|\+\d{7}|\d{16}|\d+(?:st|nd|rd|th) (?!.*\d))"


def _ask(machine: Machine, goal: str, cells: Sequence[Object], answer: str) -> list[Object]:
    """The `answer` of each solution of a goal about the list `Cells`."""
    known = f"Cells = {term(List([*cells]))}"
    messages = machine.run(f"send_all([{answer}], 100000, ({known}, {goal}))", lambda _: None)
    return [item for message in messages for item in message.objects[1:]]


def in_order(cells: Sequence[Object], descending: bool = False) -> list[int]:
    """The indexes of the cells, as `order` sorts them. Where it would stop, this raises too."""
    key = "desc(Cell)" if descending else "asc(Cell)"
    goal = f"htmlqs_ordering:ordered([{key}], Index, lists:nth0(Index, Cells, Cell))"
    with closing(Machine(threading.Event())) as machine:
        return [index for index in _ask(machine, goal, cells, "Index") if isinstance(index, int)]


def typed_results(results: Sequence[Result]) -> list[Result]:
    """Each head in columns, of which those that read as numbers, dates or times have that type."""
    with closing(Machine(threading.Event())) as machine:
        return [
            each if isinstance(each, Copy) else _typed_result(machine, each) for each in results
        ]


def _typed_result(machine: Machine, result: Bindings | Instances) -> Bindings:
    grid = grid_of(result)
    grid = _typed(machine, grid._replace(columns=grid.unique_columns()))
    return Bindings(result.name, tuple(grid.columns), [*map(tuple, grid.rows)])


def typed_tables(tables: "Sequence[TextTable]") -> "list[TextTable]":
    """As `typed_results`, for a page's tables."""
    found = []
    with closing(Machine(threading.Event())) as machine:
        for table in tables:
            grid = _typed(machine, Grid(None, table.columns, marked_table(table, always=True).rows))
            rows: Any = [*map(list, grid.rows)]
            found.append(table._replace(columns=[*grid.columns], rows=rows))
    return found


def _typed(machine: Machine, grid: Grid) -> Grid:
    """A number's unit moves to its heading. With no heading to take it, the column stays text."""
    names, columns = [*grid.columns], [*columns_of(grid.rows)]
    for at, column in enumerate(columns):
        filled = [row for row, cell in enumerate(column) if text_of(cell).strip()]
        unit, values = _values(machine, [column[row] for row in filled])
        if values and (names or not unit):
            columns[at] = [None] * len(column)
            for row, value in zip(filled, values, strict=True):
                columns[at][row] = value
            if unit and not re.search(rf"(?:^|[ (\[]){re.escape(unit)}(?:$|[)\]])", names[at]):
                names[at] = f"{names[at]} ({unit})".lstrip()
    return Grid(grid.name, names, [*zip(*columns, strict=True)]) if columns else grid


def _values(machine: Machine, cells: list[Object]) -> tuple[str, list[Object]]:
    """A column's unit and its values; or no values, if it stays as it is."""
    if not any(isinstance(cell, str | Link | Attribute | List) for cell in cells):
        return "", []
    texts = [text_of(cell) for cell in cells]
    if any(isinstance(cell, Url | Gathered | Tuple) for cell in cells) or _are_codes(texts):
        return "", []
    goal = "htmlqs_types:column_type(Cells, Type, Unit, Values)"
    match _ask(machine, goal, cells, "Type, Unit, Values"):
        case [kind, str(unit), List(values)]:
            kinds: dict[Object, Any] = {"date": Date, "time": Time}
            return unit, [*map(kinds[kind], values)] if kind in kinds else values
    return "", []


def _are_codes(texts: list[str]) -> bool:
    """Version 2.10 is not 2.1, so a column with both is text too."""
    decimals = {text for text in texts if re.fullmatch(r"\d+\.\d+", text)}
    return (
        not all(map(re.compile(r"\d|[¼-¾⅓-⅞]").search, texts))
        or any(map(re.compile(_CODE).match, texts))
        or any(text.endswith("0") and text[:-1] in decimals for text in decimals)
    )
