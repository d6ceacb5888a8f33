"""From a lesson to a query: find the examples, their records, each field's ways, and the links."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, islice
from os.path import commonprefix
from typing import TypeVar

from htmlqs.assist.learn import site
from htmlqs.assist.learn.draft import Draft
from htmlqs.assist.learn.fields.ranking import Field, learn_fields
from htmlqs.assist.learn.fields.ways import literal
from htmlqs.assist.learn.lesson import Example, Lesson, Reader, Value
from htmlqs.assist.learn.locating import absence, locate
from htmlqs.assist.learn.markup.pages import Page, Place, Scope, page_of
from htmlqs.assist.learn.markup.tasks import Case, Row, Task, Wanted, differ
from htmlqs.assist.learn.markup.texts import shortened, words
from htmlqs.assist.learn.names import variable
from htmlqs.assist.learn.records import find_records
from htmlqs.errors import UsageError
from htmlqs.model.quoting import quote
from htmlqs.urls import without_fragment

#: More examples, pages or records than these teach little more, so a sample of them is used.
MOST_EXAMPLES, MOST_PAGES, _MOST_RECORDS, _MOST_LINKED = 12, 12, 60, 6
_MOST_ROWS = 2000
#: From this many examples on, they are taken for a saved result, of which some may be out of date.
_MANY_EXAMPLES = 4

_Item = TypeVar("_Item")


def spread(items: Sequence[_Item], most: int) -> list[_Item]:
    """At most so many items, evenly spaced from the first to the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(at * (len(items) - 1) / (most - 1))] for at in range(most)]


def synthesise(lesson: Lesson, read: Reader) -> Draft:
    """The query that a lesson teaches. `UsageError` says why there is none."""
    return _Learner(lesson, read).learn()


class _Learner:
    def __init__(self, lesson: Lesson, read: Reader) -> None:
        self._lesson, self._read = lesson, read
        self._pages: dict[str, Page | None] = {}
        self._names: dict[str, str] = {}
        for name in dict.fromkeys(name for each in lesson.examples for name in each.values):
            self._names[name] = variable(name, self._names.values())
        self._examples = self._sampled([self._renamed(each) for each in lesson.examples])
        self._draft = Draft(
            list(self._names.values()), len(self._examples), lesson.start, lesson.whole_site
        )
        self._rejected: list[Row] = []
        self._tried: list[Scope] = []
        self._data_words: frozenset[str] = frozenset()

    def _renamed(self, example: Example) -> Example:
        names = self._names
        return example._replace(
            values={names[n]: v for n, v in example.values.items() if n in names}
        )

    def _sampled(self, examples: list[Example]) -> list[Example]:
        """A few of many examples. Two neighbours show whether a page has records."""
        kept = examples[:2] + spread(examples[2:], MOST_EXAMPLES - 2)
        for column in self._names.values():
            having = [each for each in examples if each.values.get(column)]
            if not having:
                raise UsageError(f"no example has a value for {column}; give one, or leave it out")
            kept += [
                each
                for each in having[:2]
                if sum(e in kept for e in having) < 2 and each not in kept
            ]
        if not kept or not self._names:
            raise UsageError("give at least one example of a value, such as Title='Red Kettle'")
        return kept

    def _open(self, url: str) -> Page | None:
        url = without_fragment(url)
        if url not in self._pages:
            document = self._read(url)
            known = document and self._pages.get(document.url)
            self._pages[url] = known or (document and page_of(document))
        return self._pages[url]

    def _row(self, example: Example) -> Row:
        """An example with those of its values that its page has."""
        page = self._open(example.page)
        if page is None:
            raise UsageError(f"{example.page} cannot be read as an HTML page")
        found = {column: locate(page, value) for column, value in example.values.items()}
        return Row(page, {column: wanted for column, wanted in found.items() if wanted})

    def learn(self) -> Draft:
        draft = self._draft
        examples = [each for each in self._examples if each.linked_from is None]
        if len(examples) >= _MANY_EXAMPLES:
            examples = [each for each in examples if self._open(each.page)] or examples
        rows = [self._row(each) for each in examples]
        linked = [(each, self._row(each)) for each in self._examples if each.linked_from]
        self._rejected = [self._row(self._renamed(each)) for each in self._lesson.rejected]
        self._data_words = _data_words([*rows, *(row for _, row in linked)])
        links = [self._link_row(example, row.page) for example, row in linked]
        usable = [row for row in rows if any(wanted.texts for wanted in row.fields.values())]
        if not (usable or links):
            self._report_absences(examples, rows)
        self._find_records(usable or links)
        self._learn_fields(usable, links)
        joins = [(link, row) for link, (_, row) in zip(links, linked, strict=True)]
        self._learn_linked_fields(joins + self._joins(examples, rows))
        self._report_absences(examples, rows)
        self._report_fields()
        self._try()
        return draft

    def _find_records(self, rows: list[Row]) -> None:
        """Decide between a row for each record and one for each page."""
        draft, asked = self._draft, self._lesson.records
        several = any(a.page is b.page and differ(a, b) for a, b in combinations(rows, 2))
        placed = (Row(r.page, {c: w for c, w in r.fields.items() if w.elements}) for r in rows)
        rows = [row for row in placed if row.fields]
        if (
            asked is False
            or not rows
            or (not (asked or several) and any(map(_names_the_page, rows)))
        ):
            return
        records = find_records(rows, self._rejected, self._data_words)
        if several and records is None:
            raise UsageError(
                "the examples of one page are not in records that look alike; "
                "check that each has the values of just one row, card or entry"
            )
        whole = records.whole if records else 0
        if asked or several or (len(draft.columns) > 1 and whole > min(2, len(rows))):
            draft.records = records
        elif whole > 2 and not any(wanted.pointed for wanted in rows[0].fields.values()):
            draft.notes.append(
                "this takes one value a page; to take the others like it, give two examples"
            )

    def _scope(self, row: Row) -> Scope:
        records = self._draft.records
        return records.holding(row) if records else Scope(row.page)

    def _learn_fields(self, rows: list[Row], links: list[Row]) -> None:
        """Learn the fields of the examples' own pages, and leave out the pages of other kinds."""
        draft, lesson = self._draft, self._lesson
        own = list(dict.fromkeys(row.page for row in rows + links))
        urls = [url for url in lesson.evidence if url not in self._pages]
        opened = list(map(self._open, spread(urls, max(MOST_PAGES - len(own), 4))))
        others = [page for page in dict.fromkeys(opened) if page and page not in own]
        if lesson.next_pages or (lesson.next_pages is None and draft.records):
            self._find_next_link(own)
            others += [
                p
                for p in (draft.next_link.pages if draft.next_link else ())
                if p not in own + others
            ]
        alike = {page: site.resemblance(page, own) for page in others}
        usual = max([0.6, *alike.values()])
        strangers = [page for page in others if alike[page] < 0.5 * usual]
        for _ in range(2):
            draft.pages = own + [page for page in others if page not in strangers]
            scopes = [scope for page in draft.pages for scope in draft.scopes(page)]
            draft.fields = self._fields([(self._scope(row), row) for row in rows], scopes)
            more = [
                page
                for page in draft.pages[len(own) :]
                if alike[page] < 0.75 * usual
                and (self._lacks(page) or not site.has_settings(page, rows or links))
            ]
            if not more:
                break
            strangers += more
        if lesson.start and not (draft.next_link or lesson.whole_site):
            scopes, strangers = [scope for scope in scopes if scope.page in own], []
        tried = scopes[:_MOST_ROWS]
        self._tried = [
            s for s in tried if not draft.records or any(f.finds(s) for f in draft.fields)
        ]
        if len(self._tried) < len(tried) and draft.fields:
            draft.signs = [f"${each.column}" for each in draft.fields]
        elif not draft.records and (strangers or lesson.whole_site):
            self._tell_kinds(rows or links, strangers)
        draft.is_sample = lesson.whole_site or len(urls) > len(opened)
        if draft.records and any(map(draft.records.of, strangers)):
            draft.records = draft.records._replace(selectors=draft.records.selectors[:1])
        if draft.records and any(map(draft.records.of, strangers)):
            draft.marker = site.marker(rows or links, draft.pages, strangers)

    def _lacks(self, page: Page) -> bool:
        """True if a field is nowhere on a page."""
        scopes = self._draft.scopes(page)
        return not all(any(map(each.finds, scopes)) for each in self._draft.fields)

    def _tell_kinds(self, rows: list[Row], strangers: list[Page]) -> None:
        draft = self._draft
        absent = [f for f in draft.fields if not any(f.finds(Scope(page)) for page in strangers)]
        named = [
            f for f in absent if strangers or all(w.kind not in ("tag", "title") for w in f.ways)
        ]
        draft.signs = [f"${each.column}" for each in named]
        if marker := site.marker(rows, draft.pages, strangers):
            draft.signs.append(f"css($Page, {literal(marker)})")
        draft.signs = draft.signs or [f"${each.column}" for each in draft.fields]

    def _find_next_link(self, own: list[Page]) -> None:
        draft = self._draft

        def texts(page: Page) -> list[str]:
            return [page.nodes[scope.element or 0].text() for scope in draft.scopes(page)]

        for page in own:
            draft.next_link = draft.next_link or site.next_link(
                page,
                self._open,
                lambda other: texts(other) not in ([], texts(page)),  # noqa: B023
            )
        if self._lesson.next_pages and not draft.next_link:
            draft.notes.append(f"{own[0].url} has no link to a next page that could be opened")

    def _fields(self, rows: Sequence[tuple[Scope, Row]], scopes: Sequence[Scope]) -> list[Field]:
        """Each column that the rows have a value for, as learnt from them."""
        tasks = []
        for column in dict.fromkeys(c for _, r in rows for c, w in r.fields.items() if w.texts):
            cases = [_case(scope, row, column) for scope, row in rows if column in row.fields]
            known = {case.scope for case in cases}
            evidence = spread([scope for scope in scopes if scope not in known], _MOST_RECORDS)
            rejected = [
                Case(scope, row.fields[column])
                for row in self._rejected
                for scope in scopes
                if column in row.fields and scope.page is row.page
            ]
            tasks.append(Task(column, cases, evidence, rejected, self._data_words))
        return learn_fields(tasks)

    def _try(self) -> None:
        """Work out the query's rows. With linked pages, only those whose page has been opened."""
        draft = self._draft
        for scope in self._tried:
            row = {"Page": scope.page.url} | {f.column: f.value(scope) for f in draft.fields}
            if draft.link:
                target = self._pages.get(without_fragment(str(draft.link.value(scope))))
                if target is None:
                    continue
                row |= {each.column: each.value(Scope(target)) for each in draft.linked_fields}
            draft.rows.append(row)

    def _link_row(self, example: Example, target: Page) -> Row:
        """The link by which a list leads to a page, as an example of a field."""
        page = self._open(example.linked_from or "")
        for url in (example.page, target.url):
            if page and (places := page.address_places(url)):
                return _link_to(page, [place.element for place in places])
        raise UsageError(f"{example.linked_from} has no link to {example.page}")

    def _joins(self, examples: list[Example], rows: list[Row]) -> list[tuple[Row, Row]]:
        """For the values that are not in the examples' records, a link to a page that has them."""
        given = Counter(column for each in examples for column, v in each.values.items() if v)
        met = Counter(column for row in rows for column, w in row.fields.items() if w.texts)
        met.subtract({each.column: len(each.unmet) for each in self._draft.fields})
        lacking = [column for column in given if 2 * met[column] <= given[column]]
        joins = []
        for example, row in islice(zip(examples, rows, strict=True), _MOST_LINKED):
            values = {
                column: example.values[column] for column in lacking if column in example.values
            }
            near = Row(row.page, {c: w for c, w in row.fields.items() if c not in lacking})
            if any(values.values()) and near.fields:
                joins += islice(self._linked_rows(near, values), 1)
        return joins

    def _linked_rows(self, row: Row, values: Mapping[str, Value]) -> Iterable[tuple[Row, Row]]:
        page = row.page
        links = site.links_near(row, self._scope(row).element)
        for address in islice(dict.fromkeys(filter(None, map(page.address, links))), 5):
            if (target := self._open(address)) and target is not page:
                there = self._row(Example(address, values))
                if len(there.fields) == len(values):
                    yield _link_to(page, [e for e in links if page.address(e) == address]), there

    def _learn_linked_fields(self, joins: list[tuple[Row, Row]]) -> None:
        draft = self._draft
        if not joins:
            return
        scopes = [scope for page in draft.pages for scope in draft.scopes(page)]
        [link] = self._fields([(self._scope(row), row) for row, _ in joins], scopes)

        def addresses(each: Field) -> list[str]:
            return [
                find.text for scope in spread(scopes, _MOST_LINKED) for find in each.finds(scope)
            ]

        self._tried = self._tried or scopes
        draft.link = next((f for f in draft.fields if addresses(f) == addresses(link)), link)
        opened = [*(row.page for _, row in joins), *map(self._open, addresses(link))]
        draft.linked = [page for page in dict.fromkeys(opened) if page]
        targets = list(map(Scope, draft.linked))
        draft.linked_fields = self._fields([(Scope(row.page), row) for _, row in joins], targets)
        moved = {each.column for each in draft.linked_fields}
        draft.fields = [each for each in draft.fields if each.column not in moved]

    def _report_absences(self, examples: list[Example], rows: list[Row]) -> None:
        """Refuse examples that are not on their pages, unless they are a few among many."""
        learnt = {each.column for each in self._draft.fields}
        linked = {each.column for each in self._draft.linked_fields}
        absent = [
            (row.page, column, value)
            for example, row in zip(examples, rows, strict=True)
            for column, value in example.values.items()
            if column not in row.fields and column not in linked
        ]
        fatal = [each for each in absent if len(rows) < _MANY_EXAMPLES or each[1] not in learnt]
        if fatal:
            raise UsageError("\n".join(absence(*each) for each in fatal[:5]))
        if absent:
            more = f" ({len(absent) - 1} more are not on theirs)" * (len(absent) > 1)
            self._draft.notes.append(f"left out: {absence(*absent[0])}{more}")

    def _report_fields(self) -> None:
        draft = self._draft
        for each in [*draft.fields, *filter(None, [draft.link]), *draft.linked_fields]:
            if not each.ways:
                raise UsageError(
                    f"no rule was found that gives the examples of {each.column}; "
                    "check that they are the same field, and that each is copied whole"
                )
            for case in each.unmet[:1]:
                got = [find.text for find in each.finds(case.scope)]
                told = _difference(got, case.wanted.texts)
                draft.unmet.append(f"{each.column} on {case.scope.page.url} is {told}")
            if each.doubt:
                scope, taken, other = each.doubt
                draft.notes.append(
                    f"the examples leave {each.column} open: on {scope.page.url} it is read as "
                    f"{_difference(taken, other)}; an example from there would settle it"
                )
        draft.notes += [f"an example is not given back exactly: {each}" for each in draft.unmet]


def _link_to(page: Page, links: Sequence[int]) -> Row:
    places = [Place(link, 0, "href") for link in links]
    return Row(page, {"_Link": Wanted([page.address(links[0]) or ""], [places])})


def _case(scope: Scope, row: Row, column: str) -> Case:
    """A field of an example. In a record, its places are those inside, or else the nearest."""
    page, record, _ = scope

    def near(places: Sequence[Place]) -> Sequence[Place]:
        inside = [place for place in places if page.holds(record, place.element)]
        return inside or sorted(places, key=lambda place: abs(place.element - (record or 0)))[:2]

    wanted = row.fields[column]
    companions = [
        [place.element for place in max(other.places, key=lambda p: -len(p) if p else -1e9)]
        for name, other in row.fields.items()
        if name != column and other.texts and record is None
    ]
    return Case(scope, wanted._replace(places=list(map(near, wanted.places))), companions)


def _names_the_page(row: Row) -> bool:
    """True if one of an example's values is its page's main heading or title."""
    page = row.page
    return any(
        page.tag(box) in ("h1", "title") and len(page.select("h1")) < 3
        for wanted in row.fields.values()
        for element in wanted.elements[:20]
        for box in islice(page.lineage(element), 3)
    )


def _data_words(rows: Iterable[Row]) -> frozenset[str]:
    """The words of the examples' values. Those of long lists and prose are everyone's words."""
    fields = [wanted for row in rows for wanted in row.fields.values() if not wanted.is_address]
    texts = [" ".join(wanted.texts) for wanted in fields]
    return frozenset(w for t in texts if len(t.split()) < 30 for w in words(t) if len(w) > 2)


def _difference(taken: Sequence[str], other: Sequence[str]) -> str:
    """Two values from where they differ, or for lists their sizes and an item that the other lacks."""
    own = [
        next((text for text in a if text not in b), "") for a, b in ((taken, other), (other, taken))
    ]
    skipped = max(0, len(commonprefix(own)) - 30)
    told = [text and quote("…" * bool(skipped) + shortened(text[skipped:])) for text in own]
    if max(len(taken), len(other)) > 1:
        told = [
            f"{len(texts)} items{text and f' with {text}'}"
            for texts, text in zip((taken, other), told, strict=True)
        ]
    return " and not ".join(text or "nothing" for text in told)
