"""Finding the records of a page: the rows, cards or entries of which the examples are a few.

Each element around an example is tried as its record. A selector for it gains by every match that
has the example's fields in the same places, and loses by every match that has something else there.
A record with no element of its own is a run of siblings, or one line of a block.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice, pairwise
from typing import NamedTuple

from htmlqs.assist.learn.fields.candidates import place_cost
from htmlqs.assist.learn.markup.pages import Page, Place, Scope
from htmlqs.assist.learn.markup.selectors import (
    Selector,
    label_test,
    names_of,
    selectors,
    tag_of,
    text_test,
)
from htmlqs.assist.learn.markup.tasks import Row, differ
from htmlqs.assist.learn.markup.texts import key, spells_data
from htmlqs.assist.learn.specimens import ASIDES, Specimen, anchor_of, specimens
from htmlqs.readers.html.document import VISIBLE
from htmlqs.readers.html.neighbours import lines_in
from htmlqs.readers.html.tags import BLOCKS

#: A selector is judged by about this many of its matches.
_SAMPLE = 300


class Records(NamedTuple):
    """Selectors for a page's records. The first that finds any is used."""

    selectors: Sequence[str]
    #: How many records have all of an example's fields in their own element, in the same markup.
    whole: int = 0
    #: Each line of what the selector finds is a record.
    by_line: bool = False

    def of(self, page: Page) -> list[Scope]:
        found = next(filter(None, map(page.select, self.selectors)), [])
        if not self.by_line:
            return [Scope(page, each) for each in found]
        return [Scope(page, e, line) for e in found for line in lines_in(page.find(e).object)]

    def holding(self, row: Row) -> Scope:
        """An example's own record. Its element is None if there is none."""
        scopes = self.of(row.page)
        if self.by_line:
            texts = [key(text) for wanted in row.fields.values() for text in wanted.texts]
            lines = (s for s in scopes if all(text in key(s.line or "") for text in texts))
            return next(lines, Scope(row.page))
        return Scope(row.page, _record_of(row, [scope.element or 0 for scope in scopes]))


def _record_of(row: Row, records: Sequence[int]) -> int | None:
    """The record that has most of an example's values: in it, or else between it and the next."""
    scores: Counter[int] = Counter()
    for wanted in row.fields.values():
        here: Counter[int] = Counter()
        for place in (place for places in wanted.places[:3] for place in places):
            if at := bisect_right(records, max(place.element, place.after)):
                record = records[at - 1]
                weight = (10 if row.page.holds(record, place.element) else 4) - bool(place.extra)
                here[record] = max(weight, here[record])
        scores += here
    return max(scores, key=lambda record: (scores[record], -record), default=None)


def find_records(
    rows: Sequence[Row], rejected: Sequence[Row], data_words: frozenset[str]
) -> Records | None:
    """The best selectors for the records that some examples stand in, if any finds them all."""
    rows = [_where_it_stands_alone(row) for row in rows]
    found = specimens(rows)
    lone = None
    # An element that holds all the fields is the best record, provided that it is repeated.
    for share in sorted({1.0, *(each.share for each in found)}, reverse=True):
        level = [each for each in found if each.share == share]
        ranked = _ranked([c for each in level for c in _choices(each, rejected, data_words)])
        for is_boxed in (True, False):
            best = next((c for c in ranked if _separates(c.selector.text, rows, is_boxed)), None)
            if best and best.total > 1:
                return _with_spare(best, ranked)
            lone = lone or (best and _with_spare(best, ranked))
        if share == 1 and (unboxed := _line_records(rows) or _labelled_runs(rows)):
            return unboxed
    return lone


def _where_it_stands_alone(row: Row) -> Row:
    """A lone value without its mentions in running text, if somewhere it is a block by itself."""
    page = row.page
    (column, wanted), *others = row.fields.items()

    def is_alone(place: Place) -> bool:
        block = next(e for e in page.lineage(place.element) if page.tag(e) in BLOCKS)
        return page.size(block) <= len(key(wanted.texts[0])) + 2

    alone = [] if others or wanted.is_list else list(filter(is_alone, wanted.places[0]))
    return Row(page, {column: wanted._replace(places=[alone])}) if alone else row


class _Choice(NamedTuple):
    selector: Selector
    specimen: Specimen
    #: The worth of all that it matches.
    total: float
    penalty: float


def _sample(records: list[int]) -> list[int]:
    return records[:: 1 + len(records) // _SAMPLE]


def _choices(
    specimen: Specimen, rejected: Sequence[Row], data_words: frozenset[str]
) -> Iterator[_Choice]:
    page = specimen.page
    aside = place_cost(page, specimen.box)
    unwanted = [
        e for r in rejected if r.page is page for w in r.fields.values() for e in w.elements
    ]
    for selector in _selectors(specimen, unwanted):
        records = page.select(selector.text)
        sample = _sample(records)
        nested = sum(page.holds(first, second) for first, second in pairwise(sample))
        total = (sum(map(specimen.worth, sample)) - 2 * nested) * len(records) / (len(sample) or 1)
        is_barred = any(page.holds(record, each) for each in unwanted for record in records)
        penalty = aside + 6 * is_barred + spells_data(selector.text, data_words, is_selector=True)
        yield _Choice(selector, specimen, total, penalty)


def _selectors(specimen: Specimen, unwanted: Sequence[int]) -> Iterator[Selector]:
    """Selectors for a record. Those that also find other things come with tests that may tell."""
    page, box = specimen.page, specimen.box
    tests = [f":has({probe.selector})" for probe in specimen.probes if probe.selector]
    tests += [":has(a)"] * bool(page.select("a", box)) + [":not(:first-child)"]
    tests += [":has(td)", ":has(td + td)"] * (page.tag(box) == "tr")
    tests += [label_test(page, box)] * bool(specimen.label)
    tests += [f":not({tag} *)" for tag in ASIDES if page.select(tag)]
    tests += [VISIBLE]
    for element in (each for wrong in unwanted for each in islice(page.lineage(wrong), 5)):
        for name in names_of(page, element):
            tests += [f":not({name.text})", f":not(:has({name.text}))"]
    found = sorted(selectors(Scope(page), box, many=True), key=lambda selector: selector.cost)
    for text, kind, cost in [*_by_headings(specimen), *found[:24]]:
        yield Selector(text, kind, cost)
        if unwanted or any(specimen.worth(each) < 0 for each in _sample(page.select(text))):
            yield from (Selector(text + test, kind, cost + 0.3) for test in dict.fromkeys(tests))


def _by_headings(specimen: Specimen) -> Iterator[Selector]:
    """Selectors for the rows of the tables that have a field's column."""
    page = specimen.page
    table = next((each for each in page.lineage(specimen.box) if page.tag(each) == "table"), None)
    for heading in filter(None, (probe.heading for probe in specimen.probes)):
        places = (place for place in page.places(heading) if page.holds(table, place.element))
        for place in islice(places, 1):
            text, owner = next(page.texts_in(place.element), ("", 0))
            if test := text_test(text):
                yield Selector(f"table:has({tag_of(page, owner)}{test}) > * > tr", "label", 1.6)


def _ranked(choices: Sequence[_Choice]) -> list[_Choice]:
    most = max([1.0, *(choice.total for choice in choices if choice.penalty < 6)])

    def loss(choice: _Choice) -> float:
        gap = max(0, most - choice.total)  # One record must count, however many there are.
        return 5 * gap / most + min(0.5, gap) + 0.4 * choice.selector.cost + choice.penalty

    return sorted(choices, key=loss)


def _separates(selector: str, rows: Sequence[Row], is_boxed: bool) -> bool:
    """True if each example has a record of its own; if `is_boxed`, with a value inside it."""
    records = [_record_of(row, row.page.select(selector)) for row in rows]
    if None in records:
        return False
    anchor = anchor_of(rows)
    for row, record in zip(rows, records, strict=True):
        elements = (each for wanted in row.fields.values() for each in wanted.elements)
        if (is_boxed or anchor in row.fields) and not any(
            row.page.holds(record, each) for each in elements
        ):
            return False
    return _are_apart(rows, records)


def _are_apart(rows: Sequence[Row], records: Sequence[object]) -> bool:
    pairs = combinations(zip(rows, records, strict=True), 2)
    return not any(a == b and r.page is s.page and differ(r, s) for (r, a), (s, b) in pairs)


def _with_spare(best: _Choice, others: Sequence[_Choice]) -> Records:
    """The selector, and one that finds the same records with no class, for when classes change."""
    first, specimen = best.selector, best.specimen
    records = specimen.page.select(first.text)
    page, box = specimen.page, specimen.box
    tests = [f":has(> {tag})" for tag in dict.fromkeys(tag_of(page, e) for e in page.children(box))]
    own = [tag_of(page, box) + "".join(tests[:count]) for count in (2, 3) if tests[1:]]
    others_by_tag = (other.text for other, *_ in others if other.kind == "tag")
    placed = (text for text in others_by_tag if " " in text and text.count("div") < 2)
    spare = (
        text for text in chain(own, placed) if first.kind != "tag" and page.select(text) == records
    )
    whole = sum(specimen.worth(record) == 1 == specimen.share for record in _sample(records))
    return Records([first.text, *islice(spare, 1)], whole)


def _line_records(rows: Sequence[Row]) -> Records | None:
    """Records that are the lines of one block, if each example is such a line."""
    page, fields = rows[0].page, [wanted for row in rows for wanted in row.fields.values()]
    if any(wanted.is_address or wanted.is_list for wanted in fields):
        return None
    places = [wanted.elements[0] for wanted in rows[0].fields.values()]
    around = page.lineage(page.around(min(places), max(places)))
    block = next(each for each in around if page.tag(each) in BLOCKS)
    if not ("br" in map(page.tag, page.children(block)) or page.tag(block) == "pre"):
        return None
    for text, *_ in sorted(selectors(Scope(page), block, many=True), key=lambda each: each.cost):
        records = Records([text], by_line=True)
        if len({page.parent(each) for each in page.select(text)}) == 1:
            lines = [records.holding(row).line for row in rows]
            return records if all(lines) and _are_apart(rows, lines) else None
    return None


def _labelled_runs(rows: Sequence[Row]) -> Records | None:
    """Records that are bare texts between labels. Each starts at the label of its first field."""
    page = rows[0].page
    place = min((w.places[0][0] for w in rows[0].fields.values()), key=lambda place: place.after)
    label = next((e for e in page.lineage(place.after) if page.parent(e) == place.element), None)
    while label is not None and page.tag(label) == "br":
        label = page.before(label)
    together = all(page.holds(place.element, w.elements[0]) for w in rows[0].fields.values())
    if label is None or not together or not (test := label_test(page, label)):
        return None
    records = Records([tag_of(page, label) + test])
    found = [records.holding(row).element for row in rows]
    return records if None not in found and _are_apart(rows, found) else None
