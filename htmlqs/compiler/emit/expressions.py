"""An expression, as the goals that compute it.

`number($F) * 2` becomes `fn_number(F, N), fn_multiply(N, 2, R)`. The registry of functions says
which predicate to call.
"""

import re
from decimal import Decimal

from htmlqs.compiler.analyse.incompleteness import needs_pages
from htmlqs.compiler.emit.scope import Scope
from htmlqs.compiler.goals import Choice, Compound, Prolog, Variable, atom
from htmlqs.compiler.nodes import Fault
from htmlqs.compiler.rewrite.join_order import unbound
from htmlqs.facts.terms import term as prolog_text
from htmlqs.rules.form import AttrTerm, Call, Const, LinkTerm, SetTerm, Term, TupleTerm, Var
from htmlqs.rules.functions import FUNCTIONS, is_lazy, lookup


def compute(term: Term, scope: Scope, recursive: bool = False, hint: str = "") -> Prolog:
    """Add the goals that compute an expression, and return its value."""

    def inner(part: Term) -> Prolog:
        return compute(part, scope, recursive)

    match term:
        case Var(name):
            if name not in scope.bindings:
                raise unbound(term, ())
            return scope.bindings[name].value
        case Const(value):
            return prolog_text(value)
        case SetTerm(members) | TupleTerm(members):
            return Compound("set" if isinstance(term, SetTerm) else "tuple", [*map(inner, members)])
        case AttrTerm(name, value):
            return Compound("attr", inner(name), inner(value), atom(": "))
        case LinkTerm(label, url):
            return scope.new(hint or "Link", "make_link", inner(label), inner(url))
        case Call("position", (Var(name) as var,)):
            inner(var)
            return scope.new(hint or "Position", "position_at", scope.place(name))
        case Call("position", (_,)):
            raise Fault("position of one argument takes a variable that was matched", term.span)
        case Call("submit", (form, *values)):
            found, filled = inner(form), inner(values[0]) if values else "[]"
            place = scope.place(form.name) if isinstance(form, Var) else "[]"
            return scope.new(hint or "Reply", "submitted", found, place, filled)
        case Call("first" | "last" as end, (Call(_, (Var() as text, *_)) as found,)):
            # An empty list tells nothing, so the note names the text that it was made from.
            return scope.new(hint or end, "end_of_list", atom(end), inner(found), inner(text))
        case Call("nth", args) if not scope.has_fallback:
            return scope.new(hint or "nth", "noted_nth", *map(inner, args))
        case Call("*", args) if (shares := tuple(map(_as_share, args))) != args:
            return compute(Call("*", shares, term.span), scope, recursive, hint)
        case Call(name) if is_lazy(name):
            return _first_found(term, scope, recursive, hint)
        case Call(name, args):
            result = call_function(name, [*map(inner, args)], scope, hint or name)
            function = lookup(name)
            if recursive and (function is None or function.grows):
                scope.add("computed", result)
            return result
    raise Fault("an aggregate cannot stand here, inside another or inside brackets", term.span)


def _as_share(factor: Term) -> Term:
    """A page's `10%` is the number 10, but a query that multiplies by `10%` means a tenth."""
    if isinstance(factor, Const) and (found := re.fullmatch(r"(\d*\.?\d+) ?%", str(factor.value))):
        return Const(Decimal(found[1]).scaleb(-2), factor.span)
    return factor


def _first_found(call: Call, scope: Scope, recursive: bool, hint: str) -> Variable:
    """Try each argument in turn. One that fails for want of a page is not known to be empty."""
    result = Variable(hint or call.name)
    misses = [Compound("misses", scope.new("Misses", "misses"))] if needs_pages(call) else []
    parts: list[list[Prolog]] = []
    for arg in call.args:
        inner = scope.inner()
        inner.has_fallback = True
        inner.add(FUNCTIONS[call.name].predicate, [compute(arg, inner, recursive)], result)
        inner.add("\\==", result, "no(value)")
        parts += [inner.goals, [*misses] if parts else []]
    otherwise = [*misses, Compound("=", result, "no(value)")]
    scope.goals.append(Choice(["*->", ";"] * len(call.args), *parts, otherwise))
    return result


def call_function(name: str, args: list[Prolog], scope: Scope, hint: str) -> Variable:
    function = lookup(name)
    if function is None:
        result = Variable(hint)
        call_user(name, [*args, result], [result], scope)
        return result
    if function.kind == "markup":
        return scope.new(hint, "page_function", atom(name), args)
    if function.needs_python:
        return scope.new(hint, "service", atom(name), atom(function.route), args)
    return scope.new(hint, function.predicate, *([args] if function.most is None else args))


def call_user(name: str, args: list[Prolog], outputs: list[Variable], scope: Scope) -> None:
    """Call a hand-written predicate, which sees and gives plain terms."""
    given = {output: Variable(f"Plain{output.hint}") for output in outputs}
    plain = [
        given[arg]
        if isinstance(arg, Variable) and arg in given
        else scope.new("Plain", "plain", arg)
        for arg in args
    ]
    scope.add("consulted", Compound(name, *plain))
    for output, value in given.items():
        scope.add("from_plain", value, output)
