"""Tables that are not written as `table`: ARIA grids, and elements displayed as tables.

`<div role=row>` and `display: table-row` both make a row. Such an element is read as a table only
if it has a table's shape, since `display: table` is also a common way to place boxes.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from htmlqs.readers.html.limits import check_slots
from htmlqs.readers.html.tables.lined_up import HEADING_ROW

_ROLES = {
    **dict.fromkeys(("table", "grid", "treegrid"), "table"),
    **dict.fromkeys(("cell", "gridcell"), "td"),
    "row": "tr",
    "columnheader": "th",
    "rowheader": "rowheader",
    "caption": "caption",
}
_DISPLAYS = {
    "table": "table",
    "inline-table": "table",
    "table-header-group": "thead",
    "table-row": "tr",
    HEADING_ROW: "tr",
    "table-cell": "td",
    "table-caption": "caption",
}
_CELLS = ("td", "th", "rowheader")
#: Elements that mean nothing themselves, so that nothing is lost if they are read as rows.
_NEUTRAL = {"div", "span", "section", "article", "header", "footer", "p", "ul", "ol", "li"}
_SHOWN = "a[href],img,input,select,textarea,iframe"
_MAX_WRAPPERS = 8

#: A cell's element, and which of `_CELLS` it is. None is a column that the row leaves out.
Slot = tuple[LexborNode, str] | None
StyledRow = tuple[LexborNode, list[Slot]]


class Outline(NamedTuple):
    """A table's elements. `others` are in no row, as a toolbar or a pager is."""

    head: list[StyledRow]
    body: list[StyledRow]
    captions: list[LexborNode]
    others: list[LexborNode]


class _NoTableError(Exception):
    pass


def outline_of(node: LexborNode, display: Mapping[int, str]) -> Outline | None:
    """The rows and cells of an element that is a table by role or display, if it has such."""
    return _Outliner(display).outline(node) if _is_neutral(node) else None


def _role(node: LexborNode) -> str | None:
    return _ROLES.get((node.attributes.get("role") or "").strip().lower())


def _is_neutral(node: LexborNode) -> bool:
    tag = node.tag or ""
    return tag in _NEUTRAL or "-" in tag[1:]


def _has_content(node: LexborNode) -> bool:
    if node.is_element_node:
        return bool(node.text(strip=True)) or node.css_first(_SHOWN) is not None
    return bool((node.text_content or "").strip())


def _index(node: LexborNode, name: str) -> int | None:
    value = (node.attributes.get(name) or "").strip()
    return int(value) if value.isascii() and value.isdigit() and len(value) < 10 else None


class _Outliner:
    def __init__(self, display: Mapping[int, str]) -> None:
        self.display = display
        self.found = Outline([], [], [], [])
        self.by_role = False

    def outline(self, table: LexborNode) -> Outline | None:
        self.by_role = _role(table) == "table"
        try:
            self._add_rows(table, self.found.body, 0)
        except _NoTableError:
            return None
        head, body, captions, others = self.found
        wide = [cells for _, cells in head + body if len(cells) > 1]
        if self.by_role:
            return Outline(head, _by_index(body), captions, others) if head or body else None
        if len(wide) < 2 or table.css_first("h1,h2,h3,h4,h5,h6,form,table,nav") is not None:
            return None
        return self.found

    def _part(self, node: LexborNode) -> str | None:
        if not node.is_element_node:
            return None
        return _role(node) or _DISPLAYS.get(self.display.get(node.mem_id, ""))

    def _add_rows(self, group: LexborNode, rows: list[StyledRow], depth: int) -> None:
        found = self.found
        for node in group.iter(include_text=True):
            part = self._part(node)
            if node.tag == "table" or (part == "tr" and not _is_neutral(node)):
                raise _NoTableError
            if part == "tr":
                cells = [*self._cells(node, 0)]
                # What is in no cell takes no cell's place.
                cells.sort(key=lambda cell: not cell[1])
                group_of_row = found.head if self.display.get(node.mem_id) == HEADING_ROW else rows
                group_of_row.append((node, [(cell, kind or "td") for cell, kind in cells]))
            elif part == "caption":
                found.captions.append(node)
            elif self._may_wrap(node, depth) and part not in (*_CELLS, "table"):
                before = len(found.head) + len(found.body) + len(found.captions), len(found.others)
                self._add_rows(node, found.head if part == "thead" else rows, depth + 1)
                if len(found.head) + len(found.body) + len(found.captions) == before[0]:
                    found.others[before[1] :] = [node] * (len(found.others) > before[1])
            elif _has_content(node):
                found.others.append(node)

    def _may_wrap(self, node: LexborNode, depth: int) -> bool:
        return depth < _MAX_WRAPPERS and node.is_element_node and _is_neutral(node)

    def _cells(self, row: LexborNode, depth: int) -> Iterator[tuple[LexborNode, str]]:
        """A row's cells; and its other content, with no kind."""
        for node in row.iter(include_text=True):
            part = self._part(node)
            if part in _CELLS:
                yield node, part
            elif part in ("tr", "table"):
                raise _NoTableError
            else:
                inner = [*self._cells(node, depth + 1)] if self._may_wrap(node, depth) else []
                if any(kind for _, kind in inner):
                    yield from inner
                elif _has_content(node):
                    yield node, ""


def _by_index(rows: list[StyledRow]) -> list[StyledRow]:
    """Grids that scroll number their rows and cells, and write them in any order or in pieces."""
    numbers = [_index(row, "aria-rowindex") for row, _ in rows]
    places = [[_index(s[0], "aria-colindex") if s else None for s in cells] for _, cells in rows]
    if any(None in row for row in places):
        is_headed = all(None not in row for row in places[1:])  # Only the headings lack numbers.
        return rows[:1] + _by_index(rows[1:]) if is_headed else rows
    if None in numbers:
        numbers = [*range(len(rows))]
    merged: dict[int, tuple[LexborNode, dict[int | None, Slot]]] = {}
    for at, (row, cells) in enumerate(rows):
        slots = merged.setdefault(numbers[at] or 0, (row, {}))[1]
        before = len(slots)
        slots.update(zip(places[at], cells, strict=True))
        if len(slots) < before + len(cells):  # The numbers are wrong: two cells have one place.
            return rows
    spans = any(s and _index(s[0], "aria-colspan") not in (None, 1) for _, c in rows for s in c)
    columns = sorted({place or 0 for row in places for place in row})
    check_slots(len(columns) * len(merged))
    return [
        (row, [slots.get(x) for x in columns if x in slots or not spans])
        for _, (row, slots) in sorted(merged.items())
    ]
