"""Boolean expressions inside a string: `"(night or evening) and not cancelled"`."""

import re

from htmlqs.errors import Span
from htmlqs.languages.wql.scanner import RELAXATION
from htmlqs.languages.wql.syntax import And, Negation, Or, Phrase, Relaxed
from htmlqs.rules.form import Node

# Brackets that follow a letter, as in `count(*)`, are part of its word.
_PIECE = re.compile(
    rf"{RELAXATION}|[()]|(?i:and|or|not)(?![^\s()])|[^\s()]+(?:\([^()]*\)[^\s()]*)*"
)
_OPERATORS = ("and", "or", "not")
_ESCAPED = re.compile(r"(?i)(?<![^\s(])\\(?=(?:and|or|not)\b)")
_DEEPEST = 32


class _NotBoolean(Exception):
    pass


def relaxed(name: str, word: str, count: int, span: Span) -> Relaxed:
    function = "similar" if name.lower().startswith("s") else "cooccurring"
    return Relaxed(function, word.strip(), count, span)


def pattern_in(text: str, span: Span) -> Node:
    """What a string asks for. One that is no well-formed expression is a phrase, all of it."""
    pieces = list(_PIECE.finditer(text))
    if any(piece[1] or piece[0].lower() in _OPERATORS for piece in pieces):
        reader = _Reader(text, pieces, span)
        try:
            pattern = reader.either(0)
            if not reader.next:
                return pattern
        except _NotBoolean:
            pass
    return _phrase(text, span)


def _phrase(text: str, span: Span) -> Phrase:
    return Phrase(" ".join(_ESCAPED.sub("", text).split()), span)


class _Reader:
    def __init__(self, text: str, pieces: list[re.Match[str]], span: Span) -> None:
        self.text = text
        self.pieces = pieces[::-1]
        self.span = span

    @property
    def next(self) -> str:
        return self.pieces[-1][0].lower() if self.pieces else ""

    def take(self, word: str) -> bool:
        return self.next == word and bool(self.pieces.pop())

    def either(self, depth: int) -> Node:
        parts = [self.both(depth)]
        while self.take("or"):
            parts.append(self.both(depth))
        return Or(tuple(parts), self.span) if parts[1:] else parts[0]

    def both(self, depth: int) -> Node:
        parts = [self.one(depth)]
        while self.take("and"):
            parts.append(self.one(depth))
        return And(tuple(parts), self.span) if parts[1:] else parts[0]

    def one(self, depth: int) -> Node:
        if depth > _DEEPEST or self.next in ("", ")", "and", "or"):
            raise _NotBoolean
        if self.take("not"):
            return Negation(self.one(depth + 1), self.span)
        if self.take("("):
            inner = self.either(depth + 1)
            if not self.take(")"):
                raise _NotBoolean
            return inner
        first = last = self.pieces.pop()
        if first[1]:
            word = first[2] or first[3] or first[4] or ""
            return relaxed(first[1], word, int(first[5]), self.span)
        while self.next not in ("", "(", ")", "and", "or") and not self.pieces[-1][1]:
            last = self.pieces.pop()
        return _phrase(self.text[first.start() : last.end()], self.span)
