"""Objects as Prolog text. `prolog/objects.pl` documents the terms."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from htmlqs.model.objects import Attribute, Embed, Gathered, Link, List, Object, Tuple, Url

_SPECIAL = re.compile("[\\\\'\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_ESCAPES = {"\\": "\\\\", "'": "\\'", "\n": "\\n"}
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


def quote(text: str) -> str:
    """A text as a quoted atom. Every text that reaches Prolog goes through here."""
    if text.isprintable() and "'" not in text and "\\" not in text:
        return f"'{text}'"
    return f"'{_SPECIAL.sub(_escape, text)}'"


def _quote_with_decimal_comma(text: str) -> str:
    return f"comma({quote(text)})" if _SEPARATED_DIGITS.search(text) else quote(text)


def quoter(lang: str) -> Callable[[str], str]:
    """How to write the texts of a page in this language, so that its numbers read rightly."""
    comma = _DECIMAL_COMMA.match(lang.strip().lower().replace("_", "-"))
    return _quote_with_decimal_comma if comma else quote


#: Told of each attribute and link below the root: the object, its first and last chunks, its depth.
Marker = Callable[[Attribute | Link, int, int, int], None]


def chunks(root: Object, lang: str = "", mark: Marker | None = None) -> list[str]:
    """The pieces of an object's Prolog text."""
    out: list[str] = []
    add = out.append
    text = quoter(lang)

    def write(item: Object, depth: int) -> None:
        if type(item) is str:
            add(text(item))
        elif isinstance(item, List):
            if item.line is not None:
                add(f"line({text(item.line)},[")
                end = "])"
            elif isinstance(item, Gathered | Tuple):
                add("set([" if isinstance(item, Gathered) else "tuple([")
                end = "])"
            else:
                add("[")
                end = "]"
            for member in item.items:
                if type(member) is str:
                    add(text(member))
                else:
                    write(member, depth + 1)
                add(",")
            if item.items:
                out.pop()
            add(end)
        elif isinstance(item, Attribute):
            start = len(out)
            add("attr(")
            write(item.name, depth + 1)
            add(",")
            write(item.value, depth + 1)
            add(",[])" if item.joint is None else f",{quote(item.joint)})")
            if mark:
                mark(item, start, len(out), depth)
        elif isinstance(item, Link):
            start = len(out)
            add("embed(" if isinstance(item, Embed) else "link(")
            write(item.label, depth + 1)
            add(f",{quote(item.url)})")
            if mark:
                mark(item, start, len(out), depth)
        else:
            add(_scalar(item))

    write(root, 0)
    return out


def _scalar(item: str | int | Decimal | float | None) -> str:
    if isinstance(item, str):
        return f"url({quote(item)})" if isinstance(item, Url) else quote(item)
    if item is None:
        return "no(value)"
    exact = Fraction(repr(item) if isinstance(item, float) else item)
    return f"{exact.numerator}r{exact.denominator}" if exact.denominator > 1 else str(exact)


def term(item: Object, lang: str = "") -> str:
    """An object as Prolog text."""
    return "".join(chunks(item, lang))
