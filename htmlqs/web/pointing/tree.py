"""A page's model as a tree to point at, sent a part at a time.

A path leads from the model to an object. Its steps are a number for a member of a list, and
`name`, `value` or `label`. Each line of the tree has the path of its text as its `place`, and the
number of its `element`, where that is known.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

from htmlqs.assist.learn.data_files import Path
from htmlqs.errors import UsageError
from htmlqs.facts.sieve import plain_line
from htmlqs.model.objects import Attribute, Link, List, Object, text_of
from htmlqs.web.cells import shown
from htmlqs.web.pointing.alignment import Alignment

Node: TypeAlias = dict[str, Any]

_MEMBERS = 200
_NODES = 6000
_DEPTH = 40
_RECORD_FIELDS = 12
_RECORD_TEXT = 240
#: Parts of forms, which are long and seldom wanted, start closed.
_CLOSED = ("Options",)


def at(model: Object, steps: Sequence[object]) -> tuple[Path, Object]:
    """A path from the browser, checked, and the object that it leads to."""
    path: list[int | str] = []
    for step in steps:
        match model, step:
            case List(items), int() if 0 <= step < len(items):
                model = items[step]
            case (Attribute(), "name" | "value") | (Link(), "label"):
                model = getattr(model, str(step))
            case _:
                raise UsageError("that place is not in the page; open the page again")
        assert isinstance(step, int | str)
        path.append(step)
    return tuple(path), model


class Tree:
    """Builds one reply. With `words`, it keeps the places that have them, and what is above."""

    def __init__(self, elements: Alignment, words: str) -> None:
        self._elements = elements
        self._words = plain_line(words)
        self._room = _NODES

    def members(self, item: Object, path: Path, start: int = 0) -> Node:
        """The `children` of an object from `start` on. `next` and `words` ask for the rest."""
        return self._members(item, path, start, self._words, 0)

    def _members(self, item: Object, path: Path, start: int, words: str, depth: int) -> Node:
        inner = item.items if isinstance(item, List) else [item]
        children: list[Node] = []
        for number in range(start, len(inner)):
            if words and not _has(inner[number], words):
                continue
            # The top level of a reply always advances, even with no room left below it.
            if len(children) >= _MEMBERS or (depth and self._room <= 0) or depth > _DEPTH:
                rest = {"next": number, "words": words}
                return {"path": path, "children": children, "size": len(inner)} | rest
            own = (*path, number) if isinstance(item, List) else path
            children.append(self._node(inner[number], own, words, depth + 1))
        return {"path": path, "children": children, "size": len(inner)}

    def _node(self, item: Object, path: Path, words: str, depth: int) -> Node:
        self._room -= 1
        item, path = _sole(item, path)
        if isinstance(item, Attribute):
            node = {"name": shown(item.name)}
            value, inner = _sole(item.value, (*path, "value"))
            if not isinstance(value, List | Attribute):
                return node | {"value": shown(value)} | self._place(inner)
            words = "" if words and _has(item.name, words) else words
            closed = {"closed": True} if item.name in _CLOSED and not words else {}
            return (
                node
                | self._place((*path, "name"))
                | closed
                | self._members(value, inner, 0, words, depth)
            )
        if isinstance(item, List):
            compact = _is_compact(item)
            below = self._members(item, path, 0, "" if compact else words, depth)
            return below | {"compact": compact}
        return {"value": shown(item)} | self._place(path)

    def _place(self, path: Path) -> Node:
        return {"place": path} | (
            {"element": self._elements[path]} if path in self._elements else {}
        )


def _sole(item: Object, path: Path) -> tuple[Object, Path]:
    while isinstance(item, List) and len(item.items) == 1:
        item, path = item.items[0], (*path, 0)
    return item, path


def _is_compact(members: List) -> bool:
    """Is it a row of a table, a menu or a line, which fits on a line or two?"""
    if members.line is None and len(members.items) > _RECORD_FIELDS:
        return False
    for member in members.items:
        member = _sole(member, ())[0]
        if isinstance(member, Attribute):
            if member.joint is not None:
                return False
            member = _sole(member.value, ())[0]
        if isinstance(member, List | Attribute):
            return False
    return members.line is not None or len(text_of(members)) <= _RECORD_TEXT


def _has(item: Object, words: str) -> bool:
    """Whether a text or a name at any depth has these words."""
    waiting = [item]
    while waiting:
        match waiting.pop():
            case List(items):
                waiting += items
            case Attribute(name, value):
                waiting += (name, value)
            case other if words in plain_line(text_of(other)):
                return True
    return False
