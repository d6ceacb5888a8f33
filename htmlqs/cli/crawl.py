"""`htmlqs crawl`."""

from typing import TYPE_CHECKING

from htmlqs.cli import options, output

if TYPE_CHECKING:
    from htmlqs.api.calls import Connection


@options.opens_pages()
def command(db: "Connection", sources: options.Sources) -> None:
    """Store a site's pages in the repository.

    It follows links on the sites named. Run it again to resume, or to refresh what has changed.
    """
    with output.progress() as progress:
        summary = db.crawl(*sources, progress=progress, partial=True)
    output.finish([*summary.notes, str(summary)], summary.unknown)
