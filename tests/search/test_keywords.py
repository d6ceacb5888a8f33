"""search, mentions, keywords and collected."""

import re
import sqlite3
import time
from contextlib import closing

import pytest

import htmlqs
from htmlqs.engine.supply import Supply
from tests.servers import Reply, Site, page


def tables(path):
    with closing(sqlite3.connect(path)) as db:
        return [name for (name,) in db.execute("SELECT name FROM sqlite_master")]


def entries(path):
    """How many entries there are, after FTS5 has checked its index against them."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("INSERT INTO search_terms(search_terms, rank) VALUES ('integrity-check', 1)")
        return db.execute("SELECT count(*) FROM search_texts").fetchone()[0]


def test_phrases_are_whole_words_in_order(site, found):
    folder = site(
        a="<p>The Night <b>Ferry</b> sails.", b="<p>A ferry at night", c="<p>Fortnight ferryman",
        d="<p>CAFÉ 東京タワー",
    )  # fmt: skip
    assert found("night ferry", folder) == ["a"]
    assert found("ferry*", folder) == ["a", "b", "c"]
    assert found("*night ferry*", folder) == ["a", "c"]
    assert found("ferry * night", folder) == ["b"]
    assert found(["sails", "ferryman"], folder) == ["a", "c"]
    assert found("café", folder) == found("東京", folder) == ["d"]
    assert found("cafe", folder) == found([], folder) == []


def test_a_page_has_its_title_headings_and_meta_keywords(site, found):
    head = "<title>Tariff</title><meta name=keywords content='Sea travel, Dover'>"
    table = "<table><tr><th>Port<th>Surcharge<tr><td>Calais<td>3<tr><td>Ostend<td>4</table>"
    folder = site(a=f"{head}<script>secret</script><p>Dover port</p>{table}")
    for words in ("tariff", "sea travel", "surcharge"):
        assert found(words, folder) == ["a"]
    assert found("secret", folder) == found("travel dover", folder) == []
    rows = htmlqs.query("$K in keywords($U)", folder)
    assert [row["K"] for row in rows][:4] == ["Sea travel", "Dover", "tariff", "port"]


@pytest.mark.parametrize(
    "words", ['say "hi', "a OR b", "NEAR(a b)", "col:on", "^up", "c++", "it's", "a NOT", "'); --"]
)
def test_quotes_and_operators_stay_text(site, found, words):
    folder = site(plain="<p>a b say hi col on up c it s", exact=f"<p>so {words} then")
    assert found(words, folder) == ["exact"]


def test_a_star_can_be_escaped(site, found):
    assert found(r"2\*3", site(a="<p>2*3", b="<p>2 and 3")) == ["a"]


@pytest.mark.parametrize("words", ["night", "adult fare", "dog*", "from * to", "£32", "ferry"])
def test_mentions_agrees_with_the_tilde(root, words):
    folder = root / "samples" / "ferry"
    by_tilde = htmlqs.query(f'$U : $_Page, $_T = text($_Page), $_T : ~"{words}"', folder)
    assert htmlqs.query(f'mentions($U, "{words}") == 1', folder) == list(by_tilde)


def test_only_a_search_makes_the_index(site, found, scratch_db):
    folder = site(a="<title>A</title>")
    htmlqs.query("{Title=>$T}", folder)
    assert not any(name.startswith(("search", "picture")) for name in tables(scratch_db))
    found("a", folder)
    assert "search_terms" in tables(scratch_db)


def test_the_index_follows_files_that_change_or_go(site, found, scratch_db):
    folder = site(a="<p>gull", b="<p>gull", c="<p>tern")
    time.sleep(0.05)  # A file that has only just been written is read afresh each time.
    assert found("gull", folder) == ["a", "b"]
    site(a="<p>tern", d="<p>gull")
    (folder / "b.html").unlink()
    assert found("gull") == []
    assert found("gull", folder) == ["d"]
    assert found("tern") == ["a", "c"]
    with htmlqs.connect() as db:
        db.repository.remove(["*"])
    assert entries(scratch_db) == 0


def test_an_indexed_page_is_not_converted_again(site, found, monkeypatch):
    folder = site(a="<p>gull")
    time.sleep(0.05)
    found("gull", folder)
    monkeypatch.setattr("htmlqs.search.documents.entry_of", None)
    monkeypatch.setattr("htmlqs.crawl.workers.jobs.derive", None)
    assert found("gull", folder) == found("gull") == ["a"]


def test_a_folder_and_its_index_share_an_entry(site, scratch_db):
    folder = site(
        index="<a href=./>here</a> <a href=index.html>gull</a> <a href=a.html>a</a>", a=""
    )
    time.sleep(0.05)
    query = '$_U : {*<$L>}, $M = mentions($L, "gull")'
    assert [row["M"] for row in htmlqs.query(query, folder / "index.html")] == [1, 1, 0]
    assert entries(scratch_db) == 2


def test_the_index_follows_a_web_page(found):
    with Site({"/a": page("A", text="gull")}) as web:
        assert found("gull", web.at("a")) == ["a"]
        web.pages["/a"] = page("A", text="tern")
        assert found("gull", offline=True) == ["a"]
        assert (found("gull"), found("tern")) == ([], ["a"])
        web.pages["/a"] = Reply("tern", status=404)
        assert found("tern") == []


def test_a_page_that_may_not_be_stored_is_searched(found):
    with Site({"/a": Reply("<p>gull", headers={"Cache-Control": "no-store"})}) as web:
        assert found("gull", web.at("a")) == ["a"]


def test_a_personal_page_shows_through_nothing(found):
    def account(handler):
        return page("A", text="ticket swordfish" if handler.headers["Cookie"] else "sign in")

    scores = '$S = relevance($U, "ticket"), $R = rank($U), $C = cooccurring("ticket", 5)'
    with Site({"/a": account, "/b": page("B", text="ticket office"), "/c": page("C")}) as web:
        found("ticket", web.at("b"), web.at("c"))
        before = htmlqs.query(scores, offline=True)
        assert found("swordfish", web.at("a"), cookies=["id=1"]) == ["a"]
        assert found("swordfish", offline=True) == []
        assert htmlqs.query(scores, offline=True) == before
        assert found("swordfish", web.at("a")) == []
        assert found("swordfish", web.at("a"), cookies=["id=1"], offline=True) == ["a"]


def test_an_unreadable_page_is_not_a_no():
    pages = {"/": page("Home", "down", "gone"), "/down": Reply(status=500)}
    with Site(pages) as web:
        query = '$_U : {*<$L>}, mentions($L, "gull") == 0'
        answers = htmlqs.query(query, web.url, retries=0, partial=True)
        assert (answers, list(answers.unknown)) == ([{"L": web.at("gone")}], [web.at("down")])
        with pytest.raises(htmlqs.PartialError, match="down"):
            htmlqs.query('$U in search("home")', web.url, web.at("down"), retries=0)


def test_standard_input_and_saved_results_are_searched(cli, tmp_path, found):
    done = cli("query", "--format", "csv", '$M = mentions($_U, "gull")', "-", input="<p>A gull")
    assert done.stdout.split()[1:] == ["1"]
    (tmp_path / "saved.json").write_text('[{"Bird": "herring gull"}]')
    assert found("herring gull", tmp_path / "saved.json") == ["saved.json"]


def test_collected_is_when_the_page_was_fetched(site):
    start = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    [row] = htmlqs.query("$C = collected($U)", site(a="<p>gull"))
    assert re.fullmatch(r"[\d-]{10}T[\d:]{8}Z", row["C"]) and row["C"] >= start


def test_many_pages_take_few_round_trips(site, monkeypatch):
    folder = site(**{f"p{n}": f"<p>gull {n % 2}" for n in range(300)})
    asked = []
    respond = Supply.respond
    monkeypatch.setattr(Supply, "respond", lambda s, m: asked.append(m.request) or respond(s, m))
    query = 'mentions($U, "gull 1") == 1, mentions($U, "gull 1") > 0'
    assert len(htmlqs.query(query, folder)) == 150
    assert 0 < asked.count("page_service") < 12


@pytest.mark.slow
def test_a_real_manual_gives_what_the_tilde_gives(data):
    folder = data / "sqlite"
    for words in ("write-ahead log", "vacuum*into", "sqlite3_open_v2"):
        by_tilde = htmlqs.query(f'$U : $_Page, $_T = text($_Page), $_T : ~"{words}"', folder)
        assert by_tilde
        assert htmlqs.query(f'$U in search("{words}")', folder) == list(by_tilde)


def test_keywords_are_words_of_the_scripts_that_have_spaces(site):
    rows = htmlqs.query("$K in keywords($U)", site(a="<p>서울에서 東京タワー किताब Straße ไทย"))
    assert [row["K"] for row in rows] == ["서울에서", "किताब", "straße"]
