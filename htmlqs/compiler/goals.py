"""Prolog clauses as data, and as text that a Prolog programmer can read."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from htmlqs.facts.terms import quote

_PLAIN_ATOM = re.compile("[a-z][a-zA-Z0-9_]*")
_INFIX = {"=", "==", "\\==", "is", "=<", "+", "-"}
_STEP = "    "


class Variable:
    """A Prolog variable. Its name is made from `hint` when the clause is printed."""

    __slots__ = ("hint",)

    def __init__(self, hint: str) -> None:
        self.hint = hint


class Compound:
    """`name(args…)`."""

    __slots__ = ("args", "name")

    def __init__(self, name: str, *args: "Prolog") -> None:
        self.name = name
        self.args = args


class IfUsed(Compound):
    """A goal that only computes its last argument, and is left out if nothing reads that."""

    __slots__ = ()


class Goals(Compound):
    """A conjunction."""

    __slots__ = ()

    def __init__(self, goals: "Sequence[Prolog]") -> None:
        super().__init__(",", *goals)


class Choice(Compound):
    """`( A ; B )`, `( A -> B )` or `( A *-> B ; C )`: parts, and the operators between them."""

    __slots__ = ("operators",)

    def __init__(self, operators: Sequence[str], *parts: "Sequence[Prolog]") -> None:
        super().__init__(";", *map(Goals, parts))
        self.operators = operators


class Results(list["Prolog"]):
    """The list of variables that a goal binds for later goals. `settle` fills it in."""

    def __init__(self, goals: "Sequence[Prolog]") -> None:
        super().__init__()
        self.goals = goals


#: A `str` is Prolog text, already quoted; a `list` is a Prolog list.
Prolog: TypeAlias = Variable | Compound | str | list["Prolog"]


class Clause(NamedTuple):
    head: Compound
    body: Sequence[Prolog]


def atom(text: str) -> str:
    """A name as an atom, quoted only if it has to be."""
    return text if _PLAIN_ATOM.fullmatch(text) else quote(text)


def once(goals: Sequence[Prolog]) -> Prolog:
    return Choice(["->"], goals, ["true"])


def negation(goals: Sequence[Prolog]) -> Prolog:
    return Compound("\\+", Goals(goals))


def _parts(term: Prolog) -> Sequence[Prolog]:
    return term.args if isinstance(term, Compound) else term if isinstance(term, list) else ()


def occurrences(term: Prolog) -> Iterator[Variable]:
    """Each variable of a term, as often as it stands there."""
    if isinstance(term, Variable):
        yield term
    elif not isinstance(term, Results):
        for part in _parts(term):
            yield from occurrences(part)


def settle(head: Prolog, body: Sequence[Prolog]) -> list[Prolog]:
    """Drop the goals that nothing reads, fill in each `Results`, and return the body."""
    whole = Goals(body)
    while _drop_unused(whole, Counter(occurrences([head, whole]))):
        pass
    _fill(whole, Counter(occurrences([head, whole])), set())
    return list(whole.args)


def _drop_unused(term: Prolog, counts: Counter[Variable]) -> bool:
    dropped = [_drop_unused(part, counts) for part in _parts(term)]
    if isinstance(term, Goals):
        kept = tuple(
            goal
            for goal in term.args
            if not (isinstance(goal, IfUsed) and counts[goal.args[-1]] == 1)  # type: ignore[index]
        )
        dropped.append(len(kept) < len(term.args))
        term.args = kept
    return any(dropped)


def _fill(term: Prolog, counts: Counter[Variable], earlier: set[Variable]) -> None:
    """`earlier` gains the variables of `term`."""
    if isinstance(term, Variable):
        earlier.add(term)
        return
    for results in _results_of(term):
        within = Counter(occurrences(term))
        results[:] = [
            variable
            for variable in dict.fromkeys(occurrences(list(results.goals)))
            if variable not in earlier and 0 < within[variable] < counts[variable]
        ]
    # A goal's own keys are printed before it, but are bound by it.
    for part in sorted(_parts(term), key=lambda part: not isinstance(part, Goals)):
        if not isinstance(part, Results):
            _fill(part, counts, earlier)


def _results_of(term: Prolog) -> list[Results]:
    """The `Results` that this term owns: its own argument, or that of its last choice."""
    if isinstance(term, Choice):
        term = next(iter(_parts(term.args[-1])), "")
        if not (isinstance(term, Compound) and term.name == "empty"):
            return []
    elif isinstance(term, Compound) and term.name == "empty":
        return []
    return [part for part in _parts(term) if isinstance(part, Results)]


def _all_occurrences(term: Prolog) -> Iterator[Variable]:
    if isinstance(term, Variable):
        yield term
    for part in _parts(term):
        yield from _all_occurrences(part)


class _Printer:
    def __init__(self, whole: Prolog) -> None:
        self.names: dict[Variable, str] = {}
        taken: set[str] = set()
        for variable, count in Counter(_all_occurrences(whole)).items():
            base = re.sub("[^A-Za-z0-9_]", "", variable.hint).lstrip("_0123456789") or "Value"
            name = base = base[0].upper() + base[1:]
            number = 1
            while name in taken:
                number += 1
                name = f"{base}{number}"
            if count > 1:
                taken.add(name)
            self.names[variable] = name if count > 1 else "_"

    def text(self, term: Prolog, indent: str) -> str:
        if isinstance(term, str):
            return term
        if isinstance(term, Variable):
            return self.names[term]
        if isinstance(term, list):
            return f"[{', '.join(self.text(item, indent) for item in term)}]"
        if isinstance(term, Goals):
            return f",\n{indent}".join(self.text(goal, indent) for goal in term.args) or "true"
        if isinstance(term, Choice):
            return self._block(term.args, term.operators, indent)
        if term.name in _INFIX and len(term.args) == 2:
            return f" {term.name} ".join(self.text(arg, indent) for arg in term.args)
        if term.args and isinstance(term.args[-1], Goals):
            return self._meta_call(term, indent)
        if not term.args:
            return atom(term.name)
        return f"{atom(term.name)}({', '.join(self.text(arg, indent) for arg in term.args)})"

    def _block(self, parts: Sequence[Prolog], operators: Sequence[str], indent: str) -> str:
        leads = ["(", *operators]
        lines = (
            f"{lead:<4}{self.text(part, indent + _STEP)}\n{indent}"
            for lead, part in zip(leads, parts, strict=True)
        )
        return "".join(lines) + ")"

    def _meta_call(self, term: Compound, indent: str) -> str:
        *before, goals = term.args
        inner = indent + _STEP
        if term.name == "\\+":
            return "\\+  " + self._block([goals], [], inner)
        shown = "".join(f"{self.text(arg, inner)}, " for arg in before).rstrip()
        return f"{atom(term.name)}({shown}\n{inner}{self._block([goals], [], inner)})"


def clause_text(clause: Clause) -> str:
    """A clause in the usual layout, with its full stop."""
    printer = _Printer([clause.head, *clause.body])
    head = printer.text(clause.head, "")
    if not clause.body:
        return f"{head}."
    return f"{head} :-\n{_STEP}{printer.text(Goals(clause.body), _STEP)}."
