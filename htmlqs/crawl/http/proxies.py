"""Which proxy a request goes through, and the way through it: HTTP, HTTPS or SOCKS."""

from base64 import b64encode
from http.client import HTTPException
from importlib.util import find_spec
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies

from htmlqs.crawl.http.wire import Connection, time_left
from htmlqs.errors import UsageError

_PORTS = {"http": 80, "https": 443} | {f"socks{kind}": 1080 for kind in ("4", "4a", "5", "5h")}


class Proxy(NamedTuple):
    scheme: str
    host: str
    port: int
    user: str
    password: str

    @property
    def is_socks(self) -> bool:
        return self.scheme.startswith("socks")

    @property
    def headers(self) -> dict[str, str]:
        token = b64encode(f"{self.user}:{self.password}".encode()).decode()
        return {"Proxy-Authorization": f"Basic {token}"} if self.user else {}

    def tunnel(self, sock: Any, host: str, port: int, deadline: float) -> None:
        """Have the proxy join a socket, which is open to it, to a host."""
        target = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        connection = Connection(sock, f"https://{target}", False)
        connection.set_deadline(deadline)
        try:
            if connection.request("CONNECT", target, self.headers).status // 100 != 2:
                raise HTTPException
        except (OSError, HTTPException):
            sock.close()
            raise ConnectionRefusedError from None

    def socks_to(self, host: str, port: int, deadline: float) -> Any:
        import socks

        return socks.create_connection(
            (host, port), time_left(deadline),
            proxy_type=socks.SOCKS4 if "4" in self.scheme else socks.SOCKS5,
            proxy_addr=self.host, proxy_port=self.port, proxy_rdns=self.scheme[-1] in "ah",
            proxy_username=self.user or None, proxy_password=self.password or None,
        )  # fmt: skip


def proxy_for(origin: str, given: str | None) -> Proxy | None:
    """The proxy given, else the one that the environment names for this origin, if any."""
    if not given and getproxies():
        from requests.utils import get_environ_proxies, select_proxy

        given = select_proxy(origin, get_environ_proxies(origin))
    if not given:
        return None
    try:
        parts = urlsplit(given if "://" in given else f"http://{given}")
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        port = parts.port or _PORTS[parts.scheme]
        proxy = Proxy(parts.scheme, parts.hostname or "", port, user, password)
        if proxy.host and proxy.scheme in _PORTS and (not proxy.is_socks or find_spec("socks")):
            return proxy
    except (ValueError, KeyError):
        pass
    raise UsageError("the proxy must be a URL such as http://host:8080 (SOCKS needs PySocks)")
