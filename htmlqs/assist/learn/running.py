"""Learning from the pages of a run: files, folders, archives and the web, under its guards."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from htmlqs.assist.learn.draft import Draft
from htmlqs.assist.learn.examples import Given
from htmlqs.assist.learn.finding import Found, find
from htmlqs.assist.learn.lesson import Example, Lesson
from htmlqs.assist.learn.synthesis import synthesise
from htmlqs.crawl import Options, Pages
from htmlqs.crawl.addresses import WEB, address, locate
from htmlqs.crawl.converted import one_page
from htmlqs.crawl.workers.markup import document_of
from htmlqs.errors import Cancelled, HtmlqsError, UsageError
from htmlqs.readers.html.document import Document
from htmlqs.repository import Repository


class Documents:
    """Opens pages for the learner."""

    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._named = set(pages.range())

    def read(self, url: str) -> Document | None:
        """A source, or a page on the sources' sites. Links that lead elsewhere are not followed."""
        try:
            return self.required(url) if url in self._named or self._pages.follows(url) else None
        except Cancelled:
            raise
        except HtmlqsError:
            return None

    def required(self, url: str) -> Document:
        self._pages.take(url)  # Only then are its links known to the guards.
        if not (document := document_of(self._pages.content(url))):
            raise UsageError(f"{url} is not HTML; `htmlqs show` prints the names to ask it by")
        return document


def _page_url(written: str, folders: Sequence[str]) -> str:
    """An example's page. A relative path may also start at the examples' or a source's folder."""
    if written.startswith((*WEB, "file:")):
        return locate(written)
    spellings = dict.fromkeys([written, written.replace("\\", "/")])
    paths = (os.path.join(folder, each) for folder in ("", *folders) for each in spellings)
    return address(next(filter(os.path.isfile, paths), written))


def learn(
    repository: Repository,
    sources: Sequence[str],
    options: Options,
    given: Sequence[Given],
    folder: str = "",
    *,
    records: bool | None = None,
    next_pages: bool | None = None,
) -> Draft:
    """What some examples teach. `folder` is where their file is."""
    folders = [folder, *filter(os.path.isdir, sources)]
    urls: dict[str, str] = {}
    for written in dict.fromkeys(page for page, _ in given if page):
        try:
            urls[written] = _page_url(written, folders)
        except UsageError:
            if not urls:  # A later one may be gone since a result was saved.
                raise
    own = list(dict.fromkeys(urls.values()))
    if not (sources or own):
        raise UsageError("name the page that the examples are from")
    sources = list(sources or own)
    with Pages(repository, sources, options, named=own) as pages:
        documents = Documents(pages)
        evidence = pages.range()
        if not all(page for page, _ in given):
            urls[""] = _first_page(sources, evidence)
        examples = [Example(urls[page], values) for page, values in given if page in urls]
        opened = {}
        with suppress(*[HtmlqsError] * (len(own) > 3)):
            opened = {url: documents.required(url) for url in [*urls.values()][:3]}
        lesson = Lesson(examples, evidence, records=records, next_pages=next_pages)
        return synthesise(lesson, cache(lambda url: opened.get(url) or documents.read(url)))


def find_in(
    repository: Repository, sources: Sequence[str], options: Options, words: str, limit: int | None
) -> Found:
    """The places of some words in the one page of a source."""
    converted = one_page(repository, sources, options)
    found = find(converted.page.model, document_of(converted.content), words, limit)
    found.notes += converted.notes
    return found


def _first_page(sources: Sequence[str], pages: Sequence[str]) -> str:
    """The page of an example that names none."""
    if len(pages) != 1 and (not pages or os.path.isdir(sources[0])):
        raise UsageError(
            "say which page each example is from: in a column `Page`, or as the first source"
        )
    return pages[0]
