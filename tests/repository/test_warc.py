"""WARC files, in and out."""

import gzip

import pytest
from warcio.archiveiterator import ArchiveIterator

from htmlqs.crawl import Options, Pages, crawl
from htmlqs.errors import HtmlqsError
from htmlqs.repository import Repository
from tests.crawl.archives import OK, archive
from tests.crawl.runs import linked, one, read, write
from tests.servers import Reply, Site, page, redirect


@pytest.fixture
def repository():
    with Repository() as opened:
        yield opened


@pytest.mark.parametrize("name", ["out.warc", "out.warc.gz"])
def test_an_export_reads_back_the_same_with_no_network(repository, tmp_path, name):
    packed = Reply(gzip.compress(page("Café").encode()), headers={"Content-Encoding": "gzip"})
    pages = {"/": page("Home", "old", "gone", "doc"), "/old": redirect("/new"), "/new": packed}
    with Site(pages | {"/doc": Reply(b"%PDF-1", type="application/pdf")}) as site:
        crawl(repository, [site.url])
        crawl(repository, [site.url], Options(cookies=("member=1",)))
    crawl(repository, [str(write(tmp_path / "local", {"a.html": page("Local")}))])
    before = read(repository, offline=True)[0]
    assert repository.export(tmp_path / name) == len(before) == 5
    with (tmp_path / name).open("rb") as file:
        for entry in ArchiveIterator(file, check_digests="raise"):
            entry.content_stream().read()
    with Repository(tmp_path / "other.db") as other:
        for url, expected in before.items():
            found = linked(other, tmp_path / name, url, recursive=True)
            assert found[:7] == expected[:7]


def test_an_archive_is_read_as_a_browser_was_sent_it(repository, tmp_path):
    body = gzip.compress(page("Packed").encode())
    chunked = b"Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n0\r\n\r\n"
    responses = {
        "http://Ferry.test": OK + chunked % (len(body), body),
        "http://ferry.test/short": OK + b"Content-Length: 900\r\n\r\n<title>Wrong</title>",
        "http://ferry.test/down": b"HTTP/1.1 500 Oops\r\n\r\n",
        "http://ferry.test/i.png": b"HTTP/1.1 200 OK\r\nContent-Type: image/png\r\n\r\nPNG",
    }
    path = archive(tmp_path / "a.warc.gz", responses)
    found = read(repository, path)[0]
    assert [each.state for each in found.values()] == ["read", "unknown", "unknown", "read"]
    assert found["http://ferry.test/"].title == "Packed"
    with Pages(repository, [str(path)], Options()) as pages:
        assert pages.content("http://ferry.test/i.png").body == b"PNG"
        assert pages.take("http://ferry.test/absent", recursive=True)[0].state == "outside"


def test_an_archive_joins_the_repository_but_never_stands_for_the_live_site(repository, tmp_path):
    with Site({"/": page("Live")}) as site:
        path = archive(tmp_path / "a.warc", {site.url: OK + b"\r\n<title>Old</title>"})
        crawl(repository, [str(path)])
        assert [each.title for each in read(repository)[0].values()] == ["Old"]
        assert site.requests == []
        assert one(repository, site.url).title == "Live"
        assert one(repository, path).title == "Old"
        archive(path, {site.url: OK + b"\r\n<title>New</title>"})
        assert one(repository, path).title == "New"
        repository.remove(["*"])
        assert one(repository, path).title == "New"


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
def test_a_cut_off_archive_gives_no_cut_off_page(repository, tmp_path, name):
    long = OK + b"\r\n" + page("Long", text=" ".join(map(str, range(9000)))).encode()
    path = archive(tmp_path / name, {"http://a.test/": OK + b"\r\nA", "http://b.test/": long})
    path.write_bytes(path.read_bytes()[:-2000])
    assert [each.state for each in read(repository, path)[0].values()] == ["read", "unknown"]


def test_bad_paths_are_clear_errors(repository, tmp_path):
    with pytest.raises(HtmlqsError, match="not a WARC file"):
        read(repository, write(tmp_path, {"a.warc": page("A")}) / "a.warc")
    with pytest.raises(HtmlqsError, match="cannot write"):
        repository.export(tmp_path / "absent/out.warc")
    with pytest.raises(HtmlqsError, match="the repository itself"):
        repository.export(repository.path)
