"""Crawling: open every page that links lead to, so that the repository holds it.

The crawl only decides which pages to ask for next. Fetching, the guards and storing are the same as
for a query.
"""

from collections.abc import Iterable, Sequence

from htmlqs.crawl.addresses import WEB, locate, origin_of
from htmlqs.crawl.options import Options, Progress, Summary
from htmlqs.crawl.outcomes import Opened
from htmlqs.crawl.pages import Pages
from htmlqs.crawl.sources.memory import InMemory
from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.repository import Repository
from htmlqs.repository.missing import CrawlLog, Missing


def crawl(
    repository: Repository,
    sources: Sequence[str],
    options: Options | None = None,
    progress: Progress | None = None,
) -> Summary:
    """Store the sources and all that they lead to within their scope, converted and indexed.

    If the last crawl of these sources was cut short, the pages that it stored are not asked for.
    What it does not get is remembered, and makes a query on the whole repository partial.
    """
    options = options or Options()
    if not sources or "-" in sources or options.base or InMemory in map(type, sources):
        raise UsageError("a crawl needs a URL, a file, a folder or a WARC file, at its own address")
    urls = list(map(locate, sources))
    log = CrawlLog(repository.database, urls)
    with Pages(
        repository, sources, options, view=None, progress=progress, fresh_since=log.started
    ) as pages:
        log.begin({url: pages.variant(url) for url in urls})
        try:
            _Walk(pages, options).run()
        except HtmlqsError:
            if not pages.summary.fetched + pages.summary.reused:
                log.withdraw()
            raise
    missing = [
        Missing(url, pages.variant(url), f"its crawl did not get it ({reason})")
        for url, reason in pages.missed().items()
    ]
    log.finish(missing, lambda url, variant: pages.has_read(url) and variant == pages.variant(url))
    return pages.summary


class _Walk:
    def __init__(self, pages: Pages, options: Options) -> None:
        self._pages = pages
        self._options = options
        self._seen: set[str] = set()

    def run(self) -> None:
        from htmlqs.crawl.sitemaps import Sitemaps, is_sitemap

        pages, depth = self._pages, self._options.depth
        sitemaps = Sitemaps(pages)
        starts = pages.range()
        first = [url for url in starts if not is_sitemap(url)]
        self._seen.update(starts)
        pages.want(first)
        for url in filter(is_sitemap, starts):
            self._follow(sitemaps.read(url, sources=len(starts)))
        if depth is not None:
            return self._by_levels(depth)
        self._to_the_end()
        if self._options.sitemaps:
            # Links come first: under a limit, they lead to the pages nearest to the sources.
            for url in {origin_of(url): url for url in first if url.startswith(WEB)}.values():
                for sitemap in pages.sitemaps(url) if url not in pages.unknown else ():
                    self._follow(sitemaps.read(sitemap))
            self._to_the_end()

    def _to_the_end(self) -> None:
        while batch := self._pages.take_any():
            self._pages.want(self._new_links(batch), recursive=True)

    def _by_levels(self, depth: int) -> None:
        """Finish each level before the next, so that a page's depth is its shortest distance."""
        for level in range(depth + 1):
            found: list[str] = []
            while batch := self._pages.take_any():
                found += self._new_links(batch)
            if not found:
                return
            if level < depth:
                self._pages.want(found, recursive=True)
        for url in found:
            self._pages.leave(url)

    def _follow(self, urls: Iterable[str]) -> None:
        self._pages.want(self._unseen(urls), recursive=True)

    def _new_links(self, batch: list[Opened]) -> list[str]:
        return self._unseen(url for page in batch for url in page.links)

    def _unseen(self, urls: Iterable[str]) -> list[str]:
        new = list({url: None for url in urls if url not in self._seen})
        self._seen.update(new)
        return [url for url in new if url.startswith((*WEB, "file:"))]
