"""A run does only the work that its query can see, keeps it, and answers as the plain way does."""

from random import Random

import pytest

import htmlqs
from htmlqs.api.arguments import parse_query
from htmlqs.crawl import Options, Pages
from htmlqs.crawl.workers import jobs
from htmlqs.engine.functions.markup import Markup
from tests.convert.test_partial import worded_page
from tests.crawl.runs import write
from tests.engine import test_against_naive

SCRIPTS = """<title>Page {n}</title>
<script>var trip = {{"r\\u00e9gion": "N{n}", "on": "03/04/2024", "to": "25/04/2024"}}
</script><script type=application/json id=state>
{{"deck": {{"cars": {n}}}, "at": "25/04/2024"}}</script>
<script type=application/ld+json>{{"@type": "Trip", "name": "T{n}"}}</script>
<div><p><b class=k>Key:</b> k{n}<p>Fare: {n}<ul><li><a href=p{n} class=x>Port</a></ul></div>
<a href={n}.html class=y>Here</a>"""
QUERIES = [
    "$U : {Title=>$T, *Fare=>$F}",
    "$U : {*~adult fare=>$F, !*Deck=>$}",
    "$U : {*Key=>$K, *Port<$L>}",
    "n : {Count=>count($F), Pages=>count(distinct $U)} :- $U : {*Key=>$F}",
    '$E in css($U, "li, td"), $A in css($E, "a"), $H = attr($A, "href")',
    '$E = first(css($U, "b")), $C = attr($E, "class")',
    '$E in after($U, "Key"), $B in css($U, "b"), $U : {*Fare=>$F}',
    '$X = one(css($U, "h6"), css($U, "b.k"), css($U, "p"))',
    '$Y = one(after($U, "Fare"), css($U, "i"))',
    '$V in values(css($U, "tr, li, div"), "Fare")',
    '$V = values(css($U, "tr, p, dl"), "Key"), $W = values(css($U, "tr, p, dl"), "Deck", "Port")',
    '$V in values(css($U, "div"), "Key"), $N = size(css($U, "div"))',
    '$E in css($U, "div"), $E : {Key=>$K}',
    '$E in css($U, "div, a.y"), $E : {Title=>$T, Fare=>$F}',
    "main($U) : {*Key=>$K}",
    "data($U) : {*name=>$N, *région=>$R}",
    "data($U) : {state=>{deck=>$D}}",
    "data($U) : {*on=>$_D}, $D = date($_D)",
    "$D = data($U), $D : {*name=>$N}",
]


@pytest.fixture(autouse=True)
def _small_pages_too(monkeypatch):
    monkeypatch.setattr(jobs, "SMALLEST_IN_PART", 0)
    monkeypatch.setattr("htmlqs.crawl.workers.markup._FEW", 0)


@pytest.fixture
def folder(tmp_path):
    pages = {f"{n}.html": SCRIPTS.format(n=n) + worded_page(n) for n in range(30)}
    return write(tmp_path / "site", pages)


def rows(db, text, folder, shortcuts):
    with db.session(folder) as session:
        [result] = session.run(parse_query(text, "query"), shortcuts=shortcuts).results
    return result.rows


def fail(*_):
    raise AssertionError("this work was not needed")


def test_answers_are_those_of_the_plain_way_and_repeats_read_no_page(folder, tmp_path, monkeypatch):
    with htmlqs.connect(tmp_path / "plain.db") as db:
        expected = {text: rows(db, text, folder, False) for text in QUERIES}
    assert [text for text in QUERIES if not expected[text]] == []
    monkeypatch.setattr(Markup, "answer", fail)
    monkeypatch.setattr("htmlqs.repository.changes._DERIVED_KEPT", 2 * len(QUERIES))
    for text in QUERIES:
        with htmlqs.connect(tmp_path / f"{QUERIES.index(text)}.db") as db:
            assert rows(db, text, folder, True) == expected[text], text
    with htmlqs.connect() as db:
        for _ in "first", "repeated":
            for text in Random(1).sample(QUERIES, len(QUERIES)):
                assert rows(db, text, folder, True) == expected[text], text
            monkeypatch.setattr(jobs, "read_page", fail)


@pytest.mark.parametrize("seed", range(3))
def test_random_programs_agree_with_the_naive_evaluator(seed, tmp_path):
    assert test_against_naive.check_site(seed, tmp_path)


def test_a_part_is_never_taken_for_the_whole(repository, tmp_path):
    page = write(tmp_path, {"a.html": "<title>A</title><p>Fare: 32<p>Port: Hull"}) / "a.html"
    assert htmlqs.query("{*Fare=>$F}", page) == [{"F": "32"}]
    assert repository.stats()[2:5] == (1, 0, 0) and next(repository.list()).title == "A"
    assert htmlqs.query("{*Port=>$P}", page) == htmlqs.query("{Port=>$P}", page) == [{"P": "Hull"}]
    write(tmp_path, {"a.html": "<p>Fare: 33"})
    assert htmlqs.query("{*Fare=>$F}", page) == [{"F": "33"}]


def test_a_mistake_in_a_call_counts_only_if_the_call_is_made(folder):
    assert htmlqs.query('{Title=>$T}, $T == none, $E in css($_Page, "a[")', folder) == []
    with pytest.raises(htmlqs.UsageError, match="not a valid CSS selector"):
        htmlqs.query('$E in css($U, "a[")', folder)


def test_a_later_way_is_answered_ahead_once_it_has_been_needed(folder, tmp_path, monkeypatch):
    text = '$X = one(between(css($U, "title"), "(", ")"), css($U, "b.k"))'
    with htmlqs.connect(tmp_path / "plain.db") as db:
        expected = rows(db, text, folder, False)
    with htmlqs.connect() as db:
        assert rows(db, text, folder, True) == expected and len(expected) == 30
        monkeypatch.setattr(Markup, "answer", fail)
        assert rows(db, text, folder, True) == expected


def length_of(content, extra):
    return len(content.body) + extra


def test_a_functions_results_are_kept_until_damaged_or_changed(repository, tmp_path, monkeypatch):
    folder = write(tmp_path / "site", {"a.html": "<p>a", "b.html": "<p>bb"})

    def lengths(extra):
        with Pages(repository, [str(folder)], Options()) as pages:
            return [found for _, found in pages.derived(pages.range(), length_of, extra)]

    assert lengths(0) == [4, 5] and lengths(1) == [5, 6]
    repository.database.rows("UPDATE derived SET value = substr(value, 2)")
    write(folder, {"b.html": "<p>b"})
    assert lengths(0) == [4, 4]
    monkeypatch.setattr(jobs, "derive", fail)
    assert lengths(0) == [4, 4]


def test_a_match_on_elements_converts_no_whole_page(folder, monkeypatch):
    monkeypatch.setattr(jobs, "_of_whole", fail)
    pages = {f"{n}.html": f"<title>T</title><div><p>Key: {n}<p>Fare: 5</div>" for n in range(3)}
    found = htmlqs.query('$_E in css($_U, "div"), $_E : {Key=>$K}', write(folder / "few", pages))
    assert len(found) == 3
