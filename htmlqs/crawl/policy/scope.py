"""Where a run may go: the scope of recursion, and the guards on files and private addresses.

Pages are asked for by URL alone, so the guards learn from each page read who links to what.
"""

import os
import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase

from htmlqs.crawl.addresses import WEB, origin_of, path_of, site_of
from htmlqs.crawl.options import Options
from htmlqs.crawl.outcomes import Refused
from htmlqs.crawl.sources.named import Sources
from htmlqs.repository import Repository
from htmlqs.repository.records import PRIVATE, PUBLIC, RAW, Record


class Scope:
    """The reach of one run, which grows as named pages redirect and private pages link."""

    def __init__(self, repository: Repository, sources: Sources, options: Options) -> None:
        self._repository = repository
        self._sources = sources
        self._anywhere = options.anywhere
        self._allowed = [_host_pattern(host) for host in options.allow]
        web = [url for url in sources.named if url.startswith(WEB)]
        self._sites = set(map(site_of, web))
        self._roots = set(sources.roots)
        self._real_roots = {_real_folder(root) for root in self._roots}
        #: A further test of the path of each file that a link leads to.
        self.permits: Callable[[str], bool] = lambda path: True
        #: Origins that may be private: those named, and those that private pages link to.
        self._trusted = set(map(origin_of, web))
        self._public: set[str] = set()
        self._linked_from_public: set[str] = set()
        self._linked_from_web: set[str] = set()
        #: True once the run ranges over the repository, whose pages then count as named.
        self.whole_repository = not sources.given and not sources.named

    def follows(self, url: str) -> bool:
        """May a crawl or a recursive rule open this page?"""
        if url in self._sources.named or url in self._sources.listed:
            return True
        if not self._sources.wanted(url):
            return False
        if url.startswith(WEB):
            if self.covers_site(url):
                return True
        elif self.root_of(url):
            return True
        if not (self.whole_repository or self._sources.archives):
            return False
        variants = [v for v in self._repository.copies(url) if not v.startswith(RAW)]
        return any(self.whole_repository or v in self._sources.archives for v in variants)

    def covers_site(self, url: str) -> bool:
        return self._anywhere or site_of(url) in self._sites or self._allows(url)

    def root_of(self, url: str) -> str | None:
        """The outermost named folder that a URL lies under."""
        if url.startswith("file:///"):
            url += "/"
            end = 6
            while (end := url.find("/", end + 1)) > 0:
                if url[: end + 1] in self._roots:
                    return url[: end + 1]
        return None

    def add_root(self, root: str) -> None:
        if root not in self._roots:
            self._roots.add(root)
            self._real_roots.add(_real_folder(root))

    def check_file(self, url: str, path: str) -> None:
        """Refuse a file that was not named, unless it lies in a named folder."""
        if self._sources.listed.get(url) or (url in self._sources.named and path == path_of(url)):
            return
        if url in self._linked_from_web:
            raise Refused("a web page links to it, and may not open a local file")
        real = os.path.join(os.path.realpath(path), "")
        if not (real.startswith(tuple(self._real_roots)) and self.permits(path)):
            raise Refused("it lies outside the folders named; name its folder to open it")

    def may_be_private(self, url: str) -> bool:
        """May this page be fetched from a loopback or private address?"""
        if self.is_chosen(url):
            return True
        return origin_of(url) in self._trusted and url not in self._linked_from_public

    def is_chosen(self, url: str) -> bool:
        """Did the user name this very URL, or allow its host?"""
        return url in self._sources.named or self._allows(url)

    def learn(self, record: Record, links: Sequence[str], addresses: Sequence[str]) -> None:
        """Take note of a page from the web or an archive, before any of its links is asked for.

        `addresses` are its other URLs, which a rule can also open: in images, forms and texts.
        """
        archived = record.is_archived
        if record.url in self._sources.named and not archived:
            self._sites.add(site_of(record.final_url))
        origin = origin_of(record.final_url)
        private = record.reach == PRIVATE
        if private:
            own = origin + "/"
            others = {origin_of(u) for u in links if not u.startswith(own) and u.startswith(WEB)}
            self._trusted |= (others | {origin}) - self._public
        elif not archived:
            public = {origin, origin_of(record.url)} if record.reach == PUBLIC else {origin}
            self._public |= public
            self._trusted -= public
        if self._trusted and not private:
            self._linked_from_public.update(links, addresses)
        self.distrust_files([*links, *addresses])

    def distrust_files(self, urls: Sequence[str]) -> None:
        """Keep closed the local files that a web page points to."""
        self._linked_from_web.update(url for url in urls if url.startswith("file:"))

    def _allows(self, url: str) -> bool:
        if not self._allowed:
            return False
        site = site_of(url)
        names = site, re.sub(r":\d+$", "", site)
        return any(n == host or fnmatchcase(n, host) for host in self._allowed for n in names)


def _host_pattern(written: str) -> str:
    host = written.strip().lower().rpartition("//")[2].partition("/")[0].removeprefix("www.")
    return host if host.isascii() else host.encode("idna").decode()


def _real_folder(root: str) -> str:
    return os.path.join(os.path.realpath(path_of(root)), "")
