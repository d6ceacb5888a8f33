"""`htmlqs repo`."""

import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from htmlqs.cli import options, output
from htmlqs.errors import UsageError
from htmlqs.formats import write_results

if TYPE_CHECKING:
    from htmlqs.api.calls import Connection
    from htmlqs.model.objects import Object

family = typer.Typer(
    help="Look after the repository: list, stats, remove, export.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Patterns = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[PATTERN]...",
        help="A URL or a path. * is any run of characters, and a final / takes all under it.",
    ),
]


def _connect(path: str | None) -> "Connection":
    from htmlqs.api.calls import connect

    if path is not None and not os.path.exists(os.path.expanduser(path)):
        raise UsageError(f"there is no repository {path}")
    return connect(path)


def _print(columns: tuple[str, ...], rows: "list[tuple[Object, ...]]", format: str | None) -> None:
    from htmlqs.model.results import Bindings

    write_results([Bindings("pages", columns, rows)], format, sys.stdout.buffer)


def _pages(count: int) -> str:
    return f"{count:,} {'page' if count == 1 else 'pages'}"


@family.command("list")
def list_pages(
    patterns: Patterns = None, format: options.Format = None, db: options.Database = None
) -> None:
    """List the stored pages."""
    from htmlqs.repository.records import iso_time

    with _connect(db) as connection:
        rows: list[tuple[Object, ...]] = [
            (page.url, page.status, page.type, page.size, iso_time(page.fetched), page.title)
            for page in connection.pages(*patterns or ())
        ]
    _print(("url", "status", "type", "size", "fetched", "title"), rows, format)


@family.command()
def stats(format: options.Format = None, db: options.Database = None) -> None:
    """Say where the repository is and how much it holds."""
    with _connect(db) as connection:
        held = connection.stats()
    _print(held._fields, [tuple(held)], format)


@family.command()
def remove(
    patterns: Patterns = None,
    everything: Annotated[bool, typer.Option("--all", help="Remove every page.")] = False,
    db: options.Database = None,
) -> None:
    """Remove pages, and give their space back."""
    if everything == bool(patterns):
        raise UsageError("name the pages to remove, or else give --all")
    with _connect(db) as connection:
        output.note(f"removed {_pages(connection.remove(*patterns or ['*']))}")


@family.command()
def export(
    file: Annotated[str, typer.Argument(metavar="FILE", help="NAME.warc or NAME.warc.gz")],
    patterns: Patterns = None,
    private: Annotated[
        bool, typer.Option("--private", help="Also write pages that are private or withheld.")
    ] = False,
    db: options.Database = None,
) -> None:
    """Write pages to a WARC file. Those fetched with credentials or a login are left out."""
    with _connect(db) as connection:
        count = connection.export(file, *patterns or (), **({"private": True} if private else {}))
        output.note(f"wrote {_pages(count)} to {file}")
        shareable = sum(page.kind != "personal" for page in connection.pages(*patterns or ()))
        if shareable > count:
            left = _pages(shareable - count)
            output.note(f"left out {left} that may be for one user; --private writes those too")
