"""CSV, as RFC 4180 has it and as a spreadsheet needs it."""

import csv
import io
import re
from collections.abc import Sequence
from typing import BinaryIO

from htmlqs.formats.grid import Grid, cell_text
from htmlqs.formats.stream import write_text
from htmlqs.model.objects import Object

_RISKY_START = frozenset("=+-@＝＋－＠ \t\r\n")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_ONLY_A_VALUE = re.compile(r"[+-]([$£€¥]?[\d.,]+([eE][+-]?\d+)?%?)?")


def _inert(cell: Object) -> str:
    """A cell's text, after an apostrophe if a spreadsheet would take it for a formula."""
    text = cell_text(cell)
    return f"'{text}" if _FORMULA.match(text) and not _ONLY_A_VALUE.fullmatch(text) else text


def grids(found: Sequence[Grid], out: BinaryIO) -> None:
    """Several grids stand one under another, each after an empty row and its name."""
    buffer = io.StringIO(newline="")
    writer = csv.writer(buffer)
    for number, grid in enumerate(found):
        if number:
            writer.writerow([])
        if len(found) > 1 and grid.name:
            writer.writerow([_inert(grid.name)])
        if grid.columns:
            writer.writerow(map(_inert, grid.columns))
        writer.writerows(
            [c if isinstance(c, str) and c[:1] not in _RISKY_START else _inert(c) for c in row]
            for row in grid.rows
        )
    text = buffer.getvalue()
    # Without a byte order mark, Excel reads UTF-8 as the system's old code page.
    if not text.isascii() and not out.isatty():
        out.write(b"\xef\xbb\xbf")
    write_text([text], out)
