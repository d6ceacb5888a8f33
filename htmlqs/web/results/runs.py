"""Queries under way, each on a thread of its own, and the last few that have ended."""

import logging
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import Any

from htmlqs.api.answers import Answers
from htmlqs.assist.diagnose.running import run_and_diagnose
from htmlqs.assist.proofs.derivations import Proof
from htmlqs.assist.proofs.why import why
from htmlqs.crawl import Progress, Summary
from htmlqs.engine import Session
from htmlqs.errors import Cancelled, HtmlqsError, UsageError
from htmlqs.web.queries import described, parsed
from htmlqs.web.results.sheets import Sheet
from htmlqs.web.sources.served import Served, Target

_KEPT = 8
_UNKNOWN_LISTED = 50


class Run:
    """One query, from its start until its answers are forgotten."""

    def __init__(self, served: Served, text: str, over: Mapping[str, str], live: bool) -> None:
        self.text = text
        self._target = Target((), {})
        self.ended = threading.Event()
        self._served = served
        self._over = over
        self._is_live = live
        self._answers: Answers | None = None
        self._sheets: list[Sheet] = []
        self._error: HtmlqsError | None = None
        self._summary: Summary | None = None
        self._sessions: set[Session] = set()
        self._cancelled = False
        self._started = time.monotonic()
        self._seconds = 0.0
        threading.Thread(target=self._work, name="htmlqs run", daemon=True).start()

    def cancel(self) -> None:
        self._cancelled = True
        for session in self._sessions.copy():
            session.cancel()

    def _work(self) -> None:
        try:
            self._answers = self._answer()
            self._sheets = [Sheet(result, self._served.db) for result in self._answers.results]
        except HtmlqsError as error:
            self._error = error
        except KeyboardInterrupt:  # How a wait for a page ends when it is cancelled.
            self._error = Cancelled()
        except Exception as error:
            logging.getLogger(__name__).exception("a query failed")
            self._error = HtmlqsError(f"the query failed unexpectedly: {error!r}")
        finally:
            self._seconds = time.monotonic() - self._started
            self.ended.set()

    def _answer(self) -> Answers:
        program = parsed(self.text)
        self._target = self._served.target(self._over, self._is_live, self._report)
        with self._session(self._report) as session:
            outcome = run_and_diagnose(session, program)
        self._summary = outcome.summary
        notes = dict.fromkeys([*self._target.notes, *outcome.notes])
        return Answers(outcome.results, list(notes), {**self._target.unknown, **outcome.unknown})

    @contextmanager
    def _session(self, progress: Progress | None = None) -> Iterator[Session]:
        """The engine, which stops when this run is cancelled."""
        with self._served.session(self._target, progress) as session:
            self._sessions.add(session)
            try:
                if self._cancelled:
                    raise Cancelled
                yield session
            finally:
                self._sessions.discard(session)

    def proof(self, head: int, row: int) -> Proof:
        """Why a row is an answer. It is found again by its cells, since pages may have changed."""
        sheet, program = self.sheet(head), parsed(self.text)
        cells, twins_before = sheet.row(row)
        show = [] if program.question else [sheet.result.name]
        with self._session() as session:
            proofs = why(session, program, {}, show, cells)
        if len(proofs) <= twins_before:
            raise UsageError("no proof of this row was found; if its pages have changed, run again")
        return proofs[twins_before]

    def _report(self, summary: Summary) -> None:
        self._summary = summary
        if self._cancelled:
            raise KeyboardInterrupt

    @property
    def answers(self) -> Answers:
        if not self.ended.is_set() or self._answers is None:
            raise UsageError("this run has no answers")
        return self._answers

    def sheet(self, number: int) -> Sheet:
        if not 0 <= number < len(self.answers.results):
            raise UsageError(f"this run has no head number {number}")
        return self._sheets[number]

    def status(self) -> dict[str, Any]:
        """How it stands: `running`, `done`, `failed` or `cancelled`."""
        ended, summary = self.ended.is_set(), self._summary
        status: dict[str, Any] = {
            "seconds": self._seconds if ended else time.monotonic() - self._started,
            "read": summary.fetched + summary.reused if summary else 0,
            "waiting": summary.waiting if summary else 0,
        }
        if not ended:
            return status | {"state": "running"}
        if self._error:
            state = "cancelled" if isinstance(self._error, Cancelled) else "failed"
            return status | {"state": state} | described(self._error)
        unknown = self.answers.unknown
        return status | {
            "state": "done",
            "heads": [sheet.outline() for sheet in self._sheets],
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

    def start(self, text: str, over: Mapping[str, str], live: bool) -> int:
        with self._lock:
            number = next(self._numbers)
            self._runs[number] = Run(self._served, text, over, live)
            while len(self._runs) > _KEPT:
                self._runs.pop(next(iter(self._runs))).cancel()
        return number

    def __getitem__(self, number: int) -> Run:
        if run := self._runs.get(number):
            return run
        raise UsageError("these results are no longer kept; run the query again")

    def forget(self, number: int) -> None:
        with self._lock:
            if run := self._runs.pop(number, None):
                run.cancel()

    def close(self) -> None:
        """Cancel every run, and give each a moment to store what it has fetched."""
        with self._lock:
            runs = list(self._runs.values())
        for run in runs:
            run.cancel()
        for run in runs:
            run.ended.wait(2)
