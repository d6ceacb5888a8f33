"""Where one response ends and the next begins, in the cases that `http.client` gets wrong.

It takes `103 Early Hints` for the answer, so that the real one goes to the next request. It loses
all the headers after a malformed one. And it drops what comes past a wrong Content-Length.
"""

import re
import socket
from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from typing import Any

_MOST_INTERIM = 32
_MOST_STRAY_LINES = 100
#: What is no status line, no header, nor the rest of one, nor the empty line after them.
_is_stray = re.compile(rb"(?![!-9;-~]+:|[ \t\r\n]|HTTP/).").match
#: A server that said it would close has this many seconds to show that it has no more to send.
_CLOSING = 0.1
_PADDING = b"\0\t\n\r "


class Overlong(Exception):
    """More of a body came than its Content-Length promised."""


class _Head:
    """The lines of a response's head, less any that are malformed."""

    def __init__(self, file: Any) -> None:
        self._file = file
        self.close, self.flush = file.close, file.flush

    def readline(self, limit: int) -> bytes:
        for _ in range(_MOST_STRAY_LINES):
            line: bytes = self._file.readline(limit)
            if not line:
                break
            if not _is_stray(line):
                return line
        raise HTTPException("the head of the response is cut off")


class FramedResponse(HTTPResponse):
    """Without `trust_length`, a body runs until the server closes the connection."""

    def __init__(self, sock: Any, *args: Any, trust_length: bool = True, **kwargs: Any) -> None:
        super().__init__(sock, *args, **kwargs)
        self._sock = sock
        self._trust_length = trust_length
        self.is_overlong = False

    def begin(self) -> None:
        file, self.fp = self.fp, _Head(self.fp)  # type: ignore[assignment]
        for _ in range(_MOST_INTERIM):
            super().begin()
            if self.status >= 200:
                break
            self.headers = None  # type: ignore[assignment]
        else:
            raise HTTPException("no final response came")
        self.fp = file
        if self.status == 200 and not (self._trust_length or self.chunked):
            del self.headers["Content-Length"]
            self.length, self.will_close = None, True

    def _close_conn(self) -> None:
        if self.length == 0 and self.status >= 200 and (rest := self._unread()):
            rest = rest.lstrip(_PADDING)
            self.is_overlong = bool(rest) and not rest.startswith(b"HTTP/")
            shut(self._sock)
        super()._close_conn()  # type: ignore[misc]

    def _unread(self) -> bytes:
        with suppress(OSError):
            self._sock.settimeout(_CLOSING if self.will_close else 0)
            return self.fp.peek()
        return b""


def shut(sock: Any) -> None:
    """End a connection from any thread, under however many layers of TLS."""
    with suppress(OSError, TypeError):
        socket.socket.shutdown(getattr(sock, "socket", sock), socket.SHUT_RDWR)
