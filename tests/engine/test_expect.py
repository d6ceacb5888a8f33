"""`expect(…)` never filters, and reports the rows that break it."""

import pytest

import htmlqs
from htmlqs.errors import QueryError
from htmlqs.languages.htmlql import parse
from tests.servers import Reply, Site

FLEET = """<title>Fleet</title><p><b>Ships:</b> 3<table><tr><th>Ship<th>Cars
<tr><td>Tern<td>40<tr><td>Gull<td>0<tr><td>Skua<td>90</table>"""
ROWS = "{*{Ship=>$S, Cars=>$C}}"


@pytest.fixture
def run(tmp_path):
    def outcome(query, html=FLEET):
        (tmp_path / "fleet.html").write_text(html)
        with htmlqs.connect() as db, db.session(tmp_path) as session:
            return session.run(parse(query))

    return outcome


@pytest.mark.parametrize(
    ("check", "failed"),
    [
        ("$C >= 0", []),
        ("$C > 0", [1]),
        ("$C > 0, $S != Skua", [2]),
        ("$C > 0 ; $S == Gull", []),
        ("$C > 0, 0.6", []),
        ("$C > 0, 70%", [1]),
        ("$S", []),
        ("$S, number($C)", []),
        ("number($S)", [3]),
        ("{*Ships=>$}", []),
        ("!{Title=>Fleet}", [3]),
        ("count($S) == 3", []),
        ("count($S) > 3", [None]),
        ("sum($C) == 130, count(distinct $S) == 3", []),
        ("$C <= 2 * avg($C)", [None]),
    ],
)
def test_the_rows_stay(run, check, failed):
    outcome = run(f"{ROWS}, expect({check})")
    assert len(outcome.results[0].rows) == 3
    assert [each.failed for each in outcome.broken] == failed


def test_the_report_names_the_expectation_the_rows_and_the_pages(run, tmp_path):
    page = (tmp_path / "fleet.html").as_uri()
    row, result = run(f"{ROWS}, expect($C >\n 0), expect(count($S) >= 5)").broken
    assert str(row) == f"expect($C > 0) failed for 1 of 3 rows:\n  S is 'Gull', C is '0' on {page}"
    assert (
        str(result) == f"expect(count($S) >= 5) failed for the result:\n  count($S) is 3 on {page}"
    )


def test_only_the_first_few_rows_are_named(run):
    (found,) = run(
        f"{ROWS}, expect($C < 0)", "<table><tr><th>Ship<th>Cars" + "<tr><td>a<td>1" * 9
    ).broken
    assert (found.failed, len(found.examples)) == (9, 5)
    assert str(found).endswith("and 4 more")


@pytest.mark.parametrize("query", [ROWS, f"ships : {{$S}} :- {ROWS}"])
def test_a_login_page_has_no_rows_and_breaks_a_count(run, query):
    outcome = run(f"{query}, expect(count($S) > 0), expect($C > 0)", "<title>Sign in</title>")
    assert [each.expectation for each in outcome.broken] == ["expect(count($S) > 0)"]


@pytest.mark.parametrize(
    ("query", "holds"),
    [
        (f"{ROWS}, {{*Ships=>$_N}}, expect(count($S) == $_N)", True),
        (f"{ROWS}, order($C, desc), limit(2), expect($C > 0), expect(count($S) == 2)", True),
        (f"{ROWS}, optional({{*Tonnage=>$T}}), expect($T)", False),
        ("{*Cars=>$_C}, $T = sum($_C), expect($T == 130), expect(count($T) == 1)", True),
        ("expect({*Tonnage=>$})", False),
        (f"s : {{$S}} :- {ROWS}, expect($C > 0). ?- {{*Nothing=>$X}}, s : {{$X}}", False),
        ("n : {1}. n : {$B} :- n : {$A}, $A < 3, $B = $A + 1, expect(max($B) == 3)", True),
    ],
)
def test_with_the_rest_of_the_language(run, query, holds):
    assert (not run(query).broken) == holds


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (f"{ROWS}, optional(expect($C > 0))", "belong to the whole rule"),
        (f"{ROWS}, expect($C, 80)", "from 0 to 1"),
        (f"{ROWS}, expect($Cars > 0)", "nothing binds \\$Cars"),
        (f"{ROWS}, expect(count($X) > 0)", "nothing binds \\$X"),
        (f"{ROWS}, expect(max(count($S)) > 0)", "inside another"),
        (f"{ROWS}, distinct($S)", "takes nothing"),
    ],
)
def test_mistakes(run, query, message):
    with pytest.raises(QueryError, match=message):
        run(query)


def test_several_ways_are_tried_in_turn_and_the_row_stays(ask):
    query = """$_P : {}, $A = one(css($_P, "i"), number(x), css($_P, "li")),
        % A comment between conditions.
        $B = all(css($_P, "i"),
            % And one between arguments.
            css($_P, "li")),
        $C = all(css($_P, "b")), $D = one(css($_P, "i")), $E = coalesce(number(x), 5, 1 / 0)"""
    found = ask(query, page="<ul><li>egg<li> <li><b>oil</b><li>egg</ul>")
    assert found == [{"A": "egg", "B": ["egg", "oil", "egg"], "C": ["oil"], "D": None, "E": 5}]


def test_an_unread_page_breaks_nothing_and_is_not_taken_for_empty():
    pages = {
        "/": '<p><a href="/a">a</a><p><a href="/b">b</a>',
        "/a": "<h1>A</h1>",
        "/b": Reply(status=403),
    }
    with Site(pages) as site:
        checked = htmlqs.query("{*$L<$_U>}, expect($_U : {*A})", [site.url], partial=True)
        found = htmlqs.query('{*<$_U>}, $H = one(css($_U, "h1"), none)', [site.url], partial=True)
    assert [row["L"] for row in checked] == ["a", "b"] and list(checked.unknown) == [site.at("b")]
    assert list(found) == [{"H": "A"}]


def test_a_threshold_that_is_set_from_outside_gets_no_column(ask):
    found = ask("{*Ship=>$S}, expect(count($S) >= $Least)", {"Least": 3}, fleet=FLEET)
    assert found == [{"S": "Tern"}, {"S": "Gull"}, {"S": "Skua"}]
