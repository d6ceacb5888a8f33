"""The passes that check a program and rewrite its rules, in the order that they run.

Each takes a `Draft` and gives the next. To add one, write it with an example and put it in
`PASSES`. In the examples, `trace` runs the passes up to the one named, and prints the rules before
and after it; the tests supply it. Conditions are put in order later, as clauses are written.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from htmlqs.compiler.analyse.binding import add_ranges
from htmlqs.compiler.analyse.columns import columns_of
from htmlqs.compiler.analyse.resolve import Locate, Resolver
from htmlqs.compiler.analyse.strata import check_cycle, heads_of, unread
from htmlqs.compiler.nodes import Scan, collecting
from htmlqs.compiler.rewrite.join_order import split_sets
from htmlqs.compiler.rewrite.magic_sets import specialise
from htmlqs.errors import Mistake, UsageError, suggestion
from htmlqs.model.objects import Object, Url
from htmlqs.rules.form import (
    Address,
    Const,
    Match,
    Program,
    Question,
    Rule,
    TupleTerm,
    Var,
    variables,
)


class Draft(NamedTuple):
    """A program on its way through the passes."""

    program: Program
    rules: tuple[Rule, ...]
    #: The heads to show.
    shown: Sequence[str]
    params: Mapping[str, Object]
    #: The user's own predicates, by name and arity.
    predicates: Collection[tuple[str, int]]
    locate: Locate
    #: False if the rules must keep the shape in which they were written, as for a proof.
    may_rewrite: bool
    #: What a pass found wrong. The compiler stops after the first pass that adds any.
    mistakes: list[Mistake]
    #: The head that stands for the question, and the titles of its columns.
    question: str | None = None
    columns: tuple[str, ...] = ()
    #: The shown heads that copy a page.
    copies: Collection[str] = ()
    #: The URLs that the program names.
    named: Sequence[str] = ()


def parameter_facts(draft: Draft) -> Draft:
    """Before a rule, `start : {$U}` with `$U` set from outside is a fact, and not a question.

    >>> trace(parameter_facts, "start : {$U}. all : {$V} :- start : {$V}", U="Dover")
    all : {$V} :- start : {$V}
    ?- start : {$U}
    ==>
    start : {$U}
    all : {$V} :- start : {$V}
    """
    program = draft.program
    match program.question:
        case Question((Match(Address(name, source), term),), None, span):
            held = set(variables(term))
            is_asked = program.text[: source.start].rstrip().endswith("?-")
            is_first = any(rule.span > span for rule in draft.rules)
            if held and held <= set(draft.params) and is_first and not is_asked:
                rules = (Rule(name, term, (), span), *draft.rules)
                return draft._replace(program=program.but(question=None), rules=rules)
    return draft


def question_to_rule(draft: Draft) -> Draft:
    """A question becomes a rule whose head is the tuple of its columns.

    >>> trace(question_to_rule, "$_U : {Title=>$T, *Fare=>$F}")
    ?- $_U : {Title=>$T, *Fare=>$F}
    ==>
    answer : [$T, $F] :- $_U : {Title=>$T, *Fare=>$F}
    """
    names = [rule.name for rule in draft.rules]
    for name in draft.shown:
        if name not in names:
            raise UsageError(f"there is no head called {name} to show{suggestion(name, names)}")
    if not (question := draft.program.question):
        return draft
    name = "answer"
    while name in names:
        name += "_"
    columns = question.columns
    if columns is None:
        columns = tuple((var.name, var) for var in columns_of(question.body, draft.params))
    head = TupleTerm(tuple(term for _, term in columns), span=question.span)
    return draft._replace(
        rules=(*draft.rules, Rule(name, head, question.body, question.span)),
        shown=draft.shown or [name],
        question=name,
        columns=tuple(title for title, _ in columns),
    )


def resolve_names(draft: Draft) -> Draft:
    """Parameters become constants, addresses become URLs, and a call as a source gets a variable.

    >>> trace(resolve_names, "a : {$P} :- main(<fares.html>) : {*$Port=>$P}", Port="Dover")
    a : {$P} :- main(fares.html) : {*$Port=>$P}
    ==>
    a : {$P} :- $_Source1 = main(https://ferry.test/fares.html), $_Source1 : {*Dover=>$P}
    """
    names = dict.fromkeys(rule.name for rule in draft.rules if rule.name != draft.question)
    resolver = Resolver(names, draft.params, draft.predicates, draft.locate, draft.mistakes)
    rules = [r.but(head=resolver.head(r.head), body=resolver.body(r.body)) for r in draft.rules]
    return draft._replace(rules=tuple(rules), named=list(dict.fromkeys(resolver.named)))


def stratify(draft: Draft) -> Draft:
    """Refuse a head that needs all of itself first. By default, show those that no other reads.

    >>> trace(stratify, "a : {$X} :- $X in [1, 2], !a : {$X}")
    a : {$X} :- $X in [1, 2], !(a : {$X})
    ==>
    a depends on itself through negation, which needs all of a first; the cycle is a -> a
    """
    heads = heads_of(draft.rules)
    for rule in draft.rules:
        with collecting(draft.mistakes):
            check_cycle(rule, heads)
    return draft._replace(shown=draft.shown or unread(heads))


def page_copies(draft: Draft) -> Draft:
    """A shown `name : $X :- URL : $X` copies a page's bytes, so its rule gives just the URL.

    >>> trace(page_copies, "out : $X :- <fares.html> : $X")
    out : $X :- https://ferry.test/fares.html : $X
    ==>
    out : https://ferry.test/fares.html
    """
    heads = heads_of(draft.rules)
    read = {name for head in heads.values() for name in head.reads()}
    copies: dict[str, Rule] = {}
    for name in set(draft.shown) - read:
        match heads[name].rules:
            case [Rule(head=Var(x), body=(Match(source, Var(y)) as step,)) as rule] if x == y:
                page: object = source
                if isinstance(page, Var) and page.name != x:
                    copies[name] = rule.but(head=page, body=(Scan(page, None, step.span),))
                elif isinstance(page, Const) and isinstance(page.value, Url):
                    copies[name] = rule.but(head=page, body=())
    return draft._replace(rules=tuple(copies.get(r.name, r) for r in draft.rules), copies=copies)


def magic_sets(draft: Draft) -> Draft:
    """A closure that is read with a constant gets a copy that starts from that constant.

    >>> trace(magic_sets, '''path : [$A, $B] :- $U : {From=>$A, To=>$B}
    ... path : [$A, $C] :- path : [$A, $B], $U : {From=>$B, To=>$C}
    ... ?- path : [Dover, $X]''')
    path : [$A, $B] :- $U : {From=>$A, To=>$B}
    path : [$A, $C] :- path : [$A, $B], $U : {From=>$B, To=>$C}
    answer : [$X] :- path : [Dover, $X]
    ==>
    path : [$A, $B] :- $U : {From=>$A, To=>$B}
    path : [$A, $C] :- path : [$A, $B], $U : {From=>$B, To=>$C}
    answer : [$X] :- path_from_1 : [Dover, $X]
    path_from_1 : [$A, $B] :- $U : {From=>$A, To=>$B}, [Dover] in [[$A]]
    path_from_1 : [$A, $C] :- path_from_1 : [$A, $B], $U : {From=>$B, To=>$C}
    """
    if not draft.may_rewrite:
        return draft
    rules = specialise([*draft.rules], heads_of(draft.rules), draft.shown)
    return draft._replace(rules=tuple(rules))


def range_restriction(draft: Draft) -> Draft:
    """A source variable that nothing else binds ranges over the sources.

    >>> trace(range_restriction, "a : {$V} :- $U : {*<$V>}, $V : {Title=>Fares}")
    a : {$V} :- $U : {*<$V>}, $V : {Title=>Fares}
    ==>
    a : {$V} :- each page $U : {*<$V>}, $V : {Title=>Fares}
    """
    rules = (r.but(body=add_ranges(r.body, set(), set(variables(r.head)))) for r in draft.rules)
    return draft._replace(rules=tuple(rules))


def split_conjunctions(draft: Draft) -> Draft:
    """Each member of a set that may match many times becomes a condition, which can be indexed.

    >>> trace(split_conjunctions, "a : {$X} :- $U : {*From=>$X, *To=>$X, !*Shut=>$X}")
    a : {$X} :- each page $U : {*From=>$X, *To=>$X, !*Shut=>$X}
    ==>
    a : {$X} :- each page $U : {*From=>$X}, each page $U : {*To=>$X}, !($U : {*Shut=>$X})
    """
    return draft._replace(rules=tuple(rule.but(body=split_sets(rule.body)) for rule in draft.rules))


PASSES = (
    parameter_facts,
    question_to_rule,
    resolve_names,
    stratify,
    page_copies,
    magic_sets,
    range_restriction,
    split_conjunctions,
)
