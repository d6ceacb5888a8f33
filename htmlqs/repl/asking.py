"""Answer questions and goals, one answer at a time or all at once, and prove the answers."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from htmlqs.api.answers import Answers, describe_unknown
from htmlqs.assist.diagnose.running import run_and_diagnose
from htmlqs.assist.proofs.derivations import as_bindings
from htmlqs.assist.proofs.why import why, why_answer
from htmlqs.engine import Session
from htmlqs.engine.assemble import Row
from htmlqs.engine.expectations import Broken
from htmlqs.engine.goals import Goal, inferences
from htmlqs.engine.reports import Run
from htmlqs.errors import UsageError
from htmlqs.model.objects import Object, text_of
from htmlqs.model.written import write
from htmlqs.repl.console import Console, Wish
from htmlqs.repl.freshness import Freshness
from htmlqs.rules.form import Program

#: Where every answer is wanted, they cross from Prolog this many at a time.
_BATCH = 10_000


class Query(NamedTuple):
    """A program with a question, or one whose heads are to be shown."""

    program: Program
    show: Sequence[str] = ()


class _Batch(NamedTuple):
    """Some answers as text. On a terminal they come one at a time."""

    texts: list[str]
    #: Gives the proof of the last, if it can have one.
    proof: Callable[[], object] | None


def _texts(columns: Sequence[str], rows: Sequence[Row]) -> list[str]:
    """Each row as Prolog shows one. A plain text that comes again is spelt only once."""
    spelt: dict[str, str] = {}

    def spell(cell: Object) -> str:
        text = write(cell, exact=False)
        if type(cell) is str:
            spelt[cell] = text
        return text

    known = spelt.get
    cells = [(type(c) is str and known(c)) or spell(c) for row in rows for c in row]
    layout = ",\n".join(
        as_bindings([name.replace("%", "%%") for name in columns], ["%s"] * len(columns))
    )
    return [layout % row for row in zip(*[iter(cells)] * len(columns), strict=True)]


class Asker:
    def __init__(self, session: Session, console: Console) -> None:
        self._session = session
        self._console = console
        self.freshness = Freshness(session)
        #: True once a page that a query needed could not be read.
        self.was_partial = False
        #: True once an expectation has failed.
        self.was_broken = False
        self._proof: Callable[[], object] | None = None

    def one_by_one(self, asked: Query | str) -> None:
        """Offer each answer as it is found. A text is a Prolog goal."""
        if isinstance(asked, Query) and asked.program.question is None:
            return self.whole(asked)
        self.freshness.check()
        self._proof = None
        if isinstance(asked, str):
            goal = Goal(self._session, asked)
            with closing(self._solutions(goal)) as answers:
                wish = self._offer(answers)
            self._remark(goal.supply.notes, goal.supply.unknown)
        else:
            wish = self._question(asked.program)
        if wish == "why":
            self.prove_last()

    def whole(self, asked: Query | str, timed: bool = False) -> None:
        """Print all the answers, as the command line would."""
        self.freshness.check()
        self._proof = None
        session = self._session
        before = inferences(session) if timed else 0
        started = time.perf_counter()
        if isinstance(asked, str):
            outcome = Goal(session, asked).run()
        else:
            run = Session.run if timed else run_and_diagnose
            outcome = run(session, asked.program, show=asked.show)
        seconds = time.perf_counter() - started
        self._console.say(Answers(outcome.results).to_bytes().decode(errors="replace"))
        if timed:
            count = inferences(session) - before
            self._console.say(f"% {count:,} inferences in {seconds:.3f} seconds")
        self._remark(outcome.notes, outcome.unknown, outcome.broken)
        if isinstance(asked, Query):
            self._proof = partial(self._proofs, asked)

    def prove(self, asked: Query | str) -> None:
        """Print the proof of each answer."""
        if isinstance(asked, str):
            raise UsageError("why takes HTML-QL or WQL: a Prolog goal keeps no proof")
        self.freshness.check()
        self._console.say(str(self._proofs(asked) or "false."))

    def prove_last(self) -> None:
        if self._proof is None:
            raise UsageError("there is no answer to prove; ask an HTML-QL or WQL question first")
        self.freshness.check()
        self._console.say(str(self._proof() or "That is no longer an answer."))

    def forget_answer(self) -> None:
        """The rules have changed, so the last answer may not follow from them."""
        self._proof = None

    def _proofs(self, asked: Query) -> object:
        proofs = why(self._session, asked.program, show=asked.show)
        self._remark(proofs.notes, proofs.unknown, proofs.broken)
        return proofs

    def _question(self, program: Program) -> Wish:
        compiled = self._session.compile(program)
        run = self._session.start(compiled, 1 if self._console.interactive else _BATCH)
        with closing(self._answers(program, run)) as answers:
            wish = self._offer(answers)
        self._remark(run.notes, run.supply.unknown, run.broken)
        if self._proof is None:
            from htmlqs.assist.diagnose.conditions import why_empty

            self._remark(why_empty(self._session, program, {}, compiled, compiled.outputs, {}), {})
        return wish

    def _answers(self, program: Program, run: Run) -> Generator[_Batch, None, None]:
        output = run.compiled.outputs[0]
        proof = partial(why_answer, self._session, program)
        seen: Counter[Row] = Counter()
        with closing(run.batches()) as batches:
            for _, rows in batches:
                if not output.repeats:
                    rows = [row for row in dict.fromkeys(rows) if row not in seen]
                seen.update(rows)
                if rows and output.columns:
                    yield _Batch(
                        _texts(output.columns, rows), partial(proof, rows[-1], seen[rows[-1]])
                    )
                elif rows and not run.compiled.expectations:
                    break
        if seen and not output.columns:
            yield _Batch(["true"], partial(proof, ()))

    def _solutions(self, goal: Goal) -> Generator[_Batch, None, None]:
        with closing(goal.solutions("written", batch=1)) as rows:
            for row in rows:
                yield _Batch([",\n".join(as_bindings(goal.columns, map(text_of, row)))], None)
                if not goal.columns:
                    return

    def _offer(self, answers: Iterator[_Batch]) -> Wish:
        """Show answers for as long as they are wanted. Gives the last wish."""
        console = self._console
        wish: Wish = "next" if console.interactive else "all"
        while wish == "next" and (batch := next(answers, None)):
            (text,), self._proof = batch
            if text == "true":
                console.say("true.")
                return "stop"
            wish = console.offer(text)
        if wish in ("next", "all"):
            self._print_all(answers)
        return wish

    def _print_all(self, answers: Iterator[_Batch]) -> None:
        """The last answer is held back until it is known whether `;` or `.` follows it."""
        held: list[str] = []
        try:
            for texts, self._proof in answers:
                *ready, last = held + texts
                held = [last]
                if ready:
                    self._console.say(" ;\n".join(ready) + " ;")
        except BaseException:
            if held:
                self._console.say(f"{held[0]} ;")
            raise
        self._console.say(f"{held[0]}." if held else "false.")

    def _remark(
        self, notes: Sequence[str], unknown: Mapping[str, str], broken: Sequence[Broken] = ()
    ) -> None:
        self.was_broken |= bool(broken)
        for note in [*notes, *broken]:
            self._console.note(f"% {note}")
        if unknown:
            self.was_partial = True
            self._console.note(f"% {describe_unknown(unknown)}\n% `reload` tries again")
