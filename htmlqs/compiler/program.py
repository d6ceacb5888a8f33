"""Compile a whole program: run the passes, write its clauses, and say what pages it needs."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from htmlqs.compiler.analyse.projection import view_of
from htmlqs.compiler.analyse.resolve import Locate
from htmlqs.compiler.analyse.strata import Head, heads_of, reachable, summed
from htmlqs.compiler.emit.context import Context, Expectation
from htmlqs.compiler.emit.places import keeps_equal_rows
from htmlqs.compiler.layout import Layout, Output
from htmlqs.compiler.nodes import collecting
from htmlqs.compiler.passes import PASSES, Draft
from htmlqs.errors import Mistake, QueryError, UsageError, suggestion
from htmlqs.facts.view import WHOLE, View
from htmlqs.model.objects import Object
from htmlqs.rules.form import (
    Aggregate,
    Call,
    LinkTerm,
    Optional,
    Program,
    Rule,
    Total,
    variables,
    walk,
)
from htmlqs.rules.functions import is_lazy


class Compiled(NamedTuple):
    """A program's clauses, and what running them takes."""

    clauses: str
    outputs: list[Output]
    view: View
    #: The URLs that the program itself names.
    named: list[str]
    #: The heads that were compiled, by name.
    heads: Mapping[str, Head]
    #: The rules as compiled. In a proof, a rule's number is its place here, from 1.
    rules: list[Rule]
    #: By number, the expectations of the heads that are needed.
    expectations: Mapping[int, Expectation]


def compile_program(
    program: Program,
    locate: Locate,
    params: Mapping[str, Object] | None = None,
    show: Sequence[str] = (),
    *,
    predicates: Collection[tuple[str, int]] = (),
    depth: int | None = None,
    proofs: bool = False,
    shortcuts: bool = True,
) -> Compiled:
    """Check a program and write its clauses.

    `predicates` are the user's own. `depth` limits the links that recursion follows. With
    `proofs`, each row keeps how it was derived. Without `shortcuts`, rules are compiled as
    written and see whole pages: the answers are the same.
    """
    params = params or {}
    _check_params(program, params)
    shortcuts = shortcuts and not proofs
    shown = list(dict.fromkeys(show))
    draft = Draft(program, program.rules, shown, params, predicates, locate, shortcuts, [])
    for each in PASSES:
        with collecting(draft.mistakes):
            draft = each(draft)
        _raise_any(draft.mistakes, program)

    heads = heads_of(draft.rules, draft.question)
    needed = [heads[name] for name in reachable(heads, draft.shown)]
    outputs = [
        Output(head, draft.columns, repeats=keeps_equal_rows(head.rules[0]))
        if head.is_question
        else Output(head, is_copy=head.name in draft.copies)
        for head in map(heads.__getitem__, draft.shown)
    ]
    # The heads that WQL is lowered to tell its objects apart by columns of their own.
    is_wql = program.question and program.question.columns
    watched = set() if is_wql else summed({head.name: head for head in needed})
    context = Context(heads, bool(predicates) or _may_be_empty(draft.rules), program.text, watched)
    layout = Layout(context, depth, proofs)
    clauses = layout.text(needed, outputs)
    _raise_any(layout.mistakes, program)
    view = _view(needed, context) if shortcuts else WHOLE
    return Compiled(
        clauses, outputs, view, [*draft.named], heads, layout.rules, layout.expectations
    )


def _view(needed: Sequence[Head], context: Context) -> View:
    """What the rules can see. A rule that tells equal links apart needs each one at its place."""
    view = view_of(rule for head in needed for rule in head.rules)
    counting = tuple(
        rule
        for head in needed
        for rule in head.rules
        if (context.tells_rows_apart(head) and keeps_equal_rows(rule))
        or any(isinstance(node, Total) for node in walk(rule))
    )
    return view._replace(exact=True) if any(type(n) is LinkTerm for n in walk(counting)) else view


def _may_be_empty(rules: tuple[Rule, ...]) -> bool:
    """True if some column of these rules may have no value."""
    return any(
        isinstance(node, Optional | Aggregate) or (isinstance(node, Call) and is_lazy(node.name))
        for node in walk(rules)
    )


def _raise_any(mistakes: list[Mistake], program: Program) -> None:
    if mistakes:
        in_order = sorted(set(mistakes), key=lambda mistake: mistake.span)
        raise QueryError(in_order, program.text, program.origin)


def _check_params(program: Program, params: Mapping[str, Object]) -> None:
    known = variables(program)
    for name in params:
        if name not in known:
            raise UsageError(
                f"{name} is set, but the query has no ${name}{suggestion(name, known)}"
            )
