"""CSV, as RFC 4180 has it and as a spreadsheet needs it.

A spreadsheet runs a cell that starts with `=`, and misreads accents in a file with no byte order
mark. So such cells get an apostrophe, and files that need it get the mark.
"""

import csv
import io
import re
from collections.abc import Sequence
from itertools import product
from typing import BinaryIO

from htmlqs.formats.grid import Grid, Rows, cell_text
from htmlqs.formats.plain import columns_of, sole
from htmlqs.formats.stream import write_text
from htmlqs.model.conventions import is_open, misread, with_decimal_point
from htmlqs.model.objects import DecimalComma, Object

_BATCH = 256
_RISKY_START = "=+-@＝＋－＠ \t\r\n"
_RISKY_CELL = re.compile(f",[{re.escape(_RISKY_START)}]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_ONLY_A_VALUE = re.compile(r"[+-]([$£€¥]?[\d.,]+([eE][+-]?\d+)?%?)?")


def _inert(cell: Object) -> str:
    """A cell's text, after an apostrophe if a spreadsheet would take it for a formula."""
    text = cell_text(cell)
    return f"'{text}" if _FORMULA.match(text) and not _ONLY_A_VALUE.fullmatch(text) else text


def _joined(rows: Rows) -> str | None:
    """The lines of some rows, if all their cells are texts that can stand as they are."""
    try:
        text = "\n".join(map(",".join, rows))  # type: ignore[arg-type]
    except TypeError:
        return None
    cells = "," + text.replace("\n", ",")
    if cells.count(",") != sum(map(len, rows)) or '"' in text or "\r" in text:
        return None
    if _RISKY_CELL.search(cells) or (len(rows[0]) == 1 and ",," in f"{cells},"):
        return None
    return text.replace("\n", "\r\n") + "\r\n"


def _quoted(rows: Rows) -> str:
    buffer = io.StringIO(newline="")
    csv.writer(buffer).writerows(
        [c if isinstance(c, str) and c[:1] not in _RISKY_START else _inert(c) for c in row]
        for row in rows
    )
    return buffer.getvalue()


def _unambiguous(rows: Rows) -> Rows:
    """CSV has no marks. If a column does not show that its `1.234` is 1234, it is respelt."""
    doubtful = {
        at
        for at, column in enumerate(columns_of(rows))
        if any(type(text) is DecimalComma and is_open(text) for text in misread(column))
    }
    respelt = [*map(list, rows)] if doubtful else []
    for row, at in product(respelt, doubtful):
        row[at] = with_decimal_point(cell_text(sole(row[at])))
    return respelt or rows


def _is_empty_file(out: BinaryIO) -> bool:
    """A file that the shell opened with `>>` is at offset 0 until it is written to."""
    if not out.seekable() or out.isatty():
        return False
    here, size = out.tell(), out.seek(0, io.SEEK_END)
    out.seek(here)
    return size == 0


def grids(found: Sequence[Grid], out: BinaryIO) -> None:
    """Several grids stand one under another, each after an empty row and its name."""
    pieces = []
    for number, grid in enumerate(found):
        above: list[Sequence[str]] = [[]] if number else []
        above += [[grid.name]] if len(found) > 1 and grid.name else []
        above += [grid.columns] if grid.columns else []
        pieces.append(_quoted(above))
        body = _unambiguous(grid.rows)
        for start in range(0, len(body), _BATCH):
            rows = body[start : start + _BATCH]
            pieces.append(_joined(rows) or _quoted(rows))
    # Without a byte order mark, Excel reads UTF-8 as the system's old code page. A program at
    # the end of a pipe would take the mark for part of the first column's name.
    if not all(map(str.isascii, pieces)) and _is_empty_file(out):
        out.write(b"\xef\xbb\xbf")
    write_text(pieces, out)
