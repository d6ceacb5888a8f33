"""What is known at one point of a clause: the goals so far, and the value of each variable."""

from collections.abc import Collection
from typing import NamedTuple

from htmlqs.compiler.goals import Compound, IfUsed, Prolog, Variable
from htmlqs.rules.form import Var


class Binding(NamedTuple):
    """A variable's value, and a term for each place where it was matched."""

    value: Prolog
    places: tuple[Prolog, ...]
    #: Equal values may be spelt differently. This one is the first written, which answers show.
    spelt: bool = False
    is_url: bool = False
    #: It ranges over the sources, so its page is announced and in scope.
    ranges: bool = False
    #: It holds a small object that was just matched or computed, and that no index would help.
    is_part: bool = False
    #: Its places are on the sides of a `(… ; …)`, which only tests what other conditions bind.
    from_sides: bool = False
    #: It holds elements that a function such as `css` found.
    is_element: bool = False
    #: A short name for the value, which is made only if a goal uses it.
    handle: Prolog | None = None

    def and_then(self, later: "Binding") -> "Binding":
        """This binding after a second place was found equal to it."""
        both = (later, self) if later.spelt else (self, later)
        counted = [binding for binding in both if not binding.from_sides] or both
        return both[0]._replace(
            places=tuple(place for binding in counted for place in binding.places),
            from_sides=counted[0].from_sides,
            is_url=self.is_url or later.is_url,
            ranges=self.ranges or later.ranges,
        )


class Scope:
    """Goals are added to a scope in the order that they will run."""

    def __init__(self, spelt: Collection[Var], proving: bool, placing: bool) -> None:
        self.spelt = spelt
        self.proving = proving
        #: True if the rule uses places. Otherwise they are left out, so that indexes can be shared.
        self.placing = placing
        #: True inside a negation or an `optional`, where a failure decides something.
        self.denying = False
        #: True in an argument of `one` or the like, where a failure drops no row.
        self.has_fallback = False
        self.goals: list[Prolog] = []
        self.bindings: dict[str, Binding] = {}
        #: For a proof: a term for each row read and each place matched.
        self.evidence: list[Prolog] = []
        #: For aggregates: the places of joins whose variables are local to a side of a `(… ; …)`.
        self.local_joins: list[Prolog] = []

    def inner(self, hide: Collection[str] = ()) -> "Scope":
        """A scope for goals inside a control construct, which sees this one's variables."""
        scope = Scope(self.spelt, self.proving, self.placing)
        scope.denying = self.denying
        scope.bindings = {name: b for name, b in self.bindings.items() if name not in hide}
        return scope

    def add(self, name: str, *args: Prolog) -> None:
        self.goals.append(Compound(name, *args))

    def new(self, hint: str, name: str, *args: Prolog) -> Variable:
        """Add a goal whose last argument is a new variable, and return that."""
        result = Variable(hint)
        self.add(name, *args, result)
        return result

    def bind(self, var: Var, binding: Binding) -> None:
        """Give a variable its value, or check it against the one that it has."""
        binding = binding._replace(spelt=var in self.spelt)
        if not binding.is_url:
            binding = binding._replace(handle=(handle := Variable(f"{var.name}Handle")))
            self.goals.append(IfUsed("handle", binding.value, handle))
        if earlier := self.bindings.get(var.name):
            self.add("same", earlier.value, binding.value)
            binding = earlier.and_then(binding)
        self.bindings[var.name] = binding

    def values(self) -> dict[str, Prolog]:
        return {name: binding.value for name, binding in self.bindings.items()}

    def place(self, name: str) -> Prolog:
        """The place that a variable's value is from."""
        return self.bindings[name].places[0] if self.placing else "[]"

    def places(self, names: Collection[str]) -> list[Prolog]:
        """Every place of those of these variables that are bound."""
        bound = sorted(self.bindings.keys() & names)
        return [place for name in bound for place in self.bindings[name].places]
