"""Writing pages to a WARC file."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from http.client import responses
from io import BytesIO
from typing import Any

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from htmlqs.errors import HtmlqsError
from htmlqs.repository.records import Exchange, Headers, Record, iso_time


def write_archive(path: str, pages: Iterable[tuple[Record, Exchange | None, bytes | None]]) -> int:
    """Write pages, each with its body, to a file that appears whole or not at all; count them."""
    unfinished = f"{path}.{os.getpid()}.part"
    count = 0
    try:
        with open(unfinished, "wb") as file:
            writer = WARCWriter(file, gzip=path.lower().endswith(".gz"), warc_version="1.1")
            name = os.path.basename(path)
            writer.write_record(writer.create_warcinfo_record(name, {"software": "htmlqs"}))
            for page in pages:
                for entry in _entries(writer, *page):
                    writer.write_record(entry)
                count += 1
        os.replace(unfinished, path)
    except OSError as error:
        raise HtmlqsError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            os.remove(unfinished)
    return count


def _entries(
    writer: Any, record: Record, exchange: Exchange | None, body: bytes | None
) -> Iterator[Any]:
    """A record for each redirect, and one for the page."""
    dated = {"WARC-Date": iso_time(record.fetched)}

    def response(url: str, status: int, headers: Headers, body: bytes | None, size: int) -> Any:
        line = f"{status} {responses.get(status, '')}"
        http = StatusAndHeaders(line, [*headers, ("Content-Length", str(size))], "HTTP/1.1")
        missing = {"WARC-Truncated": "unspecified"} if body is None else {}
        return writer.create_warc_record(
            url, "response", BytesIO(body or b""), len(body or b""),
            warc_headers_dict=dated | missing, http_headers=http,
        )  # fmt: skip

    if record.url.startswith("file:"):
        yield writer.create_warc_record(
            record.url, "resource", BytesIO(body or b""), len(body or b""),
            warc_content_type=record.content_type, warc_headers_dict=dated,
        )  # fmt: skip
        return
    headers, redirects = exchange or ([], [])
    headers = [line for line in headers if not line[0].lower().startswith("warc-")]
    url = record.url
    for status, target in redirects:
        yield response(url, status, [("Location", target)], b"", 0)
        url = target
    size = (record.size or 0) if body is None else len(body)
    yield response(url, record.status, headers, body, size)
