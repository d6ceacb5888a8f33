"""What search needs of one page. It is made in worker processes, from plain values."""

from typing import NamedTuple

from htmlqs.crawl.outcomes import Content, Unreadable
from htmlqs.errors import HtmlqsError
from htmlqs.model.objects import text_of
from htmlqs.repository.records import pack, pack_links
from htmlqs.search.spelling import loose, words_of

#: Entries of another version are made again.
ENTRY_VERSION = 1


class Entry(NamedTuple):
    #: How many words the page has.
    length: int
    #: Its meta keywords, one a line.
    keywords: str
    #: The distinct targets of its links, packed.
    links: bytes
    #: Loose and packed: a line of its text, then one for each column heading and meta keyword.
    text: bytes
    #: Its distinct words in order, with spaces between.
    terms: str


def entry_of(content: Content, parser: str, may_be_saved: bool) -> Entry:
    """The entry of an HTML page, or of a saved result."""
    from htmlqs.convert import convert

    body, url, content_type, root = content
    try:
        if may_be_saved and (saved := _saved_text(body)) is not None:
            return _entry([saved], [], [])
        page = convert(body, url, content_type=content_type or None, root=root, parser=parser)
    except HtmlqsError as error:
        raise Unreadable(str(error).removeprefix(f"{url}: ")) from None
    # A reader sees column headings, though they are no part of the text of any row.
    headings = dict.fromkeys(name for table in page.tables for name in table.columns)
    return _entry([text_of(page.model), *headings], page.keywords, page.links)


def _saved_text(body: bytes) -> str | None:
    from w3lib.encoding import html_to_unicode

    from htmlqs.crawl.saved import saved_facts
    from htmlqs.model.saved import read_saved

    if saved_facts(body, False) is None:
        return None
    return text_of(read_saved(html_to_unicode("text/plain; charset=utf-8", body)[1]))


def _entry(lines: list[str], keywords: list[str], links: list[str]) -> Entry:
    text = "\n".join(loose(line).strip(" ") for line in [*lines, *keywords])
    words = words_of(text)
    targets = list(dict.fromkeys(link.partition("#")[0] for link in links))
    terms = " ".join(dict.fromkeys(words))
    return Entry(len(words), "\n".join(keywords), pack_links(targets), pack(text.encode()), terms)
