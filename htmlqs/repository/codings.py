"""Undoing a body's Content-Encoding: gzip, deflate, brotli or zstd, from the web or a WARC file.

The decompressors are driven here, a piece at a time, for two reasons. A body that unpacks past the
limit of a page's size must be stopped early. And a cut-off stream must be an error, where urllib3
and warcio return the part that they got as if it were all.
"""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress

import zstandard

from htmlqs.repository.records import MAX_PAGE_BYTES, TOO_LARGE

GZIP_MARK = b"\x1f\x8b"
_DAMAGED = "its compressed body is damaged"
_PIECE = 2**20
#: zstd takes no limit on its output, but this much input can give at most 32 MiB.
_ZSTD_STEP = 2**10


class Undecodable(Exception):
    """The message says what is wrong with the body."""


class Unfinished(Undecodable):
    """The compressed stream stops before its end."""

    def __init__(self) -> None:
        super().__init__("its compressed body is cut off")


def decoded(body: bytes, content_encoding: str) -> bytes:
    """The content of a body. Unknown codings, such as `utf-8`, are ignored as browsers do."""
    for coding in _codings(content_encoding):
        pieces, size = [], 0
        for piece in coding(body) if body else ():
            pieces.append(piece)
            if (size := size + len(piece)) > MAX_PAGE_BYTES:
                raise Undecodable(TOO_LARGE)
        body = b"".join(pieces)
    return body


def decoded_start(start: bytes, content_encoding: str) -> bytes:
    """What can be read of a body from its first bytes, which may be nothing."""
    for coding in _codings(content_encoding):
        pieces, start = coding(start), b""
        with suppress(Undecodable):
            while len(start) < _PIECE and (piece := next(pieces, None)) is not None:
                start += piece
    return start


def _zlib(data: bytes) -> Iterator[bytes]:
    """Servers call all three of gzip, zlib and bare deflate data by either name."""
    is_zlib = data[:1] == b"x" and int.from_bytes(data[:2]) % 31 == 0
    bits = 32 + zlib.MAX_WBITS if is_zlib or data.startswith(GZIP_MARK) else -zlib.MAX_WBITS
    stream = zlib.decompressobj(bits)
    try:
        while True:
            yield (piece := stream.decompress(data, _PIECE))
            if stream.eof:
                if not (data := stream.unused_data).startswith(GZIP_MARK):
                    return
                stream = zlib.decompressobj(bits)
            elif not (data := stream.unconsumed_tail) and not piece:
                raise Unfinished
    except zlib.error:
        raise Undecodable(_DAMAGED) from None


def _brotli(data: bytes) -> Iterator[bytes]:
    import brotli

    stream = brotli.Decompressor()
    try:
        while not stream.is_finished():
            piece = stream.process(data, output_buffer_limit=_PIECE)
            if not piece and not stream.is_finished():
                raise Unfinished
            yield piece
            data = b""
    except brotli.error:
        raise Undecodable(_DAMAGED) from None


def _zstd(data: bytes) -> Iterator[bytes]:
    decompressor = zstandard.ZstdDecompressor()
    stream, at = decompressor.decompressobj(), 0
    try:
        while at < len(data):
            if stream.eof:
                stream = decompressor.decompressobj()
            step = data[at : at + _ZSTD_STEP]
            yield stream.decompress(step)
            at += len(step) - len(stream.unused_data)
    except zstandard.ZstdError:
        raise Undecodable(_DAMAGED) from None
    if not stream.eof:
        raise Unfinished


_CODINGS = {"gzip": _zlib, "x-gzip": _zlib, "deflate": _zlib, "br": _brotli, "zstd": _zstd}
_UNREAD = ("compress", "x-compress", "dcb", "dcz")
_MOST_CODINGS = 5


def _codings(content_encoding: str) -> list[Callable[[bytes], Iterator[bytes]]]:
    """In the order in which to undo them."""
    names = [name.strip() for name in reversed(content_encoding.lower().split(","))]
    if len(names) > _MOST_CODINGS or any(name in _UNREAD for name in names):
        raise Undecodable("it is compressed in a way that cannot be read")
    return [_CODINGS[name] for name in names if name in _CODINGS]
