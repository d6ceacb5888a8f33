"""Run the passes over a whole program, and lay out its Prolog text."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from htmlqs.compiler.analyse.binding import add_ranges, gives_all
from htmlqs.compiler.analyse.projection import view_of
from htmlqs.compiler.analyse.resolve import Locate, Resolver
from htmlqs.compiler.analyse.strata import (
    Head,
    check_cycle,
    find_cycles,
    reachable,
    summed,
    unfold,
    unread,
)
from htmlqs.compiler.emit.clauses import ClauseWriter, frontier_of, keeps_equal_rows
from htmlqs.compiler.emit.context import Context, Expectation
from htmlqs.compiler.emit.expectations import completed
from htmlqs.compiler.emit.reads import row_of, table_of, whole_rows
from htmlqs.compiler.goals import Clause, Compound, Variable, atom, clause_text, settle
from htmlqs.compiler.nodes import Fault, Scan, Steps
from htmlqs.compiler.rewrite.join_order import split_sets
from htmlqs.compiler.rewrite.magic_sets import specialise
from htmlqs.errors import Mistake, QueryError, UsageError, suggestion
from htmlqs.facts.view import WHOLE, View
from htmlqs.model.objects import List, Object, Url
from htmlqs.rules.form import (
    Address,
    Aggregate,
    Bind,
    Call,
    Const,
    Either,
    LinkTerm,
    Match,
    Not,
    Optional,
    Program,
    Question,
    Rule,
    Total,
    TupleTerm,
    Var,
    variables,
    walk,
)
from htmlqs.rules.functions import is_lazy


class Output(NamedTuple):
    """A head to show. `shown(Name, Columns)` gives its rows.

    A question has `columns` of its own. For a copy, the one column is the page to copy.
    """

    head: Head
    columns: tuple[str, ...] | None = None
    is_copy: bool = False
    #: True if equal rows are different rows. Otherwise they are still to be merged.
    repeats: bool = False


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
    program = _with_set_fact(program, params)
    names = list(dict.fromkeys(rule.name for rule in program.rules))
    for name in show:
        if name not in names:
            raise UsageError(f"there is no head called {name} to show{suggestion(name, names)}")
    resolver = Resolver(names, params, predicates, locate)
    rules = list(program.rules)
    columns, question = None, "answer"
    if program.question:
        while question in names:
            question += "_"
        columns, asked = _as_rule(question, program.question, params)
        rules.append(asked)
    rules = [r.but(head=resolver.head(r.head), body=resolver.body(r.body)) for r in rules]
    mistakes = resolver.mistakes
    _raise_any(mistakes, program)

    with _collecting(mistakes):
        heads = _heads(rules)
        shown = list(dict.fromkeys(show)) or ([question] if program.question else unread(heads))
        copies = {name: page for name in shown if (page := _copied(heads, name))}
        rules = [copies.get(rule.name, rule) for rule in rules]
        for rule in rules:
            with _collecting(mistakes):
                check_cycle(rule, heads)
        if shortcuts and not proofs and not mistakes:
            rules = specialise(rules, heads, shown)
        heads = _heads([_ranged(rule) for rule in rules], question if program.question else None)
    _raise_any(mistakes, program)

    outputs = [
        Output(head, columns, repeats=keeps_equal_rows(head.rules[0]))
        if head.is_question
        else Output(head, is_copy=head.name in copies)
        for head in map(heads.__getitem__, shown)
    ]
    needed = reachable(heads, shown)
    nullable = any(isinstance(n, Optional | Aggregate) for n in walk(tuple(rules)))
    nullable |= any(isinstance(n, Call) and is_lazy(n.name) for n in walk(tuple(rules)))
    is_wql = program.question and program.question.columns
    watched = set() if is_wql else summed({name: heads[name] for name in needed})
    context = Context(heads, nullable or bool(predicates), program.text, watched)
    layout = _Layout(program, context, depth, proofs)
    sections = {name: layout.section(head) for name, head in heads.items()}
    _raise_any(layout.mistakes, program)
    text = [section for name, section in sections.items() if name in needed]
    text.append("\n".join(clause_text(_shown(output)) for output in outputs))
    expected = [
        (heads[name], each)
        for name in needed
        for each in context.expectations.get(name, {}).values()
    ]
    text += [
        clause_text(_check(head, each))
        for head, each in expected
        if each.check or not head.is_question
    ]
    used = [rule for name in needed for rule in heads[name].rules]
    view = view_of(used) if shortcuts and not proofs else WHOLE
    if any(
        isinstance(n, LinkTerm)
        for name in needed
        for r in heads[name].rules
        if _counts_places(heads[name], r, watched)
        for n in walk(r)
    ):
        view = view._replace(exact=True)
    named = list(dict.fromkeys(resolver.named))
    return Compiled(
        "\n\n".join(text) + "\n",
        outputs,
        view,
        named,
        heads,
        layout.rules,
        {each.number: each for _, each in expected},
    )


def _counts_places(head: Head, rule: Rule, summed: Collection[str]) -> bool:
    is_keyed = (head.is_question or head.name in summed) and keeps_equal_rows(rule)
    return is_keyed or any(isinstance(node, Total) for node in walk(rule))


def _check(head: Head, expected: Expectation) -> Clause:
    goals = [*([] if head.is_question else [completed(head)]), *expected.check]
    return Clause(Compound("checked"), settle([], goals))


@contextmanager
def _collecting(mistakes: list[Mistake]) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        mistakes.append(fault.mistake)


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


def _with_set_fact(program: Program, params: Collection[str]) -> Program:
    """Before a rule, `start : {$U}` with `$U` set from outside is a fact, and not a question."""
    match program.question:
        case Question((Match(Address(name, source), term),), None, span):
            held = set(variables(term))
            asked = program.text[: source.start].rstrip().endswith("?-")
            if (
                held
                and held <= set(params)
                and not asked
                and any(r.span > span for r in program.rules)
            ):
                return program.but(
                    rules=(Rule(name, term, (), span), *program.rules), question=None
                )
    return program


def _as_rule(
    name: str, question: Question, params: Mapping[str, Object]
) -> tuple[tuple[str, ...], Rule]:
    """A question's columns, and a rule whose head is the tuple of them."""
    columns = question.columns
    if columns is None:
        columns = tuple((var.name, var) for var in _columns(question.body, params))
    head = TupleTerm(tuple(term for _, term in columns), span=question.span)
    return tuple(title for title, _ in columns), Rule(name, head, question.body, question.span)


def _columns(body: Steps, params: Mapping[str, Object]) -> list[Var]:
    """The variables that a body binds, less those that it aggregates and lists set from outside."""
    given = gives_all(add_ranges(body, frozenset(params), frozenset())) | set(params)
    found = {node.name: node for node in reversed(list(walk(body))) if isinstance(node, Var)}
    hidden = set(variables(tuple(node for node in walk(body) if isinstance(node, Aggregate))))
    for step in reversed(body):
        if isinstance(step, Bind) and isinstance(step.value, Call) and step.var.name in hidden:
            hidden.update(variables(step.value))
    hidden.update(name for name, value in params.items() if isinstance(value, List))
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


def _heads(rules: Sequence[Rule], question: str | None = None) -> dict[str, Head]:
    by_name: dict[str, list[Rule]] = {}
    for rule in rules:
        by_name.setdefault(rule.name, []).append(rule)
    heads = {name: Head(name, its_rules, name == question) for name, its_rules in by_name.items()}
    find_cycles(heads)
    return heads


def _copied(heads: Mapping[str, Head], name: str) -> Rule | None:
    """For `name : $X :- URL : $X`, a rule that gives the page to copy."""
    if any(name in head.reads() for head in heads.values()):
        return None
    match heads[name].rules:
        case [Rule(head=Var(x), body=(Match(source, Var(y)) as step,)) as rule] if x == y:
            if isinstance(source, Var) and source.name != x:
                return rule.but(head=source, body=(Scan(source, None, step.span),))
            page: object = source
            if isinstance(page, Const) and isinstance(page.value, Url):
                return rule.but(head=page, body=())
    return None


def _ranged(rule: Rule) -> Rule:
    seen = frozenset(variables(rule.head))
    return rule.but(body=split_sets(add_ranges(rule.body, frozenset(), seen)))


def _shown(output: Output) -> Clause:
    head = output.head
    name = atom(head.name)
    if head.mixed:
        whole = Variable("Row")
        return Clause(Compound("shown", name, [whole]), [whole_rows(head, whole)])
    row = row_of(head)
    goal = row if output.columns is not None else Compound("rows", row)
    return Clause(Compound("shown", name, list(row.args)), [goal])


class _Layout:
    """The text of each head's clauses, each under its rule as written."""

    def __init__(self, program: Program, context: Context, depth: int | None, proofs: bool) -> None:
        self.program = program
        self.context = context
        self.depth = depth
        self.proofs = proofs
        self.rules: list[Rule] = []
        self.mistakes: list[Mistake] = []

    def section(self, head: Head) -> str:
        blocks = [] if head.is_question else [self._declarations(head)]
        for rule in head.rules:
            self.rules.append(rule)
            proof = len(self.rules) if self.proofs else 0
            with _collecting(self.mistakes):
                clauses = [
                    clause
                    for body in unfold(rule.body, head.cycle)
                    for clause in ClauseWriter(
                        rule, body, head, self.context, self.depth, proof
                    ).clauses()
                ]
                blocks.append(self._comment(rule) + "\n".join(map(clause_text, clauses)))
        return "\n\n".join(blocks)

    def _declarations(self, head: Head) -> str:
        own = f"{atom(head.predicate)}/{len(head.columns)}"
        if not head.cycle:
            return f":- table {own}."
        frontier = f"{atom(frontier_of(head))}/1"
        if len(head.cycle) == 1:
            return f":- table {own}, {frontier}.\n:- discontiguous {own}, {frontier}."
        row, any_row = row_of(head), Variable("Row")
        shared = f"{atom(table_of(head))}/1, {frontier}"
        goals = [Compound(table_of(head), any_row), Compound("=", any_row, row)]
        first = f":- table {shared}.\n:- discontiguous {shared}.\n"
        return (first if head.name == head.cycle[0] else "") + clause_text(Clause(row, goals))

    def _comment(self, rule: Rule) -> str:
        written = self.program.text[rule.span.start : rule.span.end].splitlines()
        return "".join(f"% {''.join(filter(str.isprintable, line))}\n" for line in written)
