"""What the search index keeps of one page. It is made in worker processes, from the page's texts.

An entry lasts as long as its inventory, so a change to how it is made needs a new `FACTS_VERSION`.
"""

import unicodedata
from typing import NamedTuple

from htmlqs.facts.sieve import WORD
from htmlqs.repository.records import pack
from htmlqs.search.passages import sieved

#: Letters, digits and marks, but not of the scripts that put no spaces between words.
_TERM = r"(?V1)[\w--[\p{Line_Break=ID}\p{Line_Break=CJ}\p{Line_Break=SA}]]+"


class Entry(NamedTuple):
    #: How many terms the page has.
    length: int
    #: Packed: its texts, sieved.
    lines: bytes
    #: Packed: its distinct terms in order, with spaces between.
    terms: bytes
    #: Its distinct words as the sieve has them, with spaces between.
    words: str


def terms_of(text: str) -> list[str]:
    """The words of a text as they are shown, in lower case."""
    import regex

    return list(regex.findall(_TERM, unicodedata.normalize("NFC", text.lower())))


def entry_of(texts: str) -> Entry:
    terms, lines = terms_of(texts), sieved(texts)
    distinct = " ".join(dict.fromkeys(terms))
    words = " ".join(set(WORD.findall(" ".join(set(lines.split())))))
    return Entry(len(terms), pack(lines.encode()), pack(distinct.encode()), words)
