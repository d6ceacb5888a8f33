"""Fetching pages on threads. Each goes through robots.txt, the cache's conditions and redirects.

The requests themselves are made by a `Sender`, here or on a cluster, which retries and throttles.
"""

import threading
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Protocol

from htmlqs.crawl.addresses import origin_of
from htmlqs.crawl.executor import Done
from htmlqs.crawl.http import cache as caching
from htmlqs.crawl.http.messages import Ask, Reply, Request, Response
from htmlqs.crawl.http.redirect import Astray, body_with_refresh, next_hop
from htmlqs.crawl.http.robots import Robots
from htmlqs.crawl.options import Options
from htmlqs.crawl.outcomes import LedOutside, Unreadable, check_status
from htmlqs.crawl.policy.credentials import Credentials
from htmlqs.repository import Repository
from htmlqs.repository.headers import by_name, http_time, kept, whole_number
from htmlqs.repository.records import (
    PRIVATE,
    PRIVATE_THEN_PUBLIC,
    PUBLIC,
    Exchange,
    Record,
)

_IDLE_SECONDS = 2.0


class Sends(Protocol):
    """A `Sender`, here or on the workers of a cluster."""

    def send(self, ask: Ask) -> Reply: ...

    def close(self) -> None: ...


class _Origin:
    """The requests that wait for one origin."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.queue: SimpleQueue[tuple[Request, Done] | None] = SimpleQueue()
        self.threads = self.unfinished = 0


class Fetcher:
    """Each origin has threads of its own, made as it gets busy, so a slow one delays no other."""

    def __init__(
        self,
        repository: Repository,
        credentials: Credentials,
        options: Options,
        is_fresh: Callable[[Record], bool],
        sender: Sends,
    ) -> None:
        self._credentials = credentials
        self._options = options
        self._robots = Robots(repository, credentials, is_fresh, self._fetch)
        self._sender = sender
        # A worker keeps to the limit itself, and is handed more so as not to wait for each.
        self._threads = options.connections * (4 if options.cluster else 1)
        self._hosts: dict[str, _Origin] = {}
        self._stopped = threading.Event()

    def submit(self, request: Request, done: Done) -> None:
        """`done` is given the `Response`, or the exception that came in its place."""
        host = self._host(request.url)
        with host.lock:
            host.unfinished += 1
            more = host.threads < min(host.unfinished, self._threads)
            host.threads += more
        host.queue.put((request, done))
        if more:
            threading.Thread(target=self._serve, args=(host,), daemon=True).start()

    def close(self) -> None:
        self._stopped.set()
        self._sender.close()
        for host in list(self._hosts.values()):
            for _ in range(host.threads):
                host.queue.put(None)

    def sitemaps(self, url: str) -> list[str]:
        """Those that the robots.txt of a named page's site lists."""
        return self._robots.sitemaps(url)

    def _host(self, url: str) -> _Origin:
        origin = origin_of(url)
        return self._hosts.get(origin) or self._hosts.setdefault(origin, _Origin())

    def _serve(self, host: _Origin) -> None:
        while not self._stopped.is_set():
            try:
                entry = host.queue.get(timeout=_IDLE_SECONDS)
            except Empty:
                with host.lock:
                    if host.unfinished < host.threads:
                        host.threads -= 1
                        return
                continue
            if entry:
                self._answer(host, *entry)

    def _answer(self, host: _Origin, request: Request, done: Done) -> None:
        result: Response | Exception
        try:
            result = self._fetch(request, self._options.robots)
        except Exception as error:
            result = error.with_traceback(None) if isinstance(error, Unreadable) else error
        with host.lock:
            host.unfinished -= 1
        done(result)

    def _fetch(self, request: Request, obey_robots: bool = False) -> Response:
        """Follow redirects to a response. Once an address is public, so must all after it be."""
        url, may_be_private, post = request.url, request.may_be_private, request.post
        variant = self._credentials.variant(url)
        held = request.exchange.headers if request.exchange else []
        redirects: list[tuple[int, str]] = []
        began_private, good_until = False, float("inf")
        cookies_sent = False
        cookies_set: list[str] = []
        while True:
            delay = self._robots.check(url, may_be_private) if obey_robots else 0
            known = request.stored and request.stored.record.final_url == url
            conditions = caching.conditions(by_name(held)) if known else {}
            # A plain copy never comes of credentials, even where a redirect leads to their site.
            personal = bool(variant and self._credentials.variant(url))
            headers = self._credentials.headers(url, personal) | conditions
            if request.headers and origin_of(url) == origin_of(request.url):
                headers = dict(request.headers) | headers
            now = time.time()
            ask = Ask(url, headers, personal, may_be_private, request.raw, delay, post)
            reply = self._sender.send(ask)
            cookies_sent |= reply.cookies != headers.get("Cookie", "")
            cookies_set += (
                v.partition("=")[0] for n, v in reply.lines if n.lower() == "set-cookie"
            )
            began_private |= reply.private
            may_be_private = reply.private
            if not (hop := next_hop(url, reply, redirects)):
                break
            if reply.status not in (301, 308) or "cache-control" in reply.headers:
                good_until = min(good_until, caching.expiry(reply.headers, now))
            redirects.append(hop)
            url = hop[1]
            post = post if reply.status in (307, 308) else None
            if post and origin_of(url) != origin_of(request.url):
                raise Astray("it asks for the POST to be sent on to another site")
            if request.follows and not request.follows(url):
                raise LedOutside
        cookies = cookies_sent, tuple(cookies_set)
        if reply.status == 304 and conditions and request.stored:
            lines = caching.updated(held, kept(reply.lines))
            expires = min(good_until, caching.expiry(by_name(lines), now))
            record = request.stored.record._replace(fetched=now, expires=expires)
            return Response(record, Exchange(lines, redirects), None, True, *cookies)
        check_status(reply.status)
        found, body = reply.headers, reply.body
        record = Record(
            request.url, variant, url, reply.status, found.get("content-type", ""),
            whole_number(found.get("content-length")) if body is None else len(body),
            http_time(found.get("last-modified")), now, min(good_until, caching.expiry(found, now)),
            reach=PRIVATE if reply.private else PRIVATE_THEN_PUBLIC if began_private else PUBLIC,
        )  # fmt: skip
        exchange = Exchange(kept(reply.lines), redirects)
        return Response(record, exchange, body_with_refresh(url, reply), False, *cookies)
