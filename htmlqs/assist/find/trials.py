"""Running candidate queries on one page."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from typing import TypeAlias

from htmlqs.crawl import Opened
from htmlqs.engine.bridge.machine import Machine
from htmlqs.engine.bridge.pages import info
from htmlqs.engine.bridge.wire import Message
from htmlqs.engine.compiling import compile_query
from htmlqs.engine.session import Session, rows_in
from htmlqs.errors import QueryError
from htmlqs.facts.terms import quote, term
from htmlqs.languages.htmlql import parse
from htmlqs.model.objects import Object, text_of

Rows: TypeAlias = frozenset[tuple[str, ...]]
#: Gives the texts of a query's rows; none if the query is not valid.
Ask: TypeAlias = Callable[[str], Rows]

_URL = "https://page.invalid/"
_BATCH = 10_000


def asking(session: Session) -> Ask:
    """Ask about a session's sources. Their pages are loaded whole, and so only once."""

    def messages(query: str) -> Iterator[Message]:
        compiled = session.compile(parse(query), shortcuts=False)
        return session.solve(compiled, session.showing(compiled, _BATCH))

    return _ask(messages)


@contextmanager
def holding(model: Object) -> Iterator[Ask]:
    """Ask about a model, as if it were the one page given."""

    def respond(message: Message) -> str | None:
        if message.request == "open":
            return f"[page({quote(_URL)},{info(Opened(_URL, 'read'))},{term(model)})]"
        return f"[{quote(_URL)}]" if message.request == "range" else None

    def messages(query: str) -> Iterator[Message]:
        compiled = compile_query(parse(query), {}, ())
        goal = Session.showing(compiled, _BATCH)
        return machine.run(f"with_program({quote(compiled.clauses)}, 1, {goal})", respond)

    with closing(Machine(threading.Event())) as machine:
        yield _ask(messages)


def _ask(messages: Callable[[str], Iterator[Message]]) -> Ask:
    @cache
    def ask(query: str) -> Rows:
        try:
            batches = [rows_in(m) for m in messages(query) if m.request == "rows"]
        except QueryError:  # A way of more than 64 levels cannot be spelled out.
            return frozenset()
        return frozenset(tuple(map(text_of, row)) for rows in batches for row in rows)

    return ask
