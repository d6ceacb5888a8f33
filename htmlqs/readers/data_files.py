"""What the readers of data formats share: getting at the text, and wrapping a model as a page."""

import gzip
import io
import zlib
from collections.abc import Sequence
from typing import cast

from w3lib.encoding import html_to_unicode

from htmlqs.errors import HtmlqsError
from htmlqs.model.objects import Attribute, Link, List, Object, Url
from htmlqs.readers.html.limits import MAX_BYTES, check_size
from htmlqs.readers.html.page import Page
from htmlqs.readers.html.tables.table import Table


def unpacked(body: bytes, url: str) -> bytes:
    """A file's bytes, gunzipped if they are gzip. The limit on a page's size applies to them."""
    if body.startswith(b"\x1f\x8b"):
        try:
            body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise HtmlqsError(f"{url}: damaged gzip: {error}") from None
    check_size(len(body), url)
    return body


def decoded(body: bytes, url: str, content_type: str | None) -> str:
    """A file's text."""
    text: str = html_to_unicode(content_type, unpacked(body, url))[1]
    if "\0" in text[:1024]:
        raise HtmlqsError(f"{url}: this is binary content, not text")
    return text


def as_page(model: Object, title: str = "", lang: str = "", tables: Sequence[Table] = ()) -> Page:
    """A page whose links are the addresses in a model, so that the guards know of them."""
    whole = cast(List, model)  # JSON's is whatever its one value is.
    return Page(
        model=whole, title=title, lang=lang, keywords=[], links=_addresses(whole),
        tables=[*tables], forms=[], images=[],
    )  # fmt: skip


def _addresses(model: Object) -> list[str]:
    found: list[str] = []
    stack = [model]
    while stack:
        item = stack.pop()
        if type(item) is Attribute:
            stack += (item.value, item.name)
        elif type(item) is Url:
            found.append(str(item))
        elif isinstance(item, List):
            stack += reversed(item.items)
        elif isinstance(item, Link):
            found.append(item.url)
            stack.append(item.label)
    return found
