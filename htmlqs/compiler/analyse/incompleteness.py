"""Find where a page that could not be read might be mistaken for a "no".

If `deck : {$U}` lacks a row because one page timed out, `!deck : {$U}` must not hold for that page.
So a head that a negation depends on records the rows that it may lack, which are called its gaps.
This module finds those heads, and `emit/missing_rows.py` writes the goals.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from htmlqs.compiler.analyse.alignment import aligned
from htmlqs.compiler.analyse.binding import gives, inputs, positives
from htmlqs.compiler.analyse.strata import Head, names_read, reachable
from htmlqs.compiler.nodes import Read, Scan, Steps, bodies, nested
from htmlqs.compiler.shapes import (
    Column,
    Shape,
    gathers,
    is_gather,
    parts,
    readings,
    shape_of,
    visible_columns,
)
from htmlqs.rules.form import (
    Absent,
    Bind,
    Call,
    Compare,
    Match,
    Not,
    Optional,
    Rule,
    Term,
    Var,
    variables,
    walk,
)
from htmlqs.rules.functions import lookup


class Incompleteness:
    """Which heads of a program may lack rows, and which must record that."""

    def __init__(self, heads: Mapping[str, Head]) -> None:
        self.heads = heads
        direct = {name for name, head in heads.items() if needs_pages(tuple(head.rules))}
        #: The heads that may lack rows.
        self.unsure = {name for name in heads if not direct.isdisjoint(reachable(heads, [name]))}
        denied = [name for head in heads.values() for r in head.rules for name in self._denied(r)]
        #: Those of them that a negation depends on, which therefore keep their gaps.
        self.watched = self.unsure & reachable(heads, denied).keys()

    def _denied(self, rule: Rule) -> Iterator[str]:
        negations = [step for step in nested(rule.body) if isinstance(step, Not | Optional)]
        for step in negations:
            yield from names_read(step.body)
        if negations or any(isinstance(n, Absent) or subtracted(n) for n in walk(rule)):
            for read in nested(rule.body):
                if isinstance(read, Read) and self.heads[read.name].needs_completing(read):
                    yield read.name

    def may_miss(self, tree: object) -> bool:
        """True if something here may fail for want of a page, of its own or of a head's."""
        reads = (node.name for node in walk(tree) if isinstance(node, Read))
        return needs_pages(tree) or not self.unsure.isdisjoint(reads)

    def whole_sets(self, body: Steps) -> dict[str, list["WholeSet"]]:
        """The variables that hold, or are computed from, gathered sets that may lack members."""
        found: dict[str, list[WholeSet]] = {}
        for read in nested(body):
            if isinstance(read, Read) and read.name in self.watched:
                for name, whole in _bound_whole(read, self.heads[read.name], read in body):
                    found.setdefault(name, []).append(whole)
        steps = [step for step in nested(body) if not bodies(step)] if found else []
        for step in steps * len(steps):
            for whole in [each for name in sorted(inputs(step)) for each in found.get(name, ())]:
                if isinstance(step, Bind) or whole.nests:
                    for name in gives(step):
                        known = found.setdefault(name, [])
                        if all(each.row is not whole.row or each.shape for each in known):
                            known.append(whole._replace(shape=None))
        return found


class WholeSet(NamedTuple):
    """A gathered set that a variable holds or is computed from, and that may lack members."""

    head: Head
    #: The terms that say which row of the head, by column.
    row: dict[int, Term]
    #: The part of the head that it is, if it is one.
    shape: Shape | None
    #: True if its members may hold gathered sets too.
    nests: bool


def needs_pages(tree: object) -> bool:
    """True if something here opens a page, or may: a service, or a user's predicate."""
    return any(
        isinstance(node, Match | Scan) or (isinstance(node, Call) and not _is_computed(node))
        for node in walk(tree)
    )


def _is_computed(call: Call) -> bool:
    function = lookup(call.name)
    return function is not None and function.is_pure


def subtracted(node: object) -> list[str]:
    """The variables whose missing members could make a `difference` or a `!=` hold wrongly."""
    if isinstance(node, Call) and node.name == "difference":
        return variables(node.args[1:])
    return variables(node) if isinstance(node, Compare) and node.op in ("!=", "!==") else []


def by_column(term: Term, shape: Shape) -> dict[int, Term]:
    """The part of a term that each column has to match, where that is known."""
    return {held.number: part for part, held in aligned(term, shape) if isinstance(held, Column)}


def rows_read(read: Read, head: Head) -> list[dict[int, Term]]:
    """A missing row could give a read another solution only if it fits one of these."""
    if head.mixed:
        return [{}]
    if not head.needs_completing(read):
        return [by_column(each.term, head.shape) for each in readings(read.term, head.shape)]
    sets = [held for part, held in aligned(read.term, head.shape) if gathers(held)]
    return [_around(read, head, sets)]


def rows_denied(read: Read, head: Head) -> Iterator[dict[int, Term]]:
    """The rows that must not exist, for the `!` in a term that reads gathered sets to hold."""
    if not head.needs_completing(read):
        return
    for part, held in [(read.term, None)] if head.mixed else aligned(read.term, head.shape):
        if held is None or gathers(held):
            for denied in members_denied(part, held):
                yield (_around(read, head, [held]) if held else {}) | denied


def members_denied(term: Term, shape: Shape | None) -> Iterator[dict[int, Term]]:
    """For each `!` in a term that meets a gathered set, the member that it rules out."""
    own = vars(term).get("members", ()) if shape and is_gather(shape) else ()
    for node in walk(term):
        if isinstance(node, Absent):
            yield members_sought(node.term, shape if node in own else None)


def members_sought(item: Term, shape: Shape | None) -> dict[int, Term]:
    """The columns of a gathered set's member that matches a term."""
    member = parts(shape)[0] if shape and is_gather(shape) else None
    return by_column(item, member) if member and not gathers(member) else {}


def _around(read: Read, head: Head, sets: list[Shape]) -> dict[int, Term]:
    """The terms that a read gives for the columns which pick out these sets of a head."""
    visible = visible_columns(head.shape)
    found = by_column(read.term, head.shape)
    return {n: term for n, term in found.items() if all(n in visible[held] for held in sets)}


def _bound_whole(read: Read, head: Head, is_certain: bool) -> Iterator[tuple[str, WholeSet]]:
    if not head.needs_completing(read):
        return
    for part, held in [(read.term, None)] if head.mixed else aligned(read.term, head.shape):
        if held is None or gathers(held):
            row = _around(read, head, [held]) if held and is_certain else {}
            shape = held if isinstance(part, Var) else None
            nests = shape is None or any(map(gathers, parts(shape)))
            for var in positives(part):
                yield var.name, WholeSet(head, row, shape, nests)


def steady_columns(head: Head) -> set[int]:
    """The columns in which a gap stays the same, however often recursion builds on it."""
    if head.mixed or len(head.cycle) > 1:
        return set()
    steady = set(range(len(head.columns)))
    for rule in head.rules:
        leaves = shape_of(rule.head)[1]
        for read in nested(rule.body):
            if isinstance(read, Read) and read.name == head.name:
                for row in rows_read(read, head):
                    steady = {n for n in steady if _same_variable(row.get(n), leaves[n])}
    return steady


def _same_variable(one: Term | None, other: Term) -> bool:
    return isinstance(one, Var) and isinstance(other, Var) and one.name == other.name
