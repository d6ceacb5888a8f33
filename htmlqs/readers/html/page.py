"""A page, converted whole or for its title and links alone."""

import gc
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from htmlqs.errors import LimitError
from htmlqs.model.languages import tag_languages
from htmlqs.model.objects import Attribute, List, Object, text_of
from htmlqs.readers.html.elements.links import Image
from htmlqs.readers.html.languages import has_foreign_figures, texts_with_figures
from htmlqs.readers.html.limits import clamp
from htmlqs.readers.html.skim import find_links
from htmlqs.readers.html.slices import LARGE, Sliced, UnevenError
from htmlqs.readers.html.source import in_utf8, read_tree, release_after
from htmlqs.readers.html.style.kept import Sheets
from htmlqs.readers.html.survey import Elements, meta_contents, survey
from htmlqs.readers.html.tables.styled import outline_of
from htmlqs.readers.html.tables.table import Table
from htmlqs.readers.html.tags import lazy_pattern
from htmlqs.readers.html.text.pieces import collapse
from htmlqs.readers.html.walk import Walker

_KEYWORD_METAS = ("keywords", "news_keywords", "article:tag", "dc.subject", "dcterms.subject")
_SCRIPT = lazy_pattern(r"<script\b(?![^>]*json)", re.IGNORECASE)
_NOSCRIPT_NOTICE = lazy_pattern(r"javascript", re.IGNORECASE)


class Page(NamedTuple):
    """A page's model, and what the same pass found in it."""

    model: List
    title: str
    lang: str
    keywords: list[str]
    links: list[str]
    tables: list[Table]
    forms: list[Attribute]
    images: list[Image]


@contextmanager
def converting(url: str) -> Iterator[None]:
    """Name the page in a refusal, and pause the collector: a model has no cycles to find."""
    collecting = gc.isenabled()
    if collecting:  # Else another thread may have paused it, and will resume it.
        gc.disable()
    try:
        yield
    except LimitError as error:
        raise LimitError(f"{url}: {error}") from None
    except RecursionError:
        raise LimitError(f"{url}: the sections are nested past the limit of the model") from None
    finally:
        if collecting:
            gc.enable()


class Prepared:
    """A tree without its hidden parts, ready to be walked any number of times."""

    def __init__(
        self,
        tree: LexborHTMLParser,
        url: str,
        root: str | None,
        sheets: Sheets | None = None,
        charset: str = "utf-8",
        only: Elements | None = None,
    ) -> None:
        assert tree.root is not None
        self.root: LexborNode = tree.root
        self.survey = survey(tree, url, root, sheets or {}, charset, only)
        for node in self.survey.grids:
            if outline_of(node, self.survey.styles.display):
                self.survey.acting[node.mem_id] = "table"
        self.title, self.lang, self.urls = self.survey.title, self.survey.lang, self.survey.urls
        self._table_numbers: dict[int, int] = {}  # The same in every walk.
        self._is_multilingual = has_foreign_figures(self.survey.with_lang, self.lang)

    def walker(self) -> Walker:
        walker = Walker(self.root, self.survey)
        walker.tables.numbers = self._table_numbers
        return walker

    def content(self, walker: Walker, node: LexborNode) -> list[Object]:
        items = walker.read_all(node)
        walker.forms.finish()
        whole = List(items)
        if walker.deep:
            clamp(whole)
        if self._is_multilingual:
            tag_languages(whole, texts_with_figures(node, self.lang), self.lang)
        return whole.items

    def whole(self, sliced: Sliced | None = None) -> Page:
        walker = self.walker()
        if sliced:
            walker.rows_of = partial(sliced.rows_of, walker)
        target = walker.links.redirect(self.survey.metas)
        content = self.content(walker, self.root)
        if target:
            content.insert(0, Attribute("Redirect", target, None))
        page = self.page(walker, content)
        walker.release()
        return page

    def skimmed(self) -> Page:
        """The title and links alone, or the whole page where they cannot be told without it."""
        walker = self.walker()
        walker.links.redirect(self.survey.metas)
        found: list[Object] = [*walker.links.found]
        links = find_links(walker, self.root, self.survey.icons)
        page = None if links is None else self.page(walker, [List([*found, *links])])
        walker.release()
        return self.whole() if page is None else page._replace(tables=[], forms=[], images=[])

    def page(self, walker: Walker, content: list[Object]) -> Page:
        listed = [
            text
            for key in ("name", "property")
            for text in meta_contents(self.survey.metas, key, _KEYWORD_METAS)
        ]
        keywords = map(collapse, re.split("[,;]", ",".join(listed)))
        return Page(
            List([Attribute("Title", self.title, None), *content]),
            self.title,
            self.lang,
            list(dict.fromkeys(filter(None, keywords))),
            [link.url for link in walker.links.found],
            [table for table in walker.tables.found if table],
            walker.forms.finish(),
            walker.links.images,
        )


def convert(
    source: bytes | str,
    url: str,
    *,
    content_type: str | None = None,
    root: str | None = None,
    parser: str = "lexbor",
    sheets: Sheets | None = None,
) -> Page:
    """Convert a page. `root` is the `file:` URL of the folder where links from `/` start.

    `sheets` are the style sheets that it links to, by URL: see `style.sheets`.
    """
    return _read(Prepared.whole, source, url, content_type, root, parser, sheets)


def title_and_links(
    source: bytes | str,
    url: str,
    *,
    content_type: str | None = None,
    root: str | None = None,
    parser: str = "lexbor",
    sheets: Sheets | None = None,
) -> Page:
    """Like `convert`, but the model may be only the title and a list of the links to follow."""
    return _read(Prepared.skimmed, source, url, content_type, root, parser, sheets)


def _read(
    part: Callable[[Prepared], Page],
    source: bytes | str,
    url: str,
    content_type: str | None,
    root: str | None,
    parser: str,
    sheets: Sheets | None,
) -> Page:
    if len(source) > LARGE and parser == "lexbor":
        with suppress(UnevenError):
            return _read_in_slices(*in_utf8(source, url, content_type), url, root, sheets or {})
    tree, charset = read_tree(source, url, content_type, parser)
    with converting(url):
        page = part(Prepared(tree, url, root, sheets, charset))
    del tree
    release_after(len(source))
    return page


def _read_in_slices(html: bytes, charset: str, url: str, root: str | None, sheets: Sheets) -> Page:
    with converting(url):
        sliced = Sliced(html, lambda tree: survey(tree, url, root, sheets, charset))
        page = Prepared(sliced.tree, url, root, sheets, charset).whole(sliced)
    sliced.check(sum(len(part.body) for table in page.tables for part in table.parts))
    return page


def is_script_shell(page: Page, source: bytes | str) -> bool:
    """True for a page that has scripts and next to nothing to read. `page` is from `convert`."""
    if page.tables or len(page.model) > 20:
        return False
    texts = map(text_of, page.model.items[1:])
    shown = " ".join(text for text in texts if not _NOSCRIPT_NOTICE.search(text[:300]))
    bare = len(shown) < 20 and not (page.forms or page.links or page.images)
    if not bare and (len(shown) > 150 or len(source) < 2000 + 25 * len(shown)):
        return False
    html = source if isinstance(source, str) else source.decode("latin-1")
    return _SCRIPT.search(html) is not None
