"""Aligned columns of plain text, for reading."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import BinaryIO

from htmlqs.formats.grid import Grid, cell_text
from htmlqs.formats.stream import harmless, write_text
from htmlqs.model.objects import Object

#: A longer cell is written whole, but does not widen its column.
_WIDEST = 100
#: Anything but Latin, Greek and Cyrillic letters, punctuation and currency signs.
_UNCERTAIN_WIDTH = re.compile("[^ -\u02ff\u0370-\u0482\u2010-\u2027\u2030-\u205e\u20a0-\u20bf]")


def _one_line(cell: Object) -> str:
    text = cell_text(cell)
    return text if text.isprintable() else harmless(" ".join(text.split()))


def _width(text: str) -> int:
    if text.isascii() or not _UNCERTAIN_WIDTH.search(text):
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(text))


def _column(heading: str | None, cells: Sequence[Object]) -> list[str]:
    """The lines of one column, all as wide. Computed numbers stand to the right."""
    texts = [c if isinstance(c, str) and c.isprintable() else _one_line(c) for c in cells]
    if heading is not None:
        texts.insert(0, _one_line(heading))
    widths = list(map(len if all(map(str.isascii, texts)) else _width, texts))
    width = max((each for each in widths if each <= _WIDEST), default=_WIDEST)
    if all(cell is None or hasattr(cell, "real") for cell in cells):
        lines = [" " * (width - each) + text for text, each in zip(texts, widths, strict=True)]
    else:
        lines = [text + " " * (width - each) for text, each in zip(texts, widths, strict=True)]
    if heading is not None:
        lines.insert(1, "-" * width)
    return lines


def lines(found: Sequence[Grid]) -> Iterator[str]:
    """Several grids each stand under their name. A question with no variables is true or false."""
    for number, grid in enumerate(found):
        if number:
            yield "\n"
        if len(found) > 1 and grid.name:
            yield f"{_one_line(grid.name)}:\n"
        if not grid.columns and not any(grid.rows):
            yield "true\n" if grid.rows else "false\n"
            continue
        width = len(grid.columns) or len(grid.rows[0])
        columns = [
            _column(heading, [row[at] for row in grid.rows])
            for at, heading in zip_longest(range(width), grid.columns)
        ]
        for parts in zip(*columns, strict=True):
            yield "  ".join(parts).rstrip(" ") + "\n"


def grids(found: Sequence[Grid], out: BinaryIO) -> None:
    """Write the grids for reading."""
    write_text(lines(found), out)
