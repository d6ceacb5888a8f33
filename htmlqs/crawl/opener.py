"""Opening one page: find its current copy, then its model, doing no work that is already stored.

Each is a generator that yields the requests and jobs that it has to wait for.
"""

import os
import stat
import time
from collections.abc import Generator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias, TypeVar

from htmlqs.crawl import files, jobs
from htmlqs.crawl.addresses import WEB, file_url, path_of
from htmlqs.crawl.credentials import Credentials
from htmlqs.crawl.executor import Job
from htmlqs.crawl.messages import Render, Request, Response
from htmlqs.crawl.options import Options
from htmlqs.crawl.outcomes import (
    Content,
    LedOutside,
    Opened,
    Refused,
    Unreadable,
    Unusable,
    check_status,
)
from htmlqs.crawl.posts import Posts
from htmlqs.crawl.scope import Scope
from htmlqs.crawl.sources import Sources
from htmlqs.repository import Repository
from htmlqs.repository.facts import DamagedFacts, PackedFacts
from htmlqs.repository.media import has_scripts, is_html, starts_as_html
from htmlqs.repository.records import (
    ARCHIVED,
    PUBLIC,
    RAW,
    RENDERED,
    Exchange,
    Record,
    Stored,
    pack,
    unpack,
    unpack_links,
)

_T = TypeVar("_T")
Steps: TypeAlias = Generator[Job | Request | Render, Any, _T]
_SAVED_ENDINGS = (".cm", ".json", ".jsonl")
_ARCHIVE_REDIRECTS = 20


class _Copy(NamedTuple):
    """The current copy of a page: a stored one, new bytes, or neither where it has no content."""

    record: Record
    stored: Stored | None = None
    body: bytes | None = None
    exchange: Exchange | None = None
    #: Whether a copy that is not yet stored should be.
    keep: bool = False


class _Lost(Exception):
    """The stored copy is damaged, or another run has just replaced it."""


class Opener:
    """Makes the steps for each page of one run, and gathers what they have to store."""

    def __init__(
        self,
        repository: Repository,
        sources: Sources,
        scope: Scope,
        credentials: Credentials,
        options: Options,
        order: jobs.Order,
        fresh_since: float,
        posts: Posts,
    ) -> None:
        self._repository = repository
        self._sources = sources
        self._scope = scope
        self._credentials = credentials
        self._offline = options.offline
        self._fresh_since = fresh_since
        self._renders = options.render
        self._posts = posts
        #: The rendered copies of pages that are never stored.
        self.unstored: dict[str, _Copy] = {}
        self.order = order
        self.changes = repository.changes()

    def open(self, url: str, recursive: bool) -> Steps[tuple[Opened, bool]]:
        """The page, and whether a stored copy served. Raises `Unreadable` or `LedOutside`."""
        for trust_stored in (True, True, False):
            copy = yield from self._find(url, recursive, trust_stored)
            try:
                return (yield from self._read(url, copy)), copy.stored is not None
            except _Lost:
                continue
        raise Unreadable("its stored copy is damaged")

    def content(self, url: str) -> Steps[Content]:
        """The bytes at an address, whatever their type."""
        copy = yield from self._find(url, False, True, any_type=True)
        record, body = copy.record, copy.body
        if not 200 <= record.status < 300:
            local = url.startswith("file:")
            raise Unusable("no such file" if local else f"the server answered {record.status}")
        if copy.keep and body is not None:
            self.changes.put(record, copy.exchange, pack(body))
        return Content(self._body(url, copy), record.final_url, record.content_type, record.root)

    def current(self, url: str) -> _Copy | None:
        """The copy that stands for a page now, if that is known without a request."""
        try:
            next(self._find(url, False, True, sending=False))
        except StopIteration as found:
            copy: _Copy = found.value
            return copy
        except Unreadable:
            pass
        return None

    def at_hand(self, url: str) -> Response | None:
        """On any thread: a file, or an archive's copy, whatever its type. None if it is neither."""
        variant = self._credentials.variant(url) if url.startswith(WEB) else ""
        if archived := self._archived(url, variant, self._repository.copies(url)):
            copy = self._from_archive(archived)
        elif url.startswith("file:///"):
            copy = self._from_file(url, None, True)
        else:
            return None
        exchange = (copy.stored and self._repository.exchange(copy.stored)) or Exchange([], [])
        body = self._body(url, copy) if copy.record.status // 100 == 2 else None
        return Response(copy.record, exchange, body)

    def leads(self, page: str, url: str) -> None:
        """Guard an address that was made from a page, as one of its links would be."""
        copy = self.current(page)
        self._learn(page, copy.record if copy else Record(page, "", page, 200), [url], "")

    def _body(self, url: str, copy: _Copy) -> bytes:
        body = copy.body
        if body is None and copy.stored:
            body = self._repository.body(copy.stored)
        if body is None and (raw := self._repository.copies(url).get(RAW + copy.record.variant)):
            body = self._repository.body(raw)
        if body is None:
            raise Unreadable("the repository does not hold its content")
        return body

    def is_fresh(self, record: Record) -> bool:
        now = time.time()
        return self._offline or now < record.expires or self._fresh_since <= record.fetched <= now

    def _find(
        self, url: str, recursive: bool, trust_stored: bool, any_type: bool = False,
        sending: bool = True,
    ) -> Steps[_Copy]:  # fmt: skip
        if url in self._posts.forms:
            copy = yield from self._posted(url, recursive, sending)
        else:
            copy = yield from self._as_sent(url, recursive, trust_stored, any_type)
        return (yield from self._rendered(url, copy, trust_stored)) if self._renders else copy

    def _posted(self, url: str, recursive: bool, sending: bool) -> Steps[_Copy]:
        outcomes = self._posts.outcomes
        if url not in outcomes:
            if self._offline or not sending:
                raise Unreadable("it is the reply to a POST, and the run is offline")
            action, post = self._posts.forms[url]
            follows = self._scope.follows if recursive else None
            request = Request(action, self._scope.may_be_private(url), follows=follows, post=post)
            outcomes[url] = Unreadable("the run was stopped while the form was being sent")
            try:
                outcomes[url] = yield request
            except Unreadable as failure:
                outcomes[url] = failure
            except LedOutside:
                outcomes[url] = Unreadable("it redirects out of the scope")
        if isinstance(got := outcomes[url], Exception):
            raise got
        return _Copy(got.record._replace(url=url), body=got.body)

    def _rendered(self, url: str, plain: _Copy, trust_stored: bool) -> Steps[_Copy]:
        """A page with no script is the same in a browser."""
        record, body = plain.record, plain.body
        if url in self.unstored:
            return self.unstored[url]
        variant = f"{RENDERED}{self._credentials.variant_of_all()} {record.variant}"
        keep = plain.keep or plain.stored is not None
        stored = self._repository.copies(record.url).get(variant) if keep else None
        if stored and trust_stored and not plain.keep and self.is_fresh(stored.record):
            return _Copy(stored.record._replace(root=record.root), stored)
        has_body = plain.stored and plain.stored.has_body
        if plain.stored and has_body and (body := self._repository.body(plain.stored)) is None:
            raise Unreadable("its stored copy is damaged, or has just been replaced")
        if not (body and is_html(record.content_type, body) and has_scripts(body)):
            return plain
        if self._offline and keep and url.startswith(WEB) and not record.is_archived:
            raise Unreadable("the repository has no rendered copy of it, and the run is offline")
        if plain.keep:
            self.changes.put(record, plain.exchange, pack(body))
        got: Response = yield Render(record, body)
        record = got.record._replace(variant=variant, fetched=time.time(), expires=0.0, stamp="")
        copy = _Copy(record, body=got.body, keep=keep)
        if not keep:
            self.unstored[url] = copy
        return copy

    def _as_sent(
        self, url: str, recursive: bool, trust_stored: bool, any_type: bool
    ) -> Steps[_Copy]:
        if (body := self._sources.streamed(url)) is not None:
            return _Copy(Record(url, "", url, 200, _page_type(url), len(body)), body=body)
        copies = self._repository.copies(url)
        variant = self._credentials.variant(url) if url.startswith(WEB) else ""
        if archived := self._archived(url, variant, copies):
            return self._from_archive(archived)
        if not trust_stored:
            copies = {}
        if url.startswith(WEB):
            return (yield from self._from_web(url, variant, copies, recursive, any_type))
        if url.startswith("file:///"):
            return self._from_file(url, copies.get(""), any_type)
        if url.startswith("file:"):
            raise Refused("it is a file on another machine")
        return _Copy(Record(url, "", url, 0))  # `mailto:` and its like lead to no page.

    def _archived(self, url: str, variant: str, copies: dict[str, Stored]) -> Stored | None:
        """An archive's copy stands for a page only if the archive, or the repository, was asked."""
        for archive in reversed(self._sources.archives):
            if archive in copies:
                return copies[archive]
        asked = self._scope.whole_repository and url not in self._sources.named
        if variant not in copies and (asked or (self._offline and url.startswith(WEB))):
            return next((s for v, s in reversed(copies.items()) if v.startswith(ARCHIVED)), None)
        return None

    def _from_archive(self, stored: Stored) -> _Copy:
        for _ in range(_ARCHIVE_REDIRECTS):
            record = stored.record
            if record.stamp:
                raise Unreadable(record.stamp)
            if record.final_url == record.url:
                check_status(record.status)
                return _Copy(record, stored)
            if not (target := self._repository.copies(record.final_url).get(record.variant)):
                raise Unreadable("it redirects to a page that is not in the WARC file")
            stored = target
        raise Unreadable("its redirects go round in a loop")

    def _from_web(
        self, url: str, variant: str, copies: dict[str, Stored], recursive: bool, any_type: bool
    ) -> Steps[_Copy]:
        stored = copies.get(variant)
        if any_type and not (stored and (stored.has_body or stored.record.status >= 400)):
            stored = copies.get(RAW + variant)
        may_be_private = self._scope.may_be_private(url)
        if stored and stored.record.reach != PUBLIC and not may_be_private:
            may_be_private = self._scope.whole_repository
            stored = stored if may_be_private else None
        follows = self._scope.follows if recursive and url not in self._sources.named else None
        if stored and self.is_fresh(stored.record):
            if follows and stored.record.final_url != url and not follows(stored.record.final_url):
                raise LedOutside
            return _Copy(stored.record, stored)
        if self._offline:
            raise Unreadable("it is not in the repository, and the run is offline")
        exchange = stored and self._repository.exchange(stored)
        got: Response = yield Request(url, may_be_private, stored, exchange, follows, any_type)
        if stored and got.unchanged:
            self.changes.confirm(stored, got.record, got.exchange)
            return _Copy(got.record, stored)
        record = got.record
        if any_type and got.body and not is_html(record.content_type, got.body):
            record = record._replace(variant=RAW + variant)
        return _Copy(record, None, got.body, got.exchange, keep=True)

    def _from_file(self, url: str, stored: Stored | None, any_type: bool) -> _Copy:
        path = path_of(url)
        held = stored and self._scope.whole_repository
        if stored and held and stored.record.root:
            self._scope.add_root(stored.record.root)
        if "\0" in path:
            return _Copy(Record(url, "", url, 404))
        if not held:
            self._scope.check_file(url, path)
        status = _status(path)
        if status and stat.S_ISDIR(status.st_mode):
            path = files.index_of(path)
            self._scope.check_file(url, path)
            status = _status(path)
        if (own_url := file_url(path)) != url:
            stored = self._repository.copies(own_url).get("")
        named = url in self._sources.named
        keeps_root = stored and held and not named
        root = stored.record.root if stored and keeps_root else self._scope.root_of(own_url)
        if stored and (self._offline or (status and stored.record.stamp == files.stamp(status))):
            return _Copy(stored.record._replace(root=root), stored)
        if not status:
            if named:
                raise Unusable("no such file")
            return _Copy(Record(url, "", url, 404))
        if not stat.S_ISREG(status.st_mode):
            raise Refused("it is not an ordinary file")
        record = Record(
            own_url, "", own_url, 200, _page_type(path), status.st_size, status.st_mtime,
            time.time(), stamp=files.lasting_stamp(status), root=root,
        )  # fmt: skip
        if files.is_page_name(path) or starts_as_html(files.head_of(path)):
            return _Copy(record, body=files.read_file(path), keep=True)
        from mimetypes import guess_type

        record = record._replace(content_type=guess_type(own_url)[0] or "")
        wanted = named or any_type or path.lower().endswith(_SAVED_ENDINGS)
        return _Copy(record, body=files.read_file(path) if wanted else None)

    def _read(self, url: str, copy: _Copy) -> Steps[Opened]:
        record, stored, body = copy.record, copy.stored, copy.body
        facts, title, links = "[]", "", None
        if stored and stored.has_body:
            facts, title, links = yield from self._read_stored(stored, record)
        elif body is None:
            if copy.keep:
                self.changes.put(record, copy.exchange)
            self._refuse_if_named(url, record)
        elif not copy.keep and (saved := self._saved(url, record, body)) is not None:
            facts = saved
        else:
            content = Content(body, record.final_url, record.content_type, record.root)
            made: jobs.Derived = yield Job(jobs.derive, (content, self.order, copy.keep), len(body))
            if copy.keep:
                self.changes.put(record, copy.exchange, made.body, made.model, made.words)
            facts, title, links = made.cut, made.model.title, made.model.links
        targets: Sequence[str] = ()
        if links and (self.order.view is None or _is_from_web(record)):
            targets = unpack_links(links)
        self._learn(url, record, targets, facts)
        return Opened(
            url, "read", facts, record.final_url, record.status or None, record.media_type,
            record.size, _iso(record.modified), title, links=targets,
        )  # fmt: skip

    def _learn(self, url: str, record: Record, targets: Sequence[str], facts: str) -> None:
        if not _is_from_web(record):
            return
        if self._sources.is_stream(url):
            self._scope.distrust_files(targets, facts)
        elif record.status:
            self._scope.learn(record, targets, facts)

    def _read_stored(self, stored: Stored, record: Record) -> Steps[tuple[str, str, bytes]]:
        order = self.order
        current = stored.recipe == order.recipe and stored.record.root == record.root
        held = current and stored.complete >= order.complete and self._repository.model(stored)
        if held and unpack(links := held[0]) is not None:
            with suppress(DamagedFacts):
                facts = PackedFacts(held[1])
                if order.indexing and stored.complete and not stored.indexed:
                    text = facts.text()
                    self.changes.index(stored, (yield Job(jobs.words_of, (text,), len(text))))
                return order.cut(facts), stored.title, links
        if (body := self._repository.body(stored)) is None:
            raise _Lost
        content = Content(body, record.final_url, record.content_type, record.root)
        made: jobs.Derived = yield Job(jobs.derive, (content, order, False), len(body))
        self.changes.remodel(stored, record.root, made.model, made.words)
        return made.cut, made.model.title, made.model.links

    def _refuse_if_named(self, url: str, record: Record) -> None:
        """A link may lead to a PDF, but to give one as a source is a mistake."""
        if url in self._sources.named and url in self._sources.listed and record.status == 200:
            raise Unusable(f"it is {record.media_type or 'binary'}, not an HTML page", 200)

    def _saved(self, url: str, record: Record, body: bytes) -> str | None:
        """The facts of a saved result, or None for what should be read as HTML."""
        from htmlqs.crawl.saved import saved_facts

        certain = record.url.lower().endswith(_SAVED_ENDINGS)
        try:
            return saved_facts(body, certain)
        except Unusable:
            if url in self._sources.named:
                raise
            return "[]"


def _is_from_web(record: Record) -> bool:
    return not record.final_url.startswith("file:") or record.is_archived


def _status(path: str) -> os.stat_result | None:
    try:
        return os.stat(path)
    except PermissionError:
        raise Unusable("permission denied") from None
    except OSError:
        return None


def _page_type(name: str) -> str:
    return "application/xhtml+xml" if name.lower().endswith((".xhtml", ".xht")) else "text/html"


def _iso(seconds: float | None) -> str | None:
    return None if seconds is None else time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
