"""The texts of a page's tree as a reader meets them, and the ones that are a given label."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Attribute, Embed, Link, List, Object, text_of
from htmlqs.readers.html.document import Document
from htmlqs.readers.html.tags import UNSEEN

Finds = list[tuple[int, Object]]
WORD = re.compile(r"[^\W_]")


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
            yield from filter(None, map(str.strip, text.split("\n")))


def is_text(node: LexborNode) -> bool:
    return node.tag == "-text"


def shown_text(document: Document, node: LexborNode) -> str:
    """The text of a node, or nothing if a reader does not see the node."""
    if is_text(node):
        return node.text_content or ""
    unseen = node.tag in UNSEEN or document.hidden(document.number(node))
    if unseen:
        return ""
    text = node.text()
    for tooltip in node.css("[role=tooltip], [class*=tooltip-], .tooltip"):
        text = text.replace(tooltip.text(), "", 1)
    return text


def siblings(node: LexborNode, way: str = "next", tag: str | None = None) -> Iterator[LexborNode]:
    """The nodes after one, or with "prev" before it; with a tag, only those that have it."""
    sibling = getattr(node, way)
    while sibling is not None:
        if tag in (None, sibling.tag):
            yield sibling
        sibling = getattr(sibling, way)


def first_words(node: LexborNode) -> str:
    texts = (part.text_content or "" for part in node.traverse(include_text=True) if is_text(part))
    return spaced(next(filter(WORD.search, texts), "")).partition(":")[0]


def label_pattern(label: str, ending: str) -> re.Pattern[str]:
    words = r"\s+".join(map(re.escape, label.strip(" :").split()))
    return re.compile(rf"(?:^|\s[|·•]\s)\W*?{words}{ending}", re.IGNORECASE)


def label_nodes(
    document: Document, within: int | None, label: str, ending: str
) -> Iterator[tuple[LexborNode, str]]:
    """The visible text nodes that have a label, each with the text that follows the label."""
    if not label.strip(" :"):
        return
    pattern = label_pattern(label, ending)
    # lexbor narrows the search, though it folds the case of ASCII letters only.
    clue = max(re.findall(r"[A-Za-z0-9]+", label) or [""], key=len)
    selector = f':lexbor-contains("{clue}" i)' if clue else "*"
    for number in document.find(selector, within) + ([] if within is None else [within]):
        element = document.elements[number]
        if element.tag not in UNSEEN and element.tag != "option":
            for child in filter(is_text, element.iter(include_text=True)):
                text = child.text_content or ""
                if (found := pattern.search(text)) and not document.hidden(number):
                    yield child, text[found.end() :]
