"""What a block of CSS declarations does to reading, as a few aspects with plain values.

>>> look_of("color: red; font: 700 12px Arial; position: absolute; left: -9999px")
({'weight': 'bold', 'place': 'offscreen'}, {})
"""

import re
from functools import lru_cache

from htmlqs.readers.html.tags import lazy_pattern

#: By aspect: `display`, `direction` (of a flex box), `float`, `visibility`, `place`, `weight`,
#: `line` (through the text) and `rise`. The empty value is the aspect's default.
Look = dict[str, str]

_DECLARATION = lazy_pattern(
    r";\s*(display|visibility|font(?:-weight)?|text-(?:decoration(?:-line)?|indent)|vertical-align"
    r"|flex-(?:direction|flow)|float|position|left|top|clip(?:-path)?)\s*:\s*([^;!]*)(!?)"
)
_DISPLAYS = {
    **{name: name for name in ("none", "inline", "flex", "inline-flex", "contents", "block")},
    **dict.fromkeys(("list-item", "flow-root", "-webkit-box"), "block"),
    **dict.fromkeys(("inline-block", "inline-grid"), "inline-block"),
    **dict.fromkeys(("initial", "unset"), "inline"),
    "grid": "grid",
    "inline-table": "table",
}
_BOLD = lazy_pattern(r"(?:^|\s)(?:bold|bolder|[6-9]\d\d|1000)(?:\s|$)")
_BOLD_VARIABLE = lazy_pattern(r"bold|\b[6-9]00\b")
_FAR = lazy_pattern(r"-(?:\d{4,}|[5-9]\d\d|\d{2,}r?em|\d{3,}(?:r?em|vw))")
_CLIPPED = lazy_pattern(r"rect\((?:\s*[01](?:px)?[\s,]*){4}\)|inset\((?:50|100)%\)")
_ONE_PIXEL = lazy_pattern(r"(?=.*;\s*width\s*:\s*1px)(?=.*;\s*height\s*:\s*1px).*overflow", re.S)


@lru_cache(maxsize=8192)
def look_of(declarations: str) -> tuple[Look, Look]:
    """The aspects that are set, and those that are set with `!important`."""
    text = ";" + declarations.lower()
    looks: tuple[Look, Look] = ({}, {})
    for name, value, important in _DECLARATION.findall(text):
        if name == "font-weight" and "var(" in value:  # The name says: `var(--weight-bold)`.
            value = "bold" if _BOLD_VARIABLE.search(value) else value
        if "var(" not in value and (found := _aspect(name, value.strip(), text)):
            look = looks[bool(important)]
            if look.get(found[0]) != "offscreen":
                look[found[0]] = found[1]
    return looks


def _aspect(name: str, value: str, block: str) -> tuple[str, str] | None:
    match name:
        case "display":
            shown = _DISPLAYS.get(value) or (value.startswith("table") and value)
            return (name, shown) if shown else None
        case "font" | "font-weight":
            inherits = value in ("inherit", "unset")
            return "weight", "bold" if _BOLD.search(value) else "" if inherits else "normal"
        case "text-decoration" | "text-decoration-line":
            return "line", "through" * ("line-through" in value)
        case "vertical-align":
            return "rise", value if value == "super" else "top" * value.endswith("top")
        case "visibility":
            return name, "hidden" if value in ("hidden", "collapse") else "visible"
        case "flex-direction" | "flex-flow":
            return "direction", "column" * ("column" in value)
        case "float":
            return name, value * (value in ("left", "right"))
    return _position(name, value, block)


def _position(name: str, value: str, block: str) -> tuple[str, str] | None:
    """The ways to keep text from the screen but not from a screen reader, and to undo them."""
    if _FAR.match(value) or _CLIPPED.match(value):
        return "place", "offscreen"
    if value == "absolute":
        return ("place", "offscreen") if "1px" in block and _ONE_PIXEL.match(block) else None
    if name == "top":
        return ("rise", "top") if value[:1] == "-" and "relative" in block else None
    return ("place", "") if value in ("static", "auto", "0") else None
