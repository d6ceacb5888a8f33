"""Crawl a generated site at two sizes, and compare the time for each page and the peak memory.

    python -m benchmarks.scale [SMALL LARGE]

The site is served by nginx on loopback. Each crawl is a process of its own with a new repository,
and is followed by a selective query's choice of pages. Exits 1 if a target is missed.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.servers import nginx

MAX_RATIO = 1.3
MAX_MEGABYTES = 1000

_MEASURED = """
import json, os, resource, sys
from htmlqs.crawl import Options, Pages, crawl
from htmlqs.crawl.workers.pool import cores
from htmlqs.repository import Repository
with Repository(sys.argv[1]) as repository:
    if sys.argv[2:]:
        count = crawl(repository, sys.argv[2:], Options(connections=32)).fetched
    else:
        with Pages(repository, [], Options()) as pages:
            count = sum(pages.take(url)[0].state == "read" for url in pages.range({"rare"}))
own, worker = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
peak = (own.ru_maxrss + (cores() - 1) * worker.ru_maxrss) / 1024
print(json.dumps({"count": count, "megabytes": peak, "cpu": sum(os.times()[:4])}))
"""


def generate(folder: Path, count: int) -> None:
    """A tree of pages, ten below each, with links across it. One in a thousand says "rare"."""
    chance = random.Random(count)
    vocabulary = ["".join(chance.choices("abcdefghijklmnop", k=6)) for _ in range(20_000)]
    folder.mkdir()
    for number in range(count):
        below = range(10 * number + 1, min(count, 10 * number + 11))
        targets = [0, *below, *(chance.randrange(count) for _ in range(10))]
        links = "".join(f'<li><a href="/{target}.html">Page {target}</a>' for target in targets)
        fields = "".join(
            f"<p><b>{name}:</b> {' '.join(chance.choices(vocabulary, k=40))}</p>"
            for name in ("Route", "Vessel", "Harbour", "Notes")
        )
        kind = "rare" if number % 1000 == 0 else "usual"
        html = f"<title>Page {number}</title><h1>Page {number}</h1><p>Kind: {kind}</p>"
        (folder / f"{number}.html").write_text(f"<!doctype html>{html}{fields}<ul>{links}</ul>")


def measure(label: str, expected: int, *arguments: str) -> dict[str, float]:
    started = time.perf_counter()
    output = subprocess.check_output([sys.executable, "-c", _MEASURED, *arguments])
    found: dict[str, float] = json.loads(output) | {"seconds": time.perf_counter() - started}
    if found["count"] != expected:
        sys.exit(f"{label}: {found['count']} pages, not {expected}")
    print(
        f"{label:<28}{found['seconds']:8.2f} s{found['cpu']:8.2f} s of CPU"
        f"{found['megabytes']:6.0f} MB",
        flush=True,
    )
    return found


def crawl(count: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        generate(folder / "site", count)
        repository = str(folder / "pages.db")
        with nginx(folder / "site") as url:
            found = measure(f"crawl {count:,} pages", count, repository, f"{url}/0.html")
            measure("  then select 1 in 1,000", -(-count // 1000), repository)
    return found


def main() -> int:
    few, many = map(int, sys.argv[1:] or (10_000, 100_000))
    small, large = crawl(few), crawl(many)
    ratio = (large["seconds"] / many) / (small["seconds"] / few)
    print(f"time for each page: {ratio:.2f}x at the larger size (target: at most {MAX_RATIO}x)")
    return ratio > MAX_RATIO or large["megabytes"] > MAX_MEGABYTES


if __name__ == "__main__":
    sys.exit(main())
