"""`show --find`: each place where some words stand in a page, taken as a lesson of one example."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from htmlqs.assist.learn.draft import Draft
from htmlqs.assist.learn.fields.candidates import is_label, labels, named_paths
from htmlqs.assist.learn.fields.ranking import learn_field
from htmlqs.assist.learn.fields.ways import Way, literal
from htmlqs.assist.learn.lesson import Example, Lesson, Pick
from htmlqs.assist.learn.markup import pages
from htmlqs.assist.learn.markup.steps import members_of
from htmlqs.assist.learn.markup.tasks import Case, Task, Wanted
from htmlqs.assist.learn.markup.texts import key, may_be_address, span_of
from htmlqs.assist.learn.reports import nearest_texts
from htmlqs.assist.learn.synthesis import synthesise
from htmlqs.errors import UsageError
from htmlqs.languages.htmlql.spelling import constant
from htmlqs.model.objects import Attribute, List, Object, text_of
from htmlqs.model.quoting import quote
from htmlqs.readers.html.document import Document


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
        waiting = [partial(_in_markup, page, model, spot, words) for spot in spots]
    if not waiting:
        source, searched = ("data($_U) : ", page.data) if page else ("", model)
        waiting = [
            partial(_named, source, searched, *each) for each in _attributes(searched, words)
        ]
    found = Found(describe() for describe in waiting[:limit])
    if len(waiting) > len(found):
        shown = f"the first {len(found):,} of {len(waiting):,} places"
        found.notes.append(f"these are {shown}; give more words, or ask for more places")
    elif not found:
        advice = f"; {nearest_texts(page, words)}" if page else ""
        found.notes.append(f"the page does not have the words {quote(words)}{advice}")
    return found


def _descend(item: Object) -> Iterator[tuple[Attribute, list[Object]]]:
    """Each attribute at any depth, with the members of the list that it is in."""
    members = members_of(item)
    for member in members:
        if isinstance(member, Attribute):
            yield member, members
            yield from _descend(member.value)
        elif isinstance(member, List):
            yield from _descend(member)


def _attributes(item: Object, words: str) -> list[tuple[Attribute, list[Object]]]:
    """The innermost attributes whose value has the words."""
    whole = re.compile(rf"(?<!\w){re.escape(words.strip())}(?!\w)", re.IGNORECASE)
    return [
        (attribute, members)
        for attribute, members in _descend(item)
        if not any(_descend(attribute.value)) and whole.search(text_of(attribute.value))
    ]


def _named(source: str, model: Object, attribute: Attribute, members: list[Object]) -> Place:
    """A value that the model has a name for needs no learning: its pattern is that name."""
    name, text = text_of(attribute.name), text_of(attribute.value)
    term = f"{constant(name)}=>$X"
    namesakes = [beside for each, beside in _descend(model) if key(text_of(each.name)) == key(name)]
    if len(namesakes) == 1:
        return Place([name], text, text, [Offer(f"{source}{{*{term}}}")])
    offers = [Offer(f"{source}{{*{term}}}", "with the others of that name")]
    for other in (
        each for each in members if isinstance(each, Attribute) and each is not attribute
    ):
        cell = text_of(other.value)
        if 0 < len(cell) < 50 and sum(other in beside for beside in namesakes) == 1:
            row = f"{{{constant(text_of(other.name))}=>{constant(cell)}, {term}}}"
            return Place([name], text, text, [Offer(f"{source}{{*{row}}}"), *offers])
    return Place([name], text, text, offers)


def _in_markup(page: pages.Page, model: Object, spot: pages.Place, words: str) -> Place:
    element, attribute = spot.element, spot.attribute
    if attribute == "href":
        text = page.address(element) or ""
    else:
        text = page.document.attribute(element, attribute) or page.find(element).text
    span = None if attribute == "href" else span_of(words, text)
    value = text[slice(*span)] if span else text
    names = _names(page, spot, value)
    patterns = [
        offer
        for each in _attributes(model, value)
        if key(text_of(each[0].value)) == key(value) and _is_there(page, spot, names, *each)
        for offer in _named("", model, *each).offers
    ]
    offers = [*patterns[:2], *_learnt(page, spot, value)]
    if value != text and len(text) < 200:
        offers += _learnt(page, spot._replace(extra=0), text, "all of its text")
    if not attribute:
        offers += _beside(page, spot, value, text)
    return Place(names, text, value, sorted(offers, key=lambda offer: bool(offer.remark)))


def _row_of(page: pages.Page, element: int) -> Object:
    return next((page.find(e).object for e in page.lineage(element) if page.tag(e) == "tr"), None)


def _names(page: pages.Page, spot: pages.Place, value: str) -> list[str]:
    """A value's column or label; of one in an HTML attribute, that."""
    if spot.attribute:
        return [f"{page.tag(spot.element)}[{spot.attribute}]"]
    for names in named_paths(_row_of(page, spot.element), value, within_text=True)[-1:]:
        return list(names)
    return [label for label, cost in labels(page, spot, value, "") if cost <= 1][:1]


def _is_there(
    page: pages.Page, spot: pages.Place, names: list[str], named: Attribute, members: list[Object]
) -> bool:
    """True if an attribute of the model was made from this place, and not from an equal text."""
    row = [beside for _, beside in _descend(_row_of(page, spot.element))]
    return key(text_of(named.name)) in map(key, names[-1:]) and (members in row or len(row) < 2)


def _learnt(page: pages.Page, spot: pages.Place, value: str, remark: str = "") -> list[Offer]:
    case = Case(pages.Scope(page), Wanted([value], [[spot]], pointed=True))
    field = learn_field(Task("", [case], ()))
    return [] if field.unmet else [Offer(_assigned(field.ways[:1], "$_U"), remark)]


def _assigned(ways: Iterable[Way], variable: str) -> str:
    return f"$X = one({', '.join(way.written(variable) for way in ways)})"


def _beside(page: pages.Page, spot: pages.Place, value: str, text: str) -> Iterator[Offer]:
    """Queries for what the words lead to, and for the values like them."""
    for link in (each for each in page.lineage(spot.element) if page.tag(each) == "a"):
        if address := page.address(link):
            yield from _learnt(page, pages.Place(link, 0, "href"), address, "where it leads")
    named = Way((("after", value),), "label", 0)
    is_name = text.casefold().startswith(f"{value.casefold()}:") or page.tag(spot.element) in (
        "th",
        "dt",
    )
    if is_label(value) and is_name and named.first(pages.Scope(page)):
        yield Offer(_assigned([named], "$_U"), "what it names")
    with suppress(UsageError):
        example = Example(page.url, {"X": Pick(spot.element, text=value)})
        lesson = Lesson([example], records=True, next_pages=False)
        yield from _for_each(synthesise(lesson, lambda _: page.document))


def _for_each(draft: Draft) -> Iterator[Offer]:
    if draft.records and draft.records.whole > 2 and not draft.signs:
        each = f"$_Item in css($_U, {literal(draft.records.selectors[0])})"
        yield Offer(f"{each}, {_assigned(draft.fields[0].ways[:1], '$_Item')}", "each one like it")
