"""Turn clicks into a lesson for the learner, and its draft into what the page shows.

The learner writes the query. This module only says which pages it may study, and whether the query
must name a page of its own in order to give the same rows from the sources served.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any

from htmlqs.assist.learn import Draft, Example, Lesson, Pick, suggest_name, synthesise
from htmlqs.assist.learn.data_files import column_at, query_for
from htmlqs.assist.learn.lesson import Reader, Value
from htmlqs.assist.learn.names import variable
from htmlqs.crawl.addresses import WEB, origin_of
from htmlqs.errors import UsageError
from htmlqs.readers.html.document import Document
from htmlqs.web.pointing.alignment import texts_in
from htmlqs.web.pointing.opened import OpenPages
from htmlqs.web.pointing.picks import Click, Picks
from htmlqs.web.pointing.tree import at
from htmlqs.web.sources.listing import Listing
from htmlqs.web.sources.served import Served

_MOST_MARKS = 5000


class Teacher:
    """Threads share one, and take turns: the learner keeps what it has found out about a page."""

    def __init__(self, served: Served, listing: Listing, pages: OpenPages) -> None:
        self._served, self._listing, self._pages = served, listing, pages
        self._lock = threading.Lock()
        self._last: tuple[Lesson, Draft] | None = None

    def learn(self, picks: Picks, shown: str, check: Callable[[], None]) -> dict[str, Any]:
        """The query, its columns' names, and what it takes on the page `shown`.

        If the newest click is only a second example of some column, this says which it `continues`.
        `check` is called between steps, and raises if the answer is no longer wanted.
        """

        def read(url: str) -> Document | None:
            check()
            return self._pages.document(url)

        with self._lock:
            check()
            if self._pages.get(_first_page(picks)).document is None:
                return self._from_data(picks, shown)
            if (column := self._continued(picks, read)) is not None:
                return {"continues": column}
            if picks.whole_site and (first := _first_page(picks)).startswith(WEB):
                self._served.survey(first, lambda _: check())
            lesson = self._lesson(picks)
            if self._last is None or self._last[0] != lesson:
                try:
                    self._last = lesson, synthesise(lesson, read)
                except UsageError as error:  # Its message speaks of the columns by these names.
                    return {"names": self._names(picks), "refusal": str(error)}
            draft = self._last[1]
            return {
                "text": draft.query,
                "names": draft.columns,
                "notes": draft.notes,
                "unmet": draft.unmet,
                "records": draft.records is not None,
                "taken": _marks(draft, read(shown)),
            }

    def _from_data(self, picks: Picks, shown: str) -> dict[str, Any]:
        """As `learn`, for a data file. A column is a path, so its first click says it all."""
        url = _first_page(picks)
        page, found = self._pages.get(url), []
        for click in (column.clicks[0] for column in picks.columns):
            if (click.page, click.version) != (url, page.version) or click.path is None:
                raise UsageError("the picks are of another file, or it has changed; start again")
            found.append(column_at(page.model, at(page.model, click.path)[0]))
        if found[-1] in found[:-1]:
            return {"continues": found.index(found[-1])}
        names: list[str] = []
        for column, own in zip(picks.columns, found, strict=True):
            names.append(variable(column.name or own.label, names))
        start = None if picks.whole_site and url in self._served.urls else self._start(url, False)
        model = self._pages.get(shown).model
        marks = [
            {"column": number, "path": path}
            for number, column in enumerate(found)
            for path, _ in islice(column.values(model), _MOST_MARKS)
        ]
        text = query_for(page.model, dict(zip(names, found, strict=True)), start)
        return {"text": text, "names": names, "records": True, "taken": marks}

    def _continued(self, picks: Picks, read: Reader) -> int | None:
        """The column that the newest click would be named as, and in, if it took every record."""
        *earlier, newest = picks.columns
        click = newest.clicks[0]
        if not (earlier and newest.is_undecided) or click.element is None:
            return None
        name = self._name(click, [])
        alike = [at for at, each in enumerate(earlier) if self._name(each.clicks[0], []) == name]
        if not alike:
            return None
        lesson = self._lesson(Picks(earlier, True, False, False))._replace(evidence=())
        with suppress(UsageError):
            for mark in _marks(synthesise(lesson, read), self._document(click)):
                is_here = mark.get("element", 0) <= click.element <= mark.get("last", -1)
                if is_here and mark["text"] == click.text and mark["column"] in alike:
                    return int(mark["column"])
        return None

    def _lesson(self, picks: Picks) -> Lesson:
        examples: list[Example] = []
        rejected: list[Example] = []
        for name, column in zip(self._names(picks), picks.columns, strict=True):
            for click in column.clicks:
                example = Example(click.page, {name: self._value(click)}, click.linked_from)
                (rejected if click.is_rejected else examples).append(example)
        page = _first_page(picks)
        return Lesson(
            examples,
            self._listing.near(page),
            rejected,
            records=picks.records,
            next_pages=picks.next_pages,
            whole_site=picks.whole_site,
            start=self._start(page, picks.whole_site),
        )

    def _names(self, picks: Picks) -> list[str]:
        names = [column.name for column in picks.columns]
        for number, column in enumerate(picks.columns):
            if not column.name:
                names[number] = self._name(column.clicks[0], [*filter(None, names)])
            elif names.count(column.name) > 1:
                raise UsageError(f"two columns are called {column.name}")
        return names

    def _name(self, click: Click, taken: list[str]) -> str:
        if not click.label and isinstance(value := self._value(click), Pick):
            return suggest_name(self._document(click), value, taken)
        return variable(click.label or "Text", taken)

    def _document(self, click: Click) -> Document:
        if document := self._pages.get(click.page).document:
            return document
        raise UsageError("values of a web page and of a data file cannot be picked together")

    def _value(self, click: Click) -> Value:
        page, document = self._pages.get(click.page), self._document(click)
        if page.version != click.version:
            return click.text
        if click.is_whole:
            return [text for _, text in texts_in(at(page.model, click.path or ())[1], names=False)]
        if click.element is None:
            return click.text
        if not 0 <= click.element < len(document.elements):
            raise UsageError("that place is not in the page; open the page again")
        return Pick(click.element, click.is_address, click.text if click.is_part else None)

    def _start(self, page: str, whole_site: bool) -> str | None:
        """The page for the query to name, or None if the sources served are the pages meant."""
        urls = self._served.urls
        if not whole_site:
            return None if urls == [page] else page
        is_stored = page not in urls and page in self._listing.sources()  # As in a WARC file.
        if is_stored or not page.startswith(WEB):
            return None
        sites = [url for url in urls if url.startswith(WEB)]
        return next((url for url in sites if origin_of(url) == origin_of(page)), page)


def _first_page(picks: Picks) -> str:
    click = picks.columns[0].clicks[0]
    return click.linked_from or click.page


def _marks(draft: Draft, document: Document | None) -> list[dict[str, Any]]:
    """What is taken, each with the numbers of its element and of the `last` one inside that."""
    marks = []
    for taken in draft.taken(document)[:_MOST_MARKS] if document else ():
        mark = {"column": draft.columns.index(taken.column), "text": taken.text}
        if document and taken.element is not None:
            last = document.number(document.elements[taken.element].css("*")[-1])
            mark |= {"element": taken.element, "last": last}
        marks.append(mark)
    return marks
