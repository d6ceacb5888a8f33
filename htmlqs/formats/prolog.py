"""Prolog facts: `columns(Name, Columns)` for each grid, and `row(Name, Values)` for each row.

Names are arguments, not predicates, so that no name can be a directive or redefine a built-in.
"""

from collections.abc import Sequence
from typing import BinaryIO

from htmlqs.facts.terms import quote, unmarked_term
from htmlqs.formats.grid import Grid
from htmlqs.formats.stream import write_text


def grids(found: Sequence[Grid], out: BinaryIO) -> None:
    """A table with no caption of its own goes by its number."""
    names = [grid.name for grid in found]
    keys = [quote(n) if n and names.count(n) == 1 else str(at) for at, n in enumerate(names, 1)]
    out.write(b":- encoding(utf8).\n:- dynamic columns/2, row/2.\n")
    out.write(b":- discontiguous columns/2, row/2.\n")
    for key, grid in zip(keys, found, strict=True):
        write_text([f"columns({key}, [{', '.join(map(quote, grid.columns))}]).\n"], out)
        rows = (", ".join(map(unmarked_term, row)) for row in grid.rows)
        write_text((f"row({key}, [{row}]).\n" for row in rows), out)
