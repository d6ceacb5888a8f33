"""Objects as Prolog text, which is how pages and parameters reach a query.

All quoting for Prolog is done here, so no text of a page can become code. `prolog/objects.pl`
documents the terms.

>>> term(Attribute("Fare", Link("£32", "https://ferry.test/")))
"attr('Fare',link('£32','https://ferry.test/'),': ')"
"""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from math import inf
from typing import Any, NamedTuple, TypeAlias, TypeVar

from htmlqs.model.conventions import may_need_marks, settle
from htmlqs.model.objects import (
    Attribute,
    Date,
    DecimalComma,
    Embed,
    Gathered,
    Link,
    List,
    Marked,
    Object,
    Tuple,
    Url,
)

_SPECIAL = re.compile("[\\\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_ORDINARY = bytes(range(32, 127)).replace(b"\\", b"")
_ESCAPES = {"\\": "\\\\", "\n": "\\n"}


def _escape(found: re.Match[str]) -> str:
    char = found[0]
    if "\ud800" <= char <= "\udfff":  # Half a character: Prolog has no way to hold it.
        return "\ufffd"
    return _ESCAPES.get(char) or f"\\x{ord(char):x}\\"


def _escaped(text: str) -> str:
    """A text with its backslashes and control characters escaped."""
    return text if text.isprintable() and "\\" not in text else _SPECIAL.sub(_escape, text)


def _needs_escapes(text: str) -> bool:
    """Most of a long text is ordinary ASCII, which is quicker to delete than to search."""
    rest = text.encode(errors="surrogatepass").translate(None, _ORDINARY)
    return _SPECIAL.search(rest.decode(errors="surrogatepass")) is not None


def quote(text: str) -> str:
    """A text as a quoted atom. Every text that reaches Prolog goes through here or `written`."""
    return "'" + _escaped(text).replace("'", "\\'") + "'"


def _atom(text: str) -> str:
    """An atom that has still to be `_escaped`."""
    return f"'{text}'" if "'" not in text else "'" + text.replace("'", "''") + "'"


def _marked(text: str, kind: type | None) -> str:
    """A text with the mark of its kind, if that has one."""
    if kind is None or kind is str:
        return _atom(text)
    if kind is Date:
        return f"marked({_atom(text)},date(text))"
    if not issubclass(kind, Marked):
        return _atom(text)
    return f"comma({_atom(text)})" if kind is DecimalComma else f"marked({_atom(text)},{kind.mark})"


_JOINTS = {None: "[]", ": ": "': '", " ": "' '"}
#: Four entries an object, end to end: its name or label, its first piece, the piece after its last,
#: and its depth.
Marks: TypeAlias = list[Any]
Spelling: TypeAlias = Callable[[str], str]
_Written = TypeVar("_Written")


class Pieces(NamedTuple):
    """Prolog text in pieces, and where its attributes and its links are in them.

    The first piece of each object starts with one character that is not its own: the bracket or
    comma before it, or for the root a space.
    """

    texts: list[str]
    attributes: Marks
    links: Marks
    #: The long lists, if they were to be left out: the empty piece that stands for all members
    #: but the first, the list's members, and their depth.
    long: list[tuple[int, list[Object], int]]


def pieces_of(
    items: Sequence[Object], text: Spelling, before: str = " ", depth: int = 0, longest: float = inf
) -> Pieces:
    """The pieces of some objects, not yet escaped. Lists past `longest` are left for the caller."""
    pieces = Pieces([], [], [], [])
    _write(items, before, depth, *pieces[:3], text, longest, pieces.long)
    return pieces


def settled(
    root: Object, lang: str, write: Callable[[Spelling, Callable[[list[str]], list[str]]], _Written]
) -> _Written:
    """Have `write` write a page, with the marks on numbers and dates that `conventions` settles on.

    It is given the way to spell a text, and a function that escapes pieces. Most pages need no
    marks, and are written just once.
    """
    special = []

    def unmarked(text: str) -> str:
        if type(text) is not str:
            special.append(text)
        return _atom(text)

    def escaped(pieces: list[str]) -> list[str]:
        whole = "".join(pieces)
        if not special and may_need_marks(whole, lang):
            special.append(whole)
        return list(map(_escaped, pieces)) if _needs_escapes(whole) else pieces

    result = write(unmarked, escaped)
    if special and (marks := settle([root], lang)):
        del result
        result = write(lambda text: _marked(text, marks.get(id(text))), escaped)
    return result


def _write(
    items: Any,
    before: str,
    depth: int,
    out: list[str],
    attributes: Marks,
    links: Marks,
    text: Any,
    longest: float,
    long: list[Any],
) -> None:
    """Every object of every page passes through this loop, so a leaf takes no call of its own."""
    for item in items:
        kind = type(item)
        if kind is str:
            out.append(before + text(item))
        elif kind is Attribute:
            start, name, value = len(out), item.name, item.value
            joint = _JOINTS.get(item.joint) or _atom(item.joint)
            if item.cell:
                out.append(before + "attr")
                _write((name,), "(", depth + 1, out, attributes, links, text, longest, long)
                inside = len(attributes), len(links)
                _write_cell(item.cell, value, ",", depth + 1, out, attributes, links, text)
                out.append(f",{joint})")
                _cut_with((start, len(out), depth), inside, attributes, links)
            elif type(value) is str and type(name) is str:
                out.append(f"{before}attr({text(name)},{text(value)},{joint})")
            else:
                out.append(before + "attr")
                _write((name, value), "(", depth + 1, out, attributes, links, text, longest, long)
                out.append(f",{joint})")
            attributes += (name, start, len(out), depth)
        elif kind is Link or kind is Embed:
            start, label = len(out), item.label
            functor = "link" if kind is Link else "embed"
            if type(label) is str:
                out.append(f"{before}{functor}({text(label)},{_atom(item.url)})")
            else:
                out.append(before + functor)
                _write((label,), "(", depth + 1, out, attributes, links, text, longest, long)
                out.append(f",{_atom(item.url)})")
            if kind is Link:
                links += (label, start, len(out), depth)
        elif isinstance(item, List):
            end = "])"
            if item.line is not None:
                out.append(f"{before}line({text(item.line)},")
            elif kind is Gathered or kind is Tuple:
                out.append(before + ("set(" if kind is Gathered else "tuple("))
            else:
                out.append(before)
                end = "]"
            if item.cells and len(item.cells) == len(item.items):
                _write_row(item, depth + 1, out, attributes, links, text)
                out.append(end)
                before = ","
                continue
            members = item.items if len(item.items) <= longest else item.items[:1]
            _write(members, "[", depth + 1, out, attributes, links, text, longest, long)
            if members is not item.items:
                long.append((len(out), item.items, depth + 1))
                out.append("")
            out.append(end if item.items else "[" + end)
        else:
            out.append(before + _scalar(item, text))
            if kind is Url:  # `<$U>` matches an address in a data file, as it does a link.
                links += (item, len(out) - 1, len(out), depth)
        before = ","


def _write_row(
    row: List, depth: int, out: list[str], attributes: Marks, links: Marks, text: Spelling
) -> None:
    """The members of a row in which some cells span several slots."""
    for at, (cell, value) in enumerate(zip(row.cells, row.items, strict=True)):
        start, inside, before = len(out), (len(attributes), len(links)), "," if at else "["
        if cell:
            _write_cell(cell, value, before, depth, out, attributes, links, text)
            _cut_with((start, len(out), depth), inside, attributes, links)
        else:
            _write((value,), before, depth, out, attributes, links, text, inf, [])


def _write_cell(
    cell: int,
    value: Object,
    before: str,
    depth: int,
    out: list[str],
    attributes: Marks,
    links: Marks,
    text: Spelling,
) -> None:
    """A copy of a spanning cell, with the number that all its copies share."""
    out.append(f"{before}element(span({cell})")
    _write((value,), ",", depth, out, attributes, links, text, inf, [])
    out.append(")")


def _cut_with(extent: tuple[int, int, int], firsts: tuple[int, int], *marks: Marks) -> None:
    """What is in a spanning cell is cut out with the cell, so that it stays in that one place."""
    for found, first in zip(marks, firsts, strict=True):
        for at in range(first, len(found), 4):
            found[at + 1 : at + 4] = extent


def _scalar(item: str | int | Decimal | float | None, text: Callable[[str], str]) -> str:
    if isinstance(item, str):
        return f"url({_atom(item)})" if isinstance(item, Url) else text(item)
    if item is None:
        return "no(value)"
    above, below = (Decimal(repr(item)) if isinstance(item, float) else item).as_integer_ratio()
    return f"{above}r{below}" if below > 1 else str(above)


def _whole(item: Object, text: Callable[[str], str]) -> str:
    return _escaped("".join(pieces_of([item], text).texts)[1:])


def term(item: Object, lang: str | None = None) -> str:
    """An object as Prolog text. With a `lang`, even an empty one, it is settled as a page is."""
    if lang is None:
        return _whole(item, lambda text: _marked(text, type(text)))
    return settled(
        item, lang, lambda text, escaped: "".join(escaped(pieces_of([item], text).texts))
    )[1:]


def unmarked_term(item: Object) -> str:
    """As `term`, but every text is an atom."""
    return _whole(item, _atom)


def column_terms(items: Sequence[Object], lang: str) -> list[str]:
    """The Prolog text of each of a page's objects, which settle each other as cells do."""
    marks = settle(items, lang, are_cells=True)
    return [_whole(item, lambda text: _marked(text, marks.get(id(text)))) for item in items]
