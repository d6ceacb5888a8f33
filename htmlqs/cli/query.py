"""`htmlqs query`."""

from typing import TYPE_CHECKING

from htmlqs.cli import options, output

if TYPE_CHECKING:
    from htmlqs.api import Connection


@options.opens_pages(without=("sitemaps",))
def command(
    db: "Connection",
    words: options.TextAndSources = None,
    file: options.File = None,
    settings: options.Set = None,
    show: options.Show = None,
    format: options.Format = None,
    out: options.Out = None,
    consult: options.Consult = None,
) -> None:
    """Answer an HTML-QL query.

    \b
    htmlqs query '{*{Route=>$R, Fare=>$F}}' fares.html
    htmlqs query -f ports.hql https://ferry.test/ --format csv
    """
    text, origin, sources = options.query_and_sources(words, file)
    output.check_destination(format, out)
    with output.progress() as progress:
        answers = db.query(
            text,
            *sources,
            params=options.parameters(settings),
            show=show or (),
            consult=consult or (),
            origin=origin,
            progress=progress,
            partial=True,
        )
    output.deliver(answers, format, out)
