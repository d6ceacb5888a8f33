"""Converts only the parts of a page around the names and labels that a query asks for.

`{*Adult fare=>$F}` can see nothing but the attributes whose names have those words. So the words
are looked for in the tree, and only a *region* around each place is converted. A region must be
large enough that nothing outside it can change what is read inside:

- It holds the whole of any table, form, link or the like that the words are in.
- Where the words may be a label only by repetition, with no colon, it holds their whole list.
- A mark is put after it. If a wanted attribute takes the mark into its value, as a heading's
  section would, the region grows.

Whenever that cannot be told, there is no partial model, and the caller converts the whole page.
"""

import re
from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborNode

from htmlqs.facts.sieve import coarse, plain
from htmlqs.facts.view import Phrase
from htmlqs.model.conventions import may_need_marks
from htmlqs.model.objects import Attribute, Link, List, Object, text_of
from htmlqs.readers.html.occurrences import Occurrences
from htmlqs.readers.html.page import Page, Prepared
from htmlqs.readers.html.survey import title_and_language
from htmlqs.readers.html.tags import BLOCKS, HEADINGS, LISTS

_MARK = "\uf8ff beyond the region"
#: What is in one of these reads the same without it.
_PLAIN = frozenset({
    "html", "body", "div", "section", "header", "footer", "main", "nav", "aside", "article",
    "center", "blockquote", "span", "font", "ul", "ol", "li",
})  # fmt: skip
#: No section, label or run of pairs reaches out of one of these.
_CLOSED = frozenset((*LISTS, "article", "nav", "aside", "footer", "main", "table", "dl"))
#: The names that the converter supplies, and the elements that it supplies them for.
_SUPPLIED = {
    "img": ("image",),
    "iframe,frameset": ("frame", "frameset"),
    "meta[http-equiv=refresh i]": ("redirect",),
    "form,input,select,textarea": (
        "form", "action", "method", "menu", "textfield", "radiobuttons", "checkboxes", "label",
        "name", "type", "value", "options",
    ),
}  # fmt: skip
#: A text this long is prose, and no label.
_PROSE = 160
_DATE = r"\d[/.-] ?\d\d?[/.-] ?\d\d"
_FIGURE = r"\d,\d|\d\.\d\d\d"
_MAX_DEPTH = 60
_MAX_ROUNDS = 4


class _Unsure(Exception):
    pass


def convert_around(
    prepared: Prepared, phrases: Iterable[Phrase], words: Occurrences
) -> Page | None:
    """A page whose model has the title, and every attribute and link that holds a phrase."""
    try:
        return _Regions(prepared, sorted(phrases)).convert(words)
    except _Unsure:
        return None


def title_only(root: LexborNode) -> Page:
    """A page whose model is its title, for which no style has to be worked out."""
    title, lang = title_and_language(root)
    return Page(List([Attribute("Title", title, None)]), title, lang, [], [], [], [], [])


class _Regions:
    def __init__(self, prepared: Prepared, phrases: list[Phrase]) -> None:
        self._prepared = prepared
        self._phrases = phrases
        self._names = [[plain(word) for word in p.words] for p in phrases if not p.is_label]
        self._acting = prepared.survey.acting
        self._styles = prepared.survey.styles

    def convert(self, words: Occurrences) -> Page:
        prepared = self._prepared
        regions = list(self._first_regions(words))
        for _ in range(_MAX_ROUNDS):
            walker = prepared.walker()
            content: list[Object] = []
            grown = []
            regions = _outermost(regions)
            for region in regions:
                walker.emphasised = None
                walker.walk(region, 0, alone=True)
                if walker.pieces:
                    walker.end_line()
                last_line = walker.emphasised  # It would name a list or a table that came next.
                items = walker.close([*walker.out, _MARK])
                walker.out.clear()
                is_open = self._takes_mark(items) or (last_line and self._holds(last_line[0]))
                grown.append(self._around(_branching_above(region)) if is_open else region)
                content.append(List(items))
            page = prepared.page(walker, content)
            walker.release()
            if any(map(_too_deep, content)):
                raise _Unsure
            if all(new is old for new, old in zip(grown, regions, strict=True)):
                if self._has_open_figures(content) and self._may_settle_figures():
                    raise _Unsure
                return page
            regions = grown
        raise _Unsure

    def _first_regions(self, words: Occurrences) -> Iterator[LexborNode]:
        root = self._prepared.root
        for selector, names in _SUPPLIED.items():
            is_wanted = any(_may_be(p, name) for p in self._phrases for name in names)
            if is_wanted and root.css_first(selector) is not None:
                raise _Unsure
        places = words.of(self._phrases)
        if places is None:
            raise _Unsure
        for node, phrase, text in places:
            path = _path(node)
            if phrase.is_label and not any(n.tag in ("a", "area", "iframe", "frame") for n in path):
                continue
            region = self._around(node)
            if len(phrase.words) > 1 and not _has_words(region, phrase):
                continue
            is_heading = any(self._tag(each) in HEADINGS for each in path)
            if is_heading:
                region = self._around(_branching_above(region))
            elif not (phrase.is_label or _stands_alone(node, phrase, text)):
                closed = next((each for each in path if self._tag(each) in _CLOSED), root)
                region = _outermost([region, self._around(closed)])[0]
            yield region

    def _tag(self, node: LexborNode) -> str:
        return self._acting.get(node.mem_id) or node.tag or ""

    def _is_table(self, node: LexborNode) -> bool:
        role = (node.attrs.get("role") or "").strip().lower()
        is_styled = "table" in self._styles.display.get(node.mem_id, "")
        return node.tag == "table" or is_styled or role in ("table", "grid", "treegrid")

    def _is_plain(self, node: LexborNode) -> bool:
        tag = self._tag(node)
        is_plain = tag in _PLAIN or (tag == node.tag and "-" in tag)
        return is_plain and node.mem_id not in self._styles.weights and not self._is_table(node)

    def _around(self, node: LexborNode) -> LexborNode:
        """The smallest block at or above a node that reads alone as it does in the page."""
        path = _path(node)
        if len(path) > _MAX_DEPTH:
            raise _Unsure
        at = max((n for n, each in enumerate(path) if not self._is_plain(each)), default=0)
        if self._is_table(path[at]):  # Its headings may be a table of their own.
            return self._around(_branching_above(_branching_above(path[at])))
        while self._tag(path[at]) not in BLOCKS:
            at += 1
        # An item's first line names the list under it, or the list after the item.
        top = at
        while top + 1 < len(path) and self._tag(path[top]) != "li" and _is_first(path[top]):
            top += 1
        if top + 1 < len(path) and self._tag(path[top]) == "li":
            return self._around(path[top + 1])
        if path[at].tag in ("body", "html"):
            raise _Unsure
        return path[at]

    def _holds(self, name: Object) -> bool:
        text = plain(text_of(name))
        return any(all(word in text for word in words) for words in self._names)

    def _takes_mark(self, items: list[Object]) -> bool:
        """Does a wanted attribute run on to the end of the region?"""
        waiting = [(item, False) for item in items]
        for item, is_wanted in waiting:
            if isinstance(item, Attribute):
                waiting.append((item.value, is_wanted or self._holds(item.name)))
            elif isinstance(item, List):
                waiting += ((member, is_wanted) for member in item.items[-2:])
            elif item is _MARK and is_wanted:
                return True
        return False

    def _has_open_figures(self, content: list[Object]) -> bool:
        """Might the rest of the page decide how a wanted number or date reads?

        A number goes by the other values of its name, all of which are here if the name is wanted.
        """
        # Each object, whether it is in a wanted one, and whether its own name is wanted.
        waiting = [(item, False, False) for item in content]
        for item, is_seen, is_named in waiting:
            if isinstance(item, Attribute):
                is_wanted = self._holds(item.name)
                is_seen |= is_wanted
                waiting += (item.name, is_seen, is_named), (item.value, is_seen, is_wanted)
            elif isinstance(item, Link):
                waiting.append(
                    (item.label, is_seen or len(self._names) < len(self._phrases), is_named)
                )
            elif isinstance(item, List):
                waiting += ((each, is_seen, is_named) for each in (item.line, *item.items))
            elif is_seen and isinstance(item, str):
                pattern = _DATE if is_named else f"{_DATE}|{_FIGURE}"
                if re.search(pattern, item):
                    return True
        return False

    def _may_settle_figures(self) -> bool:
        root = self._prepared.root
        return may_need_marks(
            f"{root.text_lexbor()} {root.text(separator=' ')}", self._prepared.lang
        )


def _may_be(phrase: Phrase, name: str) -> bool:
    key = coarse("".join(phrase.words))
    return not phrase.is_label and (key == name if phrase.is_whole else key in name)


def _stands_alone(node: LexborNode, phrase: Phrase, text: str) -> bool:
    """True if the text is prose or has a colon, so that its neighbours cannot make it a label."""
    if len(" ".join(text.split())) > _PROSE:
        return True
    after = re.split("|".join(map(re.escape, map(plain, phrase.words))), plain(text))[-1]
    if ":" in after:
        return True
    following = node.next if text and node.tag not in BLOCKS else None
    return following is not None and (following.text_content or "").lstrip().startswith(":")


def _has_words(region: LexborNode, phrase: Phrase) -> bool:
    text = plain(f"{region.text_lexbor() or ''} {region.html}")
    return all(plain(word) in text for word in phrase.words)


def _path(node: LexborNode) -> list[LexborNode]:
    """An element and those around it, up to `html`."""
    path = [node]
    while (parent := path[-1].parent) is not None and parent.is_element_node:
        path.append(parent)
    return path


def _is_first(node: LexborNode) -> bool:
    before = node.prev
    while before is not None and not before.text(strip=True):
        before = before.prev
    return before is None


def _branching_above(node: LexborNode) -> LexborNode:
    """The nearest element around a node that has something else in it."""
    for parent in _path(node)[1:]:
        children = parent.iter(include_text=True, skip_empty=True)
        if next(children, None) is not None and next(children, None) is not None:
            return parent
    raise _Unsure


def _outermost(regions: list[LexborNode]) -> list[LexborNode]:
    """In the same order, each once, less those that are inside another."""
    distinct = {region.mem_id: region for region in regions}
    return [r for r in distinct.values() if not any(n.mem_id in distinct for n in _path(r)[1:])]


def _too_deep(item: Object, room: int = _MAX_DEPTH // 2) -> bool:
    """Might it be flattened in the whole model?"""
    if isinstance(item, Attribute):
        return not room or _too_deep(item.name, room - 1) or _too_deep(item.value, room - 1)
    inner = item.items if isinstance(item, List) else [item.label] if isinstance(item, Link) else []
    return not room or any(_too_deep(each, room - 1) for each in inner)
