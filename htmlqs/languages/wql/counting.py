"""Count the pages that links lead to, without a row for each.

Where a query counts, for every page, those within three links of it, the size of one list gives the
answer that millions of rows would.
"""

from htmlqs.languages.wql.values import call
from htmlqs.rules.form import (
    Aggregate,
    Bind,
    Call,
    Compare,
    Condition,
    Const,
    Match,
    Member,
    Optional,
    Rule,
    TupleTerm,
    Var,
    variables,
)


def by_size(rule: Rule) -> Rule:
    """A rule that groups, with `size` for `count` if each group has one list of distinct pages."""
    match rule.head, rule.body:
        case (
            TupleTerm((*keys, Aggregate("count", Var() as counted, True))),
            (
                Match(_, TupleTerm((*shown, Var(starts)))) as read,
                Member(Var(page), Call("linked" | "linking", (Var(origin), *_)) as reached),
                *steps,
            ),
        ) if shown and starts == origin and all(isinstance(key, Var) for key in keys):
            rest = [step for step in steps if not _is_copy(step, counted.name, page)]
            one_row = {*variables((*shown,))} <= {*variables((*keys,))}
            only_keys = all(isinstance(step, Bind | Optional) for step in rest)
            if one_row and only_keys and rest != steps and page not in variables((*rest, *keys)):
                size = Bind(counted, call("size", reached)), Compare(">", counted, Const(0))
                return rule.but(head=TupleTerm((*keys, counted)), body=(read, *size, *rest))
    return rule


def _is_copy(step: Condition, name: str, of: str) -> bool:
    return isinstance(step, Bind) and isinstance(step.value, Var) and variables(step) == [name, of]
