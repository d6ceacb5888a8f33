"""Runs jobs on the workers of a dask.distributed scheduler, as an `Executor`.

A task costs dask several milliseconds, more than most pages do, so jobs are sent in batches.
"""

import gc
import os
import pickle
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from htmlqs.crawl.executor import Done, Job
from htmlqs.crawl.options import Options
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.crawl.workers.remote import (
    BATCH_WEIGHT,
    SenderOnWorkers,
    edition,
    run_jobs,
    run_waiting,
)
from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.extras import needs_extra

with needs_extra("cluster"):
    import dask
    from distributed import Client, KilledWorker

#: How long jobs are left to gather into a batch that is not full.
_GATHERING = 0.02
_CONNECTING = 10
_ROLL_CALL = 0.25

_Batch = list[tuple[Job, Done]]


class _Sent(NamedTuple):
    future: Any
    batch: _Batch
    #: The one worker that may run it, if it has a home.
    worker: str


class Cluster:
    """Jobs go in batches to any worker, and a job with a home to the worker that has that home.

    dask runs a batch again if its worker dies. A home is then moved to another worker, with its
    unfinished jobs. With no worker at all for `patience` seconds, the run fails.
    """

    def __init__(self, address: str, patience: float) -> None:
        self._address = address
        self._patience = patience
        self._client = _connect(address)
        self._changed = threading.Condition()
        self._queue: deque[tuple[Job, Done]] = deque()
        #: For each home, the jobs that wait, and since when.
        self._homed: dict[str, tuple[_Batch, float]] = {}
        self._weight = self._batches = 0
        self._sent: dict[str, _Sent] = {}
        #: The number of threads of each worker, and the worker of each home.
        self._workers: dict[str, int] = {}
        self._homes: dict[str, str] = {}
        self._called = self._staffed = 0.0
        self._failure: HtmlqsError | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._dispatch, daemon=True)
        self._thread.start()

    def submit(self, job: Job, done: Done) -> None:
        with self._changed:
            if not (self._closed and job.home):
                self._enqueue(job, done)
                return self._changed.notify()
        done(Unreadable("the run was stopped"))

    def help(self, fetching: bool = False) -> bool:
        """The coordinator runs no job. This is where it learns that the cluster is lost."""
        if self._failure:
            raise self._failure
        return False

    def sender(self, options: Options) -> SenderOnWorkers:
        return SenderOnWorkers(options, self)

    def everywhere(self, function: Callable[..., None], *arguments: object) -> None:
        """Have each worker make a quick call, if it is there to do so."""
        with suppress(Exception):
            if not self._failure:
                self._client.run(function, *arguments, on_error="ignore", callback_timeout=2)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
            unfinished = [entry for batch, _ in self._homed.values() for entry in batch]
            unfinished += [entry for sent in self._sent.values() for entry in sent.batch]
            self._homed.clear()
            self._sent.clear()
        self._thread.join(1)
        with suppress(Exception):
            self._client.close(timeout=2)
        for job, done in unfinished:
            if job.home:  # A thread is waiting for it.
                done(Unreadable("the run was stopped"))

    def _enqueue(self, job: Job, done: Done) -> None:
        if job.home:
            self._homed.setdefault(job.home, ([], time.monotonic()))[0].append((job, done))
        else:
            self._queue.append((job, done))
            self._weight += job.weight

    def _dispatch(self) -> None:
        try:
            while not self._closed:
                if self._sent or self._queue or self._homed:
                    self._call_the_roll()
                else:
                    self._staffed = 0.0
                with self._changed:
                    if not (ready := self._ready()):
                        self._changed.wait(_GATHERING if self._queue or self._homed else _ROLL_CALL)
                for batch, worker in ready:
                    self._send(batch, worker)
        except HtmlqsError as error:
            self._failure = error
        except Exception as error:
            self._failure = self._lost(error)

    def _call_the_roll(self) -> None:
        """Learn which workers there are, and take back the jobs that wait for one that is gone."""
        now = time.monotonic()
        if now - self._called < _ROLL_CALL:
            return
        if self._client.status != "running":
            raise self._lost(ConnectionError("its scheduler has gone"))
        workers = self._client.nthreads()
        if new := [worker for worker in workers if worker not in self._workers]:
            self._check(new)
        self._called, self._staffed = now, now if workers else self._staffed or now
        if now - self._staffed > self._patience:
            raise HtmlqsError(
                f"the cluster at {self._address} has had no worker for {self._patience:g} s; "
                f"start one with: dask worker {self._address}"
            )
        with self._changed:
            self._workers = workers
            gone = [k for k, sent in self._sent.items() if sent.worker not in ("", *workers)]
            stranded = [self._sent.pop(key) for key in gone]
            for entry in chain.from_iterable(sent.batch for sent in stranded):
                self._enqueue(*entry)
        if stranded:
            self._client.cancel([sent.future for sent in stranded])

    def _check(self, workers: list[str]) -> None:
        """Answers must not depend on which worker had the page."""
        for worker, found in self._client.run(edition, workers=workers, on_error="return").items():
            if found != edition() and not isinstance(found, OSError):
                raise HtmlqsError(
                    f"the worker {worker} needs the same htmlqs as this one, {edition().strip()}; "
                    f"it answers: {str(found).strip()}"
                )

    def _ready(self) -> list[tuple[_Batch, str]]:
        """What to send now. Each thread holds a second batch, so as never to wait for work."""
        ready: list[tuple[_Batch, str]] = []
        threads = sum(self._workers.values())
        for home in list(self._homed) if threads else ():
            ready += [(batch, self._worker_for(home)) for batch in self._gathered(home)]
        while self._queue and self._batches < 2 * threads:
            # Less than a full batch while there is little to do, so that all threads get some.
            share = min(BATCH_WEIGHT, self._weight / max(1, 2 * threads - self._batches))
            if self._batches >= threads and share < BATCH_WEIGHT / 8:
                break
            batch: _Batch = []
            before = self._weight
            while self._queue and (not batch or before - self._weight < share):
                batch.append(self._queue.popleft())
                self._weight -= batch[-1][0].weight
            self._batches += 1
            ready.append((batch, ""))
        return ready

    def _gathered(self, home: str) -> Iterator[_Batch]:
        """A home's full batches, and the rest once it has waited a moment for company."""
        waiting, since = self._homed.pop(home)
        batch: _Batch = []
        for entry in waiting:
            batch.append(entry)
            if sum(job.weight for job, _ in batch) >= BATCH_WEIGHT:
                yield batch
                batch, since = [], time.monotonic()
        if batch and time.monotonic() - since >= _GATHERING:
            yield batch
        elif batch:
            self._homed[home] = batch, since

    def _worker_for(self, home: str) -> str:
        if self._homes.get(home) not in self._workers:
            taken = list(self._homes.values())
            self._homes[home] = min(self._workers, key=taken.count)
        return self._homes[home]

    def _send(self, batch: _Batch, worker: str) -> None:
        # As bytes, since dask would search the jobs for its own kinds of value.
        jobs = pickle.dumps([job for job, _ in batch], pickle.HIGHEST_PROTOCOL)
        key = f"htmlqs-{'fetch' if worker else 'work'}-{os.urandom(16).hex()}"
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
            if worker:
                future = self._client.submit(run_waiting, jobs, key=key, workers=worker, priority=1)
            else:
                future = self._client.submit(run_jobs, jobs, key=key)
        with self._changed:
            self._sent[key] = _Sent(future, batch, worker)
        self._client.loop.add_callback(self._receive, key, future)

    async def _receive(self, key: str, future: Any) -> None:
        """On the client's event loop."""
        results: Any
        try:
            results = pickle.loads(await self._client.gather(future, asynchronous=True))
        except Exception as error:
            results = error
        with self._changed:
            if not (sent := self._sent.pop(key, None)):
                return
            self._batches -= not sent.worker
            self._changed.notify()
        if isinstance(results, KilledWorker):
            results = [Unreadable("the workers that took it died")] * len(sent.batch)
        if isinstance(results, Exception):
            self._failure = self._failure or self._lost(results)
            results = [self._failure] * len(sent.batch)
        for (_, done), result in zip(sent.batch, results, strict=True):
            done(result)

    def _lost(self, error: Exception) -> HtmlqsError:
        cause = str(error).partition("\n")[0] or type(error).__name__
        return HtmlqsError(f"the cluster at {self._address} failed: {cause}")


def _connect(address: str) -> Any:
    connect: Any = Client
    failure: HtmlqsError
    try:
        return connect(address, timeout=_CONNECTING, set_as_default=False, name="htmlqs")
    except (ValueError, TypeError) as error:
        failure = UsageError(
            f"--cluster takes a scheduler's address, such as tcp://127.0.0.1:8786 ({error})"
        )
    except OSError:
        failure = HtmlqsError(f"no dask scheduler answers at {address}")
    # If the half-made client were collected while another starts, dask would deadlock.
    gc.collect()
    raise failure
