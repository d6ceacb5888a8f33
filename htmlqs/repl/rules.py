"""The rules that have been typed or consulted, and the programs that are made of them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from htmlqs.api.arguments import names_read
from htmlqs.errors import Span
from htmlqs.rules.form import Node, Program, Rule, TupleTerm, rewrite


class Entry(NamedTuple):
    """A rule as written. Its spans count from the start of `text`."""

    number: int
    text: str
    rule: Rule
    #: The file that it was consulted from.
    file: str | None


class Rules:
    """An ordered set of rules. Each keeps its number for as long as it is there."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._last = 0

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(entry.rule.name for entry in self.entries))

    def add(self, program: Program, file: str | None) -> list[Entry]:
        """Add a program's rules, less those that are here. A file's replace its earlier ones."""
        self.entries = self._others(file)
        added = []
        for rule in program.rules:
            text = program.text[rule.span.start : rule.span.end]
            if not any(entry.file == file for entry in self._written_as(text)):
                self._last += 1
                added.append(Entry(self._last, text, _moved(rule, -rule.span.start), file))
                self.entries.append(added[-1])
        return added

    def find(self, wanted: str) -> list[Entry]:
        """The rule that has this number or text, or the rules of this name."""
        named = [e for e in self.entries if wanted.casefold() == e.rule.name.casefold()]
        return (
            named
            or [e for e in self.entries if wanted == str(e.number)]
            or self._written_as(wanted)
        )

    def remove(self, entries: Sequence[Entry]) -> None:
        self.entries = [entry for entry in self.entries if entry not in entries]

    def with_needed(
        self, program: Program, names: Iterable[str] = (), file: str | None = None
    ) -> Program:
        """A program with the rules that it, or these heads, depend on; but for those of `file`."""
        kept = self._others(file)
        wanted = {name.casefold() for name in (*names, *names_read(program))}
        wanted |= {rule.name.casefold() for rule in program.rules}
        needed: dict[int, Entry] = {}
        while new := [
            e for e in kept if e.number not in needed and e.rule.name.casefold() in wanted
        ]:
            needed |= {entry.number: entry for entry in new}
            wanted |= {name.casefold() for entry in new for name in names_read(entry.rule)}
        # The program's own text stays first, so that its mistakes have the right line numbers.
        text, rules = program.text, []
        for _, entry in sorted(needed.items()):
            text += "\n"
            rules.append(_moved(entry.rule, len(text)))
            text += entry.text
        return program.but(rules=(*rules, *program.rules), text=text)

    def _others(self, file: str | None) -> list[Entry]:
        return [entry for entry in self.entries if file is None or entry.file != file]

    def _written_as(self, text: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.text.split() == text.split()]


def undefined(program: Program) -> list[str]:
    """The names that a program reads and does not define."""
    defined = {rule.name.casefold() for rule in program.rules}
    names = [name for name in names_read(program) if re.fullmatch(r"\w[\w-]*", name)]
    return [name for name in dict.fromkeys(names) if name.casefold() not in defined]


def with_stand_ins(program: Program, names: Iterable[str]) -> Program:
    """A program with a fact for each of these names, so that its rules can be checked."""
    facts = (Rule(name, TupleTerm(()), ()) for name in names)
    return program.but(rules=(*program.rules, *facts))


def _moved(rule: Rule, offset: int) -> Rule:
    def move(node: Node) -> Node:
        span = vars(node).get("span")
        return node.but(span=Span(span.start + offset, span.end + offset)) if span else node

    return rewrite(rule, move)
