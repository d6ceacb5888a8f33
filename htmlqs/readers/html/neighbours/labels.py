"""`after`: what follows a label."""

import re
from itertools import takewhile

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Object
from htmlqs.readers.html.document import Document
from htmlqs.readers.html.neighbours.nodes import (
    WORD,
    Finds,
    is_text,
    label_nodes,
    label_pattern,
    shown_text,
    siblings,
    spaced,
)
from htmlqs.readers.html.neighbours.runs import lines_after, run_after
from htmlqs.readers.html.tags import BLOCKS, HEADINGS, UNSEEN, inside

#: Tags whose next sibling of the same tag is another label, and not this one's value.
NAMING = frozenset({"th", "dt", "b", "strong", "label", *HEADINGS})
_ENDING = r"\s*(?:[:：]|$)"
_SEPARATOR = re.compile(r"\s[|·•]\s")


def after(document: Document, within: int | None, label: str) -> Finds:
    """For each place where the label stands, the rest of its line or else the next item.

    An element counts with the siblings that follow it, up to the next like it. With no label,
    these are the lines of those siblings.
    """
    if within is not None and not label:
        return lines_after(document, within)
    run = [] if within is None else run_after(document.elements[within])
    run = run if any(WORD.search(node.text()) for node in run) else []
    boxes = [within, *(document.number(node) for node in run if node.is_element_node)]
    places = [place for box in boxes for place in label_nodes(document, box, label, _ENDING)]
    pattern = label_pattern(label, _ENDING)
    for node in filter(is_text, run):
        if found := pattern.search(node.text()):
            places.append((node, node.text()[found.end() :]))
    # Where the label has a colon, the same words in a link or a heading are not the label.
    # Nor, if it also stands outside links, is the start of a link's longer text.
    if with_colon := [place for place in places if _has_colon(*place)]:
        places = [p for p in places if _has_colon(*p) or not inside(p[0], ("a", *HEADINGS))]
        if any(not inside(node, ("a",)) for node, _ in with_colon):
            places = [p for p in places if not (WORD.search(p[1]) and inside(p[0], ("a",)))]
    limit = None if run else within
    return [item for node, rest in places if (item := _item_after(document, limit, node, rest))]


def _has_colon(label: LexborNode, rest: str) -> bool:
    after_element = label.parent and label.parent.next
    next_text = after_element.text().lstrip() if after_element and is_text(after_element) else ""
    return bool(rest.strip()) or ":" in label.text() or next_text.startswith(":")


def _item_after(
    document: Document, within: int | None, node: LexborNode, rest: str
) -> tuple[int, Object] | None:
    if WORD.search(rest):
        return _rest_of_line(document, node, rest)
    while (parent := node.parent) is not None and node.tag != "body":
        for sibling in siblings(node):
            text = shown_text(document, sibling).strip()
            if WORD.search(text) or (sibling.tag in ("td", "dd") and text != ":"):
                is_twin = sibling.tag == node.tag in NAMING and ":" not in node.text()
                if text.endswith(":") or is_twin:
                    return None
                if is_text(sibling):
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
    for sibling in siblings(node):
        text = shown_text(document, sibling)
        is_label = not is_text(sibling) and text.rstrip().endswith(":")
        if sibling.tag == "br" or sibling.tag in BLOCKS or is_label:
            break
        pieces.append(text)
    line = _SEPARATOR.split(spaced("".join(pieces)).lstrip(": ") + " ")[0].strip()
    return (document.number(node.parent), line) if line and node.parent else None
