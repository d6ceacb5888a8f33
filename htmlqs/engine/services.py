"""Answer `prolog/services.pl`: the functions of search, words and pictures."""

import time
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from htmlqs.crawl.addresses import without_user
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.errors import UsageError
from htmlqs.facts.terms import quote, term
from htmlqs.model.objects import Attribute, Gathered, List, Object, Url, text_of

if TYPE_CHECKING:
    from htmlqs.engine.graph import Graph
    from htmlqs.engine.supply import Supply
    from htmlqs.pictures.gallery import Gallery
    from htmlqs.search.corpus import Corpus
    from htmlqs.search.related import Related

#: The most pages that one reply answers for.
_AHEAD = 4096
#: Fewer pages than this are sooner read than looked up.
_WORTH_THE_INDEX = 64
#: The reply where a page or a picture could not be read.
_UNREAD = "unread"


class Services:
    """What one query has learnt from the indexes."""

    def __init__(self, supply: "Supply") -> None:
        self._supply = supply
        #: Where each page stands among those that Prolog has been told of.
        self._places: dict[str, int] = {}
        self._placed = 0
        #: How many pages the next reply may answer for, by function and arguments.
        self._widths: dict[tuple[str, str], int] = {}

    @cached_property
    def _corpus(self) -> "Corpus":
        from htmlqs.search.corpus import Corpus
        from htmlqs.search.documents import Documents

        supply = self._supply
        return Corpus(
            supply.pages, Documents(supply.repository, supply.pages, supply.options.parser)
        )

    @cached_property
    def _related(self) -> "Related":
        from htmlqs.search.related import Related

        return Related(self._corpus)

    @cached_property
    def _graph(self) -> "Graph":
        from htmlqs.engine.graph import Graph

        return Graph(self._corpus)

    @cached_property
    def _gallery(self) -> "Gallery":
        from htmlqs.pictures.gallery import Gallery

        supply = self._supply
        return Gallery(supply.repository, supply.pages, supply.unknown, supply.options.offline)

    def of_pages(self, name: str, url: str, args: Sequence[Object]) -> str:
        """`Url-Reply` for a page, and for ever more of the pages that are likely to come next."""
        urls = [url, *self._after(url, (name, term(List(list(args)))))]
        if name != "rank":
            self._corpus.documents.settle(urls)
        phrases = _phrases(args)
        if len(urls) >= _WORTH_THE_INDEX:
            self._corpus.narrow(phrases)
        answer = self._page_function(name, phrases)
        replies = []
        for each in urls:
            try:
                replies.append(f"{quote(each)}-value({answer(each)})")
            except Unreadable as failure:
                if each == url:  # The others are not missed unless a rule asks for them.
                    self._supply.unknown[without_user(url)] = str(failure)
                    replies.append(f"{quote(url)}-{_UNREAD}")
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

    def _page_function(self, name: str, phrases: list[str]) -> Callable[[str], str]:
        corpus = self._corpus
        functions: dict[str, Callable[[str], str]] = {
            "mentions": lambda url: str(int(corpus.mentions(url, phrases))),
            "keywords": lambda url: term(Gathered([*corpus.keywords(url)])),
            "relevance": lambda url: _rounded(corpus.relevance(url, phrases)),
            "rank": lambda url: _rounded(corpus.rank(url)),
            "collected": lambda url: _moment(corpus.documents.get(url).record.fetched),
        }
        return functions[name]

    def answer(self, name: str, args: Sequence[Object]) -> str:
        """`value(Term)`; `partial(Term)` if pages are missing from a list of them; or `unread`."""
        functions: dict[str, Callable[..., Any]] = {
            "search": self._search,
            "pages": self._pages,
            "linked": lambda *args: self._graph.linked(*args),
            "linking": lambda *args: self._graph.linking(*args),
            "addresses": lambda pages: self._graph.addresses(pages),
            "similar": partial(self._terms, "similar"),
            "cooccurring": partial(self._terms, "cooccurring"),
            "is_a": _is_a,
            "s_like": _s_like,
            "picture": lambda url: self._gallery.details(url),
            "likeness": lambda url, other: self._gallery.likeness(url, other),
            "looks_like": lambda url, other: int(self._gallery.are_alike(url, other)),
            "objects": lambda url: self._gallery.objects(url),
            "placed": _placed,
        }
        try:
            result = term(functions[name](*args))
        except Unreadable:
            return _UNREAD
        self._note_unread()
        lists_pages = name in ("search", "pages", "linked", "linking")
        return f"{'partial' if lists_pages and self._corpus.unknown else 'value'}({result})"

    def _note_unread(self) -> None:
        """An answer about the whole corpus is partial if any of its pages is missing."""
        if "_corpus" in vars(self):
            unknown = self._corpus.unknown.items()
            self._supply.unknown.update((without_user(url), why) for url, why in unknown)

    def _search(self, words: Object) -> Object:
        urls = self._corpus.search(_phrases([words]))
        self._supply.met += urls
        return Gathered([*map(Url, urls)])

    def _pages(self, prefix: Object) -> Object:
        urls = [url for url in self._corpus.members if url.startswith(text_of(prefix))]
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


def _moment(seconds: float) -> str:
    return quote(time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds or None)))


def _fields(record: Object) -> dict[str, str]:
    members = record.items if isinstance(record, List) else []
    return {text_of(m.name): text_of(m.value) for m in members if isinstance(m, Attribute)}


def _meant(word: Object) -> tuple[str, list[int]]:
    """A word, and the topics that its meaning is known to lie in."""
    from htmlqs.pictures.labels import topics_of, wordnet_term
    from htmlqs.search.wordnet import TOPICS

    if (label := _fields(word).get("Label")) is None:
        return text_of(word), []
    return wordnet_term(label), [TOPICS[topic] for topic in topics_of(label)]


def _is_a(word: Object, kind: Object) -> int:
    from htmlqs.search.wordnet import wordnet

    text, topics = _meant(word)
    return int(_same(text, kind) or wordnet().is_a(text, text_of(kind), topics))


def _s_like(word: Object, other: Object) -> int:
    from htmlqs.search.wordnet import wordnet

    text, topics = _meant(word)
    return int(_same(text, other) or wordnet().alike(text, _meant(other)[0], topics))


def _same(text: str, other: Object) -> bool:
    """A word that WordNet lacks is still itself."""
    return text.casefold().split() == _meant(other)[0].casefold().split()


def _placed(first: Object, relation: Object, second: Object) -> int:
    from htmlqs.pictures.boxes import box_of, is_placed

    return int(is_placed(box_of(_fields(first)), text_of(relation), box_of(_fields(second))))
