import re
import subprocess
import sys

import pytest

import htmlqs
from htmlqs.cli import COMMANDS
from htmlqs.cli.app import build
from htmlqs.cli.options import FETCH_OPTIONS
from htmlqs.crawl import Options


def commands(command=None, name="htmlqs"):
    command = command or build(COMMANDS)
    yield name, command
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{name} {word}")


@pytest.mark.parametrize(("name", "command"), list(commands()), ids=dict(commands()))
def test_every_command_and_option_is_documented(root, name, command):
    page = (root / "docs/cli.md").read_text("utf-8")
    assert command.help and f"`{name}" in page
    for parameter in command.params:
        assert parameter.help, parameter.name
        for flag in (*parameter.opts, *parameter.secondary_opts):
            if flag.startswith("-"):
                assert re.search(rf"[` ]{flag}[` ]", page), f"docs/cli.md lacks {name} {flag}"


def test_every_documented_option_exists(root):
    parameters = [parameter for _, command in commands() for parameter in command.params]
    real = {flag for each in parameters for flag in (*each.opts, *each.secondary_opts)}
    documented = re.findall(r"`(--[a-z-]+)", (root / "docs/cli.md").read_text("utf-8"))
    assert set(documented) - real == {"--help"}


def test_every_setting_has_an_option_whose_help_gives_the_true_default(root):
    assert set(FETCH_OPTIONS) == set(Options._fields)
    python_page = (root / "docs/python.md").read_text("utf-8")
    for name, kind in FETCH_OPTIONS.items():
        assert f"`{name}`" in python_page
        if stated := re.search(r"Default: (\d+)", kind.__metadata__[0].help):
            assert int(stated[1]) == Options._field_defaults[name]


def test_version(cli):
    assert cli("--version").stdout == f"htmlqs {htmlqs.__version__}\n"


def test_a_misspelt_command_or_option_gets_a_suggestion(cli):
    assert "'query'" in cli("qeury", status=2).stderr
    assert "--format" in cli("tables", "--fromat", "csv", "x", status=2).stderr


@pytest.mark.parametrize("args", [["--help"], ["query", "--help"], ["query", "-h"]])
def test_help_imports_nothing_heavy(args):
    command = [sys.executable, "-X", "importtime", "-m", "htmlqs", *args]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = set(re.findall(r"\| +([\w.]+)$", done.stderr, re.MULTILINE))
    assert "typer" in imported and "Usage: htmlqs" in done.stdout
    assert not imported & {"rich", "pydantic", "requests", "pyswip", "sqlite3", "htmlqs.api.calls"}
