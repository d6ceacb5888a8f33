"""Small questions asked after a run: they make no request, and their work is bounded."""

import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import cache
from typing import Any

from htmlqs.compiler import Compiled
from htmlqs.crawl import Pages
from htmlqs.engine.bridge.wire import Message
from htmlqs.engine.reports import rows_in
from htmlqs.engine.session import Session
from htmlqs.engine.supply import Supply
from htmlqs.errors import Cancelled, HtmlqsError
from htmlqs.facts.terms import quote
from htmlqs.facts.view import WHOLE
from htmlqs.model.objects import List, text_of
from htmlqs.rules.form import Body, Distinct, Program, Question, Term, variables
from htmlqs.rules.functions import FUNCTIONS

#: For all the questions together. One that has started goes on to its limit of inferences.
_SECONDS = 5.0
_INFERENCES = 20_000_000
#: How many pages a question may range over, and how many more than the run's all may load.
_RANGE, _MORE_PAGES = 3000, 300
#: The same for whole pages, and a bound on the size of their facts.
_WHOLE_RANGE, _WHOLE_PAGES, _CHARACTERS = 20, 60, 30_000_000
#: Sessions number their views from 1.
_WHOLE_NUMBER = 0


class _GivenUp(Exception):
    """The question cannot be answered cheaply."""


class _Stored(Supply):
    """A few stored pages. `cut` says that the running question had to do without some."""

    def __init__(self, run: Supply, pages: Pages, number: int, ranging: int, loading: int) -> None:
        options = run.options._replace(offline=True)
        super().__init__(pages, number, run.repository, options, run.meanwhile)
        self._run = run
        self.cut = False
        self.loaded: list[str] = []
        self.deadline = time.monotonic() + _SECONDS
        self._lacked = set(run.unknown)
        self._ranging, self._loading, self._characters = ranging, loading, _CHARACTERS
        self.range = cache(lambda words: pages.range(words)[: ranging + 1])

    def respond(self, message: Message) -> str | None:
        if message.request in ("rows", "whole", "notes"):
            return None
        if time.monotonic() > self.deadline:
            raise _GivenUp
        match message:
            case "service" | "page_service" | "graph", [str(name), *_]:
                if name == "will_look_at" or (
                    name in FUNCTIONS and FUNCTIONS[name].kind == "picture"
                ):
                    raise _GivenUp
                return self._run.respond(message)  # Its indexes are up to date.
            case "range", words:
                urls = self.range(tuple(map(text_of, words)))
                self.cut |= len(urls) > self._ranging
                return f"[{','.join(map(quote, urls[: self._ranging]))}]"
            case "open" | "follow" as mode, [str(url), *_]:
                return self._one(mode, url)
        return super().respond(message)

    def _one(self, mode: str, url: str) -> str | None:
        """One page, and none of those announced."""
        is_spent = len(self.loaded) >= self._loading or self._characters < 0
        if url in self._lacked or is_spent:
            self.cut |= url not in self._lacked
            return f"[unknown({quote(url)}),scope({quote(url)},inside)]"
        reply = super().respond(Message(mode, [url, List([]), List([])]))
        self.cut |= url in self.unknown
        self.loaded += [url] * (url in self.met[-1:])
        self._characters -= len(reply or "")
        return reply


class Probes:
    """Asks other bodies beside a program's rules. Close it to leave the session as it was."""

    def __init__(
        self,
        session: Session,
        program: Program,
        params: Mapping[str, object],
        compiled: Compiled,
        settings: Mapping[str, Any],
    ) -> None:
        self._session, self._program, self._params = session, program, params
        self._settings = {**settings, "proofs": False}
        run = session.supply(compiled.view, compiled.named)
        #: Whether the run had to do without some pages.
        self.lacked = bool(run.unknown)
        # The parts of a query see no more than it does, so the pages that it loaded serve them.
        self._seen = _Stored(run, run.pages.stored(compiled.view), run.number, _RANGE, _MORE_PAGES)
        self.sample = _Stored(
            run, run.pages.stored(WHOLE), _WHOLE_NUMBER, _WHOLE_RANGE, _WHOLE_PAGES
        )

    def close(self) -> None:
        for supply in (self._seen, self.sample):
            supply.pages.close()
            if supply.loaded:  # They may be stale, which a later run must not find.
                list(self._session.machine.run(f"forget_view({supply.number})", lambda _: None))

    def holds(self, body: Body) -> bool | None:
        """Whether a part of the query has an answer, or None if that is not known."""
        rows, is_whole = self._ask(self._seen, body, (), 1)
        return True if rows else False if is_whole else None

    def texts(
        self, body: Body, columns: Sequence[Term], most: int, whole: bool = True
    ) -> list[tuple[str, ...]]:
        """The first rows of a body, on a few `whole` pages or on what the query sees of more."""
        return self._ask(self.sample if whole else self._seen, body, columns, most)[0]

    def _ask(
        self, supply: _Stored, body: Body, columns: Sequence[Term], most: int
    ) -> tuple[list[tuple[str, ...]], bool]:
        named = tuple((f"C{n}", column) for n, column in enumerate(columns))
        question = Question((*body, Distinct()), named)
        program = self._program.but(question=question)
        used = variables(program)
        params = {k: v for k, v in self._params.items() if k.removeprefix("$") in used}
        rows: list[tuple[str, ...]] = []
        is_whole = supply.cut = False
        if time.monotonic() > supply.deadline:
            return rows, False
        try:
            compiled = self._session.compile(program, params, **self._settings)
            first = f"send_first({quote(compiled.outputs[0].head.name)}, {most}, {_INFERENCES})"
            goal = f"with_program({quote(compiled.clauses)}, {supply.number}, {first})"
            with closing(self._session.call(goal, supply)) as messages:
                for message in messages:
                    is_whole |= message.request == "whole"
                    if message.request == "rows":
                        rows += [tuple(map(text_of, row)) for row in rows_in(message)]
        except Cancelled:
            raise
        except (_GivenUp, HtmlqsError):  # A part of a valid query may be no query, or may stop.
            return rows, False
        return rows, is_whole and not supply.cut
