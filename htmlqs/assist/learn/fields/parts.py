"""Calls that cut a value out of a longer text, by what stands around it or by its shape."""

import re
import unicodedata
from collections.abc import Iterator

from htmlqs.assist.learn.fields.ways import Call
from htmlqs.assist.learn.markup.texts import key, span_of
from htmlqs.model.objects import Object, text_of
from htmlqs.readers.html.neighbours import lines_in

Cut = tuple[tuple[Call, ...], float]

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|\s+|.")
_MOST_TOKENS = 12
_DASH = " [-–—|] "


def _escaped(text: str) -> str:
    """Spaces that line columns up may be any number."""
    return re.sub("  +", " +", re.sub(r"[.^$*+?()\[\]{}|\\]", r"\\\g<0>", text))


def shape(text: str, keep_words: bool = False) -> str | None:
    r"""A regular expression for short texts that are made like this one.

    >>> print(shape("£1,200.50"), shape("3 March 2024"))
    £\d+(?:[.,]\d+)* \d+ \w+ \d{4}
    """
    tokens = _TOKEN.findall(text)
    if len(tokens) > _MOST_TOKENS:
        return None
    numbers = sum(token[0].isdigit() for token in tokens)

    def general(token: str) -> str:
        if token[0].isalpha():
            return token if keep_words else r"\w+"
        if not token[0].isdigit():
            return _escaped(token)
        if numbers == 1 or not token.isdigit():
            return r"\d+(?:[.,]\d+)*"
        return r"\d{4}" if len(token) == 4 else r"\d+"

    return "".join(map(general, tokens))


def has_telling_shape(value: str) -> bool:
    """True for the likes of a price, a date or a telephone number, unlike a word or a count."""
    signs = any(sign == "%" or unicodedata.category(sign) == "Sc" for sign in value)
    return len(re.findall(r"\d+(?:[.,]\d+)*", value)) + signs >= 2 and shape(value) is not None


def cuts(found: Object, value: str) -> list[Cut]:
    """The calls that might take a value from a find, each with its cost. No call takes it all."""
    text = text_of(found)
    options = _in_lines(found, value)
    span = span_of(value, text)
    recased = span is not None and text[slice(*span)].islower() and not value.islower()
    is_buried = len(text) > 3 * len(value) + 120
    return [(calls, cost + 0.4 * recased + 0.5 * is_buried) for calls, cost in options]


def _in_lines(found: Object, value: str) -> list[Cut]:
    text = text_of(found)
    options = list(_in_text(text, value))
    lines = list(lines_in(found)) if key(text) != key(value) else []
    place = next((i for i, line in enumerate(lines) if key(value) in key(line)), None)
    if place is None or lines == [text]:
        return options
    options = [(calls, cost + 0.4) for calls, cost in options]  # These would run across lines.
    for calls, cost in _in_text(lines[place], value):
        options.append(((("lines",), *calls), cost + 0.3))
        if place and place == len(lines) - 1:
            options.append(((("lines",), ("last",), *calls), cost + 0.7))
        if 0 < place < 8:
            options.append(((("lines",), ("nth", place + 1), *calls), cost + 1.0))
    return options


def _in_text(text: str, value: str) -> Iterator[Cut]:
    if key(text) == key(value):
        # What differs from the example in a sign or a bracket is second best to what does not.
        differs = value.strip() != text and value.strip() in text
        yield (), 0.7 * differs
    if not (span := span_of(value, text)):
        return
    before, inside, after = text[: span[0]], text[span[0] : span[1]], text[span[1] :]
    if any(map(str.isdigit, inside)) and (outline := shape(inside)):
        telling = has_telling_shape(inside)
        # A number may be negative on another page.
        sign = "-?" * (inside[0].isdigit() and not telling and before[-1:] in " (")
        crowded = 0.6 * (len(re.findall(outline, text)) > 1)
        yield (("part", sign + outline),), crowded + (0.6 if telling else 1.0)
        if " " not in inside and not inside[0].isdigit() and inside[0].isalnum():
            yield (("part", r"[\w-]*\d[\w-]*"),), 1.0
        if telling and " " not in inside:  # A code may have a suffix elsewhere: 24A7-2.
            yield (("part", rf"{outline}[\w/-]*"),), crowded + 0.9
        if not telling and (worded := shape(inside, keep_words=True)) != outline:
            yield (("part", sign + (worded or "")),), 0.9
    if before or after:
        yield from _by_marks(before, after)
        yield from _by_surroundings(before, inside, after)


def _marks(side: str, at_end: bool) -> list[tuple[str, float]]:
    """The signs next to the value, alone and with one word more, or three."""
    if not side:
        return [("", 0.0)]
    text = side[::-1] if at_end else side
    marks: dict[str, float] = {}
    for count, cost in ((0, 0.0), (1, 0.1), (3, 0.25)):
        found = re.match(
            rf"\W*(?:[^\W\d]+(?:\W+[^\W\d]+){{0,{max(0, count - 1)}}} ?){{0,{min(count, 1)}}}", text
        )
        mark = found[0] if found else ""
        mark = mark[::-1] if at_end else mark
        # A word or a hyphen keeps its spaces, or it might be found inside a value.
        if bare := mark.strip():
            marks.setdefault(bare if bare[-1] in ":|()[]" or "  " in mark else mark, cost)
    return list(marks.items())


def _by_marks(before: str, after: str) -> Iterator[Cut]:
    for opening, first_cost in _marks(before, at_end=True):
        for closing, second_cost in _marks(after, at_end=False):
            labelled = bool(key(opening)) and opening.endswith(":")
            unworded = bool(opening and closing) and not key(opening + closing)
            cost = 0.5 + first_cost + second_cost - 0.3 * labelled + 0.3 * unworded
            yield (("between", opening, closing),), cost


def _by_surroundings(before: str, inside: str, after: str) -> Iterator[Cut]:
    ending = re.match(r"\W*", after)
    sign = _escaped(ending[0]) if ending and ending[0].strip() else ""
    opening = re.search(r"\W*$", before)
    # Sites change the sign between a page's name and their own.
    if not before and re.match(_DASH, after):
        yield (("part", f"^(.+?){_DASH}"),), 0.45
    if not after and re.search(f"{_DASH}$", before):
        yield (("part", f".*{_DASH}(.+)"),), 0.45
    if not before and sign:
        yield (("part", rf"^(.+?)(?:{sign}|$)"),), 0.75
        yield (("part", rf"^(.+){sign}"),), 0.8
    if not after and re.fullmatch(r"[^\W\d]+ ", before):  # Such as "By ", which may come and go.
        yield (("part", f"^(?:{before})?(.+)"),), 0.55
    if not after and opening and opening[0].strip():
        yield (("part", rf".*{_escaped(opening[0])}(.+)"),), 0.8
    if " " not in inside and not (before and after):
        yield (("part", r"\S+$" if before else r"^\S+"),), 1.1
    for keep_words, cost in ((True, 0.8), (False, 1.2)):
        start, end = shape(before, keep_words), shape(after, keep_words)
        if start is not None and end is not None:
            yield (("part", f"^{start}(.+){end}$"),), cost + 0.04 * len((before + after).split())
    # What follows may be a date or an amount, and then anything at all.
    if not before and (found := re.match(r"\W*(?:[^\W\d]+\W+)?\d+(?:\W+\d+)*", after)):
        yield (("part", f"^(.+?){shape(found[0]) or '$'}"),), 1.2
