"""The pages of one run, opened many at a time and a bounded way ahead of need."""

import time
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event
from typing import TYPE_CHECKING, Any, Self

from htmlqs.crawl import selection
from htmlqs.crawl.addresses import WEB, path_of, without_fragment, without_user
from htmlqs.crawl.credentials import Credentials
from htmlqs.crawl.executor import Done, Executor, Job
from htmlqs.crawl.jobs import Order
from htmlqs.crawl.limits import Limits, check_options
from htmlqs.crawl.messages import Current, Post, Render, Request, Response
from htmlqs.crawl.opener import Opener, Steps
from htmlqs.crawl.options import Options, Progress, Summary
from htmlqs.crawl.outcomes import Content, LedOutside, Opened, Unreadable, Unusable
from htmlqs.crawl.pool import Pool
from htmlqs.crawl.posts import Posts
from htmlqs.crawl.scope import Scope
from htmlqs.crawl.sources import Sources
from htmlqs.errors import HtmlqsError
from htmlqs.facts.view import WHOLE, View
from htmlqs.repository import Repository

if TYPE_CHECKING:
    from htmlqs.crawl.browser import Browser
    from htmlqs.crawl.cluster import Cluster
    from htmlqs.crawl.fetcher import Fetcher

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


class Pages:
    """Supplies one run, on one thread. URLs are absolute and normalised, and have no fragment.

    `sources` are the command line's, and `named` the URLs in the query. With no `view`, pages
    are stored and indexed whole and come with their links and no facts, as a crawl wants them.
    A web page that was fetched after `fresh_since` is not asked for again, nor is a form that is
    among `posts` sent again.
    """

    def __init__(
        self,
        repository: Repository,
        sources: Sequence[str],
        options: Options,
        *,
        named: Sequence[str] = (),
        view: View | None = WHOLE,
        progress: Progress | None = None,
        executor: Executor | None = None,
        fresh_since: float | None = None,
        posts: Posts | None = None,
    ) -> None:
        check_options(options)
        self._repository = repository
        self._options = options
        self._progress = progress
        self._credentials = Credentials(repository, sources, named, options)
        self._sources = Sources(repository, sources, named, options)
        self._scope = Scope(repository, self._sources, options)
        self._limits = Limits(options)
        self._fresh_since = time.time() if fresh_since is None else fresh_since
        order = Order(options.parser, view, indexing=view is None)
        self._posts = posts or Posts()
        self._opener = Opener(
            repository, self._sources, self._scope, self._credentials, options, order,
            self._fresh_since, self._posts,
        )  # fmt: skip
        self._fetcher: Fetcher | None = None
        self._browser = self._new_browser() if options.render else None
        self._cluster = _cluster_for(options) if options.cluster else None
        self._executor: Executor = self._cluster or executor or Pool()
        self._results: SimpleQueue[tuple[_Task | None, Any]] = SimpleQueue()
        # A page goes from queued (with whether only recursion wants it) to running to ready.
        self._order: deque[str] = deque()
        self._queued: dict[str, bool] = {}
        self._running: dict[str, _Task] = {}
        self._ready: dict[str, Opened] = {}
        self._settled: set[str] = set()
        self._failures: dict[str, Unreadable] = {}
        self._led_outside: set[str] = set()
        self._unfollowed: set[str] = set()
        self._running_bytes = self._ready_bytes = self._requests = 0
        self._fetched = self._reused = 0
        self._reported = time.monotonic()
        self._cancelled = False
        #: The reason for each page that has been returned as unknown.
        self.unknown: dict[str, str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        with suppress(*([HtmlqsError] if kind else [])):
            self.close()

    def close(self) -> None:
        """Stop all work, and store what is finished."""
        if self._browser:
            self._browser.close()
        if self._fetcher:
            self._fetcher.close()
        self._executor.close()
        for task in self._running.values():
            task.release()
        self._opener.changes.write()

    def stored(self, view: View) -> "Pages":
        """The same sources as they are now stored, under any view. It makes no request."""
        self._opener.changes.write()
        options = self._options._replace(offline=True, base=None, max_pages=None, cluster="")
        other = Pages(self._repository, (), options, view=view)
        other._sources, other._scope = self._sources, self._scope
        other._credentials = self._credentials
        other._opener = Opener(
            self._repository, self._sources, self._scope, self._credentials, options,
            other._opener.order, self._fresh_since, self._posts,
        )  # fmt: skip
        other._opener.unstored = self._opener.unstored
        return other

    def confine(self, permits: Callable[[str], bool]) -> None:
        """Let links open only the local files whose paths also pass this test."""
        self._scope.permits = permits

    def cancel(self) -> None:
        """From any thread: make the run's wait for a page end as Ctrl-C would end it."""
        self._cancelled = True

    @property
    def summary(self) -> Summary:
        waiting = len(self._queued) + len(self._running)
        counts = self._fetched, self._reused, len(self.unknown), len(self._unfollowed), waiting
        return Summary(*counts, self.unknown, self._browser.notes if self._browser else ())

    def range(self, words: Collection[str] = ()) -> list[str]:
        """The sources, or with none the repository's pages, less those sure to lack a word."""
        opener = self._opener
        recipe = opener.order.recipe
        if self._browser:  # The index knows the pages as they were sent.
            words = ()
        if self._sources.given:
            return selection.among_sources(
                self._repository, self._sources, self._scope, words, recipe
            )
        self._scope.whole_repository = True
        if words:  # Pages that the index could not speak for are added to it as they are read.
            opener.order = opener.order._replace(indexing=True)
        return selection.in_repository(
            self._repository, self._credentials, words, recipe, self._options.offline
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
            if url in self._posts.forms:
                continue  # It is sent only once a rule opens it.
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

    def content(self, url: str) -> Content:
        """The bytes at an address, whatever their type, or an error that says why not."""
        url = without_fragment(url)
        if url in self._settled:
            self._opener.changes.write()
        steps = self._opener.content(url)
        try:
            if url in self._failures and not isinstance(self._failures[url], Unusable):
                raise self._failures[url]
            step = next(steps)
            while True:
                reply = self.begin(step)()
                step = steps.throw(reply) if isinstance(reply, Exception) else steps.send(reply)
        except StopIteration as finished:
            self._opener.changes.write()
            content: Content = finished.value
            return content
        except Unreadable as failure:
            raise _error(url, failure) from None

    def current(self, url: str) -> Current | None:
        """The copy that stands for a page in this run, if that is known without a request."""
        if url in self._settled:
            self._opener.changes.write()
        copy = self._opener.current(url)
        return copy and Current(copy.record, copy.stored, copy.body)

    def sent_from(self, page: str, url: str, post: Post | None = None) -> str:
        """The address at which to open the reply to a page's form, guarded as a link of it is."""
        if post:
            url = self._posts.add(url, post)
        self._opener.changes.write()
        self._opener.leads(page, url)
        self._limits.learn(page, [url])
        return url

    def begin(self, step: Job | Request | Render) -> Callable[[], Any]:
        """Start some work beside the pages. What this returns waits for its result, once."""
        replies: list[Any] = []

        def done(reply: Any) -> None:
            replies.append(reply)
            self._results.put((None, None))  # To end the wait.

        def result() -> Any:
            while not replies:
                self._work(waiting=True)
            return replies.pop()

        self._submit(step, done)
        return result

    def sitemaps(self, url: str) -> list[str]:
        """The sitemaps that robots.txt lists for the site of a page that has been fetched."""
        if self._options.offline or not url.startswith(WEB) or url not in self._sources.named:
            return []
        return self._web().sitemaps(url)

    def in_named_sites(self, url: str) -> bool:
        """Is a URL on a site that the run may follow links to, whatever the patterns say?"""
        return self._scope.covers_site(url)

    def _is_announced(self, url: str) -> bool:
        return url in self._settled or url in self._queued or url in self._running

    def _announce(self, url: str, recursive: bool) -> None:
        if url in self._queued:
            self._queued[url] &= recursive
        elif url in self._running:
            self._running[url].needed |= not recursive
        elif url not in self._settled:
            self._unfollowed.discard(url)
            if reason := self._limits.refusal(url):
                self._fail(url, Unreadable(reason))
            else:
                self._queued[url] = recursive
                self._order.append(url)

    def _again(self, url: str, recursive: bool) -> None:
        """Give a page a second time, from the repository."""
        if url in self._failures:
            self._fail(url, self._failures[url])
        else:
            self._opener.changes.write()
            self._start(url, recursive)

    def _fill(self, most: int = _READY) -> None:
        """Start queued pages, in order, while there is room."""
        room = max(_RUNNING, 4 * self._options.connections)
        while (
            most
            and self._order
            and len(self._running) < room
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

    def _advance(self, task: _Task | None, result: Any) -> None:
        if not task:
            return
        url, steps = task.url, task.steps
        self._running_bytes -= task.weight
        self._requests -= task.fetching
        del self._running[url]
        try:
            step = steps.throw(result) if isinstance(result, Exception) else steps.send(result)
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
            task.weight = _weight(step)
            task.fetching = isinstance(step, Request)
            self._running_bytes += task.weight
            self._requests += task.fetching
            return self._submit(step, partial(self._deliver, task))
        task.release()

    def _deliver(self, task: _Task, result: Any) -> None:
        """On a fetcher's thread. After a large page it waits, so that they cannot pile up."""
        if not (isinstance(result, Response) and len(result.body or b"") > _LARGE):
            return self._results.put((task, result))
        digested = task.digested = Event()
        self._results.put((task, result))
        digested.wait(_PATIENCE)

    def _submit(self, step: Job | Request | Render, done: Done) -> None:
        if isinstance(step, Job):
            self._executor.submit(step, done)
        elif isinstance(step, Request):
            self._web().submit(step, done)
        elif self._browser:
            if not self._options.offline:
                self._web()  # Made here, before the browser's threads share it.
            self._browser.submit(step, done)

    def _web(self) -> "Fetcher":
        if not self._fetcher:
            from htmlqs.crawl.fetcher import Fetcher
            from htmlqs.crawl.sender import Sender

            options = self._options
            sender = self._cluster.sender(options) if self._cluster else Sender(options)
            self._fetcher = Fetcher(
                self._repository, self._credentials, options, self._opener.is_fresh, sender
            )
        return self._fetcher

    def _new_browser(self) -> "Browser":
        from htmlqs.crawl.browser import Browser
        from htmlqs.crawl.resources import Resources

        resources = Resources(
            self._sources, self._scope, self._options, self._opener.at_hand, self._submit
        )
        return Browser(resources, self._options.timeout)

    def _succeed(self, page: Opened, reused: bool) -> None:
        if page.url not in self._settled:
            self._reused += reused
            self._fetched += not reused
            self._settled.add(page.url)
            self._limits.learn(page.url, page.links)
        self._ready[page.url] = page
        self._ready_bytes += len(page.facts)

    def _fail(self, url: str, failure: Unreadable) -> None:
        self._settled.add(url)
        # A new one, so as not to keep the frames of the first and the page's bytes with them.
        self._failures[url] = type(failure)(str(failure), failure.http_status)
        self._ready[url] = Opened(
            url, "unknown", "[]", url, failure.http_status, reason=str(failure)
        )

    def _collect(self) -> None:
        """Do all that can be done without waiting."""
        while not self._results.empty():
            self._advance(*self._results.get())
        self._fill()
        self._tend()

    def _work(self, waiting: bool = False) -> None:
        """Make some progress: pass on results, else run a job here, else wait a moment."""
        if self._results.empty():
            self._fill()
            idle = (waiting or self._running) and not self._executor.help(self._requests > 0)
            if idle:
                self._advance(*self._next_result())
        self._collect()

    def _next_result(self) -> tuple[_Task | None, Any]:
        try:
            return self._results.get(timeout=_TICK)
        except Empty:
            return None, None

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
                failure = self._failures[url]
                if isinstance(failure, Unusable) and self._sources.only(url):
                    raise _error(url, failure)
                self.unknown[without_user(url)] = page.reason
        return list(pages.values())


def _cluster_for(options: Options) -> "Cluster":
    from htmlqs.crawl.cluster import Cluster

    return Cluster(options.cluster, options.timeout)


def _weight(step: Job | Request | Render) -> int:
    if isinstance(step, Request):
        return 0
    return step.weight if isinstance(step, Job) else len(step.body)


def _error(url: str, failure: Unreadable) -> Unreadable:
    name = path_of(url) if url.startswith("file:///") else without_user(url)
    name = "standard input" if name.endswith("/-") and not url.startswith(WEB) else name
    return type(failure)(f"cannot read {name}: {failure}", failure.http_status)
