"""`show --find`: each place where some words stand in a page, taken as a lesson of one example."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from htmlqs.assist.learn.draft import Draft
from htmlqs.assist.learn.fields.candidates import is_label
from htmlqs.assist.learn.fields.ranking import learn_field
from htmlqs.assist.learn.fields.ways import Way, literal
from htmlqs.assist.learn.lesson import Example, Lesson, Pick
from htmlqs.assist.learn.markup import pages
from htmlqs.assist.learn.markup.steps import members_of
from htmlqs.assist.learn.markup.tasks import Case, Task, Wanted
from htmlqs.assist.learn.markup.texts import key, may_be_address, span_of
from htmlqs.assist.learn.names import names_of_value
from htmlqs.assist.learn.reports import nearest_texts
from htmlqs.assist.learn.synthesis import synthesise
from htmlqs.errors import UsageError
from htmlqs.languages.htmlql.spelling import capturing, constant
from htmlqs.model.objects import Attribute, List, Object, text_of
from htmlqs.model.quoting import quote
from htmlqs.readers.html.document import Document
from htmlqs.readers.html.neighbours import NAMING


class Offer(NamedTuple):
    """A query. With no `remark`, its one row is the value looked for."""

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
        """The queries that return just the value, the best first."""
        return [offer.query for offer in self.offers if not offer.remark]


class Found(list[Place]):
    """The places of some words. Those where the words stand alone come first."""

    def __init__(self, found: Iterable[Place] = ()) -> None:
        super().__init__(found)
        #: Why there are none, or how many more there are.
        self.notes: list[str] = []


def find(model: Object, document: Document | None, words: str, limit: int | None) -> Found:
    """The first `limit` places of some words in a page. A data file has a model, but no markup."""
    if not words.strip():
        raise UsageError("give some words to find")
    page = document and pages.page_of(document)
    waiting: list[Callable[[], Place]] = []
    if page:
        spots = sorted(page.places(words), key=lambda spot: spot.extra > 0)
        spots = spots or (page.address_places(words) if may_be_address(words) else [])
        spots = spots or page.attribute_places(words)
        waiting = [partial(_in_markup, page, model, spot, spots, words) for spot in spots]
    if not waiting:
        source, searched = ("data($_U) : ", page.data) if page else ("", model)
        waiting = [
            partial(_by_name, source, searched, each, words) for each in _having(searched, words)
        ]
    found = Found(describe() for describe in waiting[:limit])
    if len(waiting) > len(found):
        shown = f"the first {len(found):,} of {len(waiting):,} places"
        found.notes.append(f"these are {shown}; give more words, or ask for more places")
    elif not found:
        advice = f"; {nearest_texts(page, words)}" if page else ""
        found.notes.append(f"the page does not have the words {quote(words)}{advice}")
    return found


class _Named(NamedTuple):
    """An attribute of a model, the names of those around it, and the members of its own list."""

    attribute: Attribute
    above: tuple[str, ...]
    beside: list[Object]

    @property
    def name(self) -> str:
        return text_of(self.attribute.name)

    @property
    def text(self) -> str:
        return text_of(self.attribute.value)


def _descend(item: Object, above: tuple[str, ...] = ()) -> Iterator[_Named]:
    members = members_of(item)
    for member in members:
        if isinstance(member, Attribute):
            yield _Named(member, above, members)
            yield from _descend(member.value, (*above, text_of(member.name)))
        elif isinstance(member, List):
            yield from _descend(member, above)


def _having(model: Object, words: str) -> list[_Named]:
    """The innermost attributes whose value has the words."""
    whole = re.compile(rf"(?<!\w){re.escape(words.strip())}(?!\w)", re.IGNORECASE)
    found = (each for each in _descend(model) if not any(_descend(each.attribute.value)))
    return [each for each in found if whole.search(each.text)]


def _by_name(source: str, model: Object, named: _Named, words: str) -> Place:
    """A value that the model has a name for needs no learning: its pattern is that name."""
    start, end = span_of(words, named.text) or (0, len(named.text))
    before, value, after = named.text[:start], named.text[start:end], named.text[end:]
    namesakes = [each for each in _descend(model) if key(each.name) == key(named.name)]

    def offer(frame: tuple[str, str], term: str, remark: str = "") -> Offer:
        return Offer(f"{source}{{*{frame[0]}{constant(named.name)}=>{term}{frame[1]}}}", remark)

    offers = []
    if frame := _frame(named, namesakes):
        if 0 < len(before + after) < 40 and isinstance(named.attribute.value, str):
            offers.append(offer(frame, capturing(before, "X", after)))
        offers.append(offer(frame, "$X", "the whole text" * bool(before or after)))
    if len(namesakes) > 1:
        offers.append(offer(("", ""), "$X", f"all {len(namesakes)} of that name"))
    return Place([*named.above, named.name], named.text, value, offers)


def _frame(named: _Named, namesakes: list[_Named]) -> tuple[str, str] | None:
    """What to put before and after a term, for it to match none of an attribute's namesakes."""
    if len(namesakes) == 1:
        return "", ""
    for heading in named.above[-1:]:
        if 0 < len(heading) < 50 and sum(heading in each.above for each in namesakes) == 1:
            return f"{constant(heading)}=>{{*", "}"
    cells = (each for each in named.beside if isinstance(each, Attribute))
    for cell in (each for each in cells if each is not named.attribute):
        name, text = text_of(cell.name), text_of(cell.value)
        others = [each for each in namesakes if key(text) in map(key, map(text_of, each.beside))]
        if name and 0 < len(text) < 50 and len(others) == 1:
            return f"{{{constant(name)}=>{constant(text)}, ", "}"
    return None


def _in_markup(
    page: pages.Page, model: Object, spot: pages.Place, spots: list[pages.Place], words: str
) -> Place:
    if spot.attribute == "href":
        text = value = page.address(spot.element) or ""
    else:
        text = page.document.attribute(spot.element, spot.attribute) or page.find(spot.element).text
        span = span_of(words, text) if key(words) != key(text) else None
        value = text[slice(*span)] if span else text
    if spot.attribute:
        where = f"{page.tag(spot.element)}[{spot.attribute}]"
        return Place([where], text, value, _learnt(page, spot, value))
    names = names_of_value(page, spot, value)
    place = Place(names, text, value, [])
    if named := [
        each for each in _having(model, value) if [key(each.name)] == [*map(key, names[-1:])]
    ]:
        # The model has the places of one name in the same order as the markup.
        earlier = (each for each in spots if each < spot and len(named) > 1)
        at = sum(names_of_value(page, each, value)[-1:] == names[-1:] for each in earlier)
        place = _by_name("", model, named[at], value) if at < len(named) else place
    if not place.queries:
        place.offers[:0] = _learnt(page, spot, value)
    if not named and key(value) != key(text) and len(text) < 200:
        place.offers.extend(_learnt(page, spot._replace(extra=0), text, "the whole text"))
    place.offers.extend(_beside(page, spot, value, with_records=not named))
    return place


def _learnt(page: pages.Page, spot: pages.Place, value: str, remark: str = "") -> list[Offer]:
    case = Case(pages.Scope(page), Wanted([value], [[spot]], pointed=True))
    field = learn_field(Task("", [case], ()))
    return [] if field.unmet else [Offer(_assigned(field.ways[:1], "$_U"), remark)]


def _assigned(ways: Iterable[Way], variable: str) -> str:
    return f"$X = one({', '.join(way.written(variable) for way in ways)})"


def _beside(page: pages.Page, spot: pages.Place, value: str, with_records: bool) -> Iterator[Offer]:
    """Queries for what the words lead to, and for the values like them."""
    for link in (each for each in page.lineage(spot.element) if page.tag(each) == "a"):
        if address := page.address(link):
            yield from _learnt(page, pages.Place(link, 0, "href"), address, "where it leads")
    named = Way((("after", value),), "label", 0)
    is_name = f"{value}:" in page.nodes[spot.element].text() or page.tag(spot.element) in NAMING
    if is_label(value) and is_name and named.first(pages.Scope(page)):
        yield Offer(_assigned([named], "$_U"), "what it names")
    elif with_records:
        with suppress(UsageError):
            example = Example(page.url, {"X": Pick(spot.element, text=value)})
            lesson = Lesson([example], records=True, next_pages=False)
            yield from _for_each(synthesise(lesson, lambda _: page.document))


def _for_each(draft: Draft) -> Iterator[Offer]:
    if draft.records and draft.records.whole > 2 and not draft.signs:
        each = f"$_Item in css($_U, {literal(draft.records.selectors[0])})"
        yield Offer(
            f"{each}, {_assigned(draft.fields[0].ways[:1], '$_Item')}",
            f"all {len(draft.rows)} like it",
        )
