"""The work on a page that can be done in another process: plain functions of plain values."""

import re
from typing import NamedTuple

from htmlqs.crawl.outcomes import Content, Unreadable, Unusable
from htmlqs.errors import HtmlqsError, LimitError
from htmlqs.facts.page import FACTS_VERSION, PageFacts
from htmlqs.facts.sieve import words
from htmlqs.facts.view import View
from htmlqs.repository.facts import BLOCK, PackedFacts, pack_facts
from htmlqs.repository.records import Model, pack, pack_links

_ESCAPE = r"\\(?:x[0-9a-f]+\\|.)"


class Order(NamedTuple):
    """What a run wants made of each page."""

    parser: str
    #: What to cut from the facts. A crawl wants nothing cut.
    view: View | None
    #: Whether to list the page's words for the index.
    indexing: bool

    @property
    def complete(self) -> bool:
        return self.view is None or not self.view.only_title_and_links

    @property
    def recipe(self) -> str:
        from htmlqs.convert import CONVERTER_VERSION

        return f"{CONVERTER_VERSION} {FACTS_VERSION} {BLOCK} {self.parser}"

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
    from htmlqs.convert import convert, title_and_links

    body, url, content_type, root = content
    read = convert if order.complete else title_and_links
    try:
        page = read(body, url, content_type=content_type or None, root=root, parser=order.parser)
    except HtmlqsError as error:
        kind = Unreadable if isinstance(error, LimitError) else Unusable
        raise kind(str(error).removeprefix(f"{url}: ")) from None
    facts = PageFacts.of(page.model, page.lang)
    targets = list({link.partition("#")[0]: None for link in page.links})
    links, packed = pack_links(targets), pack_facts(facts)
    return Derived(
        Model(order.recipe, order.complete, page.title, links, packed),
        order.cut(facts),
        words_of(facts.text) if order.indexing and order.complete else None,
        pack(body) if pack_body else None,
    )


def words_of(facts: str) -> str:
    """The words of a model, read from its Prolog text, which has every text, name and label."""
    return " ".join(words(" ".join(set(re.sub(_ESCAPE, " ", facts).split()))))
