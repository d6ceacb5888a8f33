"""Tell figures from words, and put together a figure that is split over several cells.

Financial reports line up their digits by giving the signs cells of their own:
`<td>$<td>(315<td>)`. A reader sees one value, `$(315)`.
"""

import re
from itertools import groupby, pairwise

from htmlqs.model.objects import Link, List, Object, text_of
from htmlqs.readers.html.tables.cells import Cell, Row

_CURRENCIES = [*"$€£¥₹₩₪₱₺₽", "US$", "C$", "A$", "R$", "HK$", "NT$", "S$", "RMB", "CHF"]
_OPENING = frozenset(("(", *(form.format(c) for c in _CURRENCIES for form in ("{}", "{}(", "({}"))))
_CLOSING = frozenset((")", "%", ")%", "%)", ") %", "% )"))
_SIGNS = _OPENING | _CLOSING
_MARKS = r"(?:\s*(?:\(\w{1,2}\)|\[\w{1,2}\]|[*†‡]+),?)"  # Of footnotes: (1), [a], **
_SIGN = rf"(?:[-−–+(\s]|{'|'.join(map(re.escape, _CURRENCIES))})"
_FIGURE = re.compile(rf"{_SIGN}{{0,5}}(?:\.?\d[\d,.'\s]*+|[-−–—]+)[\s)%x]{{0,4}}{_MARKS}{{0,3}}")
_BARE_YEAR = re.compile(rf"(?:19|20)\d\d{_MARKS}{{0,3}}")
_YEAR = re.compile(r"(?<![\d,.$])(?:19|20)\d\d(?!\d)")
_MARKED = re.compile(rf"([\s)%]*){_MARKS}{{1,3}}")
_MAX_FIGURE = 40
_MAX_UNIT = 6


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

    Two columns are joined only if every row allows it, so a column of signs that has a heading
    of its own, such as Currency or Unit, stays.
    """
    values = (v.label if type(v := cell.value) is Link else v for row in rows for cell in row)
    if _SIGNS.isdisjoint(value for value in values if type(value) is str):
        return False
    neighbours = [_neighbours(row) for row in rows]
    signed, marked = set(), set()
    for row, pairs in zip(rows, neighbours, strict=True):
        for x, y in pairs:
            left, right = text_of(row[x].value), text_of(row[y].value)
            if (left in _OPENING and is_figure(row[y])) or (
                right in _CLOSING and is_figure(row[x])
            ):
                signed.add((x, y))
            elif _MARKED.fullmatch(right) and y == x + 1:
                marked.add((x, y))
    joints = {(x, y) for x, y in signed if all(_may_join(row[x], row[y]) for row in rows)}
    if not joints:
        return False
    joints |= {(x, y) for x, y in marked if all(_may_join(row[x], row[y]) for row in rows)}
    for row, pairs in zip(rows, neighbours, strict=True):
        for x, y in filter(joints.__contains__, pairs):
            start, end = row.index(row[x]), y + row.count(row[y])
            row[start:end] = [_joined(row[x], row[y])] * (end - start)
    return True


def _neighbours(row: Row) -> list[tuple[int, int]]:
    """For each two filled cells in turn, the last slot of one and the first of the other."""
    slots = groupby(range(len(row)), row.__getitem__)
    filled = [list(covered) for cell, covered in slots if cell.value != ""]
    return [(left[-1], right[0]) for left, right in pairwise(filled)]


def _may_join(left: Cell, right: Cell) -> bool:
    if left is right or left.value == "" or right.value == "":
        return True
    after = text_of(right.value)
    if text_of(left.value) in _OPENING:
        return not right.wraps and len(after) < _MAX_FIGURE
    is_unit = len(after) <= _MAX_UNIT and after not in _OPENING and not any(map(str.isdigit, after))
    if _MARKED.fullmatch(after):
        return is_figure(left) or is_period(left)
    return is_unit and is_figure(left) and not is_figure(right)


def _joined(left: Cell, right: Cell) -> Cell:
    """The two as one. A footnote's mark stands beside the figure, and is not in its text."""
    before, after = text_of(left.value), text_of(right.value)
    value: Object
    if before not in _OPENING and (marked := _MARKED.fullmatch(after)):
        value = List([left.value, right.value], before + marked[1].strip())
    else:
        text = (
            before + " " * after[:1].isalpha() + after.replace(" ", "" if after in _SIGNS else " ")
        )
        plain = type(left.value) is str and type(right.value) is str
        value = text if plain else List([left.value, right.value], text)
    cell = Cell(value, left.heading and right.heading)
    cell.bold = (right if before in _OPENING else left).bold
    return cell
