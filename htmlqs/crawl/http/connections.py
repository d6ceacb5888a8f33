"""Connections that check the address they reach, and that a deadline can cut.

The check is made on the very address that is connected to, so a name that resolves differently
from one moment to the next gains nothing.
"""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from urllib3.connection import HTTPConnection
from urllib3.util.connection import allowed_gai_family, create_connection

from htmlqs.crawl.http.framing import FramedResponse, shut
from htmlqs.crawl.outcomes import Refused, Unreadable, Unusable

_NAT64 = ip_network("64:ff9b::/96")
_ALSO_PRIVATE = ip_network("::/96"), ip_network("fec0::/10"), ip_network("64:ff9b:1::/48")


class TimedOut(Unreadable):
    """The deadline passed."""


def resolve(host: str, port: int) -> list[str]:
    found = socket.getaddrinfo(host, port, allowed_gai_family(), socket.SOCK_STREAM)
    return [str(entry[4][0]) for entry in found]


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if any(ip in network for network in _ALSO_PRIVATE):
            return False
        ip = ip.ipv4_mapped or ip.sixtofour or (ip_address(ip.packed[12:]) if ip in _NAT64 else ip)
    return ip.is_global and not ip.is_multicast


class Attempt:
    """One request on one thread, as its connection and the watchdog see it."""

    response: FramedResponse

    def __init__(
        self, target: str, deadline: float, may_be_private: bool, proxied: bool, trust_length: bool
    ) -> None:
        #: What the request line asks for. urllib3 would escape it again if it has a stray `%`.
        self.target = target
        self.trust_length = trust_length
        self.deadline = deadline
        self.may_be_private = may_be_private
        self.proxied = proxied
        self.private = self.expired = self.sent = False
        self.socket: Any = None

    def addresses(self, host: str, port: int) -> list[str]:
        """Those of a host's addresses that this request may go to."""
        found = resolve(host.strip("[]"), port)
        if self.may_be_private:
            return found
        if public := list(filter(is_public, found)):
            return public
        raise Refused(
            f"{host} is a private address, which was not named and which no private page links to; "
            f"--allow {host} opens it"
        )

    def cut(self) -> None:
        self.expired = True
        shut(self.socket)


class _Current(threading.local):
    attempt: Attempt


_current = _Current()


class Watchdog:
    """Cuts requests at their deadline, which a socket's timeout cannot do to a dripping server."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._attempts: set[Attempt] = set()
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def watching(self, attempt: Attempt) -> Iterator[None]:
        _current.attempt = attempt
        with self._lock:
            self._attempts.add(attempt)
        try:
            yield
        finally:
            with self._lock:
                self._attempts.discard(attempt)

    def close(self) -> None:
        self._closed.set()

    def _watch(self) -> None:
        closed = False
        while not closed:
            closed = self._closed.wait(0.1)
            with self._lock:
                for attempt in self._attempts:
                    if closed or attempt.deadline < time.monotonic():
                        attempt.cut()


class _Guarded(HTTPConnection):
    _private = False

    def _new_conn(self) -> socket.socket:
        attempt = _current.attempt
        if attempt.proxied:
            attempt.socket = connected = super()._new_conn()
            return connected
        try:
            addresses = attempt.addresses(self._dns_host, self.port)
        except (OSError, UnicodeError):
            raise Unusable(f"the host {self.host} was not found") from None
        failure: Unreadable = TimedOut("the connection timed out")
        for left, address in zip(range(len(addresses), 0, -1), addresses, strict=True):
            timeout = max(0.001, (attempt.deadline - time.monotonic()) / left)
            try:
                connected = create_connection(
                    (address, self.port), timeout, socket_options=self.socket_options
                )
            except TimeoutError:
                continue
            except OSError as error:
                failure = Unusable((error.strerror or "no connection").lower())
                continue
            connected.settimeout(max(0.001, attempt.deadline - time.monotonic()))
            self._private = not is_public(address)
            return connected
        raise failure

    def request(self, method: str, url: str, *args: Any, **kwargs: Any) -> None:
        if self._private and not _current.attempt.may_be_private:
            self.close()  # Kept alive from a request that was allowed here.
        super().request(method, _current.attempt.target, *args, **kwargs)

    def response_class(self, *args: Any, **kwargs: Any) -> FramedResponse:  # type: ignore[override]
        attempt = _current.attempt
        attempt.response = FramedResponse(*args, trust_length=attempt.trust_length, **kwargs)
        return attempt.response

    def getresponse(self) -> Any:
        attempt = _current.attempt
        attempt.socket, attempt.sent = self.sock, True
        attempt.private |= self._private
        return super().getresponse()


@cache
def guarded(kind: type) -> type:
    """A kind of urllib3 connection, with the guard and the deadline."""
    if issubclass(kind, _Guarded):
        return kind
    return _Guarded if kind is HTTPConnection else type(kind.__name__, (_Guarded, kind), {})
