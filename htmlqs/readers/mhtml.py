"""MHTML: a page that a browser saved as one file, with its pictures and style sheets."""

from email import message_from_bytes
from typing import Any

from htmlqs.errors import HtmlqsError
from htmlqs.readers.html.page import Page, convert
from htmlqs.urls import normalise


def read(body: bytes, url: str, content_type: str | None, **settings: Any) -> Page:
    """The model of the saved page. Its links lead where they did on the web."""
    html, address, kind = main_part(body, url)
    return convert(html, address, content_type=kind, **settings)


def main_part(body: bytes, url: str) -> tuple[bytes, str, str]:
    """The saved page's HTML, the address that it had, and its Content-Type."""
    message = message_from_bytes(body.removeprefix(b"\xef\xbb\xbf"))
    parts = [part for part in message.walk() if part.get_content_type() == "text/html"]
    if not (parts and isinstance(html := parts[0].get_payload(decode=True), bytes)):
        raise HtmlqsError(f"{url}: damaged MHTML: none of its parts is text/html")
    if message.defects and parts[0] is [*message.walk()][-1]:
        raise HtmlqsError(f"{url}: damaged MHTML: it is cut off in its page")
    location = normalise("".join(str(parts[0].get("Content-Location", "")).split())) or ""
    address = location if location.startswith(("http://", "https://")) else url
    return html, address, str(parts[0]["Content-Type"])
