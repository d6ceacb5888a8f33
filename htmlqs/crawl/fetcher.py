"""Fetching pages on threads: robots.txt, redirects, retries and revalidation."""

import random
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty

from protego import Protego

from htmlqs.crawl import caching
from htmlqs.crawl.addresses import WEB, normalised, origin_of, without_fragment, without_user
from htmlqs.crawl.credentials import Credentials
from htmlqs.crawl.executor import Done
from htmlqs.crawl.hosts import MAX_WAIT, Host
from htmlqs.crawl.inflate import CutOff
from htmlqs.crawl.messages import Request, Response
from htmlqs.crawl.network import TimedOut
from htmlqs.crawl.options import Options
from htmlqs.crawl.outcomes import LedOutside, Refused, Unreadable, Unusable, check_status
from htmlqs.crawl.transport import PRODUCT, Ask, Reply, Transport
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
_PASSING = (408, 425, 429, 500, 502, 503, 504)
_NOT_NOW = (429, 503)
_FIRST_BACKOFF = 0.25
_SPARE_TRIES_EACH = 4
_IDLE_SECONDS = 2.0
_ROBOTS_BYTES = 512 * 1024


class _Astray(Unreadable):
    """Redirects lead nowhere."""


class Fetcher:
    """Each origin has threads of its own, made as it gets busy, so a slow one delays no other."""

    def __init__(
        self,
        repository: Repository,
        credentials: Credentials,
        options: Options,
        is_fresh: Callable[[Record], bool],
    ) -> None:
        self._repository = repository
        self._credentials = credentials
        self._options = options
        self._is_fresh = is_fresh
        self._transport = Transport(options)
        self._hosts: dict[str, Host] = {}
        self._stopped = threading.Event()

    def submit(self, request: Request, done: Done) -> None:
        """`done` is given the `Response`, or the exception that came in its place."""
        host = self._host(request.url)
        with host.lock:
            host.unfinished += 1
            more = host.threads < min(host.unfinished, self._options.connections)
            host.threads += more
        host.queue.put((request, done))
        if more:
            threading.Thread(target=self._serve, args=(host,), daemon=True).start()

    def close(self) -> None:
        self._stopped.set()
        self._transport.close()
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

    def _host(self, url: str) -> Host:
        origin = origin_of(url)
        return self._hosts.get(origin) or self._hosts.setdefault(
            origin, Host(self._options.connections, self._stopped)
        )

    def _serve(self, host: Host) -> None:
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

    def _answer(self, host: Host, request: Request, done: Done) -> None:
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
        url, may_be_private = request.url, request.may_be_private
        variant = self._credentials.variant(url)
        held = request.exchange.headers if request.exchange else []
        redirects: list[tuple[int, str]] = []
        began_private, good_until = False, float("inf")
        while True:
            if obey_robots and not self._robots(url, may_be_private).can_fetch(url, PRODUCT):
                raise Unreadable("robots.txt forbids it")
            known = request.stored and request.stored.record.final_url == url
            conditions = caching.conditions(by_name(held)) if known else {}
            # A plain copy never comes of credentials, even where a redirect leads to their site.
            personal = bool(variant and self._credentials.variant(url))
            headers = self._credentials.headers(url, personal) | conditions
            now = time.time()
            reply = self._persist(Ask(url, headers, personal, may_be_private, request.raw))
            began_private |= reply.private
            may_be_private = reply.private
            if reply.status not in REDIRECTS or "location" not in reply.headers:
                break
            if reply.status not in (301, 308) or "cache-control" in reply.headers:
                good_until = min(good_until, caching.expiry(reply.headers, now))
            url = _target(url, reply.headers["location"], redirects)
            redirects.append((reply.status, url))
            if request.follows and not request.follows(url):
                raise LedOutside
        if reply.status == 304 and conditions and request.stored:
            lines = caching.updated(held, kept(reply.lines))
            expires = min(good_until, caching.expiry(by_name(lines), now))
            record = request.stored.record._replace(fetched=now, expires=expires)
            return Response(record, Exchange(lines, redirects), None, unchanged=True)
        check_status(reply.status)
        found, body = reply.headers, reply.body
        record = Record(
            request.url, variant, url, reply.status, found.get("content-type", ""),
            whole_number(found.get("content-length")) if body is None else len(body),
            http_time(found.get("last-modified")), now, min(good_until, caching.expiry(found, now)),
            reach=PRIVATE if reply.private else PRIVATE_THEN_PUBLIC if began_private else PUBLIC,
        )  # fmt: skip
        return Response(record, Exchange(kept(reply.lines), redirects), body)

    def _persist(self, ask: Ask) -> Reply:
        """One request, tried again after a failure that may pass. A timeout gets one more try."""
        host = self._host(ask.url)
        tries = timeouts = 0
        spare = _SPARE_TRIES_EACH * self._options.retries
        answers = host.answers
        while True:
            tries += 1
            last = tries > self._options.retries
            backoff = _FIRST_BACKOFF * 2 ** min(tries - 1, 8) * random.uniform(0.75, 1.25)
            try:
                with host.slots:
                    host.wait_turn()
                    reply = self._transport.get(ask)
            except (CutOff, TimedOut, Unusable) as failure:
                timeouts += isinstance(failure, TimedOut)
                if last or timeouts > 1 or (isinstance(failure, Unusable) and not host.answers):
                    host.set_back(failure)
                    raise
                if tries > 1:  # The first may only have met a connection that had been let go.
                    host.sleep(backoff)
                continue
            if reply.status not in _PASSING:
                host.answered()
                return reply
            asked = _retry_after(reply)
            if asked is not None or reply.status == 429:
                host.pause(asked or backoff)
            if reply.status == 429 and spare and host.answers > answers:
                # Other pages got through a rate limit, so this one's turn will come.
                tries, spare, answers, last = tries - 1, spare - 1, host.answers, False
            if last or (asked or 0) > MAX_WAIT:
                if reply.status in _NOT_NOW:
                    host.set_back(Unreadable(f"status {reply.status}"))
                return reply
            host.sleep(backoff)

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

    def _read_robots(self, host: Host, origin: str, may_be_private: bool) -> Protego | Unreadable:
        body = None
        try:
            request = Request(f"{origin}/robots.txt", may_be_private, raw=True)
            body = self._robots_file(request)
        except Refused:
            raise  # Another link to this site may be allowed.
        except Unusable as failure:
            return failure
        except Unreadable as failure:
            denied = failure.http_status in (401, 403, 451)
            if not (denied or isinstance(failure, _Astray)):
                return Unreadable(f"the site's robots.txt could not be read: {failure}")
        rules = Protego.parse((body or b"")[:_ROBOTS_BYTES].decode("utf-8-sig", "replace"))
        if self._options.robots:
            rate = rules.request_rate(PRODUCT)
            spacing = rate.seconds / rate.requests if rate and rate.requests else 0
            host.delay = max(0, rules.crawl_delay(PRODUCT) or 0, spacing)
            host.pause(host.delay)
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


def _retry_after(reply: Reply) -> float | None:
    text = reply.headers.get("retry-after")
    if (seconds := whole_number(text)) is not None or (until := http_time(text)) is None:
        return seconds
    return max(0, until - (http_time(reply.headers.get("date")) or time.time()))
