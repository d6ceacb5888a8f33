"""Who is answered, which files are read, and where requests and credentials go."""

import base64
import re
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.servers import Site

OUTSIDE = "is outside the sources being served"


@pytest.fixture
def other_site():
    """A second server on loopback, which records the headers of each request."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.headers)
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<title>Other</title>")

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.asked = f"http://127.0.0.1:{server.server_port}/", []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_each_run_has_its_own_token_on_loopback(fenced, ferry):
    first, second = urlsplit(fenced.url), urlsplit(ferry.url)
    assert first.hostname == "127.0.0.1"
    assert re.fullmatch(r"/[\w-]{32}/", first.path) and first.path != second.path
    assert ferry.http.get(f"http://{second.netloc}{first.path}").status_code == 403


@pytest.mark.parametrize("path", ["/", "/api/start", "/static/main.js", "/é/api/start", "//x"])
def test_nothing_is_answered_without_the_token(fenced, path):
    address = urlsplit(fenced.url)
    reply = fenced.http.get(f"http://{address.netloc}{path}")
    assert reply.status_code == 403 and address.path.strip("/") not in reply.text


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "localhost:{port}", 200),
        ("Host", "rebound.test:{port}", 403),
        ("Host", "127.0.0.1.rebound.test:{port}", 403),
        ("Host", "127.0.0.1:1", 403),
        ("Origin", "http://127.0.0.1:{port}", 200),
        ("Origin", "http://127.0.0.1:1", 403),
        ("Origin", "https://elsewhere.test", 403),
        ("Origin", "null", 403),
    ],
)
def test_host_and_origin_are_checked(fenced, header, value, status):
    headers = {header: value.format(port=urlsplit(fenced.url).port)}
    reply = fenced.http.post(fenced.url + "api/check", json={"text": "{$X}"}, headers=headers)
    assert reply.status_code == status
    assert "Access-Control-Allow-Origin" not in reply.headers


def test_a_form_cannot_post(fenced):
    assert fenced.http.post(fenced.url + "api/runs", data='{"text": "{$X}"}').status_code == 415


def test_the_page_loads_nothing_from_outside(fenced, root):
    policy = fenced.http.get(fenced.url).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    for path in (root / "htmlqs/web/static").rglob("*.*"):
        text = fenced.http.get(fenced.url + path.relative_to(root / "htmlqs/web").as_posix()).text
        assert text and not re.search(r"https?://(?!www\.w3\.org/2000/svg)\w", text), path.name
        assert not re.search(r"innerHTML|insertAdjacentHTML|outerHTML|srcdoc", text), path.name


# Each pair is something that exists outside the sources, and something alike that does not.
PAIRS = [
    ("private/secret.html", "private/absent.html"),
    ("./private", "./absent"),
    ("site/../private/secret.html", "site/../private/absent.html"),
    ("{top}/private/secret.html", "{top}/private/absent.html"),
    ("file://{top}/private/secret.html", "file://{top}/private/absent.html"),
    ("FILE://{top}/site/%2e%2e/private/secret.html", "FILE://{top}/site/%2e%2e/private/no.html"),
    ("file://{top}/site/..%2Fprivate/secret.html", "file://{top}/site/..%2Fprivate/no.html"),
    ("private/secret.html#top", "private/absent.html#top"),
    ("site-2/c.html", "site-2/absent.html"),
    ("lone/two.html", "lone/absent.html"),
    ("site/file-link.html", "site/dead-link.html"),
    ("site/file-link.html#top", "site/dead-link.html#top"),
    ("site/folder-link/secret.html", "site/folder-link/absent.html"),
    ("site/folder-link/back.html", "site/folder-link/absent.html"),
]


@pytest.mark.parametrize("written", [each for pair in PAIRS for each in pair])
def test_no_way_of_naming_reads_or_reveals_an_outside_file(fenced, written):
    written = written.format(top=fenced.top)
    replies = [
        fenced.run(f'"{written}" : {{Title=>$T}}'),
        fenced.run("{Title=>$T}", over={"page": written}),
        fenced.run("{Title=>$T}", over={"site": written}),
        fenced.post("check", text=f'$T = title("{written}")').json(),
        fenced.post("open", url=written, typed=True).json(),
        fenced.post("tree", url=written).json(),
        fenced.post("learn", page="", picks={"columns": [{"clicks": [{"page": written}]}]}).json(),
        fenced.get("picture", url=written).json(),
        {"error": fenced.get("preview", url=written).text},
    ]
    for reply in replies:
        assert f"{written} {OUTSIDE}" in reply["error"], reply


@pytest.mark.parametrize(
    "query",
    [
        "copy : $X :- private/secret.html : $X",
        "$U = <private/secret.html>, $U : $X",
        "{*<private/secret.html>}",
        'main("private/secret.html") : $X',
        '$E in css("private/secret.html", "title")',
        '{*Image=>$I}, $L = looks_like($I, "private/secret.html")',
        'Select D Where D contains Image I and I i_like "private/secret.html"',
    ],
)
def test_each_place_for_an_address_in_a_query_is_confined(fenced, query):
    assert OUTSIDE in fenced.run(query)["error"]
    [mistake] = fenced.post("check", text=query).json()["mistakes"]
    assert query[mistake["start"] : mistake["end"]] == "private/secret.html"


def test_links_and_computed_texts_do_not_lead_outside(fenced):
    for page in ("site/a.html", "lone/one.html"):
        followed = fenced.run(page + " : {*<$U>}, $U : {Title=>$T}")
        assert fenced.texts(followed) == [] and "outside the folders" in followed["unknown"][0][1]
    spelt = f'concat("file://{fenced.top}/lone/", "two.html")'
    for query in (f"$T = title({spelt})", f"$U = url({spelt}), $U : {{Title=>$T}}"):
        assert fenced.texts(fenced.run(query)) == []
    assert {title for [title] in fenced.texts(fenced.run("{Title=>$T}"))} == {"Open", "ONE"}


@pytest.mark.parametrize(
    ("written", "title"),
    [("site/sub/b.html", "Open"), ("site/inner-link.html#x", "Open"), ("lone/one.html#x", "ONE")],
)
def test_what_is_served_can_be_named(fenced, written, title):
    assert fenced.texts(fenced.run(f'"{written}" : {{Title=>$T}}')) == [[title]]
    assert fenced.post("open", url=written, typed=True).json()["title"] == title


@pytest.mark.parametrize("query", ['shell("true")', ":- halt.", "?- halt(0), {$X}", "$X = halt(0)"])
def test_no_prolog_of_the_browsers_is_run(fenced, query):
    run = fenced.run(query, consult=["site/a.html"])
    assert run["state"] == "failed" and run["mistakes"]
    assert fenced.process.poll() is None


def test_with_no_sources_only_stored_files_are_read(serve, cli, tmp_path):
    for name in ("kept", "beside"):
        (tmp_path / f"{name}.html").write_text(f"<title>{name}</title>")
    cli("query", "{Title=>$T}", tmp_path / "kept.html")
    client = serve(cwd=tmp_path)
    assert [page["title"] for page in client.get("pages").json()["pages"]] == ["kept"]
    assert client.texts(client.run("kept.html : {Title=>$T}")) == [["kept"]]
    assert client.texts(client.run("{Title=>$T}", over={"site": "kept.html"})) == [["kept"]]
    assert OUTSIDE in client.run("beside.html : {Title=>$T}")["error"]


def test_credentials_and_pictures_stay_with_the_site_named(serve, small_site, other_site):
    small_site.pages["/"] = f'<title>Mine</title><img src="{other_site.url}a.png" alt="a">'
    source = small_site.url.replace("//", "//ann:pw@") + "/"
    client = serve(source, "--header", "X-Key: hush", "--cookie", "id=7")
    assert "pw" not in client.get("start").json()["sources"][0]
    assert client.post("open", url=small_site.url, typed=True).json()["title"] == "Mine"
    sent = small_site.asked[-1][1]
    assert (sent["X-Key"], sent["Cookie"]) == ("hush", "id=7")
    assert sent["Authorization"] == "Basic " + base64.b64encode(b"ann:pw").decode()

    # An address that only a page gave is not one that the user named.
    assert client.get("picture", url=other_site.url + "a.png").status_code == 400
    assert client.get("preview", url=other_site.url).status_code == 404
    assert client.post("open", url=other_site.url).status_code == 400
    assert not other_site.asked

    run = client.run("{Title=>$T}", over={"page": other_site.url})
    assert client.texts(run) == [["Other"]] == client.texts(run, sort=0)
    for headers in other_site.asked:
        assert not {"X-Key", "Cookie", "Authorization"} & set(headers)


def test_a_stored_page_is_sent_inert_and_sandboxed(serve, tmp_path):
    (tmp_path / "a.html").write_text(
        '<meta http-equiv="refresh" content="0;url=http://a.test/"><script>go()</script>'
        '<link rel="preconnect" href="http://a.test/"><iframe src="http://a.test/"></iframe>'
        '<p>Words <a href="http://a.test/" ping="http://a.test/">here</a><img src="b.svg">'
    )
    (tmp_path / "b.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>')
    client = serve(tmp_path)
    page = client.get("preview", url=(tmp_path / "a.html").as_uri())
    tree = LexborHTMLParser(page.text)
    addresses = {n.attrs[name] for name in ("href", "src", "ping") for n in tree.css(f"[{name}]")}
    assert {address.partition("?")[0] for address in addresses} == {"#", "part"}
    assert not tree.css("script, meta, link[rel]") and "Words here" in tree.text()
    policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("sandbox allow-same-origin; default-src 'none';")
    assert "script" not in policy and set(re.findall(r"http[^ ;]+", policy)) == {
        client.url + "api/part"
    }
    part = client.get(tree.css_first("img").attrs["src"])
    assert part.text.startswith("<svg")
    assert (
        client.get(tree.css_first("img").attrs["src"].replace("b.svg", "a.html")).status_code == 404
    )
    picture = client.get("picture", url=(tmp_path / "b.svg").as_uri())
    assert picture.headers["Content-Type"].startswith("image/svg+xml")
    run = client.run(f'copy : $X :- "{tmp_path}/a.html" : $X')
    copy = client.get(f"runs/{run['id']}/0/download", format="html")
    assert "go()" in copy.text and copy.headers["Content-Disposition"].startswith("attachment")
    for reply in (part, picture, copy):
        assert reply.headers["Content-Security-Policy"].startswith("sandbox; default-src 'none';")
    assert client.get("picture", url=(tmp_path / "a.html").as_uri()).status_code == 400


def test_a_shown_page_loads_nothing_from_another_site_or_from_disk(serve, tmp_path):
    (tmp_path / "a.html").write_text("<title>Local</title>")
    with Site() as first, Site({"/": "<title>Second</title>"}) as second:
        sources = first.at("own"), second.at("theirs"), (tmp_path / "a.html").as_uri()
        first.pages["/"] = "".join(f'<iframe src="{url}"></iframe>' for url in sources)
        first.pages["/own"] = second.pages["/theirs"] = "<p>Words"
        client = serve(first.url, second.url, tmp_path)
        frames = LexborHTMLParser(client.get("preview", url=first.url).text).css("iframe")
        assert [client.get(frame.attrs["src"]).status_code for frame in frames] == [200, 404, 404]
        assert not second.hits


def test_what_cannot_be_served_is_refused_at_the_start(cli):
    assert "no such file" in cli("serve", "absent", status=2).stderr
    assert "standard input" in cli("serve", "-", status=2).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = cli("serve", "--port", taken.getsockname()[1], status=1)
    assert "cannot listen on port" in done.stderr
