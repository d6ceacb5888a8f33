"""URLs, resolved and normalised by the WHATWG rules, so that one page has one address.

>>> normalise("../Fares?to=Calais#adult", "HTTP://Ferry.test:80/a/b")
'http://ferry.test/Fares?to=Calais#adult'
"""

import re
from functools import lru_cache

_CACHED = 16384
# A file name, a fragment and a query that the rules leave as they are.
_is_plain_fragment = re.compile(r"[!#-;=?-_a-~]*").fullmatch
_is_plain_name = re.compile(r"[\w-][\w.-]*", re.ASCII).fullmatch
_is_plain_query = re.compile(r"[!$-&(-;=?-~]*").fullmatch
# References that need only their base's folder: relative paths; and all that start at a host.
_PATH = re.compile(r"[\w.][^:]*").fullmatch
_ANYWHERE = re.compile(r"/|https?://").match
_FROM_ROOT = re.compile(r"[\0- ]*/(?![/\\])").match
_FOLDER = re.compile(r"(?:https?|file)://[^?#]*/")
_BLANK = frozenset(map(chr, range(33)))
# Most links on a modern page are absolute, and already as the rules would write them.
_is_normal = re.compile(
    r"https?://(?:[a-z0-9-]++\.)++[a-z]++(?:/(?!\.)[\w.,~+=@-]*+)++(?:\?[\w.,~+=@&%/:-]*+)?",
    re.ASCII,
).fullmatch
_ANY_ROOT = "http://root/"
_WEB_QUERY = r"(?i)((?:\s*(?:https?|file):|(?!\s*[a-z][a-z0-9+.-]*:))[^?#]*\?)([^#]*)"
_REFRESH = r"""(?isa)\s*(?=[\d.])(\d*+)[\d.]*[\s;,]+(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.+))"""


@lru_cache(maxsize=_CACHED)
def normalise(reference: str, base: str | None = None) -> str | None:
    """A reference as an absolute URL in its normal form, or None if it is not a valid one."""
    from ada_url import join_url, normalize_url

    try:
        return str(join_url(base, reference) if base else normalize_url(reference))
    except ValueError:
        return normalise(reference) if base else None


def refresh(content: str) -> tuple[float, str] | None:
    """The seconds and the reference in a `Refresh` header or its `meta` twin, if it has both."""
    found = re.match(_REFRESH, content)
    target = (found[2] or found[3] or found[4] or "").strip() if found else ""
    return (float(found[1] or 0), target) if found and target.strip(";,") else None


def _with_query_in(encoding: str, reference: str) -> str:
    """A browser sends the query of a link in its page's encoding, and only the path in UTF-8."""
    from urllib.parse import quote

    found = re.match(_WEB_QUERY, reference)
    if not found:
        return reference

    def escaped(run: re.Match[str]) -> str:
        return quote(run[0].encode(encoding, "xmlcharrefreplace"), "!$()*+,/:=?@[\\]^`{|}")

    return found[1] + re.sub(r"[^\0-\x7f]+", escaped, found[2]) + reference[found.end() :]


@lru_cache(maxsize=1024)
def _query(query: str) -> str:
    """A query with its `?`, escaped as in any URL of the web."""
    if _is_plain_query(query):
        return "?" + query
    return (normalise("?" + query, _ANY_ROOT) or "").removeprefix(_ANY_ROOT)


@lru_cache(maxsize=8)
def _known_in(folder: str) -> dict[str, str]:
    """The URLs of the references that mean the same on every page of a folder."""
    return {}


def without_fragment(url: str) -> str:
    """The address of the page that a URL opens."""
    return url.partition("#")[0]


class Resolver:
    """Resolves the references of one page. The pages of a folder share their cached answers.

    On a local page, `/` is `root`, a folder's `file:` URL. `encoding` is the page's own, under
    Python's name for it.
    """

    __slots__ = ("_encoding", "_folder", "_known", "_root", "base")

    def __init__(self, base: str, root: str | None = None, encoding: str = "utf-8") -> None:
        self._encoding = None if encoding.startswith("utf") else encoding
        self.base = without_fragment(normalise(base) or base)
        folder = _FOLDER.match(self.base)
        self._folder = folder[0] if folder else ""
        self._known = _known_in(self._folder)
        self._root = root.rstrip("/") if root and self.base.startswith("file:") else None

    def resolve(self, reference: str) -> str | None:
        """The absolute URL, or None if the reference is not a valid one."""
        known = self._known
        if reference in known:
            return known[reference]
        if _is_normal(reference) and "xn--" not in reference:
            return reference
        if self._encoding and not reference.isascii():
            reference = _with_query_in(self._encoding, reference)
        head, mark, fragment = reference.partition("#")
        if not mark:
            return self._without_fragment(head)
        if not _is_plain_fragment(fragment) or head[-1:] in _BLANK:
            return self._joined(reference)
        url = known.get(head) or self._without_fragment(head) if head else self.base
        return url and f"{url}#{fragment}"

    def _without_fragment(self, reference: str) -> str | None:
        if not reference:
            return self.base
        path, mark, query = reference.partition("?")
        url = self._known.get(path)
        if url is None:
            if not (self._folder and _PATH(path)) or path[-1] in _BLANK:
                return self._joined(reference)
            folders, slash, name = path.rpartition("/")
            if _is_plain_name(name):
                url = normalise(folders + slash or "./", self._folder)
                url = url and url + name
            else:
                url = normalise(path, self._folder)
            if url is None:
                return None
            if len(self._known) < _CACHED:
                self._known[path] = url
        return url + _query(query) if mark else url

    def _joined(self, reference: str) -> str | None:
        if self._root and _FROM_ROOT(reference):
            path = normalise(reference, _ANY_ROOT)
            return path and self._root + path[len(_ANY_ROOT) - 1 :]
        from_folder = self._folder and _ANYWHERE(reference)
        return normalise(reference, self._folder if from_folder else self.base)


def resolve(reference: str, base: str, root: str | None = None) -> str | None:
    """A reference as an absolute URL. On a local page, `/` is `root`, the folder's `file:` URL."""
    return Resolver(base, root).resolve(reference)
