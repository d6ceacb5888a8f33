"""Decompression that notices a cut-off stream and stops at the limit of a page's size."""

import zlib

from htmlqs.crawl.outcomes import Unreadable
from htmlqs.repository.records import MAX_PAGE_BYTES, TOO_LARGE

GZIP_MARK = b"\x1f\x8b"
CUT_OFF = "the response was cut off"
_STEP = 2**20


class CutOff(Unreadable):
    """The body ended early, so another try may do better."""


def inflate(data: bytes) -> bytes:
    """The content of gzip, zlib or bare deflate data."""
    parts: list[bytes] = []
    stream = _stream(data)
    size = 0
    try:
        while True:
            parts.append(stream.decompress(data, _STEP))
            size += len(parts[-1])
            if size > MAX_PAGE_BYTES:
                raise Unreadable(TOO_LARGE)
            if stream.eof:
                data = stream.unused_data
                if not data.startswith(GZIP_MARK):
                    return b"".join(parts)
                stream = _stream(data)
            elif not (data := stream.unconsumed_tail) and not parts[-1]:
                raise CutOff(CUT_OFF)
    except zlib.error:
        raise Unreadable("its compressed body is damaged") from None


def inflate_start(data: bytes, size: int) -> bytes:
    try:
        return _stream(data).decompress(data, size)
    except zlib.error:
        return b""


def _stream(data: bytes) -> "zlib._Decompress":
    wrapped = data.startswith(GZIP_MARK) or (
        data[:1] == b"x" and int.from_bytes(data[:2]) % 31 == 0
    )
    return zlib.decompressobj(32 + zlib.MAX_WBITS if wrapped else -zlib.MAX_WBITS)
