"""The repository as a file, and looking after it."""

import os
import sqlite3
from contextlib import closing

import pytest

from htmlqs.crawl import crawl
from htmlqs.errors import HtmlqsError
from htmlqs.repository import Repository
from tests.crawl.runs import read, write
from tests.servers import page


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


def newer(path):
    Repository(path).close()
    run_sql(path, "PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: path.write_text("x"), "not an htmlqs repository"),
        (lambda path: path.write_text(page("A page") * 99), "not an htmlqs repository"),
        (lambda path: run_sql(path, "CREATE TABLE pages(x)"), "not an htmlqs repository"),
        (newer, "newer htmlqs"),
    ],
)
def test_another_kind_of_file_is_refused_and_left_untouched(tmp_path, make, message):
    make(path := tmp_path / "file")
    before = path.read_bytes()
    with pytest.raises(HtmlqsError, match=message):
        Repository(path)
    assert path.read_bytes() == before and os.listdir(tmp_path) == ["file"]


def test_a_place_that_cannot_hold_a_repository_is_a_clear_error(tmp_path):
    (tmp_path / "file").write_text("")
    for path in tmp_path, tmp_path / "file/pages.db":
        with pytest.raises(HtmlqsError, match=str(path)):
            Repository(path)


def test_the_default_file_is_in_the_data_folder_and_private(tmp_path, monkeypatch):
    monkeypatch.delenv("HTMLQS_DB")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with Repository() as repository:
        assert repository.path.startswith(str(tmp_path))
        assert os.stat(repository.path).st_mode & 0o777 == 0o600


@pytest.fixture
def filled(tmp_path):
    files = {
        name: page(name, "b.html#x", "b.html") for name in ("a[1].html", "b.html", "in/b.html")
    }
    write(tmp_path, files | {"in/big.html": page("Big", text=os.urandom(10**5).hex())})
    with Repository() as repository:
        crawl(repository, [str(tmp_path)])
        yield repository


def test_list_stats_and_remove(filled, tmp_path):
    base = tmp_path.as_uri()
    assert [(p.title, p.kind) for p in filled.list([f"{base}/a[1].html"])] == [
        ("a[1].html", "file")
    ]
    assert [p.title for p in filled.list(["*/b.html"])] == ["b.html", "in/b.html"]
    before = filled.stats()
    assert before[2:5] == (4, 4, 4) and before.page_bytes > 2 * 10**5
    assert filled.remove([]) == filled.remove([f"{base}/b"]) == 0
    assert filled.remove([f"{base}/in/"]) == 2
    assert filled.stats().file_bytes < before.file_bytes - 10**5
    assert [p.title for p in filled.list()] == ["a[1].html", "b.html"]


def test_an_index_can_learn_what_changed(filled, tmp_path):
    last = max(stored.revision for stored in filled.changed_since())
    read(filled, tmp_path)
    assert list(filled.changed_since(last)) == []
    read(filled, write(tmp_path, {"b.html": page("New")}))
    assert [stored.title for stored in filled.changed_since(last)] == ["New"]
    graph = {stored.title: targets for stored, targets in filled.links()}
    assert graph["a[1].html"] == [f"{tmp_path.as_uri()}/b.html"] and graph["New"] == []
