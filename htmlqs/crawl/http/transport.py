"""One HTTP request and its response: the headers sent, and a body that is whole or an error."""

import time
from http.client import HTTPException, HTTPResponse
from typing import NamedTuple

from htmlqs.crawl.addresses import origin_of, without_user
from htmlqs.crawl.http.connections import Connections
from htmlqs.crawl.http.cookies import Cookies
from htmlqs.crawl.http.messages import Post
from htmlqs.crawl.options import Options
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.readers.sniffing import HEAD_BYTES
from htmlqs.readers.table import by_type, may_be_readable, reader_for
from htmlqs.repository.codings import Undecodable, Unfinished, decoded, decoded_start
from htmlqs.repository.headers import by_name
from htmlqs.repository.records import MAX_PAGE_BYTES, TOO_LARGE, Headers

PRODUCT = "htmlqs"
_HEADERS = {
    "User-Agent": f"{PRODUCT}/0.1",
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
    "Accept-Encoding": "gzip",
}
_CHUNK = 2**16
#: An unwanted body up to this size is read past, which costs less than a new connection.
_SMALL = 2**14


class TimedOut(Unreadable):
    """The deadline passed."""


class CutOff(Unreadable):
    """The response ended early, so another try may do better."""


class _Overlong(Exception):
    """More of a body came than its Content-Length promised."""


class Ask(NamedTuple):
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
    status: int
    lines: Headers
    #: The same headers, by lower-case name.
    headers: dict[str, str]
    body: bytes | None
    private: bool
    #: The Cookie header that was sent, with those that the site had set.
    cookies: str


class Transport:
    def __init__(self, options: Options) -> None:
        self._seconds = options.timeout
        self._connections = Connections(options.proxy)
        # What a server sets in answer to credentials is kept apart, and goes only where they go.
        self._jars = {False: Cookies(), True: Cookies()}

    def close(self) -> None:
        self._connections.close()

    def send(self, ask: Ask) -> Reply:
        """Failures are told in words of our own, since a library's may quote a password."""
        try:
            try:
                return self._exchange(ask, trust_length=True)
            except _Overlong:
                if ask.post:
                    raise Unreadable("the response is longer than its Content-Length") from None
                return self._exchange(ask, trust_length=False)
        except TimeoutError:
            limit = f"{self._seconds:g} s (--timeout)"
            raise TimedOut(f"no whole response came within {limit}") from None
        except (HTTPException, OSError, Unfinished):
            raise CutOff("the response was cut off") from None
        except Undecodable as error:
            raise Unreadable(str(error)) from None
        except ValueError:
            raise Unreadable("the request or its response is not valid HTTP") from None

    def _exchange(self, ask: Ask, trust_length: bool) -> Reply:
        """Without `trust_length`, the server is asked to end the body by closing."""
        url = without_user(ask.url)
        origin = origin_of(url)
        headers = _HEADERS | ask.headers
        method, sent = ("POST", ask.post.body) if ask.post else ("GET", None)
        if ask.post and ask.post.content_type:
            headers["Content-Type"] = ask.post.content_type
        jar = self._jars[ask.personal]
        if cookies := jar.header(url, headers.get("Cookie", "")):
            headers["Cookie"] = cookies
        if not trust_length:
            headers["Connection"] = "close"
        deadline = time.monotonic() + self._seconds
        connection = self._connections.take(origin, ask.may_be_private, deadline)
        try:
            response = connection.request(method, url[len(origin) :], headers, sent)
            lines = [(name, _unfolded(value)) for name, value in response.getheaders()]
            found = by_name(lines)
            if "set-cookie" in found:
                jar.learn(url, response)
            if not trust_length and response.status == 200:
                response.length, response.will_close = None, True
            body = _read(response, found, ask)
            if response.isclosed() and not connection.finish(response) and body is not None:
                raise _Overlong
        finally:
            self._connections.give_back(connection)
        body = body and decoded(body, found.get("content-encoding", ""))
        return Reply(response.status, lines, found, body, connection.private, cookies)


def _unfolded(value: str) -> str:
    return " ".join(value.split()) if "\n" in value else value


def _read(response: HTTPResponse, headers: dict[str, str], ask: Ask) -> bytes | None:
    """The body as it was sent, or None if it is not wanted."""
    content_type = headers.get("content-type", "")
    raw, length = ask.raw, response.length
    if response.status // 100 != 2 or not (raw or may_be_readable(content_type)):
        if length is not None and length <= _SMALL:
            response.read(_SMALL)
        return None
    head = b""
    if not (raw or by_type(content_type)):
        head = response.read(HEAD_BYTES)
        start = decoded_start(head, headers.get("content-encoding", ""))
        if start and not reader_for(content_type, ask.url, start):
            return None
    if (length or 0) > MAX_PAGE_BYTES:
        raise Unreadable(TOO_LARGE)
    parts, size = [head], len(head)
    while part := response.read(_CHUNK):
        parts.append(part)
        if (size := size + len(part)) > MAX_PAGE_BYTES:
            raise Unreadable(TOO_LARGE)
    unframed = length is None and not response.chunked
    if size < (length or 0) or (unframed and not size and not raw):
        raise HTTPException
    return b"".join(parts)
