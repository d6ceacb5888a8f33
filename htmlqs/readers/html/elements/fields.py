"""One control, or one group of radio buttons or checkboxes, as an object of the model."""

from functools import lru_cache

from selectolax.lexbor import LexborNode

from htmlqs.model.objects import Attribute, List, Object, text_of
from htmlqs.readers.html.elements.controls import attribute, selected, type_of, value_of
from htmlqs.readers.html.tags import ancestor
from htmlqs.readers.html.text.pieces import collapse, visible

_MAX_SHOWN_OPTIONS = 1000


def supplied(name: str, value: Object) -> Attribute:
    return Attribute(name, value, None)


def _record(line: str, **fields: Object) -> List:
    """Named fields, of which a reader sees only `line`."""
    return List([Attribute(name, value, None) for name, value in fields.items()], line)


def bare(label: str) -> str:
    return label.rstrip(":： ")


class Control:
    """A control among the pieces of a line, whose label may be the text beside it."""

    __slots__ = ("cell", "label", "legend", "node", "owner", "spoken", "type")

    def __init__(self, node: LexborNode, label: str, legend: str, owner: int | None) -> None:
        self.node = node
        self.type = type_of(node)
        self.label = label or collapse(attribute(node, "aria-label"))
        self.spoken = self.label != label
        self.legend = legend
        self.owner = owner
        cell = ancestor(node, ("td", "th", "form"))
        #: The address of the table's cell that it is in, where it reads as its current value.
        self.cell = cell.mem_id if cell is not None and cell.tag != "form" else None


class Group:
    """The radio buttons or checkboxes of one name. In a cell it reads as those that are ticked."""

    def __init__(self, first: Control, label: str, before: str) -> None:
        self.cell = first.cell
        self._options = List([])
        self._before = before
        self._has_ticked = False
        name = attribute(first.node, "name")
        self.record = _record(before, Label=label, Name=name, Options=self._options)

    def add(self, control: Control) -> None:
        shown = line_with(control, "")
        self._options.items.append(
            _record(shown, Label=bare(control.label), Value=value_of(control.node))
        )
        line = self.record.line
        if control.cell == self.cell and (ticked := ticked_text(control)):
            first = f"{self._before} {shown}" if self._before else ticked
            line = f"{line}, {ticked}" if self._has_ticked else first
            self._has_ticked = True
        elif not self._has_ticked:
            line = f"{line} {shown}"
        if line and len(self._options) < _MAX_SHOWN_OPTIONS:
            self.record.line = line.strip()


def ticked_text(control: Control) -> str:
    """What a ticked box in a cell reads as: the label beside it, or else its value."""
    if not control.cell or "checked" not in control.node.attrs:
        return ""
    return line_with(control, "") or collapse(value_of(control.node))


def field_of(control: Control, label: str) -> Attribute:
    node = control.node
    name = attribute(node, "name")
    if control.type == "select":
        options = List([_option(option) for option in node.css("option")])
        line = line_with(control, _chosen(node) if control.cell else text_of(options))
        return supplied("Menu", _record(line, Label=bare(label), Name=name, Options=options))
    value = value_of(node) or attribute(node, "value")
    value = visible(value).strip() if node.tag == "textarea" else value
    line = line_with(
        control, collapse(value) if control.cell and control.type != "password" else ""
    )
    fields = _record(line, Label=bare(label), Name=name, Type=control.type, Value=value)
    return supplied("Text Field", fields)


def line_with(control: Control, shown: str) -> str:
    """What a reader sees of a control, which is not its `aria-label`."""
    return shown if control.spoken else f"{control.label} {shown}".strip()


def _chosen(menu: LexborNode) -> str:
    return ", ".join(text_of(_option(option)) for option in selected(menu))


def _option(node: LexborNode) -> List:
    return _choice(collapse(node.text()) or collapse(attribute(node, "label")), value_of(node))


@lru_cache(maxsize=2048)
def _choice(label: str, value: str) -> List:
    """A site has the same menus on every page, and its pages can share their options."""
    return _record(label, Label=label, Value=value)
