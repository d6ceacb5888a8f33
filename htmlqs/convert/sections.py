"""Headings and lone labels take what follows them."""

from typing import Any, NamedTuple, TypeAlias

from htmlqs.convert.text import named, with_asides
from htmlqs.model.objects import Attribute, List, Object

#: An object, or a `Heading` or `Label` that has not yet taken its content. See `text.Piece`.
Item: TypeAlias = Any
_MAX_OPEN_LABELS = 4


class Markup(NamedTuple):
    """How a label is written: its own tag, and the depth, tag and class of its block."""

    style: str
    depth: int
    tag: str | None
    classes: str | None


class Heading:
    """A heading. One of level 0 has no name, and only ends the sections that are open."""

    __slots__ = ("level", "name", "section")

    def __init__(self, level: int, name: Object) -> None:
        self.level = level
        self.name = name
        self.section: Object = name


class Label:
    """A label alone on its line. `line` is what it is if nothing follows."""

    __slots__ = ("icons", "joint", "line", "markup", "name")

    def __init__(
        self, name: Object, joint: str, icons: list[Object], line: Object, markup: Markup
    ) -> None:
        self.name = name
        self.joint = joint
        self.icons = icons
        self.line = line
        self.markup = markup

    def take(self, content: list[Object]) -> Object:
        if not content:
            return self.line
        joint = self.joint.rstrip(" ") + " "
        return Attribute(with_asides(self.name, self.icons), value_of(content), joint)


class Labelled(NamedTuple):
    """How a labelled line was written, and the pieces that it was made from."""

    attribute: Attribute
    markup: Markup
    pieces: list[Any]


def value_of(content: list[Object]) -> Object:
    """The content of a cell, an item or a label, as one object."""
    if len(content) == 1:
        return content[0]
    return List(content) if content else ""


def section_of(content: list[Object]) -> List:
    """Content as a list. Where it is only one list or table, it is that list."""
    if len(content) == 1 and type(content[0]) is List and content[0].line is None:
        return content[0]
    return List(content)


def nest_headings(items: list[Item]) -> list[Object]:
    """Give each heading everything up to the next heading of its level or higher."""
    top: list[Object] = []
    content = top
    opened: list[tuple[Heading, list[Object]]] = []
    for item in (*items, _END):
        if type(item) is not Heading:
            content.append(item)
            continue
        while opened and opened[-1][0].level >= item.level:
            heading, outer = opened.pop()
            if content:
                heading.section = named(heading.name, section_of(content))
            outer.append(heading.section)
            content = outer
        if item.level:
            opened.append((item, content))
            content = []
    return top


_END = Heading(0, "")


def nest_labels(
    items: list[Item], labelled: dict[int, Labelled], solid: dict[int, Object], keep_last: bool
) -> list[Item]:
    """Give each lone label what follows it, up to the next label in its markup or a heading.

    Plain words that lead into a list, a table or a listing (`solid`) name only that. With
    `keep_last`, a label that ends the items stays open for what follows their block.
    """
    last = [items.pop()] if keep_last and type(items[-1]) is Label else []
    top: list[Item] = []
    content = top
    opened: list[tuple[Label, list[Item]]] = []

    def close(down_to: int) -> None:
        nonlocal content
        while len(opened) > down_to:
            label, outer = opened.pop()
            outer.append(label.take(content))
            content = outer

    def place_of(markup: Markup) -> int:
        places = (i for i, (label, _) in enumerate(opened) if label.markup == markup)
        return next(places, len(opened))

    for item in items:
        if type(item) is Label:
            place = place_of(item.markup)
            if place == len(opened) and content and opened:
                place -= opened[-1][0].markup.style == item.markup.style
            close(min(place, _MAX_OPEN_LABELS))
            opened.append((item, content))
            content = []
        elif not opened:
            content.append(item)
        elif type(item) is Heading:
            close(0)
            content.append(item)
        else:
            if line := labelled.get(id(item)):
                close(place_of(line.markup))
            content.append(item)
            if opened and len(content) == 1 and id(item) in solid:
                close(len(opened) - (not opened[-1][0].markup.style))
    close(0)
    return top + last
