"""Sources that a Python program already holds: bytes, an open file, or a client's response."""

import os
from typing import Any, Self

from htmlqs.crawl.addresses import file_url
from htmlqs.errors import LimitError, UsageError
from htmlqs.readers.table import type_of_file
from htmlqs.repository.records import MAX_PAGE_BYTES, TOO_LARGE

_UTF8 = "; charset=utf-8"


class Html(str):
    """A text that is a page's source, and not the path or the URL of one."""

    __slots__ = ()

    def __html__(self) -> str:
        return str(self)


class InMemory(str):
    """A source's address, which carries its content with it. It is never stored."""

    body: bytes
    content_type: str
    status: int

    def __new__(cls, url: str, body: bytes, content_type: str, status: int = 200) -> Self:
        if len(body) > MAX_PAGE_BYTES:
            raise LimitError(f"cannot read {url}: {TOO_LARGE}")
        self = super().__new__(cls, url)
        self.body, self.content_type, self.status = body, content_type, status
        return self


def in_memory(given: Any, number: int) -> InMemory | None:
    """None for anything else. `number` tells apart sources that have no address of their own."""
    nameless = "-" if number == 0 else f"-{number + 1}"
    if hasattr(given, "__html__"):  # markupsafe's convention, which `Html` follows.
        return InMemory(_local(nameless), _encoded(given.__html__()), "text/html" + _UTF8)
    if isinstance(given, bytes | bytearray | memoryview):
        return _of_file(nameless, bytes(given))
    if hasattr(given, "url") and hasattr(given, "headers"):
        return _of_response(given)
    if hasattr(given, "read"):
        name = getattr(given, "name", None)
        is_path = isinstance(name, str) and os.path.isfile(name)
        return _of_file(str(name) if is_path else nameless, given.read(MAX_PAGE_BYTES + 1))
    return None


def _local(name: str) -> str:
    return file_url(os.path.abspath(name))


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def _of_file(name: str, content: bytes | str) -> InMemory:
    body = _encoded(content) if isinstance(content, str) else content
    kind = type_of_file(name, body, given=True)
    return InMemory(_local(name), body, kind + _UTF8 * isinstance(content, str))


def _of_response(response: Any) -> InMemory:
    """requests and httpx have `content` and `status_code`. Scrapy has `body` and `status`."""
    kind = response.headers.get("Content-Type") or ""
    kind = kind.decode("latin-1") if isinstance(kind, bytes) else kind
    if hasattr(response, "status_code"):
        body, status = response.content, response.status_code
    elif hasattr(response, "body"):
        body, status = response.body, response.status
        if encoding := getattr(response, "encoding", None):  # A spider may have corrected it.
            kind = f"{kind.partition(';')[0]}; charset={encoding}"
    else:
        name = type(response).__name__
        raise UsageError(f"a {name} is no response of requests, httpx or Scrapy; pass its bytes")
    if not kind.partition(";")[0].strip():
        kind = type_of_file(str(response.url), body, given=True) + kind
    return InMemory(str(response.url), body, kind, status)
