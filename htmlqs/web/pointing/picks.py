"""What the user has clicked, as the browser sends it.

Each column has the clicks that gave it a value or rejected one. The switches say which pages and
records the query is to range over.
"""

from typing import Any, NamedTuple, TypeVar

from htmlqs.errors import UsageError

_T = TypeVar("_T")


class Click(NamedTuple):
    page: str
    #: That of the `OpenPage` clicked on. If the page has changed since, only the text counts.
    version: str
    #: What was shown as the value: a text, or an address.
    text: str
    #: In the tree, the name that stands before the value.
    label: str
    element: int | None
    #: In the tree, the path of the value; or of a list, if it `is_whole` and all of it is meant.
    path: list[object] | None
    is_whole: bool
    is_address: bool
    #: The value is only a part of the element's text.
    is_part: bool
    is_rejected: bool
    #: The page with the list, if this page was reached from one of its records.
    linked_from: str | None


class Column(NamedTuple):
    #: Empty until a name has been suggested.
    name: str
    clicks: list[Click]
    #: Its one click may yet turn out to be a second example of another column.
    is_undecided: bool


class Picks(NamedTuple):
    columns: list[Column]
    #: None leaves it to the learner.
    records: bool | None
    next_pages: bool
    whole_site: bool


def read_picks(given: object) -> Picks:
    """Picks from JSON. Anything of the wrong shape is refused."""
    columns = list(map(_column, _listed(given, "columns")))
    if any(column.clicks[0].is_rejected for column in columns):
        raise UsageError("a column starts with a value that it is to take")
    switches = (bool(_optional(given, name, bool)) for name in ("nextPages", "wholeSite"))
    return Picks(columns, _optional(given, "records", bool), *switches)


def _column(given: object) -> Column:
    name, clicks = _optional(given, "name", str) or "", _listed(given, "clicks")
    return Column(name, list(map(_click, clicks)), bool(_optional(given, "undecided", bool)))


def _click(given: object) -> Click:
    page, version, text, label = (
        _optional(given, key, str) or "" for key in ("page", "version", "text", "label")
    )
    whole, address, part, rejected = (
        bool(_optional(given, key, bool)) for key in ("whole", "address", "part", "rejected")
    )
    place = _optional(given, "element", int), _optional(given, "path", list)
    linked_from = _optional(given, "linkedFrom", str)
    return Click(page, version, text, label, *place, whole, address, part, rejected, linked_from)


def _listed(given: object, name: str) -> list[Any]:
    if members := _optional(given, name, list):
        return members
    raise UsageError(f"the picks need some `{name}`")


def _optional(given: object, name: str, kind: type[_T]) -> _T | None:
    value = given.get(name) if isinstance(given, dict) else None
    if value is not None and not isinstance(value, kind):
        raise UsageError(f"`{name}` must be of type {kind.__name__}")
    return value
