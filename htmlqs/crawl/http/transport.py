"""One HTTP request and its response.

requests supplies proxies, certificates and cookies. Those are worked out once for each origin, and
each request then goes straight to the adapter's pool: a `Session` would double its cost.
"""

import os
import time
from contextlib import suppress
from functools import lru_cache
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from requests import RequestException
from requests.adapters import HTTPAdapter
from requests.utils import get_environ_proxies, select_proxy
from urllib3 import Timeout, exceptions

from htmlqs.crawl.addresses import WEB, origin_of, without_user
from htmlqs.crawl.http.connections import Attempt, TimedOut, Watchdog, guarded, is_public
from htmlqs.crawl.http.cookies import Cookies, prepared
from htmlqs.crawl.http.framing import Overlong
from htmlqs.crawl.http.messages import PRODUCT, Ask, Post, Reply
from htmlqs.crawl.options import Options
from htmlqs.crawl.outcomes import Unreadable, Unusable
from htmlqs.errors import UsageError
from htmlqs.readers.sniffing import HEAD_BYTES
from htmlqs.readers.table import by_type, may_be_readable, reader_for
from htmlqs.repository.codings import Undecodable, Unfinished, decoded, decoded_start
from htmlqs.repository.headers import by_name, whole_number
from htmlqs.repository.records import MAX_PAGE_BYTES, TOO_LARGE

_HEADERS = {
    "User-Agent": f"{PRODUCT}/0.1",
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
    "Accept-Encoding": "gzip",
}
_CHUNK = 2**16
#: An unwanted body up to this size is read past, which costs less than a new connection.
_SMALL = 2**14
_OPEN_ORIGINS = 64


class CutOff(Unreadable):
    """The response ended early, so another try may do better."""


class _Route(NamedTuple):
    pool: Any
    proxied: bool
    #: For a proxy that is sent whole URLs, its own headers.
    forwarding: dict[str, str] | None


class Transport:
    def __init__(self, options: Options) -> None:
        self._seconds = options.timeout
        self._timeout = Timeout(options.timeout, options.timeout, options.timeout)
        self._proxy = options.proxy
        self._adapter = HTTPAdapter(_OPEN_ORIGINS, options.connections)
        self._route = lru_cache(_OPEN_ORIGINS)(self._find_route)
        self._watchdog = Watchdog()
        # What a server sets in answer to credentials is kept apart, and goes only where they go.
        self._jars = {False: Cookies(), True: Cookies()}

    def close(self) -> None:
        self._watchdog.close()
        self._route.cache_clear()
        self._adapter.close()

    def send(self, ask: Ask) -> Reply:
        """A body that outruns its Content-Length is asked for again, to be ended by closing."""
        try:
            return self._exchange(ask, trust_length=True)
        except Overlong:
            if ask.post:
                raise Unreadable("the response is longer than its Content-Length") from None
            return self._exchange(ask, trust_length=False)

    def _exchange(self, ask: Ask, trust_length: bool) -> Reply:
        url = without_user(ask.url)
        origin = origin_of(url)
        route = self._route(origin)
        headers = _HEADERS | ask.headers | (route.forwarding or {})
        if ask.post:
            headers = _post_headers(ask.post, origin) | headers
        if not trust_length:
            headers["Connection"] = "close"
        jar = self._jars[ask.personal]
        if cookies := jar.header(url, headers.get("Cookie", "")):
            headers["Cookie"] = cookies
        target = url if route.forwarding is not None else url[len(origin) :]
        deadline = time.monotonic() + self._seconds
        attempt = Attempt(target, deadline, ask.may_be_private, route.proxied, trust_length)
        if route.proxied:
            _check_before_proxy(attempt, origin)
        try:
            with self._watchdog.watching(attempt):
                response = route.pool.urlopen(
                    "POST" if ask.post else "GET", origin if route.proxied else "/",
                    body=ask.post.body if ask.post else None,
                    headers=headers, retries=False, redirect=False, assert_same_host=False,
                    timeout=self._timeout, preload_content=False, decode_content=False,
                )  # fmt: skip
                try:
                    lines = attempt.response.lines
                    found = by_name(lines)
                    body = _read(response, found, ask)
                finally:
                    if not response.isclosed():
                        response.close()
                    response.release_conn()
            if attempt.expired:  # A body that ends when its connection does looks whole once cut.
                raise TimeoutError
            if "set-cookie" in found:
                jar.learn(url, response)
            if body is not None and attempt.response.is_overlong:
                raise Overlong
            body = body and decoded(body, found.get("content-encoding", ""))
        except (exceptions.HTTPError, HTTPException, OSError, ValueError, Undecodable) as error:
            raise self._explain(error, attempt) from None
        return Reply(response.status, lines, found, body, attempt.private, cookies)

    def _find_route(self, origin: str) -> _Route:
        url = origin + "/"
        proxy = self._proxy or select_proxy(url, get_environ_proxies(url))
        if proxy and "://" not in proxy:
            proxy = f"http://{proxy}"
        bundle = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE")
        verify = bundle or os.environ.get("SSL_CERT_FILE") or True
        try:
            proxies = {"all": proxy} if proxy else {}
            pool: Any = self._adapter.get_connection_with_tls_context(
                prepared(url), verify, proxies
            )
            self._adapter.cert_verify(pool, url, verify, None)
        except (RequestException, exceptions.HTTPError, ValueError):
            if proxy:
                raise UsageError(
                    "the proxy must be a URL such as http://host:8080 (SOCKS needs PySocks)"
                ) from None
            raise Unusable("it is not a valid address") from None
        except OSError as error:
            raise UsageError(str(error)) from None
        pool.ConnectionCls = guarded(pool.ConnectionCls)
        if proxy and url.startswith("http:") and not proxy.lower().startswith("socks"):
            return _Route(pool, True, self._adapter.proxy_headers(proxy))
        return _Route(pool, bool(proxy), None)

    def _explain(self, error: Exception, attempt: Attempt) -> Unreadable:
        """In words of our own, since a library's may quote a password or a header."""
        if isinstance(error, exceptions.ProxyError | exceptions.NewConnectionError):
            return Unusable("the proxy could not be reached, or refused the request")
        if attempt.expired or isinstance(error, exceptions.TimeoutError | TimeoutError):
            return TimedOut(f"no whole response came within {self._seconds:g} s (--timeout)")
        if isinstance(error, exceptions.SSLError) and not attempt.sent:
            cause = error.args[0]
            detail = getattr(cause, "verify_message", None) or getattr(cause, "reason", cause)
            return Unusable(f"no secure connection could be made: {detail}")
        if type(error) is Undecodable:
            return Unreadable(str(error))
        if isinstance(error, ValueError) and not isinstance(error, HTTPException):
            return Unreadable("the request or its response is not valid HTTP")
        return CutOff("the response was cut off")


def _post_headers(post: Post, origin: str) -> dict[str, str]:
    """Sites check where a POST comes from. Another site is told only the page's origin."""
    headers = {"Content-Type": post.content_type} if post.content_type else {}
    sender = origin_of(post.page)
    if not post.page.startswith(WEB) or (sender.startswith("https") and origin.startswith("http:")):
        return headers | {"Origin": "null"}
    referrer = without_user(post.page) if sender == origin else sender + "/"
    return headers | {"Origin": sender, "Referer": referrer}


def _check_before_proxy(attempt: Attempt, origin: str) -> None:
    """A proxy makes the connection, so look first. A name that only it knows counts as public."""
    parts = urlsplit(origin)
    with suppress(OSError, UnicodeError):
        addresses = attempt.addresses(parts.hostname or "", parts.port or 80)
        attempt.private = not any(map(is_public, addresses))


def _read(response: Any, headers: dict[str, str], ask: Ask) -> bytes | None:
    """The body as it was sent, or None if it is not wanted."""
    content_type = headers.get("content-type", "")
    raw, length = ask.raw, response.length_remaining
    if response.status // 100 != 2 or not (raw or may_be_readable(content_type)):
        if length is not None and length <= _SMALL:
            response.drain_conn()
        return None
    parts = []
    if not (raw or by_type(content_type)):
        parts.append(head := response.read(HEAD_BYTES))
        head = decoded_start(head, headers.get("content-encoding", ""))
        if head and not reader_for(content_type, ask.url, head):
            return None
    if (whole_number(headers.get("content-length")) or 0) > MAX_PAGE_BYTES:
        raise Unreadable(TOO_LARGE)
    size = 0
    while not response.isclosed() and (part := response.read(_CHUNK)):
        parts.append(part)
        if (size := size + len(part)) > MAX_PAGE_BYTES:
            raise Unreadable(TOO_LARGE)
    body = b"".join(parts)
    unframed = length is None and not response.chunked
    if (length is not None and len(body) < length) or (unframed and not body and not raw):
        raise Unfinished
    return body
