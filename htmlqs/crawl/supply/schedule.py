"""Decides when pages are opened: many at a time, and ahead of need.

Prolog asks for one page at a time, but says which it will want next. Those are started at once, up
to limits that keep memory bounded however many are announced.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event
from typing import Any, TypeVar

from htmlqs.crawl.addresses import WEB, without_user
from htmlqs.crawl.executor import Done
from htmlqs.crawl.http.messages import Request, Response
from htmlqs.crawl.options import Options, Progress, Summary
from htmlqs.crawl.outcomes import LedOutside, Opened, Unreadable, Unusable
from htmlqs.crawl.policy.limits import Limits
from htmlqs.crawl.policy.scope import Scope
from htmlqs.crawl.sources.named import Sources, cannot_read
from htmlqs.crawl.supply.dispatch import Dispatcher
from htmlqs.crawl.supply.errands import Errands, Outcome
from htmlqs.crawl.supply.models import Opener
from htmlqs.crawl.supply.steps import Steps, resumed, weight_of

_T = TypeVar("_T")

# How far ahead to work: pages under way, pages ready, and the bytes that both hold.
_RUNNING = 128
_READY = 1024
_BYTES = 32 * 2**20
_LARGE = 2 * 2**20
_PATIENCE = 60.0
_TICK = 0.1


class _Task:
    """A page under way."""

    __slots__ = ("digested", "fetching", "needed", "recursive", "steps", "url", "weight")

    def __init__(self, url: str, recursive: bool, steps: Steps[tuple[Opened, bool]]) -> None:
        self.url = url
        self.recursive = recursive
        self.steps = steps
        self.weight = 0
        self.fetching = False
        self.digested: Event | None = None
        #: Whether a rule that is not recursive has asked for it since it started.
        self.needed = False

    def release(self) -> None:
        if self.digested:
            self.digested.set()


class Schedule:
    """A page goes from queued to running to ready, and is then handed over.

    Its steps are carried out elsewhere, but all that follows from them is done on the run's thread.
    """

    def __init__(
        self,
        opener: Opener,
        dispatcher: Dispatcher,
        sources: Sources,
        scope: Scope,
        options: Options,
        progress: Progress | None,
    ) -> None:
        self._opener = opener
        self._dispatcher = dispatcher
        self._sources = sources
        self._scope = scope
        self._room = max(_RUNNING, 4 * options.connections)
        self._progress = progress
        self.limits = Limits(options)
        #: The results of steps, each with what to do with it.
        self._results: SimpleQueue[tuple[Done, Any]] = SimpleQueue()
        self._order: deque[str] = deque()
        #: Each page that has not started, with whether only recursion wants it.
        self._queued: dict[str, bool] = {}
        self._running: dict[str, _Task] = {}
        self._ready: dict[str, Opened] = {}
        self.settled: set[str] = set()
        self.failures: dict[str, Unreadable] = {}
        self._led_outside: set[str] = set()
        self._unfollowed: set[str] = set()
        self._running_bytes = self._ready_bytes = self._requests = 0
        self.errands = Errands(dispatcher, self._results.put)
        self._fetched = self._reused = 0
        self._reported = time.monotonic()
        self._cancelled = False
        self.notes: dict[str, None] = {}
        #: The reason for each page that has been returned as unknown.
        self.unknown: dict[str, str] = {}

    def close(self) -> None:
        """Stop all work, and store what is finished."""
        self._dispatcher.close()
        for task in self._running.values():
            task.release()
        self._opener.changes.write()

    def cancel(self) -> None:
        """From any thread: make the run's wait for a page end as Ctrl-C would end it."""
        self._cancelled = True

    @property
    def summary(self) -> Summary:
        waiting = len(self._queued) + len(self._running)
        counts = self._fetched, self._reused, len(self.unknown), len(self._unfollowed), waiting
        return Summary(
            *counts,
            self.unknown,
            (*self._dispatcher.notes, *self._opener.sheets.notes, *self.notes),
        )

    def follows(self, url: str) -> bool:
        """May a recursive rule open this page? If not, it counts as a link left unfollowed."""
        if url not in self._led_outside and self._scope.follows(url):
            return True
        self.leave(url)
        return False

    def leave(self, url: str) -> None:
        """Count a link as left unfollowed, unless its page is opened after all."""
        if url.startswith((*WEB, "file:")) and not self._is_announced(url):
            self._unfollowed.add(url)

    def want(self, urls: Iterable[str], recursive: bool = False) -> None:
        """Announce pages that will be needed, without waiting for them."""
        for url in urls:
            if not recursive or (not self._is_announced(url) and self.follows(url)):
                self._announce(url, recursive)
        self._fill(_RUNNING // 2)

    def take(self, url: str, recursive: bool = False) -> list[Opened]:
        """Wait for a page. It comes first, followed by other announced pages that are ready."""
        while not recursive or self.follows(url):
            self._announce(url, recursive)
            if url in self._queued:
                self._start(url, self._queued.pop(url))
            elif url not in self._running and url not in self._ready:
                self._again(url, recursive)
            while url in self._running:
                self._work()
            if url in self._ready:
                self._collect()
                return self._hand_over({url: self._ready.pop(url), **self._ready})
        return [Opened(url, "outside", final_url=url)]

    def take_any(self) -> list[Opened]:
        """Wait for any announced pages, and give none when none is left."""
        self._collect()
        while not self._ready and (self._running or self._queued):
            self._work()
        return self._hand_over(self._ready)

    def begin(self, steps: Steps[_T]) -> Callable[[], _T]:
        """Start some work beside the pages. What this returns waits for its result, once."""
        outcomes: list[Outcome] = []
        self.errands.start(steps, outcomes.append)

        def result() -> Any:
            while not outcomes:
                self._work(waiting=True)
            value, error = outcomes.pop()
            if error:
                raise error
            return value

        return result

    def _is_announced(self, url: str) -> bool:
        return url in self.settled or url in self._queued or url in self._running

    def _announce(self, url: str, recursive: bool) -> None:
        if url in self._queued:
            self._queued[url] &= recursive
        elif url in self._running:
            self._running[url].needed |= not recursive
        elif url not in self.settled:
            self._unfollowed.discard(url)
            if reason := self.limits.refusal(url):
                self._fail(url, Unreadable(reason))
            else:
                self._queued[url] = recursive
                self._order.append(url)

    def _again(self, url: str, recursive: bool) -> None:
        """Give a page a second time, from the repository."""
        if url in self.failures:
            self._fail(url, self.failures[url])
        else:
            self._opener.changes.write()
            self._start(url, recursive)

    def _fill(self, most: int = _READY) -> None:
        """Start queued pages, in order, while there is room."""
        while (
            most
            and self._order
            and len(self._running) < self._room
            and len(self._ready) < _READY
            and self._running_bytes + self._ready_bytes < _BYTES
        ):
            url = self._order.popleft()
            if url in self._queued:
                self._start(url, self._queued.pop(url))
                most -= 1

    def _start(self, url: str, recursive: bool) -> None:
        task = self._running[url] = _Task(url, recursive, self._opener.open(url, recursive))
        self._advance(task, None)

    def _advance(self, task: _Task, result: Any) -> None:
        url, steps = task.url, task.steps
        self._running_bytes -= task.weight
        self._requests -= task.fetching
        del self._running[url]
        try:
            step = resumed(steps, result)
        except StopIteration as finished:
            self._succeed(*finished.value)
        except Unreadable as failure:
            self._fail(url, failure)
        except LedOutside:
            self._led_outside.add(url)
            if task.needed:
                self._start(url, False)
            else:
                self.leave(url)
        else:
            self._running[url] = task
            task.weight = weight_of(step)
            task.fetching = isinstance(step, Request)
            self._running_bytes += task.weight
            self._requests += task.fetching
            return self.errands.submit(step, partial(self._deliver, task))
        task.release()

    def _deliver(self, task: _Task, result: Any) -> None:
        """On a fetcher's thread. After a large page it waits, so that they cannot pile up."""
        entry = partial(self._advance, task), result
        if not (isinstance(result, Response) and len(result.body or b"") > _LARGE):
            return self._results.put(entry)
        digested = task.digested = Event()
        self._results.put(entry)
        digested.wait(_PATIENCE)

    def _succeed(self, page: Opened, reused: bool) -> None:
        if page.url not in self.settled:
            self._reused += reused
            self._fetched += not reused
            self.settled.add(page.url)
            self.limits.learn(page.url, page.links)
        self._ready[page.url] = page
        self._ready_bytes += len(page.facts) + len(page.answers)

    def _fail(self, url: str, failure: Unreadable) -> None:
        self.settled.add(url)
        # A new one, so as not to keep the frames of the first and the page's bytes with them.
        self.failures[url] = type(failure)(str(failure), failure.http_status)
        self._ready[url] = Opened(
            url, "unknown", "[]", url, failure.http_status, reason=str(failure)
        )

    def _collect(self) -> None:
        """Do all that can be done without waiting."""
        while not self._results.empty():
            proceed, result = self._results.get()
            proceed(result)
        self._fill()
        self._tend()

    def _work(self, waiting: bool = False) -> None:
        """Make some progress: pass on results, else run a job here, else wait a moment."""
        if self._results.empty():
            self._fill()
            executor = self._dispatcher.executor
            if (waiting or self._running) and not executor.help(self._requests > 0):
                self._await_result()
        self._collect()

    def _await_result(self) -> None:
        try:
            proceed, result = self._results.get(timeout=_TICK)
        except Empty:
            return
        proceed(result)

    def _tend(self) -> None:
        if self._cancelled:
            self._cancelled = False
            raise KeyboardInterrupt
        self._opener.changes.write_if_due()
        if self._progress and time.monotonic() - self._reported > _TICK:
            self._reported = time.monotonic()
            self._progress(self.summary)

    def _hand_over(self, pages: dict[str, Opened]) -> list[Opened]:
        self._ready, self._ready_bytes = {}, 0
        for url, page in pages.items():
            if page.state == "unknown":
                failure = self.failures[url]
                if isinstance(failure, Unusable) and self._sources.only(url):
                    raise cannot_read(url, failure)
                self.unknown[without_user(url)] = page.reason
        return list(pages.values())
