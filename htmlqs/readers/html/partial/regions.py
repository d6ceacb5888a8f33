"""Chooses the block to convert around each place where a query's words stand.

Nothing outside a region may change what is read inside it. So it holds the whole of any table,
form, link or the like that the words are in. Where they may be a label only by repetition, with no
colon, it holds their whole list.
"""

import re
from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborNode

from htmlqs.facts.sieve import plain
from htmlqs.facts.view import Phrase
from htmlqs.readers.html.partial.areas import outermost, path_of
from htmlqs.readers.html.partial.occurrences import Place, text_and_values
from htmlqs.readers.html.survey import Survey
from htmlqs.readers.html.tags import BLOCKS, HEADINGS, LISTS

#: What is in one of these reads the same without it.
_PLAIN = frozenset({
    "html", "body", "div", "section", "header", "footer", "main", "nav", "aside", "article",
    "center", "blockquote", "span", "font", "ul", "ol", "li",
})  # fmt: skip
#: No section, label or run of pairs reaches out of one of these.
_CLOSED = frozenset((*LISTS, "article", "nav", "aside", "footer", "main", "table", "dl"))
#: The name that one of these makes can span several blocks.
_NAMING = frozenset(
    {*HEADINGS, "a", "th", "td", "dt", "caption", "summary", "figcaption", "legend"}
)
#: In words. A longer run of text is prose.
_LONGEST_LABEL = 12
_MAX_DEPTH = 48


class Unsure(Exception):
    """Only the whole model can tell."""


class Regions:
    """With no survey yet, it goes by tags alone, and its choices are only a guess."""

    def __init__(self, survey: Survey | None) -> None:
        self._acting = survey.acting if survey else {}
        self._display = survey.styles.display if survey else {}
        self._weights = survey.styles.weights if survey else {}

    def of(self, places: Iterable[Place]) -> list[LexborNode]:
        return outermost(list(self._each(places)))

    def grown(self, region: LexborNode) -> LexborNode:
        return self._around(_branching_above(region))

    def starts_item(self, region: LexborNode) -> bool:
        """True if it is a list's item or the start of one, which may name a list after it."""
        for node in path_of(region):
            if self._tag(node) == "li":
                return True
            before = node.prev
            while before is not None and not (before.text_lexbor() or "").strip():
                before = before.prev
            if before is not None and before.tag != "-comment":
                break
        return False

    def _each(self, places: Iterable[Place]) -> Iterator[LexborNode]:
        for node, phrase, text in places:
            path = path_of(node)
            is_linked = any(each.tag in ("a", "area", "iframe", "frame") for each in path)
            if (phrase.is_label and not is_linked) or not self._has_words(path, phrase):
                continue
            region = self._around(node)
            if any(self._tag(each) in HEADINGS for each in path):
                region = self.grown(region)
            elif not phrase.is_label and _may_be_bare_label(node, phrase, text):
                closed = next((each for each in path if self._tag(each) in _CLOSED), path[-1])
                region = outermost([region, self._around(closed)])[0]
            yield region

    def _has_words(self, path: list[LexborNode], phrase: Phrase) -> bool:
        """Are the phrase's other words near enough to be in one name with the word found?"""
        if len(phrase.words) == 1:
            return True
        naming = [n for n in path if self._tag(n) in _NAMING or n.attrs.get("role") == "heading"]
        near = naming[-1] if naming else path[0]
        near = next(each for each in path_of(near) if self._tag(each) in BLOCKS)
        text = text_and_values(near)
        return all(plain(word) in text for word in phrase.words)

    def _tag(self, node: LexborNode) -> str:
        return self._acting.get(node.mem_id) or node.tag or ""

    def _is_table(self, node: LexborNode) -> bool:
        role = (node.attrs.get("role") or "").strip().lower()
        is_styled = "table" in self._display.get(node.mem_id, "")
        return node.tag == "table" or is_styled or role in ("table", "grid", "treegrid")

    def _is_plain(self, node: LexborNode) -> bool:
        tag = self._tag(node)
        is_plain = tag in _PLAIN or (tag == node.tag and "-" in tag)
        return is_plain and node.mem_id not in self._weights and not self._is_table(node)

    def _around(self, node: LexborNode) -> LexborNode:
        """The smallest block at or above a node that reads alone as it does in the page."""
        path = path_of(node)
        if len(path) > _MAX_DEPTH:
            raise Unsure
        at = max((n for n, each in enumerate(path) if not self._is_plain(each)), default=0)
        if self._is_table(path[at]):  # Its headings may be a table of their own.
            return self._around(_branching_above(_branching_above(path[at])))
        while self._tag(path[at]) not in BLOCKS:
            at += 1
        if path[at].tag in ("body", "html"):
            raise Unsure
        return path[at]


def _may_be_bare_label(node: LexborNode, phrase: Phrase, text: str) -> bool:
    """Could the words be a label that has no colon, and is known only by its neighbours?"""
    if (node.tag in ("img", "a") and not text) or len(text.split()) > _LONGEST_LABEL:
        return False
    after = re.split("|".join(map(re.escape, map(plain, phrase.words))), plain(text))[-1]
    following = node.next if text and node.tag not in BLOCKS else None
    has_colon = ":" in after or (following and (following.text_content or "").lstrip()[:1] == ":")
    return not has_colon


def _branching_above(node: LexborNode) -> LexborNode:
    """The nearest element around a node that has something else in it."""
    for parent in path_of(node)[1:]:
        children = parent.iter(include_text=True, skip_empty=True)
        if next(children, None) is not None and next(children, None) is not None:
            return parent
    raise Unsure
