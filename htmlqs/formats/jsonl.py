"""JSON Lines: one row a line."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, BinaryIO

from htmlqs.formats.grid import Grid
from htmlqs.formats.json import dumps, rows_of
from htmlqs.formats.plain import needs_marks
from htmlqs.formats.stream import write_text
from htmlqs.model.results import Bindings, Instances

if TYPE_CHECKING:
    from htmlqs.readers.html.tables.export import TextTable


def _lines(rows: Iterable[str], before: str, after: str, out: BinaryIO) -> None:
    write_text((f"{before}{row}{after}\n" for row in rows), out)


def results(held: Sequence[Bindings | Instances], out: BinaryIO) -> None:
    """Where there are several heads, each line is `{"name": row}`."""
    marks = needs_marks(held)
    for result in held:
        around = ("", "") if len(held) == 1 else (f"{{{dumps(result.name)}: ", "}")
        _lines(rows_of(result, marks), *around, out)


def tables(found: "Sequence[TextTable]", out: BinaryIO) -> None:
    """Rows keyed by their headings. Where there are several tables, each line says whose it is."""
    for number, table in enumerate(found, 1):
        rows: Iterable[str] = map(dumps, table.rows)
        if table.columns:
            columns = Grid(None, table.columns, ()).unique_columns()
            rows = (dumps(dict(zip(columns, row, strict=False))) for row in table.rows)
        whose = f'{{"table": {number}, "caption": {dumps(table.caption)}, "row": '
        _lines(rows, *(("", "") if len(found) == 1 else (whose, "}")), out)
