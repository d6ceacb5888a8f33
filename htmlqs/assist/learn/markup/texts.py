"""Comparing texts as examples are compared: by their letters and digits, and by their look."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_ADDRESS = re.compile(r"(?:https?|file|mailto|tel):\S+|\S*(?:/|\.(?:html?|php|pdf|jpe?g|png))\S*")


def words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


@lru_cache(maxsize=1 << 14)
def key(text: str) -> str:
    """What is left of a text without its case, spacing and punctuation.

    >>> key("St. Martin’s  Press") == key("st martins press")
    True
    """
    return "".join(words(text))


def name_words(name: str) -> list[str]:
    """The words of a column's name or of a class: `recipe-authorName` has three."""
    return words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))


def spells_data(argument: str, data_words: frozenset[str], is_selector: bool) -> bool:
    """True if a selector's names, or another argument's words, include a word of some value."""
    if is_selector:
        argument = " ".join(re.findall(r"[.#'=]([\w-]+)", argument))
    argument = re.sub(r"\\.|\{\d\}", " ", argument)
    return not data_words.isdisjoint(words(argument) + name_words(argument))


def may_be_address(text: str) -> bool:
    return _ADDRESS.fullmatch(text) is not None


def span_of(value: str, text: str) -> tuple[int, int] | None:
    """Where a value stands in a text, as whole words if it can."""
    loose = r"[\W_]*".join(map(re.escape, filter(str.isalnum, value)))
    patterns = [re.escape(value.strip()), loose]
    for pattern in [rf"(?<![^\W_]){each}(?![^\W_])" for each in patterns] + patterns:
        if found := re.search(pattern, text, re.IGNORECASE):
            return found.span()
    return None


@lru_cache(maxsize=1 << 12)
def _look(text: str) -> tuple[int, float, frozenset[str]]:
    """A text's length, its share of digits, and the pairs of kinds of character in it."""
    letters = key(text)
    outline = re.sub(r"\d+", "9", re.sub(r"[^\W\d]+(?: [^\W\d]+)*", "a", text[:120]))
    pairs = frozenset(map(str.__add__, f"^{outline}", f"{outline}$"))
    return len(letters) + 2, sum(map(str.isdigit, letters)) / (len(letters) or 1), pairs


def likeness(text: str, examples: Iterable[str]) -> float:
    """From 0 to 1, how much a text looks like the nearest example, whatever it says."""
    length, digits, pairs = _look(text)
    best = 0.0
    for example in examples:
        its_length, its_digits, its_pairs = _look(example)
        size = min(
            1.0, (2 if digits > 0.3 else 3) * min(length, its_length) / max(length, its_length)
        )
        numeric = 1 - abs(digits - its_digits) if bool(digits) == bool(its_digits) else 0.7
        numeric *= 1 - abs(digits - its_digits)
        outline = len(pairs & its_pairs) / len(pairs | its_pairs)
        best = max(best, size**0.6 * numeric * (0.7 + 0.3 * outline))
    return best


def shortened(text: str, width: int = 70) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"
