"""Which element of a page each value of its tree comes from.

The model does not record this. But both are in reading order, so where the tree has "£32" three
times and the page has it three times, the second of one is the second of the other. Each of the
remaining texts is then looked for between its neighbours that have been placed.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from htmlqs.assist.learn.data_files import Path
from htmlqs.model.objects import Attribute, List, Object, text_of
from htmlqs.readers.html.document import Document

_NO_TEXT = ("script", "style", "template")
#: A text is looked for within this many letters of the one before it.
_REACH = 3000


class Alignment(dict[Path, int]):
    """The number of an element, for each path that can be matched with one."""

    def __init__(self, model: Object, document: Document | None) -> None:
        if document is None:
            return
        page = _Letters(document)
        texts = [(path, "".join(text.split())) for path, text in texts_in(model)]
        anchors = page.anchors([text for _, text in texts])
        placed, position = sorted(anchors), 0
        for number, (path, text) in enumerate(texts):
            start = anchors.get(number)
            if start is None:
                at = bisect_right(placed, number)
                limit = anchors[placed[at]] if at < len(placed) else -1
                start = page.find(text, position, limit)
            if start is not None and text:
                position = start + len(text)
                self[path] = document.number(page.around(start, position))


class _Letters:
    """A page's text without its spaces, and the element that each piece of it stands in."""

    def __init__(self, document: Document) -> None:
        self._owners: list[LexborNode] = []
        self._starts = [0]
        self._pieces: list[str] = []
        for node in document.elements[0].traverse(include_text=True):
            owner = node.parent if node.tag == "-text" else None
            if owner and owner.tag not in _NO_TEXT and (piece := "".join(node.text().split())):
                self._owners.append(owner)
                self._pieces.append(piece)
                self._starts.append(self._starts[-1] + len(piece))
        self._letters, self._edges = "".join(self._pieces), set(self._starts)

    def anchors(self, texts: list[str]) -> dict[int, int]:
        """Where texts start, by their number, if the page has them alone and just as often."""
        numbers, starts = defaultdict(list), defaultdict(list)
        for number, text in enumerate(texts):
            numbers[text].append(number)
        for start, piece in zip(self._starts, self._pieces, strict=False):
            starts[piece].append(start)
        matched = (text for text in numbers if len(numbers[text]) == len(starts[text]))
        return {
            n: at for text in matched for n, at in zip(numbers[text], starts[text], strict=True)
        }

    def find(self, text: str, position: int, limit: int) -> int | None:
        """The next place before any `limit` where a text is a piece, or else starts or ends one."""
        end = position + _REACH + len(text)
        end = min(end, limit) if limit >= position else end
        partial, start = None, position - 1
        while (start := self._letters.find(text, start + 1, end)) >= 0:
            edges = (start in self._edges) + (start + len(text) in self._edges)
            if edges == 2 or (edges and start == position):
                return start
            if partial is None and (edges or start <= position + 1) and len(text) > 2:
                partial = start
        return partial

    def around(self, start: int, end: int) -> LexborNode:
        """The innermost element that holds these letters."""
        first, last = (self._owners[bisect_right(self._starts, at) - 1] for at in (start, end - 1))
        if first.mem_id == last.mem_id:
            return first
        above = {node.mem_id for node in _lineage(first)}
        return next(node for node in _lineage(last) if node.mem_id in above)


def _lineage(node: LexborNode | None) -> Iterator[LexborNode]:
    while node is not None:
        yield node
        node = node.parent


def texts_in(model: Object, names: bool = True) -> Iterator[tuple[Path, str]]:
    """The texts of an object in reading order, with or without the `names` that the page prints."""
    waiting: list[tuple[Path, Object]] = [((), model)]
    while waiting:
        path, item = waiting.pop()
        if isinstance(item, List):
            waiting += reversed([((*path, at), each) for at, each in enumerate(item.items)])
        elif isinstance(item, Attribute):
            waiting.append(((*path, "value"), item.value))
            if names and item.joint is not None:
                waiting.append(((*path, "name"), item.name))
        elif text := text_of(item):
            yield path, text
