"""Forms as the model shows them: each control with the label that a reader would give it."""

from functools import cached_property

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Attribute, Embed, List, Object, text_of
from htmlqs.readers.html.elements.blocks import add_captioned, read_caption
from htmlqs.readers.html.elements.controls import BUTTONS, attribute, type_of
from htmlqs.readers.html.elements.fields import (
    Control,
    Group,
    bare,
    field_of,
    line_with,
    supplied,
    ticked_text,
)
from htmlqs.readers.html.tags import BLOCKS, UNSEEN
from htmlqs.readers.html.text.flow import Flow
from htmlqs.readers.html.text.pieces import Piece, collapse, is_line, line_of
from htmlqs.urls import Resolver

_LEFT_OUT = frozenset(("hidden", *BUTTONS))
_GROUPS = {"radio": "Radio Buttons", "checkbox": "Checkboxes"}
_SUPPLIED_CONTROLS = ("Text Field", "Menu", *_GROUPS.values())
_CONTROLS = "input,select,textarea"
_MORE_THAN_WORDS = "a[href],img,iframe,table,h1,h2,h3,h4,h5,h6,label label"
_MAX_LABEL = 120
_MAX_LAYOUT = 8  # Levels of grouping around a control.


def _words(root: LexborNode) -> str:
    """The text of a `label` element, less that of its control."""
    texts = []
    stack = [root.first_child]
    while stack:
        if (node := stack.pop()) is not None:
            tag = node.tag
            stack.append(node.next)
            if (text := node.text_content) is not None:
                texts.append(text)
            elif tag in BLOCKS or tag in ("br", "input", "select", "textarea"):
                texts.append(" ")
            if tag not in UNSEEN and tag not in ("select", "textarea", "label"):
                stack.append(node.first_child)
    return collapse("".join(texts))


class Forms:
    """The forms of a page, and what their controls need to know of each other."""

    def __init__(self, flow: Flow, root: LexborNode, urls: Resolver) -> None:
        self._flow = flow
        self._urls = urls
        self._root = root
        self.found: dict[int, tuple[Attribute, List]] = {}  # By the address of the element.
        self.current: int | None = None
        self.around_table: int | None = None  # An empty `form` that the parser left in a table.
        self.legend = ""
        self._elsewhere: list[tuple[int, Object]] = []
        self._groups: dict[tuple[int | None, str, str], Group] = {}

    def form(self, node: LexborNode, depth: int) -> None:
        flow = self._flow
        members = List([])
        result = supplied("Form", members)
        self.found[node.mem_id] = result, members
        outer, self.current = self.current, node.mem_id
        flow.last_line = ""
        content = flow.close(flow.read(node, depth))
        members.items = [
            field for item in content for field in _fields_in(item, _MAX_LAYOUT) or (item,)
        ]
        self.current = outer
        in_table = node.parent is not None and node.parent.tag in ("table", "tbody", "tr")
        self.around_table = node.mem_id if in_table else None
        action = self._urls.resolve(attribute(node, "action")) or self._urls.base
        method = (attribute(node, "method")).strip().upper()
        members.items += (
            supplied("Action", Embed("", action)),
            supplied("Method", method if method in ("POST", "DIALOG") else "GET"),
        )
        flow.structures += 1
        flow.emphasised = None
        flow.out.append(result)

    def control(self, node: LexborNode, depth: int) -> None:
        flow = self._flow
        if type_of(node) not in _LEFT_OUT and not self._is_bullet(node):
            flow.add_piece(self._control(node))
            flow.place_controls = self._place
        elif flow.pieces and type_of(node) != "hidden":
            flow.pieces.append(" ")

    def label(self, node: LexborNode, depth: int) -> None:
        """A label's words are in its control. One that holds more is also read where it is."""
        if self.control_of(node) is None or node.css_first(_MORE_THAN_WORDS):
            self._flow.walk(node.first_child, depth)
            return
        for inner in node.css(_CONTROLS):
            self.control(inner, depth)

    def fieldset(self, node: LexborNode, depth: int) -> None:
        """The legend names the box, and the groups of choices in it."""
        outer, name = self.legend, read_caption(self._flow, node, depth)
        self.legend = text_of(name) or outer
        add_captioned(self._flow, node, depth, name)
        self.legend = outer

    @cached_property
    def _parts(self) -> list[LexborNode]:
        return self._root.css(f"form,label,{_CONTROLS}")

    @cached_property
    def _by_id(self) -> dict[str | None, LexborNode]:
        return {node.id: node for node in reversed(self._parts) if node.tag != "label"}

    @cached_property
    def _labels(self) -> dict[int, str]:
        texts: dict[int, dict[str, None]] = {}  # Pages repeat an id, and so a label.
        for node in self._parts:
            if node.tag == "label" and (control := self.control_of(node)) is not None:
                texts.setdefault(control.mem_id, {})[_words(node)] = None
        return {address: " ".join(words).strip() for address, words in texts.items()}

    def _is_bullet(self, node: LexborNode) -> bool:
        """True for a box to tick off an item: it sends nothing, and its label has no words."""
        if type_of(node) != "checkbox":
            return False
        in_form = self.current or self.around_table or "form" in node.attrs
        if in_form and "name" in node.attrs:
            return False
        label = self._labels.get(node.mem_id)
        return label is not None and not any(map(str.isalnum, label))

    def _named_by(self, node: LexborNode, reference: str) -> LexborNode | None:
        name = attribute(node, reference)
        return self._by_id.get(name) if name else None

    def control_of(self, label: LexborNode) -> LexborNode | None:
        target = self._named_by(label, "for")
        if target is None:
            target = label.css_first("input:not([type=hidden i]),select,textarea")
        labelled = target is not None and target.tag != "form" and type_of(target) not in _LEFT_OUT
        return target if labelled else None

    def _control(self, node: LexborNode) -> Control:
        label = self._labels.get(node.mem_id, "")
        form = self._named_by(node, "form")
        owner = form.mem_id if form is not None and form.tag == "form" else self.current
        return Control(node, label, self.legend, owner)

    def _place(self, pieces: list[Piece], last_line: str) -> list[Object]:
        """The items of a line that has controls. Text that labels a control moves into it."""
        controls = [piece for piece in pieces if type(piece) is Control]
        runs: list[list[Piece]] = [[]]
        for piece in pieces:
            if type(piece) is Control:
                runs.append([])
            else:
                runs[-1].append(piece)
        texts = [line_of(run) for run in runs]

        def take(index: int) -> str:
            text = texts[index]
            if type(text) is not str:
                return text_of(text)
            texts[index] = ""
            return text

        items: list[Object] = []
        for index, control in enumerate(controls):
            earlier = last_line if not index and len(last_line) <= _MAX_LABEL else ""
            item: Object
            if control.type in _GROUPS:
                control.label = control.label or take(index + 1)
                item = self._join_group(control, text_of(texts[index]), earlier)
                if type(item) is not Attribute:
                    items += (texts[index], item)
                    continue
                if not control.legend and type(texts[index]) is str:
                    texts[index] = ""
            else:
                placeholder = collapse(attribute(control.node, "placeholder"))
                if placeholder and not earlier.endswith(":"):
                    earlier = ""
                control.label = control.label or take(index)
                item = field_of(control, control.label or earlier or placeholder)
            items.append(texts[index])
            if control.owner is None and self.around_table is not None:
                self._elsewhere.append((self.around_table, item))
            if control.owner is None or control.owner == self.current:
                items.append(item)
            else:
                self._elsewhere.append((control.owner, item))
        return [item for item in (*items, texts[-1]) if item != ""]

    def _join_group(self, control: Control, before: str, earlier: str) -> Attribute | str:
        """Add a radio button or checkbox to its group. The first of a group gives its object.

        A later one gives a text: its value, if it is ticked in a cell that the group is not in.
        """
        name = attribute(control.node, "name")
        key = (control.owner, control.type, name)
        if name and (group := self._groups.get(key)):
            group.add(control)
            is_moved = control.owner is not None and line_with(
                control, ""
            )  # Into its form's group.
            return "" if control.cell == group.cell or is_moved else ticked_text(control)
        own = control.label if control.type == "checkbox" else ""
        label = control.legend or before or (earlier if earlier.endswith(":") else own or earlier)
        group = self._groups[key] = Group(control, bare(label), "" if control.legend else before)
        group.add(control)
        return supplied(_GROUPS[control.type], group.record)

    def finish(self) -> list[Attribute]:
        """The forms, each with the controls that belong to it from outside."""
        for owner, item in self._elsewhere:
            if owner in self.found:
                self.found[owner][1].items.insert(-2, item)
        self._elsewhere.clear()
        return [form for form, _ in self.found.values()]


def _is_control(item: Object) -> bool:
    return type(item) is Attribute and item.joint is None and item.name in _SUPPLIED_CONTROLS


def _fields_in(item: Object, room: int) -> list[Object] | None:
    """The members of a paragraph, box or table that only lays out controls, else None.

    Such a group has, beside each control, at most one line: its label or a hint. With more it is
    a card or a row of data, and stays together.
    """
    if _is_control(item):
        return [item]
    if not room:
        return None
    if type(item) is Attribute and item.joint and item.joint != " " and type(item.name) is str:
        fields = _fields_in(item.value, room - 1)
        return fields and [item.name + item.joint.rstrip(), *fields]
    if type(item) is not List or item.line is not None:
        return None
    members: list[Object] = []
    spare = 0
    for member in item.items:
        if fields := _fields_in(member, room - 1):
            members += fields
            spare += 1
        elif not is_line(member):
            return None
        elif member != "":
            members.append(member)
            spare -= 1
    return members if spare >= 0 and members else None
