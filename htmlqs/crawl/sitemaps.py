"""Sitemaps: XML, indexes of them and plain lists, gzipped or not."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from xml.parsers import expat

from htmlqs.crawl.addresses import WEB, normalised, without_fragment
from htmlqs.crawl.outcomes import Unreadable, Unusable
from htmlqs.crawl.pages import Pages
from htmlqs.repository.codings import GZIP_MARK, decoded

_MAX_SITEMAPS = 5_000


def is_sitemap(url: str) -> bool:
    """Is a source a sitemap, by its name?"""
    return url.startswith(WEB) and bool(re.search(r"(?i)(\.xml|sitemap\w*\.txt)(\.gz)?$", url))


class Sitemaps:
    """Reads each sitemap of a crawl once."""

    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._read: set[str] = set()

    def read(self, url: str, sources: int = 0) -> Iterator[str]:
        """The pages that a sitemap lists. If it is a source, `sources` is how many there are."""
        source = url if sources else None
        waiting = deque([url])
        while waiting:
            url = waiting.popleft()
            if url in self._read or not self._pages.in_named_sites(url):
                continue
            self._read.add(url)
            try:
                if len(self._read) > _MAX_SITEMAPS:
                    raise Unreadable(f"past the limit of {_MAX_SITEMAPS:,} sitemaps")
                content = self._pages.content(url)
                pages, sitemaps = _parse(content.body, content.final_url)
            except Unreadable as failure:
                if url == source and sources == 1:
                    raise
                if url == source or not isinstance(failure, Unusable):  # Else it hides no pages.
                    self._pages.unknown[url] = str(failure).removeprefix(f"cannot read {url}: ")
                continue
            waiting += sitemaps
            yield from pages


def _parse(body: bytes, base: str) -> tuple[list[str], list[str]]:
    """The pages and the further sitemaps."""
    if body.startswith(GZIP_MARK):
        body = decoded(body, "gzip")
    body = body.removeprefix(b"\xef\xbb\xbf").lstrip()
    if not body.startswith(b"<"):
        return _absolute(body.decode(errors="replace").split(), None), []
    found: dict[str, list[str]] = {"url": [], "sitemap": []}
    path: list[str] = []
    text: list[str] = []

    def start(name: str, _: object) -> None:
        path.append(name.rpartition(":")[2])
        text.clear()
        if path[0] not in ("urlset", "sitemapindex"):
            raise Unusable(f"cannot read {base}: it is not a sitemap")

    def end(_: str) -> None:
        if path.pop() == "loc" and len(path) == 2 and path[1] in found:
            found[path[1]].append("".join(text).strip())

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = text.append
    try:
        parser.Parse(body, True)
    except (expat.ExpatError, ValueError) as error:
        kind = Unreadable if path else Unusable
        raise kind(f"cannot read {base}: it is not a well-formed sitemap: {error}") from None
    return _absolute(found["url"], base), _absolute(found["sitemap"], base)


def _absolute(written: list[str], base: str | None) -> list[str]:
    urls = []
    for text in written:
        with suppress(ValueError):
            urls.append(without_fragment(normalised(text, base)))
    return [url for url in urls if url.startswith(WEB)]
