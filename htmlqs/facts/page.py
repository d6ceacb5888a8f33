"""A page's Prolog text, with a directory that lets a view be cut from it without parsing."""

import marshal
from array import array
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from htmlqs.facts.sieve import coarse
from htmlqs.facts.terms import Marks, written
from htmlqs.facts.view import View
from htmlqs.model.objects import Attribute, Link, List, Object, text_of

#: Stored facts of another version are made again from the page's bytes.
FACTS_VERSION = 4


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
        pieces, attributes, links = written(model, lang)
        offsets = array("I", accumulate(map(len, pieces), initial=0))
        pieces[0] = pieces[0][1:]
        text = "".join(pieces)
        del pieces
        return cls(text, _directory(attributes, offsets), _directory(links, offsets))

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


def _all_text(name: Object) -> str:
    """A name's text, and also the texts of its members, which a term can match one by one."""
    if type(name) is str:
        return name
    if isinstance(name, List):
        return (name.line or "") + "".join(map(_all_text, name.items))
    if isinstance(name, Attribute):
        return _all_text(name.name) + _all_text(name.value)
    return _all_text(name.label) if isinstance(name, Link) else text_of(name)
