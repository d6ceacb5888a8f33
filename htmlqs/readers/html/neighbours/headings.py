"""`under`: the items of the list that a heading names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import text_of
from htmlqs.readers.html.document import Document
from htmlqs.readers.html.neighbours.nodes import (
    WORD,
    Finds,
    first_words,
    is_text,
    label_nodes,
    lines_in,
    shown_text,
    siblings,
    spaced,
)
from htmlqs.readers.html.tags import BLOCKS, HEADINGS, inside

_CONTROLS = frozenset({"button", "select", "textarea", "svg", "noscript", "figure", "nav"})
#: "3." or "Step 3", as it stands before the third item of a list.
_COUNTER = re.compile(r"(?:[^\W\d]+ ?)?0?(\d\d?)(?: ?/ ?\d+$|$| ?[.:)|]+(?!\d) ?| ?(?=[A-Z][a-z]))")


def under(document: Document, within: int | None, heading: str) -> Finds:
    """The items of the list that a heading names, in whatever markup they are repeated."""
    best: tuple[tuple[bool, bool, int], list[LexborNode]] = ((False, False, 0), [])
    for node, rest in label_nodes(document, within, heading, r"(?!\w)"):
        title = _whole_line(node)
        is_heading = title.tag in HEADINGS
        is_bare = is_heading or len(spaced(title.text())) <= len(heading) + 3
        is_exact = (
            is_bare and not WORD.search(rest) and first_words(title).startswith(first_words(node))
        )
        if is_exact or (is_heading and len(title.text().split()) <= 8):
            items = _items(document, _section(document, title, within))
            rank = (is_exact, is_heading, len(items))
            if items and rank >= best[0] and (is_heading or not inside(node, ("a",))):
                best = (rank, items)
    found = [(number, document.object(number)) for number in map(document.number, best[1])]
    if len(found) == 1:  # Some lists are one block, with a line for each item.
        found = [(found[0][0], line) for line in lines_in(found[0][1])]
    return _without_counters(document, found)


def _whole_line(node: LexborNode) -> LexborNode:
    """The heading that a text is in, or else the largest inline element that holds only it."""
    line = above = node
    while above.tag not in BLOCKS and above.parent is not None:
        above = above.parent
        if above.tag in HEADINGS or spaced(above.text()) == spaced(node.text()):
            line = above
    return line


def _section(document: Document, title: LexborNode, within: int | None) -> list[LexborNode]:
    """The blocks that a heading names. They may follow a bar that it shares with buttons."""
    level = HEADINGS.get(title.tag or "", 3)
    closing = [tag for tag, other in HEADINGS.items() if other <= level]
    node = title
    blocks: list[LexborNode] = []
    for _ in range(5):
        further: list[LexborNode] = []
        for sibling in siblings(node):
            if is_text(sibling) or not WORD.search(shown_text(document, sibling)):
                continue
            closes = sibling.css_first(",".join(closing)) is not None
            if closes and (further or sibling.tag in closing):
                return further or blocks
            further.append(sibling)
        blocks = further or blocks
        words = sum(len(block.text(separator=" ").split()) for block in further)
        lists = (block.css("li, tr, p + p, dd") for block in further)
        parent = node.parent
        if words > 12 or (words > 1 and any(lists)) or parent is None or parent.tag == "body":
            break
        if document.number(parent) == within:
            break
        node = parent
    return blocks


def _items(document: Document, section: list[LexborNode]) -> list[LexborNode]:
    """Of the kinds of block in a section, the repeated one that holds most of its text."""
    kinds: dict[tuple[object, ...], list[tuple[LexborNode, int]]] = defaultdict(list)
    subheadings = []
    stack = [(node, 0) for node in reversed(section)]
    while stack:
        node, depth = stack.pop()
        size = len(spaced(shown_text(document, node)))
        if size and node.tag in HEADINGS:
            subheadings.append(node)
        elif size and node.tag not in _CONTROLS:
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

    items = [node for node, _ in kinds[max(kinds, key=worth)]] if kinds else []
    if len(items) < 2 or not is_prose([node.text() for node in items]):
        return items
    last = document.number(items[-1])
    between = [node for node in subheadings if document.number(node) < last]
    return sorted(items + between * (1 < len(between) < len(items)), key=document.number)


def is_prose(texts: Sequence[str]) -> bool:
    """True for a list of sentences, which would lose its sense without the subheadings in it."""
    sentences = sum(bool(re.search(r"[.!?。][\s)]*$", text)) and len(text) > 25 for text in texts)
    return 2 * sentences > len(texts)


def _without_counters(document: Document, items: Finds) -> Finds:
    """The items without the likes of "3." or "Step 3", if these count them."""
    counted = [
        (at, _COUNTER.match(text_of(item)))
        for at, (number, item) in enumerate(items)
        if document.elements[number].tag not in HEADINGS
    ]
    counters = [(at, counter) for at, counter in counted if counter]
    numbers = [int(counter[1]) for _, counter in counters]
    in_order = all(later in (1, earlier + 1) for earlier, later in pairwise([0, *numbers]))
    if not in_order or max(numbers, default=0) < 2 or 2 * len(numbers) < len(counted):
        return items
    rests = {at: counter.string[counter.end() :] for at, counter in counters}
    return [(n, rests.get(at, item)) for at, (n, item) in enumerate(items) if rests.get(at) != ""]
