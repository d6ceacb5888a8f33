import os
import signal
import subprocess
import threading
import time

import pexpect
import pytest

FARES = "samples/ferry/fares.html"


def on_terminal(root, *args):
    child = pexpect.spawn("htmlqs", list(map(str, args)), cwd=root, encoding="utf-8", timeout=60)
    return child


def screen_and_status(child):
    screen = child.read()
    child.close()
    return screen, child.exitstatus


@pytest.mark.parametrize("args", [["tables", FARES], ["--help"]])
def test_a_closed_pipe_is_quiet(cli, args):
    reader, writer = os.pipe()
    os.close(reader)
    done = cli(*args, capture_output=False, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == ""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no /dev/full")
def test_a_full_disk_is_a_failure(cli):
    with open("/dev/full", "wb") as full:
        done = cli(
            "tables", FARES, capture_output=False, stdout=full, stderr=subprocess.PIPE, status=1
        )
    assert done.stderr == "htmlqs: No space left on device\n"


@pytest.mark.parametrize("command", [["query", "{Title=>$T}"], ["crawl"], ["show"]], ids=str)
def test_ctrl_c_stops_a_run_that_is_waiting(small_site, command):
    asked, released = threading.Event(), threading.Event()
    small_site.pages["/"] = lambda: asked.set() or (released.wait(60) and 500)
    with subprocess.Popen(
        ["htmlqs", *command, small_site.url],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert asked.wait(60)
            process.send_signal(signal.SIGINT)
            assert process.wait(10) == 130
            assert process.stderr.read() == b""
        finally:
            released.set()
            process.kill()


def test_a_terminal_gets_no_binary_format_and_no_escape_code(root, tmp_path):
    screen, status = screen_and_status(on_terminal(root, "tables", FARES, "--format", "xlsx"))
    assert status == 2 and "xlsx is not text" in screen
    (tmp_path / "p.html").write_text("<title>a\x1b[2Jb</title>")
    screen, status = screen_and_status(on_terminal(root, "show", tmp_path / "p.html"))
    assert status == 0 and "[2Jb" in screen and "\x1b" not in screen


def test_a_crawl_shows_progress_on_a_terminal_only(root, cli, small_site):
    small_site.pages["/"] = lambda: time.sleep(0.8) or "<title>Slow</title>"
    summary = "htmlqs: 1 fetched, 0 reused, 0 failed, 0 links left unfollowed"
    screen, status = screen_and_status(on_terminal(root, "crawl", small_site.url))
    assert status == 0 and "waiting" in screen and screen.endswith(f"\r{summary}\r\n")
    assert cli("crawl", small_site.url).stderr == f"{summary}\n"
