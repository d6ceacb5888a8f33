"""Tables that only place things on the page. Their cells are read as plain blocks."""

import re
from itertools import pairwise

from htmlqs.readers.html.tables.cells import Row, cells_of, filled, names_row
from htmlqs.readers.html.tables.grid import Grid
from htmlqs.readers.html.tags import lazy_pattern
from htmlqs.readers.html.text.flow import Flow
from htmlqs.readers.html.text.pieces import are_several, named
from htmlqs.readers.html.text.sections import Heading, Label, section_of

# What authors write as the `summary` of a table that holds no data.
_NOT_DATA = lazy_pattern(
    r"^(?:page |site )?(?:navigation|layout)(?: (?:header|footer|bar|table))?$", re.I
)


def is_layout(rows: list[Row], description: str) -> bool:
    """For a table with no headings: one row, one column, or mostly cells that wrap other blocks."""
    if len(rows) < 2 or _NOT_DATA.search(description):
        return True
    cells = [cell for row in rows for cell in filled(row)]
    if len(cells) <= len(rows):
        return True
    wrapping = sum(cell.wraps for cell in cells)
    regular = all(len(cells_of(row)) == len(row) for row in rows)
    return 2 * wrapping > len(cells) or (wrapping > 0 and len(rows) <= 5 and not regular)


def has_row_headings(rows: list[Row]) -> bool:
    return any(names_row(row[0]) and len(cells_of(row)) > 1 for row in rows)


def is_headed_in_markup(rows: list[Row]) -> bool:
    """True if `th` and `td` stand as in a data table, which outweighs `role=presentation`."""
    if len(rows) < 2 or len(rows[0]) < 2 or any(cell.wraps for row in rows for cell in row):
        return False
    kinds = [[cell.heading for cell in filled(row)] for row in rows]
    several = [row for row in kinds if len(row) > 1]
    if len(several) < 2 or all(map(all, several)):
        return False
    return all(several[0]) or all(row[0] for row in several)


def is_headed_column(grid: Grid) -> bool:
    """True for one column in which headings stand between the cells, as in a sidebar."""
    rows = grid.rows
    if len(rows) < 3 or len(rows[0]) > 1 or grid.head or grid.caption != "":
        return False
    return any(
        below.heading and not above.heading and below.value != rows[0][0].value
        for (above,), (below,) in pairwise(rows)
    )


def add_layout(flow: Flow, grid: Grid) -> None:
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
