"""The style sheets of a run's pages. Each is fetched and read once, however many pages link to it.

A sheet is kept as a raw copy, with the few rules that matter to reading. A page's recipe ends with
a digest of its sheets' rules and with their URLs. So a run can tell whether a stored model is stale
without reading the page, and a sheet whose colours change leaves every model good.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias
from zlib import crc32

from htmlqs.crawl.executor import Job
from htmlqs.crawl.outcomes import Content, LedOutside, Refused, Unreadable
from htmlqs.crawl.policy.scope import Scope
from htmlqs.crawl.sources.named import Sources
from htmlqs.crawl.supply.copies import Finder
from htmlqs.crawl.supply.entries import Entry, Lost, body_of
from htmlqs.crawl.supply.steps import Copy, Shared, Steps, at_once
from htmlqs.crawl.workers import jobs
from htmlqs.readers.html.style.kept import SHEET_VERSION, Sheet
from htmlqs.readers.table import is_html
from htmlqs.repository import Repository
from htmlqs.repository.records import Record, Stored, sheets_of, unpack_derived

#: A sheet's URL, and the variant of the WARC file that its page came from, if it did.
_Key: TypeAlias = tuple[str, str]
#: The most sheets for one page, with those that they import.
_MOST = 100
#: A comment, or in the group a tag that may name a sheet or say where links start.
_STYLING = (
    rb"<(?=[!lLbBsShH])(?:!--(?:[^-]++|-(?!->))*+"
    rb"|((?i:(?:base|html)\b|link\b[^<>]*stylesheet|style\b[^<{]*@import)[^<]*))"
)


class StyleSheets:
    """Makes the entries of one run's pages, whose recipes depend on their sheets."""

    def __init__(
        self, repository: Repository, sources: Sources, scope: Scope, finder: Finder, recipe: str
    ) -> None:
        self._repository = repository
        self._sources = sources
        self._scope = scope
        self._finder = finder
        self._recipe = recipe
        #: Each sheet with the digest of its rules, or None if it is missing.
        self._known: dict[_Key, tuple[Sheet, int] | None] = {}
        #: What the last page linked to and got. The next is likely to be the same.
        self._last: tuple[tuple[str, ...], tuple[str, dict[str, Sheet]]] = (), (recipe, {})
        #: On the sheets that may be there, but could not be read.
        self.notes: list[str] = []

    def entry(self, url: str, copy: Copy) -> Steps[Entry]:
        """For a copy that has a body. Raises `Lost`."""
        record, stored = copy.record, copy.stored
        styled: tuple[str, dict[str, Sheet]] = self._recipe, {}
        if stored and self._has_our_recipe(stored) and stored.record.root == record.root:
            styled = yield from self._styled(sheets_of(stored.recipe), record)
        is_known = stored and (stored.recipe, stored.record.root) == (styled[0], record.root)
        if not (is_known or self._sources.is_stream(url)):
            copy = copy._replace(body=(body := body_of(self._repository, copy)))
            styled = yield from self._styled(_links(body, record), record, len(body))
        return Entry(self._repository, self._finder.changes, copy, *styled)

    def is_current(self, stored: Stored) -> bool:
        """True if it is known, with no request and no job, that a row's recipe still holds."""
        if not self._has_our_recipe(stored):
            return False
        styled = at_once(self._styled(sheets_of(stored.recipe), stored.record))
        return styled is not None and styled[0] == stored.recipe

    def _has_our_recipe(self, stored: Stored) -> bool:
        return stored.recipe.partition("\n")[0] == self._recipe

    def _styled(
        self, urls: Sequence[str], page: Record, weight: int = 0
    ) -> Steps[tuple[str, dict[str, Sheet]]]:
        """The recipe of a page that links to these sheets, and those of them that are there."""
        if not urls:
            return self._recipe, {}
        archive = page.plain_variant if page.is_archived else ""
        if (linked := (archive, *urls)) == self._last[0]:
            return self._last[1]
        found: dict[str, tuple[Sheet, int] | None] = {}
        while urls := [url for url in dict.fromkeys(urls) if url not in found][
            : _MOST - len(found)
        ]:
            keys = [(url, archive) for url in urls]
            if unknown := [key for key in keys if key not in self._known]:
                if page.is_from_web:  # A public page's sheets are to be public too.
                    self._scope.learn(page, (), ())
                for key in unknown:
                    at_once(self._find(key, page))
                if work := {
                    key: self._find(key, page) for key in unknown if key not in self._known
                }:
                    yield Shared(work, weight)
            found |= {key[0]: self._known[key] for key in keys}
            urls = [other for url in urls if (each := found[url]) for other in each[0].imports]
        digest = crc32(repr([each and each[1] for each in found.values()]).encode())
        recipe = "\n".join([self._recipe, str(digest), *found])
        self._last = linked, (recipe, {url: each[0] for url, each in found.items() if each})
        return self._last[1]

    def _find(self, key: _Key, page: Record) -> Steps[None]:
        url = key[0]
        sheet = None
        try:
            if not self._sources.excluded(url):
                sheet = yield from self._read((yield from self._finder.sheet(url, page)))
        except (Refused, LedOutside, Lost):
            pass
        except Unreadable as failure:
            if held := self._finder.held_sheet(url):
                sheet = yield from self._read(held)
            else:
                self.notes.append(f"pages were read without the style sheet {url}: {failure}")
        self._known[key] = sheet and (sheet, crc32(repr(sheet).encode()))

    def _read(self, copy: Copy | None) -> Steps[Sheet | None]:
        if not copy:
            return None
        if copy.body is None and not (copy.stored and copy.stored.has_body):
            if copy.keep:
                self._finder.changes.put(copy.record, copy.exchange)
            return None
        entry = Entry(self._repository, self._finder.changes, copy, f"sheet {SHEET_VERSION}", {})
        if (fields := entry.kept("")) is None:
            content = entry.content()
            job = Job(jobs.derive, (_sheet_of, content, (), copy.keep), len(content.body))
            packed, body = yield job
            entry.keep({"": packed}, body)
            fields = unpack_derived(packed)
        return Sheet(*fields) if fields else None


def _sheet_of(content: Content) -> tuple[object, ...]:
    """Empty where a server has sent a page in place of the sheet."""
    from htmlqs.readers.html.style.sheets import read_sheet

    if is_html(content.content_type, content.body):
        return ()
    return tuple(read_sheet(content.body, content.final_url, content.content_type or None))


def _links(body: bytes, record: Record) -> list[str]:
    """Only the tags that could name a sheet are scanned: they are a small part of most pages."""
    if not is_html(record.content_type, body):
        return []
    if body.startswith((b"\xff\xfe", b"\xfe\xff")):
        body = body.decode("utf-16", "replace").encode()
    excerpt = b"".join(b"<" + tag for tag in re.findall(_STYLING, body) if tag)
    if not re.search(rb"(?i)stylesheet|@import", excerpt):
        return []
    # The pages of a folder mostly have the same tags, which then lead to the same sheets.
    folder = record.final_url.partition("?")[0].rpartition("/")[0] + "/"
    is_own = re.search(rb"""[=("']\s*\?""", excerpt)
    return _named_by(excerpt, record.final_url if is_own else folder, record.root)


@lru_cache(maxsize=64)
def _named_by(tags: bytes, url: str, root: str | None) -> list[str]:
    from htmlqs.readers.html.style.sheets import sheet_links

    return sheet_links(tags, url, root)
