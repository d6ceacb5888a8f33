"""Headings, listings, landmarks and blocks with a caption."""

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Link, List, Object, text_of
from htmlqs.readers.html.tags import BLOCKS, HEADINGS, UNSEEN, beside
from htmlqs.readers.html.text.flow import Flow
from htmlqs.readers.html.text.pieces import Piece, line_of, named, raw_text, visible
from htmlqs.readers.html.text.sections import Heading, value_of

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


def heading(flow: Flow, node: LexborNode, depth: int) -> None:
    name, trailing = split_trailing_links(flow.read_name(node, depth))
    flow.emphasised = None
    if name == "":
        return
    mark = Heading(HEADINGS[flow.tag_of(node)], name)
    flow.out += (mark, *trailing)
    flow.structures += 1
    if flow.targets is not None:
        flow.targets[node.mem_id] = mark


def article(flow: Flow, node: LexborNode, depth: int) -> None:
    if content := flow.close(flow.read(node, depth)):
        flow.out.append(value_of(content))
    flow.emphasised = None


def landmark(flow: Flow, node: LexborNode, depth: int) -> None:
    """Sections that begin in it end with it. The page's own footer is in no section."""
    content = flow.close(flow.read(node, depth))
    tag = flow.tag_of(node)
    if tag == "footer" and _is_of_page(node):
        flow.out.append(Heading(0, ""))
    elif tag == "nav":
        flow.navigation.update(
            (id(item), item) for item in content if type(item) is not str or len(item) > 1
        )
    flow.out += content
    flow.emphasised = None


def _is_of_page(footer: LexborNode) -> bool:
    """True in `body`, and in wrappers that are not one of several cards."""
    node = footer.parent
    while node is not None and node.tag == "div":
        around = (beside(node, "prev"), beside(node, "next"))
        if any(n and n.tag == "div" and n.css_first("footer") is not None for n in around):
            return False
        node = node.parent
    return node is not None and node.tag == "body"


def _caption_of(node: LexborNode) -> LexborNode | None:
    wanted = _CAPTIONS[node.tag or ""]
    return next((child for child in node.iter() if child.tag == wanted), None)


def read_caption(flow: Flow, node: LexborNode, depth: int) -> Object:
    """The summary, caption or legend of a block, or the empty text."""
    caption = _caption_of(node)
    return "" if caption is None else flow.read_name(caption, depth + 1)


def add_captioned(flow: Flow, node: LexborNode, depth: int, name: Object) -> None:
    """`name=>content`, where `name` is from `read_caption`."""
    if (caption := _caption_of(node)) is not None:
        flow.acting[caption.mem_id] = "hr"  # Read already: in the content it only ends a line.
    content = flow.close(flow.read(node, depth))
    flow.emphasised = None
    if caption is not None:
        del flow.acting[caption.mem_id]
    if content:
        flow.out.append(value_of(content) if name == "" else named(name, value_of(content)))
    elif name != "":
        flow.out.append(name)


def details(flow: Flow, node: LexborNode, depth: int) -> None:
    add_captioned(flow, node, depth, read_caption(flow, node, depth))


def preformatted(flow: Flow, node: LexborNode, depth: int) -> None:
    """A listing keeps its lines and spaces."""
    child = node.first_child
    if child is None:
        return
    only_text = child.next is None and child.text_content is not None
    if only_text or node.css_first(_MORE_THAN_TEXT) is None:
        if text := _listing_text(node.text()):
            flow.add_solid(text)
        return
    pieces = _listing_pieces(flow, child, depth)
    text = _listing_text("".join(map(raw_text, pieces)))
    line = line_of(pieces)
    if type(line) is not str:
        flow.add_solid(List(line.items if type(line) is List else [line], text))
    elif text:
        flow.add_solid(text)


def _listing_text(raw: str) -> str:
    text = visible(raw).replace("\xa0", " ").rstrip()
    indent = len(text) - len(text.lstrip())
    return text[text.rfind("\n", 0, indent) + 1 :]


def _listing_pieces(flow: Flow, first: LexborNode, depth: int) -> list[Piece]:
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
            start = len(flow.out)
            flow.pieces.append("")
            flow.walk(node, depth + 1, alone=True)
            pieces += flow.close(flow.out[start:])
            del flow.out[start:]
            if flow.place_controls:
                flow.end_line()
            pieces += flow.take_line()
        elif tag not in UNSEEN and node.first_child is not None:
            stack += (None, node.first_child, None) if tag in BLOCKS else (node.first_child,)
    return pieces
