"""How many pages a run may open.

A calendar has a next month for ever. So even without `--max-pages`, a run stops following links at
some point, and says that its answer is partial.
"""

from collections.abc import Iterable

from htmlqs.crawl.addresses import WEB
from htmlqs.crawl.options import Options
from htmlqs.errors import UsageError

# Without `--max-pages`, these end a run on an endless site, such as a calendar. They count only
# web pages that were reached by links.
DEFAULT_PAGES = 250_000
DEFAULT_DISTANCE = 5_000


class Limits:
    def __init__(self, options: Options) -> None:
        self._max_pages = options.max_pages
        self._admitted = 0
        self._distances: dict[str, int] = {}

    def refusal(self, url: str) -> str | None:
        """Count a page in, or give the reason why it is one too many."""
        if self._max_pages is not None:
            if self._admitted >= self._max_pages:
                return f"past the limit of {self._max_pages:,} pages (--max-pages)"
        elif not (distance := self._distances.get(url)):
            return None
        elif distance > DEFAULT_DISTANCE:
            return f"over {DEFAULT_DISTANCE:,} links from the start; --max-pages lifts this limit"
        elif self._admitted >= DEFAULT_PAGES:
            return f"past the limit of {DEFAULT_PAGES:,} pages; --max-pages changes it"
        self._admitted += 1
        return None

    def learn(self, url: str, links: Iterable[str]) -> None:
        if self._max_pages is None and url.startswith(WEB):
            distances = self._distances
            further = distances.setdefault(url, 0) + 1
            for link in links:
                if distances.get(link, further) >= further:
                    distances[link] = further


def check_options(options: Options) -> None:
    for name, least in ("depth", 0), ("max_pages", 0), ("connections", 1), ("retries", 0):
        value = getattr(options, name)
        if value is not None and value < least:
            raise UsageError(f"--{name.replace('_', '-')} must be at least {least}")
    if not 0 < options.timeout < 10**6:
        raise UsageError("--timeout must be a number of seconds above 0")
    if options.parser not in ("lexbor", "html5lib"):
        raise UsageError(f"there is no parser {options.parser!r}; choose lexbor or html5lib")
