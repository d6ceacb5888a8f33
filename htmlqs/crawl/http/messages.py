"""What is asked of the fetcher and the browser, and the copies of pages that come of it."""

from collections.abc import Callable
from typing import NamedTuple

from htmlqs.repository.records import Exchange, Headers, Record, Stored

#: Our name, in User-Agent and in robots.txt.
PRODUCT = "htmlqs"
FORBIDDEN = "robots.txt forbids it"


class Post(NamedTuple):
    content_type: str
    body: bytes
    #: The URL of the page that sends it.
    page: str


class Request(NamedTuple):
    url: str
    #: Whether the first address may be loopback or private.
    may_be_private: bool
    #: The stored copy, which the server is asked to confirm, and its headers.
    stored: Stored | None = None
    exchange: Exchange | None = None
    #: If given, a redirect is followed only where this allows.
    follows: Callable[[str], bool] | None = None
    #: Download the body whatever its type.
    raw: bool = False
    #: What to send by POST. Without it the request is a GET.
    post: Post | None = None
    #: Those that a page's script gave. They go to the URL's own origin alone.
    headers: tuple[tuple[str, str], ...] = ()


class Response(NamedTuple):
    record: Record
    exchange: Exchange
    #: None unless it was a success, and wanted.
    body: bytes | None
    #: The server confirmed the stored copy.
    unchanged: bool = False
    #: Whether a cookie that a server had set went with the request, or with one of its redirects.
    cookies_sent: bool = False
    #: The names of the cookies that it and its redirects set.
    cookies_set: tuple[str, ...] = ()


class Ask(NamedTuple):
    """One HTTP request. A `Request` takes several if it is redirected."""

    url: str
    headers: dict[str, str]
    #: Whether the headers hold credentials.
    personal: bool
    may_be_private: bool
    #: Only the body of a success is read, and unless `raw` only one that a reader takes.
    raw: bool
    #: The seconds that robots.txt asks for between requests.
    delay: float
    post: Post | None


class Reply(NamedTuple):
    """The response to an `Ask`."""

    status: int
    lines: Headers
    #: The same headers, by lower-case name.
    headers: dict[str, str]
    body: bytes | None
    private: bool
    #: The Cookie header that was sent, with those that the site had set.
    cookies: str


class Render(NamedTuple):
    """Asks the browser to run a page's scripts. It gives a `Response`, whose exchange is empty."""

    record: Record
    body: bytes
