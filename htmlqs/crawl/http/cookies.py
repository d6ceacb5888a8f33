"""The cookies that sites set during a run. They are sent back as a browser would, and not kept."""

from http.client import HTTPResponse
from http.cookiejar import CookieJar, DefaultCookiePolicy
from urllib.request import Request


class Cookies:
    def __init__(self) -> None:
        # A cookie that names no domain goes to its own host alone, and not to those under it.
        own_host = DefaultCookiePolicy.DomainStrictNonDomain
        self._jar = CookieJar(DefaultCookiePolicy(strict_ns_domain=own_host))
        self._is_empty = True

    def learn(self, url: str, response: HTTPResponse) -> None:
        self._jar.extract_cookies(response, Request(url))
        self._is_empty = False

    def header(self, url: str, given: str) -> str:
        """The Cookie header for a URL. What a site sets replaces what was given under that name.

        Cookies of one name on different paths are all sent, that of the longest path first.
        """
        if self._is_empty:
            return given
        self._jar.add_cookie_header(request := Request(url))
        own = _pairs(request.get_header("Cookie", ""))
        names = {pair.partition("=")[0] for pair in own}
        return "; ".join([p for p in _pairs(given) if p.partition("=")[0] not in names] + own)


def _pairs(header: str) -> list[str]:
    return [pair for part in header.split(";") if (pair := part.strip())]
