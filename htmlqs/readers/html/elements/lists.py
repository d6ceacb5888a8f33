"""Bulleted, numbered and definition lists."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Link, List, Object
from htmlqs.readers.html.elements.blocks import split_trailing_links
from htmlqs.readers.html.limits import check_repeated, check_slots, size_of
from htmlqs.readers.html.text.pieces import are_several, is_line, named, one_line, with_asides
from htmlqs.readers.html.text.sections import Heading, value_of

if TYPE_CHECKING:
    from htmlqs.readers.html.walk import Walker


def bulleted(walker: "Walker", node: LexborNode, depth: int) -> None:
    in_list = walker.block.tag in ("ul", "ol")
    walker.nesting -= 1  # A list and its item are one level.
    members = walker.close(walker.read(node, depth))
    walker.nesting += 1
    walker.emphasised = None
    if not members:
        return
    result = List(members)
    walker.bulleted[id(result)] = result
    out = walker.out
    if in_list and out and is_line(out[-1]) and _follows_item(node):
        out[-1] = named(out[-1], result)
    else:
        walker.add_solid(result)


def _follows_item(node: LexborNode) -> bool:
    """True for a sub-list that was written after its item instead of inside it."""
    before = node.prev
    while before is not None and not before.is_element_node:
        before = before.prev
    return before is not None and before.tag == "li" and bool(before.text().strip())


def item(walker: "Walker", node: LexborNode, depth: int) -> None:
    items = walker.read(node, depth)
    walker.emphasised = None
    if len(items) == 1 and type(items[0]) is not Heading:
        walker.out.append(items[0])
        return
    end = 1
    while end < len(items) and id(items[end]) in walker.bulleted:
        end += 1
    if end > 1 and is_line(items[0]):
        below = items[1] if end == 2 else List([m for sub in items[1:end] for m in sub.items])
        items[:end] = [named(items[0], below)]
    content = walker.close(items)
    walker.out += (List(content),) if are_several(content) else content


def _entries(node: LexborNode) -> Iterator[LexborNode]:
    """The children of a `dl`, and those of the `div`s that group them."""
    for child in node.iter(include_text=True, skip_empty=True):
        if child.tag == "div" and any(inner.tag in ("dt", "dd") for inner in child.iter()):
            yield from child.iter(include_text=True, skip_empty=True)
        else:
            yield child


def _read_terms(walker: "Walker", term: LexborNode, depth: int) -> list[Object]:
    """A `dt` is one term, or one a line if its lines are `span`s of one class."""
    lines = walker.read_plain(term, depth)
    if len(lines) > 1:
        parts = [part for part in term.iter(include_text=True, skip_empty=True) if part.tag != "br"]
        kinds = {part.attrs.get("class") if part.tag == "span" else None for part in parts}
        if len(parts) == len(lines) and len(kinds) == 1 and None not in kinds:
            return lines
    return [one_line(lines)] if lines else []


def definitions(walker: "Walker", node: LexborNode, depth: int) -> bool:
    """`term=>definition` for each term, placed directly in the enclosing list."""
    terms: list[tuple[int, Object]] = []
    values: list[Object] = []
    defined = False
    groups = 0
    for child in _entries(node):
        tag = child.tag
        if tag == "dd":
            slots = walker.slots
            if content := walker.close(walker.read(child, depth + 1)):
                values.append(value_of(content))
            if len(terms) > 1:  # Each term has a copy, as each slot of a spanning cell does.
                walker.slots = slots + len(terms) * (walker.slots - slots + 1)
                check_slots(walker.slots - slots)
            defined = True
        elif tag != "-comment":
            if defined or tag != "dt":
                groups += defined
                _define(walker, terms, values)
                terms, values, defined = [], [], False
            if tag != "dt":
                walker.walk(child, depth + 1, alone=True)
                continue
            if walker.pieces:
                walker.end_line()
            for name in _read_terms(walker, child, depth + 1):
                terms.append((child.mem_id, with_asides(*split_trailing_links(name))))
        if walker.pieces:
            walker.end_line()
    if walker.pieces:
        walker.end_line()
    _define(walker, terms, values)
    walker.emphasised = None
    return groups + defined > 1


def _define(walker: "Walker", terms: list[tuple[int, Object]], values: list[Object]) -> None:
    if not terms:
        walker.out += values
        return
    value = value_of(values)
    # In a table of contents the terms are links, and what is indented belongs to the last alone.
    shared = not all(type(name) is Link for _, name in terms)
    if shared and len(terms) > 1:
        walker.repeated += (len(terms) - 1) * size_of(value)
        check_repeated(walker.repeated)
    for index, (address, name) in enumerate(terms, 1):
        entry = named(name, value) if values and (shared or index == len(terms)) else name
        walker.out.append(entry)
        if walker.targets is not None:
            walker.targets[address] = entry
