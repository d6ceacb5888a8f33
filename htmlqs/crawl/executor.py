"""Where jobs run: the pool of local processes, or a cluster.

A job is a function and its arguments, all of which can be pickled, so the code that asks for a page
to be converted need not know which process will do it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeAlias

from htmlqs.crawl.outcomes import Unreadable

#: Given a job's result, or the `Unreadable` that it came to. It may be called on any thread.
Done: TypeAlias = Callable[[Any], None]


class Job(NamedTuple):
    """A call that can be pickled, and roughly how many bytes it has to work through."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    weight: int
    #: Jobs with the same home run in one process, side by side, since they mostly wait.
    home: str = ""

    def run(self) -> Any:
        """One page that cannot be converted never stops a run over many."""
        try:
            return self.function(*self.arguments)
        except Unreadable as failure:
            return failure.with_traceback(None)
        except Exception as error:
            return Unreadable(f"it could not be converted ({type(error).__name__}: {error})")


class Executor(Protocol):
    def submit(self, job: Job, done: Done) -> None:
        """Queue a job, without waiting."""

    def help(self, fetching: bool = False) -> bool:
        """The caller would otherwise wait: run one job on its thread, or say False.

        While it is `fetching`, work on its thread keeps the fetcher's threads waiting.
        """

    def close(self) -> None:
        """Drop what is unfinished, at once."""
