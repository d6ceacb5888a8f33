"""The functions that need a page's markup, and not just its model."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from htmlqs.crawl import Pages
from htmlqs.errors import HtmlqsError
from htmlqs.facts.terms import quote, term
from htmlqs.model.objects import Object, text_of
from htmlqs.readers.html import Document, neighbours
from htmlqs.readers.table import markup_of, may_be_readable

_NO_ANSWER = "none"


class Markup:
    """Answers `page_function/3`. It keeps the last few pages parsed."""

    def __init__(self, pages: Pages, note: Callable[[list[str]], None]) -> None:
        self._note = note
        self._pages = pages
        self._document = lru_cache(maxsize=8)(self._parse)

    def _parse(self, url: str) -> Document | None:
        """None for what has no markup: a missing page, a picture."""
        opened = self._pages.take(url)[0]
        if not (opened.status == 200 and may_be_readable(opened.type)):
            return None
        body, final_url, content_type, root = self._pages.content(url)
        if not (markup := markup_of(body, final_url, content_type)):
            return None
        return Document(*markup[:2], content_type=markup[2], root=root)

    def answer(self, name: str, url: str, element: int | None, args: Sequence[Object]) -> str:
        """`value(Term)`, or `none` where the function has no value."""
        page, _, fragment = url.partition("#")
        try:
            document = self._document(page)
        except HtmlqsError:
            return "unread"
        if document is None:
            return (
                "value([])"
                if name in ("css", "main", "data", "comments", "after", "under")
                else _NO_ANSWER
            )
        if name in ("css", "after", "under", "following", "preceding"):
            argument = text_of(args[0]) if args else ""
            if name == "css":
                pairs = document.select(argument, element)
            else:
                pairs = getattr(neighbours, name)(document, element, argument)
            found = (
                f"element(element({quote(page)},{number}),{term(item, document.lang)})"
                for number, item in pairs
            )
            return f"value([{','.join(found)}])"
        result: Object
        if name == "attr":
            result = None if element is None else document.attribute(element, text_of(args[0]))
        elif name == "section":
            result = document.section(fragment)
        else:
            result = getattr(document, name)()
            self._note(document.notes)
        # Structured data writes its numbers one way in every language.
        lang = document.lang if name in ("main", "section", "comments") else ""
        return _NO_ANSWER if result is None else f"value({term(result, lang)})"
