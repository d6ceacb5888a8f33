"""Microdata: the things that `itemscope` and `itemprop` describe, by the HTML standard's rules.

`<p itemscope><b itemprop=name>Ann</b>` gives `{"name": ["Ann"]}`. It reads the tree that the
page's other data comes from, where a library would parse the page again.
"""

from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from htmlqs.readers.html.limits import MAX_MODEL_DEPTH
from htmlqs.readers.html.tags import BLOCKS
from htmlqs.urls import Resolver

_ADDRESS_IN = {
    **dict.fromkeys(["audio", "embed", "iframe", "img", "source", "track", "video"], "src"),
    **dict.fromkeys(["a", "area", "link"], "href"),
    "object": "data",
}
_VALUE_IN = {"meta": "content", "data": "value", "meter": "value", "time": "datetime"}

Thing = dict[str, list[Any]]


def microdata_items(tree: LexborHTMLParser, urls: Resolver) -> list[Thing]:
    """Each thing that is not a property of another, with a list of values for each property."""
    scopes = tree.css("[itemscope]")
    if not scopes:
        return []
    reader = _Reader(tree, urls)
    return [thing for scope in scopes if (thing := reader.thing(scope, 0))]


class _Reader:
    def __init__(self, tree: LexborHTMLParser, urls: Resolver) -> None:
        self._urls = urls
        self._read: set[int] = set()
        #: The elements with a property, by the nearest scope around them.
        self._properties: dict[int | None, list[LexborNode]] = {}
        for node in tree.css("[itemprop]"):
            self._properties.setdefault(_scope_of(node), []).append(node)
        referring = tree.css_first("[itemref]") is not None
        self._by_id = {node.id: node for node in reversed(tree.css("[id]"))} if referring else {}

    def thing(self, scope: LexborNode, depth: int) -> Thing | None:
        """None for one that has been read already, so that a loop of references ends."""
        if scope.mem_id in self._read or depth > MAX_MODEL_DEPTH:
            return None
        self._read.add(scope.mem_id)
        attributes = scope.attributes
        thing: Thing = {}
        if types := (attributes.get("itemtype") or "").split():
            thing["@type"] = types
            thing["@id"] = (attributes.get("itemid") or "").split()[:1]
        referred = (attributes.get("itemref") or "").split()
        nodes = [*self._properties.get(scope.mem_id, ()), *self._referred(referred)]
        for node in nodes:
            is_thing = "itemscope" in node.attrs
            value = self.thing(node, depth + 1) if is_thing else self._value(node)
            for name in (node.attrs["itemprop"] or "").split():
                thing.setdefault(name, []).append(value)
        return thing if nodes else thing | {"value": [self._value(scope)]}

    def _referred(self, ids: list[str]) -> Iterator[LexborNode]:
        for target in filter(None, map(self._by_id.get, ids)):
            inner = "itemscope" in target.attrs and "itemprop" not in target.attrs
            scope = target.mem_id if inner else _scope_of(target)
            yield from (node for node in target.css("[itemprop]") if _scope_of(node) == scope)

    def _value(self, node: LexborNode) -> Any:
        attributes, tag = node.attributes, node.tag or ""
        if tag in _ADDRESS_IN:
            written = (attributes.get(_ADDRESS_IN[tag]) or "").strip()
            is_whole = written.startswith(("http://", "https://"))
            return written if is_whole else self._urls.resolve(written) or written
        if value := attributes.get(_VALUE_IN.get(tag, "")) or attributes.get("content"):
            return value
        if (attributes.get("itemprop") or "").endswith(("-input", "-output")):  # An action's field.
            return {
                "valueRequired": "required" in attributes or None,
                "valueName": attributes.get("name"),
            }
        return _text(node)


def _scope_of(node: LexborNode) -> int | None:
    above = node.parent
    while above is not None and above.is_element_node:
        if "itemscope" in above.attrs:
            return above.mem_id
        above = above.parent
    return None


def _text(element: LexborNode) -> str:
    """An element's words, with a space where a block starts or ends, and without its scripts."""
    pieces: list[str] = []
    stack: list[LexborNode | None] = [element]
    while stack:
        node = stack.pop()
        if node is None:
            pieces.append(" ")
        elif node.is_text_node:
            pieces.append(node.text_content or "")
        elif node.tag not in ("script", "style"):
            gap = [None] * (node.tag in BLOCKS or node.tag in ("br", "td", "th", "li"))
            stack += [*gap, *reversed([*node.iter(include_text=True)]), *gap]
    return "".join(pieces)
