"""Answer `prolog/services.pl`: what pages hold and link to, search, words and pictures."""

import time
from collections.abc import Callable, Sequence
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from htmlqs.crawl import Options, Pages
from htmlqs.crawl.addresses import without_user
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.errors import UsageError
from htmlqs.facts.terms import quote, term
from htmlqs.model.objects import Date, Gathered, List, Object, Url, text_of
from htmlqs.repository import Repository
from htmlqs.repository.records import iso_time
from htmlqs.rules.functions import FUNCTIONS
from htmlqs.search.corpus import Corpus

if TYPE_CHECKING:
    from htmlqs.pictures.gallery import Gallery
    from htmlqs.search.keywords import Keywords
    from htmlqs.search.links import Links
    from htmlqs.search.related import Related

#: The most pages that one reply answers for, and the characters after which it takes no more.
_AHEAD = 4096
_CHARACTERS = 2**22
#: Fewer pages than this are sooner read than looked up.
_WORTH_THE_INDEX = 64
#: The reply where a page or a picture could not be read.
_UNREAD = "unread"


class Run(Protocol):
    """What the functions use of the running query."""

    pages: Pages
    repository: Repository
    options: Options
    meanwhile: Callable[[str], list[Object]]
    unknown: dict[str, str]
    notes: list[str]
    met: list[str]


class Services:
    """What one query has learnt from the inventories and the indexes."""

    def __init__(self, supply: Run) -> None:
        self._supply = supply
        self._inventories = supply.pages.inventories
        self._inventories.forget()
        self._corpus = Corpus(supply.pages)
        #: Where each page stands among those that Prolog has been told of.
        self._places: dict[str, int] = {}
        self._placed = 0
        #: By function and arguments: the pages answered for, and how many the next reply may add.
        self._answered: dict[tuple[str, str], set[str]] = {}
        self._widths: dict[tuple[str, str], int] = {}

    @cached_property
    def _keywords(self) -> "Keywords":
        from htmlqs.search.keywords import Keywords

        return Keywords(self._supply.repository, self._corpus, self._judge)

    @cached_property
    def _related(self) -> "Related":
        from htmlqs.search.related import Related

        return Related(self._keywords)

    @cached_property
    def _links(self) -> "Links":
        from htmlqs.search.links import Links

        return Links(self._supply.repository, self._corpus)

    @cached_property
    def _gallery(self) -> "Gallery":
        from htmlqs.pictures.gallery import Gallery

        supply = self._supply
        return Gallery(supply.repository, supply.pages, supply.unknown, supply.options.offline)

    def _judge(self, literals: Sequence[str], texts: Sequence[str], once: bool) -> list[int]:
        """Prolog, which is waiting for a reply, counts a phrase in each text."""
        phrase, listed = (",".join(map(quote, each)) for each in (literals, texts))
        counts = self._supply.meanwhile(f"count([{phrase}],[{listed}],{'once' if once else 'all'})")
        return [int(text_of(count)) for count in counts]

    def of_pages(self, name: str, url: str, args: Sequence[Object]) -> str:
        """`Url-Reply` for a page, and for ever more of the pages that are likely to come next."""
        call = name, term(List(list(args)))
        answered = self._answered.setdefault(call, set())
        urls = [url, *(other for other in self._after(url, call) if other not in answered)]
        answer = self._page_function(name, urls, _phrases(args))
        replies: list[str] = []
        size = 0
        for each in urls:
            try:
                replies.append(f"{quote(each)}-value({answer(each)})")
            except Unreadable as failure:
                if each == url:  # The others are not missed unless a rule asks for them.
                    self._supply.unknown[without_user(url)] = str(failure)
                    replies.append(f"{quote(url)}-{_UNREAD}")
                continue
            answered.add(each)
            if (size := size + len(replies[-1])) > _CHARACTERS:
                break
        self._note_unread()
        return f"[{','.join(replies)}]"

    def _after(self, url: str, call: tuple[str, str]) -> list[str]:
        met = self._supply.met
        self._places.update(zip(met[self._placed :], range(self._placed, len(met)), strict=True))
        self._placed = len(met)
        width = self._widths.get(call, 0)
        self._widths[call] = min(2 * width + 1, _AHEAD)
        start = self._places.get(url, len(met)) + 1
        return [other for other in dict.fromkeys(met[start : start + width]) if other != url]

    def _page_function(self, name: str, urls: list[str], args: list[str]) -> Callable[[str], str]:
        """Get ready for these pages, and give what answers for one."""
        if name == "rank":
            return lambda url: _rounded(self._links.rank(url))
        inventories = self._inventories
        inventories.settle(urls)
        if name == "collected":
            return lambda url: term(
                Date(iso_time(inventories.get(url).record.fetched or time.time()))
            )
        if name == "inventory":
            read = inventories.shown if args[0] in ("links", "images") else inventories.part
            return lambda url: read(url, args[0]) or "[]"
        keywords = self._keywords
        keywords.documents.settle(urls)
        if len(urls) >= _WORTH_THE_INDEX:
            keywords.narrow(args)
        functions: dict[str, Callable[[str], str]] = {
            "mentions": lambda url: str(int(keywords.mentions(url, args))),
            "keywords": lambda url: term(Gathered([*keywords.keywords(url)])),
            "relevance": lambda url: _rounded(keywords.relevance(url, args)),
        }
        return functions[name]

    def of_graph(self, request: str, args: Sequence[Object]) -> str:
        """For `prolog/site/graph.pl`: the pages, or the nodes that some nodes link to or from."""
        links = self._links
        if request != "nodes":
            find = links.targets if request == "targets" else links.sources
            return str([[n + 1 for n in find(int(text_of(node)) - 1)] for node in args])
        aliases: dict[int, list[str]] = {}
        for url, node in links.nodes.items():
            if url != links.urls[node]:
                aliases.setdefault(node + 1, []).append(quote(url))
        others = ",".join(f"{node}-[{','.join(urls)}]" for node, urls in aliases.items())
        self._note_unread()
        extent = "partial" if self._corpus.unknown else "whole"
        return f"nodes([{','.join(map(quote, links.urls))}],[{others}],{extent})"

    def answer(self, name: str, args: Sequence[Object]) -> str:
        """`value(Term)`; `partial(Term)` if a list of pages lacks some; `none`; or `unread`."""
        module = FUNCTIONS[name].written_in if name in FUNCTIONS else ""
        owner = import_module(f"{__package__}.{module}") if module else self
        try:
            result = getattr(owner, name)(*args)
        except Unreadable:
            return _UNREAD
        if result is None:
            return "none"
        self._note_unread()
        is_partial = name in ("search", "pages") and self._corpus.unknown
        return f"{'partial' if is_partial else 'value'}({term(result)})"

    def _note_unread(self) -> None:
        """An answer about the whole corpus is partial if any of its pages is missing."""
        unknown = self._corpus.unknown.items()
        self._supply.unknown.update((without_user(url), why) for url, why in unknown)

    def search(self, words: Object) -> Object:
        return self._met(self._keywords.search(_phrases([words])))

    def similar(self, word: Object, count: Object) -> Object:
        return self._terms("similar", word, count)

    def cooccurring(self, word: Object, count: Object) -> Object:
        return self._terms("cooccurring", word, count)

    def will_look_at(self, url: str) -> None:
        """Start to fetch a picture that a function is about to need."""
        self._gallery.expect(url)

    def picture(self, url: str) -> Object:
        return self._gallery.details(url)

    def likeness(self, url: str, other: str) -> Object:
        return self._gallery.likeness(url, other)

    def looks_like(self, url: str, other: str) -> Object:
        return int(self._gallery.are_alike(url, other))

    def objects(self, url: str) -> Object:
        return self._gallery.objects(url)

    def pages(self, prefix: Object) -> Object:
        start = text_of(prefix)
        return self._met([url for url in self._corpus.members if url.startswith(start)])

    def _met(self, urls: list[str]) -> Object:
        self._supply.met += urls
        return Gathered([*map(Url, urls)])

    def _terms(self, name: str, word: Object, count: Object) -> Object:
        text, written = text_of(word), text_of(count).strip()
        if not (written.isascii() and written.isdigit() and len(written) < 10):
            raise UsageError(f"{name} takes a whole number of terms, not {written!r}")
        find = self._related.similar if name == "similar" else self._related.cooccurring
        terms = find(text, int(written))
        self._supply.notes.append(f"{name}({text!r}): {', '.join(terms) or 'no term was found'}")
        return Gathered([*terms])


def _phrases(args: Sequence[Object]) -> list[str]:
    """A list stands for its members, and anything else for its text."""
    return [
        phrase
        for arg in args
        for phrase in (
            _phrases(arg.items) if isinstance(arg, List) and arg.line is None else [text_of(arg)]
        )
    ]


def _rounded(number: float) -> str:
    """Nine digits, so that scores which differ only by rounding error are equal."""
    return term(float(f"{number:.9g}"))
