"""`expect(…)`, as goals that test each row and never drop one.

An expectation that holds an aggregate is about the whole result. Each row then only leaves its
inputs, and a clause of `checked/0` tests them once the rows are all found.
"""

from collections.abc import Callable, Mapping

from htmlqs.compiler.analyse.binding import sources
from htmlqs.compiler.analyse.strata import Head
from htmlqs.compiler.emit.conditions import BodyWriter
from htmlqs.compiler.emit.context import Expectation
from htmlqs.compiler.emit.expressions import compute
from htmlqs.compiler.emit.reads import row_of
from htmlqs.compiler.emit.scope import Binding, Scope
from htmlqs.compiler.goals import Compound, Goals, Prolog, Results, Variable, once
from htmlqs.compiler.nodes import Fault, Steps
from htmlqs.facts.terms import term as prolog_text
from htmlqs.rules.form import Const, Expect, Match, Node, Term, Total, Var, rewrite, variables, walk


def expect_of_row(
    step: Expect, writer: BodyWriter, body: Steps, shown: Mapping[str, Prolog], key: Prolog
) -> Expectation:
    """Add the goal that tests one row. `shown` are its columns, and `key` tells it from others."""
    scope = writer.scope
    number = writer.context.number_of(step)
    tested = (name for name in variables(step) if name in scope.bindings)
    pages = sources((*body, step))
    values = {**shown, **{n: scope.bindings[n].value for n in tested if n not in pages}}
    opened: list[Prolog] = [scope.bindings[n].value for n in sorted(pages & scope.bindings.keys())]
    given: list[object] = [match.source for match in body if isinstance(match, Match)]
    opened += [prolog_text(page.value) for page in given if isinstance(page, Const)]
    goals = Goals(writer.inside(step.body, eager=False, denying=True).goals)
    scope.add("expected", str(number), key, list(values.values()), opened, goals)
    return Expectation(number, writer.context.written(step), step.share, tuple(values), False, [])


def expect_of_result(
    step: Expect, writer: BodyWriter, key_of: Callable[[Term], Prolog]
) -> Expectation:
    """Add the goal that keeps one row's inputs. `key_of` tells an aggregate's matches apart."""
    scope, context = writer.scope, writer.context
    number = context.number_of(step)
    totals: dict[str, Total] = {}

    def lift(node: Node) -> Node:
        if not isinstance(node, Total):
            return node
        if totals.keys() & variables(node.arg):
            raise Fault("an aggregate cannot stand inside another", node.span)
        totals[name := context.written(node)] = node
        return Var(name, node.span)

    body = rewrite(step.body, lift)
    free = [name for name in variables(body) if name in scope.bindings]
    kept: list[Prolog] = [scope.bindings[name].value for name in free]
    for total in totals.values():
        value = compute(total.arg, scope)
        kept += [value, value if total.distinct else key_of(total.arg)]
    scope.add("tally", str(number), kept)

    later = Scope(scope.spelt, proving=False, placing=False)
    taken: list[Prolog] = [Variable(name) for name in free]
    later.bindings = {name: Binding(v, ("[]",)) for name, v in zip(free, taken, strict=True)}
    specs: list[Prolog] = []
    for name, total in totals.items():
        value, key, result = Variable("Value"), Variable("Key"), Variable(total.name)
        taken += [value, key]
        specs.append(Compound("aggregate", total.name, value, key, [], result))
        later.bindings[name] = Binding(result, ("[]",))
    inputs = [Compound("tallied", str(number), taken)]
    later.add("aggregated", specs, Results(inputs), Goals(inputs))
    values = later.values()
    goals = BodyWriter(context, later, writer.gaps).inside(body, eager=False, denying=True).goals
    later.add("expected", str(number), [*values.values()], [*values.values()], [], Goals(goals))
    return Expectation(number, context.written(step), step.share, tuple(values), True, later.goals)


def is_of_result(step: Expect) -> bool:
    return any(isinstance(node, Total) for node in walk(step))


def completed(head: Head) -> Prolog:
    """A goal that finds all of a head's rows, in case no other rule came to read them."""
    return Compound("ignore", Goals([once([Compound("rows", row_of(head))])]))
