"""Coarse keys that rule pages and parts of pages out before Prolog sees them.

Equality is decided in Prolog alone. A sieve only has to let through everything that Prolog could
find equal, so it drops more than Prolog does: accents, punctuation and spaces.
"""

import re
import unicodedata
from functools import lru_cache

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_ASCII_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())
_SIGNS_BUT_COLON = _ASCII_SIGNS.translate(None, b":=")
_AS_COLON = bytes.maketrans(b"=", b":")
_MARKS = re.compile("[\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff]+")
# Superscripts, subscripts and fractions end a word, though they decompose to letters and digits.
_RAISED = re.compile(
    "[\u00aa\u00b2\u00b3\u00b9\u00ba\u00bc-\u00be\u02b0-\u02b8\u02e0-\u02e4\u1d2c-\u1dbf"
    "\u2070-\u209c\u2120\u2122\u2150-\u215f\u2189\u2c7c\u2c7d]"
)
# Scripts that put no spaces between words give no words, and so are never sieved.
WORD = re.compile(
    "[a-z]+|[0-9]+|[\u03b1-\u03c9]+|[\u0430-\u045f]+"
    "|[\u0561-\u0586\u05d0-\u05ea\u0621-\u063a\u0641-\u064a\u0905-\u0939]+"
)
#: Signs of which Prolog may take one for another.
_ALIKE = {
    **dict.fromkeys(range(0x2010, 0x2016), "-"),
    **dict.fromkeys(range(0x2018, 0x2020), "'"),
    **dict.fromkeys([*range(0xD800, 0xE000), *range(0xFDD0, 0xFDF0), 0xFFFE, 0xFFFF], "\ufffd"),
}
_BEYOND_ASCII = re.compile("[^\0-\x7f]+")


def _bare(text: str) -> str:
    folded = unicodedata.normalize("NFKD", text).casefold()
    return _MARKS.sub("", unicodedata.normalize("NFKD", folded))


def plain(text: str) -> str:
    """A text without letter case or accents, with one kind of quote, and a space if raised."""
    if not text.isascii():
        text = _BEYOND_ASCII.sub(_plain_run, text)
    return text.lower().replace('"', "'")


def _plain_run(run: re.Match[str]) -> str:
    return _bare(_RAISED.sub(" ", run[0])).translate(_ALIKE)


def plain_line(text: str) -> str:
    """What filters compare: no letter case or accents, one kind of quote, and single spaces.

    No later test follows a filter, so unlike `plain` this keeps raised signs and whole syllables.
    """
    if not text.isascii():
        text = unicodedata.normalize("NFC", _bare(text)).translate(_ALIKE)
    return " ".join(text.lower().replace('"', "'").split())


@lru_cache(maxsize=8192)
def coarse(text: str) -> str:
    """The letters and digits of a text. If one text holds another, so do their coarse keys."""
    if text.isascii():
        return text.encode().translate(None, _ASCII_SIGNS).lower().decode()
    return _NOT_ALPHANUMERIC.sub("", _bare(text))


def keyed(text: str) -> str:
    """As `coarse`, for JSON or a script, but with a colon after each name.

    >>> keyed('state = {"@type": "Red Kettle"}')
    'state:type:redkettle'
    """
    bare = plain(text).encode(errors="replace").translate(_AS_COLON, _SIGNS_BUT_COLON)
    return re.sub(b"::+", b":", bare).decode()


def words(text: str) -> set[str]:
    """The words of a text. A page can match a constant only if it has all of its words."""
    return set(WORD.findall(plain(text)))
