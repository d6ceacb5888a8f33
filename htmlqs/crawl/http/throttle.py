"""Politeness to one host: how many requests at a time, how soon, and when to give up on it."""

import threading
import time

from htmlqs.crawl.outcomes import Unreadable

#: The longest Retry-After or Crawl-delay that a run waits out, in seconds.
MAX_WAIT = 120
#: After this many pages in a row that met no answer but "not now", the rest are not tried.
_MAX_SETBACKS = 40


class Host:
    def __init__(self, connections: int, stopped: threading.Event) -> None:
        self._stopped = stopped
        self._not_before = 0.0
        self._setbacks = 0
        self._given_up = ""
        self.lock = threading.Lock()
        self.slots = threading.Semaphore(connections)
        self.answers = 0
        self.delay = 0.0

    def space(self, delay: float) -> None:
        """Keep requests this far apart, starting from one that may just have been sent."""
        if delay > self.delay:
            self.pause(delay)
            self.delay = delay

    def wait_turn(self) -> None:
        while True:
            with self.lock:
                if self._given_up:
                    raise Unreadable(self._given_up)
                now = time.monotonic()
                if now >= self._not_before:
                    self._not_before = now + self.delay
                    return self.sleep(0)
                wait = self._not_before - now
            self.sleep(wait)

    def sleep(self, seconds: float) -> None:
        if self._stopped.wait(seconds) if seconds else self._stopped.is_set():
            raise Unreadable("the run was stopped")

    def pause(self, seconds: float) -> None:
        """Send nothing for this long."""
        with self.lock:
            if seconds > MAX_WAIT:
                self._given_up = f"the site asks for a wait of {seconds:,.0f} s between requests"
            self._not_before = max(self._not_before, time.monotonic() + seconds)

    def answered(self) -> None:
        self._setbacks = 0
        self.answers += 1

    def set_back(self, failure: Unreadable) -> None:
        with self.lock:
            self._setbacks += 1
            if self._setbacks >= _MAX_SETBACKS:
                self._given_up = f"not tried, after {_MAX_SETBACKS} failures in a row: {failure}"
