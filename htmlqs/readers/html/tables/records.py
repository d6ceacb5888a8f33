"""Records that take more than one row.

News lists and court lists often give each entry a line of details under its title. The rows of
one record must stay together, or a title would be paired with the next one's details.
"""

from collections import Counter
from collections.abc import Callable, Collection
from itertools import pairwise

from htmlqs.model.objects import text_of
from htmlqs.readers.html.tables.cells import Cell, Row, filled, has_values, is_full_width, starts
from htmlqs.readers.html.tables.figures import is_figure
from htmlqs.readers.html.tables.table import Part

_MAX_ROWS = 3
_SAMPLE = 40
_MAX_SHORT = 60


def grouped(rows: list[Row], after_gap: Collection[int]) -> list[list[Row]] | None:
    """The rows of each record, in a table with no headings. None if each row is a record.

    `after_gap` has the `id` of each row that follows an empty one.
    """
    first = rows[0]
    ways: list[Callable[[Row, Row], bool]] = [
        lambda _, row: id(row) in after_gap,
        (lambda _, row: is_full_width(row))
        if is_full_width(first)
        else (lambda above, row: row[0] is not above[0] and _is_labelled(row)),
    ]
    for number, is_first in enumerate(ways):
        groups = [[first]]
        for above, row in pairwise(rows):
            if is_first(above, row):
                groups.append([])
            groups[-1].append(row)
        size, count = Counter(map(len, groups)).most_common(1)[0]
        if 1 < size <= _MAX_ROWS and count > 1 and 4 * count >= 3 * len(groups):
            # A first cell that is left blank or spanned may only mean "as above".
            skip = number and not is_full_width(first)
            leads = {_shape(group[0][skip:]) for group in groups[:_SAMPLE]}
            if leads.isdisjoint(_shape(r[skip:]) for g in groups[:_SAMPLE] for r in g[1:size]):
                return [part for g in groups for part in (g[:size], *([r] for r in g[size:]))]
    return None


def _is_labelled(row: Row) -> bool:
    return row[0].value != "" and has_values(row)


def _shape(row: Row, links: bool = True) -> tuple[object, ...]:
    """What each slot holds: nothing, the rest of a cell, a figure, plain words or more."""
    return tuple(
        None if cell.value == "" else (x, is_figure(cell), links and _is_rich(cell))
        for x, cell in zip(starts(row), row, strict=True)
    )


def _is_rich(cell: Cell) -> bool:
    return type(cell.value) is not str or cell.bold


def unfolded(part: Part) -> Part:
    """Where two rows of headings mirror two rows for each record, make each pair one row."""
    head, body = part
    if len(head) != 2 or len(body) < 4 or len(body) % 2:
        return part
    outline = _outline(*head)
    pairs = [*zip(body[::2], body[1::2], strict=True)]
    if any(_outline(*pair) != outline for pair in pairs):
        return part
    if outline[0] == outline[1]:  # The spans say nothing, so the contents must take turns.
        upper, lower = ({_shape(pair[n], False) for pair in pairs[:_SAMPLE]} for n in (0, 1))
        if len(pairs) < 3 or not upper.isdisjoint(lower) or not all(c.value != "" for c in head[1]):
            return part
    slots = [(y, x) for y in (0, 1) for x, start in enumerate(outline[y]) if start == x]
    return Part(
        [[head[y][x] for y, x in slots]], [[pair[y][x] for y, x in slots] for pair in pairs]
    )


def _outline(upper: Row, lower: Row) -> tuple[list[int], list[int]]:
    """For each slot, the column where its cell starts; -1 if the cell comes from above."""
    return starts(upper), [-1 if lower[x] is upper[x] else x for x in starts(lower)]


def wide_cell(row: Row, above: Row) -> Cell | None:
    """The spanning cell that is all a row has of its own: a remark, and no record."""
    own = [cell for cell, upper in zip(row, above, strict=True) if cell is not upper]
    cells = filled(own)
    if len(cells) != 1 or (own.count(cells[0]) < 2 and not is_full_width(row)):
        return None
    if len(own) < len(row) and any(c.value != "" and c is not cells[0] for c in row):
        return cells[0] if is_long(cells[0]) else None
    return cells[0]


def is_long(cell: Cell) -> bool:
    return cell.wraps or len(text_of(cell.value)) > _MAX_SHORT
