"""What the user named: the command line's sources, and the query's own URLs.

Folders and WARC files are opened up into their pages here. What was named also decides what the
guards allow: a named folder's files may be opened, and a named host may have a private address.
"""

import os
import re
import sys
from collections.abc import Sequence

from htmlqs.crawl.addresses import (
    WEB,
    file_url,
    folder_url,
    locate,
    missing,
    path_of,
    without_fragment,
    without_user,
)
from htmlqs.crawl.executor import Executor
from htmlqs.crawl.options import Options
from htmlqs.crawl.outcomes import Unreadable, check_status
from htmlqs.crawl.sources import files
from htmlqs.crawl.sources.memory import InMemory
from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.readers.table import by_name, type_of_file
from htmlqs.repository import Repository
from htmlqs.repository.records import ARCHIVED, Record

#: Starts the stamp of a WARC file. When it changes, files that are named are read again.
_WARC_READER = "2 "


class Sources:
    """The sources of one run, with folders and archives opened up into their pages."""

    def __init__(
        self,
        repository: Repository,
        written: Sequence[str],
        named: Sequence[str],
        options: Options,
        executor: Executor,
    ) -> None:
        self._repository = repository
        self._options = options
        self._include = _any_of(options.include)
        self._exclude = _any_of(options.exclude)
        self.given = bool(written)
        #: The pages of the command line, in order, each with whether it needs no guard.
        self.listed: dict[str, bool] = {}
        #: The pages named one by one, on the command line or in the query.
        self.named: set[str] = set()
        #: The URLs of the folders given as sources, and of all that links may reach into.
        self.folders: list[str] = []
        self.roots: set[str] = set()
        #: The variants under which the WARC files named are stored.
        self.archives: list[str] = []
        #: Pages that are never stored: by address, a path or `-`.
        self._streams: dict[str, str] = {}
        self._bodies: dict[str, bytes] = {}
        if options.base:
            self._add_with_base(written, options.base)
        else:
            urls = [
                source if source == "-" else without_fragment(locate(source)) for source in written
            ]
            self._store_archives(urls, executor)
            for source, url in zip(written, urls, strict=True):
                self._add(source, url, alone=len(written) == 1)
        for url in named:
            self._name(without_user(without_fragment(url)))

    def only(self, url: str) -> bool:
        """Is this the one page that the user named?"""
        return self.named == {url} and len(self.listed) <= 1

    def wanted(self, url: str) -> bool:
        """Does the URL get past `--include` and `--exclude`?"""
        if self._include and not self._include.search(url):
            return False
        return not self.excluded(url)

    def excluded(self, url: str) -> bool:
        return bool(self._exclude and self._exclude.search(url))

    def streamed(self, url: str) -> bytes | None:
        """The bytes of standard input, of a pipe, or of a file that `--base` gave this address."""
        if url in self._streams and url not in self._bodies:
            path = self._streams[url]
            body = files.read_stream(sys.stdin.buffer) if path == "-" else files.read_file(path)
            if body.startswith((b"WARC/1.", b"WARC/0.")):
                raise UsageError("a WARC file must be given by its name, ending in .warc")
            self._bodies[url] = body
        return self._bodies.get(url)

    def stream_record(self, url: str, body: bytes) -> Record:
        """What is known of a stream. A file's name says more than the address given to it."""
        path = self._streams[url]
        if isinstance(path, InMemory):
            check_status(path.status)
            return Record(url, "", url, path.status, path.content_type, len(body))
        kind = type_of_file(path if by_name(path) else url, body, given=True)
        return Record(url, "", url, 200, kind, len(body))

    def is_stream(self, url: str) -> bool:
        return url in self._streams

    def _add(self, written: str, url: str, alone: bool) -> None:
        if isinstance(written, InMemory):
            return self._add_stream(url, written)
        if written == "-":
            return self._add_stream(file_url(os.path.abspath("-")), "-")
        if url.startswith(WEB):
            self.listed[url] = True
            return self._name(url)
        path = path_of(url)
        if os.path.isdir(path):
            self._add_folder(path, alone)
        elif _is_archive(url):
            self._add_archive(path)
        elif os.path.exists(path) and (not os.path.isfile(path) or path.startswith("/dev/")):
            self._add_stream(url, path)
        elif os.path.exists(path) or not self._add_remembered(url):
            if alone and not os.path.exists(path):
                raise missing(written)
            self.listed[url] = True
            self._name(url)

    def _name(self, url: str) -> None:
        self.named.add(url)
        if url.startswith("file:///") and not self.is_stream(url):
            path = path_of(url)
            if os.path.exists(path) and not files.has_no_links(path):
                self.roots.add(folder_url(path if os.path.isdir(path) else os.path.dirname(path)))

    def _add_stream(self, url: str, path: str) -> None:
        if isinstance(path, InMemory) and self._bodies.setdefault(url, path.body) != path.body:
            raise UsageError(f"two of the sources have the address {url}; pass their bytes instead")
        self._streams[url] = path
        self.listed[url] = True
        self.named.add(url)

    def _add_with_base(self, written: Sequence[str], base: str) -> None:
        path = written[0] if len(written) == 1 else ""
        is_file = path != "-" and not isinstance(path, InMemory)
        if path and is_file:
            url = locate(path)
            path = "" if url.startswith(WEB) else path_of(url)
        if not path or os.path.isdir(path) or files.is_archive_name(path):
            raise UsageError("--base gives an address to one file, or to standard input")
        if is_file and not os.path.exists(path):
            raise missing(written[0])
        if not base.lower().startswith((*WEB, "file:")):
            raise UsageError(f"--base needs a whole URL, such as https://{without_user(base)}")
        self._add_stream(without_fragment(locate(base)), path)

    def _add_folder(self, path: str, alone: bool) -> None:
        root = folder_url(path)
        self.folders.append(root)
        self.roots.add(root)
        # Beside pages, data files are a site's assets. Alone, they are what the user means.
        for url, inside in [*files.pages_under(path, root)] or files.pages_under(
            path, root, by_name
        ):
            if self.wanted(url):
                self.listed.setdefault(url, inside)
        if alone and not self.listed:
            raise HtmlqsError(f"there are no HTML pages or data files to read under {path}")

    def _add_remembered(self, url: str) -> bool:
        """Offline, a file or a folder that is gone is still what the repository holds of it."""
        if not self._options.offline:
            return False
        root = url.rstrip("/") + "/"
        held = [url] if "" in self._repository.copies(url) else []
        held += sorted(row[0] for row in self._repository.survey((), (), root) if not row[1])
        if held:
            self.roots.add(url.rpartition("/")[0] + "/" if url in held else root)
            self.listed |= dict.fromkeys(filter(self.wanted, held), True)
        return bool(held)

    def _store_archives(self, urls: Sequence[str], executor: Executor) -> None:
        """Read the WARC files that the repository does not hold as they now are, all together."""
        repository = self._repository
        paths = list(map(path_of, filter(_is_archive, urls)))
        stamps = {}
        for path in paths:
            status = os.stat(path)
            if repository.setting(_variant(path)) != _WARC_READER + files.stamp(status):
                stamps[path] = _WARC_READER + files.lasting_stamp(status)
        if stamps:
            from htmlqs.crawl.sources.archives import read_archives
            from htmlqs.crawl.sources.captures import store_captures

            for path, captures in read_archives({p: _variant(p) for p in stamps}, executor):
                repository.set(_variant(path), None)
                store_captures(repository, _variant(path), captures)
                repository.set(_variant(path), stamps[path])
        if paths:
            from htmlqs.crawl.sources.revisits import match_revisits

            match_revisits(repository, set(map(_variant, paths)))

    def _add_archive(self, path: str) -> None:
        variant = _variant(path)
        self.archives.append(variant)
        self.listed |= dict.fromkeys(filter(self.wanted, self._repository.archived(variant)), True)


def cannot_read(url: str, failure: Unreadable) -> Unreadable:
    """The same failure, under the name by which the user knows the page."""
    name = path_of(url) if url.startswith("file:///") else without_user(url)
    name = "standard input" if name.endswith("/-") and not url.startswith(WEB) else name
    return type(failure)(f"cannot read {name}: {failure}", failure.http_status)


def _is_archive(url: str) -> bool:
    path = path_of(url) if url.startswith("file:") else ""
    return files.is_archive_name(path) and os.path.isfile(path)


def _variant(archive: str) -> str:
    return ARCHIVED + file_url(archive)


def _any_of(patterns: Sequence[str]) -> re.Pattern[str] | None:
    choices = [".*".join(map(re.escape, pattern.strip("*").split("*"))) for pattern in patterns]
    return re.compile("|".join(choices)) if choices else None
