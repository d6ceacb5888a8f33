import json

import pytest

CALAIS = "samples/ferry/routes/calais.html"
FARE = "{*Adult fare=>$F}"
TWO_HEADS = "a : {$T} :- $U : {Title=>$T}\nb.json : {$X} :- a : {$X}\nc : {$F} :- $U : {*From=>$F}"


def rows(done):
    return [json.loads(line) for line in done.stdout.split("\n") if line]


@pytest.mark.parametrize("env", [{}, {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}])
def test_answers_are_utf8_on_standard_output_alone(cli, env):
    done = cli("query", FARE, CALAIS, env=env)
    assert (done.stdout, done.stderr) == ("F\n---\n£32\n", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_query_file_as_editors_save_it(cli, tmp_path, encoding):
    text = "% Café\r\nout : {$T} :-\r\n  $U : {Title=>$T, *Adult fare=>“£32”}\r\n"
    (tmp_path / "q.hql").write_bytes(text.encode(encoding))
    assert rows(cli("query", "-f", tmp_path / "q.hql", CALAIS, "--format", "JSONL")) == ["Calais"]


def test_standard_input_is_the_query_or_the_page(cli):
    assert "£32" in cli("query", "-f", "-", CALAIS, input=FARE).stdout
    assert "£9" in cli("query", FARE, "-", input="<p><b>Adult fare:</b> £9").stdout
    assert "both" in cli("query", "-f", "-", "-", input=FARE, status=2).stderr


def test_what_is_set_is_data(cli):
    value = "a=b\"}, halt. '"
    done = cli(
        "query", "out : {$X} :- $U : {Title=>$}", CALAIS, "--set", f"$X={value}", "--format=jsonl"
    )
    assert rows(done) == [value]


def test_heads_that_none_reads_are_shown_unless_picked(cli):
    shown = json.loads(cli("query", TWO_HEADS, CALAIS, "--format", "json").stdout)
    assert shown == {"b.json": ["Calais"], "c": ["Dover"]}
    assert cli("query", TWO_HEADS, CALAIS, "--show", "a").stdout == "{Calais}\n"


def test_out_writes_files_that_a_query_can_read(cli, tmp_path):
    assert cli("query", TWO_HEADS, CALAIS, "--out", tmp_path).stdout == ""
    assert json.loads((tmp_path / "b.json").read_text()) == ["Calais"]
    assert rows(cli("query", "{$X}", tmp_path / "c", "--format", "jsonl")) == [{"X": "Dover"}]


def test_no_answer_is_no_failure_and_is_explained(cli):
    done = cli("query", "{*Adult fair=>$F}", CALAIS, "--format", "jsonl")
    assert done.stdout == "" and "Adult fare" in done.stderr


def test_a_partial_answer_is_printed_and_exits_with_3(cli, small_site):
    small_site.pages = {"/": "<a href=a>a</a> <a href=b>b</a>", "/a": "<title>A</title>", "/b": 500}
    query = f"out : {{$T}} :- {small_site.url}/ : {{*<$U>}}, $U : {{Title=>$T}}"
    done = cli("query", query, "--retries", 0, "--format", "jsonl", status=3)
    assert rows(done) == ["A"] and f"{small_site.url}/b: " in done.stderr


def test_a_consulted_predicate_can_be_called(cli, tmp_path):
    (tmp_path / "mine.pl").write_text("french('Calais').\n")
    query = "out : {$T} :- $U : {Title=>$T}, french($T)"
    done = cli("query", query, "samples/ferry", "--consult", tmp_path / "mine.pl")
    assert done.stdout == "{Calais}\n"


def test_explain_prints_prolog_and_makes_no_repository(cli, scratch_db):
    assert ":-" in cli("explain", FARE).stdout
    assert not scratch_db.exists()
