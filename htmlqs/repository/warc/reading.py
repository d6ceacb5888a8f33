"""Reading the responses in a WARC file, from any record on. This needs no repository."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, BinaryIO, NamedTuple

from ada_url import URL
from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import DecompressingBufferedReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeadersParserException

from htmlqs.readers.table import reader_for
from htmlqs.repository.headers import REDIRECTS, by_name, http_time, kept, whole_number
from htmlqs.repository.records import MAX_PAGE_BYTES, TOO_LARGE, Exchange, Record, pack

_GZIP = b"\x1f\x8b\x08"
_BETWEEN_RECORDS = b"\r\n\r\n(?=WARC/)"
#: How much is searched at a time for the start of a record, and how much it takes to know one.
_WINDOW = 2**16
_OPENING = 2**10
#: What warcio raises. The last is for a response that has no address.
_DAMAGE = ArchiveLoadFailed, StatusAndHeadersParserException, EOFError, zlib.error, AttributeError


class Damaged(Exception):
    """These bytes are no WARC records."""


class Capture(NamedTuple):
    """A response, ready to store."""

    record: Record
    exchange: Exchange
    digest: str
    #: Whether it only refers to an earlier one with that digest.
    is_revisit: bool
    is_page: bool = False
    #: Why the archive does not hold it whole.
    problem: str = ""
    #: Packed. Only a success that is whole has one.
    body: bytes | None = None

    def holding(self, body: bytes, problem: str) -> "Capture":
        record = self.record if problem else self.record._replace(size=len(body))
        succeeded = 200 <= record.status < 300
        return self._replace(
            record=record,
            is_page=succeeded and bool(reader_for(record.content_type, record.url, body)),
            problem=problem,
            body=pack(body) if succeeded and not problem else None,
        )


class _StrictReader(DecompressingBufferedReader):  # type: ignore[misc]
    """warcio's own takes damage past a record's first block for the end of the file."""

    def _decompress(self, data: bytes) -> Any:
        if self.decompressor and self.num_block_read:
            return self.decompressor.decompress(data)
        return super()._decompress(data)


def captures(file: BinaryIO, variant: str) -> Iterator[tuple[Capture | None, int]]:
    """For each record from the file's position on: its response, if any, and where it ends."""
    entries = WARCIterator(file)
    entries.reader = _StrictReader(file)
    entries.INC_RECORD = ""  # A warning that it prints when a length is a little out.
    try:
        for entry in entries:
            capture = _capture(entry, variant)
            entries.read_to_end()
            yield capture, entries.offset
    except _DAMAGE:
        raise Damaged from None
    finally:
        iter(entries).close()  # Or a cycle keeps the bytes until the collector comes.


def likely_start(file: BinaryIO, least: int) -> int | None:
    """The next place that looks like the start of a record. It may lie in another's content."""
    file.seek(0)
    zipped = file.read(len(_GZIP)) == _GZIP
    while True:
        file.seek(least)
        if not (window := file.read(_WINDOW + _OPENING)):
            return None
        for found in re.finditer(_GZIP if zipped else _BETWEEN_RECORDS, window):
            if not zipped:
                return least + found.end()
            with suppress(zlib.error):
                opening = window[found.start() : found.start() + _OPENING]
                if zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(opening, 5) == b"WARC/":
                    return least + found.start()
        least += _WINDOW


def _capture(entry: Any, variant: str) -> Capture | None:
    if entry.rec_type not in ("response", "resource", "revisit"):
        return None
    about, http = entry.rec_headers, entry.http_headers
    url = _normalised(about.get_header("WARC-Target-URI", ""))
    if not url.startswith(("http:", "https:", "file:")):
        return None
    lines = http.headers if http else [("Content-Type", entry.content_type or "")]
    headers = by_name(lines)
    status = (whole_number(http.get_statuscode()) or 0) if http else 200
    if status == 304:
        return None
    target = _normalised(headers.get("location", ""), url) if status in REDIRECTS else ""
    record = Record(
        url, variant, target or url, status, headers.get("content-type", ""),
        whole_number(headers.get("content-length")), http_time(headers.get("last-modified")),
        _time(about.get_header("WARC-Date", "")),
    )  # fmt: skip
    digest = about.get_header("WARC-Payload-Digest", "")
    capture = Capture(record, Exchange(kept(lines), []), digest, entry.rec_type == "revisit")
    if capture.is_revisit:
        return capture
    body = entry.content_stream().read(MAX_PAGE_BYTES + 1)
    return capture.holding(body, _problem(entry, headers, body))


def _problem(entry: Any, headers: dict[str, str], body: bytes) -> str:
    if len(body) > MAX_PAGE_BYTES:
        return TOO_LARGE
    entry.raw_stream.read(MAX_PAGE_BYTES)
    promised = whole_number(headers.get("content-length")) or 0
    short = "content-encoding" not in headers and len(body) < promised
    unfinished = getattr(entry.raw_stream, "limit", 0) > 0
    if short or unfinished or entry.rec_headers.get_header("WARC-Truncated"):
        return "it is cut off in the WARC file"
    return ""


def _normalised(url: str, base: str | None = None) -> str:
    try:
        return str(URL(url.strip("<>"), base).href).partition("#")[0]
    except ValueError:
        return ""


def _time(text: str) -> float:
    try:
        return datetime.fromisoformat(text).timestamp()
    except ValueError:
        return 0.0
