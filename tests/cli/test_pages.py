"""`show`, `tables`, `crawl` and `repo`."""

import json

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
