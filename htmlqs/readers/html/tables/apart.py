"""Find the rows of a table whose headings are a table of their own.

Pages keep headings in view while the rows scroll by writing two tables, one above the other, with
the same columns. A reader sees one table.
"""

from selectolax.lexbor import LexborNode

from htmlqs.readers.html.tables.cells import Row
from htmlqs.readers.html.tags import UNSEEN

#: What may lie between the two tables, if it has no text.
_WRAPPERS = {"div", "span", "section", "header", "center", "p", "br", "td", "tr", "tbody"}
_MAX_STEPS = 40


def body_after(table: LexborNode, header: LexborNode, headings: Row) -> LexborNode | None:
    """The table straight after this one, if it has the header's columns and no other headings."""
    body = _next_table(table)
    row = None if body is None else body.css_first("tr")
    if body is None or row is None or body.css_first("caption") is not None:
        return None
    cells = [cell for cell in row.iter() if cell.tag in ("td", "th")]
    spans = (cell.attributes.get("colspan") or "" for cell in cells)
    width = sum(int(span) if span.isdecimal() and len(span) < 5 else 1 for span in spans)
    named = max(x for x, cell in enumerate(headings, 1) if cell.value != "")
    if not named <= width <= len(headings) or row.css_first("table") is not None:
        return None
    words = "".join(row.text().split())
    is_heading = (
        all(cell.tag == "th" for cell in cells) or getattr(row.parent, "tag", "") == "thead"
    )
    is_copy = words in "".join(header.text().split())  # Kept, with no height, to size the columns.
    return body if is_copy or not is_heading else None


def _next_table(node: LexborNode) -> LexborNode | None:
    """The table that comes next in the page, with nothing to read before it."""
    entering = False
    for _ in range(_MAX_STEPS):
        step = (node.first_child if entering else None) or node.next
        if step is None:
            if node.parent is None or not _is_wrapper(node.parent):
                return None
            node, entering = node.parent, False
            continue
        node, entering = step, _is_wrapper(step)
        if node.tag == "table":
            return node
        if not (entering or node.is_empty_text_node or node.tag in UNSEEN):
            return None
    return None


def _is_wrapper(node: LexborNode) -> bool:
    tag = node.tag or ""
    return tag in _WRAPPERS or "-" in tag[1:]
