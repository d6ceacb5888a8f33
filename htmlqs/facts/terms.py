"""Objects as Prolog text. `prolog/objects.pl` documents the terms."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import Any, TypeAlias

from htmlqs.model.objects import (
    MANY_LANGUAGES,
    Attribute,
    DecimalComma,
    Embed,
    Gathered,
    Link,
    List,
    Object,
    Tuple,
    Url,
)

_SPECIAL = re.compile("[\\\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_ORDINARY = bytes(range(32, 127)).replace(b"\\", b"")
_ESCAPES = {"\\": "\\\\", "\n": "\\n"}
_SEPARATED_DIGITS = re.compile(r"\d[.,]\d")
_DECIMAL_COMMA = re.compile(
    "(?!de-(ch|li)|it-ch|es-(419|do|gt|hn|mx|ni|pa|pe|pr|sv|us))"
    "(af|az|be|bg|bs|ca|cs|da|de|el|es|et|eu|fi|fo|fr|gl|hr|hu|hy|id|is|it|ka|kk|ky|lb|lt|lv|mk"
    "|nb|nl|nn|no|pl|pt|ro|ru|sk|sl|sq|sr|sv|tr|uk|uz|vi)(-|$)"
)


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


def _atom_with_decimal_comma(text: str) -> str:
    return f"comma({_atom(text)})" if _SEPARATED_DIGITS.search(text) else _atom(text)


def _atom_as_marked(text: str) -> str:
    return _atom_with_decimal_comma(text) if type(text) is DecimalComma else _atom(text)


@lru_cache(maxsize=64)
def _has_decimal_comma(lang: str) -> bool:
    return _DECIMAL_COMMA.match(lang.strip().lower().replace("_", "-")) is not None


_JOINTS = {None: "[]", ": ": "': '", " ": "' '"}
#: Four entries an object, end to end: its name or label, its first piece, the piece after its last,
#: and its depth.
Marks: TypeAlias = list[Any]


def written(root: Object, lang: str = "") -> tuple[list[str], Marks, Marks]:
    """The pieces of an object's Prolog text, and where its attributes and its links are in them.

    The first piece of each object starts with one character that is not its own: the bracket or
    comma before it, or for the root a space.
    """
    if lang == MANY_LANGUAGES:
        return _written(root, _atom_as_marked)
    return _written(root, _atom_with_decimal_comma if _has_decimal_comma(lang) else _atom)


def _written(root: Object, text: Callable[[str], str]) -> tuple[list[str], Marks, Marks]:
    out: list[str] = []
    attributes: Marks = []
    links: Marks = []
    _write((root,), " ", 0, out, attributes, links, text)
    if _needs_escapes("".join(out)):
        out = list(map(_escaped, out))
    return out, attributes, links


def _write(
    items: Any, before: str, depth: int, out: list[str], attributes: Marks, links: Marks, text: Any
) -> None:
    """Every object of every page passes through this loop, so a leaf takes no call of its own."""
    for item in items:
        kind = type(item)
        if kind is str:
            out.append(before + text(item))
        elif kind is Attribute:
            start, name, value = len(out), item.name, item.value
            joint = _JOINTS.get(item.joint) or _atom(item.joint)
            if type(value) is str and type(name) is str:
                out.append(f"{before}attr({text(name)},{text(value)},{joint})")
            else:
                out.append(before + "attr")
                _write((name, value), "(", depth + 1, out, attributes, links, text)
                out.append(f",{joint})")
            attributes += (name, start, len(out), depth)
        elif kind is Link or kind is Embed:
            start, label = len(out), item.label
            functor = "link" if kind is Link else "embed"
            if type(label) is str:
                out.append(f"{before}{functor}({text(label)},{_atom(item.url)})")
            else:
                out.append(before + functor)
                _write((label,), "(", depth + 1, out, attributes, links, text)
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
            _write(item.items, "[", depth + 1, out, attributes, links, text)
            out.append(end if item.items else "[" + end)
        else:
            out.append(before + (text(item) if kind is DecimalComma else _scalar(item)))
            if kind is Url:  # `<$U>` matches an address in a data file, as it does a link.
                links += (item, len(out) - 1, len(out), depth)
        before = ","


def _scalar(item: str | int | Decimal | float | None) -> str:
    if isinstance(item, str):
        return f"url({_atom(item)})" if isinstance(item, Url) else _atom(item)
    if item is None:
        return "no(value)"
    above, below = (Decimal(repr(item)) if isinstance(item, float) else item).as_integer_ratio()
    return f"{above}r{below}" if below > 1 else str(above)


def term(item: Object, lang: str = "") -> str:
    """An object as Prolog text."""
    return "".join(written(item, lang)[0])[1:]
