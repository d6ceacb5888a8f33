"""The one pass over a page's tree."""

from collections.abc import Callable

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import List, Object
from htmlqs.readers.html.elements import blocks, forms, inline, links, lists
from htmlqs.readers.html.elements.cards import Block, group_cards, is_box
from htmlqs.readers.html.flow import Flow
from htmlqs.readers.html.tables import kinds as tables
from htmlqs.readers.html.tags import (
    BLOCK,
    BLOCKS,
    BREAK,
    CODE,
    EMPHASIS,
    HEADINGS,
    INLINE,
    KINDS,
    OTHER,
    SKIP,
    TEXT,
)
from htmlqs.readers.html.text.pieces import SPACE, Code, are_several, one_line
from htmlqs.readers.html.text.sections import Heading, Item, Label

_DEEP = 32  # Below this depth of markup, the model's own depth needs no check.
_FIRST_OWN_ID = 4096  # Tags that lexbor does not know are numbered by address, in each page anew.
_MAX_CARD_DEPTH = 64
_MAX_DEPTH = 120  # Wrappers below this depth are read flat.
_MAX_NESTING = 24  # So are lists, tables and the like within this many others.

#: Converts an element. One that returns True has added items that may be a card's.
Handler = Callable[["Walker", LexborNode, int], bool | None]
_HANDLERS: dict[str | None, Handler] = {
    **dict.fromkeys(HEADINGS, blocks.heading),
    **dict.fromkeys(("ul", "ol", "menu", "dir"), lists.bulleted),
    **dict.fromkeys(("pre", "listing", "xmp", "plaintext"), blocks.preformatted),
    **dict.fromkeys(("details", "figure", "fieldset"), blocks.captioned),
    **dict.fromkeys(("nav", "aside", "footer", "main"), blocks.landmark),
    **dict.fromkeys(("input", "select", "textarea"), forms.control),
    **dict.fromkeys(("button", "text", "option"), inline.set_apart),
    "a": links.anchor,
    "area": links.area,
    "img": links.image,
    "iframe": links.inline_frame,
    "frameset": links.frameset,
    "article": blocks.article,
    "li": lists.item,
    "dl": lists.definitions,
    "table": tables.table,
    "form": forms.form,
    "label": forms.label,
    "sup": inline.superscript,
    "-tooltip": inline.tooltip,
}
_CHILDLESS = frozenset(("area", "img", "iframe", "input", "select", "textarea", "frameset"))
_KINDS = {**KINDS, **dict.fromkeys(_HANDLERS, OTHER)}
#: The kinds and tags met so far, by lexbor's number for the tag, which is quicker to ask for.
_BY_ID: dict[int, tuple[int, str]] = {}


class Walker(Flow):
    """Reads nodes into a flow."""

    def walk(self, node: LexborNode | None, depth: int, alone: bool = False) -> None:
        """Read a node and, unless `alone`, the siblings after it."""
        if depth > _DEEP:
            self.deep = True
            if depth > _MAX_DEPTH or self.nesting > _MAX_NESTING:
                self._walk_flat(node, depth, alone)
                return
        pieces, out, acting = self.pieces, self.out, self.acting
        siblings: list[Block] | None = None
        several = False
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
                kind = _KINDS[tag]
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
                    if (text := child.text_content) is None or child.next is not None:
                        self.walk(child, depth + 1)
                    elif not text.isspace():
                        pieces.append(text)
                    if pieces:
                        self.end_line()
                self.level -= 1
                self.block = outer
                if len(out) - start > 1:
                    self._end_block(node, tag, start, labels)
                if tag != "p" and (end := len(out)) > start:
                    several = several or end - start > 1
                    siblings = siblings or []
                    siblings.append((node, start, end))
            elif kind == OTHER:
                if pieces and tag in BLOCKS:
                    self.end_line()
                start = len(out)
                if _HANDLERS[tag](self, node, depth + 1) and (end := len(out)) > start:
                    several = several or end - start > 1
                    siblings = siblings or []
                    siblings.append((node, start, end))
            elif kind == CODE:
                self._code(node, depth + 1)
            elif kind == EMPHASIS:
                self._emphasis(node, depth + 1, "b" if tag in ("b", "strong") else "i")
            elif kind == BREAK and pieces:
                self.end_line()
            node = None if alone else node.next
        if several and siblings and len(siblings) > 1 and depth < _MAX_CARD_DEPTH:
            group_cards(out, siblings, self.close)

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
                out[start:end] = [List(lines)]

    def _code(self, node: LexborNode, depth: int) -> None:
        pieces = self.pieces
        start = len(pieces)
        self.unlabelled += 1
        self.walk(node.first_child, depth)
        self.unlabelled -= 1
        for index in range(start, len(pieces)):
            if type(pieces[index]) is str and ":" in pieces[index]:
                pieces[index] = Code(pieces[index])

    def _emphasis(self, node: LexborNode, depth: int, style: str) -> None:
        if self.emphasis:
            self.walk(node.first_child, depth)
            return
        self.emphasis = (len(self.pieces), style)
        self.walk(node.first_child, depth)
        if self.emphasis[0] < len(self.pieces):
            self.spans.append((self.emphasis[0], len(self.pieces), style))
        self.emphasis = None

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
            tag = self.acting.get(node.mem_id, node.tag)
            kind = _KINDS.get(tag)
            block = tag in BLOCKS or kind == BREAK
            if block and self.pieces:
                self.end_line()
            room = _MAX_NESTING + 4 * (tag == "a") - self.nesting
            if (text := node.text_content) is not None:
                self.pieces.append(text)
            elif kind == OTHER and (room > 0 or tag in _CHILDLESS):
                self.nesting += 1
                _HANDLERS[tag](self, node, depth + 1)
                self.nesting -= 1
            elif kind not in (SKIP, BREAK):
                stack.append((after, block))
                after = node.first_child
            node = after

    def read(self, node: LexborNode, depth: int) -> list[Item]:
        """The items inside a block, taken out of the flow, with their sections still open."""
        out = self.out
        start = len(out)
        outer = self.block
        self.block = node
        self.emphasised = None
        self.level += 1
        self.nesting += 1
        child = node.first_child
        if child is not None and child.next is None and (text := child.text_content):
            if not text.isspace():
                self.pieces.append(text)
        else:
            self.walk(child, depth)
        if self.pieces:
            self.end_line()
        self.nesting -= 1
        self.level -= 1
        self.block = outer
        items = out[start:]
        del out[start:]
        return items

    def read_plain(self, node: LexborNode, depth: int) -> list[Object]:
        """The lines inside a block, with no label sought in them."""
        self.unlabelled += 1
        items = self.close(self.read(node, depth))
        self.unlabelled -= 1
        return items

    def read_name(self, node: LexborNode, depth: int) -> Object:
        """All that is inside a block, as one line with no label."""
        return one_line(self.read_plain(node, depth))

    def read_link(self, node: LexborNode) -> None:
        """Add an `a` or an `area` to `links`, and to nothing else."""
        _HANDLERS[node.tag](self, node, 1)
        self.pieces.clear()
        self.spans.clear()
        self.out.clear()

    def read_all(self, node: LexborNode) -> list[Object]:
        """An element and all in it."""
        self.walk(node, 0, alone=True)
        if self.pieces:
            self.end_line()
        items = self.close(self.out[:])
        self.out.clear()
        return items


def _unknown(node: LexborNode) -> tuple[int, str]:
    """A custom element that holds blocks is a block. Anything else unknown is inline."""
    tag = node.tag or ""
    if node.tag_id < _FIRST_OWN_ID and (tag in _KINDS or "-" not in tag):
        return _BY_ID.setdefault(node.tag_id, (_KINDS.get(tag, INLINE), tag))
    is_block = "-" in tag and any(child.tag in BLOCKS for child in node.iter())
    return _KINDS.get(tag, BLOCK if is_block else INLINE), tag
