"""`show`, `tables`, `crawl` and `repo`."""

import json
import re
import threading

import pytest

from htmlqs.errors import SCRIPT_SHELL
from tests.servers import Reply, Site

FARES = "samples/ferry/fares.html"
TABLES = """<table><caption>Tides</caption><tr><th>Port<th>High<tr><td>Dover<td>06:10</table>
<table><tr><th>Ship<th>Built<tr><td>Great  Skua<td>1998<tr><td>Great Skua<td>1998</table>"""


def test_show_prints_the_model(cli):
    page = '<title>T</title><p><b>Times:</b> <a href="t">daily</a>'
    assert cli("show", "-", "--base", "https://ferry.test/", input=page).stdout == (
        "{Title=>T, Times=>daily<https://ferry.test/t>}\n"
    )
    assert json.loads(cli("show", FARES, "--format", "json").stdout)[0] == {"Title": "Fares"}


def test_show_says_when_scripts_would_build_the_page(cli):
    assert "script" in cli("show", "-", input="<div id=app></div><script src=a.js></script>").stderr


def test_an_error_page_is_not_taken_for_the_page(cli, small_site):
    for command in ("show", "tables"):
        assert "404" in cli(command, f"{small_site.url}/gone", status=1).stderr


def test_match_picks_tables(cli):
    done = cli("tables", "-", "--match", "great skua", "--format", "csv", input=TABLES)
    assert done.stdout == "Ship,Built\nGreat Skua,1998\nGreat Skua,1998\n"
    done = cli("tables", "-", "--match", "whale", "--format", "json", input=TABLES)
    assert done.stdout == "[]\n" and "no table has 'whale'" in done.stderr


@pytest.mark.parametrize("typed", ["côte d'ivoire", "Cote  d’Ivoire", "CO\u0302TE D'IVOIRE"])
def test_match_takes_words_as_people_type_them(cli, typed):
    page = "<meta charset=utf-8><table><tr><th>Land<th>Port<tr><td>Côte d’Ivoire<td>Abidjan</table>"
    assert "Abidjan" in cli("tables", "-", "--match", typed, input=page).stdout


@pytest.mark.parametrize(
    ("typed", "cell", "found"),
    [
        ("m2", "40 m²", True),
        ("m²", "40 m²", True),
        ("km²", "12 km", False),
        ("½", "Dover", False),
        ("하", "한국", False),
        ("か", "が", False),
    ],
)
def test_match_keeps_raised_signs_and_whole_syllables(cli, typed, cell, found):
    page = f"<meta charset=utf-8><table><tr><th>Size<th>Port<tr><td>{cell}<td>Abidjan</table>"
    assert ("Abidjan" in cli("tables", "-", "--match", typed, input=page).stdout) == found


def test_tables_go_to_a_file_each(cli, tmp_path):
    cli("tables", "-", "--out", tmp_path, input=TABLES)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["table-1.csv", "table-2.csv"]
    assert (tmp_path / "table-1.csv").read_text() == "Port,High\nDover,06:10\n"


def test_fetch_options_reach_the_request(cli, small_site):
    small_site.pages = {"/robots.txt": "User-agent: *\nDisallow: /", "/": "<a href=a>a</a>"}
    assert "robots.txt" in cli("crawl", small_site.url, status=None).stderr
    cli("crawl", small_site.url, "--no-robots", "--depth", 0, "-H", "X-Key: 7", "--cookie", "a=b")
    [headers] = [headers for path, headers in small_site.asked if path in ("/", "/a")]
    assert (headers["X-Key"], headers["Cookie"]) == ("7", "a=b")


def test_the_repository_is_filled_listed_exported_and_emptied(cli, tmp_path, scratch_db):
    db = "--db", tmp_path / "other.db"

    def titles(*patterns):
        listed = cli("repo", "list", *patterns, *db, "--format", "json").stdout
        return [page["title"] for page in json.loads(listed)]

    cli("crawl", "samples/ferry", *db)
    assert titles(FARES, "*/calais.html") == ["Fares", "Calais"]
    assert len(titles("samples/ferry/routes")) == 5
    assert "wrote 1 page" in cli("repo", "export", tmp_path / "a.warc.gz", FARES, *db).stderr
    assert "removed 1 page" in cli("repo", "remove", FARES, *db).stderr
    assert "Fares" not in titles()
    cli("repo", "remove", "--all", *db)
    assert json.loads(cli("repo", "stats", *db, "--format", "jsonl").stdout)["pages"] == 0
    assert not scratch_db.exists()
    assert "Calais" in cli("tables", tmp_path / "a.warc.gz").stdout


def test_each_command_that_finds_nothing_in_a_script_shell_says_why(cli, tmp_path):
    (tmp_path / "a.pl").write_text("fare(U) :- page_title(U, 'Fares').")
    shell = "<title>App</title><div id=app></div><script src=app.js></script>"
    table = "<table><tr><th>Port<th>Fare<tr><td>Calais<td>£32<tr><td>Hull<td>£9</table>"
    with Site({"/": shell, "/table": table}) as site:
        for command in (
            ["query", "{*Fare=>$F}"],
            ["show"],
            ["show", "--find", "£32"],
            ["tables"],
            ["tables", "--match", "Dieppe", site.at("table")],
            ["prolog", tmp_path / "a.pl", "--goal", "fare(U)"],
        ):
            site.forget()
            assert cli(*command, site.url).stderr.count(f"{site.url} {SCRIPT_SHELL}") == 1, command
            assert site.hits["/"] == 1


def test_tables_fetches_pages_together_and_keeps_their_order(cli):
    together = threading.Barrier(4)

    def table(handler):
        together.wait(30)
        return f"<table><tr><th>Page<th>Fare<tr><td>{handler.path}<td>1<tr><td>x<td>2</table>"

    with Site({"/shut": Reply(status=403)}, otherwise=table) as site:
        paths = [f"/{n}" for n in range(24)]
        urls = map(site.at, [*paths[:5], "/shut", *paths[5:]])
        done = cli("tables", "--format", "csv", "--connections", 4, *urls, status=3)
        assert set(site.hits.values()) == {1}
    assert re.findall(r"(/\d+),1", done.stdout) == paths
    assert site.at("/shut") in done.stderr
