"""Find what a condition could be indexed by.

With `$A` known, `$V : {*Name=>$B}, $A == $B` need not try every `$B`: the matches can be filed by
`$B` once, and looked up by `$A`. `matches.py` builds such indexes.
"""

from collections.abc import Iterator, Sequence, Set

from htmlqs.compiler.analyse.binding import gives
from htmlqs.compiler.analyse.resolve import opens_page
from htmlqs.compiler.nodes import Mention, Read, Scan, Step
from htmlqs.compiler.rewrite.join_order import multiplies
from htmlqs.rules.form import (
    Absent,
    Call,
    Compare,
    Contains,
    Match,
    Member,
    SetTerm,
    Term,
    TupleTerm,
    Var,
    variables,
    walk,
)


def many_ways(step: Match | Scan | Read) -> bool:
    if isinstance(step, Read):
        return True
    if isinstance(step.term, SetTerm):
        return any(map(multiplies, step.term.members))
    return False


def bound_first(step: Match | Scan | Read) -> list[str]:
    """The variables that a set binds before it comes to its last member."""
    return variables(step.term.members[:-1]) if isinstance(step.term, SetTerm) else []


def equations(later: Sequence[Step], bound: Set[str], new: Set[str]) -> list[tuple[Term, Term]]:
    """The later `==` tests between what is bound now and what the next condition binds."""
    return [
        sides
        for step in later
        if isinstance(step, Compare) and step.op in ("==", "===")
        for sides in ((step.left, step.right), (step.right, step.left))
        if _joins(*sides, bound, new)
    ]


def containments(
    later: Sequence[Step], bound: Set[str], new: Set[str]
) -> Iterator[tuple[tuple[str, Term], tuple[str, Term]]]:
    """As `equations`, for the later tests `text ~ $Phrase`. Each side comes with its role."""
    for step in later:
        if test := phrase_test(step):
            text, phrase = test
            if _joins(text, phrase, bound, new):
                yield ("text", text), ("phrase", phrase)
            elif _joins(phrase, text, bound, new):
                yield ("phrase", phrase), ("text", text)


def phrase_test(step: Step) -> tuple[Term, Var] | None:
    """The two sides of `text ~ $Phrase`."""
    match step:
        case Member(Contains((Mention(phrase),)), TupleTerm((text,))):
            return text, phrase
    return None


def lone_mention(step: Match | Scan | Read, bound: Set[str]) -> Mention | None:
    """A `~$W` that a page's term must match, if the term does not depend on `$W` otherwise."""
    if isinstance(step, Read):
        return None
    nodes = list(walk(step))
    denied = {inner for node in nodes if isinstance(node, Absent) for inner in walk(node)}
    names = [node.name for node in nodes if isinstance(node, Var)]
    for node in nodes:
        if isinstance(node, Mention) and node not in denied:
            name = node.var.name
            if name in bound and name not in gives(step) and names.count(name) == 1:
                return node
    return None


def is_pure(tree: object) -> bool:
    """True if an expression gives the same wherever it is computed, and opens no page."""
    calls = (node for node in walk(tree) if isinstance(node, Call))
    return not any(opens_page(call) or call.name == "position" for call in calls)


def _joins(known: Term, other: Term, bound: Set[str], new: Set[str]) -> bool:
    mine, theirs = set(variables(known)), set(variables(other))
    fits = mine <= bound - new and theirs <= new - bound
    return bool(mine and theirs) and fits and is_pure((known, other))
