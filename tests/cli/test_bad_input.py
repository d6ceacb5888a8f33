"""Each gets a clear error; the `cli` fixture checks that there is no traceback."""

import html
import json
import socket

import pytest

PAGE = "samples/ferry/fares.html"
TITLE = "{Title=>$T}"
OPENERS = [("query", TITLE), ("show",), ("tables",), ("crawl",)]
each_opener = pytest.mark.parametrize("command", OPENERS, ids=lambda command: command[0])


@each_opener
def test_a_missing_file(cli, command):
    done = cli(*command, "no-such.html", status=2)
    assert "no-such.html" in done.stderr and not done.stdout


@each_opener
def test_a_refused_connection(cli, command):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{reserved.getsockname()[1]}/"
        done = cli(*command, url, "--retries", 0, status=None)
    assert done.returncode in (1, 3) and url in done.stderr and "refused" in done.stderr


@pytest.mark.parametrize("command", OPENERS[:3], ids=lambda command: command[0])
def test_a_binary_file(cli, tmp_path, command):
    (tmp_path / "photo.html").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 8)
    done = cli(*command, tmp_path / "photo.html", status=None)
    assert done.returncode and "photo.html" in done.stderr and "binary" in done.stderr


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("{Title=>$T", ["query:1:", "^"]),
        ("out : {$X} :- $U : {Title=>$T}", ["$X", "^"]),
        (
            "ping : {$T} :- $U : {Title=>$T}, !pong : {$T}\n"
            "pong : {$T} :- $U : {Title=>$T}, !ping : {$T}",
            ["ping", "pong", "cycle"],
        ),
        ("", ["empty"]),
        ("{" * 5000, ["deep"]),
    ],
    ids=["syntax", "unbound", "negative cycle", "empty", "deep"],
)
def test_a_mistake_in_the_query(cli, query, words):
    done = cli("query", query, PAGE, status=2)
    assert [word for word in words if word not in done.stderr] == [] and not done.stdout


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["query"], "give a query"),
        (["query", "ports.hql"], "-f ports.hql"),
        (["query", "-f", "no-such.hql"], "no-such.hql: No such file"),
        (["query", "-f", "samples"], "Is a directory"),
        (["query", TITLE, PAGE, "--set", "X"], "NAME=VALUE"),
        (["query", TITLE, PAGE, "--set", "X=1", "--set", "X=2"], "twice"),
        (["query", TITLE, PAGE, "--show", "nothing"], "nothing"),
        (["query", TITLE, PAGE, "--out", PAGE], "takes a folder"),
        (["query", TITLE, PAGE, "--consult", "no-such.pl"], "no-such.pl"),
        (["tables", PAGE, "--format", "yaml"], "jsonl"),
        (["crawl", PAGE, "--connections", "0"], "at least 1"),
        (["tables", PAGE, "--timeout", "nan"], "above 0"),
        (["show", "samples/ferry"], "one page"),
        (["repo", "remove"], "--all"),
        (["repo", "list", "--db", "no-such.db"], "no repository no-such.db"),
        (["repo", "export", "no-such/page.html"], ".warc"),
    ],
)
def test_a_mistake_in_the_call(cli, args, cause):
    assert cause in cli(*args, status=2).stderr


def test_a_binary_query_file(cli, tmp_path):
    (tmp_path / "q").write_bytes(bytes(range(256)))
    assert "not a text file" in cli("explain", "-f", tmp_path / "q", status=2).stderr


def test_a_page_of_prolog_source_comes_back_as_that_text(cli, tmp_path):
    text = "'). :- halt(9). x('a\\\\n\\', \"b\", `c`, 0'd) /* % */ \\x41\\ 🚢 ~w"
    (tmp_path / "p.html").write_text(f"<title>{html.escape(text)}\0.</title>", "utf-8")
    done = cli("query", TITLE, tmp_path / "p.html", "--format", "json")
    assert json.loads(done.stdout) == [{"T": f"{text}\ufffd."}]  # As a browser shows a NUL.


def test_a_saved_nul_comes_back(cli, tmp_path):
    (tmp_path / "saved.json").write_text(json.dumps({"Title": "a\0b", "Other": "c"}))
    done = cli("query", TITLE, tmp_path / "saved.json", "--format", "json")
    assert json.loads(done.stdout) == [{"T": "a\0b"}]


def test_an_error_carries_no_escape_code(cli):
    assert "\x1b" not in cli("show", "no\x1b[2Jsuch.html", status=2).stderr
