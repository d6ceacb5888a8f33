"""URLs, resolved and normalised by the WHATWG rules."""

import re
from functools import lru_cache

from ada_url import join_url, normalize_url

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
_ANY_ROOT = "http://root/"


@lru_cache(maxsize=_CACHED)
def normalise(url: str) -> str | None:
    """The normal form of an absolute URL, or None if it is not one."""
    try:
        return str(normalize_url(url))
    except ValueError:
        return None


@lru_cache(maxsize=_CACHED)
def _join(base: str, reference: str) -> str | None:
    try:
        return str(join_url(base, reference))
    except ValueError:
        return normalise(reference)


@lru_cache(maxsize=1024)
def _query(query: str) -> str:
    """A query with its `?`, escaped as in any URL of the web."""
    if _is_plain_query(query):
        return "?" + query
    return (_join(_ANY_ROOT, "?" + query) or "").removeprefix(_ANY_ROOT)


@lru_cache(maxsize=8)
def _known_in(folder: str) -> dict[str, str]:
    """The URLs of the references that mean the same on every page of a folder."""
    return {}


def without_fragment(url: str) -> str:
    """The address of the page that a URL opens."""
    return url.partition("#")[0]


class Resolver:
    """Resolves the references of one page. The pages of a folder share their cached answers."""

    __slots__ = ("_folder", "_known", "_root", "base")

    def __init__(self, base: str, root: str | None = None) -> None:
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
                url = _join(self._folder, folders + slash or "./")
                url = url and url + name
            else:
                url = _join(self._folder, path)
            if url is None:
                return None
            if len(self._known) < _CACHED:
                self._known[path] = url
        return url + _query(query) if mark else url

    def _joined(self, reference: str) -> str | None:
        if self._root and _FROM_ROOT(reference):
            path = _join(_ANY_ROOT, reference)
            return path and self._root + path[len(_ANY_ROOT) - 1 :]
        return _join(
            self._folder if self._folder and _ANYWHERE(reference) else self.base, reference
        )


def resolve(reference: str, base: str, root: str | None = None) -> str | None:
    """A reference as an absolute URL. On a local page, `/` is `root`, the folder's `file:` URL."""
    return Resolver(base, root).resolve(reference)
