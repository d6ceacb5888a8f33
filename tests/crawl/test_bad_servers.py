"""Whatever a server does, the run ends, and each page is right or unknown."""

import gzip
import time
import zlib

from htmlqs.crawl import Options, Pages, crawl
from tests.crawl.runs import one, titles
from tests.servers import Reply, Site, in_turn, page, redirect

WHOLE = page("Right", text="tide " * 400).encode()
GZIP = {"Content-Encoding": "gzip"}


def stall(handler):
    handler.site.closing.wait()


def drip(start):
    def answer(handler):
        handler.wfile.write(start)
        while not handler.site.closing.wait(0.02):
            handler.wfile.write(b"x")

    return answer


def verbatim(data):
    def answer(handler):
        handler.wfile.write(data)

    return answer


def bomb():
    packer = zlib.compressobj(1, wbits=31)
    return b"".join([*(packer.compress(bytes(2**20)) for _ in range(70)), packer.flush()])


OK = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"
SHORT = verbatim(OK + b"Content-Length: %d\r\n\r\n" % len(WHOLE) + WHOLE[:200])


def test_every_page_of_a_bad_site_is_right_or_unknown(repository):
    good = {
        "/429-once": in_turn(Reply(status=429, headers={"Retry-After": "0"}), WHOLE),
        "/500-twice": in_turn(Reply(status=500), Reply(status=503), WHOLE),
        "/cut-once": in_turn(SHORT, WHOLE),
        "/two-members": Reply(gzip.compress(WHOLE[:9]) + gzip.compress(WHOLE[9:]), headers=GZIP),
        "/deflate": Reply(zlib.compress(WHOLE), headers={"Content-Encoding": "deflate"}),
        "/until-close": verbatim(OK + b"Connection: close\r\n\r\n" + WHOLE),
    }
    bad = {
        "/429": (Reply(WHOLE, 429), "429"),
        "/500": (Reply(WHOLE, 500), "500"),
        "/403": (Reply(WHOLE, 403), "403"),
        "/206": (Reply(WHOLE[:200], 206), "206"),
        "/stall": (stall, "--timeout"),
        "/drip-headers": (drip(OK + b"X: "), "--timeout"),
        "/drip-body": (drip(OK + b"\r\n<title>Wrong</title>"), "--timeout"),
        "/short": (SHORT, "cut off"),
        "/short-headers": (verbatim(OK), "cut off"),
        "/short-chunks": (verbatim(OK + b"Transfer-Encoding: chunked\r\n\r\n2\r\nab\r\n"), "cut"),
        "/short-gzip": (Reply(gzip.compress(WHOLE)[:-12], headers=GZIP), "cut off"),
        "/not-gzip": (Reply(WHOLE, headers=GZIP), "damaged"),
        "/not-http": (verbatim(b"hello\r\n"), "cut off"),
        "/loop": (redirect("/loop"), "loop"),
        "/onwards": (lambda handler: redirect(f"/calendar/r{handler.path}"), "too long"),
        "/nowhere": (redirect("http://["), "not valid"),
        "/bomb": (Reply(bomb(), headers=GZIP), "64 MiB"),
        "/vast": (verbatim(OK + b"Content-Length: 99999999999\r\n\r\n"), "64 MiB"),
    }
    pages = good | {path: answer for path, (answer, _) in bad.items()}
    with Site(
        pages | {"/": page("Home", *pages)}, otherwise=pages["/onwards"], etags=False
    ) as site:
        summary = crawl(repository, [site.url], Options(timeout=1.0))
    assert titles(repository) == {"/": "Home"} | dict.fromkeys(good, "Right")
    assert {repository.body(repository.copies(site.at(path))[""]) for path in good} == {WHOLE}
    assert set(summary.unknown) == set(map(site.at, bad))
    for path, (_, reason) in bad.items():
        assert reason in summary.unknown[site.at(path)], path
    assert site.hits["/500"] == 4 and max(site.hits.values()) <= 16


def test_large_pages_are_not_fetched_faster_than_they_are_converted(repository, monkeypatch):
    monkeypatch.setattr("htmlqs.crawl.supply.schedule._LARGE", 100)
    with Site(otherwise=WHOLE) as site:
        urls = [site.at(str(number)) for number in range(12)]
        with Pages(repository, urls, Options(connections=2)) as pages:
            pages.want(urls)
            time.sleep(0.2)
            assert site.hits.total() <= 2
            assert {pages.take(url)[0].title for url in urls} == {"Right"}


def test_an_endless_calendar_ends_with_no_option_given(repository, monkeypatch):
    monkeypatch.setattr("htmlqs.crawl.policy.limits.DEFAULT_DISTANCE", 20)

    def month(handler):
        number = int(handler.path[1:] or 0)
        return page(number, number - 1, number + 1)

    with Site(otherwise=month) as site:
        assert set(crawl(repository, [site.at("0")]).unknown) == {site.at("21"), site.at("-21")}
        assert crawl(repository, [site.at("0")], Options(max_pages=60)).failed == 2
        monkeypatch.setattr("htmlqs.crawl.policy.limits.DEFAULT_PAGES", 10)
        assert "10 pages" in str(crawl(repository, [site.at("0")]).unknown)


def test_a_wait_too_long_to_sit_out_ends_the_run_with_no_more_requests(repository):
    later = Reply(status=503, headers={"Retry-After": "86400"})
    with Site({"/": page("Home", *range(30))}, otherwise=later) as site:
        assert crawl(repository, [site.url], Options(connections=1)).failed == 30
        assert site.hits.total() == 2
        site.pages["/robots.txt"] = Reply("User-agent: *\nCrawl-delay: 86400", type="text/plain")
        assert "86,400 s" in one(repository, site.url).reason


def test_a_host_that_never_answers_is_given_up(repository):
    with Site({"/": page("Home", *range(200))}, otherwise=Reply(status=503)) as site:
        assert crawl(repository, [site.url], Options(retries=0)).failed == 200
    assert site.hits.total() < 60
