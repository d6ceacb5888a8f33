"""A page cannot lead a run to local files, private addresses or the user's secrets.

Every server is on loopback. A substituted resolver gives them names, and 127.0.0.2 plays a public
address.
"""

import os
from pathlib import Path

import pytest

from htmlqs.crawl import Options, Pages, crawl
from htmlqs.crawl.http.connections import is_public
from htmlqs.errors import HtmlqsError, UsageError
from tests.crawl.runs import PRIVATE, linked, one, read, write
from tests.servers import Reply, Site, page, redirect

pytestmark = pytest.mark.usefixtures("names")


@pytest.mark.parametrize(
    "text",
    [
        "127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.0.1", "169.254.1.1",
        "100.64.0.1", "224.0.0.1", "::1", "::", "fe80::1", "fd00::1", "::ffff:10.0.0.1",
        "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::",
    ],
)  # fmt: skip
def test_addresses_that_are_not_public(text):
    assert not is_public(text)


def test_addresses_that_are_public():
    assert all(map(is_public, ["11.0.0.1", "::ffff:11.0.0.1", "64:ff9b::11.0.0.1", "2a00::1"]))


def test_a_public_page_never_leads_to_a_private_address(repository, public, inner):
    targets = [inner.url, f"http://inner.test:{inner.port}/", f"http://2130706433:{inner.port}/n"]
    public.pages = {"/": page("Home", *targets, "away"), "/away": redirect(inner.url)}
    summary = crawl(repository, [public.url], Options(anywhere=True))
    assert summary.failed == 4 and all("private" in why for why in summary.unknown.values())
    assert one(repository, public.at("away")).state == "unknown"
    with Site({public.url: public.pages["/"]}) as proxy:
        assert "private" in linked(repository, public.url, inner.url, proxy=proxy.url).reason
        assert not any(inner.host in seen.path for seen in proxy.requests)
    assert inner.requests == []
    assert linked(repository, public.url, inner.url, allow=(inner.host,)).title == "Inner"


def test_naming_a_private_site_does_not_open_it_to_a_public_one(repository, public, inner):
    public.pages["/"] = page("Home", inner.at("reset"), text=f"<img src={inner.at('pixel')}>")
    with Pages(repository, [inner.url, public.url], Options()) as pages:
        assert [pages.take(url)[0].state for url in pages.range()] == ["read", "read"]
        assert pages.take(inner.at("reset"))[0].state == "unknown"
        with pytest.raises(HtmlqsError, match="private"):
            pages.content(inner.at("pixel"))
    assert set(inner.hits) == {"/"}


@pytest.mark.parametrize("markup", ['<img src="{}">', '<form action="{}"><input name=q>', "<p>{}"])
def test_no_spelling_of_an_address_gets_past_the_guard(repository, public, inner, markup):
    urls = [inner.at(name) for name in ("it's.png", "a'b'c", "a?b=\\c")]
    public.pages["/"] = "".join(markup.format(url) + "</form>" for url in urls)
    for _ in "fetched", "stored":
        with Pages(repository, [inner.url, public.url], Options()) as pages:
            assert [pages.take(url)[0].state for url in pages.range()] == ["read", "read"]
            assert all("private" in pages.take(url)[0].reason for url in urls)
    assert set(inner.hits) == {"/"}


def test_a_stored_private_page_is_not_served_to_a_public_link(repository, public, inner):
    inner.pages["/"] = Reply(page("Inner"), headers={"Cache-Control": "max-age=600"})
    public.pages["/"] = page("Home", inner.url)
    one(repository, inner.url)
    assert linked(repository, public.url, inner.url).state == "unknown"
    assert linked(repository, public.url, inner.url, offline=True).state == "unknown"


def test_a_name_that_turns_private_midway_is_refused(repository, public, names):
    def turn(_):
        names["public.test"] = PRIVATE
        return Reply(page("Home", "next"), headers={"Connection": "close"})

    public.pages["/"] = turn
    with Site(otherwise=page("Inner"), port=public.port) as inner:
        summary = crawl(repository, [f"http://public.test:{public.port}/"])
    assert summary.failed == 1 and inner.requests == []


def test_a_private_page_may_lead_to_another(repository, inner):
    with Site({"/": page("Wiki", inner.url)}) as wiki:
        assert linked(repository, wiki.url, inner.url).title == "Inner"


def test_a_host_that_does_not_exist_is_a_clear_error(repository):
    with pytest.raises(HtmlqsError, match=r"the host nowhere\.test was not found"):
        one(repository, "http://nowhere.test/")


def test_a_web_page_never_opens_a_local_file(repository, tmp_path, inner):
    write(tmp_path, {"named.html": page("Named"), "secret.html": page("Secret")})
    secret = (tmp_path / "secret.html").as_uri()
    one(repository, tmp_path / "secret.html")
    inner.pages = {"/": page("Home", secret), "/away": redirect(secret)}
    assert linked(repository, inner.url, secret).state == "unknown"
    assert "local file" in one(repository, inner.at("away")).reason
    with Pages(repository, [inner.url, str(tmp_path / "named.html")], Options()) as pages:
        pages.take(inner.url)
        with pytest.raises(HtmlqsError, match="a web page links to it"):
            pages.content(secret)
        assert pages.take(secret)[0].state == "unknown"


def test_a_local_page_never_leaves_the_folders_named(repository, tmp_path, inner):
    write(tmp_path, {"site/a.html": page("A"), "site2/index.html": page("Secret")})
    site = tmp_path / "site"
    (site / "link.html").symlink_to(tmp_path / "site2/index.html")
    (site / "door").symlink_to(tmp_path / "site2")
    os.mkfifo(site / "pipe.html")
    ways = ["2/index.html", "/link.html", "/door/", "/..%2Fsite2/index.html", "/pipe.html"]
    for way in ways:
        assert linked(repository, site, site.as_uri() + way).state == "unknown", way
    assert [found.state for found in read(repository, site)[0].values()] == ["read", "unknown"]
    assert one(repository, site / "link.html").title == "Secret"
    assert read(repository, site, tmp_path / "site2")[1].failed == 0
    assert linked(repository, site, inner.url).state == "unknown" and inner.requests == []


def members_only(handler):
    known = handler.headers["Authorization"] or handler.headers["Cookie"]
    return Reply(page("Member" if known else "Guest"), headers={"Cache-Control": "max-age=600"})


@pytest.mark.parametrize(
    ("user", "options"),
    [
        ("", {"headers": ("authorization: Bearer s3cret",)}),
        ("", {"cookies": ("id=s3cret",)}),
        ("ann:s3cret@", {}),
    ],
)
def test_a_page_fetched_with_credentials_is_served_only_with_them(repository, user, options):
    with Site({"/": members_only}) as site:
        source = f"http://{user}{site.host}/"
        assert crawl(repository, [source], Options(**options)).fetched == 1
        assert read(repository)[0] == {}
        assert one(repository, site.url, offline=True).state == "unknown"
        assert one(repository, site.url, offline=True, cookies=("id=other",)).state == "unknown"
        assert one(repository, site.url).title == "Guest"
        member = one(repository, source, offline=True, **options)
        assert (member.url, member.title) == (site.url, "Member")
    held = b"".join(file.read_bytes() for file in Path(repository.path).parent.iterdir())
    assert b"s3cret" not in held and b"YW5uOnMzY3JldA" not in held


def test_credentials_go_only_to_the_host_they_were_given_for(repository, inner):
    secrets = {"headers": ("X-Key: s3cret",), "cookies": ("id=s3cret",)}
    away = Reply(status=302, headers={"Location": inner.at("b"), "Set-Cookie": "again=s3cret"})
    with Site({"/": page("Home", inner.at("a"), "away"), "/away": away}) as site:
        crawl(repository, [site.url], Options(anywhere=True, **secrets))
        assert all(seen.headers["X-Key"] == "s3cret" for seen in site.requests)
        assert set(inner.hits) == {"/a", "/b"} and "s3cret" not in str(inner.requests)
        with pytest.raises(UsageError, match="several sites") as raised:
            read(repository, site.url, inner.url, **secrets)
        assert "s3cret" not in str(raised.value)
        read(repository, site.url, inner.url, headers=(f"@{site.host} X-Key: s3cret", "From: me"))
        assert "X-Key" in site.requests[-1].headers and "s3cret" not in str(inner.requests)
        assert inner.requests[-1].headers["From"] == "me"


@pytest.mark.parametrize("header", ["s3cret", "X-Key: s3cret\r\nHost: other", "X Key: s3cret"])
def test_a_malformed_header_is_refused_without_being_printed(repository, inner, header):
    with pytest.raises(UsageError, match="Name: value") as raised:
        one(repository, inner.url, headers=(header,))
    assert "s3cret" not in str(raised.value)
