"""A converted page's tables, forms, links and images, and which of them are in which."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from htmlqs.convert import Page
from htmlqs.errors import UsageError
from htmlqs.model.objects import Attribute, Embed, Link, List, Object, Url, text_of

#: The functions that `Contents.records` answers.
LISTS = ("tables", "forms", "links", "images", "rows", "columns", "cells")

Fields = dict[str, Object]


class _Piece(NamedTuple):
    """A table or a part of one, by numbers from 1. A row has no column, and a column no row."""

    table: int
    row: int = 0
    column: int = 0

    @property
    def id(self) -> str:
        return " ".join(f"{name} {n}" for name, n in zip(self._fields, self, strict=True) if n)


def _below(roots: Iterable[Object]) -> Iterator[Object]:
    """Each object but the texts, in order. Spans and headings put one object in several places."""
    seen: set[int] = set()
    stack = [*roots][::-1]
    while stack:
        item = stack.pop()
        if isinstance(item, str) or id(item) in seen:
            continue
        seen.add(id(item))
        yield item
        if isinstance(item, List):
            stack += reversed(item.items)
        elif isinstance(item, Attribute):
            stack += (item.value, item.name)
        elif isinstance(item, Link):
            stack.append(item.label)


class Contents:
    """Lists what is in a page, or in one of its objects. An object's `Id` is such as `form 2`."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._objects: dict[str, list[Object]] = {
            "tables": [table.model for table in page.tables],
            "forms": [*page.forms],
            "images": [image.embed for image in page.images],
        }
        self._numbers: dict[str, dict[int, int]] = {}

    @cached_property
    def _links(self) -> list[Object]:
        return [item for item in _below([self.page.model]) if type(item) is Link]

    def _all(self, name: str) -> list[Object]:
        return self._links if name == "links" else self._objects[name]

    def records(self, name: str, container: str) -> List:
        """What one of `LISTS` gives. The empty `container` is the page."""
        piece, inside = self._find(container) if container else (None, None)
        found: Iterable[Fields]
        if name in ("rows", "columns", "cells"):
            own = self._pieces(name, piece) if piece else ()
            nested = (
                p for n in self._among("tables", inside) for p in self._pieces(name, _Piece(n))
            )
            found = [*(self._of_piece(p, 0) for p in own), *(self._of_piece(p, 1) for p in nested)]
        else:
            found = (self._fields(name, number) for number in self._among(name, inside))
        return List([List([Attribute(*field) for field in each.items()]) for each in found])

    def _find(self, container: str) -> tuple[_Piece | None, list[Object]]:
        """The piece of a table that an Id names, if it does, and the objects directly in it."""
        words = container.split()
        try:
            numbers = dict(zip(words[::2], map(int, words[1::2]), strict=True))
            if min(numbers.values()) < 1:
                raise IndexError
            if "table" in numbers:
                piece = _Piece(**numbers)
                model = self.page.tables[piece.table - 1].model
                whole = _members(model) if piece == _Piece(piece.table) else []
                return piece, [*whole, *self._values(piece)]
            return None, _members(self._all(f"{words[0]}s")[numbers[words[0]] - 1])
        except (ValueError, TypeError, LookupError):
            raise UsageError(f"{container!r} is not the Id of anything in the page") from None

    def _among(self, name: str, inside: list[Object] | None) -> Iterable[int]:
        """The numbers of the page's objects of a kind that are in or below these."""
        objects = self._all(name)
        if inside is None or not objects:
            return range(1, len(objects) + 1)
        numbers = self._numbered(name)
        return sorted(numbers[id(item)] for item in _below(inside) if id(item) in numbers)

    def _numbered(self, name: str) -> dict[int, int]:
        if name not in self._numbers:
            self._numbers[name] = {id(item): n for n, item in enumerate(self._all(name), 1)}
        return self._numbers[name]

    def _fields(self, name: str, number: int) -> Fields:
        item = self._all(name)[number - 1]
        fields: Fields = {"Id": f"{name[:-1]} {number}"}
        if name == "tables":
            caption = self.page.tables[number - 1].caption
            return fields | {"Contents": self._text([item]), "Caption": caption}
        if not isinstance(item, Link):
            # A form's last two members are its action and its method.
            shown = _members(_members(item)[1])[:-2]
            return fields | {"Contents": self._text(shown), "Caption": _heading(item)}
        fields["URL"] = Url(item.url)
        if name == "images":
            return fields | {
                "Caption": self.page.images[number - 1].caption or text_of(item) or None
            }
        images = (Url(each.url) for each in _below([item.label]) if isinstance(each, Embed))
        return fields | {"Label": text_of(item), "Image": next(images, None)}

    def _pieces(self, name: str, piece: _Piece) -> list[_Piece]:
        grid = self.page.tables[piece.table - 1].grid
        rows = [piece.row] if piece.row else range(1, len(grid) + 1)
        columns = [piece.column] if piece.column else range(1, len(grid[0]) + 1 if grid else 0)
        if name == "cells":
            cells = (_Piece(piece.table, row, column) for row in rows for column in columns)
            return [cell for cell in cells if cell != piece]
        if piece.row or piece.column:
            return []
        if name == "rows":
            return [piece._replace(row=row) for row in rows]
        return [piece._replace(column=column) for column in columns]

    def _of_piece(self, piece: _Piece, nested: int) -> Fields:
        numbers = {"Row": piece.row or None, "Column": piece.column or None, "Nested": nested}
        return {"Id": piece.id, "Contents": self._text(self._values(piece)), **numbers}

    def _text(self, items: Iterable[Object]) -> str:
        return " ".join(filter(None, map(self._text_of, items)))

    def _text_of(self, item: Object) -> str:
        """As `text_of`, but a table reads as its grid, headings and all."""
        if isinstance(item, str):
            return item
        if number := self._numbered("tables").get(id(item)):
            return self._text([self.page.tables[number - 1].caption, *self._values(_Piece(number))])
        if isinstance(item, List) and item.line is None:
            return self._text(item.items)
        if isinstance(item, Attribute):
            return text_of(Attribute(item.name, self._text_of(item.value), item.joint))
        return text_of(item)

    def _values(self, piece: _Piece) -> list[Object]:
        """What a piece's slots hold, row by row."""
        grid = self.page.tables[piece.table - 1].grid
        rows = [grid[piece.row - 1]] if piece.row else grid
        return [
            value for row in rows for value in ([row[piece.column - 1]] if piece.column else row)
        ]


def _members(item: Object) -> list[Object]:
    if isinstance(item, Attribute):
        return [item.name, item.value]
    return item.items if isinstance(item, List) else [item.label] if isinstance(item, Link) else []


def _heading(form: Object) -> str | None:
    """A form's first legend or heading."""
    for item in _below(_members(form)):
        if isinstance(item, Attribute) and item.joint and not isinstance(item.value, str | Link):
            return text_of(item.name)
    return None
