"""Generated clauses against hand-written programs, and a repeated query in the REPL.

    python benchmarks/logic.py FACTBOOK

FACTBOOK is a folder of the 2006 World Factbook's country pages. Both sides run in one session with
their pages loaded, in turns, and each is given its best processor time. The generated clauses are
timed twice: over the same whole pages as the program, and over the parts that they can see, as
`htmlqs query` runs them. The target is held to the first. Exits 1 if a target is missed.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import htmlqs
from htmlqs.assist.compare import compare
from htmlqs.engine.goals import Goal, head_cost
from htmlqs.facts.view import WHOLE
from htmlqs.languages.htmlql import parse

MAX_RATIO = 1.2
MAX_MILLISECONDS = 50
ROUNDS = 9
SAMPLES = Path(__file__).resolve().parent.parent / "samples"

#: A name, a query, a program and its goal.
PAIRS = [
    ("12", "thesis/12.hql", "prolog/12.pl", "answer(X)"),
    ("13", "thesis/13.hql", "prolog/13.pl", "answer(X)"),
    ("14", "prolog/factbook/14.hql", "prolog/factbook/14.pl", "answer(X, Y)"),
    ("15", "prolog/factbook/15.hql", "prolog/factbook/15.pl", "answer(X)"),
]


def solving(db: htmlqs.Connection, pages: str, query: str, file: str, text: str) -> list[float]:
    """The best seconds of the program, of the clauses on whole pages, and of the clauses as run."""
    program = parse((SAMPLES / query).read_text("utf-8"))
    with db.session(pages, consult=SAMPLES / file) as session:
        if not compare(session, program, text).equal:
            sys.exit(f"{query} and {file} give different answers")
        goal, compiled = Goal(session, text), session.compile(program)
        name = compiled.outputs[0].head.name
        whole = compiled._replace(view=WHOLE)
        rounds = [
            (goal.cost(), head_cost(session, whole, name), head_cost(session, compiled, name))
            for _ in range(ROUNDS)
        ]
    return [min(cost.seconds for cost in costs) for costs in zip(*rounds, strict=True)]


def repeated(db: str, pages: str, query: str, head: str) -> tuple[float, float]:
    """The median seconds until a repeated query's last line is back, and its processor time."""
    command = [sys.executable, "-m", "htmlqs", "repl", "--db", db, "--consult", SAMPLES / query]
    pipe = subprocess.PIPE
    times, used = [], []
    with subprocess.Popen([*command, pages], stdin=pipe, stdout=pipe, text=True, bufsize=1) as repl:
        assert repl.stdin and repl.stdout
        for _ in range(2 * ROUNDS):
            started = time.perf_counter()
            repl.stdin.write(f"{head}.\nsource.\n")
            while (line := repl.stdout.readline()) != f"{pages}\n":
                if not line:
                    sys.exit("the REPL ended early")
            times.append(time.perf_counter() - started)
            used.append(processor_seconds(repl.pid))
        repl.stdin.close()
    return statistics.median(times[1:]), (used[-1] - used[0]) / (len(used) - 1)


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def main(pages: str) -> int:
    missed = False
    print("example  by hand  generated, whole pages  generated, as run  again in the REPL")
    with tempfile.TemporaryDirectory() as folder, htmlqs.connect(f"{folder}/pages.db") as db:
        db_path = f"{folder}/pages.db"
        for name, query, file, goal in PAIRS:
            by_hand, whole, as_run = (1000 * s for s in solving(db, pages, query, file, goal))
            again, used = (1000 * s for s in repeated(db_path, pages, query, f"a{name}"))
            missed |= whole / by_hand > MAX_RATIO or again > MAX_MILLISECONDS
            print(
                f"{name:7}  {by_hand:4.1f} ms  {whole:11.1f} ms ({whole / by_hand:.2f}x)  "
                f"{as_run:6.1f} ms ({as_run / by_hand:.2f}x)  {again:4.0f} ms ({used:.0f} ms CPU)"
            )
    print(f"targets: at most {MAX_RATIO}x, and under {MAX_MILLISECONDS} ms")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
