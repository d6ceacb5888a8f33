"""A cursor over the text of a query, and the ways in which reading it stops."""

import re
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from htmlqs.errors import Span
from htmlqs.languages.escapes import unescape_marks
from htmlqs.languages.htmlql import tokens

#: The deepest nesting of terms, expressions or conditions.
MAX_DEPTH = 64

Parsed = TypeVar("Parsed")
_compiled = cache(re.compile)
_SPACE = re.compile(r"(?>(?:(?:\A|[\r\n])[^\S\r\n]*+%[^\r\n]*+|[\r\n\u200b\ufeff]|[^\S\r\n]++)*)")


class Refused(Exception):
    """The text is wrong however it is read. `reached` is how far reading had come."""

    def __init__(self, message: str, span: Span, reached: int) -> None:
        self.message = message
        self.span = span
        self.reached = reached


class Stuck(Refused):
    """The text is not what was being read. It may yet be something else."""


class Unexpected(Stuck):
    """A token stands where it cannot. The text around it may suggest a fix."""


class Scanner:
    """`at` is the start of the next token, and `end` the end of the last one."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = self.end = 0
        self.depth = 0
        #: The offsets of the brackets that are open.
        self.brackets: list[int] = []
        #: Of the readings given up, the one that came furthest. It often explains an error best.
        self.furthest: Stuck | None = None
        self.move_to(0)

    def move_to(self, end: int) -> None:
        """Make `end` the end of the last token, and pass spaces and comments."""
        space = _SPACE.match(self.text, end)
        self.end, self.at = end, space.end() if space else end

    @property
    def next(self) -> str:
        """The next character, or nothing at the end."""
        return self.text[self.at : self.at + 1]

    @property
    def on_new_line(self) -> bool:
        gap = self.text[self.end : self.at]
        return "\n" in gap or "\r" in gap

    def sees(self, pattern: str, at: int | None = None) -> re.Match[str] | None:
        return _compiled(pattern).match(self.text, self.at if at is None else at)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.sees(pattern):
            self.move_to(found.end())
        return found

    def skip(self, *spellings: str) -> bool:
        """Pass a piece of punctuation, if it is next."""
        for spelling in spellings:
            if self.text.startswith(spelling, self.at):
                self.move_to(self.at + len(spelling))
                return True
        return False

    def since(self, start: int) -> Span:
        return Span(start, self.end)

    def open(self) -> None:
        """Note that the last token ended in an opening bracket."""
        self.brackets.append(self.end - 1)

    def close(self, spellings: str, expected: str) -> None:
        if not self.skip(*spellings):
            raise self.expected(expected)
        self.brackets.pop()

    def nested(self, read: Callable[[], Parsed]) -> Parsed:
        """Read something one level further in."""
        if self.depth >= MAX_DEPTH:
            raise too_deep(Span(self.at, self.at + 1))
        self.depth += 1
        parsed = read()
        self.depth -= 1
        return parsed

    def attempt(self, read: Callable[[], Parsed | None]) -> Parsed | None:
        """Try one reading. If it gives nothing or gets stuck, the cursor stays where it was."""
        at, end, depth, brackets = self.at, self.end, self.depth, len(self.brackets)
        try:
            if (parsed := read()) is not None:
                return parsed
        except Stuck as stuck:
            if self.furthest is None or stuck.reached > self.furthest.reached:
                self.furthest = stuck
        self.at, self.end, self.depth = at, end, depth
        del self.brackets[brackets:]
        return None

    def expected(self, what: str) -> Stuck:
        """The error for a next token that is not `what`."""
        if self.next:
            found = self.sees(r"(?s)\$?\w{1,30}|:-|=>|[-=<>!&|\\]{1,3}|.")
            span = Span(self.at, found.end() if found else self.at + 1)
            shown = self.text[span.start : span.end]
            shown = f"`{shown}`" if shown.isprintable() else f"U+{ord(shown[0]):04X}"
            return Unexpected(f"expected {what}, found {shown}", span, self.at)
        if self.brackets:
            start = self.brackets[-1]
            message = f"this `{self.text[start]}` is never closed: expected {what}"
            return Stuck(message, Span(start, start + 1), self.at)
        return Stuck(f"expected {what}, but the query ends", Span(self.end, self.end), self.at)

    def quoted(self) -> str | None:
        """What stands between the quotes that come next, with its escapes still in it."""
        first = self.next
        if first in ("'", "‘"):
            found = self.take(tokens.SINGLE_QUOTED)
            return unescape_marks(found[1], "'‘’") if found else None
        if first not in ('"', "“", "”", "„"):
            return None
        paired = tokens.DOUBLE_QUOTED if first == '"' else tokens.CURLY_QUOTED
        if found := self.take(paired) or self.take(tokens.MIXED_QUOTED):
            return found[1]
        message = 'this quote is not closed on its line; inside quotes, write a quote as \\"'
        raise Refused(message, Span(self.at, self.at + 1), self.at)


def too_deep(span: Span) -> Refused:
    return Refused(f"the query is nested more than {MAX_DEPTH} levels deep", span, span.start)
