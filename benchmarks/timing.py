"""Time whole processes."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

# A process starts with its parent's peak memory, so a small one stands between.
_MEASURE = """
import os, sys, time
modes = os.O_RDONLY, os.O_WRONLY | os.O_CREAT, os.O_WRONLY | os.O_CREAT
files = [(os.POSIX_SPAWN_OPEN, n, sys.argv[n + 1], mode, 0o600) for n, mode in enumerate(modes)]
start = time.perf_counter()
process = os.posix_spawn(sys.argv[4], sys.argv[4:], os.environ, file_actions=files)
_, status, usage = os.wait4(process, 0)
print(status, time.perf_counter() - start, usage.ru_maxrss)
"""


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
    #: What is run first, untimed, on the same repository.
    before: "Command | None" = None

    def time(self) -> Timing:
        """Run once. A program that prints `seconds N` on standard error times itself."""
        program, *args = map(str, self.args)
        with tempfile.TemporaryDirectory() as scratch:
            streams = [Path(scratch, name) for name in ("in", "out", "err")]
            streams[0].write_text(self.stdin)
            env = {**os.environ, "HTMLQS_DB": str(self.db or Path(scratch, "pages.db"))}
            if self.before:
                self.before._replace(db=Path(env["HTMLQS_DB"])).time()
            for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"):
                env.pop(name, None)
            command = [str(Path(sys.executable).with_name(program)), *args]
            measure = [sys.executable, "-S", "-c", _MEASURE, *streams, *command]
            status, seconds, peak = map(float, subprocess.check_output(measure, env=env).split())
            output, notes = (stream.read_text("utf-8-sig") for stream in streams[1:])
        if status:
            sys.exit(f"{program} {' '.join(args)} failed:\n{notes}")
        own = re.search(r"^seconds (\S+)", notes, re.MULTILINE)
        return Timing(float(own[1]) if own else seconds, peak / 1024, output)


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
