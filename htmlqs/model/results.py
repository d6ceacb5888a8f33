"""What one head of a query holds when the run is done.

The engine builds these and the formats write them, so neither needs to know the other.
"""

from typing import NamedTuple, TypeAlias

from htmlqs.model.objects import Object


class Bindings(NamedTuple):
    """The answer to a short form or to WQL: a row of values for each solution."""

    name: str
    columns: tuple[str, ...]
    rows: list[tuple[Object, ...]]


class Instances(NamedTuple):
    """The answer of a head, with its sets gathered.

    With `gathers`, the head is a set of one member and `rows` are the members of that set.
    `columns` names the members of a record or a tuple (else the one column), even with no rows.
    """

    name: str
    columns: tuple[str, ...]
    rows: list[Object]
    gathers: bool


class Copy(NamedTuple):
    """The answer of `name : $X :- URL : $X`: the page's own bytes."""

    name: str
    content: bytes


Result: TypeAlias = Bindings | Instances | Copy
