"""What comes of opening a page: its facts, or the reason why it could not be read.

"Not there" and "could not be read" are kept apart. A 404 is a fact that a query can use. A timeout
makes the page unknown, so that a negation does not take it for a no.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from htmlqs.errors import HtmlqsError
from htmlqs.repository.records import Inventory, Record, Stored

if TYPE_CHECKING:
    from htmlqs.readers.html.style.kept import Sheets


class Opened(NamedTuple):
    """A settled page.

    It is `read` (a 404 or a PDF too, with no facts), `unknown` for the `reason` given, or
    `outside` what a recursive rule may open.
    """

    url: str
    state: Literal["read", "unknown", "outside"]
    #: As much of the model as the view can see, as a Prolog term.
    facts: str = "[]"
    final_url: str = ""
    status: int | None = None
    #: The media type, such as `text/html`.
    type: str = ""
    size: int | None = None
    #: In ISO 8601, UTC.
    modified: str | None = None
    title: str = ""
    reason: str = ""
    #: The distinct targets of its links. Only a crawl is sure to be given them.
    links: Sequence[str] = ()
    #: The address by which the run first read this same page, if that was another.
    same_as: str = ""
    #: The replies to the view's calls of markup functions, as a Prolog list.
    answers: str = "[]"


class Inventoried(NamedTuple):
    """A page's inventory is that of a `stored` copy, or is `held` for the run, or there is none."""

    record: Record
    stored: Stored | None = None
    held: Inventory | None = None

    @property
    def has_content(self) -> bool:
        """False for a page that is not there, and for a picture or a PDF."""
        return bool(self.stored or self.held)


class Content(NamedTuple):
    """A page's bytes, and what `convert` needs beside them."""

    body: bytes
    final_url: str
    content_type: str
    root: str | None
    #: The style sheets that it links to, by URL.
    sheets: "Sheets" = {}  # noqa: RUF012


class Unreadable(HtmlqsError):
    """A page could not be read. The message is the reason, and does not repeat the URL."""

    def __init__(self, reason: str, http_status: int | None = None) -> None:
        super().__init__(reason)
        self.http_status = http_status


class Unusable(Unreadable):
    """There is nothing there to read at all, which ends a run that names no other page."""


class Refused(Unreadable):
    """A safety guard, or robots.txt, kept the page from being opened."""


class LedOutside(Exception):
    """A redirect leads where a recursive rule may not go."""


def check_status(status: int) -> None:
    """A page that is not there is a fact. One that the server fails or declines to give is not."""
    if status == 206 or not (status // 100 == 2 or status in (404, 410)):
        raise Unreadable(f"the server answered with status {status}", status)
