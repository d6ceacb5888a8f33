"""Makes elements read as their style shows them.

A `span` with `display: block` acts as a `div`, one that is bold as a `b`, and one with a line
through it as an `s`. Where an element must stay what it is, as a link must, a `br` or a space is
put beside it in the tree.
"""

from selectolax.lexbor import LexborNode

from htmlqs.readers.html.style.declarations import Look
from htmlqs.readers.html.tags import (
    BLOCKS,
    CURRENCY,
    EMPHASIS,
    INLINE,
    KINDS,
    STRUCK,
    UNSEEN,
    beside,
    lazy_pattern,
)

_INLINE_BOXES = ("inline-block", "inline-flex")
_IN_LINE = ("", "inline", "contents", "none", *_INLINE_BOXES)
# A price is often cut into boxes, to set its sign and cents smaller.
_AMOUNT = lazy_pattern(r"[^\w\s]?\s*\d[\d.,\s]*[^\w\s]?")
_SIGN = lazy_pattern(CURRENCY)
_MAX_SIGN = 2  # A float this short is a drop capital or a part of a price, and stays in its line.
_NO_TEXT = frozenset(("img", "svg", "br", "input", "select", "textarea", "button", *UNSEEN))


class Styles:
    """What the walk and the tables need to know of a page's style. Keys are elements' addresses."""

    def __init__(self, looks: dict[int, tuple[LexborNode, Look]], acting: dict[int, str]) -> None:
        self._looks = looks
        self._acting = acting
        #: The `display` of the elements that have one by style.
        self.display = {a: look["display"] for a, (_, look) in looks.items() if "display" in look}
        #: True for an element that style makes bold, and False for one that it makes plain again.
        self.weights = {a: True for a, (_, look) in looks.items() if look.get("weight") == "bold"}

    def tables(self) -> list[LexborNode]:
        """The elements shown as tables. So is the parent of rows that are in no table."""
        display = self.display
        tables = {a: self._looks[a][0] for a, value in display.items() if value == "table"}
        for row in (self._looks[a][0] for a, value in display.items() if value == "table-row"):
            parent = node = row.parent
            while node is not None and node.tag != "table" and node.mem_id not in tables:
                node = node.parent
            if node is None and parent is not None:
                tables[parent.mem_id] = parent
        return [*tables.values()]

    def is_bold(self, node: LexborNode | None) -> bool:
        """True if style makes an element bold, or one around it."""
        while node is not None and self.weights:
            if node.mem_id in self.weights:
                return self.weights[node.mem_id]
            node = node.parent
        return False

    def is_struck(self, node: LexborNode | None) -> bool:
        """True if a tag or style puts a line through a node, or through one around it."""
        while node is not None:
            styled = self._looks.get(node.mem_id)
            if node.tag in STRUCK or (styled and styled[1].get("line")):
                return True
            node = node.parent
        return False

    def bold_cells(self) -> set[int]:
        rows = (self._looks[address][0] for address, bold in self.weights.items() if bold)
        return {c.mem_id for n in rows for c in (n.iter() if n.tag == "tr" else (n,))}

    def apply(self, line_break: LexborNode) -> None:
        """Note what each element acts as. Copies of `line_break` go into the tree."""
        self._break = line_break
        boxes = []
        for address, (node, look) in self._looks.items():
            tag = node.tag
            if tag == "html" or tag == "body":
                self.weights.pop(address, None)
                continue
            weight = look.get("weight")
            if weight == "normal" and (tag in ("b", "strong") or self.is_bold(node.parent)):
                self.weights[address] = False
            if node.first_child is None:
                continue
            if address not in self._acting:
                self._style_text(node, look)
            if "display" in look or "float" in look:
                boxes.append((node, look))
        for node, look in boxes:
            self._lay_out(node, look)

    def _style_text(self, node: LexborNode, look: Look) -> None:
        kind = KINDS.get(node.tag, INLINE)
        if kind != INLINE and kind != EMPHASIS:
            return
        if look.get("line"):
            self._acting[node.mem_id] = "s"
        elif rise := look.get("rise"):
            self._acting[node.mem_id] = "sup" if rise == "super" else "-raised"
        elif node.mem_id in self.weights:
            self._acting[node.mem_id] = "-weighted"

    def _lay_out(self, node: LexborNode, look: Look) -> None:
        display = look.get("display", "")
        if node.tag not in BLOCKS:
            if look.get("float"):
                if len(node.text(strip=True)) > _MAX_SIGN:
                    self._make_block(node)
            elif display in _INLINE_BOXES:
                _keep_apart(node)
            elif display not in _IN_LINE:
                self._make_block(node)
        elif display == "inline" and node.tag in ("div", "p") and not _has_blocks(node):
            self._acting.setdefault(node.mem_id, "s" if look.get("line") else "-weighted")
        if display in ("flex", "inline-flex", "grid"):
            self._lay_out_items(node, is_row=display != "grid" and not look.get("direction"))

    def _lay_out_items(self, box: LexborNode, is_row: bool) -> None:
        """The children of a flex box or a grid are blocks, unless they make a sentence or price."""
        children = [
            n for n in box.iter(include_text=True, skip_empty=True) if n.tag not in _NO_TEXT
        ]
        if len(children) < 2 or all(child.tag in BLOCKS for child in children):
            return
        items = [child for child in children if child.text(strip=True)]
        if len(items) < 2:
            return
        if is_row and len(items) < 5 and _is_amount(box.text(strip=True)):
            for item in items[1:]:
                if len(text := item.text(strip=True)) == 2 and text.isdigit():
                    self._acting.setdefault(item.mem_id, "-raised")
        elif is_row and any(self._belongs_in_line(item) for item in items):
            for item in items[1:]:
                if item.text().lstrip()[:1] not in ":,.;)":
                    item.insert_before(" ")
        else:
            for item in items:
                if item.tag not in BLOCKS and item.is_element_node:
                    self._make_block(item)

    def _belongs_in_line(self, item: LexborNode) -> bool:
        tag = self._acting.get(item.mem_id, item.tag)
        return item.is_text_node or tag in STRUCK or item.text(strip=True) == ":"

    def _make_block(self, node: LexborNode) -> None:
        acting = self._acting.get(node.mem_id, node.tag)
        if acting in ("-weighted", "-raised") or KINDS.get(acting, INLINE) == INLINE:
            self._acting[node.mem_id] = "div"
        elif acting not in BLOCKS and node.tag not in _NO_TEXT:
            parent = node.parent
            nested = parent is not None and parent.tag not in BLOCKS and parent.tag != "a"
            for way, insert in (("prev", node.insert_before), ("next", node.insert_after)):
                other = beside(node, way)
                if nested if other is None else other.tag not in BLOCKS and other.tag != "br":
                    insert(self._break)


def _has_blocks(node: LexborNode) -> bool:
    return any(child.tag in BLOCKS for child in node.iter())


def _is_amount(text: str) -> bool:
    return _AMOUNT.fullmatch(text) is not None and len(_SIGN.findall(text)) == 1


def _keep_apart(box: LexborNode) -> None:
    """The words of a box on the line do not run into its neighbours'. A drop capital does."""
    before, after = box.prev, box.next
    if (before is None and after is None) or len(text := box.text()) < 2:
        return
    if before is not None and text[0].isalnum() and _edge(before, -1).isalnum():
        box.insert_before(" ")
    if after is not None and text[-1].isalnum() and _edge(after, 0).isalnum():
        box.insert_after(" ")


def _edge(node: LexborNode, index: int) -> str:
    text = "" if node.tag in BLOCKS else node.text()
    return text and text[index]
