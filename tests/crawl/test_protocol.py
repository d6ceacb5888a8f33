"""Corners of HTTP, each on a real server: a page is its own, whole, or unknown."""

import gzip
import socket
import ssl
import subprocess
import threading
import time
from contextlib import suppress

import brotli
import pytest
import zstandard

from htmlqs.crawl import Options, Pages, crawl
from htmlqs.errors import HtmlqsError
from tests.crawl.runs import PUBLIC, one, read, titles
from tests.servers import Reply, Site, page

WHOLE = page("Whole", text="tide " * 400 + "end").encode()
OK = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"


def sends(*parts, pause=0.0):
    """Answers with these very bytes, and keeps the connection open if the client wants that."""

    def answer(handler):
        for part in parts:
            handler.wfile.write(part)
            time.sleep(pause)
        if not handler.close_connection:
            handler.handle_one_request()

    return answer


def body_of(repository, url):
    return repository.body(repository.copies(url)[""])


@pytest.mark.parametrize("statuses", [(103,), (100,), (102, 103, 103), (199,)])
def test_interim_responses_are_passed_over(repository, statuses):
    def hinted(handler):
        for status in statuses:
            handler.wfile.write(b"HTTP/1.1 %d Soon\r\nLink: </a.css>; rel=preload\r\n\r\n" % status)
        ports.add(handler.client_address[1])
        time.sleep(0.002)
        return page(handler.path)

    ports = set()
    with Site({"/": page("/", *range(12))}, otherwise=hinted) as site:
        assert crawl(repository, [site.url], Options(connections=1, retries=0)).failed == 0
    assert titles(repository) == {path: path for path in ["/", *(f"/{n}" for n in range(12))]}
    assert len(ports) == 1


def test_endless_interim_responses_leave_the_page_unknown(repository):
    with Site({"/": sends(b"HTTP/1.1 103 Soon\r\n\r\n" * 100)}) as site:
        assert one(repository, site.url, retries=0).state == "unknown"


@pytest.mark.parametrize("length", [0, 43, len(WHOLE) - 3])
@pytest.mark.parametrize("packed", [False, True])
def test_a_body_longer_than_its_length_is_read_whole(repository, length, packed):
    body = gzip.compress(WHOLE) if packed else WHOLE
    head = OK + b"Content-Encoding: gzip\r\n" * packed
    head += b"Content-Length: %d\r\n\r\n" % min(length, len(body) - 9)
    with Site({"/": sends(head + body)}) as site:
        assert one(repository, site.url).size == len(WHOLE)
    assert body_of(repository, site.url) == WHOLE


def test_the_rest_of_a_body_may_come_late_from_a_server_that_will_close(repository):
    def late(handler):
        handler.close_connection = True
        head = OK + b"Connection: close\r\nContent-Length: 43\r\n\r\n"
        sends(head + WHOLE[:43], WHOLE[43:], pause=0.01)(handler)

    with Site({"/": late}) as site:
        assert one(repository, site.url).size == len(WHOLE)


@pytest.mark.parametrize("extra", [b"\r\n", OK + b"Content-Length: 16\r\n\r\n<title>X</title>"])
def test_what_follows_a_response_is_not_taken_for_the_next(repository, extra):
    first = sends(OK + b"Content-Length: %d\r\n\r\n" % len(WHOLE) + WHOLE + extra)
    with Site({"/a": first, "/b": page("B")}) as site:
        found, _ = read(repository, site.at("a"), site.at("b"), connections=1, retries=0)
    assert [each.title for each in found.values()] == ["Whole", "B"]
    assert body_of(repository, site.at("a")) == WHOLE and site.hits.total() == 2


def test_a_malformed_header_does_not_hide_those_after_it(repository):
    head = OK + b"Made by: hand\r\nnonsense\r\nX-A: b\r\n c\r\nTransfer-Encoding: chunked\r\n\r\n"
    with Site({"/": sends(head + b"%x\r\n%s\r\n0\r\n\r\n" % (len(WHOLE), WHOLE))}) as site:
        assert one(repository, site.url, timeout=2, retries=0).title == "Whole"
    assert body_of(repository, site.url) == WHOLE


PACKERS = {
    "br": brotli.compress,
    "zstd": lambda data: zstandard.compress(data[:9]) + zstandard.compress(data[9:]),
    "gzip, br": lambda data: brotli.compress(gzip.compress(data)),
}


@pytest.mark.parametrize("coding", PACKERS)
def test_each_compression_is_read_whole_or_not_at_all(repository, coding):
    packed, headers = PACKERS[coding](WHOLE), {"Content-Encoding": coding}
    pages = {
        "/": Reply(packed, headers=headers),
        "/untyped": Reply(packed, headers=headers, type=None),
        "/cut": Reply(packed[:-4], headers=headers),
        "/plain": Reply(WHOLE, headers=headers),
    }
    with Site(pages) as site:
        found, _ = read(repository, *map(site.at, pages), retries=0)
    assert [each.state for each in found.values()] == ["read", "read", "unknown", "unknown"]
    assert body_of(repository, site.url) == body_of(repository, site.at("untyped")) == WHOLE


@pytest.mark.parametrize("coding", ["br", "zstd"])
def test_a_body_that_unpacks_past_the_limit_is_refused(repository, coding):
    zeros = bytes(70 * 2**20)
    packed = brotli.compress(zeros, quality=1) if coding == "br" else zstandard.compress(zeros)
    with Site({"/": Reply(packed, headers={"Content-Encoding": coding})}) as site:
        assert "64 MiB" in one(repository, site.url).reason


@pytest.fixture
def tls(tmp_path, monkeypatch):
    pem = tmp_path / "site.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=site"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", pem, "-out", pem]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(pem))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    return context


def relay(source, target):
    with suppress(OSError):
        while data := source.recv(2**16):
            target.sendall(data)


@pytest.mark.parametrize("secure_proxy", [False, True])
def test_an_https_site_is_reached_by_a_tunnel(repository, tls, monkeypatch, secure_proxy):
    def connect(handler):
        tunnels.append(handler.path)
        handler.close_connection = True
        if handler.headers["Proxy-Authorization"] != "Basic YW5uOnB3":
            return handler.begin(407)
        with socket.create_connection(("127.0.0.1", site.port)) as far:
            handler.begin(200)
            threading.Thread(target=relay, args=(far, handler.connection), daemon=True).start()
            relay(handler.connection, far)

    tunnels = []
    monkeypatch.setattr("tests.servers._Handler.do_CONNECT", connect, raising=False)
    with Site({"/": WHOLE}, tls=tls) as site, Site(tls=tls if secure_proxy else None) as proxy:
        with_password = proxy.url.replace("//", "//ann:pw@")
        assert one(repository, site.url, proxy=with_password).title == "Whole"
        assert tunnels == [site.host] and "YW5u" not in str(site.requests)
        with pytest.raises(HtmlqsError, match="refused the request"):
            one(repository, site.url, proxy=proxy.url)


def test_no_proxy_is_obeyed(repository, monkeypatch):
    with Site({"/": WHOLE}) as site, Site() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "127.0.0.0/8")
        assert one(repository, site.url).title == "Whole" and proxy.requests == []


@pytest.mark.parametrize("status", [400, 402, 405, 406, 409, 418, 422, 404, 410])
def test_only_404_and_410_say_that_a_page_is_absent(repository, status):
    with Site({"/": Reply(WHOLE, status), "/robots.txt": Reply(status=status)}) as site:
        found = one(repository, site.url)
    assert (found.state, found.status) == ("read" if status in (404, 410) else "unknown", status)


def test_a_refresh_header_redirects_at_once_or_is_a_link_of_its_page(repository):
    headers = {"/now": "0; url=/a", "/later": "30; url=/b", "/again": "0", "/file": "0; file:///c"}
    pages = {path: Reply(page(path), headers={"Refresh": to}) for path, to in headers.items()}
    with Site(pages | {"/": page("/", *pages)}, otherwise=lambda seen: page(seen.path)) as site:
        assert crawl(repository, [site.url]).failed == 0
        assert one(repository, site.at("now")).title == "/a"
    found = titles(repository)
    assert all(found[path] == path for path in ("/later", "/b", "/again", "/file"))


@pytest.mark.parametrize(
    ("name", "is_ours"),
    [("html", False), ("h*", False), ("htmlqs-news", False), ("HTMLQS", True), ("htmlqs/1", True)],
)
def test_a_group_in_robots_txt_is_ours_by_its_whole_name(repository, name, is_ours):
    rules = f"User-agent: {name}\rDisallow: /a\r\rUser-agent: *\rDisallow: /b"
    with Site({"/robots.txt": Reply(rules, type="text/plain")}, otherwise=WHOLE) as site:
        read(repository, site.at("a"), site.at("b"))
    assert set(site.hits) == {"/b" if is_ours else "/a"}


def test_robots_txt_is_kept_for_a_day_at_most(repository, monkeypatch):
    def forbid(path):
        lasting = {"Cache-Control": "max-age=31536000"}
        site.pages["/robots.txt"] = Reply(f"User-agent: *\nDisallow: {path}", headers=lasting)

    def wait(hours):
        later = time.time() + hours * 3600
        monkeypatch.setattr(time, "time", lambda: later)

    with Site(otherwise=WHOLE) as site:
        forbid("/a")
        assert one(repository, site.at("a")).state == "unknown"
        forbid("/b")
        wait(23)
        with Pages(repository, [site.url], Options()) as pages:
            assert pages.take(site.at("a1"))[0].state == "unknown"
            wait(2)
            assert pages.take(site.at("a2"))[0].state == "read"
        forbid("/c")
        wait(25)
        assert one(repository, site.at("b")).state == "read"


@pytest.mark.parametrize("host", ["localhost", "ferry.test"])
def test_a_cookie_goes_to_hosts_below_only_if_it_names_a_domain(repository, names, host):
    names |= dict.fromkeys((host, f"shop.{host}"), PUBLIC)
    with Site(host=PUBLIC, otherwise=WHOLE) as site:
        own, below = (f"http://{name}:{site.port}/" for name in (host, f"shop.{host}"))
        site.pages["/"] = Reply(WHOLE, headers={"Set-Cookie": "own=1"})
        site.pages["/a"] = Reply(WHOLE, headers={"Set-Cookie": "all=1; Domain=ferry.test"})
        with Pages(repository, [own], Options(robots=False)) as pages:
            for url in own, own + "a", below + "b":
                pages.take(url)
    sent = [seen.headers.get("Cookie") for seen in site.requests]
    assert sent == [None, "own=1", "all=1" if host == "ferry.test" else None]
