"""Where a response sends a browser on to: by a 3xx status, or by a `Refresh` header."""

from contextlib import suppress
from html import escape

from htmlqs.crawl.addresses import WEB, without_user
from htmlqs.crawl.http.messages import Reply
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.readers.table import is_html
from htmlqs.repository.headers import REDIRECTS
from htmlqs.urls import normalise, refresh, without_fragment

_MAX_REDIRECTS = 20
#: A page that is shown for no more seconds than this is not there to be read.
_AT_ONCE = 1


class Astray(Unreadable):
    """Redirects lead nowhere."""


def next_hop(url: str, reply: Reply, earlier: list[tuple[int, str]]) -> tuple[int, str] | None:
    """The status and target of a redirect, or None for a final response."""
    if reply.status in REDIRECTS and "location" in reply.headers:
        status, target = reply.status, _target(url, reply.headers["location"])
    elif (found := _refresh(url, reply)) and found[0] <= _AT_ONCE:
        status, target = 302, found[1]
    else:
        return None
    if not target:
        raise Astray("it redirects to an address that is not valid")
    if not target.startswith(WEB):
        raise Astray("it redirects away from the web, and may not open a local file")
    # A page may be passed twice: the first visit can have set a cookie.
    if len(earlier) >= _MAX_REDIRECTS or [to for _, to in earlier].count(target) > 1:
        raise Astray("its redirects go round in a loop, or on too long")
    return status, target


def body_with_refresh(url: str, reply: Reply) -> bytes | None:
    """A page that moves on later is read, with the `meta` tag that means the same as its header."""
    body, found = reply.body, _refresh(url, reply)
    if not (body and found and is_html(reply.headers.get("content-type", ""), body)):
        return body
    tag = f'<meta http-equiv=refresh content="{found[0]:.0f}; url={escape(found[1])}">'
    encoding = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(body[:2], "ascii")
    return body + tag.encode(encoding)


def _refresh(url: str, reply: Reply) -> tuple[float, str] | None:
    """The seconds and the target of a `Refresh` header that leads to another page on the web."""
    if "refresh" not in reply.headers or reply.status // 100 != 2:
        return None
    seconds, reference = refresh(reply.headers["refresh"]) or (0, "")
    target = _target(url, reference)
    return (seconds, target) if target.startswith(WEB) and target != url else None


def _target(url: str, reference: str) -> str:
    with suppress(UnicodeError):  # Headers are read as Latin-1, but browsers take this as UTF-8.
        reference = reference.encode("latin-1").decode()
    return without_user(without_fragment(normalise(reference, url) or ""))
