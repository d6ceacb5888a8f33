"""Inline elements that change how their text joins the line."""

import re

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Link
from htmlqs.readers.html.tags import CURRENCY, beside, inside, lazy_pattern
from htmlqs.readers.html.text.flow import Flow
from htmlqs.readers.html.text.labels import split_label
from htmlqs.readers.html.text.pieces import (
    Aside,
    Minor,
    Piece,
    collapse,
    line_of,
    line_text,
    raw_text,
)

_ORDINAL = lazy_pattern("st|nd|rd|th|e|er|re|ère|ème|o|º|ª", re.IGNORECASE)
_CODE = r"\b(?:USD|EUR|GBP|CHF|AUD|CAD|NZD|SEK|NOK|DKK|PLN|CZK|kr|zł|Kč|lei)\b"
_CENTS = lazy_pattern(rf"\s*({CURRENCY}?)(\d\d)(\s*{CURRENCY}?\s*)")
_AMOUNT = lazy_pattern(rf"((?:{CURRENCY}|{_CODE})\s*)?(\d+(?:[., \xa0]\d{{3}})*)\Z")
_SIGN_FIRST = lazy_pattern(rf"\s*(?:{CURRENCY}|{_CODE})")
_EXPONENT = lazy_pattern(r"[-+−–(]?\w")


def _read_inline(flow: Flow, node: LexborNode, depth: int) -> int | None:
    """Read an element's content. Gives where its pieces start, unless a line ended in it."""
    start, items = len(flow.pieces), len(flow.out)
    flow.walk(node.first_child, depth)
    whole = len(flow.out) == items and len(flow.pieces) > start and not flow.place_controls
    return start if whole else None


def superscript(flow: Flow, node: LexborNode, depth: int) -> None:
    """A footnote's link stands beside the text; an exponent is kept apart from its number."""
    start = _read_inline(flow, node, depth)
    if start is None:
        return
    pieces = flow.pieces
    own = pieces[start:]
    notes = [piece for piece in own if not isinstance(piece, str)]
    words = "".join(piece for piece in own if isinstance(piece, str))
    if notes and all(type(n) is Link for n in notes) and not words.strip("[](), \n\t\xa0"):
        # Pieces keep their places, which the spans of emphasis refer to.
        pieces[start:] = [" " * p.isspace() if isinstance(p, str) else Aside(p) for p in own]
    elif "".join(map(raw_text, pieces[max(0, start - 3) : start]))[-1:].isdigit():
        text = line_text(own)
        if _add_point(pieces, start, node):
            return
        if _EXPONENT.match(text) and not _ORDINAL.fullmatch(text):
            if isinstance(own[0], str):
                pieces[start] = "^" + own[0].lstrip()
            else:
                pieces.insert(start, "^")


def raised(flow: Flow, node: LexborNode, depth: int) -> None:
    """Text that style sets high on its line matters only as cents."""
    if (start := _read_inline(flow, node, depth)) is not None:
        _add_point(flow.pieces, start, node)


def _add_point(pieces: list[Piece], start: int, node: LexborNode) -> bool:
    """Two raised digits after an amount of money are its cents: `$34<sup>95</sup>` is $34.95."""
    cents = _CENTS.fullmatch(pieces[start]) if type(pieces[start]) is str else None
    if cents is None or line_text(pieces[start + 1 :]):
        return False
    amount = _AMOUNT.search("".join(map(raw_text, pieces[max(0, start - 6) : start]))[-40:])
    after = beside(node, "next")
    sign_after = (
        cents[1] or cents[3].strip() or (after is not None and _SIGN_FIRST.match(after.text()))
    )
    if amount is None or not (amount[1] or sign_after):
        return False
    point = "," if "." in amount[2] else "."
    pieces[start] = point + cents[2] + cents[1] + cents[3]
    return True


def minor(flow: Flow, node: LexborNode, depth: int) -> None:
    """Struck text or a ruby reading, which stands beside its line's words and not among them."""
    if (start := _read_inline(flow, node, depth)) is not None:
        _make_minor(flow, start)


def button(flow: Flow, node: LexborNode, depth: int) -> None:
    """A button stands beside a value or a heading. In the middle of a sentence it is a word."""
    before = "".join(map(raw_text, flow.pieces[-3:])).rstrip()
    if flow.pieces:
        flow.pieces.append(" ")
    start = _read_inline(flow, node, depth)
    after = node.next
    in_sentence = before[-1:].isalpha() and after is not None and (after.text_content or "").strip()
    opens_section = not before and "aria-expanded" in node.attrs
    if start is not None and not in_sentence and not opens_section:
        _make_minor(flow, start)
    if flow.pieces:
        flow.pieces.append(" ")


def _make_minor(flow: Flow, start: int) -> None:
    own = flow.pieces[start:]
    if (item := line_of(own)) != "":
        raw = "".join(map(raw_text, own))
        # Pieces keep their places, which the spans of emphasis refer to.
        flow.pieces[start:] = [Minor(item, " " * (raw != raw.strip())), *[""] * (len(own) - 1)]
        flow.rich = True


def icon(flow: Flow, names: dict[int, str], node: LexborNode, depth: int) -> None:
    """A drawing, or signs such as `★★★☆☆`, is its accessible name."""
    signs = "" if node.tag == "svg" else node.text()
    if name := names[node.mem_id]:
        is_picture = node.attrs.get("role") == "img" or not signs
        flow.add_piece(Minor(name, " " if is_picture else signs))
    elif signs:
        flow.pieces.append(signs)


def gauge(flow: Flow, node: LexborNode, depth: int) -> None:
    """In a cell, a `progress` or `meter` that has no text reads as its value."""
    value = collapse(node.attrs.get("value") or "")
    if value and not node.text(strip=True) and inside(node, ("td", "th")):
        flow.add_piece(Minor(value, " "))
    flow.walk(node.first_child, depth)


def tooltip(flow: Flow, node: LexborNode, depth: int) -> None:
    """A tooltip is beside the text. Where it starts with a label, the label is what it explains."""
    start = _read_inline(flow, node, depth)
    if start is None:
        return
    pieces = flow.pieces
    if start:
        kept, tip = pieces[:start], pieces[start:]
    elif split := split_label(pieces, flow.spans):
        kept, tip = [split[0], split[1]], split[2]
    else:
        return
    if (item := line_of(tip)) != "":
        pieces[:] = [*kept, Aside(item)]
        flow.spans[:] = [span for span in flow.spans if span[1] <= len(kept)]
        flow.rich = True


def set_apart(flow: Flow, node: LexborNode, depth: int) -> None:
    """A box on the line, such as a drawing's text, whose words never run into its neighbours'."""
    if flow.pieces:
        flow.pieces.append(" ")
    flow.walk(node.first_child, depth)
    if flow.pieces:
        flow.pieces.append(" ")
