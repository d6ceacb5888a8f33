"""Rewrite a page so that it keeps its look, and everything that it loads comes from this server.

The frame's policy, `guard.preview_policy`, is what stops scripts and requests to other hosts. This
module also takes out what no policy governs: hints to connect ahead, and links out of the frame.

Each element gets its number in `data-htmlqs`, so that a click can name it to the learner. A link
keeps its address in `data-htmlqs-link`.
"""

import re
import secrets
from collections.abc import Callable

from selectolax.lexbor import LexborHTMLParser, LexborNode

from htmlqs.readers.html.elements.links import image_source
from htmlqs.readers.html.source import parse
from htmlqs.readers.html.tags import ancestor
from htmlqs.urls import Resolver
from htmlqs.web.cells import is_picture_name

#: Gives the address on this server for what a page loads from a URL.
Relay = Callable[[str], str]

#: A browser takes seconds to lay out more, and our own page waits while it does.
_MOST_ELEMENTS = 30_000
_DROPPED = ["script", "meta", "base", "source", "track", "template", "set", "animate"]
#: These are kept only with the attributes listed here, and an address that we wrote.
_REBUILT = ("link", "frame", "iframe", "object", "embed")
_LINKS = ("a", "area")
_CONTROLS = ("button", "fieldset", "input", "output", "select", "textarea")
_LOOKS = ("class", "id", "style", "width", "height", "media", "frameborder", "scrolling")
_KEPT = (*_LOOKS, "hidden", "role", "shape", "coords", "data-htmlqs")
_ADDRESSES = ("href", "xlink:href", "ping", "src", "srcset", "poster", "background", "target")
_CSS_ADDRESS = re.compile(
    r"""(?i)url\(\s*(?:"([^"\n]*)"|'([^'\n]*)'|([^()\s"']*))\s*\)"""
    r"""|(@import)\s*(?:"([^"\n]*)"|'([^'\n]*)')"""
)
#: The first rules yield to any of the page's own. The last undo what waits for a script.
_DEFAULTS = """@layer htmlqs {
html { color: #1c2230; font-family: system-ui, sans-serif }
svg:not([width]) { max-height: 4em }
html, body, img { opacity: 1 !important } html, body { visibility: visible !important }
html { overflow: auto !important } }"""


def inert_page(html: str, urls: Resolver, relay: Relay) -> str:
    """A page with no scripts and no live links, whose pictures, styles and frames are relayed."""
    tree = parse(html)
    elements = tree.css("*")
    for number, node in enumerate(elements[:_MOST_ELEMENTS]):
        node.attrs["data-htmlqs"] = str(number)
    if len(elements) > _MOST_ELEMENTS:
        _cut_from(elements[_MOST_ELEMENTS])
        if tree.body:
            tree.body.insert_child(
                "The rest of this page is too long to show. A query reads it all."
            )
    if (base := tree.css_first("base[href]")) and (url := urls.resolve(base.attrs["href"] or "")):
        urls = Resolver(url)
    for node in tree.css(",".join(_DROPPED) + ", img + noscript > img"):
        node.decompose(recursive=False)
    rewriter = _Rewriter(tree, urls, relay)
    for node in tree.css("*"):
        rewriter.rewrite(node)
    style = tree.create_node("style")
    style.insert_child(_DEFAULTS)
    if tree.head:
        tree.head.insert_child(style)
    # Markup can parse differently the second time, so any such tag that is not ours is made text.
    tags = "|".join([*_DROPPED, *_REBUILT, *_LINKS])
    return re.sub(rf"(?i)<(?=(?:{tags})(?! {rewriter.mark})[\s/>])", "&lt;", tree.html or "")


def _cut_from(first: LexborNode) -> None:
    """Remove an element and all that follows it."""
    node: LexborNode | None = first
    while node is not None and node.tag != "html":
        while node.next is not None:
            node.next.decompose(recursive=False)
        node = node.parent
    first.decompose(recursive=False)


def relayed_css(css: str, urls: Resolver, relay: Relay) -> str:
    """A style sheet whose pictures, fonts and imports are relayed."""

    def relayed(found: re.Match[str]) -> str:
        reference = found[1] or found[2] or found[3] or found[5] or found[6] or ""
        if reference.startswith(("data:", "#")):
            return found[0]
        url = reference and urls.resolve(reference)
        return f'{"@import " if found[4] else ""}url("{relay(url) if url else ""}")'

    return _CSS_ADDRESS.sub(relayed, css)


def _hide_no_property(node: LexborNode) -> None:
    """A document or a form has some elements as properties, in place of those our script calls."""
    hiding = ["name"] if node.tag in ("form", "img") else []
    if node.tag == "object" or (node.tag == "img" and ancestor(node, ("form",))):
        hiding.append("id")
    for name in node.attributes.keys() & hiding:
        del node.attrs[name]
    if node.tag in _CONTROLS:
        node.attrs["form"] = ""


class _Rewriter:
    def __init__(self, tree: LexborHTMLParser, urls: Resolver, relay: Relay) -> None:
        self._tree, self._urls, self._relay = tree, urls, relay
        #: The first attribute of each link and each rebuilt element. A page cannot guess it.
        self.mark = f"data-{secrets.token_hex(8)}"

    def rewrite(self, node: LexborNode) -> None:
        tag, given = node.tag, node.attributes
        if tag in _REBUILT:
            self._rebuild(node, given)
        elif tag in _LINKS:
            self._mark(node, given)
        else:
            for name in given.keys() & {*_ADDRESSES, "data-htmlqs-link", "autofocus"}:
                del node.attrs[name]
        _hide_no_property(node)
        link = given.get("href", given.get("xlink:href"))
        if tag in _LINKS and link is not None:
            node.attrs["href"] = "#"
            node.attrs["data-htmlqs-link"] = self._urls.resolve(link) or ""
        elif tag in ("img", "input"):
            self._load(node, "src", image_source(given))
        elif tag == "use" and link and link.startswith("#"):
            node.attrs["href"] = link
        elif tag == "image":
            self._load(node, "href", link)
        elif tag == "style" and node.child:
            node.child.replace_with(relayed_css(node.text(), self._urls, self._relay))
        for name in ("poster", "background"):
            self._load(node, name, given.get(name))
        if style := given.get("style"):
            node.attrs["style"] = relayed_css(style, self._urls, self._relay)

    def _mark(self, node: LexborNode, given: dict[str, str | None]) -> None:
        """Leave an element only our mark, and the attributes of its looks."""
        for name in given:
            del node.attrs[name]
        node.attrs[self.mark] = ""
        for name in filter(given.__contains__, _KEPT):
            node.attrs[name] = given[name] or ""

    def _rebuild(self, node: LexborNode, given: dict[str, str | None]) -> None:
        self._mark(node, given)
        source = given.get("data") or given.get("src") or ""
        if node.tag == "link":
            if (given.get("rel") or "").lower().split() == ["stylesheet"]:
                node.attrs["rel"] = "stylesheet"
                self._load(node, "href", given.get("href"))
        elif node.tag == "frame" or (node.tag == "iframe" and not is_picture_name(source)):
            self._load(node, "src", source)
        elif (given.get("type") or "").startswith("image/") or is_picture_name(source):
            picture = self._tree.create_node("img")
            for name in ("width", "height", "data-htmlqs"):
                picture.attrs[name] = given.get(name) or ""
            self._load(picture, "src", source)
            node.insert_before(picture)
            node.attrs["hidden"] = ""

    def _load(self, node: LexborNode, name: str, reference: str | None) -> None:
        if reference and (url := self._urls.resolve(reference)):
            is_own_picture = url.startswith("data:image/") and node.tag in ("img", "image")
            node.attrs[name] = url if is_own_picture else self._relay(url)
