"""Make `os.fork`, and so a process pool, safe while another thread runs a query.

A child gets copies of the locks that other threads hold, in Python, SQLite and SWI-Prolog, and no
thread to release them. So a fork waits for the calls that are under way. If they go on for too
long it goes ahead, and the child refuses to run queries, where it might otherwise hang.
"""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from htmlqs.errors import HtmlqsError

#: Seconds that a fork waits.
PATIENCE = 10.0

#: Called before a fork, once nothing is under way.
preparations: list[Callable[[], None]] = []


class _Gate:
    def __init__(self, spoilt: bool = False) -> None:
        self.changed = threading.Condition()
        self.busy = 0
        self.forks_waiting = 0
        #: Whether the last fork found nothing under way.
        self.was_quiet = True
        #: Whether this process was forked in the middle of a call.
        self.spoilt = spoilt


_gate = _Gate()
_thread = threading.local()


def count(change: int) -> None:
    """Note that some work which a fork must wait for has begun (1) or ended (-1)."""
    with _gate.changed:
        _gate.busy += change
        if _gate.forks_waiting:
            _gate.changed.notify_all()


@contextmanager
def holding_forks() -> Iterator[None]:
    """A call of the API. It lets a fork that is already waiting go first."""
    gate, is_inner = _gate, getattr(_thread, "inside", False)
    if gate.spoilt:
        raise HtmlqsError(
            "this process was forked while another thread ran a query, so it cannot run one; "
            "start workers with multiprocessing's spawn or forkserver method"
        )
    with gate.changed:
        gate.changed.wait_for(lambda: is_inner or not gate.forks_waiting)
        gate.busy += 1
    _thread.inside = True
    try:
        yield
    finally:
        _thread.inside = is_inner
        count(-1)


def _before_fork() -> None:
    _gate.changed.acquire()
    _gate.forks_waiting += 1
    patience = 0 if getattr(_thread, "inside", False) else PATIENCE
    _gate.was_quiet = _gate.changed.wait_for(lambda: not _gate.busy, patience)
    for prepare in preparations if _gate.was_quiet and not _gate.spoilt else ():
        prepare()


def _in_parent() -> None:
    _gate.forks_waiting -= 1
    _gate.changed.notify_all()
    _gate.changed.release()


def _in_child() -> None:
    global _gate
    _gate = _Gate(spoilt=_gate.spoilt or not _gate.was_quiet)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_parent=_in_parent, after_in_child=_in_child)
