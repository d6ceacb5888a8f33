"""`format-2.db.gz` was written by the release that had format 2, from servers on loopback.

It holds a crawl of FERRY, one of its pages fetched with a cookie, a crawl of TRAINS that was
stopped, a saved query, and the pages of a query that logged in to `tests/crawl/members.py`.
"""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import htmlqs
from htmlqs.repository import Repository
from htmlqs.repository.library import Library
from tests.crawl.members import members_site

MEMBERS, FERRY, TRAINS = (f"http://127.0.0.{n}:800{n}/" for n in (1, 2, 3))


@pytest.fixture(autouse=True)
def _old_file(scratch_db):
    packed = Path(__file__).with_name("format-2.db.gz").read_bytes()
    Path(scratch_db).write_bytes(gzip.decompress(packed))


def test_it_opens_whole():
    with Repository() as repository:
        assert repository.stats()[1:3] == (3, 8)
        assert all(map(repository.body, repository.matching()))
        assert ("ETag", '"1"') in repository.exchange(
            repository.copies(FERRY + "fares")[""]
        ).headers
        assert [query.name for query in Library(repository).queries()] == ["titles"]
        repository.remove([TRAINS])
    titles = htmlqs.query("{Title=>$T}", offline=True)
    assert [row["T"] for row in titles] == ["Log in", "Ferries", "Fares", "News"]
    query = 'Select D.Title, C Where D mentions "dover" and D contains cell[2,2] C'
    assert htmlqs.wql(query, offline=True) == [{"D.Title": "Fares", "C": "£32"}]
    assert htmlqs.query("{*Fare=>$F}", FERRY + "fares", offline=True, cookies=["user=bob"])


def test_its_unfinished_crawl_is_remembered():
    assert list(htmlqs.query("{Title=>$T}", offline=True, partial=True).unknown) == [TRAINS]


def test_its_pages_from_behind_a_login_are_withheld_and_not_lost(tmp_path):
    query = "{*Balance=>$B}"
    answers = htmlqs.query(query, offline=True, partial=True)
    assert answers == [] and any("after a login are left out: 1" in note for note in answers.notes)
    named = htmlqs.query(query, MEMBERS + "account", offline=True, partial=True)
    assert named == [] and "--private" in named.unknown[MEMBERS + "account"]
    with Repository() as repository:
        assert [page.kind for page in repository.list([MEMBERS])] == ["withheld", "web"]
        repository.export(tmp_path / "shared.warc")
        repository.export(tmp_path / "own.warc", private=True)
    assert b"secret-42" not in (tmp_path / "shared.warc").read_bytes()
    assert htmlqs.query(query, tmp_path / "own.warc") == [{"B": "secret-42"}]


def test_a_withheld_page_is_fetched_again_though_it_is_fresh(scratch_db):
    with members_site() as site:
        with closing(sqlite3.connect(scratch_db)) as db, db:
            db.execute(
                "UPDATE pages SET url = replace(url, :old, :new), expires = 9e9, "
                "final_url = replace(final_url, :old, :new)",
                {"old": MEMBERS, "new": site.url},
            )
        assert htmlqs.query("{*Balance=>$B}", site.at("account")) == [{"B": "hidden"}]
    with Repository() as repository:
        assert [page.kind for page in repository.list(["*/account"])] == ["web", "withheld"]
