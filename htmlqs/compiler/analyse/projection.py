"""How little of each page, and which pages, a program has to be given."""

from collections.abc import Iterable, Iterator

from htmlqs.compiler.nodes import Scan, Step, nested
from htmlqs.facts.sieve import coarse, words
from htmlqs.facts.view import WHOLE, View
from htmlqs.model.objects import Url, text_of
from htmlqs.rules.form import (
    Absent,
    Aggregate,
    Anything,
    AttrTerm,
    Bind,
    Call,
    Const,
    Contains,
    Deep,
    LinkTerm,
    Match,
    Node,
    Rule,
    SetTerm,
    Term,
    TupleTerm,
    Whole,
    variables,
    walk,
)
from htmlqs.rules.functions import FUNCTIONS


def view_of(rules: Iterable[Rule]) -> View:
    """All that these rules can see of a page."""
    rules = tuple(rules)
    called = (FUNCTIONS.get(node.name) for node in walk(rules) if isinstance(node, Call))
    inventory = any(function and function.inventory for function in called)
    return _seen(rules)._replace(inventory=inventory)


def _seen(rules: Iterable[Rule]) -> View:
    names: set[str] = set()
    top_names: set[str] = set()
    labels: set[str] = set()
    plain = False
    for rule in rules:
        for node in walk(rule):
            if goes_by_place(node):
                return WHOLE
            plain |= isinstance(node, Aggregate) and not node.distinct
        for term in _page_terms(rule):
            if isinstance(term, Anything | LinkTerm):
                continue
            if not isinstance(term, SetTerm):
                return WHOLE
            for member in term.members:
                deep = False
                while isinstance(member, Deep | Absent | Whole):
                    deep |= isinstance(member, Deep)
                    member = member.term
                if isinstance(member, AttrTerm):
                    (names if deep else top_names).add(_key(member.name))
                    plain |= not isinstance(member.name, Const)
                elif isinstance(member, LinkTerm) and deep:
                    labels.add(_key(member.label))
                else:
                    return WHOLE
    return View(False, frozenset(names), frozenset(top_names), frozenset(labels), plain)


def goes_by_place(node: Node) -> bool:
    """True for a call whose result depends on where its argument stands in the page."""
    if not (isinstance(node, Call) and node.name in FUNCTIONS):
        return False
    return len(node.args) <= FUNCTIONS[node.name].by_place


def _page_terms(rule: Rule) -> Iterator[Term]:
    """The terms that may be matched against a page."""
    steps = list(nested(rule.body))
    objects = {
        step.var.name
        for step in steps
        if isinstance(step, Bind) and isinstance(step.value, Call)
        if step.value.name in FUNCTIONS and FUNCTIONS[step.value.name].gives_no_link
    }
    for step in steps:
        if (
            isinstance(step, Match | Scan)
            and step.term
            and objects.isdisjoint(variables(step.source))
        ):
            yield step.term


def _key(name: Term) -> str:
    """A coarse key that every name or label that matches this term holds."""
    if isinstance(name, Whole):
        return _key(name.term)
    if isinstance(name, Const):
        return coarse(text_of(name.value))
    pieces = name.pieces if isinstance(name, Contains) else ()
    return max((coarse(piece) for piece in pieces if isinstance(piece, str)), key=len, default="")


def required_words(source: str, steps: Iterable[Step]) -> list[str]:
    """Words that a page must have for these conditions to hold with `source` on it."""
    found: set[str] = set()
    for step in steps:
        if isinstance(step, Match | Scan) and variables(step.source) == [source]:
            found |= _words(step.term)
    return sorted(found)


def _words(term: Term | None) -> set[str]:
    match term:
        case Const(value) if not isinstance(value, Url):
            return words(text_of(value))
        case Contains(pieces):
            # A word that touches a wildcard or a capture may be part of a longer one.
            text = "".join(piece if isinstance(piece, str) else "\0" for piece in pieces)
            return words(" ".join(word for word in text.split() if "\0" not in word))
        case SetTerm(members) | TupleTerm(members):
            return set().union(*map(_words, members))
        case AttrTerm(name, value):
            return _words(name) | _words(value)
        case LinkTerm(label=inner) | Deep(term=inner) | Whole(term=inner):
            return _words(inner)
    return set()
