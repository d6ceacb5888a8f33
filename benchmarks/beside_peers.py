"""Each job that htmlqs shares with another tool, run beside that tool."""

import csv
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import inputs, servers
from benchmarks.timing import Command, Timing, in_turn

PEERS = Path(__file__).with_name("peers")
LATENCY, CONNECTIONS = 0.05, 32
BORDERS = "a : {Answer=>{$N}} :- $U : {Title=>$N, %s}"
FACTBOOK = {
    12: [BORDERS % "*~border countries=>{Germany, France}"],
    13: [BORDERS % "*~border countries=>{Germany}, !*~border countries=>{France}"],
    14: ["-f", inputs.SHARED / "cases/queries/same-neighbours-2020.hql"],
    15: ["-f", inputs.SHARED / "cases/queries/overland-2020.hql"],
}
COASTLINES = "$_U : {Title=>$N, *Coastline=>$_C}"
HEADINGS = '$_E in css($_U, "h1"), $N = count($_E)'
YIELDS = "data($_U) : {*{type=>Recipe, recipeYield=>$Y, name=>$N}}"
ALL_DATA = "$_D = data($_U), size($_D) > 0, $_D : {*recipeYield=>$Y, *name=>$N}"
SITE = """site : {Page=>$Start, Title=>$T, Links=>{page($L)}} :-
    $Start : {Title=>$T, *<$L>}
site : {Page=>$U, Title=>$T, Links=>{page($L)}} :-
    site : {Links=>{$U}}, $U : {Title=>$T}, optional($U : {*<$L>})"""
CHAIN = """chain : {$V} :- $Start : {*Next<$V>}
chain : {$V} :- chain : {$U}, $U : {*Next<$V>}"""


def json_lines(output: str) -> Any:
    """The lines, with every list in one order."""

    def sort(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: sort(item) for key, item in value.items()}
        return sorted(map(sort, value), key=json.dumps) if isinstance(value, list) else value

    return sort([json.loads(line) for line in output.splitlines()])


def csv_rows(output: str) -> Any:
    return list(csv.reader(output.splitlines()))


class Job(NamedTuple):
    """`target` is how many times as fast as the peer htmlqs is to be."""

    name: str
    ours: Command
    peer: str
    theirs: Command
    target: float
    answer: Callable[[str], Any] = json_lines


def query(*args: object, db: Path | None = None) -> Command:
    return Command(["htmlqs", "query", "--format", "jsonl", *args], db)


def peer(script: str, *args: object) -> Command:
    return Command(["python", PEERS / script, *args])


def crawl(url: str) -> Command:
    start = f"Start={url}/index.html"
    return query(SITE, "--set", start, "--connections", CONNECTIONS)


def jobs(scratch: Path, wanted: Callable[[str], bool]) -> Iterator[Job]:
    data = inputs.real_sites()
    geos = data / "factbook-2020/geos"
    for state, db, target in (
        ("seen before", scratch / "seen.db", 10),
        ("empty repository", None, 2),
    ):
        for example, args in FACTBOOK.items():
            name = f"Factbook 2020, example {example}, {state}"
            theirs = peer("factbook.py", example, geos)
            yield Job(name, query(*args, geos, db=db), "parsel", theirs, target)
    ours = query(COASTLINES, geos)._replace(before=query(*FACTBOOK[12], geos))
    theirs = peer("factbook.py", "coastlines", geos)
    yield Job("Factbook 2020, a second question", ours, "parsel", theirs, 2)
    for job, text, count, name, script in (
        ("css over 400 modern pages", HEADINGS, 400, "parsel", "headings.py"),
        ("data over 80 modern pages", YIELDS, 80, "extruct", "yields.py"),
        ("all the data of 80 modern pages", ALL_DATA, 80, "extruct", "yields.py"),
    ):
        folder = scratch / job.replace(" ", "-")
        for state, db, target in ("empty repository", None, 2), ("seen before", folder, 5):
            if wanted(f"{job}, {state}"):
                if not folder.exists():
                    inputs.modern_pages(folder, count, with_scripts=name == "extruct")
                ours = query(text, folder, db=db and db.with_suffix(".db"))
                yield Job(f"{job}, {state}", ours, name, peer(script, folder), target)
    with servers.nginx(data / "postgres") as url:
        start = f"{url}/index.html"
        theirs = peer("spider.py", "links", start)
        yield Job("crawl the Postgres manual for titles and links", crawl(url), "Scrapy", theirs, 2)
        ours, theirs = query(CHAIN, "--set", f"Start={start}"), peer("spider.py", "next", start)
        yield Job('follow 1,167 "Next" links', ours, "Scrapy", theirs, 2)
    numeric = data / "postgres/datatype-numeric.html"
    for name, rows in (("tables, 20,000 rows", 20_000), ("tables, a small page", 20)):
        page = inputs.stock_table(scratch / f"{rows}.html", rows)
        ours = Command(["htmlqs", "tables", "--format", "csv", page])
        yield Job(name, ours, "pandas.read_html", peer("read_table.py", page), 2, csv_rows)
    ours = query("{*{Name=>$N, Storage Size=>$S}}", numeric, db=scratch / "small.db")
    yield Job("one small query on one page", ours, "parsel", peer("one_page.py", numeric), 1)
    name = "one small query on one page, empty repository"
    yield Job(name, ours._replace(db=None), "parsel", peer("one_page.py", numeric), 1)
    manuals = [data / manual for manual in ("postgres", "python", "sqlite")]
    ours, theirs = (peer("convert.py", who, *manuals) for who in ("htmlqs", "html5lib"))
    yield Job("convert the three manuals, one core", ours, "html5lib's parse", theirs, 5)
    if wanted(name := "reachability over a million links, once loaded"):
        graph = inputs.linked_pages(scratch / "graph", 20_000, 50)
        ours = peer("reach.py", "htmlqs", graph)._replace(db=scratch / "graph.db")
        yield Job(name, ours, "SQLite", peer("reach.py", "sqlite", graph), 1)


def cell(timing: Timing) -> str:
    return f"{timing.seconds:.2f} s, {timing.megabytes:.0f} MB"


def run(scratch: Path, wanted: Callable[[str], bool], runs: int) -> Iterator[str]:
    """The lines of a Markdown table."""
    yield "| job | htmlqs | peer | its time | times as fast | target |"
    yield "|---|---|---|---|---|---|"
    for job in jobs(scratch, wanted):
        if wanted(job.name):
            ours, theirs = in_turn([job.ours, job.theirs], runs)
            if not ours.output or job.answer(ours.output) != job.answer(theirs.output):
                raise SystemExit(f"{job.name}: the two answers differ")
            ratio = theirs.seconds / ours.seconds
            target = f"{job.target}" + ("" if ratio >= job.target else ", missed")
            cells = [job.name, cell(ours), job.peer, cell(theirs), f"{ratio:.1f}", target]
            yield f"| {' | '.join(cells)} |"
    if wanted(name := "crawl the Postgres manual with 50 ms of latency"):
        with servers.slow(inputs.real_sites() / "postgres", LATENCY) as url:
            one_page = query("$Start : {Title=>$T}", "--set", f"Start={url}/index.html")
            ours, start_up = in_turn([crawl(url), one_page], runs)
        floor = len(ours.output.splitlines()) * LATENCY / CONNECTIONS
        ratio = (ours.seconds - start_up.seconds) / floor
        yield (
            f"| {name} | {cell(ours)}, of which start-up {start_up.seconds:.2f} s "
            f"| pages × latency / connections | {floor:.2f} s | {ratio:.2f} times as long "
            f"| within 1.25{'' if ratio <= 1.25 else ', missed'} |"
        )
    if wanted(name := "`--help`"):
        [ours] = in_turn([Command(["htmlqs", "--help"])], runs)
        missed = "" if ours.seconds < 0.12 else ", missed"
        yield f"| {name} | {cell(ours)} | | | | under 0.12 s{missed} |"
