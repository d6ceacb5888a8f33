"""XML, RSS, Atom and sitemaps. An element is `name=>content`, and its attributes are members.

`<item id="7"><dc:title>Pond</dc:title></item>` becomes `item=>{id=>7, title=>Pond}`. Namespaces
are dropped, and addresses become URLs that a rule can open. No outside entity or DTD is loaded.
"""

import re
from html.entities import html5
from typing import Any

from lxml import etree
from w3lib.encoding import http_content_type_encoding

from htmlqs.errors import HtmlqsError, LimitError
from htmlqs.model.objects import Attribute, List, Object, Url
from htmlqs.readers.data_files import as_page, unpacked
from htmlqs.readers.html.limits import MAX_MODEL_DEPTH
from htmlqs.readers.html.page import Page, converting
from htmlqs.urls import Resolver

_XML = "{http://www.w3.org/XML/1998/namespace}"
#: The elements and attributes of feeds and sitemaps whose text is an address, even a relative one.
_ADDRESSES = frozenset(["href", "src", "link", "loc", "url", "uri", "xmlUrl", "htmlUrl"])
_ENTITY = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!amp;|[lg]t;|quot;|apos;)(\w+;)", re.DOTALL)
_MAX_DEPTH = MAX_MODEL_DEPTH // 2 - 2


def read(
    body: bytes, url: str, content_type: str | None, root: str | None = None, **_: Any
) -> Page:
    """A list of the document's one top element."""
    top = _parsed(unpacked(body, url), url, content_type)
    with converting(url):
        model = _element(top, Resolver(url, root), root, 0)
    title = top.findtext("{*}title") or top.findtext("{*}channel/{*}title") or ""
    return as_page(List([model]), " ".join(title.split()), top.get(_XML + "lang", ""))


def _parsed(body: bytes, url: str, content_type: str | None) -> Any:
    is_marked = body.startswith((b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"))
    parser = etree.XMLParser(
        encoding=None if is_marked else http_content_type_encoding(content_type),
        resolve_entities="internal",
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
    )
    start = body.lstrip()  # Templates often leave blank lines above the declaration.
    try:
        return etree.fromstring(_with_characters(start), parser)
    except etree.XMLSyntaxError as error:
        line, column = error.position
        line += body.count(b"\n", 0, len(body) - len(start))
        reason = error.msg.rpartition(", line ")[0] or error.msg
        raise HtmlqsError(f"{url}: damaged XML at line {line}, column {column}: {reason}") from None


def _with_characters(xml: bytes) -> bytes:
    """Feeds use HTML's entities, such as `&nbsp;`. Unless a file has its own, spell them out."""

    def spelt(found: re.Match[bytes]) -> bytes:
        characters = html5.get(found[1].decode(), "") if found[1] else ""
        return b"".join(b"&#%d;" % ord(each) for each in characters) or found[0]

    return xml if b"<!ENTITY" in xml else _ENTITY.sub(spelt, xml)


def _element(element: Any, urls: Resolver, root: str | None, depth: int) -> Attribute:
    if depth > _MAX_DEPTH:
        raise LimitError(f"line {element.sourceline}: nested past the limit of {_MAX_DEPTH} levels")
    name = element.tag.rpartition("}")[2]
    if base := element.get(_XML + "base"):
        urls = Resolver(urls.resolve(base) or urls.base, root)
    own = _value(name, element.text, urls)
    members: list[Object] = [
        Attribute(short := key.rpartition("}")[2], _value(short, text, urls), None)
        for key, text in element.items()
    ]
    if not (members or len(element)):
        return Attribute(name, own, None)
    has_text = bool(own)
    members += [own] if own else []
    for child in element:
        members.append(_element(child, urls, root, depth + 1))
        if tail := _value("", child.tail, urls):
            members.append(tail)
            has_text = True
    # With words of its own, an element reads as those: `<price unit="kg">6</price>` is 6.
    line = " ".join("".join(element.itertext()).split()) if has_text else None
    return Attribute(name, List(members, line), None)


def _value(name: str, written: str | None, urls: Resolver) -> str:
    text = " ".join(written.split()) if written else ""
    is_address = text.startswith(("http://", "https://")) or (name in _ADDRESSES and text)
    if is_address and " " not in text and (url := urls.resolve(text)):
        return Url(url)
    return text
