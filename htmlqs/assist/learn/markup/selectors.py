"""CSS selectors that find an element, each with a guess at how well it will last.

A name that says what the element is (`h1`, `.price`) costs little. A generated name, a layout
class or a position costs more.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

from htmlqs.assist.learn.markup.pages import Page, Scope
from htmlqs.assist.learn.markup.texts import name_words

#: What a way rests on. Ways of different kinds are unlikely to be broken by the same redesign.
Kind: TypeAlias = Literal[
    "label", "data", "title", "shape", "tag", "class word", "class", "position"
]

_NAME = re.compile(r"[A-Za-z_][\w-]{0,60}", re.ASCII)
#: A serial number or a hash, which differs from page to page or from release to release.
_GENERATED = re.compile(r"\d{3}|\d[a-zA-Z]+\d|[a-z]\d[a-z]|^(?:css|sc|jsx)-|[a-z][A-Z]{2,}[a-z]")
#: Words that say how an element looks or where it is, and not what it holds.
_LAYOUT = frozenset(
    "active align block body bold border bottom box center clearfix col column container content"  # noqa: SIM905
    " current default desktop element even field first flex font full grid group hidden inline"
    " inner item items large last layout left link list main medium mobile module normal odd outer"
    " page relative right row section selected small style text top visible widget wrap"
    " wrapper".split()
)
_NAMING_ATTRIBUTE = re.compile(r"itemprop|property|rel|role|headers|name|data-[a-z-]+")
_WORDS = re.compile(r"[A-Za-z][A-Za-z _-]{2,40}")
_TAG_COSTS = {"h1": 0.9, "time": 1.1, "address": 1.1, "ol": 1.6, "div": 2.2, "span": 2.2}
_MOST_LEVELS = 8


class Selector(NamedTuple):
    text: str
    kind: Kind
    cost: float


def names_column(text: str, column: str) -> bool:
    """True if a label or a class has a word of the column's name, give or take its ending."""
    stems = [word.removesuffix("s")[:7] for word in name_words(column) if len(word) > 2]
    return any(word.startswith(stem) for word in name_words(text) for stem in stems)


def telling_words(name: str) -> list[str]:
    """The words of a class that may say what its element holds."""
    return [w for w in name_words(name) if len(w) > 2 and w.isalpha() and w not in _LAYOUT]


def _name_cost(name: str, column: str) -> float:
    if _GENERATED.search(name):
        return 2.8
    cost = 1.1 if telling_words(name) else 1.7
    return cost + 0.3 * any(map(str.isdigit, name)) - 0.35 * names_column(name, column)


def tag_of(page: Page, element: int) -> str:
    return page.tag(element) if _NAME.fullmatch(page.tag(element)) else "*"


def names_of(page: Page, element: int, column: str = "") -> list[Selector]:
    """The selectors that go by the element's own classes and attributes, best first."""
    tag, attributes = tag_of(page, element), page.nodes[element].attributes
    stem = "" if tag in ("div", "span", "*") else tag
    found = []
    classes = list(filter(_NAME.fullmatch, (attributes.get("class") or "").split()))
    for place, name in enumerate(classes[:8]):
        cost = _name_cost(name, column) + 0.03 * place
        found.append(Selector(f"{stem}.{name}", "class", cost))
        if not stem and len(page.select(f".{name}")) != len(page.select(f"{tag}.{name}")):
            found.append(Selector(f"{tag}.{name}", "class", cost + 0.05))
    for name, value in attributes.items():
        if value and name == "id" and _NAME.fullmatch(value):
            found.append(Selector(f"#{value}", "class", _name_cost(value, column) + 0.05))
            pieces = re.split(r"\d+", value)
            for sign, piece in (("^", pieces[0]), ("$", pieces[-1])):
                if len(pieces) > 1 and len(piece) > 4:
                    cost = _name_cost(piece, column) + 0.5
                    found.append(Selector(f"{stem}[id{sign}='{piece}']", "class", cost))
        elif value and _NAMING_ATTRIBUTE.fullmatch(name) and _WORDS.fullmatch(value):
            cost = _name_cost(value, column) + (-0.2 if name == "itemprop" else 0.3)
            found.append(Selector(f"{stem}[{name}='{value}']", "class", cost))
    return sorted(found, key=lambda selector: selector.cost)


def _class_words(page: Page, element: int, column: str) -> list[Selector]:
    """Selectors for any class with one of the element's telling words. They outlast renaming."""
    classes = page.nodes[element].attributes.get("class") or ""
    telling = {word for word in re.findall(r"[a-z]{4,}", classes) if word not in _LAYOUT}
    tag = tag_of(page, element)
    return [
        Selector(f"{stem}[class*={word.removesuffix('s')}]", "class word", 1.6 + 0.1 * bool(stem))
        for word in sorted(telling)
        for stem in ("", *[tag] * (tag not in ("div", "span")))
        if names_column(word, column)
    ]


def _position(page: Page, element: int, from_end: bool = False) -> str:
    """The element's tag, and its place among its siblings of that tag if it has any."""
    siblings = page.children(page.parent(element) or 0)
    same = [each for each in siblings if page.tag(each) == page.tag(element)]
    test, same = ("nth-last-of-type", same[::-1]) if from_end else ("nth-of-type", same)
    place = f":{test}({same.index(element) + 1})" if len(same) > 1 else ""
    return tag_of(page, element) + place


def text_test(label: str) -> str:
    """A test for an element whose own text has some plain words, or nothing for other words."""
    return f":contains('{label}')" if re.fullmatch(r"[^\W\d][^\d'\"\\]{1,30}", label) else ""


def label_test(page: Page, element: int) -> str:
    """A test for the label that an element starts with, if the page has that label elsewhere."""
    for text, owner in islice(page.texts_in(element), 1):
        label = text.partition(":")[0].strip()
        if (test := text_test(label)) and len(page.places(label)) > 1:
            return test if owner == element else f":has({tag_of(page, owner)}{test})"
    return ""


def _joined(outer: Selector, joint: str, inner: Selector, extra: float = 0.0) -> Selector:
    kinds = (outer.kind, inner.kind)
    ranking: Sequence[Kind] = ("position", "class", "class word", "tag")
    costs = sorted([outer.cost, inner.cost])
    # A bare tag inside a named box is as good as the box's name.
    cost = outer.cost + 0.25 if inner.kind == "tag" != outer.kind else costs[1] + 0.25 * costs[0]
    kind = next(kind for kind in ranking if kind in kinds)
    return Selector(f"{outer.text}{joint}{inner.text}", kind, cost + extra)


def selectors(scope: Scope, element: int, column: str = "", many: bool = False) -> list[Selector]:
    """Selectors that find an element in a scope; with `many`, along with the others like it."""
    page, within, _ = scope
    tag = tag_of(page, element)
    bare = Selector(tag, "tag", _TAG_COSTS.get(tag, 1.5 if tag[1:].isdigit() else 1.9))
    own = [*names_of(page, element, column)[:4], *_class_words(page, element, column), bare]
    found = list(own)
    vague = [each for each in own if many or len(page.select(each.text, within)) > 1]
    vague = [*[each for each in vague if each is not bare][:3], bare]
    if not many and (place := _position(page, element)) != tag:
        found.append(Selector(place, "position", 2.6))
        if within is not None:  # Some records may start with a badge.
            found.append(Selector(_position(page, element, from_end=True), "position", 3.0))
    if (before := page.before(element)) is not None:
        marks = [*names_of(page, before, column)[:1], Selector(tag_of(page, before), "tag", 2.2)]
        found += [_joined(mark, " ~ " if many else " + ", bare, 0.6) for mark in marks]
    found += _in_boxes(scope, element, column, many, vague)
    return list({selector.text: selector for selector in reversed(found)}.values())[::-1]


def _in_boxes(
    scope: Scope, element: int, column: str, many: bool, inner: list[Selector]
) -> Iterator[Selector]:
    """Selectors that first name an element around the wanted one."""
    page, within, _ = scope
    tags = tag_of(page, element)
    places = tags if many else _position(page, element)
    boxes = list(page.lineage(page.parent(element), within))
    named = 0
    for level, box in enumerate(boxes):
        tag = tag_of(page, box)
        names = [*names_of(page, box, column)[:2], *_class_words(page, box, column)]
        if tag not in ("div", "span", "tbody", "tr", "td", "html") and (level < 3 or tag == "body"):
            names.append(Selector(tag, "tag", _TAG_COSTS.get(tag, 1.9)))
        if named < _MOST_LEVELS or tag == "body":
            for name in names:
                far = 0.06 * level
                if tag != "body":
                    yield from (_joined(name, " ", each, far) for each in inner)
                if level < 4 and name.kind != "class word":
                    yield _joined(name, " > ", Selector(tags, "tag", 0), 0.1 + 2 * far)
                if places != tags and name.kind != "class word" and (named < 3 or tag == "body"):
                    cost = 2.4 + 0.3 * places.count(":") + far
                    yield _joined(name, " > ", Selector(places, "position", cost))
        named += bool(names)
        tags, places = f"{tag} > {tags}", f"{_position(page, box)} > {places}"
        if within is not None and places != tags:
            yield Selector(places, "position", 2.7 + 0.2 * places.count(":") + 0.1 * level)
    if within is not None and not many:
        root = tag_of(page, within)
        yield Selector(f"{root} > {places}", "position", 2.9 + 0.2 * places.count(":"))


def boxes_of(scope: Scope, element: int, column: str) -> Iterator[Selector]:
    """The best name of each of the nearest few elements around one."""
    page, within, _ = scope
    for box in islice(page.lineage(page.parent(element), within), 4):
        yield from names_of(page, box, column)[:1]
