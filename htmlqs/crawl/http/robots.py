"""robots.txt (RFC 9309): which pages a site lets us fetch, how fast, and where its sitemaps are.

A site that has no such file has no rules. While its file cannot be read, nothing on it may be.
"""

import re
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from protego import Protego

from htmlqs.crawl.addresses import WEB, origin_of
from htmlqs.crawl.http.messages import FORBIDDEN, PRODUCT, Request, Response
from htmlqs.crawl.http.redirect import Astray
from htmlqs.crawl.outcomes import Refused, Unreadable, Unusable
from htmlqs.crawl.policy.credentials import Credentials
from htmlqs.repository import Repository
from htmlqs.repository.records import RAW, Record, pack
from htmlqs.urls import normalise, without_fragment

_MAX_BYTES = 512 * 1024
#: No copy is used for more seconds than this, whatever its headers say.
_MAX_AGE = 24 * 3600
_GROUP = r"(?i)\s*user[- ]?agent\s*[:\s]\s*([a-z][\w-]*)"


class _Site(NamedTuple):
    #: Or why they could not be read.
    rules: Protego | Unreadable
    expires: float


class Robots:
    """Each site's rules, read when first needed, for any number of threads."""

    def __init__(
        self,
        repository: Repository,
        credentials: Credentials,
        is_fresh: Callable[[Record], bool],
        fetch: Callable[[Request], Response],
    ) -> None:
        self._repository = repository
        self._credentials = credentials
        self._is_fresh = is_fresh
        self._fetch = fetch
        self._sites: dict[str, _Site] = {}
        self._reading: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def check(self, url: str, may_be_private: bool) -> float:
        """Refuse a page that is forbidden. Else give the seconds to keep between requests."""
        rules = self._rules(origin_of(url), may_be_private)
        if not rules.can_fetch(url, PRODUCT):
            raise Refused(FORBIDDEN)
        rate = rules.request_rate(PRODUCT)
        spacing = rate.seconds / rate.requests if rate and rate.requests else 0
        return max(0, rules.crawl_delay(PRODUCT) or 0, spacing)

    def sitemaps(self, url: str) -> list[str]:
        """Those that the site of a named page lists."""
        with suppress(Unreadable):
            urls = [normalise(each, url) for each in self._rules(origin_of(url), True).sitemaps]
            return [without_fragment(each) for each in urls if each and each.startswith(WEB)]
        return []

    def _rules(self, origin: str, may_be_private: bool) -> Protego:
        with self._reading[origin]:
            site = self._sites.get(origin)
            if not site or site.expires < time.time():
                new = self._read(origin, may_be_private)
                if site and isinstance(new.rules, Unreadable):
                    new = new._replace(rules=site.rules)
                site = self._sites[origin] = new
        if isinstance(site.rules, Unreadable):
            raise type(site.rules)(str(site.rules))
        return site.rules

    def _read(self, origin: str, may_be_private: bool) -> _Site:
        body, fetched = b"", time.time()
        try:
            body, fetched = self._file(Request(f"{origin}/robots.txt", may_be_private, raw=True))
        except Refused:
            raise  # Another link to this site may be allowed.
        except Unusable as failure:
            return _Site(failure, fetched + _MAX_AGE)
        except Unreadable as failure:
            status = failure.http_status or 0
            denied = status // 100 == 4 and status not in (408, 425, 429)
            if not (denied or isinstance(failure, Astray)):
                reason = f"the site's robots.txt could not be read: {failure}"
                return _Site(Unreadable(reason), fetched + _MAX_AGE)
        lines = body[:_MAX_BYTES].decode("utf-8-sig", "replace").splitlines()
        return _Site(Protego.parse("\n".join(map(_with_whole_name, lines))), fetched + _MAX_AGE)

    def _file(self, request: Request) -> tuple[bytes, float]:
        """Its bytes, and when they were fetched. It is kept and revalidated as a page is."""
        variant = RAW + self._credentials.variant(request.url)
        stored = self._repository.copies(request.url).get(variant)
        body = self._repository.body(stored) if stored else None
        if stored and body is not None:
            if self._is_fresh(stored.record) and time.time() < stored.record.fetched + _MAX_AGE:
                return body, stored.record.fetched
            request = request._replace(stored=stored, exchange=self._repository.exchange(stored))
        got = self._fetch(request)
        record, changes = got.record._replace(variant=variant), self._repository.changes()
        if stored and got.unchanged:
            changes.confirm(stored, record, got.exchange)
        elif (body := got.body) is not None:
            changes.put(record, got.exchange, pack(body))
        changes.write()
        return body or b"", record.fetched


def _with_whole_name(line: str) -> str:
    """Protego gives us a group whose name merely starts ours, such as `html`. Rename the others."""
    if not (group := re.match(_GROUP, line)):
        return line
    return f"User-agent: {PRODUCT if group[1].lower() == PRODUCT else 'another'}"
