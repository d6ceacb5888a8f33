"""Tell figures from words, and put together a figure that is split over several cells.

Financial reports line up their digits by giving the signs cells of their own:
`<td>$<td>(315<td>)`. A reader sees one value, `$(315)`.
"""

import re
from collections import Counter
from itertools import groupby, pairwise

from htmlqs.model.objects import Link, List, Object, text_of
from htmlqs.readers.html.tables.cells import Cell, Row
from htmlqs.readers.html.tags import lazy_pattern

_CURRENCIES = [*"$€£¥₹₩₪₱₺₽", "US$", "C$", "A$", "R$", "HK$", "NT$", "S$", "RMB", "CHF"]
_OPENING = frozenset(("(", *(form.format(c) for c in _CURRENCIES for form in ("{}", "{}(", "({}"))))
_CLOSING = frozenset((")", "%", ")%", "%)", ") %", "% )"))
_SIGNS = _OPENING | _CLOSING
_MARKS = r"(?:\s*(?:\(\w{1,2}\)|\[\w{1,2}\]|[*†‡]+),?)"  # Of footnotes: (1), [a], **
_SIGN = rf"(?:[-−–+(\s]|{'|'.join(map(re.escape, _CURRENCIES))})"
_FIGURE = lazy_pattern(rf"{_SIGN}{{0,5}}(?:\.?\d[\d,.'\s]*+|[-−–—]+)[\s)%x]{{0,4}}{_MARKS}{{0,3}}")
_BARE_YEAR = lazy_pattern(rf"(?:19|20)\d\d{_MARKS}{{0,3}}")
_YEAR = lazy_pattern(r"(?<![\d,.$])(?:19|20)\d\d(?!\d)")
_MARKED = lazy_pattern(rf"([\s)%]*){_MARKS}{{1,3}}")
_MAX_FIGURE = 40
_MAX_UNIT = 6
_MAX_ABSENT = 3  # As in `n/a` or `NM`.
_MAX_APART = 4

#: Two columns that a figure may be split over.
_Joint = tuple[int, int]


def is_figure(cell: Cell) -> bool:
    """True for an amount, and for the dash that stands for none. A year is no figure."""
    text = "" if cell.wraps else text_of(cell.value)
    return len(text) < _MAX_FIGURE and bool(
        _FIGURE.fullmatch(text) and not _BARE_YEAR.fullmatch(text)
    )


def has_figures(row: Row) -> bool:
    """True if there is a figure after the row's first cell."""
    return any(cell is not row[0] and is_figure(cell) for cell in row)


def is_period(cell: Cell) -> bool:
    """True for a year, and for a date or a phrase that has one."""
    return not cell.wraps and _YEAR.search(text_of(cell.value)) is not None


def join_figures(rows: list[Row]) -> bool:
    """Make each split figure one cell that spans its parts. Says whether there was any.

    A column of signs that has a heading of its own, such as Currency or Unit, stays.
    """
    values = (v.label if type(v := cell.value) is Link else v for row in rows for cell in row)
    if _SIGNS.isdisjoint(value for value in values if type(value) is str):
        return False
    neighbours = [_neighbours(row) for row in rows]
    signed: Counter[_Joint] = Counter()
    marked: set[_Joint] = set()  # These count only in a table that has split figures.
    for row, pairs in zip(rows, neighbours, strict=True):
        for _, x, y, _ in pairs:
            left, right = text_of(row[x].value), text_of(row[y].value)
            if (left in _OPENING and is_figure(row[y])) or (
                right in _CLOSING and is_figure(row[x])
            ):
                signed[x, y] += 1
            elif y == x + 1 and (right in _CLOSING or _MARKED.fullmatch(right)):
                marked.add((x, y))
    joints = {joint for joint, count in signed.items() if _is_joint(rows, *joint, count)}
    if not joints:
        return False
    joints |= {joint for joint in marked if _is_joint(rows, *joint, 1)}
    for row, pairs in zip(rows, neighbours, strict=True):
        for start, x, y, end in pairs:
            if (x, y) in joints and _may_join(row[x], row[y]):
                while start and row[start - 1] is row[x]:  # It has been joined to its left.
                    start -= 1
                row[start:end] = [_joined(row[x], row[y])] * (end - start)
    return True


def _neighbours(row: Row) -> list[tuple[int, int, int, int]]:
    """For each two filled cells that are close: their start, facing slots, and end."""
    slots = groupby(range(len(row)), row.__getitem__)
    filled = [list(covered) for cell, covered in slots if cell.value != ""]
    pairs = ((left[0], left[-1], right[0], right[-1] + 1) for left, right in pairwise(filled))
    return [pair for pair in pairs if pair[2] - pair[1] <= _MAX_APART]


def _is_joint(rows: list[Row], x: int, y: int, signs: int) -> bool:
    """False if two columns have a heading each, or as many pairs of values as split figures."""
    pairs = ((row[x], row[y]) for row in rows if row[x] is not row[y])
    apart = [(a, b) for a, b in pairs if a.value != "" and b.value != "" and not _may_join(a, b)]
    return len(apart) < signs and all(is_figure(a) or is_figure(b) for a, b in apart)


def _may_join(left: Cell, right: Cell) -> bool:
    before, after = text_of(left.value), text_of(right.value)
    if before in _OPENING:
        return not right.wraps and len(after) < _MAX_FIGURE
    if _MARKED.fullmatch(after):
        return is_figure(left) or is_period(left)
    if after in _CLOSING and len(before) <= _MAX_ABSENT:
        return True
    is_unit = len(after) <= _MAX_UNIT and after not in _OPENING and not any(map(str.isdigit, after))
    return is_unit and is_figure(left) and not is_figure(right)


def _joined(left: Cell, right: Cell) -> Cell:
    """The two as one. A footnote's mark stands beside the figure, and is not in its text."""
    before, after = text_of(left.value), text_of(right.value)
    value: Object
    if before not in _OPENING and (marked := _MARKED.fullmatch(after)):
        value = List([left.value, right.value], before + marked[1].strip())
    else:
        text = f"{before} {after}" if after[:1].isalpha() else before + after
        plain = type(left.value) is str and type(right.value) is str
        value = text if plain else List([left.value, right.value], text)
    cell = Cell(value, left.heading and right.heading)
    cell.bold = (right if before in _OPENING else left).bold
    return cell
