"""One worker against two, on a dask cluster that listens on 127.0.0.1 alone.

    python -m benchmarks.cluster FOLDER [--query TEXT] [--runs N]

The folder is queried as files, and crawled from nginx on loopback, each time with a new repository.
It is also read as several WARC files, by a query that needs no page, which times their unpacking.
Beside the time, this gives the processor time that each kind of process spent on a page, since on
few cores the workers compete with the coordinator and the scheduler.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Self

from benchmarks.servers import nginx
from benchmarks.timing import Command

QUERY = "$U : {Title=>$T, *~border countries=>{Germany}}"
_ARCHIVES = 6
_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class LoopbackCluster:
    """A scheduler and workers of one thread each, as processes of their own."""

    def __init__(self, workers: int) -> None:
        self._count = workers
        self._folder = tempfile.TemporaryDirectory()
        self.workers: list[subprocess.Popen[bytes]] = []

    def __enter__(self) -> Self:
        file = Path(self._folder.name, "scheduler.json")
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(file))
        try:
            deadline = time.monotonic() + 120
            while not (file.exists() and file.read_text().rstrip().endswith("}")):
                if self.scheduler.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("the scheduler did not start")
                time.sleep(0.1)
            self.address = json.loads(file.read_text())["address"]
            self.fill(self._count)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for process in (*self.workers, self.scheduler):
            process.kill()
            process.wait()
        self._folder.cleanup()

    def fill(self, count: int) -> None:
        """Start workers until this many are alive, and wait for them."""
        from distributed import Client

        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) < count:
            self.workers.append(
                self._start("worker", self.address, "--nthreads", "1", "--no-nanny")
            )
        with Client(self.address, set_as_default=False) as client:
            if count:
                client.wait_for_workers(count, timeout=120)

    def _start(self, *args: str) -> "subprocess.Popen[bytes]":
        env = os.environ | {"DASK_TEMPORARY_DIRECTORY": self._folder.name}
        command = [sys.executable, "-m", "dask", *args, *_LOOPBACK]
        # Linux shares out the cores by session, and the local pool's workers each have their own.
        return subprocess.Popen(
            command, env=env, cwd=self._folder.name, stderr=subprocess.DEVNULL,
            start_new_session=True,
        )  # fmt: skip


def _busy(processes: "list[subprocess.Popen[bytes]]") -> float:
    import psutil

    return sum(sum(psutil.Process(each.pid).cpu_times()[:2]) for each in processes)


def _measure(
    args: list[object], cluster: LoopbackCluster | None, count: int
) -> tuple[list[float], str]:
    """Seconds in all, then processor seconds of the coordinator, the scheduler and the workers."""

    def clocks() -> list[float]:
        others = [[cluster.scheduler], cluster.workers] if cluster else [[], []]
        return [time.perf_counter(), sum(os.times()[2:4]), *map(_busy, others)]

    command = Command(["htmlqs", *args, *(["--cluster", cluster.address] if cluster else [])])
    runs = []
    for _ in range(count):
        before = clocks()
        output = command.time().output
        runs.append([after - start for start, after in zip(before, clocks(), strict=True)])
    return [statistics.median(column) for column in zip(*runs, strict=True)], output


def _archives(urls: list[str], folder: Path) -> list[Path]:
    """WARC files that each hold all the pages."""
    import htmlqs

    first, *others = paths = [folder / f"{n}.warc.gz" for n in range(_ARCHIVES)]
    with htmlqs.connect(folder / "pages.db") as db:
        db.crawl(urls, depth=0)
        db.export(first)
    for path in others:
        shutil.copy(first, path)
    return paths


def main(folder: Path, query: str, runs: int) -> None:
    pages = sorted(folder.glob("*.html"))
    size = sum(page.stat().st_size for page in pages) / len(pages)
    print(f"{len(pages):,} pages of {size / 1000:.0f} kB, {os.cpu_count()} cores\n")
    print("| job | where | seconds | ms a page: coordinator | scheduler | workers |")
    print("|---|---|---|---|---|---|")
    with nginx(folder) as site, LoopbackCluster(1) as cluster, tempfile.TemporaryDirectory() as tmp:
        urls = [f"{site}/{page.name}" for page in pages]
        jobs: dict[str, list[object]] = {
            "query": ["query", "--format", "jsonl", query, folder],
            "crawl": ["crawl", "--depth", "0", *urls],
            "unpack": ["query", "$N = 1", *_archives(urls, Path(tmp))],
        }
        seconds, answers = {}, {}
        for workers, where in enumerate(("no cluster", "one worker", "two workers")):
            cluster.fill(max(1, workers))
            _measure(["query", "{Title=>$T}", *urls[:64]], cluster, 1)
            for job, args in jobs.items():
                (wall, *busy), output = _measure(args, cluster if workers else None, runs)
                if answers.setdefault(job, output) != output:
                    sys.exit(f"the {job} gave other answers with {where}")
                seconds[job, workers] = wall
                count = len(pages) * (_ARCHIVES if job == "unpack" else 1)
                costs = " | ".join(f"{1000 * each / count:.2f}" for each in busy)
                print(f"| {job} | {where} | {wall:.2f} | {costs} |", flush=True)
    print()
    for job in jobs:
        print(
            f"{job}: two workers are {seconds[job, 1] / seconds[job, 2]:.2f} times as fast as one"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--query", default=QUERY)
    parser.add_argument("--runs", type=int, default=3, help="timed runs of each job")
    options = parser.parse_args()
    main(options.folder.resolve(), options.query, options.runs)
