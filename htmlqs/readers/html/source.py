"""From a page's bytes to its tree."""

import re
import sys
from codecs import BOM_UTF8

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser
from w3lib.encoding import html_to_unicode

from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.readers.html.limits import check_size
from htmlqs.readers.html.nesting import check_nesting
from htmlqs.readers.html.tags import VOID

PARSERS = ("lexbor", "html5lib")
_LARGE_PAGE = 4 << 20
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_MARKUP = re.compile(r"\s*<[a-zA-Z!?]|.{0,200}?<(?i:!doctype|html|head|body|title|p)[\s>]", re.S)
_EMPTY_ELEMENT = re.compile(r"<([a-zA-Z][\w:-]*+)((?:\s[^<>]*)?)/>")


def decode(source: bytes | str, url: str, content_type: str | None = None) -> str:
    return decode_with_charset(source, url, content_type)[0]


def decode_with_charset(source: bytes | str, url: str, content_type: str | None) -> tuple[str, str]:
    """The text of a page and its encoding. What is too large, too deep or not text is refused."""
    check_size(len(source), url)
    if isinstance(source, str):
        charset, html = "utf-8", source.removeprefix("\ufeff")
    else:
        charset, html = html_to_unicode(content_type, source, url=url)
    start = html[:1024]
    if start.startswith("%PDF-") or (_CONTROL.search(start) and not _MARKUP.match(start)):
        raise HtmlqsError(f"{url}: this is binary content, not HTML in an encoding of the web")
    if _is_xhtml(url, content_type):
        html = _EMPTY_ELEMENT.sub(_with_end_tag, html)
    check_nesting(html, url)
    return html, charset


def _is_xhtml(url: str, content_type: str | None) -> bool:
    return "xhtml" in content_type.lower() if content_type else url.endswith((".xhtml", ".xht"))


def _with_end_tag(tag: re.Match[str]) -> str:
    """In XHTML `<script/>` is a whole element; an HTML parser would take it for a start tag."""
    return tag[0] if tag[1] in VOID else f"<{tag[1]}{tag[2]}></{tag[1]}>"


def in_utf8(source: bytes | str, url: str, content_type: str | None) -> tuple[bytes, str]:
    """As `decode_with_charset`, but in bytes: a text can take four times their room."""
    html, charset = decode_with_charset(source, url, content_type)
    if isinstance(source, bytes) and not _is_xhtml(url, content_type):
        is_utf8 = charset == "utf-8" and not source.startswith(BOM_UTF8) and "\ufffd" not in html
        if is_utf8 or (len(source) == len(html) and source.isascii()):
            return source, charset
    return html.encode(errors="ignore"), charset


def read_tree(
    source: bytes | str, url: str, content_type: str | None, parser: str
) -> tuple[LexborHTMLParser, str]:
    """A page's tree and its encoding."""
    if parser != "lexbor":
        html, charset = decode_with_charset(source, url, content_type)
        return parse(html, parser), charset
    encoded, charset = in_utf8(source, url, content_type)
    return parse_with_lexbor(encoded), charset


def release_after(page_size: int) -> None:
    """Give back the room of a large page's tree. glibc would keep it, and objects cannot use it."""
    if page_size > _LARGE_PAGE and sys.platform == "linux":
        import ctypes

        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)


def parse_with_lexbor(html: bytes | str) -> LexborHTMLParser:
    return LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS)


def parse(html: str, parser: str = "lexbor") -> LexborHTMLParser:
    if parser == "lexbor":
        return parse_with_lexbor(html)
    if parser == "html5lib":
        return _parse_with_html5lib(html)
    raise UsageError(f"there is no parser {parser!r}: choose {' or '.join(PARSERS)}")


def _parse_with_html5lib(html: str) -> LexborHTMLParser:
    """html5lib's tree, copied node for node into the kind of tree that the converter reads."""
    import html5lib

    tree = parse_with_lexbor("")
    root = tree.root
    assert root is not None
    for child in list(root.iter()):
        child.decompose()
    stack = [(html5lib.parse(html, namespaceHTMLElements=False), root)]
    while stack:
        element, node = stack.pop()
        for name, value in element.attrib.items():
            if not name.startswith("{"):
                node.attrs[name] = value
        if element.text:
            node.insert_child(element.text)
        for child in element:
            if isinstance(child.tag, str) and child.tag != "template":
                node.insert_child(tree.create_node(child.tag.rpartition("}")[2]))
                assert node.last_child is not None
                stack.append((child, node.last_child))
            if child.tail:
                node.insert_child(child.tail)
    return tree
