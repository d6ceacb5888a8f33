"""`count`, `sum` and the other aggregates of a rule.

In `{*{Port=>$P, Fare=>$_F}}, $T = sum($_F), $T > 50`, the match runs first, then the sum is taken
for each `$P`, and then the two conditions that read it run. `aggregated/3` does the grouping.
"""

from collections.abc import Sequence

from htmlqs.compiler.analyse.binding import gives, gives_all
from htmlqs.compiler.emit.conditions import BodyWriter
from htmlqs.compiler.emit.expressions import compute
from htmlqs.compiler.emit.places import counted_at
from htmlqs.compiler.emit.scope import Binding
from htmlqs.compiler.goals import Compound, Goals, Prolog, Results, Variable
from htmlqs.compiler.nodes import Fault, Step, Steps, nested
from htmlqs.compiler.rewrite.join_order import arrange
from htmlqs.compiler.shapes import Column, Shape, row_shape, visible_columns
from htmlqs.rules.form import (
    Aggregate,
    Bind,
    Const,
    Node,
    Order,
    Term,
    Tree,
    TupleTerm,
    Var,
    rewrite,
    variables,
    walk,
)


class Grouping:
    """A rule with a variable in the place of each aggregate."""

    def __init__(
        self, shape: Shape, leaves: Sequence[Term], orders: Sequence[Order], body: Steps
    ) -> None:
        self._shape = shape
        self._columns = {n.number: n for n in walk(shape) if isinstance(n, Column)}
        #: By its variable's name: each aggregate, and the head's column that it stands in, if any.
        self._found: dict[str, tuple[Aggregate, Column | None]] = {}
        self._leaves = [self._lift(leaf, self._columns[n]) for n, leaf in enumerate(leaves)]
        self.orders = [self._lift(order) for order in orders]
        #: The conditions that the aggregates run over, and those that read their results.
        self.before, self._after = _divide(tuple(map(self._lift, body)), set(self._found))
        local = gives_all(tuple(nested(self._after))) - gives_all(self.before)
        for node, _ in self._found.values():
            if name := next((each for each in variables(node.arg) if each in local), None):
                message = f"an aggregate runs over the whole rule, so bind ${name} outside brackets"
                raise Fault(message, node.span)

    def _lift(self, tree: Tree, column: Column | None = None) -> Tree:
        def change(node: Node) -> Node:
            if not isinstance(node, Aggregate):
                return node
            if self._found.keys() & set(variables(node.arg)):
                raise Fault("an aggregate cannot stand inside another; use two rules", node.span)
            name = f"_{node.name}{len(self._found) + 1}"
            self._found[name] = (node, column)
            return Var(name, node.span)

        return rewrite(tree, change) if any(isinstance(n, Aggregate) for n in walk(tree)) else tree

    def write(self, writer: BodyWriter) -> list[Term]:
        """Once `before` is written, add the rest. Gives the terms of the head's columns."""
        scope, leaves = writer.scope, self._leaves
        writer.gaps.before(TupleTerm((*leaves, *(node for node, _ in self._found.values()))), scope)
        # Computed columns group by their values, so they are computed first.
        for number, leaf in enumerate(leaves):
            if not isinstance(leaf, Var | Const) and set(variables(leaf)) <= scope.bindings.keys():
                leaves[number] = var = Var(f"_Column{number}", leaf.span)
                scope.bindings[var.name] = Binding(compute(leaf, scope), ("[]",))
        visible = visible_columns(self._shape)
        results = {name: Variable(node.name) for name, (node, _) in self._found.items()}
        specs: list[Prolog] = []
        for name, (node, column) in self._found.items():
            part = column or self._column_of(name) or row_shape(self._shape)
            outside = variables(tuple(leaves[number] for number in visible[part]))
            group = [scope.bindings[each].value for each in outside if each in scope.bindings]
            value = compute(node.arg, scope)
            place = value if node.distinct else counted_at(node.arg, self.before, scope)
            specs.append(Compound("aggregate", node.name, value, place, group, results[name]))
        if scope.evidence:
            evidence = Variable("Evidence")
            scope.add("=", evidence, scope.evidence)
            scope.evidence = [evidence]
        scope.goals = [Compound("aggregated", specs, Results(scope.goals), Goals(scope.goals))]
        for name, result in results.items():
            scope.bindings[name] = Binding(result, ("[]",))
        writer.repeats = True
        writer.write(arrange(self._after, scope.bindings.keys(), scope.spelt))
        return leaves

    def _column_of(self, name: str) -> Column | None:
        """The head's column that holds an aggregate of the body, as in `$N = count($X)`."""
        binds = (step for step in self._after if isinstance(step, Bind))
        holders = {step.var.name for step in binds if name in variables(step.value)}
        found = (n for n, leaf in enumerate(self._leaves) if holders & set(variables(leaf)))
        return self._columns.get(next(found, -1))


def _divide(body: Steps, results: set[str]) -> tuple[Steps, Steps]:
    """The conditions that do not depend on these variables, and those that do."""
    before = list(body)
    after: list[Step] = []
    while late := [step for step in before if results & set(variables(step))]:
        after += late
        before = [step for step in before if step not in late]
        results = results | (gives_all(tuple(late)) - {n for step in before for n in gives(step)})
    return tuple(before), tuple(step for step in body if step in after)
