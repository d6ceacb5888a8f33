"""The server's API: exploring, running, results, and what is saved."""

import signal
import threading
from html.parser import HTMLParser
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from selectolax.lexbor import LexborHTMLParser

import htmlqs
from htmlqs.formats import FORMATS
from htmlqs.repository.database import FORMAT_VERSION
from htmlqs.repository.library import Library

FARES = "{Title=>$Port, *Adult fare=>$Fare}"
HOME = "samples/ferry/index.html"
ENDLESS = "n : {0}\nn : {$Y} :- n : {$X}, $Y = $X + 1"


def leaves(node):
    if "value" in node:
        yield node
    for child in node.get("children", ()):
        yield from leaves(child)


def opened(client, url, **request):
    page = client.post("open", url=str(url), typed=True).json()
    return page, client.post("tree", url=page["url"], **request).json()


def learnt(client, page, *spots, **switches):
    """What the server learns from a click on each spot, each for a column of its own."""
    columns = [{"clicks": [{"page": page["url"], "version": page["version"]} | s]} for s in spots]
    return client.post("learn", picks={"columns": columns} | switches, page=page["url"]).json()


def spot(tree, text, number=0):
    leaf = [leaf for leaf in leaves(tree) if leaf["value"]["text"] == text][number]
    return {"text": text, "element": leaf["element"], "part": True}


@pytest.mark.parametrize(
    ("page", "text", "switches", "expected"),
    [
        ("fares.html", "£38.50", {}, ["£38.50"]),
        ("fares.html", "£38.50", {"records": True}, ["£32", "£38.50", "£32", "£64", "£45"]),
        ("routes/calais.html", "£32", {"wholeSite": True}, ["£32", "£32", "£45", "£38.50", "£64"]),
    ],
)
def test_a_place_in_the_tree_gives_a_query_that_returns_it(ferry, page, text, switches, expected):
    page, tree = opened(ferry, f"samples/ferry/{page}")
    found = learnt(ferry, page, spot(tree, text), **switches)
    assert [row[-1] for row in ferry.texts(ferry.run(found["text"]))] == expected


def test_equal_texts_in_the_tree_are_told_apart(serve, tmp_path):
    for name, fares in {"a": (5, 5), "b": (9, 4)}.items():
        text = "<p><b>Adult:</b> £{}<p><b>Child:</b> £{}".format(*fares)
        (tmp_path / f"{name}.html").write_text(text, "utf-8")
    client = serve(tmp_path)
    page, tree = opened(client, tmp_path / "a.html")
    found = learnt(client, page, spot(tree, "£5", 1), wholeSite=True)
    assert found["names"] == ["Child"]
    assert [row[1] for row in client.texts(client.run(found["text"]))] == ["£5", "£4"]


def test_a_click_on_a_page_that_has_since_changed_keeps_its_value(serve, tmp_path):
    (tmp_path / "a.html").write_text("<p><b>Adult:</b> 32 euros")
    client = serve(tmp_path)
    page, tree = opened(client, tmp_path / "a.html")
    (tmp_path / "a.html").write_text("<p>New!<p>Now faster<p><b>Adult:</b> 32 euros")
    opened(client, tmp_path / "a.html")
    found = learnt(client, page, spot(tree, "32 euros"))
    assert client.texts(client.run(found["text"]))[0][1] == "32 euros"


def test_a_value_that_cannot_be_learnt_is_refused_under_its_columns_name(ferry):
    page, _ = opened(ferry, HOME)
    found = learnt(ferry, page, {"text": "no such words", "label": "Adult fare"})
    assert found["names"] == ["AdultFare"] and "no such words" in found["refusal"]


def test_pages_and_places_are_found_by_their_words(ferry):
    listed = ferry.get("pages", words="ROUTES cal").json()
    assert [page["url"].rpartition("/")[2] for page in listed["pages"]] == ["calais.html"]
    _, tree = opened(ferry, "samples/ferry/routes/calais.html", words="child FARE")
    assert [leaf["value"]["text"] for leaf in leaves(tree)] == ["£16"]


def test_a_long_list_comes_in_parts_that_leave_nothing_out(serve, tmp_path):
    items = [f"item {n}" for n in range(450)]
    (tmp_path / "a.html").write_text("<title>T</title><h2>Stock</h2><ul><li>" + "<li>".join(items))
    client = serve(tmp_path)
    page, tree = opened(client, tmp_path / "a.html", words="stock")
    [part], seen = tree["children"], []
    while "next" in part:
        seen += leaves(part)
        rest = {"path": part["path"], "start": part["next"], "words": part["words"]}
        part = client.post("tree", url=page["url"], **rest).json()
    assert seen and [leaf["value"]["text"] for leaf in [*seen, *leaves(part)]] == items


def test_one_page_of_a_folder_has_the_links_that_the_folder_gives_it(serve, tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "top.html").write_text("<title>Top</title>")
    (tmp_path / "sub/a.html").write_text('<a href="/top.html">up</a>')
    client, page = serve(tmp_path), str(tmp_path / "sub/a.html")
    run = client.run("{*<$U>}, $U : {Title=>$T}", over={"page": page})
    assert client.texts(run) == [[(tmp_path / "top.html").as_uri(), "Top"]]
    assert [*leaves(opened(client, page)[1])][-1]["value"]["page"] == client.texts(run)[0][0]


def test_a_page_saved_as_mhtml_is_shown_with_what_it_encloses(serve, tmp_path):
    parts = [
        ("text/html", "https://ferry.test/", '<img src="a.svg"><p>Fare: 32'),
        ("image/svg+xml", "https://ferry.test/a.svg", "<svg/>"),
    ]
    text = "".join(f"--b\nContent-Type: {k}\nContent-Location: {u}\n\n{t}\n" for k, u, t in parts)
    path = tmp_path / "saved.mhtml"
    path.write_text(f'Content-Type: multipart/related; boundary="b"\n\n{text}--b--\n')
    client = serve(path)
    assert opened(client, path)[0]["hasMarkup"]
    picture = LexborHTMLParser(client.get("preview", url=path.as_uri()).text).css_first("img")
    assert client.get(picture.attrs["src"]).text == "<svg/>"


def test_checking_gives_prolog_or_the_places_of_mistakes(ferry):
    good = ferry.post("check", text=FARES).json()
    assert good == {"language": "HTML-QL", "prolog": htmlqs.explain(FARES)}
    text = "Select D.Titel From WebDB"
    bad = ferry.post("check", text=text).json()
    [mistake] = bad["mistakes"]
    assert bad["language"] == "WQL" and "Titel" in text[mistake["start"] : mistake["end"]]


def test_rows_are_paged_and_sorted_as_the_language_sorts(ferry):
    run = ferry.run('$X in ["£9", "£1,200", "4.2 million", "", "£38.50"]')
    assert run["heads"][0]["count"] == 5
    rising = [["£9"], ["£38.50"], ["£1,200"], ["4.2 million"]]
    assert ferry.texts(run, sort=0) == [*rising, [""]]
    assert ferry.texts(run, sort=0, descending=1) == [*rising[::-1], [""]]
    assert ferry.texts(run, sort=0, start=1, size=2) == rising[1:3]


def test_each_head_has_its_own_table_and_proofs(ferry):
    run = ferry.run(
        "a : {$F} :- {*Child fare=>$F}\nb : {$P=>$F} :- "
        + FARES.replace("Port", "P").replace("$Fare", "$F")
    )
    assert [head["name"] for head in run["heads"]] == ["a", "b"]
    assert ferry.texts(run, head=1)[3] == ["Ostend", "£38.50"]
    [step] = ferry.get(f"runs/{run['id']}/1/proof/3").json()["steps"]
    [page] = step["pages"]
    assert page["url"].endswith("/ostend.html")
    assert (["Adult fare"], "£38.50") in [
        (p["path"][-1:], p["value"]["text"]) for p in page["places"]
    ]


def test_rows_that_read_alike_have_their_own_proofs(ferry):
    run = ferry.run("{*$L@Next<>}")
    urls = [link["url"] for [link] in ferry.cells(run)]
    proofs = [ferry.get(f"runs/{run['id']}/0/proof/{row}").json() for row in range(len(urls))]
    assert [url[-6:] for url in urls] == ["2.html", "3.html"]
    assert [p["steps"][-1]["pages"][0]["url"][-6:] for p in proofs] == ["1.html", "2.html"]


@pytest.mark.parametrize("format", FORMATS)
def test_a_download_is_what_the_api_writes(ferry, root, format):
    reply = ferry.get(f"runs/{ferry.run(FARES)['id']}/0/download", format=format)
    expected = htmlqs.query(FARES, root / "samples/ferry").to_bytes(format)
    if format == "xlsx":  # It holds the time of writing.
        assert reply.content[:2] == expected[:2] == b"PK"
    else:
        assert reply.content == expected


def test_pairs_of_pages_make_a_graph_and_a_slide_show(ferry):
    run = ferry.run("$From : {*Next<$To>}")
    assert run["heads"][0]["hasGraph"] and not ferry.run(FARES)["heads"][0]["hasGraph"]
    graph = ferry.get(f"runs/{run['id']}/0/graph").json()
    assert graph["titles"] == [f"News, page {n}" for n in (1, 2, 3)]
    assert graph["edges"] == [[0, 1, 1], [1, 2, 1]]
    assert ferry.get(f"runs/{run['id']}/0/pages").json()["pages"] == graph["nodes"]


def test_a_run_that_computes_for_ever_is_cancelled(ferry):
    number = ferry.post("runs", text=ENDLESS).json()["id"]
    assert ferry.get(f"runs/{number}").json()["state"] == "running"
    ferry.post(f"runs/{number}/cancel")
    assert ferry.finished(number)["state"] == "cancelled"
    assert len(ferry.texts(ferry.run(FARES))) == 5


def test_a_web_site_is_crawled_with_progress_and_can_be_cancelled(serve, small_site):
    gate = threading.Event()
    small_site.pages |= {
        "/": '<title>Home</title><a href="a">a</a> <a href="slow">slow</a> <a href="bad">bad</a>',
        "/a": "<title>A</title>",
        "/slow": lambda: gate.wait(60) and "<title>Slow</title>",
        "/bad": 500,
    }
    client, over = serve("--retries", 0), {"site": small_site.url}
    number = client.post("runs", text="{Title=>$T}", over=over).json()["id"]
    while (status := client.get(f"runs/{number}").json())["read"] < 2:
        assert status["state"] == "running"
    client.post(f"runs/{number}/cancel")
    assert client.finished(number)["state"] == "cancelled"

    gate.set()
    run = client.run("{Title=>$T}", over=over, live=True)
    assert client.texts(run) == [["Home"], ["A"], ["Slow"]]
    assert [url for url, _ in run["unknown"]] == [small_site.url + "/bad"]

    # Clicks ask the site for nothing more, and Run sees what has changed.
    small_site.pages["/a"] = "<title>New</title>"
    small_site.asked.clear()
    assert client.run("{Title=>$T}", over=over, live=True)["unknownCount"] == 1
    assert not small_site.asked
    assert ["New"] in client.texts(client.run("{Title=>$T}", over=over))


@pytest.mark.slow
def test_a_click_stops_at_the_limit_of_pages_and_says_so(serve, small_site):
    small_site.pages |= {f"/{n}": f'<a href="{n + 1}">Next</a>' for n in range(1010)}
    text = (
        f"p : {{<{small_site.url}/0>}}\np : {{$V}} :- p : {{$U}}, $U : {{*Next<$V>}}\n?- p : {{$U}}"
    )
    run = serve().run(text, live=True, bounded=True)
    assert run["unknownCount"] == 1 and run["read"] == 1000


def test_a_site_is_the_one_that_its_address_redirects_to(serve, small_site):
    class Moved(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(301)
            self.send_header("Location", small_site.url + self.path)
            self.end_headers()

        def log_message(self, *_):
            pass

    small_site.pages |= {"/": '<title>Home</title><a href="a">a</a><a href="no">b</a>'}
    small_site.pages["/a"] = "<title>A</title>"
    with HTTPServer(("127.0.0.1", 0), Moved) as old:
        threading.Thread(target=old.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{old.server_port}/"
        client = serve(url)
        run = client.run("{Title=>$T}", over={"site": url})
        old.shutdown()
    assert client.texts(run) == [["Home"], ["A"]] and not run["unknown"]
    assert {page["title"] for page in client.get("pages").json()["pages"]} == {"Home", "A"}


def test_pages_of_an_archive_are_explored_with_no_request(serve, small_site, tmp_path):
    small_site.pages |= {"/": '<title>Home</title><a href="a">a</a>', "/a": "<title>A</title>"}
    with htmlqs.connect(tmp_path / "other.db") as db:
        db.crawl(small_site.url)
        db.export(tmp_path / "site.warc")
    small_site.asked.clear()
    client = serve(tmp_path / "site.warc")
    url = client.get("pages", words="/a").json()["pages"][0]["url"]
    assert client.post("open", url=url, typed=True).json()["title"] == "A"
    assert client.texts(client.run("{Title=>$T}", over={"page": url})) == [["A"]]
    assert client.texts(client.run("{Title=>$T}", over={"site": url})) == [["Home"], ["A"]]
    assert not small_site.asked


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("runs", {}),
        ("runs", {"text": 1}),
        ("runs", {"text": "{$X}", "over": {"page": 1}}),
        ("open", {"url": ""}),
        ("open", {"url": "a\0b"}),
        ("open", {"url": "ftp://ferry.test/"}),
        ("open", {"url": "http://"}),
        ("open", {"url": "samples/ferry/absent.html"}),
        ("tree", {}),
        ("tree", {"url": HOME, "path": [99]}),
        ("tree", {"url": HOME, "path": ["__class__"]}),
        ("learn", {"page": HOME, "picks": {"columns": []}}),
        ("learn", {"page": HOME, "picks": {"columns": [{"clicks": [{"element": "1"}]}]}}),
        ("runs/999/cancel", {}),
        ("build", {"state": {"in": {"depth": "3; drop"}}}),
        ("build", {"state": {"main": {"fields": {"Doc.URL": {"aggregate": "sum"}}}}}),
        ("build", {"state": {"main": {"fields": {"Doc.Length": {"value": "1 or 2"}}}}}),
        ("build", {"state": {"main": []}}),
        ("queries", {"name": " ", "text": "{$X}"}),
        ("queries", {"name": "\ud800", "text": "{$X}"}),
        ("bookmarks", {"urls": ["javascript:alert(1)"]}),
    ],
)
def test_a_bad_request_gets_a_message(ferry, path, body):
    reply = ferry.post(path, **body)
    assert reply.status_code == 400 and reply.json()["error"]


def test_saved_queries_and_bookmarks_outlast_the_pages(serve, cli, scratch_db, tmp_path):
    title = 'Fish & <b>"chips"</b>'
    (tmp_path / "a.html").write_text(f"<title>{title}</title>")
    url = (tmp_path / "a.html").as_uri()
    client = serve(tmp_path)
    client.run("{Title=>$T}")
    assert client.get("library").json() == {"queries": [], "bookmarks": []}
    client.post("queries", name="fares", text="{$X}")
    assert client.post("queries", name="fares", text=FARES).status_code == 409
    client.post("queries", name="fares", text=FARES, over={"page": url}, replace=True)
    assert client.post("bookmarks", urls=[url, url]).json() == {"added": [url]}

    found = []
    reader = HTMLParser()
    reader.handle_starttag = lambda _, attributes: found.extend(value for _, value in attributes)
    reader.handle_data = found.append
    exported = client.get("bookmarks/download").text
    reader.feed(exported)
    assert exported.startswith("<!DOCTYPE NETSCAPE-Bookmark-file-1>") and {url, title} < set(found)

    client.process.send_signal(signal.SIGINT)
    assert client.process.wait(20) in (0, 130)
    cli("repo", "remove", "--all")
    with htmlqs.connect(scratch_db) as db:
        library = Library(db.repository)
        assert (db.stats().pages, db.stats().format) == (0, FORMAT_VERSION)
        assert [query[:3] for query in library.queries()] == [("fares", FARES, {"page": url})]
        assert [bookmark[:2] for bookmark in library.bookmarks()] == [(url, title)]
        library.remove_query("fares")
        library.remove_bookmarks([url])
        assert not library.queries() and not library.bookmarks()
