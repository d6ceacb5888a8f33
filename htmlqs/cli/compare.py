"""`htmlqs compare`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from htmlqs.cli import options, output
from htmlqs.cli.prolog import AnySources, Goal, PrologFile

if TYPE_CHECKING:
    from htmlqs.api.calls import Connection


@options.opens_pages(without=("sitemaps", "depth"))
def command(
    db: "Connection",
    query: Annotated[str, typer.Argument(metavar="QUERY.hql", help="A file with a query.")],
    file: PrologFile,
    goal: Goal,
    sources: AnySources = None,
    settings: options.Set = None,
    show: options.Show = None,
) -> None:
    """Compare a query's answers with those of a hand-written Prolog program.

    It prints the answers that only one side gives, and what each side cost. The exit status is 1
    if they differ.
    """
    text, origin, _ = options.query_and_sources(sources, [query])
    with output.progress() as progress:
        comparison = db.compare(
            text,
            goal,
            sources or (),
            consult=file,
            params=options.parameters(settings),
            show=show or (),
            origin=origin,
            progress=progress,
            partial=True,
        )
    output.say(str(comparison))
    try:
        output.finish(comparison.notes, comparison.unknown)
    finally:
        if not comparison.equal:
            sys.exit(1)
