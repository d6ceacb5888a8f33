"""Signs that a way fits the examples only by luck, and that a user should be warned of.

`css($Page, ".price")` gives each example's price. But it goes on to find those of related products,
so on a page with no price of its own it would give one of theirs.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from htmlqs.assist.learn.fields.parts import has_telling_shape
from htmlqs.assist.learn.fields.ways import Way, first_finds
from htmlqs.assist.learn.markup.pages import Scope
from htmlqs.assist.learn.markup.steps import Find
from htmlqs.assist.learn.markup.tasks import Task
from htmlqs.assist.learn.markup.texts import key, likeness
from htmlqs.readers.html.document import VISIBLE
from htmlqs.readers.html.tags import CURRENCY

_FEW_FINDS = 6
#: From this likeness on, a text could be taken for the field's.
_ALIKE = 0.7
Setting = tuple[object, ...]


class Doubt(NamedTuple):
    """A page or record where a value may be wrong, and what else it might be, if that is known."""

    scope: Scope
    taken: Sequence[str]
    other: Sequence[str] = ()


def owner_of(scope: Scope, find: Find) -> int | None:
    """The innermost element that has a find's text."""
    page, element = scope.page, find.element
    while element is not None:
        inner = page.children(element)[:12]
        child = next((each for each in inner if find.text in page.nodes[each].text()), None)
        if child is None:
            break
        element = child
    return element


def setting_of(scope: Scope, find: Find) -> Setting:
    """The markup around a find, and which of a record's parts that look the same it is in."""
    page = scope.page
    boxes = list(page.lineage(owner_of(scope, find), scope.element))
    column = None
    if boxes and scope.element is not None and page.parent(part := boxes[-1]) == scope.element:
        same = (e for e in page.children(scope.element) if page.tag(e) == page.tag(part))
        column = sum(e < part for e in same if page.outline_of(e) == page.outline_of(part))
    return column, *map(page.outline_of, islice(boxes, 3))


def decoys_of(way: Way, task: Task, most: int = 3) -> set[Setting]:
    """Where, in the examples, a way goes on to find things that only look like the field."""
    own, others = set(), set()
    for case in () if task.is_list else task.cases:
        finds = way.first(case.scope, most) if case.wanted.texts else []
        for find in finds if len(finds) > 1 else ():
            if key(case.wanted.texts[0]) in key(find.text):
                own.add(setting_of(case.scope, find))
            elif likeness(find.text, task.texts[:12]) > _ALIKE:
                others.add(setting_of(case.scope, find))
    return others - own


def rival_columns(task: Task) -> set[Setting]:
    """The parts of a record that look like the field, as a second date does. Any way may slip."""
    is_record = all(case.scope.element is not None for case in task.cases)
    has_shape = all(map(has_telling_shape, task.texts))
    return decoys_of(Way((("lines",),), "tag", 0), task, 20) if is_record and has_shape else set()


def among_visible(way: Way, task: Task) -> Way:
    """The way, less what is hidden or struck, if that might otherwise come before the value.

    The evidence may show that. Any price may come to have an old one before it.
    """
    if task.is_list or not way.calls or way.calls[0][0] != "css":
        return way
    strict = way._replace(calls=(("css", way.calls[0][1] + VISIBLE), *way.calls[1:]))

    def differs(scope: Scope) -> bool:
        return [f.text for f in strict.first(scope)] != [f.text for f in way.first(scope)]

    if any(differs(case.scope) for case in task.cases):
        return way
    is_price = all(len(text) < 20 and re.search(CURRENCY, text) for text in task.texts)
    is_needed = is_price or any(differs(scope) and strict.first(scope) for scope in task.evidence)
    return strict if is_needed else way


def cuts_words(scopes: Iterable[Scope], found: Iterable[Sequence[Find]]) -> bool:
    """True if a first find ends or starts inside a word or a code, as `24` does in `24-B`."""
    for scope, finds in zip(scopes, found, strict=True):
        if finds and finds[0].element is not None:
            text, whole = finds[0].text, scope.page.nodes[finds[0].element].text(separator=" ")
            if text in whole and not _stands_alone(text, whole):
                return True
    return False


def _stands_alone(text: str, whole: str) -> bool:
    before, *pieces = whole.split(text)
    for after in pieces:
        if not (re.search(r"[^\W_][-/]?$", before[-2:]) or re.match(r"[-/]?[^\W_]", after)):
            return True
        before = after
    return False


def doubt_of_place(way: Way, task: Task) -> Doubt | None:
    """Where a way finds more than in the examples, the field may as well count from the end."""

    def texts_in(scope: Scope) -> list[str]:
        return [find.text for find in way.first(scope, _FEW_FINDS)]

    usual, *others = {len(texts_in(case.scope)) for case in task.cases}
    for scope in () if others or not usual else task.evidence:
        texts = texts_in(scope)
        is_other = usual < len(texts) < _FEW_FINDS and key(texts[0]) != key(texts[-usual])
        if is_other and likeness(texts[-usual], task.texts[:12]) > _ALIKE:
            return Doubt(scope, texts[:1], [texts[-usual]])
    return None


def doubt_of_kind(ways: Sequence[Way], task: Task) -> Doubt | None:
    """Where the examples are all the likes of dates or prices, a value with no digit is suspect."""
    for scope in task.evidence if all(map(has_telling_shape, task.texts)) else ():
        for find in first_finds(ways, scope, False):
            if key(find.text) and not any(map(str.isdigit, find.text)):
                return Doubt(scope, [find.text])
    return None
