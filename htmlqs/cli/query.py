"""`htmlqs query`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from htmlqs.cli import options, output
from htmlqs.errors import UsageError

if TYPE_CHECKING:
    from htmlqs.api.calls import Connection


@options.opens_pages(without=("sitemaps",))
def command(
    db: "Connection",
    words: options.TextAndSources = None,
    file: options.File = None,
    settings: options.Set = None,
    show: options.Show = None,
    format: options.Format = None,
    out: options.Out = None,
    typed: options.Typed = False,
    since: options.Since = None,
    key: options.Key = None,
    update: options.Update = False,
    download: options.Download = None,
    consult: options.Consult = None,
    why: Annotated[bool, typer.Option("--why", help="Print the proof of each answer.")] = False,
    why_of: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Prove the answers that have this text.")
    ] = None,
) -> None:
    """Answer an HTML-QL query.

    \b
    htmlqs query '{*{Route=>$R, Fare=>$F}}' fares.html
    htmlqs query -f ports.hql https://ferry.test/ --format csv
    """
    text, origin, sources = options.query_and_sources(words, file)
    output.check_destination(format, out)
    against = output.Since.checked(since, key, update)
    proving = why or why_of is not None
    if proving and (format or out or typed or since or download):
        raise UsageError(
            "a proof is printed as text, so --why takes neither --format nor --out, "
            "nor --typed, --since or --download"
        )
    common: dict[str, Any] = {
        "params": options.parameters(settings),
        "show": show or (),
        "consult": consult or (),
        "origin": origin,
        "partial": True,
    }
    if proving:
        with output.progress() as progress:
            proofs = db.why(text, *sources, row=why_of, progress=progress, **common)
        if proofs:
            output.say(str(proofs))
        missing = [] if proofs else ["there is no such answer"]
        return output.finish([*proofs.notes, *missing], proofs.unknown, proofs.broken)
    with output.progress() as progress:
        from htmlqs.api.answers import ExpectationError

        try:
            answers = db.query(text, *sources, progress=progress, download=download, **common)
        except ExpectationError as failure:
            answers = failure.result
    output.deliver(answers.typed() if typed else answers, format, out, against)
