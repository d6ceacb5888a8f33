"""Stored web pages are reused exactly when HTTP allows."""

import time
from email.utils import formatdate

import pytest

from htmlqs.crawl import Options, Pages, crawl
from tests.crawl.runs import one, read
from tests.servers import Reply, Site, page, redirect


def test_an_unchanged_site_sends_no_body_and_a_changed_page_changes_the_answer(repository):
    pages = {
        "/": page("Home", "a", "old"),
        "/a": page("A"),
        "/old": redirect("/b"),
        "/b": page("B"),
    }
    with Site(pages | {"/robots.txt": Reply("", type="text/plain")}) as site:
        crawl(repository, [site.url])
        before = read(repository)[0]
        site.forget()
        assert crawl(repository, [site.url])[:3] == (0, 3, 0)
        assert read(repository)[0] == before
        assert site.bodies == []
        site.pages["/a"] = page("A2")
        assert [found.title for found in read(repository)[0].values()] == ["Home", "A2", "B"]
        assert site.bodies == ["/a"]


@pytest.mark.parametrize(
    ("headers", "requests", "bodies"),
    [
        ({"Cache-Control": "max-age=600"}, 1, 1),
        ({"Expires": formatdate(time.time() + 36_000, usegmt=True)}, 1, 1),
        ({"Cache-Control": "max-age=600", "Age": "600"}, 2, 1),
        ({"Cache-Control": "max-age=600, No-Cache"}, 2, 1),
        ({"Cache-Control": "max-age=600", "Vary": "*"}, 2, 1),
        ({"Cache-Control": "max-age=soon"}, 2, 1),
        ({"Expires": "0"}, 2, 1),
        ({"Cache-Control": "no-store, max-age=600"}, 2, 2),
    ],
)
def test_cache_control(repository, headers, requests, bodies):
    with Site({"/": Reply(page("A"), headers=headers)}) as site:
        assert one(repository, site.url).title == one(repository, site.url).title == "A"
        assert (site.hits["/"], len(site.bodies)) == (requests, bodies)


@pytest.mark.parametrize(("age", "bodies"), [(60, 1), (0, 2)])
def test_a_date_validates_unless_the_page_was_sent_in_that_very_second(repository, age, bodies):
    modified = formatdate(1_600_000_000 - age, usegmt=True)

    def dated(handler):
        handler.date_time_string = lambda: formatdate(1_600_000_000, usegmt=True)
        unchanged = handler.headers["If-Modified-Since"] == modified
        return Reply(status=304) if unchanged else Reply("A", headers={"Last-Modified": modified})

    with Site({"/": dated}, etags=False) as site:
        assert one(repository, site.url) == one(repository, site.url)
        assert len(site.bodies) == bodies
        assert one(repository, site.url).modified.startswith("2020-09-13T12:2")


def test_a_temporary_redirect_is_asked_again_though_its_target_lasts(repository):
    lasting = {"Cache-Control": "max-age=600", "ETag": '"same"'}
    pages = {f"/{n}": Reply(page(n), headers=lasting) for n in "ab"}
    with Site(pages | {"/": redirect("/a")}) as site:
        assert one(repository, site.url).title == "a"
        site.pages["/"] = redirect("/b")
        assert one(repository, site.url).title == "b"


def test_a_failed_refresh_is_unknown_and_keeps_the_stored_copy(repository):
    with Site({"/": page("A")}) as site:
        one(repository, site.url)
        site.pages["/"] = Reply(status=500)
        assert one(repository, site.url).state == "unknown"
        site.forget()
        assert one(repository, site.url, offline=True).title == "A"
        assert "offline" in one(repository, site.at("new"), offline=True).reason
        assert site.requests == []
        site.pages["/"] = Reply(status=404)
        assert one(repository, site.url)[1:5] == ("read", "[]", site.url, 404)


def test_a_page_is_fetched_once_a_run(repository):
    with Site({"/": page("A")}) as site, Pages(repository, [site.url], Options()) as pages:
        assert pages.content(site.url).body == page("A").encode()
        assert pages.content(site.url).body == page("A").encode()
        assert pages.take(site.url) == pages.take(site.url)
        assert pages.content(site.url).content_type == "text/html; charset=utf-8"
        assert site.hits == {"/": 1}


def test_a_new_converter_rebuilds_models_from_the_stored_bytes(repository, monkeypatch):
    with Site({"/": page("A")}) as site:
        one(repository, site.url)
    monkeypatch.setattr("htmlqs.readers.html.CONVERTER_VERSION", "next")
    assert one(repository, site.url, offline=True).title == "A"
    assert repository.copies(site.url)[""].recipe.startswith("next ")


@pytest.mark.parametrize("damaged", [["models"], ["models", "bodies"]])
def test_damaged_parts_are_made_or_fetched_again(repository, damaged):
    with Site({"/": page("A")}) as site:
        before = one(repository, site.url)
        for table in damaged:
            column = {"models": "facts", "bodies": "body"}[table]
            repository.database.rows(f"UPDATE {table} SET {column} = substr({column}, 1, 30)")
        assert one(repository, site.url) == before
        assert len(site.bodies) == len(damaged)
