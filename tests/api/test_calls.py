import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path

import pytest

import htmlqs


@pytest.fixture
def routes(root):
    return root / "samples/ferry/routes"


def test_sources_are_texts_paths_or_lists_of_them(routes):
    rows = htmlqs.query("{Title=>$T}", [routes / "calais.html"], str(routes / "dieppe.html"))
    assert rows == [{"T": "Calais"}, {"T": "Dieppe"}]


def test_params_are_data_and_sums_are_exact(routes):
    query = "out : {Total=>sum($F)} :- $U : {*From=>$P, *Adult fare=>$F}"
    assert htmlqs.query(query, routes, params={"P": "Dover"}) == [{"Total": Decimal("70.5")}]


def test_queries_never_see_each_others_rules(routes):
    with htmlqs.connect() as db:
        assert db.query("out : {T=>one, N=>two}") == [{"T": "one", "N": "two"}]
        assert db.query("out : {$T} :- $U : {Title=>$T}", routes / "calais.html") == [
            {"T": "Calais"}
        ]


def test_a_mistake_raises_and_the_next_query_works(routes):
    with pytest.raises(htmlqs.QueryError, match=r"\^"):
        htmlqs.query("{Title=>", routes)
    assert len(htmlqs.query("{Title=>$T}", routes)) == 5


def test_a_result_is_never_silently_partial(small_site):
    table = "<title>A</title><table><tr><th>x<th>y<tr><td>1<td>2</table>"
    small_site.pages = {"/a": table, "/b": 500}
    urls = [f"{small_site.url}/a", f"{small_site.url}/b"]
    with htmlqs.connect(retries=0) as db:
        for call, args in (db.query, ["{Title=>$T}"]), (db.tables, []), (db.crawl, []):
            with pytest.raises(htmlqs.PartialError, match="500") as raised:
                call(*args, urls)
            assert list(raised.value.result.unknown) == urls[1:]
            assert list(call(*args, urls, partial=True).unknown) == urls[1:]
        assert db.query("{Title=>$T}", urls, partial=True) == [{"T": "A"}]


def test_a_call_may_change_the_connections_options(small_site):
    small_site.pages = {"/": "<title>A</title>"}
    with htmlqs.connect(headers={"X-Key": "1"}) as db:
        db.show(small_site.url)
        db.show(small_site.url, headers="X-Key: 2")
        db.show(small_site.url)
    assert [headers["X-Key"] for path, headers in small_site.asked if path == "/"] == [
        "1",
        "2",
        "1",
    ]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: htmlqs.connect(conections=2), "no option 'conections'"),
        (lambda: htmlqs.connect(depth="2"), "whole number"),
        (lambda: htmlqs.connect(offline="no"), "True or False"),
        (lambda: htmlqs.query(Path("q.hql")), "a query is a text"),
        (lambda: htmlqs.query("{$X}", {"P": "Dover"}), "not dict"),
        (lambda: htmlqs.tables(7), "not int"),
        (lambda: htmlqs.tables(), "name a"),
        (lambda: htmlqs.convert(Path("a.html")), "htmlqs.show"),
    ],
)
def test_a_mistake_in_the_call_is_named(call, cause):
    with pytest.raises(htmlqs.UsageError, match=cause):
        call()


def test_a_closed_connection_says_so():
    with htmlqs.connect() as db:
        assert db.stats().pages == 0
    with pytest.raises(htmlqs.UsageError, match="closed"):
        db.stats()


@pytest.mark.parametrize("shared_connection", [True, False])
def test_eight_threads_each_get_their_own_answers(tmp_path, shared_connection):
    for thread in range(8):
        for step in range(4):
            page = (
                f"<title>{thread}.{step}</title>"
                + f"<a href={thread}-{step + 1}.html>Next</a>" * (step < 3)
            )
            (tmp_path / f"{thread}-{step}.html").write_text(page)

    def ask(thread):
        query = f"""
            chain : {{$V}} :- "{tmp_path}/{thread}-0.html" : {{*Next<$V>}}
            chain : {{$V}} :- chain : {{$U}}, $U : {{*Next<$V>}}
            out : {{T=>$T, Mine=>$Mine}} :- chain : {{$U}}, $U : {{Title=>$T}}"""
        run = db.query if shared_connection else htmlqs.query
        return [list(run(query, params={"Mine": f"turn {turn}"})) for turn in range(3)]

    with htmlqs.connect() as db, ThreadPoolExecutor(8) as pool:
        for thread, turns in enumerate(pool.map(ask, range(8))):
            assert turns == [
                [{"T": f"{thread}.{step}", "Mine": f"turn {turn}"} for step in (1, 2, 3)]
                for turn in range(3)
            ]


MANY_QUERIES = """
import gc, os, sys, htmlqs

for numbers in range(300), range(300, 1300):
    for n in numbers:
        query = "aN : {$T} :- $U : {Title=>$T, !*Name N=>$}. aN : {$T} :- aN : {$T}"
        query = query.replace("aN", f"a{n}").replace(" N=", f" {n}=")
        assert len(htmlqs.query(query, sys.argv[1], show=f"a{n}")) == 5
    gc.collect()
    resident = int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    print(resident, len(os.listdir("/proc/self/fd")), len(os.listdir("/proc/self/task")))
"""


@pytest.mark.slow
@pytest.mark.skipif(not os.path.exists("/proc/self/statm"), reason="memory is read from /proc")
def test_a_thousand_queries_do_not_grow_the_process(routes):
    """In a process of its own, where no other test has left its heap in pieces."""
    counts = subprocess.check_output([sys.executable, "-c", MANY_QUERIES, routes]).split()
    memory, files, threads, later_memory, later_files, later_threads = map(int, counts)
    assert later_memory - memory < 5 << 20
    assert later_files <= files + 2 and later_threads <= threads + 2
