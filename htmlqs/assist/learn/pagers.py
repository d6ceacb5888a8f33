"""The link from one page of records to the next: by its words, its markup or its number."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from htmlqs.assist.learn.fields.ways import Way
from htmlqs.assist.learn.markup.pages import Page, Scope
from htmlqs.assist.learn.markup.selectors import boxes_of, names_of, selectors, tag_of
from htmlqs.readers.html.neighbours import spaced

Open = Callable[[str], Page | None]

#: What links to the next page are called, in a label, a class or `rel`.
_NEXT = re.compile(
    r"(?<![a-z])(?:next|older|(?:load|show) more|weiter|nächste|suivant"
    r"|siguiente|próxim|seguinte|successiv|volgende"
    r"|nästa|neste|næste|następn|další|след|далее)|次|下一|다음",
    re.IGNORECASE,
)
_ARROW = re.compile(r"[>›→❯▶»]")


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

    def more_at(link: int) -> Page | None:
        second = open_page(address) if (address := page.address(link)) else None
        return second if second and second is not page and is_more(page, second) else None

    for link in islice(_next_links(page), 3):
        if (second := more_at(link)) and (found := _by_name(page, link, second)):
            return found
    for link, current in islice(_after_current_number(page), 3):
        if (second := more_at(link)) and (found := _by_number(page, link, current, second)):
            return found
    return None


def _by_name(page: Page, link: int, second: Page) -> NextLink | None:
    label = page.find(link).text
    has_label = bool(_NEXT.search(label) or _ARROW.fullmatch(label)) and not re.search(r"\d", label)
    found = sorted(selectors(Scope(page), link, "next"), key=lambda selector: selector.cost)
    ways = [
        Way((("css", text), ("urls",)), kind, cost)
        for text, kind, cost in found
        if _NEXT.search(text) and _addresses(page, text) == {page.address(link)}
    ]
    return NextLink(label * has_label, ways[:1], second) if ways or has_label else None


def _by_number(page: Page, link: int, current: int, second: Page) -> NextLink | None:
    """In a row of page numbers, the link after the one that is marked as this page's own.

    The other links will not do. The first page often has a second address, and would count twice.
    """
    for text in _selectors_after(page, current, link):
        onward = _addresses(second, text)
        goes_on = len(onward) < 2 and onward.isdisjoint((page.url, second.url))
        if goes_on and _addresses(page, text) == {page.address(link)}:
            return NextLink("", [Way((("css", text), ("urls",)), "position", 2)], second)
    return None


def _addresses(page: Page, selector: str) -> set[str | None]:
    return {page.address(each) for each in page.select(selector)}


def _after_current_number(page: Page) -> Iterator[tuple[int, int]]:
    """Each link that says 2, with the element before it, or before its box, that says 1."""
    for link in page.select("a[href]"):
        if spaced(page.nodes[link].text()) == "2":
            for box in islice(page.lineage(link), 2):
                before = page.before(box)
                if before is not None and spaced(page.nodes[before].text()) == "1":
                    yield link, before


def _selectors_after(page: Page, current: int, link: int) -> Iterator[str]:
    tag = tag_of(page, current)
    marks = [name.text for name in names_of(page, current)]
    marks += [f"{tag}[aria-current]", f"{tag}:has([aria-current])", f"{tag}:not(:has(a))"]
    is_boxed = page.parent(link) != page.parent(current)
    after = f"{tag_of(page, page.parent(link) or 0)} > a" if is_boxed else "a"
    boxes = [f"{name.text} " for name in boxes_of(Scope(page), current, "page")]
    return (f"{box}{mark} + {after}" for box in (*boxes, "") for mark in marks)
