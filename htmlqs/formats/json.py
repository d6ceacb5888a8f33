"""JSON: one value, with a row or a member on each line.

The text is put together here, because the standard encoder would round exact decimals.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from json.encoder import encode_basestring as _string
from typing import TYPE_CHECKING, Any, BinaryIO

from htmlqs.formats.plain import as_json, fields, needs_marks
from htmlqs.formats.stream import write_text
from htmlqs.model.notation import JSON_MARKS
from htmlqs.model.objects import Marked, Object
from htmlqs.model.results import Bindings, Instances

if TYPE_CHECKING:
    from htmlqs.readers.html.tables.export import TextTable


def dumps(value: Any) -> str:
    """A plain value as JSON. The standard library's encoder cannot write a Decimal exactly."""
    if isinstance(value, str):
        return _string(value) + (JSON_MARKS[type(value)] if isinstance(value, Marked) else "")
    if isinstance(value, dict):
        return "{" + ", ".join([f"{_string(k)}: {dumps(v)}" for k, v in value.items()]) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(dumps, value)) + "]"
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return "null"
    return format(value, "f") if isinstance(value, Decimal) else str(value)


def encoded(item: Object, marks: bool) -> str:
    """An object as JSON. With `marks`, white space after a text says how its figures read."""
    return dumps(as_json(item, (lambda text: text) if marks else str))


def rows_of(result: Bindings | Instances, marks: bool) -> Iterator[str]:
    """The JSON of each row."""
    if isinstance(result, Instances):
        return (encoded(row, marks) for row in result.rows)
    keys = (_string(column).replace("%", "%%") for column in result.columns)
    template = "{" + ", ".join(f"{key}: %s" for key in keys) + "}"
    text = dumps if marks else _string
    return (
        template % tuple([text(v) if isinstance(v, str) else encoded(v, marks) for v in row])
        for row in result.rows
    )


def _block(brackets: str, members: Iterable[Iterable[str] | str], indent: str) -> Iterator[str]:
    """An array or an object with a member, given whole or in pieces, on each line."""
    yield brackets[0]
    before = first = f"\n{indent}  "
    later = f",{first}"
    for member in members:
        if isinstance(member, str):
            yield before + member
        else:
            yield before
            yield from member
        before = later
    yield brackets[1] if before is first else f"\n{indent}{brackets[1]}"


def _result(result: Bindings | Instances, marks: bool, indent: str = "") -> Iterator[str]:
    if isinstance(result, Instances) and result.gathers and (named := fields(result.rows)):
        members = (f"{_string(name)}: {encoded(value, marks)}" for name, value in named.items())
        return _block("{}", members, indent)
    return _block("[]", rows_of(result, marks), indent)


def _named(result: Bindings | Instances, marks: bool) -> Iterator[str]:
    yield f"{_string(result.name)}: "
    yield from _result(result, marks, "  ")


def results(held: Sequence[Bindings | Instances], out: BinaryIO) -> None:
    """One head is its value, and several are an object keyed by their names."""
    marks = needs_marks(held)
    named = (_named(result, marks) for result in held)
    write_text(_result(held[0], marks) if len(held) == 1 else _block("{}", named, ""), out)
    out.write(b"\n")


def _table(table: "TextTable") -> Iterator[str]:
    yield f'{{"caption": {dumps(table.caption)}, "columns": {dumps(table.columns)}, "rows": '
    yield from _block("[]", map(dumps, table.rows), "  ")
    yield "}"


def tables(found: "Sequence[TextTable]", out: BinaryIO) -> None:
    """An array of tables, each with its caption, columns and rows."""
    write_text(_block("[]", map(_table, found), ""), out)
    out.write(b"\n")
