"""Reading a repository, and looking after it."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

from htmlqs.errors import HtmlqsError
from htmlqs.repository.changes import Changes
from htmlqs.repository.database import IN_MEMORY, Database, default_path
from htmlqs.repository.records import (
    ARCHIVED,
    PERSONAL,
    RAW,
    WITHHELD,
    Exchange,
    Inventory,
    Record,
    Stored,
    sheets_of,
    unpack,
    unpack_links,
)
from htmlqs.repository.schema import FORMAT_VERSION

_IS_PAGE = f"variant NOT GLOB '{RAW}*'"
_BATCH = 500
_Urls = list[str]  # Inside the class, `list` is a method.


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


class Repository:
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

    def setting(self, name: str) -> Any:
        rows = self.database.rows("SELECT value FROM settings WHERE name = ?", (name,))
        return rows[0][0] if rows else None

    def set(self, name: str, value: str | float | None) -> None:
        """Keep a small value under a name, or with None forget it."""
        with self.database.writing() as db:
            db.execute("DELETE FROM settings WHERE name = ?", (name,))
            if value is not None:
                db.execute("INSERT INTO settings VALUES (?, ?)", (name, value))

    def copies(self, url: str) -> dict[str, Stored]:
        """The stored copies of a page, by variant, the newest last."""
        rows = self.database.rows("SELECT * FROM pages WHERE url = ? ORDER BY id", (url,))
        return {stored.record.variant: stored for stored in map(_stored, rows)}

    def body(self, stored: Stored) -> bytes | None:
        """Like the other parts of a page, None if the row has been replaced since it was read."""
        row = self._part("body", "bodies", stored)
        return unpack(row[0]) if row else None

    def model(self, stored: Stored) -> tuple[bytes, bytes, bytes] | None:
        """A page's packed links, facts and other addresses."""
        row = self._part("links, facts, addresses", "models", stored)
        return (row[0], row[1], row[2]) if row else None

    def addresses(self, stored: Stored) -> _Urls:
        """The URLs in a page's model that are not among its links."""
        row = self._part("addresses", "models", stored)
        return unpack_links(row[0]) if row else []

    def derived(self, stored: Stored, key: str) -> bytes | None:
        """What is kept for a page under a key, packed."""
        sql = "SELECT value FROM pages JOIN derived ON page = id WHERE revision = ? AND key = ?"
        rows = self.database.rows(sql, (stored.revision, key))
        return rows[0][0] if rows else None

    def inventory(self, stored: Stored, field: str) -> bytes | None:
        """One field of a page's inventory, packed."""
        assert field in Inventory._fields
        row = self._part(field, "inventories", stored)
        return row[0] if row else None

    def exchange(self, stored: Stored) -> Exchange | None:
        import json

        if not (row := self._part("json", "exchanges", stored)):
            return None
        headers, redirects = json.loads(row[0])
        return Exchange([(a, b) for a, b in headers], [(a, b) for a, b in redirects])

    def _part(self, columns: str, table: str, stored: Stored) -> Any:
        sql = f"SELECT {columns} FROM pages JOIN {table} ON page = id WHERE revision = ?"
        rows = self.database.rows(sql, (stored.revision,))
        return rows[0] if rows else None

    def survey(
        self, words: Collection[str], recipes: Collection[str], under: str = "", now: float = 0.0
    ) -> Sequence[tuple[str, str, str, str | None, bool]]:
        """Pages, in no order: URL, variant, stamp, root, and whether it may have all the words.

        So may a web page that is stale by `now`, or one that none of `recipes` made. Left out are
        those that lack a word and have no stamp to check.
        """
        lacks = "0"
        values: list[object] = []
        if words:
            import json

            lacks = f"""(NOT has_body OR indexed AND recipe IN (SELECT value FROM json_each(?))
                AND revision NOT IN (SELECT rowid FROM words WHERE words MATCH ?))
                AND (expires >= ? OR url GLOB 'file:*' OR variant GLOB '{ARCHIVED}*')"""
            phrases = ['"' + word.replace('"', '""') + '"' for word in words]
            values = [json.dumps([*recipes]), " ".join(phrases), now]
        return self.database.rows(
            f"""SELECT url, variant, stamp, root, NOT ({lacks}) AS possible FROM pages
            WHERE (possible OR stamp != '' OR url GLOB 'file:*') AND {_IS_PAGE}
            AND {"url" if under else "+url"} BETWEEN ? AND ?""",
            [*values, under, under + "\U0010ffff"],
        )

    def styled(self, under: str = "") -> Iterator[Stored]:
        """Of the indexed pages that have style sheets, one for each recipe."""
        sql = f"""SELECT * FROM pages WHERE indexed AND instr(recipe, char(10))
            AND {"url" if under else "+url"} BETWEEN ? AND ? GROUP BY recipe"""
        return map(_stored, self.database.rows(sql, (under, under + "\U0010ffff")))

    def duplicates(self) -> frozenset[tuple[str, str]]:
        """The URL and variant of each copy that is another stored page under a second address.

        It redirects to that page, or to where that page redirects; or it is a folder's `index.html`
        with the same bytes as the folder.
        """
        rows = self.database.rows(
            """WITH other AS MATERIALIZED (
                SELECT id, url, variant, final_url, size,
                    rtrim(url, replace(url, '/', '')) AS folder
                FROM pages WHERE final_url != url OR url GLOB 'http*/index.*')
            SELECT url, variant FROM (
                SELECT *, row_number() OVER (
                    PARTITION BY final_url, variant, size ORDER BY url) AS n
                FROM other) AS p
            WHERE final_url != url AND (n > 1 OR EXISTS (
                SELECT 1 FROM pages WHERE url = p.final_url AND variant = p.variant))
            OR final_url = url AND (SELECT body FROM bodies WHERE page = p.id) = (
                SELECT body FROM pages JOIN bodies ON page = id
                WHERE url = p.folder AND final_url = url AND variant = p.variant)"""
        )
        return frozenset(rows)

    def archived(self, variant: str) -> _Urls:
        """The pages that came from one WARC file, in its order, less redirects to others."""
        sql = "SELECT url FROM pages WHERE variant = ? AND final_url = url ORDER BY id"
        return [url for (url,) in self.database.rows(sql, (variant,))]

    def redirects(self) -> Sequence[tuple[str, str, str]]:
        """Each address that is known to redirect, its variant, and where it leads."""
        return self.database.rows(
            "SELECT url, variant, final_url FROM pages WHERE final_url != url ORDER BY +url"
        )

    def changed_since(self, revision: int = 0) -> Iterator[Stored]:
        """The pages whose bytes or model changed after a revision, oldest change first.

        An index keyed by revision stays true by adding these and ignoring revisions that are gone.
        """
        sql = f"SELECT * FROM pages WHERE revision > ? AND {_IS_PAGE} ORDER BY revision LIMIT ?"
        while rows := self.database.rows(sql, (revision, _BATCH)):
            yield from map(_stored, rows)
            revision = rows[-1][1]

    def links(self) -> Iterator[tuple[Stored, _Urls]]:
        """The link graph: each converted page with its distinct targets, less their fragments."""
        for stored in self.changed_since():
            if row := self._part("links", "models", stored):
                yield stored, unpack_links(row[0])

    def matching(self, patterns: Iterable[str] = ()) -> Iterator[Stored]:
        """The pages that match a pattern, or with no patterns all, in the order of their URLs."""
        test, globs = _matches(patterns)
        sql = f"""SELECT * FROM pages WHERE (url, variant) > (?, ?) AND {_IS_PAGE} AND ({test})
            ORDER BY url, variant LIMIT {_BATCH}"""
        last = "", ""
        while batch := [_stored(row) for row in self.database.rows(sql, (*last, *globs))]:
            yield from batch
            last = batch[-1].record[:2]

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
            f"FROM pages WHERE {_IS_PAGE}"
        )
        [(on_disk,)] = self.database.rows(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        counts = pages, int(converted), int(indexed), int(size)
        return Stats(self.path, FORMAT_VERSION, *counts, on_disk)

    def remove(self, patterns: Iterable[str]) -> int:
        """Delete the pages that match a pattern, give their space back, and count them."""
        test, globs = _matches(patterns)
        if not globs:
            return 0
        with self.database.writing() as db:
            # A WARC file that has lost pages is read again when it is next named.
            variants = f"SELECT variant FROM pages WHERE {test}"
            db.execute(f"DELETE FROM settings WHERE name IN ({variants})", globs)
            count = db.execute(f"DELETE FROM pages WHERE {_IS_PAGE} AND ({test})", globs).rowcount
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


def _stored(row: Any) -> Stored:
    return Stored(row[0], row[1], row[2], row[3], row[4], row[5], row[6], Record._make(row[7:]))


def _matches(patterns: Iterable[str]) -> tuple[str, list[str]]:
    """An SQL test of `url`, and its values."""
    globs = [
        pattern.replace("[", "[[]").replace("?", "[?]") + "*" * pattern.endswith("/")
        for pattern in ([patterns] if isinstance(patterns, str) else patterns)
    ]
    return " OR ".join(["url GLOB ?"] * len(globs)) or "1", globs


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
