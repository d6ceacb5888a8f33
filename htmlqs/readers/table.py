"""The table of readers: which formats can be sources, and how each is recognised.

Every command, the fetcher and the WARC reader ask here, so a body means the same wherever it
comes from. To add a format, write a module with a `read` function and give it a row below.

>>> reader_for("text/plain", "https://ferry.test/fares.csv", b"Route,Fare").name
'CSV'
"""

import re
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from htmlqs.readers import sniffing

if TYPE_CHECKING:
    from htmlqs.readers.html.page import Page


class Reader(NamedTuple):
    """One format. Its module is imported only when a body of that format is read."""

    name: str
    #: Has `read(body, url, content_type, **settings)`, which gives a `Page`.
    module: str
    #: The first is the format's own. One that starts with `+` is a suffix, as in `geo+json`.
    media_types: tuple[str, ...]
    extensions: tuple[str, ...]
    #: How a body starts, for when neither its type nor its name tells.
    opening: str = ""
    #: Pages have markup. A folder stands for its pages, and local files are stored only if pages.
    is_page: bool = False


HTML = Reader(
    "HTML", "html.page", ("text/html", "application/xhtml+xml"),
    (".html", ".htm", ".xhtml", ".xht", ".shtml"), sniffing.HTML, is_page=True,
)  # fmt: skip
MHTML = Reader(
    "MHTML", "mhtml", ("multipart/related", "application/x-mimearchive", "message/rfc822"),
    (".mhtml", ".mht"), sniffing.MHTML, is_page=True,
)  # fmt: skip
JSON = Reader(
    "JSON", "json",
    ("application/json", "application/jsonl", "application/x-ndjson", "text/json", "+json"),
    (".json", ".jsonl", ".ndjson", ".geojson", ".jsonld"), sniffing.JSON,
)  # fmt: skip
XML = Reader(
    "XML", "xml", ("application/xml", "text/xml", "+xml"),
    (".xml", ".rss", ".atom", ".rdf", ".opml"), sniffing.XML,
)  # fmt: skip
CSV = Reader(
    "CSV", "csv", ("text/csv", "application/csv", "text/tab-separated-values"),
    (".csv", ".tsv", ".tab"),
)  # fmt: skip
SAVED = Reader("a saved result", "saved", ("text/x-html-cm",), (".cm",))

READERS = (HTML, MHTML, JSON, XML, CSV, SAVED)

#: What servers call a file when they do not know what it is. Windows calls CSV an Excel file.
_VAGUE_TYPES = (
    "", "text/plain", "application/octet-stream", "binary/octet-stream",
    "application/vnd.ms-excel", "application/gzip", "application/x-gzip",
)  # fmt: skip
_BY_TYPE = {kind: reader for reader in READERS for kind in reader.media_types}
_BY_EXTENSION = {ending: reader for reader in READERS for ending in reader.extensions}


def media_type(content_type: str) -> str:
    """A Content-Type without its parameters."""
    return content_type.partition(";")[0].strip().lower()


def by_name(name: str) -> Reader | None:
    """The reader for the extension of a path or a URL. Data files may be gzipped."""
    path = (name.partition("?")[0] if name.startswith(("http://", "https://")) else name).lower()
    reader = _BY_EXTENSION.get("." + path.removesuffix(".gz").rpartition(".")[2])
    return None if reader and reader.is_page and path.endswith(".gz") else reader


def by_type(content_type: str) -> Reader | None:
    """The reader that a Content-Type names. A picture has none, even one written in XML."""
    kind = media_type(content_type)
    if kind in _BY_TYPE or kind.startswith("image/"):
        return _BY_TYPE.get(kind)
    return _BY_TYPE.get("+" + kind.rpartition("+")[2])


def by_opening(head: bytes) -> Reader | None:
    """The reader for a body that starts with these bytes."""
    text = sniffing.opening(head)
    return next((each for each in READERS if each.opening and re.match(each.opening, text)), None)


def may_be_readable(content_type: str) -> bool:
    """False if the type alone rules a body out, so that it need not be downloaded."""
    return media_type(content_type) in _VAGUE_TYPES or by_type(content_type) is not None


def reader_for(content_type: str, url: str, head: bytes) -> Reader | None:
    """The reader for a body, or None for a picture, a PDF and the like. `head` is its start."""
    declared = by_type(content_type)
    if declared is HTML:  # Scripts on servers call all that they print HTML, unless told not to.
        text = sniffing.opening(head)
        if re.match(sniffing.JSON, text):
            return JSON
        return XML if re.match(sniffing.FEED, text) else HTML
    if declared is XML:
        return HTML if re.match(sniffing.HTML_AS_XML, sniffing.opening(head)) else XML
    if declared or media_type(content_type) not in _VAGUE_TYPES:
        return declared
    named, sniffed = by_name(url), by_opening(head)
    if named and not named.is_page and sniffed is HTML:  # Such as an error page, saved as data.
        return reader_for("text/xml", url, head) if named is XML else HTML
    return sniffed if named in (None, HTML) else named


def type_of_file(name: str, head: bytes, given: bool = False) -> str:
    """The media type of a local file or a stream, or empty if no reader takes it.

    A text that the user has `given` by name is always read: as HTML, if it looks like nothing else.
    """
    if by_name(name) is HTML:
        is_xhtml = name.lower().endswith((".xhtml", ".xht"))
        return HTML.media_types[is_xhtml]
    if name.lower().endswith(".svg"):  # A picture, though it starts as XML does.
        return ""
    reader = reader_for("", name, head)
    if given and not reader:
        text = sniffing.opening(head)
        if sniffing.may_be_saved(text):
            reader = SAVED
        elif sniffing.is_delimited(text):
            reader = CSV
        elif not sniffing.is_binary(text):
            reader = HTML
    return reader.media_types[0] if reader else ""


def is_html(content_type: str, head: bytes) -> bool:
    """Is this body a page in HTML?"""
    return reader_for(content_type, "", head) is HTML


def read(
    body: bytes, url: str, content_type: str = "", *, skim: bool = False, **settings: Any
) -> "Page":
    """The model of a body in any format. `settings` are those of `readers.html.convert`.

    With `skim`, the caller needs no more than the title and the links.
    """
    reader = reader_for(content_type, url, body) or HTML
    module = import_module(f"htmlqs.readers.{reader.module}")
    function = getattr(
        module, "read" if reader is not HTML else "title_and_links" if skim else "convert"
    )
    page: Page = function(body, url, content_type=content_type or None, **settings)
    return page


def markup_of(body: bytes, url: str, content_type: str) -> tuple[bytes, str, str] | None:
    """The HTML in a body, with its own address and type. None for a format that has no markup."""
    reader = reader_for(content_type, url, body)
    if reader is MHTML:
        from htmlqs.readers.mhtml import main_part

        return main_part(body, url)
    return (body, url, content_type) if reader is HTML else None
