"""A result as a graph: its pages are the nodes, and each arrow points the way that links lead.

A WQL query says which column links to which. Otherwise each column of pages leads to the next,
unless the links all run the other way. An arrow's length is the fewest links between its pages.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

from htmlqs.crawl import Pages
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.errors import UsageError
from htmlqs.languages.wql import is_wql
from htmlqs.languages.wql.declare import declare
from htmlqs.languages.wql.parser import Parser
from htmlqs.languages.wql.syntax import Field, Test, Variable, conjuncts
from htmlqs.repository import Repository
from htmlqs.search.corpus import Corpus
from htmlqs.search.links import Links
from htmlqs.web.results.sheets import Sheet

_MOST_EDGES = 600
_MOST_NODES = 200


class Distances:
    """Measures along the links of a run's pages. It reads them all only if it has to."""

    def __init__(self, repository: Repository, pages: Pages) -> None:
        self._repository, self._pages = repository, pages
        self._from = cache(self._search)

    def is_link(self, start: str, end: str) -> bool:
        with suppress(Unreadable):
            return end in self._pages.inventories.targets(start)
        return False

    def between(self, start: str, end: str) -> int | None:
        if self.is_link(start, end):
            return 1
        nodes = self._links.nodes
        return self._from(nodes[start]).get(nodes[end]) if nodes.keys() >= {start, end} else None

    @cached_property
    def _links(self) -> Links:
        return Links(self._repository, Corpus(self._pages))

    def _search(self, start: int) -> dict[int, int]:
        distances, queue = {start: 0}, [start]
        for node in queue:
            for target in self._links.targets(node):
                if target not in distances:
                    distances[target] = distances[node] + 1
                    queue.append(target)
        return distances


def graph_of(sheet: Sheet, text: str, distances: Distances) -> dict[str, Any]:
    """The first `nodes`, and `edges` of a start, an end and a length. `cut` says there are more."""
    if not sheet.graph_columns:
        raise UsageError("a graph needs two columns of pages")
    of_pages = len(sheet.page_columns) > 1
    joins = (is_wql(text) and _wql_joins(text)) or [
        pair[::-1] if of_pages and _runs_backwards(sheet, pair, distances) else pair
        for pair in pairwise(sheet.graph_columns)
    ]
    nodes: dict[str, int] = {}
    pairs: dict[tuple[str, str], None] = {}
    cut = False
    for ends in sheet.pairs(joins):
        if ends in pairs:
            continue
        if cut := len(pairs) >= _MOST_EDGES or len(nodes.keys() | ends) > _MOST_NODES:
            break
        pairs[ends] = None
        for name in ends:
            nodes.setdefault(name, len(nodes))
    edges = [
        (nodes[a], nodes[b], distances.between(a, b) if of_pages else 1) for a, b in pairs if a != b
    ]
    return {"nodes": list(nodes), "edges": edges, "ofPages": of_pages, "cut": cut}


def _runs_backwards(sheet: Sheet, columns: Sequence[int], distances: Distances) -> bool:
    pairs = [(a, b) for (a, b), _ in zip(sheet.pairs([columns]), range(50), strict=False) if a != b]
    forwards = all(distances.is_link(a, b) for a, b in pairs)
    return not forwards and all(distances.is_link(b, a) for a, b in pairs)


def _wql_joins(text: str) -> list[Sequence[int]]:
    """The pairs of columns of which the query says that the first links to the second."""
    query = declare(Parser(text).query())
    places = {_url_of(column.value): at for at, column in enumerate(query.columns)}
    places.pop(None, None)
    links = [(each.doc, each) for each in places if each and each.kind == "Link"]
    for test in conjuncts(query.where):
        if isinstance(test, Test) and test.operator == "=":
            links += _joined(_url_of(test.left), _url_of(test.right), bool(test.amount))
    return [(places[a], places[b]) for a, b in links if a in places and b in places]


def _joined(
    left: Variable | None, right: Variable | None, has_depth: bool
) -> Iterator[tuple[Variable | None, Variable]]:
    if left and right:
        start, end = (right, left) if right.kind == "Link" else (left, right)
        if end.kind == "Doc" and (start.kind == "Link" or has_depth):
            yield start.doc, end


def _url_of(value: object) -> Variable | None:
    is_url = isinstance(value, Field) and value.attribute in ("URL", "")
    return value.variable if isinstance(value, Field) and is_url else None
