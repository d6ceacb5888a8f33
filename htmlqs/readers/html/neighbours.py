"""Finds by what stands next to them: after a label, under a heading, before or after an element.

These go by the words that a reader sees and by the order of the page, so they keep working when a
site renames its classes. In `<b>Fare:</b> £32<h2>Ports</h2><ul><li>Dover<li>Calais</ul>`,
`after` "Fare" is £32, and `under` "Ports" are Dover and Calais.

Each function answers as `Document.select` does: with a list of elements' numbers and objects.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Object, text_of
from htmlqs.readers.html.document import Document
from htmlqs.readers.html.tags import BLOCKS, HEADINGS, UNSEEN

Finds = list[tuple[int, Object]]

WORD = re.compile(r"[^\W_]")
#: Tags whose next sibling of the same tag is another label, and not this one's value.
NAMING = frozenset({"th", "dt", "b", "strong", "label", *HEADINGS})
_CONTROLS = frozenset({"button", "select", "textarea", "svg", "noscript", "figure", "nav"})
_SEPARATOR = re.compile(r"\s[|·•]\s")
#: "3." or "Step 3", as it stands before the third item of a list.
_COUNTER = re.compile(r"\W*(?:[^\W\d]+\W*)?0?(\d+)\W*(?:\d+\W*)?")


def spaced(text: str | None) -> str:
    return " ".join((text or "").split())


def _is_text(node: LexborNode) -> bool:
    return node.tag == "-text"


def _shown(document: Document, node: LexborNode) -> str:
    """The text of a node, or nothing if a reader does not see the node."""
    if _is_text(node):
        return node.text_content or ""
    unseen = node.tag in UNSEEN or document.hidden(document.number(node))
    return "" if unseen else node.text()


def _siblings_after(node: LexborNode) -> Iterator[LexborNode]:
    sibling = node.next
    while sibling is not None:
        yield sibling
        sibling = sibling.next


def _labels(
    document: Document, within: int | None, label: str, ending: str
) -> Iterator[tuple[LexborNode, str]]:
    """The visible text nodes that have a label, each with the text that follows the label."""
    words = label.strip(" :").split()
    if not words:
        return
    pattern = re.compile(
        r"(?:^|\s[|·•]\s)\W*?" + r"\s+".join(map(re.escape, words)) + ending, re.IGNORECASE
    )
    # lexbor narrows the search, though it folds the case of ASCII letters only.
    clue = max(re.findall(r"[A-Za-z0-9]+", label) or [""], key=len)
    selector = f':lexbor-contains("{clue}" i)' if clue else "*"
    for number in document.find(selector, within) + ([] if within is None else [within]):
        element = document.elements[number]
        if element.tag not in UNSEEN and element.tag != "option":
            for child in filter(_is_text, element.iter(include_text=True)):
                text = child.text_content or ""
                if (found := pattern.search(text)) and not document.hidden(number):
                    yield child, text[found.end() :]


def after(document: Document, within: int | None, label: str) -> Finds:
    """For each place where the label stands, the rest of its line or else the next item."""
    places = _labels(document, within, label, r"\s*(?:[:：]|$)")
    return [item for node, rest in places if (item := _item_after(document, within, node, rest))]


def _item_after(
    document: Document, within: int | None, node: LexborNode, rest: str
) -> tuple[int, Object] | None:
    if WORD.search(rest):
        return _rest_of_line(document, node, rest)
    while (parent := node.parent) is not None:
        for sibling in _siblings_after(node):
            text = _shown(document, sibling).strip()
            if WORD.search(text) or (sibling.tag in ("td", "dd") and text != ":"):
                if text.endswith(":") or (sibling.tag == node.tag and node.tag in NAMING):
                    return None
                if _is_text(sibling):
                    return _rest_of_line(document, sibling, (sibling.text_content or ""))
                number = document.number(sibling)
                return (number, document.object(number)) if text else None
        ends_a_line = parent.tag in ("li", "tr") and spaced(parent.text()).endswith(":")
        if ends_a_line or document.number(parent) == within or not _opens(node, parent):
            return None
        node = parent
    return None


def _opens(node: LexborNode, parent: LexborNode) -> bool:
    """True if no word stands before a node in its parent."""
    before = takewhile(lambda child: child.mem_id != node.mem_id, parent.iter(include_text=True))
    return not any(child.tag not in UNSEEN and WORD.search(child.text()) for child in before)


def _rest_of_line(document: Document, node: LexborNode, start: str) -> tuple[int, Object] | None:
    pieces = [start]
    for sibling in _siblings_after(node):
        text = _shown(document, sibling)
        is_label = not _is_text(sibling) and text.rstrip().endswith(":")
        if sibling.tag == "br" or sibling.tag in BLOCKS or is_label:
            break
        pieces.append(text)
    line = _SEPARATOR.split(spaced("".join(pieces)).lstrip(": ") + " ")[0].strip()
    return (document.number(node.parent), line) if line and node.parent else None


def under(document: Document, within: int | None, heading: str) -> Finds:
    """The items of the list that a heading names, in whatever markup they are repeated."""
    best: tuple[tuple[bool, bool, int], list[LexborNode]] = ((False, False, 0), [])
    for node, rest in _labels(document, within, heading, r"(?!\w)"):
        title = _whole_line(node)
        exact = not WORD.search(rest) and len(spaced(title.text())) <= len(heading) + 3
        if exact or (title.tag in HEADINGS and len(title.text().split()) <= 8):
            items = _items(document, _section(document, title, within))
            rank = (exact, title.tag in HEADINGS, len(items))
            if items and rank >= best[0] and not _is_link(node, title):
                best = (rank, items)
    numbers = map(document.number, _without_counters(best[1]))
    return [(number, document.object(number)) for number in numbers]


def _whole_line(node: LexborNode) -> LexborNode:
    """The heading that a text is in, or else the largest inline element that holds only it."""
    line = above = node
    while above.tag not in BLOCKS and above.parent is not None:
        above = above.parent
        if above.tag in HEADINGS or spaced(above.text()) == spaced(node.text()):
            line = above
    return line


def _is_link(node: LexborNode, title: LexborNode) -> bool:
    """True for an entry of a menu or of a table of contents."""
    parent = node.parent
    while parent is not None and parent.tag not in BLOCKS and parent.tag != "a":
        parent = parent.parent
    return parent is not None and parent.tag == "a" and title.tag not in HEADINGS


def _section(document: Document, title: LexborNode, within: int | None) -> list[LexborNode]:
    """The blocks that a heading names. They may follow a bar that it shares with buttons."""
    level = HEADINGS.get(title.tag or "", 3)
    closing = [tag for tag, other in HEADINGS.items() if other <= level]
    node = title
    for _ in range(5):
        blocks = []
        for sibling in _siblings_after(node):
            if _is_text(sibling) or not WORD.search(_shown(document, sibling)):
                continue
            closes = sibling.tag in closing or sibling.css_first(",".join(closing)) is not None
            if closes and (blocks or sibling.tag in closing):
                return blocks
            blocks.append(sibling)
        words = sum(len(block.text(separator=" ").split()) for block in blocks)
        is_list = words > 1 and any(block.tag in ("ul", "ol", "dl", "table") for block in blocks)
        parent = node.parent
        if is_list or words > 12 or parent is None or document.number(parent) == within:
            return blocks
        node = parent
    return []


def _items(document: Document, section: list[LexborNode]) -> list[LexborNode]:
    """Of the kinds of block in a section, the repeated one that holds most of its text."""
    kinds: dict[tuple[object, ...], list[tuple[LexborNode, int]]] = defaultdict(list)
    stack = [(node, 0) for node in reversed(section)]
    while stack:
        node, depth = stack.pop()
        size = len(spaced(_shown(document, node)))
        if size and node.tag not in _CONTROLS and node.tag not in HEADINGS:
            if node.tag in ("li", "tr", "p", "dd"):
                kinds[node.tag, node.parent and node.parent.tag].append((node, size))
            elif node.tag in ("div", "section", "label", "span"):
                first_class = (node.attrs.get("class") or "").split()[:1]
                kinds[node.tag, depth, *first_class].append((node, size))
            if node.tag not in ("li", "tr", "p", "span"):
                stack += [(child, depth + 1) for child in reversed(list(node.iter()))]

    def worth(kind: tuple[object, ...]) -> float:
        count = len(kinds[kind])
        weight = {"li": 3.0, "tr": 2.5, "p": 1.5}.get(str(kind[0]), 1.0)
        return sum(size for _, size in kinds[kind]) * weight * (1 - 1 / (count + 0.2))

    return [node for node, _ in kinds[max(kinds, key=worth)]] if kinds else []


def _without_counters(items: list[LexborNode]) -> list[LexborNode]:
    """Where each item is its number and one element with its words, those elements."""
    bodies = []
    for place, item in enumerate(items, 1):
        parts = _worded_parts(item)
        counter = _COUNTER.fullmatch(spaced(parts[0].text())) if len(parts) == 2 else None
        if not counter or int(counter[1]) not in (place, 1, place - 1) or _is_text(parts[1]):
            return items
        bodies.append(parts[1])
    return bodies if len(bodies) > 1 else items


def _worded_parts(node: LexborNode) -> list[LexborNode]:
    """The children that have words, below any wrappers."""
    while True:
        children = node.iter(include_text=True)
        parts = [part for part in children if part.tag not in UNSEEN and WORD.search(part.text())]
        if len(parts) != 1 or _is_text(parts[0]):
            return parts
        node = parts[0]


def following(document: Document, element: int | None, selector: str) -> Finds:
    """What a selector finds in the siblings after an element, up to the next sibling like it."""
    if element is None:
        return []
    start = document.elements[element]
    siblings = (node for node in _siblings_after(start) if not (node.tag or "-").startswith("-"))
    run = list(takewhile(lambda node: not _alike(start, node), siblings))
    if not run:
        return []
    matches = document.find(selector)
    end = max([document.number(run[-1]), *document.find("*", document.number(run[-1]))])
    numbers = matches[bisect_left(matches, document.number(run[0])) : bisect_right(matches, end)]
    return [(number, document.object(number)) for number in numbers]


def _alike(first: LexborNode, other: LexborNode) -> bool:
    """True if the other element opens as the first does: the same tags, with the same classes."""

    def opening(node: LexborNode) -> list[object]:
        parts = [node, *node.iter()][:3] if node.tag == "tr" else [node]
        return [(part.tag, (part.attrs.get("class") or "").split()[:1]) for part in parts]

    return first.tag == other.tag and opening(first) == opening(other)


def preceding(document: Document, element: int | None, selector: str) -> Finds:
    """The nearest element with text that a selector finds before an element, as its heading is."""
    matches = document.find(selector)
    for place in reversed(range(bisect_left(matches, element or 0))):
        if text_of(found := document.object(matches[place])):
            return [(matches[place], found)]
    return []
