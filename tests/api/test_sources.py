"""Sources in memory, files of URLs, and queries in several files."""

import io
import json

import httpx
import pytest
import requests

import htmlqs
from htmlqs import Html, UsageError

PAGE = "<title>Crème</title><a href=next>Next</a>"
TITLE = "{Title=>$T}"


@pytest.mark.parametrize(
    "source",
    [
        Html(PAGE),
        PAGE.encode(),
        PAGE.encode("utf-16"),
        io.StringIO(PAGE),
        io.BytesIO(PAGE.encode()),
    ],
)
def test_a_source_in_memory_writes_nothing(source, scratch_db):
    assert list(htmlqs.query(TITLE, source)) == [{"T": "Crème"}]
    assert not list(scratch_db.parent.iterdir())


def test_several_in_memory_are_several_pages():
    pages = [Html(f"<title>{n}</title><table><tr><th>A<th>B<tr><td>{n}<td>x</table>") for n in "12"]
    assert list(htmlqs.query(TITLE, pages)) == [{"T": "1"}, {"T": "2"}]
    assert [table.rows for table in htmlqs.tables(pages)] == [[["1", "x"]], [["2", "x"]]]


def test_links_start_from_base_or_from_the_open_file(root):
    found = htmlqs.query("{*Next<$U>}", Html(PAGE), base="https://ferry.test/a/")
    assert list(found) == [{"U": "https://ferry.test/a/next"}]
    with open(root / "samples/ferry/index.html", "rb") as file:
        [row] = htmlqs.query("{*News<$U>}", file)
    assert row["U"].startswith((root / "samples/ferry").as_uri())


@pytest.mark.parametrize("get", [requests.get, httpx.get])
def test_a_response_is_not_fetched_again_and_its_links_open(get, small_site, scratch_db):
    small_site.pages = {"/": PAGE, "/next": "<title>Two</title>", "/down": 503}
    response = get(small_site.url)
    assert list(htmlqs.query("{*Next<$_U>}, $_U : {Title=>$T}", response)) == [{"T": "Two"}]
    assert [path for path, _ in small_site.asked].count("/") == 1
    assert not scratch_db.exists()
    with pytest.raises(htmlqs.HtmlqsError, match="503"):
        htmlqs.query(TITLE, get(small_site.url + "/down"))


def test_two_responses_with_one_address_are_refused(small_site):
    pages = iter(["<title>1</title>", "<title>2</title>"])
    small_site.pages = {"/": lambda: next(pages)}
    with pytest.raises(UsageError, match="two of the sources"):
        htmlqs.query(TITLE, requests.get(small_site.url), requests.get(small_site.url))


def test_a_plain_text_of_html_is_pointed_out():
    with pytest.raises(UsageError, match=r"htmlqs\.Html"):
        htmlqs.query(TITLE, PAGE)


def test_a_file_of_urls(cli, small_site, tmp_path):
    small_site.pages = {"/1": "<title>One</title>", "/2": "<title>Two</title>"}
    listed = tmp_path / "urls.csv"
    lines = f'\ufeffURL\r\n{small_site.url}/1\r\n\r\n# later\r\n "{small_site.url}/2" \r\n'
    listed.write_text(lines, "utf-8")
    printed = cli("query", TITLE, f"@{listed}", "--format", "json").stdout
    assert json.loads(printed) == [{"T": "One"}, {"T": "Two"}]
    for content, says in ("# none\n", "lists no URL"), (lines + "ferry.test/3", "urls.csv:6:"):
        listed.write_text(content, "utf-8")
        assert says in cli("query", TITLE, f"@{listed}", status=2).stderr


def test_rules_are_shared_between_files(cli, tmp_path):
    shared, own = tmp_path / "shared.hql", tmp_path / "own.hql"
    shared.write_text("route : [$T, $F] :- {Title=>$T, *From=>$F}\nunused : {$T} :- {Title=>$T}")
    own.write_text("% From Poole\npoole : {$T} :- route : [$T, Poole]")
    command = "query", "-f", shared, "-f", own, "samples/ferry/routes", "--format", "json"
    assert json.loads(cli(*command).stdout) == ["Guernsey"]
    own.write_text("% From Poole\npoole : {$T} :- route : [$T Poole")
    assert f"{own}:2:" in cli(*command, status=2).stderr


def test_a_prepared_query_sees_each_page_afresh(root, scratch_db):
    with htmlqs.prepare(TITLE) as titles:
        assert [titles(Html(f"<title>{n}</title>"))[0]["T"] for n in "aba"] == [*"aba"]
        with pytest.raises(htmlqs.HtmlqsError, match="damaged JSON"):
            titles(b'{"a": ')
        assert not scratch_db.exists()
        assert list(titles(root / "samples/ferry/fares.html")) == [{"T": "Fares"}]
    with pytest.raises(UsageError, match="closed"):
        titles(Html(PAGE))


def test_a_scrapy_response():
    from scrapy.http import HtmlResponse

    response = HtmlResponse("https://ferry.test/a/", body=PAGE, encoding="cp1252")
    found = htmlqs.query("{Title=>$T, *Next<$U>}", response)
    assert list(found) == [{"T": "Crème", "U": "https://ferry.test/a/next"}]
