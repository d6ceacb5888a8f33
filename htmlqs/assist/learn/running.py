"""Learning from the pages of a run: files, folders, archives and the web, under its guards."""

import os
from collections.abc import Iterable, Sequence
from itertools import islice

from htmlqs.assist.learn.draft import Draft
from htmlqs.assist.learn.examples import Given
from htmlqs.assist.learn.finding import Found, find
from htmlqs.assist.learn.lesson import Example, Lesson
from htmlqs.assist.learn.synthesis import MOST_PAGES, synthesise
from htmlqs.crawl import Options, Pages
from htmlqs.crawl.addresses import WEB, locate
from htmlqs.crawl.converted import convert_content, one_page
from htmlqs.crawl.workers.markup import document_of
from htmlqs.errors import Cancelled, HtmlqsError, UsageError
from htmlqs.readers.html.document import Document
from htmlqs.repository import Repository


class _NotHtml(UsageError):
    """A data file or a picture: no example can be from it, and as evidence it is passed over."""


class _Documents:
    """Opens the sources, and the pages on their sites. It follows no link that leads elsewhere."""

    def __init__(self, pages: Pages, named: Sequence[str]) -> None:
        self._pages = pages
        self._named = set(named)
        #: Few pages are all read, so they are fetched together.
        self._begun = {url: pages.begin_content(url) for url in named if len(named) <= MOST_PAGES}
        self._read: dict[str, Document | HtmlqsError] = {}

    def read(self, url: str) -> Document | None:
        if url not in self._read and (url in self._named or self._pages.follows(url)):
            try:
                content = (self._begun.pop(url, None) or self._pages.begin_content(url))()
                self._read[url] = document_of(content) or _NotHtml(
                    f"{url} is not HTML; `htmlqs show` prints the names to ask it by"
                )
            except Cancelled:
                raise
            except HtmlqsError as error:
                self._read[url] = error
        found = self._read.get(url)
        return found if isinstance(found, Document) else None

    def failures(self, urls: Iterable[str]) -> list[HtmlqsError]:
        """Why those of some pages that were asked for could not be read."""
        return [each for each in map(self._read.get, urls) if isinstance(each, HtmlqsError)]


def _page_url(written: str, folders: Sequence[str]) -> str:
    """An example's page. A relative path may also start at the examples' or a source's folder."""
    if written.startswith((*WEB, "file:")):
        return locate(written)
    spellings = dict.fromkeys([written, written.replace("\\", "/")])
    paths = (os.path.join(folder, each) for folder in ("", *folders) for each in spellings)
    return locate(next(filter(os.path.isfile, paths), written))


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
    urls = {page: _page_url(page, folders) for page in dict.fromkeys(p for p, _ in given if p)}
    own = list(dict.fromkeys(urls.values()))
    if not (sources or own):
        raise UsageError("name the page that the examples are from")
    with Pages(repository, sources or own, options, named=own) as pages:
        evidence = pages.range()
        if not all(page for page, _ in given):
            urls[""] = _first_page(sources, evidence)
        examples = [Example(urls[page], values) for page, values in given]
        documents = _Documents(pages, list(dict.fromkeys([*urls.values(), *evidence])))
        try:
            draft = synthesise(
                Lesson(examples, evidence, records=records, next_pages=next_pages), documents.read
            )
        except UsageError as error:
            for failure in documents.failures(urls.values()):
                raise failure from None
            hints = convert_content(pages.content(examples[0].page), options).notes
            raise UsageError("\n".join([str(error), *hints])) from None
        failures = documents.failures(dict.fromkeys([*urls.values(), *evidence]))
        unread = (each for each in failures if not isinstance(each, _NotHtml))
        draft.notes += [f"left out: {failure}" for failure in islice(unread, 3)]
        return draft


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
