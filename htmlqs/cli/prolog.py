"""`htmlqs prolog`."""

from typing import TYPE_CHECKING, Annotated

import typer

from htmlqs.cli import options, output

if TYPE_CHECKING:
    from htmlqs.api.calls import Connection

PrologFile = Annotated[str, typer.Argument(metavar="FILE.pl", help="A Prolog program.")]
Goal = Annotated[
    str,
    typer.Option("--goal", "-g", metavar="GOAL", help="Its named variables are the columns."),
]
AnySources = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[SOURCE]...", help="URLs, files, folders or WARC files. Default: the repository."
    ),
]


@options.opens_pages(without=("sitemaps", "depth"))
def command(
    db: "Connection",
    file: PrologFile,
    goal: Goal,
    sources: AnySources = None,
    format: options.Format = None,
    out: options.Out = None,
) -> None:
    """Run a hand-written Prolog program, fetching pages as it asks for them.

    \b
    htmlqs prolog fares.pl --goal 'cheap(Port, Fare)' https://ferry.test/
    """
    output.check_destination(format, out)
    with output.progress() as progress:
        answers = db.prolog(goal, sources or (), consult=file, progress=progress, partial=True)
    output.deliver(answers, format, out)
