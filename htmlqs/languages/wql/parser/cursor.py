"""A place in a query's tokens, and the error for a token that cannot stand there."""

from collections.abc import Callable, Iterable
from typing import NoReturn, TypeVar

from htmlqs.errors import Span, suggestion
from htmlqs.languages.wql.scanner import Token, tokens
from htmlqs.languages.wql.syntax import WqlError

_T = TypeVar("_T")
_DEEPEST = 32
_HINTS = {
    ",": "write `and` between conditions",
    "&&": "write `and`",
    "||": "write `or`",
    "!": "write `not`",
    "~": "write `mentions`",
    "{": "HTML-QL is run by `htmlqs query`",
    "=>": "write `>=`",
    "join": "join Docs by a condition: `L.URL = D2.URL`",
}


class Cursor:
    """`at` is the number of the next token."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokens(text)
        self.at = 0
        self.depth = 0

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)]

    def advance(self) -> Token:
        self.at += 1
        return self.tokens[self.at - 1]

    def take(self, *keys: str) -> bool:
        """Go past these words or symbols, if they all come next."""
        found = all(self.peek(ahead).key == key for ahead, key in enumerate(keys))
        self.at += len(keys) * found
        return found

    def expect(self, key: str, others: Iterable[str] = ()) -> None:
        if not self.take(key.lower()):
            self.fail(f"`{key}`", [key, *others])

    def fail(self, expected: str, words: Iterable[str] = (), hint: str = "") -> NoReturn:
        token = self.peek()
        found = "the end" if token.kind == "end" else f"`{self.written(token.span)[:40]}`"
        near = suggestion(token.text, words) if token.kind == "word" else ""
        hint = _HINTS.get(token.key, hint)
        advice = near or (f"; {hint}" if hint else "")
        raise WqlError(f"expected {expected}, found {found}{advice}", token.span)

    def since(self, start: Token) -> Span:
        return Span(start.span.start, self.tokens[self.at - 1].span.end)

    def written(self, span: Span) -> str:
        return " ".join(self.text[span.start : span.end].split())

    def listed(self, item: Callable[[], _T]) -> tuple[_T, ...]:
        items = [item()]
        while self.take(","):
            items.append(item())
        return tuple(items)

    def nested(self, item: Callable[[], _T]) -> _T:
        self.depth += 1
        if self.depth > _DEEPEST:
            raise WqlError(f"this is nested more than {_DEEPEST} levels deep", self.peek().span)
        result = item()
        self.depth -= 1
        return result

    def whole_number(self, least: int, what: str) -> int:
        token = self.peek()
        if not (token.kind == "number" and token.text.isdigit() and len(token.text) < 10):
            self.fail(f"a whole number for {what}")
        if int(token.text) < least:
            raise WqlError(f"{what} counts from {least}", token.span)
        return int(self.advance().text)
