"""Reading the responses in a WARC file, from any record on. This needs no repository.

A response's body comes out as a browser would have got it, or with the reason why it cannot.
"""

import re
import zlib
from collections.abc import Iterator
from datetime import datetime
from http.client import HTTPException, HTTPResponse
from io import BytesIO
from types import SimpleNamespace
from typing import Any, BinaryIO, NamedTuple

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeadersParser, StatusAndHeadersParserException

from htmlqs.readers.sniffing import HEAD_BYTES
from htmlqs.readers.table import may_be_readable, reader_for
from htmlqs.repository.codings import GZIP_MARK, Undecodable, Unfinished, decoded
from htmlqs.repository.headers import REDIRECTS, by_name, http_time, kept, whole_number
from htmlqs.repository.records import MAX_PAGE_BYTES, TOO_LARGE, Exchange, Record, pack
from htmlqs.repository.warc.members import Unzipped
from htmlqs.urls import normalise, without_fragment

#: What warcio raises. The last is for a response that has no address.
_DAMAGE = ArchiveLoadFailed, StatusAndHeadersParserException, EOFError, zlib.error, AttributeError
_CUT_OFF = "it is cut off in the WARC file"
_starts_with_chunk = re.compile(rb"[0-9a-fA-F]+(;.*| *)\r\n").match
_has_control_bytes = re.compile(rb"[\0-\x08\x0e-\x1a\x1c-\x1f]").search


class Damaged(Exception):
    """These bytes are no WARC records."""


class Capture(NamedTuple):
    """A response, ready to store."""

    record: Record
    exchange: Exchange
    digest: str
    #: For a revisit, which has no body, the URL of an earlier capture with the same digest.
    refers_to: str = ""
    is_page: bool = False
    #: Why the archive does not hold it whole.
    problem: str = ""
    #: Packed. Only a success that is whole has one.
    body: bytes | None = None

    def holding(self, body: bytes, problem: str) -> "Capture":
        record = self.record if problem else self.record._replace(size=len(body))
        if not 200 <= record.status < 300:
            return self._replace(record=record)
        if problem:
            return self._replace(is_page=may_be_readable(record.content_type), problem=problem)
        is_page = bool(reader_for(record.content_type, record.url, body))
        return self._replace(record=record, is_page=is_page, body=pack(body))


def captures(file: BinaryIO, variant: str) -> Iterator[tuple[Capture | None, int | None]]:
    """For each record from the file's position on: its response, if any, and where it ends.

    The end is None if the next record is in the same gzip member, and so cannot be sought.
    """
    stream = Unzipped(file)
    entries = WARCIterator(stream)
    entries.INC_RECORD = ""  # A warning that it prints when a length is a little out.
    try:
        for entry in entries:
            capture = _capture(entry, variant)
            entries.read_to_end()
            yield capture, stream.position(entries.offset)
    except _DAMAGE:
        raise Damaged from None
    finally:
        iter(entries).close()  # Or a cycle keeps the bytes until the collector comes.


def _capture(entry: Any, variant: str) -> Capture | None:
    if entry.rec_type not in ("response", "resource", "revisit"):
        return None
    about, http = entry.rec_headers, entry.http_headers
    url = _address(about.get_header("WARC-Target-URI", ""))
    if not url.startswith(("http:", "https:", "file:")):
        return None
    while http and http.get_statuscode().startswith("1") and entry.raw_stream.limit:
        http = StatusAndHeadersParser([], verify=False).parse(entry.raw_stream)
    own_type = "" if entry.rec_type == "revisit" else entry.content_type or ""
    lines = http.headers if http else [("Content-Type", own_type)]
    headers = by_name(lines)
    status = (whole_number(http.get_statuscode()) or 0) if http else 200
    if status == 304:
        return None
    target = _address(headers.get("location", ""), url) if status in REDIRECTS else ""
    record = Record(
        url, variant, target or url, status, headers.get("content-type", ""),
        whole_number(headers.get("content-length")), http_time(headers.get("last-modified")),
        _time(about.get_header("WARC-Date", "")),
    )  # fmt: skip
    own = [line for line in kept(lines) if not line[0].lower().startswith("warc-")]
    digest = about.get_header("WARC-Payload-Digest", "")
    capture = Capture(record, Exchange(own, []), digest)
    if entry.rec_type == "revisit" and 200 <= status < 300:
        earlier = _address(about.get_header("WARC-Refers-To-Target-URI", ""))
        return capture._replace(refers_to=earlier or url)
    try:
        return capture.holding(_body(entry, headers), "")
    except Undecodable as error:
        return capture.holding(b"", _CUT_OFF if isinstance(error, Unfinished) else str(error))


def _body(entry: Any, headers: dict[str, str]) -> bytes:
    """Some writers store a body decoded, and keep the headers that say how it was encoded."""
    sent: bytes = entry.raw_stream.read(MAX_PAGE_BYTES + 1)
    if len(sent) > MAX_PAGE_BYTES:
        raise Undecodable(TOO_LARGE)
    marks = map(entry.rec_headers.get_header, ("WARC-Truncated", "WARC-Segment-Number"))
    if getattr(entry.raw_stream, "limit", 0) > 0 or any(marks):
        raise Unfinished
    promised = whole_number(headers.get("content-length")) or 0
    if "chunked" in headers.get("transfer-encoding", "").lower() and _starts_with_chunk(sent):
        sent, promised = _dechunked(sent), 0
    try:
        body = decoded(sent, headers.get("content-encoding", ""))
    except Undecodable:
        is_gzip = "gzip" in headers.get("content-encoding", "").lower()
        if sent.startswith(GZIP_MARK) if is_gzip else _has_control_bytes(sent, 0, HEAD_BYTES):
            raise
        body = sent
    if body is sent and len(body) < promised:
        raise Unfinished
    return body


def _dechunked(sent: bytes) -> bytes:
    """By `http.client`, since warcio takes chunks that stop early for a whole body."""
    message = BytesIO(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n" + sent)
    response = HTTPResponse(SimpleNamespace(makefile=lambda _: message))  # type: ignore[arg-type]
    response.begin()
    try:
        return response.read(len(sent))
    except HTTPException:
        raise Unfinished from None


def _address(url: str, base: str | None = None) -> str:
    return without_fragment(normalise(url.strip("<>"), base) or "")


def _time(text: str) -> float:
    try:
        return datetime.fromisoformat(text).timestamp()
    except ValueError:
        return 0.0
