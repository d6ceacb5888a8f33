"""Five questions on real manuals, each answered as a hand-written script answered it."""

import json

import pytest

import htmlqs
from htmlqs.languages.htmlql import parse


@pytest.fixture(scope="module")
def recorded(shared):
    return [job["answer"] for job in json.loads((shared / "cases/jobs.json").read_text())]


@pytest.fixture
def ask(data, monkeypatch):
    monkeypatch.chdir(data)

    def run(query, *sources):
        program = parse(query)
        assert len(program.rules) + bool(program.question) <= 4
        return htmlqs.query(query, *sources, offline=True)

    return run


def as_set(rows):
    return {frozenset(row.items()) for row in rows}


def test_configuration_parameters(ask, data, recorded):
    query = '$_U : {*~"$name ($type)"=>$}, $page = file($_U)'
    rows = ask(query, *(data / "postgres").glob("runtime-config-*.html"))
    assert as_set(rows) == as_set(recorded[0])


def test_broken_links_and_orphans(ask, data, recorded):
    query = """
    linked : {$To} :- $U : {*<$L>}, $To = page($L), $To != $U, $To ~ "file:*.html"
    broken : {$To} :- linked : {$To}, status($To) == 404
    orphans : {$U} :- $U : $, !linked : {$U}
    pages : count($U) :- $U : $
    """
    answers = ask(query, "sqlite")
    site = (data / "sqlite").as_uri() + "/"

    def paths(head):
        return sorted(url.removeprefix(site) for row in answers[head] for url in row.values())

    assert paths("broken") == recorded[1]["broken_targets"]
    assert paths("orphans") == recorded[1]["orphans"]
    assert list(answers["pages"][0].values()) == [recorded[1]["pages"]]


def test_deprecated_modules(ask, recorded):
    query = r"""
    python/py-modindex.html : {*{*$module<$_U>, Deprecated=>$}},
    first($_U : {*$_Notice@~Deprecated since version}),
    $page = concat("library/", file($_U)),
    $since in extract($_Notice, "since version ([\d.]+)"),
    optional($_Notice : {~"removed in version $removed_in:"})
    """
    assert as_set(ask(query)) == as_set(recorded[2])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "answer"),
    [("main($U)", "main_content_only"), ("$U", "all_links")],
)
def test_most_linked_pages(ask, data, recorded, source, answer):
    query = f"""
    {source} : {{*<$_L>}}, $To = page($_L), $To != $U, $To ~ "file:",
    $N = count(distinct $U), order($N, desc), order($To), limit(10)
    """
    site = (data / "python").as_uri() + "/"
    rows = [[row["To"].removeprefix(site), row["N"]] for row in ask(query, "python")]
    assert rows == recorded[3][answer]


def test_keywords_of_one_database_and_not_the_other(ask, recorded):
    query = """
    reserved : {$W} :- postgres/sql-keywords-appendix.html :
        {*{Key Word=>$W, PostgreSQL=>{~reserved, !~non-reserved}}}
    keywords : {$W} :- sqlite/lang_keywords.html : {{ABORT, $W}}
    only : {$W} :- reserved : {$W}, !keywords : {$W}
    sizes : [size($R), size($K)] :- reserved : $R, keywords : $K
    """
    answers, expected = ask(query), recorded[4]
    assert [word for row in answers["only"] for word in row.values()] == expected["only_pg"]
    sizes = [expected["pg_reserved"], expected["sqlite_keywords"]]
    assert list(answers["sizes"][0].values()) == sizes
