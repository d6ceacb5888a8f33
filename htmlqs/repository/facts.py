"""A page's facts as they are stored: in blocks, so that a narrow view unpacks only a few.

The layout is a count of frames, where each ends, and the frames: the directory, then the text.
"""

import struct
from itertools import accumulate, pairwise
from typing import cast

from htmlqs.facts.page import PageFacts
from htmlqs.facts.view import View
from htmlqs.repository.records import pack, unpack

#: Characters in a block. Stored facts with another layout are made again.
BLOCK = 2**15


class DamagedFacts(Exception):
    """A frame failed its checksum."""


def pack_facts(facts: PageFacts) -> bytes:
    text = facts.text
    frames = [pack(facts._replace(text="").to_bytes())]
    frames += [pack(text[at : at + BLOCK].encode()) for at in range(0, len(text), BLOCK)]
    ends = accumulate(map(len, frames))
    return b"".join([struct.pack(f"<{len(frames) + 1}I", len(frames), *ends), *frames])


class PackedFacts:
    """Stands in for the text of the facts, as far as cutting a view needs one."""

    def __init__(self, packed: bytes) -> None:
        count = int.from_bytes(packed[:4], "little")
        start = 4 * count + 4
        if count < 2 or start > len(packed):
            raise DamagedFacts
        data = memoryview(packed)[start:]
        ends = struct.unpack_from(f"<{count}I", packed, 4)
        self._directory, *self._frames = [data[a:b] for a, b in pairwise((0, *ends))]
        self._blocks: dict[int, str] = {}

    def text(self) -> str:
        return "".join(map(self._block, range(len(self._frames))))

    def cut(self, view: View) -> str:
        if view.whole or not self.startswith("["):
            return self.text()
        directory = PageFacts.from_bytes(_unpacked(self._directory))
        return directory._replace(text=cast(str, self)).cut(view)

    def startswith(self, prefix: str) -> bool:
        return self._block(0).startswith(prefix)

    def __getitem__(self, part: "slice[int, int]") -> str:
        first, start = divmod(part.start, BLOCK)
        end = part.stop - first * BLOCK
        if end <= BLOCK:
            return self._block(first)[start:end]
        return "".join(map(self._block, range(first, (part.stop - 1) // BLOCK + 1)))[start:end]

    def _block(self, number: int) -> str:
        if number not in self._blocks:
            self._blocks[number] = _unpacked(self._frames[number]).decode()
        return self._blocks[number]


def _unpacked(frame: memoryview) -> bytes:
    if not (data := unpack(frame)):
        raise DamagedFacts
    return data
