"""The functions that need a page's markup, and not just its model."""

from collections.abc import Sequence
from functools import lru_cache

from htmlqs.convert import Document, convert, title_and_links
from htmlqs.crawl import Content, Pages
from htmlqs.engine.contents import LISTS, Contents
from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.facts.terms import quote, term
from htmlqs.model.objects import Object, text_of

_NO_ANSWER = "none"


class Markup:
    """Answers `page_function/3`. It keeps the last few pages parsed."""

    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._document = lru_cache(maxsize=8)(self._parse)
        self._contents = lru_cache(maxsize=8)(self._convert)

    def _content(self, url: str) -> Content | None:
        """None for what has no markup: a missing page, a picture."""
        opened = self._pages.take(url)[0]
        return self._pages.content(url) if "html" in opened.type and opened.status == 200 else None

    def _parse(self, url: str) -> Document | None:
        if (content := self._content(url)) is None:
            return None
        body, final_url, content_type, root = content
        return Document(body, final_url, content_type=content_type, root=root)

    def _convert(self, url: str, only_links: bool) -> Contents | None:
        if (content := self._content(url)) is None:
            return None
        body, final_url, content_type, root = content
        read = title_and_links if only_links else convert
        return Contents(read(body, final_url, content_type=content_type, root=root))

    def _listed(self, name: str, url: str, element: int | None, args: Sequence[Object]) -> str:
        if element is not None:
            raise UsageError(f"{name} takes a page's URL, not an element that css() found")
        contents = self._contents(url, name == "links" and not args)
        if contents is None or None in args:
            return "value([])"
        records = contents.records(name, text_of(args[0]) if args else "")
        return f"value({term(records, contents.page.lang)})"

    def answer(self, name: str, url: str, element: int | None, args: Sequence[Object]) -> str:
        """`value(Term)`, or `none` where the function has no value."""
        page, _, fragment = url.partition("#")
        try:
            if name in LISTS:
                return self._listed(name, page, element, args)
            document = self._document(page)
        except UsageError:
            raise
        except HtmlqsError:
            return "unread"
        if document is None:
            return "value([])" if name in ("css", "main", "data") else _NO_ANSWER
        if name == "css":
            found = (
                f"element(element({quote(page)},{number}),{term(item, document.lang)})"
                for number, item in document.select(text_of(args[0]), element)
            )
            return f"value([{','.join(found)}])"
        result: Object
        if name == "attr":
            result = None if element is None else document.attribute(element, text_of(args[0]))
        elif name == "section":
            result = document.section(fragment)
        else:
            result = document.main() if name == "main" else document.data()
        # Structured data writes its numbers one way in every language.
        lang = document.lang if name in ("main", "section") else ""
        return _NO_ANSWER if result is None else f"value({term(result, lang)})"
