"""Text on its way out: UTF-8 whatever the locale, and nothing that a terminal would obey."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import BinaryIO

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f](?<!\r(?=\n))")
_BATCH = 2000


def harmless(text: str) -> str:
    """The text with each control character spelt out, but for tabs and line ends."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def write_text(pieces: Iterable[str], out: BinaryIO) -> None:
    """Write the pieces of a text, some thousands at a time."""
    terminal = out.isatty()
    rest = iter(pieces)
    while batch := list(islice(rest, _BATCH)):
        text = "".join(batch)
        out.write((harmless(text) if terminal else text).encode("utf-8", "backslashreplace"))
