"""Fixtures that every area's tests share."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session", autouse=True)
def _this_environment(tmp_path_factory):
    """`htmlqs` is the command of the Python that runs the tests, and the user's pages are safe."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
        patch.setenv("HTMLQS_DB", str(tmp_path_factory.mktemp("repository") / "pages.db"))
        yield


@pytest.fixture(autouse=True)
def scratch_db(tmp_path_factory, monkeypatch):
    """The default repository: a new file for each test, outside its `tmp_path`."""
    path = tmp_path_factory.mktemp("repository") / "pages.db"
    monkeypatch.setenv("HTMLQS_DB", str(path))
    return path


@pytest.fixture(scope="session")
def root():
    """The top of the checkout."""
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The folder of acceptance cases and real sites that lies beside the checkout."""
    folder = ROOT.parent / "shared"
    if not (folder / "check").is_file():
        pytest.skip("the real sites and acceptance cases in ../shared are absent")
    return folder


@pytest.fixture(scope="session")
def data(shared):
    """The folder where the real sites are unpacked."""
    unpack = [sys.executable, shared / "check"]
    return Path(subprocess.run(unpack, capture_output=True, text=True, check=True).stdout.strip())


@pytest.fixture(scope="session")
def cli():
    """Runs the real command, and gives its CompletedProcess.

    `cli("query", text, path, status=0)` checks the exit status (None: any), and always that there
    is no traceback. `env` adds variables; other keywords go to `subprocess.run`.
    """

    def run(*args, status=0, env=None, **options):
        defaults = {"cwd": ROOT, "encoding": "utf-8", "timeout": 120, "capture_output": True}
        if "input" not in options:
            defaults["stdin"] = subprocess.DEVNULL
        done = subprocess.run(
            ["htmlqs", *map(str, args)], env=os.environ | (env or {}), **(defaults | options)
        )
        assert "Traceback" not in str(done.stderr), done.stderr
        assert status in (None, done.returncode), f"exit {done.returncode}: {done.stderr}"
        return done

    return run
