"""Inline elements that change how their text joins the line."""

import re
from typing import TYPE_CHECKING

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Link
from htmlqs.readers.html.text.labels import split_label
from htmlqs.readers.html.text.pieces import Aside, line_of, line_text, raw_text

if TYPE_CHECKING:
    from htmlqs.readers.html.walk import Walker

_ORDINAL = re.compile("st|nd|rd|th|e|er|re|ère|ème|o|º|ª", re.IGNORECASE)
_EXPONENT = re.compile(r"[-+−–(]?\w")


def _read_inline(walker: "Walker", node: LexborNode, depth: int) -> int | None:
    """Read an element's content. Gives where its pieces start, unless a line ended in it."""
    start, items = len(walker.pieces), len(walker.out)
    walker.walk(node.first_child, depth)
    whole = len(walker.out) == items and len(walker.pieces) > start and not walker.forms.waiting
    return start if whole else None


def superscript(walker: "Walker", node: LexborNode, depth: int) -> None:
    """A footnote's link stands beside the text; an exponent is kept apart from its number."""
    start = _read_inline(walker, node, depth)
    if start is None:
        return
    pieces = walker.pieces
    own = pieces[start:]
    notes = [piece for piece in own if not isinstance(piece, str)]
    words = "".join(piece for piece in own if isinstance(piece, str))
    if notes and all(type(n) is Link for n in notes) and not words.strip("[](), \n\t\xa0"):
        # Pieces keep their places, which the spans of emphasis refer to.
        pieces[start:] = [" " * p.isspace() if isinstance(p, str) else Aside(p) for p in own]
    elif "".join(map(raw_text, pieces[max(0, start - 3) : start]))[-1:].isdigit():
        text = line_text(own)
        if _EXPONENT.match(text) and not _ORDINAL.fullmatch(text):
            if isinstance(own[0], str):
                pieces[start] = "^" + own[0].lstrip()
            else:
                pieces.insert(start, "^")


def tooltip(walker: "Walker", node: LexborNode, depth: int) -> None:
    """A tooltip is beside the text. Where it starts with a label, the label is what it explains."""
    start = _read_inline(walker, node, depth)
    if start is None:
        return
    pieces = walker.pieces
    if start:
        kept, tip = pieces[:start], pieces[start:]
    elif split := split_label(pieces, walker.spans):
        kept, tip = [split[0], split[1]], split[2]
    else:
        return
    if (item := line_of(tip)) != "":
        pieces[:] = [*kept, Aside(item)]
        walker.spans[:] = [span for span in walker.spans if span[1] <= len(kept)]
        walker.rich = True


def set_apart(walker: "Walker", node: LexborNode, depth: int) -> None:
    """A box on the line, such as a button, whose words never run into its neighbours'."""
    if walker.pieces:
        walker.pieces.append(" ")
    walker.walk(node.first_child, depth)
    if walker.pieces:
        walker.pieces.append(" ")
