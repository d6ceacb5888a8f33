"""A page's copy, together with what the repository keeps that was derived from it.

What is derived depends on more than the page's bytes: on the converter, the parser and the page's
style sheets. A row's *recipe* names all of those. If the run's recipe is another, what was kept is
stale, and is replaced.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from htmlqs.crawl.outcomes import Content
from htmlqs.crawl.supply.steps import Copy
from htmlqs.repository import Repository
from htmlqs.repository.changes import Changes
from htmlqs.repository.records import UNCONVERTED, Model, unpack_derived

if TYPE_CHECKING:
    from htmlqs.readers.html.style.kept import Sheets


class Lost(Exception):
    """The stored copy is damaged, or another run has just replaced it."""


class Entry:
    """A copy that has a body, stored or new, as one run sees it."""

    def __init__(
        self, repository: Repository, changes: Changes, copy: Copy, recipe: str, sheets: "Sheets"
    ) -> None:
        self._repository = repository
        self._changes = changes
        self.copy = copy
        self._recipe = recipe
        self._sheets = sheets
        stored = copy.stored
        #: The stored row, if what was derived from it still holds.
        self.current = (
            stored
            if stored and stored.recipe == recipe and stored.record.root == copy.record.root
            else None
        )

    def content(self) -> Content:
        record = self.copy.record
        body = body_of(self._repository, self.copy)
        return Content(body, record.final_url, record.content_type, record.root, self._sheets)

    def kept(self, key: str) -> Any:
        """The value that was kept under a key, or None."""
        packed = self.current and self._repository.derived(self.current, key)
        return unpack_derived(packed) if packed else None

    def keep(
        self,
        derived: Mapping[str, bytes],
        packed_body: bytes | None,
        title: str = "",
        model: Model | None = None,
        words: str | None = None,
    ) -> None:
        """Store the copy if it is new, and what has been derived from it."""
        copy, changes = self.copy, self._changes
        if self.current and not model:
            return changes.add_derived(self.current, derived, title)
        title = title or (copy.stored.title if copy.stored else "")
        model = (model or Model("", UNCONVERTED, title, b"", b""))._replace(recipe=self._recipe)
        if copy.stored:
            changes.remodel(copy.stored, copy.record.root, model, words, derived)
        elif copy.keep:
            changes.put(copy.record, copy.exchange, packed_body, model, words, derived)


def body_of(repository: Repository, copy: Copy) -> bytes:
    body = repository.body(copy.stored) if copy.body is None and copy.stored else copy.body
    if body is None:
        raise Lost
    return body
