"""How little of each page, and which pages, a program has to be given."""

import re
from collections.abc import Iterable, Iterator

from htmlqs.compiler.analyse.markup_calls import Origins, markup_calls
from htmlqs.compiler.nodes import Scan, Step, nested
from htmlqs.facts.sieve import coarse, plain, words
from htmlqs.facts.view import WHOLE, Phrase, View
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
    nodes = list(walk(rules))
    called = (FUNCTIONS.get(node.name) for node in nodes if isinstance(node, Call))
    inventory = any(function and function.inventory for function in called)
    matches = [match for rule in rules for match in _page_terms(rule)]
    terms = [term for term, _ in matches]
    view = WHOLE if any(map(goes_by_place, nodes)) else _seen_by(terms)
    if not view.whole and any(isinstance(node, Aggregate) and not node.distinct for node in nodes):
        view = view._replace(exact=True)
    calls = markup_calls(rules, lambda terms: WHOLE if view.whole else _seen_by(terms))
    # `submit` looks for its form among the facts.
    submits = any(isinstance(node, Call) and node.name == "submit" for node in nodes)
    only_if_linked = {of_element for _, of_element in matches} == {True} and not submits
    return view._replace(inventory=inventory, calls=calls, only_if_linked=only_if_linked)


def _seen_by(terms: Iterable[Term]) -> View:
    names: list[Term] = []
    top_names: list[Term] = []
    labels: list[Term] = []
    for term in terms:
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
                (names if deep else top_names).append(member.name)
            elif isinstance(member, LinkTerm) and deep:
                labels.append(member.label)
            else:
                return WHOLE
    phrases = {_phrase(name, False) for name in names} | {_phrase(each, True) for each in labels}
    can_find = all(phrase.words for phrase in phrases) and all(
        isinstance(name, Const) and _key(name) == "title" for name in top_names
    )
    return View(
        names=frozenset(map(_key, names)),
        top_names=frozenset(map(_key, top_names)),
        labels=frozenset(map(_key, labels)),
        exact=not all(isinstance(name, Const) for name in names + top_names),
        phrases=frozenset(phrases) if can_find else None,
    )


def goes_by_place(node: Node) -> bool:
    """True for a call whose result depends on where its argument stands in the page."""
    if not (isinstance(node, Call) and node.name in FUNCTIONS):
        return False
    return len(node.args) <= FUNCTIONS[node.name].by_place


def _page_terms(rule: Rule) -> Iterator[tuple[Term, bool]]:
    """Each term that may be matched against a page, and whether by way of an element."""
    steps = list(nested(rule.body))
    is_element = Origins(steps, rule).elements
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
            yield step.term, bool(is_element(step.source))


def _literal(name: Term) -> str:
    """The longest text that every name or label that matches this term holds."""
    if isinstance(name, Whole):
        return _literal(name.term)
    if isinstance(name, Const):
        return text_of(name.value)
    pieces = name.pieces if isinstance(name, Contains) else ()
    texts = (piece for piece in pieces if isinstance(piece, str))
    return max(texts, key=lambda text: len(coarse(text)), default="")


def _key(name: Term) -> str:
    return coarse(_literal(name))


def _phrase(name: Term, is_label: bool) -> Phrase:
    """Scripts with no spaces give no words, since a reading may stand between any two letters."""
    is_url = isinstance(name, Const) and isinstance(name.value, Url)
    runs = [] if is_url else re.findall(r"[^\W\d_]+", _literal(name))
    found = tuple(run for run in runs if words(run) == {plain(run)})
    return Phrase(found, is_label, isinstance(name, Const) and len(found) == len(runs))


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
