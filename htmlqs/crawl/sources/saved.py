"""Saved results as sources."""

import re

from htmlqs.crawl.outcomes import Unusable
from htmlqs.errors import HtmlqsError
from htmlqs.model.objects import Object
from htmlqs.repository.media import opening, starts_as_html

_TAG = re.compile(r"<(/?[a-zA-Z][a-zA-Z0-9]*[\s/>]|!)")
_WRITTEN = re.compile(r"=>|<\w+://")


def saved_result(body: bytes, certain: bool) -> list[Object]:
    """A list of the one saved result, or an empty list for HTML.

    `certain` says that the file's name is that of a result, so that a mistake in it is an error.
    """
    head = opening(body).lstrip()
    bracketed = head.startswith(("{", "[", '"'))
    if starts_as_html(body) or not (
        certain or bracketed or (_WRITTEN.search(head) and not _TAG.search(head))
    ):
        return []
    from w3lib.encoding import html_to_unicode

    from htmlqs.model.saved import read_saved

    try:
        return [read_saved(html_to_unicode("text/plain; charset=utf-8", body)[1])]
    except HtmlqsError as error:
        if certain:
            raise Unusable(str(error)) from None
        return []
