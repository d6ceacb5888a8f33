"""A page's links, as the model has them, without converting the rest."""

from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from htmlqs.convert.links import frame_link
from htmlqs.convert.walk import Walker
from htmlqs.model.objects import Attribute, Link, List, Object

_LINKING = "a[href],area,frame,iframe"
# A name comes before its value in the model, wherever it is in the page. Where a name has links,
# the block that it belongs to is converted whole.
_NAME_OF = {
    **dict.fromkeys(("th", "thead", "tfoot", "caption", "tr"), "table"),
    "dt": "dl",
    "figcaption": "figure",
    "summary": "details",
    "legend": "fieldset",
}
_NAMES = "th,thead,tfoot,caption,dt+dt,dt:has(br),figcaption,summary,legend,tr:first-child"


def find_links(walker: Walker, root: LexborNode) -> list[Link]:
    """The links that a reader can follow, in the order in which the model first has each."""
    blocks = _reordering(root)
    selector = ",".join([_LINKING, *set(blocks.values())])
    found: list[Link] = []
    done: set[int] = set()
    for node in root.css(selector):
        if done and node.mem_id in done:
            continue
        start = len(walker.links)
        tag = node.tag
        if tag == "a" or tag == "area":
            walker.read_link(node)
            found += walker.links[start:]
            if len(walker.links) - start < 2:
                continue
        elif tag in ("frame", "iframe"):
            found += filter(None, [frame_link(walker, node)])
        elif node.mem_id in blocks:
            found += _links_in(List(walker.read_all(node)))
        else:
            continue
        done.update(inner.mem_id for inner in node.css(selector))
    return found


def _reordering(root: LexborNode) -> dict[int, str]:
    """The tags of the blocks that have links in their names, by address."""
    blocks = {}
    for name in root.css(_NAMES):
        tag = _NAME_OF[name.tag or ""]
        block = name.parent
        while block is not None and block.tag != tag:
            block = block.parent
        if block is None or block.mem_id in blocks:
            continue
        child = name.first_child
        if child is None or (child.next is None and child.is_text_node):
            continue
        if name.css_first("a[href]") and (name.tag != "tr" or _is_bold(name)):
            blocks[block.mem_id] = tag
    return blocks


def _is_bold(row: LexborNode) -> bool:
    bold = sum(len(node.text(strip=True)) for node in row.css("b,strong,th"))
    return bold > 0 and 2 * bold >= len(row.text(strip=True))


def _links_in(root: Object) -> Iterator[Link]:
    stack = [root]
    while stack:
        item = stack.pop()
        if type(item) is Link:
            yield item
            stack.append(item.label)
        elif type(item) is Attribute:
            stack += (item.value, item.name)
        elif type(item) is List:
            stack += reversed(item.items)
