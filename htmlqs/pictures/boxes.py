"""Where one object stands in a picture, beside another."""

from collections.abc import Mapping
from typing import NamedTuple

from htmlqs.errors import UsageError


class Box(NamedTuple):
    """Pixels from the picture's top left corner."""

    left: float
    top: float
    right: float
    bottom: float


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
