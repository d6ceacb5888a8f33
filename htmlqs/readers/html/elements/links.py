"""Links, images and frames."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Attribute, Embed, Link, List, Object, text_of
from htmlqs.readers.html.tags import HEADINGS, Attributes
from htmlqs.readers.html.text.pieces import (
    SPACE,
    Aside,
    collapse,
    is_image,
    line_of,
    one_line,
    raw_text,
)
from htmlqs.readers.html.text.sections import Heading, Item, value_of

if TYPE_CHECKING:
    from htmlqs.readers.html.walk import Walker

_PERMALINK_MARKS = frozenset(("¶", "#", "§", "🔗"))
_LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-url")
_LAZY_SETS = ("data-srcset", "data-lazy-srcset")
_LAZY = frozenset((*_LAZY_SOURCES, *_LAZY_SETS))
_PIXELS = re.compile(r"\s*(\d{1,6})(?:\.\d+)?\s*(?:px)?\s*")
_REFRESH = re.compile(r"""\s*[\d.]+[\s;,]+(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.+))""", re.I | re.S)


class Image(NamedTuple):
    """An image, with the size in pixels that the page declares and the caption of its figure."""

    embed: Embed
    width: int | None
    height: int | None
    caption: str | None = None


def _followable(walker: "Walker", reference: str | None) -> str | None:
    url = None if reference is None else walker.urls.resolve(reference)
    return None if url is None or url.startswith("javascript:") else url


def _spoken_label(attributes: Attributes) -> str:
    return collapse(attributes.get("aria-label") or "") or collapse(attributes.get("title") or "")


def _icon_label(link: LexborNode) -> str:
    """What the drawing in a link is called."""
    icon = link.css_first("svg>title,[aria-label]") if link.first_child else None
    return "" if icon is None else _spoken_label(icon.attributes) or collapse(icon.text())


def anchor(walker: "Walker", node: LexborNode, depth: int) -> None:
    attributes = node.attributes
    child = node.first_child
    url = walker.urls.resolve(attributes["href"] or "") if "href" in attributes else None
    if url is None or (url[0] == "j" and url.startswith("javascript:")):
        walker.walk(child, depth)
        return
    link = Link("", url)
    place = len(walker.links)
    walker.links.append(link)
    style = ""
    only = child if child is not None and child.next is None else None
    label: Object
    if only is not None and (raw := only.text_content) is not None:
        label = text = collapse(raw)
    elif only is not None and only.tag == "img" and (embed := _embed(walker, only)):
        label, text, raw = embed, text_of(embed.label), ""
    else:
        content = _read_label(walker, child, depth)
        if isinstance(content, list):
            _add_block_link(walker, link, content)
            return
        label, raw, style = content
        text = text_of(label)
    is_mark = len(text) < 6 and "#" in url
    if is_mark and _is_permalink(node, label):
        del walker.links[place]
        return
    if not text or (text[-1] in ".…" and text.endswith(("...", "…"))):
        label = _completed(label, text, _spoken_label(attributes) or _icon_label(node))
    link.label = label
    pieces = walker.pieces
    if pieces and (not text or raw[:1].isspace()):
        pieces.append(SPACE)
    if style and not walker.emphasis:
        walker.spans.append((len(pieces), len(pieces) + 1, style))
    pieces.append(Aside(link) if is_mark and pieces and _is_note(attributes, only) else link)
    if not text or raw[-1:].isspace():
        pieces.append(SPACE)
    walker.rich = True


def _read_label(
    walker: "Walker", child: LexborNode | None, depth: int
) -> tuple[Object, str, str] | list[Item]:
    """A link's label, its raw text and its emphasis; or its items, if it has blocks or lines."""
    saved = walker.pieces, walker.spans, walker.out, walker.rich, walker.emphasis, walker.unlabelled
    pieces = walker.pieces = [""]  # Not empty, so that a leading space is kept.
    spans = walker.spans = []
    out = walker.out = []
    walker.rich, walker.emphasis, walker.unlabelled = False, None, 0
    waiting, walker.forms.waiting = walker.forms.waiting, False
    walker.nesting += 1
    walker.walk(child, depth)
    walker.nesting -= 1
    content: tuple[Object, str, str] | list[Item]
    if out or walker.forms.waiting:
        walker.end_line()
        content = out
    else:
        if walker.rich:
            raw = "".join(map(raw_text, pieces))
            label = line_of([p.value if is_image(p) else p for p in pieces])
        else:
            raw = "".join(pieces)
            label = collapse(raw)
        whole = spans and spans[0][0] <= 1 and spans[0][1] == len(pieces)
        content = label, raw, spans[0][2] if whole else ""
    walker.forms.waiting = waiting
    walker.pieces, walker.spans, walker.out, walker.rich, walker.emphasis, walker.unlabelled = saved
    return content


def _add_block_link(walker: "Walker", link: Link, items: list[Item]) -> None:
    """A link around blocks stands on its own. Around a heading alone, it is that heading's name."""
    if walker.pieces:
        walker.end_line()
    if len(items) == 1 and type(items[0]) is Heading and items[0].name != "":
        link.label, items[0].name = items[0].name, link
        items[0].section = link
        walker.out.append(items[0])
        return
    content = [i.value if type(i) is Attribute and is_image(i) else i for i in walker.close(items)]
    lines = len(content) < 3 and all(type(item) is str for item in content)
    link.label = one_line(content) if lines else value_of(content)
    walker.out.append(link)


def _is_permalink(node: LexborNode, label: Object) -> bool:
    if label == "":
        return node.parent is not None and node.parent.tag in HEADINGS
    return type(label) is str and label in _PERMALINK_MARKS


def _is_note(attributes: Attributes, only_child: LexborNode | None) -> bool:
    is_raised = only_child is not None and only_child.tag == "sup"
    return is_raised or attributes.get("role") == "doc-noteref"


def _completed(label: Object, text: str, spoken: str) -> Object:
    """The label of a link that shows none, or shows one cut short."""
    if not spoken:
        return label
    if type(label) is Embed and not text:
        label.label = spoken
        return label
    if type(label) is not str:
        return label if text else List([label, spoken], spoken)
    shown = text.rstrip(".… ").casefold()
    return spoken if shown in spoken.casefold() else label


def _add_piece(walker: "Walker", piece: Object) -> None:
    walker.pieces.append(piece)
    walker.rich = True


def area(walker: "Walker", node: LexborNode, depth: int) -> None:
    if url := _followable(walker, node.attrs.get("href")):
        link = Link(collapse(node.attrs.get("alt") or "") or _spoken_label(node.attributes), url)
        walker.links.append(link)
        walker.pieces.append(" ")
        _add_piece(walker, link)
        walker.pieces.append(" ")


def _embed(walker: "Walker", node: LexborNode) -> Embed | None:
    attributes = node.attributes
    source = _image_source(attributes)
    url = walker.urls.resolve(source) if source else None
    if url is None:
        return None
    embed = Embed(collapse(attributes.get("alt") or ""), url)
    width, height = attributes.get("width"), attributes.get("height")
    walker.images.append(
        Image(embed, _pixels(width) if width else None, _pixels(height) if height else None)
    )
    return embed


def image(walker: "Walker", node: LexborNode, depth: int) -> None:
    if embed := _embed(walker, node):
        images = walker.images
        if len(images) > 1 and images[-2].embed.url == embed.url and _stands_in(node, images[-2]):
            images.pop()
            return
        _add_piece(walker, Attribute("Image", embed, None))
    elif alt := node.attrs.get("alt"):
        walker.pieces.append(f" {alt} ")


def _stands_in(node: LexborNode, last: Image) -> bool:
    """True for the copy of a lazy-loaded image that is there for browsers without scripts."""
    alike = collapse(node.attributes.get("alt") or "") in ("", last.embed.label)
    return alike and node.parent is not None and node.parent.tag == "noscript"


def _image_source(attributes: Attributes) -> str | None:
    """The real address: a lazy-loaded image has only a placeholder in `src`."""
    if not _LAZY.isdisjoint(attributes):
        for name in _LAZY_SOURCES:
            if (source := attributes.get(name)) and ("/" in source or "." in source):
                return source
        for name in _LAZY_SETS:
            if source := _first_of_set(attributes.get(name)):
                return source
    source = attributes.get("src")
    if not source or source.startswith("data:"):
        return _first_of_set(attributes.get("srcset")) or source
    return source


def _first_of_set(candidates: str | None) -> str:
    return "".join((candidates or "").split()[:1]).rstrip(",")


@lru_cache(maxsize=1024)
def _pixels(size: str) -> int | None:
    found = _PIXELS.fullmatch(size)
    return int(found[1]) if found else None


def frame_link(walker: "Walker", node: LexborNode) -> Link | None:
    attributes = node.attributes
    url = _followable(walker, attributes.get("src") or attributes.get("data-src") or None)
    if url is None or url.startswith("about:"):
        return None
    link = Link(collapse(attributes.get("name") or "") or _spoken_label(attributes), url)
    walker.links.append(link)
    return link


def inline_frame(walker: "Walker", node: LexborNode, depth: int) -> None:
    if walker.pieces:
        walker.end_line()
    if link := frame_link(walker, node):
        walker.out.append(Attribute("Frame", link, None))


def frameset(walker: "Walker", node: LexborNode, depth: int) -> None:
    frames = [frame_link(walker, frame) for frame in node.css("frame")]
    walker.out.append(Attribute("Frameset", List([f for f in frames if f]), None))


def redirect(walker: "Walker", metas: list[Attributes]) -> Link | None:
    """Where the page's `meta` refresh leads, if it has one."""
    for meta in metas:
        if (meta.get("http-equiv") or "").strip().lower() == "refresh":
            found = _REFRESH.match(meta.get("content") or "")
            target = (found[1] or found[2] or found[3] or "").strip() if found else ""
            if target.strip(";,") and (url := _followable(walker, target)):
                walker.links.append(Link("", url))
                return walker.links[-1]
    return None
