"""HTML-CM's written form, which a query can read again as a source.

It is the only format that keeps every kind of object: `{Port=>Calais<https://ferry.test/calais>}`.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, BinaryIO

from htmlqs.formats.plain import needs_marks
from htmlqs.formats.stream import write_text
from htmlqs.model.objects import Attribute, Gathered, List, Marked, Object
from htmlqs.model.results import Bindings, Instances
from htmlqs.model.written import write_tree

if TYPE_CHECKING:
    from htmlqs.readers.html.tables.export import TextTable


def _record(columns: Sequence[str], row: Sequence[Object]) -> List:
    if not columns:
        return List(list(row))
    return List([Attribute(name, cell) for name, cell in zip(columns, row, strict=True)])


def _whole(result: Bindings | Instances) -> Gathered:
    if isinstance(result, Instances):
        return Gathered(result.rows)
    return Gathered([_record(result.columns, row) for row in result.rows])


def results(held: Sequence[Bindings | Instances], out: BinaryIO, exact: bool = False) -> None:
    """One head is the set of its rows, and several are attributes, by name.

    With `exact`, marks keep what a reader does not need, such as the punctuation of a line.
    They are also written where a number or a date would be misread without them.
    """
    exact = exact or needs_marks(held)
    named = Gathered([Attribute(result.name, _whole(result)) for result in held if len(held) > 1])
    write_text([write_tree(_whole(held[0]) if len(held) == 1 else named, exact=exact), "\n"], out)


def tables(found: "Sequence[TextTable]", out: BinaryIO) -> None:
    """Each table is the list of its rows, under its caption if it has one."""
    members: list[Object] = []
    for table in found:
        rows = List([_record(table.columns, row) for row in table.rows])
        members.append(Attribute(table.caption, rows) if table.caption else rows)
    exact = any(isinstance(cell, Marked) for table in found for row in table.rows for cell in row)
    write_text([write_tree(List(members), exact=exact), "\n"], out)
