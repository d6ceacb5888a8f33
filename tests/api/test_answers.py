import pickle
from decimal import Decimal

import pytest

from htmlqs import Answers, PartialError, UsageError
from htmlqs.model.objects import Attribute, Gathered, Link, List, Tuple
from htmlqs.model.results import Bindings, Instances

FARES = Bindings("", ("N", "F"), [(Link("Dover", "https://a.test/"), Decimal("1.5")), ("007", 2)])


def test_rows_are_a_sequence_of_dicts():
    answers = Answers([FARES])
    first = {"N": {"label": "Dover", "url": "https://a.test/"}, "F": Decimal("1.5")}
    assert answers == list(answers) == [first, {"N": "007", "F": 2}]
    assert (len(answers), answers[0], answers[-1:]) == (2, first, [{"N": "007", "F": 2}])
    assert answers and not Answers([Bindings("", ("N",), [])])


@pytest.mark.parametrize(
    ("columns", "row", "as_dict"),
    [
        (("X",), "a", {"X": "a"}),
        (("A", "B"), Tuple(["a", "b"]), {"A": "a", "B": "b"}),
        (("Answer",), Attribute("Answer", Gathered(["a"])), {"Answer": ["a"]}),
        (("N", "F"), List([Attribute("N", "a"), Attribute("F", None)]), {"N": "a", "F": None}),
        (("U", "F"), List(["u", Attribute("F", "f")]), {"U": "u", "F": "f"}),
    ],
)
def test_every_row_of_a_head_is_a_dict(columns, row, as_dict):
    assert list(Answers([Instances("out", columns, [row], True)])) == [as_dict]


def test_of_several_heads_one_must_be_picked():
    answers = Answers([Instances(name, ("X",), [name], True) for name in "ab"])
    assert (answers.names, answers["b"]) == (["a", "b"], [{"X": "b"}])
    with pytest.raises(UsageError, match=r"answers\['a'\]"):
        list(answers)
    with pytest.raises(KeyError, match="a, b"):
        answers["c"]


def test_a_data_frame_keeps_texts_and_has_numbers():
    frame = Answers([FARES]).to_pandas()
    assert frame.to_dict("list") == {"N": ["Dover", "007"], "F": [1.5, 2.0]}
    assert frame["F"].dtype == float
    assert list(Answers([Bindings("", ("N",), [])]).to_pandas().columns) == ["N"]


def test_displays_are_short_inert_and_say_what_is_missing():
    rows = [(f"<b>{number}\x1b",) for number in range(60)]
    answers = Answers([Bindings("", ("N",), rows)], ["a <note>"], {"https://a.test/": "timed out"})
    for shown in (repr(answers), answers._repr_html_()):
        assert "10 more rows" in shown and "partial" in shown and "timed out" in shown
    assert "<b>" not in answers._repr_html_() and "<note>" not in answers._repr_html_()
    assert "\x1b" not in repr(answers)


def test_saving_goes_by_the_extension(tmp_path):
    Answers([FARES]).save(tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes() == Answers([FARES]).to_bytes("csv")
    assert (tmp_path / "a.csv").read_text() == "N,F\nDover,1.5\n007,2\n"


def test_a_partial_error_survives_a_trip_between_processes():
    error = pickle.loads(pickle.dumps(PartialError(Answers([FARES]), {"u": "timed out"})))
    assert len(error.result) == 2 and "u: timed out" in str(error)
