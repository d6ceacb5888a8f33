"""Where statements come from and answers go: a terminal, or a script on a pipe."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Literal, TypeAlias

from htmlqs.formats.stream import harmless
from htmlqs.repl.statements import has_stop, is_finished, language_of, read_statement

#: What a user wants after an answer.
Wish: TypeAlias = Literal["next", "all", "why", "stop"]


class Console:
    """One that asks nothing: every answer is wanted."""

    interactive = False

    def statements(self, heads: Callable[[], Iterable[str]]) -> Iterator[str]:
        """Each finished statement. `heads` gives the names that rules define."""
        raise NotImplementedError

    def offer(self, answer: str) -> Wish:
        """Show an answer, and learn what to do next."""
        raise NotImplementedError

    def working(self) -> AbstractContextManager[object]:
        """Surrounds the carrying out of one statement."""
        return nullcontext()

    def say(self, text: str) -> None:
        print(harmless(text.rstrip("\n")), flush=True)

    def note(self, text: str) -> None:
        print(harmless(text), file=sys.stderr, flush=True)


class Script(Console):
    """Standard input that is no terminal. A `;` is passed over, as all answers are printed."""

    def statements(self, heads: Callable[[], Iterable[str]]) -> Iterator[str]:
        text = ""
        for line in io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "replace"):
            if text and _may_end(text) and not _continues(line):
                yield text
                text = ""
            if text or (line.strip() not in ("", ";") and not line.lstrip().startswith("%")):
                text += line
            if _must_end(text.rstrip("\n")):
                yield text
                text = ""
        if text:
            yield text


def _may_end(text: str) -> bool:
    return is_finished(text.removesuffix("\n"))


def _must_end(text: str) -> bool:
    """True if no later line can belong to the statement, so that it is answered at once."""
    if has_stop(text) or (language_of(text) == "wql" and text.rstrip().endswith(";")):
        return True
    command, argument = read_statement(text)
    return bool(command) and not argument


def _continues(line: str) -> bool:
    return bool(line.strip().strip(";")) and line.startswith((" ", "\t", ",", ":-"))
