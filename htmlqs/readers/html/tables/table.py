"""A data table, as its exports need it."""

from functools import cached_property
from itertools import groupby

from htmlqs.model.objects import Object, text_of
from htmlqs.readers.html.tables.grid import Row


def heading_path(head: list[Row], column: int) -> Row:
    """The headings over a column, from the top. One that spans heading rows counts once."""
    return [cell for cell, _ in groupby(row[column] for row in head) if cell.value != ""]


class Table:
    """A caption, column names and rows of texts; and the same table as objects."""

    def __init__(self, caption: str | None, head: list[Row], body: list[Row], model: Object):
        self.caption = caption
        self.model = model
        self.heading_rows = len(head)
        self._head = head
        self._body = body
        for row in (*head, *body):
            for cell in row:
                cell.items = None  # Its labels would keep the page's tree alive.

    @cached_property
    def columns(self) -> list[str]:
        """Stacked headings are joined by a space. Empty if the table has no column headings."""
        width = len(self._head[0]) if self._head else 0
        paths = (heading_path(self._head, column) for column in range(width))
        return [" ".join(filter(None, (text_of(cell.value) for cell in path))) for path in paths]

    @cached_property
    def rows(self) -> list[list[str]]:
        """The text of each slot of each data row."""
        return [[text_of(cell.value) for cell in row] for row in self._body]

    @cached_property
    def grid(self) -> list[list[Object]]:
        """The object in each slot. The first `heading_rows` rows are the column headings."""
        return [[cell.value for cell in row] for row in (*self._head, *self._body)]
