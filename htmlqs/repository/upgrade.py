"""What the rows of a format-2 repository need in order to be right in format 3.

Format 2 stored the pages that were fetched after `submit` logged in as if anyone could see them,
and kept no sign of the login. What it did keep is the page with the form. So on a site that has a
login form, each page that could have been fetched after logging in is *withheld*: it stays in the
file, but no run is served it.
"""

import json
import re
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlsplit

from htmlqs.repository.headers import by_name, is_private, varied_by
from htmlqs.repository.records import CUT_SHORT, INVENTORIED, RAW, WITHHELD, unpack

_PASSWORD = re.compile(rb"""(?i)<input\s[^<>]*type\s*=\s*["']?password""")
_POSTED = re.compile(rb"""(?i)<[a-z]+\s[^<>]*method\s*=\s*["']?post""")


class _Copy(NamedTuple):
    id: int
    site: str
    #: Its server said that it is for one user, or that it depends on cookies.
    marked: bool
    #: A crawl, which sends no form, gives each page both an inventory and a place in the index.
    crawled: bool
    passwords: int
    posts: bool


def from_format_2(db: sqlite3.Connection) -> None:
    """The tables have format 3's shape already."""
    copies = list(_web_copies(db))
    logins = {copy.site for copy in copies if copy.passwords}
    forms = logins | {copy.site for copy in copies if copy.posts}
    for copy in copies:
        # A page that asks for one password was sent to someone who had not logged in.
        doubtful = copy.site in logins and not copy.crawled and copy.passwords != 1
        if doubtful or (copy.marked and copy.site in forms):
            db.execute(
                "UPDATE pages SET variant = variant || ? WHERE id = ? AND variant NOT GLOB '*key:*'"
                " AND variant NOT GLOB '*warc:*'",
                (WITHHELD, copy.id),
            )
    if forms:
        db.execute("INSERT INTO settings VALUES (?, 1)", (WITHHELD,))
    _unfinished_crawls(db)


def _web_copies(db: sqlite3.Connection) -> Iterator[_Copy]:
    """Each copy from the live web. On the way, note what its headers say of sharing it."""
    rows = db.execute(
        "SELECT id, url, indexed AND detail = ? FROM pages WHERE url GLOB 'http*' "
        "AND variant NOT GLOB '*warc:*' AND NOT (variant = ? AND url GLOB '*/robots.txt')",
        (INVENTORIED, RAW),
    ).fetchall()
    for page, url, crawled in rows:
        [(exchange, packed)] = db.execute(
            "SELECT (SELECT json FROM exchanges WHERE page = :page), "
            "(SELECT body FROM bodies WHERE page = :page)",
            {"page": page},
        )
        headers = by_name(json.loads(exchange)[0] if exchange else ())
        varied = varied_by(headers)
        marked = is_private(headers) or "cookie" in varied
        if marked or varied:  # What the request had in those headers is not known.
            vary = " ".join(f"{name}=?" for name in varied)
            sql = "UPDATE pages SET private = ?, vary = ?, expires = 0 WHERE id = ?"
            db.execute(sql, (marked, vary, page))
        body = (packed and unpack(packed)) or b""
        passwords, posts = len(_PASSWORD.findall(body)), bool(_POSTED.search(body))
        yield _Copy(page, _site(url), marked, crawled, passwords, posts)


def _site(url: str) -> str:
    """The last two labels of the host, since a cookie can go to all the hosts of a domain."""
    host = urlsplit(url).hostname or ""
    return host if host.replace(".", "").isdigit() else ".".join(host.split(".")[-2:])


def _unfinished_crawls(db: sqlite3.Connection) -> None:
    """Format 2 had a setting for each crawl that was killed, or that failed on its first page."""
    marks = db.execute("SELECT name, value FROM settings WHERE name GLOB 'crawl *'").fetchall()
    for name, started in marks:
        crawl = name.removeprefix("crawl ")
        for url in crawl.split():
            sql = "SELECT 1 FROM pages WHERE url BETWEEN ? AND ? AND variant NOT GLOB ? LIMIT 1"
            if db.execute(sql, (url, url + "\U0010ffff", RAW + "*")).fetchall():
                row = crawl, url, CUT_SHORT, started
                db.execute("INSERT INTO missing VALUES (?, ?, '', ?, ?)", row)
        db.execute("DELETE FROM settings WHERE name = ?", (name,))
