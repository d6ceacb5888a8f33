"""Answer `prolog/host/cluster.pl`: have the workers match pages and pass on their rows."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from htmlqs.crawl import Opened, Pages
from htmlqs.crawl.executor import Job
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.engine.bridge.machine import Machine
from htmlqs.engine.bridge.pages import loaded
from htmlqs.engine.bridge.wire import Message
from htmlqs.errors import HtmlqsError
from htmlqs.facts.terms import quote
from htmlqs.model.objects import Object, text_of

#: The most pages and characters of facts in one job, and the most jobs under way for one goal.
_PAGES = 32
_CHARACTERS = 2**19
_AHEAD = 32

#: On a worker, each thread's own Prolog.
_local = threading.local()


def for_workers(clauses: str) -> str:
    """A program that shares out its matching as it is loaded."""
    if "submitted(" in clauses:  # It may have to look for a form among the pages loaded here.
        return clauses
    return (
        f"term_expansion(Clause, Shared) :- htmlqs_cluster:shared_out(Clause, Shared).\n{clauses}"
    )


class Sharing:
    """The goals that one query has given to the workers, by number."""

    def __init__(self, pages: Pages, met: list[str]) -> None:
        self._pages = pages
        self._met = met
        self._goals: list[Iterator[str]] = []

    def answer(self, request: str, args: Sequence[Object]) -> str:
        if request == "next":
            return next(self._goals[int(text_of(args[0]))], "end")
        work, *words = map(text_of, args)
        urls = self._pages.range(words)
        self._met += urls
        self._goals.append(self._replies(work, urls))
        return str(len(self._goals) - 1)

    def _replies(self, work: str, urls: list[str]) -> Iterator[str]:
        """Few jobs run ahead at first, in case a few rows are all that is wanted."""
        under_way: deque[Callable[[], Any]] = deque()
        for count, batch in enumerate(self._batches(urls), 1):
            if isinstance(batch, str):
                under_way.append(f"unread({quote(batch)})".__str__)
            else:
                weight = sum(map(len, batch.values()))
                under_way.append(self._pages.begin(Job(rows_of, (work, batch), weight)))
            while len(under_way) > min(count // 2, _AHEAD):
                yield _checked(under_way.popleft()())
        while under_way:
            yield _checked(under_way.popleft()())

    def _batches(self, urls: list[str]) -> Iterator[dict[str, str] | str]:
        """In order: the facts of some pages by URL, or the URL of one that could not be read."""
        self._pages.want(urls)
        waiting = set(urls)
        early: dict[str, Opened] = {}
        batch: dict[str, str] = {}
        size = 0
        for url in urls:
            if url not in early:
                early |= {page.url: page for page in self._pages.take(url) if page.url in waiting}
            waiting.discard(url)
            page = early.pop(url)
            if page.state == "read":
                batch[url] = f"[{loaded(page)}]"
                size += len(page.facts)
            if batch and (page.state != "read" or len(batch) >= _PAGES or size > _CHARACTERS):
                yield batch
                batch, size = {}, 0
            if page.state != "read":
                yield url
        if batch:
            yield batch


def _checked(reply: str | HtmlqsError) -> str:
    if isinstance(reply, Unreadable):
        raise HtmlqsError(f"some pages could not be matched on the cluster: {reply}")
    if isinstance(reply, HtmlqsError):
        raise reply
    return reply


def rows_of(work: str, pages: dict[str, str]) -> str | HtmlqsError:
    """On a worker: `rows(Rows, Observations)`, the second as `prolog/values/notes.pl` has them."""

    def respond(message: Message) -> str | None:
        return pages[text_of(message.objects[0])] if message.request == "open" else None

    urls = ",".join(map(quote, pages))
    goal = f"with_program('', 0, htmlqs_cluster:send_rows({quote(work)}, [{urls}]))"
    try:
        if not hasattr(_local, "machine"):
            _local.machine = Machine(threading.Event())
        messages = _local.machine.run(f"call_cleanup({goal}, forget_view(0))", respond)
        sent = {message.request: list(map(text_of, message.objects)) for message in messages}
    except HtmlqsError as error:
        return error.with_traceback(None)
    return f"rows({sent['rows'][0]},[{','.join(map(quote, sent['observations']))}])"
