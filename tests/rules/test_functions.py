"""The table of functions agrees with the Prolog that implements it."""

import subprocess

import pytest

from htmlqs.rules.functions import AGGREGATES, FUNCTIONS, OPERATORS


def solutions(root, goal):
    command = ["swipl", "-f", "none", "-g", goal, "-t", "halt", root / "prolog/runtime.pl"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def calls():
    """Each way to call a pure function: its predicate, how many arguments, and its row."""
    for function in [*FUNCTIONS.values(), *OPERATORS.values()]:
        for count in range(function.least, function.most + 1) if function.most else [1]:
            # The matcher answers position() of one argument.
            if function.kind in ("value", "test") and (function.name, count) != ("position", 1):
                yield function.predicate, count, function


def test_the_table_and_the_module_have_the_same_functions(root):
    goal = "module_property(htmlqs_runtime, exports(E)), forall(member(P, E), writeln(P))"
    exported = set(solutions(root, goal))
    registered = {f"{name}/{count + (row.kind == 'value')}" for name, count, row in calls()}
    assert registered <= exported
    assert {name for name in exported if name.startswith("fn_")} <= registered


def test_an_empty_argument_gives_an_empty_result(root):
    goals = []
    for name, count, row in calls():
        for place in range(count if row.kind == "value" else 0):
            arguments = ", ".join("no(value)" if i == place else "'1'" for i in range(count))
            goals.append(f"{name}({arguments}, R)" if row.most else f"{name}([{arguments}], R)")
    goal = f"forall(member(G, [{', '.join(goals)}]), (G -> writeln(R) ; writeln(G)))"
    assert solutions(root, goal) == ["no(value)"] * len(goals)


def test_every_aggregate_is_computed(root):
    goal = f"forall(member(N, {list(AGGREGATES)}), (aggregate_of(N, [2, 4, 6], R), writeln(R)))"
    expected = {"count": "3", "sum": "12", "avg": "4", "min": "2", "max": "6"}
    expected |= {"stddev": "2", "variance": "4", "cv": "1r2"}
    assert dict(zip(AGGREGATES, solutions(root, goal), strict=True)) == expected


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [("text", 1, 1), ("replace", 3, 3), ("split", 1, 2), ("concat", 1, None), ("css", 2, 2)],
)
def test_argument_counts_come_from_the_signature(name, least, most):
    assert (FUNCTIONS[name].least, FUNCTIONS[name].most) == (least, most)
