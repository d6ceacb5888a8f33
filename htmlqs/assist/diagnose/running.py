"""Run a query, and add a note for each head that has no rows."""

from collections.abc import Mapping, Sequence

from htmlqs.compiler import Compiled
from htmlqs.engine.session import Outcome, Session
from htmlqs.rules.form import Program


def run_and_diagnose(
    session: Session,
    program: Program,
    params: Mapping[str, object] | None = None,
    show: Sequence[str] = (),
) -> Outcome:
    """As `Session.run`, with notes that say why a head is empty."""
    compiled = session.compile(program, params, show)
    return diagnosed(session, program, params, compiled, session.answer(compiled))


def diagnosed(
    session: Session,
    program: Program,
    params: Mapping[str, object] | None,
    compiled: Compiled,
    outcome: Outcome,
) -> Outcome:
    """A run's outcome, with those notes added."""
    if outcome.empty:
        from htmlqs.assist.diagnose.conditions import why_empty

        outcome.notes.extend(why_empty(session, program, params or {}, compiled, outcome.empty, {}))
    return outcome
