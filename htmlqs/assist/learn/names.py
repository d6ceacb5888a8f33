"""Names for columns: as variables can have them, and as a page suggests them."""

import re
import unicodedata
from collections.abc import Collection
from itertools import count, islice

from htmlqs.assist.learn.fields.candidates import is_label, labels, named_paths
from htmlqs.assist.learn.lesson import Pick
from htmlqs.assist.learn.locating import locate
from htmlqs.assist.learn.markup.pages import Page, Place, page_of
from htmlqs.assist.learn.markup.selectors import names_column, tag_of, telling_words
from htmlqs.readers.html.document import Document
from htmlqs.readers.html.tags import HEADINGS

_VARIABLE = re.compile(r"[^\W\d_]\w*")
_SUBHEADINGS = HEADINGS.keys() - {"h1"}
_KINDS = {
    "Price": r"[$£€¥] ?\d[\d.,]*|\d[\d.,]* ?[$£€¥]",
    "Date": r"\d{4}-\d\d-\d\d.*|\d\d?[./]\d\d?[./]\d{2,4}|(?:\d\d? \w{3,}|\w{3,} \d\d?),? \d{4}",
    "Email": r"\S+@\S+\.\w+",
}


def variable(name: str, taken: Collection[str]) -> str:
    """A name that a variable can have, and that is not `Page` or taken.

    >>> variable("adult fare (£)", []), variable("in_stock", []), variable("Name", ["Name"])
    ('AdultFare', 'in_stock', 'Name2')
    """
    stem = name = unicodedata.normalize("NFC", name)
    if not _VARIABLE.fullmatch(name):
        stem = "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", name))
        stem = stem if _VARIABLE.fullmatch(stem) else f"Value{stem * stem.isascii()}"
    choices = (stem + str(number) * (number > 1) for number in count(1))
    return next(choice for choice in choices if choice not in taken and choice != "Page")


def suggest_name(document: Document, pick: Pick, taken: Collection[str] = ()) -> str:
    """A column's name for something pointed at: its label or heading, its kind, or its class."""
    words = _described(page_of(document), pick).split()[:3]
    return variable(" ".join(words).title() if words[0].islower() else " ".join(words), taken)


def names_of_value(page: Page, place: Place, text: str) -> list[str]:
    """The headings of a value's row and column, or else its label. It may have neither."""
    row = next((each for each in page.lineage(place.element) if page.tag(each) == "tr"), None)
    if row is not None and not page.select(", ".join(["table", *HEADINGS]), row):  # Not a layout.
        for names in named_paths(page.find(row).object, text, within_text=True)[-1:]:
            return list(names)
    for label, cost in labels(page, place, text, ""):
        finds = page.neighbours("after", None, label) if cost < 1.1 else []
        if any(page.holds(each.element, place.element) and text in each.text for each in finds):
            return [label]
    return []


def _described(page: Page, pick: Pick) -> str:
    if pick.address:
        return "Image" if page.tag(pick.element) == "img" else "Link"
    wanted = locate(page, pick)
    assert wanted is not None
    text, place = wanted.texts[0], wanted.places[0][0]
    around = list(islice(page.lineage(pick.element), 4))
    if names := names_of_value(page, place, text):
        return names[-1]
    for kind, pattern in _KINDS.items():
        if re.fullmatch(pattern, text):
            return kind
    if any(page.tag(each) in HEADINGS for each in around[:3]):
        return "Title"
    # A heading names the value, unless it is a card's own, with others like it on the page.
    marks = " ".join(page.nodes[each].id or "" for each in islice(page.lineage(pick.element), 6))
    outlines = map(page.outline_of, page.select(tag_of(page, pick.element)))
    is_alone = list(outlines).count(page.outline_of(pick.element)) == 1
    for heading, owner in page.texts_before(pick.element, 2):
        is_heading = any(page.tag(each) in _SUBHEADINGS for each in islice(page.lineage(owner), 3))
        if is_label(heading) and ((is_heading and is_alone) or names_column(marks, heading)):
            return heading.rstrip(": ")
    for element in around[:2]:
        classes = (page.nodes[element].attrs.get("class") or "").split()
        if words := [word for name in classes[:1] for word in telling_words(name)]:
            return words[-1]
    return "Name" if "a" in map(page.tag, around[:2]) else "Text"
