"""The supply of pages: from files, folders, archives and the web, by way of the repository."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from htmlqs.crawl.addresses import address
    from htmlqs.crawl.options import Options, Progress, Summary
    from htmlqs.crawl.outcomes import Content, Opened
    from htmlqs.crawl.pages import Pages
    from htmlqs.crawl.spider import crawl

__all__ = ["Content", "Opened", "Options", "Pages", "Progress", "Summary", "address", "crawl"]

_HOMES = {
    "Content": "outcomes",
    "Opened": "outcomes",
    "Options": "options",
    "Pages": "pages",
    "Progress": "options",
    "Summary": "options",
    "address": "addresses",
    "crawl": "spider",
}


def __getattr__(name: str) -> Any:
    """Each is imported on first use, so that Prolog can be booting by then."""
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
