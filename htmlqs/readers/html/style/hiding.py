"""Takes out of the tree what a reader cannot see, and leaves what a reader can open.

A sort key or an unused "Sold out" is no part of a page. A closed tab, accordion or menu is hidden
by the same CSS, but is one click away, so it stays. Text for screen readers stays where it is the
only name that something has.
"""

from collections.abc import Callable
from functools import cached_property

from selectolax.lexbor import LexborNode

from htmlqs.readers.html.style.cascade import Cascade
from htmlqs.readers.html.tags import (
    BLOCKS,
    HEADINGS,
    beside,
    elements_in,
    inside,
    lazy_pattern,
    letters,
    shown_length,
)

_OPENING_ROLES = ("tabpanel", "menu", "menubar", "navigation")
_PANEL = lazy_pattern(
    r"(?<![a-z])(?:tab|pane|panel|accordion|collaps[a-z]*|dropdown|(?:sub|mega)?(?:menu|nav)"
    r"|answer|spoiler|expand[a-z]*|slide)(?![a-z])"
)
_PANELS = lazy_pattern(
    r"(?<![a-z])(?:tabs|tab content|accordion|dropdown|faqs?|collapsible)(?![a-z])"
)
_WORD_EDGE = lazy_pattern(r"(?<=[a-z])(?=[A-Z])|[_-]+")
_POINTERS = ("aria-controls", "data-target", "data-bs-target", "data-tab", "onclick", "href")
_POINTING = ",".join(f"[{name}]" for name in _POINTERS[:-1]) + ",a[href^='#'],a[href^=javascript i]"
_REFERENCE = lazy_pattern(r"""[#'"]([\w:.-]+)""")
_TOGGLES = "[aria-expanded],[data-toggle],[data-bs-toggle],:is(h2,h3,h4,h5,h6)>button"
_TITLES = ("h2", "h3", "h4", "h5", "h6", "dt")
_TITLE = lazy_pattern(r"(?<![a-z])(?:toggle|trigger|question|head|header|heading)(?![a-z])")
_ANY_BLOCK = "p,div,ul,ol,dl,table"
# These name something else, so a screen reader's word for it is the only one there is.
_NAMING = frozenset((*HEADINGS, "a", "label", "legend", "caption", "dt", "td", "th", "tr", "thead"))
_MIN_MAIN_TEXT = 200
_NEAR = 20  # How many siblings may lie between the words of one line.


class Hiding:
    """Decides about each hidden element of one page."""

    def __init__(self, root: LexborNode, cascade: Cascade) -> None:
        self._root = root
        self._cascade = cascade

    def apply(self, marked: list[LexborNode]) -> None:
        """`marked` are the elements with the attribute `hidden`."""
        looks = self._cascade.looks
        hidden = {node.mem_id: node for node in marked}
        emptied, offscreen = [], []
        for address, (node, look) in looks.items():
            if look.get("display") == "none":
                hidden[address] = node
            elif look.get("visibility") == "hidden" and not self._shows_part(node):
                emptied.append(node)
            elif look.get("place"):
                offscreen.append(node)
        gone = [node for node in hidden.values() if not self._can_open(node)]
        for node in emptied:
            if node.tag in ("td", "th"):  # It keeps its slot.
                gone += node.iter(include_text=True)
            elif not self._can_open(node):
                gone.append(node)
        for node in gone:
            node.decompose(recursive=False)
        for node in offscreen:
            self._read_offscreen(node)

    def _shows_part(self, node: LexborNode) -> bool:
        looks = self._cascade.looks
        inner = (looks.get(each.mem_id) for each in node.traverse())
        return any(found and found[1].get("visibility") == "visible" for found in inner)

    def _can_open(self, node: LexborNode) -> bool:
        tag, parent, attributes = node.tag, node.parent, node.attributes
        if tag in ("html", "body") or parent is None:  # Hidden only until a script has run.
            return True
        if node.first_child is None:
            return False
        if (attributes.get("role") or "").lower() in _OPENING_ROLES:
            return True
        if tag in ("ul", "ol") and inside(node, ("li", "nav")):
            return True
        in_line = tag not in BLOCKS or parent.tag in ("td", "th") or _is_beside_text(node)
        if in_line and not _holds_blocks(node):
            return False
        return (
            tag == "nav"
            or _is_named(attributes, _PANEL.search)
            or (tag != "p" and _is_named(parent.attributes, _PANELS.search))
            or _follows_toggle(node)
            or ("id" in attributes and attributes["id"] in self._pointed_at)
            or node.mem_id in self._cascade.shown_when_open
            or _MIN_MAIN_TEXT < (length := shown_length(node)) > self._length - length
        )

    @cached_property
    def _length(self) -> int:
        return shown_length(self._root)

    @cached_property
    def _pointed_at(self) -> set[str]:
        """The ids that the page's buttons and links name."""
        ids: set[str] = set()
        for node in self._root.css(_POINTING):
            attributes = node.attributes
            for value in filter(None, map(attributes.get, _POINTERS)):
                ids.update(value.split(), _REFERENCE.findall(value))
        return ids

    def _read_offscreen(self, node: LexborNode) -> None:
        text = node.text().strip()
        if not text or node.parent is None:
            return
        twin = _twin(node)
        if twin is not None and (shown := twin.text().strip()):
            # The spoken one has the point that `$64<sup>50</sup>` lacks, and words for `★★★☆☆`.
            (twin if letters(shown) in ("", letters(text)) else node).decompose(recursive=False)
            return
        if node.tag in _NAMING or self._can_open(node):
            return
        box = node.parent
        while box.parent is not None and box.tag not in BLOCKS and box.tag not in ("a", "button"):
            box = box.parent
        alone = not _has_other_words(box, node)
        if alone and box.tag == "a" and not box.attrs.get("aria-label"):
            box.attrs["aria-label"] = text
        elif alone and box.tag != "a":
            return
        node.decompose(recursive=False)


def _has_other_words(box: LexborNode, node: LexborNode) -> bool:
    while node.parent is not None and node.mem_id != box.mem_id:
        for way in ("prev", "next"):
            other = node
            for _ in range(_NEAR):
                if (other := getattr(other, way)) is None:
                    break
                if letters(other.text()):
                    return True
        node = node.parent
    return False


def _twin(node: LexborNode) -> LexborNode | None:
    """The neighbour that shows what this element says, and is kept from screen readers."""
    for way in ("next", "prev"):
        other = beside(node, way)
        if other is not None and other.is_element_node and other.attrs.get("aria-hidden") == "true":
            return other
    return None


def _holds_blocks(node: LexborNode) -> bool:
    return any(child.css_first(_ANY_BLOCK) is not None for child in elements_in(node))


def _is_beside_text(node: LexborNode) -> bool:
    return any(
        n is not None and n.is_text_node for n in (beside(node, "prev"), beside(node, "next"))
    )


def _is_named(attributes: dict[str, str | None], search: Callable[[str], object]) -> bool:
    names = f"{attributes.get('class') or ''} {attributes.get('id') or ''}"
    return bool(search(_WORD_EDGE.sub(" ", names).lower()))


def _follows_toggle(node: LexborNode) -> bool:
    before = beside(node, "prev")
    if before is None or not before.is_element_node:
        return False
    if "onclick" in before.attrs or (before.tag == "button" and not inside(before, ("form",))):
        return True
    after = beside(node, "next")
    is_all_of_section = after is None or after.tag == before.tag
    if is_all_of_section and (before.tag in _TITLES or _is_named(before.attributes, _TITLE.search)):
        return True
    return len(before.text()) < _MIN_MAIN_TEXT and before.css_first(_TOGGLES) is not None
