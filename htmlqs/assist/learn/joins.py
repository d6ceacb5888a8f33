"""Fields that are not in a record, but on the page that it links to."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from htmlqs.assist.learn.fields.ranking import Field
from htmlqs.assist.learn.lesson import Example, Value
from htmlqs.assist.learn.markup.pages import Page, Place, Scope
from htmlqs.assist.learn.markup.tasks import Row, Wanted
from htmlqs.assist.learn.study import Study, spread
from htmlqs.errors import UsageError

#: So many linked pages are opened as evidence, and so many of a record's links are tried.
_MOST_LINKS = 6


class Join(NamedTuple):
    """An example of the link, as a field of its record, and the values on the page beyond it."""

    link: Row
    beyond: Row


def _join(page: Page, links: Sequence[int], beyond: Row) -> Join:
    places = [Place(link, 0, "href") for link in links]
    return Join(Row(page, {"_Link": Wanted([page.address(links[0]) or ""], [places])}), beyond)


def given_join(study: Study, example: Example) -> Join:
    """The join of an example that says which list its page was reached from."""
    beyond, page = study.row(example), study.open(example.linked_from or "")
    for url in (example.page, beyond.page.url):
        if page and (places := page.address_places(url)):
            return _join(page, [place.element for place in places], beyond)
    raise UsageError(f"{example.linked_from} has no link to {example.page}")


def found_joins(study: Study, examples: Sequence[Example], rows: Sequence[Row]) -> list[Join]:
    """For the values that are not in the examples' records, a link to a page that has them."""
    given = Counter(column for each in examples for column, value in each.values.items() if value)
    met = Counter(column for row in rows for column, w in row.fields.items() if w.texts)
    met.subtract({each.column: len(each.unmet) for each in study.draft.fields})
    lacking = [column for column in given if 2 * met[column] <= given[column]]
    joins: list[Join] = []
    for example, row in islice(zip(examples, rows, strict=True), _MOST_LINKS):
        values = {column: example.values[column] for column in lacking if column in example.values}
        near = Row(row.page, {c: w for c, w in row.fields.items() if c not in lacking and w.texts})
        if any(values.values()) and near.fields:
            joins += islice(_joins_from(study, near, values), 1)
    return joins


def _joins_from(study: Study, row: Row, values: Mapping[str, Value]) -> Iterator[Join]:
    page = row.page
    links = _links_near(row, study.scope(row).element)
    for address in islice(dict.fromkeys(filter(None, map(page.address, links))), _MOST_LINKS):
        if study.open(address) not in (None, page):
            beyond = study.row(Example(address, values))
            if len(beyond.fields) == len(values):
                yield _join(page, [link for link in links if page.address(link) == address], beyond)


def _links_near(row: Row, record: int | None) -> list[int]:
    """The links of an example's record, those that are one of its values first."""
    page = row.page
    values = [each for wanted in row.fields.values() for each in wanted.elements]
    links = [each for each in page.lineage(record) if page.tag(each) == "a"]
    links += page.select("a[href]", record)
    named = [a for a in links if any(page.holds(a, each) or page.holds(each, a) for each in values)]
    return named if record is None else list(dict.fromkeys(named + links))


def learn_linked_fields(study: Study, joins: Sequence[Join]) -> None:
    """Add the link, and the fields beyond it, to the draft."""
    draft, scopes = study.draft, study.scopes()
    [link] = study.fields([(study.scope(join.link), join.link) for join in joins], scopes)

    def addresses(each: Field) -> list[str]:
        return [find.text for scope in spread(scopes, _MOST_LINKS) for find in each.finds(scope)]

    draft.link = next((each for each in draft.fields if addresses(each) == addresses(link)), link)
    opened = [*(join.beyond.page for join in joins), *map(study.open, addresses(link))]
    draft.linked = [page for page in dict.fromkeys(opened) if page]
    draft.is_sample |= len(scopes) > len(draft.linked)
    examples = [(Scope(join.beyond.page), join.beyond) for join in joins]
    draft.linked_fields = study.fields(examples, list(map(Scope, draft.linked)))
    moved = {each.column for each in draft.linked_fields}
    draft.fields = [each for each in draft.fields if each.column not in moved]
