"""Boxes that line up as a table does, though neither tag, role nor `display` calls them one.

    <div><div class=head><div>Ship</div><div>Cars</div></div>
         <div class=row><div>Tern</div><div>40</div></div> …</div>

The sign is a first row whose class calls it a header, over rows with as many cells. Such boxes are
given the `display` of a table's parts, and are then read as any other CSS table is.
"""

from selectolax.lexbor import LexborNode

from htmlqs.readers.html.style.cascade import Cascade
from htmlqs.readers.html.tags import beside, elements_in, lazy_pattern
from htmlqs.readers.html.text.labels import reads_as_label
from htmlqs.readers.html.text.pieces import collapse

#: The `display` of a table's parts that stands for a row of column headings.
HEADING_ROW = "heading-row"
_HEADER = lazy_pattern(r"(?:[._-](?:t|col|table)?head|[a-z]Head)(?:er|ings?)?s?(?:[_-]*[rR]ow)?$")
_TABLE = lazy_pattern(r"(?i:table|thead)|(?<![a-z])row\b|Row\b")
_LONGEST_NAME = 40
_BOXES = ("div", "li", "ul", "header")


def headers_in(cascade: Cascade) -> list[LexborNode]:
    """The elements whose class calls them a header."""
    names = [name for name in cascade.classes if "ead" in name and _HEADER.search(name)]
    return [*{node.mem_id: node for name in names for node in cascade.classes[name]}.values()]


def embolden_headings(headers: list[LexborNode], cascade: Cascade) -> None:
    """A table's row or cell that is called a header stands out, if only by its colour."""
    for node in headers:
        cells = elements_in(node) if node.tag == "tr" else [node] * (node.tag == "td")
        is_in_row = cells and (beside(cells[0], "prev") or beside(cells[0], "next"))
        if is_in_row and all(map(_is_name, cells)):
            look = cascade.looks.get(node.mem_id, (node, {}))[1]
            cascade.looks[node.mem_id] = node, look | {"weight": "bold"}


def _is_name(cell: LexborNode) -> bool:
    return len(cell.text(strip=True)) <= _LONGEST_NAME and cell.css_first("table,div,p") is None


def lined_up_tables(headers: list[LexborNode]) -> list[tuple[LexborNode, dict[int, str]]]:
    """Each such table, with the `display` of its parts by their addresses."""
    tables = []
    for head in headers:
        if head.tag in _BOXES and head.parent is not None and (rows := _rows_under(head)):
            parts = {cell.mem_id: "table-cell" for row in rows for cell in elements_in(row)}
            parts |= {row.mem_id: "table-row" for row in rows}
            parts |= {rows[0].mem_id: HEADING_ROW, head.parent.mem_id: "table"}
            tables.append((head.parent, parts))
    return tables


def _rows_under(head: LexborNode) -> list[LexborNode] | None:
    """The row of headings and the others. Either may be in a wrapper, as in `thead` and `tbody`."""
    first = head
    if beside(head, "prev") is not None:
        return None
    if len(cells := elements_in(first)) == 1:
        cells = elements_in(first := cells[0])
    if len(cells) < 2 or head.parent is None or not _are_headings(first, cells):
        return None
    rows = elements_in(head.parent)[1:]
    if len(rows) == 1:
        rows = elements_in(rows[0])
    if len(rows) < 2:
        return None
    tags = [cell.tag for cell in cells]
    is_regular = all(
        row.tag in _BOXES and [cell.tag for cell in elements_in(row)] == tags for row in rows
    )
    # Two columns may as well be a card's title and badge, over its labels and values.
    classes = " ".join(node.attrs.get("class") or "" for node in (head.parent, head, first))
    return [first, *rows] if is_regular and (len(cells) > 2 or _TABLE.search(classes)) else None


def _are_headings(row: LexborNode, cells: list[LexborNode]) -> bool:
    """A card's header has a title and a date or a link. Column headings are all plain names."""
    if any(cell.tag != cells[0].tag or cell.tag not in ("div", "span", "li") for cell in cells):
        return False
    names = [name for cell in cells if (name := collapse(cell.text()))]
    return (
        len(names) > max(1, len(cells) - 2)
        and all(map(reads_as_label, names))
        and row.css_first("a,img,input,h1,h2,h3,h4,h5,h6") is None
        and not any(name.endswith(":") for name in names)
    )
