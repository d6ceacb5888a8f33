"""Which variables a condition binds, and which it needs first.

`$U : {*Fare=>$F}` needs `$U` and binds `$F`. That decides the order in which conditions can run. A
source variable that nothing binds ranges over the sources, and `add_ranges` makes that explicit.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import reduce
from operator import or_

from htmlqs.compiler.analyse.resolve import opens_page, reads_pictures
from htmlqs.compiler.nodes import Mention, Read, Scan, Step, Steps, bodies, nested, with_bodies
from htmlqs.rules.form import (
    EACH_PAGE,
    Absent,
    Bind,
    Call,
    Compare,
    Either,
    First,
    Holds,
    Match,
    Member,
    Node,
    Not,
    Optional,
    Term,
    Var,
    variables,
    walk,
)
from htmlqs.rules.functions import FUNCTIONS


def positives(tree: object) -> Iterator[Var]:
    """The variables that matching a term binds, in the order written."""
    if isinstance(tree, Var):
        yield tree
    elif isinstance(tree, Node) and not isinstance(tree, Absent | Mention):
        for field in tree.fields:
            yield from positives(getattr(tree, field))
    elif type(tree) is tuple:
        for item in tree:
            yield from positives(item)


def is_user_call(step: Step) -> bool:
    if not isinstance(step, Holds):
        return False
    return step.call.name not in FUNCTIONS or FUNCTIONS[step.call.name].kind != "test"


def binders(step: Step) -> Sequence[Var]:
    """The places where a condition can bind a variable, in the order written."""
    # Kept on the node, since each level of nested alternatives asks about all those inside it.
    if "_binders" not in vars(step):
        vars(step)["_binders"] = _find_binders(step)
    found: list[Var] = vars(step)["_binders"]
    return found


def _find_binders(step: Step) -> list[Var]:
    match step:
        case Match(term=term) | Read(term=term) | Member(item=term):
            return list(positives(term))
        case Scan():
            return [step.source, *positives(step.term)]
        case Bind():
            return [step.var]
        case Holds() if is_user_call(step):
            return [arg for arg in step.call.args if isinstance(arg, Var)]
        case Either():
            sides = [[var for each in side for var in binders(each)] for side in step.branches]
            everywhere = set.intersection(*({var.name for var in side} for side in sides))
            return [var for side in sides for var in side if var.name in everywhere]
        case First() | Optional():
            return [var for each in step.body for var in binders(each)]
    return []


def gives(step: Step) -> set[str]:
    return {var.name for var in binders(step)}


def gives_all(body: Steps) -> set[str]:
    return {name for step in body for name in gives(step)}


def yields_to_others(step: Step) -> bool:
    """True if the condition takes as given the variables that others can bind."""
    return isinstance(step, First | Optional) or is_user_call(step)


def inputs(step: Step) -> set[str]:
    """The variables that a condition cannot start without, even if it also binds them."""
    match step:
        case Match(source=tree) | Bind(value=tree) | Member(collection=tree):
            return set(variables(tree))
    return set()


def needs(step: Step, body: Steps, bound: Set[str]) -> set[str]:
    """The variables that have to be bound before this condition of the body runs."""
    known = bound | gives_all(body)
    own = gives(step)
    if yields_to_others(step):
        firm = {name for other in body if not yields_to_others(other) for name in gives(other)}
        own -= firm | bound
    result = (set(variables(step)) & known) - own | inputs(step)
    # `(… ; …)` that binds a variable on every side may still need it first on one of them.
    if isinstance(step, Either):
        others = bound | gives_all(tuple(other for other in body if other is not step))
        for branch in step.branches:
            result |= _unreached(branch, set(variables(step)) - own) & others
    return result


def _unreached(body: Steps, bound: Set[str]) -> set[str]:
    """The variables that conditions wait for when no condition can go on."""
    have = set(bound)
    waiting = [(inputs(step), gives(step)) for step in body]
    while ready := [pair for pair in waiting if pair[0] <= have]:
        have.update(*(given for _, given in ready))
        waiting = [pair for pair in waiting if pair not in ready]
    return {name for wanted, _ in waiting for name in wanted - have}


def opened(step: Step) -> list[Var]:
    """The variables that a condition itself, and no body inside it, uses as a source."""
    if bodies(step):
        return []
    calls = (node for node in walk(step) if isinstance(node, Call) and opens_page(node))
    found = [arg for call in calls for arg in call.args[:1]]
    if isinstance(step, Match):
        found.insert(0, step.source)
    return [node for node in found if isinstance(node, Var)]


def only_for_markup(name: str, step: Step) -> bool:
    """True if a condition opens this variable only to read markup, as `css` and `attr` do."""
    for node in walk(step):
        if isinstance(node, Match) and variables(node.source) == [name]:
            return False
        is_opened = isinstance(node, Call) and opens_page(node) and name in variables(node.args[0])
        if is_opened and FUNCTIONS[vars(node)["name"]].kind != "markup":
            return False
    return True


def gives_elements(term: Term) -> bool:
    """True for an expression whose value is sure to be some elements of a page."""
    if not (isinstance(term, Call) and term.name in FUNCTIONS):
        return False
    if term.name in ("coalesce", "first", "last"):
        return all(map(gives_elements, term.args))
    return FUNCTIONS[term.name].gives_elements


def pictured(step: Step) -> list[Var]:
    """The variables that a condition itself, and no body inside it, reads as pictures."""
    calls = () if bodies(step) else (node for node in walk(step) if isinstance(node, Call))
    args = (arg for call in calls if reads_pictures(call) for arg in call.args)
    return [arg for arg in args if isinstance(arg, Var)]


def opens_pages(step: Step) -> bool:
    return any(opened(inner) or isinstance(inner, Match | Scan) for inner in nested((step,)))


def sources(body: Steps) -> set[str]:
    """The variables that a body uses as sources, at any depth."""
    found = {var.name for step in nested(body) for var in opened(step)}
    return found | {step.source.name for step in nested(body) if isinstance(step, Scan)}


def joined(body: Steps) -> set[str]:
    """The variables that tie two conditions of a body together, other than as a source."""
    return {name for name, times in _ties(body).items() if times > 1} - sources(body)


def _ties(body: Steps) -> Counter[str]:
    times: Counter[str] = Counter()
    for step in body:
        if isinstance(step, Compare) and len(variables(step)) > 1:
            times.update(variables(step) * 2)
        elif bodies(step) and not isinstance(step, Not):
            times += reduce(or_, map(_ties, bodies(step)))
        else:
            times.update(var.name for var in binders(step))
    return times


def add_ranges(body: Steps, bound: Set[str], outside: Set[str]) -> Steps:
    """Make each source variable that nothing else binds range over the sources.

    `bound` are bound around this body, and `outside` are seen there.
    """
    firm = bound | gives_all(tuple(step for step in body if not isinstance(step, Optional)))
    direct = {var.name: var for step in body for var in opened(step)}
    firm |= {name for name in direct if _found_optionally(name, body, bound)}
    ranging = {name: var for name, var in direct.items() if name not in firm}
    ranging |= {name: direct[name] for name in _circular(body, bound | ranging.keys(), direct)}
    loose = firm | gives_all(body)
    for var in (var for step in nested(body) for var in opened(step)):
        if var.name not in loose and var.name not in direct and _shared(var.name, body, outside):
            ranging.setdefault(var.name, var)

    scanned = {s.source.name for s in body if isinstance(s, Match) and isinstance(s.source, Var)}
    result: list[Step] = [Scan(v, None, v.span) for n, v in ranging.items() if n not in scanned]
    for step in body:
        if isinstance(step, Match) and isinstance(step.source, Var) and step.source.name in ranging:
            result.append(Scan(step.source, step.term, step.span))
            continue
        others = tuple(other for other in body if other is not step)
        around = bound | ranging.keys() | gives_all(others)
        seen = outside | set(variables(tuple(s for s in others if not isinstance(s, Not))))
        result.append(with_bodies(step, [add_ranges(b, around, seen) for b in bodies(step)]))
    return tuple(result)


def _found_optionally(name: str, body: Steps, bound: Set[str]) -> bool:
    """True if an `optional` finds a source variable, as opposed to saying more about its page.

    It finds it when it goes on from the other conditions, and needs nothing from that page.
    """
    plain = [step for step in body if not isinstance(step, Optional)]
    from_page = {name}
    while later := [step for step in plain if inputs(step) & from_page]:
        plain = [step for step in plain if step not in later]
        from_page |= gives_all(tuple(later)) - gives_all(tuple(plain)) - bound
    for step in body:
        if isinstance(step, Optional) and name in gives(step) - sources(step.body):
            others = set(variables(step)) - {name}
            starts = bound | sources(tuple(plain))
            starts |= gives_all(tuple(other for other in body if other is not step))
            if not others & from_page and (others <= {EACH_PAGE} or others & starts):
                return True
    return False


def _shared(name: str, body: Steps, outside: Set[str]) -> bool:
    """True if a variable is seen beyond the one condition that uses it, and none binds it."""
    users = [step for step in body if name in variables(step)]
    if any(name in gives(inner) for inner in nested(tuple(users))):
        return False
    if name != EACH_PAGE and _looked_up(name, body):
        return False
    if name == EACH_PAGE or name in outside:
        return True
    return len(users) > 1 and not all(isinstance(step, Not) for step in users)


def _looked_up(name: str, body: Steps) -> bool:
    """True if one `optional` alone opens the variable, to find pages that fit the other conditions.

    The variable is then the optional's own, and empty where no page fits.
    """
    match [step for step in body if name in sources((step,))]:
        case [Optional() as step]:
            others = tuple(other for other in body if other is not step)
            return not (gives_all(others) | sources(others)).isdisjoint(variables(step))
    return False


def _circular(body: Steps, bound: Set[str], sources: dict[str, Var]) -> list[str]:
    """The source variables that can be bound only by opening one another."""
    stuck = _unreached(body, bound)
    after = {n: {g for step in body if n in inputs(step) for g in gives(step)} for n in stuck}

    def reaches_itself(name: str) -> bool:
        reached: set[str] = set()
        todo = [name]
        while todo:
            new = after.get(todo.pop(), set()) - reached
            reached |= new
            todo += new
        return name in reached

    return [name for name in sources if name in stuck and reaches_itself(name)]
