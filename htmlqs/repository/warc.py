"""WARC files, in and out."""

import os
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from http.client import responses
from io import BytesIO
from typing import TYPE_CHECKING, Any

from ada_url import URL
from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParserException
from warcio.warcwriter import WARCWriter

from htmlqs.errors import HtmlqsError
from htmlqs.repository.changes import Changes
from htmlqs.repository.headers import REDIRECTS, by_name, http_time, kept, whole_number
from htmlqs.repository.media import is_html
from htmlqs.repository.records import (
    MAX_PAGE_BYTES,
    PERSONAL,
    RAW,
    TOO_LARGE,
    Exchange,
    Headers,
    Record,
    Stored,
    pack,
)

if TYPE_CHECKING:
    from htmlqs.repository.store import Repository


def read_archive(repository: "Repository", path: str, variant: str) -> None:
    """Store a WARC file's responses under a variant of their own, in place of any there.

    The stamp of a page that the archive does not hold whole says what is wrong with it.
    """
    before = repository.setting("revision")
    changes = repository.changes()
    by_digest: dict[str, str] = {}
    try:
        with open(path, "rb") as file:
            for entry in WARCIterator(file):
                if entry.rec_type in ("response", "resource", "revisit"):
                    _store(entry, variant, by_digest, repository, changes)
                    changes.write_if_due()
    except OSError as error:
        raise HtmlqsError(f"cannot read {path}: {error.strerror}") from None
    except (ArchiveLoadFailed, StatusAndHeadersParserException, EOFError, zlib.error):
        raise HtmlqsError(f"cannot read {path}: it is not a WARC file, or is damaged") from None
    changes.write()
    with repository.database.writing() as db:
        sql = "DELETE FROM pages WHERE variant IN (?, ?) AND revision <= ?"
        db.execute(sql, (variant, RAW + variant, before))


def _store(
    entry: Any, variant: str, by_digest: dict[str, str], repository: "Repository", changes: Changes
) -> None:
    about, http = entry.rec_headers, entry.http_headers
    url = _normalised(about.get_header("WARC-Target-URI", ""))
    if not url.startswith(("http:", "https:", "file:")):
        return
    lines = http.headers if http else [("Content-Type", entry.content_type or "")]
    headers = by_name(lines)
    status = (whole_number(http.get_statuscode()) or 0) if http else 200
    if status == 304:
        return
    target = _normalised(headers.get("location", ""), url) if status in REDIRECTS else ""
    body = entry.content_stream().read(MAX_PAGE_BYTES + 1)
    problem = _problem(entry, headers, body)
    digest = about.get_header("WARC-Payload-Digest", "")
    if entry.rec_type == "revisit":
        changes.write()
        copies = repository.copies(by_digest.get(digest, ""))
        first = copies.get(RAW + variant) or copies.get(variant)
        body = (first and repository.body(first)) or b""
        problem = "" if body else "the WARC file only refers to a copy in another"
    elif digest and not problem:
        by_digest[digest] = url
    content_type = headers.get("content-type", "")
    size = whole_number(headers.get("content-length")) if problem else len(body)
    record = Record(
        url, variant, target or url, status, content_type, size,
        http_time(headers.get("last-modified")), _time(about.get_header("WARC-Date", "")),
    )  # fmt: skip
    exchange = Exchange(kept(lines), [])
    succeeded = 200 <= status < 300
    if succeeded and is_html(content_type, body):
        changes.put(record._replace(stamp=problem), exchange, None if problem else pack(body))
        return
    changes.put(record, exchange)
    if succeeded and not problem:
        changes.put(record._replace(variant=RAW + variant), exchange, pack(body))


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
