"""What tells a rule's solutions apart: the places that their values come from.

Two equal lines of a ledger are two rows of a question, and a sum counts both. One line that is
reached in two ways is one row. `prolog/solve/places.pl` keeps the record.
"""

from collections.abc import Collection, Sequence

from htmlqs.compiler.analyse.binding import joined, sources
from htmlqs.compiler.emit.products import Product
from htmlqs.compiler.emit.scope import Scope
from htmlqs.compiler.goals import Compound, Goals, Prolog, Variable
from htmlqs.compiler.nodes import Steps
from htmlqs.rules.form import Aggregate, Distinct, Rule, Term, variables, walk


def keeps_equal_rows(rule: Rule) -> bool:
    """True if equal rows from different places are different rows, were the rule a question."""
    if any(isinstance(step, Distinct) for step in rule.body):
        return any(step.apart for step in rule.body if isinstance(step, Distinct))
    return bool(variables(rule.head)) and not any(isinstance(n, Aggregate) for n in walk(rule))


def place_key(
    names: Collection[str], body: Steps, scope: Scope, values: Sequence[Prolog] = ()
) -> Variable:
    """Add the goal that makes a key from where these variables stand, and from some values.

    The variables that join two conditions count too, as a price counts once for each order.
    """
    places = [*_places({*names} | joined(body), body, scope), *scope.local_joins]
    return scope.new("Key", "place_key", list(values), places)


def counted_at(counted: Term, body: Steps, scope: Scope) -> Variable:
    """The key that tells apart the matches that an aggregate runs over."""
    return place_key(variables(counted) or scope.bindings.keys(), body, scope)


def _places(names: set[str], body: Steps, scope: Scope) -> list[Prolog]:
    """The way to a page is no part of a place: a page that two links lead to is one."""
    opened = sorted(names & sources(body) & scope.bindings.keys())
    pages = (
        held.value if held.is_url else Compound("url_or", held.value, list(held.places))
        for held in map(scope.bindings.__getitem__, opened)
    )
    return [*pages, *scope.places(names.difference(opened))]


def once_each_side(product: Product, shown: Collection[str], body: Steps, scope: Scope) -> bool:
    """If the goals end in a product, keep its rows apart by keeping each side's apart.

    A thousand by a thousand rows then take two thousand keys, and not a million.
    """
    counted = ({*shown} | joined(body)) & scope.bindings.keys()
    is_last = scope.goals[-1] is product.goal
    if not (is_last and product.by_page and counted & product.new) or scope.local_joins:
        return False
    *given, inside = product.goal.args
    assert isinstance(inside, Goals)

    def once(side: str, names: set[str]) -> list[Prolog]:
        key, values = Variable("Key"), [scope.bindings[name].value for name in sorted(names)]
        made = Compound("place_key", [side, given[0], *values], _places(names, body, scope), key)
        return [made, Compound("first_time", key)]

    scope.goals[-1:-1] = once("outer", counted - product.new)
    inside.args += (*once("inner", counted & product.new),)
    return True
