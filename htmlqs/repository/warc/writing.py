"""Writing pages to a WARC file."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from http.client import responses
from io import BytesIO
from typing import TYPE_CHECKING, Any

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from htmlqs.errors import HtmlqsError
from htmlqs.repository.records import PERSONAL, Headers, Stored

if TYPE_CHECKING:
    from htmlqs.repository.store import Repository


def write_archive(repository: "Repository", path: str, patterns: Iterable[str]) -> int:
    """Write pages to a file that appears whole or not at all, and count them."""
    if os.path.exists(path) and os.path.samefile(path, repository.path):
        raise HtmlqsError(f"cannot export to {path}: that is the repository itself")
    unfinished = f"{path}.{os.getpid()}.part"
    count = 0
    try:
        with open(unfinished, "wb") as file:
            writer = WARCWriter(file, gzip=path.lower().endswith(".gz"), warc_version="1.1")
            name = os.path.basename(path)
            writer.write_record(writer.create_warcinfo_record(name, {"software": "htmlqs"}))
            for stored in repository.matching(patterns):
                if PERSONAL not in stored.record.variant:
                    for entry in _entries(writer, repository, stored):
                        writer.write_record(entry)
                    count += 1
        os.replace(unfinished, path)
    except OSError as error:
        raise HtmlqsError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            os.remove(unfinished)
    return count


def _entries(writer: Any, repository: "Repository", stored: Stored) -> Iterator[Any]:
    """A record for each redirect, and one for the page."""
    record = stored.record
    dated = {"WARC-Date": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.fetched))}

    def response(url: str, status: int, headers: Headers, body: bytes | None, size: int) -> Any:
        line = f"{status} {responses.get(status, '')}"
        http = StatusAndHeaders(line, [*headers, ("Content-Length", str(size))], "HTTP/1.1")
        missing = {"WARC-Truncated": "unspecified"} if body is None else {}
        return writer.create_warc_record(
            url, "response", BytesIO(body or b""), len(body or b""),
            warc_headers_dict=dated | missing, http_headers=http,
        )  # fmt: skip

    body = repository.body(stored)
    if record.url.startswith("file:"):
        yield writer.create_warc_record(
            record.url, "resource", BytesIO(body or b""), len(body or b""),
            warc_content_type=record.content_type, warc_headers_dict=dated,
        )  # fmt: skip
        return
    headers, redirects = repository.exchange(stored) or ([], [])
    url = record.url
    for status, target in redirects:
        yield response(url, status, [("Location", target)], b"", 0)
        url = target
    size = (record.size or 0) if body is None else len(body)
    yield response(url, record.status, headers, body, size)
