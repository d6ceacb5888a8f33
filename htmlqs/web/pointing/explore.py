"""Pages that are open for pointing at."""

import threading
from collections.abc import Sequence
from itertools import count
from typing import Any, cast

from htmlqs.assist.find import Scope, queries_at
from htmlqs.errors import UsageError
from htmlqs.readers.html.page import Page
from htmlqs.web.pointing.tree import Tree, at
from htmlqs.web.sources.served import Served

_KEPT = 8


class Explorer:
    """Keeps the last few models by number, so that a click means what the tree showed."""

    def __init__(self, served: Served) -> None:
        self._served = served
        self._pages: dict[int, tuple[str, Page]] = {}
        self._numbers = count(1)
        self._lock = threading.Lock()

    def open(self, written: str, typed: bool) -> dict[str, Any]:
        """Read a page. An address that the user `typed` is named, and a link is not."""
        opened = self._served.page(self._served.name(written) if typed else written, typed)
        url, page = opened.content.final_url, opened.page
        with self._lock:
            number = next(self._numbers)
            self._pages[number] = url, page
            self._pages.pop(number - _KEPT, None)
        return {"id": number, "url": url, "title": page.title, "notes": opened.notes}

    def members(self, number: int, steps: Sequence[object], start: int, words: str) -> Any:
        path, item = at(self._page(number)[1].model, steps)
        return Tree(words).members(item, path, start)

    def queries(self, number: int, picks: Sequence[Sequence[object]], scope: str) -> Any:
        """The queries that return the places picked, best first, and what to run them over."""
        url, page = self._page(number)
        paths = [at(page.model, steps)[0] for steps in picks]
        return {
            "queries": queries_at(page.model, paths, cast(Scope, scope)),
            "over": {"site" if scope == "site" else "page": url},
        }

    def _page(self, number: int) -> tuple[str, Page]:
        if found := self._pages.get(number):
            return found
        raise UsageError("that page is no longer kept; open it again")
