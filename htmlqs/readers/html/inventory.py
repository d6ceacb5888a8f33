"""A converted page's texts, tables, forms, links and images, and which of them are in which.

`prolog/site/contents.pl` documents the lists, and answers questions from them.
"""

from collections.abc import Iterable

from htmlqs.model.objects import Attribute, Embed, Link, List, Object, Url, text_of
from htmlqs.readers.html.elements.links import links_in, objects_in
from htmlqs.readers.html.page import Page
from htmlqs.readers.html.tables.table import Table

_NOTHING = List([])


def texts_of(page: Page) -> list[str]:
    """What search reads. A reader sees column headings, though they are in the text of no row."""
    headings = dict.fromkeys(
        name for table in page.tables for part in table.parts for name in part.columns()
    )
    return [text_of(page.model), *headings, *page.keywords]


class Contents:
    """Each method lists one kind of object, in the page's order."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._links = links_in([page.model])
        models, embeds = [t.model for t in page.tables], [i.embed for i in page.images]
        self._numbers = [
            {id(item): number for number, item in enumerate(objects, 1)}
            for objects in (models, page.forms, self._links, embeds)
        ]
        self._table_texts: dict[int, str] = {}

    def tables(self) -> List:
        return _rows(
            (
                self._table_text(number),
                table.caption,
                self._inside([*_members(table.model), *_slots(table)]),
            )
            for number, table in enumerate(self._page.tables, 1)
        )

    def grids(self) -> List:
        return _rows(
            [
                List([slot if type(slot) is str else self._slot(slot) for slot in row])
                for row in grid
            ]
            for grid in (table.grid for table in self._page.tables)
        )

    def forms(self) -> List:
        # A form's last two members are its action and its method.
        return _rows(
            (self._text(_members(form.value)[:-2]), _heading(form), self._inside(_members(form)))
            for form in self._page.forms
        )

    def links(self) -> List:
        return _rows(map(self._link, self._links))

    def images(self) -> List:
        return _rows(
            (Url(image.embed.url), image.caption or text_of(image.embed) or None, _NOTHING)
            for image in self._page.images
        )

    def _link(self, link: Link) -> tuple[Object, ...]:
        label = link.label
        if type(label) is str:
            return Url(link.url), label, None, _NOTHING
        images = (Url(each.url) for each in objects_in([label]) if isinstance(each, Embed))
        return Url(link.url), text_of(label), next(images, None), self._inside([label])

    def _slot(self, value: Object) -> Object:
        text, inside = self._text_of(value), self._inside([value])
        return text if inside is _NOTHING else List([text, inside])

    def _inside(self, roots: Iterable[Object]) -> List:
        """The numbers of the tables, forms, links and images that are among these or below."""
        below = [*map(id, objects_in(roots))]
        found = [sorted([kind[each] for each in below if each in kind]) for kind in self._numbers]
        return _rows(found) if any(found) else _NOTHING

    def _text(self, items: Iterable[Object]) -> str:
        return " ".join(filter(None, map(self._text_of, items)))

    def _text_of(self, item: Object) -> str:
        """As `text_of`, but a table reads as its grid, headings and all."""
        if isinstance(item, str):
            return item
        if number := self._numbers[0].get(id(item)):
            return self._table_text(number)
        if isinstance(item, List) and item.line is None:
            return self._text(item.items)
        if isinstance(item, Attribute):
            return text_of(Attribute(item.name, self._text_of(item.value), item.joint))
        return text_of(item)

    def _table_text(self, number: int) -> str:
        if number not in self._table_texts:
            table = self._page.tables[number - 1]
            self._table_texts[number] = self._text([table.caption, *_slots(table)])
        return self._table_texts[number]


def _rows(rows: Iterable[Iterable[Object]]) -> List:
    return List([List([*row]) for row in rows])


def _slots(table: Table) -> list[Object]:
    return [value for row in table.grid for value in row]


def _members(item: Object) -> list[Object]:
    if isinstance(item, Attribute):
        return [item.name, item.value]
    return item.items if isinstance(item, List) else [item.label] if isinstance(item, Link) else []


def _heading(form: Object) -> str | None:
    """A form's first legend or heading."""
    for item in objects_in(_members(form)):
        if isinstance(item, Attribute) and item.joint and not isinstance(item.value, str | Link):
            return text_of(item.name)
    return None
