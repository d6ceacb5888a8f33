import pytest

from htmlqs.formats.grid import Grid, cell_text, grid_of
from htmlqs.model.objects import Attribute as A
from htmlqs.model.objects import Gathered as G
from htmlqs.model.objects import Link, List, Tuple
from htmlqs.model.results import Instances


@pytest.mark.parametrize(
    ("columns", "rows", "laid_out"),
    [
        ("X", ["a", "b"], [["X"], ["a"], ["b"]]),
        ("N B", [], [["N", "B"]]),
        ("N B", [List([A("N", "n"), A("B", G(["a", "b"]))])], [["N", "B"], ["n", "a; b"]]),
        ("N B", [List([A("B", "b"), A("N", "n")])], [["N", "B"], ["n", "b"]]),
        ("U B", [List(["u", A("B", "b")])], [["U", "B"], ["u", "b"]]),
        ("A B", [Tuple(["a", None])], [["A", "B"], ["a", ""]]),
        ("Answer", [A("Answer", G(["a", "b"]))], [["Answer"], ["a"], ["b"]]),
        ("Answer", [A("Answer", G([List([A("P", "p"), A("Q", "q")])]))], [["P", "Q"], ["p", "q"]]),
        ("Answer", [A("Answer", G([Tuple(["a", "b"])]))], [["1", "2"], ["a", "b"]]),
        (
            "C",
            [A("Kent", G(["Dover", "Deal"])), A("Essex", "Harwich")],
            [["name", "value"], ["Kent", "Dover"], ["Kent", "Deal"], ["Essex", "Harwich"]],
        ),
        (
            "R",
            [List([A("a", "1"), A("b", "2")]), List([A("b", "3"), A("c", "4")])],
            [["a", "b", "c"], ["1", "2", ""], ["", "3", "4"]],
        ),
        ("Answer", [A("Answer", G([List(["a b", "c"])]))], [["1", "2"], ["a b", "c"]]),
        ("X", [Link("a", "https://a.test/")], [["label", "url"], ["a", "https://a.test/"]]),
        ("X", [A("a", "1"), "b"], [["X"], ["a: 1"], ["b"]]),
        (
            "X",
            [List([A("a", "1"), A("b", "2")], "a: 1, b: 2"), "c"],
            [["X"], ["a: 1, b: 2"], ["c"]],
        ),
    ],
)
def test_heads_become_columns(columns, rows, laid_out):
    grid = grid_of(Instances("out", tuple(columns.split()), rows, True))
    assert [list(grid.columns), *[list(map(cell_text, row)) for row in grid.rows]] == laid_out


def test_a_name_that_gathered_nothing_keeps_its_row():
    grid = grid_of(Instances("out", ("C",), [A("Kent", G([])), A("Essex", G(["Harwich"]))], True))
    assert grid.rows == [("Kent", None), ("Essex", "Harwich")]


def test_columns_can_be_told_apart():
    assert Grid(None, ["a", "a", "", "a.1"], []).unique_columns() == ["a", "a.1", "2", "a.1.1"]
    assert Grid(None, [], [["x", "y"]]).unique_columns() == ["0", "1"]
