"""Labels without a colon: a short text that stands before its value, in a pair that is repeated.

`<li><b>Weight</b> 2 kg` alone may be the start of a sentence. With `<li><b>Colour</b> red` after
it, a reader takes both for labelled values. So the flow notes each line or block that may be a
pair, and they are judged when the list that they are in is complete.
"""

import re
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Attribute, List, Object, text_of
from htmlqs.readers.html.tags import CURRENCY, elements_in, lazy_pattern
from htmlqs.readers.html.text.labels import Span, reads_as_label
from htmlqs.readers.html.text.pieces import Piece, collapse, is_image, line_of
from htmlqs.readers.html.text.sections import Heading, Item, Label

_LABEL_CLASS = lazy_pattern(r"label|(?<![a-z])(?:key|term)(?![a-z])", re.IGNORECASE)
_MONEY = lazy_pattern(CURRENCY)
_DASH = lazy_pattern(r"\s*[-–—]\s+")
_DIVIDERS = "|·•"
_MAX_LINE_VALUE = 80
_LABEL_TAGS = ("span", "label", "small")
_VALUE_TAGS = ("-text", "span", "b", "strong", "time", "data")


class Maybe(NamedTuple):
    """An item that may be a pair: a line with its pieces, or a block's list of two."""

    item: Object
    block: LexborNode
    #: How many pieces are emphasised at the start of the line.
    bold: int = 0
    pieces: list[Piece] | None = None


class Pairs:
    """The possible pairs and the bold lines of a page. Both are kept by the `id` of the item."""

    def __init__(self) -> None:
        self.maybe: dict[int, Maybe] = {}
        self.bold: dict[int, Object] = {}

    def note_block(self, group: List, block: LexborNode) -> List:
        if len(group.items) == 2 and type(group.items[0]) is str and block.tag != "table":
            self.maybe[id(group)] = Maybe(group, block)
        return group

    def settle(self, items: list[Item]) -> list[Item]:
        """The items, with each run of pairs as attributes."""
        has_bold = len(items) > 3 and len(self.bold) > 1 and _has_several(self.bold, items)
        if len(self.maybe) > 1 and _has_several(self.maybe, items):
            settled: list[Item] = []
            for noted, run in groupby(items, lambda item: id(item) in self.maybe):
                members = list(run)
                settled += self._of_run(members) if noted else members
            items = settled
        return self._under_bold_lines(items) if has_bold else items

    def _of_run(self, items: list[Item]) -> list[Item]:
        if len(items) < 2:
            return items
        noted = [self.maybe[id(item)] for item in items]
        pairs = [self._of_block(n) if n.pieces is None else _of_line(n) for n in noted]
        found = [pair for pair in pairs if pair]
        if 3 * len(found) < 2 * len(items) or not are_fields(found):
            return items
        if all(_MONEY.search(text_of(pair.value)) for pair in found):
            first = noted[pairs.index(found[0])]
            if not (first.bold or id(found[0].name) in self.bold or has_label_class(first.block)):
                return items  # Things and their prices are records, and not one thing's fields.
        return [pair or item for pair, item in zip(pairs, items, strict=True)]

    def _of_block(self, maybe: Maybe) -> Attribute | None:
        assert type(maybe.item) is List
        name, value = maybe.item.items
        if id(name) not in self.bold:
            parts = [(child.tag, child.attrs.get("class")) for child in elements_in(maybe.block)]
            if all(tag in ("p", "br") and not names for tag, names in parts):
                return None  # Nothing but their order tells the two lines apart.
        return pair_of(name, value)

    def _under_bold_lines(self, items: list[Item]) -> list[Item]:
        """Bold lines and plain ones that take turns."""
        bold = [id(item) in self.bold for item in items]
        settled: list[Item] = []
        at = 0
        while at < len(items):
            pairs: list[Attribute] = []
            end = at
            while bold[end : end + 2] == [True, False] and (pair := pair_of(*items[end : end + 2])):
                pairs.append(pair)
                end += 2
            settled += pairs if are_fields(pairs) else items[at:end]
            settled += items[end : end + (end == at)]
            at = end + (end == at)
        return settled


def _has_several(noted: Mapping[int, object], items: list[Item]) -> bool:
    return len(noted.keys() & map(id, items)) > 1


def pair_of(name: Item, value: Item) -> Attribute | None:
    if type(name) is not str or (
        type(value) in (Attribute, Heading, Label) and not is_image(value)
    ):
        return None
    return Attribute(name, value, " ") if reads_as_label(name) else None


def are_fields(pairs: list[Attribute]) -> bool:
    """One word again and again, such as "New", is a badge and no label."""
    return len({pair.name for pair in pairs}) > 1


def has_label_class(block: LexborNode) -> bool:
    first = next(iter(elements_in(block)), None)
    return first is not None and _LABEL_CLASS.search(first.attrs.get("class") or "") is not None


def pairs_in_line(pieces: list[Piece], spans: list[Span], block: LexborNode) -> list[Object] | None:
    """The attributes of a line that is all bold labels and values: `<b>Beam</b> 24 <b>Decks</b> 3`.

    The values are figures, or have bars or the like between them. Else it may be a sentence.
    """
    if spans[0][0] or any(style != "b" for _, _, style in spans):
        return None
    pairs = []
    stops = [begin for begin, _, _ in spans[1:]] + [len(pieces)]
    is_divided = False
    for (begin, end, _), stop in zip(spans, stops, strict=True):
        part = pieces[begin:stop]
        if type(last := part[-1]) is str and last.rstrip().endswith(tuple(_DIVIDERS)):
            part[-1], is_divided = last.rstrip().rstrip(_DIVIDERS), True
        pair = _of_line(Maybe(line_of(part), block, end - begin, part))
        value = text_of(pair.value) if pair else ""
        is_figure = any(map(str.isdigit, value[:3])) and not value.endswith((".", ",", " and"))
        if not (pair and (is_divided or is_figure)):
            return None
        pairs.append(pair)
    return [*pairs] if are_fields(pairs) else None


def _of_line(maybe: Maybe) -> Attribute | None:
    """An emphasised start is a label, and the first of two elements may be one too."""
    assert maybe.pieces is not None
    end = maybe.bold or 1
    head, rest = maybe.pieces[:end], maybe.pieces[end:]
    if not rest or any(type(piece) is not str for piece in head):
        return None
    name, line, joint = collapse("".join(head)), text_of(maybe.item), " "
    if name[-2:] in (" -", " –", " —"):  # The dash is bold too.
        name, rest = name[:-2], [name[-2:], *rest]
    if not reads_as_label(name) or not line.startswith(name):
        return None
    after = line[len(name) :]
    if type(rest[0]) is str and (dash := _DASH.match(after)) and dash[0].strip() in rest[0]:
        joint, after = dash[0], " " + after[dash.end() :]
        rest[0] = rest[0].partition(joint.strip())[2]
    start = after.lstrip()[:1]
    if not start or start in ",.;:)(=/'’" or len(after) > _MAX_LINE_VALUE:
        return None
    runs_on = after[0] != " "
    if start.islower() and joint == " " and (runs_on or after.count(" ") > 3 or after[-1] == "."):
        return None
    if not maybe.bold and not _is_set_apart(maybe.block, name, after):
        return None
    return Attribute(name, line_of(rest), joint)


def _is_set_apart(block: LexborNode, name: str, after: str) -> bool:
    """True if a line is two parts in its markup, which read as a label and a value."""
    parts = list(block.iter(include_text=True, skip_empty=True))
    if len(parts) != 2 or collapse(parts[0].text()) != name:
        return False
    first, second = parts
    if first.is_element_node and has_label_class(block):
        return True
    if len(name) < 3:
        return False
    if after[0] != " ":
        return first.is_element_node and after[0].isalnum()
    if not name[0].isupper() or second.tag not in _VALUE_TAGS:
        return False
    if any(map(str.isdigit, after)):
        return first.tag in _LABEL_TAGS or (first.is_text_node and after[1].isdigit())
    # Capitalised words are more likely one name: Ada Byron.
    return first.tag in _LABEL_TAGS and not after.istitle()
