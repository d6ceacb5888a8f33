"""Local files: finding pages in a folder, telling when one has changed, and reading it."""

import os
import re
import time
from collections.abc import Callable, Iterator
from typing import BinaryIO

from htmlqs.crawl.addresses import escaped
from htmlqs.crawl.outcomes import Unreadable, Unusable
from htmlqs.readers.sniffing import HEAD_BYTES, opening
from htmlqs.readers.table import HTML, by_name, by_opening
from htmlqs.repository.records import MAX_PAGE_BYTES, TOO_LARGE

#: Names under which mirrors of a site save pages: no ending, a script's ending, or a query.
_PERHAPS_A_PAGE = re.compile(r"^[^.]*$|\.(php|aspx?|jsp|cfm|cgi)$|\?", re.IGNORECASE)
_INDEXES = ("index.html", "index.htm", "index.xhtml")


def is_page_name(name: str) -> bool:
    reader = by_name(name)
    return bool(reader and reader.is_page)


def is_archive_name(name: str) -> bool:
    return name.lower().endswith((".warc", ".warc.gz"))


def pages_under(
    folder: str, url: str, takes: Callable[[str], object] = is_page_name
) -> Iterator[tuple[str, bool]]:
    """Each page's URL, by name, and whether it is sure to lie inside: not so a symbolic link.

    Hidden entries are passed over. A folder that cannot be listed stands in for its pages.
    """
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError:
        yield url, False
        return
    for entry in entries:
        name = entry.name
        if name.startswith("."):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from pages_under(entry.path, f"{url}{escaped(name)}/", takes)
        elif entry.is_symlink():
            if takes(name):
                yield url + escaped(name), False
        elif entry.is_file() and (takes(name) or _holds_a_page(entry)):
            yield url + escaped(name), True


def _holds_a_page(entry: os.DirEntry[str]) -> bool:
    try:
        return bool(_PERHAPS_A_PAGE.search(entry.name)) and by_opening(head_of(entry.path)) is HTML
    except Unreadable:
        return False


def has_no_links(path: str) -> bool:
    """Is this a picture or other binary file? To name one is not to name its folder."""
    if is_page_name(path) or not os.path.isfile(path):
        return False
    from mimetypes import guess_type

    try:
        return (guess_type(path)[0] or "").startswith("image/") or "\0" in opening(head_of(path))
    except Unreadable:
        return True


def index_of(folder: str) -> str:
    """The page that a link to a folder opens."""
    if not os.access(folder, os.R_OK | os.X_OK):
        raise Unusable("permission denied")
    paths = [os.path.join(folder, name) for name in _INDEXES]
    return next(filter(os.path.isfile, paths), paths[0])


def stamp(status: os.stat_result) -> str:
    """Changes with the file, even if its size and modification time are put back."""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def lasting_stamp(status: os.stat_result) -> str:
    """The stamp to store: none for a file so new that it could change within one clock tick."""
    tick = 0.02 if status.st_ctime_ns % 10**9 else 2.0
    return "" if 0 <= time.time() - status.st_ctime < tick else stamp(status)


def head_of(path: str) -> bytes:
    return _read(path, HEAD_BYTES)


def read_file(path: str) -> bytes:
    return _within_limit(_read(path, None))


def read_stream(stream: BinaryIO) -> bytes:
    return _within_limit(stream.read(MAX_PAGE_BYTES + 1))


def _read(path: str, count: int | None) -> bytes:
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if count is None and size > MAX_PAGE_BYTES:
                raise Unreadable(TOO_LARGE)
            return file.read(count or (-1 if size else MAX_PAGE_BYTES + 1))
    except OSError as error:
        raise Unusable((error.strerror or "it cannot be read").lower()) from None


def _within_limit(body: bytes) -> bytes:
    if len(body) > MAX_PAGE_BYTES:
        raise Unreadable(TOO_LARGE)
    return body
