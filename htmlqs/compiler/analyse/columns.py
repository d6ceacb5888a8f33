"""The columns of a question, which has no head to name them.

`{*{Ship=>$S, Cars=>$_C}}, $_C > 0` has the one column `S`.
"""

from collections.abc import Mapping

from htmlqs.compiler.analyse.binding import add_ranges, gives_all
from htmlqs.compiler.nodes import Steps
from htmlqs.model.objects import List, Object
from htmlqs.rules.form import (
    Aggregate,
    Bind,
    Call,
    Either,
    Expect,
    Match,
    Not,
    Var,
    variables,
    walk,
)


def columns_of(body: Steps, params: Mapping[str, Object]) -> list[Var]:
    """The variables that a body binds, less those that it aggregates and lists set from outside."""
    given = gives_all(add_ranges(body, frozenset(params), frozenset())) | set(params)
    found = {node.name: node for node in reversed(list(walk(body))) if isinstance(node, Var)}
    hidden = set(variables(tuple(node for node in walk(body) if isinstance(node, Aggregate))))
    for step in reversed(body):
        if isinstance(step, Bind) and isinstance(step.value, Call) and step.var.name in hidden:
            hidden.update(variables(step.value))
    hidden.update(name for name, value in params.items() if isinstance(value, List))
    asked = tuple(step for step in body if not isinstance(step, Expect))
    hidden.update(params.keys() - variables(asked))
    names = [n for n in variables(body) if n in given - hidden and not n.startswith("_")]
    if not names:
        # `!$U : {…}` alone asks which pages do not match.
        denied = [step.body[0] for step in body if type(step) is Not and len(step.body) == 1]
        names = variables(tuple(step.source for step in denied if isinstance(step, Match)))
    if not names:
        # With nothing else to show, a variable on one side of a `;` is asked for, and refused.
        sides = (side for step in body if isinstance(step, Either) for side in step.branches)
        names = sorted({name for side in sides for name in gives_all(side)} - given)
    return [found[name] for name in names if not name.startswith("_")]
