"""A data table that has been read: its cells under their headings, and its place in the model."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from htmlqs.model.objects import Object, text_of
from htmlqs.readers.html.tables.cells import FullCell, Row, heading_path
from htmlqs.readers.html.tables.export import TextTable


class Part(NamedTuple):
    """Column headings and the rows under them. New headings half-way down start a new part."""

    head: list[Row]
    body: list[Row]

    def columns(self) -> list[str]:
        """Stacked headings are joined by a space. Empty if there are no column headings."""
        width = len(self.head[0]) if self.head else 0
        paths = (heading_path(self.head, column) for column in range(width))
        return [" ".join(filter(None, (text_of(cell.value) for cell in path))) for path in paths]

    def rows(self) -> list[list[str]]:
        """The text of each slot of each data row."""
        return [[v if type(v := c.value) is str else text_of(v) for c in row] for row in self.body]


class Table:
    """A caption, one or more parts, and the object that the page's model has for them."""

    def __init__(
        self,
        caption: str | None,
        head: list[Row],
        body: list[Row],
        model: Object,
        more: Sequence[Part] = (),
        lang: str = "",
    ) -> None:
        self.caption = caption
        self.parts = [Part(head, body), *more]
        self.model = model
        self.lang = lang
        for row in self._all_rows():
            for cell in row:
                if type(cell) is FullCell:
                    cell.items = None  # Its labels would keep the page's tree alive.

    def _all_rows(self) -> list[Row]:
        return [row for head, body in self.parts for row in (*head, *body)]

    @cached_property
    def grid(self) -> list[list[Object]]:
        """The object in each slot, with the heading rows in their places."""
        return [[cell.value for cell in row] for row in self._all_rows()]

    @property
    def columns(self) -> list[str]:
        """Those of the first part, which is usually the only one."""
        return self.parts[0].columns()

    @property
    def rows(self) -> list[list[str]]:
        return self.parts[0].rows()

    def texts(self) -> list[TextTable]:
        """Each part as a table of its own, so that no value is under another's heading."""
        return [TextTable(self.caption, p.columns(), p.rows(), self.lang) for p in self.parts]
