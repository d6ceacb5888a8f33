"""The repository as its users see it: opening it, and listing, removing and exporting its pages.

`reading` has the look-ups that a run needs, and `changes` has the writing.
"""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from htmlqs.errors import HtmlqsError
from htmlqs.repository.changes import Changes
from htmlqs.repository.database import IN_MEMORY, Database, default_path
from htmlqs.repository.reading import IS_PAGE, Reading, url_test
from htmlqs.repository.records import (
    PERSONAL,
    RAW,
    WITHHELD,
    Record,
    Stored,
    sheets_of,
)
from htmlqs.repository.schema import FORMAT_VERSION


class Listed(NamedTuple):
    """A stored page, as `Repository.list` gives it. Times are seconds since 1970."""

    url: str
    final_url: str
    status: int
    type: str
    size: int | None
    title: str
    fetched: float
    modified: float | None
    #: `web`, `file`, `archive` (from a WARC file), `personal` (fetched with credentials or after
    #: a login) or `withheld` (an older version may have fetched it after a login).
    kind: str
    #: Its server meant it for one user.
    private: bool = False


class Stats(NamedTuple):
    """How much a repository holds."""

    path: str
    format: int
    pages: int
    converted: int
    indexed: int
    #: The size of the pages' bodies before compression, and the size of the file.
    page_bytes: int
    file_bytes: int


class Repository(Reading):
    """One SQLite file of pages, which several threads and processes may use at once.

    With no path it is `HTMLQS_DB`, else a file in the user's data folder.

    A `pattern` is a whole URL, in which `*` stands for any run of characters. One that ends in `/`
    also takes everything under it.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        given = path or default_path()
        self.path = IN_MEMORY if given is IN_MEMORY else os.path.abspath(os.path.expanduser(given))
        self.database = Database(self.path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def changes(self) -> Changes:
        return Changes(self.database)

    def set(self, name: str, value: str | float | None) -> None:
        """Keep a small value under a name, or with None forget it."""
        with self.database.writing() as db:
            db.execute("DELETE FROM settings WHERE name = ?", (name,))
            if value is not None:
                db.execute("INSERT INTO settings VALUES (?, ?)", (name, value))

    def list(self, patterns: Iterable[str] = ()) -> Iterator[Listed]:
        """Describe the pages that match a pattern, or with no patterns all."""
        for stored in self.matching(patterns):
            r = stored.record
            yield Listed(
                r.url, r.final_url, r.status, r.media_type, r.size, stored.title, r.fetched,
                r.modified, _kind(r), bool(r.private),
            )  # fmt: skip

    def stats(self) -> Stats:
        [(pages, converted, indexed, size)] = self.database.rows(
            "SELECT count(*), total(detail > 0), total(indexed), total(size * has_body) "
            f"FROM pages WHERE {IS_PAGE}"
        )
        [(on_disk,)] = self.database.rows(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        counts = pages, int(converted), int(indexed), int(size)
        return Stats(self.path, FORMAT_VERSION, *counts, on_disk)

    def remove(self, patterns: Iterable[str]) -> int:
        """Delete the pages that match a pattern, give their space back, and count them."""
        test, globs = url_test(patterns)
        if not globs:
            return 0
        with self.database.writing() as db:
            # A WARC file that has lost pages is read again when it is next named.
            variants = f"SELECT variant FROM pages WHERE {test}"
            db.execute(f"DELETE FROM settings WHERE name IN ({variants})", globs)
            count = db.execute(f"DELETE FROM pages WHERE {IS_PAGE} AND ({test})", globs).rowcount
            db.execute(f"DELETE FROM pages WHERE {test}", globs)
            db.execute(f"DELETE FROM missing WHERE {test}", globs)
            if not db.execute("SELECT 1 FROM pages WHERE indexed LIMIT 1").fetchall():
                db.execute("INSERT INTO words(words) VALUES ('delete-all')")
        self.database.shrink()
        return count

    def export(
        self, path: str | os.PathLike[str], patterns: Iterable[str] = (), private: bool = False
    ) -> int:
        """Write pages to a WARC file, compressed if its name ends in `.gz`, and count them.

        Their style sheets go with them. Personal pages are left out.
        So are private and withheld ones, unless `private` is set.
        """
        from htmlqs.repository.warc.writing import write_archive

        if os.path.exists(path) and os.path.samefile(path, self.path):
            raise HtmlqsError(f"cannot export to {path}: that is the repository itself")
        sheets: dict[tuple[str, str], None] = {}
        count = 0

        def copies() -> Iterator[Stored]:
            nonlocal count
            for stored in self.matching(patterns):
                if _may_export(stored.record, private):
                    variant = RAW + stored.record.variant
                    sheets.update(dict.fromkeys((u, variant) for u in sheets_of(stored.recipe)))
                    count += 1
                    yield stored
            for url, variant in sheets:
                if (sheet := self.copies(url).get(variant)) and _may_export(sheet.record, private):
                    yield sheet

        write_archive(
            os.fspath(path), ((s.record, self.exchange(s), self.body(s)) for s in copies())
        )
        return count


def _may_export(record: Record, private: bool) -> bool:
    if record.variant.endswith(WITHHELD):
        return private
    return _kind(record) != "personal" and (private or not record.private)


def _kind(record: Record) -> str:
    if record.is_archived:
        return "archive"
    if PERSONAL in record.variant:
        return "withheld" if record.variant == WITHHELD else "personal"
    return "file" if record.url.startswith("file:") else "web"
