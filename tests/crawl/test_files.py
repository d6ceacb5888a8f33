"""Files, folders, standard input and saved results as sources."""

import io
import os
import sys

import pytest
from ada_url import join_url

from htmlqs.crawl import Options, Pages, address, crawl
from htmlqs.crawl.addresses import file_url, path_of
from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.facts.view import View
from tests.crawl.runs import linked, one, read, write
from tests.servers import page

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


def test_an_address_is_absolute_and_normalised(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"a b.html": ""}))
    assert address("a b.html") == f"file://{tmp_path}/a%20b.html"
    assert address("a b.html#top") == f"file://{tmp_path}/a%20b.html#top"
    assert address(".") == f"file://{tmp_path}/"
    assert address("HTTP://ann:pw@Ferry.Test:80/a/../b") == "http://ferry.test/b"
    with pytest.raises(UsageError, match=r"cannot read gone\.html: no such file or folder\.$"):
        address("gone.html")
    with pytest.raises(UsageError, match=r"write https://ferry\.test/fares"):
        address("ferry.test/fares")
    with pytest.raises(UsageError, match="only http, https and local files"):
        address("ftp://ferry.test/")


@pytest.mark.parametrize("char", [*" !\"$&'()*+,:;<=>@[]^`{|}~é日"])
def test_a_file_and_a_link_to_it_have_one_url(char):
    assert file_url(f"/d/a{char}b.html") == join_url("file:///d/", f"./a{char}b.html")


@pytest.mark.parametrize("name", ["100%.html", "a#b.html", "a?b.html", "a\\b", "\udce9.html"])
def test_any_file_name_can_be_read(repository, tmp_path, name):
    write(tmp_path, {name: page("Odd")})
    [(url, found)] = read(repository, tmp_path)[0].items()
    assert (found.title, path_of(url)) == ("Odd", str(tmp_path / name))


def test_a_folder_gives_its_pages_in_order(repository, tmp_path):
    names = ["a/z.HTM", "b.html", "list.php?id=3", "plain"]
    others = {".git/x.html": page("x"), "logo.png": PNG, "LICENSE": "Terms", "x.css": "p{}"}
    write(tmp_path, {name: page(name) for name in reversed(names)} | others)
    assert [found.title for found in read(repository, tmp_path)[0].values()] == names
    assert len(read(repository, tmp_path, exclude=("/a/", "list*id"))[0]) == 2


def test_a_changed_file_is_read_again_even_with_its_size_and_time_put_back(repository, tmp_path):
    file = write(tmp_path, {"a.html": page("Old"), "b.html": page("B")}) / "a.html"
    assert read(repository, tmp_path)[1][:2] == (2, 0)
    assert read(repository, tmp_path)[1][:2] == (0, 2)
    before = file.stat()
    file.write_text(page("New"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert one(repository, file, offline=True).title == "Old"
    found, summary = read(repository, tmp_path)
    assert (found[file.as_uri()].title, summary[:2]) == ("New", (1, 1))


def test_a_deleted_file_leaves_the_range_but_not_the_repository(repository, tmp_path):
    crawl(repository, [str(write(tmp_path, {"a.html": page("A"), "b.html": page("B")}))])
    (tmp_path / "a.html").unlink()
    assert [found.title for found in read(repository)[0].values()] == ["B"]
    assert [found.title for found in read(repository, offline=True)[0].values()] == ["A", "B"]
    assert one(repository, tmp_path / "a.html", offline=True).title == "A"


def test_links_in_a_folder(repository, tmp_path):
    files = {"in/a.html": page("A", "/top.html"), "in/index.html": page("In"), "logo.png": PNG}
    base = write(tmp_path, files).as_uri()
    assert f"{base}/top.html" in read(repository, tmp_path)[0][f"{base}/in/a.html"].facts
    assert f"{base}/in/top.html" in one(repository, tmp_path / "in/a.html").facts
    index = linked(repository, tmp_path, f"{base}/in/")
    assert (index.title, index.final_url) == ("In", f"{base}/in/index.html")
    assert linked(repository, tmp_path, f"{base}/in/a.html?x=1").title == "A"
    gone = linked(repository, tmp_path, f"{base}/top.html")
    assert (gone.state, gone.status, gone.facts) == ("read", 404, "[]")
    logo = linked(repository, tmp_path, f"{base}/logo.png")
    assert (logo.state, logo.type, logo.size, logo.facts) == ("read", "image/png", len(PNG), "[]")
    mail = linked(repository, tmp_path, "mailto:desk@ferry.test")
    assert (mail.state, mail.status, mail.facts) == ("read", None, "[]")
    with Pages(repository, [str(tmp_path)], Options()) as pages:
        assert pages.content(f"{base}/logo.png").body == PNG


@pytest.mark.parametrize(
    ("name", "reason"), [("gone.html", "no such"), ("a.png", "binary"), ("b.html", "binary")]
)
def test_a_bad_source_is_an_error_alone_and_unknown_among_many(repository, tmp_path, name, reason):
    write(tmp_path, {"a.png": PNG, "b.html": PNG, "good.html": page("Good")})
    with pytest.raises(HtmlqsError, match=f"cannot read {tmp_path / name}: .*{reason}"):
        read(repository, tmp_path / name)
    found, summary = read(repository, tmp_path / name, tmp_path / "good.html")
    assert [each.state for each in found.values()] == ["unknown", "read"]
    assert reason in summary.unknown[(tmp_path / name).as_uri()]


def test_a_page_past_a_limit_is_refused_and_the_rest_read(repository, tmp_path):
    write(tmp_path, {"deep.html": "<div>" * 30_000, "good.html": page("Good"), "huge.html": ""})
    os.truncate(tmp_path / "huge.html", 65 * 2**20)
    deep, good, huge = read(repository, tmp_path)[0].values()
    assert ("20,000" in deep.reason, good.title, "64 MiB" in huge.reason) == (True, "Good", True)


def test_standard_input_and_base_are_never_stored(repository, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(page("Piped", "x").encode())))
    piped = one(repository, "-", base="https://ferry.test/a/")
    assert (piped.url, piped.title) == ("https://ferry.test/a/", "Piped")
    assert "https://ferry.test/a/x" in piped.facts
    file = write(tmp_path, {"a.html": page("A")}) / "a.html"
    assert one(repository, file, base="https://ferry.test/").url == "https://ferry.test/"
    assert repository.stats().pages == 0
    with pytest.raises(UsageError, match="one file"):
        read(repository, tmp_path, base="https://ferry.test/")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("out", "{Port=>Dover}"),
        ("out.cm", "\ufeff{Port=>Dover}\r\n"),
        ("out.json", '{"Port": "Dover"}'),
        ("out.jsonl", '{"Port": "Dover"}\n'.encode("utf-16")),
    ],
)
def test_a_saved_result_is_its_object(repository, tmp_path, name, content):
    facts = one(repository, write(tmp_path, {name: content}) / name).facts
    assert "attr('Port','Dover'" in facts and "Title" not in facts


def test_a_damaged_result_is_an_error(repository, tmp_path):
    with pytest.raises(HtmlqsError, match=r"out\.json: .*JSON"):
        one(repository, write(tmp_path, {"out.json": '{"Port": "Dov'}) / "out.json")


def test_title_and_links_never_pass_for_a_whole_model(repository, tmp_path):
    file = write(tmp_path, {"a.html": page("A", "b", text="Fare: 32")}) / "a.html"
    narrow = View(top_names=frozenset({"title"}), labels=frozenset({""}))
    first = one(repository, file, view=narrow).facts
    assert repository.stats().converted == 0
    assert "attr('Fare','32'" in one(repository, file).facts
    assert one(repository, file, view=narrow).facts == first
    assert repository.stats().converted == 1


def test_max_pages_leaves_the_last_pages_unknown(repository, tmp_path):
    write(tmp_path, {f"{n}.html": page(n) for n in range(4)})
    found, summary = read(repository, tmp_path, max_pages=3)
    assert [each.state for each in found.values()] == ["read"] * 3 + ["unknown"]
    assert "--max-pages" in summary.unknown[(tmp_path / "3.html").as_uri()]


def test_work_goes_only_a_bounded_way_ahead(repository, tmp_path, monkeypatch):
    monkeypatch.setattr("htmlqs.crawl.supply.schedule._READY", 10)
    monkeypatch.setattr("htmlqs.crawl.supply.schedule._RUNNING", 10)
    write(tmp_path, {f"{n:03}.html": page(n) for n in range(200)})
    with Pages(repository, [str(tmp_path)], Options(connections=1)) as pages:
        urls = pages.range()
        pages.want(urls)
        batch = pages.take(urls[150])
        assert batch[0].title == "150" and pages.summary.fetched <= 21
        assert pages.take(urls[150])[0] == batch[0]
