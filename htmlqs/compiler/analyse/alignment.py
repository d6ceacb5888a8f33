"""Line up a term that reads a head with that head's columns.

Against the head `{Port=>$P, Fare=>$F}`, the term `{Fare=>$X}` can only meet the second column. The
compiler then binds `$X` to that column, and need not build each row and search it.
"""

from collections.abc import Iterator

from htmlqs.compiler.shapes import Column, Shape, differently_named, field_names
from htmlqs.rules.form import Anything, AttrTerm, Const, LinkTerm, SetTerm, Term, TupleTerm, Var


def pairs_of(term: Term, shape: Shape) -> list[tuple[Term, Shape, bool]] | None:
    """Each part of a term, the one part of a shape it can match, and whether that is a value."""
    match term, shape:
        case TupleTerm(members, more), TupleTerm(held):
            if len(members) == len(held) or (more and len(members) < len(held)):
                return [(member, part, False) for member, part in zip(members, held, strict=False)]
        case AttrTerm(Const(name), value), AttrTerm(Const(same), inner) if name == same:
            return [(value, inner, True)]
        case AttrTerm(name, value), AttrTerm(Column() as column, inner):
            return [(name, column, False), (value, inner, True)]
        case SetTerm((member,)), SetTerm((only,)):
            if isinstance(member, Var | Anything | AttrTerm | SetTerm | TupleTerm | LinkTerm):
                return [(member, only, False)]
        case SetTerm(members), SetTerm(held) if field_names(shape):
            fields = [[f for f in held if not differently_named(m, f)] for m in members]
            if all(len(found) == 1 for found in fields) and len(held) > 1:
                return [(m, found[0], False) for m, found in zip(members, fields, strict=True)]
    return None


def aligned(term: Term, shape: Shape) -> Iterator[tuple[Term, Shape]]:
    """The smallest parts of a term that are each known to meet one part of a shape."""
    match term, shape:
        case SetTerm((Const() as constant,)), SetTerm((Column() as column,)):
            yield constant, column
        case _ if pairs := pairs_of(term, shape):
            for part, held, _ in pairs:
                yield from aligned(part, held)
        case _:
            yield term, shape
