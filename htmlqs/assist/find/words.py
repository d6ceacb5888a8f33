"""Queries for the places where some words stand in a page."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from htmlqs.assist.find import captures, places, unseen
from htmlqs.assist.find.paths import Path, at, descend, naming
from htmlqs.assist.find.pattern import Pattern
from htmlqs.assist.find.places import Spot
from htmlqs.assist.find.reduce import Reducer
from htmlqs.assist.find.siblings import generalised
from htmlqs.assist.find.trials import Ask, asking
from htmlqs.crawl.converted import Converted, only_page
from htmlqs.engine.session import Session
from htmlqs.errors import UsageError
from htmlqs.facts.view import WHOLE
from htmlqs.model.objects import Object, text_of
from htmlqs.readers.html.document import Document

_LONGEST_SHOWN = 70


class Offer(NamedTuple):
    """A query that was run. With no `remark`, its one row is the value looked for."""

    query: str
    remark: str = ""


class Place(NamedTuple):
    """Where the words stand: under which names, in what text, and as the page spells them."""

    names: list[str]
    text: str
    value: str
    offers: list[Offer]

    @property
    def queries(self) -> list[str]:
        """The queries that return just the value, the shortest robust one first."""
        return [offer.query for offer in self.offers if not offer.remark]


class Found(list[Place]):
    """The places of some words. Those where the words stand alone come first."""

    def __init__(self, found: Iterable[Place] = ()) -> None:
        super().__init__(found)
        #: Why there are none, or how many more there are.
        self.notes: list[str] = []


def find(session: Session, words: str, limit: int | None) -> Found:
    """The first `limit` places of some words in the one page that is the session's source."""
    if not words.strip():
        raise UsageError("give some words to find")
    converted = only_page(session.supply(WHOLE).pages, session.sources, session.options)
    finder = _Finder(asking(session), converted)
    waiting = finder.places(places.matcher(words))
    found = Found(describe() for describe in waiting[:limit])
    if len(waiting) > len(found):
        shown = f"the first {len(found):,} of {len(waiting):,} places"
        found.notes.append(f"these are {shown}; give more words, or ask for more places")
    elif not found:
        found.notes += [_nothing(converted.page.model, words), *converted.notes]
    return found


def _nothing(model: Object, words: str) -> str:
    texts = [item for _, item in descend(model) if isinstance(item, str)]
    short = {text for text in texts if len(text) <= _LONGEST_SHOWN}
    longer = [text for text in texts if text in short and words.casefold() in text.casefold()]
    near = list(dict.fromkeys(longer + get_close_matches(words, sorted(short))))[:3]
    return f"{words!r} is not in the page" + (
        f"; the nearest texts are {', '.join(map(repr, near))}" if near else ""
    )


class _Finder:
    def __init__(self, ask: Ask, converted: Converted) -> None:
        self._ask = ask
        self._model = converted.page.model
        self._content = converted.content

    def places(self, words: re.Pattern[str]) -> list[Callable[[], Place]]:
        """For each place, what works out its queries. The markup counts if the model has none."""
        spots = places.spots(self._model, words) or places.in_addresses(self._model, words)
        if spots:
            return [partial(self._in_model, spot) for spot in spots]
        body, url, content_type, root = self._content[:4]
        data = Document(body, url, content_type=content_type, root=root).data()
        stated = [
            (["data()", *names], spot.text, unseen.by_names(names))
            for spot in places.spots(data, words)
            if spot.path[-1] != "name" and (names := places.names_above(data, spot.path))
        ]
        marked = unseen.in_markup(self._content, words)
        return [partial(self._in_markup, *each) for each in stated or marked]

    def _in_markup(self, names: list[str], text: str, queries: list[str]) -> Place:
        offers = [Offer(q) for q in islice((q for q in queries if self._ask(q) == {(text,)}), 1)]
        rows = self._ask(queries[0])
        if Offer(queries[0]) not in offers and any(text in row[0] for row in rows):
            offers.append(Offer(queries[0], self._all(queries[0])))
        return Place(names, text, text, offers)

    def _in_model(self, spot: Spot) -> Place:
        offers = self._for_whole(spot) if spot.is_whole else self._for_part(spot)
        checked = [offer for offer in dict.fromkeys(offers) if self._ask(offer.query)]
        checked.sort(key=lambda offer: bool(offer.remark))
        return Place(places.names_above(self._model, spot.path), spot.text, spot.value, checked)

    def _for_whole(self, spot: Spot) -> Iterator[Offer]:
        path = spot.path
        yield from map(Offer, self._queries(path, "$X", spot.text.__eq__))
        for query in islice(generalised(self._ask, self._model, {path: "X"}), 1):
            yield Offer(query, self._all(query))
        if path[-1] == "label":
            yield from self._beside((*path[:-1], "url"), "where it leads")
            path = path[:-1]
        if path[-1] == "name":
            yield from self._beside((*path[:-1], "value"), "what it names")

    def _for_part(self, spot: Spot) -> Iterator[Offer]:
        if measure := captures.as_measure(self._model, spot):
            accepts = partial(captures.is_with_aside, value=spot.value)
            for query in self._queries(*measure, accepts)[:1]:
                is_exact = self._ask(query) == {(spot.value,)}
                yield Offer(query, "" if is_exact else "with its aside")
        around = spot.text if naming(self._model, spot.path) else self._text
        for term in captures.in_context(spot, around):
            if queries := self._queries(spot.path, term, spot.value.__eq__):
                yield Offer(queries[0])
                break
        yield from self._beside(spot.path, "the whole text")
        if spot.path[-1] == "name":
            yield from self._beside((*spot.path[:-1], "value"), "what it names")

    def _beside(self, path: Path, remark: str) -> list[Offer]:
        queries = self._queries(path, "$X", text_of(at(self._model, path)).__eq__)
        return [Offer(query, remark) for query in queries[:1]]

    def _queries(self, path: Path, term: str, accepts: Callable[[str], bool]) -> list[str]:
        """Queries with this term at this place, whose one row is accepted."""
        pattern = Pattern(self._model, {path: term})
        reducer = Reducer(self._ask, pattern, ["X"])
        clues = reducer.sound(pattern.clues, lambda rows: len(rows) == 1 and accepts(min(rows)[0]))
        return [] if clues is None else [pattern.write(each) for each in reducer.choices(clues)]

    def _all(self, query: str) -> str:
        count = len(self._ask(query))
        return f"all {count:,} like it" if count > 1 else "the whole text"

    @cached_property
    def _text(self) -> str:
        return text_of(self._model)
