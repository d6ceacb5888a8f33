"""Finding the rows of a repository, and the parts that each has.

Another run may replace a row at any time. So a part is asked for by the row's revision, and is None
if that revision has gone: two versions of a page are never mixed.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from htmlqs.repository.database import Database
from htmlqs.repository.records import (
    ARCHIVED,
    RAW,
    WITHHELD,
    Exchange,
    Inventory,
    Record,
    Stored,
    unpack,
    unpack_links,
)

IS_PAGE = f"variant NOT GLOB '{RAW}*'"
_BATCH = 500


class Reading:
    database: Database

    def setting(self, name: str) -> Any:
        rows = self.database.rows("SELECT value FROM settings WHERE name = ?", (name,))
        return rows[0][0] if rows else None

    def copies(self, url: str) -> dict[str, Stored]:
        """The stored copies of a page, by variant, the newest last."""
        rows = self.database.rows("SELECT * FROM pages WHERE url = ? ORDER BY id", (url,))
        return {stored.record.variant: stored for stored in map(_stored, rows)}

    def body(self, stored: Stored) -> bytes | None:
        row = self._part("body", "bodies", stored)
        return unpack(row[0]) if row else None

    def model(self, stored: Stored) -> tuple[bytes, bytes, bytes] | None:
        """A page's packed links, facts and other addresses."""
        row = self._part("links, facts, addresses", "models", stored)
        return (row[0], row[1], row[2]) if row else None

    def addresses(self, stored: Stored) -> list[str]:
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
            WHERE (possible OR stamp != '' OR url GLOB 'file:*') AND {IS_PAGE}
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

    def withheld(self) -> int:
        """How many pages have no copy but one that the upgrade from format 2 withheld."""
        sql = """SELECT count(*) FROM pages AS p WHERE variant = ?
            AND NOT EXISTS (SELECT 1 FROM pages WHERE url = p.url AND variant = '')"""
        return int(self.database.rows(sql, (WITHHELD,))[0][0]) if self.setting(WITHHELD) else 0

    def archived(self, variant: str) -> list[str]:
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
        sql = f"SELECT * FROM pages WHERE revision > ? AND {IS_PAGE} ORDER BY revision LIMIT ?"
        while rows := self.database.rows(sql, (revision, _BATCH)):
            yield from map(_stored, rows)
            revision = rows[-1][1]

    def links(self) -> Iterator[tuple[Stored, list[str]]]:
        """The link graph: each converted page with its distinct targets, less their fragments."""
        for stored in self.changed_since():
            if row := self._part("links", "models", stored):
                yield stored, unpack_links(row[0])

    def matching(self, patterns: Iterable[str] = ()) -> Iterator[Stored]:
        """The pages that match a pattern, or with no patterns all, in the order of their URLs."""
        test, globs = url_test(patterns)
        sql = f"""SELECT * FROM pages WHERE (url, variant) > (?, ?) AND {IS_PAGE} AND ({test})
            ORDER BY url, variant LIMIT {_BATCH}"""
        last = "", ""
        while batch := [_stored(row) for row in self.database.rows(sql, (*last, *globs))]:
            yield from batch
            last = batch[-1].record[:2]


def _stored(row: Any) -> Stored:
    return Stored(row[0], row[1], row[2], row[3], row[4], row[5], row[6], Record._make(row[7:]))


def url_test(patterns: Iterable[str]) -> tuple[str, list[str]]:
    """An SQL test of `url`, and its values."""
    globs = [
        pattern.replace("[", "[[]").replace("?", "[?]") + "*" * pattern.endswith("/")
        for pattern in ([patterns] if isinstance(patterns, str) else patterns)
    ]
    return " OR ".join(["url GLOB ?"] * len(globs)) or "1", globs
