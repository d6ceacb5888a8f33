"""How large and how deep a page and its model may be. docs/model.md lists these limits."""

from htmlqs.errors import LimitError
from htmlqs.model.objects import Attribute, Link, List, Object

MAX_BYTES = 64 << 20
MAX_LEVELS = 20_000
MAX_REOPENED = 500_000
MAX_SLOTS = 5_000_000
MAX_REPEATED = 200_000_000
MAX_MODEL_DEPTH = 100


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
