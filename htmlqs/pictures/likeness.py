"""A perceptual hash with colour: a picture's brightness and hue, blurred to a small grid.

Rescaling and recompression change fine detail, of which the grid has none.
"""

import math

from htmlqs.pictures.boxes import Box
from htmlqs.pictures.decode import shrunk

#: Pictures that are at least this alike are taken for the same picture.
SAME = 0.9
_SIDE = 16
_CELLS = _SIDE * _SIDE

# How far two hashes of one picture may be apart, each in its own way. Levels run from 0 to 255.
#: Over all cells, in levels.
_OVERALL = 9.0
#: In the one cell that differs most, so that an emblem counts.
_LOCAL = 30.0
#: In the pattern of light and dark, as a share of its contrast, so that pale drawings count.
_PATTERN = 0.22
#: Contrast below this many levels is noise.
_FLAT = 4.0


def fingerprint(body: bytes, region: Box | None = None) -> bytes:
    """The grid's brightness, then its two planes of colour."""
    return b"".join(
        plane.tobytes() for plane in shrunk(body, region, _SIDE).convert("YCbCr").split()
    )


def likeness(one: bytes, other: bytes) -> float:
    """1 for equal hashes, `SAME` where one of the distances is at its limit, and on towards 0."""
    gaps = [a - b for a, b in zip(one, other, strict=True)]
    light, blue, red = gaps[:_CELLS], gaps[_CELLS : 2 * _CELLS], gaps[2 * _CELLS :]
    contrast = _spread(list(one[:_CELLS])) + _spread(list(other[:_CELLS]))
    distance = max(
        math.hypot(*gaps) / _SIDE / _OVERALL,
        max(map(math.hypot, light, blue, red)) / _LOCAL,
        _spread(light) / (contrast / 2 + _FLAT) / _PATTERN,
    )
    return round(1 / (1 + (1 / SAME - 1) * distance**2), 6)


def _spread(values: list[int]) -> float:
    """The standard deviation."""
    return math.dist(values, [sum(values) / _CELLS] * _CELLS) / _SIDE
