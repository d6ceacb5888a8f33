"""Where some words stand in a page's tree, found without walking the tree in Python.

lexbor finds the elements whose own text has a word. It knows nothing of accents, and cannot see a
word that markup splits, as in `<b>F</b>are`. So the word is also counted in the page's whole text,
and if the two counts differ, the places are not known.
"""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from htmlqs.facts.sieve import coarse, plain
from htmlqs.facts.view import Phrase
from htmlqs.readers.html.partial.areas import path_of

#: Attributes whose values the converter may read as a name or a label, and where it may.
_LABELLING = ("alt", "aria-label", "summary")
_NAMING = (*_LABELLING, "title", "name", "value")
NAMED = "[alt],[aria-label],[title],[summary],iframe,frame,input"
_NO_CONTENT = ("script", "style")
_ASCII = bytes(range(128))


class Place(NamedTuple):
    node: LexborNode
    phrase: Phrase
    #: The run of the element's own text that has the word. Empty if an attribute has it.
    text: str


class Occurrences:
    """The words of one tree, which must not change meanwhile."""

    def __init__(self, root: LexborNode) -> None:
        self._root = root
        self._counts: dict[str, int] = {}

    def of(self, phrases: Iterable[Phrase]) -> list[Place] | None:
        """In the page's order, each place that has the rarest word of a phrase; None if unknown."""
        places: list[Place] = []
        sources = 0
        for phrase in phrases:
            word = min(phrase.words, key=lambda word: (self._count(word), -len(word)))
            if (in_texts := self._in_texts(phrase, word)) is None:
                return None
            in_texts = [place for place in in_texts if _may_end(phrase, place.text)]
            named = self._with_value(plain(word))
            in_values = [Place(n, phrase, "") for n in named if _may_end(phrase, values_of(n))]
            places += in_texts + in_values
            sources += bool(in_texts) + bool(in_values)
        return _in_order(places) if sources > 1 else places

    @property
    def length(self) -> int:
        """About how many characters the page's text has."""
        return len(self._text)

    def may_be_parted(self, phrases: Iterable[Phrase]) -> bool:
        """Does a run of text end with the start of a word? Hidden text may be in its middle."""
        for word in {plain(word) for phrase in phrases for word in phrase.words}:
            first, *rest = (re.escape(letter.encode()) for letter in word)
            starts = b"".join(b"(?:" + letter for letter in rest[:-1]) + b")?" * len(rest[:-1])
            pattern = rb"%s(?<![a-z]%s)%s\0(?![\s\0])" % (first, first, starts)
            if rest and re.search(pattern, self._runs):
                return True
        return False

    def may_name_title(self) -> bool:
        """Might the model have a `Title` of the page's own, besides the one that is supplied?"""
        if self._count("title") and self._may_label_title():
            return True
        named = (node.attributes for node in self._with_value("title"))
        return any(coarse(each.get(key) or "") == "title" for each in named for key in _LABELLING)

    def _may_label_title(self) -> bool:
        """Is the word split, or does it start a run of text and end it or come before a colon?"""
        runs = self._runs
        labels = re.finditer(rb"title[^a-z0-9\0]*?(?::|\0|\xef\xbc\x9a|\Z)", runs)
        before = (runs[runs.rfind(b"\0", 0, each.start()) + 1 : each.start()] for each in labels)
        is_split = self._count("title") > runs.count(b"title")
        return is_split or not all(re.search(rb"[a-z0-9]", text) for text in before)

    def _in_texts(self, phrase: Phrase, word: str) -> list[Place] | None:
        if not (left := self._count(word)):
            return []
        bare = plain(word)
        spellings = {word} if word.isascii() else {word, word.lower(), word.title(), word.upper()}
        found = self._root.css(",".join(f':lexbor-contains("{each}" i)' for each in spellings))
        places = []
        for node in {node.mem_id: node for node in found}.values():
            for child in node.iter(include_text=True):
                if (text := child.text_content) and (count := self._count_in(text.encode(), bare)):
                    left -= count
                    places += [Place(node, phrase, text)] * (node.tag not in _NO_CONTENT)
        return None if left else places

    def _with_value(self, bare: str) -> list[LexborNode]:
        nodes, values = self._named
        if bare not in values:
            return []
        found = zip(nodes, values.split("\0"), strict=True)
        return [node for node, value in found if bare in value]

    @cached_property
    def _named(self) -> tuple[list[LexborNode], str]:
        nodes = self._root.css(NAMED)
        return nodes, plain("\0".join(map(values_of, nodes)))

    @cached_property
    def _text(self) -> bytes:
        return self._runs.replace(b"\0", b"")

    @cached_property
    def _runs(self) -> bytes:
        return self._root.text(separator="\0").encode().lower()

    @cached_property
    def _beyond_ascii(self) -> set[str]:
        return set(self._text.translate(None, _ASCII).decode())

    def _count(self, word: str) -> int:
        if word not in self._counts:
            self._counts[word] = self._count_in(self._text, plain(word), is_lower=True)
        return self._counts[word]

    def _count_in(self, text: bytes, bare: str, is_lower: bool = False) -> int:
        """As `plain(text).count(bare)`, but only the letters that could be in the word change."""
        text = text if is_lower else text.lower()
        for letter in () if text.isascii() else self._beyond_ascii:
            if (simple := _standing_for(letter, bare)) is not None:
                text = text.replace(letter.encode(), simple)
        return text.count(bare.encode())


def _may_end(phrase: Phrase, text: str) -> bool:
    """Could a name that is just this phrase end in a run of text, or go on past its end?

    No name is cut off in the middle of a sentence, so "the fare for a car" has no `Fare`.
    """
    if phrase.is_label or not phrase.is_whole:
        return True
    text, words = plain(text), [*map(plain, phrase.words)]
    if any(text.endswith(word[:end]) for word in words for end in range(1, len(word))):
        return True
    return bool(re.search(rf"(?:{'|'.join(words)})(?!(?:[,.;]? )?[a-z])", text))


def _in_order(places: list[Place]) -> list[Place]:
    """Only the elements around the places, and their siblings, have to be numbered."""
    paths = {place.node.mem_id: path_of(place.node) for place in places}
    parents = {parent.mem_id: parent for path in paths.values() for parent in path[1:]}
    ranks = {node.mem_id: n for parent in parents.values() for n, node in enumerate(parent.iter())}
    keys = {at: [ranks.get(node.mem_id, 0) for node in path[::-1]] for at, path in paths.items()}
    return sorted(places, key=lambda place: keys[place.node.mem_id])


@lru_cache(maxsize=2**14)
def _standing_for(letter: str, word: str) -> bytes | None:
    """A letter's plain form, if that is another and could be in a word."""
    simple = plain(letter)
    may_be_in = not simple or any(each in word for each in simple)
    return simple.encode() if simple != letter and may_be_in else None


def values_of(node: LexborNode) -> str:
    """The attributes of one of `NAMED` that may be read as names."""
    return "\n".join(filter(None, map(node.attributes.get, _NAMING)))


def text_and_values(node: LexborNode) -> str:
    """In plain letters, all that a name in an element could be made of."""
    return plain(f"{node.text_lexbor()} {' '.join(map(values_of, node.css(NAMED)))}")
