"""Which copy stands for a page in a run. The run's own opener decides, under all of its guards."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from htmlqs.crawl import Pages
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.repository.records import Record, Stored


class Copy(NamedTuple):
    """A page's bytes are in the repository, or in `body`, or nowhere if it has none to read."""

    record: Record
    stored: Stored | None
    body: bytes | None


def known_copy(pages: Pages, url: str) -> Copy | None:
    """The current copy, if it is known without a request."""
    try:
        next(pages._opener._find(url, False, True))
    except StopIteration as found:
        return Copy(*found.value[:3])
    except Unreadable:
        pass
    return None


def opened_copies(pages: Pages, urls: Sequence[str]) -> Iterator[tuple[str, Copy | Unreadable]]:
    """Open pages many at a time, and give the current copy of each, or why there is none."""
    pages.want(urls)
    waiting = dict.fromkeys(urls)
    for url in urls:
        if url not in waiting:
            continue
        opened = pages.take(url)
        pages._opener.changes.write()
        for page in opened:
            if page.url in waiting:
                del waiting[page.url]
                failed = page.state != "read"
                yield page.url, Unreadable(page.reason) if failed else _copy(pages, page.url)


def _copy(pages: Pages, url: str) -> Copy | Unreadable:
    if copy := known_copy(pages, url):
        return copy
    try:  # The repository was not allowed to keep it.
        body, final_url, content_type, root = pages.content(url)
    except Unreadable as failure:
        return failure
    record = Record(url, "", final_url, 200, content_type, fetched=time.time(), root=root)
    return Copy(record, None, body)
