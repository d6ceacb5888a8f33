"""Terms of a corpus that go with a word: by their meaning, or by the pages that they share."""

import math
from collections import Counter
from functools import cached_property
from itertools import islice

from htmlqs.search.entries import terms_of
from htmlqs.search.keywords import Keywords
from htmlqs.search.passages import sieved
from htmlqs.search.wordnet import wordnet

#: A term goes with a word only if the word's pages have it this many times as often as the rest.
_LEAST_LIFT = 2
#: Among a handful of pages, chance can tie even these to a word.
_FUNCTION_WORDS = frozenset(
    """a about after all also an and any are as at be been before but by can could did do does each
    for from had has have he her his how if in into is it its may more no not of on only or other
    our she should so some such than that the their them then there these they this those to was we
    were what when where which while who will with would you your""".split()  # noqa: SIM905
)


class Related:
    def __init__(self, keywords: Keywords) -> None:
        self._keywords = keywords

    @cached_property
    def _frequencies(self) -> Counter[str]:
        """How many pages have each word."""
        return self._count(list(self._keywords.members))

    def _count(self, urls: list[str]) -> Counter[str]:
        counts: Counter[str] = Counter()
        for url in urls:
            counts.update(self._keywords.terms(url))
        return counts

    def similar(self, word: str, count: int) -> list[str]:
        """The nearest terms in WordNet that some page mentions."""
        return list(islice(filter(self._occurs, wordnet().nearest(word)), count))

    def _occurs(self, term: str) -> bool:
        words = terms_of(term)
        if not all(word in self._frequencies for word in words) or term in _FUNCTION_WORDS:
            return False
        return words == [term] or bool(self._keywords.search([term]))

    def cooccurring(self, word: str, count: int) -> list[str]:
        """The words whose presence on a page says most about this one's."""
        urls = self._keywords.search([word])
        having, others = len(urls), len(self._keywords.members) - len(urls)
        scores = []
        for term, both in self._count(urls).items():
            alone = self._frequencies[term] - both
            if others and both * others >= _LEAST_LIFT * alone * having and _is_content(term):
                scores.append((-_association(both, having, alone, others), term))
        own, phrase = set(terms_of(word)), self._keywords.phrase(word)
        best = (term for _, term in sorted(scores) if term not in own)
        return list(islice((term for term in best if not phrase.is_in(term, sieved(term))), count))


def _is_content(term: str) -> bool:
    return len(term) > 1 and term not in _FUNCTION_WORDS and any(map(str.isalpha, term))


def _association(hits: int, pages: int, other_hits: int, other_pages: int) -> float:
    """Half of Dunning's G²: how much better two rates explain the counts than one."""
    together = _likelihood(hits + other_hits, pages + other_pages)
    return _likelihood(hits, pages) + _likelihood(other_hits, other_pages) - together


def _likelihood(hits: int, pages: int) -> float:
    return sum(part * math.log(part / pages) for part in (hits, pages - hits) if part > 0)
