"""A page's Prolog text, with a directory of where its attributes and links stand in it.

Most queries name a few labels. The directory lets just those parts be cut out of the stored text,
without parsing it, so Prolog never loads the rest.
"""

import marshal
import re
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from htmlqs.facts.sieve import coarse
from htmlqs.facts.terms import Marks, Pieces, Spelling, pieces_of, settled
from htmlqs.facts.view import View
from htmlqs.model.objects import Attribute, Link, List, Object, text_of

#: Stored facts of another version are made again from the page's bytes.
FACTS_VERSION = 4
_LONGEST = 20_000  # A list of more members is written in batches.
_BATCH = 2_000


class _Directory(NamedTuple):
    """Coarse keys, one a line; then where their objects start, end (plus one), and their depths."""

    keys: str
    places: bytes

    def find(self, wanted: frozenset[str]) -> Iterator[tuple[int, int, int]]:
        places = array("I", self.places if wanted else b"")
        count = len(places) // 3
        for key in wanted:
            line = at = 0
            while 0 <= (found := self.keys.find(key, at)) < len(self.keys):
                line += self.keys.count("\n", at, found)
                yield places[line], places[count + line] - 1, places[2 * count + line]
                at = self.keys.index("\n", found) + 1
                line += 1


_NONE = _Directory("", b"")


def _directory(marks: Marks, offsets: "array[int]") -> _Directory:
    keys = [coarse(name if type(name) is str else _all_text(name)) for name in marks[::4]]
    places = [offsets[piece] for piece in marks[1::4] + marks[2::4]] + marks[3::4]
    return _Directory("\n".join([*keys, ""]), array("I", places).tobytes())


class PageFacts(NamedTuple):
    """A model as one Prolog term, and where its attributes and links stand in that text."""

    text: str
    attributes: _Directory
    links: _Directory

    @classmethod
    def of(cls, model: Object, lang: str = "") -> "PageFacts":
        """Pass the only reference to a large model, and it is freed before its text is joined."""
        parts = settled(model, lang, partial(_parts, model))
        del model
        whole = [cls.from_bytes(zlib.decompress(p)) if type(p) is bytes else p for p in parts]
        if len(whole) == 1:
            return whole[0]
        texts, attributes, links = zip(*whole, strict=True)
        return cls("".join(texts), _joined(attributes), _joined(links))

    def to_bytes(self) -> bytes:
        return marshal.dumps((self.text, *self.attributes, *self.links), 4)

    @classmethod
    def from_bytes(cls, data: bytes) -> "PageFacts":
        text, names, name_places, labels, label_places = marshal.loads(data)
        return cls(text, _Directory(names, name_places), _Directory(labels, label_places))

    def cut(self, view: View) -> str:
        """The Prolog text of as much of the page as the view can see, in the page's order."""
        if view.whole or not self.text.startswith("["):
            return self.text
        found = [*self.attributes.find(view.names), *self.links.find(view.labels)]
        found += [place for place in self.attributes.find(view.top_names) if place[2] == 1]
        parts = []
        done = 0
        for start, end, depth in sorted(found):
            if start >= done:
                part = self.text[start:end]
                parts.append(part if depth == 1 else f"deeper({part})")
                done = end
        return f"[{','.join(parts)}]"


def _parts(model: Object, text: Spelling, escaped: Callable[[list[str]], list[str]]) -> list[Any]:
    """A page's facts in order, in parts. Nearly every page is one part.

    The pieces of a very long list would take more room than its model. So its members are written
    in batches, which are kept packed. Each batch is a line of the text, for `batches_in` to find.
    """
    pieces = pieces_of([model], text, longest=_LONGEST)
    texts = escaped(pieces.texts)
    sizes = [*map(len, texts)]
    texts[0] = texts[0][1:]
    parts: list[Any] = []
    done = 0
    for index, members, depth in pieces.long:
        start = at = sum(sizes[:index])
        parts.append(PageFacts("".join(texts[done:index]) + "\n", _NONE, _NONE))
        at += 1
        for first in range(1, len(members), _BATCH):
            batch = pieces_of(members[first : first + _BATCH], text, ",", depth)
            written = escaped(batch.texts)
            part = PageFacts("".join(written) + "\n", *_directories(batch, map(len, written), at))
            parts.append(zlib.compress(part.to_bytes(), 1))
            at += len(part.text)
        sizes[index], done = at - start, index
    return [*parts, PageFacts("".join(texts[done:]), *_directories(pieces, sizes, 0))]


def _directories(pieces: Pieces, sizes: Iterable[int], start: int) -> tuple[_Directory, _Directory]:
    offsets = array("I", accumulate(sizes, initial=start))
    return _directory(pieces.attributes, offsets), _directory(pieces.links, offsets)


def _joined(directories: Sequence[_Directory]) -> _Directory:
    columns = [(each.places, len(each.places) // 3) for each in directories]
    places = (data[at * size : (at + 1) * size] for at in range(3) for data, size in columns)
    return _Directory("".join(each.keys for each in directories), b"".join(places))


def batches_in(text: str) -> tuple[str, list[list[tuple[int, int]]]]:
    """A text with the variables T0, T1… for the rest of its long lists, and where that rest is.

    Prolog needs several times the room of a term to read and assert it, and so takes it in batches.
    """
    edges = [found.end() for found in re.finditer("\n", text)]
    rest = [text[: edges[0]]]
    lists: list[list[tuple[int, int]]] = [[]]
    for start, end in pairwise([*edges, len(text)]):
        if text[start] == ",":
            lists[-1].append((start, end))
        else:
            rest += (f"|T{len(lists) - 1}", text[start:end])
            lists.append([])
    return "".join(rest), lists[:-1]


def _all_text(name: Object) -> str:
    """A name's text, and also the texts of its members, which a term can match one by one."""
    if type(name) is str:
        return name
    if isinstance(name, List):
        return (name.line or "") + "".join(map(_all_text, name.items))
    if isinstance(name, Attribute):
        return _all_text(name.name) + _all_text(name.value)
    return _all_text(name.label) if isinstance(name, Link) else text_of(name)
