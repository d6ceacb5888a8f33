"""`--render`, with a real browser and pages on loopback."""

import shlex
import socket
from io import BytesIO
from mimetypes import guess_type

import pytest
from warcio import StatusAndHeaders, WARCWriter

import htmlqs
from htmlqs.api.answers import PartialError
from tests.crawl.runs import write
from tests.servers import Reply, Site, page, redirect

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("chromium")]

FARES = "{*{Port=>$P, Fare=>$F}}"
ROWS = [{"P": "Calais", "F": "£32"}, {"P": "Dieppe", "F": "£45"}]
APP = {
    "index.html": """<!doctype html><title>…</title><div id=app></div>
        <noscript>Turn on JavaScript</noscript><script type=module src="/app.js?v=1"></script>""",
    "app.js": """
        const fares = await (await fetch("fares.json", {headers: {"X-App": "1"}})).json();
        setTimeout(() => {
          document.title = "Fares";
          app.innerHTML = "<table><tr><th>Port<th>Fare" +
            fares.map(([port, fare]) => `<tr><td>${port}<td>${fare}`).join("") +
            `</table><a href="${new URL("more.html", location)}">More</a>`;
        }, 2500);""",
    "fares.json": '[["Calais", "£32"], ["Dieppe", "£45"]]',
    "more.html": page("More"),
}


def script(code):
    """A page whose script can `say` things, as values of Said."""
    say = "const say = t => document.body.insertAdjacentHTML('beforeend', `<p><b>Said:</b> ${t}`)"
    return f"<!doctype html><title>App</title><body><script type=module>{say};{code}</script>"


def said(*sources, **options):
    answers = htmlqs.query("{*Said=>$S}", *sources, render=True, **options)
    return [row["S"] for row in answers], "\n".join(answers.notes)


def reading(url, init="{}"):
    return f"await fetch('{url}', {init}).then(r => r.text()).then(say, () => say('refused'));"


@pytest.fixture
def app(tmp_path):
    with Site(folder=write(tmp_path, APP)) as site:
        yield site


def rows(*sources, **options):
    return [{k: row[k] for k in "PF"} for row in htmlqs.query(FARES, *sources, **options)]


def test_a_page_built_by_scripts_and_its_plain_copy_are_kept_apart(app, cli):
    assert rows(app.url) == []
    assert "until its scripts have run" in cli("show", app.url).stderr
    with pytest.raises(PartialError, match="no rendered copy"):
        rows(app.url, render=True, offline=True)
    assert rows(app.url, render=True) == ROWS
    assert [seen.headers["X-App"] for seen in app.requests if "json" in seen.path] == ["1"]
    assert rows(app.url) == rows(offline=True) == []
    assert rows(render=True, offline=True) == ROWS
    shown = cli("show", "--render", app.url)
    assert "Dieppe" in shown.stdout
    assert "JavaScript" not in shown.stdout
    assert not shown.stderr
    app.pages["/fares.json"] = Reply('[["Hull", "£9"]]', type="application/json")
    assert rows(app.url, render=True) == [{"P": "Hull", "F": "£9"}]


def commands(folder):
    """Each way to open a page on the command line, less the page."""
    (folder / "a.pl").write_text("titled(T) :- page_title(_, T).")
    (folder / "a.hql").write_text("{Title=>$T}")
    program = [folder / "a.pl", "--goal", "titled(T)"]
    return [
        ["query", "{Title=>$T}"], ["query", "--why", "{Title=>$T}"], ["show"], ["tables"],
        ["show", "--find", "App"], ["show", "--find", "absent"], ["prolog", *program], ["facts"],
        ["compare", folder / "a.hql", *program], ["crawl"],
    ]  # fmt: skip


def test_every_command_says_once_what_scripts_lacked_and_takes_the_remedy(cli, tmp_path):
    code = Reply("document.title = 'App'", type="text/javascript")
    with Site({"/a.js": code}) as other, Site() as site:
        site.pages["/"] = f"<title>App</title><script src={other.at('a.js')}></script>"
        for command in commands(tmp_path):
            notes = cli(*command, site.url, "--render").stderr
            assert notes.count(f"--allow {other.host} adds it") == 1, command
            assert "as they do with --render" not in notes, command
        assert other.requests == []
        for command in ["show"], ["tables"]:
            assert (
                "--allow" not in cli(*command, site.url, "--render", "--allow", other.host).stderr
            )
        assert other.hits["/a.js"] == 2


def test_a_page_that_stays_empty_is_not_said_to_need_rendering(cli, tmp_path):
    (tmp_path / "a.html").write_text("<title>App</title><div id=app></div><script>1</script>")
    asked = "query", "{*Fare=>$F}", tmp_path / "a.html"
    assert "--render" in cli(*asked).stderr
    assert "--render" not in cli(*asked, "--render").stderr


def test_a_query_that_is_found_in_a_rendered_page_runs_as_it_is_printed(app, cli):
    printed = cli("show", "--render", "--find", "£45", app.url).stdout.splitlines()
    command = next(shlex.split(line) for line in printed if line.startswith("htmlqs"))
    assert "£45" in cli(*command[1:]).stdout


def test_a_crawl_follows_links_that_scripts_make(app):
    with htmlqs.connect(render=True) as db:
        assert db.crawl(app.url).fetched == 2
        assert [p.url for p in db.pages()] == [app.url, app.at("more.html")]


def test_an_archive_is_rendered_from_itself(app, tmp_path):
    archive = tmp_path / "app.warc"
    with archive.open("wb") as file:
        writer = WARCWriter(file, gzip=False)
        for name, path in ("index.html", ""), ("app.js", "app.js?v=1"), ("fares.json",) * 2:
            body = (APP[name] + "<script src=/live.js></script>" * (not path)).encode()
            http = StatusAndHeaders("200 OK", [("Content-Type", guess_type(name)[0])], "HTTP/1.1")
            writer.write_record(
                writer.create_warc_record(
                    app.at(path), "response", BytesIO(body), len(body), http_headers=http
                )
            )
    assert rows(archive, render=True) == ROWS
    assert not app.requests


def test_words_that_scripts_write_are_found_by_search(app):
    text = '$U in search("Dieppe")'
    assert not list(htmlqs.query(text, app.url))
    assert [row["U"] for row in htmlqs.query(text, app.url, render=True)] == [app.url]
    assert not list(htmlqs.query(text, app.url))


def test_a_local_folder_is_a_site(tmp_path):
    write(tmp_path, APP)
    assert rows(tmp_path, render=True) == ROWS
    [row] = htmlqs.query("{*More<$L>}, $L : {Title=>More}", tmp_path / "index.html", render=True)
    assert row["L"] == (tmp_path / "more.html").as_uri()


def test_a_local_page_reads_nothing_hidden_or_outside(tmp_path, inner):
    code = "".join(map(reading, [".env", "link.txt", "../out.txt", "in.txt", inner.url]))
    write(tmp_path, {"site/a.html": script(code), "site/.env": "x", "site/in.txt": "in"})
    write(tmp_path, {"out.txt": "secret"})
    (tmp_path / "site/link.txt").symlink_to(tmp_path / "out.txt")
    assert said(tmp_path / "site", allow=inner.host)[0] == ["refused"] * 2 + ["in", "refused"]
    assert not inner.requests


def test_shadow_trees_and_forms_are_read_as_they_stand():
    html = """<meta charset=windows-1252><x-card>£32</x-card>
        <form><label>Port <input name=childNodes></label><input type=hidden name=k></form><script>
        document.querySelector("x-card").attachShadow({mode: "open"}).innerHTML =
          "<p><b>Fare:</b> <slot></slot>";
        for (const input of document.querySelectorAll("input")) input.value = "é";</script>"""
    with Site({"/": Reply(html.encode("cp1252"), type="text/html")}) as site:
        text = "{*Fare=>$F, *Form=>$Form}, $R = submit($Form)"
        [row] = htmlqs.query(text, site.url, render=True)
    assert (row["F"], row["R"]) == ("£32", site.at("?childNodes=%E9&k=%E9"))


def test_a_script_may_go_to_another_page_within_the_scope(inner):
    pages = {
        "/": script("location.href = '/moved'"),
        "/moved": redirect("/sub/there"),
        "/sub/there": script(f"say(location.pathname); location.href = '{inner.url}'"),
    }
    with Site(pages) as site:
        assert said(site.url)[0] == ["/sub/there"]
    assert not inner.requests


def test_nothing_that_a_page_does_reaches_a_host_out_of_the_scope(inner):
    with (
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(("127.0.0.1", 0)) as tcp,
    ):
        udp.bind(("127.0.0.1", 0))
        out, stun = (f"127.0.0.1:{each.getsockname()[1]}" for each in (tcp, udp))
        url = f"http://{out}/"
        tries = [
            f"fetch('{url}')", "fetch('/away')", f"new WebSocket('ws://{out}')",
            f"navigator.sendBeacon('{url}')", f"open('{url}')", f"new EventSource('{url}')",
            "new Worker('/worker.js')", "new SharedWorker('/worker.js')",
            "navigator.serviceWorker.register('/worker.js')", "popup.click()", "save.click()",
            "sent.submit()", f"new WebTransport('https://{stun}')",
            f"""{{const c = new (frames[0].RTCPeerConnection ?? RTCPeerConnection)(
              {{iceServers: [{{urls: 'stun:{stun}'}}]}});
              c.createDataChannel('d'); c.setLocalDescription()}}""",
        ]  # fmt: skip
        html = script("".join(f"try {{ {each} }} catch {{}}" for each in tries) + "say('done')")
        html += f"""<iframe></iframe><iframe src={url}></iframe><script src={url}></script>
            <img src={url}><link rel=stylesheet href={url}><link rel=preconnect href={url}>
            <link rel=prefetch href={url}><a id=popup target=_blank href={url}>a</a>
            <a id=save download href={url}>b</a><form id=sent method=post action={url}></form>
            <script type=speculationrules>{{"prefetch": [{{"urls": ["{url}"]}}]}}</script>"""
        worker = Reply(f"fetch('{url}'); new WebSocket('ws://{out}')", type="text/javascript")
        with Site({"/": html, "/away": redirect(url), "/worker.js": worker}) as site:
            found, notes = said(site.url, allow_post=True)
        assert found == ["done"]
        assert f"--allow {out}" in notes
        for listener, receive in (tcp, tcp.accept), (udp, lambda: udp.recv(9)):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                receive()


def test_a_public_page_is_kept_from_a_private_site_that_is_in_the_scope(names, public, inner):
    public.pages["/"] = script(reading(inner.at("/secret"), "{mode: 'no-cors'}"))
    found, notes = said(public.url, inner.url)
    assert found == ["refused"]
    assert "private address" in notes
    assert list(inner.hits) == ["/"]


def test_credentials_stay_with_their_site_and_so_does_what_they_fetch(inner):
    inner.pages["/open"] = Reply("open", headers={"Access-Control-Allow-Origin": "*"})
    code = "".join(map(reading, ["/own", inner.at("/open"), inner.at("/shut"), "/there"]))
    with Site({"/": script(code), "/own": "own", "/there": redirect(inner.at("/shut"))}) as site:
        found, _ = said(site.url, cookies="id=7", allow=inner.host)
        assert found == ["own", "open", "refused", "refused"]
        assert {seen.headers.get("Cookie") for seen in site.requests} == {"id=7"}
        assert {seen.headers.get("Cookie") for seen in inner.requests} == {None}
        with pytest.raises(PartialError):
            said(site.url, offline=True)
        assert (
            said(site.url, inner.url, cookies=f"@{inner.host} id=8")[0] == ["own"] + ["refused"] * 3
        )


def test_a_script_posts_only_with_leave_and_only_to_its_own_site(inner):
    post = "{method: 'POST', body: 'q=1'}"
    code = reading("/api", post) + reading(inner.url, post) + reading("/api", "{method: 'DELETE'}")
    with Site({"/": script(code), "/api": lambda handler: handler.body}) as site:
        found, notes = said(site.url, allow=inner.host)
        assert (found, site.posts) == (["refused"] * 3, [])
        assert "--allow-post" in notes
        assert said(site.url, allow=inner.host, allow_post=True)[0] == ["q=1"] + ["refused"] * 2
    assert not inner.requests


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("while (true);", "still running after 5 s"),
        ("fetch('/broken')", "need http.*/broken, but the server answered with status 500"),
        ("fetch('/private')", "robots.txt forbids it"),
        ("fetch('/huge')", "64 MiB"),
    ],
)
def test_a_page_that_could_not_be_finished_is_unknown(code, reason):
    pages = {
        "/": script(code),
        "/broken": Reply(status=500),
        "/huge": lambda handler: handler.begin(Content_Length=2**30),
        "/robots.txt": Reply("User-agent: *\nDisallow: /private", type="text/plain"),
    }
    with Site(pages) as site, pytest.raises(PartialError, match=reason):
        said(site.url, timeout=5 if "while" in code else 30)


def test_a_missing_browser_is_named(cli):
    done = cli(
        "show", "--render", "samples/ferry/index.html", env={"HTMLQS_CHROMIUM": "nothing"}, status=1
    )
    assert "HTMLQS_CHROMIUM is nothing" in done.stderr
