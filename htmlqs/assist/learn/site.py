"""Which of a site's pages are of the examples' kind."""

from collections.abc import Sequence
from itertools import islice

from htmlqs.assist.learn.markup.pages import Page
from htmlqs.assist.learn.markup.selectors import names_of
from htmlqs.assist.learn.markup.tasks import Row
from htmlqs.assist.learn.markup.texts import words


def resemblance(page: Page, others: Sequence[Page]) -> float:
    """From 0 to 1, how much of its markup a page shares with the most similar of some others."""
    return max(len(page.outline & o.outline) / len(page.outline | o.outline) for o in others)


def has_settings(page: Page, rows: Sequence[Row]) -> bool:
    """True if a page has the kinds of element in which at least half of an example's values are."""
    own = rows[0].page
    found = [
        any(
            page.outline.issuperset(map(own.outline_of, islice(own.lineage(e), 3)))
            for e in w.elements
        )
        for w in rows[0].fields.values()
        if w.elements
    ]
    return 2 * sum(found) >= len(found)


def have_one_title(first: Page, second: Page) -> bool:
    """True if two titles differ by no more than "page 2" does, unlike two chapters' titles."""
    one, other = (
        {
            word
            for e in page.select("title")[:1]
            for word in words(page.find(e).text)
            if word.isalpha()
        }
        for page in (first, second)
    )
    return (one <= other or other <= one) and len(one ^ other) <= 2


def marker(rows: Sequence[Row], kin: Sequence[Page], strangers: Sequence[Page]) -> str | None:
    """A selector that finds something in each page of the examples' kind, and in no other."""
    page = rows[0].page
    elements = [each for wanted in rows[0].fields.values() for each in wanted.elements[:3]]
    # Given pages to tell it from, the widest box is the surest to be there when a field is not.
    boxes = sorted({box for each in elements for box in page.lineage(each)}, reverse=not strangers)
    names = [name for box in boxes for name in names_of(page, box) if name.cost < 2]
    for text, *_ in sorted(names, key=lambda name: len(page.select(name.text)) > 1):
        if all(each.select(text) for each in kin) and not any(s.select(text) for s in strangers):
            return text
    return None
