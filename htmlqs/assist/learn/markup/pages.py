"""A page as the learner studies it: where a text stands, and what each function finds there."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote, urljoin

from selectolax.lexbor import LexborNode

from htmlqs.assist.learn.markup.steps import Find, urls_in
from htmlqs.assist.learn.markup.texts import key, words
from htmlqs.model.objects import Object
from htmlqs.readers.html import neighbours
from htmlqs.readers.html.document import Document
from htmlqs.readers.html.tags import BLOCKS

_NO_TEXT = ("script", "style", "template", "noscript")
#: The attributes that may hold a value which the page does not print, or prints cut short.
_TELLING = ("title", "alt", "datetime", "content", "value", "aria-label")
_ASIDES = "sup, s, del, strike, rt, button, svg"
_MOST_PLACES = 2000


class Place(NamedTuple):
    """The smallest element that holds a value."""

    element: int
    #: How many more letters the element has than the value.
    extra: int = 0
    #: "" for a value in the text, "href" for an address, or else the attribute that has it.
    attribute: str = ""
    #: The last element that opens before the value starts, which places a bare text in its block.
    after: int = 0


class _Letters:
    """A page's letters and digits in one string, with the element of each stretch."""

    def __init__(self, page: "Page", is_read: Callable[[int], bool]) -> None:
        self.starts: list[int] = []
        self.owners: list[int] = []
        #: For each stretch, the last element that had opened by then.
        self.reached: list[int] = []
        self._texts: list[str] = []
        self.word_edges = {0}
        pieces: list[str] = []
        size = reached = 0
        for node in page.nodes[0].traverse(include_text=True):
            if node.is_element_node:
                reached = page.document.number(node)
            if node.tag != "-text" or not (text := node.text_content) or text.isspace():
                continue
            if (parent := node.parent) is None or parent.tag in _NO_TEXT:
                continue
            owner = page.document.number(parent)
            if (parent.tag == "title" or is_read(owner)) and (found := words(text)):
                self.starts.append(size)
                self.owners.append(owner)
                self.reached.append(reached)
                self._texts.append(text)
                pieces += found
                for word in found:
                    size += len(word)
                    self.word_edges.add(size)
        self.text = "".join(pieces)
        self.starts.append(size)

    def piece(self, at: int) -> tuple[str, int]:
        return neighbours.spaced(self._texts[at]), self.owners[at]


class Page:
    """A `Document`, with what has been asked of it so far. Elements go by their numbers."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.url = document.url
        self.nodes = document.elements
        self._selected: dict[tuple[str, int | None], list[int]] = {}
        self._finds: dict[int, Find] = {}
        self._called: dict[tuple[str, int | None, str], list[Find]] = {}
        self._parents: dict[int, int | None] = {}
        self._children: dict[int, list[int]] = {}
        self._ends: dict[int, int] = {}
        self._sizes: dict[int, int] = {}

    def select(self, selector: str, within: int | None = None) -> list[int]:
        if (selector, within) not in self._selected:
            self._selected[selector, within] = self.document.find(selector, within)
        return self._selected[selector, within]

    def find(self, element: int) -> Find:
        if element not in self._finds:
            self._finds[element] = Find(self.document.object(element), element)
        return self._finds[element]

    def neighbours(self, function: str, within: int | None, argument: str) -> list[Find]:
        """What `after`, `under`, `following` or `preceding` finds."""
        call = (function, within, argument)
        if call not in self._called:
            found = getattr(neighbours, function)(self.document, within, argument)
            self._called[call] = [Find(item, number) for number, item in found]
        return self._called[call]

    @cached_property
    def data(self) -> Object:
        return self.document.data()

    @cached_property
    def outline(self) -> set[str]:
        """The kinds of element that the page has, by tag and first class."""
        return set(map(self.outline_of, range(len(self.nodes))))

    def outline_of(self, element: int) -> str:
        node = self.nodes[element]
        first_class = "".join((node.attrs.get("class") or "").split()[:1])
        return f"{node.tag}.{first_class.rstrip('0123456789')}"

    def tag(self, element: int) -> str:
        return self.nodes[element].tag or ""

    def parent(self, element: int) -> int | None:
        if element not in self._parents:
            node = self.nodes[element].parent
            self._parents[element] = self.document.number(node) if element and node else None
        return self._parents[element]

    def lineage(self, element: int | None, within: int | None = None) -> Iterator[int]:
        """An element and those around it, from the inside out, that are below `within`."""
        while element is not None and element != within:
            yield element
            element = self.parent(element)

    def children(self, element: int) -> list[int]:
        if element not in self._children:
            nodes = (node for node in self.nodes[element].iter() if node.is_element_node)
            self._children[element] = list(map(self.document.number, nodes))
        return self._children[element]

    def before(self, element: int) -> int | None:
        """An element's previous sibling."""
        siblings = self.children(self.parent(element) or 0)
        at = bisect_left(siblings, element)
        return siblings[at - 1] if at else None

    def end(self, element: int) -> int:
        """The number of the last element inside this one, or else its own."""
        if element not in self._ends:
            last = element
            while children := self.children(last):
                last = children[-1]
            self._ends[element] = last
        return self._ends[element]

    def holds(self, outer: int | None, element: int) -> bool:
        return outer is None or outer <= element <= self.end(outer)

    def around(self, first: int, second: int) -> int:
        """The smallest element that holds both."""
        return next((each for each in self.lineage(first) if self.holds(each, second)), 0)

    @cached_property
    def _letters(self) -> _Letters:
        return _Letters(self, lambda element: not self.document.hidden(element))

    @cached_property
    def _all_letters(self) -> _Letters:
        return _Letters(self, lambda _: True)

    @cached_property
    def _main_letters(self) -> _Letters:
        """Those that are left without footnote marks, struck text and the like."""
        asides = set(self.select(f"{_ASIDES}, *:is({_ASIDES}) *"))
        return _Letters(self, lambda each: each not in asides and not self.document.hidden(each))

    def size(self, element: int) -> int:
        """How many letters and digits an element's markup has."""
        if element not in self._sizes:
            self._sizes[element] = sum(map(len, words(self.nodes[element].text())))
        return self._sizes[element]

    def shows(self, text: str) -> bool:
        """True if a reader sees a text's letters somewhere on the page."""
        return key(text) in self._letters.text

    def places(self, value: str) -> list[Place]:
        """Where a value is printed, in the page's order."""
        wanted = key(value)
        if not wanted:
            return self._with(lambda node: node.text(deep=False).strip() == value.strip())
        return (
            self._printed(wanted, self._letters)
            or self._printed(wanted, self._main_letters)
            or self._printed(wanted, self._all_letters)
        )

    def _with(self, test: Callable[[LexborNode], bool]) -> list[Place]:
        return [Place(number) for number, node in enumerate(self.nodes) if test(node)]

    def _printed(self, wanted: str, letters: _Letters) -> list[Place]:
        starts: list[int] = []
        at = letters.text.find(wanted)
        while at >= 0 and len(starts) < _MOST_PLACES:
            starts.append(at)
            at = letters.text.find(wanted, at + 1)
        whole = [at for at in starts if {at, at + len(wanted)} <= letters.word_edges]
        # Part of a word is a value only in scripts without spaces, or as a number by its unit.
        inside = [at for at in starts if _is_cut_cleanly(letters, at, at + len(wanted))]
        places: dict[tuple[int, int], Place] = {}
        for at in whole or inside:
            first, last = (bisect_right(letters.starts, i) - 1 for i in (at, at + len(wanted) - 1))
            element = self.around(letters.owners[first], letters.owners[last])
            start = bisect_left(letters.reached, element)
            end = bisect_right(letters.reached, self.end(element))
            while not self.holds(element, letters.owners[end - 1]):  # Text after its end tag.
                end -= 1
            extra = letters.starts[end] - letters.starts[start] - len(wanted)
            after = letters.reached[first]
            places.setdefault((element, after), Place(element, extra, "", after))
        return list(places.values())

    def texts_before(self, element: int, most: int) -> list[tuple[str, int]]:
        """The last few texts before an element, nearest first, each with its own element."""
        at = bisect_left(self._letters.reached, element)
        return [self._letters.piece(i) for i in reversed(range(max(0, at - most), at))]

    def texts_in(self, element: int) -> Iterator[tuple[str, int]]:
        letters = self._letters
        for at in range(bisect_left(letters.reached, element), len(letters.owners)):
            if not self.holds(element, letters.owners[at]):
                return
            yield letters.piece(at)

    def address_places(self, value: str) -> list[Place]:
        """The links and images that lead to an address, which may be written as a relative one."""
        whole = unquote(urljoin(self.url, value))
        ending = "/" + unquote(value).lstrip("./")
        last = unquote(value).rstrip("/").rpartition("/")[2]
        places = []
        for number in self.select("a[href], img, area[href]"):
            written = self.nodes[number].attributes.values()
            if any(last in unquote(each or "") for each in written):
                url = unquote(self.address(number) or "")
                if url == whole or url.endswith(ending):
                    places.append(Place(number, 0, "href"))
        return places

    def address(self, element: int) -> str | None:
        return next(urls_in(self.find(element).object), None)

    def attribute_places(self, value: str) -> list[Place]:
        wanted = key(value)
        return [
            Place(number, len(key(text)) - len(wanted), name)
            for number, node in enumerate(self.nodes)
            for name, text in node.attributes.items()
            if text and (name in _TELLING or name.startswith("data-") or name == "class")
            if key(text) == wanted or (name == "class" and value in text.split())
        ]

    def nearest(self, value: str) -> list[str]:
        """The page's texts that are most like a value that it does not have."""
        owners = set(self._letters.owners)
        blocks = {next((e for e in self.lineage(o) if self.tag(e) in BLOCKS), o) for o in owners}
        texts = (neighbours.spaced(self.nodes[number].text()) for number in owners | blocks)
        by_case = {text.casefold(): text for text in texts if len(text) < 3 * len(value) + 20}
        close = get_close_matches(value.casefold(), sorted(by_case), 3, 0.35)
        return [by_case[text] for text in close]


def page_of(document: Document) -> Page:
    """The page for a document. It is kept with the document, so that the next lesson is quick."""
    page: Page = vars(document).get("studied") or vars(document).setdefault(
        "studied", Page(document)
    )
    return page


def _is_cut_cleanly(letters: _Letters, start: int, end: int) -> bool:
    def is_edge(at: int) -> bool:
        pair = letters.text[at - 1 : at + 1]
        unspaced = any(character >= "\u0e00" for character in pair)
        return at in letters.word_edges or unspaced or pair[0].isdigit() != pair[-1].isdigit()

    return is_edge(start) and is_edge(end)


class Scope(NamedTuple):
    """Where a field is looked for: a page, or the element of one record in it."""

    page: Page
    element: int | None = None
    #: The record's text, where it is only one line of the element.
    line: str | None = None
