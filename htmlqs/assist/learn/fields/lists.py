"""Ways that might find a field that is a list, proposed from where one example's items stand."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import islice

from htmlqs.assist.learn.fields import parts
from htmlqs.assist.learn.fields.candidates import (
    distances,
    is_label,
    labels,
    place_cost,
    ways_in_data,
    wrappers,
)
from htmlqs.assist.learn.fields.ways import Call, Way
from htmlqs.assist.learn.markup.pages import Place, Scope
from htmlqs.assist.learn.markup.selectors import boxes_of, names_column, selectors
from htmlqs.assist.learn.markup.tasks import Case
from htmlqs.assist.learn.markup.texts import key
from htmlqs.readers.html.neighbours import NAMING
from htmlqs.readers.html.tags import HEADINGS

#: Takes "3." or "Step 3:" off an item.
_UNNUMBERED = ("part", r"^(?:\w* ?\d+[.:)| ]+)?(.+)")


def overlap(found: Sequence[str], wanted: Sequence[str]) -> tuple[float, float]:
    """The share of the finds that are wanted, and of the wanted items that are found, in order."""
    if not found or not wanted:
        return 0.0, 0.0
    matcher = SequenceMatcher(None, list(map(key, found)), list(map(key, wanted)), autojunk=False)
    common = sum(block.size for block in matcher.get_matching_blocks())
    return common / len(found), common / len(wanted)


def fit_of(found: Sequence[str], wanted: Sequence[str]) -> float:
    """From 0 to 1, how near some finds are to a list. The same words, cut otherwise, count half."""
    precision, recall = overlap(found, wanted)
    if precision * recall == 1:
        return 1.0

    def within(texts: Sequence[str], others: Sequence[str]) -> float:
        whole = "".join(map(key, others))
        return sum(len(key(t)) for t in texts if key(t) in whole) / (
            sum(map(len, map(key, texts))) or 1
        )

    content = within(found, wanted) * within(wanted, found) * min(1, 2 * len(found) / len(wanted))
    return 0.5 * precision * recall + 0.49 * content


def with_subheadings(way: Way, scopes: Sequence[Scope]) -> Way | None:
    """The way, also taking the headings that divide its items in one of some pages."""
    if way.calls[0][0] != "css" or any(call[0] in ("nth", "css") for call in way.calls[1:]):
        return None
    for scope in scopes:
        page, items = scope.page, scope.page.select(way.calls[0][1], scope.element)
        if len(items) < 2:
            continue
        box = page.around(items[0], items[-1])
        headings = [
            e for e in page.select(",".join(HEADINGS), box) if e < items[-1] and page.size(e)
        ]
        inner = [e for e in headings if e > items[0] and not any(page.holds(i, e) for i in items)]
        if not inner or len(inner) >= len(items) - 1:
            continue
        outline = page.outline_of(inner[0])
        alike = [e for e in headings if page.outline_of(e) == outline]
        for text, _, cost in sorted(selectors(scope, inner[0], many=True), key=lambda s: s.cost):
            if cost < 2 and page.select(text, scope.element) == alike:
                return way._replace(calls=(("css", f"{way.calls[0][1]}, {text}"), *way.calls[1:]))
    return None


def ways_to_list(case: Case, column: str) -> Iterator[Way]:
    scope = case.scope
    seeds = _seeds(case)
    far = distances(case, [place.element for place, _ in seeds])
    pieces: dict[tuple[Call, ...], Way] = {}
    for (place, item), distance in zip(seeds, far, strict=True):
        cost = place_cost(scope.page, place.element) + 0.4 * distance
        for way in _ways_to_items(case, place, item, column):
            pieces.setdefault(way.calls, way.then((), cost))
    yield from pieces.values()
    yield from _unions(case, list(pieces.values()))
    yield from _ways_by_heading(case, column)
    yield from ways_in_data(case, column)


def _seeds(case: Case) -> list[tuple[Place, str]]:
    """A place of an item for each kind of element that holds items, the commonest kinds first."""
    page = case.scope.page
    telling = max(range(len(case.wanted.texts)), key=lambda i: len(case.wanted.texts[i]))
    kinds: dict[tuple[object, ...], tuple[Place, str]] = {}
    counts: Counter[tuple[object, ...]] = Counter()
    for item, places in zip(case.wanted.texts, case.wanted.places, strict=True):
        here = {}
        for place in sorted(places, key=lambda place: place.extra)[:8]:
            chain = [page.nodes[each] for each in islice(page.lineage(place.element), 4)]
            kind = tuple((n.tag, *(n.attrs.get("class") or "").split()[:1]) for n in chain)
            here[kind] = (place, item)
        counts.update(here.keys())
        kinds = here | kinds
    certain = [(place, case.wanted.texts[telling]) for place in case.wanted.places[telling][:2]]
    return list(dict.fromkeys([*certain, *(kinds[kind] for kind, _ in counts.most_common(6))]))


def _ways_to_items(case: Case, place: Place, item: str, column: str) -> Iterator[Way]:
    scope, count = case.scope, len(case.wanted.texts)
    page = scope.page
    boxes = list(wrappers(scope, place.element))
    if scope.element is not None and not boxes:
        yield from (
            Way(calls, "tag", 1.5 + cost) for calls, cost in _cuts(case, place, item, place[0])
        )
    for box, wrapping in boxes:
        cuts = _cuts(case, place, item, box)
        for text, kind, cost in selectors(scope, box, column, many=True):
            matches = len(page.select(text, scope.element))
            starts = [Way((("css", text),), kind, cost + wrapping)] * (
                matches <= 2 * count + 4 or case.wanted.pointed
            )
            if matches >= 2 * count and " " not in text:  # The page may have the list twice.
                starts += [
                    Way((("css", name), ("nth", 1), ("css", text)), "class", outer + 1.0)
                    for name, _, outer in boxes_of(scope, box, column)
                ]
            yield from (way.then(calls, extra) for way in starts for calls, extra in cuts)
        if not place.attribute and place.extra:
            for label, cost in labels(page, place, case.wanted.texts[0], column):
                start = Way((("after", label),), "label", cost + 0.7 * (count > 4))
                yield from (start.then(calls, extra) for calls, extra in cuts)


def _cuts(case: Case, place: Place, item: str, box: int) -> list[parts.Cut]:
    """The calls that make items of what a selector finds."""
    if place.attribute:
        return [((("urls",),), 0.0)] if place.attribute == "href" else []
    found = case.scope.page.find(box)
    if key(found.text) == key(item):
        return [((), 0.0), ((("lines",),), 0.4)]
    options: list[parts.Cut] = [((), 0.0), ((("lines",),), 0.3)]
    if re.match(r"\D{0,12}\d", found.text):
        options += [((_UNNUMBERED,), 0.5), ((("lines",), _UNNUMBERED), 0.7)]
    if sum(key(each) in key(found.text) for each in case.wanted.texts) > 1:
        for sign in set(re.findall(r"[,;|/·•]", found.text)):
            options.append(((("split", sign),), 0.5))
            if ":" in found.text:
                options.append(((("between", ":", ""), ("split", sign)), 0.7))
    single = [cut for cut in parts.cuts(found.object, item) if cut[0] and len(cut[0]) == 1]
    return options + sorted(single, key=lambda cut: cut[1])[:4]


def _unions(case: Case, ways: list[Way]) -> Iterator[Way]:
    """Selectors joined by commas, for a list whose items are of several kinds."""
    wanted = {key(text) for text in case.wanted.texts}
    pieces: dict[tuple[frozenset[str], tuple[Call, ...]], Way] = {}
    for way in sorted(ways, key=lambda way: way.cost):
        if [call[0] for call in way.calls] in (["css"], ["css", "lines"]):
            found = frozenset(key(find.text) for find in way.finds(case.scope))
            if found and found < wanted:
                pieces.setdefault((found, way.calls[1:]), way)
    for (covered, ending), way in sorted(pieces.items(), key=lambda each: -len(each[0][0]))[:4]:
        others = {found: each for (found, _), each in pieces.items()}
        for _ in range(2):
            best = max(others, key=lambda found: (len(found - covered), -others[found].cost))
            if best <= covered:
                break
            covered |= best
            joined = ("css", f"{way.calls[0][1]}, {others[best].calls[0][1]}")
            way = Way((joined, *ending), way.kind, max(way.cost, others[best].cost) + 0.4)
            yield way


def _ways_by_heading(case: Case, column: str) -> Iterator[Way]:
    page = case.scope.page
    for place in sorted(case.wanted.places[0], key=lambda place: place.extra)[:3]:
        for text, owner in page.texts_before(place.element, 14):
            tags = [page.tag(each) for each in islice(page.lineage(owner), 3)]
            label = re.sub(r"^\W+|\s*[(\d].*|\W+$", "", text)
            named = names_column(label, column)
            if is_label(label) and (named or NAMING.intersection(tags) or text.endswith(":")):
                first = next((word for word in label.split() if names_column(word, column)), label)
                cost = 1.9 - 0.3 * named - 0.2 * any(tag in HEADINGS for tag in tags)
                for heading in {label, first}:
                    way = Way((("under", heading),), "label", cost + 0.05 * len(heading.split()))
                    yield way
                    yield way.then([("lines",)], 0.3)
                    yield way.then([_UNNUMBERED], 0.5)
