"""What a crawl reaches, and how politely."""

import gzip
import ssl
import subprocess
from collections import Counter
from itertools import pairwise

import pytest

from htmlqs.crawl import Options, Pages, crawl
from htmlqs.errors import HtmlqsError, UsageError
from tests.crawl.runs import linked, one, read, titles
from tests.servers import Reply, Site, in_turn, page, redirect


def robots(text):
    return {"/robots.txt": Reply(text, type="text/plain")}


def gaps(site):
    return [b.time - a.time for a, b in pairwise(site.requests)]


def test_links_frames_refreshes_and_redirects_are_followed_on_the_site(repository):
    with Site() as other, Site() as site:
        site.pages = {
            "/": page("Home", "frames#x", "moved", "gone", other.url, "away", "mailto:a@b.test"),
            "/frames": "<title>Frames</title><frameset><frame src=left></frameset>",
            "/left": "<title>Left</title><meta http-equiv=refresh content='0; url=next'>",
            "/next": page("Next", "/"),
            "/moved": redirect("/dir/caf%C3%A9", 301),
            "/dir/caf%C3%A9": page("Moved", "near"),
            "/dir/near": page("Near"),
            "/away": redirect(other.at("x")),
        }
        summary = crawl(repository, [site.url])
    assert set(titles(repository).values()) == {"Home", "Frames", "Left", "Next", "Moved", "Near"}
    assert str(summary) == "7 fetched, 0 reused, 0 failed, 2 links left unfollowed"
    assert set(site.hits.values()) == {1} and other.requests == []
    assert site.requests[0].headers["User-Agent"].startswith("htmlqs/")


def test_scope_can_be_widened_and_narrowed(repository):
    with Site({"/": page("Other")}) as other, Site(otherwise=page("Any")) as site:
        site.pages["/"] = page("Home", other.url, "docs/a", "docs/a.old", "blog")

        def reached(**options):
            site.forget(), other.forget()
            crawl(repository, [site.url], Options(**options))
            return sorted(site.hits), bool(other.hits)

        assert reached(allow=(other.host,), exclude=("docs",)) == (["/", "/blog"], True)
        assert reached(anywhere=True)[1]
        assert reached(include=("/docs/",), exclude=("*.old",)) == (["/", "/docs/a"], False)


def test_the_site_that_a_source_redirects_to_is_in_scope(repository):
    with Site({"/": page("New", "a"), "/a": page("A")}) as new:
        with Site({"/": redirect(new.url)}) as old:
            crawl(repository, [old.url])
        assert new.hits == {"/": 1, "/a": 1}


def test_a_page_outside_recursion_can_still_be_opened_by_a_plain_rule(repository):
    with Site({"/": page("Other")}) as other, Site({"/away": redirect(other.url)}) as site:
        site.pages["/"] = page("Home", other.url, "away")
        with Pages(repository, [site.url], Options()) as pages:
            pages.take(site.url)
            for url in other.url, site.at("away"):
                pages.want([url], recursive=True)
                assert pages.take(url, recursive=True)[0].state == "outside"
            assert (pages.summary.unfollowed, pages.unknown, other.requests) == (2, {}, [])
            assert pages.take(other.url)[0].title == pages.take(site.at("away"))[0].title == "Other"
            assert pages.summary.unfollowed == 0
        assert linked(repository, site.url, site.at("away"), recursive=True).state == "outside"


def test_depth_is_the_shortest_distance_whichever_way_is_quicker(repository):
    def slow(handler):
        handler.site.closing.wait(0.15)
        return page("Slow", "hub")

    pages = {"/": page("", "slow", "q1"), "/slow": slow, "/q1": page("", "q2")}
    pages |= {"/q2": page("", "hub"), "/hub": page("", "leaf"), "/leaf": page("", "beyond")}
    with Site(pages) as site:
        summary = crawl(repository, [site.url], Options(depth=3))
    assert set(site.hits) == set(pages) and summary[2:4] == (0, 1)


def test_robots_rules_and_delay(repository):
    rules = (
        "\ufeffUser-agent: htmlqs\nDisallow: /no\nCrawl-delay: 0.1\n\nUser-agent: *\nDisallow: /"
    )
    pages = {"/": page("Home", "a", "no", "via"), "/a": page("A"), "/via": redirect("/no/b")}
    with Site(pages | robots(rules)) as site:
        summary = crawl(repository, [site.url])
        assert summary.unknown == dict.fromkeys(
            map(site.at, ["no", "via"]), "robots.txt forbids it"
        )
        assert set(site.hits) == set(pages) and sum(gaps(site)) >= 0.3
        assert one(repository, site.at("no"), robots=False).status == 404


@pytest.mark.parametrize(("status", "state"), [(403, "read"), (404, "read"), (500, "unknown")])
def test_a_site_whose_robots_file_fails_is_left_alone(repository, status, state):
    with Site({"/": page("A"), "/robots.txt": Reply(status=status)}) as site:
        assert one(repository, site.url).state == state
        assert site.hits["/"] == (state == "read")


@pytest.mark.parametrize("options", [{}, {"connections": 2}])
def test_connections_to_a_host_are_limited_and_used(repository, options):
    most = options.get("connections", 8)
    with Site({"/": page("", *range(3 * most))}, otherwise=page("Any"), latency=0.05) as site:
        crawl(repository, [site.url], Options(**options))
    assert 1 < site.most_at_once <= most


def test_retry_after_is_waited_out(repository):
    busy = Reply(status=429, headers={"Retry-After": "1"})
    with Site({"/": in_turn(busy, page("A"))}) as site:
        assert one(repository, site.url).title == "A"
    assert gaps(site)[-1] >= 0.99


def test_a_rate_limit_slows_a_crawl_but_costs_no_page(repository):
    turns = Counter()

    def limited(handler):
        number = int(handler.path[1:])
        turns[number] += 1
        return page(number) if turns[number] > number else Reply(status=429)

    with Site({"/": page("Home", *range(6))}, otherwise=limited, latency=0.01) as site:
        assert crawl(repository, [site.url])[:3] == (7, 0, 0)


def test_a_user_agent_of_ones_own_makes_no_private_copy(repository):
    with Site({"/": page("A")}) as site:
        one(repository, site.url, headers=("user-agent: survey/2",))
        assert site.requests[-1].headers["User-Agent"] == "survey/2"
    assert one(repository, site.url, offline=True).title == "A"


def test_sitemaps_lead_to_pages_that_no_link_does(repository):
    def sitemap(kind, *urls):
        root = "urlset" if kind == "url" else "sitemapindex"
        entries = "".join(f"<{kind}><loc> {url} </loc></{kind}>" for url in urls)
        return f'<?xml version="1.0"?><{root} xmlns="urn:sitemap">{entries}</{root}>'.encode()

    with Site() as other, Site(otherwise=page("Found")) as site:
        index = sitemap("sitemap", *map(site.at, ["1.xml.gz", "2.txt", "index.xml"]), other.url)
        packed = gzip.compress(sitemap("url", site.at("a?x=1&amp;y=2"), other.url))
        site.pages = robots(f"Sitemap: {site.at('index.xml')}") | {
            "/index.xml": Reply(index, type="text/xml"),
            "/1.xml.gz": Reply(packed, type="application/gzip"),
            "/2.txt": Reply(site.at("b"), type="text/plain"),
        }
        assert set(crawl(repository, [site.url]).unknown) == {other.url}
        assert set(titles(repository)) == {"/", "/a?x=1&y=2", "/b"}
        assert crawl(repository, [site.at("1.xml.gz")])[:3] == (0, 1, 0)
        assert other.requests == []


@pytest.mark.parametrize("kind", ["application/pdf", "application/octet-stream"])
def test_a_large_file_is_not_downloaded_to_learn_its_type(repository, kind):
    sent = []

    def large(handler):
        handler.begin(Content_Type=kind, Content_Length=2**30)
        for _ in range(1024):
            sent.append(handler.wfile.write(bytes(2**20)))

    with Site({"/": page("", "big"), "/big": large}) as site:
        found = linked(repository, site.url, site.at("big"))
        assert (found.state, found.facts, found.type, found.size) == ("read", "[]", kind, 2**30)
        with pytest.raises(HtmlqsError, match=f"it is {kind}, not an HTML page"):
            one(repository, site.at("big"))
    assert len(sent) < 64


@pytest.mark.parametrize("kind", [None, "text/plain"])
def test_a_page_with_no_proper_type_is_known_by_its_start(repository, kind):
    body = gzip.compress(page("A", text="x" * 5000).encode())
    with Site({"/": Reply(body, headers={"Content-Encoding": "gzip"}, type=kind)}) as site:
        assert one(repository, site.url).title == "A"


def test_an_image_is_fetched_when_asked_for_and_then_held(repository):
    with Site({"/": page("A"), "/i.png": Reply(b"\x89PNG", type="image/png")}) as site:
        for options in Options(), Options(), Options(offline=True):
            with Pages(repository, [site.url], options) as pages:
                assert pages.content(site.at("i.png")).body == b"\x89PNG"
        assert site.bodies == ["/i.png"] and list(repository.list()) == []


def test_cookies_that_a_site_sets_are_sent_back_but_not_stored(repository):
    def gate(handler):
        if handler.headers["Cookie"] == "seen=s3cret":
            return Reply(page("In"), headers={"Set-Cookie": "more=s3cret"})
        return Reply(status=302, headers={"Location": "/", "Set-Cookie": "seen=s3cret"})

    with Site({"/": gate}) as site:
        assert one(repository, site.url).title == "In"
    assert "s3cret" not in str(repository.exchange(repository.copies(site.url)[""]))


def test_a_proxy_is_sent_whole_urls(repository, monkeypatch):
    with Site() as site, Site({site.url: page("Proxied")}) as proxy:
        assert one(repository, site.url, proxy=f"http://ann:pw@{proxy.host}").title == "Proxied"
        assert proxy.requests[-1].headers["Proxy-Authorization"] == "Basic YW5uOnB3"
        monkeypatch.setenv("http_proxy", proxy.url)
        assert one(repository, site.url).title == "Proxied"
        assert site.requests == []


def test_certificates_are_checked(repository, tmp_path, monkeypatch):
    pem = tmp_path / "site.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=site"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", pem, "-out", pem]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)

    def drip(handler):
        handler.begin()
        while not handler.site.closing.wait(0.02):
            handler.wfile.write(b"x")

    with Site({"/": page("Secure"), "/drip": drip}, tls=tls) as site:
        with pytest.raises(HtmlqsError, match=r"no secure connection.*self.signed"):
            one(repository, site.url)
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(pem))
        assert one(repository, site.url).title == "Secure"
        assert one(repository, site.at("drip"), timeout=0.3, retries=0).state == "unknown"


def test_a_refused_connection_is_an_error_alone_and_unknown_among_many(repository):
    with Site({"/": page("Up")}) as up:
        with Site() as down:
            pass
        with pytest.raises(HtmlqsError, match=f"cannot read {down.url}: connection refused"):
            crawl(repository, [down.url])
        assert read(repository, down.url, up.url)[1].unknown == {down.url: "connection refused"}


def test_progress_is_reported(repository):
    reports = []
    with Site({"/": page("", "a")}, latency=0.12) as site:
        crawl(repository, [site.url], Options(), reports.append)
    assert reports[0].waiting == 1 and reports[-1].fetched >= 1


@pytest.mark.parametrize("options", [{"connections": 0}, {"timeout": 0}, {"parser": "x"}])
def test_senseless_options_are_refused(repository, options):
    with pytest.raises(UsageError, match=next(iter(options))):
        Pages(repository, [], Options(**options))
