"""The pages that have been read for pointing at, kept so that a click means what was shown."""

import threading
from collections import OrderedDict
from functools import cached_property
from hashlib import sha256
from typing import Any

from htmlqs.crawl import Content
from htmlqs.crawl.converted import convert_content
from htmlqs.crawl.workers.markup import document_of
from htmlqs.errors import HtmlqsError
from htmlqs.model.objects import Object
from htmlqs.readers.html.document import Document
from htmlqs.web.pointing.alignment import Alignment
from htmlqs.web.sources.served import Served

_KEPT = 48


class OpenPage:
    """One copy of a page. What is made from it is made when first needed."""

    def __init__(self, content: Content, served: Served) -> None:
        self.content = content
        #: Element numbers hold only for the copy that they were taken from.
        self.version = sha256(content.body).hexdigest()[:16]
        self._options = served.options

    @cached_property
    def model(self) -> Object:
        return convert_content(self.content, self._options).page.model

    @cached_property
    def document(self) -> Document | None:
        """None for a source that has no markup, such as JSON."""
        return document_of(self.content)

    @cached_property
    def alignment(self) -> Alignment:
        return Alignment(self.model, self.document)


class OpenPages:
    """The pages used last, by URL. Threads share one."""

    def __init__(self, served: Served) -> None:
        self._served = served
        self._pages: OrderedDict[str, OpenPage] = OrderedDict()
        self._lock = threading.Lock()

    def open(self, written: str, typed: bool) -> dict[str, Any]:
        """Read a page to show it. An address that the user `typed` is named, and a link is not."""
        read = self._served.page(self._served.name(written) if typed else written, afresh=typed)
        url = read.content.final_url
        page = self._keep(url, read.content)
        page.model = read.page.model
        about = {"url": url, "title": read.page.title, "notes": read.notes}
        return about | {"version": page.version, "hasMarkup": page.document is not None}

    def get(self, url: str, asked: bool = True) -> OpenPage:
        """A page as it was last read. `asked` is as for `Served.content`."""
        held = self._pages.get(url)
        return self._keep(url, held.content if held else self._served.content(url, asked))

    def document(self, url: str) -> Document | None:
        """For the learner, which may open only pages of the sites that the user named."""
        try:
            return self.get(url, asked=False).document
        except HtmlqsError:
            return None

    def _keep(self, url: str, content: Content) -> OpenPage:
        with self._lock:
            page = self._pages.pop(url, None)
            if page is None or page.content != content:
                page = OpenPage(content, self._served)
            self._pages[url] = page
            if len(self._pages) > _KEPT:
                self._pages.popitem(last=False)
            return page
