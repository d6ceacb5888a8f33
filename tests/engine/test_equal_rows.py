"""A question has a row for each place, and one place answers once."""

import pytest

import htmlqs
from htmlqs.compiler.emit import clauses
from htmlqs.errors import LimitError

LEDGER = "<table><tr><th>Item<th>Price<tr><td>tea<td>3<tr><td>tea<td>3<tr><td>bun<td>2</table>"
ROWS = "{*{Item=>$I, Price=>$_P}}"


def column(rows):
    return [value for row in rows for value in row.values()]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (ROWS, ["tea", "tea", "bun"]),
        (f"{ROWS}, distinct()", ["tea", "bun"]),
        (f"{ROWS}, limit(2)", ["tea", "tea"]),
        (f"{ROWS}, distinct(), limit(2)", ["tea", "bun"]),
        (f"{ROWS}, order($_P)", ["bun", "tea", "tea"]),
        ("{*Price=>$_P}, $N = $_P * 2", [6, 6, 4]),
        ("{*Item=>$I, *Price=>$_P}", ["tea", "tea", "bun"]),
        ("{*Price=>$_P, *Item=>$I}", ["tea", "tea", "bun"]),
        ("({*Item=>$I} ; {*{Item=>$I}})", ["tea", "tea", "bun"]),
        ("{*{*Item=>$I}}", ["tea", "tea", "bun"]),
        ("{*Item=>$_I}, $N = count($_I)", [3]),
        ("items : {$I} :- {*Item=>$I}. ?- items : {$I}", ["tea", "bun"]),
        ("$X in [a, a, b]", ["a", "a", "b"]),
        ("($X = a ; $X = a ; $X = b)", ["a", "b"]),
    ],
)
def test_rows_go_by_place(ask, query, expected):
    assert column(ask(query, ledger=LEDGER)) == expected


@pytest.mark.parametrize(
    "reading", ["$_V : {Title=>$T}", "$T = title($_V)", "main($_V) : {*Fare=>$T}"]
)
def test_a_page_that_two_links_lead_to_answers_once(ask, reading):
    index = '<ul><li><a href="b.html">one</a><li><a href="b.html#end">two</a></ul>'
    found = ask(
        f"index.html : {{*<$_V>}}, {reading}", index=index, b="<title>B</title><p><b>Fare:</b> B"
    )
    assert column(found) == ["B"]


def test_a_spanning_cell_is_one_place(ask, tmp_path):
    orders = """<table><tr><th>Item<th>Post<th>Tax<tr><td>tea<td rowspan=2>5<td>1
    <tr><td>bun<td>1<tr><td>jam<td colspan=2>5</table>"""
    assert column(ask("{*Post=>$P}", orders=orders)) == ["5", "5"]
    assert column(ask("{*Post=>$_P}, $N = position($_P)")) == [2, 2]
    assert column(ask("{*{Item=>jam, $_H=>$_V}}, $T = sum($_V)")) == [5]
    assert column(ask("{*{Item=>$I, Post=>5}}")) == ["tea", "bun", "jam"]
    assert [len(proof.steps) for proof in htmlqs.connect().why("{*Post=>$P}", [tmp_path])] == [1, 1]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("Select L.Anchor Where D contains Link L", ["x", "x"]),
        ("Select Distinct L.Anchor Where D contains Link L", ["x"]),
        ("Select D.Title Where D contains Link L", ["T"]),
        ("Select D.Title", ["T", "T"]),
        ("Select D.Title Order by D.URL Limit 2", ["T", "T"]),
    ],
)
def test_wql_has_a_row_for_each_object(tmp_path, query, expected):
    (tmp_path / "a.html").write_text(
        "<title>T</title><p><a href=b.html>x</a><p><a href=b.html>x</a>"
    )
    (tmp_path / "b.html").write_text("<title>T</title>")
    assert column(htmlqs.wql(query, [tmp_path])) == expected


def test_each_equal_row_has_its_own_proof(tmp_path):
    (tmp_path / "a.html").write_text(LEDGER)
    with htmlqs.connect() as db:
        proofs = db.why("{*Item=>$I}", [tmp_path])
        second = db.why("{*Item=>$I}", [tmp_path], row=1)
    paths = [seen.path for proof in proofs for seen in proof.steps[0].seen]
    assert len(paths) == len(set(paths)) == 3
    assert second == [proofs[1]]


@pytest.mark.parametrize(
    ("rule", "total", "noted"),
    [
        ("[$I, $P] :- {*{Item=>$I, Price=>$P}}", 5, True),
        ("[$I, $P] :- {*{Item=>$I, Price=>$P}}, distinct()", 5, False),
        ("[$N, $P] :- {*$R@{Price=>$P, Item=>$}}, $N = position($R)", 8, False),
        ("[$I, $P] :- {*{Item=>$I, Price=>$P}}, $P < 3", 2, False),
    ],
)
def test_a_sum_over_a_head_says_that_it_merged_rows(ask, rule, total, noted):
    query = (
        f"line : {rule}. again : [$A, $B] :- line : [$A, $B]. ?- again : [$, $_P], $S = sum($_P)"
    )
    assert ask(query, ledger=LEDGER) == [{"S": total}]
    assert [note.startswith("line is a set, so 1 row") for note in ask.notes] == [True] * noted


@pytest.mark.parametrize(
    ("html", "query", "expected"),
    [
        (
            "<ul><li><a href=a.pdf>Monday 4</a><li>Monday 8</ul>",
            "*$_X@~Monday",
            ["Monday 4", "Monday 8"],
        ),
        ("<p>On <a href=a.pdf>Monday 4</a> at noon", "*$_X@~Monday", ["Monday 4"]),
        ("<p>Monday 4, see <a href=a.pdf>this</a>", "*$_X@~Monday", ["Monday 4, see this"]),
        ("<p><b>Date:</b> Monday 4", "*$_X@~Monday", ["Monday 4"]),
        ("<p><b>Date:</b> Monday 4", "*$_X@~Date", ["Date: Monday 4"]),
        ("<p><b>Date:</b> Monday 4", "*$_X@Date", ["Date: Monday 4"]),
        ("<p><a href=a.pdf>Dover</a><p>Calais", "*$_X@Dover", ["Dover"]),
        ("<h2>Ports</h2><p><a href=a>Dover</a><p>Rye", "Ports=>{*$_X}", ["Dover", "Rye"]),
        ("<p><b>Size:</b> 9 seats", '*~"$_X seats"', ["9"]),
        ("<p><b>Near:</b> Ely 5 km, Rye 9 km", "Near=>{$_X@~km}", ["Ely 5 km", "Rye 9 km"]),
        ("<p><b>Near:</b> Ely 5 km, Rye 9 km", 'Near=>{~"Ely $_X"}', ["5 km"]),
        ("<p><b>Near:</b> Ely 5 km, Rye 9 km", 'Near=>{$_X@~"km, Rye"}', ["Ely 5 km, Rye 9 km"]),
        ("<p><b>Near:</b> Ely is near.", "Near=>{$_X@~Ely}", ["Ely is near."]),
        ("<p><b>Near:</b> <a href=e>Ely</a> 5 km, Rye", "Near=>{$_X@Ely}", ["Ely"]),
        (
            "<p><b>Near:</b> <a href=e>Ely Bay</a>, Rye Bay",
            "Near=>{$_X@~Bay}",
            ["Ely Bay", "Rye Bay"],
        ),
    ],
)
def test_one_place_answers_once(ask, html, query, expected):
    assert sorted(column(ask(f"{{{query}}}, $T = text($_X)", page=html))) == sorted(expected)


def test_it_does_when_the_words_come_from_another_condition(ask):
    html = "<ul>" + "".join(f"<li><a href=x>{day} 4</a>" for day in ("a", "b", "c", "d")) + "</ul>"
    found = ask("$_W in [a, b, c, d], {*$_X@~$_W}, $T = text($_X)", page=html)
    assert column(found) == ["a 4", "b 4", "c 4", "d 4"]


@pytest.mark.parametrize(
    "query",
    [
        "{*Item=>$I, *Price=>$P}",
        "{*Item=>$I, *Price=>$P}, $I != $P, order($P), limit(2)",
        "{*Item=>$_I, *Price=>$P}, $N = count($_I)",
        "pairs : [$I, $P] :- {*Item=>$I, *Price=>$P}",
    ],
)
def test_a_cross_product_stops_and_shows_how_to_keep_rows_together(ask, monkeypatch, query):
    monkeypatch.setattr(clauses, "MOST_ROWS", 8)
    with pytest.raises(LimitError, match=r"\{\*\{Item=>\$_?I, Price=>\$P\}\}"):
        ask(query, ledger=LEDGER)


def test_a_product_is_limited_by_the_page_and_a_limit_raises_it(ask, monkeypatch):
    monkeypatch.setattr(clauses, "MOST_ROWS", 9)
    assert len(ask("{*Item=>$I, *Price=>$P}", one=LEDGER, other=LEDGER)) == 18
    monkeypatch.setattr(clauses, "MOST_ROWS", 2)
    assert len(ask("{*Item=>$I, *Price=>$P}, limit(100)")) == 18
    assert len(ask("one.html : {*Price=>$A, *Price=>$B}, $A >= $B")) == 7
