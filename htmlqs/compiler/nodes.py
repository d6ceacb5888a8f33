"""What the compiler adds to the rule form once it knows what each name means."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

from htmlqs.errors import Mistake, Span
from htmlqs.rules.form import (
    NOWHERE,
    Condition,
    Either,
    First,
    Match,
    Node,
    Not,
    Optional,
    Term,
    Var,
)


class Read(Node):
    """`name : term`, where the name is a head's."""

    name: str
    term: Term
    span: Span = NOWHERE


class Scan(Node):
    """`$U : term`, where `$U` ranges over the sources. With no term it only ranges."""

    source: Var
    term: Term | None
    span: Span = NOWHERE


class Mention(Node):
    """In `~$W`, a variable that is bound elsewhere: its text is looked for, not captured."""

    var: Var
    span: Span = NOWHERE


Step: TypeAlias = Condition | Read | Scan
Steps: TypeAlias = tuple[Step, ...]
OnPage: TypeAlias = Match | Scan


class Fault(Exception):
    """A mistake that stops the compiling of one rule."""

    def __init__(self, message: str, span: Span) -> None:
        super().__init__(message)
        self.mistake = Mistake(message, span)


@contextmanager
def collecting(mistakes: list[Mistake]) -> Iterator[None]:
    """Keep a `Fault` as a mistake, so that one run can report several."""
    try:
        yield
    except Fault as fault:
        mistakes.append(fault.mistake)


def bodies(step: Step) -> tuple[Steps, ...]:
    """The bodies directly inside a condition."""
    if isinstance(step, Either):
        return step.branches
    return (step.body,) if isinstance(step, Not | Optional | First) else ()


def with_bodies(step: Step, new: list[Steps]) -> Step:
    """A condition with the bodies inside it replaced."""
    if isinstance(step, Either):
        return step.but(branches=tuple(new))
    return step.but(body=new[0]) if new else step


def nested(body: Steps) -> Iterator[Step]:
    """Every condition of a body, at any depth."""
    for step in body:
        yield step
        for inner in bodies(step):
            yield from nested(inner)
