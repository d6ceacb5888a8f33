"""What a page asks for while it is rendered, got under the guards of any other fetch."""

import threading
from collections.abc import Callable
from typing import NamedTuple

from htmlqs.crawl.addresses import WEB, origin_of, site_of
from htmlqs.crawl.executor import Done
from htmlqs.crawl.http.messages import FORBIDDEN, Post, Request, Response
from htmlqs.crawl.options import Options
from htmlqs.crawl.outcomes import LedOutside, Refused, Unreadable
from htmlqs.crawl.policy.scope import Scope
from htmlqs.crawl.sources.named import Sources
from htmlqs.repository.records import PRIVATE, Record

#: A browser or the fetcher sets these, and a script has no say in them.
_NOT_PASSED_ON = (
    "accept-encoding", "connection", "content-length", "content-type", "cookie", "host", "if-",
    "proxy-", "range", "referer", "sec-", "te", "transfer-encoding", "upgrade", "user-agent",
)  # fmt: skip
_SHARED_BYTES = 64 * 2**20
_MAX_NOTES = 10


class Wanted(NamedTuple):
    """A request as the browser made it."""

    url: str
    method: str
    headers: dict[str, str]
    body: bytes
    #: A script or a style sheet, which all the pages of a run can share.
    is_code: bool


class Resources:
    """`get` gives `done` a `Response`, None for what is withheld, or an exception."""

    def __init__(
        self,
        sources: Sources,
        scope: Scope,
        options: Options,
        at_hand: Callable[[str], Response | None],
        fetch: Callable[[Request, Done], None],
    ) -> None:
        self._sources = sources
        self._scope = scope
        self._options = options
        self._at_hand = at_hand
        self._fetch = fetch
        self._lock = threading.Lock()
        self._shared: dict[tuple[str, bool, str], Response] = {}
        self._shared_bytes = 0
        #: Each thing that was withheld, said once.
        self.notes: tuple[str, ...] = ()

    def get(self, page: Record, wanted: Wanted, done: Done) -> None:
        url = wanted.url
        if self._sources.excluded(url):
            return done(None)
        try:
            if wanted.method != "GET":
                self._check_post(page, wanted)
            elif found := self._local(page, url):
                return done(found)
            self._from_web(page, wanted, done)
        except Unreadable as failure:
            self._settle(url, failure, done)

    def withhold(self, what: str) -> None:
        note = f"a page may be incomplete: its scripts were not given {what}"
        with self._lock:
            if note not in self.notes and len(self.notes) < _MAX_NOTES:
                self.notes += (note,)

    def _check_post(self, page: Record, wanted: Wanted) -> None:
        if wanted.method != "POST":
            raise Refused(f"a {wanted.method} is never sent")
        own = not page.is_archived and origin_of(wanted.url) == origin_of(page.final_url)
        if not (own and wanted.url.startswith(WEB)):
            raise Refused("nothing is POSTed to another site")
        if not self._options.allow_post:
            raise Refused("they asked by POST, which --allow-post permits")

    def _local(self, page: Record, url: str) -> Response | None:
        if url.startswith("file:") and (page.is_archived or not page.url.startswith("file:")):
            raise Refused("a web page may not open a local file")
        return self._at_hand(url)

    def _from_web(self, page: Record, wanted: Wanted, done: Done) -> None:
        def in_scope(url: str) -> bool:
            own = not page.is_archived and site_of(url) == site_of(page.final_url)
            return own or self._scope.covers_site(url)

        url = wanted.url
        if not in_scope(url):
            raise Refused(f"it is out of the scope; --allow {site_of(url)} adds it")
        if self._options.offline:
            raise Unreadable("the run is offline")
        private = (page.reach == PRIVATE and not page.is_archived) or self._scope.is_chosen(url)
        key = url, private, site_of(page.final_url)
        if wanted.is_code and key in self._shared:
            return done(self._shared[key])

        def fetched(got: Response | Exception) -> None:
            if not isinstance(got, Response):
                return self._settle(url, got, done)
            with self._lock:
                if wanted.is_code and self._shared_bytes < _SHARED_BYTES:
                    self._shared[key] = got
                    self._shared_bytes += len(got.body or b"")
            done(got)

        post = Post(wanted.headers.get("content-type", ""), wanted.body, page.final_url)
        headers = [(n.title(), v) for n, v in wanted.headers.items() if _is_passed_on(n)]
        request = Request(
            url, private, follows=in_scope, raw=True, headers=tuple(headers),
            post=post if wanted.method == "POST" else None,
        )  # fmt: skip
        self._fetch(request, fetched)

    def _settle(self, url: str, failure: Exception, done: Done) -> None:
        """What a guard refuses is done without. What should have come and did not is a failure."""
        place = origin_of(url) if url.startswith(WEB) else url
        if isinstance(failure, LedOutside):
            failure = Refused("it redirects out of the scope; --allow HOST adds a host")
        if isinstance(failure, Refused) and str(failure) != FORBIDDEN:
            self.withhold(f"what they wanted of {place}: {failure}")
            return done(None)
        done(failure)


def _is_passed_on(name: str) -> bool:
    return not any(name == n or (n[-1] == "-" and name.startswith(n)) for n in _NOT_PASSED_ON)
