"""`--since`: the rows added, removed and changed."""

import json

import pytest

import htmlqs
from htmlqs import Html, UsageError

QUERY = "{*{Port=>$P, Fare=>$F}}"


def fares(*rows):
    cells = "".join(f"<tr><td>{port}<td>{fare}" for port, fare in rows)
    return f"<table><tr><th>Port<th>Fare{cells}</table>"


def answers(*rows, query=QUERY):
    return htmlqs.query(query, Html(fares(*rows)), base="https://ferry.test/")


@pytest.mark.parametrize("format", ["csv", "json", "jsonl", "cm"])
def test_changes_against_each_format(format, tmp_path):
    file = tmp_path / f"old.{format}"
    same = [("<a href=h>Hull</a>", "=1"), ("Ely, é", "007")]
    answers(("Dover", "£5"), ("Poole", "£6"), *same).save(file)
    now = answers(*same, ("Dover", "£7"), ("Deal", "£8"))
    assert list(now.since(file, "P")) == [
        {"Change": "changed", "P": "Dover", "F": "£7", "Was": {"F": "£5"}},
        {"Change": "added", "P": "Deal", "F": "£8", "Was": None},
        {"Change": "removed", "P": "Poole", "F": "£6", "Was": None},
    ]
    assert [row["Change"] for row in now.since(file)] == ["added"] * 2 + ["removed"] * 2


@pytest.mark.parametrize("format", ["csv", "json", "jsonl", "cm"])
@pytest.mark.parametrize("count", [0, 1, 2])
@pytest.mark.parametrize(
    "query",
    [
        QUERY,
        "{*Port=>$P}",
        "{*Fare=>$_F}, $N = $_F / 4",
        "r : {$P} :- {*Port=>$P}",
        "r : [$P, $F] :- {*{Port=>$P, Fare=>$F}}",
        "r : {Port=>$P, Fares=>{$F}} :- {*{Port=>$P, Fare=>$F}}",
    ],
)
def test_a_result_has_no_changes_against_itself(format, count, query, tmp_path):
    now = answers(*[("Dover", "5"), ("Deal", "6")][:count], query=query)
    now.save(tmp_path / f"old.{format}")
    assert list(now.since(tmp_path / f"old.{format}")) == []


def test_another_result_or_a_wrong_key_is_refused(tmp_path):
    answers(("Dover", "5"), ("Deal", "6")).save(file := tmp_path / "old.jsonl")
    with pytest.raises(UsageError, match="has the columns P, F"):
        answers(("Dover", "5"), query="{*{Port=>$To, Fare=>$F}}").since(file)
    with pytest.raises(UsageError, match="Port is no column"):
        answers(("Dover", "5")).since(file, "Port")


def test_a_partial_run_removes_no_row_and_updates_no_file(cli, small_site, tmp_path):
    small_site.pages = {"/1": fares(("Dover", 5)), "/2": fares(("Deal", 6))}
    file = tmp_path / "fares.jsonl"
    command = ["query", QUERY, f"{small_site.url}/1", f"{small_site.url}/2", "--retries", "0"]
    command += ["--since", file, "--key", "P", "--update", "--format", "json"]

    def changes(status=0):
        return [
            (row["Change"], row["P"]) for row in json.loads(cli(*command, status=status).stdout)
        ]

    assert changes() == [("added", "Dover"), ("added", "Deal")]
    before = file.read_bytes()
    small_site.pages = {"/1": fares(("Dover", 7)), "/2": 503}
    assert changes(status=3) == [("changed", "Dover")] and file.read_bytes() == before
    small_site.pages["/2"] = 404
    assert changes() == [("changed", "Dover"), ("removed", "Deal")]
    assert changes() == []
