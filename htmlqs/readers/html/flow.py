"""The state of a conversion: the line being read, and the items read so far."""

from typing import TYPE_CHECKING

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Attribute, Link, List, Object, text_of
from htmlqs.readers.html.elements.forms import Forms
from htmlqs.readers.html.tags import Survey
from htmlqs.readers.html.text.labels import (
    Span,
    fields_of,
    has_colon,
    only_icons,
    plain_fields_of,
    split_label,
    without_icons,
)
from htmlqs.readers.html.text.pieces import Code, Piece, collapse, line_of, line_text
from htmlqs.readers.html.text.sections import (
    Heading,
    Item,
    Label,
    Labelled,
    nest_headings,
    nest_labels,
)
from htmlqs.urls import Resolver

if TYPE_CHECKING:
    from htmlqs.readers.html.elements.links import Image
    from htmlqs.readers.html.tables.table import Table

#: A line that is emphasised from end to end: its item, its pieces and the style.
Emphasised = tuple[Item, list[Piece], str]


class Flow:
    """Pieces gather into lines, and lines into items, which headings and labels then nest."""

    def __init__(self, root: LexborNode, urls: Resolver, survey: Survey) -> None:
        self.urls = urls
        self.acting = dict(survey.acting)
        self.bold_cells = survey.bold
        self.out: list[Item] = []
        # The line being read.
        self.pieces: list[Piece] = []
        self.rich = False  # It has more than text.
        self.spans: list[Span] = []
        self.emphasis: tuple[int, str] | None = None  # Where the open emphasis began, and its tag.
        self.unlabelled = 0  # Above 0 in names, link labels and code, where no label is sought.
        self.block = root
        self.level = 0
        # What later elements need to know of earlier ones.
        self.open_labels = 0
        self.labelled: dict[int, Labelled] = {}
        self.solid: dict[int, Object] = {}
        self.emphasised: Emphasised | None = None  # The last line, if it all is.
        self.last_line: Item = ""
        self.bulleted: dict[int, List] = {}
        self.structures = 0  # How many headings, tables and forms have been read.
        self.slots = 0  # How many slots the model has, counting each copy of a nested table.
        self.repeated = 0  # About how many characters such copies add to the model.
        self.nesting = 0
        self.deep = False
        # What the page has, besides its model.
        self.links: list[Link] = []
        self.images: list[Image] = []
        self.tables: list[Table | None] = []
        self.forms = Forms(root)
        self.targets: dict[int, Heading | Object] | None = None  # Headings and terms, if wanted.
        self.rows: dict[int, Object] | None = None  # Rows under column headings, if wanted.

    def end_line(self) -> None:
        """Turn the pieces read so far into an item."""
        pieces, spans = self.pieces, self.spans
        if self.emphasis:
            spans.append((self.emphasis[0], len(pieces), self.emphasis[1]))
            self.emphasis = (0, self.emphasis[1])
        item: Item = None
        if not self.rich:
            text = "".join(pieces)
            if (":" in text or "：" in text) and not self.unlabelled:
                item = self._labelled_line()
            if item is None:
                item = collapse(text)
        elif self.forms.waiting:
            self.out += self.forms.place(pieces, text_of(_as_read(self.last_line)))
            item = self.last_line = ""
        else:
            if not self.unlabelled and has_colon(pieces):
                item = self._labelled_line()
            if item is None:
                item = line_of(pieces)
        if type(item) is not str or item:
            self.out.append(item)
            self.last_line = item
            if spans and _all_emphasised(pieces, spans):
                self.emphasised = (item, pieces[:], spans[0][2])
        self.rich = False
        pieces.clear()
        if spans:
            spans.clear()

    def _labelled_line(self) -> Item:
        """The line as an attribute, several or a lone label; None if it starts with no label."""
        pieces = self.pieces
        split = split_label(pieces, self.spans)
        if split is None:
            return None
        name, joint, rest, style = split
        markup = (style, self.level, self.block)
        before: list[Object] = []
        if type(name) is List:
            name, before = without_icons(name)
        icons = only_icons(rest)
        if icons is not None:
            self.open_labels += 1
            return Label(name, joint, before, icons, pieces[:], markup)
        if len(self.spans) > 1 and (fields := fields_of(pieces, self.spans, style)):
            return List(fields, line_text(pieces))
        value = line_of(rest) if self.rich else collapse("".join(rest))
        result: Attribute | List = Attribute(name, value, joint)
        more = ": " in value if type(value) is str else has_colon(rest)
        if more and not style and not before and Code not in map(type, pieces):
            runs = pieces if self.rich else [text_of(result)]
            if fields := plain_fields_of(runs):
                result = List(fields, line_text(pieces))
        if before and self.block.tag in ("td", "th"):  # A cell's line stays one object.
            result = List([*before, result], line_text(pieces))
        elif before:
            self.out.append(List(before, ""))
        self.labelled[id(result)] = (result, markup, pieces[:])
        return result

    def add_solid(self, item: Object) -> None:
        """Add a list, a table or a listing."""
        if self.open_labels:
            self.solid[id(item)] = item
        self.out.append(item)

    def close_labels(self, items: list[Item], keep_last: bool = False) -> list[Item]:
        count = [*map(type, items)].count(Label) if self.open_labels else 0
        if not count:
            return items
        items = nest_labels(items, self.labelled, self.solid, keep_last)
        self.open_labels -= count - (type(items[-1]) is Label)
        return items

    def close(self, items: list[Item]) -> list[Object]:
        """The items of a cell, an item or a card, with every section in them ended."""
        if self.open_labels:
            items = self.close_labels(items)
        return nest_headings(items) if Heading in map(type, items) else items


def _as_read(line: Item) -> Object:
    return line_of(line.pieces) if type(line) is Label else line


def _all_emphasised(pieces: list[Piece], spans: list[Span]) -> bool:
    if spans[0][0] > 1 or spans[-1][1] < len(pieces) - 2:
        return False
    done = 0
    for begin, end, _ in spans:
        if begin > done and line_text(pieces[done:begin]):
            return False
        done = end
    return done == len(pieces) or not line_text(pieces[done:])
