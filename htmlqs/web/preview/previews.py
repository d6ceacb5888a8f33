"""What the frame is sent: a page, and then each picture, style sheet, font and frame in it.

Those parts are asked for at addresses that this server wrote and signed. So a page gets only the
parts that it names, and cannot pass for another page to get that one's.
"""

import hmac
import re
import secrets
from email import message_from_bytes
from html import escape
from urllib.parse import urlencode

from tinycss2.bytes import decode_stylesheet_bytes

from htmlqs.crawl import Content
from htmlqs.errors import UsageError
from htmlqs.readers.html.source import decode
from htmlqs.readers.table import MHTML, markup_of, media_type, reader_for
from htmlqs.urls import Resolver, without_fragment
from htmlqs.web.preview.markup import Relay, inert_page, relayed_css
from htmlqs.web.sources.served import Served

_DEEPEST_FRAME = 3
_LONGEST_TEXT = 500_000
_PICTURE = re.compile(r"image/[\w.+-]+", re.ASCII)
_FONT = re.compile(r"(?i)\.(woff2?|ttf|otf)(\?|$)")


class Previews:
    def __init__(self, served: Served) -> None:
        self._served = served
        self._key = secrets.token_bytes(32)

    def page(self, content: Content, depth: int = 0) -> str:
        """Any source as HTML. A picture is shown as one, and data or a text as its lines."""
        url = content.final_url
        relay = self._relay(url, depth)
        if markup := markup_of(content.body, url, content.content_type):
            return inert_page(decode(*markup), Resolver(markup[1], content.root), relay)
        if _PICTURE.fullmatch(media_type(content.content_type)):
            return f'<!doctype html><img style="max-width: 100%" src="{escape(relay(url))}">'
        text = decode(content.body, url, content.content_type or None)
        lines = escape(text[:_LONGEST_TEXT]) + "…" * (len(text) > _LONGEST_TEXT)
        return f'<!doctype html><pre style="white-space: pre-wrap">\n{lines}</pre>'

    def part(self, url: str, page: str, depth: int, seal: str) -> tuple[str | bytes, str]:
        """The body and the media type of something that a page loads."""
        if not hmac.compare_digest(seal.encode(), self._seal(url, page, depth).encode()):
            raise UsageError("no page that was shown has that part")
        content = self._enclosed(url, page) or self._served.part(url, page)
        kind = media_type(content.content_type)
        if kind == "text/css":
            css = decode_stylesheet_bytes(content.body)[0]
            urls = Resolver(content.final_url, content.root)
            return relayed_css(css, urls, self._relay(page, depth - 1)), kind
        if _PICTURE.fullmatch(kind):
            return content.body, kind
        if _FONT.search(url):
            return content.body, "application/octet-stream"
        if depth > _DEEPEST_FRAME:
            raise UsageError(f"frames are shown only {_DEEPEST_FRAME} deep")
        return self.page(content, depth), "text/html"

    def _enclosed(self, url: str, page: str) -> Content | None:
        """A part of a page that a browser saved whole, as MHTML."""
        if reader_for("", page, b"") is not MHTML:
            return None
        for part in message_from_bytes(self._served.held(page).body).walk():
            names = part.get("Content-Location"), f"cid:{part.get('Content-ID', '').strip('<>')}"
            if url in names and isinstance(body := part.get_payload(decode=True), bytes):
                return Content(body, url, part.get_content_type(), None)
        return None

    def _relay(self, page: str, depth: int) -> Relay:
        def relay(url: str) -> str:
            url = without_fragment(url)
            asked = {"url": url, "page": page, "depth": depth + 1}
            return "part?" + urlencode(asked | {"seal": self._seal(url, page, depth + 1)})

        return relay

    def _seal(self, url: str, page: str, depth: int) -> str:
        return hmac.digest(self._key, repr((url, page, depth)).encode(), "sha256")[:12].hex()


def picture_type(content: Content) -> str:
    """The media type of a picture. Anything else is refused."""
    if not _PICTURE.fullmatch(kind := media_type(content.content_type)):
        raise UsageError("that is not a picture")
    return kind
