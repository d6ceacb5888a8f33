"""An Excel workbook, with a sheet for each grid.

A text becomes a number only where the sheet then shows it as it was written, so `007` stays `007`.
"""

import io
import math
import re
from collections.abc import Sequence
from datetime import date, datetime, time
from decimal import Decimal
from functools import cache
from typing import Any, BinaryIO

import xlsxwriter

from htmlqs.errors import LimitError
from htmlqs.formats.grid import Grid, cell_text, moments
from htmlqs.formats.plain import sole
from htmlqs.model.objects import DecimalComma

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT, _LONGEST_NAME = 1_048_576, 16_384, 32_767, 31
#: A number that a spreadsheet holds exactly, which is to 15 digits, and can show as written.
_NUMBER = re.compile(r"(?!-0\.?0*$)(?!-?(?:\d\.?){16})-?(?:0|[1-9]\d*)(?:\.(\d+))?", re.ASCII)
_DIGITS = re.compile(r"\d[\d.,]*", re.ASCII)
#: A spreadsheet has no date before 1900, so such a one stays text.
_SHOWN = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss", time: "hh:mm:ss"}


def _is_number(cell: object) -> bool:
    return isinstance(cell, int | Decimal | float) and math.isfinite(cell)


def _holds_codes(texts: Sequence[str]) -> bool:
    """Whether numbers would spoil some of a column: `007`, `2.10` by `2.1`, or a German `1.234`."""
    if any(type(text) is DecimalComma and _DIGITS.fullmatch(text.lstrip("-")) for text in texts):
        return True
    figures = [_NUMBER.fullmatch(text) for text in texts if _DIGITS.fullmatch(text)]
    fractions = [figure[1] for figure in figures if figure and figure[1]]
    uneven = len(set(map(len, fractions))) > 1
    return not all(figures) or (uneven and any(each.endswith("0") for each in fractions))


def _sheet_name(wanted: str | None, taken: list[str]) -> str:
    cleaned = " ".join(re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", wanted or "").split())
    name = stem = cleaned[:_LONGEST_NAME].strip("' ") or f"Table {len(taken)}"
    count = 1
    while name.lower() in taken:
        count += 1
        name = f"{stem[: _LONGEST_NAME - 6]} {count}"
    taken.append(name.lower())
    return name


def _too_big(what: str, limit: int) -> LimitError:
    return LimitError(f"a spreadsheet holds at most {limit:,} {what}; use csv or parquet instead")


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    if len(text) > _LONGEST_TEXT:
        raise _too_big("characters in a cell", _LONGEST_TEXT)
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter takes this for its markup.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    elif text:
        sheet.write_string(row, column, text, style)


def _fill(sheet: Any, grid: Grid, bold: Any, style_of: Any) -> None:
    top = 1 if grid.columns else 0
    width = len(grid.unique_columns())
    if top + len(grid.rows) > _MOST_ROWS:
        raise _too_big("rows", _MOST_ROWS)
    if width > _MOST_COLUMNS:
        raise _too_big("columns", _MOST_COLUMNS)
    for column, heading in enumerate(grid.columns):
        _write_text(sheet, 0, column, heading, bold)
    sheet.freeze_panes(top, 0)
    for column in range(width):
        cells = [row[column] for row in grid.rows]
        texts = [cell_text(sole(cell)) for cell in cells]
        codes = _holds_codes([t for c, t in zip(cells, texts, strict=True) if not _is_number(c)])
        dates = moments(cells)
        for row, (cell, text) in enumerate(zip(cells, texts, strict=True), top):
            number = type(text) is not DecimalComma and _NUMBER.fullmatch(text)
            if _is_number(cell):
                sheet.write_number(row, column, cell)
            elif dates and (moment := dates[row - top]) and getattr(moment, "year", 1900) >= 1900:
                sheet.write_datetime(row, column, moment, style_of(_SHOWN[type(moment)]))
            elif number and (not codes or text[0] == "-"):
                places = len(number[1] or "")
                sheet.write_number(row, column, float(text), style_of(format(0, f".{places}f")))
            else:
                _write_text(sheet, row, column, text)
        longest = max(map(len, [*grid.columns[column : column + 1], *texts]), default=0)
        sheet.set_column(column, column, min(max(longest, 8), 60) + 2)


def grids(found: Sequence[Grid], out: BinaryIO) -> None:
    """A text is a number where it then shows as it was written. No text is ever a formula."""
    buffer = io.BytesIO()
    book = xlsxwriter.Workbook(buffer, {"in_memory": True})
    bold = book.add_format({"bold": True})

    @cache
    def style_of(pattern: str) -> Any:
        return book.add_format({"num_format": pattern})

    taken = ["history"]  # Excel keeps this name for itself.
    for grid in found:
        _fill(book.add_worksheet(_sheet_name(grid.name, taken)), grid, bold, style_of)
    book.close()
    out.write(buffer.getbuffer())
