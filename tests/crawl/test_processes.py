"""Runs that are killed, interrupted, short of disk, side by side, or spread over workers."""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

import pytest

from htmlqs.crawl import Options, Pages, crawl
from htmlqs.crawl.executor import Job
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.crawl.workers.pool import Pool
from htmlqs.errors import HtmlqsError
from htmlqs.repository import Repository
from tests.crawl.runs import WorkersOnly, read, titles, write
from tests.servers import Site, page

CRAWL = """
import resource, sys
from htmlqs.crawl import Options, crawl
from htmlqs.errors import HtmlqsError
from htmlqs.repository import Repository
if sys.argv[3:]:
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[3]),) * 2)
try:
    with Repository(sys.argv[1]) as repository:
        print(crawl(repository, [sys.argv[2]], Options(connections=4)).failed)
except HtmlqsError as error:
    sys.exit(str(error))
except KeyboardInterrupt:
    sys.exit(130)
"""


def start(*args, script=CRAWL):
    command = [sys.executable, "-c", script, *map(str, args)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def tree(count, padding=20):
    """Pages that each link to four more."""
    noise = random.Random(count)
    return {
        f"/{n}": page(
            f"Page {n}",
            *range(4 * n + 1, min(count, 4 * n + 5)),
            text=noise.randbytes(padding).hex(" ", 4),
        )
        for n in range(count)
    }


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def stored_paths(path):
    """Checks that the file is sound, and that each page has all its parts."""
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with Repository(path) as repository:
        for stored in repository.matching():
            assert repository.body(stored) and repository.model(stored) and stored.indexed
        return set(titles(repository))


@pytest.mark.parametrize("kills", [2, pytest.param(20, marks=pytest.mark.slow)])
def test_a_killed_crawl_resumes_and_ends_as_an_unbroken_one(repository, tmp_path, kills):
    chance = random.Random(kills)
    path = tmp_path / "killed.db"
    finished = set()
    with Site(tree(120 * kills + 120), latency=0.02, etags=False) as site:
        for _ in range(kills):
            with start(path, site.at("0")) as process:
                requests = chance.randrange(120)
                wait_until(lambda: len(site.requests) >= requests)  # noqa: B023
                time.sleep(chance.uniform(0, 0.02))
                process.kill()
            assert process.returncode == -signal.SIGKILL
            assert not finished & set(site.hits)
            before, finished = finished, stored_paths(path)
            assert before <= finished
            site.forget()
        assert finished or kills < 20
        site.latency = 0
        assert start(path, site.at("0")).communicate() == ("0\n", "")
        assert not finished & set(site.hits)
        crawl(repository, [site.at("0")])
    with Repository(path) as resumed:
        assert len(titles(resumed)) == len(site.pages)
        for words in (), {"page", "77"}:
            assert read(resumed, words=words, offline=True) == read(
                repository, words=words, offline=True
            )


def test_two_processes_crawl_a_new_file_while_a_third_queries_it(tmp_path):
    path = tmp_path / "shared.db"
    with Site(tree(150), latency=0.005, etags=False) as site:
        crawls = [start(path, site.at("0")) for _ in range(2)]
        while any(process.poll() is None for process in crawls):
            with Repository(path) as repository:
                for url, found in read(repository, offline=True)[0].items():
                    assert found.title == "Page " + url.rpartition("/")[2]
            time.sleep(0.05)
        assert [process.communicate() for process in crawls] == [("0\n", "")] * 2
    assert stored_paths(path) == set(site.pages)


def test_threads_share_a_repository(repository, tmp_path):
    write(tmp_path, {f"{n}.html": page(n) for n in range(30)})
    with ThreadPoolExecutor(6) as threads:
        runs = list(threads.map(lambda _: read(repository, tmp_path)[0], range(6)))
    assert all(run == runs[0] for run in runs) and repository.stats().pages == 30


def test_a_full_disk_is_a_clear_error_and_loses_nothing(repository, tmp_path):
    with Site(tree(5)) as first:
        crawl(repository, [first.at("0")])
    before = read(repository, offline=True)[0]
    [(size,)] = repository.database.rows("PRAGMA page_count")
    repository.database.rows(f"PRAGMA max_page_count = {size + 2}")
    with Site(tree(30, padding=9000)) as site:
        with pytest.raises(HtmlqsError, match=r"the disk is full\. The pages stored so far are"):
            crawl(repository, [site.at("0")])
        repository.close()
        process = start(repository.path, site.at("0"), 300_000)  # The system refuses the write.
        assert "the disk is full" in process.communicate()[1] and process.returncode == 1
        with Repository(repository.path) as again:
            assert before.items() <= read(again, offline=True)[0].items()
            crawl(again, [site.at("0")])
    assert stored_paths(repository.path) == set(site.pages)


def test_ctrl_c_stops_a_stalled_crawl_and_keeps_its_pages(tmp_path):
    with Site({"/": page("Home", "a")}, otherwise=lambda h: h.site.closing.wait() and None) as site:
        process = start(tmp_path / "r.db", site.url)
        wait_until(lambda: site.hits["/a"])
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=10) == ("", "") and process.returncode == 130
    assert stored_paths(tmp_path / "r.db") == {"/"}


def test_another_thread_can_cancel_a_wait(repository):
    with Site() as site, Pages(repository, [site.url], Options()) as pages:
        site.pages["/"] = lambda _: pages.cancel() or (site.closing.wait() and None)
        with pytest.raises(KeyboardInterrupt):
            pages.take(site.url)


def test_workers_give_what_the_main_process_gives(repository, tmp_path, monkeypatch):
    monkeypatch.setattr("htmlqs.crawl.workers.pool._WORTH_A_WORKER", 0)
    write(tmp_path / "site", {f"{n}.html": page(n, text="Fare: 3") for n in range(40)})
    write(tmp_path / "site", {"deep.html": "<div>" * 30_000})
    with Pages(repository, [str(tmp_path / "site")], Options(), executor=WorkersOnly(2)) as pages:
        pages.want(pages.range())
        found = {each.url: each for batch in iter(pages.take_any, []) for each in batch}
    with Repository(tmp_path / "other.db") as other:
        monkeypatch.setattr("htmlqs.crawl.workers.pool.cores", lambda: 1)
        assert found == read(other, tmp_path / "site")[0]


def test_the_death_of_a_worker_costs_only_the_job_in_hand():
    pool, results = Pool(1), SimpleQueue()
    for job in Job(os._exit, (1,), 2**21), Job(abs, (-1,), 2**21), Job(abs, (-2,), 2**21):
        pool.submit(job, results.put)
    assert isinstance(results.get(timeout=60), Unreadable)
    while pool.help():
        pass
    assert {results.get(), results.get()} == {1, 2}
    pool.close()


UNGUARDED = """
import os, time
from htmlqs.crawl.executor import Job
from htmlqs.crawl.workers.pool import Pool
pool = Pool(1)
pool.submit(Job(os.getpid, (), 2**21), lambda pid: print(pid, flush=True))
pool.submit(Job(time.sleep, (600,), 2**21), print)
time.sleep(600)
"""


def test_a_busy_worker_dies_with_a_script_that_has_no_main_guard():
    def alive(pid):
        status = Path(f"/proc/{pid}/stat")
        return status.exists() and ") Z" not in status.read_text()

    with start(script=UNGUARDED) as script:
        worker = int(script.stdout.readline())
        assert worker != script.pid
        script.kill()
        wait_until(lambda: not alive(worker))


def test_stored_files_are_read_without_the_converter_or_the_network(repository, tmp_path):
    read(repository, write(tmp_path, {"a.html": page("A")}))
    script = """
import sys
from htmlqs.crawl import Options, Pages
from htmlqs.repository import Repository
with Repository() as repository, Pages(repository, sys.argv[1:], Options()) as pages:
    print(pages.take(pages.range()[0])[0].title)
print({"requests", "selectolax", "ada_url", "subprocess"} & set(sys.modules))
"""
    assert start(tmp_path, script=script).communicate() == ("A\nset()\n", "")
