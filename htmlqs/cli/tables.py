"""`htmlqs tables`: print or save the data tables of some pages."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from htmlqs.cli import options, output
from htmlqs.errors import UsageError
from htmlqs.formats import write_tables

if TYPE_CHECKING:
    from htmlqs.api.calls import Connection


@options.opens_pages(without=(*options.FOLLOWING, "headers"))
def command(
    db: "Connection",
    sources: options.Sources,
    match: Annotated[
        str | None,
        typer.Option(metavar="WORDS", help="Only tables with this in the caption or in a cell."),
    ] = None,
    header: Annotated[
        list[str] | None,
        typer.Option(
            "--header",
            "-H",
            metavar="ROWS",
            help="Which rows are the column headings: 2 for the first two, 2-3, or 0 for none. "
            "As 'NAME: VALUE', a header to send to the site named.",
        ),
    ] = None,
    format: options.Format = None,
    typed: options.Typed = False,
    out: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Write DIR/table-1.csv and so on, or in --format."),
    ] = None,
) -> None:
    """Export a page's data tables exactly, repeated rows included."""
    output.check_destination(format, out)
    # Every command sends HTTP headers by this option. Those have a colon, and rows have none.
    sent = [given for given in header or () if ":" in given]
    rows = [given for given in header or () if ":" not in given]
    if len(rows) > 1:
        raise UsageError("give --header ROWS once; for several rows write 2 or 2-3")
    found = db.tables(
        *sources, match=match, header=rows[0] if rows else None, headers=sent, partial=True
    )
    tables = found.typed() if typed else found
    if out is None:
        write_tables(tables, format, sys.stdout.buffer)
    else:
        from htmlqs.formats.files import save_tables

        save_tables(tables, Path(out), format)
    output.finish(found.notes, found.unknown)
