"""The few passages of a long text in which Prolog could find a phrase.

This is a sieve, and decides nothing. A passage is a run of the chunks between a text's spaces.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from htmlqs.facts.sieve import WORD, plain

_IN_WORD = "[a-z0-9_]"
_SPACES = re.compile(r"\s*")
#: Stands where chunks were left out. No text holds a NUL.
_OMITTED = " \0 "

_Span = tuple[int, int]


def sieved(text: str) -> str:
    """The plain form of a text, with a line for each of its chunks."""
    return plain(text.replace("\n", "\t").replace(" ", "\n"))


class _Literal:
    """What stands between wildcards. A side that meets none is `closed`: it ends a word."""

    def __init__(self, text: str, closed_before: bool, closed_after: bool) -> None:
        self._key = key = plain(text)
        self._closed = closed_before, closed_after
        # The colon that ends a label may be gone from the page.
        runs = key.rstrip().removesuffix(":" * closed_after).split()
        first, *others = [*map(re.escape, runs)] or [""]
        # With its first run in front, the expression passes quickly over all other places.
        before = f"(?<!{_IN_WORD}{first})" if closed_before and re.match(_IN_WORD, key) else ""
        after = f"(?!{_IN_WORD})" if closed_after and re.match(_IN_WORD, key[-1:]) else ""
        sought = _SPACES.pattern.join([first + before, *others]) + after
        self._search = re.compile(sought).search if runs else None
        self._reaches_back, self._reaches_on = (
            not (char.isalnum() and plain(char).isalnum()) for char in (text[0], text[-1])
        )

    def words(self) -> Iterator[str]:
        for word in WORD.finditer(self._key):
            if word.start() or self._closed[0]:
                yield word[0] + "*" * (word.end() == len(self._key) and not self._closed[1])

    def spans(self, lines: str, start: int = 0) -> Iterator[_Span]:
        """Where its passages are in a sieved text. Those that would overlap are one."""
        if not self._search:
            yield start, len(lines)
            return
        first = last = -1
        while found := self._search(lines, start):
            start = found.start() + 1
            before, after = self._reach(lines, *found.span())
            if before > last:
                if last >= 0:
                    yield first, last
                first = lines.rfind("\n", 0, before) + 1
            if after > last and (last := lines.find("\n", after)) < 0:
                last = len(lines)
                break
        if last >= 0:
            yield first, last

    def _reach(self, lines: str, start: int, end: int) -> _Span:
        """A literal that ends in a sign or a space may match as far as the next word."""
        if self._reaches_back:
            while start and lines[start - 1].isspace():
                start -= 1
            start = max(0, start - 1)
        if self._reaches_on and (spaces := _SPACES.match(lines, end)):
            end = spaces.end()
        return start, end


class Sieve:
    """For a phrase with these literals, of which one at either end may be empty."""

    def __init__(self, literals: Sequence[str]) -> None:
        self._literals = [
            _Literal(text, number == 0, number == len(literals) - 1)
            for number, text in enumerate(literals)
            if text
        ]

    def words(self) -> list[str]:
        """The words that a text must have. One that ends in `*` is only a word's start."""
        return list(dict.fromkeys(word for each in self._literals for word in each.words()))

    def first(self, text: str, lines: str) -> str | None:
        """The first passage that may match, or None if the text cannot. `lines` is it, sieved."""
        spans: list[_Span] = []
        for literal in self._literals:
            if not (span := next(literal.spans(lines, spans[-1][0] if spans else 0), None)):
                return None
            spans.append(span)
        return _cut(text, lines, [(spans[0][0], spans[-1][1])])[0] if spans else ""

    def every(self, text: str, lines: str) -> list[str]:
        """Passages that between them hold every match, each once."""
        if len(self._literals) == 1:
            return _cut(text, lines, self._literals[0].spans(lines))
        spans: list[_Span] = []
        for start, end in sorted(span for each in self._literals for span in each.spans(lines)):
            if spans and start <= spans[-1][1] + 1:
                spans[-1] = spans[-1][0], max(end, spans[-1][1])
            else:
                spans.append((start, end))
        return [_OMITTED.join(_cut(text, lines, spans))]


def _cut(text: str, lines: str, spans: Iterable[_Span]) -> list[str]:
    """The parts of a text that stand at these spans of its sieved form."""
    ranges = []
    number = place = 0
    for start, end in spans:
        first = number + lines.count("\n", place, start)
        number, place = first + lines.count("\n", start, end), end
        ranges.append((first, number + 1))
    chunks = text.split(" ", number + 1)
    return [" ".join(chunks[first:after]) for first, after in ranges]
