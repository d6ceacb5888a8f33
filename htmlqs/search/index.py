"""The search tables of a repository, which are made when a query first needs them.

An entry has the revision of one stored copy of a page, and SQLite deletes it along with that
copy's inventory.
"""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence

from htmlqs.repository import Repository
from htmlqs.search.entries import Entry

_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS search_entries(
        id INTEGER PRIMARY KEY, length INTEGER NOT NULL,
        page INTEGER NOT NULL UNIQUE REFERENCES inventories ON DELETE CASCADE)""",
    """CREATE TABLE IF NOT EXISTS search_texts(
        id INTEGER PRIMARY KEY REFERENCES search_entries ON DELETE CASCADE,
        lines BLOB NOT NULL, terms BLOB NOT NULL, words TEXT NOT NULL)""",
    """CREATE VIRTUAL TABLE IF NOT EXISTS search_terms USING fts5(
        words, content=search_texts, content_rowid=id, detail=none, columnsize=0,
        tokenize=ascii)""",
    """CREATE TRIGGER IF NOT EXISTS search_forget AFTER DELETE ON search_texts BEGIN
        INSERT INTO search_terms(search_terms, rowid, words) VALUES ('delete', old.id, old.words);
        END""",
)


class Index:
    def __init__(self, repository: Repository) -> None:
        self._database = repository.database
        self._database.provide("search_forget", _SCHEMA)

    def lengths(self, revisions: Iterable[int]) -> dict[int, int]:
        """The length of each of these that has an entry."""
        sql = "SELECT e.id, length FROM json_each(?) CROSS JOIN search_entries AS e ON e.id = value"
        return dict(self._database.rows(sql, (str([*revisions]),)))

    def add(self, made: Mapping[int, Entry]) -> None:
        """Store entries by revision, but not those of copies that were replaced meanwhile."""
        with self._database.writing() as db:
            added = {revision for revision, entry in made.items() if _insert(db, revision, entry)}
            # FTS5 writes out what it holds at each other statement, so these go together.
            db.executemany(
                "INSERT INTO search_terms(rowid, words) VALUES (?, ?)",
                [(revision, made[revision].words) for revision in sorted(added)],
            )

    def part(self, number: int, field: str) -> bytes | None:
        """A field of an entry, or None if the entry is gone."""
        assert field in Entry._fields
        rows = self._database.rows(f"SELECT {field} FROM search_texts WHERE id = ?", (number,))
        return rows[0][0] if rows else None

    def lacking(self, words: Sequence[str]) -> set[int]:
        """The entries that lack one of the words. One that ends in `*` is a word's start."""
        if not words:
            return set()
        # Words hold only letters and digits, so in quotes none can be read as syntax.
        query = " ".join(f'"{word[:-1]}"*' if word[-1] == "*" else f'"{word}"' for word in words)
        rows = self._database.rows(
            "SELECT id FROM search_entries "
            "WHERE id NOT IN (SELECT rowid FROM search_terms WHERE search_terms MATCH ?)",
            (query,),
        )
        return {number for (number,) in rows}


def _insert(db: sqlite3.Connection, revision: int, entry: Entry) -> bool:
    if not db.execute(
        "INSERT OR IGNORE INTO search_entries SELECT revision, ?, page "
        "FROM pages JOIN inventories ON page = id WHERE revision = ?",
        (entry.length, revision),
    ).rowcount:
        return False
    db.execute("INSERT INTO search_texts VALUES (?, ?, ?, ?)", (revision, *entry[1:]))
    return True
