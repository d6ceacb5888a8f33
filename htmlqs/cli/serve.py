"""`htmlqs serve`."""

from typing import TYPE_CHECKING, Annotated

import typer

from htmlqs.cli import options, output

if TYPE_CHECKING:
    from htmlqs.api.calls import Connection

Sources = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[SOURCE]...",
        help="URLs, files, folders or WARC files. With none, the pages of the repository.",
    ),
]
Port = Annotated[
    int,
    typer.Option(
        metavar="N", min=0, max=65535, show_default=False, help="Default: any that is free."
    ),
]
Open = Annotated[bool, typer.Option("--open", help="Open the page in your browser.")]


# A click or a proof runs a query again, and so would send its forms again.
@options.opens_pages(without=("base", "allow_post"))
def command(db: "Connection", sources: Sources = None, port: Port = 0, open: Open = False) -> None:
    """Build queries by pointing at pages, in a browser.

    It listens on loopback, and prints an address that holds a new token. Ctrl-C stops it.
    """
    from htmlqs.web import Server

    with Server(db, sources or (), port) as server:
        output.say(server.url)
        output.finish(["open that address in a browser; Ctrl-C stops the server"])
        if open:
            import threading
            import webbrowser

            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.run()
