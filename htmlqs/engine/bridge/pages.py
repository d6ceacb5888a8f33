"""An opened page, as the terms that `prolog/site/pages.pl` takes."""

from htmlqs.crawl import Opened
from htmlqs.facts.terms import quote, term


def info(page: Opened) -> str:
    """What is known of a page besides its model, as `prolog/site/pages.pl` holds it."""
    fields = (page.status, page.type, page.title, page.modified, page.size)
    return f"info({','.join(map(term, fields))})"


def loaded(page: Opened) -> str:
    """The replies that give Prolog a page which was read."""
    same = f",same({quote(page.url)},{quote(page.same_as)})" if page.same_as else ""
    answers = f",answers({quote(page.url)},{page.answers})" if page.answers != "[]" else ""
    return f"page({quote(page.url)},{info(page)},{page.facts}){same}{answers}"
