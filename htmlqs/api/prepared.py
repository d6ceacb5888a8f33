"""A query that is compiled once and asked of many pages, as in a spider's callback."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from typing import Any, Self

from htmlqs.api.answers import Answers
from htmlqs.api.sources import Sources, all_in_memory, source_list
from htmlqs.crawl.options import Options
from htmlqs.engine.session import Outcome, Session
from htmlqs.errors import UsageError
from htmlqs.forking import holding_forks
from htmlqs.repository import Repository
from htmlqs.repository.database import IN_MEMORY
from htmlqs.rules.form import Program


class Prepared:
    """Call it with sources to get their `Answers`. Threads may share one, and take turns."""

    def __init__(
        self,
        program: Program,
        params: Mapping[str, object],
        show: Sequence[str],
        consult: Sequence[str],
        options: Options,
        repository: Callable[[bool], Repository | None],
        answers: Callable[[Outcome, bool], Answers],
    ) -> None:
        """`repository` is told whether the sources are all in memory, and may then give None."""
        self._repository, self._answers = repository, answers
        self._lock = threading.Lock()
        self._closed = False
        with ExitStack() as stack:
            self._scratch = stack.enter_context(Repository(IN_MEMORY))
            session = Session(self._scratch, (), options, consult=consult)
            self._session = stack.enter_context(session)
            self._compiled = session.compile(program, params, show)
            self.resources = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()

    def close(self) -> None:
        """End its Prolog thread."""
        with self._lock:
            self._closed = True
            self.resources.close()

    @holding_forks()
    def __call__(self, *sources: Sources, partial: bool = False) -> Answers:
        """The answers over these sources. An empty result has no note on why it is empty."""
        listed = source_list(sources)
        with self._lock:
            if self._closed:
                raise UsageError("the prepared query is closed")
            session = self._session
            session.repository = self._repository(all_in_memory(listed)) or self._scratch
            session.sources = listed
            session.refresh()
            try:
                outcome = session.answer(self._compiled)
            finally:
                session.unload()
        return self._answers(outcome, partial)
