"""One field to be learnt: what it is in some places, and where else it will be looked for."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from htmlqs.assist.learn.markup.pages import Page, Place, Scope
from htmlqs.assist.learn.markup.texts import key


class Wanted(NamedTuple):
    """The value of a field in one example, with the places where the page has it."""

    #: One text, or a list's items, or none if the field is empty here.
    texts: Sequence[str]
    #: For each text, its places.
    places: Sequence[Sequence[Place]]
    is_list: bool = False
    #: It was pointed at, so the same text in another place will not do.
    pointed: bool = False

    @property
    def is_address(self) -> bool:
        return any(place.attribute == "href" for places in self.places for place in places)

    @property
    def elements(self) -> list[int]:
        return [place.element for places in self.places for place in places]


class Row(NamedTuple):
    """An example, as found on its page."""

    page: Page
    fields: Mapping[str, Wanted]


def differ(first: Row, second: Row) -> bool:
    """True if two examples cannot be one row."""

    def content(row: Row, column: str) -> object:
        wanted = row.fields[column]
        return wanted.elements if wanted.pointed else list(map(key, wanted.texts))

    shared = (c for c in first.fields if c in second.fields and not first.fields[c].is_list)
    return first.page is not second.page or any(
        content(first, column) != content(second, column) for column in shared
    )


class Case(NamedTuple):
    """A field's value in one page or record."""

    scope: Scope
    wanted: Wanted
    #: The places of the row's other fields. A record's fields tend to stand together.
    companions: Sequence[Sequence[int]] = ()
    #: A text of each of those fields.
    other_texts: Sequence[str] = ()


class Task(NamedTuple):
    column: str
    cases: Sequence[Case]
    #: Pages or records whose values are not known.
    evidence: Sequence[Scope]
    rejected: Sequence[Case] = ()
    #: The words of the examples' values, which a query must not lean on.
    data_words: frozenset[str] = frozenset()
    #: In some of the evidence, the text that belongs to another field.
    spoken_for: Mapping[Scope, object] = MappingProxyType({})

    @property
    def is_list(self) -> bool:
        return any(case.wanted.is_list for case in self.cases)

    @property
    def texts(self) -> list[str]:
        return [text for case in self.cases for text in case.wanted.texts]
