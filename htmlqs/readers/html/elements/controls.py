"""What a form's control holds before anyone touches it, by the HTML standard's rules.

The model shows these values and `submit` sends them. They are not always the `value` attribute:
`<input type=range max=10>` holds 5, and a menu holds its first option if none is selected.
"""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

TICKED = ("checkbox", "radio")
BUTTONS = ("submit", "image", "reset", "button")
_ASCII_SPACE = " \t\r\n\f"
_NUMBER = r"-?([0-9]+|[0-9]*\.[0-9]+)([eE][+-]?[0-9]{1,3})?"
_TIME = r"\d\d:\d\d(:\d\d(\.\d{1,3})?)?"
#: For each type that holds a moment: its one notation, and how to make a whole moment of it.
_MOMENTS = {
    "date": (r"\d{4}-\d\d-\d\d", "{}"),
    "month": (r"\d{4}-\d\d", "{}-01"),
    "week": (r"\d{4}-W\d\d", "{}"),
    "time": (_TIME, "2000-01-01T{}"),
    "datetime-local": (rf"\d{{4}}-\d\d-\d\d[T ]{_TIME}", "{}"),
}


def attribute(node: LexborNode, name: str) -> str:
    return node.attrs.get(name) or ""


def type_of(node: LexborNode) -> str:
    """An input's or a button's type, or else the element's name."""
    if node.tag not in ("input", "button"):
        return node.tag or ""
    written = attribute(node, "type").lower()
    if node.tag == "button":
        return written if written in ("reset", "button") else "submit"
    return written or "text"


def value_of(node: LexborNode) -> str:
    """The value of an `input`, a `textarea` or an `option`."""
    kind = type_of(node)
    if kind == "textarea":
        return node.text()
    if "value" not in node.attrs:
        if kind == "option":
            return re.sub(f"[{_ASCII_SPACE}]+", " ", node.text()).strip(" ")
        if kind in TICKED:
            return "on"
    value = attribute(node, "value")
    if kind in ("option", "hidden", *TICKED, *BUTTONS):
        return value
    if kind == "range":
        return _on_the_scale(node)
    if kind == "color":
        return _colour(value)
    if kind in _MOMENTS:
        return _moment(kind, value)
    if kind == "file" or (kind == "number" and not re.fullmatch(_NUMBER, value)):
        return ""
    value = value.replace("\r", "").replace("\n", "")
    if kind == "email" and "multiple" in node.attrs:
        return ",".join(part.strip(_ASCII_SPACE) for part in value.split(","))
    return value.strip(_ASCII_SPACE) if kind in ("email", "url") else value


def selected(menu: LexborNode) -> list[LexborNode]:
    """The options that a `select` holds."""
    chosen = menu.css("option[selected]")
    if "multiple" in menu.attrs:
        return chosen
    if not chosen and attribute(menu, "size").strip() in ("", "0", "1"):
        return next(([option] for option in menu.css("option") if not is_disabled(option)), [])
    return chosen[-1:]


def is_disabled(node: LexborNode) -> bool:
    """By itself or with its group. What is in a `fieldset`'s legend stays usable."""
    group, inner = "optgroup" if node.tag == "option" else "fieldset", node
    for outer in ancestors(node):
        if outer.tag == group and "disabled" in outer.attrs and inner.tag != "legend":
            return True
        inner = outer
    return "disabled" in node.attrs


def ancestors(node: LexborNode) -> Iterator[LexborNode]:
    outer = node.parent
    while outer is not None:
        yield outer
        outer = outer.parent


def _on_the_scale(slider: LexborNode) -> str:
    """The step nearest to a slider's value, or to the middle of its scale."""
    from decimal import ROUND_FLOOR, Decimal

    def number(name: str, default: Decimal | int) -> Decimal:
        written = attribute(slider, name)
        return Decimal(written if re.fullmatch(_NUMBER, written) else default)

    least = number("min", 0)
    most = max(least, number("max", 100))
    value = min(max(number("value", (least + most) / 2), least), most)
    if attribute(slider, "step").lower() != "any":
        step = step if (step := number("step", 1)) > 0 else Decimal(1)
        base = number("min", number("value", 0))
        steps = ((value - base) / step + Decimal("0.5")).to_integral_value(ROUND_FLOOR)
        near = base + steps * step
        near += step * ((near < least) - (near > most))
        value = near if least <= near <= most else value
    return f"{value.normalize():f}"


def _colour(written: str) -> str:
    from tinycss2.color3 import parse_color

    colour = parse_color(written)
    channels = colour[:3] if isinstance(colour, tuple) else (0, 0, 0)
    return "#" + "".join(f"{round(min(max(each, 0), 1) * 255):02x}" for each in channels)


def _moment(kind: str, written: str) -> str:
    from datetime import datetime

    notation, whole = _MOMENTS[kind]
    try:
        datetime.fromisoformat(whole.format(written))
    except ValueError:
        return ""
    if not re.fullmatch(notation, written):
        return ""
    if kind == "datetime-local":  # It alone is sent in its shortest form.
        return re.sub(r"(?<=:\d\d):00(\.0+)?$", "", written.replace(" ", "T"))
    return written
