"""WARC files as work for an executor: each is cut into parts, which are unpacked side by side.

A part travels as its bytes, so a worker needs no disk. The cuts are guesses. A worker's result
counts only if the records before it ended where its part began, and whatever no result covers is
read from the file here. So a wrong guess, a lost worker or damage changes only who does the work.
"""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from io import BytesIO
from itertools import groupby
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from htmlqs.crawl.executor import Executor, Job
from htmlqs.errors import HtmlqsError
from htmlqs.repository.warc.members import likely_start
from htmlqs.repository.warc.reading import Capture, Damaged, captures

#: The usual size of a part. One over `_AHEAD` holds a huge record, and is read here as a stream.
_PART = 2**20
#: How much of the files may be under way. A part counts as `_LEAST` or more.
_AHEAD = 16 * 2**20
_LEAST = 2**16
#: A worker stops once what it has unpacked is this many times the size of its part.
_GROWTH = 4
_TICK = 0.1


class _Part(NamedTuple):
    path: str
    variant: str
    start: int
    end: int
    #: Where a worker's result will come, if one was asked.
    reply: SimpleQueue[Any] | None = None

    @property
    def weight(self) -> int:
        return max(self.end - self.start, _LEAST)


class _Unpacked(NamedTuple):
    captures: list[Capture]
    #: How much of the part they account for.
    length: int


def read_archives(
    variants: Mapping[str, str], executor: Executor
) -> Iterator[tuple[str, Iterator[Capture]]]:
    """Each path in turn, with its responses in the file's order, under the variant given for it."""
    parts = _ahead(_parts(variants, executor))
    for path, own in groupby(parts, lambda part: part.path):
        yield path, _joined(path, own, executor)


def unpack_part(data: bytes, length: int, variant: str) -> _Unpacked:
    """On a worker: the records that end within `length`.

    The data runs a byte further, unless the file ends there, which shows up a record that is cut.
    """
    found: list[Capture] = []
    reached = count = size = 0
    with suppress(Damaged):
        for capture, end in captures(BytesIO(data), variant):
            if (end or 0) > length or size > _GROWTH * length:
                break
            if capture:
                found.append(capture)
                size += len(capture.body or b"")
            if end:
                reached, count = end, len(found)
            if end == length:
                break
        return _Unpacked(found[:count], reached)
    return _Unpacked([], 0)


def _parts(variants: Mapping[str, str], executor: Executor) -> Iterator[_Part]:
    """Cut the files, and hand out each part as it is asked for. Every file has at least one."""
    for path, variant in variants.items():
        start = 0
        try:
            with open(path, "rb") as file:
                size = os.fstat(file.fileno()).st_size
                while True:
                    end = (size - start > _PART and likely_start(file, start + _PART)) or size
                    part = _Part(path, variant, start, end)
                    is_all_the_work = len(variants) == 1 and end - start == size
                    if end - start <= _AHEAD and not is_all_the_work:
                        file.seek(start)
                        part = _handed_out(part, file.read(end - start + 1), executor)
                    yield part
                    if (start := end) >= size:
                        break
        except OSError:  # It is met again, and reported, in the file's turn.
            yield _Part(path, variant, start, 2**63)


def _handed_out(part: _Part, data: bytes, executor: Executor) -> _Part:
    reply: SimpleQueue[Any] = SimpleQueue()
    job = Job(unpack_part, (data, part.end - part.start, part.variant), len(data))
    executor.submit(job, reply.put)
    return part._replace(reply=reply)


def _ahead(parts: Iterable[_Part]) -> Iterator[_Part]:
    """The same parts, each held back while those after it are started."""
    under_way: deque[_Part] = deque()
    weight = 0
    for part in parts:
        under_way.append(part)
        weight += part.weight
        while weight > _AHEAD:
            weight -= under_way[0].weight
            yield under_way.popleft()
    while under_way:
        yield under_way.popleft()


def _joined(path: str, parts: Iterable[_Part], executor: Executor) -> Iterator[Capture]:
    at = 0
    try:
        for part in parts:
            unpacked = _awaited(part.reply, executor) if part.reply else None
            if at == part.start and isinstance(unpacked, _Unpacked):
                yield from unpacked.captures
                at += unpacked.length
            if at < part.end:
                with open(path, "rb") as file:
                    file.seek(at)
                    for capture, end in captures(file, part.variant):
                        if capture:
                            yield capture
                        if end and (at := end) >= part.end:
                            break
                    else:
                        return
    except OSError as error:
        raise HtmlqsError(f"cannot read {path}: {error.strerror}") from None
    except Damaged:
        raise HtmlqsError(f"cannot read {path}: it is not a WARC file, or is damaged") from None


def _awaited(reply: SimpleQueue[Any], executor: Executor) -> Any:
    while True:
        if not reply.empty() or not executor.help():
            with suppress(Empty):
                return reply.get(timeout=_TICK)
