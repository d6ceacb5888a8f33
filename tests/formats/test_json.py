import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from htmlqs.formats.json import dumps
from htmlqs.formats.plain import plain
from htmlqs.model.objects import Attribute as A
from htmlqs.model.objects import Gathered, Link, List, Tuple, Url
from htmlqs.model.results import Bindings, Copy, Instances

DOVER = Link("Dover", "https://ferry.test/dover")
AS_LINK = {"label": "Dover", "url": "https://ferry.test/dover"}


@pytest.mark.parametrize(
    ("item", "value"),
    [
        ("007", "007"),
        (Url("https://ferry.test/"), "https://ferry.test/"),
        (None, None),
        (DOVER, AS_LINK),
        (A("Fare", "£32"), {"Fare": "£32"}),
        (A(DOVER, "£32"), {**AS_LINK, "value": "£32"}),
        (A(List([DOVER]), "£32"), {**AS_LINK, "value": "£32"}),
        (List([A("a", "1"), A("b", List(["2"]))]), {"a": "1", "b": "2"}),
        (List([A("a", "1"), A("a", "2")]), [{"a": "1"}, {"a": "2"}]),
        (List([A("a", "1"), "b"]), [{"a": "1"}, "b"]),
        (List([A("a", "1"), A(DOVER, "2")]), [{"a": "1"}, {**AS_LINK, "value": "2"}]),
        (List([List([A("a", "1")]), List([A("b", "2")])]), {"a": "1", "b": "2"}),
        (List([List(["one"])]), "one"),
        (List([]), []),
        (Gathered([]), []),
        (Gathered(["one"]), ["one"]),
        (Gathered([A("Kent", Gathered(["Dover"]))]), {"Kent": ["Dover"]}),
        (Gathered([List([A("a", "1"), A("b", "2")])]), [{"a": "1", "b": "2"}]),
        (Tuple(["one"]), ["one"]),
        (Tuple([A("a", "1"), A("b", "2")]), [{"a": "1"}, {"b": "2"}]),
    ],
)
def test_objects_map_to_json(item, value):
    assert plain(item) == value
    assert json.loads(dumps(plain(item))) == value


def test_numbers_are_exact():
    numbers = [Decimal("12345678901234567890.10"), Decimal("1E+3"), -7, 0.5, float("inf")]
    assert dumps(numbers) == "[12345678901234567890.10, 1000, -7, 0.5, null]"


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.recursive(
        st.none() | st.integers() | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
        max_leaves=8,
    )
)
def test_it_writes_what_the_standard_library_writes(value):
    assert dumps(value) == json.dumps(value, ensure_ascii=False)


def test_short_forms_are_keyed_by_variable(written):
    result = Bindings("answer", ("N", "100%"), [("Dover", "£32"), (DOVER, None)])
    assert written("jsonl", result).decode().splitlines()[0] == '{"N": "Dover", "100%": "£32"}'
    assert json.loads(written("json", result))[1] == {"N": AS_LINK, "100%": None}


def test_a_gathering_head_has_a_line_for_each_member(written):
    result = Instances("out", ("X",), ["a", "b"], True)
    assert written("jsonl", result) == b'"a"\n"b"\n'
    assert json.loads(written("json", result)) == ["a", "b"]


def test_gathered_attributes_are_one_object(written):
    result = Instances("out", ("Answer",), [A("Answer", Gathered(["a"]))], True)
    assert written("jsonl", result) == b'{"Answer": ["a"]}\n'
    assert json.loads(written("json", result)) == {"Answer": ["a"]}


def test_no_answers(written):
    result = Instances("out", ("X",), [], True)
    assert (written("json", result), written("jsonl", result)) == (b"[]\n", b"")


def test_several_heads_go_by_name(written):
    heads = Instances("a", ("X",), ["1"], True), Copy("b", "<p>é".encode())
    assert json.loads(written("json", *heads)) == {"a": ["1"], "b": ["<p>é"]}
    assert written("jsonl", *heads).decode() == '{"a": "1"}\n{"b": "<p>é"}\n'


def test_it_is_still_json_on_a_terminal(written):
    text = "\x1b[2J\x9b2J\udc80"
    assert json.loads(written("jsonl", Bindings("", ("T",), [(text,)]), terminal=True)) == {
        "T": text
    }
