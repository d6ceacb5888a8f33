"""Stored pages and pictures, made fit to be shown under `guard.SANDBOX`.

That policy is what stops scripts and requests. This takes out what it does not govern: hints to
connect ahead, and links, which a reader could follow out of the frame.
"""

import re
from base64 import b64encode
from collections.abc import Callable

from htmlqs.crawl import Content
from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.readers.html.source import decode, parse
from htmlqs.urls import Resolver

_DROPPED = ["script", "link", "meta", "base", "iframe", "frame", "object", "embed", "source"]
#: Markup can parse differently the second time, so what is left of those tags is made text.
_LEFT_OVER = re.compile(rf"<(?=(?:{'|'.join(_DROPPED)})[\s/>])", re.IGNORECASE)
_MOST_PICTURES = 100
_PICTURE_BYTES = 16 << 20
_DEFAULTS = """<!doctype html><style>
html { background: #fff; color: #1c2230; font: 15px/1.5 system-ui, sans-serif }
:where(body) { margin: 20px 24px } :where(a) { color: #2456c4; text-decoration: underline }
:where(img, svg) { max-width: 100% } :where(table) { border-collapse: collapse }
:where(td, th) { padding: 2px 10px 2px 0; text-align: left }
</style>"""


def inert_page(content: Content, held: Callable[[str], Content]) -> str:
    """A page with no scripts and no links. It has within it the first pictures that are `held`."""
    tree = parse(decode(content.body, content.final_url, content.content_type or None))
    urls = Resolver(content.final_url, content.root)
    tree.strip_tags(_DROPPED)
    pictures: dict[str, str] = {}
    room = _PICTURE_BYTES
    for node in tree.css("a, area, img"):
        source = node.attrs.get("src") if node.tag == "img" else None
        for name in ("href", "xlink:href", "ping", "srcset", "src"):
            if name in node.attrs:
                del node.attrs[name]
        if source and (url := urls.resolve(source)):
            if url not in pictures and len(pictures) < _MOST_PICTURES and room > 0:
                pictures[url] = _inline(url, held)
            if (inline := pictures.get(url)) and (room := room - len(inline)) > 0:
                node.attrs["src"] = inline
    return _DEFAULTS + _LEFT_OVER.sub("&lt;", tree.html or "")


def _inline(url: str, held: Callable[[str], Content]) -> str:
    """A picture as a `data:` URL, or the empty text if it is not to be had."""
    if url.startswith("data:"):
        return url
    try:
        content = held(url)
        return f"data:{picture_type(content)};base64,{b64encode(content.body).decode()}"
    except HtmlqsError:
        return ""


def picture_type(content: Content) -> str:
    """The media type of a picture. Anything else is refused."""
    kind = content.content_type.partition(";")[0].strip().lower()
    if not re.fullmatch(r"image/[\w.+-]+", kind, re.ASCII):
        raise UsageError("that is not a picture")
    return kind
