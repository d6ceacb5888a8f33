"""Finding each example's values in its page, or saying what the page has instead."""

from collections.abc import Sequence

from htmlqs.assist.learn.fields.candidates import named_paths
from htmlqs.assist.learn.lesson import Pick, Value
from htmlqs.assist.learn.markup.pages import Page, Place
from htmlqs.assist.learn.markup.tasks import Wanted
from htmlqs.assist.learn.markup.texts import key, may_be_address, shortened
from htmlqs.errors import UsageError
from htmlqs.model.quoting import quote


def locate(page: Page, value: Value) -> Wanted | None:
    """A value with its places, or None if the page lacks it. A list may lack a few items."""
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


def absence(page: Page, column: str, value: Value) -> str:
    """The message for a value that is not on its page."""
    items = [value] if isinstance(value, str) else list(value or ())
    text = next(each for each in items if isinstance(each, str) and not page.places(each))
    nearest = [quote(shortened(each)) for each in page.nearest(text)]
    advice = (
        f"the nearest texts are {', '.join(nearest)}" if nearest else "nothing there is like it"
    )
    return f"{column} {quote(shortened(text))} is not on {page.url}; {advice}"
