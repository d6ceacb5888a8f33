"""Boxes in a picture: as parts of its address, and beside one another."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from htmlqs.errors import UsageError

#: A region, as the W3C's Media Fragments write it.
_REGION = re.compile(r"xywh=(?:pixel:)?([0-9]{1,9}),([0-9]{1,9}),([0-9]{1,9}),([0-9]{1,9})")


class Box(NamedTuple):
    """Pixels from the picture's top left corner."""

    left: float
    top: float
    right: float
    bottom: float


def region_of(address: str) -> Box | None:
    """The part of a picture that an address's fragment picks."""
    if not (found := _REGION.fullmatch(address.partition("#")[2])):
        return None
    left, top, width, height = map(int, found.groups())
    return Box(left, top, left + width, top + height)


def address_of(url: str, box: Box) -> str:
    return f"{url}#xywh={box.left},{box.top},{box.right - box.left},{box.bottom - box.top}"


def box_of(fields: Mapping[str, str]) -> Box:
    try:
        return Box(*(float(fields[side.title()]) for side in Box._fields))
    except (KeyError, ValueError):
        raise UsageError("placed compares two members of objects(image)") from None


def is_placed(first: Box, relation: str, second: Box) -> bool:
    """Boxes may overlap, so long as neither reaches the middle of the other."""
    match relation.strip().lower():
        case "left":
            return _before(first.left, first.right, second.left, second.right)
        case "above":
            return _before(first.top, first.bottom, second.top, second.bottom)
        case "right":
            return is_placed(second, "left", first)
        case "below":
            return is_placed(second, "above", first)
    raise UsageError(f"placed takes left, right, above or below, not {relation!r}")


def _before(start: float, end: float, other_start: float, other_end: float) -> bool:
    return (start + end) / 2 < other_start and end < (other_start + other_end) / 2
