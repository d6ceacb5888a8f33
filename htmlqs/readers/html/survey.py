"""One look over a page's tree before the walk, which leaves the tree as a reader sees it.

It takes out what is hidden, and notes which elements act as another tag because of their role or
style: `<div role=heading>` is read as an `h2`, and `<span style="display: block">` as a `div`.
"""

from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from htmlqs.readers.html.style.cascade import STYLING, Cascade
from htmlqs.readers.html.style.hiding import Hiding
from htmlqs.readers.html.style.kept import Sheets
from htmlqs.readers.html.style.layout import Styles
from htmlqs.readers.html.tables.lined_up import embolden_headings, headers_in, lined_up_tables
from htmlqs.readers.html.tags import (
    HEADINGS,
    Attributes,
    ancestor,
    inside,
    is_navigation,
    lazy_pattern,
    letters,
)
from htmlqs.readers.html.text.pieces import collapse
from htmlqs.urls import Resolver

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
#: The ids that pages used for these before HTML had the tags.
_LANDMARK_IDS = {"footer": "footer", **dict.fromkeys(("nav", "navigation", "pagination"), "nav")}
_INLINE_ROLES = {"tooltip": "-tooltip", "button": "button"}
_SYMBOLS = lazy_pattern("[←-⇿■-➿⬀-⯿\ue000-\uf8ff\ufe0f\U0001f000-\U0001faff]{1,10}")
_ICONS = ("svg", "i", "span", "div")
SURVEYED = (
    "[hidden],[role],[lang],[aria-label]:is(svg,i,span),[title]:is(i,span):empty,"
    "[aria-hidden]:is(i,span):not(:empty),[rel]:is(a[rel~=next],a[rel~=prev]),"
    f"[id]:is(#{',#'.join(_LANDMARK_IDS)}),title,base,meta,datalist,button,{STYLING}"
)
_NOTABLE = frozenset(("hidden", "role", "aria-label", "lang", "title", "aria-hidden", "rel", "id"))
# These fonts draw a word as an icon: `<i class=material-icons>phone</i>`.
_ICON_FONTS = (".material-icons", ".material-symbols")
_GRIDS = ("table", "grid", "treegrid")


class Elements(NamedTuple):
    """Those that `SURVEYED` selects, and those that have a class."""

    surveyed: list[LexborNode]
    with_class: list[LexborNode]


class Survey(NamedTuple):
    """What a page says of itself, and what the walk would not learn from an element's tag."""

    title: str
    lang: str
    urls: Resolver
    metas: list[Attributes]
    styles: Styles
    #: By address: the tag that an element is read as, and the name of each icon.
    acting: dict[int, str]
    icons: dict[int, str]
    #: The elements that role or style calls tables, and those that have a `lang`.
    grids: list[LexborNode]
    with_lang: list[LexborNode]


def survey(
    tree: LexborHTMLParser,
    url: str,
    folder: str | None,
    sheets: Sheets,
    charset: str,
    only: Elements | None = None,
) -> Survey:
    """`folder` is where links from `/` start, and `sheets` are those that the page links to.

    With `only`, no other elements are looked at, so the rest of the page must not be read.
    """
    root = tree.root
    assert root is not None
    only = only or Elements(root.css(SURVEYED), root.css("[class]"))
    base = None
    titles, metas, grids, with_lang, hidden, unread = [], [], [], [], [], []
    sources, styled = [], []
    acting: dict[int, str] = {}
    icons: dict[int, str] = {}
    for node in only.surveyed:
        tag, attributes = node.tag, node.attributes
        if tag == "style" or tag == "link":
            sources.append(node)
            continue
        if "style" in attributes:
            styled.append((node, attributes["style"]))
            if _NOTABLE.isdisjoint(attributes) and tag != "button":
                continue
        if "lang" in attributes:
            with_lang.append(node)
        if tag == "meta":
            metas.append(attributes)
        elif tag == "title":
            titles.append(node)
            if (drawing := ancestor(node, ("svg",))) is not None:
                _note_icon(drawing, node.text(), icons)
        elif tag == "base":
            base = attributes.get("href") if base is None else base
        elif tag == "datalist" or (tag == "button" and _submits(node, attributes)):
            unread.append(node)
        else:
            if "hidden" in attributes and attributes["hidden"] != "until-found":
                hidden.append(node)
            role = (attributes.get("role") or "").strip().lower()
            if role in _GRIDS:
                grids.append(node)
            elif role and (other := _acts_as(tag, role, attributes)):
                acting[node.mem_id] = other
            elif tag == "div" and (landmark := _LANDMARK_IDS.get(attributes.get("id") or "")):
                acting[node.mem_id] = landmark
            elif role in ("checkbox", "switch") and _is_ticked_in_cell(node, attributes):
                _note_icon(node, "on", icons)
            elif tag in _ICONS and (name := _icon_name(node, attributes)):
                _note_icon(node, name, icons)
            elif attributes.get("aria-hidden") == "true" and _is_symbol(node):
                acting[node.mem_id] = "-minor"
            elif tag == "a" and (pager := _pager_around(node, attributes)):
                acting.setdefault(pager.mem_id, "nav")
    acting.update(dict.fromkeys(icons, "-icon"))
    urls = Resolver(url, folder, charset)
    if base and (base := urls.resolve(base)):
        urls = Resolver(base, folder, charset)
    cascade = Cascade(root, sources, styled, only.with_class, urls, sheets)
    headers = headers_in(cascade)
    embolden_headings(headers, cascade)
    lined_up = lined_up_tables(headers)
    Hiding(root, cascade).apply(hidden)
    for node in unread:
        node.decompose(recursive=False)
    for name, nodes in cascade.classes.items():
        if is_navigation(name):
            acting = {node.mem_id: "nav" for node in nodes if node.tag == "div"} | acting
        elif name.startswith(_ICON_FONTS):
            acting = {node.mem_id: "-minor" for node in nodes if node.tag in ("i", "span")} | acting
    styles = Styles(cascade.looks, acting)
    styles.apply(tree.create_node("br"))
    grids += styles.tables()
    for table, parts in lined_up:
        grids.append(table)
        styles.display |= parts
    title, lang = _title(titles), _language(root, metas)
    return Survey(title, lang, urls, metas, styles, acting, icons, grids, with_lang)


def title_and_language(root: LexborNode) -> tuple[str, str]:
    """As a survey has them, for a caller that reads nothing else."""
    first = root.css_first("title")
    titles = [first] if first and not inside(first, ("svg",)) else root.css("title")
    metas = [] if root.attrs.get("lang") else root.css("meta[http-equiv]")
    return _title(titles), _language(root, [node.attributes for node in metas])


def _title(titles: list[LexborNode]) -> str:
    return next((collapse(node.text()) for node in titles if not inside(node, ("svg",))), "")


def meta_contents(metas: list[Attributes], attribute: str, names: tuple[str, ...]) -> list[str]:
    found = (meta for meta in metas if (meta.get(attribute) or "").lower() in names)
    return [meta.get("content") or "" for meta in found]


def _language(root: LexborNode, metas: list[Attributes]) -> str:
    own = root.attrs.get("lang") or root.attrs.get("xml:lang")
    return (own or "".join(meta_contents(metas, "http-equiv", ("content-language",))[:1])).strip()


def _submits(button: LexborNode, attributes: Attributes) -> bool:
    if (attributes.get("type") or "").lower() == "button":
        return False
    in_form = "form" in attributes or inside(button, ("form",))
    return in_form and not inside(button, (*HEADINGS, "th"))


def _acts_as(tag: str | None, role: str, attributes: Attributes) -> str | None:
    if tag not in ("div", "span", "section", "p"):
        return None
    if role == "heading":
        name = f"h{attributes.get('aria-level')}"
        return name if name in HEADINGS else "h2"
    return (_INLINE_ROLES.get(role) if tag == "span" else None) or _ROLES.get(role)


def _is_ticked_in_cell(node: LexborNode, attributes: Attributes) -> bool:
    """For a checkbox that a script draws. It reads as an `input` with no label would."""
    is_ticked = attributes.get("aria-checked") == "true" and not node.text(strip=True)
    return is_ticked and node.css_first("input,a,img") is None and inside(node, ("td",))


def _is_symbol(node: LexborNode) -> bool:
    """True for an arrow, a flag, stars or a letter of an icon font, but not for `°` or `®`."""
    signs = node.text(strip=True) if node.tag in ("i", "span") else ""
    return _SYMBOLS.fullmatch(signs) is not None and node.css_first("a,img") is None


def _pager_around(link: LexborNode, attributes: Attributes) -> LexborNode | None:
    """The block that has nothing but links to the next and the previous page."""
    block = link.parent
    if attributes.get("rel") not in ("next", "prev") or not block or block.tag not in ("p", "div"):
        return None
    others = (n for n in block.iter(include_text=True) if n.tag != "a")
    return None if any(letters(other.text()) for other in others) else block


def _icon_name(node: LexborNode, attributes: Attributes) -> str | None:
    """What a screen reader calls an element that shows a drawing or signs, and no words."""
    name = attributes.get("aria-label") or attributes.get("title")
    role = attributes.get("role")
    if not name or role not in (None, "img") or (node.tag == "div" and not role):
        return None
    if node.parent is not None and node.parent.tag in ("a", "button"):
        return None
    if node.first_child is None or (node.tag == "svg" and node.css_first("text,a") is None):
        return name
    if not (role or "aria-label" in attributes) or any(map(str.isalnum, node.text())):
        return None
    return name if node.css_first("a,img,input,select,textarea,iframe,area") is None else None


def _note_icon(node: LexborNode, name: str, icons: dict[int, str]) -> None:
    """An icon in a link or a button is only part of that, and a drawing with text is read."""
    if node.attrs.get("aria-hidden") == "true" or inside(node, ("a", "button")):
        return
    if node.tag != "svg" or node.css_first("text,a,foreignObject") is None:
        icons.setdefault(node.mem_id, collapse(name))
