"""A table as plain texts, and the `header` setting that says where its headings are.

Nothing here needs the parser, so tables that were stored can be printed without loading it.
"""

from typing import NamedTuple

from htmlqs.errors import UsageError
from htmlqs.readers.html.tags import lazy_pattern

_ROWS = lazy_pattern(r"\s*(?:([1-9][0-9]{0,5})\s*[-–]\s*)?([0-9]{1,6})\s*")


class TextTable(NamedTuple):
    """A data table as it is exported. `columns` is empty if it has no column headings."""

    caption: str | None
    columns: list[str]
    rows: list[list[str]]
    #: The language that its numbers and dates are written in, if the page says.
    lang: str = ""


def header_rows(header: object) -> range | None:
    """The places of the heading rows that a user has set; None leaves them to be guessed.

    >>> header_rows(2), header_rows("3-4"), header_rows(0)
    (range(0, 2), range(2, 4), range(0, 0))
    """
    if header is None:
        return None
    found = _ROWS.fullmatch(str(header)) if isinstance(header, int | str) else None
    if not found or int(found[1] or 0) > int(found[2]):
        raise UsageError(
            "the header is a number of rows, such as 2, or 0 for none, "
            f"or the first and last of its rows, such as 2-3; not {header!r}"
        )
    return range(int(found[1] or 1) - 1, int(found[2]))
