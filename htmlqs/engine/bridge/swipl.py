"""SWI-Prolog inside this process. This is the one importer of pyswip.

pyswip finds, loads and starts the system. Its own conversions lose NUL and garble what is not
ASCII, so texts cross through the C interface, as UTF-8 with a length.
"""

import atexit
import ctypes
import os
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from htmlqs import forking
from htmlqs.engine.bridge.installation import remembered
from htmlqs.engine.bridge.library import load_goal
from htmlqs.errors import HtmlqsError

# From SWI-Prolog.h.
_PL_STRING = 6
_CVT_TEXT = 0x1 | 0x2
_REP_UTF8 = 0x100000
_BUF_MALLOC = 0x20000
_term = ctypes.c_size_t

_OLDEST = 90004
#: It opens only the compiled part, since to load the rest takes as long as a small query.
_HAS_PCRE = """
    exists_source(library(pcre)),
    absolute_file_name(foreign(pcre4pl), File,
                       [file_type(executable), access(read), file_errors(fail)]),
    catch(open_shared_object(File, _), _, fail)
"""

#: Given a separator and a message, gives the reply.
Exchange = Callable[[str, str], str]


def _how_to_install() -> str:
    if sys.platform == "darwin":
        return "brew install swi-prolog"
    if sys.platform == "win32":
        return "winget install SWI-Prolog.SWI-Prolog"
    return "sudo apt install swi-prolog-nox (Debian, Ubuntu) or sudo dnf install pl (Fedora)"


class _System:
    """Prolog's main thread, which starts the system and then waits for errands."""

    def __init__(self) -> None:
        self.errands: SimpleQueue[str] = SimpleQueue()
        self.started = threading.Event()
        self.failure: str | None = None
        self.local = threading.local()
        self._process = os.getpid()
        forking.count(1)
        threading.Thread(target=self._live, name="swipl", daemon=True).start()

    def _live(self) -> None:
        try:
            self._start()
        except Exception as error:
            self.failure = (
                "htmlqs needs SWI-Prolog 9.0.4 or later, and could not start it "
                f"({str(error).splitlines()[0] if str(error) else type(error).__name__}). "
                f"Install it with: {_how_to_install()}; "
                "for other systems see https://www.swi-prolog.org/Download.html"
            )
        else:
            forking.preparations.append(self._before_fork)
        self.started.set()
        forking.count(-1)
        self._run_errands()

    def _run_errands(self) -> None:
        if not self.failure and self.c.PL_thread_self() < 0:
            self.c.PL_thread_attach_engine(None)
        while not self.failure:
            goal = self.errands.get()
            self.call(goal)
            forking.count(-1)

    def _before_fork(self) -> None:
        """Prolog's collector is a thread too. It starts again when it is next needed."""
        is_guest = self.c.PL_thread_self() < 0 and self.c.PL_thread_attach_engine(None) > 0
        self.call("set_prolog_gc_thread(stop)")
        if is_guest:
            self.c.PL_thread_destroy_engine()

    def errand(self, goal: str) -> None:
        if self._process != os.getpid():  # A fork leaves this thread behind.
            self._process, self.errands = os.getpid(), SimpleQueue()
            threading.Thread(target=self._run_errands, name="swipl", daemon=True).start()
        forking.count(1)
        self.errands.put(goal)

    def _start(self) -> None:
        plain_exit = sys.exit
        with remembered() as found:
            from pyswip import core

            found += [core._path, core.SWI_HOME_DIR or ""]
        # pyswip would shut Prolog down from the wrong thread, under sessions that still run.
        atexit.unregister(core.cleanupProlog)
        sys.exit = plain_exit
        self.c: Any = ctypes.CDLL(core._path)
        for name, result, *arguments in (
            ("PL_open_foreign_frame", _term),
            ("PL_discard_foreign_frame", None, _term),
            ("PL_new_term_ref", _term),
            ("PL_put_term_from_chars", ctypes.c_int, _term, ctypes.c_int, _term, ctypes.c_char_p),
            ("PL_unify_chars", ctypes.c_int, _term, ctypes.c_int, _term, ctypes.c_char_p),
            ("PL_get_nchars", ctypes.c_int, _term, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint),
            ("PL_call", ctypes.c_int, _term, ctypes.c_void_p),
            ("PL_free", None, ctypes.c_void_p),
        ):
            function = getattr(self.c, name)
            function.restype, function.argtypes = result, arguments
        if self.c.PL_thread_self() < 0:  # The program has used pyswip itself, on another thread.
            self.c.PL_thread_attach_engine(None)
        self._callback = ctypes.CFUNCTYPE(_term, _term, _term, _term)(self._exchange)
        self.c.PL_register_foreign_in_module(b"user", b"htmlqs_exchange", 3, self._callback, 0)
        if not self.call(f"current_prolog_flag(version, V), V >= {_OLDEST}"):
            raise RuntimeError("the one that is installed is older")
        self.call("set_prolog_flag(debug_on_error, false)")
        if not self.call(_HAS_PCRE):
            raise RuntimeError("its pcre library does not load; with conda, also install pcre2")
        if not self.call(load_goal()):
            raise RuntimeError("its library did not load")

    def call(self, goal: str) -> bool:
        """Run a goal once, on this thread."""
        c = self.c
        frame = c.PL_open_foreign_frame()
        try:
            term, text = c.PL_new_term_ref(), goal.encode()
            read = c.PL_put_term_from_chars(term, _REP_UTF8, len(text), text)
            return bool(read & 0xFF and c.PL_call(term, None) & 0xFF)
        finally:
            c.PL_discard_foreign_frame(frame)

    def _text(self, term: int) -> str:
        size, start = ctypes.c_size_t(), ctypes.c_void_p()
        flags = _CVT_TEXT | _REP_UTF8 | _BUF_MALLOC
        self.c.PL_get_nchars(term, ctypes.byref(size), ctypes.byref(start), flags)
        try:
            return ctypes.string_at(start, size.value).decode(errors="replace")
        finally:
            self.c.PL_free(start)

    def _exchange(self, separator: int, message: int, reply: int) -> int:
        sent = self._text(separator), self._text(message)
        forking.count(-1)  # While it waits for a reply, a Prolog thread holds no lock.
        try:
            text = self.local.exchange(*sent).encode()
        finally:
            forking.count(1)
        return int(self.c.PL_unify_chars(reply, _PL_STRING | _REP_UTF8, len(text), text) & 0xFF)


_lock = threading.Lock()
_system: _System | None = None


def warm_up() -> _System:
    """Start SWI-Prolog in the background, unless it has been started."""
    global _system
    with _lock:
        _system = _system or _System()
        return _system


def started() -> None:
    """Wait until SWI-Prolog runs, or say how to get it."""
    system = warm_up()
    system.started.wait()
    if system.failure:
        raise HtmlqsError(system.failure)


def run_thread(goal: str, exchange: Exchange, announce: Callable[[int], None]) -> None:
    """Make this thread a Prolog thread for as long as a goal runs; `announce` gets its number."""
    system = warm_up()
    system.local.exchange = exchange
    forking.count(1)
    announce(system.c.PL_thread_attach_engine(None))
    try:
        system.call(goal)
    finally:
        system.c.PL_thread_destroy_engine()
        forking.count(-1)


def errand(goal: str) -> None:
    """Have Prolog's main thread run a goal, without waiting for it."""
    warm_up().errand(goal)
