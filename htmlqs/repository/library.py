"""What a user has chosen to keep: saved queries and bookmarks.

Their tables are made on the first write, so a file with or without them has one format.
"""

import json
import time
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any, NamedTuple

from htmlqs.errors import UsageError
from htmlqs.repository.store import Repository

_TABLES = {
    "saved_queries": "name TEXT PRIMARY KEY, text TEXT NOT NULL, over TEXT NOT NULL, saved REAL",
    "bookmarks": "url TEXT PRIMARY KEY, title TEXT NOT NULL, added REAL",
}


class SavedQuery(NamedTuple):
    name: str
    text: str
    #: The pages that it was asked of, as its author's program describes them.
    over: Mapping[str, str]
    saved: float


class Bookmark(NamedTuple):
    url: str
    title: str
    added: float


class NameTaken(UsageError):
    """Saving would overwrite another query."""


class Library:
    """The saved queries and bookmarks of a repository. Removing pages leaves them alone."""

    def __init__(self, repository: Repository) -> None:
        self._database = repository.database

    def queries(self) -> list[SavedQuery]:
        """The newest first."""
        rows = self._rows("saved_queries", "saved DESC")
        return [SavedQuery(name, text, json.loads(over), at) for name, text, over, at in rows]

    def save_query(
        self, name: str, text: str, over: Mapping[str, str], replace: bool = False
    ) -> None:
        name = " ".join(name.split())
        if not name or not text.strip():
            raise UsageError("a saved query needs a name and a text")
        sql = f"INSERT OR {'REPLACE' if replace else 'IGNORE'} INTO saved_queries VALUES (?,?,?,?)"
        if not self._write(sql, [(name, text, json.dumps(over), time.time())]):
            raise NameTaken(f"there is already a query called {name}")

    def remove_query(self, name: str) -> None:
        self._write("DELETE FROM saved_queries WHERE name = ?", [(name,)])

    def bookmarks(self) -> list[Bookmark]:
        """In the order in which they were added."""
        return [Bookmark(*row) for row in self._rows("bookmarks", "rowid")]

    def add_bookmarks(self, pages: Iterable[tuple[str, str]]) -> list[str]:
        """Keep pages, each a URL and a title, and give the URLs that are new."""
        held = {bookmark.url for bookmark in self.bookmarks()}
        new = {url: title or url for url, title in pages if url not in held}
        rows = [(url, title, time.time()) for url, title in new.items()]
        for url, *_ in rows:
            if not url.startswith(("http://", "https://", "file:///")):
                raise UsageError(f"only a web page or a file can be a bookmark, unlike {url}")
        self._write("INSERT OR IGNORE INTO bookmarks VALUES (?,?,?)", rows)
        return list(new)

    def remove_bookmarks(self, urls: Iterable[str]) -> None:
        self._write("DELETE FROM bookmarks WHERE url = ?", [(url,) for url in urls])

    def bookmarks_file(self) -> str:
        """The bookmarks in the Netscape format, which browsers import."""
        entries = "".join(
            f'        <DT><A HREF="{escape(url)}" ADD_DATE="{added:.0f}">{escape(title)}</A>\n'
            for url, title, added in self.bookmarks()
        )
        return (
            "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n"
            '<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">\n'
            "<TITLE>Bookmarks</TITLE>\n<H1>Bookmarks</H1>\n"
            f"<DL><p>\n    <DT><H3>htmlqs</H3>\n    <DL><p>\n{entries}    </DL><p>\n</DL><p>\n"
        )

    def _rows(self, table: str, order: str) -> list[Any]:
        if not self._database.rows("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)):
            return []
        return self._database.rows(f"SELECT * FROM {table} ORDER BY {order}")

    def _write(self, sql: str, rows: Iterable[tuple[object, ...]]) -> int:
        with self._database.writing() as db:
            for table, columns in _TABLES.items():
                db.execute(f"CREATE TABLE IF NOT EXISTS {table}({columns})")
            return db.executemany(sql, rows).rowcount
