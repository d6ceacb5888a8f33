import json
import subprocess

import pytest
from selectolax.lexbor import LexborHTMLParser

from htmlqs.formats import FORMATS
from htmlqs.model.objects import Attribute, Gathered, Link, Url
from htmlqs.model.results import Bindings, Copy, Instances
from htmlqs.model.written import read
from htmlqs.readers.html.tables.export import TextTable

TEXT_FORMATS = [format for format in FORMATS if format not in ("xlsx", "parquet")]
TEAMS = TextTable(caption="Cup", columns=["Team", "Team"], rows=[["a", "b"], ["a", "b"]])
BARE = TextTable(caption=None, columns=[], rows=[["1", ""]])


def test_a_table_aligns_wide_characters_and_numbers(written):
    rows = [("東京", 5, "x"), ("e\u0301", 1200, "two\nlines"), ("Dover", None, "")]
    assert written("table", Bindings("", ("Port", "N", "Note"), rows)).decode().splitlines() == [
        "Port      N  Note",
        "-----  ----  ---------",
        "東京      5  x",
        "e\u0301      1200  two lines",
        "Dover",
    ]


def test_one_long_cell_is_whole_and_widens_nothing(written):
    lines = written("table", Bindings("", ("A", "B"), [("x" * 500, "1"), ("y", "2")])).splitlines()
    assert lines[2:] == [b"x" * 500 + b"  1", b"y  2"]


def test_a_question_without_variables_is_true_or_false(written):
    assert written(None, Bindings("", (), [()])) == b"true\n"
    assert written(None, Bindings("", (), [])) == b"false\n"


def test_the_default_is_cm_for_what_is_gathered(written):
    assert written(None, Instances("out", ("X",), ["a", "b"], True)) == b"{a, b}\n"
    assert written(None, Instances("out", ("X",), ["a", "b"], False)) == b"X\n-\na\nb\n"


def test_cm_reads_back(written):
    rows = [Attribute("Answer", Gathered(["a, b", Link("c", "https://c.test/")]))]
    assert read(written("cm", Instances("out", ("Answer",), rows, True)).decode()) == Gathered(rows)
    heads = Instances("a", ("X",), ["1"], True), Instances("b", ("X",), [], True)
    assert written("cm", *heads) == b"{\n  a=>{1}\n  b=>{}\n}\n"


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_a_terminal_gets_no_escape_code(written, format):
    text = "a\x1b]0;title\x07\x9b2J\rb\x08"
    result = Bindings(text, (text,), [(text,), (Link(text, text),)])
    shown = written(format, result, Copy("page", text.encode()), terminal=True).decode()
    assert all(line.isprintable() for line in shown.replace("\r\n", "\n").split("\n"))


def test_a_copy_is_its_bytes_but_on_a_terminal(written):
    copy = Copy("page", b"<p>caf\xe9\x1b")
    assert written(None, copy) == copy.content
    assert written(None, copy, terminal=True).decode() == "<p>café\\u001b"


def test_html_has_no_markup_from_the_page(written):
    text = '<script>alert("x")</script>&amp;'
    cells = text, Link(text, "javascript:alert(1)"), Link(text, 'https://a.test/"><b>')
    result = Bindings(text, (text,), [*[(cell,) for cell in cells], (Url("https://b.test/"),)])
    page = LexborHTMLParser(written("html", result))
    assert not page.css("script, b")
    assert [n.text() for n in page.css("title, caption, th, td")] == [text] * 6 + [
        "https://b.test/"
    ]
    assert [a.attributes["href"] for a in page.css("a")] == [cells[2].url, "https://b.test/"]


def test_prolog_loads_as_facts_and_runs_nothing(written, tmp_path):
    text = "é'). :- halt(7). % \\ \x00 \n 🚢"
    file = tmp_path / "out.pl"
    file.write_bytes(written("prolog", Bindings(":-", (text,), [(text,)]), Bindings("b", (), [])))
    goal = "columns(':-', [T]), row(':-', [T]), atom_codes(T, Codes), print(Codes)"
    command = ["swipl", "-q", "--on-error=status", "--on-warning=status", "-g", goal, "-t", "halt"]
    done = subprocess.run([*command, file], capture_output=True, check=True)
    assert json.loads(done.stdout) == list(map(ord, text))


def test_tables_as_json(written):
    expected = [{"caption": t.caption, "columns": t.columns, "rows": t.rows} for t in (TEAMS, BARE)]
    assert json.loads(written("json", tables=[TEAMS, BARE])) == expected
    assert written("json", tables=[]) == b"[]\n"


def test_tables_as_json_lines(written):
    assert written("jsonl", tables=[TEAMS]) == b'{"Team": "a", "Team.1": "b"}\n' * 2
    last = written("jsonl", tables=[TEAMS, BARE]).splitlines()[-1]
    assert json.loads(last) == {"table": 2, "caption": None, "row": ["1", ""]}


def test_tables_keep_repeated_rows_and_headings(written):
    assert written("csv", tables=[TEAMS]) == b"Team,Team\r\na,b\r\na,b\r\n"
    assert written(None, tables=[TEAMS, BARE]).decode() == (
        "Cup:\nTeam  Team\n----  ----\na     b\na     b\n\n1\n"
    )


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("table", [TEAMS, BARE])
def test_every_format_takes_a_table_or_none(written, format, table):
    assert len(written(format, tables=[table])) > len(written(format, tables=[]))
