"""`htmlqs show`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from htmlqs.cli import options, output

if TYPE_CHECKING:
    from htmlqs.api import Connection


@options.opens_pages(without=options.FOLLOWING)
def command(
    db: "Connection",
    source: options.Source,
    format: Annotated[
        Literal["cm", "json"],
        typer.Option(metavar="FORMAT", case_sensitive=False, help="cm | json"),
    ] = "cm",
) -> None:
    """Print a page's model, as a query sees it."""
    from htmlqs.model.written import write_tree

    shown = db.open(source)
    if format == "json":
        from htmlqs.formats.json import dumps
        from htmlqs.formats.plain import plain

        output.say(dumps(plain(shown.page.model)))
    else:
        output.say(write_tree(shown.page.model))
    output.finish(shown.notes)
