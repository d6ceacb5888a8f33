"""Tells, without converting it, that an element cannot have an attribute of some name.

`values(css($U, "tr"), "ISBN")` finds hundreds of rows on a page that is laid out in tables, each
inside several others. Only the few that have the word need be converted.
"""

from collections.abc import Collection

from selectolax.lexbor import LexborNode

from htmlqs.facts.sieve import plain
from htmlqs.facts.view import Phrase
from htmlqs.readers.html.partial.around import suppliers_of
from htmlqs.readers.html.partial.occurrences import text_and_values


class Holders:
    """For one tree, from which what is hidden has been taken out."""

    def __init__(self, root: LexborNode, phrases: Collection[Phrase]) -> None:
        self._words = [[plain(word) for word in phrase.words] for phrase in phrases]
        self._known: dict[int, bool] = {}
        #: Selectors for the elements that may get the name from elsewhere.
        self._named = suppliers_of(phrases)
        if any(map(self._spells, root.css("label,legend"))):
            self._named.append("input,select,textarea")

    def __contains__(self, node: LexborNode) -> bool:
        if node.mem_id not in self._known:
            self._known[node.mem_id] = self._spells(node) or any(map(node.css_first, self._named))
        return self._known[node.mem_id]

    def _spells(self, node: LexborNode) -> bool:
        text = text_and_values(node)
        return any(all(word in text for word in words) for words in self._words)
