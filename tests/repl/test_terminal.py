"""The REPL on a real pseudo-terminal."""

import os
import re
import threading

import pexpect
import pytest

ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|% \d+ s: .*?unfollowed")  # And progress.
#: prompt_toolkit turns bracketed paste on when it is ready for keys, and off when it is done.
READY, DONE = "\x1b[?2004h", "\x1b[?2004l"


class Terminal:
    def __init__(self, root, history, *args):
        env = os.environ | {
            "TERM": "xterm",
            "PROMPT_TOOLKIT_NO_CPR": "1",
            "HTMLQS_HISTORY": history,
        }
        self.child = pexpect.spawn(
            "htmlqs", ["repl", *args], cwd=root, env=env, encoding="utf-8", dimensions=(50, 200)
        )
        self.child.delaybeforesend = None
        self.child.expect_exact(READY)

    def start(self, keys):
        self.child.send(keys)
        self.child.expect_exact(DONE)

    def shown(self):
        """What is printed up to the next prompt, with the start of that prompt's line."""
        self.child.expect_exact(READY)
        printed = self.child.before
        self.child.expect(r"\x1b\[\?25h")
        return " ".join(ESCAPES.sub("", printed + self.child.before).split())

    def type(self, keys):
        self.start(keys)
        return self.shown()

    def completes(self, typed, completion):
        self.child.send(f"{typed}\t")
        self.child.expect_exact(completion)
        self.type("\x03")


@pytest.fixture
def terminal(root, tmp_path):
    opened = []

    def start(*args):
        opened.append(Terminal(root, str(tmp_path / "history"), *args))
        return opened[-1]

    yield start
    for each in opened:
        each.child.close(force=True)


def test_answers_come_one_at_a_time(terminal):
    repl = terminal("samples/atlas")
    question = "?- {Title=>$N, *border countries=>{Germany, France}}.\r"
    assert repl.type(question) == "N = Belgium"
    assert repl.type("x;") == "N = Luxembourg"
    assert repl.type("\r") == "htmlqs>"
    assert "luxembourg.html" in repl.type("why.\r")
    assert repl.type("\x1b[A\x1b[A\r") == "N = Belgium"
    assert repl.type("a") == "N = Luxembourg ; N = Switzerland. htmlqs>"
    assert repl.type("between(1, inf, X).\r") == "X = 1"
    assert repl.type("\x03") == "htmlqs>"
    assert repl.type("X = 1.\r") == "X = 1"
    assert repl.type(";") == "false. htmlqs>"
    repl.start("\x04")
    repl.child.expect(pexpect.EOF)
    assert repl.child.wait() == 0


def test_the_first_answer_does_not_wait_for_the_rest_and_ctrl_c_keeps_the_session(
    terminal, small_site
):
    asked, released = threading.Event(), threading.Event()

    def stall():
        asked.set()
        released.wait(60)
        return "<title>Slow</title>"

    small_site.pages |= {"/": "<title>Quick</title>", "/slow": stall}
    repl = terminal(f"{small_site.url}/", f"{small_site.url}/slow")
    try:
        assert "added rule 1" in repl.type("n : {0}\r")
        assert repl.type("{Title=>$T}\r") == "T = Quick"
        repl.start(";")
        assert asked.wait(30)
        repl.child.expect("waiting")
        repl.child.sendintr()
        assert "% stopped" in repl.shown()
    finally:
        released.set()
    repl.start("writeln(busy), flush_output, repeat, fail.\r")
    repl.child.expect("busy\r\n")
    repl.child.sendintr()
    assert "% stopped" in repl.shown()
    assert repl.type("n : {$X}\r") == "X = 0"
    repl.type("\r")
    assert repl.type("all {Title=>$T}\r") == "T ----- Quick Slow htmlqs>"


def test_editing_colours_completion_and_history(terminal, tmp_path):
    repl = terminal("samples/atlas")
    repl.child.send("capitals : {$C} :-\r")
    repl.child.expect(r"\x1b\[0;36m\$C")
    assert "added rule 1" in repl.type("  {*Capital=>$C}\r")
    repl.completes("lis", "ting")
    repl.completes("{*border c", "ountries")
    repl.completes("$X = intersec", "tion")
    repl.completes("capit", "als")
    repl.completes("page_attr", "ibute")
    repl.completes("page_attribute(U, 'Coa", "stline")
    repl.completes("consult samples/atl", "as")
    assert (tmp_path / "history").stat().st_mode & 0o077 == 0
    assert "added rule 1" in terminal("samples/atlas").type("\x1b[A\r")


def test_a_page_cannot_send_escape_codes(terminal, tmp_path):
    (tmp_path / "p.html").write_text("<title>a&#27;]0;b\x9b31m</title>", "utf-8")
    repl = terminal(str(tmp_path / "p.html"))
    for question in ("{Title=>$T}\r", "page_title(_, T).\r"):
        shown = repl.type(question) + repl.type("w")
        assert "T = " in shown and not {"\x1b", "\x9b"} & set(shown)
