"""Which element of a page each value of its tree comes from.

The model does not record this. But both are in reading order, so where the tree has "£32" three
times and the page has it three times, the second of one is the second of the other.
"""

from collections import defaultdict
from collections.abc import Iterator

from htmlqs.model.objects import Attribute, List, Object, text_of
from htmlqs.readers.html.document import Document

#: Steps from the model to an object: a number for a member of a list, or `name` or `value`.
Path = tuple[int | str, ...]
_NO_TEXT = ("script", "style", "template")


class Alignment(dict[Path, int]):
    """The number of an element, for each path that can be matched with one."""

    def __init__(self, model: Object, document: Document | None) -> None:
        paths: dict[str, list[Path]] = defaultdict(list)
        for path, text in texts_in(model):
            paths[text].append(path)
        elements: dict[str, list[int]] = defaultdict(list)
        for number, node in enumerate(document.elements if document else ()):
            own = [each.text() for each in node.iter(include_text=True) if each.tag == "-text"]
            if any(map(str.strip, own)) and node.tag not in _NO_TEXT:
                for text in {" ".join(each.split()) for each in (*own, node.text())} & paths.keys():
                    elements[text].append(number)
        for text, numbers in elements.items():
            if len(numbers) == len(paths[text]):
                self.update(zip(paths[text], numbers, strict=True))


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
