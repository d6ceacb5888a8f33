"""The errors that a user can cause, each with its exit status."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

LOOKS_LIKE_WQL = "this looks like WQL, which `htmlqs wql` runs"
#: Said of a page that is an empty shell for its scripts.
SCRIPT_SHELL = "has next to nothing in it until its scripts have run, as they do with --render"


class HtmlqsError(Exception):
    """The run failed, for a reason that the message names."""

    status = 1


class UsageError(HtmlqsError):
    """A mistake in the call: an option, an argument or a source."""

    status = 2


class LimitError(HtmlqsError):
    """Input or work went past a stated limit."""


class Cancelled(HtmlqsError):
    """The run was stopped from another thread."""

    def __str__(self) -> str:
        return "the query was cancelled"


class Span(NamedTuple):
    """A stretch of a query's text, as offsets."""

    start: int = 0
    end: int = 0


class Mistake(NamedTuple):
    """One thing wrong with a query, and where."""

    message: str
    span: Span


class Files(str):
    """The origin of a query that several files make up: the last one's name, and their places."""

    #: Each file's name, by the offset at which its text starts.
    starts: dict[int, str]


def point_at(text: str, span: Span, origin: str, message: str) -> str:
    """The message, then the line of `text` that holds `span`, then carets under it."""
    start = min(span.start, len(text))
    line_start = text.rfind("\n", 0, start) + 1
    line = text[line_start:].split("\n", 1)[0].rstrip("\r").replace("\t", " ")
    column = start - line_start
    width = max(1, min(span.end - start, len(line) - column))
    first = 0
    if isinstance(origin, Files):
        first = max(offset for offset in origin.starts if offset <= start)
        origin = origin.starts[first]
    number = text.count("\n", first, start) + 1
    return f"{origin}:{number}:{column + 1}: {message}\n  {line}\n  {' ' * column}{'^' * width}"


class QueryError(UsageError):
    """Mistakes in a query. The message shows each with its line and a caret."""

    def __init__(self, mistakes: Sequence[Mistake], text: str, origin: str = "query") -> None:
        super().__init__("\n".join(point_at(text, m.span, origin, m.message) for m in mistakes))
        self.mistakes = tuple(mistakes)
        self._query = text, origin

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle it by its own arguments, so that it can leave a process pool's worker."""
        return type(self), (self.mistakes, *self._query)


def suggestion(word: str, known: Iterable[str]) -> str:
    """`; did you mean …?` if a known word is near this one, in any letter case."""
    from difflib import get_close_matches

    spelt = {each.lower(): each for each in known}
    near = get_close_matches(word.lower(), spelt, n=1)
    return f"; did you mean {spelt[near[0]]}?" if near else ""
