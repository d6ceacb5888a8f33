"""Which local files the browser may name: the files served, and those in the folders served.

A refusal must not show whether a file exists, so a name is judged by its spelling before the disk
is looked at.
"""

import os
from collections.abc import Sequence
from urllib.parse import unquote_to_bytes

from htmlqs.crawl.addresses import WEB, file_url, folder_url, locate, path_of, without_fragment
from htmlqs.errors import UsageError
from htmlqs.repository import Repository


class Outside(UsageError):
    """The same refusal, whether or not anything is there."""

    def __init__(self, written: str) -> None:
        super().__init__(
            f"{written} is outside the sources being served; "
            "to read it, name it or its folder when you start `htmlqs serve`"
        )
        self.written = written


class Confinement:
    """The files and folders named as sources; with no sources, the repository's own pages."""

    def __init__(self, urls: Sequence[str], repository: Repository) -> None:
        paths = [path_of(url) for url in urls if not url.startswith(WEB)]
        self._folders = [os.path.join(path, "") for path in paths if os.path.isdir(path)]
        self._files = {path for path in paths if not os.path.isdir(path)}
        self._repository = None if urls else repository

    def url(self, written: str) -> str:
        """The URL of what a user wrote. A file that is not served is refused."""
        # By spelling first: `locate` looks at the disk, and its answer shows what is there.
        if (spelt := _spelt(written)) is not None:
            readings = {spelt, spelt.rpartition("#")[0] or spelt}
            inside = [path for path in readings if self._folder_of(path) is not None]
            if not inside or not all(map(self.leads_inside, inside)):
                raise Outside(written)
        url = locate(written)
        if not url.startswith(WEB) and not self.leads_inside(path_of(url)):
            raise Outside(written)
        return url

    def root(self, url: str) -> str | None:
        """The URL of the served folder that a permitted file lies in, if it lies in one."""
        folder = None if url.startswith(WEB) else self._folder_of(path_of(url))
        return folder_url(folder) if folder else None

    def _folder_of(self, path: str) -> str | None:
        """The outermost folder for a path, empty for a file named by itself, or else None."""
        around = [each for each in self._folders if os.path.join(path, "").startswith(each)]
        if around:
            return min(around, key=len)
        if path in self._files:
            return ""
        if self._repository and (stored := self._repository.copies(file_url(path)).get("")):
            root = stored.record.root
            return path_of(root) if root else os.path.dirname(path)
        return None

    def leads_inside(self, path: str) -> bool:
        """A page's links may open its folder, so that must be inside too, and not just the page."""
        if path in self._files:
            return True
        if not (folder := self._folder_of(path)):
            return False
        real = tuple(_real(each) for each in (folder, *self._folders))
        steps = [path]
        while len(parent := os.path.dirname(steps[-1].rstrip(os.sep))) >= len(folder):
            if parent == steps[-1]:
                break
            steps.append(parent)
        return all(_real(step).startswith(real) for step in steps)


def _real(path: str) -> str:
    return os.path.join(os.path.realpath(path), "")


def _spelt(written: str) -> str | None:
    """The path that a text spells, with no look at the disk. None for any other kind of URL."""
    if not written or "\0" in written:
        return None  # `locate` refuses it.
    start = written.lstrip().lower()
    if start.startswith("file:"):
        quoted = without_fragment(locate(written))[len("file://") :]
        path = os.fsdecode(unquote_to_bytes(quoted))
        if "\0" in path:
            raise Outside(written)
        return os.path.normpath(path)
    if start.startswith(("http:", "https:")):
        return None
    return os.path.abspath(os.path.expanduser(written))
