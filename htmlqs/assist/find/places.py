"""Where some words stand in a model."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from htmlqs.assist.find.paths import Path, above, at, children, descend, is_line
from htmlqs.model.objects import Attribute, Link, List, Object, text_of

#: Characters that a keyboard types for one another.
_ALIKE = ("'‘’", '"“”', "-‐‑–—−")
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W_{_UNSPACED}]"


class Spot(NamedTuple):
    """An object's text, and the stretch of it that was looked for."""

    path: Path
    text: str
    start: int
    end: int

    @property
    def value(self) -> str:
        return self.text[self.start : self.end]

    @property
    def is_whole(self) -> bool:
        return self.value == self.text.strip()


def matcher(words: str) -> re.Pattern[str]:
    """Finds these whole words in any letter case and spacing, but not inside a longer number."""
    words = normalize("NFC", " ".join(words.split()))
    pieces = [
        r"\s+" if c == " " else next((f"[{g}]" for g in _ALIKE if c in g), re.escape(c))
        for c in words
    ]
    before = rf"(?<!{_LETTER})" if re.match(_LETTER, words) else ""
    after = rf"(?!{_LETTER})" if re.match(_LETTER, words[-1]) else ""
    before += r"(?<!\d[.,])" * words[0].isdigit()
    after += r"(?![.,]\d)" * words[-1].isdigit()
    return re.compile(before + "".join(pieces) + after, re.IGNORECASE)


def spots(model: Object, words: re.Pattern[str]) -> list[Spot]:
    """Each line or text that has the words: first those that are nothing else."""
    return sorted(_in(model, (), words), key=lambda spot: not spot.is_whole)


def _in(item: Object, path: Path, words: re.Pattern[str]) -> Iterator[Spot]:
    inside = children(item)
    if isinstance(item, Attribute) and path == (0,) and item.name == "Title":
        inside = inside[1:]  # No reader sees the name `Title`.
    inner = [spot for step, child in inside for spot in _in(child, (*path, step), words)]
    is_prose = isinstance(item, List) and item.line is not None
    # Words in a run of prose are found by the whole line, which has more around them.
    kept = [s for s in inner if s.is_whole or not is_prose or len(s.path) > len(path) + 1]
    if is_line(item) and (not inner or kept != inner):
        text = text_of(item)
        if found := words.search(text):
            yield Spot(path, text, *found.span())
            inner = kept
    yield from inner


def in_addresses(model: Object, words: re.Pattern[str]) -> list[Spot]:
    """Each link whose URL has the words. The value there is the whole URL."""
    return [
        Spot((*path, "url"), item.url, 0, len(item.url))
        for path, item in descend(model)
        if isinstance(item, Link) and words.search(item.url)
    ]


def names_above(model: Object, path: Path) -> list[str]:
    """The headings and labels that an object stands under."""
    outer = (each for each in above(path) if path[len(each)] == "value")
    return list(filter(None, (text_of(at(model, (*each, "name"))) for each in outer)))
