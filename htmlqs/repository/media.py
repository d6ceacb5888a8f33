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


def charset_of(body: bytes, content_type: str, url: str) -> str:
    """The web's name for the encoding that a page is read in."""
    from w3lib import encoding

    declared = encoding.http_content_type_encoding(content_type)
    return str(encoding.detect_encoding(body, declared, url=url))  # type: ignore[attr-defined]


def has_scripts(body: bytes) -> bool:
    """Might a browser run anything in this page? A saved result, which is no page, has none."""
    if opening(body).lstrip().startswith(("{", "[")):
        return False
    return bool(re.search(rb"(?i)<script|\bon[a-z]+\s*=|javascript:|\A(\xff\xfe|\xfe\xff)", body))


def may_be_html(content_type: str) -> bool:
    return media_type(content_type) in _HTML_TYPES + _VAGUE_TYPES


def is_html(content_type: str, head: bytes) -> bool:
    """A body is a page if its type says so, or says nothing and the body starts like one."""
    kind = media_type(content_type)
    return kind in _HTML_TYPES or (kind in _VAGUE_TYPES and starts_as_html(head))
