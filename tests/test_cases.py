"""The acceptance cases that lie beside the checkout, run through the real command."""

import subprocess
import sys

import pytest


@pytest.mark.slow
@pytest.mark.parametrize("cases", ["awkward-pages", "real-sites", "values", "reader", "sources"])
def test_every_case_passes(shared, cases):
    command = [sys.executable, shared / "check", shared / "cases" / f"{cases}.json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
