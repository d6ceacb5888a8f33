"""The repository's tables. `docs/repository.md` says what each holds.

A new file is made by creating the tables of format 2, the first that was released, and then adding
to them as an upgrade does. So a new file and an upgraded one cannot differ.
"""

import sqlite3

APPLICATION_ID = int.from_bytes(b"HtQs")
OLDEST_FORMAT = 2
FORMAT_VERSION = 3

# Large values have tables of their own, so that a scan of `pages` reads little.
_FORMAT_2 = """
CREATE TABLE settings(name TEXT PRIMARY KEY, value) WITHOUT ROWID;
INSERT INTO settings VALUES ('revision', 0), ('salt', randomblob(16));
CREATE TABLE pages(
    id INTEGER PRIMARY KEY, revision INTEGER NOT NULL UNIQUE, has_body INTEGER NOT NULL,
    recipe TEXT NOT NULL, detail INTEGER NOT NULL, indexed INTEGER NOT NULL, title TEXT NOT NULL,
    url TEXT NOT NULL, variant TEXT NOT NULL, final_url TEXT NOT NULL, status INTEGER NOT NULL,
    content_type TEXT NOT NULL, size INTEGER, modified REAL, fetched REAL NOT NULL,
    expires REAL NOT NULL, stamp TEXT NOT NULL, root TEXT, reach INTEGER NOT NULL,
    UNIQUE(url, variant));
CREATE TABLE exchanges(
    page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, json TEXT NOT NULL);
CREATE TABLE bodies(
    page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, body BLOB NOT NULL);
CREATE TABLE models(
    page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    links BLOB NOT NULL, facts BLOB NOT NULL);
CREATE TABLE inventories(
    page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    targets BLOB NOT NULL, keywords BLOB NOT NULL, forms BLOB NOT NULL, images BLOB NOT NULL,
    tables BLOB NOT NULL, links BLOB NOT NULL, grids BLOB NOT NULL, texts BLOB NOT NULL);
CREATE VIRTUAL TABLE words USING fts5(
    text, content='', detail=none, columnsize=0, tokenize=ascii)
"""

_FORMAT_3 = """
ALTER TABLE pages ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pages ADD COLUMN vary TEXT NOT NULL DEFAULT '';
ALTER TABLE models ADD COLUMN addresses BLOB NOT NULL DEFAULT x'';
CREATE TABLE derived(
    page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE, key TEXT NOT NULL,
    value BLOB NOT NULL, UNIQUE(page, key));
CREATE TABLE missing(
    crawl TEXT NOT NULL, url TEXT NOT NULL, variant TEXT NOT NULL, reason TEXT NOT NULL,
    started REAL)
"""


def bring_up_to_date(db: sqlite3.Connection, version: int) -> None:
    """Within a transaction: give a file of this format, or of 0 if empty, the latest."""
    for number, script in (2, _FORMAT_2), (3, _FORMAT_3):
        for statement in script.split(";") if version < number else ():
            db.execute(statement)
    if version == 2:
        from htmlqs.repository.upgrade import from_format_2

        from_format_2(db)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
