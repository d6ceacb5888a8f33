"""Headers, cookies and passwords, each tied to the site that it was given for.

A link or a redirect cannot carry them to another site. Pages fetched with them are stored under a
salted digest of them, so only a run that gives the same ones is served those copies.
"""

import re
from collections.abc import Iterable, Sequence

from htmlqs.crawl.addresses import WEB, locate, origin_of
from htmlqs.crawl.options import Options
from htmlqs.errors import UsageError
from htmlqs.repository import Repository
from htmlqs.repository.records import PERSONAL

_HEADER = r"([\w!#$%&'*+.^`|~-]+)\s*:\s*([^\0\r\n]*)"
_COOKIE = r"[^\0\r\n=]+=[^\0\r\n]*"
#: These say nothing secret, and so can go to every site named.
_HARMLESS = ("Accept", "Accept-Language", "From", "User-Agent")
#: These only say who is asking: a page fetched with them is still the plain copy.
_COURTESIES = ("From", "User-Agent")


class Credentials:
    """What to send to each origin. No message here repeats a value."""

    def __init__(
        self, repository: Repository, sources: Sequence[str], named: Sequence[str], options: Options
    ) -> None:
        self._repository = repository
        self._headers: dict[str, dict[str, str]] = {}
        self._variants: dict[str, str] = {}
        self._offline = options.offline
        for written in _on_the_web([*sources, *named]):
            if "@" in written:
                self._add_password(written)
        if options.headers or options.cookies:
            urls = _on_the_web(sources) or _on_the_web(named)
            origins = {origin_of(locate(url)) for url in urls}
            everywhere = origins | {origin_of(locate(url)) for url in _on_the_web(named)}
            for line in options.headers:
                self._add_header(line, origins, everywhere)
            for line in options.cookies:
                self._add_cookie(line, origins, everywhere)

    def headers(self, url: str, personal: bool = True) -> dict[str, str]:
        """Those given for the URL's origin. They pass from http to https, and never back."""
        if not self._headers:
            return {}
        origin = origin_of(url)
        found = self._headers.get(origin)
        if found is None and origin.startswith("https:"):
            found = self._headers.get("http" + origin[5:])
        return {n: v for n, v in (found or {}).items() if personal or n in _COURTESIES}

    def variant(self, url: str) -> str:
        """The variant of the copies that these credentials fetch, from which none can be read."""
        headers = [pair for pair in self.headers(url).items() if pair[0] not in _COURTESIES]
        return self._digest(repr(sorted(headers))) if headers else ""

    def variant_of_all(self) -> str:
        """The same, for a page that is put together from any of the sites."""
        variants = [(origin, self.variant(origin + "/")) for origin in sorted(self._headers)]
        personal = [pair for pair in variants if pair[1]]
        return self._digest(repr(personal)) if personal else ""

    def _digest(self, secret: str) -> str:
        if secret not in self._variants:
            from hashlib import pbkdf2_hmac

            digest = pbkdf2_hmac("sha256", secret.encode(), self._repository.setting("salt"), 10**5)
            self._variants[secret] = PERSONAL + digest.hex()[:32]
        return self._variants[secret]

    def _add_password(self, written: str) -> None:
        from base64 import b64encode
        from urllib.parse import unquote_to_bytes

        from htmlqs.urls import normalise

        url = locate(written)
        user, at, _ = (normalise(written) or url).split("/")[2].rpartition("@")
        if at:
            token = b64encode(unquote_to_bytes(user if ":" in user else user + ":")).decode()
            self._add([origin_of(url)], "Authorization", f"Basic {token}")

    def _add_header(self, line: str, origins: set[str], everywhere: set[str]) -> None:
        chosen, line = _addressed(line, everywhere, self._offline)
        if not (found := re.fullmatch(_HEADER, line, re.ASCII)):
            raise UsageError("a header must be one line of the form 'Name: value'")
        name = found[1].title()
        if not chosen and name in _HARMLESS:
            chosen = everywhere
        self._add(chosen or _one_site(origins, f"{name}: …"), name, found[2])

    def _add_cookie(self, line: str, origins: set[str], everywhere: set[str]) -> None:
        chosen, line = _addressed(line, everywhere, self._offline)
        if not re.fullmatch(_COOKIE, line):
            raise UsageError("a cookie must be one line of the form 'name=value'")
        self._add(chosen or _one_site(origins, "name=…"), "Cookie", line)

    def _add(self, origins: Iterable[str], name: str, value: str) -> None:
        value = value.encode(errors="surrogateescape").decode("latin-1")  # Sent as UTF-8.
        for origin in origins:
            headers = self._headers.setdefault(origin, {})
            more = name == "Cookie" and name in headers
            headers[name] = f"{headers[name]}; {value}" if more else value


def _on_the_web(written: Iterable[str]) -> list[str]:
    return [url for url in written if url.lstrip()[:8].lower().startswith(WEB)]


def _addressed(line: str, named: set[str], offline: bool) -> tuple[set[str], str]:
    """The origins that a leading `@host` picks, and the rest.

    An unnamed host is taken as https alone, unless the run is `offline` and so sends nothing.
    """
    line = line.strip()
    if not line.startswith("@"):
        return set(), line
    host, _, rest = line[1:].partition(" ")
    if "//" in host:
        return {origin_of(locate(host))}, rest.strip()
    secure, plain = (origin_of(locate(scheme + host)) for scheme in reversed(WEB))
    return {secure} | ({plain} if offline or plain in named else set()), rest.strip()


def _one_site(origins: set[str], example: str) -> set[str]:
    hosts = sorted({origin.partition("//")[2] for origin in origins})
    if len(hosts) == 1:
        return origins
    problem = "several sites are named" if hosts else "no web site is named"
    raise UsageError(
        f"{problem}, so say which one a header or cookie is for: "
        f"'@{hosts[0] if hosts else 'ferry.test'} {example}'"
    )
