"""Changes to pages, gathered in memory and written together.

SQLite lets one process write at a time. Short transactions, a few a second, let several runs share
a repository, and a killed run loses only its last moments.
"""

import sqlite3
import time
from collections.abc import Callable, Mapping

from htmlqs.repository.database import Database
from htmlqs.repository.records import (
    CONVERTED,
    LOGGED_IN,
    UNCONVERTED,
    Exchange,
    Inventory,
    Model,
    Record,
    Stored,
)

#: A killed run loses at most the pages of its last moments.
_MAX_SECONDS = 0.2
_MAX_BYTES = 8 * 2**20

_INSERT = f"INSERT INTO pages VALUES (NULL, ?, ?, ?, ?, ?, ?{', ?' * len(Record._fields)})"
_INVENTORY = f"INSERT INTO inventories VALUES (?{', ?' * len(Inventory._fields)})"
_NO_MODEL = Model("", UNCONVERTED, "", b"", b"")
#: A page keeps what was derived for this many different questions, and forgets the oldest.
_DERIVED_KEPT = 16


class Changes:
    """One thread's unwritten changes. Nothing holds the file's write lock between two writes.

    A change to a stored row is dropped if another run has replaced that row meanwhile.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._steps: list[Callable[[sqlite3.Connection, int], None]] = []
        self._bytes = 0
        self._oldest = 0.0

    def put(
        self,
        record: Record,
        exchange: Exchange | None = None,
        body: bytes | None = None,
        model: Model | None = None,
        words: str | None = None,
        derived: Mapping[str, bytes] = {},
    ) -> None:
        """Add a page, or replace it. `body` is packed."""

        def step(db: sqlite3.Connection, revision: int) -> None:
            db.execute("DELETE FROM pages WHERE url = ? AND variant = ?", record[:2])
            kind, logged_in, _ = record.variant.partition(LOGGED_IN)
            if logged_in:  # No run can read the copies of earlier logins, so they would pile up.
                sql = "DELETE FROM pages WHERE url = ? AND variant GLOB ?"
                db.execute(sql, (record.url, f"{kind}{LOGGED_IN}*"))
            recipe, detail, title = (model or _NO_MODEL)[:3]
            row = revision, body is not None, recipe, detail, words is not None, title, *record
            page = db.execute(_INSERT, row).lastrowid
            if exchange:
                db.execute("INSERT INTO exchanges VALUES (?, ?)", (page, _as_json(exchange)))
            if body is not None:
                db.execute("INSERT INTO bodies VALUES (?, ?)", (page, body))
            if model and model.detail != UNCONVERTED:
                _add_model(db, page, model)
            _add_derived(db, page, derived)
            _add_words(db, revision, words)

        self._add(step, len(body or b"") + _size(model or _NO_MODEL, derived))

    def confirm(self, stored: Stored, record: Record, exchange: Exchange) -> None:
        """Note that the server says a stored page is still good."""

        def step(db: sqlite3.Connection, _: int) -> None:
            if db.execute(
                "UPDATE pages SET fetched = ?, expires = ?, private = ?, vary = ? "
                "WHERE revision = ?",
                (record.fetched, record.expires, record.private, record.vary, stored.revision),
            ).rowcount:
                db.execute("REPLACE INTO exchanges VALUES (?, ?)", (stored.id, _as_json(exchange)))

        self._add(step, 0)

    def remodel(
        self,
        stored: Stored,
        root: str | None,
        model: Model,
        words: str | None,
        derived: Mapping[str, bytes],
    ) -> None:
        """Give a stored page a new model, or none. What another recipe derived from it goes."""

        def step(db: sqlite3.Connection, revision: int) -> None:
            if db.execute(
                "UPDATE pages SET revision = ?, recipe = ?, detail = ?, title = ?, root = ?, "
                "indexed = ? WHERE revision = ?",
                (revision, *model[:3], root, words is not None, stored.revision),
            ).rowcount:
                db.execute("DELETE FROM inventories WHERE page = ?", (stored.id,))
                db.execute("DELETE FROM models WHERE page = ?", (stored.id,))
                if (stored.recipe, stored.record.root) != (model.recipe, root):
                    db.execute("DELETE FROM derived WHERE page = ?", (stored.id,))
                if model.detail != UNCONVERTED:
                    _add_model(db, stored.id, model)
                _add_derived(db, stored.id, derived)
                _add_words(db, revision, words)

        self._add(step, _size(model, derived))

    def add_derived(self, stored: Stored, derived: Mapping[str, bytes], title: str) -> None:
        """Keep more of what a stored page's own recipe derives from it, and its title if known."""

        def step(db: sqlite3.Connection, _: int) -> None:
            sql = "UPDATE pages SET title = ? WHERE revision = ?"
            if db.execute(sql, (title or stored.title, stored.revision)).rowcount:
                _add_derived(db, stored.id, derived)
                db.execute(
                    "DELETE FROM derived WHERE rowid IN (SELECT rowid FROM derived WHERE page = ? "
                    "ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                    (stored.id, _DERIVED_KEPT),
                )

        self._add(step, _size(_NO_MODEL, derived))

    def discard_inventory(self, stored: Stored) -> None:
        """Have a stored page's inventory made again when it is next needed."""

        def step(db: sqlite3.Connection, _: int) -> None:
            sql = "UPDATE pages SET detail = ? WHERE revision = ?"
            db.execute(sql, (CONVERTED, stored.revision))

        self._add(step, 0)

    def write_if_due(self) -> None:
        if self._steps and (
            self._bytes > _MAX_BYTES or time.monotonic() - self._oldest > _MAX_SECONDS
        ):
            self.write()

    def write(self) -> None:
        steps, self._steps, self._bytes = self._steps, [], 0
        if not steps:
            return
        with self._database.writing() as db:
            [(last,)] = db.execute("SELECT value FROM settings WHERE name = 'revision'")
            for revision, step in enumerate(steps, last + 1):
                step(db, revision)
            db.execute("UPDATE settings SET value = ? WHERE name = 'revision'", (revision,))

    def _add(self, step: Callable[[sqlite3.Connection, int], None], size: int) -> None:
        if not self._steps:
            self._oldest = time.monotonic()
        self._steps.append(step)
        self._bytes += size


def _add_model(db: sqlite3.Connection, page: int | None, model: Model) -> None:
    row = page, model.links, model.facts, model.addresses
    db.execute("REPLACE INTO models VALUES (?, ?, ?, ?)", row)
    if model.inventory:
        db.execute(_INVENTORY, (page, *model.inventory))


def _add_derived(db: sqlite3.Connection, page: int | None, derived: Mapping[str, bytes]) -> None:
    for key, value in derived.items():
        db.execute("REPLACE INTO derived VALUES (?, ?, ?)", (page, key, value))


def _size(model: Model, derived: Mapping[str, bytes]) -> int:
    return sum(map(len, [model.facts, *(model.inventory or ()), *derived.values()]))


def _add_words(db: sqlite3.Connection, revision: int, words: str | None) -> None:
    # Revisions are never used again, so the entries of a replaced model point at nothing.
    if words:
        db.execute("INSERT INTO words(rowid, text) VALUES (?, ?)", (revision, words))


def _as_json(exchange: Exchange) -> str:
    import json

    return json.dumps(exchange)
