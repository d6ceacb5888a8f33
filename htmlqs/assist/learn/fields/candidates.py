"""Ways that might find a single value, proposed from where one example stands in its page."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from htmlqs.assist.learn.fields import parts
from htmlqs.assist.learn.fields.ways import Way
from htmlqs.assist.learn.markup.pages import Page, Place, Scope
from htmlqs.assist.learn.markup.selectors import names_column, selectors
from htmlqs.assist.learn.markup.steps import Find, members_of
from htmlqs.assist.learn.markup.tasks import Case
from htmlqs.assist.learn.markup.texts import key
from htmlqs.model.objects import Attribute, List, Object, text_of
from htmlqs.readers.html.neighbours import NAMING
from htmlqs.readers.html.tags import BLOCKS, HEADINGS

_MOST_PLACES = 7
#: How far down a function's finds the wanted one may be.
_MOST_FINDS = 12
_ASIDE = re.compile(r"crumb|\bnav|menu|sidebar|footer|related|comment|share|\btoc\b", re.IGNORECASE)


def ways_to_value(case: Case, column: str) -> Iterator[Way]:
    scope, value = case.scope, case.wanted.texts[0]
    if scope.line is not None:
        yield from (Way(calls, "shape", cost) for calls, cost in parts.cuts(scope.line, value))
        return
    for place, cost in _best_places(case):
        if place.attribute:
            yield from _ways_to_attribute(scope, place, column, value)
            continue
        for way in _ways_to_place(scope, place, column, value):
            yield from _narrowed(way._replace(cost=way.cost + cost), scope, place, value)
    yield from ways_in_data(case, column)
    if parts.has_telling_shape(value):
        start = [("css", "body")] if scope.element is None else []
        shape = parts.shape(value) or ""
        printed = (text for text, _ in scope.page.texts_in(scope.element or 0))
        if len({found for text in printed for found in re.findall(shape, text)}) < 2:
            yield Way((*start, ("lines",), ("part", shape)), "shape", 2.4)


def way_by_label(case: Case, column: str) -> Way | None:
    """The first line after the column's own label, if the value is only the start of that line."""
    page, value = case.scope.page, case.wanted.texts[0]
    for place, _ in _best_places(case):
        for label, cost in labels(page, place, value, column):
            is_named = names_column(label, column)
            way = Way((("after", label), ("lines",)), "label", cost)
            lines = [key(find.text) for find in way.first(case.scope)] if is_named else []
            if any(line.startswith(key(value)) and line != key(value) for line in lines):
                return way
    return None


def place_cost(page: Page, element: int) -> float:
    """What it costs to read a value from a menu, a sidebar or a part that is not shown."""
    around = [page.nodes[each] for each in page.lineage(element)][:-2]
    marks = (
        f"{node.tag} {node.id or ''} {(node.attrs.get('class') or '')[:30]}" for node in around
    )
    aside = any(map(_ASIDE.search, islice(marks, 5)))
    return 0.6 * aside + 0.6 * (page.tag(element) != "title" and page.document.hidden(element))


def distances(case: Case, elements: Sequence[int]) -> list[float]:
    """From 0 to 1, how much further each element is from the row's other fields than the rest."""
    page = case.scope.page

    def spread(element: int, others: Sequence[int]) -> float:
        nearest = sorted(others, key=lambda other: abs(other - element))[:3]
        boxes = (page.around(element, other) for other in nearest)
        return min(math.log(2 + page.end(box) - box) for box in boxes)

    companions = [others for others in case.companions if others]
    sizes = [sum(spread(element, others) for others in companions) for element in elements]
    least = min(sizes, default=0)
    return [min(1.0, (size - least) / (len(companions) or 1)) for size in sizes]


def _is_heading(page: Page, place: Place) -> bool:
    lineage = islice(page.lineage(place.element), 3)
    return not place.extra and any(page.tag(each) in HEADINGS for each in lineage)


def _best_places(case: Case) -> list[tuple[Place, float]]:
    page, length = case.scope.page, len(key(case.wanted.texts[0]))
    places = sorted(case.wanted.places[0], key=lambda place: place.extra > 0)[:40]
    far = distances(case, [place.element for place in places])
    costs = [
        place_cost(page, place.element)
        + (distance - 0.4 if _is_heading(page, place) else 0.7 * distance)
        + 0.5 * (place.extra > 60 + 2 * length)
        + 0.1 * place.element / len(page.nodes)
        for place, distance in zip(places, far, strict=True)
    ]

    def promise(each: tuple[Place, float]) -> float:
        place, cost = each
        prominent = any(page.tag(e) in ("title", "h1") for e in islice(page.lineage(place[0]), 3))
        return cost + 0.6 * (place.extra > 0) - 2 * prominent

    return sorted(zip(places, costs, strict=True), key=promise)[:_MOST_PLACES]


def wrappers(scope: Scope, element: int) -> Iterator[tuple[int, float]]:
    """An element, those around it with no more text, and the line that it is part of."""
    page = scope.page
    size = page.size(element)
    in_line = page.tag(element) not in BLOCKS
    for level, box in enumerate(islice(page.lineage(element, scope.element), 4)):
        if page.size(box) == size:
            yield box, 0.05 * level
        elif in_line and page.size(box) < 4 * size + 60:
            yield box, 0.2
        else:
            return
        in_line = in_line and page.tag(box) not in BLOCKS


def _ways_to_element(scope: Scope, element: int, column: str) -> Iterator[Way]:
    page, record, _ = scope
    if element == record:
        yield Way((), "tag", 1.2)
    elif page.tag(element) == "title":
        yield Way((("css", "title"),), "title", 1.3)
    elif page.holds(record, element):
        for text, kind, cost in selectors(scope, element, column):
            yield Way((("css", text),), kind, cost)
    elif record is not None and not page.holds(element, record):
        function = "following" if element > record else "preceding"
        for text, kind, cost in selectors(Scope(page, page.around(record, element)), element):
            yield Way(((function, text),), kind, cost + 0.5)


def _ways_to_place(scope: Scope, place: Place, column: str, value: str) -> Iterator[Way]:
    page, record, _ = scope
    boxes = list(wrappers(scope, place.element))
    if record == place.element or (
        record and page.holds(record, place[0]) and page.size(record) < 400
    ):
        boxes.append((record, 0.3))
    for box, cost in boxes:
        yield from (way.then((), cost) for way in _ways_to_element(scope, box, column))
    for label, cost in labels(page, place, value, column):
        yield Way((("after", label),), "label", cost)
    if record is not None and not page.holds(record, place.element):
        yield Way((("after",),), "tag", 1.6)
    row = next((each for each in page.lineage(place.element) if page.tag(each) == "tr"), None)
    is_plain = row is not None and page.size(row) < 3000 and not page.select("table", row)
    if row is not None and is_plain and (record == row or (record is None and _has_few_rows(page))):
        start = [("css", "tr")] if record is None else []
        for names in named_paths(page.find(row).object, value, within_text=True):
            yield Way((*start, ("values", *names)), "label", 1.4 if start else 0.7)


def _has_few_rows(page: Page) -> bool:
    """True if reading all of a page's rows is cheap: its tables hold data, and not the layout."""
    return len(page.select("tr")) < 200 and not page.select("tr table")


def is_label(text: str) -> bool:
    return 0 < len(text.split()) <= 6 and len(text) < 50 and any(map(str.isalpha, text))


def labels(page: Page, place: Place, value: str, column: str) -> Iterator[tuple[str, float]]:
    """The short texts that lead up to a value, in its own element or just before."""
    texts = page.texts_before(place.element, 6)
    if place.extra:
        own = list(islice(page.texts_in(place.element), 2000))
        at = next((i for i, (text, _) in enumerate(own) if key(value)[:12] in key(text)), 0)
        lead = re.findall(r"(?:^|[|·•] )([^:|·•]+:)", own[at][0]) if own else []
        texts = [*((text, place.element) for text in lead), *own[:at][::-1][:2], *texts]
    for distance, (text, owner) in enumerate(texts[:6]):
        label = re.sub(r"^\W+|[\s:：]+$", "", text)
        if is_label(label) and key(value) not in key(label):
            cost = _label_cost(page, text, owner, column)
            if distance < 3 or cost < 1:
                yield label, cost + 0.15 * min(distance, 2) - 0.25 * (key(label) == key(column))


def _label_cost(page: Page, text: str, owner: int, column: str) -> float:
    """How unlike a label a text is. Its colon may stand outside its element."""
    if any(map(str.isdigit, text)):
        return 2.5
    tags = [page.tag(each) for each in islice(page.lineage(owner), 3)]
    next_node = page.nodes[owner].next
    followed = (next_node.text().lstrip()[:1] if next_node else "") == ":"
    if text.endswith((":", "：")) or followed or names_column(text, column):
        return 0.6
    if "a" in tags[:2] and not {"th", "dt"}.intersection(tags):
        return 2.2
    if NAMING.intersection(tags[:2]) and HEADINGS.keys().isdisjoint(tags):
        return 1.0
    # Such as "By" or "Written by", in any language.
    return 1.1 if re.fullmatch(r"\w{2,3}|[\w ]{1,15} [a-z]{2,3}", text) else 1.5


def _narrowed(way: Way, scope: Scope, place: Place, value: str) -> Iterator[Way]:
    """The way with the calls that make the value its first find, if it finds the place at all."""
    page = scope.page
    if [call[0] for call in way.calls] == ["css"]:  # Few of these are worth converting.
        numbers = page.select(way.calls[0][1], scope.element)[:_MOST_FINDS]
        box = next((number for number in numbers if page.holds(number, place.element)), None)
        if box is None or page.size(box) > 4 * page.size(place.element) + 400:
            return
        if any(page.end(number) - number > 100 for number in numbers[: numbers.index(box)]):
            return

    def is_wanted(find: Find) -> bool:
        there = find.element is None or page.holds(find.element, place.element)
        return there and key(value) in key(find.text)

    at = next((i for i, f in enumerate(islice(way.finds(scope), _MOST_FINDS)) if is_wanted(f)), -1)
    if at < 0:
        return
    finds = way.first(scope, at + 2)
    crowded = 0.35 * any(key(find.text) != key(finds[at].text) for find in finds)
    for calls, cost in parts.cuts(finds[at].object, value):
        if calls or not at:
            yield way.then(calls, cost + crowded + 0.3 * bool(at))
        if at and cost < 1 and way.kind != "position":
            pick = ("last",) if at == len(finds) - 1 else ("nth", at + 1)
            yield way.then((pick, *calls), cost + 1.0 + 0.1 * at)._replace(kind="position")


def _ways_to_attribute(scope: Scope, place: Place, column: str, value: str) -> Iterator[Way]:
    page = scope.page
    if place.attribute == "href":
        for box in islice(page.lineage(place.element), 2):
            for way in _ways_to_element(scope, box, column):
                yield way.then([("urls",)], 0.2 * (box != place.element))
        for label, cost in labels(page, place, value, column):
            yield Way((("after", label), ("urls",)), "label", cost + 0.3)
        return
    text = page.document.attribute(place.element, place.attribute) or ""
    for way in _ways_to_element(scope, place.element, column):
        first = [("nth", 1)] if way.calls else []
        for calls, cost in parts.cuts(text, value):
            yield way.then([*first, ("attr", place.attribute), *calls], cost + 0.3)


def named_paths(item: Object, value: str, within_text: bool = False) -> list[tuple[str, ...]]:
    """The names that lead to a value in an object, for `values`. A thing's type comes first."""
    wanted = key(value)
    paths: dict[tuple[str, ...], None] = {}

    def search(inner: Object, path: tuple[str, ...]) -> None:
        attributes = [member for member in members_of(inner) if isinstance(member, Attribute)]
        kind = next((text_of(each.value) for each in attributes if each.name == "type"), "")
        for member in members_of(inner):
            if isinstance(member, Attribute):
                names = (*(path or filter(None, [kind])), text_of(member.name))
                letters = key(text_of(member.value))
                if letters == wanted or (within_text and wanted in letters):
                    paths[names] = None
                if wanted in letters and isinstance(member.value, List | Attribute):
                    search(member.value, names)
            elif isinstance(member, List):
                search(member, path)

    search(item, ())
    if within_text and (exact := named_paths(item, value)):
        return exact
    return [path for path in paths if all(path) and len(path) < 6][:6]


def ways_in_data(case: Case, column: str) -> Iterator[Way]:
    """Ways through what the page says to machines. A typed thing says more than a `meta` tag."""
    if case.scope.element is not None or case.wanted.pointed:
        return
    data, value = case.scope.page.data, max(case.wanted.texts, key=len)
    # Of the things that have the value, the row is the one that has its other fields too.
    types = Counter(t for text in case.other_texts for t in {p[0] for p in named_paths(data, text)})
    paths = named_paths(data, value)
    # `values` searches at any depth, so the names of groups on the way down can be left out.
    for names in dict.fromkeys([*paths, *((*path[:2], path[-1]) for path in paths if path[3:])]):
        way = Way((("data",), ("values", *names)), "data", 0.1 * len(names))
        cost = (0.0 if len(names) > 1 else 1.3) + 0.6 * (
            types[names[0]] < max(types.values(), default=0)
        )
        # "20" is a poor way to "£20", as the sign would be lost.
        signs = {sign for sign in value if unicodedata.category(sign) == "Sc" or sign == "%"}
        loses_sign = any(not signs <= set(find.text) for find in way.first(case.scope))
        yield way.then((), cost + 1.5 * loses_sign - 0.1 * names_column(names[-1], column))
