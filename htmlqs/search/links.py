"""The links among the pages of a corpus, as numbers, and the ranks that they give."""

from array import array
from collections.abc import Sequence
from functools import cache, cached_property

from htmlqs.crawl.outcomes import Unreadable
from htmlqs.crawl.supply.copies import ARCHIVE_REDIRECTS
from htmlqs.repository import Repository
from htmlqs.search.corpus import Corpus

_RANKINGS_KEPT = 8
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS search_ranks(corpus BLOB NOT NULL UNIQUE, ranks BLOB NOT NULL)",
)


class Links:
    """A node is a page's place in the corpus, from 0."""

    def __init__(self, repository: Repository, corpus: Corpus) -> None:
        self._repository = repository
        self._corpus = corpus
        self.urls = list(corpus.members)
        self.targets = cache(self._targets)

    @cached_property
    def nodes(self) -> dict[str, int]:
        """The node that each address opens: a folder opens its index, and a redirect its end."""
        own = {url: node for node, url in enumerate(self.urls)}
        records = [page.record for page in self._corpus.members.values()]
        ends = {record.final_url: node for node, record in enumerate(records)} | own
        redirects = {(url, variant): end for url, variant, end in self._repository.redirects()}
        nodes = {}
        for (url, variant), end in redirects.items():
            for _ in range(ARCHIVE_REDIRECTS):  # An archive has a record for each step.
                end = end if end in ends else redirects.get((end, variant), end)
            if end in ends and records[ends[end]].plain_variant == variant:
                nodes[url] = ends[end]
        for url, node in own.items():
            if url.startswith("file:") and url.endswith(("/index.html", "/index.htm")):
                folder = url.rpartition("/")[0]
                nodes[folder] = nodes[folder + "/"] = node
        for url, _ in self._repository.duplicates():
            if url not in nodes and (folder := url.rpartition("/index.")[0] + "/") in own:
                nodes[url] = own[folder]
        return nodes | ends

    def _targets(self, node: int) -> list[int]:
        nodes, urls = self.nodes, self._corpus.pages.inventories.targets(self.urls[node])
        return list({nodes[url] for url in urls if url in nodes})

    def sources(self, node: int) -> list[int]:
        return self._inward[node]

    @cached_property
    def _inward(self) -> list[list[int]]:
        sources: list[list[int]] = [[] for _ in self.urls]
        for node in range(len(self.urls)):
            for target in self.targets(node):
                sources[target].append(node)
        return sources

    def rank(self, url: str) -> float:
        """A page's share of the PageRank, which is 0 outside the corpus."""
        if url in self._corpus.unknown:
            raise Unreadable(self._corpus.unknown[url])
        return self._ranks[self.nodes[url]] if url in self.nodes else 0.0

    @cached_property
    def _ranks(self) -> Sequence[float]:
        """Those of the last few corpora are stored."""
        from hashlib import sha256

        from htmlqs.search.pagerank import pagerank

        database = self._repository.database
        database.provide("search_ranks", _SCHEMA)
        revisions = [page.stored and page.stored.revision for page in self._corpus.members.values()]
        digest = sha256(repr((revisions, self.nodes)).encode()).digest()
        if rows := database.rows("SELECT ranks FROM search_ranks WHERE corpus = ?", (digest,)):
            return array("d", rows[0][0])
        ranks = pagerank([*map(self.targets, range(len(self.urls)))])
        if all(revisions):
            with database.writing() as db:
                row = digest, array("d", ranks).tobytes()
                last = db.execute("REPLACE INTO search_ranks VALUES (?, ?)", row).lastrowid or 0
                db.execute("DELETE FROM search_ranks WHERE rowid <= ?", (last - _RANKINGS_KEPT,))
        return ranks
