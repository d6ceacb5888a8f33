"""Finding the records of a page: the rows, cards or entries of which the examples are a few.

Each element around an example is tried as its record. A selector for it gains by every match that
has the example's fields in the same places, and loses by every match that has something else there.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, pairwise
from statistics import fmean
from typing import NamedTuple

from htmlqs.assist.learn.candidates import place_cost
from htmlqs.assist.learn.pages import Page, Scope
from htmlqs.assist.learn.selectors import Selector, names_of, selectors
from htmlqs.assist.learn.tasks import Row
from htmlqs.assist.learn.texts import key, likeness
from htmlqs.readers.html.neighbours import lines_in, spaced
from htmlqs.readers.html.tags import BLOCKS

#: A selector is judged by about this many of its matches.
_SAMPLE = 300


class Records(NamedTuple):
    """Selectors for a page's records. The first that finds any is used."""

    selectors: Sequence[str]
    #: The page has several records that have all of an example's fields, in the same markup.
    is_plain: bool

    #: The share of the fields that are inside a record's element.
    share: float = 1.0
    #: Each line of what the selector finds is a record.
    by_line: bool = False

    def of(self, page: Page) -> list[Scope]:
        found = next(filter(None, map(page.select, self.selectors)), [])
        if not self.by_line:
            return [Scope(page, each) for each in found]
        return [Scope(page, e, line) for e in found for line in lines_in(page.find(e).object)]

    def holding(self, row: Row) -> Scope:
        """An example's own record."""
        scopes = self.of(row.page)
        if self.by_line:
            return next((s for s in scopes if _is_line_of(row, s.line or "")), Scope(row.page))
        return Scope(row.page, record_of(row, [scope.element or 0 for scope in scopes]))


def differ(first: Row, second: Row) -> bool:
    """True if two examples cannot be one row."""

    def content(row: Row, column: str) -> object:
        wanted = row.fields[column]
        return wanted.elements if wanted.pointed else list(map(key, wanted.texts))

    shared = (c for c in first.fields if c in second.fields and not first.fields[c].is_list)
    return first.page is not second.page or any(
        content(first, column) != content(second, column) for column in shared
    )


def record_of(row: Row, records: Sequence[int]) -> int | None:
    """The record that has most of an example's values: in it, or else between it and the next."""
    scores: dict[int, float] = {}
    for wanted in row.fields.values():
        here: dict[int, float] = {}
        for place in (place for places in wanted.places[:3] for place in places):
            if at := bisect_right(records, place.element):
                record = records[at - 1]
                weight = (1 if row.page.holds(record, place.element) else 0.4) - 0.1 * bool(
                    place[1]
                )
                here[record] = max(weight, here.get(record, 0))
        for record, weight in here.items():
            scores[record] = scores.get(record, 0) + weight
    return max(scores, key=lambda record: (scores[record], -record), default=None)


class _Model:
    """An example's record, which others are compared with."""

    def __init__(self, row: Row, box: int, rows: Sequence[Row]) -> None:
        self.page, self.box = row.page, box
        #: For each field inside the record, a selector for its element, and that element's texts.
        self.probes: list[tuple[str, list[str]]] = []
        for column, wanted in row.fields.items():
            inside = [p for p in wanted.places[0] if row.page.holds(box, p[0])] if wanted[0] else []
            if inside:
                place = min(inside, key=lambda place: place.extra)
                probe = self._probe(place.element)
                known = [t for r in rows if column in r.fields for t in r.fields[column].texts]
                own = (
                    [e for e in self.page.select(probe, box) if row.page.holds(e, place[0])]
                    if probe
                    else []
                )
                texts = [*map(self._text, own[-1:] or [box]), *known[:6]]
                self.probes.append((probe, [] if place.attribute else texts))
        self.share = len(self.probes) / sum(bool(wanted.texts) for wanted in row.fields.values())
        self.share *= 0.3 if self._holds_several() else 1
        #: The other fields are in its siblings, as where a record is a run of lines.
        parent = row.page.parent(box)
        self.leads_to_rest = all(
            any(row.page.holds(parent, e) for e in w.elements)
            for w in row.fields.values()
            if w.texts
        )
        self._outline = _outline(row.page, box)
        self._worths: dict[int, float] = {}
        #: Where a record has no box of its own, the label that tells its first line from the rest.
        label = self._label_of(box)
        is_value = any(key(t) in key(label) for w in row.fields.values() for t in w.texts)
        self.label = (
            label if not is_value and self.share < 1 and _label_tests(self.page, box) else ""
        )

    def _label_of(self, element: int) -> str:
        """An element's first words, unless they are the only ones that it has."""
        texts = [text for text, _ in islice(self.page.texts_in(element), 2)]
        label, _, rest = "".join(texts[:1]).partition(":")
        return label if rest or texts[1:] else ""

    def _holds_several(self) -> bool:
        """True for a group of records: it has each field more than once."""
        return all(
            sum(likeness(text, known) > 0.6 for text in self._texts(self.box, probe)) > 1
            for probe, known in self.probes
        ) and len({probe for probe, _ in self.probes}) == len(self.probes)

    def _probe(self, element: int) -> str:
        chain = list(self.page.lineage(element, self.box))
        if not chain:
            return ""
        if self.page.tag(chain[-1]) in ("td", "th"):
            cells = [
                node.mem_id for node in self.page.nodes[self.box].iter() if node.is_element_node
            ]
            place = cells.index(self.page.nodes[chain[-1]].mem_id) + 1
            return f"{self.page.tag(chain[-1])}:nth-child({place})"
        names = [name for name in names_of(self.page, element) if name.cost < 2]
        common = (name.text for name in names if len(self.page.select(name.text)) > 1)
        tags = (re.sub(r"^.*[^\w-].*", "*", self.page.tag(each)) for each in reversed(chain[:2]))
        return next(common, " > ".join(tags))

    def _texts(self, record: int, probe: str) -> list[str]:
        found = self.page.select(probe, record)[:4] if probe else [record]
        return list(map(self._text, found))

    def _text(self, element: int) -> str:
        return spaced(self.page.nodes[element].text())[:300]

    def worth(self, record: int) -> float:
        """1 for a record like this one, down to -1 for something else that would give a row."""
        if record not in self._worths:
            fits = []
            for probe, known in self.probes:
                texts = self._texts(record, probe)
                alike = (
                    likeness(text, known) if known else 1 for text in texts if text or not known
                )
                best = max(alike, default=None)
                fits.append(None if best is None else float(best > 0.4))
            kin = self._kinship(record)
            found = [fit for fit in fits if fit is not None]
            if not found:
                worth = -0.2
            elif self.label and self.label != self._label_of(record):
                worth = -1.0
            elif len(found) == len(fits) > 1 and all(found):
                worth = 1.0 if kin > 0.7 else kin - 0.2
            elif all(found):
                worth = -0.5 if kin < 0.9 else 1.0 if len(fits) == 1 else 0.4
            else:
                worth = 0.3 if any(found) and kin > 0.7 else 0.1 if kin == 1 == len(fits) else -1.0
            self._worths[record] = worth
        return self._worths[record]

    def _kinship(self, record: int) -> float:
        """From 0 to 1, how far an element stands in the same markup as this one."""
        (tags, *classes), (own_tags, *own_classes) = _outline(self.page, record), self._outline
        alike = [a == b or bool(a & b) for a, b in zip(classes, own_classes, strict=False)]
        striped = self.page.parent(record) == self.page.parent(self.box) and "tr" in tags
        return 1.0 if striped else 0.4 * (tags == own_tags) + 0.6 * fmean(alike)


def _outline(page: Page, element: int) -> list[set[str]]:
    """The tags from an element up to the top, and the classes of it and the two around it."""
    chain = list(page.lineage(element))
    classes = (re.sub(r"\d+", "", page.nodes[e].attrs.get("class") or "") for e in chain[:3])
    return [{"/".join(map(page.tag, chain)), page.tag(element)}, *(set(c.split()) for c in classes)]


def _anchor(rows: Sequence[Row]) -> str:
    """The column that best tells the examples apart."""

    def merit(column: str) -> tuple[int, bool, int]:
        filled = [row.fields[column] for row in rows if column in row.fields]
        filled = [wanted for wanted in filled if wanted.texts]
        values = {(wanted.texts[0], wanted.pointed and wanted.elements[0]) for wanted in filled}
        is_alone = all(any(p.extra < 200 for p in each.places[0]) for each in filled)
        return (
            len(values),
            is_alone and not filled[0].is_list,
            -sum(len(e.places[0]) for e in filled),
        )

    return max(dict.fromkeys(c for r in rows for c, w in r.fields.items() if w.texts), key=merit)


def _models(rows: Sequence[Row]) -> Iterator[_Model]:
    anchor = _anchor(rows)
    having = [row for row in rows if anchor in row.fields and row.fields[anchor].texts]
    row = max(having, key=lambda row: sum(bool(wanted.texts) for wanted in row.fields.values()))
    page = row.page
    others = [r.fields[anchor].elements for r in having if r.page is page and differ(r, row)]
    boxes = set()
    for column in dict.fromkeys([anchor, *(c for c, w in row.fields.items() if w.texts)]):
        places = sorted(row.fields[column].places[0], key=lambda place: place.extra)
        for place in places[: 4 if column == anchor else 1]:
            for box in islice(page.lineage(place.element), 9):
                shared = any(all(page.holds(box, each) for each in other) for other in others)
                if shared or page.tag(box) in ("body", "head", "html"):
                    break
                boxes.add(box)
    return filter(lambda model: model.probes, (_Model(row, box, rows) for box in sorted(boxes)))


def _variants(model: _Model) -> Iterator[Selector]:
    """Selectors for a record, also narrowed to those that have its fields."""
    tests = [f":has({probe})" for probe, _ in model.probes if probe]
    tests += [":has(a)"] * bool(model.page.select("a", model.box)) + [":not(:first-child)"]
    tests += _label_tests(model.page, model.box) if model.label else []
    found = selectors(Scope(model.page), model.box, many=True)
    for text, kind, cost in sorted(found, key=lambda selector: selector.cost)[:24]:
        yield Selector(text, kind, cost)
        if any(model.worth(each) < 0.5 for each in _sample(model.page.select(text))):
            yield from (Selector(text + test, kind, cost + 0.3) for test in dict.fromkeys(tests))


def _label_tests(page: Page, box: int) -> list[str]:
    """A test for the label that an element starts with, if others start with it too."""
    for text, owner in islice(page.texts_in(box), 1):
        label = text.partition(":")[0].strip()
        if re.fullmatch(r"[^\W\d][^\d'\"\\]{1,30}", label) and len(page.places(label)) > 1:
            test = f":lexbor-contains('{label}')"
            return [test if owner == box else f":has({page.tag(owner)}{test})"]
    return []


def _sample(records: list[int]) -> list[int]:
    return records[:: 1 + len(records) // _SAMPLE]


def _separates(selector: str, rows: Sequence[Row]) -> bool:
    """True if each example has a record, and different ones have different records."""
    records = []
    for row in rows:
        record = record_of(row, row.page.select(selector))
        if record is None:
            return False
        records.append(record)
    held = [
        any(row.page.holds(record, each) for w in row.fields.values() for each in w.elements)
        for row, record in zip(rows, records, strict=True)
        if len(row.fields) > 1 or _anchor(rows) in row.fields
    ]
    pairs = combinations(zip(rows, records, strict=True), 2)
    return all(held) and not any(
        a == b and one.page is other.page and differ(one, other) for (one, a), (other, b) in pairs
    )


class _Choice(NamedTuple):
    selector: Selector
    model: _Model
    #: The worth of all that it matches.
    total: float
    penalty: float


def _choices(model: _Model, rejected: Sequence[Row]) -> Iterator[_Choice]:
    page = model.page
    aside = place_cost(page, model.box)
    unwanted = [
        e for r in rejected if r.page is page for w in r.fields.values() for e in w.elements
    ]
    for selector in _variants(model):
        records = page.select(selector.text)
        sample = _sample(records)
        nested = sum(page.holds(first, second) for first, second in pairwise(sample))
        total = (sum(map(model.worth, sample)) - 2 * nested) * len(records) / (len(sample) or 1)
        barred = any(page.holds(record, each) for each in unwanted for record in records)
        yield _Choice(selector, model, total, aside + 6 * barred)


def _ranked(choices: Sequence[_Choice]) -> list[_Choice]:
    most = max([1.0, *(choice.total for choice in choices)])

    def loss(choice: _Choice) -> float:
        gap = most - choice.total  # One record more or less must count, however many there are.
        return 5 * gap / most + min(0.5, gap) + 0.4 * choice.selector.cost + choice.penalty

    return sorted(choices, key=loss)


def find_records(rows: Sequence[Row], rejected: Sequence[Row] = ()) -> Records | None:
    """The best selectors for the records that some examples stand in, if any finds them all."""
    boxed = _boxed_records(rows, rejected)
    return boxed if boxed and boxed.share == 1 else _line_records(rows) or boxed


def _is_line_of(row: Row, line: str) -> bool:
    return all(key(text) in key(line) for wanted in row.fields.values() for text in wanted.texts)


def _line_records(rows: Sequence[Row]) -> Records | None:
    """Records that are the lines of one block, if each example is such a line."""
    page, fields = rows[0].page, [w for row in rows for w in row.fields.values()]
    if any(wanted.is_address or wanted.is_list for wanted in fields):
        return None
    places = [wanted.elements[0] for wanted in rows[0].fields.values() if wanted.elements]
    block = next(
        e for e in page.lineage(page.around(min(places), max(places))) if page.tag(e) in BLOCKS
    )
    lines = list(lines_in(page.find(block).object))
    if len(lines) < 3 or not (page.select("br", block) or page.tag(block) == "pre"):
        return None
    for text, *_ in sorted(selectors(Scope(page), block, many=True), key=lambda each: each.cost):
        records = Records([text], len(rows[0].fields) > 1, by_line=True)
        is_own = len({page.parent(each) for each in page.select(text)}) == 1
        if is_own and all(records.holding(row).line for row in rows):
            return records
    return None


def _boxed_records(rows: Sequence[Row], rejected: Sequence[Row]) -> Records | None:
    models = list(_models(rows))
    lone = None
    # An element that holds all the fields is the best record, provided that it is repeated.
    for share in sorted({model.share for model in models}, reverse=True):
        level = [model for model in models if model.share == share]
        level = [model for model in level if model.leads_to_rest] or level
        choices = [choice for model in level for choice in _choices(model, rejected)]
        ranked = _ranked(choices)
        if best := next((c for c in ranked if _separates(c.selector.text, rows)), None):
            if best.total > 1:
                return _with_spare(best, ranked)
            lone = lone or _with_spare(best, ranked)
    return lone


def _with_spare(best: _Choice, others: Sequence[_Choice]) -> Records:
    """The selector, and one that finds the same records with no class, for when classes change."""
    first, model = best.selector, best.model
    records = model.page.select(first.text)
    spare = (
        other.text
        for other, *_ in others
        if other.kind == "tag" != first.kind and model.page.select(other.text) == records
    )
    whole = sum(model.worth(record) == 1 for record in _sample(records))
    return Records([first.text, *islice(spare, 1)], model.share == 1 and whole >= 3, model.share)
