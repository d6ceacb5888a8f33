"""`htmlqs tables`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from htmlqs.cli import options, output
from htmlqs.formats import write_tables

if TYPE_CHECKING:
    from htmlqs.api.calls import Connection


@options.opens_pages(without=options.FOLLOWING)
def command(
    db: "Connection",
    sources: options.Sources,
    match: Annotated[
        str | None,
        typer.Option(metavar="WORDS", help="Only tables with this in the caption or in a cell."),
    ] = None,
    format: options.Format = None,
    out: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Write DIR/table-1.csv and so on, or in --format."),
    ] = None,
) -> None:
    """Export a page's data tables exactly, repeated rows included."""
    output.check_destination(format, out)
    found = db.tables(*sources, match=match, partial=True)
    if out is None:
        write_tables(found, format, sys.stdout.buffer)
    else:
        from htmlqs.formats.files import save_tables

        save_tables(found, Path(out), format)
    output.finish(found.notes, found.unknown)
