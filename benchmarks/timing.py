"""Time whole processes."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class Timing(NamedTuple):
    seconds: float
    #: The peak of the largest process, which may be a worker.
    megabytes: float
    output: str


class Command(NamedTuple):
    """Arguments for a program of this environment. Unless `db` is given, each run has a new one."""

    args: Sequence[object]
    db: Path | None = None
    stdin: str = ""

    def time(self) -> Timing:
        """Run once. A program that prints `seconds N` on standard error times itself."""
        program, *args = map(str, self.args)
        with tempfile.TemporaryDirectory() as scratch:
            streams = [Path(scratch, name) for name in ("in", "out", "err")]
            streams[0].write_text(self.stdin)
            env = {**os.environ, "HTMLQS_DB": str(self.db or Path(scratch, "pages.db"))}
            for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"):
                env.pop(name, None)
            with (
                streams[0].open() as stdin,
                streams[1].open("w") as out,
                streams[2].open("w") as err,
            ):
                start = time.perf_counter()
                command = [Path(sys.executable).with_name(program), *args]
                process = subprocess.Popen(command, stdin=stdin, stdout=out, stderr=err, env=env)
                _, status, usage = os.wait4(process.pid, 0)
                seconds = time.perf_counter() - start
                process.returncode = status
            output, notes = (stream.read_text("utf-8-sig") for stream in streams[1:])
        if status:
            sys.exit(f"{program} {' '.join(args)} failed:\n{notes}")
        own = re.search(r"^seconds (\S+)", notes, re.MULTILINE)
        return Timing(float(own[1]) if own else seconds, usage.ru_maxrss / 1024, output)


def in_turn(commands: Sequence[Command], runs: int) -> list[Timing]:
    """The median of each command's runs, which take turns after one run each to warm up."""
    first = [command.time() for command in commands]
    runs *= 1 if max(timing.seconds for timing in first) > 1 else 3
    rounds = [[command.time() for command in commands] for _ in range(runs)]
    return [
        Timing(
            statistics.median(timing.seconds for timing in timings),
            max(timing.megabytes for timing in timings),
            timings[-1].output,
        )
        for timings in zip(*rounds, strict=True)
    ]
