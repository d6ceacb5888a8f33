"""Pages converted in this process, for callers that need the whole model and not just facts."""

from collections.abc import Sequence
from typing import NamedTuple

from htmlqs.crawl.options import Options
from htmlqs.crawl.outcomes import Content
from htmlqs.crawl.pages import Pages
from htmlqs.errors import SCRIPT_SHELL, UsageError
from htmlqs.readers.html.page import Page, is_script_shell
from htmlqs.readers.table import is_html, read
from htmlqs.repository import Repository


class Converted(NamedTuple):
    """A page, and the bytes that it was made from."""

    page: Page
    content: Content
    #: What a user should know before trusting the model.
    notes: list[str]


def convert_content(content: Content, options: Options) -> Converted:
    """The model of a page's bytes."""
    page = read(
        content.body,
        content.final_url,
        content.content_type,
        root=content.root,
        parser=options.parser,
        sheets=content.sheets,
    )
    is_shell = (
        not options.render
        and is_html(content.content_type, content.body)
        and is_script_shell(page, content.body)
    )
    return Converted(page, content, [f"{content.final_url} {SCRIPT_SHELL}"] * is_shell)


def page_at(pages: Pages, url: str, options: Options) -> Converted:
    """A run's only page, whose notes also say what its scripts were not given."""
    converted = convert_content(pages.content(url), options)
    converted.notes.extend(pages.summary.notes)
    return converted


def one_page(repository: Repository, sources: Sequence[str], options: Options) -> Converted:
    """The page of a source that must have just one."""
    with Pages(repository, sources, options) as pages:
        return only_page(pages, sources, options)


def only_page(pages: Pages, sources: Sequence[str], options: Options) -> Converted:
    """As `one_page`, from pages that are open already."""
    urls = pages.range()
    if len(urls) != 1:
        raise UsageError(f"{' '.join(sources)} has {len(urls):,} pages; name one page")
    return page_at(pages, urls[0], options)
