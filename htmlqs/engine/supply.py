"""Answers the requests that Prolog makes while a query runs, most of them for pages.

Asked to `open` one page, it also hands over every announced page that is ready, so that Prolog
seldom has to wait. Other requests go to the module that has the function.
"""

import os
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from htmlqs.crawl import Options, Pages
from htmlqs.engine.bridge.pages import loaded
from htmlqs.engine.bridge.wire import Message
from htmlqs.engine.functions.signatures import signature
from htmlqs.facts.terms import quote
from htmlqs.model.objects import List, Object, text_of
from htmlqs.repository import Repository

if TYPE_CHECKING:
    from htmlqs.engine.functions.forms.answering import Forms
    from htmlqs.engine.functions.markup import Markup
    from htmlqs.engine.functions.services import Services
    from htmlqs.engine.sharing import Sharing

_MOST_NOTES = 10
_OUTSIDE = "pages outside the sites named were not opened, such as {}; see --allow and --anywhere"


class Supply:
    """The pages of one view, for the runs that have that view."""

    def __init__(
        self,
        pages: Pages,
        number: int,
        repository: Repository,
        options: Options,
        meanwhile: Callable[[str], list[Object]],
    ) -> None:
        self.pages = pages
        #: Gives Prolog a task while it waits for a reply: see `Machine.meanwhile`.
        self.meanwhile = meanwhile
        self.repository = repository
        self.options = options
        #: Prolog keeps loaded pages under this number.
        self.number = number
        #: The reason for each page that the running query needed and could not have.
        self.unknown: dict[str, str] = {}
        #: The running query's remarks, and the pages that it has met, in order.
        self.notes: list[str] = []
        self.met: list[str] = []
        #: The pages that any run has taken, in order.
        self.taken: dict[str, None] = {}
        self._followed: set[str] = set()
        self._long: dict[str, str] = {}  # The facts that Prolog is taking in batches, by URL.
        self.markup = lru_cache(maxsize=1)(self._markup)
        self.services = lru_cache(maxsize=1)(self._services)
        self.forms = lru_cache(maxsize=1)(self._forms)
        self.sharing = lru_cache(maxsize=1)(self._sharing)

    def start(self) -> None:
        """Forget all that was learnt for the last query, apart from its pages."""
        self.unknown.clear()
        self.notes, self.met = [], []
        self.services.cache_clear()
        self.forms.cache_clear()
        self.sharing.cache_clear()

    def _services(self) -> "Services":
        from htmlqs.engine.functions.services import Services

        return Services(self)

    def _forms(self) -> "Forms":
        from htmlqs.engine.functions.forms.answering import Forms

        return Forms(self.pages, self.options)

    def _sharing(self) -> "Sharing":
        from htmlqs.engine.sharing import Sharing

        return Sharing(self.pages, self.met)

    def _markup(self) -> "Markup":
        from htmlqs.engine.functions.markup import Markup

        return Markup(self.pages, self._note)

    def _note(self, notes: list[str]) -> None:
        """Keep a few notes on pages: a site tends to make one mistake on all of them."""
        new = [note for note in notes if note not in self.notes]
        self.notes += new[: max(0, _MOST_NOTES - len(self.notes))]

    def respond(self, message: Message) -> str | None:
        """The reply to a request of `prolog/site/pages.pl`; None to any other message."""
        match message:
            case "open" | "follow" as mode, [str(url), List(to_open), List(to_follow)]:
                return self._open(url, mode == "follow", to_open, to_follow)
            case "need_facts", []:
                self.pages.put_off_no_more()
                return "ok"
            case "batch", [str(url), int(start), int(end)]:
                return f"[{self._long[url][start + 1 : end]}|T]-T"
            case "batches_done", [str(url)]:
                self._long.pop(url, None)
                return "ok"
            case "scope", [str(url)]:
                return "inside" if self.pages.follows(url) else "outside"
            case "absolute", [str(path)]:
                return quote(os.path.abspath(path))
            case "range", words:
                urls = self.pages.range([text_of(word) for word in words])
                self.met += urls
                self.unknown |= self.pages.uncrawled
                more = ["more(unread)"] if self.pages.uncrawled else []
                return f"[{','.join([*map(quote, urls), *more])}]"
            case "function", [str(name), str(url), int() | None as element, *args]:
                return self.markup().answer(name, url, element, args)
            case "form", [str(request), *args]:
                return self.forms().answer(request, args)
            case "share", [str(request), *args]:
                reply = self.sharing().answer(request, args)
                self.unknown |= self.pages.uncrawled
                return reply
            case "outside", [str(url)]:
                self.notes.append(_OUTSIDE.format(url))
                return "noted"
            case "signature", [str(name), int(count)]:
                return signature(name, count)
            case "service", [str(name), *args]:
                return self.services().answer(name, args)
            case "graph", [str(request), *args]:
                return self.services().of_graph(request, args)
            case "page_service", [str(name), str(url), *args]:
                return self.services().of_pages(name, url, args)
        return None

    def _open(self, url: str, follow: bool, to_open: list[Object], to_follow: list[Object]) -> str:
        pages = self.pages
        facts = []
        inside = []
        for other in map(text_of, to_follow):
            if pages.follows(other):
                inside.append(other)
            elif other != url:
                facts.append(f"scope({quote(other)},outside)")
        self._followed.update(inside)
        pages.want(map(text_of, to_open))
        pages.want(inside, recursive=True)
        for page in pages.take(url, follow):
            name = quote(page.url)
            self.taken[page.url] = None
            if page.state == "read":
                self.met.append(page.url)
                if is_long := "\n" in page.facts:
                    self._long[page.url] = page.facts
                facts.append(loaded(page, is_long))
            elif page.url != url:
                continue  # It is not missed unless a rule asks for it.
            elif page.state == "unknown":
                self.unknown[url] = page.reason
                facts.append(f"unknown({name})")
            if (follow and page.url == url) or page.url in self._followed:
                self._followed.discard(page.url)
                facts.append(f"scope({name},{'outside' if page.state == 'outside' else 'inside'})")
        return f"[{','.join(facts)}]"
