"""`htmlqs wql`."""

from typing import TYPE_CHECKING

from htmlqs.cli import options, output
from htmlqs.errors import UsageError

if TYPE_CHECKING:
    from htmlqs.api.calls import Connection


@options.opens_pages(without=("sitemaps", "depth", "allow", "anywhere"))
def command(
    db: "Connection",
    words: options.TextAndSources = None,
    file: options.File = None,
    settings: options.Set = None,
    format: options.Format = None,
    out: options.Out = None,
    typed: options.Typed = False,
    since: options.Since = None,
    key: options.Key = None,
    update: options.Update = False,
    download: options.Download = None,
) -> None:
    """Answer a WQL query.

    \b
    htmlqs wql 'Select D.Title From WebDB Where D.Keyword mentions "night"' site/
    htmlqs wql -f popular.wql --format csv
    """
    if not words and not file:
        raise UsageError("give a query, such as 'Select D.URL, D.Title From WebDB', or -f FILE")
    text, origin, sources = options.query_and_sources(words, file)
    output.check_destination(format, out)
    against = output.Since.checked(since, key, update)
    with output.progress() as progress:
        answers = db.wql(
            text,
            *sources,
            params=options.parameters(settings),
            origin=origin,
            progress=progress,
            partial=True,
            download=download,
        )
    output.deliver(answers.typed() if typed else answers, format, out, against)
