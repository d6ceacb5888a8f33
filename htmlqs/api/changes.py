"""The rows that were added, removed and changed since a result was saved.

The new result is written in the saved file's format and read back, so that both sides have lost
the same details. A CSV file, say, keeps no link's address, and that is no change.
"""

import io
from collections.abc import Hashable, Sequence
from pathlib import Path

from htmlqs.errors import UsageError, suggestion
from htmlqs.formats import format_of, write_results
from htmlqs.formats.grid import Grid
from htmlqs.formats.json import dumps
from htmlqs.formats.plain import fields, plain, sole
from htmlqs.model.objects import Attribute, Gathered, Link, List, Object, text_of
from htmlqs.model.results import Bindings
from htmlqs.model.saved import read_saved
from htmlqs.readers.csv import split_table
from htmlqs.readers.data_files import decoded

FORMATS = ("csv", "json", "jsonl", "cm")

_Row = tuple[Object, ...]


def saved_format(path: Path) -> str:
    """The format of a file that changes can be taken against."""
    if (format := format_of(path)) not in FORMATS:
        names = ", ".join(f".{name}" for name in FORMATS)
        raise UsageError(f"to compare with {path}, its name must end in one of {names}")
    return str(format)


def changes(now: Grid, path: Path, saved: bytes, key: Sequence[str], whole: bool) -> Bindings:
    """The rows that differ, with the columns `Change` and `Was`.

    Unless the new result is `whole`, a row that it lacks may be on a page that was not read.
    """
    columns, format = now.unique_columns(), saved_format(path)
    places = [_place(name.removeprefix("$"), columns) for name in key] or range(len(columns))
    written = io.BytesIO()
    write_results([Bindings("", tuple(columns), [*map(tuple, now.rows)])], format, written)
    old = _rows(saved, format, columns, path)
    new = _rows(written.getvalue(), format, columns, path)
    # A CSV file has nothing to show for a row whose cells are all empty.
    shown = now.rows if len(new) == len(now.rows) else new
    old_left, new_left = dict(enumerate(old)), dict(enumerate(new))
    _pair_off(old_left, new_left, range(len(columns)))
    paired = _pair_off(old_left, new_left, places)
    rows: list[_Row] = []
    for number in sorted([*paired, *new_left]):
        was = _differences(columns, paired[number], new[number]) if number in paired else None
        rows.append(("added" if was is None else "changed", *shown[number], was))
    rows += [("removed", *row, None) for row in old_left.values() if whole]
    names = Grid(None, [*columns, "Change", "Was"], ()).unique_columns()
    if not key:  # Without a key a row cannot change, but only go and come.
        return Bindings("changes", (names[-2], *columns), [row[:-1] for row in rows])
    return Bindings("changes", (names[-2], *columns, names[-1]), rows)


def _place(name: str, columns: list[str]) -> int:
    if name not in columns:
        hint = suggestion(name, columns) or f"; there are: {', '.join(columns)}"
        raise UsageError(f"the key {name} is no column of the result{hint}")
    return columns.index(name)


def _rows(content: bytes, format: str, columns: list[str], path: Path) -> list[_Row]:
    """A saved result's rows, with their cells in the order of the columns."""
    text = decoded(content, str(path), None)
    records: list[dict[str, Object] | None]
    try:
        if format == "csv":
            _, names, cells = split_table(text)
            records = [dict(zip(names, row, strict=True)) for row in cells]
        else:
            records = _records(read_saved(text), columns) if text.strip() else []
    except (ValueError, UsageError) as error:
        raise UsageError(f"cannot read {path}: {error}") from None
    for record in records:
        if record is None or record.keys() != set(columns):
            held = f"the columns {', '.join(record)}" if record else "rows of another shape"
            raise UsageError(f"{path} has {held}, and this result has {', '.join(columns)}")
    return [tuple(record[name] for name in columns) for record in records if record]


def _records(saved: Object, columns: list[str]) -> list[dict[str, Object] | None]:
    """A row of one column may have been saved as a bare value, and one row as no list."""
    rows = saved.items if isinstance(saved, List) else [saved]
    if len(columns) > 1 and (only := fields(rows)) and only.keys() == set(columns):
        return [only]

    def record(row: Object) -> dict[str, Object] | None:
        named = fields(row.items if isinstance(row, List) else [row])
        if len(columns) == 1 and not (named and columns[0] in named):
            return {columns[0]: row}
        if named is None and isinstance(row, List) and len(row.items) == len(columns):
            return dict(zip(columns, row.items, strict=True))
        return named

    return [record(sole(row)) for row in rows]


def _value(cell: Object) -> Hashable:
    return (dumps(plain(cell)),) if isinstance(cell, Attribute | Link | List) else text_of(cell)


def _pair_off(old: dict[int, _Row], new: dict[int, _Row], at: Sequence[int]) -> dict[int, _Row]:
    """Take out the rows that agree in some columns. Gives the old row for each new one's number."""
    waiting: dict[Hashable, list[int]] = {}
    for number, row in reversed(old.items()):
        waiting.setdefault(tuple(_value(row[place]) for place in at), []).append(number)
    paired = {}
    for number, row in [*new.items()]:
        if partners := waiting.get(tuple(_value(row[place]) for place in at)):
            paired[number] = old.pop(partners.pop())
            del new[number]
    return paired


def _differences(columns: list[str], old: _Row, new: _Row) -> Object:
    cells = zip(columns, old, new, strict=True)
    changed = [Attribute(name, was) for name, was, now in cells if _value(was) != _value(now)]
    return Gathered([*changed])
