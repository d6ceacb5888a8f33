"""Finds by what stands next to them: after a label, under a heading, before or after an element.

These go by the words that a reader sees and by the order of the page, so they keep working when a
site renames its classes. In `<b>Fare:</b> £32<h2>Ports</h2><ul><li>Dover<li>Calais</ul>`,
`after` "Fare" is £32, and `under` "Ports" are Dover and Calais.

Each function answers as `Document.select` does: with a list of elements' numbers and objects.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise, takewhile

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Attribute, Embed, Link, List, Object, text_of
from htmlqs.readers.html.document import Document
from htmlqs.readers.html.tags import BLOCKS, HEADINGS, UNSEEN, inside

Finds = list[tuple[int, Object]]

WORD = re.compile(r"[^\W_]")
#: Tags whose next sibling of the same tag is another label, and not this one's value.
NAMING = frozenset({"th", "dt", "b", "strong", "label", *HEADINGS})
_CONTROLS = frozenset({"button", "select", "textarea", "svg", "noscript", "figure", "nav"})
_ENDING = r"\s*(?:[:：]|$)"
_SEPARATOR = re.compile(r"\s[|·•]\s")
#: "3." or "Step 3", as it stands before the third item of a list.
_COUNTER = re.compile(r"(?:[^\W\d]+ ?)?0?(\d\d?)(?: ?/ ?\d+$|$| ?[.:)|]+(?!\d) ?| ?(?=[A-Z][a-z]))")


def spaced(text: str | None) -> str:
    return " ".join((text or "").split())


def lines_in(item: Object) -> Iterator[str]:
    """The lines that a reader sees of an object, without its pictures."""
    match item:
        case Embed():
            pass
        case Link(inner, _) | Attribute(value=inner, joint=None):
            yield from lines_in(inner)
        case Attribute(name, value) if item.joint == " " or len(list(lines_in(value))) > 1:
            yield from lines_in(name)
            yield from lines_in(value)
        case List(members) if item.line is None:
            for member in members:
                yield from lines_in(member)
        case _ if text := text_of(item):
            yield text


def _is_text(node: LexborNode) -> bool:
    return node.tag == "-text"


def _shown(document: Document, node: LexborNode) -> str:
    """The text of a node, or nothing if a reader does not see the node."""
    if _is_text(node):
        return node.text_content or ""
    unseen = node.tag in UNSEEN or document.hidden(document.number(node))
    if unseen:
        return ""
    text = node.text()
    for tooltip in node.css("[role=tooltip], [class*=tooltip-], .tooltip"):
        text = text.replace(tooltip.text(), "", 1)
    return text


def _siblings(node: LexborNode, way: str = "next", tag: str | None = None) -> Iterator[LexborNode]:
    """The nodes after one, or with "prev" before it; with a tag, only those that have it."""
    sibling = getattr(node, way)
    while sibling is not None:
        if tag in (None, sibling.tag):
            yield sibling
        sibling = getattr(sibling, way)


def _label_pattern(label: str, ending: str) -> re.Pattern[str]:
    words = r"\s+".join(map(re.escape, label.strip(" :").split()))
    return re.compile(rf"(?:^|\s[|·•]\s)\W*?{words}{ending}", re.IGNORECASE)


def _labels(
    document: Document, within: int | None, label: str, ending: str
) -> Iterator[tuple[LexborNode, str]]:
    """The visible text nodes that have a label, each with the text that follows the label."""
    if not label.strip(" :"):
        return
    pattern = _label_pattern(label, ending)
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
    """For each place where the label stands, the rest of its line or else the next item.

    An element counts with the siblings that follow it, up to the next like it. With no label,
    these are the lines of those siblings.
    """
    if within is not None and not label:
        return _lines_after(document, within)
    run = [] if within is None else _run(document.elements[within])
    run = run if any(WORD.search(node.text()) for node in run) else []
    boxes = [within, *(document.number(node) for node in run if node.is_element_node)]
    places = [place for box in boxes for place in _labels(document, box, label, _ENDING)]
    pattern = _label_pattern(label, _ENDING)
    for node in filter(_is_text, run):
        if found := pattern.search(node.text()):
            places.append((node, node.text()[found.end() :]))
    # Where the label has a colon, the same words in a link or a heading are not the label.
    if any(_has_colon(*place) for place in places):
        places = [p for p in places if _has_colon(*p) or not inside(p[0], ("a", *HEADINGS))]
    limit = None if run else within
    return [item for node, rest in places if (item := _item_after(document, limit, node, rest))]


def _has_colon(label: LexborNode, rest: str) -> bool:
    after_element = label.parent and label.parent.next
    next_text = after_element.text().lstrip() if after_element and _is_text(after_element) else ""
    return bool(rest.strip()) or ":" in label.text() or next_text.startswith(":")


def _item_after(
    document: Document, within: int | None, node: LexborNode, rest: str
) -> tuple[int, Object] | None:
    if WORD.search(rest):
        return _rest_of_line(document, node, rest)
    while (parent := node.parent) is not None and node.tag != "body":
        for sibling in _siblings(node):
            text = _shown(document, sibling).strip()
            if WORD.search(text) or (sibling.tag in ("td", "dd") and text != ":"):
                is_twin = sibling.tag == node.tag in NAMING and ":" not in node.text()
                if text.endswith(":") or is_twin:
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
    for sibling in _siblings(node):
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
        is_heading = title.tag in HEADINGS
        is_bare = is_heading or len(spaced(title.text())) <= len(heading) + 3
        is_exact = is_bare and not WORD.search(rest) and _lead(title).startswith(_lead(node))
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
        for sibling in _siblings(node):
            if _is_text(sibling) or not WORD.search(_shown(document, sibling)):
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
        size = len(spaced(_shown(document, node)))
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


def _run(start: LexborNode) -> list[LexborNode]:
    """The siblings after an element up to the next like it: the rest of a record with no box."""
    label = _cycling_label(start)

    def is_like(node: LexborNode) -> bool:
        if node.tag != start.tag:
            return False
        return _lead(node) == label if label else _opening(node) == _opening(start)

    before = (node for node in _siblings(start, "prev") if WORD.search(node.text()))
    if any(map(is_like, islice(before, 1))):  # It is one of a row of whole records.
        return []
    return list(takewhile(lambda node: not is_like(node), _siblings(start)))


def _opening(node: LexborNode) -> list[object]:
    """The tag and the first class of an element; of a row, also of its first cells."""
    parts = [node, *node.iter()][:3] if node.tag == "tr" else [node]
    return [
        (part.tag, "colspan" in part.attributes, (part.attributes.get("class") or "").split()[:1])
        for part in parts
        if part.is_element_node
    ]


def _lead(node: LexborNode) -> str:
    texts = (part.text_content or "" for part in node.traverse(include_text=True) if _is_text(part))
    return spaced(next(filter(WORD.search, texts), "")).partition(":")[0]


def _cycling_label(node: LexborNode) -> str:
    """An element's first words, if it and its next sibling start with labels that come round."""
    later, earlier = (list(islice(_siblings(node, way, node.tag), 20)) for way in ("next", "prev"))
    labels = [_lead(each) for each in (node, *later[:1])]
    if len(set(labels)) < 2 or not all(labels) or any(map(str.isdigit, "".join(labels))):
        return ""
    others = set(map(_lead, later[1:] + earlier))
    return labels[0] if others.issuperset(labels) else ""


def _lines_after(document: Document, element: int) -> Finds:
    start = document.elements[element]
    parent = document.number(start.parent or start)
    lines: Finds = []
    pieces: list[str] = []
    for node in [*_run(start), None]:
        if node is not None and node.tag not in BLOCKS and node.tag != "br":
            pieces.append(_shown(document, node))
            continue
        lines.append((parent, spaced("".join(pieces)).strip(" ,;:|-–—")))
        pieces = []
        if node is not None and _shown(document, node):
            number = document.number(node)
            lines += [(number, line) for line in lines_in(document.object(number))]
    return [(number, line) for number, line in lines if WORD.search(text_of(line))]


@lru_cache(maxsize=8)
def _matches(document: Document, selector: str) -> list[int]:
    """A selector's matches in the whole page, which each of its records asks for."""
    return document.find(selector)


def following(document: Document, element: int | None, selector: str) -> Finds:
    """What a selector finds in the siblings after an element, up to the next sibling like it."""
    run = [] if element is None else _run(document.elements[element])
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
