"""`htmlqs explain`."""

from typing import Annotated

import typer

from htmlqs.cli import options, output


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TEXT]", help="The query, unless -f gives it."),
    ] = None,
    file: options.File = None,
    settings: options.Set = None,
    show: options.Show = None,
    consult: options.Consult = None,
) -> None:
    """Print the Prolog that a query becomes.

    Sources after the query are accepted, as `query` takes them, and are not opened.
    """
    from htmlqs.api.calls import explain

    text, origin, _ = options.query_and_sources(words, file)
    params = options.parameters(settings)
    output.say(explain(text, params=params, show=show or (), consult=consult or (), origin=origin))
