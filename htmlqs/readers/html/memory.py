"""What a conversion asks of the interpreter's memory."""

import sys
from collections.abc import Callable
from typing import TypeVar

_Result = TypeVar("_Result")
_LARGE_PAGE = 4 << 20


def with_room(run: Callable[[], _Result]) -> _Result:
    """Run a function whose calls all find their frames in one chunk of memory.

    CPython keeps frames in chunks of 16 KiB. It maps a new one when a call crosses the end of the
    last, and unmaps it on return, so a loop that happens to stand at that depth makes two system
    calls for each call of its own. This function claims a frame of just over 256 KiB, which it
    never touches. That gets it a chunk of 512 KiB, and the calls below it the other half.
    """
    return run()


with_room.__code__ = with_room.__code__.replace(co_stacksize=2**15)


def release_after(page_size: int) -> None:
    """Give back the room of a large page's tree. glibc would keep it, and objects cannot use it."""
    if page_size > _LARGE_PAGE and sys.platform == "linux":
        import ctypes

        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)
