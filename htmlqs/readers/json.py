"""JSON and JSON Lines. An object is a list of attributes, and an array is a list.

`{"hut": "Corrie", "bunks": 8}` becomes `{hut=>Corrie, bunks=>8}`. Results that htmlqs saved as
JSON are read in the same way, so `model/saved.py` does the work.
"""

from typing import Any

from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.model.objects import MANY_LANGUAGES
from htmlqs.model.saved import read_json, read_saved
from htmlqs.readers.data_files import as_page, decoded
from htmlqs.readers.html.page import Page, converting


def read(body: bytes, url: str, content_type: str | None, **_: Any) -> Page:
    """The one value in a file, or a list of its lines' values."""
    text = decoded(body, url, content_type)
    # A result that was saved with `> out.json` and no --format is in the written form.
    parse = read_saved if "=>" in text[:1024] else read_json
    try:
        with converting(url):
            return as_page(parse(text), lang=MANY_LANGUAGES)
    except UsageError as error:
        raise HtmlqsError(f"{url}: {error}") from None
