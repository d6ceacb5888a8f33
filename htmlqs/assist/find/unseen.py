"""The last resort: words that are in a page's markup, and not in what a reader sees."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from htmlqs.crawl import Content
from htmlqs.languages.htmlql.spelling import constant
from htmlqs.model.quoting import quote
from htmlqs.readers.html.source import decode, parse

_PLAIN_NAME = re.compile(r"[A-Za-z_][\w-]*")


def in_markup(
    content: Content, words: re.Pattern[str]
) -> Iterator[tuple[list[str], str, list[str]]]:
    """For each element or HTML attribute with the words: what it is, its text, and queries."""
    tree = parse(decode(content.body, content.final_url, content.content_type or None))
    for node in tree.css("*"):
        for name, value in node.attributes.items():
            if value and words.search(value):
                take = f"$X = attr($_E, {quote(name)})"
                selectors = _selectors(node, name)
                yield [f"{node.tag}[{name}]"], value, [f"{_each(s)}, {take}" for s in selectors]
        if words.search(own := node.text(deep=False)):
            queries = [f"{_each(s)}, $X = text($_E)" for s in _selectors(node, "")]
            yield [f"{node.tag}"], " ".join(own.split()), queries


def by_names(names: list[str]) -> list[str]:
    """Queries for a value of `data()`, by its own name and then by the names above it too."""
    queries, term = [], "$X"
    for name in reversed(names):
        term = f"{{*{constant(name)}=>{term}}}"
        queries.append(f"data($_U) : {term}")
    return queries


def _each(selector: str) -> str:
    return f"$_E in css($_U, {quote(selector)})"


def _selectors(node: LexborNode, wanted: str) -> list[str]:
    """Selectors for an element: by what it is, then also by where, then by position."""
    own = _described(node, wanted)
    if wanted not in ("", "class") and _PLAIN_NAME.fullmatch(wanted):
        own += f"[{wanted}]"
    found, placed = [own], own + _place(node)
    outer = node.parent
    if outer is not None and outer.is_element_node:
        found.append(f"{_described(outer, '')} > {own}")
    while outer is not None and outer.is_element_node:
        found.append(placed)
        placed = f"{_described(outer, '')}{_place(outer)} > {placed}"
        outer = outer.parent
    return found


def _described(node: LexborNode, wanted: str) -> str:
    """An element's tag, with its id or first class, unless that is the value wanted."""
    tag = node.tag if _PLAIN_NAME.fullmatch(node.tag or "") else "*"
    if wanted != "id" and _PLAIN_NAME.fullmatch(node.id or ""):
        return f"{tag}#{node.id}"
    classes = (node.attributes.get("class") or "").split()
    is_usable = len(classes) > (wanted == "class") and _PLAIN_NAME.fullmatch(classes[0])
    return f"{tag}.{classes[0]}" if is_usable else f"{tag}"


def _place(node: LexborNode) -> str:
    """Which of its parent's elements of one tag this is, if there are several."""
    alike = [n.mem_id for n in (node.parent.iter() if node.parent else ()) if n.tag == node.tag]
    return f":nth-of-type({alike.index(node.mem_id) + 1})" if alike[1:] else ""
