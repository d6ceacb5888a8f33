"""Work that outlasts a request: it has a thread of its own, and stops when nobody waits for it."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, Protocol, TypeVar

from htmlqs.errors import Cancelled, HtmlqsError


class _Stoppable(Protocol):
    def cancel(self) -> None: ...


_T = TypeVar("_T")


class Job(Generic[_T]):
    """Calls `work(job)` once started. When it has `ended`, it has a `value` or an `error`."""

    def __init__(self, work: "Callable[[Job[_T]], _T]") -> None:
        self.ended = threading.Event()
        self.value: _T | None = None
        self.error: HtmlqsError | None = None
        self._cancelled = False
        self._parts: set[_Stoppable] = set()
        #: A token for each request that has come to wait, and for each that still does.
        self._visits: list[object] = []
        self._waiting: set[object] = set()
        self._started = time.monotonic()
        self._stopped: float | None = None
        self.start = threading.Thread(target=self._do, args=[work], daemon=True).start

    @property
    def seconds(self) -> float:
        return (self._stopped or time.monotonic()) - self._started

    def cancel(self) -> None:
        self._cancelled = True
        for part in self._parts.copy():
            part.cancel()

    def check(self) -> None:
        """For the work to call: ends it, as Ctrl-C would, if it has been cancelled."""
        if self._cancelled:
            raise KeyboardInterrupt

    @contextmanager
    def stops(self, part: _Stoppable) -> Iterator[None]:
        """Around the use of a session, which is then cancelled with the job."""
        self._parts.add(part)
        try:
            self.check()
            yield
        finally:
            self._parts.discard(part)

    def wait(self, has_left: Callable[[], bool], grace: float = 0) -> None:
        """Wait for the end. If the browser leaves, cancel unless it is back in `grace` seconds."""
        visit = object()
        self._visits.append(visit)
        self._waiting.add(visit)
        while not self.ended.wait(0.1) and not has_left():
            pass
        self._waiting.discard(visit)
        if not self.ended.is_set():
            timer = threading.Timer(grace, self._cancel_if_forsaken, [len(self._visits)])
            timer.daemon = True
            timer.start()

    def _cancel_if_forsaken(self, visits: int) -> None:
        if not self._waiting and len(self._visits) == visits:
            self.cancel()

    def _do(self, work: "Callable[[Job[_T]], _T]") -> None:
        try:
            self.value = work(self)
        except HtmlqsError as error:
            self.error = error
        except KeyboardInterrupt:  # How a wait for a page ends when it is cancelled.
            self.error = Cancelled()
        except Exception as error:
            logging.getLogger(__name__).exception("a query failed")
            self.error = HtmlqsError(f"the query failed unexpectedly: {error!r}")
        finally:
            self._stopped = time.monotonic()
            self.ended.set()


def attended(work: Callable[[Job[_T]], _T], has_left: Callable[[], bool]) -> _T:
    """What some work gives or raises, for a request that waits for it."""
    job = Job(work)
    job.start()
    job.wait(has_left)
    if job.value is None:
        raise job.error or Cancelled()
    return job.value
