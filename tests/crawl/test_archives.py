"""WARC files that are cut into parts and unpacked side by side."""

import gzip
import os
import tracemalloc
from itertools import count

import pytest

from htmlqs.crawl import Options, Pages
from htmlqs.crawl.executor import Job
from htmlqs.crawl.sources.archives import read_archives
from htmlqs.crawl.workers.pool import Pool
from htmlqs.errors import HtmlqsError
from htmlqs.repository import Repository
from tests.crawl.archives import BINARY, archive, held, spoil, titled, varied
from tests.crawl.runs import WorkersOnly, read

NAMES = "a.warc", "a.warc.gz"
DAMAGED = "it is not a WARC file, or is damaged"


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """What comes of reading some files into a new repository, in parts of a given size."""
    numbers = count()

    def run(paths, part=2**30, executor=None):
        monkeypatch.setattr("htmlqs.crawl.sources.archives._PART", part)
        with Repository(tmp_path / f"{next(numbers)}.db") as repository:
            try:
                Pages(repository, list(map(str, paths)), Options(), executor=executor).close()
            except HtmlqsError as error:
                return str(error)
        return held(repository.path)

    return run


@pytest.mark.parametrize("name", NAMES)
def test_wherever_a_file_is_cut_it_gives_the_same(stored, tmp_path, name):
    path = varied(tmp_path / name, "a.test")
    whole = stored([path])
    bodies = {row[0]: row[-1] for row in whole}
    assert len(bodies) == 45 and not any("inner.test" in url for url in bodies)
    assert bodies["http://a.test/again"] == bodies["http://a.test/0"] is not None
    for part in 1, 700, 5000, 50_000:
        assert stored([path], part) == whole


def test_files_are_stored_in_the_order_given_whoever_unpacks_them(stored, tmp_path, monkeypatch):
    monkeypatch.setattr("htmlqs.crawl.workers.pool._WORTH_A_WORKER", 0)
    paths = [varied(tmp_path / name, name) for name in ("c.warc.gz", "a.warc", "b.warc.gz")]
    (empty := tmp_path / "empty.warc").touch()
    one_by_one = [row for path in paths for row in stored([path])]
    assert stored([*paths, empty, paths[0]], 3000, WorkersOnly(2)) == one_by_one


def test_the_parts_that_die_with_a_worker_are_read_again(stored, tmp_path, monkeypatch):
    monkeypatch.setattr("htmlqs.crawl.workers.pool._WORTH_A_WORKER", 0)
    numbers = count()

    class Deadly(WorkersOnly):
        def submit(self, job, done):
            super().submit(Job(os._exit, (1,), 1) if next(numbers) == 5 else job, done)

    path = varied(tmp_path / "a.warc.gz", "a.test")
    assert stored([path], 2000, Deadly(2)) == stored([path])
    assert next(numbers) > 5


@pytest.mark.parametrize("name", NAMES)
def test_a_spoilt_or_cut_off_file_ends_the_same_whole_and_in_parts(stored, tmp_path, name):
    path = archive(tmp_path / name, titled("a.test", 5, 100))
    data = path.read_bytes()
    outcomes = []
    for at in range(0, len(data), 97):
        for harm in (lambda n: spoil(path, n), lambda n: path.write_bytes(data[:n])):
            path.write_bytes(data)
            harm(at)
            outcomes.append(stored([path]))
            assert stored([path], 600) == outcomes[-1]
    errors = {each for each in outcomes if isinstance(each, str)}
    assert errors == {f"cannot read {path}: {DAMAGED}"}


def test_damage_deep_in_a_record_is_not_taken_for_the_end(stored, tmp_path, capfd):
    path = archive(tmp_path / "a.warc.gz", titled("a.test", 3, 60_000))
    spoil(path, 50_000)
    assert stored([path]) == stored([path], 1) == f"cannot read {path}: {DAMAGED}"
    assert capfd.readouterr().err == ""


def test_a_response_with_no_address_is_damage(stored, tmp_path):
    path = archive(tmp_path / "a.warc", titled("a.test", 1))
    path.write_bytes(path.read_bytes().replace(b"WARC-Target-URI", b"WARC-Target-URL"))
    assert stored([path]) == f"cannot read {path}: {DAMAGED}"


def test_the_first_bad_file_is_named_and_those_before_it_are_kept(repository, tmp_path):
    good = archive(tmp_path / "good.warc", titled("a.test", 3))
    (tmp_path / "b.warc.gz").write_bytes(gzip.compress(b"nothing of the kind"))
    (tmp_path / "c.warc").write_text("nothing of the kind")
    with pytest.raises(HtmlqsError, match=f"b.warc.gz: {DAMAGED}"):
        read(repository, good, tmp_path / "b.warc.gz", tmp_path / "c.warc")
    assert len(repository.archived(f"warc:{good.as_uri()}")) == 3


def test_a_file_that_cannot_be_opened_is_an_error_in_its_turn(tmp_path):
    good = archive(tmp_path / "good.warc", titled("a.test", 3))
    files = read_archives({str(good): "a", str(tmp_path / "gone.warc"): "b"}, Pool(0))
    assert len(list(next(files)[1])) == 3
    with pytest.raises(HtmlqsError, match=r"gone\.warc: No such file"):
        list(next(files)[1])


def test_memory_does_not_grow_with_the_file_or_with_a_huge_record(tmp_path, monkeypatch):
    monkeypatch.setattr("htmlqs.crawl.sources.archives._PART", 2**16)
    monkeypatch.setattr("htmlqs.crawl.sources.archives._AHEAD", 2**19)
    monkeypatch.setattr("htmlqs.repository.warc.reading.MAX_PAGE_BYTES", 2**17)
    huge = {"http://a.test/film": BINARY + bytes(2**23)}
    path = archive(tmp_path / "a.warc", titled("a.test", 200, 20_000) | huge | titled("b.test", 9))
    tracemalloc.start()
    try:
        counts = [sum(1 for _ in each) for _, each in read_archives({str(path): "a"}, Pool(0))]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert counts == [210]
    assert peak < path.stat().st_size / 6
