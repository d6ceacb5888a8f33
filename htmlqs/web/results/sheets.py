"""One head's answers for the page: a window of its rows, its pages, and its graph."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from htmlqs.api.calls import Connection
from htmlqs.crawl.addresses import without_fragment
from htmlqs.errors import UsageError
from htmlqs.formats.grid import cell_text, grid_of
from htmlqs.formats.plain import with_rows
from htmlqs.model.objects import Gathered, Object
from htmlqs.model.results import Result
from htmlqs.web.cells import page_of, shown

MOST_ROWS = 500
_MOST_EDGES = 600
_MOST_NODES = 200
_SAMPLE = 200


class Sheet:
    def __init__(self, result: Result, db: Connection) -> None:
        self.result = with_rows(result)
        self.grid = grid_of(self.result)
        self._db = db
        self._orders: dict[tuple[int, bool], list[int]] = {}
        self._ranks: dict[int, dict[str, int]] = {}

    def outline(self) -> dict[str, Any]:
        return {
            "name": self.result.name,
            "columns": self.grid.unique_columns(),
            "count": len(self.grid.rows),
            "hasPages": bool(self._page_columns),
            "hasGraph": self._pair is not None,
        }

    def window(self, start: int, size: int, column: int | None, descending: bool) -> list[Any]:
        """Some rows, each with its `number` in the query's own order."""
        numbers = self._order(column, descending)[start : start + min(size, MOST_ROWS)]
        return [{"number": n, "cells": list(map(shown, self.grid.rows[n]))} for n in numbers]

    def row(self, number: int) -> tuple[Sequence[Object], int]:
        """A row's cells, and how many rows before it read the same."""
        if not 0 <= number < len(self.grid.rows):
            raise UsageError(f"there is no row number {number}")
        texts = [list(map(cell_text, row)) for row in self.grid.rows[: number + 1]]
        return self.grid.rows[number], texts.count(texts[-1]) - 1

    def pages(self, column: int | None, descending: bool) -> list[str]:
        """The distinct pages that the rows lead to."""
        rows = map(self.grid.rows.__getitem__, self._order(column, descending))
        found = (url for row in rows for at in self._page_columns for url in _pages(row[at]))
        return list(dict.fromkeys(found))

    def graph(self) -> dict[str, Any]:
        """The first pairs as `edges` between numbered `nodes`, and whether any are left out."""
        if self._pair is None:
            raise UsageError("a graph needs two columns of pages")
        nodes: dict[str, int] = {}
        edges: dict[tuple[int, int], None] = {}
        cut = False
        for ends in self._pairs(*self._pair):
            if len(edges) >= _MOST_EDGES or len(nodes | dict.fromkeys(ends, 0)) > _MOST_NODES:
                cut = True
                break
            start, end = (nodes.setdefault(name, len(nodes)) for name in ends)
            edges[start, end] = None
        of_pages = len(self._page_columns) > 1
        return {"nodes": list(nodes), "edges": list(edges), "ofPages": of_pages, "cut": cut}

    def _pairs(self, first: int, second: int) -> Iterator[tuple[str, str]]:
        ends = _pages if len(self._page_columns) > 1 else _texts
        for row in self.grid.rows:
            yield from ((a, b) for a in ends(row[first]) for b in ends(row[second]))

    @cached_property
    def _page_columns(self) -> list[int]:
        sample = self.grid.rows[:_SAMPLE]
        columns = range(len(self.grid.columns))
        return [at for at in columns if any(_pages(row[at]) for row in sample)]

    @cached_property
    def _pair(self) -> tuple[int, int] | None:
        """Two columns of pages; or the only two, if they hold the same things, such as titles."""
        if len(self._page_columns) > 1:
            return self._page_columns[0], self._page_columns[1]
        if len(self.grid.columns) != 2:
            return None
        sample = self.grid.rows[:_SAMPLE]
        starts, ends = ({text for row in sample for text in _texts(row[at])} for at in (0, 1))
        return (0, 1) if len(starts & ends) > 1 else None

    def _order(self, column: int | None, descending: bool) -> Sequence[int]:
        rows = self.grid.rows
        if column is None:
            return range(len(rows))
        if not 0 <= column < len(self.grid.columns):
            raise UsageError(f"there is no column number {column}")
        if (column, descending) not in self._orders:
            texts = [cell_text(row[column]) for row in rows]
            rank = self._ranks[column] = self._ranks.get(column) or self._ranked(texts)
            filled = [number for number, text in enumerate(texts) if text]
            filled.sort(key=lambda number: rank[texts[number]], reverse=descending)
            empty = [number for number, text in enumerate(texts) if not text]
            self._orders[column, descending] = filled + empty
        return self._orders[column, descending]

    def _ranked(self, texts: list[str]) -> dict[str, int]:
        """Each text's place as `order` has it, which reads amounts and dates."""
        params = {"_Texts": list(dict.fromkeys(texts))}
        rows = self._db.query("$Text in $_Texts, order($Text)", params=params, **_PLAIN)
        return dict.fromkeys(texts, 0) | {row["Text"]: place for place, row in enumerate(rows)}


#: Sorting opens no page, so it has no use for a browser, a cluster or a site's headers.
_PLAIN: dict[str, Any] = {"headers": None, "cookies": None, "cluster": None, "render": None}


def _members(cell: Object) -> list[Object]:
    return cell.items if isinstance(cell, Gathered) else [cell]


def _pages(cell: Object) -> list[str]:
    return [without_fragment(url) for member in _members(cell) if (url := page_of(member))]


def _texts(cell: Object) -> list[str]:
    return [text for member in _members(cell) if (text := cell_text(member))]
