"""Choose the answers to prove, as the rows of the table that a reader sees."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, product
from typing import TypeAlias

from htmlqs.assist.proofs.derivations import Proof, prove
from htmlqs.compiler import Compiled, Output
from htmlqs.engine import Session
from htmlqs.engine.assemble import Row, assemble
from htmlqs.engine.expectations import Broken
from htmlqs.errors import UsageError
from htmlqs.facts.sieve import plain_line
from htmlqs.formats.grid import cell_text, grid_of
from htmlqs.model.objects import Attribute, Gathered, Link, List, Object
from htmlqs.rules.form import Program

#: A row of the table: by its position from 0, by the text of one cell or of a member of one, by
#: the texts of all its cells, or by a test of its cells, called for each row in order. None is all.
Wanted: TypeAlias = int | str | Sequence[Object] | Callable[[Sequence[Object]], bool] | None


class Proofs(list[Proof]):
    """A proof for each row that was asked about. `str` gives them as text."""

    def __init__(self) -> None:
        #: The reason for each page that could not be read, by URL.
        self.unknown: dict[str, str] = {}
        #: What the scripts of rendered pages asked for and were not given.
        self.notes: list[str] = []
        #: The expectations that failed.
        self.broken: tuple[Broken, ...] = ()

    def __str__(self) -> str:
        return "\n\n".join(map(str, self))


def why(
    session: Session,
    program: Program,
    params: Mapping[str, object] | None = None,
    show: Sequence[str] = (),
    row: Wanted = None,
) -> Proofs:
    """The proofs of a program's answers, for each head that it shows."""
    compiled = session.compile(program, params, show, proofs=True)
    if isinstance(row, int) and len(compiled.outputs) > 1:
        raise UsageError("the query shows several heads: name the one whose row is meant")
    proofs = Proofs()
    for output in compiled.outputs:
        proofs += _of_head(session, program, compiled, output, row)
        supply = session.supply(compiled.view, compiled.named)
        proofs.unknown |= supply.unknown
        proofs.notes = supply.notes
    if compiled.expectations:
        proofs.broken = session.answer(compiled).broken
    return proofs


def why_answer(session: Session, program: Program, answer: Row, nth: int = 1) -> Proof | None:
    """The proof of an answer to a question, or of the `nth` equal one. It looks no further."""
    compiled = session.compile(program, proofs=True)
    output = compiled.outputs[0]
    equal = count(1)

    def is_it(row: Row) -> bool:
        return row == answer and next(equal) == nth

    found = prove(session, program, compiled, output, lambda rows: [[0]] * len(rows), is_it)
    return found[0] if found else None


def _of_head(
    session: Session, program: Program, compiled: Compiled, output: Output, wanted: Wanted
) -> list[Proof]:
    return prove(session, program, compiled, output, lambda rows: _chosen(output, rows, wanted))


def _chosen(output: Output, rows: list[Row], wanted: Wanted) -> Iterator[list[int]]:
    """For each row of the table that is wanted, the flat rows that were gathered into it."""
    table = grid_of(assemble(output, rows)).rows
    numbers: Sequence[int] = range(len(table))
    if isinstance(wanted, int):
        if not -len(table) <= wanted < len(table):
            raise UsageError(f"there is no row {wanted}: the query has {len(table):,}")
        numbers = [numbers[wanted]]
    numbers = [number for number in numbers if _is_wanted(table[number], wanted)]
    if output.repeats:
        yield from ([number] for number in numbers)
        return
    first = {row: position for position, row in reversed(list(enumerate(rows)))}
    holding: dict[Object, set[int]] = {}
    leaves = {position: set(_leaves(row)) for row, position in first.items()}
    for position, own in leaves.items():
        for leaf in own:
            holding.setdefault(leaf, set()).add(position)
    for number in numbers:
        yield _behind(output, table[number], rows, holding)


def _behind(
    output: Output, cells: Sequence[Object], rows: list[Row], holding: Mapping[Object, set[int]]
) -> list[int]:
    """The flat rows that, each as a table of its own, give a part of these cells."""
    groups = [holding[leaf] for leaf in _leaves(cells) if leaf in holding]
    fixed = [holding[leaf] for leaf in _leaves(cells, into_sets=False) if leaf in holding]
    near = min(fixed, key=len) if fixed else set().union(*groups) or range(len(rows))
    alone = {n: grid_of(assemble(output, [rows[n]])).rows for n in sorted(near)}
    found = [n for n, own in alone.items() if any(_fits(each, cells) for each in own)]
    # A table of rows of several shapes has other columns than any one of them has alone.
    held = set(_leaves(cells))
    return found or [n for n in alone if any(set(_leaves(each)) <= held for each in alone[n])]


def _leaves(items: Sequence[Object], into_sets: bool = True) -> Iterator[Object]:
    """The texts and numbers in some objects."""
    for item in items:
        if isinstance(item, List):
            if into_sets or not isinstance(item, Gathered):
                yield from _leaves(item.items, into_sets)
        elif isinstance(item, Attribute):
            yield from _leaves([item.name, item.value], into_sets)
        elif isinstance(item, Link):
            yield from _leaves([item.label, item.url], into_sets)
        elif item is not None:
            yield item


def _fits(some: Sequence[Object], whole: Sequence[Object]) -> bool:
    return len(some) == len(whole) and all(map(_is_part, some, whole))


def _is_part(part: Object, whole: Object) -> bool:
    """True if `whole` is `part`, or is what gathering made of it and others."""
    if part == whole:
        return True
    if isinstance(whole, Gathered):
        members = part.items if isinstance(part, Gathered) else [part]
        return not members or any(_is_part(*pair) for pair in product(members, whole.items))
    if isinstance(part, Attribute) and isinstance(whole, Attribute):
        return part.name == whole.name and _is_part(part.value, whole.value)
    return isinstance(part, List) and isinstance(whole, List) and _fits(part.items, whole.items)


def _is_wanted(cells: Sequence[Object], wanted: Wanted) -> bool:
    if wanted is None or isinstance(wanted, int):
        return True
    if callable(wanted):
        return wanted(cells)
    if isinstance(wanted, str):
        texts = map(cell_text, [*cells, *_leaves(cells)])
        return plain_line(wanted) in map(plain_line, texts)
    return list(map(cell_text, wanted)) == list(map(cell_text, cells))
