"""An element around an example, taken as its record, and how like it other elements are."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from htmlqs.assist.learn.fields.candidates import named_paths
from htmlqs.assist.learn.markup.pages import Page
from htmlqs.assist.learn.markup.selectors import label_test, names_of, tag_of
from htmlqs.assist.learn.markup.steps import values_in
from htmlqs.assist.learn.markup.tasks import Row, differ
from htmlqs.assist.learn.markup.texts import key, likeness
from htmlqs.model.objects import text_of
from htmlqs.readers.html.neighbours import spaced
from htmlqs.readers.html.tags import HEADINGS

#: What is in one of these is not among the records, unless the examples are.
ASIDES = ("aside", "nav", "tfoot")


class Probe(NamedTuple):
    """A rough way to a field within a record, which is enough to tell records from other things."""

    column: str
    #: Empty where the value is in the record's own text.
    selector: str
    #: Texts that the field is known to have. There are none for an address or an attribute.
    known: Sequence[str]
    #: In a table, the heading of its column. This finds it even where other cells span rows.
    heading: str = ""


class Specimen:
    def __init__(self, row: Row, box: int, rows: Sequence[Row]) -> None:
        self.page, self.box = row.page, box
        self.probes = list(self._probes(row, rows))
        #: The share of the example's fields that the element has, as one record has them.
        self.share = len(self.probes) / sum(bool(wanted.texts) for wanted in row.fields.values())
        self.share *= 0.3 if self._is_group() else 1
        #: Where a record has no box of its own, the label that tells its first line from the rest.
        self.label = ""
        label = self._label_of(box)
        is_value = any(key(text) in key(label) for w in row.fields.values() for text in w.texts)
        if self.share < 1 and label and not is_value and label_test(self.page, box):
            self.label = label
        self._setting = _setting(self.page, box)
        self._worths: dict[int, float] = {}

    def _probes(self, row: Row, rows: Sequence[Row]) -> Iterator[Probe]:
        page = self.page
        for column, wanted in row.fields.items():
            inside = [
                p for places in wanted.places[:1] for p in places if page.holds(self.box, p[0])
            ]
            if inside:
                place = min(inside, key=lambda place: place.extra)
                selector = self._selector(place.element)
                found = page.select(selector, self.box) if selector else []
                own = [each for each in found if page.holds(each, place.element)][-1:] or [self.box]
                given = [
                    text for r in rows if column in r.fields for text in r.fields[column].texts
                ]
                known = [] if place.attribute else [self._text(own[0]), *given[:6]]
                cells = page.find(self.box).object if page.tag(self.box) == "tr" else None
                paths = named_paths(cells, wanted.texts[0], within_text=True)
                is_labelled = paths and key(paths[-1][-1]) in key(self._text(self.box))
                yield Probe(
                    column, selector, known, paths[-1][-1] if paths and not is_labelled else ""
                )

    def _selector(self, element: int) -> str:
        page = self.page
        chain = list(page.lineage(element, self.box))
        outer = page.parent(element) or 0
        is_title = page.tag(outer) in HEADINGS and page.size(outer) == page.size(element)
        if chain and is_title and page.tag(element) == "a":  # Another's title may be no link.
            return self._selector(outer)
        if chain and page.tag(chain[-1]) in ("td", "th"):
            return (
                f"{page.tag(chain[-1])}:nth-child({page.children(self.box).index(chain[-1]) + 1})"
            )
        names = [name.text for name in names_of(page, element) if name.cost < 2 and chain]
        tags = " > ".join(tag_of(page, each) for each in reversed(chain[:2]))
        return next((name for name in names if len(page.select(name)) > 1), tags)

    def _text(self, element: int) -> str:
        return spaced(self.page.nodes[element].text())[:300]

    def _texts(self, record: int, probe: Probe) -> list[str]:
        if probe.heading:
            cells = values_in(self.page.find(record).object, probe.heading)
            return [text for cell in cells if (text := text_of(cell))]
        found = self.page.select(probe.selector, record)[:4] if probe.selector else [record]
        return [text for text in map(self._text, found) if text or not probe.known]

    def _label_of(self, element: int) -> str:
        """An element's first words, unless they are the only ones that it has."""
        texts = [text for text, _ in islice(self.page.texts_in(element), 2)]
        label, _, rest = "".join(texts[:1]).partition(":")
        return label if rest or texts[1:] else ""

    def _is_group(self) -> bool:
        """True for a group of records: it has each field more than once."""
        return len({probe.selector for probe in self.probes}) == len(self.probes) and all(
            sum(likeness(text, probe.known) > 0.6 for text in self._texts(self.box, probe)) > 1
            for probe in self.probes
        )

    def worth(self, record: int) -> float:
        """1 for a record like this one, down to -1 for something else that would give a row."""
        if record not in self._worths:
            self._worths[record] = self._worth(record)
        return self._worths[record]

    def _worth(self, record: int) -> float:
        found = [(probe, texts) for probe in self.probes if (texts := self._texts(record, probe))]
        if not found:
            return -0.2
        if self._is_no_record(record):
            return -1.0
        if self.label and self.label != self._label_of(record):
            return -1.0
        if any(probe.selector for probe in self.probes) and not any(p.selector for p, _ in found):
            return -0.5
        if len(self.probes) > 1 and self._is_other_row(record):
            return -1.0
        kin = self._kinship(record)
        unlike = [
            probe
            for probe, texts in found
            if (probe.known and all(likeness(text, probe.known) <= 0.4 for text in texts))
            or (kin < 0.9 and not probe.selector and _lacks_digits(probe, texts))
        ]
        # Where fields have one selector, what is unlike one of them may just be the other.
        shared = Counter(probe.selector for probe in self.probes)
        missing = len(self.probes) - len(found) + sum(shared[each.selector] > 1 for each in unlike)
        unlike = [probe for probe in unlike if shared[probe.selector] == 1]
        if not (unlike or missing) and len(self.probes) > 1:
            return 1.0 if kin > 0.7 else kin - 0.2
        if kin < 0.9 or missing == len(self.probes):
            return -0.7
        if not unlike:
            return 0.4 if missing else 1.0
        # A first row with words where the examples have numbers is a heading.
        is_heading = self.page.before(record) is None and any(
            _lacks_digits(probe, texts) for probe, texts in found if probe in unlike
        )
        return -1.0 if is_heading or missing else 0.3

    def _is_no_record(self, record: int) -> bool:
        """True for what is in a sidebar or a table's foot, and for a hidden copy or template."""
        page = self.page
        if set(ASIDES).intersection(map(page.tag, page.lineage(record))) - {*self._setting[0]}:
            return True
        if not page.document.hidden(record) or page.document.hidden(self.box):
            return False
        text = self._text(record)
        return "{{" in text or "${" in text or page.shows(text)

    def _is_other_row(self, record: int) -> bool:
        """True for a row that is one wide cell, or whose table lacks a field's column."""
        page = self.page
        if page.tag(record) != "tr":
            return False
        headings = (probe.heading for probe in self.probes if probe.heading)
        is_banner = len(page.children(record)) == 1 < len(page.children(self.box))
        return is_banner or any(not [*values_in(page.find(record).object, h)] for h in headings)

    def _kinship(self, record: int) -> float:
        """From 0 to 1, how far an element stands in the same markup as this one."""
        page = self.page
        (tags, classes), (own_tags, own_classes) = _setting(page, record), self._setting
        if tags == own_tags and page.tag(record) == "tr":  # Its class may only be its stripe.
            classes, own_classes = classes[1:], own_classes[1:]
        alike = [a == b or bool(a & b) for a, b in zip(classes, own_classes, strict=False)]
        return 0.4 * (tags == own_tags) + 0.6 * fmean(alike)


def _lacks_digits(probe: Probe, texts: Sequence[str]) -> bool:
    """True if every example of a field has a digit, and none of these texts does."""
    has_them = bool(probe.known) and all(map(_has_digit, probe.known))
    return has_them and not any(map(_has_digit, texts))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _setting(page: Page, element: int) -> tuple[list[str], list[set[str]]]:
    """The tags from an element up to the top, and the classes of it and the two around it."""
    chain = list(page.lineage(element))
    classes = (page.nodes[each].attrs.get("class") or "" for each in chain[:3])
    return list(map(page.tag, chain)), [
        set(re.sub(r"\d+|odd|even", "", c).split()) for c in classes
    ]


def anchor_of(rows: Sequence[Row]) -> str:
    """The column that best tells the examples apart."""

    def merit(column: str) -> tuple[int, bool, int]:
        filled = [row.fields[column] for row in rows if column in row.fields]
        filled = [wanted for wanted in filled if wanted.texts]
        values = {(wanted.texts[0], wanted.pointed and wanted.elements[0]) for wanted in filled}
        has_element = all(any(p.extra < 30 for p in each.places[0]) for each in filled)
        return len(values), has_element and not filled[0].is_list, -len(filled[0].elements)

    return max(dict.fromkeys(c for r in rows for c, w in r.fields.items() if w.texts), key=merit)


def _span(row: Row, element: int) -> int:
    """How many elements the smallest box around one has, if it is to hold all of a row's values."""
    page = row.page
    fields = [wanted.elements for wanted in row.fields.values() if wanted.elements]
    boxes = page.lineage(element)
    box = next(b for b in boxes if all(any(page.holds(b, e) for e in each) for each in fields))
    return page.end(box) - box


def specimens(rows: Sequence[Row]) -> list[Specimen]:
    """Each element around the fullest example's values that holds no other example."""
    anchor = anchor_of(rows)
    having = [row for row in rows if anchor in row.fields and row.fields[anchor].texts]
    row = max(having, key=lambda row: sum(bool(wanted.texts) for wanted in row.fields.values()))
    page = row.page
    others = [r.fields[anchor].elements for r in having if r.page is page and differ(r, row)]
    boxes = set()
    for column, wanted in row.fields.items():
        places = [place for places in wanted.places[:1] for place in places][:200]
        places.sort(key=lambda place: (_span(row, place.element), place.extra))
        for place in places[: 4 if column == anchor else 1]:
            for box in islice(page.lineage(place.element), 9):
                is_shared = any(all(page.holds(box, each) for each in other) for other in others)
                if is_shared or page.tag(box) in ("body", "head", "html"):
                    break
                boxes.add(box)
    found = [each for each in (Specimen(row, box, rows) for box in sorted(boxes)) if each.probes]
    # A cell under a column's heading is a field of its row, however like it the next cells are.
    for headed in [each for each in found if any(probe.heading for probe in each.probes)]:
        cells = page.children(headed.box)
        found = [each for each in found if each.box not in cells]

    def is_inside_its_like(inner: Specimen) -> bool:
        return any(
            outer.box < inner.box
            and page.holds(outer.box, inner.box)
            and outer.share == inner.share
            for outer in found
        )

    # The rest of a record with no box of its own is in the siblings of its outermost element.
    return [each for each in found if each.share == 1 or not is_inside_its_like(each)]
