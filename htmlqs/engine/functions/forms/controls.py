"""A form as a browser holds it: with the hidden fields and the buttons that a model leaves out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborNode
from w3lib.encoding import resolve_encoding

from htmlqs.readers.html.source import parse
from htmlqs.urls import Resolver

#: A form that is not well nested still owns the controls up to its end tag, which a tree forgets.
_END = "<input type=hidden htmlqs-end>"
_END_TAG = re.compile(r"(?=</form[\s>])", re.IGNORECASE)
_ASCII_SPACE = re.compile(r"[ \t\r\n\f]+")
TICKED = ("checkbox", "radio")


class Control(NamedTuple):
    """One name and value that a form may send. Each option of a menu is one."""

    #: The same for the options of one menu, and otherwise each control's own.
    number: int
    #: `menu`, `multiple`, `textarea`, or an input's type.
    kind: str
    name: str
    value: str
    #: Whether it is sent if the form is left as it is.
    chosen: bool
    disabled: bool


class Form(NamedTuple):
    action: str
    method: str
    enctype: str
    charset: str
    controls: tuple[Control, ...]

    @property
    def encoding(self) -> str:
        """Python's name for the charset."""
        return resolve_encoding(self.charset) or "utf-8"


def forms_in(html: str, url: str, urls: Resolver, charset: str) -> list[Form]:
    """Every form of a page, in order. `urls` resolves against the page's base."""
    tree = parse(_END_TAG.sub(_END, html))
    nodes = tree.css("form")
    owned: dict[int, list[LexborNode]] = {node.mem_id: [] for node in nodes}
    by_id = {node.id: node for node in reversed(nodes)}
    still_open = None
    for node in tree.css("form,input,select,textarea,button"):
        if node.tag == "form" or "htmlqs-end" in node.attributes:
            still_open = node if node.tag == "form" else None
            continue
        around = {outer.tag: outer for outer in reversed(list(_ancestors(node)))}
        owner = around.get("form", still_open)
        if "form" in node.attributes:
            owner = by_id.get(_attribute(node, "form"))
        if owner is not None and "datalist" not in around:
            owned[owner.mem_id].append(node)
    return [_form(node, owned[node.mem_id], url, urls, charset) for node in nodes]


def _form(
    node: LexborNode, owned: list[LexborNode], url: str, urls: Resolver, charset: str
) -> Form:
    """It is sent as Enter sends it: by its first button that submits."""
    buttons = (each for each in owned if _kind(each) in ("submit", "image"))
    button = next((each for each in buttons if not _is_disabled(each)), None)

    def setting(name: str) -> str:
        if button is not None and f"form{name}" in button.attributes:
            return _attribute(button, f"form{name}").strip()
        return _attribute(node, name).strip()

    controls: list[Control] = []
    for number, each in enumerate(owned):
        if button is not None and each.mem_id == button.mem_id:
            controls += _pressed(number, each)
        elif _kind(each) not in ("submit", "image", "reset", "button"):
            controls += _controls(number, each)
    accepted = _attribute(node, "accept-charset").replace(",", " ").split()
    charset = next(filter(resolve_encoding, accepted), charset)
    return Form(
        (urls.resolve(setting("action")) or "") if setting("action") else url,
        setting("method").lower(),
        setting("enctype").lower(),
        "UTF-8" if (resolve_encoding(charset) or "utf").startswith("utf") else charset,
        tuple(_one_radio_each(controls)),
    )


def _controls(number: int, node: LexborNode) -> list[Control]:
    kind, name, disabled = _kind(node), _attribute(node, "name"), _is_disabled(node)
    if node.tag == "select":
        return _options(number, node, name, disabled)
    value = _attribute(node, "value")
    if kind == "textarea":
        value = node.text().replace(_END, "")
    elif kind in TICKED and "value" not in node.attributes:
        value = "on"
    elif kind not in (*TICKED, "hidden"):
        value = "" if kind == "file" else re.sub("[\r\n]", "", value)
    chosen = kind not in TICKED or "checked" in node.attributes
    return [Control(number, kind, name, value, chosen and not disabled, disabled)]


def _options(number: int, node: LexborNode, name: str, disabled: bool) -> list[Control]:
    options = node.css("option")
    off = [_is_disabled(option) for option in options]
    kind = "multiple" if "multiple" in node.attributes else "menu"
    chosen = [place for place, option in enumerate(options) if "selected" in option.attributes]
    if kind == "menu":
        drops_down = _attribute(node, "size").strip() in ("", "0", "1")
        chosen = chosen[-1:] or [place for place, no in enumerate(off) if drops_down and not no][:1]
    sent = set() if disabled else {place for place in chosen if not off[place]}
    return [
        Control(number, kind, name, _option_value(option), place in sent, off[place])
        for place, option in enumerate(options)
    ]


def _option_value(option: LexborNode) -> str:
    if "value" in option.attributes:
        return _attribute(option, "value")
    return _ASCII_SPACE.sub(" ", option.text()).strip(" ")


def _pressed(number: int, button: LexborNode) -> list[Control]:
    name = _attribute(button, "name")
    if _kind(button) == "image":
        names = [f"{name}.{axis}" if name else axis for axis in "xy"]
        return [Control(number, "submit", each, "0", True, False) for each in names]
    unlabelled = button.tag == "input" and "value" not in button.attributes
    value = "Submit" if unlabelled else _attribute(button, "value")
    return [Control(number, "submit", name, value, True, False)]


def _one_radio_each(controls: list[Control]) -> Iterator[Control]:
    last = {each.name: each for each in controls if each.kind == "radio" and each.chosen}
    for each in controls:
        yield each._replace(chosen=last.get(each.name) is each) if each.kind == "radio" else each


def _kind(node: LexborNode) -> str:
    kind = _attribute(node, "type").lower()
    if node.tag == "button":
        return kind if kind in ("reset", "button") else "submit"
    return (kind or "text") if node.tag == "input" else node.tag or ""


def _is_disabled(node: LexborNode) -> bool:
    groups = ("optgroup",) if node.tag == "option" else ("fieldset",)
    around = (outer for outer in _ancestors(node) if outer.tag in groups)
    return any("disabled" in each.attributes for each in (node, *around))


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    outer = node.parent
    while outer is not None:
        yield outer
        outer = outer.parent


def _attribute(node: LexborNode, name: str) -> str:
    return (node.attributes.get(name) or "").replace(_END, "")
