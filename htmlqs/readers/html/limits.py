"""How large and how deep a page may be."""

import re
from collections import Counter

from htmlqs.errors import LimitError
from htmlqs.model.objects import Attribute, Link, List, Object
from htmlqs.readers.html.tags import SELF_ENDING, VOID

MAX_BYTES = 64 << 20
MAX_LEVELS = 20_000
MAX_SLOTS = 5_000_000
MAX_REPEATED = 200_000_000
MAX_MODEL_DEPTH = 100

# A start tag does not close the last of its kind across one of these.
_CONTAINERS = ("table", "ul", "ol", "dl", "object")
# The commonest of the tags that cannot pile up are passed over at once.
_TAG_NAME = re.compile(r"<(?!/?(?:t[dr]|li|[ap])[ >])(/?[a-zA-Z][^\s/<>]*)")
_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea|title|xmp)\b.*?(?:</\1|\Z)"
    r"|<(/?)([a-z][^\s/<>]*+)([^<>]*+)>",
    re.DOTALL | re.IGNORECASE,
)
_CHUNK = 1 << 15


def check_size(size: int, url: str) -> None:
    if size > MAX_BYTES:
        raise LimitError(f"{url}: the page is larger than the limit of {MAX_BYTES >> 20} MiB")


def check_slots(count: int) -> None:
    if count > MAX_SLOTS:
        raise LimitError(f"a table is larger than the limit of {MAX_SLOTS:,} grid slots")


def size_of(item: Object) -> int:
    """About how many characters an object has, with its addresses."""
    size, stack = 0, [item]
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            size += len(item) + 1
        elif isinstance(item, List):
            stack += (*item.items, item.line)
        elif isinstance(item, Attribute):
            stack += (item.name, item.value)
        elif isinstance(item, Link):
            stack += (item.label, item.url)
    return size


def check_repeated(characters: int) -> None:
    if characters > MAX_REPEATED:
        raise LimitError(
            "its headings, spanning cells and shared definitions repeat more than the limit of "
            f"{MAX_REPEATED:,} characters"
        )


def check_levels(html: str, url: str) -> None:
    """Refuse deep markup before it is parsed, since parsing is quadratic in the depth."""
    if html.count("<") > MAX_LEVELS and _may_be_deep(html) and _is_deep(html):
        raise LimitError(f"{url}: the markup is nested past the limit of {MAX_LEVELS:,} levels")


def _may_be_deep(html: str) -> bool:
    """Count start tags against end tags, a chunk at a time, without following the nesting."""
    unclosed: dict[str, int] = {}
    level = 0
    for start in range(0, len(html), _CHUNK):
        counts = Counter(_TAG_NAME.findall(html, start, start + _CHUNK))
        for name in {tag.lstrip("/") for tag in counts}:
            if name.lower() not in VOID and name.lower() not in SELF_ENDING:
                before = unclosed.get(name, 0)
                unclosed[name] = max(0, before + counts[name] - counts["/" + name])
                level += unclosed[name] - before
        if level > MAX_LEVELS // 4:
            return True
    return False


def _is_deep(html: str) -> bool:
    """Follow the nesting, roughly as a parser would."""
    stack: list[str] = []
    places: dict[str, list[int]] = {}

    def last(name: str) -> int:
        return found[-1] if (found := places.get(name)) else -1

    for token in _TOKEN.finditer(html):
        _, closing, name, rest = token.groups()
        if not name or (name := name.lower()) in VOID:
            continue
        place = last(name)
        if place >= 0 and (
            closing or (name in SELF_ENDING and place > max(map(last, _CONTAINERS)))
        ):
            while len(stack) > place:
                places[stack.pop()].pop()
        if not closing and not (rest.endswith("/") and max(last("svg"), last("math")) >= 0):
            places.setdefault(name, []).append(len(stack))
            stack.append(name)
            if len(stack) > MAX_LEVELS + 2:  # `html` and `body` are not the author's levels.
                return True
    return False


def clamp(item: Object, room: int = MAX_MODEL_DEPTH) -> None:
    """Flatten, in place, the lists that lie deeper than the model's limit."""
    if type(item) is Attribute:
        if type(item.name) is not str:
            clamp(item.name, room - 1)
        if type(item.value) is not str:
            clamp(item.value, room - 1)
    elif type(item) is List:
        if room <= 8:
            item.items = _leaves(item)
        else:
            for member in item.items:
                if type(member) is not str:
                    clamp(member, room - 1)
    elif isinstance(item, Link) and type(item.label) is not str:
        clamp(item.label, room - 1)


def _leaves(root: Object) -> list[Object]:
    leaves: list[Object] = []
    stack = [root]
    while stack:
        item = stack.pop()
        if isinstance(item, List):
            stack += reversed(item.items)
        elif isinstance(item, Attribute) and not isinstance(item.value, str | Link):
            stack += (item.value,) if item.joint is None else (item.value, item.name)
        else:
            leaves.append(item)
    return leaves
