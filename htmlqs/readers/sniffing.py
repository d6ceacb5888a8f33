"""What the first bytes of a body say about its format.

The patterns are texts, and are compiled when first matched: most runs never need them.
"""

import re

from htmlqs.model.notation import SURELY_JSON

#: How much of a body these tests need.
HEAD_BYTES = 1024

_PROLOGUE = r"\s*+(?:<\?[^>]*+>\s*+|<!--(?>.*?-->)\s*+)*+"
_HTML_TAG = (
    r"<(?:!doctype html|(?:html|head|body|title|meta|script|style|div|table|h[1-6]|p|a|b|br|ul|ol"
    r"|dl|form|font|span|section|article|main|frameset)[\s/>])"
)
_FEED_TAG = r"<(?:rss|feed|rdf:RDF|urlset|sitemapindex|opml)[\s>]"

HTML = rf"(?is)(?!{_PROLOGUE}{_FEED_TAG})\s*(?:<!--|(?:<\?xml[^>]*>\s*)?{_HTML_TAG})"
#: A whole page that its server calls XML. Other XML may well start with `<table>` or `<article>`.
HTML_AS_XML = rf"(?is){_PROLOGUE}<(?:!doctype html|html[\s>])"
FEED = rf"(?s){_PROLOGUE}{_FEED_TAG}"
XML = rf"(?s)\s*<\?xml\s|{_PROLOGUE}{_FEED_TAG}"
MHTML = r"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related"
JSON = SURELY_JSON


def opening(body: bytes) -> str:
    """The start of a body, read just well enough to see its markup."""
    wide = body.startswith((b"\xff\xfe", b"\xfe\xff"))
    return body[:HEAD_BYTES].decode("utf-16" if wide else "utf-8-sig", "replace")


def _has_tags(text: str) -> bool:
    return bool(re.search(r"<(/?[a-zA-Z][a-zA-Z0-9]*[\s/>]|!)", text))


def may_be_saved(text: str) -> bool:
    """Could this be the start of a result saved in the written form, or as JSON?"""
    is_written = re.search(r"=>|<\w+://", text) and not _has_tags(text)
    is_quoted = text.lstrip().startswith('"') and not is_delimited(text)
    return text.lstrip().startswith(("{", "[")) or is_quoted or bool(is_written)


def is_binary(text: str) -> bool:
    """Is this the start of a PDF, a picture or the like?"""
    return text.startswith("%PDF-") or "\0" in text


def is_delimited(text: str) -> bool:
    """Do most of these lines have the same number of commas, semicolons or tabs?"""
    unquoted = re.sub(r'"[^"]*"', "x", text)
    lines = [line for line in unquoted.splitlines() if line.strip()]
    if len(lines) < 2 or _has_tags(unquoted) or "\0" in text:
        return False
    for delimiter in ",;\t":
        counts = [line.count(delimiter) for line in lines]
        if any(n and counts.count(n) > len(lines) / 2 for n in set(counts)):
            return True
    return False


def charset_of(body: bytes, content_type: str, url: str) -> str:
    """The web's name for the encoding that a page is read in."""
    from w3lib import encoding

    declared = encoding.http_content_type_encoding(content_type)
    return str(encoding.detect_encoding(body, declared, url=url))  # type: ignore[attr-defined]


def has_scripts(body: bytes) -> bool:
    """Might a browser run anything in this page?"""
    return bool(re.search(rb"(?i)<script|\bon[a-z]+\s*=|javascript:|\A(\xff\xfe|\xfe\xff)", body))
