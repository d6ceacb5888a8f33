"""What unfinished crawls lack, so that a query on the whole repository can say it is partial.

While a crawl runs, each of its sources is noted as cut short. That is what stays if the process is
killed or the disk fills up. When it ends, the pages that it could not get take their place.
"""

import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from htmlqs.repository.database import Database
from htmlqs.repository.records import CUT_SHORT

_INSERT = "INSERT INTO missing VALUES (?, ?, ?, ?, ?)"


class Missing(NamedTuple):
    url: str
    #: The variant that the crawl's credentials would have given the page.
    variant: str
    reason: str


def missing_pages(database: Database) -> list[Missing]:
    rows = database.rows("SELECT url, variant, reason FROM missing ORDER BY rowid")
    return [Missing(*row) for row in rows]


class CrawlLog:
    """The notes of one crawl. Crawls of the same sources share them."""

    def __init__(self, database: Database, sources: list[str]) -> None:
        self._database = database
        self._crawl = " ".join(sorted(sources))
        sql = "SELECT min(started) FROM missing WHERE crawl = ?"
        [(earlier,)] = database.rows(sql, (self._crawl,))
        self._resumes = earlier is not None
        #: When it began; if the last one was cut short, when that began.
        self.started: float = earlier or time.time()

    def begin(self, variants: Mapping[str, str]) -> None:
        """`variants` has the variant of each source."""
        rows = [(self._crawl, *each, CUT_SHORT, self.started) for each in variants.items()]
        with self._database.writing() as db:
            db.execute("DELETE FROM missing WHERE crawl = ? AND started", (self._crawl,))
            db.executemany(_INSERT, rows)

    def withdraw(self) -> None:
        """The crawl failed before its first page, so the repository lacks no more than it did."""
        if not self._resumes:
            self._database.rows("DELETE FROM missing WHERE crawl = ? AND started", (self._crawl,))

    def finish(self, missing: list[Missing], got: Callable[[str, str], bool]) -> None:
        """What other crawls lacked and this one `got`, by URL and variant, is missing no more."""
        with self._database.writing() as db:
            db.execute("DELETE FROM missing WHERE crawl = ?", (self._crawl,))
            others = db.execute("SELECT rowid, url, variant FROM missing").fetchall()
            found = [(rowid,) for rowid, url, variant in others if got(url, variant)]
            db.executemany("DELETE FROM missing WHERE rowid = ?", found)
            db.executemany(_INSERT, [(self._crawl, *each, None) for each in missing])
