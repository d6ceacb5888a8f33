"""Goals that record the rows which an unread page might have given.

A negation must not take their absence for a no. `prolog/solve/missing_rows.pl` keeps the record.
"""

from collections.abc import Iterator, Mapping, Sequence

from htmlqs.compiler.analyse.incompleteness import (
    Incompleteness,
    members_denied,
    members_sought,
    needs_pages,
    rows_denied,
    rows_read,
    steady_columns,
    subtracted,
)
from htmlqs.compiler.analyse.strata import Head
from htmlqs.compiler.emit.scope import Scope
from htmlqs.compiler.goals import Compound, Prolog, Variable
from htmlqs.compiler.nodes import Read, Steps
from htmlqs.compiler.shapes import Shape
from htmlqs.facts.terms import term as prolog_text
from htmlqs.rules.form import (
    Absent,
    Call,
    Const,
    LinkTerm,
    Match,
    Member,
    Node,
    Not,
    SetTerm,
    Term,
    Var,
    variables,
    walk,
)


class GapWriter:
    """Adds these goals to one clause. If no negation depends on a head, there are none."""

    def __init__(
        self, incomplete: Incompleteness, head: Head, leaves: Sequence[Term], body: Steps
    ) -> None:
        self.incomplete = incomplete
        self.head = head
        self.keeps = head.name in incomplete.watched
        steady = steady_columns(head) if self.keeps else set()
        self.leaves = {n: leaf for n, leaf in enumerate(leaves) if n in steady}
        self.sets = incomplete.whole_sets(body)

    def keep(self, values: Mapping[str, Prolog]) -> list[Prolog]:
        """A goal that records the row so far as unknown, should a later goal lack a page."""
        return [Compound("or_gaps", self._own_rows(values))] if self.keeps else []

    def before(self, step: Node, scope: Scope) -> None:
        """Add what precedes a condition that holds no others, or the head's expressions."""
        denied = [*self._denied_of_sets(step, scope)]
        if not scope.denying and (denied or needs_pages(step) or self._denied_rows(step)):
            scope.goals += self.keep(scope.values())
        for pattern in denied:
            scope.add("no_gap", pattern)
        if scope.denying:
            for pattern in self._sought_in_sets(step, scope):
                scope.add("mind_gaps", pattern)
        if isinstance(step, Read) and (head := self._watched(step)):
            for row in rows_read(step, head):
                self._read(head, row, scope)

    def after(self, step: Node, scope: Scope) -> None:
        """Add what follows a condition, since it needs the variables which that binds."""
        if rows := self._denied_rows(step):
            assert isinstance(step, Read)
            if not scope.denying:
                scope.goals += self.keep(scope.values())
            for row in rows:
                scope.add("no_gap", _pattern(self.incomplete.heads[step.name], row, scope))

    def lone_read(self, step: Not, scope: Scope) -> Read | None:
        """The one plain read that an outermost negation denies, if that is all that it holds.

        Only the rows that pass such a negation need be checked, by `deny`, which is quicker.
        """
        match step.body:
            case (Read() as read,) if not scope.denying and (head := self._watched(read)):
                is_plain = self.sets.keys().isdisjoint(variables(read))
                return read if is_plain and not head.needs_completing(read) else None
        return None

    def deny(self, read: Read, scope: Scope) -> None:
        head = self.incomplete.heads[read.name]
        for row in rows_read(read, head):
            scope.add("no_gap", _pattern(head, row, scope))

    def _watched(self, read: Read) -> Head | None:
        is_other = read.name in self.incomplete.watched and read.name not in self.head.cycle
        return self.incomplete.heads[read.name] if is_other else None

    def _denied_rows(self, step: Node) -> list[dict[int, Term]]:
        head = self._watched(step) if isinstance(step, Read) else None
        return list(rows_denied(step, head)) if head and isinstance(step, Read) else []

    def _read(self, head: Head, row: dict[int, Term], scope: Scope) -> None:
        if scope.denying:
            scope.add("mind_gaps", _pattern(head, row, scope))
        elif self.keeps:
            taken: dict[str, Prolog] = {}
            pattern = _pattern(head, row, scope, taken)
            scope.add("pass_gaps", pattern, self._own_rows(scope.values() | taken))

    def _denied_of_sets(self, step: Node, scope: Scope) -> Iterator[Prolog]:
        """The gaps that could make `difference`, `!=` or a `!` member hold when it should not."""
        if not self.sets:
            return
        names = [name for node in walk(step) for name in subtracted(node)]
        if isinstance(step, Match) and isinstance(step.source, Var):
            for whole in self.sets.get(step.source.name, ()):
                for member in members_denied(step.term, whole.shape):
                    yield _pattern(whole.head, whole.row | member, scope)
        elif isinstance(step, Member) and any(isinstance(n, Absent) for n in walk(step.item)):
            names += variables(step.collection)
        for name in dict.fromkeys(names):
            for whole in self.sets.get(name, ()):
                yield _pattern(whole.head, whole.row, scope)

    def _sought_in_sets(self, step: Node, scope: Scope) -> Iterator[Prolog]:
        """The gaps that could make a condition on whole sets fail when it should not."""
        for name in variables(step) if self.sets else ():
            for whole in self.sets.get(name, ()) if name in scope.bindings else ():
                yield _pattern(whole.head, whole.row | _sought(step, name, whole.shape), scope)

    def _own_rows(self, values: Mapping[str, Prolog]) -> list[Prolog]:
        """The unknown row. If one head of a cycle may lack rows, so may all the others."""
        heads = [self.incomplete.heads[name] for name in self.head.cycle or [self.head.name]]
        known = {number: _known(leaf, values) for number, leaf in self.leaves.items()}
        return [_row(head, known) for head in heads]


def _row(head: Head, known: Mapping[int, Prolog]) -> Prolog:
    return Compound(head.predicate, *(known.get(n, "_") for n in range(len(head.columns))))


def _known(leaf: Term, values: Mapping[str, Prolog]) -> Prolog:
    match leaf:
        case Var(name):
            return values.get(name, "_")
        case Const(value):
            return prolog_text(value)
        case Call("url" | "page" as function, (Var(name),)) if name in values:
            return Compound(f"{function}_of", values[name])
    return "_"


def _sought(step: Node, name: str, shape: Shape | None) -> dict[int, Term]:
    match step:
        case Member(item, Var(held)) | Match(Var(held), SetTerm((item,))):
            if held == name and name not in variables(item):
                return members_sought(item, shape)
    return {}


def _pattern(
    head: Head, row: Mapping[int, Term], scope: Scope, taken: dict[str, Prolog] | None = None
) -> Prolog:
    """A pattern for the unknown rows that a read could match. `taken` gains what it would bind."""
    columns: dict[int, Prolog] = {}
    for number, term in row.items():
        test, sought = ("link_to", term.url) if isinstance(term, LinkTerm) else ("like", term)
        if isinstance(sought, Const):
            columns[number] = Compound(test, prolog_text(sought.value))
        elif isinstance(sought, Var) and sought.name in scope.bindings:
            columns[number] = Compound(test, scope.bindings[sought.name].value)
        elif isinstance(sought, Var) and taken is not None and sought.name not in taken:
            columns[number] = value = Variable(sought.name)
            taken[sought.name] = value if sought is term else Compound("url_of", value)
    return _row(head, columns)
