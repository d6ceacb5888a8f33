"""The functions that narrow finds down, as `prolog/match/picking.pl` defines them.

The learner tries thousands of calls, and must know which element each result came from, so it has
these twins in Python. A test runs both on the same pages.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from htmlqs.model.objects import Attribute, Embed, Link, List, Object, Url, text_of
from htmlqs.readers.html.neighbours import lines_in


class Find(NamedTuple):
    """Something that a function found, and the element that it came from."""

    object: Object
    element: int | None

    @property
    def text(self) -> str:
        return text_of(self.object)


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


def _each(take: Callable[..., Iterable[Object]]) -> Callable[..., Finds]:
    def step(finds: Finds, *arguments: str) -> Finds:
        return (Find(item, f.element) for f in finds for item in take(f.object, *arguments))

    return step


def _between(item: Object, before: str, after: str) -> list[str]:
    text = text_of(item)
    start = text.find(before)
    end = text.find(after, start + len(before)) if after else len(text)
    part = text[start + len(before) : end].strip()
    return [part] if start >= 0 and end >= 0 and part else []


def _part(item: Object, regex: str) -> list[str]:
    matches = (found[bool(found.re.groups)] for found in re.finditer(regex, text_of(item)))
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
    "between": _each(_between),
    "part": _each(_part),
    "values": _values,
    "split": _split,
    "nth": lambda finds, place: islice(finds, place - 1, place),
    "last": lambda finds: list(finds)[-1:],
}
