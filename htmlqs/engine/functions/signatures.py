"""The registry of functions, as `prolog/solve/evaluation.pl` asks about it."""

from htmlqs.facts.terms import quote
from htmlqs.rules.functions import FUNCTIONS


def signature(name: str, count: int) -> str:
    """`function(Route, Predicate, OpensPage)` if a function has a value for so many arguments."""
    function = FUNCTIONS.get(name)
    if not function or function.kind == "test":
        return "none"
    if not function.least <= count <= (function.most or count):
        return "none"
    opens = "true" if function.opens_page else "false"
    route = "list" if function.kind == "value" and function.most is None else function.route
    return f"function({route},{quote(function.predicate)},{opens})"
