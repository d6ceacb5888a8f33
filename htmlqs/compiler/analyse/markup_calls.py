"""The calls of markup functions that can be answered before Prolog makes them.

In `$R in css($U, "tr"), $A in css($R, "a"), $H = attr($A, "href")` every argument but the first is
constant. So the process that parses a page can answer all three, for each row and each link, and
Prolog never waits. A call that is not listed here is still answered, when it is made.
"""

from collections.abc import Callable, Iterable

from htmlqs.compiler.analyse.data_clues import Clues, clues_of_match, clues_of_values
from htmlqs.compiler.nodes import Step, nested
from htmlqs.facts.view import MarkupCall, View
from htmlqs.rules.form import (
    Anything,
    AttrTerm,
    Bind,
    Call,
    Const,
    Deep,
    Match,
    Member,
    Node,
    Rule,
    SetTerm,
    Term,
    Var,
    Whole,
    walk,
)
from htmlqs.rules.functions import FUNCTIONS, is_lazy

#: These give one of their arguments, or a member of it, as it is.
_PASSING_ON = ("first", "last", "coalesce")
#: `section` goes by a URL's fragment, and `submit` by the values given.
_NOT_AHEAD = ("section", "submit")


def markup_calls(
    rules: Iterable[Rule], seen_by: Callable[[list[Term]], View]
) -> tuple[MarkupCall, ...]:
    """`seen_by` gives what some terms can see of an object."""
    rules = tuple(rules)
    calls: dict[MarkupCall, None] = {}
    data_terms: list[Term] | None = []
    clues: set[Clues] = set()
    searches = _searches(rules)
    for rule in rules:
        steps = list(nested(rule.body))
        origins = Origins(steps, rule)
        for node in walk(rule):
            if not isinstance(node, Call):
                continue
            for call in origins.of_call(node):
                calls |= dict.fromkeys(_with_outer(call))
            if node.name == "data":
                terms = _matched_only(node, steps, rule)
                data_terms = None if terms is None or data_terms is None else data_terms + terms
                if terms is None:
                    clues.update(clues_of_values(searches.get(id(node), ())))
                clues.update(each for term in terms or () for each in clues_of_match(term))
    view = seen_by(data_terms) if data_terms else None
    view = None if view is None or view.whole else view
    views = {("data", ()): view, **_searched_only(rules, searches, seen_by)}
    sieve = () if () in clues or seen_by([]).whole else tuple(sorted(clues))
    return tuple(c._replace(view=views.get(c[:2]), clues=sieve * (c.name == "data")) for c in calls)


def _searches(rules: tuple[Rule, ...]) -> dict[int, tuple[Term, ...]]:
    """The names that `values` looks for, by the `id` of what it looks in."""
    calls = (node for node in walk(rules) if isinstance(node, Call) and node.name == "values")
    return {id(call.args[0]): call.args[1:] for call in calls}


def _searched_only(
    rules: tuple[Rule, ...],
    searches: dict[int, tuple[Term, ...]],
    seen_by: Callable[[list[Term]], View],
) -> dict[tuple[str, tuple[str, ...]], View]:
    """A view for each selector whose every use is like `values(css($U, "tr"), "Ship", "Decks")`.

    Its phrases are the first names, which an element must hold, and its names are the last.
    """
    calls = [node for node in walk(rules) if isinstance(node, Call)]
    uses: dict[str, list[tuple[Term, ...]]] = {}
    for call in (call for call in calls if call.name == "css"):
        if not (isinstance(selector := call.args[-1], Const) and type(selector.value) is str):
            return {}  # It may come to be any of the others.
        uses.setdefault(selector.value, []).append(searches.get(id(call), ()))

    def named(names: Iterable[Term]) -> View:
        return seen_by([SetTerm((Deep(AttrTerm(name, Anything())),)) for name in names])

    return {
        ("css", (text,)): named(names[-1] for names in each)._replace(phrases=phrases)
        for text, each in uses.items()
        if all(each) and (phrases := named(names[0] for names in each).phrases)
    }


def _with_outer(call: MarkupCall | None) -> list[MarkupCall]:
    return [*_with_outer(call.within), call] if call else []


class Origins:
    """Which calls the values in one rule come from."""

    def __init__(self, steps: list[Step], rule: Rule) -> None:
        #: For a call in a later argument of `one` or its kin, the calls in the earlier ones.
        self._earlier: dict[Node, tuple[Node, ...]] = {}
        for node in walk(rule):
            if isinstance(node, Call) and is_lazy(node.name):
                for at, argument in enumerate(node.args):
                    self._earlier |= dict.fromkeys(walk(argument), (*walk(node.args[:at]),))
        self._values: dict[str, list[Term]] = {}
        for step in steps:
            match step:
                case Bind(Var(name), value) | Member(Var(name) | Whole(Var(name)), value):
                    self._values.setdefault(name, []).append(value)

    def of_call(self, call: Call, lazily: bool = True) -> list[MarkupCall]:
        function = FUNCTIONS.get(call.name)
        if not function or function.kind != "markup" or call.name in _NOT_AHEAD:
            return []
        subject, *others = call.args
        texts = tuple(c.value for c in others if isinstance(c, Const) and type(c.value) is str)
        if len(texts) < len(others):
            return []
        outer = self.elements(subject)
        if not outer or function.parameters[0] == "url":
            is_of_page = not outer and function.parameters[0] != "element"
            made = [MarkupCall(call.name, texts)] * is_of_page
        else:
            made = [MarkupCall(call.name, texts, within) for within in outer]
        before = (node for node in self._earlier.get(call, ()) * lazily if isinstance(node, Call))
        earlier = [each for node in before for each in self.of_call(node, False)]
        return [
            each._replace(unless=tuple(e for e in earlier if e.within == each.within))
            for each in made
        ]

    def elements(self, term: Term) -> list[MarkupCall]:
        """The calls whose elements a term may stand for."""
        if isinstance(term, Var):
            values = self._values.pop(term.name, [])  # Meanwhile, so that a cycle ends.
            found = [call for value in values for call in self.elements(value)]
            self._values[term.name] = values
            return found
        if isinstance(term, Call) and term.name in _PASSING_ON:
            return [call for each in term.args for call in self.elements(each)]
        if isinstance(term, Call) and (function := FUNCTIONS.get(term.name)):
            return self.of_call(term) if function.gives_elements else []
        return []


def _matched_only(call: Call, steps: list[Step], rule: Rule) -> list[Term] | None:
    """The terms that a call's result is matched against. None if anything else is done with it."""
    names = [step.var.name for step in steps if isinstance(step, Bind) and step.value is call]
    terms = [
        step.term
        for step in steps
        if isinstance(step, Match) and isinstance(step.source, Var) and step.source.name in names
    ]
    uses = sum(isinstance(node, Var) and node.name in names for node in walk(rule))
    return terms if names and uses == len(names) + len(terms) else None
