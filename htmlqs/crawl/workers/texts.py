"""The texts of a model, and what is stored of them: words for the index, URLs for the guards."""

from collections.abc import Iterable

from htmlqs.crawl.addresses import WEB
from htmlqs.facts.sieve import words
from htmlqs.model.objects import Attribute, Link, List, Object, text_of


def texts_in(model: Object) -> set[str]:
    """Every text, name, label and URL, and each line as it was before it was taken apart."""
    found: set[str] = set()
    waiting = [model]
    for item in waiting:
        if isinstance(item, str):
            found.add(item)
        elif isinstance(item, Attribute):
            waiting += item.name, item.value
        elif isinstance(item, Link):
            waiting += item.label, item.url
        elif isinstance(item, List):
            waiting += item.items
            found.add(item.line or "")
        else:
            found.add(text_of(item))
    return found


def words_in(texts: Iterable[str]) -> str:
    return " ".join(words(" ".join(set(" ".join(texts).split()))))


def addresses_in(texts: Iterable[str]) -> set[str]:
    """The texts that are URLs, less their fragments."""
    urls = (text for text in texts if text.startswith((*WEB, "file:")))
    return {url.partition("#")[0].partition("\n")[0] for url in urls}
