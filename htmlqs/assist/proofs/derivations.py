"""The proof of an answer: the rules that gave it, and the places in pages that they matched."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from htmlqs.compiler import Compiled, Output
from htmlqs.compiler.emit.reads import row_of
from htmlqs.compiler.goals import Clause, Compound, atom, clause_text
from htmlqs.compiler.shapes import instance
from htmlqs.engine.assemble import Row
from htmlqs.engine.bridge.wire import Message
from htmlqs.engine.session import Session
from htmlqs.model.objects import List, Object, text_of
from htmlqs.model.written import write
from htmlqs.rules.form import Program

_LONGEST_VALUE = 160

#: Given a head's flat rows, gives for each proof wanted the positions of the rows that it proves.
Choice = Callable[[list[Row]], Iterable[Sequence[int]]]


class Seen(NamedTuple):
    """What a rule matched, and where. A `path` is names, and numbers for members that have none."""

    value: Object
    url: str | None
    path: tuple[str | int, ...]
    #: It stands in what a function such as `main` or `split` made of the page.
    computed: bool


class Step(NamedTuple):
    """One row, derived by one rule."""

    #: The row as HTML-QL, or for a question its variables' values.
    conclusion: str
    #: The name of the head, which a question does not have.
    head: str | None
    row: Object
    #: The rule as written.
    rule: str
    #: The positions, from 0, of the earlier steps whose rows the rule read.
    premises: tuple[int, ...]
    seen: tuple[Seen, ...]


class Proof(NamedTuple):
    """The steps behind one answer, each after those that it rests on. `str` gives them as text."""

    steps: list[Step]

    def __str__(self) -> str:
        return "\n".join(_lines(self.steps))


class _Sent(NamedTuple):
    """A step whose premises are still the numbers that Prolog gave them."""

    step: Step
    premises: list[int]


def prove(
    session: Session,
    program: Program,
    compiled: Compiled,
    output: Output,
    choose: Choice,
    until: Callable[[Row], bool] | None = None,
) -> list[Proof]:
    """Prove some rows of a program compiled with `proofs`. A question stops where `until` says."""
    wanted: list[list[int]] = []

    def respond(message: Message) -> str | None:
        if message.request == "found":
            return "enough" if until and until(tuple(message.objects)) else "more"
        if message.request != "choose":
            return None
        offers = [_members(offer) for offer in message.objects]
        for positions in choose([tuple(offer[1:]) for offer in offers]):
            wanted.append([offers[position][0] for position in positions])
        return str([number for numbers in wanted for number in numbers])

    reading = "head" if output.columns is None else "question" if until is None else "until_told"
    goal = f"htmlqs_proofs:send_proofs({atom(output.head.name)}, {reading})"
    with_shapes = compiled._replace(clauses=compiled.clauses + _shapes(compiled))
    with closing(session.solve(with_shapes, goal, respond)) as messages:
        sent = dict(_read(m, program, compiled) for m in messages if m.request == "step")
    return [_proof(numbers, sent) for numbers in wanted]


def as_bindings(columns: Sequence[str], values: Iterable[str]) -> list[str]:
    """A question's row as Prolog shows one."""
    return [f"{name} = {value}" for name, value in zip(columns, values, strict=True)] or ["true"]


def _shapes(compiled: Compiled) -> str:
    facts = []
    for name, head in compiled.heads.items():
        row = row_of(head)
        fact = Compound("shape", atom(name), row, instance(head.shape, row.args))
        facts.append(clause_text(Clause(fact, [])) + "\n")
    return "".join(facts)


def _members(sent: Object) -> list[Any]:
    assert isinstance(sent, List)
    return sent.items


def _read(message: Message, program: Program, compiled: Compiled) -> tuple[int, _Sent]:
    number, name, row, rule, premises, sightings = _members(List(message.objects))
    span = compiled.rules[rule - 1].span
    seen = [
        Seen(value, url and str(url), tuple(path), bool(computed))
        for value, url, path, computed in sightings
    ]
    columns = next((out.columns for out in compiled.outputs if out.head.name == name), None)
    if columns is None:
        conclusion = f"{name} : {write(row, exact=False)}"
    else:
        conclusion = ", ".join(as_bindings(columns, (write(cell, exact=False) for cell in row)))
    head = name if columns is None else None
    written = program.text[span.start : span.end]
    step = Step(conclusion, head, row, written, (), tuple(dict.fromkeys(seen)))
    return number, _Sent(step, list(dict.fromkeys(premises)))


def _proof(numbers: Sequence[int], sent: Mapping[int, _Sent]) -> Proof:
    needed = set(numbers)
    waiting = list(needed)
    while waiting:
        new = set(sent[waiting.pop()].premises) - needed
        needed |= new
        waiting += new
    positions = {number: position for position, number in enumerate(sorted(needed))}
    return Proof(
        [
            sent[number].step._replace(premises=tuple(positions[n] for n in sent[number].premises))
            for number in positions
        ]
    )


def _lines(steps: Sequence[Step]) -> Iterator[str]:
    width = len(f"{len(steps)}. ")
    margin = " " * width
    first_use: dict[str, int] = {}
    for number, step in enumerate(steps, 1):
        yield f"{number}.".ljust(width) + _shortened(step.conclusion)
        first = first_use.setdefault(step.rule, number)
        rule = " ".join(map(str.strip, step.rule.splitlines()))
        yield f"{margin}by {rule if first == number else f'the rule of step {first}'}"
        if step.premises:
            listed = ", ".join(str(position + 1) for position in step.premises)
            yield f"{margin}from {'steps' if step.premises[1:] else 'step'} {listed}"
        source = None
        for seen in step.seen:
            if source != (source := _source(seen)):
                yield margin + source
            value = _shortened(write(seen.value, exact=False))
            path = " > ".join(f"#{p}" if isinstance(p, int) else _name(p) for p in seen.path)
            yield f"{margin}  {path}: {value}" if path else f"{margin}  {value}"


def _source(seen: Seen) -> str:
    if not seen.computed:
        return f"in {seen.url}"
    return f"in a value computed from {seen.url}" if seen.url else "in a computed value"


def _name(name: Object) -> str:
    return _shortened(" ".join(text_of(name).split()), 60)


def _shortened(text: str, most: int = _LONGEST_VALUE) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
