"""Where one response ends and the next begins, in the cases that `http.client` gets wrong.

It takes `103 Early Hints` for the answer, so that the real one goes to the next request. It loses
all the headers after a malformed one. And it drops what comes past a wrong Content-Length.
"""

import re
import socket
from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from io import BytesIO
from typing import Any

from htmlqs.repository.records import Headers

_MOST_INTERIM = 32
_MOST_LINES = 256
_LONGEST_LINE = 2**16
_SPACE = " \t\r\n"
_is_interim = re.compile(rb"\S+\s+1\d\d\s").match
_header = re.compile(r"([!-9;-~]+):(.*)", re.DOTALL).match
#: All that `http.client`, urllib3 and the cookie jar need. Their parser of headers is slow.
_PASSED_ON = frozenset(
    ("connection", "content-length", "keep-alive", "proxy-connection", "set-cookie",
     "transfer-encoding")
)  # fmt: skip
#: A server that said it would close has this many seconds to show that it has no more to send.
_CLOSING = 0.1
_PADDING = b"\0\t\n\r "


class Overlong(Exception):
    """More of a body came than its Content-Length promised."""


def _read_head(file: Any) -> tuple[bytes, Headers]:
    """A response's status line and its headers, less any lines that are malformed."""
    status_line = file.readline(_LONGEST_LINE)
    headers: Headers = []
    for _ in range(_MOST_LINES if status_line.startswith(b"HTTP/") else 0):
        line = file.readline(_LONGEST_LINE).decode("latin-1")
        if line in ("\r\n", "\n"):
            return status_line, headers
        if not line.endswith("\n"):
            break
        if found := _header(line):
            headers.append((found[1], found[2].strip(_SPACE).replace("\r", " ")))
        elif headers and line[0] in " \t":
            name, value = headers.pop()
            headers.append((name, f"{value} {line.strip(_SPACE)}".replace("\r", " ")))
    raise HTTPException("the head of the response is cut off, or is not HTTP")


class FramedResponse(HTTPResponse):
    """Without `trust_length`, a body runs until the server closes the connection."""

    def __init__(self, sock: Any, *args: Any, trust_length: bool = True, **kwargs: Any) -> None:
        super().__init__(sock, *args, **kwargs)
        self._sock = sock
        self._trust_length = trust_length
        self.is_overlong = False
        #: All its headers, in order.
        self.lines: Headers = []

    def begin(self) -> None:
        for _ in range(_MOST_INTERIM):
            status_line, self.lines = _read_head(self.fp)
            if not _is_interim(status_line):
                break
        else:
            raise HTTPException("no final response came")
        head = "".join(f"{n}: {v}\r\n" for n, v in self.lines if n.lower() in _PASSED_ON)
        file, self.fp = self.fp, BytesIO(status_line + head.encode("latin-1"))  # type: ignore[assignment]
        try:
            super().begin()
        finally:
            self.fp = file
        if self.status == 200 and not (self._trust_length or self.chunked):
            del self.headers["Content-Length"]
            self.length, self.will_close = None, True

    def _close_conn(self) -> None:
        if self.length == 0 and (rest := self._unread()):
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
