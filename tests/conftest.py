"""Fixtures that every area's tests share."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent

# A shell starts a background job with Ctrl-C ignored, which the programs under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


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


@pytest.fixture
def small_site():
    """A server on loopback, at `.url`, that records each request's path and headers in `.asked`.

    `.pages` maps a path to its HTML, to a status, or to a function that gives either.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append((self.path, self.headers))
            page = server.pages.get(self.path, 404)
            page = page() if callable(page) else page
            status, body = (page, b"") if isinstance(page, int) else (200, page.encode())
            self.send_response(status)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            with suppress(ConnectionError):  # The client may have been stopped on purpose.
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.pages, server.asked = {}, []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def chromium():
    """The browser's path. Without it or Playwright a test skips, but not in CI."""
    if os.environ.get("CI") != "true":
        pytest.importorskip("playwright")
        if not shutil.which("chromium"):
            pytest.skip("chromium is not installed")
    return shutil.which("chromium")


@pytest.fixture(scope="module")
def running_cluster():
    from benchmarks.cluster import LoopbackCluster

    if os.environ.get("CI") != "true":
        pytest.importorskip("distributed")
    with LoopbackCluster(2) as started:
        yield started


@pytest.fixture
def cluster(running_cluster):
    """A real scheduler and two workers on 127.0.0.1."""
    running_cluster.fill(2)
    return running_cluster
