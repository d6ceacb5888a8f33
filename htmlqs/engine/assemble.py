"""Put a head's result together from the flat rows that Prolog sends.

For the head `{Port=>$P, To=>{$T}}`, the rows (Dover, Calais) and (Dover, Ostend) become the one
object `{Port=>Dover, To=>{Calais, Ostend}}`.
"""

from collections.abc import Sequence

from htmlqs.compiler import Output
from htmlqs.compiler.shapes import (
    Column,
    Shape,
    field_names,
    gathers,
    is_gather,
    own_columns,
    parts,
)
from htmlqs.model.objects import Attribute, Gathered, List, Object, Tuple, text_of
from htmlqs.model.results import Bindings, Instances
from htmlqs.rules.form import AttrTerm, Const, SetTerm, TupleTerm

Row = tuple[Object, ...]


def assemble(output: Output, rows: list[Row]) -> Bindings | Instances:
    """A head's result. Unless it is a question that keeps them, equal rows are one."""
    head = output.head
    rows = rows if output.repeats else list(dict.fromkeys(rows))
    if output.columns is not None:
        return Bindings(head.name, output.columns, rows)
    shape = head.shapes[0]
    at_top = all(map(is_gather, head.shapes))
    found = [_merged_throughout(row[0]) for row in rows] if head.mixed else _instances(shape, rows)
    if at_top:
        found = [member for whole in found if isinstance(whole, List) for member in whole]
    member = parts(shape)[0] if is_gather(shape) else shape
    names = [head.name] if head.mixed else _column_names(member, head.columns)
    return Instances(head.name, tuple(names), found, at_top)


def _instances(shape: Shape, rows: Sequence[Row]) -> list[Object]:
    """One object for each set of rows that agree on what stands outside the shape's sets."""
    if isinstance(shape, Column):
        return list(dict.fromkeys([row[shape.number] for row in rows]))
    outside = own_columns(shape)
    if not gathers(shape) and rows and len(outside) == len(rows[0]):
        return [_build(shape, (row,)) for row in rows]
    groups: dict[Row, list[Row]] = {}
    for row in rows:
        groups.setdefault(tuple([row[number] for number in outside]), []).append(row)
    return [_build(shape, group) for group in groups.values()]


def _build(shape: Shape, rows: Sequence[Row]) -> Object:
    if isinstance(shape, Column):
        return rows[0][shape.number]
    if isinstance(shape, Const):
        return shape.value
    if isinstance(shape, AttrTerm):
        return Attribute(_build(shape.name, rows), _build(shape.value, rows))
    if not is_gather(shape):
        members = [_build(part, rows) for part in parts(shape)]
        return Tuple(members) if isinstance(shape, TupleTerm) else List(members)
    member = parts(shape)[0]
    found: list[Object] = [item for item in _instances(member, rows) if item is not None]
    if not isinstance(member, AttrTerm):
        return Gathered(found)
    # A fixed name over records is always a list, so that one answer has the shape of many.
    records = isinstance(member.value, SetTerm | TupleTerm) and bool(own_columns(member.value))
    return Gathered(_merged(found, always=records and isinstance(member.name, Const)))


def _merged(members: list[Object], always: bool = False) -> list[Object]:
    """Attributes of one name, as one attribute with a list."""
    result: list[Object] = []
    values: dict[Object, list[Object]] = {}
    for member in members:
        if not isinstance(member, Attribute):
            result.append(member)
        elif member.name in values:
            values[member.name].append(member.value)
        else:
            values[member.name] = [member.value]
            result.append(member)
    return [
        Attribute(item.name, Gathered(values[item.name]))
        if isinstance(item, Attribute) and (always or len(values[item.name]) > 1)
        else item
        for item in result
    ]


def _merged_throughout(item: Object) -> Object:
    return Gathered(_merged(item.items)) if isinstance(item, Gathered) else item


def _column_names(shape: Shape, hints: Sequence[str]) -> list[str]:
    def name(part: Shape) -> str:
        if isinstance(part, AttrTerm) and isinstance(part.name, Const):
            return text_of(part.name.value)
        if isinstance(part, Column):
            return hints[part.number]
        return name(parts(part)[0]) if parts(part) else "Value"

    if isinstance(shape, SetTerm | TupleTerm) and not is_gather(shape):
        return field_names(shape) or [name(part) for part in shape.members]
    return [name(shape)]
