"""HTTP/1.1 on one open socket, by the standard library's `http.client`.

The socket is read through one buffer that outlives each response, which adds three things that
`http.client` and the clients built on it lack. A deadline holds however slowly a server drips.
Interim responses, such as `103 Early Hints`, are passed over. And bytes that follow a response
are noticed, instead of being dropped or taken for the answer to the next request.
"""

import io
import re
import socket
import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from ssl import SSLWantReadError
from typing import Any

_BUFFER = 2**16
_MOST_INTERIM = 32
#: A server that said it would close has this many seconds to show that it has no more to send.
_CLOSING = 0.1
_PADDING = b"\0\t\n\r "
#: What is no header, nor the rest of one, nor the empty line after them.
_is_stray_line = re.compile(rb"(?![!-9;-~]+:|[ \t\r\n]|HTTP/).").match
_MOST_STRAY_LINES = 100


def time_left(deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return left


class _Socket(io.RawIOBase):
    """A socket as a raw file. With no deadline, a read takes only what has already come."""

    def __init__(self, sock: Any) -> None:
        self.sock = sock
        self.deadline: float | None = None
        self.at_end = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        self.sock.settimeout(time_left(self.deadline) if self.deadline else 0)
        try:
            count: int = self.sock.recv_into(buffer)
        except (BlockingIOError, SSLWantReadError):
            return None
        self.at_end = not count
        return count


class _Input(io.BufferedReader):
    """`http.client` closes its input after each response, and gives up on a malformed header."""

    in_head = False

    def close(self) -> None:
        pass

    def readline(self, size: int | None = -1, /) -> bytes:
        for _ in range(_MOST_STRAY_LINES):
            line = super().readline(size)
            if not (self.in_head and _is_stray_line(line)):
                return line
        raise HTTPException


class Connection:
    """`forwarding` is given for a proxy that is sent whole URLs, and holds its own headers."""

    def __init__(
        self, sock: Any, origin: str, private: bool, forwarding: dict[str, str] | None = None
    ) -> None:
        self.origin = origin
        self.private = private
        #: Whether the last response was read to its end, and the server expects another request.
        self.finished = False
        self._forwarding = forwarding
        self._raw = _Socket(sock)
        self._input = _Input(self._raw, _BUFFER)
        self._was_cut = False

    def set_deadline(self, deadline: float) -> None:
        self._raw.deadline = deadline

    def request(
        self, method: str, target: str, headers: dict[str, str], body: bytes | None = None
    ) -> HTTPResponse:
        """Send a request, and read the head of its final response."""
        self.finished = False
        host = self.origin.partition("//")[2]
        if self._forwarding is not None:
            target, headers = self.origin + target, headers | self._forwarding
        writer = HTTPConnection(host)
        writer.sock = self._raw.sock
        writer.sock.settimeout(time_left(self._raw.deadline or 0))
        writer.request(method, target, body, {"Host": host} | headers)
        self._input.in_head = True
        for _ in range(_MOST_INTERIM):
            response = HTTPResponse(self, method=method)  # type: ignore[arg-type]
            response.begin()
            if response.status >= 200 and not self._raw.at_end:
                self._input.in_head = False
                return response
        raise HTTPException

    def makefile(self, _: str) -> _Input:
        """What an `HTTPResponse` asks of its socket."""
        return self._input

    def finish(self, response: HTTPResponse) -> bool:
        """Call this after reading a body. False if more of it came than its length promised."""
        if self._was_cut:  # A body that ends when its connection does looks whole once cut.
            raise ConnectionAbortedError
        rest = self._waiting(_CLOSING if response.will_close else 0)
        self.finished = not (rest or response.will_close)
        rest = rest.lstrip(_PADDING)
        return response.chunked or not rest or rest.startswith(b"HTTP/")

    def is_reusable(self) -> bool:
        """Has the server neither closed it nor sent anything unasked?"""
        return not (self._waiting(0) or self._raw.at_end)

    def cut(self) -> None:
        """From any thread: end the wait of the one that is using it."""
        self._was_cut = True
        sock = self._raw.sock
        with suppress(OSError):
            socket.socket.shutdown(getattr(sock, "socket", sock), socket.SHUT_RDWR)

    def close(self) -> None:
        self._raw.sock.close()

    def _waiting(self, seconds: float) -> bytes:
        self._raw.deadline = time.monotonic() + seconds if seconds else None
        try:
            return self._input.peek()
        except OSError:
            self._raw.at_end = True
            return b""
