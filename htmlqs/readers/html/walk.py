"""The one pass over a page's tree, which turns elements into lines and items.

This is the top of the converter. `text/` knows lines, labels and sections; `elements/` and
`tables/` know particular elements, and see the walk only as a `Flow`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Link, List, text_of
from htmlqs.readers.html.elements import blocks, inline
from htmlqs.readers.html.elements.cards import Block, group_cards, is_box
from htmlqs.readers.html.elements.forms import Forms
from htmlqs.readers.html.elements.links import Links
from htmlqs.readers.html.elements.lists import Lists, definitions
from htmlqs.readers.html.elements.turns import group_turns, pair_blocks
from htmlqs.readers.html.limits import MAX_SLOTS
from htmlqs.readers.html.survey import Survey
from htmlqs.readers.html.tables.kinds import Tables
from htmlqs.readers.html.tags import (
    BLOCK,
    BLOCKS,
    BOXES,
    BREAK,
    CODE,
    CONTROLS,
    EMPHASIS,
    HEADINGS,
    INLINE,
    KINDS,
    LANDMARKS,
    LISTINGS,
    LISTS,
    OTHER,
    SKIP,
    STRUCK,
    TEXT,
    beside,
)
from htmlqs.readers.html.text.flow import Flow
from htmlqs.readers.html.text.pairs import Pairs
from htmlqs.readers.html.text.pieces import SPACE, Code, are_several
from htmlqs.readers.html.text.records import RULE, group_between_rules
from htmlqs.readers.html.text.sections import Heading, Label

_DEEP = 32  # Below this depth of markup, the model's own depth needs no check.
_FIRST_OWN_ID = 4096  # Tags that lexbor does not know are numbered by address, in each page anew.
_MAX_CARD_DEPTH = 64
_MAX_DEPTH = 120  # Wrappers below this depth are read flat.
_MAX_NESTING = 24  # So are lists, tables and the like within this many others.

#: Converts an element at a depth. One that returns True has added items that may be a card's.
Handler = Callable[[LexborNode, int], bool | None]
_CHILDLESS = frozenset(
    ("area", "img", "iframe", "-icon", "input", "select", "textarea", "frameset")
)
#: The kinds and tags met so far, by lexbor's number for the tag, which is quicker to ask for.
_BY_ID: dict[int, tuple[int, str]] = {}


class Walker(Flow):
    """Reads text and plain blocks itself, and hands every other element to its handler."""

    def __init__(self, root: LexborNode, survey: Survey) -> None:
        super().__init__(root, survey.acting, survey.styles)
        self.links = links = Links(self, survey.urls)
        self.forms = forms = Forms(self, root, survey.urls)
        self.tables = Tables(self)
        lists = Lists(self)
        self._handlers: dict[str, Handler] = {
            **dict.fromkeys(HEADINGS, partial(blocks.heading, self)),
            **dict.fromkeys(LISTS, lists.bulleted),
            **dict.fromkeys(LISTINGS, partial(blocks.preformatted, self)),
            **dict.fromkeys(LANDMARKS, partial(blocks.landmark, self)),
            **dict.fromkeys(CONTROLS, forms.control),
            **dict.fromkeys(BOXES, partial(inline.set_apart, self)),
            **links.handlers(),
            "img": links.image,
            "article": partial(blocks.article, self),
            "details": partial(blocks.details, self),
            "figure": self._figure,
            "li": lists.item,
            "dl": partial(definitions, self, self._number_of),
            "table": self.tables.read,
            "form": forms.form,
            "fieldset": forms.fieldset,
            "label": forms.label,
            "sup": partial(inline.superscript, self),
            **dict.fromkeys((*STRUCK, "rt", "-minor"), partial(inline.minor, self)),
            **dict.fromkeys(("meter", "progress"), partial(inline.gauge, self)),
            "button": partial(inline.button, self),
            "-icon": partial(inline.icon, self, survey.icons),
            "-raised": partial(inline.raised, self),
            "-weighted": self.read_weighted,
            "-tooltip": partial(inline.tooltip, self),
        }

    def links_of(self, node: LexborNode) -> list[Link]:
        """The links of one element that `LINKING` selects, read as in the whole walk."""
        start = len(self.links.found)
        self._handlers[node.tag or ""](node, 1)
        self.take_line()
        self.out.clear()
        return self.links.found[start:]

    @contextmanager
    def visiting(self, survey: Survey) -> Iterator[None]:
        """Read for a while from another tree. None of its nodes is kept, so that it can go."""
        own = self.acting, self.styles, self.weights, self.bold_cells, self.pairs, self.labelled
        self.acting, self.styles, self.weights = survey.acting, survey.styles, survey.styles.weights
        self.bold_cells, self.pairs, self.labelled = survey.styles.bold_cells(), Pairs(), {}
        icon = self._handlers["-icon"]
        self._handlers["-icon"] = partial(inline.icon, self, survey.icons)
        yield
        self._handlers["-icon"] = icon
        for key, (line, (style, level, _), pieces) in self.labelled.items():
            own[-1][key] = line, (style, level, self.block), pieces
        self.acting, self.styles, self.weights, self.bold_cells, self.pairs, self.labelled = own

    def release(self) -> None:
        """The handlers refer back to the walker. Drop them, so that the tree is freed at once."""
        self._handlers.clear()
        self.rows_of = LexborNode.iter
        del self.links, self.forms, self.tables

    def walk(self, node: LexborNode | None, depth: int, alone: bool = False) -> None:
        """Read a node and, unless `alone`, the siblings after it."""
        if depth > _DEEP:
            self.deep = True
            if depth > _MAX_DEPTH or self.nesting > _MAX_NESTING:
                self._walk_flat(node, depth, alone)
                return
        pieces, out, acting, weights = self.pieces, self.out, self.acting, self.weights
        siblings: list[Block] | None = None
        several = False
        ruled: LexborNode | None = None
        first = len(out)
        while node is not None:
            if node.is_empty_text_node:
                if pieces and pieces[-1] is not SPACE:
                    pieces.append(SPACE)
                node = None if alone else node.next
                continue
            kind, tag = _BY_ID.get(node.tag_id) or _unknown(node)
            if kind == TEXT:
                text = node.text_content
                if text and (pieces or not text.isspace()):
                    pieces.append(text)
                node = None if alone else node.next
                continue
            if acting and node.mem_id in acting:
                tag = acting[node.mem_id]
                kind = KINDS[tag]
            if kind == INLINE:
                child = node.first_child
                if child is not None:
                    if (text := child.text_content) is None or child.next is not None:
                        self.walk(child, depth + 1)
                    elif pieces or not text.isspace():
                        pieces.append(text)
            elif kind == BLOCK:
                if pieces:
                    self.end_line()
                start = len(out)
                labels, outer = self.open_labels, self.block
                self.block = node
                self.level += 1
                child = node.first_child
                if child is not None:
                    if weights and node.mem_id in weights:
                        self.read_weighted(node, depth + 1)
                    elif (text := child.text_content) is None or child.next is not None:
                        self.walk(child, depth + 1)
                    elif not text.isspace():
                        pieces.append(text)
                    if pieces:
                        self.end_line()
                self.level -= 1
                self.block = outer
                if len(out) - start > 1:
                    self._end_block(node, tag, start, labels)
                if (end := len(out)) > start and (tag != "p" or _is_field(node, end - start)):
                    several = several or end - start > 1
                    siblings = siblings or []
                    siblings.append((node, start, end))
            elif kind == OTHER:
                if pieces and tag in BLOCKS:
                    self.end_line()
                start = len(out)
                if self._handlers[tag](node, depth + 1) and (end := len(out)) > start:
                    several = several or end - start > 1
                    siblings = siblings or []
                    siblings.append((node, start, end))
            elif kind == CODE:
                self._code(node, depth + 1)
            elif kind == EMPHASIS:
                self.emphasise(node, depth + 1, "b" if tag in ("b", "strong") else "i")
            elif kind == BREAK:
                if pieces:
                    self.end_line()
                if tag == "hr" and node.tag == "hr":
                    out.append(RULE)
                    ruled = node.parent
            node = None if alone else node.next
        if siblings and len(siblings) > 1 and depth < _MAX_CARD_DEPTH:
            if several:
                group_cards(self, siblings)
            elif len(siblings) > 3 and not group_turns(self, siblings):
                pair_blocks(self, siblings)
        if ruled is not None:
            if pieces and _ends_line(ruled):
                self.end_line()
            out[first:] = group_between_rules(out[first:], self.close, self.pairs.bold)

    def _end_block(self, node: LexborNode, tag: str, start: int, labels: int) -> None:
        """End the labels that have their content. The lines of a paragraph stay together."""
        out = self.out
        if self.open_labels > labels:
            out[start:] = self.close_labels(out[start:], keep_last=True)
        self.emphasised = None
        if type(out[start]) is Heading:
            if type(out[-1]) is not Heading and is_box(node, out[start]):
                out[start:] = self.close(out[start:])
        elif tag in ("p", "address"):
            end = len(out) - (type(out[-1]) is Label)
            lines = out[start:end]
            if are_several(lines) and Heading not in map(type, lines):
                out[start:end] = [self.pairs.note_block(List(self.relate(lines)), node)]

    def _code(self, node: LexborNode, depth: int) -> None:
        pieces = self.pieces
        start = len(pieces)
        self.unlabelled += 1
        self.walk(node.first_child, depth)
        self.unlabelled -= 1
        for index in range(start, len(pieces)):
            if type(pieces[index]) is str and ":" in pieces[index]:
                pieces[index] = Code(pieces[index])

    def _walk_flat(self, node: LexborNode | None, depth: int, alone: bool) -> None:
        """Read without recursion: wrappers only end lines, and so does all past the last level."""
        stack: list[tuple[LexborNode | None, bool]] = []
        while node is not None or stack:
            if node is None:
                node, block = stack.pop()
                if block and self.pieces:
                    self.end_line()
                continue
            after = None if alone and not stack else node.next
            tag = self.tag_of(node)
            kind = KINDS.get(tag)
            block = tag in BLOCKS or kind == BREAK
            if block and self.pieces:
                self.end_line()
            room = _MAX_NESTING + 4 * (tag == "a") - self.nesting
            if (text := node.text_content) is not None:
                self.pieces.append(text)
            elif kind == OTHER and (room > 0 or tag in _CHILDLESS):
                self.nesting += 1
                self._handlers[tag](node, depth + 1)
                self.nesting -= 1
            elif kind not in (SKIP, BREAK):
                stack.append((after, block))
                after = node.first_child
            node = after

    def _number_of(self, address: int) -> int:
        """A number that no table's cell has, and that is the same in every walk of the page."""
        numbers = self.tables.numbers
        return numbers.setdefault(address, len(numbers)) * MAX_SLOTS + 1

    def _figure(self, node: LexborNode, depth: int) -> None:
        """A figure's caption is also that of the images and tables in it."""
        images, tables = self.links.images, self.tables.found
        first_image, first_table = len(images), len(tables)
        name = blocks.read_caption(self, node, depth)
        blocks.add_captioned(self, node, depth, name)
        if name != "":
            text = text_of(name)
            images[first_image:] = [
                i._replace(caption=i.caption or text) for i in images[first_image:]
            ]
            for table in filter(None, tables[first_table:]):
                table.caption = table.caption or text


def _is_field(paragraph: LexborNode, items: int) -> bool:
    """A paragraph is no card, but one with a class may be a label or a value."""
    return items == 1 and "class" in paragraph.attrs


def _ends_line(node: LexborNode) -> bool:
    after = beside(node, "next")
    return node.tag in BLOCKS or after is None or after.tag in BLOCKS or after.tag == "br"


def _unknown(node: LexborNode) -> tuple[int, str]:
    """A custom element that holds blocks or lines is a block. Anything else unknown is inline."""
    tag = node.tag or ""
    if node.tag_id < _FIRST_OWN_ID and (tag in KINDS or "-" not in tag):
        return _BY_ID.setdefault(node.tag_id, (KINDS.get(tag, INLINE), tag))
    is_block = "-" in tag and any(child.tag in BLOCKS or child.tag == "br" for child in node.iter())
    return KINDS.get(tag, BLOCK if is_block else INLINE), tag
