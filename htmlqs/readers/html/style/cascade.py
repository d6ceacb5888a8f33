"""Gives each element the look that the page's rules and its own `style` agree on.

Most of a site's rules are for other pages. So the page's classes and ids are listed once, a rule
that needs any other is passed over, and lexbor matches only the rest.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode, SelectolaxError

from htmlqs.readers.html.style.declarations import Look, look_of
from htmlqs.readers.html.style.kept import Sheets
from htmlqs.readers.html.style.sheets import (
    COMPUTED,
    for_screen,
    imports_of,
    linked_sheet,
    rules_in,
)
from htmlqs.readers.html.tags import inside, lazy_pattern
from htmlqs.urls import Resolver

# What authors at large mean by these classes. A page's own rules come after them, and so win.
CONVENTIONS = """
.sr-only,.visually-hidden,.visuallyhidden,.screen-reader-text,.screen-reader-only,.show-for-sr,
.element-invisible,.offscreen,.a-offscreen{position:absolute;left:-9999px}
.sortkey{display:none}
.line-through,.text-decoration-line-through,.strikethrough{text-decoration:line-through}"""
IF_SHEET_MISSING = """
.hidden:not([class*=":"]),.d-none:not([class*=d-sm-],[class*=d-md-],[class*=d-lg-],[class*=d-xl-])
{display:none}"""
#: Selects the elements that have or bring style.
STYLING = "[style],style,link[rel~=stylesheet i]"

_NAME = r"(?:[\w-]|[^\0-\x7f]|\\[^\da-fA-F])++"
_CLASS_OR_ID = lazy_pattern(rf"[.#]{_NAME}")
# Not one that may be a state, as in `.open .menu`, since such a rule counts without its state too.
_FIRST_CLASSES = lazy_pattern(
    r",[^.,(\[\\]*+"
    r"(?:(?!\.(?:is-|active|open|exp|sel|cur|show))(\.[\w-]++)(?![^\0-[\]-\x7f]))?"
)
_GROUP = r"\[[^][]*+\]|\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\)"
_GROUPS = lazy_pattern(rf"(?<!\\)(?:{_GROUP})")
_SELECTOR = lazy_pattern(rf"(?:[^,\\(\[]++|\\.|{_GROUP})++")
_ESCAPE = lazy_pattern(r"\\(.)")
_PSEUDO_ELEMENT = lazy_pattern(r"(?<!\\):(?:[:-]|before|after|first-l)")
# A heading is a name whatever its weight.
_IDLE_WEIGHT = lazy_pattern(rf"{_PSEUDO_ELEMENT.pattern}|(?:^|[\s>])h[1-6][^\s>+~]*$")
# A page at rest is in none of these states, and lexbor knows only the first.
_UNKNOWN_STATE = lazy_pattern(r"(?<!\\):(?:focus-within|focus-visible|target|visited)\b")
_OPEN_STATE = lazy_pattern(
    r"(?<!\\):(?:hover|focus(?:-within)?|checked|target)\b|\[(?:open|aria-(?:exp|sel))[^]]*\]"
    r"|\.(?:is-)?(?:active|open|opened|expanded|selected|current)(?![\w-])"
    r"|\.(?:is-)?shown?(?=[\s>])"
)
_BARE_GROUP = lazy_pattern(r""""[^"]*"|'[^']*'|(?<![^\s,>+~(])(:(?:is|where|not|has)\()""")
_WEIGHED = lazy_pattern(
    rf":where(?:{_GROUP})|:(?:not|is|has)\b|(#{_NAME})|([.:]{_NAME}|\[[^]]*\])|([a-zA-Z][\w-]*)"
)
_FEW = 8  # Up to this many subtrees are searched one by one, and not the whole page.
_SHOWING = ("display", "visibility", "place")


class _Rule(NamedTuple):
    selector: str
    #: The classes and ids that a page must have, each with its `.` or `#`.
    needs: list[str]
    looks: tuple[Look, Look]


def select(root: LexborNode, selector: str) -> list[LexborNode]:
    """lexbor tries `:is(x) a` on the parent of `a` alone, but `*:is(x) a` on every ancestor."""
    if "(" in selector:
        selector = _BARE_GROUP.sub(lambda found: "*" * bool(found[1]) + found[0], selector)
    return root.css(selector)


def _needs(selector: str) -> list[str]:
    bare = _GROUPS.sub("", selector) if "(" in selector or "[" in selector else selector
    names = _CLASS_OR_ID.findall(bare)
    return [_ESCAPE.sub(r"\1", name) for name in names] if "\\" in bare else names


@lru_cache(maxsize=128)
def _index(css: str) -> tuple[list[tuple[str, str]], dict[str, list[int]]]:
    """A sheet's rules, and their numbers by each selector's first class, or "" if it has none."""
    rules = list(rules_in(css))
    numbers: dict[str, list[int]] = {}
    for number, (selectors, _) in enumerate(rules):
        for name in _FIRST_CLASSES.findall("," + selectors):
            numbers.setdefault(name, []).append(number)
    return rules, numbers


@lru_cache(maxsize=8192)
def _parsed(selectors: str, block: str) -> list[_Rule]:
    looks = look_of(block)
    if not (looks[0] or looks[1]):
        return []
    each = map(str.strip, _SELECTOR.findall(selectors)) if "," in selectors else (selectors,)
    idle = _IDLE_WEIGHT if {*looks[0], *looks[1]} == {"weight"} else _PSEUDO_ELEMENT
    return [_Rule(one, _needs(one), looks) for one in each if not idle.search(one)]


@lru_cache(maxsize=4096)
def _specificity(selector: str) -> tuple[int, ...]:
    """How many ids, classes and tags a selector has."""
    kinds = [found.lastindex for found in _WEIGHED.finditer(selector)]
    return kinds.count(1), kinds.count(2), kinds.count(3)


class Cascade:
    """`looks` has, by address, each element to which style does something, and what it does."""

    def __init__(
        self,
        root: LexborNode,
        sources: list[LexborNode],
        styled: list[tuple[LexborNode, str | None]],
        with_class: list[LexborNode],
        urls: Resolver,
        sheets: Sheets,
    ) -> None:
        """`sources` are the `style` and `link` elements, and `styled` have their own `style`."""
        self._root = root
        self.looks: dict[int, tuple[LexborNode, Look]] = {}
        self._aspects: set[str] = set()  # Those that some element has away from its default.
        computed = COMPUTED in root.attrs
        texts = [] if computed else _css(sources, urls, sheets)
        #: The page's elements by class, each class with its `.`.
        self.classes = _by_class(with_class)
        self._rules = [
            rule for css in texts for each in self._candidates(css) for rule in _parsed(*each)
        ]
        rules = [rule for rule in self._rules if self._may_match(rule.needs)]
        rules.sort(key=lambda rule: _specificity(rule.selector))
        if computed:
            styled = [(node, node.attrs[COMPUTED]) for node in root.css(f"[{COMPUTED}]")]
        own = [(node, looks) for node, style in styled if style and any(looks := look_of(style))]
        for important in (0, 1):
            for rule in rules:
                if (look := rule.looks[important]) and self._matters(look, rule):
                    self._give(self._matching(rule.selector, rule.needs), look)
            for node, looks in own:
                if looks[important]:
                    self._give([node], looks[important])

    def _candidates(self, css: str) -> list[tuple[str, str]]:
        rules, numbers = _index(css)
        names = ("", *numbers.keys() & self.classes.keys())
        return [rules[n] for n in sorted({n for name in names for n in numbers.get(name, ())})]

    @cached_property
    def _ids(self) -> dict[str, list[LexborNode]]:
        ids: dict[str, list[LexborNode]] = {}
        for node in self._root.css("[id]"):
            ids.setdefault(f"#{node.id}", []).append(node)
        return ids

    def _named(self, name: str) -> list[LexborNode]:
        return (self.classes if name[0] == "." else self._ids).get(name, [])

    def _may_match(self, needs: list[str]) -> bool:
        return all(map(self._named, needs))

    def _matters(self, look: Look, rule: _Rule) -> bool:
        """False for a rule that only restores defaults that no element has yet lost."""
        return any(
            aspect in self._aspects or (value and (rule.needs or value not in ("normal", "top")))
            for aspect, value in look.items()
        )

    def _matching(self, selector: str, needs: list[str]) -> list[LexborNode]:
        if needs and selector == needs[0]:
            return self._named(selector)
        if ":" in selector:
            selector = _UNKNOWN_STATE.sub(":hover", selector)
        around = [self._root]
        if needs and "+" not in selector and "~" not in selector:
            rarest = min(map(self._named, reversed(needs)), key=len)
            around = rarest if len(rarest) <= _FEW else around
        with suppress(SelectolaxError, ValueError):  # A browser skips what it cannot parse, too.
            return [node for top in around for node in select(top, selector)]
        return []

    def _give(self, nodes: list[LexborNode], look: Look) -> None:
        changed = [aspect for aspect, value in look.items() if value]
        if nodes:
            self._aspects.update(changed)
        looks = self.looks
        for node in nodes:
            address = node.mem_id
            if address in looks:
                looks[address] = node, looks[address][1] | look
            elif changed:
                looks[address] = node, look

    @cached_property
    def shown_when_open(self) -> set[int]:
        """The elements that a rule such as `li:hover ul` or `.tab.active` would show."""
        return {node.mem_id for node in self._opened()}

    def _opened(self) -> Iterator[LexborNode]:
        for selector, _, looks in self._rules:
            if not _OPEN_STATE.search(selector):
                continue
            look = looks[0] | looks[1]
            shows = any(
                look.get(a, "none") not in ("none", "hidden", "offscreen") for a in _SHOWING
            )
            if shows and ":not(" not in selector:
                closed = _OPEN_STATE.sub(":not(_)", selector)
                named = closed.rsplit(None, 1)[-1] != ":not(_)"
                if named and self._may_match(needs := _needs(closed)):
                    yield from self._matching(closed, needs)


def _css(sources: list[LexborNode], urls: Resolver, sheets: Sheets) -> list[str]:
    """The texts of the page's sheets, in the order in which they apply."""
    texts: list[str] = []
    seen: dict[str, bool] = {}  # Whether each linked sheet is at hand.

    def add(reference: str) -> None:
        url = (urls.resolve(reference) or "").partition("#")[0]
        if url not in seen:
            seen[url] = url in sheets
            if sheet := sheets.get(url):
                for imported in sheet.imports:
                    add(imported)
                texts.append(sheet.rules)

    for node in sources:
        tag = node.tag
        if tag == "link" and (reference := linked_sheet(node.attributes)):
            add(reference)
        elif (
            tag == "style"
            and for_screen(node.attrs.get("media"))
            and not inside(node, ("noscript",))
        ):
            css = node.text()
            for reference in imports_of(css):
                add(reference)
            texts.append(css)
    blind = bool(seen) and not any(seen.values())
    return [CONVENTIONS + IF_SHEET_MISSING * blind, *texts]


def _by_class(nodes: list[LexborNode]) -> dict[str, list[LexborNode]]:
    by_attribute: dict[str | None, list[LexborNode]] = {}
    for node in nodes:
        names = node.attrs["class"]
        if names in by_attribute:
            by_attribute[names].append(node)
        else:
            by_attribute[names] = [node]
    classes: dict[str, list[LexborNode]] = {}
    for names, alike in by_attribute.items():
        for name in (names or "").split():
            classes.setdefault("." + name, []).extend(alike)
    return classes
