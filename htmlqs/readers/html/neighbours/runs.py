"""Records with no element of their own: an element, and its siblings up to the next like it."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import islice, takewhile

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import text_of
from htmlqs.readers.html.document import Document
from htmlqs.readers.html.neighbours.nodes import (
    WORD,
    Finds,
    first_words,
    lines_in,
    shown_text,
    siblings,
    spaced,
)
from htmlqs.readers.html.tags import BLOCKS, HEADINGS

_LOOK_BACK = 6


def run_after(start: LexborNode) -> list[LexborNode]:
    """The siblings after an element up to the next like it: the rest of a record with no box."""
    label = _cycling_label(start)

    def is_like(node: LexborNode) -> bool:
        if node.tag != start.tag:
            return False
        return first_words(node) == label if label else _are_alike(node, start)

    before = (node for node in siblings(start, "prev") if WORD.search(node.text()))
    alike = list(map(is_like, islice(before, _LOOK_BACK)))
    # One that follows its like is a whole record, unless earlier ones had something after them.
    if alike[:1] == [True] and alike == sorted(alike, reverse=True) and start.tag not in HEADINGS:
        return []
    return list(takewhile(lambda node: not is_like(node), siblings(start)))


def _are_alike(first: LexborNode, second: LexborNode) -> bool:
    """True if two elements open alike. A box's own class may be just a stripe or a highlight."""

    def outline(node: LexborNode) -> list[object]:
        marks = node.attributes
        return [node.tag, "colspan" in marks, (marks.get("class") or "").split()[:1]]

    parts = [[outline(p) for p in node.iter() if p.is_element_node] for node in (first, second)]
    if min(map(len, parts)) > 1 and parts[0][0] == parts[1][0]:
        return first.tag != "tr" or len(parts[0]) == len(parts[1])
    return outline(first) == outline(second) and (first.tag != "tr" or parts[0][:1] == parts[1][:1])


def _cycling_label(node: LexborNode) -> str:
    """An element's first words, if it and its next sibling start with labels that come round."""
    later, earlier = (list(islice(siblings(node, way, node.tag), 20)) for way in ("next", "prev"))
    labels = [first_words(each) for each in (node, *later[:1])]
    if len(set(labels)) < 2 or not all(labels) or any(map(str.isdigit, "".join(labels))):
        return ""
    others = set(map(first_words, later[1:] + earlier))
    return labels[0] if others.issuperset(labels) else ""


def lines_after(document: Document, element: int) -> Finds:
    start = document.elements[element]
    parent = document.number(start.parent or start)
    lines: Finds = []
    pieces: list[str] = []
    for node in [*run_after(start), None]:
        if node is not None and node.tag not in BLOCKS and node.tag != "br":
            pieces.append(shown_text(document, node))
            continue
        lines.append((parent, spaced("".join(pieces)).strip(" ,;:|-–—")))
        pieces = []
        if node is not None and shown_text(document, node):
            number = document.number(node)
            lines += [(number, line) for line in lines_in(document.object(number))]
    return [(number, line) for number, line in lines if WORD.search(text_of(line))]


@lru_cache(maxsize=8)
def _matches(document: Document, selector: str) -> list[int]:
    """A selector's matches in the whole page, which each of its records asks for."""
    return document.find(selector)


def following(document: Document, element: int | None, selector: str) -> Finds:
    """What a selector finds in the siblings after an element, up to the next sibling like it."""
    run = [] if element is None else run_after(document.elements[element])
    numbers = [document.number(node) for node in run if node.is_element_node]
    if not numbers:
        return []
    matches = _matches(document, selector)
    end = max([numbers[-1], *document.find("*", numbers[-1])])
    found = matches[bisect_left(matches, numbers[0]) : bisect_right(matches, end)]
    return [(number, document.object(number)) for number in found]


def preceding(document: Document, element: int | None, selector: str) -> Finds:
    """The nearest element with text that a selector finds before an element, as its heading is."""
    matches = _matches(document, selector)
    for place in reversed(range(bisect_left(matches, element or 0))):
        if text_of(found := document.object(matches[place])):
            return [(matches[place], found)]
    return []
