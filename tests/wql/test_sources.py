"""The Docs, and the links among them, are the same however the pages were come by."""

import threading

import pytest

import htmlqs
from tests.servers import Reply, Site, page, redirect

DEAD = "Select path(L.URL) as P Where D contains Link L and not L.URL = E.URL"
NEAR = 'Select E.Title as T Where D.Title = "Home" and D.URL = E.URL Depth 1'


@pytest.fixture
def web():
    pages = {
        "/": page("Home", "old", "gone"),
        "/old": redirect("/older"),
        "/older": redirect("/new"),
        "/new": page("New"),
        "/down": Reply(status=500),
    }
    with Site(pages) as site:
        yield site


def follows_the_redirect(db, *sources, **options):
    dead, near = (db.wql(query, *sources, **options) for query in (DEAD, NEAR))
    return (dead, near) == ([{"P": "/gone"}], [{"T": "Home"}, {"T": "New"}])


def test_an_archive_has_its_redirects_and_adds_no_second_copy(web, tmp_path):
    archive = tmp_path / "site.warc"
    with htmlqs.connect() as db, htmlqs.connect(tmp_path / "other.db") as other:
        db.crawl(web.url)
        db.repository.export(archive)
        assert follows_the_redirect(other, archive)
        assert follows_the_redirect(db, archive)
        assert db.wql("Select count(D) as N", offline=True) == [{"N": 2}]


def test_pages_fetched_with_credentials_have_their_redirects(web):
    with htmlqs.connect() as db:
        db.crawl(web.url, cookies=["id=1"])
        assert follows_the_redirect(db, offline=True, cookies=[f"@{web.host} id=1"])
        [note] = db.wql("Select D", offline=True).notes
        assert f"--cookie '@http://{web.host} name=" in note
        web.forget()
        assert not db.wql("Select D", cookies=[f"@{web.host} id=1"]) and not web.requests


def test_patterns_sift_the_repository(web):
    with htmlqs.connect() as db:
        db.crawl(web.url)
        assert db.wql("Select D.Title as T", offline=True, exclude="old") == [{"T": "Home"}]
        assert db.query("{Title=>$T}", offline=True, include="old") == [{"T": "New"}]


def test_rows_withheld_for_an_unread_page_are_said_to_be(web):
    answers = htmlqs.wql(DEAD, web.url, web.at("down"), retries=0, partial=True)
    assert not answers and "for want of the pages that could not be read" in answers.notes[0]


def test_a_source_that_is_no_page_is_an_error(cli, root):
    picture = root / "samples/webdb/league.test/otters.png"
    assert "cannot read" in cli("wql", "Select D", picture, status=1).stderr
    with Site({"/a": Reply("%PDF", type="application/pdf")}) as site:
        for options in (), ("--offline",):
            assert "not an HTML" in cli("wql", "Select D", site.at("a"), *options, status=1).stderr
    assert "by its name" in cli("wql", "Select D", "-", input="WARC/1.1\r\n", status=2).stderr


def test_wql_given_as_html_ql_is_pointed_out(root):
    assert "looks like WQL" in htmlqs.query("Select count(D)", root / "samples/ferry").notes[0]


def test_pictures_are_fetched_together_and_only_if_needed(root):
    body = (root / "samples/webdb/league.test/otters.png").read_bytes()
    together = threading.Barrier(4)

    def picture(handler):
        together.wait(30)
        return Reply(body, type="image/png")

    html = "".join(f"<p><img src={n}.png alt={('in', 'out')[n % 2]}>" for n in range(80))
    query = 'Select count(I.Width) as N Where D contains Image I and I.Caption = "in"'
    with Site({"/": html, "/robots.txt": Reply(status=404)}, otherwise=picture) as site:
        assert htmlqs.wql(query, site.url, connections=4) == [{"N": 40}]
        fetched = {path: hits for path, hits in site.hits.items() if path.endswith("png")}
        assert fetched == {f"/{n}.png": 1 for n in range(0, 80, 2)}
