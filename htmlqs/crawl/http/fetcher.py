"""Fetching pages on threads: robots.txt, redirects and revalidation."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Protocol

from protego import Protego

from htmlqs.crawl.addresses import WEB, normalised, origin_of, without_fragment, without_user
from htmlqs.crawl.executor import Done
from htmlqs.crawl.http import cache as caching
from htmlqs.crawl.http.messages import Request, Response
from htmlqs.crawl.http.transport import PRODUCT, Ask, Reply
from htmlqs.crawl.options import Options
from htmlqs.crawl.outcomes import LedOutside, Refused, Unreadable, Unusable, check_status
from htmlqs.crawl.policy.credentials import Credentials
from htmlqs.repository import Repository
from htmlqs.repository.headers import REDIRECTS, by_name, http_time, kept, whole_number
from htmlqs.repository.records import (
    PRIVATE,
    PRIVATE_THEN_PUBLIC,
    PUBLIC,
    RAW,
    Exchange,
    Record,
    pack,
)

_MAX_REDIRECTS = 20
_IDLE_SECONDS = 2.0
_ROBOTS_BYTES = 512 * 1024


class _Astray(Unreadable):
    """Redirects lead nowhere."""


class Sends(Protocol):
    """A `Sender`, here or on the workers of a cluster."""

    def send(self, ask: Ask) -> Reply: ...

    def close(self) -> None: ...


class _Origin:
    """The requests that wait for one origin, and its rules."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.queue: SimpleQueue[tuple[Request, Done] | None] = SimpleQueue()
        self.threads = self.unfinished = 0
        self.reading_robots = threading.Lock()
        #: Once robots.txt has been asked for: its rules, or why it could not be read.
        self.robots: Protego | Unreadable | None = None
        self.delay = 0.0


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
        self._repository = repository
        self._credentials = credentials
        self._options = options
        self._is_fresh = is_fresh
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
        urls = []
        with suppress(Unreadable):
            for written in self._robots(url, may_be_private=True).sitemaps:
                with suppress(ValueError):
                    urls.append(without_fragment(normalised(written, url)))
        return [url for url in urls if url.startswith(WEB)]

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

    def _fetch(self, request: Request, obey_robots: bool) -> Response:
        """Follow redirects to a response. Once an address is public, so must all after it be."""
        url, may_be_private, post = request.url, request.may_be_private, request.post
        variant = self._credentials.variant(url)
        held = request.exchange.headers if request.exchange else []
        redirects: list[tuple[int, str]] = []
        began_private, good_until = False, float("inf")
        cookies_sent = False
        cookies_set: list[str] = []
        while True:
            if obey_robots and not self._robots(url, may_be_private).can_fetch(url, PRODUCT):
                raise Refused("robots.txt forbids it")
            known = request.stored and request.stored.record.final_url == url
            conditions = caching.conditions(by_name(held)) if known else {}
            # A plain copy never comes of credentials, even where a redirect leads to their site.
            personal = bool(variant and self._credentials.variant(url))
            headers = self._credentials.headers(url, personal) | conditions
            if request.headers and origin_of(url) == origin_of(request.url):
                headers = dict(request.headers) | headers
            now, delay = time.time(), self._host(url).delay
            ask = Ask(url, headers, personal, may_be_private, request.raw, delay, post)
            reply = self._sender.send(ask)
            cookies_sent |= reply.cookies != headers.get("Cookie", "")
            cookies_set += (
                v.partition("=")[0] for n, v in reply.lines if n.lower() == "set-cookie"
            )
            began_private |= reply.private
            may_be_private = reply.private
            if reply.status not in REDIRECTS or "location" not in reply.headers:
                break
            if reply.status not in (301, 308) or "cache-control" in reply.headers:
                good_until = min(good_until, caching.expiry(reply.headers, now))
            url = _target(url, reply.headers["location"], redirects)
            redirects.append((reply.status, url))
            post = post if reply.status in (307, 308) else None
            if post and origin_of(url) != origin_of(request.url):
                raise _Astray("it asks for the POST to be sent on to another site")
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
        return Response(record, Exchange(kept(reply.lines), redirects), body, False, *cookies)

    def _robots(self, url: str, may_be_private: bool) -> Protego:
        """The site's rules. While they cannot be read, nothing on it may be (RFC 9309)."""
        host = self._host(url)
        if host.robots is None:
            with host.reading_robots:
                if host.robots is None:
                    host.robots = self._read_robots(host, origin_of(url), may_be_private)
        if isinstance(host.robots, Unreadable):
            raise type(host.robots)(str(host.robots))
        return host.robots

    def _read_robots(
        self, host: _Origin, origin: str, may_be_private: bool
    ) -> Protego | Unreadable:
        body = None
        try:
            request = Request(f"{origin}/robots.txt", may_be_private, raw=True)
            body = self._robots_file(request)
        except Refused:
            raise  # Another link to this site may be allowed.
        except Unusable as failure:
            return failure
        except Unreadable as failure:
            status = failure.http_status or 0
            denied = status // 100 == 4 and status not in (408, 425, 429)
            if not (denied or isinstance(failure, _Astray)):
                return Unreadable(f"the site's robots.txt could not be read: {failure}")
        rules = Protego.parse((body or b"")[:_ROBOTS_BYTES].decode("utf-8-sig", "replace"))
        if self._options.robots:
            rate = rules.request_rate(PRODUCT)
            spacing = rate.seconds / rate.requests if rate and rate.requests else 0
            host.delay = max(0, rules.crawl_delay(PRODUCT) or 0, spacing)
        return rules

    def _robots_file(self, request: Request) -> bytes | None:
        """It is kept and revalidated as a page is."""
        variant = RAW + self._credentials.variant(request.url)
        stored = self._repository.copies(request.url).get(variant)
        body = self._repository.body(stored) if stored else None
        if stored and body is not None:
            if self._is_fresh(stored.record):
                return body
            request = request._replace(stored=stored, exchange=self._repository.exchange(stored))
        got = self._fetch(request, obey_robots=False)
        record, changes = got.record._replace(variant=variant), self._repository.changes()
        if stored and got.unchanged:
            changes.confirm(stored, record, got.exchange)
        elif (body := got.body) is not None:
            changes.put(record, got.exchange, pack(body))
        changes.write()
        return body


def _target(url: str, location: str, redirects: list[tuple[int, str]]) -> str:
    with suppress(UnicodeError):  # Headers are read as Latin-1, but browsers take this as UTF-8.
        location = location.encode("latin-1").decode()
    try:
        target = without_user(without_fragment(normalised(location, url)))
    except ValueError:
        raise _Astray("it redirects to an address that is not valid") from None
    if not target.startswith(WEB):
        raise _Astray("it redirects away from the web, and may not open a local file")
    # A page may be passed twice: the first visit can have set a cookie.
    if len(redirects) >= _MAX_REDIRECTS or [to for _, to in redirects].count(target) > 1:
        raise _Astray("its redirects go round in a loop, or on too long")
    return target
