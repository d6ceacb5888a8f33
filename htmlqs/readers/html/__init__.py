"""HTML to HTML-CM. The names load on first use, so a run on stored pages skips the parser."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from htmlqs.readers.html.document import Document
    from htmlqs.readers.html.elements.links import Image
    from htmlqs.readers.html.page import Page, convert, is_script_shell, title_and_links
    from htmlqs.readers.html.tables.table import Table

#: Models stored by another version are made again from the page's bytes.
CONVERTER_VERSION = 3

__all__ = [
    "CONVERTER_VERSION",
    "Document",
    "Image",
    "Page",
    "Table",
    "convert",
    "is_script_shell",
    "title_and_links",
]
_MODULES = {"Document": "document", "Image": "elements.links", "Table": "tables.table"}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = import_module(f"{__name__}.{_MODULES.get(name, 'page')}")
        globals()[name] = getattr(module, name)
        return globals()[name]
