"""HTTP's caching rules (RFC 9111): how long a stored response serves, and how to revalidate it.

Browsers guess a lifetime for a response that states none. That could give stale rows, so here such
a response is always checked with its server.
"""

from htmlqs.repository.headers import http_time, whole_number
from htmlqs.repository.records import Headers


def _directives(headers: dict[str, str]) -> dict[str, str]:
    control = headers.get("cache-control") or headers.get("pragma", "")
    pairs = [part.partition("=") for part in reversed(control.lower().split(","))]
    return {name.strip(): value.strip(' "') for name, _, value in pairs}


def expiry(headers: dict[str, str], now: float) -> float:
    """Until when a response can be reused without asking. `headers` are by lower-case name."""
    if "cache-control" not in headers and "expires" not in headers:
        return 0.0
    directives = _directives(headers)
    if "no-store" in directives or "no-cache" in directives or "*" in headers.get("vary", ""):
        return 0.0
    date = http_time(headers.get("date")) or now
    if "max-age" in directives:
        lifetime: float = whole_number(directives["max-age"]) or 0
    else:
        lifetime = (http_time(headers.get("expires")) or date) - date
    age = max(whole_number(headers.get("age")) or 0, now - date)
    return now + lifetime - age if lifetime > age else 0.0


def conditions(headers: dict[str, str]) -> dict[str, str]:
    """The request headers that ask whether a stored response is still good."""
    if "no-store" in _directives(headers):
        return {}
    if etag := headers.get("etag"):
        return {"If-None-Match": etag}
    # A page sent within the second of its last change may have changed again in that second.
    modified, date = http_time(headers.get("last-modified")), http_time(headers.get("date"))
    if modified is not None and modified != date:
        return {"If-Modified-Since": headers["last-modified"]}
    return {}


def updated(stored: Headers, confirmation: Headers) -> Headers:
    """A stored response's headers, after a 304."""
    new = [pair for pair in confirmation if not pair[0].lower().startswith("content-")]
    replaced = {name.lower() for name, _ in new} | {"age"}
    return [pair for pair in stored if pair[0].lower() not in replaced] + new
