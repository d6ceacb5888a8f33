"""The four kinds of object (text, link, attribute, list) and the values that queries add.

Every reader turns its source into these, and every format writes them. The line `Fare: £32` is
`Attribute("Fare", "£32")`. A text is a plain `str`, unless a subclass here says more about it.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import ClassVar, TypeAlias


class Url(str):
    """An absolute, normalised URL that a query returned. Inside a link, a URL is a plain `str`."""

    __slots__ = ()


class Marked(str):
    """A text that says how it reads, where its characters alone would leave that open."""

    __slots__ = ()
    #: The name of the reading, in Prolog and in the written form.
    mark: ClassVar[str]


class DecimalComma(Marked):
    """A text whose numbers are written like 1.234,5, and whose dates have the day first."""

    __slots__ = ()
    mark = "comma"


class DayFirst(Marked):
    """A text in which 03/04/05 is the 3rd of April."""

    __slots__ = ()
    mark = "dmy"


class MonthFirst(Marked):
    """A text in which 03/04/05 is the 4th of March."""

    __slots__ = ()
    mark = "mdy"


class YearFirst(Marked):
    """A text in which 03/04/05 is in 2003."""

    __slots__ = ()
    mark = "ymd"


class Croatian(Marked):
    """A text in which `listopad` is October. In other ways it reads as `DecimalComma` does."""

    __slots__ = ()
    mark = "hr"


class Polish(Marked):
    """A text in which `listopad` is November, as also in Czech. It too has a decimal comma."""

    __slots__ = ()
    mark = "pl"


class InLanguage(str):
    """A text from an element whose `lang` writes numbers or dates unlike the rest of its page."""

    lang = ""


class Date(str):
    """A date that a query computed, in ISO 8601. Formats that have dates write it as one."""

    __slots__ = ()


class Time(str):
    """A time of day in a typed column, in ISO 8601."""

    __slots__ = ()


#: The readings that a saved text can name.
MARKS: tuple[type[Marked], ...] = (DecimalComma, DayFirst, MonthFirst, YearFirst, Croatian, Polish)
#: The type of a text, by the mark that it has in Prolog.
BY_MARK: dict[str, type[str]] = {
    **{kind.mark: kind for kind in MARKS},
    "date": Date,
    "quantity": str,
}


class Link:
    """`label<url>`: a link that a reader can follow."""

    __slots__ = ("label", "url")
    __match_args__ = ("label", "url")

    def __init__(self, label: "Object", url: str) -> None:
        self.label = label
        self.url = url

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Link):
            return NotImplemented
        return self.url == other.url and self.label == other.label

    def __hash__(self) -> int:
        return hash((self.label, self.url))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.label!r}, {self.url!r})"


class Embed(Link):
    """A link that a reader cannot follow: an image's source or a form's action."""

    __slots__ = ()


class Attribute:
    """`name=>value`.

    `joint` is what stands between the two in the page's text: `": "` after a label, `" "` after
    a heading. It is None where the name is no part of the text, as with `Title` or a column's.
    `cell` numbers a table's cell that spans several slots, so that it counts as one place.
    """

    __slots__ = ("cell", "joint", "name", "value")
    __match_args__ = ("name", "value")

    def __init__(
        self, name: "Object", value: "Object", joint: str | None = ": ", cell: int = 0
    ) -> None:
        self.name = name
        self.value = value
        self.joint = joint
        self.cell = cell

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Attribute):
            return NotImplemented
        return self.name == other.name and self.value == other.value

    def __hash__(self) -> int:
        return hash((self.name, self.value))

    def __repr__(self) -> str:
        return f"Attribute({self.name!r}, {self.value!r}, {self.joint!r})"


class List:
    """`{a, b}`. `line` is the text of the one line that the list was made from, if it was.

    In a table's row with no headings, `cells` numbers each member as `Attribute.cell` does.
    """

    __slots__ = ("cells", "items", "line")
    __match_args__ = ("items",)

    def __init__(
        self, items: "list[Object]", line: str | None = None, cells: Sequence[int] = ()
    ) -> None:
        self.items = items
        self.line = line
        self.cells = cells

    def __iter__(self) -> "Iterator[Object]":
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, List) and len(other.items) == len(self.items):
            return self.items == other.items
        if len(self.items) == 1:
            return self.items[0] == other
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self.items[0]) if len(self.items) == 1 else hash(tuple(self.items))

    def __repr__(self) -> str:
        line = "" if self.line is None else f", {self.line!r}"
        return f"{type(self).__name__}({self.items!r}{line})"


class Gathered(List):
    """A set that a head gathered. It stays a set when it has one member."""

    __slots__ = ()


class Tuple(List):
    """`[a, b]`: a row of a head whose members are ordered."""

    __slots__ = ()


Number: TypeAlias = int | Decimal | float
#: Pages hold texts, links, attributes and lists. Numbers are computed by queries, and None is
#: the value of a variable that `optional(…)` left empty.
Object: TypeAlias = str | Link | Attribute | List | Number | None


def text_of(item: Object) -> str:
    """What a reader would copy."""
    if isinstance(item, str):
        return item
    if isinstance(item, List):
        if item.line is not None:
            return item.line
        members = item.items
        if len(members) > 1 and type(members[-1]) is Attribute:
            match members[-2:]:  # A form's action and method are no part of what a reader sees.
                case [Attribute("Action", Embed("")), Attribute("Method")]:
                    members = members[:-2]
        return " ".join(filter(None, map(text_of, members)))
    if isinstance(item, Link):
        return text_of(item.label)
    if isinstance(item, Attribute):
        value = text_of(item.value)
        if item.joint is None:
            return value
        return f"{text_of(item.name)}{item.joint}{value}".strip(" ")
    if isinstance(item, Decimal):
        return format(item, "f")
    return "" if item is None else str(item)
