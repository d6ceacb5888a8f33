"""Answers the calls of markup functions that were not answered when their page was opened."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from htmlqs.crawl import Pages
from htmlqs.crawl.workers.markup import document_of, reply_to
from htmlqs.crawl.workers.texts import addresses_in, texts_in
from htmlqs.errors import HtmlqsError
from htmlqs.model.objects import Object, text_of
from htmlqs.readers.html import Document
from htmlqs.readers.table import may_be_readable


class Markup:
    """Answers `page_function/3`. It keeps the last few pages parsed."""

    def __init__(self, pages: Pages, note: Callable[[list[str]], None]) -> None:
        self._note = note
        self._pages = pages
        self._document = lru_cache(maxsize=8)(self._parse)
        self._asked_again: set[tuple[str, str, tuple[str, ...]]] = set()

    def _parse(self, url: str) -> Document | None:
        """None for what has no markup: a missing page, a picture."""
        opened = self._pages.take(url)[0]
        if not (opened.status == 200 and may_be_readable(opened.type)):
            return None
        return document_of(self._pages.content(url))

    def answer(self, name: str, url: str, element: int | None, args: Sequence[Object]) -> str:
        page, _, fragment = url.partition("#")
        call = page, name, tuple(map(text_of, args))
        try:
            if call not in self._asked_again:
                self._asked_again.add(call)
                if answers := self._pages.answer_again(*call):
                    return f"again({answers})"
            document = self._document(page)
        except HtmlqsError:
            return "unread"
        reply = reply_to(document, name, element, text_of(args[0]) if args else fragment)
        if document and name == "data":
            self._note(document.notes)
        if addresses := addresses_in(texts_in(reply.value)):
            self._pages.leads(page, sorted(addresses))
        return reply.text
