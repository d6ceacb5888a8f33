"""All the pages of a run. Every count is taken over these, so no other page can sway an answer."""

from functools import cached_property

from htmlqs.crawl import Pages
from htmlqs.crawl.outcomes import Inventoried, Unreadable


class Corpus:
    """The run's sources, or with none the repository. They are read only when all are needed."""

    def __init__(self, pages: Pages) -> None:
        self.pages = pages
        #: The reason for each page of the corpus that could not be read.
        self.unknown: dict[str, str] = {}

    @cached_property
    def members(self) -> dict[str, Inventoried]:
        """The pages that have content, in order."""
        urls, inventories = self.pages.range(), self.pages.inventories
        self.unknown |= self.pages.uncrawled
        inventories.settle(urls)
        found = {}
        for url in urls:
            try:
                if (page := inventories.get(url)).has_content:
                    found[url] = page
            except Unreadable as failure:
                self.unknown[url] = str(failure)
        return found
