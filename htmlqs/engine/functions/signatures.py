"""The table of functions, as `prolog/solve/evaluation.pl` asks about it."""

from htmlqs.facts.terms import quote
from htmlqs.rules.functions import FUNCTIONS


def signature(name: str, count: int) -> str:
    """`function(Kind, Predicate, FirstParameter)` if one has a value for so many arguments."""
    function = FUNCTIONS.get(name)
    if not function or function.kind == "test":
        return "none"
    if not function.least <= count <= (function.most or count):
        return "none"
    return f"function({function.kind},{quote(function.predicate)},{quote(function.parameters[0])})"
