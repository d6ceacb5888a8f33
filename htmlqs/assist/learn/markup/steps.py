"""The functions that narrow finds down, as `prolog/match/picking.pl` defines them.

The learner tries thousands of calls, and must know which element each result came from, so it has
these twins in Python. A test runs both on the same pages.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from htmlqs.model.objects import Attribute, Embed, Link, List, Object, Url, text_of
from htmlqs.readers.html.neighbours import lines_in


class Find:
    """Something that a function found, its text, and the element that it came from."""

    __slots__ = ("element", "object", "text")

    def __init__(self, item: Object, element: int | None) -> None:
        self.object, self.element, self.text = item, element, text_of(item)


Finds = Iterable[Find]


def urls_in(item: Object) -> Iterator[str]:
    match item:
        case Link(label, url):
            yield Url(url)
            yield from () if isinstance(item, Embed) else urls_in(label)
        case Attribute(name, value):
            yield from urls_in(name)
            yield from urls_in(value)
        case List(members):
            for member in members:
                yield from urls_in(member)


def members_of(item: Object) -> list[Object]:
    while isinstance(item, List) and len(item) == 1 and item.line is None:
        item = item.items[0]
    return item.items if isinstance(item, List) else [item]


def _plain(name: Object) -> str:
    return " ".join(text_of(name).casefold().split()).rstrip(": ")


def values_in(item: Object, name: str) -> Iterator[Object]:
    members, wanted = members_of(item), _plain(name)
    attributes = [member for member in members if isinstance(member, Attribute)]
    if named := [each.value for each in attributes if _plain(each.name) == wanted]:
        yield from named
    elif any(each.name == "type" and _plain(each.value) == wanted for each in attributes):
        yield item
    else:
        for member in members:
            if isinstance(member, Attribute):
                yield from values_in(member.value, name)
            elif isinstance(member, List):
                yield from values_in(member, name)


def _each(take: Callable[..., Iterable[Object]], part: str = "object") -> Callable[..., Finds]:
    """A step that applies a function to the object, or to the text, of each find."""

    def step(finds: Finds, *arguments: str) -> Finds:
        return (Find(item, f.element) for f in finds for item in take(getattr(f, part), *arguments))

    return step


def _between(text: str, before: str, after: str) -> list[str]:
    start = text.find(before)
    end = text.find(after, start + len(before)) if after else len(text)
    part = text[start + len(before) : end].strip()
    return [part] if start >= 0 and end >= 0 and part else []


def _part(text: str, regex: str) -> list[str]:
    matches = (found[bool(found.re.groups)] for found in re.finditer(regex, text))
    part = next(filter(None, matches), "").strip()
    return [part] if part else []


def _values(finds: Finds, *names: str) -> Finds:
    for name in names:
        finds = _each(values_in)(finds, name)
    return finds


def _split(finds: Finds, separator: str) -> Finds:
    whole = [find for find in finds if find.text]
    pieces = " ".join(find.text for find in whole).split(separator) if whole else []
    return [Find(piece.strip(), whole[0].element) for piece in pieces]


STEPS: dict[str, Callable[..., Finds]] = {
    "lines": _each(lines_in),
    "urls": _each(urls_in),
    "between": _each(_between, "text"),
    "part": _each(_part, "text"),
    "values": _values,
    "split": _split,
    "nth": lambda finds, place: islice(finds, place - 1, place),
    "last": lambda finds: list(finds)[-1:],
}
