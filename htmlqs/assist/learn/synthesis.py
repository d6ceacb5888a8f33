"""From a lesson to a query: find the examples, their records, each field's ways, and the links."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, islice

from htmlqs.assist.learn import pagers, reports, site
from htmlqs.assist.learn.draft import Draft
from htmlqs.assist.learn.fields.ways import literal
from htmlqs.assist.learn.joins import found_joins, given_join, learn_linked_fields
from htmlqs.assist.learn.lesson import MANY_EXAMPLES, Example, Lesson, Pick, Reader
from htmlqs.assist.learn.markup.pages import Page, Scope
from htmlqs.assist.learn.markup.tasks import Row, differ
from htmlqs.assist.learn.names import variable
from htmlqs.assist.learn.records import find_records
from htmlqs.assist.learn.study import Study, spread
from htmlqs.errors import UsageError
from htmlqs.urls import without_fragment

#: More examples or pages than these teach little more, so a sample of them is used.
_MOST_EXAMPLES, MOST_PAGES = 12, 12
#: The query's rows are worked out for at most this many records.
_MOST_ROWS = 2000


def synthesise(lesson: Lesson, read: Reader) -> Draft:
    """The query that a lesson teaches. `UsageError` says why there is none."""
    names: dict[str, str] = {}
    for name in dict.fromkeys(name for each in lesson.examples for name in each.values):
        names[name] = variable(name, names.values())

    def renamed(example: Example) -> Example:
        return example._replace(
            values={names[n]: v for n, v in example.values.items() if n in names}
        )

    chosen = _sampled(list(map(renamed, lesson.examples)), list(names.values()))
    draft = Draft(list(names.values()), len(chosen), lesson.start, lesson.whole_site)
    study = Study(draft, read)
    examples = [each for each in chosen if each.linked_from is None]
    if len(examples) >= MANY_EXAMPLES:
        examples = [each for each in examples if study.open(each.page)] or examples
    examples = _with_lists(study, examples, lesson.records)
    examples = _merged(study, examples)
    rows = list(map(study.row, examples))
    joins = [given_join(study, each) for each in chosen if each.linked_from]
    study.rejected = [study.row(renamed(each)) for each in lesson.rejected]
    study.note_words([*rows, *(join.beyond for join in joins)])
    usable = _usable(rows)
    anchors = usable or [join.link for join in joins]
    if not anchors:
        reports.report_absences(draft, examples, rows)
    _find_records(study, lesson, anchors)
    strangers = _learn_fields(study, lesson, usable, anchors)
    if joins := joins + found_joins(study, examples, rows):
        learn_linked_fields(study, joins)
    is_guess = draft.records and lesson.records is None and not _share_a_page(anchors)
    if is_guess and any(each.unmet for each in draft.fields):
        return synthesise(lesson._replace(records=False), read)
    reports.report_absences(draft, examples, rows)
    reports.report_fields(draft)
    if lesson.start and not (draft.next_link or lesson.whole_site):
        draft.pages, strangers = list(dict.fromkeys(row.page for row in anchors)), []
        draft.is_sample = bool(draft.link)
    _tell_kinds(draft, anchors, strangers)
    _try(study)
    return draft


def _sampled(examples: list[Example], columns: Sequence[str]) -> list[Example]:
    """A few of many examples, with some of each column. Two neighbours may show records."""
    if not columns:
        raise UsageError("give at least one example of a value, such as Title='Red Kettle'")
    kept = examples[:2] + spread(examples[2:], _MOST_EXAMPLES - 2)
    for column in columns:
        having = [each for each in examples if each.values.get(column)]
        if not having:
            raise UsageError(f"no example has a value for {column}; give one, or leave it out")
        if sum(bool(each.values.get(column)) for each in kept) < 2:
            kept += [each for each in having[:2] if each not in kept]
    return kept


def _with_lists(study: Study, examples: list[Example], records: bool | None) -> list[Example]:
    """Clicks for one column that have no other column's click among them are a list's items."""
    clicks: dict[str, dict[str, list[Pick]]] = defaultdict(lambda: defaultdict(list))
    for url, values, _ in examples:
        for column, value in values.items():
            if isinstance(value, Pick) and len(values) == 1:
                clicks[url][column].append(value)
    for url, columns in clicks.items():
        page = study.open(url)
        for column, picks in columns.items():
            others = [pick.element for name in columns if name != column for pick in columns[name]]
            if page is None or len(picks) < 2 or not (others or records is False):
                continue
            box = page.around(min(pick.element for pick in picks), max(p.element for p in picks))
            if not any(page.holds(box, other) for other in others):
                rest = [e for e in examples if e.page != url or list(e.values) != [column]]
                examples = [*rest, Example(url, {column: sorted(picks, key=lambda p: p.element)})]
    return examples


def _merged(study: Study, examples: list[Example]) -> list[Example]:
    """Clicks for different columns in one row of a table, or in one term, are one example."""
    merged: dict[object, Example] = {}
    for place, example in enumerate(examples):
        page, picks = study.open(example.page), list(example.values.values())
        around = (
            page.lineage(picks[0].element) if page and picks and isinstance(picks[0], Pick) else ()
        )
        row = next((each for each in around if page and page.tag(each) in ("tr", "dt")), None)
        known = merged.get((page, row))
        if row is None or (known and known.values.keys() & example.values.keys()):
            merged[place] = example
        else:
            values = {**(known.values if known else {}), **example.values}
            merged[page, row] = example._replace(values=values)
    return list(merged.values())


def _usable(rows: Sequence[Row]) -> list[Row]:
    """The examples to learn from. Of many from one list, those that are still there whole."""
    rows = [row for row in rows if any(wanted.texts for wanted in row.fields.values())]
    most = max((len(row.fields) for row in rows), default=0)
    whole = [row for row in rows if len(row.fields) == most]
    is_list = len({row.page for row in whole}) < len(whole)
    return whole if is_list and most > 1 and len(rows) >= MANY_EXAMPLES else rows


def _share_a_page(rows: Sequence[Row]) -> bool:
    """True if two examples are different rows of one page."""
    return any(a.page is b.page and differ(a, b) for a, b in combinations(rows, 2))


def _find_records(study: Study, lesson: Lesson, rows: Sequence[Row]) -> None:
    """Decide between a row for each record and one for each page."""
    draft = study.draft
    several = _share_a_page(rows)
    is_sure = lesson.records or several
    placed = (Row(row.page, {c: w for c, w in row.fields.items() if w.elements}) for row in rows)
    rows = [row for row in placed if row.fields]
    if lesson.records is False or not rows or (not is_sure and any(map(_names_the_page, rows))):
        return
    records = find_records(rows, study.rejected, study.data_words)
    if several and records is None:
        raise UsageError(
            "the examples of one page are not in records that look alike; "
            "check that each has the values of just one row, card or entry"
        )
    # Clicks that are in different boxes are the fields of a page, unless records were asked for.
    scopes = [records.holding(row) for row in rows if records and row.page is rows[0].page]
    whole = records.whole if records and len(set(scopes)) == 1 else 0
    if is_sure or (len(draft.columns) > 1 and whole > min(2, len(rows))):
        draft.records = records
    elif whole > 2 and not any(each.pointed or each.is_list for each in rows[0].fields.values()):
        draft.notes.append("this takes one value a page; for the others like it, give two examples")


def _names_the_page(row: Row) -> bool:
    """True if one of an example's values is its page's main heading or title."""
    page = row.page
    return len(page.select("h1")) < 3 and any(
        page.tag(box) in ("h1", "title")
        for wanted in row.fields.values()
        for element in wanted.elements[:20]
        for box in islice(page.lineage(element), 3)
    )


def _learn_fields(
    study: Study, lesson: Lesson, rows: Sequence[Row], anchors: Sequence[Row]
) -> list[Page]:
    """Learn the fields of the examples' own pages. Gives the evidence that is of other kinds."""
    draft = study.draft
    own = list(dict.fromkeys(row.page for row in anchors))
    urls = [url for url in lesson.evidence if url not in study.opened]
    opened = list(map(study.open, spread(urls, max(MOST_PAGES - len(own), 4))))
    draft.is_sample = lesson.whole_site or len(urls) > len(opened)
    if lesson.next_pages or (lesson.next_pages is None and draft.records):
        opened += _follow_next(study, own, bool(lesson.next_pages))
        if lesson.next_pages and not draft.next_link:
            draft.notes.append(f"{own[0].url} has no link to a next page that could be opened")
    alike = {page: site.resemblance(page, own) for page in opened if page and page not in own}
    usual = max([0.6, *alike.values()])

    def lacks_fields(page: Page) -> bool:
        scopes = draft.scopes(page)
        return not all(any(map(each.finds, scopes)) for each in draft.fields)

    def learn_without(strangers: list[Page]) -> list[Page]:
        draft.pages = own + [page for page in alike if page not in strangers]
        draft.fields = study.fields([(study.scope(row), row) for row in rows], study.scopes())
        return strangers

    strangers = learn_without([page for page in alike if alike[page] < 0.5 * usual])
    doubtful = (page for page in draft.pages[len(own) :] if alike[page] < 0.75 * usual)
    more = [page for page in doubtful if lacks_fields(page) or not site.has_settings(page, anchors)]
    return learn_without(strangers + more) if more else strangers


def _follow_next(study: Study, own: Sequence[Page], is_asked: bool) -> list[Page]:
    """Look for a link to more records. Gives the page that it leads to, if there is one."""
    draft = study.draft

    def texts(page: Page) -> list[str]:
        return [page.nodes[scope.element or 0].text() for scope in draft.scopes(page)]

    def is_more(page: Page, other: Page) -> bool:
        is_same_list = is_asked or site.have_one_title(page, other)
        return is_same_list and texts(other) not in ([], texts(page))

    links = (pagers.next_link(page, study.open, is_more) for page in own)
    draft.next_link = next(filter(None, links), None)
    return [draft.next_link.page] if draft.next_link else []


def _tell_kinds(draft: Draft, rows: Sequence[Row], strangers: Sequence[Page]) -> None:
    """See that pages of other kinds give no row."""
    if draft.records:
        if draft.whole_site or any(map(draft.records.of, strangers)):
            draft.records = draft.records._replace(selectors=draft.records.selectors[:1])
        if any(map(draft.records.of, strangers)):
            draft.marker = site.marker(rows, draft.pages, strangers)
    elif strangers or draft.whole_site:
        draft.signs = [
            f"${each.column}"
            for each in draft.fields
            if not any(each.finds(Scope(page)) for page in strangers)
            if strangers or all(way.kind not in ("tag", "title") for way in each.ways)
        ]
        if marker := site.marker(rows, draft.pages, strangers):
            draft.signs.append(f"css($Page, {literal(marker)})")
        draft.signs = draft.signs or [f"${each.column}" for each in draft.fields]
        if strangers:
            draft.notes.append(f"pages of another kind give no row, such as {strangers[0].url}")


def _try(study: Study) -> None:
    """Work out the query's rows. With linked pages, only those whose page has been opened."""
    draft = study.draft
    for scope in study.scopes()[:_MOST_ROWS]:
        row = {each.column: each.value(scope) for each in draft.fields}
        if draft.records and row and not any(row.values()):
            draft.signs = [f"${column}" for column in row]
            continue
        if draft.link:
            target = study.opened.get(without_fragment(str(draft.link.value(scope))))
            if target is None:
                continue
            row |= {each.column: each.value(Scope(target)) for each in draft.linked_fields}
        draft.rows.append({"Page": scope.page.url} | {name: row[name] for name in draft.columns})
