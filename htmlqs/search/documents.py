"""The search entries of one run's pages, made from their inventories when first needed."""

from collections.abc import Iterable
from typing import NamedTuple

from htmlqs.crawl import Pages
from htmlqs.crawl.executor import Job
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.repository import Repository
from htmlqs.repository.records import unpack
from htmlqs.search.entries import Entry, entry_of
from htmlqs.search.index import Index

#: The most characters of pages that wait to be indexed.
_HELD = 8 * 2**20


class Document(NamedTuple):
    """A page's entry is held here for the run, or else is in the index."""

    length: int
    #: The revision of the stored copy that it was made from, or 0.
    number: int = 0
    held: Entry | None = None


class Documents:
    def __init__(self, repository: Repository, pages: Pages) -> None:
        self.index = Index(repository)
        self._pages = pages
        self._inventories = pages.inventories
        self._known: dict[str, Document | str] = {}

    def get(self, url: str) -> Document:
        """Raises `Unreadable` for a page that could not be read."""
        if url not in self._known:
            self.settle([url])
        if isinstance(found := self._known[url], str):
            raise Unreadable(found)
        return found

    def part(self, url: str, field: str) -> str:
        """A packed field of a page's entry, which is empty for a page that has no content."""
        for _ in range(3):
            _, number, held = self.get(url)
            if not (number or held):
                return ""
            packed = getattr(held, field) if held else self.index.part(number, field)
            if packed is not None and (text := unpack(packed)) is not None:
                return text.decode()
            del self._known[url]
            self._inventories.discard(url)
        raise Unreadable("its search entry keeps being replaced while it is read")

    def texts(self, url: str) -> Iterable[tuple[str, str]]:
        """Each of a page's texts, with its sieved form."""
        for _ in range(3):
            lines, texts = self.part(url, "lines"), self._inventories.part(url, "texts")
            stored = self._inventories.get(url).stored
            if self.get(url).number == (stored.revision if stored else 0):
                return zip(texts.split("\0"), lines.split("\0"), strict=True) if texts else ()
            del self._known[url]  # The entry is that of a copy which has been replaced.
        raise Unreadable("its stored copy keeps being replaced while it is read")

    def settle(self, urls: Iterable[str]) -> None:
        """Find or make the entries of pages, many at a time."""
        new = [url for url in dict.fromkeys(urls) if url not in self._known]
        self._inventories.settle(new)
        revisions: dict[str, int] = {}
        for url in new:
            try:
                copy = self._inventories.get(url)
            except Unreadable as failure:
                self._known[url] = str(failure)
                continue
            if copy.has_content:
                revisions[url] = copy.stored.revision if copy.stored else 0
            else:
                self._known[url] = Document(0)
        lengths = self.index.lengths(revisions.values()) if revisions else {}
        batch: dict[str, str] = {}
        size = 0
        for url, revision in revisions.items():
            if revision in lengths:
                self._known[url] = Document(lengths[revision], revision)
                continue
            try:
                batch[url] = self._inventories.part(url, "texts")
            except Unreadable as failure:
                self._known[url] = str(failure)
            if (size := size + len(batch.get(url, ""))) > _HELD:
                self._make(batch)
                batch, size = {}, 0
        self._make(batch)

    def _make(self, batch: dict[str, str]) -> None:
        waits = [self._pages.begin(Job(entry_of, (text,), len(text))) for text in batch.values()]
        made: dict[int, Entry] = {}
        for url, wait in zip(batch, waits, strict=True):
            if isinstance(entry := wait(), Exception):
                self._known[url] = str(entry)
            elif stored := self._inventories.get(url).stored:
                self._known[url] = Document(entry.length, stored.revision)
                made[stored.revision] = entry
            else:
                self._known[url] = Document(entry.length, held=entry)
        if made:
            self.index.add(made)
