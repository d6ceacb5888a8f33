"""Finding an example's values in its page: as printed text, as an address, or in an attribute."""

import re
from collections.abc import Sequence

from htmlqs.assist.learn.fields.candidates import named_paths
from htmlqs.assist.learn.lesson import Pick, Value
from htmlqs.assist.learn.markup.pages import Page, Place
from htmlqs.assist.learn.markup.tasks import Wanted
from htmlqs.assist.learn.markup.texts import key, may_be_address
from htmlqs.errors import UsageError


def locate(page: Page, value: Value) -> Wanted | None:
    """A value with its places, or None if the page lacks it. A list may lack a few items."""
    if isinstance(value, str):
        value = _items_of_cell(page, value) or value
    is_list = not (value is None or isinstance(value, str | Pick))
    items = [value] if isinstance(value, str | Pick) else list(value or ())
    items = [item for item in items if isinstance(item, Pick) or item.strip()]
    found = [
        _picked(page, each) if isinstance(each, Pick) else _typed(page, each) for each in items
    ]
    present = [(text, places) for text, places in found if places]
    if 2 * len(present) <= len(found) and found:
        in_data = all(named_paths(page.data, text) for text, _ in found[:3])
        return Wanted([text for text, _ in found], [()] * len(found), is_list) if in_data else None
    texts, places = [text for text, _ in found], [places for _, places in found]
    return Wanted(texts, places, is_list, any(isinstance(item, Pick) for item in items))


def _items_of_cell(page: Page, text: str) -> list[str]:
    """The items of a list as a sheet has it, on several lines or with semicolons between."""
    pieces = [piece for piece in re.split(r"\n|; ", text) if piece.strip()]
    whole = page.places(text) if len(pieces) > 1 else []
    if len(pieces) < 2 or any(text in page.find(place.element).text for place in whole[:5]):
        return []
    items: list[str] = []
    item = ""
    for piece in pieces:  # An item may have a semicolon of its own.
        item = f"{item}; {piece}" if item else piece
        if any(place.extra < 3 for place in page.places(item)):
            items, item = [*items, item], ""
    return items if not item else pieces if "\n" in text or not whole else []


def _typed(page: Page, text: str) -> tuple[str, Sequence[Place]]:
    links = page.address_places(text) if may_be_address(text) else []
    printed = page.places(text)
    if links and not any(place.extra == 0 for place in printed):
        return page.address(links[0].element) or text, links
    return text, printed or page.attribute_places(text)


def _picked(page: Page, pick: Pick) -> tuple[str, Sequence[Place]]:
    if not 0 <= pick.element < len(page.nodes):
        raise UsageError(f"{page.url} has no element {pick.element}")
    if pick.address:
        near = [*page.lineage(pick.element)]
        links = [each for each in near if page.tag(each) in ("a", "area")]
        inside = page.select("a[href], img", pick.element)
        for element in [*near[:1] * (page.tag(pick.element) == "img"), *links, *inside]:
            if address := page.address(element):
                return address, [Place(element, 0, "href")]
        raise UsageError("what was picked is not a link or a picture, so it has no address")
    whole = page.find(pick.element).text
    text = pick.text or whole
    if not text:
        raise UsageError("what was picked has no text")
    return text, [Place(pick.element, len(key(whole)) - len(key(text)))]
