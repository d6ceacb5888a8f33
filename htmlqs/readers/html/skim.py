"""Chooses the few elements to convert when only a page's title and links are wanted.

The walk reads those elements as it always does, so the links are the model's own. What is decided
here is their order: `<figure>` puts its caption's links first, so such a block is converted whole.
"""

import re
import unicodedata
from itertools import islice

from selectolax.lexbor import LexborNode

from htmlqs.facts.sieve import coarse
from htmlqs.model.objects import Link, text_of
from htmlqs.readers.html.elements.links import LINKING, links_in
from htmlqs.readers.html.tags import ancestor, inside
from htmlqs.readers.html.text.labels import is_icon
from htmlqs.readers.html.walk import Walker

# A name comes before its value in the model, wherever it is in the page. Where a name has links,
# the block that it belongs to is converted whole.
_NAME_OF = {
    **dict.fromkeys(("th", "thead", "tfoot", "caption", "tr"), "table"),
    "dd": "dl",
    "br": "dl",
    "figcaption": "figure",
    "summary": "details",
    "legend": "fieldset",
}
_NAMES = "th,thead,tfoot,caption,dt+dt+dd,dt br,figcaption,summary,legend,tr:first-child"
_TITLED = (
    ":is(img,table):is([alt*=title i],[title*=title i],[summary*=title i],[aria-label*=title i])"
)
_SKIMMED = f"{LINKING},{_NAMES},{_TITLED}"
# A text with only its letters, digits and colons, and a NUL before each run of the page's text.
_SIGNS = bytes(code for code in range(1, 128) if not chr(code).isalnum() and chr(code) != ":")
_TITLE = re.compile(rb"\0t\0*i\0*t\0*l\0*e(?![^\0:])")
_NOTES = "sup,a[role=doc-noteref]"
_COLONS = (":", "：")
_HEADING_ROWS = 12
_NEAR = 20  # How many nodes may lie between a label and its icon.


def find_links(walker: Walker, root: LexborNode, icons: dict[int, str]) -> list[Link] | None:
    """The links that a reader can follow, in the order in which the model first has each.

    None if only the whole model can tell their order, or if it may have a second `Title`.
    """
    if _may_name_title(root) or not {"-tooltip", "table"}.isdisjoint(walker.acting.values()):
        return None
    if "title" in map(coarse, icons.values()):
        return None
    if any(_text_beside(note, "prev").endswith(_COLONS) for note in root.css(_NOTES)):
        return None
    linking: list[LexborNode] = []
    blocks: dict[int, LexborNode] = {}
    for node in root.css(_SKIMMED):
        tag = node.tag
        if tag in _NAME_OF:
            if _has_linked_name(walker, node) and (block := ancestor(node, (_NAME_OF[tag],))):
                blocks[block.mem_id] = block
        elif tag != "img" and tag != "table":
            linking.append(node)
        elif any(coarse(value or "") == "title" for value in node.attributes.values()):
            return None
    links = _read_links(walker, linking, blocks)
    return None if any(coarse(text_of(link.label)) == "title" for link in links or ()) else links


def _read_links(
    walker: Walker, nodes: list[LexborNode], blocks: dict[int, LexborNode]
) -> list[Link] | None:
    within = _outermost(blocks)
    found: list[Link] = []
    done: set[int] = set()
    for node in nodes:
        address = node.mem_id
        if address in done:
            continue
        if address in within:
            node = within[address]
            found += links_in(walker.read_all(node))
        else:
            found += (links := walker.links_of(node))
            if links and is_icon(links[0]) and _may_be_beside_label(node):
                return None
            if len(links) < 2:
                continue
        done.update(inner.mem_id for inner in node.css(LINKING))
    return found


def _outermost(blocks: dict[int, LexborNode]) -> dict[int, LexborNode]:
    """For each link in these blocks, by address, the outermost block around it."""
    within: dict[int, LexborNode] = {}
    sizes: dict[int, int] = {}
    for block in blocks.values():
        if inside(block, ("pre", "listing")):  # A listing is read flat.
            continue
        inner = block.css(LINKING)
        for link in inner:
            if len(inner) > sizes.get(link.mem_id, 0):
                within[link.mem_id], sizes[link.mem_id] = block, len(inner)
    return within


def _may_name_title(root: LexborNode) -> bool:
    """True if a run of text is the word alone, or starts with it and a colon."""
    text = unicodedata.normalize("NFKD", root.text(separator="\0").replace("\xa0", " "))
    letters = text.encode("ascii", "ignore").translate(None, _SIGNS).lower()
    return _TITLE.search(b"\0" + letters) is not None


def _may_be_beside_label(icon: LexborNode) -> bool:
    """The model has a label's icon beside the label's value, not between the two."""
    before, after = _text_beside(icon, "prev"), _text_beside(icon, "next")
    if before.endswith(_COLONS) or after.startswith(_COLONS):
        return True
    cell, row = ancestor(icon, ("td", "th")), ancestor(icon, ("tr",))
    if cell is None or row is None or cell.text(strip=True):
        return False
    return row.css_first("th,b,strong,[style*=bold i]") is not None or ":" in row.text()


def _text_beside(node: LexborNode, way: str) -> str:
    for _ in range(_NEAR):
        if (sibling := getattr(node, way)) is not None:
            node = sibling
            if text := node.text().strip():
                return str(text)
        elif node.parent is not None:
            node = node.parent
    return ""


def _has_linked_name(walker: Walker, name: LexborNode) -> bool:
    if name.tag == "br":
        name = ancestor(name, ("dt",)) or name
    elif name.tag == "dd":  # Its copy comes between its terms, even if it goes on in another.
        return True
    elif name.tag == "tr":
        return _has_bold_links(walker, name)
    child = name.first_child
    if child is None or (child.next is None and child.is_text_node):
        return False
    return name.css_first("a[href]") is not None


def _has_bold_links(walker: Walker, first: LexborNode) -> bool:
    """True if one of a table's first rows has a link, and is bold enough to hold headings."""
    group = first.parent
    if group is None or not (walker.weights or group.css_first("b,strong") is not None):
        return False
    rows = islice(group.iter(), _HEADING_ROWS)
    return any(row.css_first("a[href]") is not None and _is_bold(walker, row) for row in rows)


def _is_bold(walker: Walker, row: LexborNode) -> bool:
    nodes = row.css("b,strong,th")
    if walker.weights:
        nodes += (n for n in row.traverse() if walker.weights.get(n.mem_id))
        nodes += [row] * walker.styles.is_bold(row)
    bold = sum(len(node.text(strip=True)) for node in nodes)
    return bold > 0 and 2 * bold >= len(row.text(strip=True))
