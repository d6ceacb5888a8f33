"""Results that htmlqs saved in the written form (`--format cm`), as sources."""

from typing import Any

from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.model.saved import read_saved
from htmlqs.readers.data_files import as_page, decoded
from htmlqs.readers.html.page import Page, convert, converting


def read(body: bytes, url: str, content_type: str | None, **settings: Any) -> Page:
    """The saved rows. A text that only starts like a result, such as `[edit] …`, is HTML."""
    try:
        with converting(url):
            rows = read_saved(decoded(body, url, "text/plain; charset=utf-8"))
            return as_page(rows)
    except UsageError as error:
        if url.lower().endswith(".cm"):
            raise HtmlqsError(f"{url}: {error}") from None
    return convert(body, url, **settings)
