"""The SQLite file: opening it, its transactions and its errors."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from htmlqs.errors import HtmlqsError
from htmlqs.repository.schema import (
    APPLICATION_ID,
    FORMAT_VERSION,
    OLDEST_FORMAT,
    bring_up_to_date,
)

#: In place of a path: a repository that lasts only while it is open.
IN_MEMORY = ":memory:"
_HEADER_BYTES = 100
_LOCK_PATIENCE = 120.0

_creating = threading.Lock()


def default_path() -> str:
    """`HTMLQS_DB`, else a file in the user's data folder."""
    if path := os.environ.get("HTMLQS_DB"):
        return path
    from platformdirs import user_data_dir

    return os.path.join(user_data_dir("htmlqs", appauthor=False), "pages.db")


class Database:
    """One connection that threads take turns on. Other processes may have the file open too."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._explaining():
            if path != IN_MEMORY:
                self._touch()
            # SQLite's own wait for a lock is deaf to Ctrl-C, so it is short and `_run` repeats it.
            self._connection = sqlite3.connect(
                path, timeout=0.2, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """Run one statement, and give all its rows."""
        with self._lock:
            try:
                return self._run(sql, values)
            except sqlite3.Error as error:
                raise self._explain(error) from None

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that happens whole or not at all."""
        with self._lock, self._explaining():
            try:
                self._run("BEGIN IMMEDIATE")
                yield self._connection
                self._run("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self._connection.rollback()

    def provide(self, last: str, statements: Sequence[str]) -> None:
        """Make the tables of an index on its first use. `last` is the name of what is made last."""
        if not self.rows("SELECT 1 FROM sqlite_master WHERE name = ?", (last,)):
            with self.writing() as db:
                for statement in statements:
                    db.execute(statement)

    def shrink(self) -> None:
        """Give the space of deleted rows back to the disk."""
        with self._lock, suppress(sqlite3.OperationalError):  # A busy file shrinks next time.
            self._connection.executescript(
                "PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(TRUNCATE)"
            )

    def _run(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        started = time.monotonic()
        while True:
            try:
                return self._connection.execute(sql, values).fetchall()
            except sqlite3.OperationalError as error:
                busy = _code(error) == sqlite3.SQLITE_BUSY
                if not busy or time.monotonic() - started > _LOCK_PATIENCE:
                    raise
            time.sleep(0.005)

    def _touch(self) -> None:
        """Make a missing file readable by its owner alone: it may come to hold private pages."""
        # Closing any descriptor of a file drops the locks that this process's threads hold on it.
        with _creating, suppress(FileExistsError):
            os.makedirs(os.path.dirname(self.path), exist_ok=True)
            os.close(os.open(self.path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        if not os.path.isfile(self.path) or 0 < os.path.getsize(self.path) < _HEADER_BYTES:
            raise self._foreign()

    def _prepare(self) -> None:
        if not (version := self._version()):
            self.rows("PRAGMA page_size = 8192")
            self.rows("PRAGMA auto_vacuum = INCREMENTAL")
        self.rows("PRAGMA journal_mode = WAL")
        self.rows("PRAGMA synchronous = NORMAL")
        self.rows("PRAGMA foreign_keys = ON")
        self.rows("PRAGMA wal_autocheckpoint = 8192")
        if version < FORMAT_VERSION:
            with self.writing() as db:
                bring_up_to_date(db, self._version())  # Another run may have got here first.

    def _version(self) -> int:
        """A repository's format, or 0 for an empty file; anything else is refused."""
        [(application, version, tables)] = self.rows(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        )
        if not (application or version or tables):
            return 0
        if application != APPLICATION_ID or version < OLDEST_FORMAT:
            raise self._foreign()
        if version > FORMAT_VERSION:
            raise HtmlqsError(
                f"{self.path} was written by a newer htmlqs (format {version}; this one reads "
                f"{FORMAT_VERSION}). Upgrade htmlqs, or name another repository with --db."
            )
        return int(version)

    def _foreign(self) -> HtmlqsError:
        return HtmlqsError(
            f"{self.path} is not an htmlqs repository, and was left as it is. "
            "Name another file with --db."
        )

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._explain(error) from None
        except OSError as error:
            raise HtmlqsError(f"cannot use the repository {self.path}: {error.strerror}") from None

    def _explain(self, error: sqlite3.Error) -> HtmlqsError:
        code = _code(error)
        if code == sqlite3.SQLITE_NOTADB:
            return self._foreign()
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            cause = "the disk is full" + (" or failing" if code == sqlite3.SQLITE_IOERR else "")
            return HtmlqsError(
                f"cannot write to the repository {self.path}: {cause}. "
                "The pages stored so far are safe."
            )
        if code == sqlite3.SQLITE_BUSY:
            return HtmlqsError(f"another program keeps the repository {self.path} locked")
        if code == sqlite3.SQLITE_CORRUPT:
            return HtmlqsError(
                f"the repository {self.path} is damaged. Move it away, or name another with --db."
            )
        return HtmlqsError(f"cannot use the repository {self.path}: {error}")


def _code(error: sqlite3.Error) -> int:
    """SQLite's primary result code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
