"""Paths into a model."""

from collections.abc import Iterator
from typing import TypeAlias

from htmlqs.errors import UsageError
from htmlqs.model.objects import Attribute, Link, List, Object

#: A list member's index, from 0, or a side: `name`, `value`, `label` or `url`.
Step: TypeAlias = int | str
Path: TypeAlias = tuple[Step, ...]


def at(item: Object, path: Path) -> Object:
    """The object that a path leads to."""
    for step in path:
        match item, step:
            case List(items), int(index) if 0 <= index < len(items):
                item = items[index]
            case (Attribute(), "name" | "value") | (Link(), "label" | "url"):
                item = getattr(item, str(step))
            case _:
                raise UsageError(f"the page has nothing at {list(path)}")
    return item


def children(item: Object) -> list[tuple[Step, Object]]:
    """What an object holds that a reader sees, each with the step to it."""
    if isinstance(item, List):
        return list(enumerate(item.items))
    if isinstance(item, Attribute):
        return [("name", item.name), ("value", item.value)]
    return [("label", item.label)] if isinstance(item, Link) else []


def descend(item: Object, path: Path = ()) -> Iterator[tuple[Path, Object]]:
    """An object and all that it holds, in the page's order."""
    waiting = [(path, item)]
    while waiting:
        path, item = waiting.pop()
        yield path, item
        waiting += [((*path, step), child) for step, child in reversed(children(item))]


def above(path: Path) -> list[Path]:
    """The paths of the objects that hold this one, from the page inwards."""
    return [path[:length] for length in range(len(path))]


def is_line(item: Object) -> bool:
    """True for what reads as one line, and not as blocks."""
    if isinstance(item, Attribute):
        return is_line(item.value)
    return not isinstance(item, List) or item.line is not None


def naming(model: Object, path: Path) -> Path | None:
    """The attribute whose value this is, or whose value is just the line or link that holds it."""
    for outer in reversed(above(path)):
        item = at(model, outer)
        if isinstance(item, Attribute):
            return outer if path[len(outer)] == "value" else None
        if isinstance(item, List) and item.line is None and len(item) > 1:
            break
    return None
