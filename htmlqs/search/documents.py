"""The pages that one run searches, each with an entry that is true to its current copy."""

from collections.abc import Iterable
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from htmlqs.convert import CONVERTER_VERSION
from htmlqs.crawl import Content, Pages
from htmlqs.crawl.executor import Job
from htmlqs.crawl.messages import Current
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.crawl.pool import Pool
from htmlqs.errors import HtmlqsError
from htmlqs.repository import Repository
from htmlqs.repository.records import Record, pack, unpack
from htmlqs.search.copies import opened_copies
from htmlqs.search.entries import ENTRY_VERSION, Entry, entry_of
from htmlqs.search.index import Index

#: The most bytes of pages that wait to be converted.
_HELD_BYTES = 16 * 2**20
_NO_WORDS = Entry(0, "", pack(b""), pack(b""), "")


class Document(NamedTuple):
    """A page's entry is in the index under `number`, or else is held here for the run."""

    record: Record
    length: int
    number: int | None = None
    held: Entry | None = None

    @property
    def has_content(self) -> bool:
        """False for a page that is not there, and for a picture or a PDF."""
        return self.held is not _NO_WORDS


class Documents:
    def __init__(self, repository: Repository, pages: Pages, parser: str) -> None:
        self.index = Index(repository)
        self._repository = repository
        self._pages = pages
        self._parser = parser
        self._known: dict[str, Document | Unreadable] = {}

    def get(self, url: str) -> Document:
        """Raises `Unreadable` for a page that could not be read."""
        if url not in self._known:
            self.settle([url])
        found = self._known[url]
        if isinstance(found, Unreadable):
            raise Unreadable(str(found))
        return found

    def part(self, url: str, field: str) -> Any:
        """A field of a page's entry."""
        for _ in range(3):
            document = self.get(url)
            if document.number is None:
                return getattr(document.held, field)
            if (found := self.index.part(document.number, field)) is not None:
                return found
            del self._known[url]  # Its copy has been replaced since.
        raise HtmlqsError(f"another program keeps replacing {url} in the repository")

    def text(self, url: str) -> str:
        """A page's loose text."""
        if (text := unpack(self.part(url, "text"))) is None:
            raise Unreadable("its search entry is damaged; remove the page from the repository")
        return text.decode()

    def settle(self, urls: Iterable[str]) -> None:
        """Find or make the entries of pages, many at a time."""
        new = [url for url in dict.fromkeys(urls) if url not in self._known]
        if not (unindexed := [u for u in new if not self._recall(u, self._pages.current(u))]):
            return
        pool = Pool()
        try:
            batch: list[tuple[str, Current, bytes]] = []
            size = 0
            for url, copy in opened_copies(self._pages, unindexed):
                if isinstance(copy, Unreadable):
                    self._known[url] = copy
                elif not self._recall(url, copy) and (body := self._body(url, copy)) is not None:
                    batch.append((url, copy, body))
                    size += len(body)
                if size > _HELD_BYTES:
                    self._make(batch, pool)
                    batch, size = [], 0
            self._make(batch, pool)
        finally:
            pool.close()

    def _recipe(self, record: Record) -> str:
        return f"{CONVERTER_VERSION} {ENTRY_VERSION} {self._parser} {record.root}"

    def _recall(self, url: str, copy: Current | None) -> bool:
        if not (copy and copy.stored):
            return False
        if found := self.index.find(copy.stored, self._recipe(copy.record)):
            self._known[url] = Document(copy.record, found[1], found[0])
        return bool(found)

    def _body(self, url: str, copy: Current) -> bytes | None:
        """The bytes to index. A page that has none is settled here."""
        if copy.stored and copy.stored.has_body:
            if (body := self._repository.body(copy.stored)) is None:
                self._known[url] = Unreadable("its stored copy was replaced while it was read")
            return body
        if copy.body is None:
            self._known[url] = Document(copy.record, 0, held=_NO_WORDS)
        return copy.body

    def _make(self, batch: list[tuple[str, Current, bytes]], pool: Pool) -> None:
        results: SimpleQueue[tuple[str, Current, Entry | Unreadable]] = SimpleQueue()

        def done(url: str, copy: Current, entry: Entry | Unreadable) -> None:
            results.put((url, copy, entry))

        for url, copy, body in batch:
            content = Content(
                body, copy.record.final_url, copy.record.content_type, copy.record.root
            )
            job = Job(entry_of, (content, self._parser, not copy.stored), len(body))
            pool.submit(job, partial(done, url, copy))
        made = []
        for _ in batch:
            url, copy, entry = _next_result(results, pool)
            if isinstance(entry, Unreadable):
                self._known[url] = entry
                continue
            self._known[url] = Document(copy.record, entry.length, held=entry)
            if copy.stored:
                made.append((url, (copy.stored, self._recipe(copy.record), entry)))
        numbers = self.index.add([row for _, row in made]) if made else []
        for (url, _), number in zip(made, numbers, strict=True):
            if number:
                self._known[url] = self.get(url)._replace(number=number, held=None)


def _next_result(results: SimpleQueue[Any], pool: Pool) -> Any:
    """Work alongside the pool until it has a result."""
    while True:
        try:
            return results.get(block=results.empty() and not pool.help(), timeout=0.1)
        except Empty:
            continue
