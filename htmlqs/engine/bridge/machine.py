"""One Prolog thread, driven from the Python thread that uses it.

Prolog runs until it needs something, such as a page, and then waits for Python's reply. The two
take turns, so Ctrl-C and errors arise in the caller's thread.
"""

import os
import threading
import time
from collections.abc import Callable, Generator
from queue import Empty, SimpleQueue

from htmlqs.engine.bridge import swipl
from htmlqs.engine.bridge.wire import Message, read_message
from htmlqs.errors import Cancelled, HtmlqsError, LimitError, UsageError
from htmlqs.model.objects import Object, text_of

#: Gives the Prolog text of the reply to a request, or None for a message that is not a request.
Responder = Callable[[Message], str | None]

_ERRORS = {"usage": UsageError, "limit": LimitError}
_TICK = 0.05
_PATIENCE = 0.6


class Machine:
    """Runs goals of `prolog/host/session.pl`, one at a time.

    Prolog's requests are answered on the caller's thread, so that Ctrl-C and errors arise there.
    Another thread stops a goal by setting `cancelled`.
    """

    def __init__(self, cancelled: threading.Event) -> None:
        swipl.started()
        self._messages: SimpleQueue[tuple[str, str] | None] = SimpleQueue()
        self._replies: SimpleQueue[str] = SimpleQueue()
        self._number = 0
        self._command = 0
        #: Prolog waits for a reply, and that reply may be a new goal.
        self._waiting = self._idle = False
        self._cancelled = cancelled
        self._thread = threading.Thread(target=self._live, name="swipl session", daemon=True)
        self._thread.start()

    def _live(self) -> None:
        def exchange(separator: str, message: str) -> str:
            self._messages.put((separator, message))
            return self._replies.get()

        try:
            swipl.run_thread("htmlqs_session:serve", exchange, self._attached)
        finally:
            self._messages.put(None)

    def _attached(self, number: int) -> None:
        self._number = number

    def run(self, goal: str, respond: Responder) -> Generator[Message, None, None]:
        """Run a goal, and give each message that `respond` has no reply to.

        Prolog waits while the caller holds a message. Closing the generator stops the goal.
        """
        try:
            self._stop(patience=None)
            self._command += 1
            self._reply(f"run({self._command}, ({goal}))")
            while True:
                message = self._next()
                if self._idle:
                    return
                reply = respond(message)
                if reply is None:
                    yield message
                self._reply(reply or "ok")
        finally:
            self._stop(_PATIENCE)

    def meanwhile(self, task: str) -> list[Object]:
        """While responding to a service's request: have Prolog do a task, and wait on as before."""
        self._reply(task)
        return self._next().objects

    def _next(self) -> Message:
        """Wait for a message. One that reports an error is raised."""
        message = None
        while message is None:
            if self._cancelled.is_set():
                raise Cancelled
            message = self._receive()
        if message.request == "error":
            kind, text = map(text_of, message.objects)
            raise Cancelled if kind == "cancelled" else _ERRORS.get(kind, HtmlqsError)(text.strip())
        return message

    def close(self) -> None:
        """End the thread, and with it the pages and tables that it holds."""
        if self._thread.is_alive() and self._stop(_PATIENCE):
            self._reply("stop")

    def _reply(self, text: str) -> None:
        self._waiting = self._idle = False
        self._replies.put(text)

    def _receive(self) -> Message | None:
        try:
            sent = self._messages.get(timeout=_TICK)
        except Empty:
            return None
        if sent is None:
            self._messages.put(None)
            raise HtmlqsError("the Prolog thread of this session has ended")
        self._waiting = True
        message = read_message(sent[1], sent[0])
        if message is None:
            self._reply(f"separate_by('<{os.urandom(8).hex()}>')")
        else:
            self._idle = message.request == "ready"
        return message

    def _stop(self, patience: float | None) -> bool:
        """Bring Prolog back to waiting for a goal. False if it is not there in time."""
        start = time.monotonic()
        while not self._idle:
            if self._waiting:
                self._reply("abort")
            elif self._command:
                swipl.errand(f"htmlqs_session:interrupt({self._number}, {self._command})")
            if patience is not None and time.monotonic() - start > patience:
                return False
            self._receive()
        return True
