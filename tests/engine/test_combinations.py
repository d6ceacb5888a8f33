"""Features that are simple alone, taken together."""

import pytest

import htmlqs
from htmlqs.errors import LimitError, QueryError
from tests.servers import Site

CHAIN = {
    "a": '<title>A</title><p><a href="b.html">Next</a>',
    "b": '<title>B</title><p>Fare: 5<p><a href="c.html">Next</a>',
    "c": "<title>C</title><p>Fare: 7",
}


def cells(rows):
    return [tuple(row.values()) for row in rows]


def test_a_link_that_an_optional_finds_is_opened(ask):
    start = "{Title=>$T}, optional({*Next<$_N>}), "
    assert cells(ask(start + "$_N : {Title=>$To}", **CHAIN)) == [("A", "B"), ("B", "C")]
    assert cells(ask(start + "$To = title($_N)")) == [("A", "B"), ("B", "C"), ("C", None)]
    assert ask("optional(a.html : {*Next<$_N>}), $To = title($_N)") == [{"To": "B"}]


def test_an_optional_that_says_more_about_a_page_drops_none(ask):
    rows = ask("$_U : {Title=>$T}, optional(a.html : {*$L<$_U>})", **CHAIN)
    assert cells(rows) == [("A", None), ("B", "Next"), ("C", None)]


@pytest.mark.parametrize("more", ["", ", order($V)"])
def test_an_optional_looks_for_a_page_that_fits(ask, more):
    rows = ask("$_U : {Title=>$T}, optional($V : {*<$_U>})" + more, **CHAIN)
    assert sorted(cells(rows)) == [("A", None), ("B", "a.html"), ("C", "b.html")]


def test_an_optional_joins_pages_by_a_value(ask):
    rows = ask("$T in [b, z], optional($V : {Title=>$T, Fare=>$F})", **CHAIN)
    assert cells(rows) == [("b", "b.html", "5"), ("z", None, None)]


def test_an_optional_alone_gives_every_page(ask):
    rows = ask("optional($U : {Fare=>$F})", **CHAIN)
    assert cells(rows) == [("a.html", None), ("b.html", "5"), ("c.html", "7")]


def test_a_tuple_alone_is_matched_against_the_page(ask):
    assert cells(ask("[Title=>$T, Fare=>$F, ...]", **CHAIN)) == [("B", "5"), ("C", "7")]


def test_membership_of_a_set_that_many_rows_share(ask):
    paid = "paid : {$T} :- {Title=>$T, Fare=>$}.\n"
    assert cells(ask(paid + "{Title=>$T}, paid : $_S, $T in $_S", **CHAIN)) == [("B",), ("C",)]
    assert cells(ask(paid + "paid : $_S, {Title=>$T}, !$T in $_S")) == [("A",)]
    rows = ask("{Title=>$T}, $T in $Names", params={"Names": ["c", "a", "A"]})
    assert rows == [{"T": "A"}, {"T": "C"}]


def test_an_address_may_touch_the_sign_that_binds_it(ask):
    assert ask("$_U=<b.html>, $_U : {Fare=>$F}", **CHAIN) == [{"F": "5"}]


def test_a_capture_ends_where_a_script_without_spaces_starts(ask):
    rows = ask('{~"$City都の$What"}', page="<p>東京都の天気</p>")
    assert rows == [{"City": "東京", "What": "天気"}]


@pytest.mark.parametrize("rule", ["n : [$X] :- n : $X", "n : $Y :- n : $X, $Y = [$X, b]"])
def test_a_rule_that_nests_for_ever_is_stopped(ask, rule):
    with pytest.raises(LimitError, match="500 levels of nesting"):
        ask("n : a.\n" + rule)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("{A=>$X}, optional({B=>$Y}), optional({C=>$Y})", r"two optionals bind \$Y"),
        ("({A=>$X} ; {B=>$Y})", r"nothing binds \$X on every side"),
        ("{A=>$X}, $N = sum(count($X))", "an aggregate cannot stand inside another"),
        ("{A=>$X}, optional({B=>$Y}, $N = count($Y))", r"bind \$Y outside brackets"),
        ("$T = title()", r"title is called as title\(url\)"),
        ("{A=>$X}, !(limit(1))", "order and limit belong to the whole rule"),
    ],
)
def test_what_has_no_one_meaning_is_refused(query, message):
    with pytest.raises(QueryError, match=message):
        htmlqs.explain(query)


@pytest.mark.parametrize("format", ["cm", "json", "jsonl"])
def test_a_saved_result_with_no_rows_gives_none(ask, tmp_path, format):
    page = tmp_path / "c.html"
    page.write_text(CHAIN["c"])
    htmlqs.query("{Port=>$P}", page, diagnose=False).save(tmp_path / f"none.{format}")
    assert ask(f"n : count($Row) :- none.{format} : {{$Row}}") == [0]


def test_one_saved_tuple_that_starts_with_a_link_is_one_row(ask, tmp_path):
    page = tmp_path / "b.html"
    page.write_text(CHAIN["b"])
    htmlqs.query("r : [$L, $F] :- {*$L@Next<>, Fare=>$F}", page).save(tmp_path / "one.jsonl")
    assert ask("one.jsonl : {[Next, $F]}") == [{"F": "5"}]


@pytest.mark.parametrize(
    "query",
    [
        '$_A in css($_U, "a"), $H = attr($_A, "id")',
        'found : {$A} :- $A in css($U, "a"). ?- found : {$_A}, $H = attr($_A, "id")',
    ],
)
def test_reading_an_element_does_not_fetch_its_link(query):
    with Site({"/": '<a id=x href="/a">a</a> <a id=y href="/b">b</a>'}) as site:
        assert [row["H"] for row in htmlqs.query(query, [site.at("")])] == ["x", "y"]
        assert not {"/a", "/b"} & set(site.hits)


@pytest.mark.parametrize(
    ("call", "numbers"),
    [
        ("1, 3", [1, 2, 3]),
        ("2, 2", [2]),
        ("3, 2", []),
        ("0, 50, 20", [0, 20, 40]),
        ("2, 1, -1", [2, 1]),
        ('1, "2"', [1, 2]),
        ("1, x", []),
    ],
)
def test_a_range_has_both_its_ends(ask, call, numbers):
    assert [row["N"] for row in ask(f"$N in range({call})")] == numbers


def test_a_range_without_end_is_refused(ask):
    with pytest.raises(LimitError, match="more than a million"):
        ask("$N in range(1, 1000000000000)")
    with pytest.raises(htmlqs.UsageError, match="cannot be 0"):
        ask("$N in range(1, 2, 0)")


def test_numbered_pages():
    with Site({f"/p/{n}": f"<title>Page {n}</title>" for n in (1, 2, 3)}) as site:
        query = (
            f'$_N in range(1, 4), $_U = url(concat("{site.at("p/")}", $_N)), $_U : {{Title=>$T}}'
        )
        assert [row["T"] for row in htmlqs.query(query)] == ["Page 1", "Page 2", "Page 3"]
