"""`--cluster`, with a real scheduler and two workers on 127.0.0.1."""

import json

import pytest

import htmlqs
from benchmarks.cluster import LoopbackCluster
from htmlqs.crawl.sources.archives import unpack_part
from htmlqs.engine import sharing, supply
from htmlqs.errors import HtmlqsError, UsageError
from tests.crawl.archives import archive, held, spoil, titled, varied
from tests.crawl.runs import write
from tests.servers import Reply, Site, page, redirect

pytestmark = pytest.mark.slow


@pytest.fixture
def told(monkeypatch):
    """The pages whose facts the coordinator's own Prolog is given."""
    urls, loaded = [], sharing.loaded
    monkeypatch.setattr(
        supply, "loaded", lambda page, *rest: urls.append(page.url) or loaded(page, *rest)
    )
    return urls


def both(cluster, tmp_path, text, *sources, **options):
    """A run's answers here and on the cluster, each with a repository of its own."""
    runs = [
        htmlqs.query(text, *sources, db=tmp_path / f"{n}.db", partial=True, **options, **more)
        for n, more in enumerate([{"cluster": cluster.address}, {}])
    ]
    return [(repr(run.results), run.notes, run.unknown) for run in runs]


def numbered(count):
    links = [[f"/{n}" for n in (2 * at + 1, 2 * at + 2) if n < count] for at in range(count)]
    return {f"/{at}": page(f"Page {at}", *links[at], text=f"Size: {at}") for at in range(count)}


@pytest.mark.parametrize(
    "text",
    [
        "$U : {Title=>$T, *Adult fare=>$F}, $F > 35, order($F, desc), limit(2)",
        "$U : {Title=>$T}, !$U : {*Adult fare=>$}, $N = bytes($U)",
        "$U : {Title=>$T}, optional($U : {*Adult fare=>$F})",
        "n : [count($L), count($U)] :- $U : {*<$L>}",
        "$U : {*Adult fare=>$F}, $V : {*Adult fare=>$G}, $F < $G",
        "$U : {*<$L>}, $L : {*Adult fare=>$F}",
        "$U : {*$K=>$V}, number($V) > 10",
        "$U : {*From=>$F, *<$L>}",
        "$_U : {*<$L>}, $L : {Title=>$T}",
        '$U : {Title=>$T}, $H in css($U, "h1")',
        "link : [$U, $P] :- $U : {*<$L>}, $P = page($L)\n"
        "path : [$A, $B] :- link : [$A, $B]\npath : [$A, $C] :- path : [$A, $B], link : [$B, $C]",
    ],
)
def test_the_answers_and_their_order_are_those_of_a_local_run(cluster, tmp_path, root, text):
    there, here = both(cluster, tmp_path, text, root / "samples/ferry")
    assert there == here
    assert "ferry" in here[0] or "count" in text


def test_the_coordinator_is_given_rows_and_no_pages(cluster, tmp_path, told):
    awkward = "it's \\ a \x1f (text), [é] 𝄞."
    write(tmp_path, {f"{n}.html": page(n, text=f"<b>Note:</b> {awkward}") for n in range(70)})
    text = "$U : {Title=>$T, *Note=>$N}, $T < 50, $Half = $T / 2"
    rows = list(htmlqs.query(text, tmp_path, cluster=cluster.address))
    assert told == []
    assert len(rows) == 50
    assert rows == list(htmlqs.query(text, tmp_path))
    told.clear()
    paired = htmlqs.query("{*Note=>$N, *Title=>$T}", tmp_path, cluster=cluster.address)
    assert (len(paired), told) == (70, [])


def test_unknown_pages_guards_and_cookies(cluster, tmp_path):
    pages = {
        "/": Reply(status=302, headers={"Location": "/in", "Set-Cookie": "seen=1"}),
        "/in": lambda handler: page(handler.headers["Cookie"]),
        "/shut": Reply(status=403),
        "/robots.txt": Reply("User-agent: *\nDisallow: /no", type="text/plain"),
    }
    with Site(pages) as site:
        sources = [site.at(path) for path in ("/", "/shut", "/no", "/gone")]
        there, here = both(cluster, tmp_path, "$U : {Title=>$T}", *sources, cookies="id=7")
    assert there == here
    assert "id=7; seen=1" in there[0]
    assert list(there[2]) == sources[1:3]


def test_each_host_is_treated_as_politely_as_by_one_machine(cluster):
    slowly = {"/robots.txt": Reply("User-agent: *\nCrawl-delay: 0.4", type="text/plain")}
    with Site(numbered(40), latency=0.1) as busy, Site(numbered(7) | slowly) as delayed:
        with htmlqs.connect(cluster=cluster.address, connections=3) as db:
            assert db.crawl(busy.at("/0"), delayed.at("/0")).fetched == 47
        assert busy.most_at_once <= 3
        times = [seen.time for seen in delayed.requests]
        assert times[-1] - times[1] > 0.4 * 6 - 0.5


@pytest.mark.parametrize("victim", [0, 1])
def test_a_crawl_outlives_a_worker(cluster, tmp_path, victim):
    """One of the two is the worker that fetches from the site."""
    pages = numbered(150)

    def stored(path, **options):
        with htmlqs.connect(tmp_path / path, **options) as db:
            summary = db.crawl(site.at("/0"))
            return summary, list(db.query("$U : {Title=>$T, *Size=>$S}", offline=True))

    with Site(pages) as site:
        here = stored("here.db")
        site.pages["/60"] = lambda _: cluster.workers[victim].kill() or pages["/60"]
        assert stored("there.db", cluster=cluster.address) == here
    assert len(here[1]) == 150
    assert cluster.workers[victim].wait(5)


def test_the_factbook_cases_also_with_a_worker_killed(cluster, shared, data, cli, tmp_path):
    cases = json.loads((shared / "cases/real-sites.json").read_text())
    cases = [case for case in cases if "factbook" in case["args"][-1]]
    assert len(cases) > 10
    killed = []

    def kill_midway(summary):
        if summary.fetched > 50 and not killed:
            killed.append(cluster.workers[0].kill())

    recursion = (
        (shared / "cases/queries/overland-2006.hql").read_text(),
        data / "factbook-2006/geos",
    )
    there = htmlqs.query(*recursion, cluster=cluster.address, progress=kill_midway)
    assert killed
    assert list(there) == list(htmlqs.query(*recursion, db=tmp_path / "here.db")) != []
    cluster.workers[0].wait()
    cluster.fill(2)
    for case in cases:
        args = [arg.replace("{cases}", str(shared / "cases")) for arg in case["args"]]
        there = cli(*args, "--cluster", cluster.address, cwd=data).stdout
        assert there == cli(*args, cwd=data).stdout != ""


def test_a_rendered_page_gets_its_data_through_the_workers(cluster, chromium, tmp_path):
    code = "fetch('/name').then(reply => reply.text()).then(name => document.title = name)"
    with Site({"/": f"<script>{code}</script>", "/name": "Dover"}) as site:
        there, here = both(cluster, tmp_path, "{Title=>$T}", site.url, render=True)
    assert there == here
    assert "Dover" in there[0]


FORM = "<form method=post action={}><label>Port <input name=p></label></form>"
POSTING = "{*Form=>$Form}, submit($Form, {Port=>Dover}) : {Title=>$T}"


def test_a_post_goes_once_with_the_cookies_of_its_form(cluster, tmp_path):
    pages = {
        "/": Reply(FORM.format("/book"), headers={"Set-Cookie": "seat=4"}),
        "/book": lambda handler: page(handler.headers["Cookie"]),
    }
    with Site(pages) as site:
        with pytest.raises(HtmlqsError, match="--allow-post"):
            htmlqs.query(POSTING, site.url, cluster=cluster.address)
        assert site.posts == []
        there, here = both(cluster, tmp_path, POSTING, site.url, allow_post=True)
        assert [post[3] for post in site.posts] == [b"p=Dover"] * 2
    assert there == here
    assert "seat=4" in there[0]


def test_a_post_is_not_sent_again_when_its_worker_dies(cluster):
    def kill_the_sender(handler):
        import psutil

        for worker in cluster.workers:
            ends = [each.laddr for each in psutil.Process(worker.pid).net_connections()]
            if handler.client_address in ends:
                worker.kill()
                worker.wait()
        return page("Booked")

    with Site({"/": FORM.format("/book"), "/book": kill_the_sender}) as site:
        found = htmlqs.query(
            POSTING, site.url, cluster=cluster.address, allow_post=True, partial=True
        )
        assert len(site.posts) == 1
    [reason] = found.unknown.values()
    assert "is not sent again" in reason and list(found) == []
    assert [worker.poll() for worker in cluster.workers].count(None) == 1


def test_a_post_is_not_sent_again_when_its_job_is_run_twice(cluster, monkeypatch):
    from htmlqs.crawl.workers.cluster import Cluster

    submit = Cluster.submit

    def twice(self, job, done):
        submit(self, job, lambda first: submit(self, job, lambda _: done(first)))

    monkeypatch.setattr(Cluster, "submit", twice)
    with Site({"/": FORM.format("/book"), "/book": page("Booked")}) as site:
        found = htmlqs.query(POSTING, site.url, cluster=cluster.address, allow_post=True)
        assert (site.hits["/"], len(site.posts)) == (2, 1)
    assert [row["T"] for row in found] == ["Booked"]


def test_a_post_is_not_passed_on_to_another_site(cluster):
    with Site() as other, Site({"/": FORM.format("/b"), "/b": redirect(other.url, 307)}) as site:
        with pytest.raises(HtmlqsError, match="sent on to another site"):
            htmlqs.query(POSTING, site.url, cluster=cluster.address, allow_post=True)
        assert (len(site.posts), other.requests) == (1, [])


def test_a_warc_file(cluster, tmp_path, root):
    with htmlqs.connect() as db:
        db.crawl(root / "samples/ferry")
        db.export(tmp_path / "ferry.warc.gz")
    there, here = both(cluster, tmp_path, "$U : {*Adult fare=>$F}", tmp_path / "ferry.warc.gz")
    assert there == here
    assert "£32" in there[0]


@pytest.fixture
def archives(tmp_path, monkeypatch):
    """Several WARC files, each of several parts."""
    monkeypatch.setattr("htmlqs.crawl.sources.archives._PART", 4000)
    monkeypatch.setattr("htmlqs.crawl.sources.archives._LEAST", 2**21)
    return [varied(tmp_path / name, name) for name in ("a.warc.gz", "b.warc", "c.warc.gz")]


def test_the_coordinator_unpacks_no_record_of_a_warc_file(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr("htmlqs.crawl.sources.archives._PART", 4000)
    monkeypatch.setattr("htmlqs.crawl.sources.archives.captures", None)
    sources = [archive(tmp_path / f"{name}.warc.gz", titled(name, 40)) for name in "ab"]
    rows = htmlqs.query("$U : {Title=>$T}", *sources, cluster=cluster.address)
    assert [row["T"] for row in rows] == [f"{name} {n}" for name in "ab" for n in range(40)]


def test_warc_files_outlive_a_worker(cluster, tmp_path, archives, monkeypatch):
    from htmlqs.crawl.workers.cluster import Cluster

    submit, parts = Cluster.submit, []

    def killing(self, job, done):
        def finished(result):
            parts.append(result)
            if len(parts) == 10:
                cluster.workers[0].kill()
            done(result)

        submit(self, job, finished if job.function is unpack_part else done)

    monkeypatch.setattr(Cluster, "submit", killing)
    there, here = both(cluster, tmp_path, "$U : {Title=>$T}", *archives)
    assert cluster.workers[0].wait(5) and len(parts) > 20
    assert there == here
    assert "c.warc.gz 39" in there[0]
    assert held(tmp_path / "0.db") == held(tmp_path / "1.db")


def test_a_damaged_warc_file_is_named(cluster, archives):
    spoil(archives[2], archives[2].stat().st_size - 3000)
    with pytest.raises(HtmlqsError, match=r"c\.warc\.gz: it is not a WARC file, or is damaged"):
        htmlqs.query("{Title=>$T}", *archives, cluster=cluster.address)


def test_a_cluster_that_is_no_use_is_an_error(root):
    ask = "{Title=>$T}", root / "samples/ferry"
    with pytest.raises(UsageError, match="takes a scheduler's address"):
        htmlqs.query(*ask, cluster="tcp://127.0.0.1:port")
    with LoopbackCluster(0) as empty:
        with pytest.raises(HtmlqsError, match="has had no worker for 1 s"):
            htmlqs.query(*ask, cluster=empty.address, timeout=1)
        with pytest.raises(HtmlqsError, match=r"the cluster at .* failed"):
            htmlqs.query(*ask, cluster=empty.address, progress=lambda _: empty.scheduler.kill())
