"""Find the rows that hold a table's column headings.

Markup says so with `thead` and `th`. Without them a reader goes by looks: a bold row over plain
ones, or words and years over figures. Headings may be stacked, and have notes above them.
"""

from collections.abc import Sequence

from htmlqs.model.objects import text_of
from htmlqs.readers.html.tables.cells import (
    Cell,
    Row,
    cells_of,
    filled,
    has_values,
    heading_path,
    is_bold,
    is_full_width,
    names_row,
)
from htmlqs.readers.html.tables.figures import has_figures, is_figure, is_period
from htmlqs.readers.html.tags import lazy_pattern

_MAX_TITLES = 3
MAX_HEADING_ROWS = 8
_MAX_NAME = 60
_SAMPLE = 20  # How many rows stand for the body.
_SENTENCE = lazy_pattern(r"^(?:[*†‡]|Notes?\b)|^(?:\S+ ){4,}\S*[a-z]{3}[.!]$")
_BRACKETED = lazy_pattern(r"\([^\d].*\)")


def heading_rows(rows: list[Row], in_thead: int, typeset: bool) -> range:
    """Where the column headings are. Rows above them are titles and notes. It may be empty.

    `typeset` says that the table had spacer columns or split figures, as financial reports have.
    """
    start = 0
    most = min(len(rows), MAX_HEADING_ROWS if typeset else _MAX_TITLES)
    while start < most and _is_title(rows[start], start < in_thead):
        start += 1
    if in_thead > start:
        return range(start, in_thead)
    if start == len(rows) or _is_first_pair(rows[start:]):
        return range(0)
    first, last = start, min(start + _MAX_TITLES, len(rows) - 2)
    while first < last and _is_note(rows[first], rows[first + 1]):
        first += 1
    under_notes = _headings_at(rows, first, typeset) if first > start else None
    return under_notes or _headings_at(rows, start, typeset)


def _headings_at(rows: list[Row], start: int, typeset: bool) -> range:
    end = start
    while end < len(rows) and is_all_th(rows[end]):
        end += 1
    if end == len(rows) or end - start > MAX_HEADING_ROWS:  # Every cell is a `th`.
        is_only_row = len(rows) == 1 and len(rows[0]) > 1
        return range(start, start + 1) if end - start > 1 or is_only_row else range(0)
    if end > start:
        return range(start, end_of_stack(rows, start, end, numeric=False))
    if len(rows[0]) < 2 or start + 1 == len(rows):
        return range(0)
    first = rows[start]
    bold = _is_bold_row(first)
    may_be_pairs = len(first) < 3 and first[0].value != "" and not typeset
    if not bold and (may_be_pairs or not _may_name_columns(first)):
        return range(0)
    numeric = is_numeric(rows[start + 1 :])
    if not (bold or numeric):
        return range(0)
    end = end_of_stack(rows, start, start + 1, numeric)
    head, body = rows[start:end], rows[end : end + _SAMPLE]
    over_figures = numeric and not has_figures(first)
    if (bold and not all(map(is_bold, body[:2]))) or (over_figures and (typeset or bold)):
        return range(start, end)
    return range(start, end) if _are_words_over_figures(head, body) else range(0)


def is_numeric(rows: list[Row]) -> bool:
    """True if a good part of the rows that have values have figures."""
    valued = [row for row in rows[:_SAMPLE] if has_values(row)]
    return bool(valued) and 4 * sum(map(has_figures, valued)) >= len(valued)


def end_of_stack(rows: list[Row], start: int, end: int, numeric: bool) -> int:
    """Where the headings end that begin with `rows[start:end]`. At least one row stays data."""
    last = min(len(rows) - 1, start + MAX_HEADING_ROWS)
    while end < last:
        head = rows[start:end]
        if _goes_on(head, rows[end], numeric):
            end += 1
        elif end + 1 < last and not has_values(rows[end]) and _divides(head, rows[end + 1]):
            if not (numeric and _goes_on(head, rows[end + 1], numeric)):
                break
            end += 2  # A remark such as "in millions" stands between two rows of headings.
        else:
            break
    return end


def _goes_on(head: list[Row], row: Row, numeric: bool) -> bool:
    """True if the row under some headings is more of them."""
    if not has_values(row) or any(cell.wraps for cell in row):
        return False
    unlabelled = row[0].value == "" or row[0] is head[-1][0]
    divides, bold = _divides(head, row), is_bold(row)
    if has_figures(row):
        return divides and bold and unlabelled and is_bold(head[-1]) and not head[-1][-1].heading
    values = filled(row[1:])
    if not numeric:
        if head[-1][-1].heading:
            return divides and bold and (unlabelled or not names_each_column(head))
        return divides and (bold or unlabelled)
    if divides or unlabelled or all(_BRACKETED.fullmatch(text_of(c.value)) for c in values):
        return True
    are_periods = all(map(is_period, values))
    if any(above[0].value != "" for above in head):  # Only the years may still be missing.
        is_dated = any(is_period(cell) for above in head for cell in above[1:])
        return are_periods and not is_dated and (bold or _is_remark(row[0]))
    return bold or are_periods or _is_remark(row[0])


def _divides(head: list[Row], row: Row) -> bool:
    """True if the row tells apart two columns that have the same headings, or none."""
    paths = [heading_path(head, x) for x in range(len(row))]
    return any(
        paths[x] == paths[x - 1] and len(filled(row[x - 1 : x + 1])) == 2
        for x in range(1, len(row))
    )


def names_each_column(head: list[Row]) -> bool:
    """True if no two columns have the same headings."""
    width = len(head[0])
    return len({tuple(heading_path(head, x)) for x in range(width)}) == width


def _is_remark(cell: Cell) -> bool:
    return _BRACKETED.fullmatch(text_of(cell.value)) is not None


def _is_title(row: Row, in_head: bool) -> bool:
    """True for a full-width cell, and for a first cell with only empty ones beside it."""
    if is_full_width(row, or_alone=not in_head):
        return True
    return len(row) > 1 and not in_head and not has_values(row) and not names_row(row[0])


def _is_note(row: Row, below: Row) -> bool:
    """True for a row with a cell or two of remarks, above a row that has more cells."""
    if not (below[-1].heading or below[-1].bold or below[-1].value == ""):
        return False
    cells = filled(row)
    if len(cells) > 2 or len(cells) >= len(filled(below)) or any(cell.wraps for cell in cells):
        return False
    if is_all_th(below):
        if not any(cell.heading for cell in cells):
            return True
    elif not _is_bold_row(below):
        return False
    if row[0].value != "" and row[0] is below[0]:
        return False
    return any(_SENTENCE.search(text_of(cell.value)) for cell in cells)


def is_all_th(row: Row) -> bool:
    """True for a row of `th` that head columns."""
    cells = [cell for cell in row if cell.value != ""]
    if row[0].of_row or is_full_width(row) or not all(cell.heading for cell in cells):
        return False
    # A heading beside an empty cell is a row's, not a column's.
    return len(cells) > 1 or cells[0] is not row[0] or all(cell.heading for cell in row)


def _is_first_pair(rows: list[Row]) -> bool:
    """True if two `th` are a name and its value, like the rows below: `Code | R-100`."""
    if len(rows) < 2 or len(rows[0]) != 2 or not is_all_th(rows[0]) or rows[0][0].value == "":
        return False
    pairs = [row for row in rows[1:_SAMPLE] if not is_full_width(row)]
    if not pairs or not all(name.heading and not value.heading for name, value in pairs):
        return False
    name, value = rows[0]
    if text_of(name.value).endswith(":") and not text_of(value.value).endswith(":"):
        return True
    is_value = any(map(str.isdigit, text_of(value.value))) and not is_period(value)
    return is_figure(value) or (is_value and not all(is_figure(cell) for _, cell in pairs))


def _is_bold_row(row: Row) -> bool:
    """True for a bold row that is not a label and its value."""
    if not is_bold(row):
        return False
    cells = filled(row)
    if len(cells) < max(2, len(cells_of(row)) // 2):
        return row[0].value == "" and (len(row) == 2 or sum(cell.value != "" for cell in row) > 1)
    return not names_row(cells[0]) or names_row(cells[1])


def _may_name_columns(row: Row) -> bool:
    if not has_values(row) or any(cell.wraps for cell in row):
        return False
    if names_row(row[0]) and (len(row) < 3 or not all(map(is_period, filled(row[1:])))):
        return False
    return not has_figures(row) and not is_figure(row[0])


def _are_words_over_figures(head: list[Row], body: list[Row]) -> bool:
    """True for plain headings. The less else speaks for them, the more figures it takes."""
    names = head[-1]
    texts = [text_of(cell.value) for row in head for cell in row]
    if not names_each_column(head) or any(len(text) > _MAX_NAME for text in texts):
        return False
    if any(not heading_path(head, x) for x in range(1, len(names))):
        return False
    rows = [row for row in body if has_values(row)]
    columns = sum(_are_figures(column, len(rows)) for column in zip(*rows, strict=True))
    if names[0].value == "" or len(head) > 1 or sum(map(is_period, names[1:])) > 1:
        return columns > 0 and len(rows) > 1
    return len(rows) >= (3 if columns > 1 else 5) and columns > 0


def _are_figures(column: Sequence[Cell], rows: int) -> bool:
    cells = filled(column)
    return 2 * len(cells) > rows and 10 * sum(map(is_figure, cells)) >= 9 * len(cells)
