"""Which copy stands for a page in a run. The run's own opener decides, under all of its guards."""

import time
from collections.abc import Iterator, Sequence

from htmlqs.crawl import Pages
from htmlqs.crawl.messages import Current
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.repository.records import Record


def opened_copies(pages: Pages, urls: Sequence[str]) -> Iterator[tuple[str, Current | Unreadable]]:
    """Open pages many at a time, and give the current copy of each, or why there is none."""
    pages.want(urls)
    waiting = dict.fromkeys(urls)
    for url in urls:
        if url not in waiting:
            continue
        opened = pages.take(url)
        for page in opened:
            if page.url in waiting:
                del waiting[page.url]
                failed = page.state != "read"
                yield page.url, Unreadable(page.reason) if failed else _copy(pages, page.url)


def _copy(pages: Pages, url: str) -> Current | Unreadable:
    if copy := pages.current(url):
        return copy
    try:  # The repository was not allowed to keep it.
        body, final_url, content_type, root = pages.content(url)
    except Unreadable as failure:
        return failure
    record = Record(url, "", final_url, 200, content_type, fetched=time.time(), root=root)
    return Current(record, None, body)
