"""The written form of objects: `name=>value`, `label<url>`, `{a, b}`, `[a, b]`.

Reading it back gives an equal object, but with the digits of a computed number as a text. With
`exact`, numbers, the texts of lines and kinds of link come back too; `notation` lists the marks.
"""

import re
from decimal import Decimal
from typing import TypeGuard

from htmlqs.model import notation
from htmlqs.model.objects import (
    Attribute,
    Embed,
    Gathered,
    Link,
    List,
    Marked,
    Number,
    Object,
    Tuple,
    Url,
    text_of,
)
from htmlqs.model.quoting import quote
from htmlqs.model.reading import read
from htmlqs.model.saved import read_saved

__all__ = ["read", "read_saved", "write", "write_tree"]

#: A tree keeps a list on one line if that ends within this column.
_WIDTH = 80
_INDENT = "  "


def write(item: Object, *, exact: bool = True) -> str:
    """An object on one line."""
    return _Writer(exact).write(_shown(item), None, False)


def write_tree(item: Object, *, exact: bool = False) -> str:
    """An object with a member on each line, and short lists on one. It has no final newline."""
    return _Writer(exact).write(_shown(item), "", False)


def _shown(item: Object, is_value: bool = False) -> Object:
    """The element of a list of one, unless a query could tell the two apart."""
    if type(item) is not List or len(item.items) != 1:
        return item
    element = _shown(item.items[0])
    if isinstance(element, List):
        return item
    if isinstance(element, Attribute):
        return element if is_value and item.line is None else item
    text = text_of(element)
    has_parts = "," in text or ";" in text or text.endswith(".")
    return item if has_parts or item.line not in (None, text) else element


class _Writer:
    """`indent` is None on one line. `fields` says that attributes here are usually silent.

    It is None inside a name or a label, where the reader's guess is not relied on.
    """

    def __init__(self, exact: bool) -> None:
        self.exact = exact
        self.is_bare = re.compile(
            rf"(?!(?:null|{notation.MARKED_NUMBER})\Z){notation.BARE_TEXT}"
        ).fullmatch
        self.is_bare_target = re.compile(notation.BARE_TARGET).fullmatch

    def write(self, item: Object, indent: str | None, fields: bool | None, column: int = 0) -> str:
        if type(item) is str:
            return item if self.is_bare(item) else quote(item)
        if isinstance(item, Attribute):
            return self.attribute(item, indent, fields, column)
        if isinstance(item, List):
            return self.list(item, indent, fields, column)
        if isinstance(item, Link):
            return self.link(item, False)
        if isinstance(item, Url):
            return (
                str(item) if re.fullmatch(notation.BARE_URL, item) else f"{self.target(item)}/url"
            )
        if self.exact and isinstance(item, Marked):
            return f"{quote(item)}/{item.mark}"
        if isinstance(item, str):
            return self.write(str(item), None, False)
        return "null" if item is None else _digits(item) + notation.NUMBER_MARK * self.exact

    def target(self, url: str) -> str:
        return f"<{url if self.is_bare_target(url) else quote(url)}>"

    def link(self, link: Link, usually_embed: bool, is_label: bool = False) -> str:
        label = _shown(link.label)
        if isinstance(label, Link):
            written, usually_embed = self.link(label, True, True), is_label
        else:
            written = "" if type(label) is str and not label else self.name(label)
        written += self.target(link.url)
        if self.exact and isinstance(link, Embed) != usually_embed:
            return written + ("/link" if usually_embed else "/embed")
        return written

    def name(self, name: Object) -> str:
        """A name or a label. An attribute there takes braces, since `=>` nests to the right."""
        return self.write(List([name]) if isinstance(name, Attribute) else name, None, None)

    def attribute(
        self, item: Attribute, indent: str | None, fields: bool | None, column: int
    ) -> str:
        name = _shown(item.name)
        is_section = self.exact and item.joint == " "
        value = item.value if is_section else _shown(item.value, True)
        silent = notation.is_silent(name, bool(fields))
        arrow = "=>"
        if self.exact and _is_from_page(item):
            usual = None if silent else notation.usual_joint(value)
            if item.joint != usual or (fields is None and not silent):
                arrow = notation.ARROWS.get(item.joint) or f"={quote(item.joint or '')}>"
            silent = item.joint is None
        start = self.name(name) + arrow
        if isinstance(value, Link):
            return start + self.link(value, notation.holds_embed(name))
        return start + self.write(value, indent, silent, column + len(start))

    def list(self, item: List, indent: str | None, fields: bool | None, column: int) -> str:
        members = [_shown(member) for member in item.items]
        opening, closing = "[]" if isinstance(item, Tuple) else "{}"
        if self.exact:
            closing += _line_mark(item, members)
        hugs = indent is None or (len(members) == 1 and not column)
        inner = indent if hugs else f"{indent}{_INDENT}"
        start = 1 if hugs else len(inner or "")
        written = []
        for member in members:  # No comprehension: its frame would halve the depth that fits.
            is_row = fields is not None and column > 0 and isinstance(member, List)
            written.append(self.write(member, inner, is_row or fields, start))
            if self.exact and fields is not None and _is_from_page(member):
                fields = notation.fields_after(member, fields)
        if hugs or _fits(written, column):
            return f"{opening}{', '.join(written)}{closing}"
        before = f"\n{inner}"
        return f"{opening}{before}{before.join(written)}\n{indent}{closing}"


def _digits(number: Number) -> str:
    """A number with no exponent and no needless zeros."""
    digits = text_of(Decimal(repr(number)) if isinstance(number, float) else number)
    return "0" if not number else digits.rstrip("0").rstrip(".") if "." in digits else digits


def _is_from_page(item: Object) -> TypeGuard[Attribute]:
    """Whether this is an attribute, other than a head's name for what it gathered."""
    return isinstance(item, Attribute) and not isinstance(item.value, Gathered)


def _fits(members: list[str], column: int) -> bool:
    """Whether a list is short, and has no list in it."""
    if column + sum(map(len, members)) + 2 * len(members) > _WIDTH:
        return not members
    return not any("\n" in member or "{" in member for member in members)


def _line_mark(item: List, members: list[Object]) -> str:
    line = item.line
    if isinstance(line, Marked):
        return f"/text {quote(line)}/{line.mark}"
    if line == (None if isinstance(item, Tuple) else notation.usual_line(members)):
        return ""
    if line is None:
        return "/blocks"
    texts = [text for text in map(text_of, members) if text]
    between, left = divmod(len(line) - sum(map(len, texts)), max(1, len(texts) - 1))
    if len(texts) > 1 and not left:
        separator = line[len(texts[0]) : len(texts[0]) + between]
        if separator.join(texts) == line:
            return f"/join {quote(separator)}"
    return f"/text {quote(line)}"
