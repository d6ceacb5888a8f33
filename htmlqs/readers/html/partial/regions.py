"""Converts only the parts of a page around the names and labels that a query asks for.

`{*Adult fare=>$F}` can see nothing but the attributes whose names have those words. So the words
are looked for in the tree, and only a *region* around each place is converted. A region must be
large enough that nothing outside it can change what is read inside:

- It holds the whole of any table, form, link or the like that the words are in.
- Where the words may be a label only by repetition, with no colon, it holds their whole list.
- It holds any list or table that its last line may name.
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
from htmlqs.readers.html.languages import has_foreign_figures
from htmlqs.readers.html.page import Page, Prepared
from htmlqs.readers.html.partial.occurrences import NAMED, Occurrences, values_of
from htmlqs.readers.html.survey import title_and_language
from htmlqs.readers.html.tags import BLOCKS, HEADINGS, LISTS, UNSEEN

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
#: The name that one of these makes can span several blocks.
_NAMING = frozenset(
    (*HEADINGS, "a", "th", "td", "dt", "caption", "summary", "figcaption", "legend")
)
#: In words. A longer run of text is prose.
_LONGEST_LABEL = 12
#: Regions with this much text are never too much of a page.
_SMALL = 2000
_DATE = r"\d[/.-] ?\d\d?[/.-] ?\d\d"
_FIGURE = r"\d,\d|\d\.\d\d\d"
_MAX_DEPTH = 48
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
            regions = _outermost(regions)
            if 2 * sum(len(each.text_lexbor() or "") for each in regions) > words.length + _SMALL:
                break  # The whole model costs little more, and serves every query.
            walker = prepared.walker()
            content: list[Object] = []
            grown = []
            for region in regions:
                walker.walk(region, len(_path(region)) - 1, alone=True)
                if walker.pieces:
                    walker.end_line()
                items = walker.close([*walker.out, _MARK])
                walker.out.clear()
                walker.emphasised = None
                is_open = self._takes_mark(items) or self._may_name_next(items, region)
                grown.append(self._around(_branching_above(region)) if is_open else region)
                content.append(List(items))
            page = prepared.page(walker, content)
            walker.release()
            if all(new is old for new, old in zip(grown, regions, strict=True)):
                if self._has_open_figures(content) and self._may_settle_figures():
                    break
                return page
            regions = grown
        raise _Unsure

    def _first_regions(self, words: Occurrences) -> Iterator[LexborNode]:
        prepared = self._prepared
        for selector, names in _SUPPLIED.items():
            is_wanted = any(_may_be(p, name) for p in self._phrases for name in names)
            if is_wanted and prepared.root.css_first(selector) is not None:
                raise _Unsure
        places = words.of(self._phrases)
        if places is None or (
            places and has_foreign_figures(prepared.survey.with_lang, prepared.lang)
        ):
            raise _Unsure
        for node, phrase, text in places:
            path = _path(node)
            is_linked = any(each.tag in ("a", "area", "iframe", "frame") for each in path)
            if (phrase.is_label and not is_linked) or not self._has_words(path, phrase):
                continue
            region = self._around(node)
            if any(self._tag(each) in HEADINGS for each in path):
                region = self._around(_branching_above(region))
            elif not phrase.is_label and _may_be_bare_label(node, phrase, text):
                closed = next((each for each in path if self._tag(each) in _CLOSED), prepared.root)
                region = _outermost([region, self._around(closed)])[0]
            yield region

    def _has_words(self, path: list[LexborNode], phrase: Phrase) -> bool:
        """Are the phrase's other words near enough to be in one name with the word found?"""
        if len(phrase.words) == 1:
            return True
        naming = [each for each in path if self._tag(each) in _NAMING]
        near = naming[-1] if naming else path[0]
        near = next(each for each in _path(near) if self._tag(each) in BLOCKS)
        text = plain(f"{near.text_lexbor()} {' '.join(map(values_of, near.css(NAMED)))}")
        return all(plain(word) in text for word in phrase.words)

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
        if path[at].tag in ("body", "html"):
            raise _Unsure
        return path[at]

    def _holds(self, name: Object) -> bool:
        text = plain(text_of(name))
        return any(all(word in text for word in words) for words in self._names)

    def _may_name_next(self, items: list[Object], region: LexborNode) -> bool:
        """A line can name the list or the table that comes straight after it."""
        if not any(map(self._holds, items[-2:])):
            return False
        following = (each for node in _path(region) if (each := _shown_from(node.next)))
        node = next(following, None)
        while node is not None and node.is_element_node:
            if self._tag(node) in LISTS or self._is_table(node):
                return True
            node = _shown_from(node.first_child)
        return False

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


def _may_be_bare_label(node: LexborNode, phrase: Phrase, text: str) -> bool:
    """Could the words be a label that has no colon, and is known only by its neighbours?"""
    if (node.tag in ("img", "a") and not text) or len(text.split()) > _LONGEST_LABEL:
        return False
    after = re.split("|".join(map(re.escape, map(plain, phrase.words))), plain(text))[-1]
    following = node.next if text and node.tag not in BLOCKS else None
    has_colon = ":" in after or (following and (following.text_content or "").lstrip()[:1] == ":")
    return not has_colon


def _path(node: LexborNode) -> list[LexborNode]:
    """An element and those around it, up to `html`."""
    path = [node]
    while (parent := path[-1].parent) is not None and parent.is_element_node:
        path.append(parent)
    return path


def _shown_from(node: LexborNode | None) -> LexborNode | None:
    """This node, or the first sibling after it, that has any text."""
    while node is not None and (node.tag in UNSEEN or not (node.text_lexbor() or "").strip()):
        node = node.next
    return node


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
