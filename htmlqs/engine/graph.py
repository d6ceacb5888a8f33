"""Which of a run's pages lead to which, by the lists of links that the search index keeps."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property

from htmlqs.errors import UsageError
from htmlqs.model.objects import Gathered, Link, List, Object, Url, text_of
from htmlqs.repository.records import unpack_links
from htmlqs.search.corpus import Corpus


class Graph:
    """Its nodes are the sources, or the repository's pages. It opens no other page."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._urls = [*map(Url, corpus.members)]
        places: dict[str, int] = {url: place for place, url in enumerate(self._urls)}
        self._nodes = {name: places[url] for name, url in corpus.aliases.items() if url in places}
        self._targets = cache(self._read_targets)

    def linked(self, pages: Object, fewest: Object, most: Object) -> Object:
        """The pages that are so many links away from some of these."""
        reached = self._walk(self._targets, pages, fewest, most)
        return Gathered([self._urls[node] for node in reached])

    def linking(self, pages: Object, fewest: Object, most: Object) -> Object:
        """The pages from which one of these is so many links away."""
        reached = self._walk(lambda node: self._sources[node], pages, fewest, most)
        return Gathered([self._urls[node] for node in reached])

    def addresses(self, pages: Object) -> Object:
        """A page has several if others redirect to it, or if it is a folder's index."""
        return Gathered(
            [url for node in sorted(self._find(pages)) for url in self._addresses[node]]
        )

    def _find(self, pages: Object) -> set[int]:
        return {self._nodes[url] for url in _urls_in(pages) if url in self._nodes}

    def _read_targets(self, node: int) -> set[int]:
        links = unpack_links(self._corpus.documents.part(self._urls[node], "links"))
        return {self._nodes[url] for url in links if url in self._nodes}

    @cached_property
    def _sources(self) -> list[set[int]]:
        sources: list[set[int]] = [set() for _ in self._urls]
        for node in range(len(self._urls)):
            for target in self._targets(node):
                sources[target].add(node)
        return sources

    @cached_property
    def _addresses(self) -> list[list[Url]]:
        addresses: list[list[Url]] = [[] for _ in self._urls]
        for name, node in self._nodes.items():
            addresses[node].append(Url(name))
        return addresses

    def _walk(
        self, neighbours: Callable[[int], set[int]], pages: Object, fewest: Object, most: Object
    ) -> list[int]:
        """Breadth first, so the nearest come first. A page may be reached from itself."""
        least, greatest = _links(fewest), _links(most)
        if least > 1:
            raise UsageError("the fewest links to follow is 0 or 1")
        level = self._find(pages)
        reached = [] if least else sorted(level)
        seen = set(reached)
        for _ in range(greatest):
            if not (level := set().union(*map(neighbours, level)) - seen):
                break
            seen |= level
            reached += sorted(level)
        return reached


def _links(count: Object) -> int:
    written = text_of(count).strip()
    if not (written.isascii() and written.isdigit() and len(written) < 10):
        raise UsageError(f"expected a whole number of links, not {written!r}")
    return int(written)


def _urls_in(pages: Object) -> Iterable[str]:
    if isinstance(pages, List):
        return [url for each in pages for url in _urls_in(each)]
    return [(pages.url if isinstance(pages, Link) else text_of(pages)).partition("#")[0]]
