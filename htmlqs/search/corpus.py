"""Questions about all the pages of a run: who mentions a phrase, how well, and who is linked to.

Every count is taken over the pages that the run may see, so no other page can sway an answer.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache

from htmlqs.crawl import Pages
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.repository.records import unpack_links
from htmlqs.search.documents import Document, Documents
from htmlqs.search.phrases import Phrase
from htmlqs.search.spelling import composed

# BM25's usual constants: how soon repeats stop counting, and how much a page's length counts.
_K1 = 1.2
_B = 0.75


class Corpus:
    """The run's sources, or with none the repository. They are read only when all are needed."""

    def __init__(self, pages: Pages, documents: Documents) -> None:
        self._pages = pages
        self.documents = documents
        #: The reason for each page of the corpus that could not be read.
        self.unknown: dict[str, str] = {}
        self._phrase: Callable[[str], Phrase] = lru_cache(maxsize=1024)(Phrase)
        #: The entries that the index has ruled out, for the phrases last narrowed.
        self._ruled_out: dict[str, set[int]] = {}
        self._rarity = cache(self._rarity_of)

    @cached_property
    def members(self) -> dict[str, Document]:
        """The pages that have content, in order."""
        urls = self._pages.range()
        self.documents.settle(urls)
        found = {}
        for url in urls:
            try:
                if (document := self.documents.get(url)).has_content:
                    found[url] = document
            except Unreadable as failure:
                self.unknown[url] = str(failure)
        return found

    def search(self, phrases: Sequence[str]) -> list[str]:
        """The pages that mention any of the phrases."""
        members = self.members
        found: set[str] = set()
        for words in phrases:
            lacking = self._lacking(words)
            possible = [url for url, document in members.items() if document.number not in lacking]
            found |= {url for url in possible if url not in found and self.mentions(url, [words])}
        return [url for url in members if url in found]

    def narrow(self, phrases: Sequence[str]) -> None:
        """Ask the index about phrases, ahead of looking for them in many pages."""
        self._ruled_out = {words: self._lacking(words) for words in phrases}

    def _lacking(self, words: str) -> set[int]:
        return self.documents.index.lacking(self._phrase(words).terms())

    def mentions(self, url: str, phrases: Sequence[str]) -> bool:
        return any(self._count(url, words, most=1) for words in phrases)

    def _count(self, url: str, words: str, most: float = math.inf) -> int:
        document = self.documents.get(url)
        if not document.has_content or document.number in self._ruled_out.get(words, ()):
            return 0
        return self._phrase(words).count(self.documents.text(url), most)

    def keywords(self, url: str) -> list[str]:
        """A page's meta keywords as written, then its other words in lower case."""
        listed: list[str] = self.documents.part(url, "keywords").splitlines()
        said = {keyword.casefold() for keyword in listed}
        return listed + [word for word in map(composed, self.terms(url)) if word not in said]

    def terms(self, url: str) -> list[str]:
        """A page's distinct loose words."""
        return list(self.documents.part(url, "terms").split())

    def relevance(self, url: str, phrases: Sequence[str]) -> float:
        """Okapi BM25, in which each phrase counts as one term."""
        score = 0.0
        for words in dict.fromkeys(phrases):
            if count := self._count(url, words):
                length = self.documents.get(url).length / self._mean_length
                weight = count * (_K1 + 1) / (count + _K1 * (1 - _B + _B * length))
                score += self._rarity(words) * weight
        return score

    @cached_property
    def _mean_length(self) -> float:
        total = sum(document.length for document in self.members.values())
        return total / len(self.members) if total else 1.0

    def _rarity_of(self, words: str) -> float:
        having = len(self.search([words]))
        return math.log(1 + (len(self.members) - having + 0.5) / (having + 0.5))

    def rank(self, url: str) -> float:
        """A page's share of the PageRank, which is 0 outside the corpus."""
        if url in self._ranks:
            return self._ranks[url]
        if url in self.unknown:
            raise Unreadable(self.unknown[url])
        return self._ranks.get(self.aliases.get(url, ""), 0.0)

    @cached_property
    def aliases(self) -> dict[str, str]:
        """The member that each address opens: a folder opens its index, and a redirect its end."""
        aliases = self.documents.index.redirects() if self.members else {}
        for url in self.members:
            folder, _, name = url.rpartition("/")
            if url.startswith("file:") and name in ("index.html", "index.htm"):
                aliases[folder] = aliases[folder + "/"] = url
        aliases |= {document.record.final_url: url for url, document in self.members.items()}
        return aliases | {url: url for url in self.members}

    @cached_property
    def _ranks(self) -> dict[str, float]:
        from hashlib import sha256

        from htmlqs.search.pagerank import pagerank

        index, members = self.documents.index, self.members
        numbers = [document.number for document in members.values()]
        places = {url: place for place, url in enumerate(members)}
        nodes = {alias: places[url] for alias, url in self.aliases.items() if url in places}
        digest = sha256(repr((numbers, nodes)).encode()).digest()
        if (ranks := index.ranks(digest)) is None:
            links = (unpack_links(self.documents.part(url, "links")) for url in members)
            ranks = pagerank([{nodes[url] for url in urls if url in nodes} for urls in links])
            if None not in numbers:
                index.keep_ranks(digest, ranks)
        return dict(zip(members, ranks, strict=True))
