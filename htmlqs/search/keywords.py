"""Which pages mention a phrase, and how well they fit it."""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache, partial

from htmlqs.crawl.outcomes import Unreadable
from htmlqs.repository import Repository
from htmlqs.search.corpus import Corpus
from htmlqs.search.documents import Document, Documents
from htmlqs.search.phrases import Judge, Phrase

# BM25's usual constants: how soon repeats stop counting, and how much a page's length counts.
_K1 = 1.2
_B = 0.75


class Keywords:
    def __init__(self, repository: Repository, corpus: Corpus, judge: Judge) -> None:
        self._corpus = corpus
        self.documents = Documents(repository, corpus.pages)
        self.phrase: Callable[[str], Phrase] = lru_cache(1024)(partial(Phrase, judge=judge))
        #: The entries that the index has ruled out, for the phrases last narrowed.
        self._ruled_out: dict[str, set[int]] = {}
        self._mentions = cache(self._has)
        self._rarity = cache(self._rarity_of)

    @cached_property
    def members(self) -> dict[str, Document]:
        """The entries of the corpus."""
        self.documents.settle(self._corpus.members)
        found = {}
        for url in self._corpus.members:
            try:
                found[url] = self.documents.get(url)
            except Unreadable as failure:
                self._corpus.unknown[url] = str(failure)
        return found

    def search(self, phrases: Sequence[str]) -> list[str]:
        """The pages that mention any of the phrases."""
        members = self.members
        found: set[str] = set()
        for words in phrases:
            lacking = self._lacking(words)
            possible = [url for url, document in members.items() if document.number not in lacking]
            found |= {url for url in possible if url not in found and self._mentions(url, words)}
        return [url for url in members if url in found]

    def narrow(self, phrases: Sequence[str]) -> None:
        """Ask the index about phrases, ahead of looking for them in many pages."""
        self._ruled_out = {words: self._lacking(words) for words in phrases}

    def _lacking(self, words: str) -> set[int]:
        return self.documents.index.lacking(self.phrase(words).sieve.words())

    def _may_have(self, url: str, words: str) -> bool:
        return self.documents.get(url).number not in self._ruled_out.get(words, ())

    def mentions(self, url: str, phrases: Sequence[str]) -> bool:
        return any(self._may_have(url, words) and self._mentions(url, words) for words in phrases)

    def _has(self, url: str, words: str) -> bool:
        return any(self.phrase(words).is_in(*pair) for pair in self.documents.texts(url))

    def keywords(self, url: str) -> list[str]:
        """A page's meta keywords as written, then its other words in lower case."""
        listed = self._corpus.pages.inventories.part(url, "keywords").splitlines()
        said = {keyword.lower() for keyword in listed}
        return listed + [word for word in self.terms(url) if word not in said]

    def terms(self, url: str) -> list[str]:
        """A page's distinct words."""
        return self.documents.part(url, "terms").split()

    def relevance(self, url: str, phrases: Sequence[str]) -> float:
        """Okapi BM25, in which each phrase counts as one term."""
        score = 0.0
        for words in dict.fromkeys(phrases):
            texts = self.documents.texts(url) if self._may_have(url, words) else ()
            if count := sum(self.phrase(words).count(*pair) for pair in texts):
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
