"""WARC files, in and out."""

import gzip
import shutil
import subprocess

import brotli
import pytest
import zstandard
from warcio.archiveiterator import ArchiveIterator

from htmlqs.crawl import Options, Pages, crawl
from htmlqs.errors import HtmlqsError
from htmlqs.repository import Repository
from tests.crawl.archives import OK, archive, titled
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


WHOLE = page("Whole", text=" ".join(map(str, range(900)))).encode()
CUT_OFF = "it is cut off in the WARC file"


def states(repository, *paths):
    return {url: each.title or each.reason for url, each in read(repository, *paths)[0].items()}


@pytest.mark.parametrize(
    ("coding", "compress"),
    [("gzip", gzip.compress), ("br", brotli.compress), ("zstd", zstandard.compress)],
)
def test_a_compressed_body_is_read_whole_or_not_at_all(repository, tmp_path, coding, compress):
    head, body = OK + b"Content-Encoding: %s\r\n\r\n" % coding.encode(), compress(WHOLE)
    bodies = {"whole": body, "stored-decoded": WHOLE, "cut": body[:-40]}
    path = archive(tmp_path / "a.warc", {f"http://a.test/{n}": head + b for n, b in bodies.items()})
    assert [*states(repository, path).values()] == ["Whole", "Whole", CUT_OFF]


def test_chunks_are_read_whole_or_not_at_all(repository, tmp_path):
    head = OK + b"Transfer-Encoding: chunked\r\n\r\n"
    chunk = b"%x\r\n%b\r\n" % (len(WHOLE), WHOLE)
    responses = {
        "http://a.test/whole": head + chunk + b"0\r\nX-Trailer: 1\r\n\r\n",
        "http://a.test/stored-joined": head + WHOLE,
        "http://a.test/hinted": b"HTTP/1.1 103 Early Hints\r\n\r\n" + OK + b"\r\n" + WHOLE,
        "http://a.test/no-last-chunk": head + chunk,
        "http://a.test/half-a-chunk": head + chunk[:200],
    }
    found = states(repository, archive(tmp_path / "a.warc", responses))
    assert [*found.values()] == ["Whole"] * 3 + [CUT_OFF] * 2


@pytest.mark.parametrize("member", [10**9, 1000, 7])
def test_a_file_may_be_gzipped_in_members_of_any_size(repository, tmp_path, monkeypatch, member):
    monkeypatch.setattr("htmlqs.crawl.sources.archives._PART", 2000)
    plain = archive(tmp_path / "a.warc", titled("a.test", 12))
    data = plain.read_bytes()
    members = (gzip.compress(data[at : at + member]) for at in range(0, len(data), member))
    (zipped := tmp_path / "a.warc.gz").write_bytes(b"".join(members))
    assert states(repository, zipped) == states(repository, plain)
    assert len(states(repository, zipped)) == 12


def test_the_newest_capture_wins_wherever_it_stands(repository, tmp_path):
    old, new = (
        archive(tmp_path / f"{year}.warc", {"http://a.test/": OK + b"\r\n<title>%d" % year}, year)
        for year in (2019, 2024)
    )
    (both := tmp_path / "both.warc").write_bytes(new.read_bytes() + old.read_bytes())
    for paths in [new, old], [old, new], [], [both]:
        assert states(repository, *paths) == {"http://a.test/": "2024"}
    assert states(repository, old) == {"http://a.test/": "2019"}


@pytest.mark.skipif(not shutil.which("wget"), reason="needs wget")
@pytest.mark.parametrize("order", [1, -1])
def test_a_deduplicated_file_is_read_with_the_one_it_refers_to(repository, tmp_path, order):
    def wget(*options):
        command = ["wget", "-q", "--no-proxy", "-O", "out", *options, site.url, site.at("news")]
        subprocess.run(command, cwd=tmp_path, check=True)

    with Site({"/": WHOLE, "/news": page("Old")}) as site:
        wget("--warc-file=first", "--warc-cdx")
        site.pages["/news"] = page("New")
        wget("--warc-file=second", "--warc-dedup=first.cdx")
    first, second = tmp_path / "first.warc.gz", tmp_path / "second.warc.gz"
    assert "name that file too" in states(repository, second)[site.url]
    found = states(repository, *[first, second][::order])
    assert found[site.url] == "Whole" and (order < 0 or found[site.at("news")] == "New")


def test_a_redirect_may_lead_into_another_file(repository, tmp_path):
    moved = archive(
        tmp_path / "a.warc", {"http://a.test/": b"HTTP/1.1 301 -\r\nLocation: b\r\n\r\n"}
    )
    target = archive(tmp_path / "b.warc", {"http://a.test/b": OK + b"\r\n" + WHOLE})
    with Pages(repository, [str(moved), str(target)], Options()) as pages:
        assert pages.take("http://a.test/")[0].title == "Whole"
