"""Reads one link alone, for a query that sees only links with some label, such as `{*Next<$U>}`.

A "Next" link, even repeated at the foot of the page, needs nothing that is around it. Links that
differ do, since only their surroundings give their order. So does a label with a number or a date.
"""

import re
from collections.abc import Iterable

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import List
from htmlqs.readers.html.page import Page, Prepared
from htmlqs.readers.html.partial.areas import path_of
from htmlqs.readers.html.partial.occurrences import Place
from htmlqs.readers.html.tags import ancestor


def anchors_at(places: Iterable[Place]) -> list[LexborNode] | None:
    """The links that these places are in. None if any may be more than a plain link."""
    anchors = {}
    for node, phrase, _ in places:
        if not phrase.is_label or node.tag in ("area", "iframe", "frame"):
            return None
        anchor = node if node.tag == "a" else ancestor(node, ("a",))
        if anchor is not None:
            if ancestor(anchor, ("a",)) is not None:
                return None
            anchors[anchor.mem_id] = anchor
    return list(anchors.values())


def lone_link(prepared: Prepared, anchors: list[LexborNode]) -> Page | None:
    """A page with the title and the one link that may have such a label; None if that won't do."""
    anchors = [anchor for anchor in anchors if path_of(anchor)[-1].tag == "html"]  # Not hidden.
    walker = prepared.walker()
    links = dict.fromkeys(link for anchor in anchors for link in walker.links_of(anchor))
    page = prepared.page(walker, [List([*links])])
    walker.release()
    is_plain = all(type(link.label) is str and not re.search(r"\d", link.label) for link in links)
    return page if is_plain and len(links) < 2 else None
