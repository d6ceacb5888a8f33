"""The HTTP server. It listens on loopback only, and stops its runs when it closes."""

import logging
import secrets
import socket
from collections.abc import Sequence
from typing import Self

from waitress.server import create_server

from htmlqs.api.calls import Connection
from htmlqs.errors import HtmlqsError
from htmlqs.web.app import make_app
from htmlqs.web.guard import LONGEST_REQUEST
from htmlqs.web.results.runs import Runs
from htmlqs.web.sources.listing import Listing
from htmlqs.web.sources.served import Served

_HOST = "127.0.0.1"


class Server:
    """Listens once made. Its `url` holds a new token, without which nothing is answered."""

    def __init__(self, db: Connection, sources: Sequence[str] = (), port: int = 0) -> None:
        served = Served(db, sources)
        try:
            listener = socket.create_server((_HOST, port))
        except OSError as error:
            raise HtmlqsError(f"cannot listen on port {port}: {error.strerror}") from None
        token, port = secrets.token_urlsafe(24), listener.getsockname()[1]
        self.url = f"http://{_HOST}:{port}/{token}/"
        self._listing = Listing(served)
        self._runs = Runs(served)
        # A page of thumbnails queues requests as a matter of course.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            make_app(served, self._listing, self._runs, token, port),
            sockets=[listener],
            threads=16,
            channel_request_lookahead=1,  # So that a request can see that its browser has left.
            ident="htmlqs",
            max_request_body_size=LONGEST_REQUEST,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._listing.close()
        self._runs.close()
        self._server.close()

    def run(self) -> None:
        """Answer requests until Ctrl-C."""
        self._server.run()
