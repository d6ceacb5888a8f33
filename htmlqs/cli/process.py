"""How the process starts and ends: its streams, Ctrl-C, errors and the exit status."""

import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from htmlqs.errors import HtmlqsError

_INTERRUPTED = 128 + signal.SIGINT
#: Seconds that a command gets after Ctrl-C to put things in order.
_GRACE = 0.6


def run_and_exit(command: Callable[[], None]) -> NoReturn:
    """Run a command, report what went wrong, and leave without the interpreter's slow teardown."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # The shell closed it.
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
    try:
        status = _status_of(command)
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:
        status = 0
    with suppress(OSError):
        sys.stderr.flush()
    os._exit(status)


def _interrupt(number: int, frame: object) -> None:
    """Unwind, and end the process anyway if that is slow. A REPL sets a handler of its own."""
    import threading

    threading.Timer(_GRACE, os._exit, [_INTERRUPTED]).start()
    raise KeyboardInterrupt


def _status_of(command: Callable[[], None]) -> int:
    try:
        try:
            command()
        finally:
            sys.stdout.flush()
    except SystemExit as leaving:
        return leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
    except HtmlqsError as error:
        return _fail(str(error), error.status)
    except BrokenPipeError:
        raise
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _fail(f"{place}{error.strerror or error}", 1)
    except MemoryError:
        return _fail("out of memory", 1)
    except RecursionError:
        return _fail("something is nested too deeply to handle", 1)
    return 0


def _fail(message: str, status: int) -> int:
    from htmlqs.cli.output import note

    note(message)
    return status
