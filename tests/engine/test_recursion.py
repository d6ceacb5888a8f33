import pytest

import htmlqs
from htmlqs.errors import LimitError

REACH = "r : {$V} :- <START> : {*<$V>}. r : {$V} :- r : {$U}, $U : {*<$V>}"


def links(*targets):
    return "".join(f'<p><a href="{target}">{target}</a>' for target in targets)


def reach(site, extra="", **options):
    query = REACH.replace("<START>", f"{site.url}/1") + extra
    answers = htmlqs.query(query, partial=True, retries=0, **options)
    return [url.removeprefix(site.url) for url in answers.results[0].rows], answers


def pages_asked(site):
    return sorted(path for path, _ in site.asked if path != "/robots.txt")


def test_rows_come_nearest_first_and_each_page_is_fetched_once(small_site):
    small_site.pages = {f"/{n}": links(f"/{2 * n}", f"/{2 * n + 1}", "/2") for n in range(1, 16)}
    assert reach(small_site)[0] == [f"/{n}" for n in range(2, 32)]
    assert pages_asked(small_site) == sorted(f"/{n}" for n in range(1, 32))


def test_depth_is_the_shortest_distance(small_site):
    small_site.pages = {
        "/1": links("/2", "/3"),
        "/2": links("/3"),
        "/3": links("/4"),
        "/4": links("/5"),
    }
    assert reach(small_site, depth=1)[0] == ["/2", "/3", "/4"]
    assert pages_asked(small_site) == ["/1", "/2", "/3"]


def test_a_page_that_a_condition_rules_out_is_not_fetched(small_site):
    small_site.pages = {"/1": links("/2", "/logout"), "/2": links("/logout", "/3")}
    assert reach(small_site, ', path($U) != "/logout"')[0] == ["/2", "/logout", "/3"]
    assert "/logout" not in pages_asked(small_site)


def test_links_to_other_sites_are_answers_and_are_not_opened(small_site):
    elsewhere = small_site.url.replace("127.0.0.1", "localhost") + "/far"
    small_site.pages = {"/1": links(elsewhere, "mailto:a@ferry.test")}
    found, answers = reach(small_site)
    assert (found, answers.unknown) == ([elsewhere, "mailto:a@ferry.test"], {})
    assert pages_asked(small_site) == ["/1"]


def test_an_unknown_page_neither_matches_nor_fails_to(small_site):
    small_site.pages = {"/1": links("/2", "/3", "/4"), "/2": "<p>Fare: 3", "/3": 503}
    start = f"{small_site.url}/1 : {{*$L<$_U>}}"
    for condition, expected in [
        ("$_U : {Fare=>$}", ["/2"]),
        ("!$_U : {Fare=>$}", ["/4"]),
        ("$_U : {!Fare=>$}", ["/4"]),
        ("!($_U : {Fare=>$F}, $F > 5)", ["/2", "/4"]),
        ("status($_U) == 404", ["/4"]),
    ]:
        answers = htmlqs.query(f"{start}, {condition}", partial=True, retries=0)
        assert [row["L"] for row in answers] == expected
        assert list(answers.unknown) == [f"{small_site.url}/3"]


@pytest.mark.parametrize(
    "step",
    [
        "path : [$A, $B], e : [$B, $C]",
        "e : [$A, $B], path : [$B, $C]",
        "path : [$A, $B], path : [$B, $C]",
    ],
)
def test_a_closure_from_one_start_does_not_solve_every_pair(ask, step):
    table = "".join(f"<tr><td>n{n}<td>n{n + 1}" for n in range(5000))
    query = f"""e : [$A, $B] :- {{*{{From=>$A, To=>$B}}}}.
        path : [$A, $B] :- e : [$A, $B]. path : [$A, $C] :- {step}.
        out : {{count($X)}} :- path : [n0, $X]"""
    assert ask(query, a=f"<table><tr><th>From<th>To{table}</table>") == [5000]


def test_a_recursive_rule_can_count_and_order(ask):
    assert ask("n : {0}. n : {$M} :- n : {$N}, $N < 3, $M = $N + 1, order($M, desc)") == [
        0,
        3,
        2,
        1,
    ]


@pytest.mark.parametrize("step", ["$N + 1", "concat($N, $N)"])
def test_counting_for_ever_is_stopped(ask, step):
    with pytest.raises(LimitError, match="keeps computing new values"):
        ask(f"n : {{1}}. n : {{$M}} :- n : {{$N}}, $M = {step}")


def test_pages_that_open_each_other_range_over_the_sources(ask):
    pages = {"a": links("b.html", "c.html"), "b": links("a.html"), "c": links("b.html")}
    assert ask("o : {$A, $B} :- $A : {*<$B>}, $B : {*<$A>}", **pages) == [["a.html", "b.html"]]
    assert ask("$U : {}, !($V : {*<$U>}, $V != $U, $V : {*<c.html>})") == [{"U": "a.html"}]
    assert ask("!$U : {*<b.html>}") == [{"U": "b.html"}]


def test_a_password_in_a_querys_url_is_sent_and_not_shown(small_site):
    small_site.pages = {"/1": links("/2")}
    url = small_site.url.replace("//", "//ann:secret@")
    assert htmlqs.query(f'"{url}/1" : {{*<$U>}}') == [{"U": f"{small_site.url}/2"}]
    assert dict(small_site.asked)["/1"]["Authorization"] == "Basic YW5uOnNlY3JldA=="


def test_a_page_is_read_once_however_many_rows_lead_to_it():
    clauses = htmlqs.explain(
        "s : {P=>$U, L=>{$V}} :- $U : {*<$V>}. s : {P=>$U, L=>{$V}} :- s : {L=>{$U}}, $U : {*<$V>}"
    )
    assert "s_frontier(step(1, U)) :-" in clauses
