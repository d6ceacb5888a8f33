import pytest

SALES = """<h1>Sales</h1><h2>May</h2><table><tr><th>Shop<th>Item<th>Price
<tr><td>North<td>rope<td>$0.10<tr><td>North<td>tar<td>$0.10
<tr><td>South<td>rope<td>$0.70<tr><td>North<td>oar<td>$2</table>"""
ROW = "{*{Shop=>$S, Item=>$I, Price=>$P}}"


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("{$S}", ["North", "South"]),
        ("{All=>{$S}}", [{"All": ["North", "South"]}]),
        ("{All=>$S}", [{"All": ["North", "South"]}]),
        ("{$S=>{$I}}", [{"North": ["rope", "tar", "oar"]}, {"South": ["rope"]}]),
        (
            "{Shop=>$S, Sells=>{$I}}",
            [
                {"Shop": "North", "Sells": ["rope", "tar", "oar"]},
                {"Shop": "South", "Sells": ["rope"]},
            ],
        ),
        ("[$S, count($I)]", [["North", 3], ["South", 1]]),
        ("{$S=>sum($P)}", [{"North": 2.2}, {"South": 0.7}]),
        ("{N=>count(distinct $P), Most=>max($P)}", [{"N": 3, "Most": 2}]),
        ("[upper($S), sum($P * 10) / count($P)]", [["NORTH", 22 / 3], ["SOUTH", 7]]),
        ("{Shops=>{$S}, N=>count($S)}", [{"Shops": ["North", "South"], "N": 4}]),
    ],
)
def test_heads(ask, head, expected):
    assert ask(f"out : {head} :- {ROW}", a=SALES) == expected


@pytest.mark.parametrize(
    "body",
    [
        "$U : {*{*Price=>$P}}",
        "$U : {*$Section=>{*Price=>$P}}",
        "$U : {*Price=>$P, *Shop=>$S}",
        "($U : {*Price=>$P} ; $U : {*~price=>$P})",
        '"index.html" : {*<$U>}, $U : {*Price=>$P}',
    ],
)
def test_a_place_that_is_reached_in_two_ways_counts_once(ask, body):
    index = "<a href=a.html>Sales</a> and <a href=a.html#may>May</a>"
    assert ask(f"out : {{sum($P)}} :- {body}", a=SALES, index=index) == [2.9]


def test_a_joined_row_counts_for_each_row_that_it_joins(ask):
    weights = "<table><tr><th>Thing<th>Kilos<tr><td>rope<td>5<tr><td>tar<td>1</table>"
    query = "out : {sum($K)} :- $A : {*Item=>$I}, $B : {*{Thing=>$I, Kilos=>$K}}"
    assert ask(query, a=SALES, b=weights) == [11]
    sold, weighed = "$A : {*Item=>$I}", "$B : {*{Thing=>$I, Kilos=>$K}}"
    for body in [
        f"{sold}, optional({weighed})",
        f"({sold}, {weighed} ; $A : {{*Tonnes=>$K}})",
        f"{sold}, {weighed}, ($I in {{rope, tar}} ; $I in {{rope}})",
        f"($I in {{rope, tar}} ; $I in {{rope}}), {sold}, {weighed}",
    ]:
        assert ask(f"out : {{sum($K)}} :- {body}") == [11], body


def test_a_row_with_a_gathered_set_counts_once(ask):
    query = (
        f"shop : {{Name=>$S, Sells=>{{$I}}}} :- {ROW}. out : {{count($N)}} :- shop : {{Name=>$N}}"
    )
    assert ask(query, a=SALES) == [2]


def test_a_count_of_nothing_is_zero(ask):
    assert ask("out : {N=>count($X)} :- {*Nothing=>$X}", a=SALES) == [{"N": 0}]
    assert ask("out : [$X, count($X)] :- {*Nothing=>$X}") == []


def test_an_aggregate_can_be_tested_and_ordered_by(ask):
    assert ask(f"out : [$I, $N] :- {ROW}, $N = count($P), $N > 1", a=SALES) == [["rope", 2]]
    assert ask(f"out : {{$S}} :- {ROW}, order(count($P))") == ["South", "North"]
    assert ask("{*{Shop=>$S, Price=>$P}}, $T = sum($P)")[1] == {"S": "South", "T": 0.7}


def test_limit_counts_rows_and_not_the_members_of_their_sets(ask):
    rows = ask(f"out : {{Shop=>$S, Sells=>{{$I}}}} :- {ROW}, limit(1)", a=SALES)
    assert rows == [{"Shop": "North", "Sells": ["rope", "tar", "oar"]}]
    assert ask(f"out : {{All=>{{$I}}}} :- {ROW}, limit(2)") == [{"All": ["rope", "tar"]}]
    assert ask(f"out : {{$I}} :- {ROW}, order($P, desc), order($I), limit(3)") == [
        "oar",
        "rope",
        "tar",
    ]
    assert ask(f"out : {{$I}} :- {ROW}, limit(0)") == []


def test_an_empty_value_sorts_last_and_joins_no_set(ask):
    pages = {
        "a": "<title>A</title>",
        "b": "<title>B</title><p>Size: 2",
        "c": "<title>C</title><p>Size: 10",
    }
    body = "{Title=>$T}, optional({Size=>$S})"
    assert [row["S"] for row in ask(f"{body}, order($S, desc)", **pages)] == ["10", "2", None]
    assert ask(f"out : {{$T=>{{$S}}}} :- {body}") == [{"A": []}, {"B": ["2"]}, {"C": ["10"]}]
    assert ask(f"out : [$T, count($S)] :- {body}") == [["A", 0], ["B", 1], ["C", 1]]


def test_first_takes_one_match_a_page(ask):
    rows = ask("first($U : {*Item=>$I})", a=SALES, b="<p>Item: net</p><p>Item: pot</p>")
    assert rows == [{"U": "a.html", "I": "rope"}, {"U": "b.html", "I": "net"}]


def test_a_pair_is_unordered_and_a_tuple_is_not(ask):
    body = "{*Shop=>$A, *Shop=>$B}, $A != $B"
    assert ask(f"out : {{$A, $B}} :- {body}", a=SALES) == [["North", "South"]]
    assert ask(f"out : [$A, $B] :- {body}") == [["North", "South"], ["South", "North"]]


def test_rules_of_one_name_may_differ_in_shape(ask):
    query = "out : {Shops=>{$S}} :- {*Shop=>$S}. out : {Items=>{$I}} :- {*Item=>$I}."
    assert ask(query, a=SALES) == [{"Shops": ["North", "South"]}, {"Items": ["rope", "tar", "oar"]}]
    assert ask(query + " out : {Shops=>{$S}, Items=>{oar}}") == [{"S": "North"}, {"S": "South"}]


def test_fields_in_another_order_make_the_same_row(ask):
    assert ask("out : {A=>x, B=>y}. out : {B=>y, A=>x}.") == [{"A": "x", "B": "y"}]


def test_a_head_may_have_any_name(ask):
    assert ask("length : {a}. member : {$X} :- length : {$X}. shown : {$X} :- member : {$X}") == [
        "a"
    ]


def test_a_fact_may_hold_a_parameter(ask):
    assert ask("n : {$A}. n : {$M} :- n : {$N}, $N < 3, $M = $N + 1", {"A": 1}) == [1, 2, 3]
    assert ask("?- n : {$A}.\nn : {2}", {"A": 1}) == []
    assert ask("?- n : {1}.\nn : {2}") == []


def test_the_greatest_numbers_come_before_texts_that_are_none(ask):
    assert ask("$N in {NA, 5, 70, none}, order($N, desc)") == [
        {"N": value} for value in (70, 5, "none", "NA")
    ]


def test_a_question_can_count_how_often_each_value_stands(ask):
    rows = ask("{*Shop=>$S}, $_Each = $S, $N = count($_Each)", a=SALES)
    assert rows == [{"S": "North", "N": 3}, {"S": "South", "N": 1}]
