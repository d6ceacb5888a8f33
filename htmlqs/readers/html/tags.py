"""What each element means to a reader, and what a reader does not see."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborNode

TEXT, INLINE, BLOCK, SKIP, EMPHASIS, CODE, BREAK, OTHER = range(8)
Attributes = dict[str, str | None]


def _names(tags: str) -> frozenset[str]:
    return frozenset(tags.split())


HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCKS = _names(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset"
    " figcaption figure footer form frameset h1 h2 h3 h4 h5 h6 header hgroup hr html legend li"
    " listing main menu nav ol p plaintext pre search section summary table tbody td tfoot th thead"
    " tr ul xmp"
)
UNSEEN = _names(
    "-comment -doctype annotation annotation-xml base desc head link meta noembed noframes rp"
    " script style template title"
)
VOID = _names(
    "area base basefont bgsound br col embed frame hr image img input keygen link meta param"
    " source track wbr"
)
#: Elements that the next of their kind closes.
SELF_ENDING = _names(
    "a body button caption colgroup dd dt form h1 h2 h3 h4 h5 h6 head html li nobr optgroup option"
    " p rp rt select tbody td tfoot th thead tr"
)
LISTS = _names("ul ol menu dir")
LISTINGS = _names("pre listing xmp plaintext")
LANDMARKS = _names("nav aside footer main")
CONTROLS = _names("input select textarea")
BOXES = _names("button text option")
_HANDLED = _names(
    "a area article details dl fieldset figure form frameset iframe img label li sup table -tooltip"
).union(HEADINGS, LISTS, LISTINGS, LANDMARKS, CONTROLS, BOXES)
KINDS: dict[str | None, int] = {
    **dict.fromkeys(_names("span font small big u var cite abbr acronym time sub"), INLINE),
    **dict.fromkeys(BLOCKS, BLOCK),
    **dict.fromkeys(UNSEEN, SKIP),
    **dict.fromkeys(("b", "strong", "i", "em"), EMPHASIS),
    **dict.fromkeys(("code", "tt", "kbd", "samp"), CODE),
    **dict.fromkeys(_HANDLED, OTHER),
    "-text": TEXT,
    "br": BREAK,
    "hr": BREAK,
}

# Roles that make an element read like another.
_ROLES = {
    "article": "article",
    "complementary": "aside",
    "contentinfo": "footer",
    "main": "main",
    "navigation": "nav",
    "list": "ul",
    "listitem": "li",
    "row": "article",
    **dict.fromkeys(("cell", "gridcell", "columnheader", "rowheader"), "div"),
}
_SURVEYED = "[hidden],[role],[style*=display i],[style*=bold i],title,base,meta,datalist,button"
_NO_DISPLAY = re.compile(r"(?:^|;)\s*display\s*:\s*none\b", re.IGNORECASE)
_AS_BLOCK = re.compile(
    r"(?:^|;)\s*display\s*:\s*(?:block|flex|grid|list-item|table)", re.IGNORECASE
)
_BOLD = re.compile(r"font-weight\s*:\s*bold", re.IGNORECASE)


class Survey(NamedTuple):
    """What a page says of itself; and, by address, the elements that act as another tag and the
    table cells that are styled bold."""

    title: str
    base: str | None
    metas: list[dict[str, str | None]]
    acting: dict[int, str]
    bold: set[int]


def survey(root: LexborNode) -> Survey:
    """Unlink what is hidden from the tree, and note what the walk would not come by."""
    title = base = None
    metas = []
    acting: dict[int, str] = {}
    bold: set[int] = set()
    for node in root.css(_SURVEYED):
        tag, attributes = node.tag, node.attributes
        if tag == "meta":
            metas.append(attributes)
        elif tag == "title":
            if title is None and not inside(node, ("svg",)):
                title = node.text()
        elif tag == "base":
            base = attributes.get("href") if base is None else base
        elif _is_unseen(node, tag, attributes):
            node.decompose(recursive=False)
        elif tag in ("div", "span", "section", "p") and (other := _acts_as(tag, attributes)):
            acting[node.mem_id] = other
        elif tag in ("td", "tr") and _BOLD.search(attributes.get("style") or ""):
            bold.update(cell.mem_id for cell in (node.iter() if tag == "tr" else (node,)))
    return Survey(title or "", base, metas, acting, bold)


def _is_unseen(node: LexborNode, tag: str | None, attributes: dict[str, str | None]) -> bool:
    if tag in ("html", "body"):  # Hidden only until a script has run.
        return False
    if "hidden" in attributes and attributes["hidden"] != "until-found":
        return True
    if (style := attributes.get("style")) and _NO_DISPLAY.search(style):
        return True
    if tag == "button" and (attributes.get("type") or "").lower() != "button":
        in_form = "form" in attributes or inside(node, ("form",))
        return in_form and not inside(node, (*HEADINGS, "th"))
    return tag == "datalist"


def _acts_as(tag: str, attributes: dict[str, str | None]) -> str | None:
    role = (attributes.get("role") or "").strip().lower()
    if role == "heading":
        name = f"h{attributes.get('aria-level')}"
        return name if name in HEADINGS else "h2"
    if tag != "span" or role in _ROLES:
        return _ROLES.get(role)
    if role == "tooltip":
        return "-tooltip"
    style = attributes.get("style") or ""
    return "b" if _BOLD.search(style) else "div" if _AS_BLOCK.search(style) else None


def ancestor(node: LexborNode, tags: tuple[str, ...]) -> LexborNode | None:
    """The nearest element around this one that has one of these tags."""
    parent = node.parent
    while parent is not None and parent.tag not in tags:
        parent = parent.parent
    return parent


def inside(node: LexborNode, tags: tuple[str, ...]) -> bool:
    return ancestor(node, tags) is not None
