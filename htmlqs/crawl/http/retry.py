"""Sending one request politely: in its host's turn, and again after a failure that may pass."""

import random
import threading
import time

from htmlqs.crawl.addresses import origin_of
from htmlqs.crawl.http.connections import TimedOut
from htmlqs.crawl.http.messages import Ask, Reply
from htmlqs.crawl.http.throttle import MAX_WAIT, Host
from htmlqs.crawl.http.transport import CutOff, Transport
from htmlqs.crawl.options import Options
from htmlqs.crawl.outcomes import Unreadable, Unusable
from htmlqs.repository.headers import http_time, whole_number

_PASSING = (408, 425, 429, 500, 502, 503, 504)
_NOT_NOW = (429, 503)
_FIRST_BACKOFF = 0.25
_SPARE_TRIES_EACH = 4


class Sender:
    """A run's connections and cookies in one process, for any number of threads."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._transport = Transport(options)
        self._hosts: dict[str, Host] = {}
        self._stopped = threading.Event()

    def close(self) -> None:
        self._stopped.set()
        self._transport.close()

    def send(self, ask: Ask) -> Reply:
        """One request, tried again after a failure that may pass. A timeout gets one more try.

        A POST is sent once, since the server may have acted on it.
        """
        host = self._host(ask.url)
        host.space(ask.delay)
        retries = 0 if ask.post else self._options.retries
        tries = timeouts = 0
        spare = _SPARE_TRIES_EACH * retries
        answers = host.answers
        while True:
            tries += 1
            last = tries > retries
            backoff = _FIRST_BACKOFF * 2 ** min(tries - 1, 8) * random.uniform(0.75, 1.25)
            try:
                with host.slots:
                    host.wait_turn()
                    reply = self._transport.send(ask)
            except (CutOff, TimedOut, Unusable) as failure:
                timeouts += isinstance(failure, TimedOut)
                if last or timeouts > 1 or (isinstance(failure, Unusable) and not host.answers):
                    host.set_back(failure)
                    raise
                if tries > 1:  # The first may only have met a connection that had been let go.
                    host.sleep(backoff)
                continue
            if reply.status not in _PASSING:
                host.answered()
                return reply
            asked = _retry_after(reply)
            if asked is not None or reply.status == 429:
                host.pause(asked or backoff)
            if reply.status == 429 and spare and host.answers > answers:
                # Other pages got through a rate limit, so this one's turn will come.
                tries, spare, answers, last = tries - 1, spare - 1, host.answers, False
            if last or (asked or 0) > MAX_WAIT:
                if reply.status in _NOT_NOW:
                    host.set_back(Unreadable(f"status {reply.status}"))
                return reply
            host.sleep(backoff)

    def _host(self, url: str) -> Host:
        origin = origin_of(url)
        return self._hosts.get(origin) or self._hosts.setdefault(
            origin, Host(self._options.connections, self._stopped)
        )


def _retry_after(reply: Reply) -> float | None:
    text = reply.headers.get("retry-after")
    if (seconds := whole_number(text)) is not None or (until := http_time(text)) is None:
        return seconds
    return max(0, until - (http_time(reply.headers.get("date")) or time.time()))
