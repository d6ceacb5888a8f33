"""Parquet: one grid, with a type for each column."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, BinaryIO

from htmlqs.errors import UsageError
from htmlqs.extras import needs_extra
from htmlqs.formats.grid import Grid, cell_text, moments
from htmlqs.model.objects import Gathered, Object, Tuple

with needs_extra("parquet"):
    import pyarrow
    import pyarrow.parquet


def _array(cells: list[Object]) -> Any:
    """Computed numbers and dates are typed, sets are lists of texts, and all else is text."""
    if dates := moments(cells):
        return pyarrow.array(dates)
    kinds = set(map(type, cells)) - {type(None)}
    if kinds and kinds <= {Gathered, Tuple}:
        lists = [list(map(cell_text, c)) if isinstance(c, Gathered | Tuple) else c for c in cells]
        return pyarrow.array(lists, pyarrow.list_(pyarrow.string()))
    if kinds and kinds <= {int, Decimal, float}:
        widest: Any = float if float in kinds else Decimal if Decimal in kinds else int
        try:
            return pyarrow.array([None if cell is None else widest(cell) for cell in cells])
        except (OverflowError, pyarrow.ArrowInvalid):
            pass  # Too many digits for any of Parquet's numbers: text keeps them all.
    texts = [c if c is None or isinstance(c, str) else cell_text(c) for c in cells]
    return pyarrow.array(texts, pyarrow.string())


def grids(found: Sequence[Grid], out: BinaryIO) -> None:
    """A file has room for one grid."""
    if len(found) > 1:
        raise UsageError(
            f"a parquet file holds one table, and there are {len(found)}; "
            "pick one with --show or --match, or write them all with --out DIR"
        )
    grid = found[0] if found else Grid(None, (), ())
    names = grid.unique_columns()
    arrays = [_array([row[at] for row in grid.rows]) for at in range(len(names))]
    buffer = pyarrow.BufferOutputStream()
    pyarrow.parquet.write_table(pyarrow.table(arrays, names=names), buffer)
    out.write(buffer.getvalue())
