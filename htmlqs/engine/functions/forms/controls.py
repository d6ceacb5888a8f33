"""A form as a browser holds it: with the hidden fields and the buttons that a model leaves out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborNode
from w3lib.encoding import resolve_encoding

from htmlqs.readers.html.elements.controls import (
    BUTTONS,
    TICKED,
    ancestors,
    attribute,
    is_disabled,
    selected,
    type_of,
    value_of,
)
from htmlqs.readers.html.source import parse
from htmlqs.urls import Resolver

#: A form that is not well nested still owns the controls up to its end tag, which a tree forgets.
_END = "<input type=hidden htmlqs-end>"
_END_TAG = re.compile(r"(?=</form[\s>])", re.IGNORECASE)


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
        around = {outer.tag: outer for outer in reversed(list(ancestors(node)))}
        owner = around.get("form", still_open)
        if "form" in node.attributes:
            owner = by_id.get(attribute(node, "form"))
        if owner is not None and "datalist" not in around:
            owned[owner.mem_id].append(node)
    return [_form(node, owned[node.mem_id], url, urls, charset) for node in nodes]


def _form(
    node: LexborNode, owned: list[LexborNode], url: str, urls: Resolver, charset: str
) -> Form:
    """It is sent as Enter sends it: by its first button that submits."""
    buttons = (each for each in owned if type_of(each) in ("submit", "image"))
    button = next((each for each in buttons if not is_disabled(each)), None)

    def setting(name: str) -> str:
        if button is not None and f"form{name}" in button.attributes:
            return attribute(button, f"form{name}").strip()
        return attribute(node, name).strip()

    controls: list[Control] = []
    for number, each in enumerate(owned):
        if button is not None and each.mem_id == button.mem_id:
            controls += _pressed(number, each)
        elif type_of(each) not in BUTTONS:
            controls += _controls(number, each)
    accepted = attribute(node, "accept-charset").replace(",", " ").split()
    charset = next(filter(resolve_encoding, accepted), charset)
    return Form(
        (urls.resolve(setting("action")) or "") if setting("action") else url,
        setting("method").lower(),
        setting("enctype").lower(),
        "UTF-8" if (resolve_encoding(charset) or "utf").startswith("utf") else charset,
        tuple(_one_radio_each(controls)),
    )


def _controls(number: int, node: LexborNode) -> list[Control]:
    kind, name, disabled = type_of(node), attribute(node, "name"), is_disabled(node)
    if kind == "select":
        kind = "multiple" if "multiple" in node.attributes else "menu"
        held = set() if disabled else {option.mem_id for option in selected(node)}
        options = [(option, is_disabled(option)) for option in node.css("option")]
        return [
            Control(number, kind, name, value_of(option), option.mem_id in held and not off, off)
            for option, off in options
        ]
    chosen = not disabled and (kind not in TICKED or "checked" in node.attributes)
    return [Control(number, kind, name, value_of(node).replace(_END, ""), chosen, disabled)]


def _pressed(number: int, button: LexborNode) -> list[Control]:
    name = attribute(button, "name")
    if type_of(button) == "image":
        names = [f"{name}.{axis}" if name else axis for axis in "xy"]
        return [Control(number, "submit", each, "0", True, False) for each in names]
    unlabelled = button.tag == "input" and "value" not in button.attributes
    value = "Submit" if unlabelled else attribute(button, "value")
    return [Control(number, "submit", name, value, True, False)]


def _one_radio_each(controls: list[Control]) -> Iterator[Control]:
    last = {each.name: each for each in controls if each.kind == "radio" and each.chosen}
    for each in controls:
        yield each._replace(chosen=last.get(each.name) is each) if each.kind == "radio" else each
