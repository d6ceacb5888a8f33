"""Put a body's conditions in the order to run them.

Any order gives the same answers, but not in the same time. Recursion goes first, then tests, so
that a page which a test rules out is never fetched, and then the joins.
"""

from collections.abc import Collection, Set

from htmlqs.compiler.analyse.binding import (
    binders,
    gives,
    gives_all,
    inputs,
    needs,
    opens_pages,
    positives,
    yields_to_others,
)
from htmlqs.compiler.analyse.resolve import reads_pictures
from htmlqs.compiler.nodes import Fault, Read, Scan, Step, Steps, bodies, with_bodies
from htmlqs.errors import suggestion
from htmlqs.rules.form import (
    EACH_PAGE,
    Absent,
    AttrTerm,
    Bind,
    Call,
    Compare,
    Const,
    Either,
    First,
    Holds,
    LinkTerm,
    Match,
    Not,
    Optional,
    SetTerm,
    Term,
    Var,
    variables,
    walk,
)
from htmlqs.rules.functions import OPERATORS


def split_sets(body: Steps, bound: Set[str] = frozenset()) -> Steps:
    """Give its own condition to each member of a page's set that multiplies the answers.

    Members then join through indexes, and negated members wait for their variables.
    """
    known = bound | gives_all(body)
    result: list[Step] = []
    for step in body:
        if isinstance(step, Match | Scan) and isinstance(step.term, SetTerm):
            result += _split(step, step.term, known)
        else:
            result.append(with_bodies(step, [split_sets(b, known) for b in bodies(step)]))
    return tuple(result)


def _split(step: Match | Scan, term: SetTerm, known: Set[str]) -> list[Step]:
    tests: list[Term] = []
    groups: list[list[Term]] = [[]]
    negations: list[Step] = []
    for member in term.members:
        if isinstance(member, Absent) and known & set(variables(member)):
            denied = Match(step.source, term.but(members=(member.term,)), member.span)
            negations.append(Not((denied,), member.span))
        elif not known & set(variables(member)):
            tests.append(member)
        elif groups[-1] and multiplies(groups[-1][-1]):
            groups.append([member])
        else:
            groups[-1].append(member)
    groups[0][:0] = tests
    return [*(step.but(term=term.but(members=tuple(group))) for group in groups), *negations]


def multiplies(member: Term) -> bool:
    """True unless a set's member is likely to match once, as `Title=>$T` does."""
    if isinstance(member, AttrTerm) and isinstance(member.name, Const):
        return isinstance(member.value, SetTerm | LinkTerm | AttrTerm)
    return any(positives(member))


def spelling(body: Steps, taken: Set[str] = frozenset()) -> set[Var]:
    """The places whose spelling an answer keeps: for each variable, the first that binds it."""
    places: set[Var] = set()
    named = set(taken)
    for step in sorted(body, key=yields_to_others):
        inner = bodies(step)
        around = named | gives_all(tuple(other for other in body if other is not step))
        for each in inner:
            places |= spelling(each, around - (gives(step) - named))
        for var in binders(step):
            if var.name not in named:
                named.add(var.name)
                if not inner:
                    places.add(var)
    return places


def arrange(
    body: Steps, bound: Set[str], spelt: Collection[Var], recursive: Collection[str] = ()
) -> list[Step]:
    """The conditions in the order to run them. `recursive` are the heads still being solved."""
    wanted = {step: needs(step, body, bound) for step in body}
    _check_optionals(body, wanted, bound)
    have = set(bound)
    todo = list(body)
    done: list[Step] = []
    while todo:
        # A test of spelling, such as `===`, waits for the place whose spelling counts.
        unspelt = {v.name for step in todo for v in binders(step) if v in spelt}
        ready = [step for step in todo if wanted[step] <= have]
        choices = (
            [s for s in ready if not (wanted[s] & unspelt) or _recurs(s, recursive)]
            or ready
            or [s for s in todo if yields_to_others(s) and wanted[s] - have <= gives(s)]
        )
        if not choices:
            raise _stuck(todo, wanted, have)
        step = min(choices, key=lambda choice: _cost(choice, have, todo, recursive))
        _check_inputs(step, have)
        todo.remove(step)
        done.append(step)
        have |= gives(step)
    return done


def _check_optionals(body: Steps, wanted: dict[Step, set[str]], bound: Set[str]) -> None:
    """Of two optionals that bind just the same variables, the second could only be ignored."""
    taken: list[set[str]] = []
    for step in body:
        if isinstance(step, Optional) and (own := gives(step) - wanted[step] - bound):
            if own in taken:
                raise Fault(
                    f"two optionals bind ${min(own)}; write optional(… ; …) for either, "
                    "or use two variables and coalesce",
                    step.span,
                )
            taken.append(own)


def _recurs(step: Step, recursive: Collection[str]) -> bool:
    return isinstance(step, Read) and step.name in recursive


def _cost(step: Step, have: Set[str], todo: list[Step], recursive: Collection[str]) -> float:
    """Recursion goes first, then tests, so that nothing is fetched in vain, then joins."""
    if _recurs(step, recursive) and not have:
        return 0
    opens = opens_pages(step)
    if isinstance(step, Optional):
        return 7
    if any(map(reads_pictures, walk(step))):
        return 4.5
    if isinstance(step, Bind) and not variables(step.value):
        return 2 if not any(_recurs(other, recursive) for other in todo) else 5
    if gives(step) <= have or (isinstance(step, Bind) and not opens):
        return (3 if opens else 1) + _may_stop(step) / 2
    if isinstance(step, First):
        return 6
    return 4 if _connected(step, have, todo) else 5


def _may_stop(step: Step) -> bool:
    """True if values of different kinds would stop the run here, so other tests must go first."""
    return any(
        (isinstance(node, Compare) and node.op[0] in "<>")
        or (isinstance(node, Call) and node.name in OPERATORS)
        for node in walk(step)
    )


def _connected(step: Step, have: Set[str], todo: list[Step]) -> bool:
    mine = set(variables(step))
    equated = (set(variables(s)) for s in todo if isinstance(s, Compare) and s.op in ("==", "==="))
    return bool(mine & have) or any(both & mine and both & have for both in equated)


def _check_inputs(step: Step, have: Set[str]) -> None:
    if isinstance(step, Compare | Holds):
        for var in walk(step):
            if isinstance(var, Var) and var.name not in have and var.name not in gives(step):
                raise unbound(var, ())


def _stuck(todo: list[Step], wanted: dict[Step, set[str]], have: Set[str]) -> Fault:
    pending = gives_all(tuple(todo))
    waiting = [
        var
        for step in todo
        for var in walk(step)
        if isinstance(var, Var) and var.name in (wanted[step] | inputs(step)) - have
    ]
    for var in waiting:
        if var.name not in pending:
            return unbound(var, tuple(todo))
    var = waiting[0]
    return Fault(f"${var.name} is needed before anything can bind it", var.span)


def unbound(var: Var, body: Steps) -> Fault:
    """The mistake of using a variable that nothing binds, with the likely reason."""
    holders = [step for step in body if var.name in variables(step)]
    if any(
        isinstance(step, Either) and var.name in gives_all(sum(step.branches, ()))
        for step in holders
    ):
        reason = " on every side of the ;"
    elif any(
        isinstance(n, Not | Absent) and var.name in variables(n) for n in walk(tuple(holders))
    ):
        reason = ": a variable inside a negation is local to it"
    else:
        names = [name for name in gives_all(body) if name != EACH_PAGE]
        reason = suggestion(f"${var.name}", [f"${name}" for name in names])
    return Fault(f"nothing binds ${var.name}{reason}", var.span)
