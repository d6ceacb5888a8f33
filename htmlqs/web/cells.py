"""Values as JSON for the page: the text of each, with any address, picture or members."""

import re
from decimal import Decimal
from typing import Any

from htmlqs.formats.grid import cell_text
from htmlqs.formats.plain import sole
from htmlqs.model.objects import Attribute, Embed, Gathered, Link, Object, Tuple, Url

_OPENABLE = ("http://", "https://", "file:///")
_PICTURE = re.compile(r"\.(png|jpe?g|gif|webp|avif|svg|bmp|ico)([?#]|$)", re.IGNORECASE)
#: Downloads have values whole. On the page, a longer text or a larger set is cut.
_LONGEST_TEXT = 2000
_MOST_MEMBERS = 50


def shown(item: Object) -> dict[str, Any]:
    """A value's `text`, with any `page` that it leads to, `picture` or `members` of a set."""
    item = sole(item)
    if isinstance(item, Gathered | Tuple):
        members = [shown(member) for member in item.items[:_MOST_MEMBERS]]
        return {"text": "", "members": members, "more": len(item.items) - len(members)}
    text = cell_text(item)
    cell: dict[str, Any] = {"text": text[:_LONGEST_TEXT] + "…" * (len(text) > _LONGEST_TEXT)}
    if picture := picture_of(item):
        cell["picture"] = picture
    if page := page_of(item):
        cell["page"] = page
    if isinstance(item, Link | Url):
        cell["url"] = item.url if isinstance(item, Link) else str(item)
    elif isinstance(item, int | float | Decimal):
        cell["number"] = True
    return cell


def is_picture_name(url: str) -> bool:
    return bool(_PICTURE.search(url))


def page_of(item: Object) -> str | None:
    """The page that a URL or a link leads to."""
    item = sole(item)
    url = item.url if type(item) is Link else item if isinstance(item, Url) else ""
    return str(url) if url.startswith(_OPENABLE) and not is_picture_name(url) else None


def picture_of(item: Object) -> str | None:
    """The address of the image that a value is, or that labels it."""
    item = sole(item)
    if isinstance(item, Attribute):
        return picture_of(item.value) if item.name == "Image" else None
    if isinstance(item, Link) and (inner := picture_of(item.label)):
        return inner
    url = item.url if isinstance(item, Link) else item if isinstance(item, Url) else ""
    # A form's action is also embedded, but has no label.
    is_image = is_picture_name(url) or (isinstance(item, Embed) and item.label)
    return str(url) if is_image and url.startswith(_OPENABLE) else None
