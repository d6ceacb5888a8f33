"""The commands, put together."""

import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated, Any

import typer

import htmlqs


def _print_version(asked: bool) -> None:
    if asked:
        print(f"htmlqs {htmlqs.__version__}")
        raise typer.Exit


def _top(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Ask a web page or a whole site a question in the words a reader sees.

    \b
    htmlqs show fares.html
    htmlqs query '{*Adult fare=>$F}' fares.html

    Exit status: 0 done, 1 failed, 2 a mistake in the query or the call, 3 done but partial,
    4 done but an expect(…) failed.
    """


def build(names: Iterable[str]) -> Any:
    """The click group that has these commands."""
    app = typer.Typer(
        callback=_top,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    )
    for name in names:
        module = import_module(f"htmlqs.cli.{name}")
        if hasattr(module, "family"):
            app.add_typer(module.family, name=name)
        else:
            app.command(name)(module.command)
    return typer.main.get_command(app)


def run(names: Iterable[str], args: list[str]) -> None:
    """Read the arguments and call the command. Typer's own `main` takes a closed pipe to fail."""
    group = build(names)
    try:
        with group.make_context("htmlqs", args) as context:
            group.invoke(context)
    except typer.Exit as leaving:
        sys.exit(leaving.exit_code)
    except typer.TyperException as mistake:
        mistake.show()  # type: ignore[attr-defined]
        sys.exit(mistake.exit_code)
