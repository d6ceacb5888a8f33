"""Converts the regions around a query's words, and grows those that turn out too small.

A mark is put after each region. If a wanted attribute takes the mark into its value, as a heading's
section would, the region grows. So does one whose last line may name a list or a table after it.
"""

import re
from collections.abc import Callable, Collection
from contextlib import suppress

from selectolax.lexbor import LexborNode

from htmlqs.facts.sieve import coarse, plain
from htmlqs.facts.view import Phrase, View
from htmlqs.model.conventions import may_need_marks
from htmlqs.model.objects import Attribute, Link, List, Object, text_of
from htmlqs.readers.html.languages import has_foreign_figures
from htmlqs.readers.html.page import Page, Prepared
from htmlqs.readers.html.partial.areas import outermost, path_of
from htmlqs.readers.html.partial.lone_link import anchors_at, lone_link
from htmlqs.readers.html.partial.occurrences import Occurrences, Place
from htmlqs.readers.html.partial.regions import Regions, Unsure
from htmlqs.readers.html.survey import title_and_language

#: Surveys the page: only some areas of the tree that was searched, or with None, all of it.
Prepare = Callable[[list[LexborNode] | None], Prepared]

_MARK = "\uf8ff beyond the region"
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
#: In characters of text: as much as this is never too much for an area, or for the regions.
_SMALL = 4000
_DATE = r"\d[/.-] ?\d\d?[/.-] ?\d\d"
_FIGURE = r"\d,\d|\d\.\d\d\d"
_MAX_ROUNDS = 4


def part_of(root: LexborNode, view: View, prepare: Prepare) -> Page | None:
    """A page whose model has all that a view can see. None if only the whole one is sure to."""
    phrases, words = sorted(view.phrases or ()), Occurrences(root)
    if view.top_names and words.may_name_title():
        return None
    if any(map(root.css_first, suppliers_of(phrases))):
        return None
    places = words.of(phrases)
    if places is not None and not words.may_be_parted(phrases):
        if not places:
            title, lang = title_and_language(root)
            return Page(List([Attribute("Title", title, None)]), title, lang, [], [], [], [], [])
        anchors = anchors_at(places) if view.only_title_and_links else None
        if anchors and len({anchor.attrs.get("href") for anchor in anchors}) == 1:
            return lone_link(prepare(anchors), anchors)
        try:
            areas = _areas(Regions(None).of(places), words.length // 5)
        except Unsure:
            return None
        if 3 * _length(areas) < words.length + _SMALL:
            with suppress(Unsure):
                return _Conversion(prepare(areas), view, words.length).within(areas)
    with suppress(Unsure):
        prepared = prepare(None)
        return _Conversion(prepared, view, words.length).within([prepared.root])
    return None


def suppliers_of(phrases: Collection[Phrase]) -> list[str]:
    """Selectors for the elements that may get one of these names though the page lacks it."""
    return [
        selector
        for selector, names in _SUPPLIED.items()
        if any(_may_be(phrase, name) for phrase in phrases for name in names)
    ]


def _areas(regions: list[LexborNode], most: int) -> list[LexborNode]:
    """Each region with room to grow: a block of up to `most` characters, or several small ones."""
    lengths: dict[int, int] = {}
    areas = []
    for region in regions:
        area, limit, own = region, max(most, _SMALL), _length([region])
        for parent in path_of(region)[1:-2]:
            if parent.mem_id not in lengths:
                lengths[parent.mem_id] = _length([parent])
            if lengths[parent.mem_id] > limit:
                break
            area, limit = parent, limit if lengths[parent.mem_id] < 2 * own else _SMALL
        areas.append(area)
    return outermost(areas)


def _length(nodes: list[LexborNode]) -> int:
    return sum(len(node.text_lexbor() or "") for node in nodes)


class _Conversion:
    def __init__(self, prepared: Prepared, view: View, page_length: int) -> None:
        self._prepared = prepared
        self._phrases = sorted(view.phrases or ())
        self._names = [
            ({*map(plain, p.words)}, p.is_whole) for p in self._phrases if not p.is_label
        ]
        self._page_length = page_length
        self._regions = Regions(prepared.survey)

    def within(self, areas: list[LexborNode]) -> Page:
        """The words are sought again, since the survey has taken out what is hidden."""
        prepared = self._prepared
        places: list[Place] = []
        for area in areas:
            if path_of(area)[-1].tag == "html":
                if (found := Occurrences(area).of(self._phrases)) is None:
                    raise Unsure
                places += found
        if places and has_foreign_figures(prepared.survey.with_lang, prepared.lang):
            raise Unsure
        regions, surveyed = self._regions.of(places), {area.mem_id for area in areas}
        for _ in range(_MAX_ROUNDS):
            is_outside = any(surveyed.isdisjoint(n.mem_id for n in path_of(r)) for r in regions)
            # Past half of the page, the whole model costs little more, and serves every query.
            if is_outside or 2 * _length(regions) > self._page_length + _SMALL:
                break
            page, grown = self._convert(regions)
            if all(new is old for new, old in zip(grown, regions, strict=True)):
                if self._has_open_figures(page.model.items[1:]) and self._may_settle_figures():
                    break
                return page
            regions = outermost(grown)
        raise Unsure

    def _convert(self, regions: list[LexborNode]) -> tuple[Page, list[LexborNode]]:
        """The page that these regions make, and each region as large as it has to be."""
        walker = self._prepared.walker()
        content: list[Object] = []
        grown = []
        for region in regions:
            walker.walk(region, len(path_of(region)) - 1, alone=True)
            if walker.pieces:
                walker.end_line()
            may_name_next = walker.emphasised or self._regions.starts_item(region)
            items = walker.close([*walker.out, _MARK])
            walker.out.clear()
            walker.emphasised = None
            last = items[-2] if len(items) > 1 and items[-1] is _MARK else ""
            is_line = not isinstance(last, List) or last.line is not None
            is_open = self._takes_mark(items) or (may_name_next and is_line and self._holds(last))
            grown.append(self._regions.grown(region) if is_open else region)
            content.append(List(items))
        page = self._prepared.page(walker, content)
        walker.release()
        return page, grown

    def _holds(self, name: Object) -> bool:
        text = plain(text_of(name))
        return any(
            all(word in text for word in words)
            and (not is_whole or words.issuperset(re.findall(r"[^\W\d_]+", text)))
            for words, is_whole in self._names
        )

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
