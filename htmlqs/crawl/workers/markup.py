"""The functions that need a page's markup, such as `css`, answered as Prolog text.

To add one, write it beside its kin in `readers/html/`, and give it a row in a table below and in
the registry of functions. `page_function/3` in `prolog/site/pages.pl` reads the replies.
"""

import re
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from functools import partial
from html import unescape
from typing import NamedTuple

from htmlqs.crawl.outcomes import Content
from htmlqs.crawl.workers.texts import addresses_in, texts_in
from htmlqs.errors import HtmlqsError
from htmlqs.facts.page import PageFacts
from htmlqs.facts.sieve import coarse, keyed
from htmlqs.facts.terms import column_terms, quote, term
from htmlqs.facts.view import WHOLE, MarkupCall, View
from htmlqs.model.conventions import is_open, may_need_marks
from htmlqs.model.objects import Attribute, List, Object
from htmlqs.readers.html import neighbours
from htmlqs.readers.html.document import Document
from htmlqs.readers.table import markup_of

#: Each takes an element's number, or None for the page, and a text, and finds elements.
_FINDERS: dict[str, Callable[[Document, int | None, str], list[tuple[int, Object]]]] = {
    "css": lambda document, within, selector: document.select(selector, within),
    "after": neighbours.after,
    "under": neighbours.under,
    "following": neighbours.following,
    "preceding": neighbours.preceding,
}
#: Each gives a list for a whole page.
_OF_PAGE: dict[str, Callable[[Document], List]] = {
    "main": Document.main,
    "comments": Document.comments,
}
#: A function, its other arguments, and the element that it is asked of.
_Asked = tuple[str, tuple[str, ...], int | None]
_NO_ANSWER = "none"
#: Calls on the elements of other calls multiply. Past this many on a page, the rest wait.
_MOST_AHEAD = 200_000
#: So many elements are converted sooner than they are sifted, which takes the whole page's style.
_FEW = 16


class Reply(NamedTuple):
    #: `value(Term)`, `elements(NumbersAndTerms)`, or `none` where the function has no value.
    text: str
    #: What it holds, so that the guards can learn of its URLs.
    value: Object = None
    elements: Sequence[int] = ()

    @property
    def has_found(self) -> bool:
        return bool(self.elements or (type(self.value) is str and self.value))


def document_of(content: Content) -> Document | None:
    """None for a format that has no markup."""
    if not (markup := markup_of(content.body, content.final_url, content.content_type)):
        return None
    body, url, content_type = markup
    return Document(
        body, url, content_type=content_type or None, root=content.root, sheets=content.sheets
    )


def reply_to(
    document: Document | None, name: str, element: int | None, argument: str = ""
) -> Reply:
    """The argument of `section` is the URL's fragment."""
    if document is None:
        return Reply(_NO_ANSWER if name in ("attr", "section") else "value([])")
    if name in _FINDERS:
        return _elements(document, _FINDERS[name](document, element, argument))
    if name == "data":
        return _data(document)
    result: Object
    if name == "attr":
        result = None if element is None else document.attribute(element, argument)
    elif name == "headed":
        result = document.headed(argument, element)
    else:
        result = document.section(argument) if name == "section" else _OF_PAGE[name](document)
    if result is None:
        return Reply(_NO_ANSWER)
    return Reply(f"value({term(result, '' if name == 'attr' else document.lang)})", result)


def _elements(document: Document, found: list[tuple[int, Object]]) -> Reply:
    numbers, items = [number for number, _ in found], [item for _, item in found]
    terms = column_terms(items, document.lang) if items else []
    pairs = ",".join(f"{number}-({each})" for number, each in zip(numbers, terms, strict=True))
    return Reply(f"elements([{pairs}])", List(items), numbers)


def answer_ahead(
    document: Document, calls: Sequence[MarkupCall], needed: Container[tuple[str, tuple[str, ...]]]
) -> tuple[str, str]:
    """A Prolog list of `answer(Name, Element, Arguments, Reply)`, and their URLs, one a line.

    A later way is skipped where an earlier one finds something, unless it is known to be `needed`.
    A call that fails or has something to remark is left out, to do so if a rule does make it.
    Afterwards the document is settled.
    """
    replies: dict[_Asked, Reply] = {}
    elements: dict[MarkupCall | None, dict[int | None, None]] = {None: {None: None}}
    for call in calls:
        found = elements[call] = {}
        for element in elements[call.within]:
            earlier = (replies.get((*way[:2], element)) for way in call.unless)
            is_spare = call[:2] not in needed and any(each and each.has_found for each in earlier)
            if is_spare or len(replies) >= _MOST_AHEAD:
                continue
            asked = call.name, call.arguments, element
            if reply := replies.get(asked) or _reply_ahead(document, call, element):
                replies[asked] = reply
                found.update(dict.fromkeys(reply.elements))
    selected = {asked: reply.elements for asked, reply in replies.items() if not reply.text}
    views = {call[:2]: call.view for call in calls}
    with suppress(HtmlqsError):
        document.settle()
        for asked, numbers in selected.items():
            if (view := views[asked[:2]]) and len(numbers) > _FEW:
                selected[asked] = _searched(document, numbers, view)
        document.settle(number for numbers in selected.values() for number in numbers)
        for asked, numbers in selected.items():
            replies[asked] = _elements(document, [(n, document.object(n)) for n in numbers])
    answers = (
        f"answer({name},{term(element)},[{','.join(map(quote, arguments))}],{reply.text})"
        for (name, arguments, element), reply in replies.items()
        if reply.text
    )
    is_guarded = document.root is None  # The guards need to know nothing of a local file.
    texts = texts_in(List([reply.value for reply in replies.values()])) if is_guarded else ()
    return f"[{','.join(answers)}]", "\n".join(addresses_in(texts))


def _reply_ahead(document: Document, call: MarkupCall, element: int | None) -> Reply | None:
    """What `css` finds has no text yet. It is converted last, so that one tree serves for both."""
    try:
        if call.name == "css":
            return Reply("", elements=document.find(call.arguments[0], element))
        if call.name == "data":
            reply = _data(document, call.view, call.clues)
        else:
            reply = reply_to(document, call.name, element, *call.arguments)
    except HtmlqsError:
        return None
    return None if call.name == "data" and document.notes else reply


def _searched(document: Document, numbers: Sequence[int], view: View) -> Sequence[int]:
    """The elements in which `values` may find a name; all, if the others may say how it reads."""
    kept = document.holding(numbers, view.phrases or ())
    facts = PageFacts.of(List([document.object(number) for number in kept]), document.lang)
    types = coarse.__wrapped__(facts.cut(View(names=frozenset(["type"]))))
    found = facts.text if any(name in types for name in view.names) else facts.cut(view)
    return numbers if is_open(found) or may_need_marks(found, document.lang) else kept


def _data(
    document: Document, view: View | None = None, clues: Sequence[Sequence[str]] = ()
) -> Reply:
    """As much of `data` as a view can see. A script that cannot matter to it is not read.

    Data writes its numbers one way in every language, and each script settles its own dates.
    """
    found = document.data(partial(_may_matter, view, clues) if view or clues else None)
    count = sum(type(item) is not Attribute or item.joint is not None for item in found.items)
    blocks = [found.items[:count], *([script] for script in found.items[count:])]
    texts = (PageFacts.of(List(block)).cut(view or WHOLE)[1:-1] for block in blocks)
    return Reply(f"value([{','.join(filter(None, texts))}])", found)


def _may_matter(
    view: View | None, clues: Sequence[Sequence[str]], script: str, tags: Container[str]
) -> bool:
    """A `meta` tag stands beside the scripts, so it may match a member in a script's place."""
    if "\\" in script:  # Most escapes are of signs, which a coarse key lacks.
        escape = r"\\+(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|[bfnrt])"
        script = re.sub(escape, lambda m: chr(int(m[1] or m[2] or "20", 16)), script)
    if "&quot;" in script or "&#34;" in script:
        script += unescape(script)
    if view and not clues:
        letters = coarse.__wrapped__(script)
        return any(key in letters for key in view.names | view.top_names)
    letters = keyed(script)
    return any(all(clue in letters or clue in tags for clue in each) for each in clues)
