"""How a site's pages relate: which are of the examples' kind, and which comes next."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from htmlqs.assist.learn.fields.ways import Way
from htmlqs.assist.learn.markup.pages import Page, Scope
from htmlqs.assist.learn.markup.selectors import names_of, selectors
from htmlqs.assist.learn.markup.tasks import Row
from htmlqs.assist.learn.markup.texts import words
from htmlqs.readers.html.neighbours import spaced

Open = Callable[[str], Page | None]

#: What links to the next page are called, in a label, a class or `rel`.
_NEXT = re.compile(
    r"(?<![a-z])(?:next|older|weiter|nächste|suivant|siguiente|próxim|seguinte|successiv|volgende"
    r"|nästa|neste|næste|następn|další|след|далее)|次|下一|다음",
    re.IGNORECASE,
)
_ARROW = re.compile(r"[>›→❯▶»]")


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


class NextLink(NamedTuple):
    """How to find the link to the next page: by its label if it has words, and by selectors."""

    label: str
    ways: Sequence[Way]
    #: The page that it led to when it was tried.
    page: Page


def _next_links(page: Page) -> Iterator[int]:
    """The links that may lead to the next page, the likeliest first."""
    ranked = []
    for link in page.select("a[href]"):
        node = page.nodes[link]
        text = spaced(node.text())
        names = [node.attrs.get(name) for name in ("rel", "class", "id", "aria-label", "title")]
        names += [page.nodes[page.parent(link) or 0].attrs.get("class")]
        names += [image.attrs.get("alt") for image in node.css("img")]
        named = _NEXT.search(" ".join(filter(None, names))) is not None
        says = _NEXT.search(text) is not None and len(text.split()) < 4
        if len(text) < 30 and (named or says or _ARROW.fullmatch(text)):
            ranked.append((-named - says, text == "»", link))
    return (link for *_, link in sorted(ranked))


def next_link(
    page: Page, open_page: Open, is_more: Callable[[Page, Page], bool]
) -> NextLink | None:
    """The link from a page to one with more records, if it has one."""
    for link in islice(_next_links(page), 3):
        address = page.address(link)
        second = open_page(address) if address else None
        if second is None or second is page or not is_more(page, second):
            continue
        label = page.find(link).text
        has_label = bool(_NEXT.search(label) or _ARROW.fullmatch(label)) and not re.search(
            r"\d", label
        )
        found = sorted(selectors(Scope(page), link, "next"), key=lambda selector: selector.cost)
        ways = [
            Way((("css", text), ("urls",)), kind, cost)
            for text, kind, cost in found
            if _NEXT.search(text)
            and {page.address(each) for each in page.select(text)} == {address}
        ]
        if ways or has_label:
            return NextLink(label * has_label, ways[:1], second)
    return None
