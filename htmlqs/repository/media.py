"""Which bodies are pages."""

import re

from htmlqs.repository.records import media_type

_HTML_TYPES = ("text/html", "application/xhtml+xml")
#: What servers call a file when they do not know what it is.
_VAGUE_TYPES = ("", "text/plain", "application/octet-stream", "application/xml", "text/xml")
_OPENING = re.compile(
    r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|!--|(html|head|body|title|meta|script|style|div|table"
    r"|h[1-6]|p|a|b|br|ul|ol|dl|form|font|span|section|article|main|frameset)[\s/>])",
    re.IGNORECASE,
)
#: How much of a body these tests need.
HEAD_BYTES = 1024


def opening(body: bytes) -> str:
    """The start of a body, read just well enough to see its markup."""
    wide = body.startswith((b"\xff\xfe", b"\xfe\xff"))
    return body[:HEAD_BYTES].decode("utf-16" if wide else "utf-8-sig", "replace")


def starts_as_html(body: bytes) -> bool:
    return bool(_OPENING.match(opening(body)))


def may_be_html(content_type: str) -> bool:
    return media_type(content_type) in _HTML_TYPES + _VAGUE_TYPES


def is_html(content_type: str, head: bytes) -> bool:
    """A body is a page if its type says so, or says nothing and the body starts like one."""
    kind = media_type(content_type)
    return kind in _HTML_TYPES or (kind in _VAGUE_TYPES and starts_as_html(head))
