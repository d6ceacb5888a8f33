"""Carry the `lang` of inner elements over to the texts of a model.

On an English page, `<div lang=de>Preis: 1.234 €</div>` holds a thousand euros. The converter joins
and splits texts freely, so they are not tagged as it goes. Afterwards, each figure in the model is
matched with the next equal figure of the page, and takes its language.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterable

from htmlqs.model.conventions import SHARED_MONTH
from htmlqs.model.objects import Attribute, InLanguage, Link, List, Object

FIGURE = rf"\d+(?:[.,/-]\d+)+|{SHARED_MONTH}"


def tag_languages(model: List, runs: Iterable[tuple[str, str]], usual: str) -> None:
    """Change the model in place. `runs` are the page's texts in order, each with its language."""
    figures = re.compile(FIGURE).findall
    waiting: defaultdict[str, deque[str]] = defaultdict(deque)
    for text, lang in runs:
        for figure in figures(text):
            waiting[figure].append(lang)
    done: dict[int, tuple[Object, Object]] = {}  # A cell that spans rows is met once for each.

    def tagged(text: str, takes: bool) -> str:
        queues = [waiting[figure] for figure in figures(text) if waiting[figure]]
        langs = [queue.popleft() if takes and len(queue) > 1 else queue[0] for queue in queues]
        if not langs or langs[0] == usual:
            return text
        foreign = InLanguage(text)
        foreign.lang = langs[0]
        return foreign

    def visit(item: Object) -> Object:
        if id(item) in done:
            return done[id(item)][1]
        result = item
        if type(item) is str:
            result = tagged(item, takes=True)
        elif isinstance(item, Attribute):
            item.name, item.value = visit(item.name), visit(item.value)
        elif isinstance(item, Link):
            item.label = visit(item.label)
        elif isinstance(item, List):
            item.line = item.line and tagged(item.line, takes=False)
            item.items[:] = map(visit, item.items)
        done[id(item)] = item, result
        return result

    visit(model)
