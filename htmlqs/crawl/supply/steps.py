"""How the work on one page is written: as a generator that yields what it has to wait for.

    response = yield Request(url, may_be_private)
    model = yield Job(convert, (response.body,), len(response.body))

The schedule carries out each step elsewhere, and resumes the generator on the run's own thread. So
the steps for one page read from top to bottom, while those of many pages overlap.
"""

from collections.abc import Generator, Mapping
from typing import Any, NamedTuple, TypeAlias, TypeVar

from htmlqs.crawl.executor import Job
from htmlqs.crawl.http.messages import Render, Request
from htmlqs.repository.records import Exchange, Record, Stored

_T = TypeVar("_T")


class Shared(NamedTuple):
    """Steps that several pages may wait for. Of those with one key, only the first are run."""

    work: Mapping[Any, "Steps[None]"]
    #: The bytes that the waiting page holds.
    weight: int


Step: TypeAlias = Job | Request | Render | Shared
Steps: TypeAlias = Generator[Step, Any, _T]


class Copy(NamedTuple):
    """The current copy of a page: a stored one, new bytes, or neither where it has no content."""

    record: Record
    stored: Stored | None = None
    body: bytes | None = None
    exchange: Exchange | None = None
    #: Whether a copy that is not yet stored should be.
    keep: bool = False


def at_once(steps: Steps[_T]) -> _T | None:
    """The result of steps that have nothing to wait for. Any others are given up, with None."""
    try:
        next(steps)
    except StopIteration as finished:
        result: _T = finished.value
        return result
    steps.close()
    return None


def resumed(steps: Steps[Any], result: Any) -> Step:
    """The next step, given the result of the last or the error that came in its place."""
    return steps.throw(result) if isinstance(result, Exception) else steps.send(result)


def weight_of(step: Step) -> int:
    """The bytes that are held while a step is under way."""
    if isinstance(step, Request):
        return 0
    return len(step.body) if isinstance(step, Render) else step.weight
