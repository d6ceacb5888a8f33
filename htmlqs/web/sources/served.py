"""The sources that a server was given, and the pages that the browser reaches from them.

Every read goes through here, so that three rules hold in one place: only served files are opened,
a private address is fetched only on a site that the user named, and credentials stay with the site
that they were given for.
"""

import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from htmlqs.api.calls import Connection
from htmlqs.crawl import Content, Pages, Progress, Summary
from htmlqs.crawl.addresses import WEB, address, origin_of, path_of, without_fragment
from htmlqs.crawl.converted import Converted, page_at
from htmlqs.crawl.policy.credentials import Credentials
from htmlqs.engine import Session
from htmlqs.engine.compiling import guarding
from htmlqs.engine.supply import Supply
from htmlqs.errors import UsageError
from htmlqs.facts.view import View
from htmlqs.repository.records import ARCHIVED
from htmlqs.web.sources.confine import Confinement

#: The most pages of the web that one click fetches, unless `--max-pages` says otherwise.
SITE_PAGES = 1000
_SURVEYED = 40


class Target(NamedTuple):
    """What to run a query over: sources, options, and the pages that a crawl could not have."""

    sources: Sequence[str]
    options: dict[str, Any]
    unknown: Mapping[str, str] = {}
    #: The served folder that one page lies in. Links that start with `/` start there.
    root: str | None = None
    #: What the crawl did not give the scripts of the pages that it rendered.
    notes: Sequence[str] = ()
    #: A web page that was fetched after this time is not asked for again.
    fresh_since: float | None = None

    def as_stored(self) -> "Target":
        """The same pages as a run left them, with no request."""
        return self._replace(options=self.options | {"offline": True})


class _Session(Session):
    """A session that names a folder beside its sources, without ranging over it."""

    confinement: Confinement
    root: str | None = None

    def supply(self, view: View, named: Sequence[str] = ()) -> Supply:
        supply = super().supply(view, [*named, self.root] if self.root else named)
        supply.pages.confine(self.confinement.leads_inside)
        return supply


class Served:
    """Threads share one."""

    def __init__(self, db: Connection, sources: Sequence[str]) -> None:
        if "-" in sources:
            raise UsageError("standard input cannot be served; save it to a file first")
        self.db = db
        self.urls = [address(source) for source in sources]
        self.confinement = Confinement(self.urls, db.repository)
        self._site_pages = db.options.max_pages or SITE_PAGES
        self._credentials = self._tied_credentials(sources)
        self.options = db.options._replace(**self._credentials)
        #: The sites that the user has named, on the command line or in the browser.
        self._origins = {origin_of(url) for url in self.urls if url.startswith(WEB)}
        #: For each site that has been crawled whole, when that began and how it went.
        self._crawled: dict[str, tuple[float, Summary]] = {}
        self._surveyed: set[str] = set()
        #: When Run was last pressed. Until the next press, each web page is fetched only once.
        self._refreshed = time.time()

    def name(self, written: str) -> str:
        """The URL of an address that the user gave in the browser, if it may be read."""
        url = self.confinement.url(written)
        if url.startswith(WEB):
            self._origins.add(origin_of(url))
        return url

    @contextmanager
    def confined(self) -> Iterator[None]:
        """Around anything that compiles a query from the browser."""
        with guarding(self.name):
            yield

    @contextmanager
    def session(self, target: Target, progress: Progress | None = None) -> Iterator[Session]:
        """The engine, for queries from the browser."""
        options = self.options._replace(**target.options)
        repository, since = self.db.repository, target.fresh_since
        session = _Session(
            repository, target.sources, options, progress=progress, fresh_since=since
        )
        session.root, session.confinement = target.root, self.confinement
        with self.confined(), session:
            yield session

    def pages(self, target: Target) -> Pages:
        """A target's pages, for reading their links."""
        named = [target.root] if target.root else []
        return self._pages(target.sources, target.options, named, target.fresh_since)

    def _pages(
        self,
        sources: Sequence[str],
        changes: Mapping[str, Any],
        named: Sequence[str],
        since: float | None,
    ) -> Pages:
        options = self.options._replace(**changes)
        pages = Pages(self.db.repository, sources, options, named=named, fresh_since=since)
        pages.confine(self.confinement.leads_inside)
        return pages

    def target(
        self, over: Mapping[str, str], live: bool, bounded: bool, progress: Progress
    ) -> Target:
        """The sources served; or, as `over` says, one `page` or the whole `site` of one.

        A `live` run, which follows each click, asks for no web page that has been read since Run
        was last pressed. A `bounded` one stops at `SITE_PAGES` pages.
        """
        if not live:
            self._refreshed = time.time()
        if page := over.get("site"):
            url = self.name(page)
            if url.startswith(WEB):
                return self._site(url, live, progress)
            target = self._folder(url)
        elif page := over.get("page"):
            url = self.name(page)
            target = Target([url], self._options(url), root=self.confinement.root(url))
        else:
            target = Target(self.urls, {"max_pages": self._site_pages} if bounded else {})
        return target._replace(fresh_since=self._refreshed)

    def _site(self, url: str, live: bool, progress: Progress) -> Target:
        """A crawl's pages. The run may still fetch what a crawl does not, such as pictures."""
        options, origin = self._options(url), origin_of(url)
        offline = options.get("offline") or self.options.offline
        if not offline and not (live and origin in self._crawled):
            began = time.time()
            settings = options | {"max_pages": self._site_pages}
            summary = self.db.crawl(url, partial=True, progress=progress, **settings)
            self._crawled[origin] = began, summary
        target = Target(self.stored(self.sites(url)) or [url], options)
        if origin not in self._crawled:
            return target
        began, summary = self._crawled[origin]
        return target._replace(unknown=summary.unknown, notes=summary.notes, fresh_since=began)

    def survey(self, url: str, progress: Progress) -> None:
        """Store the pages nearest to a web page, once, so that a query can be tried on them."""
        options = self._options(url)
        if not (url in self._surveyed or options.get("offline") or self.options.offline):
            settings = options | {"max_pages": min(_SURVEYED, self._site_pages), "sitemaps": False}
            self.db.crawl(self.name(url), partial=True, progress=progress, **settings)
            self._surveyed.add(url)

    def sites(self, url: str) -> list[str]:
        """The top of a URL's site, and of the site that it is known to redirect to."""
        copies = self.db.repository.copies(without_fragment(url)).values()
        ends = [url, *(stored.record.final_url for stored in copies)]
        return list(dict.fromkeys(origin_of(end) + "/" for end in ends))

    def _folder(self, url: str) -> Target:
        root = self.confinement.root(url)
        if root and not self.urls:
            return Target(list(filter(self._allows, self.stored([root]))) or [url], {}, root=root)
        return Target([root] if root else self.urls, {})

    def stored(self, tops: Sequence[str]) -> list[str]:
        """The stored HTML pages under some URLs, each once however many addresses lead to it."""
        found: dict[str, str] = {}
        for page in self.db.repository.list(tops) if tops else ():
            is_page = page.status == 200 and "html" in page.type
            is_best = page.url == page.final_url or page.final_url not in found
            if is_page and is_best and page.final_url.startswith(tuple(tops)):
                found[page.final_url] = page.url
        return [found[final] for final in sorted(found)]

    def _allows(self, url: str) -> bool:
        try:
            self.confinement.url(url)
        except UsageError:
            return False
        return True

    def content(self, url: str, asked: bool = True, **changes: Any) -> Content:
        """The bytes at a URL that a page or a result gave, which does not count as naming it.

        So a private address is fetched only on a site that the user named. Unless the user
        `asked` for this very URL, so is any address. `changes` are to the options.
        """
        url = without_fragment(self.confinement.url(url))
        with self._reaching(url, self._refreshed, **changes) as pages:
            if asked or pages.in_named_sites(url):
                return pages.content(url)
        return self.held(url)

    def part(self, url: str, page: str) -> Content:
        """What a page loads, such as a picture. A page sends no request to another site."""
        if not url.startswith(WEB):
            if page.startswith(WEB):
                raise UsageError("a web page may not show a local file")
            return self.held(url)
        with self._reaching(page, render=False) as pages:
            is_near = pages.in_named_sites(url)
        return self.content(url, asked=False, render=False) if is_near else self.held(url)

    def page(self, url: str, afresh: bool) -> Converted:
        """What `content` gives when it is asked for, converted."""
        url = without_fragment(self.confinement.url(url))
        with self._reaching(url, None if afresh else self._refreshed) as pages:
            return page_at(pages, url, self.options)

    def held(self, url: str) -> Content:
        """The bytes of a served file, or of what is stored. It makes no request."""
        url = without_fragment(self.confinement.url(url))
        with self._reaching(
            url, render=False, offline=self.options.offline or url.startswith(WEB)
        ) as pages:
            return pages.content(url)

    def _reaching(self, url: str, fresh_since: float | None = None, **changes: Any) -> Pages:
        """A run that names the folder or the site of a URL, if the user did."""
        if url.startswith(WEB):
            named = [f"{origin}/" for origin in self._origins & {origin_of(url)}]
        else:
            named = [self.confinement.root(url) or url]
        return self._pages([], changes | self._options(url), named, fresh_since)

    def title(self, url: str) -> str:
        """The title of a stored page, else the empty text."""
        if not self._allows(url):
            return ""
        copies = self.db.repository.copies(without_fragment(url))
        return next((stored.title for stored in copies.values() if stored.title), "")

    def label(self) -> str:
        """The sources in a few words."""
        names = [
            url.partition("//")[2].rstrip("/")
            if url.startswith(WEB)
            else os.path.basename(path_of(url).rstrip(os.sep))
            for url in self.urls
        ]
        return ", ".join(names) or "stored pages"

    def _options(self, url: str) -> dict[str, Any]:
        """A page that is held only in a WARC file is read from there."""
        copies = self.db.repository.copies(without_fragment(url))
        archived = copies and all(variant.startswith(ARCHIVED) for variant in copies)
        return self._credentials | ({"offline": True} if archived else {})

    def _tied_credentials(self, sources: Sequence[str]) -> dict[str, Any]:
        """Options that tie each header to the site served, lest it go to one opened later."""
        options = self.db.options
        given = Credentials(self.db.repository, sources, (), options)
        origins = {origin_of(url) for url in self.urls if url.startswith(WEB)}
        if not origins:
            return {}
        addressed: dict[str, Any] = {
            kind: tuple(line for line in getattr(options, kind) if line.lstrip().startswith("@"))
            for kind in ("headers", "cookies")
        }
        elsewhere = Credentials(self.db.repository, self.urls, (), options._replace(**addressed))
        tied = [
            f"@{origin} {name}: {value.encode('latin-1').decode(errors='surrogateescape')}"
            for origin in sorted(origins)
            for name, value in given.headers(origin).items()
            if value != elsewhere.headers(origin).get(name)
        ]
        return addressed | {"headers": (*addressed["headers"], *tied)}
