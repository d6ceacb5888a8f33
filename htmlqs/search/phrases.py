"""Phrase patterns: whole words in order, with `*` for any run of characters."""

import re

from htmlqs.search.spelling import loose, role, words_of

_WILDCARD = re.compile(r"(?<!\\)\*")
#: Stands for a wildcard when asking which words are whole. Loose text has no capitals.
_OPEN = "\u0394"


class _Literal:
    """A loose text between wildcards. A side that meets no wildcard lies on a word's edge."""

    def __init__(self, text: str, first: bool, last: bool) -> None:
        text = text.lstrip(" ") if first else text
        self.text = text = text.rstrip(" ") if last else text
        self.first = first
        self.last = last
        # The expression passes quickly over most of the places that lie inside a word.
        sought = re.escape(text)
        after = "(?![a-z0-9_])" if last and text and role(text[-1]) == "word" else ""
        before = f"(?<![a-z0-9_]{sought})" if first and text and role(text[0]) == "word" else ""
        self._search = re.compile(sought + after + before).search

    def end_in(self, text: str, start: int) -> int | None:
        """Where its first place at or after `start` ends."""
        while start <= len(text) and (found := self._search(text, start)):
            start, end = found.span()
            if _is_edge(text, start, self.first) and _is_edge(text, end, self.last):
                return end
            start += 1
        return None

    def terms(self) -> list[str]:
        """The words that a page must have. One that ends in `*` is only a word's start."""
        words = words_of(_OPEN * (not self.first) + self.text + _OPEN * (not self.last))
        return [word.replace(_OPEN, "*") for word in words if not word.startswith(_OPEN)]


def _is_edge(text: str, place: int, of_word: bool) -> bool:
    if place == len(text) or (of_word and place == 0):
        return True
    after = role(text[place])
    if after != "word" or not of_word:
        return after != "mark"
    while place and role(text[place - 1]) == "mark":
        place -= 1
    return not place or role(text[place - 1]) != "word"


class Phrase:
    """A pattern as a user writes it, in which `\\*` is a star. It is matched in loose texts."""

    def __init__(self, written: str) -> None:
        pieces = [piece.replace("\\*", "*") for piece in _WILDCARD.split(written)]
        self._literals = [
            _Literal(loose(piece), number == 0, number == len(pieces) - 1)
            for number, piece in enumerate(pieces)
            if piece
        ]
        ending = self._literals[-1].text if pieces[-1] else ""
        bare = ending.removesuffix(":").rstrip(" ")
        #: The colon that ends a label may be gone from the page.
        self._is_label = ending.endswith(":") and bool(bare) and not bare.endswith(":")

    def terms(self) -> list[str]:
        """The words that a page must have. One that ends in `*` is only a word's start."""
        return list(dict.fromkeys(term for each in self._literals for term in each.terms()))

    def count(self, text: str, most: float = float("inf")) -> int:
        """How often the lines of a loose text hold it, one match after another."""
        if self._is_label:
            text = text.replace("\n", ":\n") + ":"
        found = place = 0
        while found < most:
            start = place
            for literal in self._literals:
                if (end := literal.end_in(text, place)) is None:
                    return found
                place = end
            found += 1
            if place == start:
                break
        return found
