"""Repeated sibling blocks become one list each, so that a card's fields stay together."""

from collections import Counter
from functools import lru_cache

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import List
from htmlqs.readers.html.tags import HEADINGS, elements_in
from htmlqs.readers.html.text.flow import Flow
from htmlqs.readers.html.text.pieces import are_several, is_line
from htmlqs.readers.html.text.records import label_of
from htmlqs.readers.html.text.sections import Heading, Item, Label, value_of

#: A block, and where its items start and end.
Block = tuple[LexborNode, int, int]
_Kind = tuple[str | None, str]
_MAX_FIELDS = 40
_TEXT = ("p", "pre", "ul", "ol", "dl")


def kind_of(node: LexborNode) -> _Kind:
    """Blocks of one kind have the same tag and main class."""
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
    return is_text and kind_of(node) not in (kind_of(before), kind_of(after))


def _alike(
    out: list[Item], blocks: list[Block], kinds: list[_Kind], fulls: list[bool]
) -> list[_Kind]:
    """The kinds, with those made one whose blocks have the same shape, as `odd` and `even` do."""
    examples = {kind: block for block, kind, full in zip(blocks, kinds, fulls, strict=True) if full}
    starts = [(kind[0], type(out[start])) for kind, (_, start, _) in examples.items()]
    if len(set(starts)) == len(starts):
        return kinds
    same: dict[_Kind, _Kind] = {}
    first: dict[object, _Kind] = {}
    for kind, (node, start, end) in examples.items():
        signs = _signs(node, out[start:end]) if end - start <= _MAX_FIELDS else []
        same[kind] = next((first[sign] for sign in signs if sign in first), kind)
        first.update(dict.fromkeys(signs, same[kind]))
    return [same.get(kind, kind) for kind in kinds]


def _signs(node: LexborNode, items: list[Item]) -> list[object]:
    """Any of these makes two blocks alike: a first label; all parts; a class and a first part."""
    tag, inner = node.tag, node
    while len(children := elements_in(inner)) == 1:
        inner = children[0]
    parts = tuple(map(kind_of, children))
    signs: list[object] = [(tag, name, parts[:1], type(items[0])) for name in _classes(node)]
    if label := next(filter(None, map(label_of, items)), None):
        return [*signs, (tag, label)]
    return [*signs, (tag, parts, *map(type, items))]


def _admit_bare(
    out: list[Item], blocks: list[Block], kinds: list[_Kind], fulls: list[bool]
) -> None:
    """Count as cards the blocks that have only the heading or first label of their neighbours."""
    leads = [(kind[0], _lead(out[block[1]])) for block, kind in zip(blocks, kinds, strict=True)]
    cards = {lead: at for at, lead in reversed([*enumerate(leads)]) if lead[1] and fulls[at]}
    counts = Counter(kinds)
    for at, (node, start, end) in enumerate(blocks):
        if fulls[at] or end - start > 1 or (card := cards.get(leads[at])) is None:
            continue
        if type(out[start]) is Heading:
            shared = set(_classes(node)).intersection(_classes(blocks[card][0]))
            is_apart = counts[kinds[at]] == 1 and not shared
            is_title = is_apart and at == card - 1 and leads[at - 1 : at] != [leads[at]]
            if is_title or leads[at + 1 : at + 2] not in ([], [leads[at]]):
                continue  # It names the cards, or whatever else comes next.
        kinds[at], fulls[at] = kinds[card], True


def _lead(item: Item) -> int | str | None:
    return item.level if type(item) is Heading and item.name != "" else label_of(item)


def _classes(node: LexborNode) -> list[str]:
    return (node.attrs.get("class") or "").split()


def group_cards(flow: Flow, blocks: list[Block]) -> None:
    """Make one list of the items of each block that is one of a kind's several."""
    out = flow.out
    fulls = [end - start > 1 and are_several(out[start:end]) for _, start, end in blocks]
    if not any(fulls):
        return
    kinds = [kind_of(node) for node, _, _ in blocks]
    if sum(fulls) > 1 and len(set(kinds)) > 1:
        kinds = _alike(out, blocks, kinds, fulls)
    if not all(fulls):
        _admit_bare(out, blocks, kinds, fulls)
    if len(set(kinds)) == len(kinds):
        return
    ranks = [0] * len(blocks)
    if Heading in map(type, out[blocks[0][1] :]):
        ranks = [_rank(out[start:end]) for _, start, end in blocks]
    shapes: dict[tuple[_Kind, int], int] = {}
    full_of_kind = dict.fromkeys(kinds, 0)
    # Blocks of one kind that carry on a section which another of them began are only wrappers.
    running: set[_Kind] = set()
    began: dict[_Kind, int] = {}
    for kind, rank, full, (_, start, _) in zip(kinds, ranks, fulls, blocks, strict=True):
        full_of_kind[kind] += full
        shapes[kind, rank] = shapes.get((kind, rank), 0) + (full or kind[1] != "")
        if kind in began and not 0 < rank <= began[kind]:
            running.add(kind)
        elif rank and type(out[start]) is Heading:
            began[kind] = rank
    first = done = blocks[0][1]
    grouped: list[Item] = []
    for kind, rank, full, (node, start, end) in zip(kinds, ranks, fulls, blocks, strict=True):
        if shapes[kind, rank] < 2:
            continue
        if not full:  # A card that lacks its other fields is still a card, but not a label's value.
            is_card = end - start == 1 and 2 * full_of_kind[kind] > shapes[kind, rank]
            if is_card and is_line(out[start]) and not (start and type(out[start - 1]) is Label):
                out[start] = List([out[start]])
            continue
        if kind in running and type(out[start]) is Heading:
            continue
        opens_run = start > done or not grouped
        grouped += out[done:start]
        if opens_run and type(out[start]) is Heading:
            grouped.append(Heading(out[start].level, ""))
        content = flow.close(out[start:end])
        grouped.append(
            flow.pairs.note_block(List(content), node) if len(content) > 1 else value_of(content)
        )
        done = end
    out[first:done] = grouped
