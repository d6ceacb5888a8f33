"""Queries under way, each on a thread of its own, and the last few that have ended."""

import threading
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any, NamedTuple

from htmlqs.api.answers import Answers
from htmlqs.assist.diagnose.running import run_and_diagnose
from htmlqs.assist.proofs.derivations import Proof
from htmlqs.crawl import Summary
from htmlqs.errors import Cancelled, UsageError
from htmlqs.web.jobs import Job, attended
from htmlqs.web.queries import described, parsed
from htmlqs.web.results.graph import Distances, graph_of
from htmlqs.web.results.proofs import prove_rows
from htmlqs.web.results.sheets import Sheet
from htmlqs.web.sources.served import Served, Target

_KEPT = 8
_UNKNOWN_LISTED = 50


class Asked(NamedTuple):
    """A query, and what `Served.target` needs to know of its pages."""

    text: str
    over: Mapping[str, str]
    live: bool
    bounded: bool


class Run:
    """One query, from its start until its answers are forgotten."""

    def __init__(self, served: Served, asked: Asked) -> None:
        self._served = served
        self._text = asked.text
        self._target = Target((), {})
        self._sheets: list[Sheet] = []
        self._proofs: dict[int, dict[int, Proof]] = {}
        self._broken: list[str] = []
        self._summary: Summary | None = None
        self.job: Job[Answers] = Job(lambda _: self._answer(asked))
        self.job.start()

    def _answer(self, asked: Asked) -> Answers:
        program = parsed(self._text)
        self._target = self._served.target(asked.over, asked.live, asked.bounded, self._report)
        with self._served.session(self._target, self._report) as session, self.job.stops(session):
            outcome = run_and_diagnose(session, program)
        self._summary, self._broken = outcome.summary, list(map(str, outcome.broken))
        self._sheets = list(map(Sheet, outcome.results))
        notes = dict.fromkeys([*self._target.notes, *outcome.notes])
        return Answers(outcome.results, list(notes), {**self._target.unknown, **outcome.unknown})

    def _report(self, summary: Summary) -> None:
        self._summary = summary
        self.job.check()

    def proof(
        self, head: int, row: int, order: tuple[int | None, bool], has_left: Callable[[], bool]
    ) -> Proof:
        """Why a row is an answer. The work stops if the browser stops waiting for it."""
        sheet, proofs = self.sheet(head), self._proofs.setdefault(head, {})

        def prove(job: Job[dict[int, Proof]]) -> dict[int, Proof]:
            rows = sheet.shown_with(row, *order)
            with self._served.session(self._target.as_stored()) as session, job.stops(session):
                return prove_rows(session, parsed(self._text), sheet, rows)

        if row not in proofs:
            proofs |= attended(prove, has_left)
        if row not in proofs:
            raise UsageError("no proof of this row was found; if its pages have changed, run again")
        return proofs[row]

    def graph(self, head: int) -> dict[str, Any]:
        served = self._served
        with served.pages(self._target.as_stored()) as pages:
            found = graph_of(self.sheet(head), self._text, Distances(served.db.repository, pages))
        titles = [served.title(url) if found["ofPages"] else url for url in found["nodes"]]
        return found | {"titles": titles}

    @property
    def answers(self) -> Answers:
        if self.job.value is None:
            raise UsageError("this run has no answers")
        return self.job.value

    def sheet(self, number: int) -> Sheet:
        if not 0 <= number < len(self.answers.results):
            raise UsageError(f"this run has no head number {number}")
        return self._sheets[number]

    def status(self) -> dict[str, Any]:
        """How it stands: `running`, `done`, `failed` or `cancelled`."""
        ended, summary = self.job.ended.is_set(), self._summary
        status: dict[str, Any] = {
            "seconds": self.job.seconds,
            "read": summary.fetched + summary.reused if summary else 0,
            "waiting": summary.waiting if summary else 0,
        }
        if not ended:
            return status | {"state": "running"}
        if error := self.job.error:
            state = "cancelled" if isinstance(error, Cancelled) else "failed"
            return status | {"state": state} | described(error)
        unknown = self.answers.unknown
        return status | {
            "state": "done",
            "heads": [sheet.outline for sheet in self._sheets],
            "broken": self._broken,
            "notes": self.answers.notes,
            "unknown": list(unknown.items())[:_UNKNOWN_LISTED],
            "unknownCount": len(unknown),
        }


class Runs:
    """The latest runs, by number. An older one is cancelled and forgotten."""

    def __init__(self, served: Served) -> None:
        self._served = served
        self._runs: dict[int, Run] = {}
        self._numbers = count(1)
        self._lock = threading.Lock()

    def start(self, asked: Asked) -> int:
        with self._lock:
            number = next(self._numbers)
            self._runs[number] = Run(self._served, asked)
            while len(self._runs) > _KEPT:
                self._runs.pop(next(iter(self._runs))).job.cancel()
        return number

    def __getitem__(self, number: int) -> Run:
        if run := self._runs.get(number):
            return run
        raise UsageError("these results are no longer kept; run the query again")

    def forget(self, number: int) -> None:
        with self._lock:
            if run := self._runs.pop(number, None):
                run.job.cancel()

    def close(self) -> None:
        """Cancel every run, and give each a moment to store what it has fetched."""
        with self._lock:
            runs = list(self._runs.values())
        for run in runs:
            run.job.cancel()
        for run in runs:
            run.job.ended.wait(2)
