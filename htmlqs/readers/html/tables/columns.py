"""Find the columns that a reader sees in a grid that has many more.

Typeset tables keep their columns apart with empty ones, and span several narrow columns with
each cell. `Sales | | 4,210 | 4,210 | | 3,980 | 3,980` has three columns, not seven.
"""

from itertools import pairwise

from htmlqs.readers.html.tables.cells import Row
from htmlqs.readers.html.tables.figures import is_figure

#: The grid's columns that make one visible column. No row has two filled cells in them.
_Column = list[int]


def closed_up(rows: list[Row]) -> list[Row]:
    """The rows with one slot for each visible column; the same list if there are no others."""
    width = len(rows[0])
    if any(len({cell for cell in row if cell.value != ""}) == width for row in rows[:4]):
        return rows
    columns = _merged(rows, _telling(rows))
    if len(columns) == width:
        return rows
    closed = [[row[column[0]] for column in columns] for row in rows]
    for place, column in enumerate(columns):
        for x in column[1:]:
            for row, short in zip(rows, closed, strict=True):
                if row[x].value != "":
                    short[place] = row[x]
    return closed


def _telling(rows: list[Row]) -> list[int]:
    """The columns that have a filled cell which neither neighbour has."""

    def adds_nothing(x: int, other: int) -> bool:
        return all(row[x] is row[other] or row[x].value == "" for row in rows)

    kept = [0]
    for x in range(1, len(rows[0])):
        if not adds_nothing(x, kept[-1]):
            if adds_nothing(kept[-1], x):
                kept.pop()
            kept.append(x)
    telling = kept[:1]
    for x, after in pairwise(kept[1:]):  # A long label may reach into the next column's slots.
        before = telling[-1]
        if not all(r[x] is r[before] or r[x] is r[after] or r[x].value == "" for r in rows):
            telling.append(x)
    return telling + kept[1:][-1:]


def _merged(rows: list[Row], kept: list[int]) -> list[_Column]:
    """Neighbours that no row fills both of are one column, set a little to the left or right."""
    columns = [[kept[0]]]
    for place, y in enumerate(kept[1:], 1):
        column = columns[-1]
        apart = any(
            row[y].value != "" and any(row[x] is not row[y] and row[x].value != "" for x in column)
            for row in rows
        )
        outside = [other[-1] for other in columns[-2:-1]] + kept[place + 1 : place + 2]
        if not apart and (
            _share_a_cell(rows, column[-1], y, outside) or (len(columns) == 1 and _indents(rows, y))
        ):
            column.append(y)
        else:
            columns.append([y])
    return columns


def _share_a_cell(rows: list[Row], x: int, y: int, outside: list[int]) -> bool:
    """True if a cell covers both columns, and not those around them."""
    return any(
        row[x] is row[y] and row[x].value != "" and all(row[z] is not row[x] for z in outside)
        for row in rows
    )


def _indents(rows: list[Row], x: int) -> bool:
    """True for a column of indented labels: words, with figures to their right."""
    own = [row for row in rows if row[x].value != "" and row[x] is not row[0]]
    with_figures = sum(any(map(is_figure, row[x + 1 :])) for row in own)
    return 2 * with_figures > len(own) and not any(is_figure(row[x]) for row in own)
