"""Run the benchmarks: python -m benchmarks [--only WORDS] [--runs N] [--here]

htmlqs and its peers are first installed into a new virtual environment, unless `--here` says to
use the one that is running. It needs nginx, and the real sites in ../shared.
"""

import argparse
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from benchmarks import beside_peers, growth, tables

ROOT = Path(__file__).resolve().parent.parent
PEERS = ["pandas", "lxml", "parsel", "scrapy", "extruct"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="run the jobs whose names have these words")
    parser.add_argument("--runs", type=int, default=3, help="timed runs of each side of a job")
    parser.add_argument("--here", action="store_true", help="use the running environment")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if not options.here:
            venv.create(scratch / "venv", with_pip=True)
            python = scratch / "venv/bin/python"
            install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
            subprocess.run([python, *install, ROOT, *PEERS], check=True)
            return subprocess.call([python, "-m", "benchmarks", "--here", *sys.argv[1:]], cwd=ROOT)
        for part in (beside_peers, tables, growth):
            for line in part.run(scratch, lambda name: options.only in name, options.runs):
                print(line, flush=True)
            print()
    return 0


sys.exit(main())
