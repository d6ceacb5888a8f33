"""JSON and JSON Lines. An object is a list of attributes, and an array is a list.

`{"hut": "Corrie", "bunks": 8}` becomes `{hut=>Corrie, bunks=>8}`. Results that htmlqs saved as
JSON are read in the same way, so `model/saved.py` does the work.
"""

import re
from typing import Any

from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.model.notation import SURELY_JSON
from htmlqs.model.saved import read_json, read_saved
from htmlqs.readers.data_files import as_page, decoded
from htmlqs.readers.html.page import Page, converting


def read(body: bytes, url: str, content_type: str | None, **_: Any) -> Page:
    """The one value in a file, or a list of its lines' values."""
    text = decoded(body, url, content_type)
    try:
        with converting(url):
            # A result that was saved with `> out.json` and no --format is in the written form.
            is_written = "=>" in text[:1024] and not re.match(SURELY_JSON, text)
            model = read_saved(text) if is_written else read_json(text, _lines(url, content_type))
            return as_page(model)
    except UsageError as error:
        raise HtmlqsError(f"{url}: {error}") from None


def _lines(url: str, content_type: str | None) -> bool | None:
    """Is it JSON Lines? None for a pipe or a file that has no name to tell by."""
    name = url.lower().removesuffix(".gz")
    if re.search(r"(jsonl|ndjson)(\?|;|$)", name) or re.search("jsonl|ndjson", content_type or ""):
        return True
    return None if name.startswith("file:") and not name.endswith("json") else False
