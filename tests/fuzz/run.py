"""Fuzz with atheris: python -m tests.fuzz.run htmlql|wql|saved -max_total_time=600 -timeout=10"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["htmlqs"]):
    from tests.fuzz.targets import TARGETS, seeds

name = sys.argv.pop(1)
with tempfile.TemporaryDirectory() as corpus:
    for number, text in enumerate(seeds(name)):
        Path(corpus, str(number)).write_text(text, "utf-8")
    atheris.Setup([*sys.argv, corpus], lambda data: TARGETS[name](data.decode(errors="replace")))
    atheris.Fuzz()
