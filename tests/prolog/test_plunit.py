"""Runs the Prolog lint and every plunit file, and shows that both can fail."""

import os
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
LINT = HERE.parent.parent / ".ci" / "lint.pl"


def check(*files, **variables):
    return subprocess.run(
        ["swipl", "-f", "none", LINT, "--", *files],
        env=os.environ | {"LC_ALL": "C"} | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
@pytest.mark.parametrize("file", sorted(HERE.glob("*.plt")), ids=lambda file: file.name)
def test_plunit(file, locale):
    done = check(file, LC_ALL=locale)
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
def test_letter_case_in_a_turkish_locale(tmp_path):
    if not Path("/usr/share/i18n/locales/tr_TR").is_file():
        pytest.skip("the sources of the Turkish locale are not installed")
    subprocess.run(["localedef", "-i", "tr_TR", "-f", "UTF-8", tmp_path / "tr"], check=True)
    done = check(HERE / "text.plt", HERE / "functions.plt", LC_ALL="tr", LOCPATH=str(tmp_path))
    assert done.returncode == 0, done.stderr


def test_the_library_passes_the_lint():
    done = check()
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("clause", "complaint"),
    [
        ("p(X) :- atom(X).", None),
        ("p(X) :- missing(X).", "missing/1"),
        ("p(X) :- subtract(X, [], _).", "subtract/3"),
        ("p(X) :- atom(Y).", "Singleton"),
        ("p(X) :- atom(X.", "Syntax error"),
        ("p(X) :- format('~w ~w', [X]).", "format"),
        ("q(_).", "p/1"),
    ],
)
def test_the_lint_finds_a_seeded_fault(tmp_path, clause, complaint):
    file = tmp_path / "seeded.pl"
    file.write_text(f":- module(seeded, [p/1]).\n{clause}\n")
    done = check(file)
    assert (done.returncode != 0) == bool(complaint), done.stderr
    assert (complaint or "") in done.stderr


@pytest.mark.parametrize(
    ("test", "passes"),
    [
        ("test(a, X == 1) :- X = 1.", True),
        ("test(a, X == 2) :- X = 1.", False),
        ("test(a) :- fail.", False),
        ("test(a) :- true ; true.", False),
        ("test(a) :- true.\ntest(b) :- true(.", False),
        ("", False),
    ],
)
def test_a_plunit_run_finds_a_seeded_fault(tmp_path, test, passes):
    file = tmp_path / "seeded.plt"
    file.write_text(
        f":- use_module(library(plunit)).\n:- begin_tests(t).\n{test}\n:- end_tests(t).\n"
    )
    done = check(file)
    assert (done.returncode == 0) == passes, done.stderr
