"""Refuses, before it is parsed, markup that would take the parser quadratic time or memory.

There are two kinds. Parsing is quadratic in the depth of nesting. And a formatting tag that is left
open, such as `<font>`, is opened again in every later paragraph, so that 10,000 different ones make
50 million elements. Quick counts clear nearly every page; the rest are followed tag by tag.
"""

import re
from collections import Counter

from htmlqs.errors import LimitError
from htmlqs.readers.html.limits import MAX_LEVELS, MAX_REOPENED
from htmlqs.readers.html.tags import SELF_ENDING, VOID, lazy_pattern

_FORMATTING = "b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u"
_REOPENED = frozenset(("a", *_FORMATTING.split("|")))
# A start tag does not close the last of its kind across one of these.
_CONTAINERS = ("table", "ul", "ol", "dl", "object")
# Formatting that is left open in one of these ends with it.
_CELLS = frozenset(("td", "th", "caption", "object", "applet", "marquee", "template"))
_MAX_ALIKE = 3  # The parser opens no more than this many equal tags again.
_ELEMENT_SIZE = 200  # A copy of this many characters of attributes costs as much as an element.

# The commonest of the tags that cannot pile up are passed over at once.
_TAG_NAME = lazy_pattern(r"<(?!/?(?:t[dr]|li|[ap])[ >])(?:b>[^<]*+</b>|(/?[a-zA-Z][^\s/<>]*))")
# Formatting that does not end within a few inline tags. Only one link is open at a time, so only a
# long one matters.
_MAYBE_OPEN = lazy_pattern(
    r"<(?=[^/dlp])(?!sp|t[dr])"  # Most tags fail at once.
    r"(?=[bisuBISU][\s/>]|[cfnCFN][oO]|[eE][mM]|[sS][mtMT]|[tT][tT]|[bB][iI]|[aA]\s[^>]{999})"
    rf"(?i:(({_FORMATTING}|a)(?:[\s/][^<>]*+)?>)"
    rf"(?![^<]*+(?:<(?!/?\2\b)/?(?:span|a|img|br|su[bp]|{_FORMATTING})\b[^<]*+){{0,16}}+</\2>))"
)
_TOKEN = lazy_pattern(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea|title|xmp)\b.*?(?:</\1|\Z)"
    r"|<(/?)([a-z][^\s/<>]*+)([^<>]*+)>",
    re.DOTALL | re.IGNORECASE,
)
_CHUNK = 1 << 15
_Tag = tuple[str, str]  # A name, and the text of its attributes.


def check_nesting(html: str, url: str) -> None:
    tags = html.count("<")
    most = max(MAX_REOPENED, _MAX_ALIKE * tags)
    if (tags > MAX_LEVELS and _may_be_deep(html)) or _may_reopen(html, tags, most):
        _follow(html, url, most)


def _cost(attributes: str) -> int:
    return 1 + len(attributes) // _ELEMENT_SIZE


def _may_reopen(html: str, tags: int, most: int) -> bool:
    """True if the tags that may be left open are too many to be copied at every other tag."""
    if (tags + len(html) // _ELEMENT_SIZE) ** 2 <= 4 * most:  # At worst, half copy the other half.
        return False
    unclosed = Counter(_MAYBE_OPEN.findall(html))
    return tags * sum(min(n, _MAX_ALIKE) * _cost(tag) for (tag, _), n in unclosed.items()) > most


def _may_be_deep(html: str) -> bool:
    """Count start tags against end tags, a chunk at a time, without following the nesting."""
    unclosed: dict[str, int] = {}
    level = 0
    for start in range(0, len(html), _CHUNK):
        counts = Counter(_TAG_NAME.findall(html, start, start + _CHUNK))
        for name in {tag.lstrip("/") for tag in counts if tag}:
            if name.lower() not in VOID and name.lower() not in SELF_ENDING:
                before = unclosed.get(name, 0)
                unclosed[name] = max(0, before + counts[name] - counts["/" + name])
                level += unclosed[name] - before
        if level > MAX_LEVELS // 4:
            return True
    return False


class _OpenElements:
    """The parser's stack of open elements, roughly."""

    def __init__(self) -> None:
        self.stack: list[_Tag] = []
        self._places: dict[str, list[int]] = {}

    def last(self, name: str) -> int:
        return found[-1] if (found := self._places.get(name)) else -1

    def open(self, tag: _Tag) -> None:
        self._places.setdefault(tag[0], []).append(len(self.stack))
        self.stack.append(tag)

    def close(self, place: int) -> list[_Tag]:
        """Close the element at a place. Gives the formatting in it that is to be opened again."""
        closed = self.stack[place:]
        del self.stack[place:]
        for name, _ in closed:
            self._places[name].pop()
        if len(closed) == 1:
            return []
        end = next((at for at, (name, _) in enumerate(closed) if name in _CELLS), len(closed))
        left = Counter(tag for tag in closed[1:end] if tag[0] in _REOPENED)
        return [tag for tag, count in left.items() for _ in range(min(count, _MAX_ALIKE))]


def _follow(html: str, url: str, most: int) -> None:
    elements = _OpenElements()
    last = elements.last
    waiting: list[_Tag] = []
    copies = 0
    for token in _TOKEN.finditer(html):
        _, closing, name, rest = token.groups()
        if not name or (name := name.lower()) in VOID:
            continue
        if closing and waiting and waiting[-1][0] == name:
            waiting.pop()
            continue
        place = last(name)
        ends = place >= 0 and (
            closing or (name in SELF_ENDING and place > max(map(last, _CONTAINERS)))
        )
        if ends:
            waiting[:0] = elements.close(place)
        if not closing and not (rest.endswith("/") and max(last("svg"), last("math")) >= 0):
            elements.open((name, rest if name in _REOPENED else ""))
        if waiting and not (closing and html.startswith("<", token.end())):  # Content follows.
            for tag in waiting:
                elements.open(tag)
                copies += _cost(tag[1])
            waiting.clear()
        if copies > most:
            raise LimitError(
                f"{url}: formatting tags such as <font> are left open, and would be "
                f"copied into later paragraphs more than the limit of {most:,} times"
            )
        if len(elements.stack) > MAX_LEVELS + 2:  # `html` and `body` are not the author's levels.
            raise LimitError(f"{url}: the markup is nested past the limit of {MAX_LEVELS:,} levels")
