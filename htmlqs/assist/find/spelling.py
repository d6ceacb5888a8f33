"""A page's words, as terms of a query."""

import re
import unicodedata
from collections.abc import Collection

from htmlqs.languages.htmlql.spelling import constant, containing
from htmlqs.model.objects import Object, text_of

#: A longer text is named by its opening words.
_LONGEST = 48
_OPENING_WORDS = 5
#: A count or a date after a name, and a section's number before it: these change.
_PASSING = re.compile(r"\s*\([^()]*\d[^()]*\)$|^(?:[A-Z]|\d+)(?:\.\d+)*\.\s+(?=\w)")


def opening(text: str) -> str:
    """A term for a text that has the same first words."""
    return containing(" ".join(text.split()[:_OPENING_WORDS]).rstrip(",;:"))


def term_for(item: Object) -> str | None:
    """A term that matches this name or cell, if it has any words."""
    text = " ".join(text_of(item).split())
    if not text:
        return None
    if len(text) > _LONGEST:
        return opening(text)
    lasting = _PASSING.sub("", text)
    return containing(lasting) if lasting and lasting != text else constant(text)


def unit_of(text: str) -> str | None:
    """For a short text with a number, a term for what stays when the number changes."""
    if len(text) > _LONGEST or not re.search(r"\d", text):
        return None
    signs = [sign for sign in text if sign == "%" or unicodedata.category(sign) == "Sc"]
    words = signs or re.findall(r"\b[^\W\d]{2,}(?: [^\W\d]+\b)*\b", text)
    return containing(max(words, key=len)) if words else None


def mark_of(text: str) -> str | None:
    """A term that tells a text from its neighbours, without spelling it out whole."""
    return opening(text) if len(text.split()) > _OPENING_WORDS + 1 else unit_of(text)


def url_ending(url: str) -> str | None:
    """A term for a URL with the same last segment, wherever the site is kept."""
    ending = url.rstrip("/").removesuffix("/index.html").rpartition("/")[2]
    return containing(ending) if 0 < len(ending) <= 2 * _LONGEST else None


def column(name: str, taken: Collection[str]) -> str:
    """A new variable's name, made from the first words of a name in the page."""
    words = re.findall(r"[^\W_]+", _PASSING.sub("", name))[:3]
    stem = "".join(word[0].upper() + word[1:] for word in words)[:_LONGEST]
    stem = stem if stem.isidentifier() and stem.isalnum() else f"Value{stem * stem.isalnum()}"
    numbered = (f"{stem}{number}" for number in range(2, len(taken) + 3))
    return next(choice for choice in (stem, *numbered) if choice not in taken)
