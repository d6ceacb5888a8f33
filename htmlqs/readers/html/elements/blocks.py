"""Headings, listings, landmarks and blocks with a caption."""

from typing import TYPE_CHECKING

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Link, List, Object, text_of
from htmlqs.readers.html.tags import BLOCKS, HEADINGS, UNSEEN
from htmlqs.readers.html.text.pieces import Piece, line_of, named, raw_text, visible
from htmlqs.readers.html.text.sections import Heading, value_of

if TYPE_CHECKING:
    from htmlqs.readers.html.walk import Walker

_CAPTIONS = {"details": "summary", "figure": "figcaption", "fieldset": "legend"}
_OBJECTS_IN_LISTINGS = ("a", "img", "area", "iframe")
_MORE_THAN_TEXT = ":not(span,pre,code,b,i,em,strong,var)"


def split_trailing_links(name: Object) -> tuple[Object, list[Object]]:
    """A name without the bracketed links that end it, such as `[edit]`, and those links."""
    if type(name) is not List or not name.line or name.line[-1] != "]":
        return name, []
    line = name.line[: name.line.rfind("[")].rstrip()
    items = name.items[:]
    closed = items[-1] == "]"
    if closed:
        items.pop()
    trailing: list[Object] = []
    while items and type(items[-1]) is Link and (closed or not trailing):
        trailing.insert(0, items.pop())
    if not (trailing and items and line):
        return name, []
    if closed:
        opening = items.pop()
        if type(opening) is not str or opening[-1] != "[":
            return name, []
        items += filter(None, [opening[:-1].rstrip()])
    elif not text_of(trailing[0]).startswith("["):
        return name, []
    if len(items) == 1 and text_of(items[0]) == line:
        return items[0], trailing
    return List(items, line), trailing


def heading(walker: "Walker", node: LexborNode, depth: int) -> None:
    name, trailing = split_trailing_links(walker.read_name(node, depth))
    walker.emphasised = None
    if name == "":
        return
    mark = Heading(HEADINGS[walker.acting.get(node.mem_id, node.tag or "")], name)
    walker.out += (mark, *trailing)
    walker.structures += 1
    if walker.targets is not None:
        walker.targets[node.mem_id] = mark


def article(walker: "Walker", node: LexborNode, depth: int) -> None:
    if content := walker.close(walker.read(node, depth)):
        walker.out.append(value_of(content))
    walker.emphasised = None


def landmark(walker: "Walker", node: LexborNode, depth: int) -> None:
    """Sections that begin in it end with it. The page's own footer is in no section."""
    content = walker.close(walker.read(node, depth))
    parent = node.parent
    if (
        walker.acting.get(node.mem_id, node.tag) == "footer"
        and parent is not None
        and parent.tag == "body"
    ):
        walker.out.append(Heading(0, ""))
    walker.out += content
    walker.emphasised = None


def captioned(walker: "Walker", node: LexborNode, depth: int) -> None:
    """`summary, caption or legend=>content`."""
    wanted = _CAPTIONS[node.tag or ""]
    caption = next((child for child in node.iter() if child.tag == wanted), None)
    images, tables, legend = len(walker.images), len(walker.tables), walker.forms.legend
    name: Object = ""
    if caption is not None:
        name = walker.read_name(caption, depth + 1)
        walker.acting[caption.mem_id] = "hr"  # Read already: in the content it only ends a line.
        if wanted == "legend":
            walker.forms.legend = text_of(name)
    content = walker.close(walker.read(node, depth))
    walker.forms.legend = legend
    walker.emphasised = None
    if caption is not None:
        del walker.acting[caption.mem_id]
    if name == "":
        walker.out += [value_of(content)] if content else []
        return
    walker.out.append(named(name, value_of(content)) if content else name)
    if wanted == "figcaption":
        text = text_of(name)
        walker.images[images:] = [
            image._replace(caption=image.caption or text) for image in walker.images[images:]
        ]
        for table in filter(None, walker.tables[tables:]):
            table.caption = table.caption or text


def preformatted(walker: "Walker", node: LexborNode, depth: int) -> None:
    """A listing keeps its lines and spaces."""
    child = node.first_child
    if child is None:
        return
    only_text = child.next is None and child.text_content is not None
    if only_text or node.css_first(_MORE_THAN_TEXT) is None:
        if text := _listing_text(node.text()):
            walker.add_solid(text)
        return
    pieces = _listing_pieces(walker, child, depth)
    text = _listing_text("".join(map(raw_text, pieces)))
    line = line_of(pieces)
    if type(line) is not str:
        walker.add_solid(List(line.items if type(line) is List else [line], text))
    elif text:
        walker.add_solid(text)


def _listing_text(raw: str) -> str:
    text = visible(raw).replace("\xa0", " ").rstrip()
    indent = len(text) - len(text.lstrip())
    return text[text.rfind("\n", 0, indent) + 1 :]


def _listing_pieces(walker: "Walker", first: LexborNode, depth: int) -> list[Piece]:
    pieces: list[Piece] = []
    stack: list[LexborNode | None] = [first]  # None stands for the edge of a block.
    while stack:
        node = stack.pop()
        if node is None:
            if pieces and not raw_text(pieces[-1]).endswith("\n"):
                pieces.append("\n")
            continue
        if node.next is not None:
            stack.append(node.next)
        tag = node.tag
        if (text := node.text_content) is not None:
            pieces.append(text)
        elif tag == "br":
            pieces.append("\n")
        elif tag in _OBJECTS_IN_LISTINGS and (tag != "a" or "href" in node.attrs):
            start = len(walker.out)
            walker.pieces.append("")
            walker.walk(node, depth + 1, alone=True)
            pieces += walker.close(walker.out[start:])
            del walker.out[start:]
            if walker.forms.waiting:
                walker.end_line()
            pieces += walker.pieces
            walker.pieces.clear()
            walker.spans.clear()
            walker.rich = False
        elif tag not in UNSEEN and node.first_child is not None:
            stack += (None, node.first_child, None) if tag in BLOCKS else (node.first_child,)
    return pieces
