"""The list of pages that Explore offers: the sources, and what is stored of their sites."""

import threading
from contextlib import suppress
from typing import Any

from htmlqs.crawl import Pages
from htmlqs.crawl.addresses import WEB, origin_of
from htmlqs.errors import HtmlqsError
from htmlqs.facts.sieve import plain_line
from htmlqs.readers.table import by_type
from htmlqs.web.sources.served import Served

_LISTED = 500
_READ_AHEAD = 2000
_FEWEST_APART = 6


class Listing:
    """Local sources are read in the background, to list their titles and to speed the first run."""

    def __init__(self, served: Served) -> None:
        self._served = served
        local = [url for url in served.urls if not url.startswith(WEB)]
        self.sources()  # A source that cannot be used is refused now, and archives are read.
        self._closing = False
        self._reader = threading.Thread(target=self._read, args=[local], daemon=True)
        self._reader.start()

    def close(self) -> None:
        self._closing = True
        self._reader.join(2)

    def find(self, words: str) -> dict[str, Any]:
        """The first pages whose title or address has these words, and whether titles are due."""
        reading = self._reader.is_alive()
        served = self._served
        sites = [top for url in served.urls if url.startswith(WEB) for top in served.sites(url)]
        held = list(served.db.repository.list([*served.urls, *sites]))
        titles = {page.url: page.title for page in held}
        no_pages = {page.url for page in held if page.status != 200 or not by_type(page.type)}
        stored = served.stored(sites)
        wanted = plain_line(words).split()
        found = [
            {"url": url, "title": titles.get(url, "")}
            for url in dict.fromkeys([*self.sources(), *stored])
            if url not in no_pages and _has_all(f"{titles.get(url, '')} {url}", wanted)
        ]
        return {"pages": found[:_LISTED], "total": len(found), "reading": reading}

    def near(self, url: str) -> list[str]:
        """Pages to try a query on, with no request: those of a page's folder, and some others."""
        if url.startswith(WEB):
            pages = self._served.stored([origin_of(url) + "/"])
        else:
            pages = [page for page in self.sources() if page.startswith("file:")]
        folder = url.rpartition("/")[0]
        beside = [page for page in pages if page.rpartition("/")[0] == folder and page != url]
        apart = [page for page in pages if page.rpartition("/")[0] != folder]
        share = max(_FEWEST_APART, len(beside) // 3) if beside else len(apart)
        return beside + apart[:: len(apart) // (share + 1) + 1]

    def sources(self) -> list[str]:
        """The pages that a query ranges over."""
        with Pages(self._served.db.repository, self._served.urls, self._served.options) as pages:
            return pages.range()

    def _read(self, local: list[str]) -> None:
        if not local:
            return
        repository, options = self._served.db.repository, self._served.options
        # Whatever goes wrong here is reported by the run that needs the page.
        with suppress(HtmlqsError), Pages(repository, local, options, view=None) as pages:
            pages.want([url for url in pages.range() if url.startswith("file:")][:_READ_AHEAD])
            while not self._closing and pages.take_any():
                pass


def _has_all(text: str, words: list[str]) -> bool:
    line = plain_line(text) if words else ""
    return all(word in line for word in words)
