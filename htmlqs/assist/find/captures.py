"""Terms that take some words out of a longer text."""

import re
from collections.abc import Iterator

from htmlqs.assist.find.paths import Path, at
from htmlqs.assist.find.places import Spot
from htmlqs.languages.htmlql.spelling import capturing, constant
from htmlqs.model.objects import List, Object

#: How many words to quote before and after the value, in the order tried.
_CONTEXTS = ((1, 1), (2, 1), (3, 1), (4, 2), (6, 3), (12, 6))
_ASIDE = r"\s*\([^()]*\)"


def as_measure(model: Object, spot: Spot) -> tuple[Path, str] | None:
    """For `US 8,893 km` in an attribute's line, the attribute's value and `{US=>$X}`."""
    name = re.split(r"[,;](?!\d)", re.sub(_ASIDE, "", spot.text[: spot.start]))[-1].strip(" :-–—")
    path = spot.path
    if path[-2:-1] == ("value",) and isinstance(at(model, path[:-1]), List):
        path = path[:-1]
    if path[-1:] != ("value",) or not name or not re.search(r"\d", spot.value):
        return None
    return path, f"{{{constant(name)}=>$X}}"


def is_with_aside(text: str, value: str) -> bool:
    """True if the text is the value, with at most some asides after it."""
    return re.fullmatch(f"{re.escape(value)}(?:{_ASIDE})*", text) is not None


def in_context(spot: Spot, around: str) -> Iterator[str]:
    """Captures, first the shortest whose quoted words stand only once in the text `around`."""
    before = re.findall(r"\S+\s*", spot.text[: spot.start])
    after = re.findall(r"\s*(?:[(\[]?\w+|\S)", spot.text[spot.end :])
    contexts = [
        (re.sub(r"\s+", " ", "".join(before[-left:])), re.sub(r"\s+", " ", "".join(after[:right])))
        for left, right in _CONTEXTS
    ]

    def is_vague(context: tuple[str, str]) -> bool:
        quoted = (context[0] or context[1]).strip().casefold()
        is_all = context[0] == contexts[-1][0] and around == spot.text
        return not is_all and (around.casefold().count(quoted) > 1 or len(quoted) < 6)

    for left, right in sorted(dict.fromkeys(contexts), key=is_vague):
        yield capturing(left, "X", right)
