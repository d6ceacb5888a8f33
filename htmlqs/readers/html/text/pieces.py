"""The pieces of a line, and the object that they make when no label is sought.

"See ", a link and " now." make a list of three members, whose text is the whole sentence.
"""

import re
from collections.abc import Container, Sequence
from typing import Any, TypeAlias

from htmlqs.model.objects import Attribute, Embed, Link, List, Object, text_of

_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_LETTER = re.compile(r"[^\W_]")
SPACE = " "
_SEPARATORS = " ,;|·•-–—/."


class Code(str):
    """Text from `code`, whose colons end no label."""

    __slots__ = ()


class Aside:
    """What stands beside a line and is no part of its text: a footnote's link, a tooltip."""

    __slots__ = ("item",)

    def __init__(self, item: Object) -> None:
        self.item = item


class Minor:
    """Struck text, a button, a ruby reading or an icon: its line's text only if that has no words.

    Among words it is still a member of the line, and only `trace` stands for it in the text.
    """

    __slots__ = ("item", "trace")

    def __init__(self, item: Object, trace: str) -> None:
        self.item = item
        self.trace = trace


#: Raw text, a link, an image, an `Aside`, a `Minor` or a form's control. The walk tells them apart
#: by `type(piece) is …`, which is the quickest test and one that a type checker cannot follow.
Piece: TypeAlias = Any


def visible(text: str) -> str:
    """A text without soft hyphens and zero-width spaces."""
    return text if text.isascii() else _INVISIBLE.sub("", text)


def collapse(text: str) -> str:
    """A text as a browser shows it."""
    text = text.strip()
    if "\n" in text:  # Lines are fewer than words.
        text = " ".join(filter(None, map(str.strip, text.split("\n"))))
    if "  " not in text and (
        "\t" not in text and "\r" not in text and "\f" not in text
        if text.isascii()
        else text.isprintable()
    ):
        return text
    return " ".join(visible(text).split())


def raw_text(piece: Piece) -> str:
    """What a piece adds to the text of its line. An image's words stand apart."""
    if isinstance(piece, str):
        return piece
    if type(piece) is Aside:
        return ""
    if type(piece) is Minor:
        return piece.trace
    if type(piece) is Link:
        if type(piece.label) is str:
            return piece.label
        if type(piece.label) is not Embed:
            return text_of(piece.label)
        piece = piece.label.label
    text = text_of(piece)
    return text and f" {text} "


def line_text(pieces: Sequence[Piece]) -> str:
    """The text of a line. Images and `Minor`s are part of it only if it has no other words."""
    if not any(map(_is_minor, pieces)):
        return collapse("".join(map(raw_text, pieces)))
    words = _own_words(pieces)
    if not _LETTER.search(words.rpartition(": ")[2]):
        words = "".join(f" {text_of(p.item)} " if type(p) is Minor else raw_text(p) for p in pieces)
    return collapse(words)


def _own_words(pieces: Sequence[Piece]) -> str:
    return "".join(SPACE if _is_picture(piece) else raw_text(piece) for piece in pieces)


def is_all_minor(pieces: Sequence[Piece]) -> bool:
    """True for a line of only buttons, icons and the like."""
    return Minor in map(type, pieces) and not _LETTER.search(_own_words(pieces))


def _is_minor(piece: Piece) -> bool:
    return type(piece) is not str and (type(piece) is Minor or _is_picture(piece))


def _is_picture(piece: Piece) -> bool:
    """True for an image, linked or not, unless its `alt` is only signs, as an emoji's is."""
    image = piece.label if type(piece) is Link else piece
    return is_image(image) and _LETTER.search(text_of(image)) is not None


def is_image(item: Object) -> bool:
    return type(item.value if type(item) is Attribute else item) is Embed


def is_line(item: object) -> bool:
    """True for a line with no label: a text, a link, or prose with links in it."""
    return type(item) in (str, Link) or (type(item) is List and item.line is not None)


def line_of(pieces: Sequence[Piece]) -> Object:
    """A line as its text, as its one link or image, or as a list of its runs and links."""
    first = pieces[0] if pieces else ""
    if type(first) is Link and (
        len(pieces) == 1 or (len(pieces) == 2 and type(pieces[1]) is str and pieces[1].isspace())
    ):
        return first
    if type(first) is str and len(pieces) == 1:
        return collapse(first)
    members: list[Object] = []
    run = whole = ""
    only_words = True
    for piece in pieces:
        kind = type(piece)
        if kind is str or kind is Code:
            run += piece
            continue
        if run and not run.isspace() and (text := collapse(run)).strip(_SEPARATORS):
            members.append(text)
        if kind is Link and type(piece.label) is str:
            whole += run + piece.label
        else:
            only_words = False
        run = ""
        members.append(piece.item if kind is Aside or kind is Minor else piece)
    if not members:
        return collapse(run)
    if run and not run.isspace() and (text := collapse(run)).strip(_SEPARATORS):
        members.append(text)
    line = collapse(whole + run) if only_words else line_text(pieces)
    if len(members) == 1 and (not line or line.strip(" |·•") == text_of(members[0])):
        return members[0]
    return List(members, line)


def one_line(items: list[Object], minor: Container[int] = ()) -> Object:
    """Several lines as one, for a name. Later lines whose `id` is `minor` are not in its text."""
    if len(items) == 1:
        return items[0]
    said = items[:1] + [item for item in items[1:] if id(item) not in minor]
    text = " ".join(filter(None, map(text_of, said)))
    if len(said) == len(items) and all(type(item) is str for item in items):
        return text
    members = [m for item in items for m in (item.items if type(item) is List else (item,))]
    return List(members, text)


def named(name: Object, value: Object) -> Attribute:
    """`name=>value` for a heading, term or caption. A colon that ends the name is the joint."""
    if type(name) is str and name[-1:] in (":", "：") and (bare := name[:-1].rstrip()):
        return Attribute(bare, value, name[len(bare) :] + " ")
    return Attribute(name, value, " ")


def with_asides(name: Object, asides: list[Object]) -> Object:
    """A name that carries links such as `[source]`, and still reads as the name alone."""
    if not asides:
        return name
    return List([*(name.items if type(name) is List else (name,)), *asides], text_of(name))


def beside(item: Object, before: list[Object], after: list[Object]) -> list[Object]:
    """An attribute between its label's icons and tooltips, which are lists with no text."""
    items = [List(before, ""), item] if before else [item]
    if after:
        items.append(List(after, ""))
    return items


def are_several(items: list[Any]) -> bool:
    """True for more than one item, where an attribute and the icons beside it count as one."""
    if not 1 < len(items) < 4:
        return len(items) > 1
    own = [item for item in items if type(item) is not List or item.line != ""]
    return len(own) != 1 or type(own[0]) is not Attribute
