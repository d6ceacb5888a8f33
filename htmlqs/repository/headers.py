"""Reading response headers, and choosing those that are stored with a page."""

from collections.abc import Iterable
from functools import lru_cache

from htmlqs.repository.records import Headers

#: Secrets, and what describes a transfer and not the decoded body.
_NOT_KEPT = frozenset(
    {
        "authentication-info", "authorization", "connection", "content-encoding", "content-length",
        "cookie", "keep-alive", "proxy-authentication-info", "set-cookie", "set-cookie2",
        "transfer-encoding",
    }
)  # fmt: skip
REDIRECTS = (301, 302, 303, 307, 308)


def kept(headers: Iterable[tuple[str, str]]) -> Headers:
    return [pair for pair in headers if pair[0].lower() not in _NOT_KEPT]


def by_name(headers: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Values by lower-case name. Those of a repeated header are joined, as HTTP joins them."""
    found: dict[str, str] = {}
    for name, value in headers:
        name = name.lower()
        repeated = name in found and name not in ("content-type", "content-length", "location")
        found[name] = f"{found[name]}, {value}" if repeated else value
    return found


def is_private(headers: dict[str, str]) -> bool:
    """Does `Cache-Control` say that a response is for one user? `headers` are from `by_name`."""
    return "private" in map(str.strip, headers.get("cache-control", "").lower().split(","))


def varied_by(headers: dict[str, str]) -> list[str]:
    """The request headers that `Vary` names, of those that can differ for one stored variant."""
    named = set(map(str.strip, headers.get("vary", "").lower().split(",")))
    return [name for name in ("cookie", "from", "user-agent") if name in named]


@lru_cache(maxsize=64)  # The responses of one second have one Date.
def http_time(text: str | None) -> float | None:
    from email.utils import mktime_tz, parsedate_tz  # Slow to import, and only a fetch needs it.

    try:
        parts = parsedate_tz(text) if text else None
        return mktime_tz(parts) if parts and parts[0] < 9999 else None
    except (ValueError, OverflowError):
        return None


def whole_number(text: str | None) -> int | None:
    text = (text or "").strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else None
