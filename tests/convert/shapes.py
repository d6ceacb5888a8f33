"""Models in a short form for comparison: `(a, b)` is a list made from one line."""

from htmlqs.model.objects import Attribute, Link, List
from htmlqs.readers.html import convert

FOLDER = "http://site.test/dir/"
URL = FOLDER + "page.html"


def shape(item):
    if isinstance(item, Link):
        return f"{shape(item.label)}<{item.url.removeprefix(FOLDER)}>"
    if isinstance(item, Attribute):
        return f"{shape(item.name)}=>{shape(item.value)}"
    if isinstance(item, List):
        return ("{%s}" if item.line is None else "(%s)") % ", ".join(map(shape, item.items))
    return item


def body(html, **options):
    """The shape of a page's members after its title."""
    return ", ".join(map(shape, convert(html, URL, **options).model.items[1:]))
