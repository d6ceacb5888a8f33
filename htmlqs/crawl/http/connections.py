"""Opening connections, with the guard on private addresses, and keeping them for the next request.

The guard checks the very address that is connected to, so a name that resolves differently from
one moment to the next gains nothing.
"""

import os
import socket
import ssl
import threading
from contextlib import suppress
from functools import cached_property, lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any
from urllib.parse import urlsplit

from htmlqs.crawl.http.proxies import Proxy, proxy_for
from htmlqs.crawl.http.wire import Connection, time_left
from htmlqs.crawl.outcomes import Refused, Unreadable, Unusable
from htmlqs.errors import UsageError

_NAT64 = ip_network("64:ff9b::/96")
_ALSO_PRIVATE = ip_network("::/96"), ip_network("fec0::/10"), ip_network("64:ff9b:1::/48")
#: Idle connections are kept to this many origins, those last used.
_OPEN_ORIGINS = 64
_BUNDLES = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE")


def resolve(host: str, port: int) -> list[str]:
    return [str(entry[4][0]) for entry in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if any(ip in network for network in _ALSO_PRIVATE):
            return False
        ip = ip.ipv4_mapped or ip.sixtofour or (ip_address(ip.packed[12:]) if ip in _NAT64 else ip)
    return ip.is_global and not ip.is_multicast


class Connections:
    """A run's connections, for any number of threads. Each is lent for one request at a time."""

    def __init__(self, proxy: str | None) -> None:
        self._proxy_for = lru_cache(_OPEN_ORIGINS)(lambda origin: proxy_for(origin, proxy))
        self._lock = threading.Lock()
        self._idle: dict[str, list[Connection]] = {}
        self._lent: set[Connection] = set()
        self._closed = False

    def take(self, origin: str, may_be_private: bool, deadline: float) -> Connection:
        """Raises `TimeoutError` at the deadline, which also holds for all use of the connection."""
        while connection := self._take_idle(origin):
            if (may_be_private or not connection.private) and connection.is_reusable():
                break
            connection.close()
        else:
            connection = self._open(origin, may_be_private, deadline)
        connection.set_deadline(deadline)
        with self._lock:
            self._lent.add(connection)
            if self._closed:
                connection.cut()
        return connection

    def give_back(self, connection: Connection) -> None:
        surplus = [connection]
        with self._lock:
            self._lent.remove(connection)
            if connection.finished and not self._closed:
                idle = self._idle
                idle[connection.origin] = [*idle.pop(connection.origin, ()), connection]
                surplus = idle.pop(next(iter(idle))) if len(idle) > _OPEN_ORIGINS else []
        for each in surplus:
            each.close()

    def close(self) -> None:
        """Close them all, which ends the requests under way."""
        with self._lock:
            self._closed = True
            for connection in self._lent:
                connection.cut()
            while self._idle:
                for connection in self._idle.popitem()[1]:
                    connection.close()

    def _take_idle(self, origin: str) -> Connection | None:
        with self._lock:
            return idle.pop() if (idle := self._idle.get(origin)) else None

    def _open(self, origin: str, may_be_private: bool, deadline: float) -> Connection:
        parts = urlsplit(origin)
        secure = parts.scheme == "https"
        host, port = parts.hostname or "", parts.port or (443 if secure else 80)
        forwarding = None
        if proxy := self._proxy_for(origin):
            private = False
            # The proxy connects, so look first. A name that only it knows counts as public.
            with suppress(Unusable):
                private = not any(map(is_public, _addresses(host, port, may_be_private)))
            sock = self._through(proxy, host, port, secure, deadline)
            forwarding = None if secure or proxy.is_socks else proxy.headers
        else:
            sock, address = _connected(_addresses(host, port, may_be_private), port, deadline)
            private = not is_public(address)
        if secure:
            sock = self._secured(sock, host, deadline)
        return Connection(sock, origin, private, forwarding)

    def _through(self, proxy: Proxy, host: str, port: int, secure: bool, deadline: float) -> Any:
        try:
            if proxy.is_socks:
                return proxy.socks_to(host, port, deadline)
            sock = socket.create_connection((proxy.host, proxy.port), time_left(deadline))
            if proxy.scheme == "https":
                sock = self._secured(sock, proxy.host, deadline)
            if secure:
                proxy.tunnel(sock, host, port, deadline)
        except (OSError, UnicodeError):
            raise Unusable("the proxy could not be reached, or refused the request") from None
        return sock

    def _secured(self, sock: Any, host: str, deadline: float) -> Any:
        host = host.rstrip(".")
        try:
            sock.settimeout(time_left(deadline))
            if not isinstance(sock, ssl.SSLSocket):
                return self._tls.wrap_socket(sock, server_hostname=host)
            from urllib3.util.ssltransport import SSLTransport

            return SSLTransport(sock, self._tls, host)  # TLS within that of an https proxy.
        except Exception as error:
            sock.close()
            if isinstance(error, ssl.SSLError):
                detail = getattr(error, "verify_message", None) or error.reason
                raise Unusable(f"no secure connection could be made: {detail}") from None
            raise

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        import certifi

        bundle = next(filter(None, map(os.environ.get, _BUNDLES)), None) or certifi.where()
        try:
            place = {"capath" if os.path.isdir(bundle) else "cafile": bundle}
            context = ssl.create_default_context(ssl.Purpose.SERVER_AUTH, **place)
        except OSError as error:
            raise UsageError(f"cannot read certificates from {bundle}: {error.strerror}") from None
        context.set_alpn_protocols(["http/1.1"])
        return context


def _addresses(host: str, port: int, may_be_private: bool) -> list[str]:
    """Those of a host's addresses that a request may go to."""
    try:
        found = resolve(host, port)
    except (OSError, UnicodeError):
        raise Unusable(f"the host {host} was not found") from None
    if allowed := [address for address in found if may_be_private or is_public(address)]:
        return allowed
    name = f"[{host}]" if ":" in host else host
    raise Refused(
        f"{name} is a private address, which was not named and which no private page links to; "
        f"--allow {name} opens it"
    )


def _connected(addresses: list[str], port: int, deadline: float) -> tuple[socket.socket, str]:
    """A socket to the first address that answers. Each has an equal share of the time left."""
    failure: TimeoutError | Unreadable = TimeoutError()
    for tried, address in enumerate(addresses):
        try:
            share = time_left(deadline) / (len(addresses) - tried)
            sock = socket.create_connection((address, port), share)
        except TimeoutError:
            continue
        except OSError as error:
            failure = Unusable((error.strerror or "no connection").lower())
            continue
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return sock, address
    raise failure
