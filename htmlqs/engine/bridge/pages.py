"""An opened page, as the terms that `prolog/site/pages.pl` takes."""

from htmlqs.crawl import Opened
from htmlqs.facts.terms import quote, term


def info(page: Opened) -> str:
    """What is known of a page besides its model, as `prolog/site/pages.pl` holds it."""
    fields = (page.status, page.type, page.title, page.modified, page.size)
    return f"info({','.join(map(term, fields))})"


def loaded(page: Opened, in_batches: bool = False) -> str:
    """The replies that give Prolog a page which was read.

    With `in_batches`, Prolog is to ask for the members of its long lists, a batch at a time.
    """
    same = f",same({quote(page.url)},{quote(page.same_as)})" if page.same_as else ""
    answers = f",answers({quote(page.url)},{page.answers})" if page.answers != "[]" else ""
    if not in_batches:
        return f"page({quote(page.url)},{info(page)},{page.facts}){same}{answers}"
    from htmlqs.facts.page import batches_in

    model, lists = batches_in(page.facts)
    # The variables of one reply are shared, so the page is read as a term of its own.
    rests = ",".join(f"T{n}-{[[*span] for span in spans]}" for n, spans in enumerate(lists))
    return f"long_page({quote(page.url)},{info(page)},{quote(f'{model}-[{rests}]')}){same}{answers}"
