"""The pictures of one run. Each is read when first needed, and each analysis is made once.

An analysis is stored under a digest of the picture's bytes, so it is never stale, and only a run
that has those bytes can find it. That of a stored picture is deleted along with it.
"""

import json
from collections.abc import Callable
from functools import lru_cache, partial
from hashlib import sha256
from typing import Any

from htmlqs.crawl import Pages
from htmlqs.crawl.addresses import without_user
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.model.objects import Attribute, Gathered, List, Object
from htmlqs.repository import Repository

#: Analyses of another version are made again.
_VERSION = 1
_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS picture_analyses(
        digest BLOB NOT NULL, recipe TEXT NOT NULL,
        page INTEGER REFERENCES pages ON DELETE CASCADE, json TEXT NOT NULL,
        UNIQUE(digest, recipe))""",
    "CREATE INDEX IF NOT EXISTS picture_pages ON picture_analyses(page)",
)


class Gallery:
    """Its methods raise `Unreadable`, after putting the reason in `unknown`."""

    def __init__(
        self, repository: Repository, pages: Pages, unknown: dict[str, str], offline: bool
    ) -> None:
        self._database = repository.database
        self._unknown = unknown
        self._offline = offline
        self._body = lru_cache(maxsize=2)(lambda url: pages.content(url).body)
        self._found: dict[tuple[str, str], Any] = {}
        self._failures: dict[str, str] = {}
        if not self._database.rows("SELECT 1 FROM sqlite_master WHERE name = 'picture_pages'"):
            with self._database.writing() as db:
                for statement in _SCHEMA:
                    db.execute(statement)

    def details(self, url: str) -> Object:
        from htmlqs.pictures.decode import details

        return _record(self._analysis(url, "details", details))

    def likeness(self, url: str, other: str) -> float:
        from htmlqs.pictures.likeness import fingerprint, likeness

        hashes = (self._analysis(u, "hash", lambda b: fingerprint(b).hex()) for u in (url, other))
        return likeness(*map(bytes.fromhex, hashes))

    def are_alike(self, url: str, other: str) -> bool:
        from htmlqs.pictures.likeness import SAME

        return self.likeness(url, other) >= SAME

    def objects(self, url: str) -> Object:
        from htmlqs.pictures.detector import MODEL, chosen_folder, detect

        found = self._analysis(
            url, chosen_folder() or MODEL, partial(detect, offline=self._offline)
        )
        return Gathered([*map(_record, found)])

    def _analysis(self, url: str, kind: str, analyse: Callable[[bytes], Any]) -> Any:
        if url in self._failures:
            raise Unreadable(self._failures[url])
        if (url, kind) not in self._found:
            try:
                self._found[url, kind] = self._stored(url, f"{_VERSION} {kind}", analyse)
            except Unreadable as failure:
                reason = str(failure)
                if reason.startswith("cannot read "):  # The list of failures names the address.
                    reason = reason.partition(": ")[2]
                self._failures[url] = self._unknown[without_user(url)] = reason
                raise
        return self._found[url, kind]

    def _stored(self, url: str, recipe: str, analyse: Callable[[bytes], Any]) -> Any:
        body = self._body(url)
        key = sha256(body).digest(), recipe
        sql = "SELECT json FROM picture_analyses WHERE digest = ? AND recipe = ?"
        if rows := self._database.rows(sql, key):
            return json.loads(rows[0][0])
        found = analyse(body)
        with self._database.writing() as db:
            db.execute(
                "REPLACE INTO picture_analyses "
                "VALUES (?, ?, (SELECT max(id) FROM pages WHERE url = ? AND has_body), ?)",
                (*key, url, json.dumps(found)),
            )
        return found


def _record(fields: dict[str, Any]) -> Object:
    return List([Attribute(n, _record(v) if isinstance(v, dict) else v) for n, v in fields.items()])
