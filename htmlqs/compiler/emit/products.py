"""Stop a cross product before it fills the memory.

`{*Id=>$A, *Next=>$B}` pairs every Id of a table with every Next, where the writer nearly always
meant `{*{Id=>$A, Next=>$B}}`. On 10,000 rows that is a hundred million answers.
"""

from collections.abc import Sequence
from typing import NamedTuple

from htmlqs.compiler.goals import Compound, Prolog, Variable
from htmlqs.compiler.nodes import Scan, Step
from htmlqs.facts.terms import quote
from htmlqs.rules.form import Bind, Compare, Deep, Match, SetTerm, variables

#: The most rows from one product, unless the rule's `limit` asks for more.
MOST_ROWS = 2_000_000


class Product(NamedTuple):
    """A join that has no key."""

    step: Step
    goal: Compound
    #: The variables that it binds.
    new: set[str]
    #: True if it gives the same solutions each time, or each time for one page of the sources.
    by_page: bool
    #: What counts its rows, if they are limited.
    counter: Variable | None


def is_unrelated(new: set[str], later: Sequence[Step]) -> bool:
    """True if no later condition thins the pairs out by testing one side against the other."""
    return not any(
        new & names and names - new
        for step in later
        if not (isinstance(step, Bind) or (isinstance(step, Compare) and "!" in step.op))
        for names in [set(variables(step.term if isinstance(step, Match | Scan) else step))]
    )


def count_row(product: Product, body: Sequence[Step], most: int, text: str) -> Prolog:
    """The goal that counts a row of the product. `text` is the query's, for the advice."""
    assert product.counter
    members = [
        text[member.term.span.start : member.term.span.end]
        for step in body
        if isinstance(step, Match | Scan) and isinstance(product.step, Match | Scan)
        if repr(step.source) == repr(product.step.source) and isinstance(step.term, SetTerm)
        for member in step.term.members
        if isinstance(member, Deep) and variables(member)
    ]
    advice = "To join two conditions, use one variable in both"
    if len(members) > 1:
        together = ", ".join(member.removeprefix("{").removesuffix("}") for member in members)
        advice = f"To keep a row's cells together, put them in one set: {{*{{{together}}}}}"
    message = (
        "the query pairs every match of one term with every match of another, and went past the "
        f"limit of {most:,} such rows. {advice}. If every pair is meant, add a limit(…) that is "
        "high enough"
    )
    return Compound("count_row", product.counter, quote(message))
