"""`htmlqs facts`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from htmlqs.cli import options, output
from htmlqs.cli.prolog import AnySources

if TYPE_CHECKING:
    from htmlqs.api.calls import Connection


@options.opens_pages(without=("sitemaps",))
def command(
    db: "Connection",
    sources: AnySources = None,
    follow: Annotated[
        bool, typer.Option("--follow", help="Also write the pages that links lead to, in scope.")
    ] = False,
) -> None:
    """Write pages as a Prolog file that plain swipl loads.

    \b
    htmlqs facts site/ > pages.pl
    htmlqs explain -f ports.hql > ports.pl
    swipl -g main -t halt pages.pl ports.pl
    """
    with output.progress() as progress:
        summary = db.facts(
            sys.stdout,
            sources or (),
            follow=follow,
            progress=None if sys.stdout.isatty() else progress,
            partial=True,
        )
    output.finish(summary.notes, summary.unknown)
