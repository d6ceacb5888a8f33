"""One head's answers for the page: a window of its rows in any order, and its pages."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any

from htmlqs.crawl.addresses import without_fragment
from htmlqs.errors import UsageError
from htmlqs.formats.grid import cell_text, grid_of
from htmlqs.formats.plain import with_rows
from htmlqs.formats.values import in_order
from htmlqs.model.objects import Gathered, Object
from htmlqs.model.results import Result
from htmlqs.web.cells import page_of, shown

MOST_ROWS = 500
WINDOW = 100
_NO_MEMBERS = Gathered([])
_SAMPLE = 200


class Sheet:
    def __init__(self, result: Result) -> None:
        self.result = with_rows(result)
        self.grid = grid_of(self.result)
        self._orders: dict[tuple[int, bool], list[int]] = {}

    @cached_property
    def outline(self) -> dict[str, Any]:
        return {
            "name": self.result.name,
            "columns": self.grid.unique_columns(),
            "count": len(self.grid.rows),
            "hasPages": bool(self.page_columns),
            "hasGraph": bool(self.graph_columns),
            "gaps": list(self._gaps()),
        }

    def window(self, start: int, size: int, column: int | None, descending: bool) -> list[Any]:
        """Some rows, each with its `number` in the query's own order."""
        numbers = self._order(column, descending)[start : start + min(size, MOST_ROWS)]
        return [{"number": n, "cells": list(map(shown, self.grid.rows[n]))} for n in numbers]

    def shown_with(self, number: int, column: int | None, descending: bool) -> Sequence[int]:
        """The numbers of the rows in the same window of the table as this one."""
        if not 0 <= number < len(self.grid.rows):
            raise UsageError(f"there is no row number {number}")
        order = self._order(column, descending)
        start = order.index(number) // WINDOW * WINDOW
        return order[start : start + WINDOW]

    def pages(self, column: int | None, descending: bool) -> list[str]:
        """The distinct pages that the rows lead to."""
        rows = map(self.grid.rows.__getitem__, self._order(column, descending))
        found = (url for row in rows for at in self.page_columns for url in _pages(row[at]))
        return list(dict.fromkeys(found))

    def pairs(self, joins: Sequence[Sequence[int]]) -> Iterator[tuple[str, str]]:
        """Row by row, the ends of the graph's edges between these pairs of columns."""
        ends = _pages if len(self.page_columns) > 1 else _texts
        for row in self.grid.rows:
            for first, second in joins:
                yield from product(ends(row[first]), ends(row[second]))

    @cached_property
    def page_columns(self) -> list[int]:
        sample = self.grid.rows[:_SAMPLE]
        columns = range(len(self.grid.columns))
        return [at for at in columns if any(_pages(row[at]) for row in sample)]

    @cached_property
    def graph_columns(self) -> list[int]:
        """The columns of pages; or the only two, if they hold the same things, such as titles."""
        if len(self.page_columns) > 1:
            return self.page_columns
        if len(self.grid.columns) != 2:
            return []
        sample = self.grid.rows[:_SAMPLE]
        starts, ends = ({text for row in sample for text in _texts(row[at])} for at in (0, 1))
        return [0, 1] if len(starts & ends) > 1 else []

    def _gaps(self) -> Iterator[dict[str, Any]]:
        """For each column that has empty cells: how many, and on which of the rows' pages."""
        rows, source = self.grid.rows, self.page_columns[:1]
        pages = {url for row in rows for at in source for url in _pages(row[at])}
        for column, name in enumerate(self.grid.unique_columns()):
            if empty := [row for row in rows if row[column] is None or row[column] == _NO_MEMBERS]:
                lacking = [url for row in empty for at in source for url in _pages(row[at])]
                counts = {"rows": len(empty), "pages": len(set(lacking)), "ofPages": len(pages)}
                yield {"column": name, "first": lacking[0] if lacking else None} | counts

    def _order(self, column: int | None, descending: bool) -> Sequence[int]:
        rows = self.grid.rows
        if column is None:
            return range(len(rows))
        if not 0 <= column < len(self.grid.columns):
            raise UsageError(f"there is no column number {column}")
        if (column, descending) not in self._orders:
            cells = [row[column] for row in rows]
            self._orders[column, descending] = in_order(cells, descending)
        return self._orders[column, descending]


def _members(cell: Object) -> list[Object]:
    return cell.items if isinstance(cell, Gathered) else [cell]


def _pages(cell: Object) -> list[str]:
    return [without_fragment(url) for member in _members(cell) if (url := page_of(member))]


def _texts(cell: Object) -> list[str]:
    return [text for member in _members(cell) if (text := cell_text(member))]
