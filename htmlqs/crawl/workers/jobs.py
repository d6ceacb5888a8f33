"""The work on a page that can be done in another process: plain functions of plain values.

A run does only the work that its query can see. A crawl or a query that sees everything gets the
whole model. A query that names its labels gets the facts around them, and one that only calls
`css` or `data` gets no model at all.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from htmlqs.crawl.outcomes import Content, Unreadable, Unusable
from htmlqs.crawl.workers.texts import addresses_in, texts_in, words_in
from htmlqs.errors import HtmlqsError, LimitError
from htmlqs.facts.page import FACTS_VERSION, PageFacts
from htmlqs.facts.terms import term
from htmlqs.facts.view import View
from htmlqs.readers.table import is_html, read
from htmlqs.repository.facts import BLOCK, PackedFacts, pack_facts
from htmlqs.repository.records import (
    CONVERTED,
    INVENTORIED,
    SKIMMED,
    Inventory,
    Model,
    pack,
    pack_derived,
    pack_links,
)
from htmlqs.repository.schema import FORMAT_VERSION

if TYPE_CHECKING:
    from htmlqs.readers.html import Document, Page

#: A smaller page is converted whole about as quickly, and its model then serves every query.
SMALLEST_IN_PART = 12_000
#: The converter reads a larger page in slices, to save memory, which a `Document` cannot do.
_LARGEST_SHARED = 8 * 2**20


class Order(NamedTuple):
    """What a run wants made of each page."""

    parser: str
    #: What to cut from the facts. A crawl wants nothing cut.
    view: View | None
    #: Whether to list the page's words for the index.
    indexing: bool
    inventory: bool = False
    #: The later ways, by name and arguments, that a rule has needed though an earlier one found.
    needed: frozenset[tuple[str, tuple[str, ...]]] = frozenset()

    @property
    def detail(self) -> int:
        """The least that a stored model must have in order to serve."""
        if self.inventory:
            return INVENTORIED
        return SKIMMED if self.view and self.view.only_title_and_links else CONVERTED

    @property
    def may_be_partial(self) -> bool:
        is_narrow = self.view is not None and self.view.phrases is not None
        for_index = self.indexing and self.detail != SKIMMED
        return is_narrow and self.parser == "lexbor" and not (self.inventory or for_index)

    @property
    def recipe(self) -> str:
        from htmlqs.readers.html import CONVERTER_VERSION

        return f"{CONVERTER_VERSION} {FACTS_VERSION} {FORMAT_VERSION} {BLOCK} {self.parser}"

    def cut(self, facts: PageFacts | PackedFacts) -> str:
        return "[]" if self.view is None else facts.cut(self.view)


class Seen(NamedTuple):
    """What a view sees of a page. The links and other addresses are packed, as in a `Model`."""

    title: str
    facts: str
    links: bytes = b""
    addresses: bytes = b""


class Answers(NamedTuple):
    """The replies to a view's calls of markup functions, and the URLs in them, one a line."""

    text: str = "[]"
    addresses: str = ""


class Made(NamedTuple):
    """Each part is None unless it was asked for. So is the model if only a part was converted."""

    seen: Seen | None
    model: Model | None
    words: str | None
    answers: Answers | None
    body: bytes | None


def read_page(content: Content, order: Order, facts: bool, answers: bool, pack_body: bool) -> Made:
    """Make what is asked for of a page, from one parse if that can be."""
    body, url, content_type = content[:3]
    view = order.view or View()
    packed = pack(body) if pack_body else None
    shares = (
        order.parser == "lexbor" and len(body) <= _LARGEST_SHARED and is_html(content_type, body)
    )
    is_worth_it = len(body) >= SMALLEST_IN_PART or view.only_title_and_links
    in_part = facts and shares and order.may_be_partial and is_worth_it
    document = replies = None
    with _named_by_caller(url):
        if answers or in_part:
            from htmlqs.crawl.workers.markup import answer_ahead, document_of

            document = document_of(content)
            found = answer_ahead(document, view.calls * answers, order.needed) if document else ()
            replies = Answers(*found) if answers else None
        if not facts:
            return Made(None, None, None, replies, packed)
        if document and in_part and (part := document.part(view)):
            return Made(_of_part(part, content, order), None, None, replies, packed)
        document = document if shares else None
        return Made(*_of_whole(content, order, document), replies, packed)


def derive(
    function: Callable[..., Any], content: Content, arguments: tuple[Any, ...], pack_body: bool
) -> tuple[bytes, bytes | None]:
    """What a function makes of a page, packed for keeping; and the body, if that is asked for."""
    with _named_by_caller(content.final_url):
        result = function(content, *arguments)
    return pack_derived(result), pack(content.body) if pack_body else None


@contextmanager
def _named_by_caller(url: str) -> Iterator[None]:
    try:
        yield
    except HtmlqsError as error:
        kind = Unreadable if isinstance(error, LimitError) else Unusable
        raise kind(str(error).removeprefix(f"{url}: ")) from None


def _of_part(page: "Page", content: Content, order: Order) -> Seen:
    facts = order.cut(PageFacts.of(page.model, page.lang))
    return Seen(page.title, facts, *_urls(page, content, None))


def _of_whole(
    content: Content, order: Order, document: "Document | None"
) -> tuple[Seen, Model, str | None]:
    """Each part of the page is let go as soon as it can be, since a model can be very large."""
    body, url, kind, root, sheets = content
    skim = order.detail == SKIMMED
    if document:
        page = document.page(skim)
    else:
        page = read(body, url, kind, skim=skim, root=root, parser=order.parser, sheets=sheets)
    texts = texts_in(page.model) if order.indexing and not skim else None
    links, addresses = _urls(page, content, texts)
    words = None if texts is None else words_in(texts)
    inventory = _inventory(page, links) if order.inventory else None
    whole, title, lang = [page.model], page.title, page.lang
    del page, texts
    facts = PageFacts.of(whole.pop(), lang)
    model = Model("", order.detail, title, links, pack_facts(facts), addresses, inventory)
    return Seen(title, order.cut(facts), links, addresses), model, words


def _urls(page: "Page", content: Content, texts: set[str] | None) -> tuple[bytes, bytes]:
    """The targets of a page's links; and for the guards, unless it is a file, its other URLs."""
    targets = list({link.partition("#")[0]: None for link in page.links})
    others: set[str] = set()
    if content.root is None:
        images = (image.embed.url for image in page.images)
        others = addresses_in((texts or texts_in(page.model)).union(images)).difference(targets)
    return pack_links(targets), pack_links(sorted(others))


def _inventory(page: "Page", targets: bytes) -> Inventory:
    from htmlqs.readers.html.inventory import Contents, texts_of

    contents = Contents(page)
    lists = (contents.forms, contents.images, contents.tables, contents.links, contents.grids)
    keywords = _packed("\n".join(page.keywords))
    objects = [_packed(term(listed(), page.lang)) for listed in lists]
    return Inventory._make([targets, keywords, *objects, _packed_texts(texts_of(page))])


def _packed_texts(texts: list[str]) -> bytes:
    return _packed("\0".join(text.replace("\0", "\ufffd") for text in texts))


def _packed(text: str) -> bytes:
    return pack(text.encode(errors="replace"))
