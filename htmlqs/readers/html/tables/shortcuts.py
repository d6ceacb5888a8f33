"""Do less when only the texts of a page's tables are wanted, as `htmlqs tables` wants them.

The walk passes over the parts of the page that no table depends on, most links are not resolved,
and a row that holds only words, links and emphasis is read as its texts. The tests compare all
this with the whole conversion, on random markup and on real sites.
"""

from itertools import repeat

from selectolax.lexbor import LexborNode

from htmlqs.readers.html.tables.cells import Cell, Row, is_all_bold
from htmlqs.readers.html.tags import BLOCKS, UNSEEN, lazy_pattern
from htmlqs.readers.html.text.flow import Flow
from htmlqs.readers.html.text.pieces import collapse
from htmlqs.urls import Resolver

_MAX_DEPTH = 100
_UNSEEN = ",".join(sorted(tag for tag in UNSEEN if tag[0] != "-"))
_INLINE = "a,b,strong,i,em,span,font,small,code,abbr,time"
_NOT_PLAIN = f"tr :not(td,{_INLINE}),:blank:not(td),[colspan],[rowspan],[scope],[role]"
#: What an element in a plain row may act as. An `hr` is a part of the page that is passed over.
_AS_TEXT = frozenset(("-weighted", "hr"))
# Colons make labels; and the walk treats separators, ellipses and permalink marks specially.
_SPECIAL = lazy_pattern(r"[:：|·•…¶#§🔗]|\.\.\.")
_SURELY_VALID = lazy_pattern(r"/\w|(?:https?:)?//[a-z]+(?:\.[a-z]+)+/").match


def pass_over_the_rest(flow: Flow, root: LexborNode, tables: list[LexborNode]) -> None:
    """Make the walk skip all but the tables, the lines just before them and figures' captions."""
    wanted = {table.mem_id for table in tables}
    around: set[int] = set()
    for table in tables:
        node = table.parent
        while node is not None and node.mem_id not in around:
            around.add(node.mem_id)
            node = node.parent
    _prune(flow, root, wanted, around, 0, 0)


def _prune(
    flow: Flow, parent: LexborNode, tables: set[int], around: set[int], lines: int, depth: int
) -> int:
    """Goes backwards. `lines` is how many are still to be kept for the table after them."""
    for node in reversed([*parent.iter()]):
        address = node.mem_id
        if address in tables or (address in around and depth > _MAX_DEPTH):
            lines = max(lines, 1)
        elif address in around:  # A block's last line is a caption only if it has no other.
            lines = _prune(flow, node, tables, around, 2 * bool(lines), depth + 1)
        elif lines:
            lines -= _has_a_line(node)
        elif node.tag != "figcaption":
            flow.acting[address] = "hr"
    return lines


def _has_a_line(node: LexborNode) -> bool:
    """True for a block that surely has words. A caption would be among them, or after them."""
    if node.tag not in BLOCKS or node.tag in ("figcaption", "summary", "legend"):
        return False
    return node.css_first(_UNSEEN) is None and any(map(str.isalnum, node.text()))


class LazyResolver(Resolver):
    """Leaves most references as they are. An export only needs to know that they are valid."""

    def resolve(self, reference: str) -> str | None:
        return reference if _SURELY_VALID(reference) else super().resolve(reference)


class PlainRows:
    """Reads the rows that have no more than text in them."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._tree: object = None  # A very large table comes in slices, each in a tree of its own.
        self._any_acting = False
        self._group = 0
        self._others: set[int] = set()

    def _survey(self, group: LexborNode) -> None:
        """Note which rows of a `tbody` need the walk."""
        acting = self._flow.acting
        if group.parser is not self._tree:
            self._tree, self._any_acting = group.parser, not _AS_TEXT.issuperset(acting.values())
        odd = group.css(_NOT_PLAIN)
        if self._any_acting:
            odd += [n for n in group.css("tr *") if acting.get(n.mem_id, "hr") not in _AS_TEXT]
        self._group = group.mem_id
        self._others = others = {group.mem_id}
        for start in odd:
            node: LexborNode | None = start
            while node is not None and (address := node.mem_id) not in others:
                others.add(address)
                node = node.parent

    def read(self, tr: LexborNode) -> Row | None:
        """None if the row needs the walk. A bold one does, since it may hold headings."""
        group = tr.parent
        if group is not None and (group.mem_id != self._group or group.parser is not self._tree):
            self._survey(group)
        if tr.mem_id in self._others:
            return None
        texts = [cell.text() for cell in tr.iter()]
        line = "".join(texts)
        if _SPECIAL.search(line) or is_all_bold(self._flow, tr):
            return None
        is_tidy = "  " not in line and line.isprintable()
        return [*map(Cell, map(str.strip if is_tidy else collapse, texts), repeat(False))]
