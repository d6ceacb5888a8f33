"""A way to find a field: nested calls, which can be run here or written as HTML-QL.

`Way((("css", "h1"), ("between", "", " (")))` is `between(css($Page, "h1"), "", " (")`.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from htmlqs.assist.learn.markup.pages import Scope
from htmlqs.assist.learn.markup.selectors import Kind
from htmlqs.assist.learn.markup.steps import STEPS, Find, Finds
from htmlqs.model.quoting import quote

#: A function's name, and its arguments after the first.
Call: TypeAlias = tuple[Any, ...]


class Way(NamedTuple):
    calls: tuple[Call, ...]
    kind: Kind
    #: How unlikely the way is to hold on other pages. About 1 for a plain, sturdy one.
    cost: float

    @property
    def is_cut(self) -> bool:
        """True if it ends by taking a part of a text."""
        return bool(self.calls) and self.calls[-1][0] in ("part", "between")

    def then(self, calls: Sequence[Call], cost: float) -> "Way":
        return Way((*self.calls, *calls), self.kind, self.cost + cost)

    def finds(self, scope: Scope) -> Iterator[Find]:
        """All that the way finds that has a text, lazily."""
        page, element, line = scope
        finds: Finds | None = None if line is None else [Find(line, element)]
        for name, *arguments in self.calls:
            if name == "css":
                within = [element] if finds is None else [find.element for find in finds]
                numbers = [n for each in within for n in page.select(arguments[0], each)]
                finds = map(page.find, numbers)
            elif name == "data":
                finds = [Find(page.data, None)]
            elif name in STEPS or name == "attr":
                if finds is None:
                    finds = [page.find(element or 0)]
                if name == "attr":
                    finds = _attribute(scope, finds, arguments[0])
                else:
                    finds = STEPS[name](finds, *arguments)
            else:
                finds = page.neighbours(name, element, "".join(arguments))
        return (
            find for find in ([page.find(element or 0)] if finds is None else finds) if find.text
        )

    def first(self, scope: Scope, most: int = 1) -> list[Find]:
        return list(islice(self.finds(scope), most))

    def written(self, variable: str) -> str:
        text = variable
        for name, *arguments in self.calls:
            text = f"{name}({', '.join([text, *map(literal, arguments)])})"
        return text


def _attribute(scope: Scope, finds: Finds, name: str) -> Finds:
    for element in (find.element for find in finds):
        if element is not None and (value := scope.page.document.attribute(element, name)):
            yield Find(value, element)


def literal(argument: str | int) -> str:
    """An argument as a query writes it. A regular expression keeps its single backslashes."""
    if isinstance(argument, int):
        return str(argument)
    pieces = quote(argument).split("\\\\")
    text = pieces[0]
    for piece in pieces[1:]:
        text += ("\\" if piece and piece[0] not in '"\\ntu' else "\\\\") + piece
    return text


def first_finds(ways: Sequence[Way], scope: Scope, is_list: bool) -> list[Find]:
    """What `all(…)` or `one(…)` of some ways gives."""
    for way in ways:
        if finds := list(way.finds(scope)) if is_list else way.first(scope):
            return finds
    return []
