"""The search tables of a repository, which are made when a query first needs them.

An entry belongs to one stored copy of a page, and SQLite deletes it along with that copy.
An entry's number is never used again.
"""

import sqlite3
from array import array
from collections.abc import Sequence
from typing import Any

from htmlqs.repository import Repository
from htmlqs.repository.records import Stored
from htmlqs.search.entries import Entry

_RANKINGS_KEPT = 8
_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS search_entries(
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        page INTEGER NOT NULL UNIQUE REFERENCES pages ON DELETE CASCADE,
        recipe TEXT NOT NULL, length INTEGER NOT NULL)""",
    """CREATE TABLE IF NOT EXISTS search_texts(
        id INTEGER PRIMARY KEY REFERENCES search_entries ON DELETE CASCADE,
        keywords TEXT NOT NULL, links BLOB NOT NULL, text BLOB NOT NULL, terms TEXT NOT NULL)""",
    """CREATE VIRTUAL TABLE IF NOT EXISTS search_terms USING fts5(
        terms, content=search_texts, content_rowid=id, detail=none, columnsize=0,
        tokenize="ascii tokenchars '_'")""",
    """CREATE TRIGGER IF NOT EXISTS search_forget AFTER DELETE ON search_texts BEGIN
        INSERT INTO search_terms(search_terms, rowid, terms) VALUES ('delete', old.id, old.terms);
        END""",
    "CREATE TABLE IF NOT EXISTS search_ranks(corpus BLOB NOT NULL UNIQUE, ranks BLOB NOT NULL)",
)


class Index:
    def __init__(self, repository: Repository) -> None:
        self._database = repository.database
        if not self._database.rows("SELECT 1 FROM sqlite_master WHERE name = 'search_ranks'"):
            with self._database.writing() as db:
                for statement in _SCHEMA:
                    db.execute(statement)

    def find(self, stored: Stored, recipe: str) -> tuple[int, int] | None:
        """The number and the length of a copy's entry, if it has one by this recipe."""
        rows = self._database.rows(
            "SELECT e.id, length FROM pages AS p JOIN search_entries AS e ON page = p.id "
            "WHERE revision = ? AND e.recipe = ?",
            (stored.revision, recipe),
        )
        return rows[0] if rows else None

    def add(self, made: Sequence[tuple[Stored, str, Entry]]) -> list[int | None]:
        """Store entries by their recipes. A copy that was replaced meanwhile gets no number."""
        numbers: dict[int, int | None] = {}
        with self._database.writing() as db:
            for stored, recipe, entry in made:
                if stored.revision not in numbers:  # A folder and its index are one copy.
                    numbers[stored.revision] = _insert(db, stored, recipe, entry)
            # FTS5 writes out what it holds at each other statement, so these go together.
            db.executemany(
                "INSERT INTO search_terms(rowid, terms) SELECT id, terms FROM search_texts "
                "WHERE id = ?",
                [(number,) for number in numbers.values() if number],
            )
        return [numbers[stored.revision] for stored, _, _ in made]

    def part(self, number: int, field: str) -> Any:
        """A field of an entry, or None if the entry is gone."""
        assert field in Entry._fields
        rows = self._database.rows(f"SELECT {field} FROM search_texts WHERE id = ?", (number,))
        return rows[0][0] if rows else None

    def lacking(self, terms: Sequence[str]) -> set[int]:
        """The entries that lack one of the terms. A term that ends in `*` is a word's start."""
        if not terms:
            return set()
        # Terms hold only letters, digits and marks, so in quotes none can be read as syntax.
        query = " ".join(f'"{term[:-1]}"*' if term[-1] == "*" else f'"{term}"' for term in terms)
        rows = self._database.rows(
            "SELECT id FROM search_entries "
            "WHERE id NOT IN (SELECT rowid FROM search_terms WHERE search_terms MATCH ?)",
            (query,),
        )
        return {number for (number,) in rows}

    def redirects(self) -> dict[str, str]:
        """Where each address that is known to redirect leads, when asked without credentials."""
        sql = (
            "SELECT url, final_url FROM pages WHERE final_url != url AND variant = '' ORDER BY url"
        )
        return dict(self._database.rows(sql))

    def ranks(self, corpus: bytes) -> Sequence[float] | None:
        """The ranks that were stored for the corpus with this digest."""
        rows = self._database.rows("SELECT ranks FROM search_ranks WHERE corpus = ?", (corpus,))
        return array("d", rows[0][0]) if rows else None

    def keep_ranks(self, corpus: bytes, ranks: Sequence[float]) -> None:
        with self._database.writing() as db:
            row = corpus, array("d", ranks).tobytes()
            last = db.execute("REPLACE INTO search_ranks VALUES (?, ?)", row).lastrowid or 0
            db.execute("DELETE FROM search_ranks WHERE rowid <= ?", (last - _RANKINGS_KEPT,))


def _insert(db: sqlite3.Connection, stored: Stored, recipe: str, entry: Entry) -> int | None:
    if not db.execute("SELECT 1 FROM pages WHERE revision = ?", (stored.revision,)).fetchall():
        return None
    db.execute("DELETE FROM search_entries WHERE page = ?", (stored.id,))
    row = stored.id, recipe, entry.length
    number = db.execute("INSERT INTO search_entries VALUES (NULL, ?, ?, ?)", row).lastrowid
    db.execute("INSERT INTO search_texts VALUES (?, ?, ?, ?, ?)", (number, *entry[1:]))
    return number
