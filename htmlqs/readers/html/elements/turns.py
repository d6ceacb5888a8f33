"""Sibling blocks of one line each, whose classes take turns.

`<div class=k>Beds</div><div class=v>2</div> …` are labels and their values. Where each turn starts
with a link or a bold title, as `<div class=t><a>Nets</a></div><div class=m>41 votes</div> …` does,
each is a record.
"""

import re
from itertools import pairwise

from htmlqs.model.objects import Attribute, Link, List
from htmlqs.readers.html.elements.cards import Block, kind_of
from htmlqs.readers.html.tags import lazy_pattern
from htmlqs.readers.html.text.flow import Flow
from htmlqs.readers.html.text.labels import reads_as_label
from htmlqs.readers.html.text.pairs import are_fields, pair_of
from htmlqs.readers.html.text.sections import Heading, Item, Label

_STRIPES = lazy_pattern("odd|even|alt|light|dark", re.IGNORECASE)
_MAX_FIELDS = 4


def group_turns(flow: Flow, blocks: list[Block]) -> bool:
    """Make a record of each title with the blocks after it, if the blocks are all such."""
    out, first, last = flow.out, blocks[0][1], blocks[-1][2]
    is_link = type(out[first]) is Link
    if last - first != len(blocks) or not (is_link or id(out[first]) in flow.pairs.bold):
        return False
    items, kinds = out[first:last], [kind_of(node) for node, _, _ in blocks]
    starts = [at for at, kind in enumerate(kinds) if kind == kinds[0]]
    others = set(kinds) - {kinds[0]}
    if len(starts) < 2 or len(others) > _MAX_FIELDS or {Heading, Label} & {*map(type, items)}:
        return False
    if not kinds[0][1] or any(_STRIPES.search(name) for _, name in {kinds[0], *others}):
        return False
    spans = [*pairwise([*starts, len(items)])]
    is_regular = (
        all(len(set(kinds[start:end])) == end - start for start, end in spans)
        and all(type(items[start]) is type(items[0]) for start in starts)
        and len(items) - len(starts) > max(len(others), len(starts) // 2)
    )
    # Bold lines over plain ones are labels, and links alone are a menu.
    fields = {type(item) for item, kind in zip(items, kinds, strict=True) if kind != kinds[0]}
    if not is_regular or not (fields - {Link} if is_link else Attribute in fields):
        return False
    out[first:last] = [List(items[start:end]) for start, end in spans]
    return True


def pair_blocks(flow: Flow, blocks: list[Block]) -> None:
    """Where one-line blocks of two classes take turns, the first of each two labels the second."""
    out = flow.out
    end = len(blocks)
    while end >= 4:  # From the last, so that the places of the others hold.
        start = _in_turn(out, blocks, end)
        if end - start >= 4:
            first, last = blocks[start][1], blocks[end - 1][2]
            pairs = [*filter(None, map(pair_of, out[first:last:2], out[first + 1 : last : 2]))]
            if 2 * len(pairs) == end - start and are_fields(pairs):
                out[first:last] = pairs
        end = start if end - start >= 4 else end - 1


def _in_turn(out: list[Item], blocks: list[Block], end: int) -> int:
    """Where the run of pairs of blocks starts that has its end here."""
    start, kinds = end, None
    while start >= 2:
        (name, at, _), (value, _, after) = blocks[start - 2 : start]
        touches = after - at == 2 and (start == end or after == blocks[start][1])
        if not (touches and type(out[at]) is str and reads_as_label(out[at])):
            break
        pair = kind_of(name), kind_of(value)
        kinds = kinds or pair
        if (
            pair != kinds
            or pair[0] == pair[1]
            or not pair[0][1]
            or _STRIPES.search(pair[0][1] + pair[1][1])
        ):
            break
        start -= 2
    return start
