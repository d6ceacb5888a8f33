"""The pictures of one run. Each is read when first needed, and each analysis is made once.

An analysis is stored under a digest of the picture's bytes, so it is never stale, and only a run
that has those bytes can find it. That of a stored picture is deleted along with it.
"""

import json
from collections import OrderedDict
from collections.abc import Callable
from functools import lru_cache, partial
from hashlib import sha256
from itertools import islice
from typing import Any

from htmlqs.crawl import Content, Pages
from htmlqs.crawl.addresses import without_fragment, without_user
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.model.objects import Attribute, Gathered, List, Object, Url
from htmlqs.pictures.boxes import Box, address_of, region_of
from htmlqs.repository import Repository

#: Analyses of another version are made again.
_VERSION = 1
#: How many pictures are fetched ahead of need.
_AHEAD = 16
_Analyse = Callable[[bytes, Box | None], Any]
_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS picture_analyses(
        digest BLOB NOT NULL, recipe TEXT NOT NULL,
        page INTEGER REFERENCES pages ON DELETE CASCADE, json TEXT NOT NULL,
        UNIQUE(digest, recipe))""",
    "CREATE INDEX IF NOT EXISTS picture_pages ON picture_analyses(page)",
)


class Gallery:
    """An address may pick a region. A picture that raises `Unreadable` is put in `unknown`."""

    def __init__(
        self, repository: Repository, pages: Pages, unknown: dict[str, str], offline: bool
    ) -> None:
        self._database = repository.database
        self._unknown = unknown
        self._offline = offline
        self._pages = pages
        self._body = lru_cache(maxsize=2)(self._fetched)
        #: The pictures that will be needed, in order, and those that are on their way.
        self._expected: OrderedDict[str, None] = OrderedDict()
        self._coming: dict[str, Callable[[], Content]] = {}
        self._found: dict[tuple[str, str], Any] = {}
        self._failures: dict[str, str] = {}
        self._database.provide("picture_pages", _SCHEMA)

    def expect(self, address: str) -> None:
        """Fetch a picture a little before its turn. Turns come in the order of these calls."""
        self._expected[without_fragment(address)] = None

    def details(self, address: str) -> Object:
        from htmlqs.pictures.decode import details

        return _record(self._analysis(address, "details", details))

    def likeness(self, address: str, other: str) -> float:
        from htmlqs.pictures.likeness import fingerprint, likeness

        def hashed(body: bytes, region: Box | None) -> str:
            return fingerprint(body, region).hex()

        if self._is_new(address, "hash") and self._is_new(other, "hash"):
            self._begin(without_fragment(other))
        hashes = (self._analysis(each, "hash", hashed) for each in (address, other))
        return likeness(*map(bytes.fromhex, hashes))

    def are_alike(self, address: str, other: str) -> bool:
        from htmlqs.pictures.likeness import SAME

        return self.likeness(address, other) >= SAME

    def objects(self, address: str) -> Object:
        from htmlqs.pictures.detector import MODEL, chosen_folder, detect

        analyse = partial(detect, offline=self._offline)
        records = []
        for label, score, sides in self._analysis(address, chosen_folder() or MODEL, analyse):
            box = dict(zip(map(str.title, Box._fields), sides, strict=True))
            image = Url(address_of(without_fragment(address), Box(*sides)))
            records.append(_record({"Label": label, "Score": score, **box, "Image": image}))
        return Gathered(records)

    def _is_new(self, address: str, kind: str) -> bool:
        address = _plain(address)
        return address not in self._failures and (address, kind) not in self._found

    def _begin(self, url: str) -> None:
        if url not in self._coming:
            self._coming[url] = self._pages.begin_content(url)
        if len(self._coming) > 2 * _AHEAD:  # The oldest was passed over.
            del self._coming[next(iter(self._coming))]

    def _fetched(self, url: str) -> bytes:
        self._expected.pop(url, None)
        content = self._coming.pop(url, None) or self._pages.begin_content(url)
        for other in [*islice(self._expected, max(1, _AHEAD - len(self._coming)))]:
            del self._expected[other]
            self._begin(other)
        return content().body

    def _analysis(self, address: str, kind: str, analyse: _Analyse) -> Any:
        url, region, address = without_fragment(address), region_of(address), _plain(address)
        if address in self._failures:
            raise Unreadable(self._failures[address])
        if (address, kind) not in self._found:
            try:
                self._found[address, kind] = self._stored(url, region, kind, analyse)
            except Unreadable as failure:
                reason = str(failure)
                if reason.startswith("cannot read "):  # The list of failures names the address.
                    reason = reason.partition(": ")[2]
                self._failures[address] = self._unknown[without_user(address)] = reason
                raise
        return self._found[address, kind]

    def _stored(self, url: str, region: Box | None, kind: str, analyse: _Analyse) -> Any:
        body = self._body(url)
        key = sha256(body).digest(), json.dumps([_VERSION, kind, region])
        sql = "SELECT json FROM picture_analyses WHERE digest = ? AND recipe = ?"
        if rows := self._database.rows(sql, key):
            return json.loads(rows[0][0])
        found = analyse(body, region)
        with self._database.writing() as db:
            db.execute(
                "REPLACE INTO picture_analyses "
                "VALUES (?, ?, (SELECT max(id) FROM pages WHERE url = ? AND has_body), ?)",
                (*key, url, json.dumps(found)),
            )
        return found


def _plain(address: str) -> str:
    """With no fragment, unless it picks a region."""
    return address if region_of(address) else without_fragment(address)


def _record(fields: dict[str, Any]) -> Object:
    return List([Attribute(n, _record(v) if isinstance(v, dict) else v) for n, v in fields.items()])
