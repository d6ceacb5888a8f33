"""A head as a shape with numbered columns.

`{Port=>$P, To=>{$T}}` has the shape `{Port=>#0, To=>{#1}}`. Its predicate has one argument for each
column, and one flat row for each `$T`. A set with one member gathers: the flat rows that agree on
what stands outside it are shown as one row.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from htmlqs.compiler.goals import Compound, Prolog, atom
from htmlqs.compiler.nodes import Fault
from htmlqs.facts.sieve import coarse
from htmlqs.facts.terms import term as prolog_text
from htmlqs.model.objects import text_of
from htmlqs.rules.form import (
    Absent,
    Aggregate,
    Anything,
    AttrTerm,
    Call,
    Const,
    Deep,
    LinkTerm,
    Node,
    SetTerm,
    Term,
    TupleTerm,
    Var,
    walk,
)


class Column(Node):
    """In a shape, the place of a value."""

    number: int


#: Sets, tuples and attributes, with a `Column` for each value and a `Const` for a fixed name.
Shape = Term | Column


def shape_of(head: Term) -> tuple[Shape, list[Term]]:
    """A head's shape, and the term that stands in each of its columns."""
    leaves: list[Term] = []

    def leaf(term: Term) -> Column:
        if not isinstance(term, Call | Aggregate) and gathers(term):
            raise Fault("a name or a link's label cannot gather a set", term.span)
        leaves.append(term)
        return Column(len(leaves) - 1)

    def visit(term: Term) -> Shape:
        if isinstance(term, SetTerm | TupleTerm):
            return term.but(members=tuple(map(visit, term.members)))
        if isinstance(term, AttrTerm):
            name = term.name if isinstance(term.name, Const) else leaf(term.name)
            return term.but(name=name, value=visit(term.value))
        return leaf(term)

    return visit(head), leaves


def is_gather(shape: object) -> bool:
    return isinstance(shape, SetTerm) and len(shape.members) == 1


def gathers(shape: Shape) -> bool:
    return any(map(is_gather, walk(shape)))


def parts(shape: Shape) -> Sequence[Shape]:
    if isinstance(shape, AttrTerm):
        return (shape.name, shape.value)
    return shape.members if isinstance(shape, SetTerm | TupleTerm) else ()


def own_columns(shape: Shape) -> list[int]:
    """The columns that stand in a shape outside its gathered sets."""
    if isinstance(shape, Column):
        return [shape.number]
    return [] if is_gather(shape) else [n for part in parts(shape) for n in own_columns(part)]


def visible_columns(shape: Shape, outer: tuple[int, ...] = ()) -> dict[Shape, tuple[int, ...]]:
    """For each part of a shape, the columns that say which row or member it belongs to."""
    found: dict[Shape, tuple[int, ...]] = {}

    def visit(part: Shape, seen: tuple[int, ...]) -> None:
        found[part] = seen
        for inner in parts(part):
            visit(inner, (*seen, *own_columns(inner)) if is_gather(part) else seen)

    visit(shape, (*outer, *own_columns(shape)))
    return found


def row_shape(shape: Shape) -> Shape:
    """The part of a head that `limit` counts: the outermost that varies."""
    while not own_columns(shape):
        inner = [node for node in walk(shape) if isinstance(node, SetTerm) and is_gather(node)]
        if not inner:
            break
        shape = inner[0].members[0]
    return shape


def field_names(shape: Shape) -> list[str] | None:
    """The names of a record whose members are all attributes with fixed, different names."""
    if not isinstance(shape, SetTerm):
        return None
    names = [
        text_of(member.name.value)
        for member in shape.members
        if isinstance(member, AttrTerm) and isinstance(member.name, Const)
    ]
    return names if len(set(names)) == len(shape.members) else None


def conform(head: Term, model: Term) -> Term:
    """A head with the fields of its records in the order that the model has them."""
    if isinstance(head, AttrTerm) and isinstance(model, AttrTerm):
        return head.but(value=conform(head.value, model.value))
    if not (isinstance(head, SetTerm) and isinstance(model, SetTerm)):
        return head
    members = head.members
    names, wanted = field_names(head), field_names(model)
    if names and wanted and sorted(names) == sorted(wanted):
        members = tuple(members[names.index(name)] for name in wanted)
    if len(members) != len(model.members):
        return head
    return head.but(members=tuple(map(conform, members, model.members)))


def instance(shape: Shape, columns: Sequence[Prolog]) -> Prolog:
    """The Prolog term of a shape for one solution."""
    if isinstance(shape, Column):
        return columns[shape.number]
    if isinstance(shape, Const):
        return prolog_text(shape.value)
    inner = [instance(part, columns) for part in parts(shape)]
    if isinstance(shape, AttrTerm):
        return Compound("attr", *inner, atom(": "))
    if isinstance(shape, TupleTerm):
        return Compound("tuple", inner)
    return Compound("gathers", *inner) if is_gather(shape) else inner


def is_unordered(shape: Shape) -> bool:
    """True if two rows can be one with their columns swapped, as in `{$A, $B}`."""
    return any(
        isinstance(node, SetTerm) and not gathers(node) and field_names(node) is None
        for node in walk(shape)
    )


def identity(shape: Shape, columns: Sequence[Prolog], whole: bool = True) -> Prolog:
    """A term for `canonical/2` that tells rows apart; unless `whole`, less their gathered sets."""
    if isinstance(shape, Column | Const):
        return instance(shape, columns)
    if is_gather(shape) and not whole:
        return "[]"
    inner = [identity(part, columns, whole) for part in parts(shape)]
    swaps = isinstance(shape, SetTerm) and not gathers(shape) and field_names(shape) is None
    return Compound("unordered", inner) if swaps else inner


class Incomplete(Exception):
    """A term can be matched only against sets that are fully gathered."""


class Reading(NamedTuple):
    """A term to match against one solution of a head.

    It must agree with an earlier reading on the columns `tied`, as it is about the same set.
    """

    term: Term
    earlier: int = 0
    tied: tuple[int, ...] = ()


def readings(term: Term, shape: Shape) -> list[Reading]:
    """A term as readings that each need just one member of a gathered set."""
    visible = visible_columns(shape)
    found = [Reading(term)]
    at = 0
    while at < len(found):
        crowded = next(iter(list(_crowded(found[at].term, shape))), None)
        if crowded is None:
            at += 1
            continue
        members, part = crowded
        first, *others = (_keep_one(found[at].term, members, member) for member in members.members)
        found[at] = found[at]._replace(term=first)
        found += [Reading(other, at, visible[part]) for other in others]
    return found


def _keep_one(term: Term, crowd: SetTerm, member: Term) -> Term:
    if term is crowd:
        return crowd.but(members=(member,))
    if isinstance(term, AttrTerm):
        return term.but(value=_keep_one(term.value, crowd, member))
    if isinstance(term, SetTerm | TupleTerm):
        return term.but(members=tuple(_keep_one(each, crowd, member) for each in term.members))
    return term


def _crowded(term: Term, shape: Shape) -> Iterator[tuple[SetTerm, Shape]]:
    """The sets of a term with several members that meet one gathered set of a shape."""
    if not gathers(shape) or isinstance(term, Anything):
        return
    if isinstance(term, SetTerm):
        members = shape.members if isinstance(shape, SetTerm | TupleTerm) else (shape,)
        for held in members:
            meeting = [m for m in term.members if is_gather(shape) or _meets(m, held)]
            if len(meeting) > 1:
                yield term, shape
            for member in meeting:
                yield from _crowded_member(member, held)
    elif isinstance(term, AttrTerm) and isinstance(shape, AttrTerm):
        if _meets(term, shape):
            members_meant = isinstance(term.value, LinkTerm | AttrTerm)
            value = SetTerm((term.value,)) if members_meant else term.value
            yield from _crowded(value, shape.value)
    elif isinstance(term, TupleTerm) and isinstance(shape, TupleTerm):
        for member, held in zip(term.members, shape.members, strict=False):
            yield from _crowded(member, held)
    elif not isinstance(term, AttrTerm | LinkTerm) and not (
        isinstance(term, Const) and isinstance(shape, AttrTerm)
    ):
        raise Incomplete


def _crowded_member(member: Term, held: Shape) -> Iterator[tuple[SetTerm, Shape]]:
    if isinstance(member, Absent):
        raise Incomplete
    if not isinstance(member, Deep):
        yield from _crowded(member, held)
    elif gathers(held) and not isinstance(member.term, LinkTerm | Const):
        raise Incomplete


def _meets(member: Term, held: Shape) -> bool:
    """False if a member of a set cannot see into a gathered set of this part of a shape."""
    if not gathers(held):
        return False
    inner = member.term if isinstance(member, Absent) else member
    return not differently_named(inner, held)


def differently_named(term: Term, shape: Shape) -> bool:
    """True for two attributes with fixed names that cannot be equal."""
    match term, shape:
        case AttrTerm(Const(one)), AttrTerm(Const(other)):
            return coarse(text_of(one)) != coarse(text_of(other))
    return False


def hints(leaves: Sequence[Term]) -> list[str]:
    """A name for each column, from what its first rule puts there."""

    def hint(leaf: Term) -> str:
        if isinstance(leaf, Var | Aggregate) or (isinstance(leaf, Call) and leaf.name.isalpha()):
            return leaf.name
        return "Link" if isinstance(leaf, LinkTerm) else "Value"

    return [hint(leaf) for leaf in leaves]
