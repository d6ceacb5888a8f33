"""Cut a table where its column headings change, and drop those that are only repeated.

In `Item | Price`, `tea | 3`, `Item | Weight`, `rope | 500`, the 500 is a weight and no price.
"""

from htmlqs.model.objects import text_of
from htmlqs.readers.html.tables.cells import Row, filled, has_values, is_bold, is_full_width, starts
from htmlqs.readers.html.tables.figures import has_figures, is_period
from htmlqs.readers.html.tables.headings import (
    MAX_HEADING_ROWS,
    end_of_stack,
    is_all_th,
    is_numeric,
    names_each_column,
)
from htmlqs.readers.html.tables.table import Part


def parts_of(head: list[Row], body: list[Row], typeset: bool) -> list[Part]:
    """The rows under each set of headings."""
    by_th = all(cell.heading for cell in filled(head[0]))
    numeric = typeset and is_numeric(body)
    parts: list[Part] = []
    start = 0
    for at, row in enumerate(body[:-1]):
        if at <= start or not (numeric or row[-1].heading or row[-1].bold):
            continue
        if by_th and not is_all_th(row):
            continue
        if has_figures(row) or not (by_th or _looks_like(row, head, numeric)):
            continue
        end, last = at + 1, min(len(body), at + MAX_HEADING_ROWS)
        while by_th and end < last and is_all_th(body[end]) and not has_figures(body[end]):
            end += 1
        end = end_of_stack(body, at, end, numeric)
        new = _completed(body[at:end], head)
        if new and end < len(body) and _is_data(body[end], numeric):
            if _texts(new) == _texts(head):
                continue
            parts.append(Part(head, without_repeats(head, body[start:at])))
            head, start = new, end
    return [*parts, Part(head, without_repeats(head, body[start:]))]


def _looks_like(row: Row, head: list[Row], numeric: bool) -> bool:
    """True for a row of `td` that is written as the headings are, and not just a record in bold."""
    if not has_values(row):
        return False
    names = {(x, text_of(c.value)) for above in head for x, c in enumerate(above) if c.value != ""}
    known = [(x, text_of(cell.value)) in names for x, cell in enumerate(row) if cell.value != ""]
    if not numeric:
        return is_bold(row) and is_bold(head[-1]) and any(known)
    unlabelled = row[0].value == ""
    if is_bold(row):
        return unlabelled or any(known)
    return (unlabelled or known[0] or all(known[1:])) and (
        all(map(is_period, filled(row[1:]))) or all(known[-2:])
    )


def _completed(new: list[Row], head: list[Row]) -> list[Row] | None:
    """New headings name every column, or replace only the upper rows of the old ones."""
    if len(new) < len(head) and [*map(_spans, new)] == [*map(_spans, head[: len(new)])]:
        return new + head[len(new) :]
    if all(cell.value != "" for cell in new[-1][1:]) and len(filled(new[-1])) > 1:
        return new if names_each_column(new) else None
    return None


def _is_data(row: Row, numeric: bool) -> bool:
    return numeric or is_full_width(row) or not is_bold(row)


def _spans(row: Row) -> list[int]:
    return [x if cell.value != "" else -1 for x, cell in zip(starts(row), row, strict=True)][1:]


def _texts(rows: list[Row]) -> list[list[str]]:
    return [[text_of(cell.value) for cell in row] for row in rows]


def without_repeats(head: list[Row], body: list[Row]) -> list[Row]:
    """A heading row that is repeated further down is no data row."""
    headings = _texts(head)
    firsts = {texts[0] for texts in headings}

    def repeats(row: Row) -> bool:
        alike = len(row) > 1 or row[0].heading == head[0][0].heading
        return alike and _texts([row])[0] in headings and any(map(text_of, (c.value for c in row)))

    return [row for row in body if text_of(row[0].value) not in firsts or not repeats(row)]
