"""Inline elements that change how their text joins the line."""

import re

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Link
from htmlqs.readers.html.text.flow import Flow
from htmlqs.readers.html.text.labels import split_label
from htmlqs.readers.html.text.pieces import Aside, line_of, line_text, raw_text

_ORDINAL = re.compile("st|nd|rd|th|e|er|re|ère|ème|o|º|ª", re.IGNORECASE)
_EXPONENT = re.compile(r"[-+−–(]?\w")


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
        if _EXPONENT.match(text) and not _ORDINAL.fullmatch(text):
            if isinstance(own[0], str):
                pieces[start] = "^" + own[0].lstrip()
            else:
                pieces.insert(start, "^")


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
    """A box on the line, such as a button, whose words never run into its neighbours'."""
    if flow.pieces:
        flow.pieces.append(" ")
    flow.walk(node.first_child, depth)
    if flow.pieces:
        flow.pieces.append(" ")
