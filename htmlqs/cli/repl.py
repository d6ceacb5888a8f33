"""`htmlqs repl`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from htmlqs.cli import options
from htmlqs.cli.prolog import AnySources
from htmlqs.errors import UsageError

if TYPE_CHECKING:
    from htmlqs.api.calls import Connection


@options.opens_pages(without=("sitemaps", "base"))
def command(
    db: "Connection",
    sources: AnySources = None,
    consult: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="First load these rules, or this .pl file. Repeatable."),
    ] = None,
) -> None:
    """Ask questions interactively, in HTML-QL, WQL or Prolog.

    Pages stay loaded from one question to the next. From a pipe, it runs a script.
    """
    from htmlqs.api.sources import source_list
    from htmlqs.crawl import address
    from htmlqs.repl import run

    sources = source_list(sources or ())
    for source in sources:
        if source == "-":
            raise UsageError("standard input holds the statements, so it cannot be a source")
        if not db.options.offline:
            address(source)
    with db.session(sources) as session:
        status = run(session, consult or [])
    sys.exit(status)
