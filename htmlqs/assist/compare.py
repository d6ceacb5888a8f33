"""Set a query's answers beside those of a hand-written goal."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from decimal import Context, Decimal
from itertools import product
from typing import NamedTuple

from htmlqs.compiler import Output
from htmlqs.compiler.shapes import Column, Shape, field_names, gathers, own_columns, parts
from htmlqs.engine import Session
from htmlqs.engine.assemble import Row
from htmlqs.engine.goals import Cost, Goal, head_cost, plain_rows
from htmlqs.errors import UsageError
from htmlqs.formats.grid import Grid
from htmlqs.formats.table import lines
from htmlqs.model.objects import Attribute, Link, List, Object, text_of
from htmlqs.model.written import write
from htmlqs.rules.form import Program, SetTerm

#: A float agrees with an exact fraction in this many digits.
_ROUNDING = Context(prec=12)


class Side(NamedTuple):
    """How many distinct answers one side has, those that the other lacks, and what they cost."""

    answers: int
    only_here: list[Row]
    cost: Cost


class Comparison(NamedTuple):
    """A query and a program, side by side. `str` gives the report."""

    columns: tuple[str, ...]
    query: Side
    program: Side
    #: The reason for each page that could not be read, by URL.
    unknown: dict[str, str]
    #: What the scripts of rendered pages asked for and were not given.
    notes: tuple[str, ...] = ()

    @property
    def equal(self) -> bool:
        return not (self.query.only_here or self.program.only_here)

    def __str__(self) -> str:
        sides = {"query": self.query, "program": self.program}
        report = []
        for name, side in sides.items():
            if side.only_here:
                rows = [[_shown(cell) for cell in row] or ["true"] for row in side.only_here]
                table = _table(self.columns or ["holds"], rows)
                report.append(f"Only the {name} gives {len(rows):,}:\n{table}")
        costs = [
            (name, f"{answers:,}", f"{1000 * seconds:,.2f} ms", f"{inferences:,}")
            for name, (answers, _, (seconds, inferences)) in sides.items()
        ]
        report.append(_table(["side", "answers", "time", "inferences"], costs))
        report.append("The answers are equal." if self.equal else "The answers differ.")
        return "\n".join(report)


def compare(
    session: Session,
    program: Program,
    goal_text: str,
    params: Mapping[str, object] | None = None,
    show: Sequence[str] = (),
) -> Comparison:
    """Run each side for its answers, then once more, with its pages loaded, for its cost."""
    compiled = session.compile(program, params, show)
    output = _only(compiled.outputs)
    goal = Goal(session, goal_text, compiled.named)
    asked = plain_rows(session, compiled, output.head.name)
    supply = session.supply(compiled.view, compiled.named)
    unknown = dict(supply.unknown)
    solved = list(goal.solutions())
    unknown |= goal.supply.unknown
    columns = tuple(output.head.columns if output.columns is None else output.columns)
    aligned = _aligned(solved, goal.columns, columns)
    shape = output.head.shape
    ours, theirs = _by_identity(asked, shape), _by_identity(_spread(aligned, asked, shape), shape)
    return Comparison(
        columns,
        _side(ours, theirs, head_cost(session, compiled, output.head.name)),
        _side(theirs, ours, goal.cost()),
        unknown,
        tuple(dict.fromkeys(supply.pages.summary.notes + goal.supply.pages.summary.notes)),
    )


def _only(outputs: Sequence[Output]) -> Output:
    if len(outputs) != 1:
        names = ", ".join(output.head.name for output in outputs)
        raise UsageError(f"the query shows several heads ({names}): pick one with --show")
    if outputs[0].is_copy:
        raise UsageError(f"{outputs[0].head.name} copies a page, and has no answers to compare")
    return outputs[0]


def _side(own: Mapping[Hashable, Row], other: Mapping[Hashable, Row], cost: Cost) -> Side:
    return Side(len(own), [row for key, row in own.items() if key not in other], cost)


def _aligned(rows: list[Row], names: Sequence[str], columns: Sequence[str]) -> list[Row]:
    """A goal's rows in the query's columns: by name if they have the same names, else in order."""
    if len(names) != len(columns):
        raise UsageError(
            f"the query's columns are ({', '.join(columns)}), but the goal's are "
            f"({', '.join(names)}); start a variable with _ to leave it out"
        )
    if sorted(names) != sorted(columns):
        return rows
    order = [names.index(column) for column in columns]
    return [tuple(row[n] for n in order) for row in rows]


def _spread(rows: list[Row], asked: list[Row], shape: Shape) -> Iterator[Row]:
    """Where the head gathers single values, a goal may give their list: each member is a row."""
    fixed = own_columns(shape)
    listed = {n for row in asked for n, cell in enumerate(row) if isinstance(cell, List)}
    kept = listed.union(fixed)
    for row in rows:
        choices = [
            cell.items if n not in kept and isinstance(cell, List) else [cell]
            for n, cell in enumerate(row)
        ]
        yield from product(*(members or [None] * bool(fixed) for members in choices))


def _by_identity(rows: Iterable[Row], shape: Shape) -> dict[Hashable, Row]:
    found: dict[Hashable, Row] = {}
    for row in rows:
        found.setdefault(_identity(shape, row), row)
    return found


def _identity(shape: Shape, row: Row) -> Hashable:
    """What tells rows apart. The members of `{$A, $B}` may come in either order."""
    if isinstance(shape, Column):
        return _key(row[shape.number])
    inner = [_identity(part, row) for part in parts(shape)]
    swaps = isinstance(shape, SetTerm) and not gathers(shape) and field_names(shape) is None
    return frozenset((key, inner.count(key)) for key in inner) if swaps else tuple(inner)


def _key(cell: Object) -> Hashable:
    """Texts are compared exactly, numbers by value, and lists as sets."""
    if isinstance(cell, List):
        members = frozenset(map(_key, cell.items))
        return next(iter(members)) if len(members) == 1 else members
    if isinstance(cell, Link):
        return "link", _key(cell.label), cell.url
    if isinstance(cell, Attribute):
        return "attribute", _key(cell.name), _key(cell.value)
    if isinstance(cell, Decimal) and cell.is_finite():
        return text_of(int(cell) if cell == int(cell) else cell.normalize(_ROUNDING))
    return "null" if cell is None else str(text_of(cell))


def _shown(cell: Object) -> str:
    return cell if isinstance(cell, str) else write(cell, exact=False)


def _table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "".join(lines([Grid(None, columns, rows)]))
