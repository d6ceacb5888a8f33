"""Who carries out each step of opening a page: the executor, the fetcher or the browser."""

from typing import TYPE_CHECKING

from htmlqs.crawl.executor import Done, Executor, Job
from htmlqs.crawl.http.messages import Render, Request
from htmlqs.crawl.options import Options
from htmlqs.crawl.policy.credentials import Credentials
from htmlqs.crawl.policy.scope import Scope
from htmlqs.crawl.sources.named import Sources
from htmlqs.crawl.supply.copies import Finder
from htmlqs.crawl.workers.pool import Pool
from htmlqs.repository import Repository

if TYPE_CHECKING:
    from htmlqs.crawl.http.fetcher import Fetcher, Sends
    from htmlqs.crawl.render.browser import Browser


def executor_for(options: Options) -> Executor:
    if not options.cluster:
        return Pool()
    from htmlqs.crawl.workers.cluster import Cluster

    return Cluster(options.cluster, options.timeout)


class Dispatcher:
    """The helpers of one run. The fetcher is made when it is first needed."""

    def __init__(
        self,
        repository: Repository,
        sources: Sources,
        scope: Scope,
        credentials: Credentials,
        options: Options,
        finder: Finder,
        executor: Executor,
    ) -> None:
        self._repository = repository
        self._credentials = credentials
        self._options = options
        self._finder = finder
        self.executor = executor
        self._fetcher: Fetcher | None = None
        self._browser = self._new_browser(sources, scope) if options.render else None

    @property
    def notes(self) -> tuple[str, ...]:
        """What the scripts of rendered pages asked for and were not given."""
        return self._browser.notes if self._browser else ()

    @property
    def fetcher(self) -> "Fetcher":
        if not self._fetcher:
            from htmlqs.crawl.http.fetcher import Fetcher

            self._fetcher = Fetcher(
                self._repository, self._credentials, self._options, self._finder.web.is_fresh,
                self._new_sender(),
            )  # fmt: skip
        return self._fetcher

    def submit(self, step: Job | Request | Render, done: Done) -> None:
        """Start a step, without waiting. `done` may be called on any thread."""
        if isinstance(step, Job):
            self.executor.submit(step, done)
        elif isinstance(step, Request):
            self.fetcher.submit(step, done)
        elif self._browser:
            if not self._options.offline:
                _ = self.fetcher  # Made here, before the browser's threads share it.
            self._browser.submit(step, done)

    def close(self) -> None:
        """Drop what is unfinished, at once."""
        if self._browser:
            self._browser.close()
        if self._fetcher:
            self._fetcher.close()
        self.executor.close()

    def _new_sender(self) -> "Sends":
        if self._options.cluster:
            from htmlqs.crawl.workers.cluster import Cluster

            if isinstance(self.executor, Cluster):
                return self.executor.sender(self._options)
        from htmlqs.crawl.http.retry import Sender

        return Sender(self._options)

    def _new_browser(self, sources: Sources, scope: Scope) -> "Browser":
        from htmlqs.crawl.render.browser import Browser
        from htmlqs.crawl.render.resources import Resources

        resources = Resources(sources, scope, self._options, self._finder.at_hand, self.submit)
        return Browser(resources, self._options.timeout)
