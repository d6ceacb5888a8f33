"""The work in progress on one lesson: the pages opened, the examples found, and the draft."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from htmlqs.assist.learn.draft import Draft
from htmlqs.assist.learn.fields.ranking import Field, learn_fields
from htmlqs.assist.learn.lesson import Example, Reader
from htmlqs.assist.learn.locating import locate
from htmlqs.assist.learn.markup.pages import Page, Place, Scope, page_of
from htmlqs.assist.learn.markup.tasks import Case, Row, Task
from htmlqs.assist.learn.markup.texts import words
from htmlqs.errors import UsageError
from htmlqs.urls import without_fragment

#: A field's ways are compared on at most this many records.
_MOST_RECORDS = 60

_Item = TypeVar("_Item")


def spread(items: Sequence[_Item], most: int) -> list[_Item]:
    """At most so many items, evenly spaced from the first to the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(at * (len(items) - 1) / (most - 1))] for at in range(most)]


class Study:
    def __init__(self, draft: Draft, read: Reader) -> None:
        self.draft = draft
        self._read = read
        #: Each address that was tried, with its page if it could be read.
        self.opened: dict[str, Page | None] = {}
        self.rejected: list[Row] = []
        #: The words of the examples' values, which the query must not spell.
        self.data_words: frozenset[str] = frozenset()

    def open(self, url: str) -> Page | None:
        url = without_fragment(url)
        if url not in self.opened:
            document = self._read(url)
            known = self.opened.get(document.url) if document else None
            self.opened[url] = known or (page_of(document) if document else None)
        return self.opened[url]

    def row(self, example: Example) -> Row:
        """An example with those of its values that its page has."""
        page = self.open(example.page)
        if page is None:
            raise UsageError(f"{example.page} cannot be read as an HTML page")
        found = {column: locate(page, value) for column, value in example.values.items()}
        return Row(page, {column: wanted for column, wanted in found.items() if wanted})

    def note_words(self, rows: Iterable[Row]) -> None:
        """Add to `data_words`. The words of long lists and of prose are everyone's words."""
        fields = [each for row in rows for each in row.fields.values() if not each.is_address]
        for wanted in fields:
            found = words(" ".join(wanted.texts))
            if len(found) < (30 if wanted.is_list else 80):
                self.data_words |= {word for word in found if len(word) > 2}

    def scope(self, row: Row) -> Scope:
        records = self.draft.records
        return records.holding(row) if records else Scope(row.page)

    def scopes(self) -> list[Scope]:
        return [scope for page in self.draft.pages for scope in self.draft.scopes(page)]

    def fields(self, rows: Sequence[tuple[Scope, Row]], scopes: Sequence[Scope]) -> list[Field]:
        """Each column that some rows have a value for, as learnt from them and from `scopes`."""
        tasks = []
        for column in dict.fromkeys(c for _, r in rows for c, w in r.fields.items() if w.texts):
            cases = [_case(scope, row, column) for scope, row in rows if column in row.fields]
            known = {case.scope for case in cases}
            evidence = spread([scope for scope in scopes if scope not in known], _MOST_RECORDS)
            rejected = [
                Case(scope, row.fields[column])
                for row in self.rejected
                for scope in scopes
                if column in row.fields and scope.page is row.page
            ]
            tasks.append(Task(column, cases, evidence, rejected, self.data_words))
        return learn_fields(tasks)


def _case(scope: Scope, row: Row, column: str) -> Case:
    """A field of an example. In a record, its places are those inside, or else the nearest."""
    page, record, _ = scope

    def near(places: Sequence[Place]) -> Sequence[Place]:
        inside = [place for place in places if page.holds(record, place.element)]
        return inside or sorted(places, key=lambda place: abs(place.element - (record or 0)))[:2]

    wanted = row.fields[column]
    # Of a list, the item with the fewest places says best where the list is.
    companions = [
        [place.element for place in min(filter(None, other.places), key=len)]
        for name, other in row.fields.items()
        if name != column and other.elements and record is None
    ]
    texts = [max(w.texts, key=len) for name, w in row.fields.items() if name != column and w.texts]
    return Case(scope, wanted._replace(places=list(map(near, wanted.places))), companions, texts)
