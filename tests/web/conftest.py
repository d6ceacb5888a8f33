"""A real `htmlqs serve`, a client of its API, and a real browser."""

import csv
import os
import re
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
import requests

from tests.web.steps import downloaded

#: A browser under test contacts nothing of its own accord.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


class Client:
    def __init__(self, url, process):
        self.url, self.process = url, process
        self.http = requests.Session()
        self.http.trust_env = False

    def get(self, path, **parameters):
        return self.http.get(f"{self.url}api/{path}", params=parameters, timeout=120)

    def post(self, path, /, **body):
        return self.http.post(f"{self.url}api/{path}", json=body, timeout=120)

    def finished(self, number):
        return self.get(f"runs/{number}/end").json() | {"id": number}

    def run(self, text, **request):
        return self.finished(self.post("runs", text=text, **request).json()["id"])

    def cells(self, run, head=0, **parameters):
        assert run["state"] == "done", run
        rows = self.get(f"runs/{run['id']}/{head}/rows", **parameters).json()["rows"]
        return [row["cells"] for row in rows]

    def texts(self, run, **parameters):
        return [[cell["text"] for cell in row] for row in self.cells(run, **parameters)]


@contextmanager
def serving(*args, cwd, db):
    command = ["htmlqs", "serve", "--db", db, *map(str, args)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=cwd, text=True, **pipes) as process:
        try:
            url = process.stdout.readline().strip()
            assert url, process.stderr.read()
            yield Client(url, process)
        finally:
            process.send_signal(signal.SIGINT)
            try:
                errors = process.communicate(timeout=20)[1]
            finally:
                process.kill()
    assert "Traceback" not in errors, errors


@pytest.fixture
def serve(root, scratch_db):
    """Starts a server with these arguments, on the test's own repository."""
    with ExitStack() as stack:
        yield lambda *args, cwd=root: stack.enter_context(serving(*args, cwd=cwd, db=scratch_db))


@pytest.fixture(scope="module")
def ferry(root, tmp_path_factory):
    """A server of the ferry sample, shared by a module's tests."""
    with serving("samples/ferry", cwd=root, db=tmp_path_factory.mktemp("db") / "p.db") as client:
        yield client


@pytest.fixture(scope="module")
def fenced(tmp_path_factory):
    """A server of the folder `site` and the file `lone/one.html`, among others not served."""
    top = tmp_path_factory.mktemp("fenced").resolve()
    for name in ("site/a", "site/sub/b", "lone/one", "lone/two", "site-2/c", "private/secret"):
        path = top / f"{name}.html"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"<title>{'Open' if name[:5] == 'site/' else path.stem.upper()}</title>")
    (top / "site/a.html").write_text('<title>Open</title><a href="../private/secret.html">out</a>')
    (top / "lone/one.html").write_text('<title>ONE</title><a href="two.html">beside</a>')
    (top / "site/file-link.html").symlink_to(top / "private/secret.html")
    (top / "site/dead-link.html").symlink_to(top / "private/absent.html")
    (top / "site/folder-link").symlink_to(top / "private")
    (top / "site/inner-link.html").symlink_to(top / "site/sub/b.html")
    (top / "private/back.html").symlink_to(top / "site/a.html")
    with serving("site", "lone/one.html", cwd=top, db=top / "pages.db") as client:
        client.top = top
        yield client


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if os.environ.get("CI") != "true":
        pytest.importorskip("playwright", reason="Playwright is not installed")
        if not path:
            pytest.skip("chromium is not on the PATH")
    assert path, "chromium is not on the PATH"
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def visit(browser):
    """Opens a server's page. No script may fail, and no request may go anywhere else."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(60_000)
    faults = []

    def opened(client):
        def answered(response):
            if not response.url.startswith((client.url, "blob:", "data:")):
                faults.append(response.url)

        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("response", answered)
        page.goto(client.url)
        page.wait_for_selector("#tab-explore[aria-selected=true]")
        return page

    yield opened
    context.close()
    assert not faults


@pytest.fixture
def rows(expect):
    """Waits for a number of rows under these columns, and gives them as they are downloaded."""

    def waited(page, count, *columns):
        expect(page.locator("#learning")).to_be_hidden()
        expect(page.locator("#results")).to_have_attribute("aria-busy", "false")
        expect(page.locator("#status")).to_contain_text(re.compile(f"^{count or '[0-9]+'} rows? "))
        head, *found = csv.reader(downloaded(page, "csv").splitlines(keepends=True))
        assert head == ["Page", *columns] or not columns
        return found

    return waited
