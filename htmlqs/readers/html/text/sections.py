"""Headings and lone labels take what follows them."""

from collections.abc import Callable
from typing import Any, TypeAlias

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Attribute, List, Object
from htmlqs.readers.html.text.pieces import Piece, beside, line_of, named

#: An object, or a `Heading` or `Label` that has not yet taken its content. See `text.Piece`.
Item: TypeAlias = Any
_MAX_OPEN_LABELS = 4


#: How a label is written: its style, and the level and element of its block.
Markup = tuple[str, int, LexborNode]
#: A labelled line, how it was written, and the pieces that it was made from.
Labelled = tuple[Object, Markup, list[Piece]]


def _alike(one: Markup, other: Markup) -> bool:
    if one[0] != other[0] or one[1] != other[1]:
        return False
    a, b = one[2], other[2]
    return a.tag_id == b.tag_id and a.attributes.get("class") == b.attributes.get("class")


class Heading:
    """A heading. One with no name only ends the sections of its level or lower.

    It stands before a run of cards that have closed their own sections, and spares a heading that
    has no content yet, since that one is the title of the cards. Level 0 ends every section.
    """

    __slots__ = ("level", "name", "section")

    def __init__(self, level: int, name: Object) -> None:
        self.level = level
        self.name = name
        self.section: Object = name


class Label:
    """A label alone on its line, but for the icons `before` its colon and `after` it."""

    __slots__ = ("after", "before", "joint", "markup", "name", "pieces")

    def __init__(
        self,
        name: Object,
        joint: str,
        before: list[Object],
        after: list[Object],
        pieces: list[Piece],
        markup: Markup,
    ) -> None:
        self.name = name
        self.joint = joint.rstrip(" ") + " "
        self.before = before
        self.after = after
        self.pieces = pieces
        self.markup = markup

    def take(self, content: list[Object]) -> list[Object]:
        """The label with what follows it. If nothing does, its icons are its value."""
        if content:
            attribute = Attribute(self.name, value_of(content), self.joint)
            return beside(attribute, self.before, self.after)
        if self.after:
            return beside(Attribute(self.name, value_of(self.after), self.joint), self.before, [])
        return [line_of(self.pieces)]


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


def nest_headings(
    items: list[Item], gather: Callable[[list[Object]], List] = section_of
) -> list[Object]:
    """Give each heading everything up to the next heading of its level or higher."""
    top: list[Object] = []
    content: list[Item] = top
    opened: list[tuple[Heading, list[Object]]] = []
    for item in (*items, _END):
        if type(item) is not Heading:
            content.append(item)
            continue
        if item.name == "" and item.level and not content:
            continue
        while opened and opened[-1][0].level >= item.level:
            heading, outer = opened.pop()
            if content:
                heading.section = named(heading.name, gather(content))
            outer.append(heading.section)
            content = outer
        if item.name != "":
            opened.append((item, content))
            content = []
    return top


_END = Heading(0, "")


def before_navigation(items: list[Item], navigation: dict[int, Object]) -> list[Item]:
    """End a section before the navigation that ends it. `navigation` has those items by `id`."""
    ended: list[Item] = []
    start = 0  # Where the navigation that ends `ended` starts.
    for item in (*items, _END):
        if (
            type(item) is Heading
            and 0 < start < len(ended)
            and type(ended[start - 1]) is not Heading
        ):
            ended.insert(start, Heading(item.level, ""))
        ended.append(item)
        if id(item) not in navigation:
            start = len(ended)
    return ended[:-1]


def nest_labels(
    items: list[Item],
    labelled: dict[int, Labelled],
    solid: dict[int, Object],
    keep_last: bool,
    relate: Callable[[list[Item]], list[Item]],
) -> list[Item]:
    """Give each lone label what follows it, up to the next label in its markup or a heading.

    Plain words or a last label that lead into a list, a table or a listing (`solid`) name only
    that. With `keep_last`, a label that ends the items stays open for what follows their block.
    `relate` finds the pairs and records in a label's content.
    """
    final = next(item for item in reversed(items) if type(item) is Label)
    last = [items.pop()] if keep_last and type(items[-1]) is Label else []
    top: list[Item] = []
    content = top
    opened: list[tuple[Label, list[Item]]] = []

    def close(down_to: int) -> None:
        nonlocal content
        while len(opened) > down_to:
            label, outer = opened.pop()
            outer += label.take(relate(content))
            content = outer

    def place_of(markup: Markup) -> int:
        for place, (label, _) in enumerate(opened):
            if _alike(label.markup, markup):
                return place
        return len(opened)

    for item in items:
        if type(item) is Label:
            place = place_of(item.markup)
            if place == len(opened) and content and opened:
                place -= opened[-1][0].markup[0] == item.markup[0]
            close(min(place, _MAX_OPEN_LABELS))
            opened.append((item, content))
            content = []
        elif not opened:
            content.append(item)
        elif type(item) is Heading:
            if item.name != "" or not item.level or content:
                close(0)
                content.append(item)
        else:
            if line := labelled.get(id(item)):
                close(place_of(line[1]))
            content.append(item)
            if opened and len(content) == 1 and id(item) in solid:
                label = opened[-1][0]
                close(len(opened) - (not label.markup[0] or label is final))
    close(0)
    return top + last
