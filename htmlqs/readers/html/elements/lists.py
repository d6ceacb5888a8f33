"""Bulleted, numbered and definition lists."""

from collections.abc import Callable, Iterator

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Attribute, Link, List, Object, text_of
from htmlqs.readers.html.elements.blocks import split_trailing_links
from htmlqs.readers.html.limits import check_repeated, check_slots, size_of
from htmlqs.readers.html.tags import beside, is_navigation
from htmlqs.readers.html.text.flow import Emphasised, Flow
from htmlqs.readers.html.text.pieces import are_several, is_line, named, one_line, with_asides
from htmlqs.readers.html.text.sections import Heading, value_of

_MAX_TITLE = 100


class Lists:
    """Reads bulleted and numbered lists. An item that only leads into a sub-list names it."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._made: dict[int, List] = {}

    def bulleted(self, node: LexborNode, depth: int) -> None:
        flow = self._flow
        in_list = flow.block.tag in ("ul", "ol")
        line_before = flow.emphasised
        flow.nesting -= 1  # A list and its item are one level.
        members = flow.close(flow.read(node, depth))
        flow.nesting += 1
        flow.emphasised = None
        if not members:
            return
        result = List(members)
        self._made[id(result)] = result
        if is_navigation(node.attrs.get("class") or ""):
            flow.navigation[id(result)] = result
        out = flow.out
        titled = line_before and out and out[-1] is line_before[0] and _is_title(line_before)
        if titled or (in_list and out and is_line(out[-1]) and _follows_item(node)):
            out[-1] = named(out[-1], result)
        else:
            flow.add_solid(result)

    def item(self, node: LexborNode, depth: int) -> None:
        flow = self._flow
        items = flow.read(node, depth)
        flow.emphasised = None
        if len(items) == 1 and type(items[0]) is not Heading:
            flow.out.append(items[0])
            return
        end = 1
        while end < len(items) and id(items[end]) in self._made:
            end += 1
        if end > 1 and is_line(items[0]):
            below = items[1] if end == 2 else List([m for sub in items[1:end] for m in sub.items])
            items[:end] = [named(items[0], below)]
        content = flow.close(items)
        flow.out += (
            (flow.pairs.note_block(List(content), node),) if are_several(content) else content
        )


def _is_title(line: Emphasised) -> bool:
    """A short bold line names the list under it."""
    return line[2] == "b" and is_line(line[0]) and len(text_of(line[0])) <= _MAX_TITLE


def _follows_item(node: LexborNode) -> bool:
    """True for a sub-list that was written after its item instead of inside it."""
    before = beside(node, "prev")
    return before is not None and before.tag == "li" and bool(before.text().strip())


def _entries(node: LexborNode) -> Iterator[LexborNode]:
    """The children of a `dl`, and those of the `div`s that group them."""
    for child in node.iter(include_text=True, skip_empty=True):
        if child.tag == "div" and any(inner.tag in ("dt", "dd") for inner in child.iter()):
            yield from child.iter(include_text=True, skip_empty=True)
        else:
            yield child


def _read_terms(flow: Flow, term: LexborNode, depth: int) -> list[Object]:
    """A `dt` is one term, or one a line if its lines are `span`s of one class."""
    lines = flow.read_plain(term, depth)
    if len(lines) > 1:
        parts = [part for part in term.iter(include_text=True, skip_empty=True) if part.tag != "br"]
        kinds = {part.attrs.get("class") if part.tag == "span" else None for part in parts}
        if len(parts) == len(lines) and len(kinds) == 1 and None not in kinds:
            return lines
    return [one_line(lines)] if lines else []


def definitions(flow: Flow, number_of: Callable[[int], int], node: LexborNode, depth: int) -> bool:
    """`term=>definition` for each term, placed directly in the enclosing list.

    `number_of` gives, for an element's address, the number that makes copies count as one place.
    """
    terms: list[tuple[int, Object]] = []
    values: list[Object] = []
    defined = False
    groups = 0
    for child in _entries(node):
        tag = child.tag
        if tag == "dd":
            slots = flow.slots
            if content := flow.close(flow.read(child, depth + 1)):
                values.append(value_of(content))
            if len(terms) > 1:  # Each term has a copy, as each slot of a spanning cell does.
                flow.slots = slots + len(terms) * (flow.slots - slots + 1)
                check_slots(flow.slots - slots)
            defined = True
        elif tag != "-comment":
            if defined or tag != "dt":
                groups += defined
                _define(flow, number_of, terms, values)
                terms, values, defined = [], [], False
            if tag != "dt":
                flow.walk(child, depth + 1, alone=True)
                continue
            if flow.pieces:
                flow.end_line()
            for name in _read_terms(flow, child, depth + 1):
                terms.append((child.mem_id, with_asides(*split_trailing_links(name))))
        if flow.pieces:
            flow.end_line()
    if flow.pieces:
        flow.end_line()
    _define(flow, number_of, terms, values)
    flow.emphasised = None
    return groups + defined > 1


def _define(
    flow: Flow,
    number_of: Callable[[int], int],
    terms: list[tuple[int, Object]],
    values: list[Object],
) -> None:
    if not terms:
        flow.out += values
        return
    value = value_of(values)
    # In a table of contents the terms are links, and what is indented belongs to the last alone.
    shared = not all(type(name) is Link for _, name in terms)
    if shared and len(terms) > 1:
        flow.repeated += (len(terms) - 1) * size_of(value)
        check_repeated(flow.repeated)
    for index, (address, name) in enumerate(terms, 1):
        entry = named(name, value) if values and (shared or index == len(terms)) else name
        if shared and len(terms) > 1 and values and type(entry) is Attribute:
            entry.cell = number_of(terms[0][0])
        flow.out.append(entry)
        if flow.targets is not None:
            flow.targets[address] = entry
