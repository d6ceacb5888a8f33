"""Where SWI-Prolog is installed. pyswip asks `swipl`, which takes as long as a small query."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from htmlqs.engine.bridge.library import CACHE

_VARIABLES = ("LIBSWIPL_PATH", "SWI_HOME_DIR")


def _note_path() -> str | None:
    """A file that is named for the `swipl` on PATH, as it now is."""
    for folder in os.get_exec_path():
        with suppress(OSError):
            program = os.path.realpath(os.path.join(folder, "swipl"))
            stamp = repr((program, os.stat(program).st_mtime_ns)).encode()
            return os.path.join(CACHE, f"swipl-{zlib.crc32(stamp):08x}")
    return None


@contextmanager
def remembered() -> Iterator[list[str]]:
    """While pyswip is imported, tell it what it found before. Append what it finds, to keep it."""
    note = None if any(name in os.environ for name in _VARIABLES) else _note_path()
    known: list[str] = []
    with suppress(OSError, ValueError), open(note or "", encoding="utf-8") as file:
        known = file.read().split("\n")
    if len(known) != len(_VARIABLES) or not all(map(os.path.exists, known)):
        known = []
    os.environ.update(zip(_VARIABLES, known, strict=False))
    found: list[str] = []
    try:
        yield found
    finally:
        for name in _VARIABLES[: len(known)]:
            del os.environ[name]
    if note and not known:
        with suppress(OSError):
            os.makedirs(CACHE, exist_ok=True)
            with open(draft := f"{note}-{os.getpid()}", "w", encoding="utf-8") as file:
                file.write("\n".join(found))
            os.replace(draft, note)
