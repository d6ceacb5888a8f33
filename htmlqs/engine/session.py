"""Run queries: compile them, supply their pages, and put their answers together."""

import os
import threading
import time
from collections.abc import Generator, Mapping, Sequence
from contextlib import ExitStack, closing
from itertools import count
from typing import Any, NamedTuple, Self

from htmlqs.compiler import Compiled, Output
from htmlqs.crawl import Options, Pages, Progress, Summary
from htmlqs.crawl.http.posts import Posts
from htmlqs.engine.assemble import Row, assemble
from htmlqs.engine.bridge.machine import Machine, Responder
from htmlqs.engine.bridge.wire import Message
from htmlqs.engine.compiling import compile_query
from htmlqs.engine.expectations import Broken
from htmlqs.engine.naming import for_own_predicates
from htmlqs.engine.reports import Run, rows_in
from htmlqs.engine.supply import Supply
from htmlqs.errors import Cancelled, UsageError
from htmlqs.facts.terms import quote
from htmlqs.facts.view import View
from htmlqs.model.objects import Object, text_of
from htmlqs.model.results import Copy, Result
from htmlqs.repository import Repository
from htmlqs.rules.form import Program

_BATCH = 10_000
_VIEWS_KEPT = 4


class Outcome(NamedTuple):
    """A run's results, remarks for standard error, and the pages that it had to do without."""

    results: list[Result]
    notes: list[str]
    unknown: dict[str, str]
    summary: Summary
    #: The shown heads that have no rows.
    empty: tuple[Output, ...] = ()
    #: The expectations that failed.
    broken: tuple[Broken, ...] = ()


class Session:
    """One Prolog thread and the pages that it has loaded. One Python thread uses it at a time."""

    def __init__(
        self,
        repository: Repository,
        sources: Sequence[str],
        options: Options,
        *,
        consult: Sequence[str] = (),
        progress: Progress | None = None,
        fresh_since: float | None = None,
    ) -> None:
        """Pages fetched after the time `fresh_since`, by default now, are not asked for again."""
        self.repository = repository
        self.sources = sources
        self.options = options
        self.progress = progress
        #: The name and arity of each predicate of the user's own.
        self.predicates: set[tuple[str, int]] = set()
        self._started = fresh_since or time.time()
        self._machine: Machine | None = None
        self._supplies: dict[tuple[View, tuple[str, ...]], Supply] = {}
        self._view_numbers = count(1)
        self._posts = Posts()
        self._cancelled = threading.Event()
        if consult:
            with ExitStack() as on_failure:
                on_failure.callback(self.close)
                self.consult(consult)
                on_failure.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: Any, *details: Any) -> None:
        with ExitStack() as stack:
            if self._machine:
                stack.callback(self._machine.close)
            for supply in self._supplies.values():
                stack.callback(supply.pages.__exit__, kind, *details)
            self._machine, self._supplies = None, {}

    def close(self) -> None:
        """Store what was fetched, and end the Prolog thread."""
        self.__exit__(None)

    def cancel(self) -> None:
        """From any thread: make the running query, and any later one, end with `Cancelled`."""
        self._cancelled.set()
        for supply in list(self._supplies.values()):
            supply.pages.cancel()

    @property
    def machine(self) -> Machine:
        self._machine = self._machine or Machine(self._cancelled)
        return self._machine

    def consult(self, paths: Sequence[str]) -> None:
        """Load Prolog files, whose predicates rules may then call."""
        for path in paths:
            if not os.path.isfile(path):
                raise UsageError(f"cannot read {path}: no such file")
        files = ",".join(quote(os.path.abspath(path)) for path in paths)
        for message in self.machine.run(f"consult_files([{files}])", lambda _: None):
            self.predicates |= {(text_of(name), int(text_of(n))) for name, n in rows_in(message)}

    def compile(
        self,
        program: Program,
        params: Mapping[str, object] | None = None,
        show: Sequence[str] = (),
        **settings: Any,
    ) -> Compiled:
        """Check and compile a program. `settings` are those of `compile_program`."""
        compiled = compile_query(
            program,
            params or {},
            show,
            predicates=self.predicates,
            depth=self.options.depth,
            **settings,
        )
        if not self.predicates:
            return compiled
        return for_own_predicates(compiled, {name for name, _ in self.predicates}, self.machine)

    def run(
        self,
        program: Program,
        params: Mapping[str, object] | None = None,
        show: Sequence[str] = (),
        **settings: Any,
    ) -> Outcome:
        """Answer a program whole."""
        return self.answer(self.compile(program, params, show, **settings))

    def answer(self, compiled: Compiled) -> Outcome:
        """Answer a compiled program whole."""
        run = self.start(compiled)
        supply = run.supply
        rows: dict[str, list[Row]] = {out.head.name: [] for out in compiled.outputs}
        with closing(run.batches()) as batches:
            for head, batch in batches:
                rows[head] += batch
        results = [self._result(out, rows[out.head.name], supply) for out in compiled.outputs]
        empty = tuple(out for out in compiled.outputs if not rows[out.head.name])
        return Outcome(
            results, run.notes, dict(supply.unknown), supply.pages.summary, empty, tuple(run.broken)
        )

    def start(self, compiled: Compiled, batch: int = _BATCH) -> Run:
        """Answer a compiled program `batch` rows at a time."""
        supply = self.supply(compiled.view, compiled.named)
        return Run(compiled, supply, self.solve(compiled, self.showing(compiled, batch)))

    @staticmethod
    def showing(compiled: Compiled, batch: int) -> str:
        """A goal for `solve` that sends each shown head's name, then its rows in batches."""
        names = ",".join(quote(output.head.name) for output in compiled.outputs)
        return f"send_shown([{names}], {batch})"

    def solve(
        self, compiled: Compiled, goal: str, respond: Responder = lambda _: None
    ) -> Generator[Message, None, None]:
        """Load a program, call a goal with its module as a last argument, and give the messages."""
        supply = self.supply(compiled.view, compiled.named)
        clauses = compiled.clauses
        if self.options.cluster:
            from htmlqs.engine.sharing import for_workers

            clauses = for_workers(clauses)
        program = f"with_program({quote(clauses)}, {supply.number}, {goal})"
        return self.call(program, supply, respond)

    def call(
        self, goal: str, supply: Supply, respond: Responder = lambda _: None
    ) -> Generator[Message, None, None]:
        """Run a goal of `prolog/host/session.pl` with these pages; give what `respond` leaves."""
        supply.start()
        try:
            yield from self.machine.run(goal, lambda m: supply.respond(m) or respond(m))
        except KeyboardInterrupt:
            if self._cancelled.is_set():
                raise Cancelled from None
            raise
        finally:
            supply.notes += supply.pages.summary.notes

    def supply(self, view: View, named: Sequence[str] = ()) -> Supply:
        """The pages for a view. Those of the last few views stay loaded."""
        key = (view, tuple(named))
        supply = self._supplies.pop(key, None)
        if supply is None:
            self.unload(_VIEWS_KEPT - 1)
            pages = Pages(
                self.repository,
                self.sources,
                self.options,
                named=named,
                view=view,
                progress=self.progress,
                fresh_since=self._started,
                posts=self._posts,
            )
            number = next(self._view_numbers)
            supply = Supply(pages, number, self.repository, self.options, self._meanwhile)
        self._supplies[key] = supply
        return supply

    def _meanwhile(self, task: str) -> list[Object]:
        return self.machine.meanwhile(task)

    def unload(self, keep: int = 0) -> None:
        """Forget the loaded pages of all but the last `keep` views."""
        while len(self._supplies) > keep:
            supply = self._supplies.pop(next(iter(self._supplies)))
            supply.pages.close()
            for _ in self.machine.run(f"forget_view({supply.number})", lambda _: None):
                pass

    def loaded(self) -> dict[str, tuple[str, ...]]:
        """Each page that is loaded, or known to be unreadable, with the URLs its query named."""
        return {url: named for (_, named), each in self._supplies.items() for url in each.taken}

    def refresh(self) -> None:
        """Forget every loaded page, and from now on reuse stored ones only as a new run would."""
        self.unload()
        self._posts = Posts()
        self._started = time.time()

    def _result(self, output: Output, rows: list[Row], supply: Supply) -> Result:
        if not output.is_copy:
            return assemble(output, rows)
        name = output.head.name
        if len(rows) != 1:
            raise UsageError(f"{name} copies one page, but {len(rows)} were given")
        return Copy(name, supply.pages.content(text_of(rows[0][0])).body)
