"""Sitemaps, which list the pages that no link may lead to.

A sitemap is XML, an index of other sitemaps, an RSS or Atom feed, or a plain list, gzipped or not.
One that may list pages and cannot be read is unknown, as a page would be.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from xml.parsers import expat

from htmlqs.crawl.addresses import WEB, site_of
from htmlqs.crawl.outcomes import Content, Unreadable, Unusable
from htmlqs.crawl.pages import Pages
from htmlqs.readers.table import HTML, by_opening
from htmlqs.repository.codings import GZIP_MARK, Undecodable, decoded
from htmlqs.urls import normalise, without_fragment

_MAX_SITEMAPS = 5_000
#: For each root element, the path to the addresses that it lists.
_ENTRIES = {
    "urlset": ["url", "loc"],
    "sitemapindex": ["sitemap", "loc"],
    "rss": ["channel", "item", "link"],
    "RDF": ["item", "link"],
    "feed": ["entry", "link"],
}
_NAME = r"(?i)(\.xml|\.rss|\.atom|sitemap[\w-]*\.txt)(\.gz)?$"


class _Absent(Unusable):
    """The site answers with a page of its own, as many do for a file that they lack."""


def is_sitemap(url: str) -> bool:
    """Is a source a sitemap, by its name? Its query may number it, or name it to a script."""
    return url.startswith(WEB) and any(re.search(_NAME, u) for u in (url, url.partition("?")[0]))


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
            if url in self._read or (url != source and self._pages.is_excluded(url)):
                continue
            self._read.add(url)
            try:
                pages, sitemaps = _parse(self._content(url))
            except Unreadable as failure:
                reason = str(failure).removeprefix(f"cannot read {url}: ")
                if url == source and sources == 1:
                    raise type(failure)(f"cannot read {url}: {reason}") from None
                absent = isinstance(failure, _Absent) or failure.http_status in (404, 410)
                if url == source or not absent:
                    self._pages.unknown[url] = reason
                continue
            waiting += sitemaps
            yield from pages

    def _content(self, url: str) -> Content:
        if len(self._read) > _MAX_SITEMAPS:
            raise Unreadable(f"past the limit of {_MAX_SITEMAPS:,} sitemaps")
        if not self._pages.in_named_sites(url):
            site = site_of(url)
            raise Unreadable(
                f"it is a sitemap on a host that was not named; --allow {site} reads it, "
                f"and --exclude //{url.split('/')[2]}/ does without it"
            )
        return self._pages.content(url)


def _parse(content: Content) -> tuple[list[str], list[str]]:
    """The pages and the further sitemaps."""
    body = content.body
    try:
        body = decoded(body, "gzip") if body.startswith(GZIP_MARK) else body
    except Undecodable as error:
        raise Unreadable(str(error)) from None
    if by_opening(body) is HTML and not re.search(rb"<(\w+:)?(urlset|sitemapindex)\b", body):
        raise _Absent("it is not a sitemap")
    wide = body.startswith((b"\xff\xfe", b"\xfe\xff"))
    text = body.decode("utf-16" if wide else "utf-8-sig", "replace").lstrip()
    if not text.startswith("<"):
        if not (pages := _absolute(text.split(), None)) and text:
            raise Unusable("it is not a sitemap")
        return pages, []
    root, listed = _listed(text if wide else body.removeprefix(b"\xef\xbb\xbf").lstrip())
    urls = _absolute(listed, content.final_url)
    return ([], urls) if root == "sitemapindex" else (urls, [])


def _listed(xml: bytes | str) -> tuple[str, list[str]]:
    """The name of the root element, and the addresses as they are written."""
    root = ""
    found: list[str] = []
    path: list[str] = []
    text: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal root
        path.append(name.rpartition(":")[2])
        if (root := path[0]) not in _ENTRIES:
            raise Unusable("it is not a sitemap")
        is_own_page = attributes.get("rel", "alternate") == "alternate"
        text[:] = [attributes.get("href", "") if is_own_page else ""]

    def end(_: str) -> None:
        if path[1:] == _ENTRIES[root] and (address := "".join(text).strip()):
            found.append(address)
        path.pop()

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = text.append
    try:
        parser.Parse(xml, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise Unreadable(f"it is not a well-formed sitemap: {error}") from None
    return root, found


def _absolute(written: Iterable[str], base: str | None) -> list[str]:
    urls = (normalise(text, base) for text in written)
    return [without_fragment(url) for url in urls if url and url.startswith(WEB)]
