"""What runs on a worker of a cluster: batches of jobs, and the requests for the hosts it has."""

import os
import pickle
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, Protocol

import htmlqs
from htmlqs.crawl.addresses import site_of
from htmlqs.crawl.executor import Done, Job
from htmlqs.crawl.options import Options
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.crawl.workers.jobs import Order
from htmlqs.errors import HtmlqsError

if TYPE_CHECKING:
    from htmlqs.crawl.http.messages import Ask, Reply
    from htmlqs.crawl.http.retry import Sender

#: A task costs dask several milliseconds, and converting this much takes a hundred.
BATCH_WEIGHT = 2**20
#: Requests travel together, and come back when the slowest is answered.
_REQUESTS_A_BATCH = 16
#: A run that has sent nothing for this many seconds was killed, and its sender can go.
_ABANDONED = 3600

#: Each run's sender in this process, and when it last had a request.
_senders: dict[str, tuple["Sender", float]] = {}
#: The run of each ticket that this process has issued and that is not yet spent.
_tickets: dict[str, str] = {}
_lock = threading.Lock()


def edition() -> str:
    """What a worker must have in common with its coordinator."""
    return f"{htmlqs.__version__} {Order('', None, False).recipe}"


def run_jobs(jobs: bytes) -> bytes:
    return pickle.dumps([job.run() for job in pickle.loads(jobs)], pickle.HIGHEST_PROTOCOL)


def run_waiting(jobs: bytes) -> bytes:
    """As `run_jobs`, all at once, on threads that do not count among the worker's own."""
    from distributed import secede

    secede()  # type: ignore[no-untyped-call,unused-ignore]
    batch = pickle.loads(jobs)
    with ThreadPoolExecutor(len(batch)) as threads:
        return pickle.dumps(list(threads.map(Job.run, batch)), pickle.HIGHEST_PROTOCOL)


class _Workers(Protocol):
    """What a sender needs of a `Cluster`."""

    def submit(self, job: Job, done: Done) -> None: ...

    def everywhere(self, function: Callable[..., None], *arguments: object) -> None: ...


class SenderOnWorkers:
    """Gives all the requests for a host to one worker, whose own `Sender` keeps them polite."""

    def __init__(self, options: Options, cluster: _Workers) -> None:
        self._run = os.urandom(16).hex()
        # Each request carries the credentials for its own site, and a worker needs no others.
        self._options = options._replace(headers=(), cookies=())
        self._cluster = cluster

    def send(self, ask: "Ask") -> "Reply":
        """A job may be run again, so a POST spends a ticket that only one process knows."""
        weight = BATCH_WEIGHT if ask.delay or ask.post else BATCH_WEIGHT // _REQUESTS_A_BATCH
        home = site_of(ask.url)
        ticket = self._result(Job(_issue, (self._run,), weight, home)) if ask.post else ""
        reply: Reply = self._result(
            Job(_send, (self._run, self._options, ask, ticket), weight, home)
        )
        return reply

    def close(self) -> None:
        self._cluster.everywhere(_end, self._run)

    def _result(self, job: Job) -> Any:
        results: SimpleQueue[Any] = SimpleQueue()
        self._cluster.submit(job, results.put)
        if isinstance(result := results.get(), Exception):
            raise result
        return result


def _issue(run: str) -> str:
    ticket = os.urandom(16).hex()
    with _lock:
        _tickets[ticket] = run
    return ticket


def _send(run: str, options: Options, ask: "Ask", ticket: str) -> "Reply | HtmlqsError":
    from htmlqs.crawl.http.retry import Sender

    with _lock:
        if ask.post and not _tickets.pop(ticket, None):
            return Unreadable(
                "its worker was lost, and a POST that may have gone is not sent again"
            )
        sender = _senders[run][0] if run in _senders else Sender(options)
        _senders[run] = sender, time.monotonic()
    try:
        return sender.send(ask)
    except HtmlqsError as error:
        return error.with_traceback(None)


def _end(run: str) -> None:
    """Stop a run's sender. It stays a while, to turn away requests that were on their way."""
    with _lock:
        for other, (sender, used) in list(_senders.items()):
            abandoned = time.monotonic() - used > _ABANDONED
            if other == run or abandoned:
                sender.close()
            if abandoned:
                del _senders[other]
        for ticket in [ticket for ticket, owner in _tickets.items() if owner == run]:
            del _tickets[ticket]
