"""`htmlqs learn`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from htmlqs.cli import options, output

if TYPE_CHECKING:
    from htmlqs.api.calls import Connection


@options.opens_pages(without=("cluster", "sitemaps"))
def command(
    db: "Connection",
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="[EXAMPLES] SOURCE... [NAME=VALUE]...",
            help="A file of examples (JSON Lines or CSV, with a column Page), then other pages of "
            "the site. Or pages, of which the first has the values that follow.",
        ),
    ],
    records: Annotated[
        bool | None,
        typer.Option(
            "--records/--no-records",
            help="A row for every record of a page, or one row a page. Default: as the examples.",
            show_default=False,
        ),
    ] = None,
    next_pages: Annotated[
        bool | None,
        typer.Option(
            "--next/--no-next",
            help="Follow links to the next page. Default: where a page has many records.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Write the query that gives rows like some examples.

    \b
    htmlqs learn shop/1.html Title="Red Kettle" Price="£20"
    htmlqs learn examples.jsonl shop/ > shop.hql
    htmlqs query -f shop.hql shop/ --format csv
    """
    from htmlqs.api.learning import UnmetError, examples_and_sources
    from htmlqs.formats.stream import harmless

    examples, sources = examples_and_sources(words)
    try:
        learnt = db.learn(examples, *sources, records=records, next_pages=next_pages)
    except UnmetError as error:
        learnt = error.result
    output.say(learnt)
    sys.stdout.flush()
    print("\n".join(map(harmless, learnt.preview().splitlines())), file=sys.stderr)
    output.finish([*learnt.notes, *learnt.unmet])
    if learnt.unmet:
        sys.exit(UnmetError.status)
