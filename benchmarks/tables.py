"""`htmlqs tables` beside pandas.read_html, the first time and on a repeat.

python -m benchmarks.tables
"""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from benchmarks import inputs
from benchmarks.beside_peers import cell, csv_rows, peer
from benchmarks.timing import Command, in_turn


def linked_table(path: Path, rows: int) -> Path:
    """A table of six columns, three of them with links or bold text."""
    random = Random(rows)
    return inputs.write_table(
        path,
        ["Id", "Name", "Shelf", "Count", "Colour", "Note"],
        (
            (
                f"k{n}",
                f'<a href="items/{n}.html">Item number {n}</a>',
                f"<b>shelf {random.randrange(50)}</b>",
                random.randrange(1, 999),
                random.choice(["red", "green", "sea blue"]),
                f'checked in <b>week {random.randrange(52)}</b>, by <a href="doors">the door</a>',
            )
            for n in range(rows)
        ),
    )


def run(scratch: Path, wanted: Callable[[str], bool], runs: int) -> Iterator[str]:
    """The lines of a Markdown table."""
    yield "| job | htmlqs | pandas.read_html | times as fast | target |"
    yield "|---|---|---|---|---|"
    articles = inputs.real_sites() / "wikipedia-tables"
    page = linked_table(scratch / "linked.html", 20_000)
    for job, source, format, script in (
        ("tables of the Wikipedia articles", articles, "json", "read_tables.py"),
        ("tables, 20,000 rows with links and bold text", page, "csv", "read_table.py"),
    ):
        if not wanted(job):
            continue
        first = Command(["htmlqs", "tables", "--offline", "--format", format, source])
        again = first._replace(db=scratch / f"tables-{format}.db")
        new, seen, theirs = in_turn([first, again, peer(script, source)], runs)
        # pandas reads real pages differently, so only the generated table can be compared with it.
        differs = format == "csv" and csv_rows(new.output) != csv_rows(theirs.output)
        if differs or not new.output or new.output != seen.output:
            raise SystemExit(f"{job}: the answers differ")
        for state, ours, target in ("empty repository", new, 3), ("seen before", seen, 5):
            ratio = theirs.seconds / ours.seconds
            verdict = f"{target}{', missed' * (ratio < target)}"
            yield f"| {job}, {state} | {cell(ours)} | {cell(theirs)} | {ratio:.1f} | {verdict} |"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for line in run(Path(folder), lambda _: True, 3):
            print(line, flush=True)
