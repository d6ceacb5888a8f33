"""Local worker processes, started only when there is enough work to pay for them.

Each is a new interpreter, so nothing is forked from a live Prolog and the user's script is not
imported again. The caller's own thread counts as one worker.

Small jobs travel in batches. With `concurrent.futures` or loky in its place, reading the titles of
the Postgres manual takes about half as much processor time again. Those pools also fail every job
when one worker dies, where this one loses only the pages that the worker had in hand.
"""

import os
import sys
import threading
from collections import deque
from contextlib import suppress
from typing import IO, Any

from htmlqs.crawl.executor import Done, Job
from htmlqs.crawl.outcomes import Unreadable

#: Converting this much takes about as long as starting a worker.
_WORTH_A_WORKER = 2**20
_BATCH_WEIGHT = 2**19
#: With this many workers, the caller's thread has enough to do in feeding them.
_ENOUGH_WORKERS = 4
#: Jobs that may wait for each worker before the caller joins in, at some cost to its fetches.
_BACKLOG = 48
_START = (
    "import sys; sys.path[:] = sys.argv[1:]; from htmlqs.crawl.workers.worker import serve; serve()"
)

_Batch = list[tuple[Job, Done]]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Pool:
    """An `Executor` on this machine's cores."""

    def __init__(self, size: int | None = None) -> None:
        self._room = cores() - 1 if size is None else size
        if not sys.executable or getattr(sys, "frozen", False):
            self._room = 0
        self._changed = threading.Condition()
        self._queue: deque[tuple[Job, Done]] = deque()
        self._weight = 0
        self._processes: list[Any] = []
        self._ready = 0
        self._closed = False

    def submit(self, job: Job, done: Done) -> None:
        with self._changed:
            self._queue.append((job, done))
            self._weight += job.weight
            if len(self._queue) > 1:  # A lone job is done sooner by the thread that waits for it.
                self._changed.notify()
        started = len(self._processes)
        busy = len(self._queue) > 2 * started + 1
        if busy and started < self._room and self._weight > (started + 1) * _WORTH_A_WORKER:
            self._start()

    def help(self, fetching: bool = False) -> bool:
        with self._changed:
            waiting = len(self._queue)
            keeping_up = fetching and waiting < _BACKLOG * self._ready
            if not waiting or keeping_up or (self._ready >= _ENOUGH_WORKERS and waiting > 1):
                self._changed.notify(waiting)
                return False
            job, done = self._queue.popleft()
        try:
            result = job.run()
        except KeyboardInterrupt:  # A session may go on, and ask for this page again.
            with self._changed:
                self._queue.appendleft((job, done))
            raise
        done(result)
        return True

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._queue.clear()
            self._changed.notify_all()
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.wait()
            with suppress(OSError):
                process.stdin.close()

    def _start(self) -> None:
        from subprocess import PIPE, Popen

        command = [sys.executable, "-c", _START, *map(str, sys.path)]
        try:
            # In a session of its own a worker is out of Ctrl-C's way.
            process = Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True)
        except OSError:
            self._room = 0
            return
        self._processes.append(process)
        threading.Thread(target=self._attend, args=(process,), daemon=True).start()

    def _attend(self, process: Any) -> None:
        """Pass on a worker's results. It holds a second batch, so as never to wait for work."""
        from htmlqs.crawl.workers.worker import receive, widen

        held: deque[_Batch] = deque()
        room = threading.Semaphore(2)
        gone = threading.Event()
        with process.stdout as results, suppress(EOFError, ValueError):
            widen(process.stdin, results)
            receive(results)
            feeding = process.stdin, held, room, gone
            threading.Thread(target=self._feed, args=feeding, daemon=True).start()
            while True:
                found = receive(results)
                batch = held.popleft()
                room.release()
                for (_, done), result in zip(batch, found, strict=True):
                    done(result)
        with self._changed:
            gone.set()
            room.release()
            self._changed.notify_all()
            fatal = held.popleft() if held else []
            self._queue.extend(entry for batch in held for entry in batch)
        for _, done in fatal:
            done(Unreadable("the process that was converting it died"))

    def _feed(
        self, pipe: IO[bytes], held: deque[_Batch], room: threading.Semaphore, gone: threading.Event
    ) -> None:
        from htmlqs.crawl.workers.worker import send

        with self._changed:
            self._ready += 1
        with suppress(OSError, ValueError):  # The pipe is broken, or closed.
            while room.acquire():
                with self._changed:
                    self._changed.wait_for(lambda: self._closed or gone.is_set() or self._queue)
                    if self._closed or gone.is_set():
                        break
                    held.append(batch := self._batch())
                send(pipe, [job for job, _ in batch])
        with self._changed:
            self._ready -= 1

    def _batch(self) -> _Batch:
        """The next jobs: fewer as the queue runs out, so that all workers end together."""
        most = max(1, len(self._queue) // (2 * self._ready + 1))
        batch: _Batch = []
        weight = 0
        while len(batch) < most and weight < _BATCH_WEIGHT:
            batch.append(self._queue.popleft())
            weight += batch[-1][0].weight
        return batch
