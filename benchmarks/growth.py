"""Each feature at a usual size and at ten times it, through each interface."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from benchmarks import inputs
from benchmarks.beside_peers import cell
from benchmarks.timing import Command, in_turn

_PYTHON = "import htmlqs, sys; print(len(list(htmlqs.query(*sys.argv[1:]))))"
#: Given a folder and a scale of 1 or 10, writes the input and gives the query and its sources.
Case = Callable[[Path, int], tuple[str, list[Path]]]


def big_page(folder: Path, scale: int) -> tuple[str, list[Path]]:
    page = inputs.stock_table(folder / "stock.html", 35_000 * scale)
    return "{*{Id=>$I, Shelf=>shelf 7, Count=>$N}}, $N > 990", [page]


def join(folder: Path, scale: int) -> tuple[str, list[Path]]:
    rows = 10_000 * scale
    orders = ((f"K{n}", f"shop {n % 50}") for n in Random(1).sample(range(rows), rows))
    return "$_A : {*{Id=>$I, Count=>$N}}, $_B : {*{Ref=>$I, Shop=>$S}}", [
        inputs.stock_table(folder / "stock.html", rows),
        inputs.write_table(folder / "orders.html", ["Ref", "Shop"], orders),
    ]


def aggregate(folder: Path, scale: int) -> tuple[str, list[Path]]:
    page = inputs.stock_table(folder / "stock.html", 10_000 * scale)
    return "{*{Shelf=>$S, Count=>$N}}, $Total = sum($N), order($Total, desc)", [page]


def many_answers(folder: Path, scale: int) -> tuple[str, list[Path]]:
    return "$_A : {*Id=>$I}, $_B : {*Ref=>$R}", [
        inputs.stock_table(folder / "stock.html", 100 * scale),
        inputs.write_table(
            folder / "refs.html", ["Ref", "No"], ((f"r{n}", n) for n in range(1000))
        ),
    ]


def large_value(folder: Path, scale: int) -> tuple[str, list[Path]]:
    rows = 2_000 * scale
    page = inputs.stock_table(folder / "stock.html", rows)
    with page.open("a") as file:
        file.write("<h2>Notes</h2>" + "".join(f"<p>Note {n} on the stock" for n in range(rows)))
    return "{*{Id=>$I, Count=>$_N}, Notes=>$_All}, $I != $_All, size($_All) > $_N", [page]


def selective(folder: Path, scale: int) -> tuple[str, list[Path]]:
    site = inputs.linked_pages(folder / "site", 10_000 * scale, 5)
    Command(["htmlqs", "crawl", site, "--max-pages", 10**6], folder / "pages.db").time()
    return "$U : {Title=>$T, *Code=>c4321}", []


CASES: dict[str, Case] = {
    "a page of 5 and 50 MB": big_page,
    "a join of two tables of 10,000 and 100,000 rows": join,
    "sums over 10,000 and 100,000 rows": aggregate,
    "100,000 and a million answers": many_answers,
    "2,000 and 20,000 rows tested against one large value": large_value,
    "a selective query on 10,000 and 100,000 stored pages": selective,
}


def interfaces(text: str, sources: list[Path], db: Path | None) -> dict[str, Command]:
    return {
        "command line, to CSV": Command(["htmlqs", "query", "--format", "csv", text, *sources], db),
        "REPL, from a pipe": Command(["htmlqs", "repl", *sources], db, f"?- {text}.\n"),
        "Python, to dicts": Command(["python", "-Pc", _PYTHON, text, *sources], db),
    }


def run(scratch: Path, wanted: Callable[[str], bool], runs: int) -> Iterator[str]:
    """The lines of a Markdown table. Pages that a query names are converted anew each time."""
    yield "| job | through | usual | ten times | growth in time |"
    yield "|---|---|---|---|---|"
    for name, case in CASES.items():
        if not wanted(name):
            continue
        sizes = []
        for scale in (1, 10):
            (folder := scratch / f"{case.__name__}-{scale}").mkdir()
            text, sources = case(folder, scale)
            sizes.append(interfaces(text, sources, None if sources else folder / "pages.db"))
        for interface in sizes[0]:
            small, large = in_turn([size[interface] for size in sizes], min(runs, 1))
            growth = large.seconds / small.seconds
            yield f"| {name} | {interface} | {cell(small)} | {cell(large)} | {growth:.1f} |"
