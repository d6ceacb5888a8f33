"""Objects as Python's own values, which the rows of `Answers` and JSON share.

>>> plain(List([Attribute("Port", "Calais"), Attribute("Fare", 32)]))
{'Port': 'Calais', 'Fare': 32}
"""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from htmlqs.model.conventions import misread
from htmlqs.model.objects import Attribute, Link, List, Object, Tuple, text_of
from htmlqs.model.results import Bindings, Copy, Instances, Result


def sole(item: Object) -> Object:
    """The element of a page's list of one, which stands for that list."""
    while type(item) is List and len(item.items) == 1:
        item = item.items[0]
    return item


def fields(members: Sequence[Object]) -> dict[str, Object] | None:
    """The values of these members by name, if they are all attributes with distinct text names."""
    found: dict[str, Object] = {}
    for member in map(sole, members):
        if not isinstance(member, Attribute) or isinstance(name := sole(member.name), Link):
            return None
        found[text_of(name)] = member.value
    return found if found and len(found) == len(members) else None


def plain(item: Object) -> Any:
    """An object as texts, numbers, None, lists and dicts."""
    return item if type(item) is str else as_json(item, str)


def as_json(item: Object, text: Callable[[str], str]) -> Any:
    """As `plain`, where `text` says what becomes of a text of a special kind."""
    if type(item) is str:
        return item
    item = sole(item)
    if isinstance(item, List):
        named = None if isinstance(item, Tuple) else fields(item.items)
        if named is None:
            return [as_json(member, text) for member in item.items]
        return {name: as_json(value, text) for name, value in named.items()}
    if isinstance(item, Link):
        return {"label": as_json(item.label, text), "url": str(item.url)}
    if isinstance(item, Attribute):
        name = sole(item.name)
        if isinstance(name, Link):
            return {**as_json(name, text), "value": as_json(item.value, text)}
        return {text_of(name): as_json(item.value, text)}
    return text(item) if isinstance(item, str) else item


def needs_marks(held: Sequence[Bindings | Instances]) -> bool:
    """Whether some number or date would change its meaning if these were read back unmarked."""
    return any(
        any(map(misread, columns_of(result.rows)))
        if isinstance(result, Bindings)
        else misread(result.rows)
        for result in held
    )


def columns_of(rows: Sequence[Sequence[Object]]) -> Iterator[list[Object]]:
    """The cells of each column in turn."""
    return ([*map(itemgetter(at), rows)] for at in range(len(rows[0]) if rows else 0))


def with_rows(result: Result) -> Bindings | Instances:
    """The result itself, or for a copied page, one row that holds its source as text."""
    if not isinstance(result, Copy):
        return result
    from w3lib.encoding import html_to_unicode

    return Instances(result.name, (result.name,), [html_to_unicode(None, result.content)[1]], False)
