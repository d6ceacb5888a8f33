"""What is known at one point of a clause: the goals so far, and the value of each variable."""

from collections.abc import Collection
from typing import NamedTuple

from htmlqs.compiler.goals import Compound, Prolog, Variable
from htmlqs.rules.form import Var


class Binding(NamedTuple):
    """A variable's value, and a term for each place where it was matched."""

    value: Prolog
    places: tuple[Prolog, ...]
    #: The value is from the place whose spelling an answer keeps.
    spelt: bool = False
    is_url: bool = False
    #: It ranges over the sources, so its page is announced and in scope.
    ranges: bool = False
    #: It holds a small object that was just matched or computed, and that no index would help.
    is_part: bool = False

    def and_then(self, later: "Binding") -> "Binding":
        """This binding after a second place was found equal to it."""
        kept = later if later.spelt else self
        return kept._replace(
            places=(*later.places, *self.places) if later.spelt else (*self.places, *later.places),
            is_url=self.is_url or later.is_url,
            ranges=self.ranges or later.ranges,
        )


class Scope:
    """Goals are added to a scope in the order that they will run."""

    def __init__(self, spelt: Collection[Var], proving: bool) -> None:
        self.spelt = spelt
        self.proving = proving
        self.goals: list[Prolog] = []
        self.bindings: dict[str, Binding] = {}
        #: For a proof: a term for each row read and each place matched.
        self.evidence: list[Prolog] = []

    def inner(self, hide: Collection[str] = ()) -> "Scope":
        """A scope for goals inside a control construct, which sees this one's variables."""
        scope = Scope(self.spelt, self.proving)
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
        if earlier := self.bindings.get(var.name):
            self.add("same", earlier.value, binding.value)
            binding = earlier.and_then(binding)
        self.bindings[var.name] = binding

    def place(self, name: str) -> Prolog:
        """The place that a variable's value is from."""
        return self.bindings[name].places[0]
