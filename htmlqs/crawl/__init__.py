"""The supply of pages: from files, folders, archives and the web, by way of the repository."""

from htmlqs.crawl.addresses import address
from htmlqs.crawl.options import Options, Progress, Summary
from htmlqs.crawl.outcomes import Content, Opened
from htmlqs.crawl.pages import Pages
from htmlqs.crawl.walk import crawl

__all__ = ["Content", "Opened", "Options", "Pages", "Progress", "Summary", "address", "crawl"]
