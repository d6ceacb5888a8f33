"""Score and time `htmlqs learn` beside AutoScraper and Scrapling.

    python -m benchmarks.learning [--peers PYTHON] [--only WORDS] [--runs N]

It needs the real sites in ../shared. The peers are installed into a new virtual environment, unless
`--peers` names a Python that has them. `--only` picks jobs, such as "lists htmlqs" or "speed".
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from runpy import run_path
from statistics import fmean
from typing import Any

from benchmarks import inputs
from benchmarks.timing import Command, in_turn

#: AutoScraper finds nothing with later versions of Beautiful Soup.
PEERS = ["autoscraper", "beautifulsoup4==4.12.*", "scrapling"]
TAUGHT = Path(__file__).with_name("peers") / "taught.py"
SUITES = ("details", "lists", "recipes", "redesigns")
#: The sites that are timed, each with its pages so many times over.
TIMED = {"camera-buy": 10, "movie-imdb": 40}

#: A command is one of this environment, so this Python gives way to the peers'.
_HAND_OVER = "import os, sys; os.execv(sys.argv[1], sys.argv[1:])"

Task = dict[str, Any]


def with_peer(python: str, tool: str, task: Task, folder: Path) -> tuple[list[Task], bool]:
    done = subprocess.run(
        [python, TAUGHT, tool], input=json.dumps(task), cwd=folder, capture_output=True, text=True
    )
    return json.loads(done.stdout or "[]"), done.returncode != 0


def scores(suite: str, extract: Callable[..., Any], scorer: dict[str, Any]) -> Iterator[str]:
    """Shares are means over sites. The learner was tuned on every other site, from the first."""
    file = inputs.real_sites() / "taught" / f"{suite}.json"

    def one(task: Task) -> tuple[Counter[str], bool]:
        rows, alarm = extract(task, file.with_suffix("") / task["site"])
        return scorer["score_rows" if suite == "lists" else "score_cells"](
            task, rows, alarm, []
        ), alarm

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sites = list(pool.map(one, json.loads(file.read_text("utf-8"))))
    for name, half in (("all", sites), ("tuned", sites[::2]), ("held out", sites[1::2])):
        shares = (
            f"{fmean(tally[kind] / tally.total() for tally, _ in half):6.1%} {kind}"
            for kind in ("right", "wrong", "empty", "flagged")
        )
        alarms = sum(alarm for _, alarm in half)
        yield f"{name:8}  {', '.join(shares)}; {alarms} of {len(half)} sites raise an alarm"


def speeds(python: str, scratch: Path, runs: int) -> Iterator[str]:
    """Learning from ten pages, and then the learnt rules over a site, with an empty repository."""
    details = inputs.real_sites() / "taught/details"
    for task in json.loads(details.with_suffix(".json").read_text("utf-8")):
        if not (copies := TIMED.get(task["site"])):
            continue
        own, site = details / task["site"], scratch / task["site"]
        site.mkdir()
        for copy in range(copies):
            for page in own.glob("*.html"):
                shutil.copy(page, site / f"{copy}-{page.name}")
                with open(site / f"{copy}-{page.name}", "a") as file:  # No two are the same.
                    file.write(f"<!-- {copy} -->")
        examples = [{**row, "Page": str(own / row["Page"])} for row in task["examples"]]
        given, query, rules = (scratch / name for name in ("given.json", "site.hql", "rules.json"))
        given.write_text(json.dumps(examples))
        looked_at = [own / name for name in task["look"]]
        [learning] = in_turn([Command(["htmlqs", "learn", given, *looked_at, "--offline"])], runs)
        # A field that some later page lacks would end the run with status 4, which is not timed.
        query.write_text(learning.output.partition(",\n% If the site")[0], "utf-8")
        taught = json.dumps({"examples": examples})
        subprocess.run([python, TAUGHT, "build", rules], input=taught, text=True, check=True)
        pages = sorted(site.iterdir())
        ours = Command(["htmlqs", "query", "-f", query, site, "--offline", "--format", "jsonl"])
        theirs = Command(["python", "-S", "-c", _HAND_OVER, python, TAUGHT, "apply", rules, *pages])
        mine, peer = in_turn([ours, theirs], runs)
        yield (
            f"{task['site']}: learning takes {learning.seconds:.2f} s; {len(pages)} pages take "
            f"{mine.seconds:.2f} s, and AutoScraper {peer.seconds:.2f} s: "
            f"{peer.seconds / mine.seconds:.1f}x"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", metavar="PYTHON", help="a Python that has the peers")
    parser.add_argument("--only", default="", help="run the jobs whose names have these words")
    parser.add_argument("--runs", type=int, default=3, help="timed runs of each side")
    options = parser.parse_args()
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    scorer = run_path(str(inputs.SHARED / "score"))
    with tempfile.TemporaryDirectory() as folder:
        python = options.peers or f"{folder}/venv/bin/python"
        if not options.peers:
            venv.create(f"{folder}/venv", with_pip=True)
            subprocess.run([python, "-m", "pip", "install", "--quiet", *PEERS], check=True)
        tools = {"htmlqs": scorer["with_htmlqs"]}
        tools |= {tool: partial(with_peer, python, tool) for tool in ("autoscraper", "scrapling")}
        jobs = {
            f"{suite} {tool}": partial(scores, suite, extract, scorer)
            for suite in SUITES
            for tool, extract in tools.items()
        }
        jobs["speed"] = partial(speeds, python, Path(folder), options.runs)
        for name, job in jobs.items():
            if all(word in name for word in options.only.split()):
                for line in job():
                    print(f"{name:22}{line}", flush=True)


if __name__ == "__main__":
    main()
