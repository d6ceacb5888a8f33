"""The pages of one run: the one way in which the engine and the commands get at them.

    with Pages(repository, ["https://ferry.test/"], Options()) as pages:
        urls = pages.range()
        pages.want(urls)  # They are fetched and converted in the background.
        first = pages.take(urls[0])[0]

It only puts together the parts in `sources/`, `policy/` and `supply/`, which do the work.
"""

import time
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from copy import copy
from itertools import chain
from typing import Any, Self

from htmlqs.crawl.addresses import WEB, without_fragment, without_user
from htmlqs.crawl.executor import Executor, Job
from htmlqs.crawl.http.messages import Post, Render, Request
from htmlqs.crawl.http.posts import Posts
from htmlqs.crawl.options import Options, Progress, Summary
from htmlqs.crawl.outcomes import Content, Opened, Refused, Unreadable, Unusable
from htmlqs.crawl.policy.credentials import Credentials
from htmlqs.crawl.policy.limits import check_options
from htmlqs.crawl.policy.scope import Scope
from htmlqs.crawl.sources.named import Sources, cannot_read
from htmlqs.crawl.supply import selection
from htmlqs.crawl.supply.copies import Finder
from htmlqs.crawl.supply.dispatch import Dispatcher, executor_for
from htmlqs.crawl.supply.inventories import Inventories
from htmlqs.crawl.supply.models import Opener
from htmlqs.crawl.supply.schedule import Schedule
from htmlqs.crawl.supply.steps import Steps
from htmlqs.crawl.workers.jobs import Order
from htmlqs.errors import HtmlqsError
from htmlqs.facts.view import WHOLE, View
from htmlqs.repository import Repository

_WITHHELD = (
    "stored pages that an older htmlqs may have fetched after a login are left out: {:,}. Fetch "
    "them again, or see `htmlqs repo export --private`"
)
#: How far `derived` works ahead of need.
_AHEAD = 64
_BYTES_AHEAD = 32 * 2**20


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
        self._fresh_since = time.time() if fresh_since is None else fresh_since
        self._posts = posts or Posts()
        self._credentials = Credentials(repository, sources, named, options)
        executor = executor or executor_for(options)
        with ExitStack() as on_failure:
            on_failure.callback(executor.close)
            self._sources = Sources(repository, sources, named, options, executor)
            self._scope = Scope(repository, self._sources, options)
            self._assemble(options, view, executor, progress)
            on_failure.pop_all()

    def _assemble(
        self, options: Options, view: View | None, executor: Executor, progress: Progress | None
    ) -> None:
        """Make the parts that `stored` does not share."""
        self._options = options
        run = self._repository, self._sources, self._scope, self._credentials, options
        if view and options.cluster:  # Its Prologs cannot ask for facts that were left out.
            view = view._replace(only_if_linked=False)
        order = Order(options.parser, view, view is None, view is None or view.inventory)
        self._finder = Finder(*run, self._fresh_since, self._posts)
        self._opener = Opener(*run[:3], self._finder, order)
        self._dispatcher = Dispatcher(*run, self._finder, executor)
        self._schedule = Schedule(
            self._opener, self._dispatcher, self._sources, self._scope, options, progress
        )
        self.inventories = Inventories(self._repository, self._opener, self._schedule)
        #: The reason for each page that has been returned as unknown.
        self.unknown = self._schedule.unknown
        #: The same for each page that `range` lacks because a crawl did not get it.
        self.uncrawled: dict[str, str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        with suppress(*([HtmlqsError] if kind else [])):
            self.close()

    def close(self) -> None:
        """Stop all work, and store what is finished."""
        self._schedule.close()

    def stored(self, view: View) -> "Pages":
        """The same sources as they are now stored, under any view. It makes no request."""
        self._opener.changes.write()
        options = self._options._replace(offline=True, base=None, max_pages=None, cluster="")
        other = copy(self)
        other._assemble(options, view, executor_for(options), None)
        other._finder.unstored = self._finder.unstored
        return other

    def confine(self, permits: Callable[[str], bool]) -> None:
        """Let links open only the local files whose paths also pass this test."""
        self._scope.permits = permits

    def cancel(self) -> None:
        """From any thread: make the run's wait for a page end as Ctrl-C would end it."""
        self._schedule.cancel()

    @property
    def summary(self) -> Summary:
        return self._schedule.summary

    def range(self, words: Collection[str] = ()) -> list[str]:
        """The sources, or with none the repository's pages, less those sure to lack a word."""
        opener = self._opener
        if self._options.render:  # The index knows the pages as they were sent.
            words = ()
        if self._sources.given:
            return selection.among_sources(
                self._repository, self._sources, self._scope, words, opener.recipes
            )
        self._scope.whole_repository = True
        self.uncrawled = selection.left_by_crawls(
            self._repository, self._credentials, self._sources
        )
        if count := self._repository.withheld():
            self._schedule.notes[_WITHHELD.format(count)] = None
        if words:  # Pages that the index could not speak for are added to it as they are read.
            opener.order = opener.order._replace(indexing=True)
        stored = selection.in_repository(
            self._repository, self._credentials, words, opener.recipes, self._options.offline
        )
        return list(filter(self._sources.wanted, stored))

    def follows(self, url: str) -> bool:
        """May a recursive rule open this page? If not, it counts as a link left unfollowed."""
        return self._schedule.follows(url)

    def leave(self, url: str) -> None:
        """Count a link as left unfollowed, unless its page is opened after all."""
        self._schedule.leave(url)

    def want(self, urls: Iterable[str], recursive: bool = False) -> None:
        """Announce pages that will be needed, without waiting for them."""
        forms = self._posts.forms  # One of these is sent only once a rule opens it.
        self._schedule.want((url for url in urls if url not in forms), recursive)

    def take(self, url: str, recursive: bool = False) -> list[Opened]:
        """Wait for a page. It comes first, followed by other announced pages that are ready."""
        return self._schedule.take(url, recursive)

    def take_any(self) -> list[Opened]:
        """Wait for any announced pages, and give none when none is left."""
        return self._schedule.take_any()

    def content(self, url: str) -> Content:
        """The bytes at an address, whatever their type, or an error that says why not."""
        return self.begin_content(url)()

    def begin_content(self, url: str) -> Callable[[], Content]:
        """Start on `content`. What this returns waits for it, once, and raises what it would."""
        return self._schedule.begin(self._content(without_fragment(url)))

    def sent_from(self, page: str, url: str, post: Post | None = None, secret: bool = False) -> str:
        """The address at which to open the reply to a page's form, guarded as a link of it is.

        A form is `secret` if it sends a password.
        """
        if post:
            url = self._posts.add(url, post)
        else:
            self._posts.login.forms[url] = secret
        self.leads(page, [url])
        return url

    def leads(self, page: str, urls: Sequence[str]) -> None:
        """Guard addresses that were made from a page's markup, as its links would be."""
        self._opener.changes.write()
        self._opener.leads(page, urls)
        self._schedule.limits.learn(page, urls)

    def answer_again(self, url: str, name: str, arguments: tuple[str, ...]) -> str | None:
        """See `Opener.answer_again`."""
        self._opener.changes.write()
        return self._schedule.begin(self._opener.answer_again(url, name, arguments))()

    def put_off_no_more(self) -> None:
        """A rule needs facts that were left out: from now on, pages come with theirs."""
        self._opener.puts_off = False

    def derived(
        self, urls: Iterable[str], function: Callable[..., Any], *arguments: object
    ) -> Iterator[tuple[str, Any]]:
        """Each URL in turn, with `function(content, *arguments)` or the `Unreadable` it came to.

        The function is a module's own, and gives plain values. It runs on all cores, ahead of need,
        and its results are kept, so that the next run need not read the pages.
        """
        under_way: deque[tuple[str, Callable[[], Any]]] = deque()
        most = max(_AHEAD, 2 * self._options.connections)
        for url in chain(urls, [""]):
            if url:
                steps = self._opener.derived(url, function, arguments)
                under_way.append((url, self._schedule.begin(_or_failure(url, steps))))
            while under_way and (
                not url or len(under_way) > most or self._schedule.errands.weight > _BYTES_AHEAD
            ):
                first, result = under_way.popleft()
                yield first, result()

    def begin(self, step: Job | Request | Render) -> Callable[[], Any]:
        """Start some work beside the pages. What this returns waits for its result, once."""
        return self._schedule.begin(_alone(step))

    def sitemaps(self, url: str) -> list[str]:
        """The sitemaps that robots.txt lists for the site of a page that has been fetched."""
        if self._options.offline or not url.startswith(WEB) or url not in self._sources.named:
            return []
        return self._dispatcher.fetcher.sitemaps(url)

    def variant(self, url: str) -> str:
        """The variant under which this run's credentials file a page."""
        return self._credentials.variant(url)

    def has_read(self, url: str) -> bool:
        return url in self._schedule.settled and url not in self._schedule.failures

    def missed(self) -> dict[str, str]:
        """The reason for each page that failed, less those that robots.txt or a guard forbids."""
        failures = self._schedule.failures
        refused = {without_user(url) for url, why in failures.items() if type(why) is Refused}
        return {
            url: reason
            for url, reason in self.unknown.items()
            if url not in refused and (url in failures or self.in_named_sites(url))
        }

    def in_named_sites(self, url: str) -> bool:
        """Is a URL on a site that the run may follow links to, whatever the patterns say?"""
        return self._scope.covers_site(url)

    def is_excluded(self, url: str) -> bool:
        return self._sources.excluded(url)

    def _content(self, url: str) -> Steps[Content]:
        if url in self._schedule.settled:
            self._opener.changes.write()
        known = self._schedule.failures.get(url)
        if known and not isinstance(known, Unusable):
            raise cannot_read(url, known)
        try:
            content = yield from self._opener.content(url)
        except Unreadable as failure:
            raise cannot_read(url, failure) from None
        self._opener.changes.write()
        return content


def _or_failure(url: str, steps: Steps[Any]) -> Steps[Any]:
    try:
        return (yield from steps)
    except Unreadable as failure:
        return cannot_read(url, failure)


def _alone(step: Job | Request | Render) -> Steps[Any]:
    """One step, whose failure is its result."""
    try:
        return (yield step)
    except Exception as failure:
        return failure
