"""The cookies that sites set during a run. They are sent back as a browser would, and not kept."""

from http.cookiejar import DefaultCookiePolicy
from typing import Any

from requests import PreparedRequest
from requests.cookies import RequestsCookieJar, extract_cookies_to_jar, get_cookie_header


class Cookies:
    def __init__(self) -> None:
        # A cookie that names no domain goes to its own host alone, and not to those under it.
        own_host = DefaultCookiePolicy.DomainStrictNonDomain
        self._jar = RequestsCookieJar(DefaultCookiePolicy(strict_ns_domain=own_host))
        self._is_empty = True

    def learn(self, url: str, response: Any) -> None:
        extract_cookies_to_jar(self._jar, prepared(url), response)
        self._is_empty = False

    def header(self, url: str, given: str) -> str:
        """The Cookie header for a URL. What a site sets replaces what was given under that name.

        Cookies of one name on different paths are all sent, that of the longest path first.
        """
        if self._is_empty:
            return given
        own = _pairs(get_cookie_header(self._jar, prepared(url)) or "")
        names = {pair.partition("=")[0] for pair in own}
        return "; ".join([p for p in _pairs(given) if p.partition("=")[0] not in names] + own)


def prepared(url: str) -> PreparedRequest:
    """The least that requests takes for a request to a URL."""
    request = PreparedRequest()
    request.url = url
    request.prepare_headers({})
    return request


def _pairs(header: str) -> list[str]:
    return [pair for part in header.split(";") if (pair := part.strip())]
