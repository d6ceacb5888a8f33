"""The flow of a conversion: pieces gather into lines, and lines into items.

The handler of an element calls `read` for what is inside it, and adds its own object to `out`, or
to the line by `add_piece`. `<p><b>Fare:</b> 5` is the pieces "Fare:" and " 5", which `end_line`
makes the item `Fare=>5`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Attribute, List, Object, text_of
from htmlqs.readers.html.style.layout import Styles
from htmlqs.readers.html.text.labels import (
    Span,
    fields_of,
    has_colon,
    only_icons,
    plain_fields_of,
    split_label,
    value_after_label,
    without_icons,
)
from htmlqs.readers.html.text.pairs import Maybe, Pairs, pairs_in_line
from htmlqs.readers.html.text.pieces import (
    Code,
    Piece,
    collapse,
    is_all_minor,
    line_of,
    line_text,
    one_line,
)
from htmlqs.readers.html.text.records import group_records
from htmlqs.readers.html.text.sections import (
    Heading,
    Item,
    Label,
    Labelled,
    before_navigation,
    nest_headings,
    nest_labels,
)

_MAX_PAIR_LABEL = 60
_LINES = (str, List)
#: A line that is emphasised from end to end: its item, its pieces and the style.
Emphasised = tuple[Item, list[Piece], str]
#: The items of the lines that ended; else the one line's pieces and spans, and whether it is rich.
Apart = tuple[list[Item], list[Piece], list[Span], bool]


class Flow(ABC):
    """The line being read, and the items so far, which headings and labels then nest."""

    def __init__(self, root: LexborNode, acting: dict[int, str], styles: Styles) -> None:
        self.acting = dict(acting)
        self.styles = styles
        self.weights = styles.weights
        self.bold_cells = styles.bold_cells()
        self.out: list[Item] = []
        # The line being read.
        self.pieces: list[Piece] = []
        self.rich = False  # It has more than text.
        self.spans: list[Span] = []
        self.emphasis: tuple[int, str] | None = None  # Where the open emphasis began, and its tag.
        self.unlabelled = 0  # Above 0 in names, link labels and code, where no label is sought.
        #: Set while the line has form controls: gives its items, from its pieces and the last line.
        self.place_controls: Callable[[list[Piece], str], list[Object]] | None = None
        #: Gives the children of a `tbody`. Those of a very large page come a slice at a time.
        self.rows_of: Callable[[LexborNode], Iterator[LexborNode]] = LexborNode.iter
        self.block = root
        self.level = 0
        # What later elements need to know of earlier ones.
        self.open_labels = 0
        self.labelled: dict[int, Labelled] = {}
        self.solid: dict[int, Object] = {}
        self.navigation: dict[int, Object] = {}
        self.minor_lines: dict[int, Object] = {}
        self.pairs = Pairs()
        self.emphasised: Emphasised | None = None  # The last line, if it all is.
        self.last_line: Item = ""
        self.structures = 0  # How many headings, tables and forms have been read.
        self.slots = 0  # How many slots the model has, counting each copy of a nested table.
        self.repeated = 0  # About how many characters such copies add to the model.
        self.nesting = 0
        self.deep = False
        self.targets: dict[int, Heading | Object] | None = None  # Headings and terms, if wanted.

    @abstractmethod
    def walk(self, node: LexborNode | None, depth: int, alone: bool = False) -> None:
        """Read a node and, unless `alone`, the siblings after it."""

    def tag_of(self, node: LexborNode) -> str:
        """The tag that an element is read as, which its role or style may have changed."""
        return self.acting.get(node.mem_id) or node.tag or ""

    def read(self, node: LexborNode, depth: int) -> list[Item]:
        """The items inside a block, taken out of the flow, with their sections still open."""
        out = self.out
        start = len(out)
        outer = self.block
        self.block = node
        self.emphasised = None
        self.level += 1
        self.nesting += 1
        child = node.first_child
        if self.weights and node.mem_id in self.weights:
            self.read_weighted(node, depth)
        elif child is not None and child.next is None and (text := child.text_content):
            if not text.isspace():
                self.pieces.append(text)
        else:
            self.walk(child, depth)
        if self.pieces:
            self.end_line()
        self.nesting -= 1
        self.level -= 1
        self.block = outer
        items = out[start:]
        del out[start:]
        return items

    def read_plain(self, node: LexborNode, depth: int) -> list[Object]:
        """The lines inside a block, with no label sought in them."""
        self.unlabelled += 1
        items = self.close(self.read(node, depth))
        self.unlabelled -= 1
        return items

    def read_name(self, node: LexborNode, depth: int) -> Object:
        """All that is inside a block, as one line with no label."""
        return one_line(self.read_plain(node, depth), self.minor_lines)

    def read_all(self, node: LexborNode) -> list[Object]:
        """An element and all in it."""
        self.walk(node, 0, alone=True)
        if self.pieces:
            self.end_line()
        items = self.close(self.out[:])
        self.out.clear()
        return items

    def read_apart(self, first: LexborNode | None, depth: int) -> Apart:
        """Read nodes without touching the line that they are in, as a link's label is read."""
        line = self.pieces, self.spans, self.rich, self.emphasis, self.place_controls
        out, unlabelled = self.out, self.unlabelled
        self.pieces = [""]  # Not empty, so that a leading space is kept.
        self.spans, self.out = [], []
        self.rich, self.emphasis, self.place_controls, self.unlabelled = False, None, None, 0
        self.nesting += 1
        self.walk(first, depth)
        self.nesting -= 1
        if self.out or self.place_controls:
            self.end_line()
        apart = self.out, self.pieces, self.spans, self.rich
        self.pieces, self.spans, self.rich, self.emphasis, self.place_controls = line
        self.out, self.unlabelled = out, unlabelled
        return apart

    def emphasise(self, node: LexborNode, depth: int, style: str) -> None:
        """Read what is inside an element as bold (`b`) or italic (`i`)."""
        if self.emphasis:
            self.walk(node.first_child, depth)
            return
        self.emphasis = (len(self.pieces), style)
        self.walk(node.first_child, depth)
        self._end_emphasis()

    def _end_emphasis(self) -> None:
        if self.emphasis and self.emphasis[0] < len(self.pieces):
            self.spans.append((self.emphasis[0], len(self.pieces), self.emphasis[1]))
        self.emphasis = None

    def read_weighted(self, node: LexborNode, depth: int) -> None:
        """Read what is inside an element, which style may make bold, or plain again."""
        weight = self.weights.get(node.mem_id)
        if weight:
            self.emphasise(node, depth, "b")
        elif weight is None or not self.emphasis or self.emphasis[1] != "b":
            self.walk(node.first_child, depth)
        else:
            self._end_emphasis()
            self.walk(node.first_child, depth)
            self.emphasis = (len(self.pieces), "b")

    def add_piece(self, piece: Piece) -> None:
        """Add to the line something that is not text."""
        self.pieces.append(piece)
        self.rich = True

    def take_line(self) -> list[Piece]:
        """The pieces read so far, taken out of the flow."""
        pieces = self.pieces[:]
        self.pieces.clear()
        self.spans.clear()
        self.rich = False
        return pieces

    def end_line(self) -> None:
        """Turn the pieces read so far into an item."""
        pieces, spans = self.pieces, self.spans
        if emphasis := self.emphasis:
            self._end_emphasis()
            self.emphasis = (0, emphasis[1])
        item: Item = None
        if not self.rich:
            text = "".join(pieces)
            if (":" in text or "：" in text) and not self.unlabelled:
                item = self._labelled_line()
            if item is None:
                item = collapse(text)
        elif self.place_controls:
            self.out += self.place_controls(pieces, text_of(_as_read(self.last_line)))
            self.place_controls = None
            item = self.last_line = ""
        else:
            if not self.unlabelled and has_colon(pieces):
                item = self._labelled_line()
            if item is None:
                item = line_of(pieces)
                # Python has one object for each text of one character, so its `id` says nothing.
                if is_all_minor(pieces) and (type(item) is not str or len(item) > 1):
                    self.minor_lines[id(item)] = item
        if type(item) is not str or item:
            self.out.append(item)
            self.last_line = item
            if spans and _all_emphasised(pieces, spans):
                self.emphasised = (item, pieces[:], spans[0][2])
                if spans[0][2] == "b" and type(item) is str and len(item) > 1:
                    self.pairs.bold[id(item)] = item
            elif (spans or 1 < len(pieces) < 5) and type(item) in _LINES and not self.unlabelled:
                self._note_pair(item)
        self.rich = False
        pieces.clear()
        if spans:
            spans.clear()

    def _note_pair(self, item: Item) -> None:
        """A line that starts emphasised, or has just a few pieces, may be a label and its value."""
        pieces, spans = self.pieces, self.spans
        if len(spans) > 1 and (pairs := pairs_in_line(pieces, spans, self.block)):
            self.out[-1] = self.last_line = List(group_records(pairs), text_of(item))
            return
        bold = spans[0][1] if spans and spans[0][0] == 0 else 0
        first = pieces[0]
        short = type(first) is str and len(first) < _MAX_PAIR_LABEL and first is not item
        if short and (bold or len(pieces) < 5):
            self.pairs.maybe[id(item)] = Maybe(item, self.block, bold, pieces[:])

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
            return List(group_records(fields), line_text(pieces))
        value = value_after_label(rest if self.rich else ["".join(rest)])
        result: Attribute | List = Attribute(name, value, joint)
        more = ": " in value if type(value) is str else has_colon(rest)
        if more and not style and not before and Code not in map(type, pieces):
            runs = pieces if self.rich else [text_of(result)]
            if fields := plain_fields_of(runs):
                result = List(group_records(fields), line_text(pieces))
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
        items = nest_labels(items, self.labelled, self.solid, keep_last, self.relate)
        self.open_labels -= count - (type(items[-1]) is Label)
        return items

    def close(self, items: list[Item]) -> list[Object]:
        """The items of a cell, an item or a card, with every section in them ended."""
        if self.open_labels:
            items = self.close_labels(items)
        if len(items) > 1:
            items = self.relate(items)
        elif not items or type(items[0]) is not Heading:
            return items
        if Heading not in map(type, items):
            return items
        return nest_headings(
            before_navigation(items, self.navigation) if self.navigation else items
        )

    def relate(self, items: list[Item]) -> list[Item]:
        """Find the pairs and the records that only their repetition shows."""
        if len(items) > 1:
            items = self.pairs.settle(items)
        return group_records(items) if len(items) > 2 else items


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
