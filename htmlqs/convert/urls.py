"""URLs, resolved and normalised by the WHATWG rules."""

import re
from functools import lru_cache

from ada_url import join_url, normalize_url

# A fragment that the rules leave as it is, and a reference that needs only its base's folder.
_PLAIN_FRAGMENT = re.compile(r"[!#-;=?-_a-~]*").fullmatch
_PATH = re.compile(r"[\w.][^:]*").fullmatch
_FOLDER = re.compile(r"(?:https?|file)://[^?#]*/")
_CACHED = 16384
_SPACE = "".join(map(chr, range(33)))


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
        self._folder = folder[0] if folder else self.base
        self._known = _known_in(self._folder)
        self._root = root.rstrip("/") if root and self.base.startswith("file:") else None

    def resolve(self, reference: str) -> str | None:
        """The absolute URL, or None if the reference is not a valid one."""
        if url := self._known.get(reference):
            return url
        head, mark, fragment = reference.partition("#")
        if mark and not (_PLAIN_FRAGMENT(fragment) and head[-1:] not in (" ", "\t", "\n")):
            head, mark, fragment = reference, "", ""
        if not head:
            url = self.base
        elif _PATH(head):
            url = _join(self._folder, head)
            if url and len(self._known) < _CACHED:
                self._known[reference] = url = f"{url}{mark}{fragment}"
                return url
        elif self._root and re.match(r"/(?![/\\])", head.lstrip(_SPACE)):
            path = _join("http://root/", head)
            url = path and self._root + path.removeprefix("http://root")
        else:
            url = _join(self.base, head)
        return f"{url}#{fragment}" if mark and url else url


def resolve(reference: str, base: str, root: str | None = None) -> str | None:
    """A reference as an absolute URL. On a local page, `/` is `root`, the folder's `file:` URL."""
    return Resolver(base, root).resolve(reference)
