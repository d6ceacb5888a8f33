"""What a server gets from htmlqs, beside what it gets from Chromium."""

from html import escape

import pytest

import htmlqs
from tests.servers import Reply, Site, page

pytestmark = pytest.mark.slow
FOLLOW = "{*Go<$L>}, $L : {Title=>$T}"


@pytest.fixture
def tab(chromium):
    from playwright.sync_api import sync_playwright

    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[only_loopback]).new_page()


def last(site):
    seen = [each for each in site.requests if each.path != "/favicon.ico"][-1]
    site.forget()
    return seen


def clicked(tab, url):
    tab.goto(url)
    with tab.expect_navigation():
        tab.evaluate("document.querySelector('a,button').click()")


LINKS = [
    ("windows-1251", "/поиск?q=Москва&x=1 2#верх"),
    ("windows-1251", "?q=東京é"),
    ("iso-8859-1", "find?q=café€&r=%C3%A9"),
    ("shift_jis", "/s?q=表示ソ"),
    ("gbk", "/s?q=北京"),
    ("utf-16", "/s?q=é"),
    ("utf-8", "/50%/a%20b?rate=100%&q=a%2Fb%c3%a9"),
    ("utf-8", "/a[1]/%7e/b?x[]={1}|^`\\&y='"),
    ("utf-8", "/.//odd:path?"),
]


def test_links_are_asked_for_alike(tab):
    with Site(otherwise=page("Target")) as site:
        for charset, href in LINKS:
            html = f'<title>Links</title><script></script><a href="{escape(href)}">Go</a>'
            body = html.encode(charset, "xmlcharrefreplace")
            site.pages["/"] = Reply(body, type=f"text/html; charset={charset}")
            clicked(tab, site.url)
            theirs = last(site).path
            for render in (False, True) if "Москва" in href else (False,):
                htmlqs.query(FOLLOW, site.url, render=render)
                assert last(site).path == theirs


def test_cookies_go_back_alike(tab):
    cookies = [
        "id=root; Path=/", "id=shop; Path=/shop", "id=other; Path=/shopping", "here=1",
        "gone=1; Max-Age=0", "spaced=a b,c; Path=/", "twice=1; Path=/", "twice=2; Path=/",
    ]  # fmt: skip

    def setting(handler):
        handler.send_response(200)
        for cookie in cookies:
            handler.send_header("Set-Cookie", cookie)
        handler.send_header("Content-Type", "text/html")
        handler.end_headers()
        handler.wfile.write(b"<a href=cart>Go</a>")

    with Site({"/shop/": setting}, otherwise=page("Cart")) as site:
        clicked(tab, site.at("shop/"))
        theirs = last(site).headers["Cookie"].split("; ")
        htmlqs.query(FOLLOW, site.at("shop/"))
        ours = last(site).headers["Cookie"].split("; ")
    assert sorted(ours) == sorted(theirs)
    assert [c for c in ours if c.startswith("id=")] == [c for c in theirs if c.startswith("id=")]


def test_a_post_to_another_site_tells_it_only_the_origin(tab):
    with Site(otherwise=page("Thanks")) as other, Site() as site:
        site.pages["/form?key=1"] = f"<form method=post action={other.url}><button>Go</button>"
        clicked(tab, site.at("form?key=1"))
        theirs = last(other).headers
        text = "{*Form=>$F}, submit($F) : {Title=>$T}"
        htmlqs.query(text, site.at("form?key=1"), other.url + "named", allow_post=True)
        ours = other.posts[-1].headers
    assert (ours["Origin"], ours["Referer"]) == (theirs["Origin"], theirs["Referer"])


def test_a_refresh_header_leads_to_the_same_page(tab):
    with Site(otherwise=lambda handler: page(handler.path)) as site:
        for header in "0; url=/next", "0;URL='next?a=1'", "0.5, /next":
            site.pages["/"] = Reply(page("Wait"), headers={"Refresh": header})
            tab.goto(site.url, wait_until="commit")
            tab.wait_for_url("**/next*")
            assert [row["T"] for row in htmlqs.query("{Title=>$T}", site.url)] == [tab.title()]
