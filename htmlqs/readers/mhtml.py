"""MHTML: a page that a browser saved as one file, with its pictures and style sheets."""

from email import message_from_bytes
from email.message import Message
from typing import Any

from w3lib.encoding import html_to_unicode

from htmlqs.errors import HtmlqsError
from htmlqs.readers.html.page import Page, convert
from htmlqs.readers.html.source import decode, parse
from htmlqs.urls import Resolver, normalise

_HTML = "text/html; charset=utf-8"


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
    location = _location(parts[0])
    address = location if location.startswith(("http://", "https://")) else url
    kind = str(parts[0]["Content-Type"])
    sheets = {
        _location(part): part for part in message.walk() if part.get_content_subtype() == "css"
    }
    if sheets:
        return _with_sheets(decode(html, url, kind), address, sheets), address, _HTML
    return html, address, kind


def _location(part: Message) -> str:
    return normalise("".join(str(part.get("Content-Location", "")).split())) or ""


def _with_sheets(html: str, address: str, sheets: dict[str, Message]) -> bytes:
    """The page with each sheet that was saved with it in place of its link."""
    tree, urls = parse(html), Resolver(address)
    for link in tree.css("link[rel~=stylesheet i][href]:not([rel~=alternate i])"):
        part = sheets.get(urls.resolve(link.attrs["href"] or "") or "")
        if part and isinstance(css := part.get_payload(decode=True), bytes):
            style = tree.create_node("style")
            style.attrs["media"] = link.attrs.get("media") or "all"
            text = html_to_unicode(str(part["Content-Type"]), css)[1]
            style.insert_child(text.replace("</", "<\\/"))
            link.replace_with(style)
    return (tree.html or "").encode(errors="replace")
