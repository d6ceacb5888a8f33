"""Texts as `~` compares them, so that whole pages can be searched without going to Prolog.

`prolog/text.pl` and `prolog/characters.pl` define the comparison, and tests hold this to them.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Literal

_BEYOND_ASCII = re.compile("[^\0-\x7f]+")
_SPACES = re.compile("[\t-\r ]{2,}|[\t-\r]")
_WORD = re.compile(r"[^\0-/:-^`{-\x7f]+")  # Of ASCII, only a-z, 0-9 and _.
_STANDS_FOR = {
    **dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", ""),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\u2018\u2019\u201a\u201b", "'"),
    **dict.fromkeys("\u201c\u201d\u201e\u201f", '"'),
}
#: Thai to Hangul, Khmer, Kana and Han put no spaces between words.
_UNSPACED = (
    (0x0E00, 0x109F), (0x1100, 0x11FF), (0x1780, 0x17FF), (0x2E80, 0x9FFF), (0xAC00, 0xD7FF),
    (0xF900, 0xFAFF), (0x20000, 0x3FFFF),
)  # fmt: skip


class _Table(dict[int, str]):
    """A table for `str.translate` that fills as it is used."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self._rule = rule

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, self._rule(chr(code)))

    def apply(self, text: str) -> str:
        """Change the characters beyond ASCII."""
        return text if text.isascii() else _BEYOND_ASCII.sub(lambda m: m[0].translate(self), text)


def _is_raised(char: str) -> bool:
    is_fraction = "\u00bc" <= char <= "\u00be" or "\u2150" <= char <= "\u215f"
    return is_fraction or unicodedata.decomposition(char).startswith(("<super>", "<sub>"))


def _folded(char: str) -> str:
    if char.isspace():
        return " "
    if char in _STANDS_FOR:
        return _STANDS_FOR[char]
    if "\ud800" <= char <= "\udfff" or "\ufdd0" <= char <= "\ufdef" or ord(char) & 0xFFFF >= 0xFFFE:
        return "\ufffd"
    if _is_raised(char):
        return char
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", char).casefold())


@cache
def role(char: str) -> Literal["word", "mark", "other"]:
    """Whether a character is part of a word, part of the character before it, or neither."""
    code, category = ord(char), unicodedata.category(char)
    if 0x1160 <= code <= 0x11FF:
        return "mark"
    if 0xFE00 <= code <= 0xFE0F or _is_raised(char):
        return "other"
    if category[0] == "L":
        return "other" if any(low <= code <= high for low, high in _UNSPACED) else "word"
    if category == "Nd" or char == "_":
        return "word"
    return "mark" if category[0] == "M" else "other"


_FOLDING = _Table(_folded)
_BREAKING = _Table(lambda char: " " if role(char) == "other" else char)


def loose(text: str) -> str:
    """A text less its letter case, composition, invisible characters and runs of spaces."""
    return unicodedata.normalize("NFD", _SPACES.sub(" ", _FOLDING.apply(text).lower()))


def words_of(loose_text: str) -> list[str]:
    """The words of a loose text, in order."""
    found: list[str] = _WORD.findall(_BREAKING.apply(loose_text))
    if loose_text.isascii():
        return found
    return [bare for word in found if (bare := word if word < "\x80" else _from_letter(word))]


def _from_letter(word: str) -> str:
    """Marks at the start of a word belong to what came before it."""
    return next((word[i:] for i, char in enumerate(word) if role(char) != "mark"), "")


def composed(word: str) -> str:
    """A loose word, as it is shown."""
    return unicodedata.normalize("NFC", word)
