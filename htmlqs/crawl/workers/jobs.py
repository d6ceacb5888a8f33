"""The work on a page that can be done in another process: plain functions of plain values."""

from typing import TYPE_CHECKING, NamedTuple

from htmlqs.crawl.outcomes import Content, Unreadable, Unusable
from htmlqs.crawl.workers.texts import addresses_in, texts_in, words_in
from htmlqs.errors import HtmlqsError, LimitError
from htmlqs.facts.page import FACTS_VERSION, PageFacts
from htmlqs.facts.terms import term
from htmlqs.facts.view import View
from htmlqs.readers.table import read
from htmlqs.repository.facts import BLOCK, PackedFacts, pack_facts
from htmlqs.repository.records import (
    CONVERTED,
    INVENTORIED,
    SKIMMED,
    Inventory,
    Model,
    pack,
    pack_links,
)
from htmlqs.repository.schema import FORMAT_VERSION

if TYPE_CHECKING:
    from htmlqs.readers.html import Page


class Order(NamedTuple):
    """What a run wants made of each page."""

    parser: str
    #: What to cut from the facts. A crawl wants nothing cut.
    view: View | None
    #: Whether to list the page's words for the index.
    indexing: bool
    inventory: bool = False

    @property
    def detail(self) -> int:
        if self.inventory:
            return INVENTORIED
        return SKIMMED if self.view and self.view.only_title_and_links else CONVERTED

    @property
    def recipe(self) -> str:
        from htmlqs.readers.html import CONVERTER_VERSION

        return f"{CONVERTER_VERSION} {FACTS_VERSION} {FORMAT_VERSION} {BLOCK} {self.parser}"

    def cut(self, facts: PageFacts | PackedFacts) -> str:
        return "[]" if self.view is None else facts.cut(self.view)


class Derived(NamedTuple):
    model: Model
    cut: str
    words: str | None
    #: The body, packed, if that was asked for.
    body: bytes | None


def derive(content: Content, order: Order, pack_body: bool) -> Derived:
    """Convert a page, and make everything of it that is stored or asserted."""
    body, url, content_type, root = content
    skim = order.detail == SKIMMED
    try:
        page = read(body, url, content_type, skim=skim, root=root, parser=order.parser)
    except HtmlqsError as error:
        kind = Unreadable if isinstance(error, LimitError) else Unusable
        raise kind(str(error).removeprefix(f"{url}: ")) from None
    facts = PageFacts.of(page.model, page.lang)
    targets = list({link.partition("#")[0]: None for link in page.links})
    links, packed = pack_links(targets), pack_facts(facts)
    inventory = _inventory(page, links) if order.inventory else None
    indexing, guarded = order.indexing and not skim, root is None
    texts = texts_in(page.model) if indexing or guarded else set()
    shown = texts.union(image.embed.url for image in page.images) if guarded else ()
    addresses = pack_links(sorted(addresses_in(shown).difference(targets)))
    return Derived(
        Model(order.recipe, order.detail, page.title, links, packed, addresses, inventory),
        order.cut(facts),
        words_in(texts) if indexing else None,
        pack(body) if pack_body else None,
    )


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
