"""Opening one page: from its current copy to its model, doing no work that is already stored."""

import re
from collections.abc import Sequence
from contextlib import suppress

from htmlqs.crawl.executor import Job
from htmlqs.crawl.outcomes import Content, Inventoried, Opened, Unreadable, Unusable
from htmlqs.crawl.policy.scope import Scope
from htmlqs.crawl.sources.named import Sources
from htmlqs.crawl.supply.copies import Finder
from htmlqs.crawl.supply.steps import Copy, Steps
from htmlqs.crawl.workers import jobs
from htmlqs.repository import Repository
from htmlqs.repository.facts import DamagedFacts, PackedFacts
from htmlqs.repository.records import INVENTORIED, Record, Stored, iso_time, unpack, unpack_links

_INDEX = re.compile(r"/index\.\w+$")


class _Lost(Exception):
    """The stored copy is damaged, or another run has just replaced it."""


class Opener:
    """Makes the steps for each page of one run."""

    def __init__(
        self,
        repository: Repository,
        sources: Sources,
        scope: Scope,
        finder: Finder,
        order: jobs.Order,
    ) -> None:
        self._repository = repository
        self._sources = sources
        self._scope = scope
        self._finder = finder
        #: The inventories of pages that will not be found again in the repository.
        self._held: dict[str, Inventoried] = {}
        #: The first address of each page read, by a hash of where it ended and what it said.
        self._firsts: dict[int, str] = {}
        self.order = order
        self.changes = finder.changes

    def open(self, url: str, recursive: bool) -> Steps[tuple[Opened, bool]]:
        """The page, and whether a stored copy served. Raises `Unreadable` or `LedOutside`."""
        for trust_stored in (True, True, False):
            copy = yield from self._finder.find(url, recursive, trust_stored)
            try:
                return (yield from self._read(url, copy)), copy.stored is not None
            except _Lost:
                continue
        raise Unreadable("its stored copy is damaged")

    def inventoried(self, url: str) -> Inventoried | None:
        """Where a page's inventory is, or None if the page has to be opened first."""
        if url in self._held:
            return self._held[url]
        if not (copy := self._finder.current(url)):
            return None
        record, stored = copy.record, copy.stored
        if not (stored and stored.has_body):
            is_empty = copy.body is None and not self._is_mistaken(url, record)
            return Inventoried(record) if is_empty else None
        ready = stored.detail == INVENTORIED and self._is_current(stored, record)
        return Inventoried(record, stored) if ready else None

    def leads(self, page: str, url: str) -> None:
        """Guard an address that was made from a page, as one of its links would be."""
        copy = self._finder.current(page)
        self.learn(page, copy.record if copy else Record(page, "", page, 200), [url], ())

    def learn(
        self, url: str, record: Record, targets: Sequence[str], addresses: Sequence[str]
    ) -> None:
        """Tell the guards where a page leads, before any of that is asked for."""
        if not record.is_from_web:
            return
        if self._sources.is_stream(url):
            self._scope.distrust_files([*targets, *addresses])
        elif record.status:
            self._scope.learn(record, targets, addresses)

    def _read(self, url: str, copy: Copy) -> Steps[Opened]:
        record, stored, body = copy.record, copy.stored, copy.body
        facts, title, links, addresses = "[]", "", b"", b""
        if stored and stored.has_body:
            facts, title, links, addresses = yield from self._read_stored(stored, record)
        elif body is None:
            if copy.keep:
                self.changes.put(record, copy.exchange)
            if self._is_mistaken(url, record):
                raise Unusable(
                    f"it is {record.media_type or 'binary'}, not an HTML page or a data file", 200
                )
        else:
            content = Content(body, record.final_url, record.content_type, record.root)
            made: jobs.Derived = yield Job(jobs.derive, (content, self.order, copy.keep), len(body))
            if copy.keep:
                self.changes.put(record, copy.exchange, made.body, made.model, made.words)
            facts, title, links = made.cut, made.model.title, made.model.links
            addresses = made.model.addresses
            too_new = record.url.startswith("file:") and not record.stamp
            if made.model.inventory and (too_new or not copy.keep):
                self._held[url] = Inventoried(record, None, made.model.inventory)
        targets: Sequence[str] = ()
        if links and (self.order.view is None or record.is_from_web):
            targets = unpack_links(links)
        self.learn(url, record, targets, unpack_links(addresses) if record.is_from_web else ())
        return Opened(
            url, "read", facts, record.final_url, record.status or None, record.media_type,
            record.size, None if record.modified is None else iso_time(record.modified), title,
            links=targets, same_as=self._first_address(url, record, facts),
        )  # fmt: skip

    def _first_address(self, url: str, record: Record, facts: str) -> str:
        """A redirect, or a folder and its index, are two ways to one page. Two POSTs are not."""
        if self.order.view is None or self._finder.is_posted(url):
            return ""
        end = _INDEX.sub("/", record.final_url)
        first = self._firsts.setdefault(hash((end, record.size, facts)), url)
        return "" if first == url else first

    def _is_current(self, stored: Stored, record: Record) -> bool:
        """Was its model made as this run would make it?"""
        return stored.recipe == self.order.recipe and stored.record.root == record.root

    def _read_stored(self, stored: Stored, record: Record) -> Steps[tuple[str, str, bytes, bytes]]:
        order = self.order
        serves = self._is_current(stored, record) and stored.detail >= order.detail
        if serves and order.indexing and stored.detail and not stored.indexed:
            serves, order = (
                False,
                order._replace(inventory=order.inventory or stored.detail == INVENTORIED),
            )
        held = serves and self._repository.model(stored)
        if held and unpack(held[0]) is not None and unpack(held[2]) is not None:
            with suppress(DamagedFacts):
                return order.cut(PackedFacts(held[1])), stored.title, held[0], held[2]
        if (body := self._repository.body(stored)) is None:
            raise _Lost
        content = Content(body, record.final_url, record.content_type, record.root)
        made: jobs.Derived = yield Job(jobs.derive, (content, order, False), len(body))
        self.changes.remodel(stored, record.root, made.model, made.words)
        return made.cut, made.model.title, made.model.links, made.model.addresses

    def _is_mistaken(self, url: str, record: Record) -> bool:
        """For what has no content: a link may lead to a PDF, but it is no source to give."""
        return url in self._sources.named and url in self._sources.listed and record.status == 200
