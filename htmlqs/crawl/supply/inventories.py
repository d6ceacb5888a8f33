"""Gives WQL and search each page's inventory: its lists of tables, forms, links and texts.

An inventory is read from the repository, one field at a time. The page is opened only if the stored
one is missing or stale.
"""

from collections.abc import Iterable

from htmlqs.crawl.outcomes import Inventoried, Unreadable, Unusable
from htmlqs.crawl.supply.models import Opener
from htmlqs.crawl.supply.schedule import Schedule
from htmlqs.errors import HtmlqsError
from htmlqs.repository import Repository
from htmlqs.repository.records import unpack

_TRIES = 3
_CHANGING = "its stored copy keeps being replaced while it is read"


class Inventories:
    """A page is opened, under all the run's guards, only if its inventory is not stored."""

    def __init__(self, repository: Repository, opener: Opener, schedule: Schedule) -> None:
        self._repository = repository
        self._opener = opener
        self._schedule = schedule
        self._known: dict[str, Inventoried | str] = {}

    def forget(self) -> None:
        """Look at each page afresh, as a new query must."""
        self._known.clear()

    def get(self, url: str) -> Inventoried:
        """Raises `Unreadable` for a page that could not be read."""
        if url not in self._known:
            self.settle([url])
        if isinstance(found := self._known[url], str):
            raise Unreadable(found)
        return found

    def part(self, url: str, field: str) -> str:
        """A field of a page's inventory, which is empty for a page that has no content."""
        for _ in range(_TRIES):
            _, stored, held = self.get(url)
            if not stored:
                return (unpack(getattr(held, field)) or b"").decode() if held else ""
            packed = self._repository.inventory(stored, field)
            if packed is not None and (text := unpack(packed)) is not None:
                return text.decode()
            self.discard(url)
        raise Unreadable(_CHANGING)

    def targets(self, url: str) -> list[str]:
        """The distinct targets of a page's links, less their fragments."""
        return self.part(url, "targets").splitlines()

    def shown(self, url: str, field: str) -> str:
        """A field with addresses that a rule may go on to open, so the guards learn of them."""
        facts, (record, stored, _) = self.part(url, field), self.get(url)
        if stored and record.is_from_web:  # Any other page has just been opened, and told them.
            self._opener.learn(url, record, self.targets(url), self._repository.addresses(stored))
        return facts

    def discard(self, url: str) -> None:
        """Have a page's inventory found or made again: it is damaged, or has been replaced."""
        if isinstance(found := self._known.pop(url, ""), Inventoried) and found.stored:
            self._opener.changes.discard_inventory(found.stored)

    def settle(self, urls: Iterable[str]) -> None:
        """Find or make the inventories of pages, many at a time."""
        opener = self._opener
        opener.order = opener.order._replace(inventory=True)
        pending = self._recall([url for url in dict.fromkeys(urls) if url not in self._known])
        for _ in range(_TRIES):
            if not pending:
                return
            self._open(pending)
            pending = self._recall([url for url in pending if url not in self._known])
        self._known |= dict.fromkeys(pending, _CHANGING)

    def _recall(self, urls: list[str]) -> list[str]:
        """Note the pages that need not be opened, and give the others."""
        self._opener.changes.write()
        for url in urls:
            if found := self._opener.inventoried(url):
                self._known[url] = found
        return [url for url in urls if url not in self._known]

    def _open(self, urls: list[str]) -> None:
        self._schedule.want(urls)
        waiting = set(urls)
        for url in urls:
            try:
                opened = self._schedule.take(url) if url in waiting else []
            except Unusable as failure:  # It ends the run, and is no page to do without.
                raise HtmlqsError(str(failure)) from None
            for page in opened:
                if page.url in waiting and page.state != "read":
                    self._known[page.url] = page.reason
                waiting.discard(page.url)
