"""Runs the examples in the README and in docs/, from the top of the checkout.

A ```console block is `$ command` lines, each followed by its exact output, standard error included.
A command goes on while its line ends in a backslash or a quote is open. In the output, `...` stands
for any text, and file URLs may be relative to the checkout. A ```pycon block is a doctest.
The blocks of one page share a repository, the folder `$SCRATCH`, and their Python names.
`$SITE` is a server on loopback for the folder `samples`.
"""

import doctest
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.servers import Site

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    """Each block of a language, with the number of its first line."""
    text = page.read_text("utf-8")
    for found in re.finditer(rf"^```{language}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE):
        yield text.count("\n", 0, found.start(1)) + 1, found[1]


def pages_with(language):
    chosen = [page for page in PAGES if any(blocks(page, language))]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


def is_whole(command):
    try:
        shlex.split(command, comments=True)
    except ValueError:
        return False
    return True


def examples(block):
    """The commands of a console block, each with its expected output."""
    found = []
    for line in block.splitlines():
        if found and not is_whole(found[-1][0]):
            found[-1][0] += "\n" + line.removeprefix("> ")
        elif line.startswith("$ "):
            found.append([line[2:], ""])
        else:
            assert found, f"a console block starts with a command, not with: {line}"
            found[-1][1] += line + "\n"
    return found


def matches(expected, got):
    def tidy(text):
        lines = text.removeprefix("\ufeff").splitlines()
        return "".join(line.rstrip() + "\n" for line in lines).rstrip("\n") + "\n"

    elided = re.split(r"^ *\.\.\.\n|\.\.\.", tidy(expected), flags=re.MULTILINE)
    pattern = re.compile(".*".join(map(re.escape, elided)), re.DOTALL)
    return any(
        pattern.fullmatch(tidy(text)) for text in (got, got.replace(f"{ROOT.as_uri()}/", ""))
    )


@pytest.fixture(scope="module")
def site():
    with Site(folder=ROOT / "samples") as served:
        yield served.url.rstrip("/")


@pages_with("console")
def test_commands_print_what_the_page_shows(page, tmp_path, site):
    faults = []
    for line, block in blocks(page, "console"):
        for command, expected in examples(block):
            got = subprocess.run(
                ["bash", "-c", command],
                cwd=ROOT,
                env=os.environ | {"SCRATCH": str(tmp_path), "SITE": site},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                timeout=120,
            ).stdout
            if not matches(expected, got):
                faults.append(
                    f"{page.name}:{line}\n$ {command}\n{got}--- the page has:\n{expected}"
                )
    assert not faults, "\n".join(faults)


@pages_with("pycon")
def test_python_gives_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("SCRATCH", str(tmp_path))
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    names, report = {}, []
    for line, block in blocks(page, "pycon"):
        test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), line - 1)
        runner.run(test, out=report.append, clear_globs=False)
        names = test.globs
    assert runner.tries and not runner.failures, "".join(report)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```$|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S | re.M)
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)[^)]*\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [p.name for p in PAGES[1:] if f"({p.relative_to(ROOT).as_posix()})" not in readme] == []


@pytest.mark.parametrize(
    ("expected", "got", "same"),
    [
        ("a\nb\n", "a  \r\nb\n", True),
        ("a\n...\nd\n", "a\nb\nc\nd\n", True),
        ("a\n...\n", "a\n", True),
        ("a ... z\n", "a to z\n", True),
        ("", "", True),
        ("", "htmlqs: no such file\n", False),
        ("a\n", "a\nb\n", False),
        ("a.c\n", "abc\n", False),
    ],
)
def test_the_comparison_is_exact_but_for_elisions(expected, got, same):
    assert matches(expected, got) == same


def test_a_command_may_span_lines():
    block = "$ echo 'a\n$ b' \\\n  c\nout\n$ true\n"
    assert examples(block) == [["echo 'a\n$ b' \\\n  c", "out\n"], ["true", ""]]
