"""Repeated sibling blocks become one list each, so that a card's fields stay together."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from selectolax.lexbor import LexborNode

from htmlqs.convert.sections import Heading, Item, value_of
from htmlqs.convert.tags import HEADINGS
from htmlqs.convert.text import is_line
from htmlqs.model.objects import List, Object

#: A block, and where its items start and end.
Block = tuple[LexborNode, int, int]
_Kind = tuple[str | None, str]
_TEXT = ("p", "pre", "ul", "ol", "dl")


def _kind(node: LexborNode) -> _Kind:
    return node.tag, _main_class(node.attrs.get("class") or "")


@lru_cache(maxsize=1024)
def _main_class(classes: str) -> str:
    """The first class with no digit: `post-17 post` and `post odd` are one kind."""
    return next((name for name in classes.split() if not any(map(str.isdigit, name))), classes)


def _rank(items: list[Item]) -> int:
    """The level of a block's highest heading; 0 if it has none."""
    if Heading not in map(type, items):
        return 0
    return min(item.level for item in items if type(item) is Heading)


def is_box(node: LexborNode, heading: Heading) -> bool:
    """True for a block with a minor heading that interrupts the text, as a warning does."""
    if heading.level < 3 or not node.attrs.get("class"):
        return False
    before, after = node.prev, node.next
    while before is not None and not before.is_element_node:
        before = before.prev
    while after is not None and not after.is_element_node:
        after = after.next
    if before is None or after is None or after.tag in HEADINGS:
        return False
    is_text = before.tag in _TEXT or after.tag in _TEXT
    return is_text and _kind(node) not in (_kind(before), _kind(after))


def group_cards(
    out: list[Item], blocks: list[Block], close: Callable[[list[Item]], list[Object]]
) -> None:
    """Replace, in `out`, the items of each block that is one of a kind's several."""
    kinds = [_kind(node) for node, _, _ in blocks]
    if len(set(kinds)) == len(kinds):
        return
    ranks = [_rank(out[start:end]) for _, start, end in blocks]
    shapes = Counter(
        (kind, rank)
        for kind, rank, (_, start, end) in zip(kinds, ranks, blocks, strict=True)
        if kind[1] or end - start > 1
    )
    full = Counter(k for k, (_, start, end) in zip(kinds, blocks, strict=True) if end - start > 1)
    # Blocks of one kind that carry on a section which another of them began are only wrappers.
    running: set[_Kind] = set()
    began: dict[_Kind, int] = {}
    for kind, rank, (_, start, _) in zip(kinds, ranks, blocks, strict=True):
        if kind in began and not 0 < rank <= began[kind]:
            running.add(kind)
        elif rank and type(out[start]) is Heading:
            began[kind] = rank
    first = done = blocks[0][1]
    grouped: list[Item] = []
    for kind, rank, (_, start, end) in zip(kinds, ranks, blocks, strict=True):
        if shapes[kind, rank] < 2:
            continue
        if end - start < 2:  # A card that lacks its other fields is still a card.
            if is_line(out[start]) and 2 * full[kind] > shapes[kind, rank]:
                out[start] = List([out[start]])
            continue
        if kind in running and type(out[start]) is Heading:
            continue
        opens_run = start > done or not grouped
        grouped += out[done:start]
        if opens_run and type(out[start]) is Heading:
            grouped.append(Heading(out[start].level, ""))
        grouped.append(value_of(close(out[start:end])))
        done = end
    out[first:done] = grouped
