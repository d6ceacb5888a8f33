"""A body's conditions, as goals.

`$F < 40` becomes a call of `compares/4`, and `!`, `;`, `optional` and `first` become Prolog's
control constructs. Before a condition opens pages, they are announced, so that many are fetched at
once.
"""

from collections.abc import Callable, Sequence

from htmlqs.compiler.analyse.binding import (
    gives,
    gives_elements,
    is_user_call,
    joined,
    only_for_markup,
    opened,
    pictured,
)
from htmlqs.compiler.analyse.resolve import opens_page
from htmlqs.compiler.emit.expressions import call_user
from htmlqs.compiler.emit.matches import MatchWriter
from htmlqs.compiler.emit.scope import Binding, Scope
from htmlqs.compiler.goals import (
    Choice,
    Compound,
    Goals,
    IfUsed,
    Prolog,
    Results,
    Variable,
    negation,
    once,
)
from htmlqs.compiler.nodes import Fault, Read, Scan, Step, Steps, bodies
from htmlqs.compiler.rewrite.join_order import arrange
from htmlqs.facts.terms import quote
from htmlqs.rules.form import (
    Bind,
    Call,
    Compare,
    Either,
    Expect,
    First,
    Holds,
    Limit,
    Match,
    Member,
    Not,
    Optional,
    Order,
    Term,
    Var,
    variables,
    walk,
)
from htmlqs.rules.functions import FUNCTIONS


class BodyWriter(MatchWriter):
    """Adds the goals of conditions, already in order, to a scope."""

    def write(self, steps: Sequence[Step], later: Sequence[Step] = ()) -> None:
        for number, step in enumerate(steps):
            self._announce(step)
            self._step(step, [*steps[number + 1 :], *later], [*steps, *later])

    def first_opened(self, step: Step, find: Callable[[Step], list[Var]] = opened) -> list[str]:
        """The bound variables whose pages a condition opens before it tests anything else."""
        names = [var.name for var in find(step)]
        for body in bodies(step):
            for first in arrange(body, self.scope.bindings.keys(), self.scope.spelt)[:1]:
                names += self.first_opened(first, find)
        return [name for name in dict.fromkeys(names) if self._is_fetched(name, step)]

    def _is_fetched(self, name: str, step: Step) -> bool:
        """False for a page that is among the sources, and for an element that is only read."""
        binding = self.scope.bindings.get(name)
        if binding is None or binding.ranges:
            return False
        return not (binding.is_element and only_for_markup(name, step))

    def page_in(self, name: str, step: Step) -> Prolog:
        """What a condition opens of a variable. If that may be an element, a goal leaves it out."""
        binding = self.scope.bindings[name]
        value = self._handle(name) or binding.value
        if binding.is_url or not only_for_markup(name, step):
            return value
        return self.scope.new("Page", "unless_element", value)

    def _announce(self, step: Step) -> None:
        modes = dict.fromkeys(() if self.cycle else self.first_opened(step, pictured), "picture")
        modes |= dict.fromkeys(self.first_opened(step), "follow" if self.cycle else "open")
        for name, mode in modes.items():
            if name not in self.announced and self.repeats and self.eager and self.scope.goals:
                source, goals = self.page_in(name, step), self.scope.goals
                self.scope.goals = [Compound("ahead", mode, source, Results(goals), Goals(goals))]
            self.announced.add(name)

    def _step(self, step: Step, later: Sequence[Step], every: Sequence[Step]) -> None:
        scope = self.scope
        if self.cycle:
            for var in opened(step):
                if self._is_fetched(var.name, step):
                    scope.add("within_scope", self.page_in(var.name, step))
        if not bodies(step):
            self.gaps.before(step, scope)
        elif isinstance(step, Not | Optional) and not scope.denying:
            scope.goals += self.gaps.keep(scope.values())
        match step:
            case Match() | Scan() | Read():
                self._generate(step, later, every)
            case Compare():
                self._compare(step)
            case Bind():
                self._bind(step)
            case Member():
                self._member(step)
            case Holds():
                self._holds(step.call, is_user_call(step))
            case Not() if not isinstance(step, Expect):
                self._not(step)
            case First() | Optional():
                self._first_or_optional(step)
            case Either():
                self._either(step)
            case _:
                kinds = (
                    "order and limit" if isinstance(step, Order | Limit) else "distinct and expect"
                )
                raise Fault(f"{kinds} belong to the whole rule, outside brackets", step.span)
        self.gaps.after(step, scope)

    def _compare(self, step: Compare) -> None:
        """A value that many rows share goes by its handle, in case it is large."""
        scope, terms = self.scope, (step.left, step.right)
        sides = [*map(self.value, terms)]
        handles = [self._handle(term.name) if isinstance(term, Var) else None for term in terms]
        if any(handles) and all(map(variables, terms)):
            given = [handle or side for handle, side in zip(handles, sides, strict=True)]
            sides = [Variable("Left"), Variable("Right")]
            scope.add("comparands", *given, *sides)
        site = [] if step.op in ("===", "!==") else [str(next(self.context.indexes))]
        scope.add("compares", quote(step.op), *sides, *site)

    def _not(self, step: Not) -> None:
        scope = self.scope
        if read := self.gaps.lone_read(step, scope):
            writer = self._inner_writer(eager=False)
            writer._generate(read, (), (read,))
            scope.goals.append(negation(writer.scope.goals))
            self.gaps.deny(read, scope)
            return
        goals = self.inside(step.body, eager=False, denying=True).goals
        scope.goals.append(
            Compound("none", Goals(goals)) if self._is_unsure(step) else negation(goals)
        )

    def _is_unsure(self, step: Not | Optional) -> bool:
        """True if the conditions inside may fail for want of a page."""
        return self.context.incomplete.may_miss(step) or any(
            n in self.gaps.sets for n in variables(step)
        )

    def _bind(self, step: Bind) -> None:
        value = self.value(step.value, step.var.name)
        self._cite_page(step.value, value)
        is_part = isinstance(step.value, Call) and step.value.name not in ("url", "page")
        binding = Binding(value, (self._origin(step.value),), is_part=is_part)
        self.scope.bind(step.var, binding._replace(is_element=gives_elements(step.value)))

    def _cite_page(self, term: Term, value: Prolog) -> None:
        """For a proof: the page that a value was computed from, and the call that opened it."""
        if not self.scope.proving:
            return
        for call in (node for node in walk(term) if isinstance(node, Call) and opens_page(node)):
            if isinstance(page := call.args[0], Var):
                source = self.scope.bindings[page.name].value
                written = quote(self.context.written(call))
                self.scope.evidence.append(Compound("opened", source, written, value))

    def _holds(self, call: Call, by_user: bool) -> None:
        scope = self.scope
        match call:
            case Call("subset", (part, Var(name))) if not by_user and (held := self._handle(name)):
                scope.add("subset_of_held", self.value(part), held)
                return
        if not by_user:
            scope.add(FUNCTIONS[call.name].predicate, *map(self.value, call.args))
            return
        new = [arg for arg in call.args if isinstance(arg, Var) and arg.name not in scope.bindings]
        outputs = {var: Variable(var.name) for var in new}
        args = [outputs[arg] if arg in outputs else self.value(arg) for arg in call.args]
        call_user(call.name, args, list(outputs.values()), scope)
        for var, value in outputs.items():
            if self.cycle:
                scope.add("computed", value)
            scope.bind(var, Binding(value, ([Compound(call.name, *args)],)))
            self._multiplied(each.name for each in outputs)

    def _inner_writer(self, eager: bool) -> "BodyWriter":
        writer = BodyWriter(self.context, self.scope.inner(), self.gaps, self.cycle, self.repeats)
        writer.eager = eager
        writer.fresh = self.fresh
        writer.lasting = set(self.lasting)
        return writer

    def inside(self, body: Steps, eager: bool, denying: bool = False) -> Scope:
        """The goals and variables of a body in brackets."""
        writer = self._inner_writer(eager)
        writer.scope.denying |= denying
        writer.write(arrange(body, self.scope.bindings.keys(), self.scope.spelt))
        return writer.scope

    def _first_or_optional(self, step: First | Optional) -> None:
        scope = self.scope
        is_optional = isinstance(step, Optional)
        inner = self.inside(step.body, eager=is_optional, denying=is_optional)
        new = {name: b for name, b in inner.bindings.items() if name not in scope.bindings}
        if isinstance(step, First):
            scope.goals.append(once(inner.goals))
            scope.bindings |= new
            scope.evidence += inner.evidence
            return
        # Where the conditions do not hold, only a variable can be left empty.
        for name, binding in new.items():
            value = _in_variable(binding.value, name, inner)
            places = tuple(_in_variable(place, "Place", inner) for place in binding.places)
            scope.bindings[name] = Binding(value, places, binding.spelt)
        if inner.local_joins:
            scope.local_joins.append(_in_variable(inner.local_joins, "Joins", inner))
        if inner.evidence:
            scope.evidence.append(_in_variable(inner.evidence, "Evidence", inner))
        otherwise = [Compound("empty", Results(inner.goals))]
        if step.strict and self._is_unsure(step):
            otherwise.append(Compound("misses", scope.new("Misses", "misses")))
        scope.goals.append(Choice(["*->", ";"], inner.goals, ["true"], otherwise))
        self._multiplied(new)

    def _either(self, step: Either) -> None:
        scope = self.scope
        sides = [self.inside(branch, eager=self.eager) for branch in step.branches]

        def on_each_side(hint: str, terms: list[Prolog]) -> Variable:
            variable = Variable(hint)
            for side, term in zip(sides, terms, strict=True):
                side.goals.append(IfUsed("=", term, variable))
            return variable

        merged: dict[str, Binding] = {}
        for name in sorted(gives(step)):
            found = [side.bindings[name] for side in sides]
            merged[name] = Binding(
                on_each_side(name, [binding.value for binding in found]),
                (on_each_side("Place", [binding.places[0] for binding in found]),),
                spelt=any(binding.spelt for binding in found),
                is_url=all(binding.is_url for binding in found),
                ranges=all(binding.ranges for binding in found),
                from_sides=True,
            )
        joins: list[Prolog] = [
            [*side.local_joins, *side.places(joined(branch) - scope.bindings.keys() - gives(step))]
            for side, branch in zip(sides, step.branches, strict=True)
        ]
        if any(joins):
            scope.local_joins.append(on_each_side("Joins", joins))
        if scope.proving:
            scope.evidence.append(on_each_side("Evidence", [side.evidence for side in sides]))
        choice = Choice([";"] * (len(sides) - 1), *(side.goals for side in sides))
        scope.goals.append(choice if merged else once([choice]))
        for name, binding in merged.items():
            earlier = scope.bindings.get(name)
            scope.bindings[name] = earlier.and_then(binding) if earlier else binding
            self._multiplied(merged)


def _in_variable(term: Prolog, hint: str, scope: Scope) -> Variable:
    variable = Variable(hint)
    scope.goals.append(IfUsed("=", term, variable))
    return variable
