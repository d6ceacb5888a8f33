"""CSV and TSV as spreadsheets save them, read as a table with headings.

Each row becomes `{Port=>Dover, Berths=>007}`, as a row of an HTML table does, and cells stay
texts. The delimiter is found from the rows. Empty rows are skipped, and a title above the
headings is the table's caption.
"""

import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import Any

from htmlqs.errors import HtmlqsError
from htmlqs.model.objects import Attribute, List, Object, Url
from htmlqs.readers.data_files import as_page, decoded
from htmlqs.readers.html.limits import MAX_BYTES, check_slots
from htmlqs.readers.html.page import Page, converting
from htmlqs.readers.html.tables.cells import Cell
from htmlqs.readers.html.tables.table import Table
from htmlqs.urls import normalise

_DELIMITERS = "\t;,|"
#: An apostrophe that keeps a spreadsheet from seeing a formula is no part of the cell.
_GUARDED = ("'=", "'+", "'-", "'@")
#: How many rows the delimiter and the headings are judged by.
_SAMPLE = 100
#: Excel reads, and some programs write, a first line such as `sep=;`.
_DECLARED = re.compile(r'"?sep=(.)"?(?=[\r\n])', re.IGNORECASE)

#: The line on which a row starts, its cells up to the last that is filled, and how many it has.
_Row = tuple[int, list[str], int]


def read(body: bytes, url: str, content_type: str | None, **_: Any) -> Page:
    """A list of the rows, which are also the page's one table."""
    text = decoded(body, url, content_type)
    with converting(url):
        try:
            title, names, rows = split_table(text)
        except ValueError as error:
            raise HtmlqsError(f"{url}: {error}") from None
        values = [[*map(_value, row)] for row in rows]
        model = List([_record(names, row) for row in values])
        head = [[Cell(name, True) for name in names]]
        cells = [[Cell(value, False) for value in row] for row in values]
        tables = [Table(title or None, head, cells, model)] if names else []
        return as_page(model, title, tables=tables)


def split_table(text: str) -> tuple[str, list[str], list[list[str]]]:
    """A file's title, its headings, and its rows, as wide as those. Raises `ValueError`."""
    rows = _numbered_rows(text)
    if not rows:
        return "", [], []
    above = _rows_above_headings(rows)
    title = " ".join(cell for _, row, _ in rows[:above] for cell in row if cell)
    (_, names, written), body = rows[above], rows[above + 1 :]
    if all(count == written for _, _, count in body):  # A sheet's last columns may have no name.
        names = names + [""] * (max((len(row) for _, row, _ in body), default=0) - len(names))
    width = len(names)
    check_slots(width * len(body))
    for line, row, _ in body:
        if len(row) > width:
            raise ValueError(
                f"line {line} has {len(row)} cells, and the headings have {width}; "
                "put quotes around a cell that holds the delimiter, or name every column"
            )
    blank = 0  # A sheet may start in its second column.
    while not names[blank] and not any(row[blank] for _, row, _ in body):
        blank += 1
    return title, names[blank:], [row[blank:] + [""] * (width - len(row)) for _, row, _ in body]


def all_rows(text: str) -> list[list[str]]:
    """Every row that is not empty, as wide as the widest. Raises `ValueError`."""
    rows = [row for _, row, _ in _numbered_rows(text)]
    width = max(map(len, rows), default=0)
    check_slots(width * len(rows))
    return [row + [""] * (width - len(row)) for row in rows]


def _numbered_rows(text: str) -> list[_Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    declared = _DECLARED.match(text)
    text = text[declared.end() :] if declared else text
    return _rows(text, declared[1] if declared else _delimiter(text))


def _reader(text: str, delimiter: str, strict: bool) -> Any:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _delimiter(text: str) -> str:
    """The delimiter that gives the most rows one same width. A comma may be a decimal mark."""

    def rows_alike(delimiter: str) -> tuple[int, int]:
        rows = [*islice(filter(any, _reader(text[: 1 << 18], delimiter, False)), _SAMPLE)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        width, count = widths.most_common(1)[0] if widths else (0, 0)
        return (count, width if delimiter != "," else width // 2) if count else (0, 0)

    best = max(_DELIMITERS, key=rows_alike)
    count = rows_alike(best)[0]
    lines = len(text[: 1 << 18].split("\n", 3))
    return best if count > 1 or (count and lines < 3) else ","


def _rows(text: str, delimiter: str) -> list[_Row]:
    reader = _reader(text, delimiter, strict=True)
    rows: list[_Row] = []
    line = 1
    try:
        for cells in reader:
            row = [cell.strip()[cell.startswith(_GUARDED) :] for cell in cells]
            while row and not row[-1]:
                row.pop()
            if row:
                rows.append((line, row, len(cells)))
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"line {line} has a quoted cell that is not closed where it ends"
        ) from None
    return rows


def _rows_above_headings(rows: list[_Row]) -> int:
    """A title or a remark starts in the first column, and fills at most half of the columns."""
    sample = [row for _, row, _ in rows[:_SAMPLE]]
    width = max(Counter(map(len, sample)).items(), key=lambda item: item[::-1])[0]
    for number, row in enumerate(sample):
        if sum(map(bool, row)) * 2 > width or (not row[0] and len(row) == width):
            return number
    return 0


def _value(text: str) -> str:
    if text.startswith(("http://", "https://")) and " " not in text and (url := normalise(text)):
        return Url(url) if url.startswith(text) else text
    return text


def _record(names: list[str], row: list[str]) -> Object:
    pairs = zip(names, row, strict=True)
    return List([Attribute(name, value, None) if name else value for name, value in pairs])
