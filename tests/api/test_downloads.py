"""`--download`: the files that a result links to."""

import pytest

import htmlqs
from htmlqs.api.answers import ExpectationError, PartialError
from htmlqs.errors import UsageError
from tests.servers import Reply, Site, page, redirect

LINKS = "$U : {*<$L>}"


def pdf(text, **headers):
    return Reply(f"%PDF-{text}", type="application/pdf", headers=headers)


def named(name):
    return Reply("data", type="application/zip", headers={"Content-Disposition": name})


def held(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_each_file_is_saved_once_under_its_own_name(tmp_path):
    files = {
        "/a/fares.pdf": pdf("a"),
        "/b/fares.pdf": pdf("b"),
        "/caf%C3%A9%20menu.pdf": pdf("c"),
        "/get.php?id=1": pdf("d"),
        "/latest": redirect("/2024"),
        "/zip": named("attachment; filename*=UTF-8''%C3%A9t%C3%A9.zip"),
    }
    home = page("Home", *files, "/a/fares.pdf#page=2", "mailto:office@ferry.test")
    with Site(files | {"/": home, "/2024": pdf("e")}) as site:
        for _ in range(2):
            answers = htmlqs.query(LINKS, site.url, download=tmp_path / "new/files")
    assert held(tmp_path / "new/files") == {
        "fares.pdf": "%PDF-a", "fares-2.pdf": "%PDF-b", "café menu.pdf": "%PDF-c",
        "get.pdf": "%PDF-d", "2024.pdf": "%PDF-e", "été.zip": "data",
    }  # fmt: skip
    assert answers.downloads[site.at("b/fares.pdf")] == tmp_path / "new/files/fares-2.pdf"
    assert site.bodies.count("/a/fares.pdf") == 1


def test_a_name_cannot_leave_the_folder_or_replace_a_file(tmp_path):
    (folder := tmp_path / "files").mkdir()
    (folder / "mine.zip").write_text("mine")
    (folder / "link.zip").symlink_to(tmp_path / "outside")
    names = ["../up.zip", "..\\\\back.zip", "..", ".profile", "-rf", "CON", "x" * 999 + ".zip"]
    files = {
        f"/{n}": named(f'attachment; filename="{name}"')
        for n, name in enumerate([*names, "mine.zip", "link.zip"])
    }
    files["/..%2F..%2Fa%00%1B%0A.pdf"] = pdf("a")
    with Site(files | {"/": page("Home", *files)}) as site:
        saved = htmlqs.query(LINKS, site.url, download=folder).downloads.values()
    assert {path.parent for path in saved} == {folder}
    assert {path.name for path in saved} == {
        "up.zip", "back.zip", "file", "profile", "rf", "_CON", "x" * 196 + ".zip", "mine-2.zip",
        "link-2.zip", "a___.pdf",
    }  # fmt: skip
    assert (folder / "mine.zip").read_text() == "mine" and not (tmp_path / "outside").exists()


def test_what_cannot_be_had_makes_the_result_partial(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("secret")
    links = ["ok.pdf", "gone.pdf", "closed.pdf", "skip.pdf", secret.as_uri()]
    pages = {"/": page("Home", *links), "/robots.txt": "User-agent: *\nDisallow: /closed"}
    with Site(pages | {"/ok.pdf": pdf("ok")}) as site, pytest.raises(PartialError) as raised:
        htmlqs.query(LINKS, site.url, download=tmp_path / "files", exclude="skip")
    assert raised.value.unknown == {
        site.at("gone.pdf"): "the server answered 404",
        site.at("closed.pdf"): "robots.txt forbids it",
        secret.as_uri(): "a web page links to it, and may not open a local file",
    }
    assert held(tmp_path / "files") == {"ok.pdf": "%PDF-ok"}
    assert set(site.hits) == {"/", "/ok.pdf", "/gone.pdf"}


def test_a_public_page_cannot_have_a_private_file_saved(tmp_path, monkeypatch):
    monkeypatch.setattr("htmlqs.crawl.http.connections.is_public", lambda ip: ip == "127.0.0.2")
    with Site(otherwise=page("Inner")) as inner, Site(host="127.0.0.2") as public:
        public.pages["/"] = page("Home", inner.at("keys.pdf"))
        answers = htmlqs.query(LINKS, public.url, inner.url, download=tmp_path, partial=True)
    assert "private address" in answers.unknown[inner.at("keys.pdf")] and set(inner.hits) == {"/"}


def test_the_command_line_prints_the_rows_and_saves_the_pictures(tmp_path, cli):
    (tmp_path / "a.html").write_text("<p>Map: <img src=map.png alt=Harbour>")
    (tmp_path / "map.png").write_text("PNG")
    done = cli("query", "{*Map=>$M}", tmp_path / "a.html", "--download", tmp_path / "files")
    assert "Harbour" in done.stdout and "1 file" in done.stderr
    assert held(tmp_path / "files") == {"map.png": "PNG"}
    done = cli("query", "{Title=>$T}", tmp_path / "a.html", "--download", tmp_path / "files")
    assert "links to no file" in done.stderr


def test_nothing_is_saved_when_an_expectation_fails(tmp_path):
    with Site({"/": page("Sign in", "a.pdf")}) as site, pytest.raises(ExpectationError):
        text = '{Title=>$T, *<$L>}, expect($T == "Reports")'
        htmlqs.query(text, site.url, download=tmp_path / "files")
    assert set(site.hits) == {"/"} and not (tmp_path / "files").exists()


def test_a_file_in_place_of_the_folder_is_refused_before_any_request(tmp_path):
    (tmp_path / "a").touch()
    with Site() as site, pytest.raises(UsageError, match="takes a folder"):
        htmlqs.query(LINKS, site.url, download=tmp_path / "a")
    assert site.requests == []
