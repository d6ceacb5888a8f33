"""The bytes of a WARC file, whether it is plain or gzipped, and in members of any size.

Most writers gzip each record by itself, so that reading can start at any record. `gzip a.warc`
makes one member of the whole file, and then reading can start only at the top.
"""

import re
import zlib
from collections import deque
from contextlib import suppress
from typing import BinaryIO

_GZIP = b"\x1f\x8b\x08"
_BETWEEN_RECORDS = b"\r\n\r\n(?=WARC/)"
_BLOCK = 2**14
#: How much is searched at a time for the start of a record, and how much it takes to know one.
_WINDOW = 2**16
_OPENING = 2**10


class Unzipped:
    """Reads a file from its present position, and knows where reading could start again."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._start = file.tell()
        self._input = file.read(_BLOCK)
        self._zipped = self._input.startswith(_GZIP)
        self._member = _new_member()
        self._given = 0
        #: For each member's end: how many bytes had been given, and its position in the file.
        self._ends: deque[tuple[int, int]] = deque()

    def tell(self) -> int:
        return self._given

    def read(self, size: int) -> bytes:
        """Up to `size` bytes, and none only at the end of the file. Raises `zlib.error`."""
        while True:
            self._input = self._input or self._file.read(_BLOCK)
            at_end = not self._input
            data = self._unzip(size) if self._zipped else self._take(size)
            if data or at_end:
                return data

    def position(self, given: int) -> int | None:
        """Where in the file the first `given` bytes end. None if that is within a member."""
        if not self._zipped:
            return self._start + given
        while self._ends and self._ends[0][0] < given:
            self._ends.popleft()
        return self._ends[0][1] if self._ends and self._ends[0][0] == given else None

    def _take(self, size: int) -> bytes:
        data, self._input = self._input[:size], self._input[size:]
        self._given += len(data)
        return data

    def _unzip(self, size: int) -> bytes:
        if self._member.eof:
            self._input = self._input.lstrip(b"\0")  # Padding, which gzip allows.
            if not self._input:
                return b""
            self._member = _new_member()
        data = self._member.decompress(self._input, size)
        self._given += len(data)
        if self._member.eof:
            self._input = self._member.unused_data
            self._ends.append((self._given, self._file.tell() - len(self._input)))
        else:
            self._input = self._member.unconsumed_tail
        return data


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
                if _new_member().decompress(opening, 5) == b"WARC/":
                    return least + found.start()
        least += _WINDOW


def _new_member() -> "zlib._Decompress":
    return zlib.decompressobj(16 + zlib.MAX_WBITS)
