"""A parsed page, kept open for questions about its elements."""

import re
from collections.abc import Callable, Collection, Container, Iterable
from functools import cached_property
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from htmlqs.errors import UsageError
from htmlqs.facts.view import Phrase, View
from htmlqs.model.objects import List, Object
from htmlqs.readers.html.landmarks import main_content
from htmlqs.readers.html.page import Page, Prepared, convert, converting
from htmlqs.readers.html.partial.areas import elements_near, outermost
from htmlqs.readers.html.partial.around import part_of
from htmlqs.readers.html.partial.holders import Holders
from htmlqs.readers.html.source import in_utf8, parse_with_lexbor
from htmlqs.readers.html.style.cascade import select
from htmlqs.readers.html.style.kept import Sheets
from htmlqs.readers.html.survey import title_and_language
from htmlqs.readers.html.tables.export import header_rows
from htmlqs.readers.html.tags import BLOCKS, HEADINGS, UNSEEN, ancestor
from htmlqs.readers.html.text.pieces import collapse
from htmlqs.readers.html.text.sections import Heading, section_of, value_of

#: At the end of a selector, this leaves out what is hidden, and what is struck if others are not.
VISIBLE = ":visible"
_NAMING = {*HEADINGS, "dt"}
_CODE = ("title", "script", "style")
_TEXTS = {*HEADINGS, "p", "div", "li", "dt", "dd", "span", "b", "strong", "i", "em", "time"}
#: What these read as can depend on markup that is far from them.
_FAR = "table,tr,td,th,form,input,select,textarea,label,[role]"
_MOST_AREAS = 200
_ROLES = frozenset(("role", "aria-label", "title"))


class Document:
    """An element's id is its place among the page's elements, so it is the same in every run."""

    def __init__(
        self,
        source: bytes | str,
        url: str,
        *,
        content_type: str | None = None,
        root: str | None = None,
        sheets: Sheets | None = None,
    ) -> None:
        self.url = url
        self.notes: list[str] = []
        self.root = root
        self._sheets = sheets
        self._html, self._charset = in_utf8(source, url, content_type)
        self._rows: dict[int, Object] = {}
        self._tables_read: set[int] = set()
        self._objects: dict[int, Object] = {}
        self._is_settled = False
        #: Whether a survey has changed the tree that was as written.
        self._is_changed = False

    def settle(self, wanted: Iterable[int] = ()) -> None:
        """Promise to ask no more about the page as it was written, which saves a second parse.

        The `wanted` elements are converted now, so that style is worked out for them alone.
        """
        self._is_settled = True
        nodes = {n: self.elements[n] for n in wanted if n not in self._objects}
        if not nodes or "_seen" in self.__dict__:
            return
        self._objects |= {n: text for n, node in nodes.items() if (text := self._bare_text(node))}
        nodes = {number: node for number, node in nodes.items() if number not in self._objects}
        if 0 < len(nodes) <= _MOST_AREAS and not any(n.css_first(_FAR) for n in nodes.values()):
            prepared = self._prepare(outermost([*nodes.values()]))
            self._objects |= {n: self._convert(node, prepared) for n, node in nodes.items()}

    def _prepare(self, areas: list[LexborNode] | None) -> Prepared:
        """A survey of some areas of the tree as written, which then serves nothing else."""
        if areas is None:
            return self._seen[0]
        tree, self._is_changed = self._tree, True
        assert tree.root is not None
        with converting(self.url):
            only = elements_near(tree.root, areas)
            return Prepared(tree, self.url, self.root, self._sheets, self._charset, only)

    @cached_property
    def _tree(self) -> LexborHTMLParser:
        """The page as it was written: selectors see what is hidden."""
        return parse_with_lexbor(self._html)

    @cached_property
    def elements(self) -> list[LexborNode]:
        return self._tree.css("*")

    @cached_property
    def _ids(self) -> dict[int, int]:
        return {node.mem_id: number for number, node in enumerate(self.elements)}

    @cached_property
    def _seen(self) -> tuple[Prepared, list[LexborNode]]:
        """The same elements, in a tree that is as a reader sees it."""
        if self._is_settled and not self._is_changed:  # Only elements found before are asked for.
            tree, elements = self._tree, self.__dict__.get("elements", [])
            self._is_changed = True
        else:
            tree = parse_with_lexbor(self._html)
            elements = tree.css("*")
        with converting(self.url):
            return Prepared(tree, self.url, self.root, self._sheets, self._charset), elements

    def page(self, skim: bool) -> Page:
        """The whole model; or with `skim`, at least the title and the links."""
        prepared = self._seen[0]
        with converting(self.url):
            return prepared.skimmed() if skim else prepared.whole()

    def part(self, view: View) -> Page | None:
        """A model with all that a view can see. None if only the whole one is sure to have that."""
        is_whole = "_seen" in self.__dict__ or (self._is_changed and view.phrases)
        root = self._seen[0].root if is_whole else self._tree.root
        assert root is not None and self._is_settled
        with converting(self.url):
            return part_of(root, view, (lambda _: self._seen[0]) if is_whole else self._prepare)

    @cached_property
    def lang(self) -> str:
        assert self._tree.root is not None
        return title_and_language(self._tree.root)[1]

    def number(self, node: LexborNode) -> int:
        """The id of one of `elements`."""
        return self._ids[node.mem_id]

    def find(self, css: str, within: int | None = None) -> list[int]:
        """The ids of the elements that match, in the page or below `within`."""
        if css.endswith(VISIBLE):
            stem = css.removesuffix(VISIBLE)
            matches = self.find(stem + "*" * (stem[-1:] in " >+~"), within)
            shown = [number for number in matches if not self.hidden(number)]
            return [number for number in shown if not self._is_struck(number)] or shown
        selector = css.replace(":contains(", ":lexbor-contains(")
        top = self.elements[within] if within else self._tree.root
        assert top is not None
        try:
            found = select(top, selector)
        except (SelectolaxError, ValueError):
            raise UsageError(f"{css!r} is not a valid CSS selector") from None
        return sorted({*map(self.number, found)} - {within})

    def object(self, number: int) -> Object:
        """An element, converted on its own."""
        if number not in self._objects:
            self._objects[number] = self._convert(self._seen[1][number])
        return self._objects[number]

    def holding(self, numbers: Iterable[int], phrases: Collection[Phrase]) -> list[int]:
        """Those of some elements whose objects may have a name with one of the phrases."""
        prepared, elements = self._seen
        holders, found = Holders(prepared.root, phrases), []
        for number in numbers:
            node = elements[number]
            if node.tag == "tr" and (table := ancestor(node, ("table",))) is not None:
                if table in holders:  # Its headings may name the row's cells.
                    self._row(node)
                elif node.mem_id not in self._rows:
                    continue
            if node.mem_id in self._rows or node in holders:
                found.append(number)
        return found

    def _bare_text(self, node: LexborNode) -> str | None:
        """The words of an element that has nothing else, which no style can change.

        Working out a page's style takes longer than parsing it, and is often not needed.
        """
        child = node.first_child
        if node.tag in _CODE:
            return collapse(node.text())
        if node.tag not in _TEXTS or child is None or child.next is not None:
            return None
        text = child.text_content or ""
        is_named = not _ROLES.isdisjoint(node.attributes)
        in_language = re.search(r"\d[.,/-]", text) and self._has_inner_language
        return None if is_named or in_language or ":" in text or "：" in text else collapse(text)

    @cached_property
    def _has_inner_language(self) -> bool:
        return self._tree.css_first("html [lang]") is not None

    def hidden(self, number: int) -> bool:
        """True if a reader never sees this element, or one around it."""
        prepared, elements = self._seen
        node = elements[number]
        while node.parent is not None and node.tag not in UNSEEN and node.tag != "html":
            node = node.parent
        return node.mem_id != prepared.root.mem_id

    def _is_struck(self, number: int) -> bool:
        """True if all of an element's text has a line through it."""
        prepared, elements = self._seen
        nodes = elements[number].traverse(include_text=True)
        texts = (node for node in nodes if (node.text_content or "").strip())
        struck = map(prepared.survey.styles.is_struck, texts)
        return next(struck, False) and all(struck)

    def select(self, css: str, within: int | None = None) -> list[tuple[int, Object]]:
        """The id and the object of each element that `find` gives."""
        return [(number, self.object(number)) for number in self.find(css, within)]

    def attribute(self, element_id: int, name: str) -> str | None:
        """An attribute's value as the page wrote it, or None if the element lacks it."""
        attributes = self.elements[element_id].attributes
        key = name if name in attributes else name.lower()
        return (attributes[key] or "") if key in attributes else None

    def _convert(self, node: LexborNode, prepared: Prepared | None = None) -> Object:
        if node.tag in _CODE:
            return collapse(node.text())
        if node.tag == "tr" and (row := self._row(node)) is not None:
            return row
        prepared = prepared or self._seen[0]
        walker = prepared.walker()
        with converting(self.url):
            content = prepared.content(walker, node)
        walker.release()
        return value_of(content)

    def _row(self, row: LexborNode) -> Object:
        """A row as its table has it, with its names. None if the table has no column headings."""
        table = ancestor(row, ("table",))
        if table is None:
            return None
        if table.mem_id not in self._tables_read:
            self._tables_read.add(table.mem_id)
            prepared = self._seen[0]
            walker = prepared.walker()
            walker.tables.rows = self._rows
            with converting(self.url):
                prepared.content(walker, table)
        return self._rows.get(row.mem_id)

    def headed(self, rows: str, element: int | None = None) -> List:
        """The data tables of the page or an element, with these rows as their column headings."""
        prepared, elements = self._seen
        walker = prepared.walker()
        walker.tables.header = header_rows(rows)
        with converting(self.url):
            prepared.content(walker, prepared.root if element is None else elements[element])
        return List([table.model for table in walker.tables.found if table])

    def main(self) -> List:
        """The page without its navigation, header, footer and sidebars."""
        prepared = self._seen[0]
        walker = prepared.walker()
        parts, left_out = main_content(prepared.root)
        walker.acting.update(dict.fromkeys((node.mem_id for node in left_out), "hr"))
        with converting(self.url):
            return section_of([item for part in parts for item in prepared.content(walker, part)])

    @cached_property
    def _anchors(self) -> dict[str | None, LexborNode]:
        root = self._seen[0].root
        anchors = {node.attrs.get("name"): node for node in reversed(root.css("a[name]"))}
        return anchors | {node.id: node for node in reversed(root.css("[id]"))}

    @cached_property
    def _targets(self) -> dict[int, Heading | Object]:
        """The section of each heading and the entry of each term, by the element's address."""
        prepared = self._seen[0]
        walker = prepared.walker()
        walker.targets = {}
        with converting(self.url):
            prepared.content(walker, prepared.root)
        return walker.targets

    def section(self, fragment: str) -> Object | None:
        """What a fragment points to: a heading's section, a term's entry, or an element."""
        fragment = fragment.removeprefix("#")
        node = self._anchors.get(fragment) or self._anchors.get(unquote(fragment))
        if node is None:
            whole = fragment.lower() in ("", "top")
            return self._convert(self._seen[0].root) if whole else None
        node = _meant_by(node)
        naming = node if node.tag in _NAMING else _only_heading(node)
        if naming is not None and (target := self._targets.get(naming.mem_id)) is not None:
            return target.section if isinstance(target, Heading) else target
        return self._convert(node)

    def data(self, wanted: Callable[[str, Container[str]], bool] | None = None) -> List:
        """What the page says to machines. A block that cannot be read adds to `notes`."""
        from htmlqs.readers.html.data.structured import structured_data

        found, self.notes = structured_data(self._tree, self.url, wanted)
        return found

    def comments(self) -> List:
        """What the markup in the page's comments would show."""
        from htmlqs.readers.html.data.comments import commented_markup

        base = self._seen[0].urls.base
        pages = (convert(html, base, root=self.root) for html in commented_markup(self._tree))
        return List([item for page in pages for item in page.model.items[1:]])


def _meant_by(node: LexborNode) -> LexborNode:
    """An anchor in a heading or term stands for it, and an empty one for what comes next."""
    block = node
    while block.tag not in BLOCKS and block.parent is not None:
        block = block.parent
    if block.tag in _NAMING:
        return block
    if node.text().strip() or node.css_first("img,input,select,textarea,iframe") is not None:
        return node
    while node.parent is not None:
        after = node.next
        while after is not None and (after.tag in UNSEEN or not after.text().strip()):
            after = after.next
        if after is not None:
            return after if after.tag in BLOCKS else after.parent or block
        if node.tag in ("td", "th", "li"):
            break
        node = node.parent
    return block


def _only_heading(node: LexborNode) -> LexborNode | None:
    """The heading that is all an element holds."""
    heading = node.css_first(",".join(HEADINGS))
    return heading if heading and collapse(heading.text()) == collapse(node.text()) else None
