"""Notes on pages that no query could match, such as a 404 or a shell for scripts.

They explain an empty result better than any remark about the query would.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from htmlqs.crawl import Options, Pages
from htmlqs.crawl.addresses import without_user
from htmlqs.errors import SCRIPT_SHELL, HtmlqsError
from htmlqs.readers.html.page import convert, is_script_shell
from htmlqs.readers.table import HTML, by_type, reader_for

#: Where no more pages than this were read, each is looked at.
_FEW_PAGES = 3
_LARGEST_SHELL = 5_000_000


def empty_pages(pages: Pages, met: Iterable[str], options: Options) -> Iterator[str]:
    """For a run that met only a few pages, a note on each that has nothing to match."""
    urls = dict.fromkeys(met)
    for url in urls if len(urls) <= _FEW_PAGES else ():
        with suppress(HtmlqsError):
            if fault := _fault_of(pages, url, options.render):
                is_piped = url.startswith("file:") and url.endswith("/-")
                yield f"{'standard input' if is_piped else without_user(url)} {fault}"


def _fault_of(pages: Pages, url: str, is_rendered: bool) -> str | None:
    page = pages.take(url)[0]
    if page.state != "read":
        return None
    if page.status and page.status >= 400:
        return f"is not there: its status is {page.status}"
    if page.type and not reader_for(page.type, page.final_url, b""):
        return f"is {page.type}, and only HTML and data files have anything to match"
    if by_type(page.type) is HTML and not is_rendered and (page.size or 0) < _LARGEST_SHELL:
        content = pages.content(url)
        body, final_url, kind, root = content[:4]
        model = convert(
            body, final_url, content_type=kind or None, root=root, sheets=content.sheets
        )
        if is_script_shell(model, body):
            return SCRIPT_SHELL
    return None
