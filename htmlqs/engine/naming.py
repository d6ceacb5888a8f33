"""The pages that hand-written Prolog names. They are in scope, as those of a query are."""

from contextlib import suppress

from htmlqs.compiler import Compiled
from htmlqs.crawl.addresses import locate
from htmlqs.engine.bridge.machine import Machine
from htmlqs.errors import Mistake, QueryError, Span, UsageError
from htmlqs.facts.terms import quote
from htmlqs.facts.view import WHOLE
from htmlqs.model.objects import text_of
from htmlqs.rules.form import Call, walk


def addresses(machine: Machine, text: str = "true") -> list[str]:
    """The pages that a goal and the consulted files name. A mistake of syntax is raised."""
    found = []
    goal = f"htmlqs_goals:send_addresses({quote(text)})"
    for message in list(machine.run(goal, lambda _: None)):
        if message.request == "syntax_error":
            mistake, offset = map(text_of, message.objects)
            span = Span(int(offset), int(offset))
            raise QueryError([Mistake(mistake.strip(), span)], text, "goal")
        for written in message.objects:
            with suppress(UsageError):  # A text such as `https://` need not be an address.
                found.append(locate(text_of(written)))
    return found


def for_own_predicates(compiled: Compiled, names: set[str], machine: Machine) -> Compiled:
    """A program that calls a user's predicates sees whole pages, as they may read any part."""
    if not any(isinstance(n, Call) and n.name in names for n in walk(tuple(compiled.rules))):
        return compiled
    return compiled._replace(view=WHOLE, named=[*compiled.named, *addresses(machine)])
