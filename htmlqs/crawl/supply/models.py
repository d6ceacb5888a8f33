"""Opens one page: from its current copy to what the query can see of it.

It does no work that is already stored. The facts are cut from a stored model if there is one, or
else taken from an earlier run that had the same view. Only then is the page read, by a job.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from htmlqs.crawl.executor import Job
from htmlqs.crawl.outcomes import Content, Inventoried, Opened, Unreadable, Unusable
from htmlqs.crawl.policy.scope import Scope
from htmlqs.crawl.sources.named import Sources
from htmlqs.crawl.supply.copies import Finder
from htmlqs.crawl.supply.entries import Entry, Lost
from htmlqs.crawl.supply.sheets import StyleSheets
from htmlqs.crawl.supply.steps import Copy, Steps
from htmlqs.crawl.workers import jobs
from htmlqs.facts.view import View
from htmlqs.repository import Repository
from htmlqs.repository.facts import DamagedFacts, PackedFacts
from htmlqs.repository.records import (
    INVENTORIED,
    SKIMMED,
    Record,
    iso_time,
    pack,
    pack_derived,
    unpack,
    unpack_derived,
    unpack_links,
)

_INDEX = re.compile(r"/index\.\w+$")
#: A copy that is lost may only have been replaced meanwhile, so the repository gets two tries.
_TRUST = (True, True, False)
_LONGEST_KEY = 300
#: What Prolog is given in place of facts that have been left out.
_PUT_OFF = "later(facts)"
_DAMAGED = "its stored copy is damaged"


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
        self.sheets = StyleSheets(repository, sources, scope, finder, order.recipe)
        view = order.view or View()
        #: While this holds, a source's facts are left out until a rule asks for some.
        self.puts_off = view.only_if_linked and not view.inventory
        self._answers_key = view.calls and _key(repr([call.key for call in view.calls]))

    def open(self, url: str, recursive: bool) -> Steps[tuple[Opened, bool]]:
        """The page, and whether a stored copy served. Raises `Unreadable` or `LedOutside`."""
        for trust_stored in _TRUST:
            copy = yield from self._finder.find(url, recursive, trust_stored)
            with suppress(Lost):
                return (yield from self._read(url, copy)), copy.stored is not None
        raise Unreadable(_DAMAGED)

    def content(self, url: str) -> Steps[Content]:
        """The bytes at an address, whatever their type, with any style sheets."""
        for trust_stored in _TRUST:
            copy = yield from self._finder.with_body(url, trust_stored)
            with suppress(Lost):
                entry = yield from self.sheets.entry(url, copy)
                content = entry.content()
                if copy.keep:
                    entry.keep({}, pack(content.body))
                return content
        raise Unreadable(_DAMAGED)

    def derived(
        self, url: str, function: Callable[..., Any], arguments: tuple[Any, ...]
    ) -> Steps[Any]:
        """What a function makes of the content at an address. It is kept for the next time."""
        key = _key(f"{function.__module__}.{function.__name__}{arguments!r}")
        for trust_stored in _TRUST:
            copy = yield from self._finder.with_body(url, trust_stored)
            with suppress(Lost):
                entry = yield from self.sheets.entry(url, copy)
                if (kept := entry.kept(key)) is not None:
                    return kept
                content = entry.content()
                job = Job(jobs.derive, (function, content, arguments, copy.keep), len(content.body))
                packed, body = yield job
                entry.keep({key: packed}, body)
                return unpack_derived(packed)
        raise Unreadable(_DAMAGED)

    def answer_again(self, url: str, name: str, arguments: tuple[str, ...]) -> Steps[str | None]:
        """A page's answers, now with a later way that was left out. None if it is no such way.

        The pages that are opened from now on have it answered too.
        """
        order = self.order
        if not any(c[:2] == (name, arguments) and c.unless for c in (order.view or View()).calls):
            return None
        self.order = order._replace(needed=order.needed | {(name, arguments)})
        with suppress(Lost):
            copy = yield from self._finder.with_body(url, True)
            entry = yield from self.sheets.entry(url, copy)
            _, answers = yield from self._see(url, entry, self._order_for(url), True)
            self.learn(url, copy.record, (), answers.addresses.split("\n"))
            return answers.text
        return None

    def recipes(self, under: str) -> list[str]:
        """Those of indexed pages under a URL that are known to hold still."""
        styled = list(self._repository.styled(under))
        for root in (
            {stored.record.root for stored in styled} if self._scope.whole_repository else ()
        ):
            if root:
                self._scope.add_root(root)
        return [
            self.order.recipe,
            *(each.recipe for each in styled if self.sheets.is_current(each)),
        ]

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
        ready = stored.detail == INVENTORIED and stored.record.root == record.root
        ready = ready and self.sheets.is_current(stored)
        return Inventoried(record, stored) if ready else None

    def leads(self, page: str, urls: Sequence[str]) -> None:
        """Guard addresses that were made from a page, as its links would be."""
        copy = self._finder.current(page)
        self.learn(page, copy.record if copy else Record(page, "", page, 200), urls, ())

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
        record = copy.record
        seen, answers = jobs.Seen("", "[]"), jobs.Answers()
        if copy.body is not None or (copy.stored and copy.stored.has_body):
            entry = yield from self.sheets.entry(url, copy)
            seen, answers = yield from self._see(url, entry, order := self._order_for(url))
            if order.view is not self.order.view:
                seen = seen._replace(facts=_PUT_OFF)
        else:
            if copy.keep:
                self.changes.put(record, copy.exchange)
            if self._is_mistaken(url, record):
                kind = record.media_type or "binary"
                raise Unusable(f"it is {kind}, not an HTML page or a data file", 200)
        targets: Sequence[str] = ()
        if self.order.view is None or record.is_from_web:
            targets = unpack_links(seen.links)
        if record.is_from_web:
            others = unpack_links(seen.addresses) + answers.addresses.split("\n")
            self.learn(url, record, targets, others)
            if answers.addresses:
                targets = list(dict.fromkeys([*targets, *answers.addresses.split("\n")]))
        modified = None if record.modified is None else iso_time(record.modified)
        return Opened(
            url, "read", seen.facts, record.final_url, record.status or None, record.media_type,
            record.size, modified, seen.title, links=targets, answers=answers.text,
            same_as=self._first_address(url, record, (seen.facts, answers.text)),
        )  # fmt: skip

    def _order_for(self, url: str) -> jobs.Order:
        view, sources = self.order.view, self._sources
        if view and self.puts_off and (url in sources.listed or url in sources.named):
            return self.order._replace(view=View(phrases=frozenset(), calls=view.calls))
        return self.order

    def _see(
        self, url: str, entry: Entry, order: jobs.Order, again: bool = False
    ) -> Steps[tuple[jobs.Seen, jobs.Answers]]:
        """What the view sees of a page, and the replies to its calls: as kept, or else made."""
        copy = entry.copy
        seen = self._seen_before(entry, order)
        fields = entry.kept(self._answers_key) if self._answers_key else ()
        answers = None if fields is None or again else jobs.Answers(*fields)
        if seen and answers:
            return seen, answers
        if entry.current and entry.current.detail == INVENTORIED and not seen:
            order = order._replace(inventory=True)  # A new model is to have all that the old had.
        content = entry.content()
        wanted = not seen, not answers, copy.keep
        made: jobs.Made = yield Job(jobs.read_page, (content, order, *wanted), len(content.body))
        derived = {}
        if made.answers and self._answers_key:
            derived[self._answers_key] = pack_derived(tuple(made.answers))
        if made.seen and not made.model:
            derived[_facts_key(order.view)] = pack_derived(tuple(made.seen))
        seen, answers = seen or made.seen, answers or made.answers
        assert seen and answers
        entry.keep(derived, made.body, seen.title, made.model, made.words)
        too_new = copy.record.url.startswith("file:") and not copy.record.stamp
        if made.model and made.model.inventory and not copy.stored and (too_new or not copy.keep):
            self._held[url] = Inventoried(copy.record, None, made.model.inventory)
        return seen, answers

    def _seen_before(self, entry: Entry, order: jobs.Order) -> jobs.Seen | None:
        """Cut from a stored model, or else kept from a run that had the same view."""
        if not (stored := entry.current):
            return None
        to_index = order.indexing and order.detail != SKIMMED and not stored.indexed
        if stored.detail >= order.detail and not to_index:
            held = self._repository.model(stored)
            if held and unpack(held[0]) is not None and unpack(held[2]) is not None:
                with suppress(DamagedFacts):
                    return jobs.Seen(
                        stored.title, order.cut(PackedFacts(held[1])), held[0], held[2]
                    )
        kept = entry.kept(_facts_key(order.view)) if order.may_be_partial else None
        return jobs.Seen(*kept) if kept else None

    def _first_address(self, url: str, record: Record, said: tuple[str, str]) -> str:
        """A redirect, or a folder and its index, are two ways to one page. Two POSTs are not."""
        if self.order.view is None or self._finder.is_posted(url):
            return ""
        if self.order.view.only_if_linked:  # It is to be the same with its facts as without.
            said = "", said[1]
        end = _INDEX.sub("/", record.final_url)
        first = self._firsts.setdefault(hash((end, record.size, said)), url)
        return "" if first == url else first

    def _is_mistaken(self, url: str, record: Record) -> bool:
        """For what has no content: a link may lead to a PDF, but it is no source to give."""
        return url in self._sources.named and url in self._sources.listed and record.status == 200


@lru_cache(maxsize=8)
def _facts_key(view: View | None) -> str:
    return _key((view or View()).key)


def _key(description: str) -> str:
    """The key of what is derived. A long one is cut short, by a library that is slow to import."""
    if len(description) <= _LONGEST_KEY:
        return description.encode(errors="backslashreplace").decode()
    from hashlib import blake2s

    return blake2s(description.encode(errors="backslashreplace"), digest_size=16).hexdigest()
