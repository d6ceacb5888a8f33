"""Links, images and frames."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Attribute, Embed, Link, List, Object, text_of
from htmlqs.readers.html.tags import HEADINGS, Attributes, letters
from htmlqs.readers.html.text.flow import Flow
from htmlqs.readers.html.text.pieces import (
    SPACE,
    Aside,
    Minor,
    Piece,
    collapse,
    is_image,
    line_of,
    one_line,
    raw_text,
)
from htmlqs.readers.html.text.sections import Heading, Item, value_of
from htmlqs.urls import Resolver, refresh

#: Selects every element that may give a link to follow.
LINKING = "a[href],area,iframe,frameset"
_PERMALINK_MARKS = frozenset(("¶", "#", "§", "🔗"))
_LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-url")
_LAZY_SETS = ("data-srcset", "data-lazy-srcset")
_LAZY = frozenset((*_LAZY_SOURCES, *_LAZY_SETS))
_PIXELS = re.compile(r"\s*(\d{1,6})(?:\.\d+)?\s*(?:px)?\s*")


class Image(NamedTuple):
    """An image, with the size in pixels that the page declares and the caption of its figure."""

    embed: Embed
    width: int | None
    height: int | None
    caption: str | None = None


class Links:
    """Reads links, images and frames, and keeps those that it has read, in the page's order."""

    def __init__(self, flow: Flow, urls: Resolver) -> None:
        self._flow = flow
        self._urls = urls
        self.found: list[Link] = []
        self.images: list[Image] = []

    def handlers(self) -> dict[str, Callable[[LexborNode, int], None]]:
        """The handler of each element that `LINKING` selects."""
        return {
            "a": self.anchor,
            "area": self.area,
            "iframe": self.inline_frame,
            "frameset": self.frameset,
        }

    def anchor(self, node: LexborNode, depth: int) -> None:
        flow = self._flow
        attributes = node.attributes
        child = node.first_child
        url = self._urls.resolve(attributes["href"] or "") if "href" in attributes else None
        if url is None or (url[0] == "j" and url.startswith("javascript:")):
            flow.walk(child, depth)
            return
        link = Link("", url)
        place = len(self.found)
        self.found.append(link)
        style = ""
        only = child if child is not None and child.next is None else None
        label: Object
        if only is not None and (raw := only.text_content) is not None:
            label = text = collapse(raw)
        elif only is not None and only.tag == "img" and (embed := self._embed(only)):
            label, text, raw = embed, text_of(embed.label), ""
        else:
            content = _read_label(flow, child, depth)
            if isinstance(content, list):
                _add_block_link(flow, link, content)
                return
            label, raw, style = content
            text = text_of(label)
        is_mark = len(text) < 6 and "#" in url
        if is_mark and _is_permalink(node, label):
            del self.found[place]
            return
        if not text or (text[-1] in ".…" and text.endswith(("...", "…"))):
            label = _completed(label, text, _spoken_label(attributes) or _icon_label(node))
        link.label = label
        if flow.weights and flow.weights.get(node.mem_id):
            style = "b"
        pieces = flow.pieces
        if pieces and (not text or raw[:1].isspace()):
            pieces.append(SPACE)
        if style and not flow.emphasis:
            flow.spans.append((len(pieces), len(pieces) + 1, style))
        if is_mark and pieces and _is_note(attributes, only):
            pieces.append(Aside(link))
        elif "role" in attributes and _is_button_after_words(node, pieces):
            pieces.append(Minor(link, ""))
        else:  # A link that shows only a drawing is an icon.
            pieces.append(Minor(link, "") if not text and label and type(label) is str else link)
        if not text or raw[-1:].isspace():
            pieces.append(SPACE)
        flow.rich = True

    def area(self, node: LexborNode, depth: int) -> None:
        flow = self._flow
        if url := self._followable(node.attrs.get("href")):
            link = Link(
                collapse(node.attrs.get("alt") or "") or _spoken_label(node.attributes), url
            )
            self.found.append(link)
            flow.pieces.append(" ")
            flow.add_piece(link)
            flow.pieces.append(" ")

    def image(self, node: LexborNode, depth: int) -> None:
        if embed := self._embed(node):
            images = self.images
            if (
                len(images) > 1
                and images[-2].embed.url == embed.url
                and _stands_in(node, images[-2])
            ):
                images.pop()
                return
            self._flow.add_piece(Attribute("Image", embed, None))
        elif alt := node.attrs.get("alt"):
            self._flow.pieces.append(f" {alt} ")

    def inline_frame(self, node: LexborNode, depth: int) -> None:
        flow = self._flow
        if flow.pieces:
            flow.end_line()
        if link := self._frame_link(node):
            flow.out.append(Attribute("Frame", link, None))

    def frameset(self, node: LexborNode, depth: int) -> None:
        frames = [self._frame_link(frame) for frame in node.css("frame")]
        self._flow.out.append(Attribute("Frameset", List([f for f in frames if f]), None))

    def redirect(self, metas: list[Attributes]) -> Link | None:
        """Where the page's `meta` refresh leads, if it has one."""
        for meta in metas:
            if (meta.get("http-equiv") or "").strip().lower() == "refresh":
                target = refresh(meta.get("content") or "")
                if target and (url := self._followable(target[1])):
                    self.found.append(Link("", url))
                    return self.found[-1]
        return None

    def _frame_link(self, node: LexborNode) -> Link | None:
        attributes = node.attributes
        url = self._followable(attributes.get("src") or attributes.get("data-src") or None)
        if url is None or url.startswith("about:"):
            return None
        link = Link(collapse(attributes.get("name") or "") or _spoken_label(attributes), url)
        self.found.append(link)
        return link

    def _embed(self, node: LexborNode) -> Embed | None:
        attributes = node.attributes
        source = image_source(attributes)
        url = self._urls.resolve(source) if source else None
        if url is None:
            return None
        name = attributes["alt"] or "" if "alt" in attributes else _spoken_label(attributes)
        embed = Embed(collapse(name), url)
        width, height = attributes.get("width"), attributes.get("height")
        self.images.append(
            Image(embed, _pixels(width) if width else None, _pixels(height) if height else None)
        )
        return embed

    def _followable(self, reference: str | None) -> str | None:
        url = None if reference is None else self._urls.resolve(reference)
        return None if url is None or url.startswith("javascript:") else url


def _spoken_label(attributes: Attributes) -> str:
    return collapse(attributes.get("aria-label") or "") or collapse(attributes.get("title") or "")


def _icon_label(link: LexborNode) -> str:
    """What the drawing in a link is called."""
    icon = link.css_first("svg>title,[aria-label]") if link.first_child else None
    return "" if icon is None else _spoken_label(icon.attributes) or collapse(icon.text())


def _read_label(
    flow: Flow, child: LexborNode | None, depth: int
) -> tuple[Object, str, str] | list[Item]:
    """A link's label, its raw text and its emphasis; or its items, if it has blocks or lines."""
    items, pieces, spans, rich = flow.read_apart(child, depth)
    if items:
        return items
    if rich:
        raw = "".join(map(raw_text, pieces))
        label = line_of([p.value if is_image(p) else p for p in pieces])
    else:
        raw = "".join(pieces)
        label = collapse(raw)
    whole = spans and spans[0][0] <= 1 and spans[0][1] == len(pieces)
    return label, raw, spans[0][2] if whole else ""


def _add_block_link(flow: Flow, link: Link, items: list[Item]) -> None:
    """A link around blocks stands on its own. Around a heading alone, it is that heading's name."""
    if flow.pieces:
        flow.end_line()
    if len(items) == 1 and type(items[0]) is Heading and items[0].name != "":
        link.label, items[0].name = items[0].name, link
        items[0].section = link
        flow.out.append(items[0])
        return
    content = [i.value if type(i) is Attribute and is_image(i) else i for i in flow.close(items)]
    lines = len(content) < 3 and all(type(item) is str for item in content)
    link.label = one_line(content) if lines else value_of(content)
    flow.out.append(link)


def _is_button_after_words(link: LexborNode, pieces: list[Piece]) -> bool:
    """True for `AB12 <a role=button>Copy</a>`, but not among other links or in mid-sentence."""
    goes_on = link.next is not None and (link.next.text_content or "").strip()
    if goes_on or link.attrs["role"] != "button":
        return False
    return any(type(piece) is str and letters(piece) for piece in pieces[-3:])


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


def _stands_in(node: LexborNode, last: Image) -> bool:
    """True for the copy of a lazy-loaded image that is there for browsers without scripts."""
    alike = collapse(node.attributes.get("alt") or "") in ("", last.embed.label)
    return alike and node.parent is not None and node.parent.tag == "noscript"


def image_source(attributes: Attributes) -> str | None:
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


def objects_in(roots: Iterable[Object]) -> Iterator[Object]:
    """Each object but the texts, in order. Spans and headings put one object in several places."""
    seen: set[int] = set()
    stack = [*roots][::-1]
    while stack:
        item = stack.pop()
        if type(item) is str or id(item) in seen:
            continue
        seen.add(id(item))
        yield item
        if isinstance(item, List):
            stack += reversed(item.items)
        elif isinstance(item, Attribute):
            stack += (item.value, item.name)
        elif isinstance(item, Link):
            stack.append(item.label)


def links_in(roots: Iterable[Object]) -> list[Link]:
    """The links that a reader can follow, in the model's order."""
    return [item for item in objects_in(roots) if type(item) is Link]
