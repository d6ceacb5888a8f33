"""Pages stay loaded between queries, for as long as no file behind them changes."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress

from htmlqs.crawl.addresses import file_url, locate, path_of
from htmlqs.crawl.sources import files
from htmlqs.engine import Session
from htmlqs.errors import HtmlqsError

_MISSING = "missing"


class Freshness:
    def __init__(self, session: Session) -> None:
        self._session = session
        #: The stamp of each file or folder that was read, by path. An empty one matches nothing.
        self._stamps: dict[str, str] = {}
        self._listing: list[str] = []
        self._urls: set[str] = set()
        self._in_doubt = False
        self._checked = time.time()

    def doubt(self) -> None:
        """Load the pages anew before the next query."""
        self._in_doubt = True

    def check(self) -> None:
        """Before a query: unload the pages if a file has changed, come or gone."""
        self.note()
        self._checked = time.time()
        listing = list(self._listed())
        changed = any(_stamp(path) != stamp for path, stamp in self._stamps.items())
        if self._in_doubt or changed or listing != self._listing:
            self._session.unload()
            self._stamps, self._urls, self._listing, self._in_doubt = {}, set(), listing, False

    def note(self) -> None:
        """After a query: note the files that it read."""
        for url in self._session.loaded().keys() - self._urls:
            self._urls.add(url)
            if url.startswith("file:///"):
                self._note(path_of(url))

    def _note(self, path: str) -> None:
        self._stamps[path] = _stamp(path, before=self._checked)
        if os.path.isdir(path):
            with suppress(HtmlqsError):
                self._note(files.index_of(path))

    def _listed(self) -> Iterator[str]:
        """The pages of each source that is a folder, and the stamp of each that is a file."""
        for url in map(locate, self._session.sources):
            if url.startswith("file:///"):
                path = path_of(url)
                if os.path.isdir(path):
                    yield from (page for page, _ in files.pages_under(path, file_url(path)))
                else:
                    yield _stamp(path)


def _stamp(path: str, before: float | None = None) -> str:
    """With `before`, a file that may have changed since that time has no stamp."""
    with suppress(OSError, ValueError):
        status = os.stat(path)
        tick = 0.02 if status.st_ctime_ns % 10**9 else 2.0
        return "" if before is not None and status.st_ctime > before - tick else files.stamp(status)
    return _MISSING
