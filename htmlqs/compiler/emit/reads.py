"""`name : term`, as goals that read a head's rows.

A head is stored flat, with one row for each member of its sets. Most terms can be matched against
one flat row at a time, which lets a rule read its own head while that is still growing. Only a term
that needs a whole set, such as `{!Dover}`, has the rows gathered first.
"""

from collections.abc import Sequence

from htmlqs.compiler.analyse.alignment import pairs_of
from htmlqs.compiler.analyse.strata import Head
from htmlqs.compiler.emit.scope import Binding, Scope
from htmlqs.compiler.emit.terms import Matcher
from htmlqs.compiler.goals import Compound, Goals, Prolog, Variable, atom
from htmlqs.compiler.nodes import Read
from htmlqs.compiler.shapes import Column, Shape, instance, is_gather, readings, visible_columns
from htmlqs.rules.form import Anything, Term, Var


def row_of(head: Head) -> Compound:
    """A goal for any row of a head."""
    return Compound(head.predicate, *map(Variable, head.columns))


def table_of(head: Head) -> str:
    """Heads that depend on each other share one table, so that they advance in step."""
    return f"{head.cycle[0]}_cycle"


def frontier_of(head: Head) -> str:
    """The table of the rows whose pages a recursive rule has still to open."""
    return f"{head.cycle[0]}_frontier"


def whole_rows(head: Head, result: Variable, number: Prolog = "_") -> Prolog:
    """A goal for each row of a head, with its sets gathered."""
    row = row_of(head)
    each, goal = instance(head.shape, row.args), Goals([Compound("rows", row)])
    return Compound("whole_row", atom(head.name), each, number, result, goal)


def read_rows(read: Read, head: Head, scope: Scope, recursive: bool, nullable: bool) -> Compound:
    """Add the goals that match a term against a head, and return the first row that they read."""
    matcher = Matcher(scope)
    if not recursive and _read_whole(read, head):
        whole, number = Variable("Row"), Variable("Number")
        scope.goals.append(whole_rows(head, whole, number))
        if scope.proving:
            scope.evidence.append(Compound("gathered", atom(head.name), whole))
        place = Compound("whole", atom(head.name), number)
        matcher.match(read.term, scope.new("Cursor", "root", whole, [place]))
        matcher.finish()
        return row_of(head)

    rows: list[Compound] = []
    for reading in readings(read.term, head.shape):
        row = row_of(head)
        _call(row, head, scope, recursive)
        for column in reading.tied:
            scope.add("==", row.args[column], rows[reading.earlier].args[column])
        rows.append(row)
        _Aligner(matcher, head, row.args, nullable).align(reading.term, head.shape)
        if scope.proving:
            scope.evidence.append(Compound("row", row))
    matcher.finish()
    return rows[0]


def _read_whole(read: Read, head: Head) -> bool:
    if head.mixed:
        return head.gathers
    return head.needs_completing(read) or len(readings(read.term, head.shape)) > 1


def _call(row: Compound, head: Head, scope: Scope, recursive: bool) -> None:
    if not recursive:
        scope.add("rows", row)
    elif len(head.cycle) == 1:
        scope.goals.append(row)
    else:
        scope.add("=", scope.new("Row", table_of(head)), row)


class _Aligner:
    """Matches a term against columns directly, as far as it has the head's own shape."""

    def __init__(self, matcher: Matcher, head: Head, row: Sequence[Prolog], nullable: bool) -> None:
        self.matcher = matcher
        self.scope = matcher.scope
        self.head = head
        self.row = row
        self.nullable = nullable
        self.visible = visible_columns(head.shape)

    def align(self, term: Term, shape: Shape, as_value: bool = False) -> None:
        if isinstance(term, Anything):
            return
        pairs = pairs_of(term, shape)
        if isinstance(term, Var) and isinstance(shape, Column):
            value = self.row[shape.number]
            if isinstance(value, Variable):
                value.hint = term.name
            self.scope.bind(term, Binding(value, (self._place(shape),)))
        elif pairs is None:
            root = self.scope.new("Cursor", "root", instance(shape, self.row), self._place(shape))
            self.matcher.match(term, root, as_value)
        else:
            for part, held, is_value in pairs:
                if self.nullable and is_gather(shape) and isinstance(held, Column):
                    self.scope.add("\\==", self.row[held.number], "no(value)")
                self.align(part, held, is_value)

    def _place(self, shape: Shape) -> Prolog:
        number = list(self.visible).index(shape)
        columns = [self.row[column] for column in self.visible[shape]]
        return [Compound("row", atom(self.head.name), str(number), columns)]
