"""What Tab offers: commands, files, heads, functions, predicates and the pages' own names."""

import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from htmlqs.engine import Session
from htmlqs.engine.goals import Goal
from htmlqs.errors import HtmlqsError
from htmlqs.facts.terms import quote
from htmlqs.facts.view import WHOLE
from htmlqs.languages.htmlql import constant
from htmlqs.model.objects import text_of
from htmlqs.repl.statements import COMMANDS, language_of, read_statement
from htmlqs.rules.functions import AGGREGATES, FUNCTIONS

#: Each Tab reads more of the pages for this many seconds, this many pages at a time.
_PATIENCE = 0.7
_CHUNK = 8
_LONGEST_NAME = 80
_FILE = re.compile(r"""\s*(?:consult|save|source|show)[\s(]+['"]?([^'"]*)""")
_NAMES = "distinct(Name, (member(_Url, [{urls}]), htmlqs:page_attribute(_Url, Name, _)))"
_LIBRARY = "module_property(htmlqs, exports(_Exports)), member(Name/_, _Exports)"


class Names:
    """The names of the attributes in the pages that were loaded, and in the sources."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._read: set[str] = set()
        self._names: dict[str, None] = {}

    def starting(self, typed: str) -> list[str]:
        deadline = time.monotonic() + _PATIENCE
        with suppress(HtmlqsError):
            for named, urls in self._unread().items():
                while urls and time.monotonic() < deadline:
                    self._learn(urls[:_CHUNK], named)
                    del urls[:_CHUNK]
        return sorted(_starting(typed, self._names), key=str.casefold)

    def _unread(self) -> dict[tuple[str, ...], list[str]]:
        """The pages still to read, by the URLs that bring them into scope."""
        pages = self._session.loaded()
        if self._session.sources:
            pages |= dict.fromkeys(self._session.supply(WHOLE).pages.range(), ())
        unread: dict[tuple[str, ...], list[str]] = {}
        for url, named in pages.items():
            if url not in self._read:
                unread.setdefault(named, []).append(url)
        return unread

    def _learn(self, urls: list[str], named: tuple[str, ...]) -> None:
        self._read.update(urls)
        text = _NAMES.format(urls=",".join(map(quote, urls)))
        rows = Goal(self._session, text, named, names_pages=False).solutions()
        names = (text_of(name) for (name,) in rows)
        self._names.update((name, None) for name in names if 0 < len(name) <= _LONGEST_NAME)


class Completions(Completer):
    def __init__(self, session: Session, heads: Callable[[], Iterable[str]]) -> None:
        self._session = session
        self._heads = heads
        self._names = Names(session)

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        before = document.text_before_cursor
        word = re.split(r"[^\w$]", before)[-1]
        is_prolog = language_of(read_statement(before).text) == "prolog"
        if file := _FILE.fullmatch(before):
            yield from PathCompleter(expanduser=True).get_completions(Document(file[1]), event)
        elif word.startswith("$"):
            variables = dict.fromkeys(re.findall(r"\$\w+", document.text))
            yield from _offers(word, {name: "" for name in variables if name != word})
        elif is_prolog and before.count("'") % 2:
            typed = before.rpartition("'")[2]
            for name in self._names.starting(typed):
                yield Completion(quote(name), -len(typed) - 1, name)
        elif not is_prolog and _is_in_term(before):
            typed = re.split(r"=>|[{\[,*!~⇒\n]", before)[-1].lstrip()
            for name in self._names.starting(typed.removeprefix('"')):
                yield Completion(constant(name), -len(typed), name)
        else:
            yield from _offers(word, self._words(before.strip() == word, is_prolog))

    def _words(self, first: bool, is_prolog: bool) -> dict[str, str]:
        """What may be typed, each with what it is."""
        words = {name: summary for name, (_, summary) in COMMANDS.items() if first}
        words |= dict.fromkeys(self._heads(), "a head")
        if is_prolog:
            for (name,) in Goal(self._session, _LIBRARY, names_pages=False).solutions():
                words[f"{text_of(name)}("] = "library(htmlqs)"
        if not is_prolog or first:
            words |= {f"{name}(": function.summary for name, function in FUNCTIONS.items()}
            words |= {f"{name}(": summary for name, summary in AGGREGATES.items()}
            words |= {
                f"{name}(": "a condition"
                for name in ("optional", "order", "limit", "distinct", "expect")
            }
        own = sorted(self._session.predicates)
        return {f"{name}(": "your predicate" for name, _ in own if name != "halt"} | words


def _is_in_term(before: str) -> bool:
    return sum(map(before.count, "{[")) > sum(map(before.count, "}]"))


def _starting(typed: str, names: Iterable[str]) -> list[str]:
    return [name for name in names if name.casefold().startswith(typed.casefold())]


def _offers(typed: str, words: dict[str, str]) -> Iterator[Completion]:
    for word in sorted(_starting(typed, words)):
        yield Completion(word, -len(typed), display_meta=words[word])
