"""The repository's tables, as the steps that lead from an empty file to each format in turn."""

APPLICATION_ID = int.from_bytes(b"HtQs")

# Large values have tables of their own, so that a scan of `pages` reads little.
_FIRST = """
CREATE TABLE settings(name TEXT PRIMARY KEY, value) WITHOUT ROWID;
INSERT INTO settings VALUES ('revision', 0), ('salt', randomblob(16));
CREATE TABLE pages(
    id INTEGER PRIMARY KEY, revision INTEGER NOT NULL UNIQUE, has_body INTEGER NOT NULL,
    recipe TEXT NOT NULL, complete INTEGER NOT NULL, indexed INTEGER NOT NULL, title TEXT NOT NULL,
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
CREATE VIRTUAL TABLE words USING fts5(
    text, content='', detail=none, columnsize=0, tokenize=ascii)
"""

# The search tables of the first format are derived data, and are made again when needed.
_INVENTORIES = """
ALTER TABLE pages RENAME COLUMN complete TO detail;
CREATE TABLE inventories(
    page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    targets BLOB NOT NULL, keywords BLOB NOT NULL, forms BLOB NOT NULL, images BLOB NOT NULL,
    tables BLOB NOT NULL, links BLOB NOT NULL, grids BLOB NOT NULL, texts BLOB NOT NULL);
DROP TABLE IF EXISTS search_texts;
DROP TABLE IF EXISTS search_terms;
DROP TABLE IF EXISTS search_entries;
DROP TABLE IF EXISTS search_ranks
"""

_STEPS = (_FIRST, _INVENTORIES)
FORMAT_VERSION = len(_STEPS)


def upgrade(version: int) -> list[str]:
    """The statements that bring a file from a format, or from 0 for none, to the latest."""
    return [
        *(statement for step in _STEPS[version:] for statement in step.split(";")),
        f"PRAGMA application_id = {APPLICATION_ID}",
        f"PRAGMA user_version = {FORMAT_VERSION}",
    ]
