"""Run hand-written Prolog goals over a session's pages, and measure what goals and rules cost."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import Literal, NamedTuple

from htmlqs.compiler import Compiled
from htmlqs.engine.assemble import Row
from htmlqs.engine.bridge.wire import Message
from htmlqs.engine.naming import addresses
from htmlqs.engine.session import Outcome, Session
from htmlqs.engine.supply import Supply
from htmlqs.errors import UsageError
from htmlqs.facts.terms import quote
from htmlqs.facts.view import WHOLE
from htmlqs.model.objects import List, text_of
from htmlqs.model.results import Bindings

_BATCH = 10_000


class Cost(NamedTuple):
    """What it took Prolog to find every answer."""

    #: Of processor time.
    seconds: float
    inferences: int


class Goal:
    """A goal in the module of a session's consulted files. Its named variables are its columns."""

    def __init__(
        self, session: Session, text: str, named: Iterable[str] = (), *, names_pages: bool = True
    ) -> None:
        """Its scope is that of the sources, of `named`, and with `names_pages` of its own URLs."""
        self._session = session
        self.text = text.strip().removeprefix("?-").strip()
        if not self.text.strip("."):
            raise UsageError("the goal is empty; try 'page_title(Url, Title)'")
        #: Known once the first solution has been asked for.
        self.columns: tuple[str, ...] = ()
        own = addresses(session.machine, self.text) if names_pages else []
        self._named = list(dict.fromkeys([*named, *own]))

    @property
    def supply(self) -> Supply:
        return self._session.supply(WHOLE, self._named)

    def solutions(
        self, form: Literal["objects", "written"] = "objects", batch: int = _BATCH
    ) -> Generator[Row, None, None]:
        """Each solution, repeats included: as objects, or with each value as Prolog writes it."""
        with closing(self._call(f"send_solutions({quote(self.text)}, {form}, {batch})")) as sent:
            for message in sent:
                if message.request == "columns":
                    self.columns = tuple(map(text_of, message.objects))
                else:
                    yield from _rows(message)

    def run(self) -> Outcome:
        """The distinct solutions, in the order found."""
        rows = list(dict.fromkeys(self.solutions()))
        supply = self.supply
        if not rows:
            from htmlqs.engine.emptiness import empty_pages

            supply.notes += empty_pages(supply.pages, supply.met, self._session.options)
        result = Bindings("answer", self.columns, rows)
        return Outcome([result], supply.notes, dict(supply.unknown), supply.pages.summary)

    def cost(self) -> Cost:
        """Solve the goal again, with nothing sent back."""
        return _cost(self._call(f"measure_goal({quote(self.text)})"))

    def _call(self, goal: str) -> Generator[Message, None, None]:
        return call_with_pages(self._session, f"htmlqs_goals:{goal}", self.supply)


def call_with_pages(session: Session, goal: str, supply: Supply) -> Generator[Message, None, None]:
    """Run a goal that belongs to no query."""
    return session.call(f"htmlqs_goals:with_pages({supply.number}, {goal})", supply)


def plain_rows(session: Session, compiled: Compiled, name: str) -> list[Row]:
    """The flat rows of a head, with no more in them than a hand-written program can see."""
    messages = session.solve(compiled, f"htmlqs_goals:send_plain_rows({quote(name)})")
    return [row for message in messages for row in _rows(message)]


def head_cost(session: Session, compiled: Compiled, name: str) -> Cost:
    """Solve a head, with nothing sent back."""
    return _cost(session.solve(compiled, f"htmlqs_goals:measure_head({quote(name)})"))


def inferences(session: Session) -> int:
    """How many inferences the session has made so far."""
    [message] = session.machine.run("htmlqs_goals:send_inferences", lambda _: None)
    return int(text_of(message.objects[0]))


def _rows(message: Message) -> Iterator[Row]:
    for row in message.objects if message.request == "solutions" else ():
        assert isinstance(row, List)
        yield tuple(row.items)


def _cost(messages: Iterable[Message]) -> Cost:
    [(seconds, inferences)] = [m.objects for m in messages if m.request == "cost"]
    return Cost(float(text_of(seconds)), int(text_of(inferences)))
