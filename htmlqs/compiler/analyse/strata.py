"""The heads of a program, and which of them depend on each other.

Heads that read each other form a cycle, and are solved together. A negation, an aggregate or a
`limit` needs its input to be complete, so it cannot be part of a cycle: the program must be
stratified, as in Datalog.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from htmlqs.compiler.analyse.binding import gives, inputs
from htmlqs.compiler.analyse.resolve import opens_page
from htmlqs.compiler.nodes import Fault, Read, Step, Steps, bodies, nested
from htmlqs.compiler.shapes import (
    Column,
    Incomplete,
    Shape,
    conform,
    gathers,
    hints,
    readings,
    shape_of,
)
from htmlqs.rules.form import (
    Aggregate,
    Bind,
    Call,
    Either,
    Expect,
    First,
    Limit,
    Member,
    Not,
    Optional,
    Rule,
    Total,
    variables,
    walk,
)

_MOST_BRANCHES = 256


class Head:
    """A name with its rules. They become one predicate, with an argument for each column.

    If the rules give it different shapes, it has one column, which holds a whole instance.
    """

    def __init__(self, name: str, rules: Sequence[Rule], is_question: bool = False) -> None:
        self.name = name
        #: A question is not tabled, so that its first answer need not wait for the rest.
        self.is_question = is_question
        self.predicate = f"{name}_row"
        self.rules = [rule.but(head=conform(rule.head, rules[0].head)) for rule in rules]
        shapes = {repr(shape): shape for shape, _ in (shape_of(rule.head) for rule in self.rules)}
        self.shapes: list[Shape] = list(shapes.values())
        self.mixed = len(self.shapes) > 1
        self.shape: Shape = Column(0) if self.mixed else self.shapes[0]
        self.gathers = any(map(gathers, self.shapes))
        named = next((rule for rule in self.rules if rule.body), self.rules[0])
        self.columns = ["Row"] if self.mixed else hints(shape_of(named.head)[1])
        #: The heads that this one is solved together with, itself included, if it is recursive.
        self.cycle: tuple[str, ...] = ()

    def reads(self) -> list[str]:
        return [name for rule in self.rules for name in names_read(rule.body)]

    def needs_completing(self, read: Read) -> bool:
        """True if matching this term needs whole sets, and not just one member at a time."""
        try:
            found = [readings(read.term, shape) for shape in self.shapes]
        except Incomplete:
            return True
        return self.mixed and any(len(each) > 1 for each in found)


def names_read(body: Steps) -> list[str]:
    return [step.name for step in nested(body) if isinstance(step, Read)]


def reachable(heads: Mapping[str, Head], start: Sequence[str]) -> dict[str, str | None]:
    """The heads that these lead to, themselves included, each with the one that reads it."""
    found: dict[str, str | None] = dict.fromkeys(start)
    todo = list(start)
    for name in todo:
        for read in heads[name].reads():
            if read not in found:
                found[read] = name
                todo.append(read)
    return found


def heads_of(rules: Sequence[Rule], question: str | None = None) -> dict[str, Head]:
    """The rules by name, each head with its `cycle` set."""
    by_name: dict[str, list[Rule]] = {}
    for rule in rules:
        by_name.setdefault(rule.name, []).append(rule)
    heads = {name: Head(name, its_rules, name == question) for name, its_rules in by_name.items()}
    below = {name: reachable(heads, head.reads()) for name, head in heads.items()}
    for name, head in heads.items():
        head.cycle = tuple(n for n in heads if n in below[name] and name in below[n])
    return heads


def unread(heads: Mapping[str, Head]) -> list[str]:
    """The heads that no other reads, apart from those in their own cycle."""
    read = {name for head in heads.values() for name in head.reads() if name not in head.cycle}
    return [name for name, head in heads.items() if read.isdisjoint(head.cycle or [name])]


def summed(heads: Mapping[str, Head]) -> set[str]:
    """The heads whose values a `sum` or an `avg` adds up, at any remove."""
    todo = [
        (rule, variables(node.arg))
        for head in heads.values()
        for rule in head.rules
        for node in walk(rule)
        if isinstance(node, Aggregate | Total) and node.name in ("sum", "avg") and not node.distinct
    ]
    found: set[str] = set()
    for rule, names in todo:
        for name in _read_for(rule, set(names)) - found:
            found.add(name)
            todo += [(each, variables(each.head)) for each in heads[name].rules]
    return found


def _read_for(rule: Rule, names: set[str]) -> set[str]:
    """The heads that give these variables their values, or give what they are computed from."""
    steps = list(nested(rule.body))
    for step in steps * len(steps):
        if isinstance(step, Bind | Member) and names & gives(step):
            calls = (node for node in walk(step) if isinstance(node, Call))
            names |= set() if any(map(opens_page, calls)) else inputs(step)
    return {step.name for step in steps if isinstance(step, Read) and names & gives(step)}


def check_cycle(rule: Rule, heads: Mapping[str, Head]) -> None:
    """Refuse a rule that needs to be complete what it is itself still adding to."""
    cycle = heads[rule.name].cycle
    for read, through in _reads(rule.body, ""):
        if read.name not in cycle:
            continue
        if any(isinstance(node, Aggregate) for node in walk(rule)):
            through = through or "an aggregate"
        elif any(isinstance(step, Limit) for step in rule.body):
            through = through or "limit"
        elif heads[read.name].needs_completing(read):
            through = through or "a whole gathered set or a negated member"
        if through:
            raise Fault(
                f"{rule.name} depends on itself through {through}, which needs all of "
                f"{read.name} first; the cycle is {_path(heads, rule.name, read.name)}",
                read.span,
            )


def _reads(body: Steps, through: str) -> Iterator[tuple[Read, str]]:
    kinds = {Not: "negation", Expect: "expect", Optional: "optional", First: "first"}
    for step in body:
        if isinstance(step, Read):
            yield step, through
        for inner in bodies(step):
            yield from _reads(inner, through or kinds.get(type(step), ""))


def _path(heads: Mapping[str, Head], name: str, read: str) -> str:
    readers = reachable(heads, [read])
    back: list[str] = []
    at: str | None = name
    while at is not None:
        back.append(at)
        at = readers[at]
    return " -> ".join([name, *reversed(back)])


def unfold(body: Steps, cycle: Sequence[str]) -> list[Steps]:
    """A body for each side of every `(… ; …)` that holds a recursive condition."""

    def sides(step: Step) -> list[Steps]:
        if isinstance(step, Either) and any(name in cycle for name in names_read((step,))):
            return [each for branch in step.branches for each in unfold(branch, cycle)]
        return [(step,)]

    result: list[Steps] = []
    for choice in product(*map(sides, body)):
        result.append(sum(choice, ()))
        if len(result) > _MOST_BRANCHES:
            raise Fault(f"this rule has over {_MOST_BRANCHES} recursive sides", body[0].span)
    return result
