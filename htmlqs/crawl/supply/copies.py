"""Chooses which bytes stand for a page in a run.

One URL can have several copies: on disk, on the web, in a WARC file, or as a browser left it. Each
way of finding one is written as `Steps`, since it may have to wait for a request or a browser.
"""

import os
import stat
import time

from htmlqs.crawl.addresses import WEB, file_url, path_of
from htmlqs.crawl.http.messages import Render, Request, Response
from htmlqs.crawl.http.posts import Posts
from htmlqs.crawl.options import Options
from htmlqs.crawl.outcomes import LedOutside, Refused, Unreadable, Unusable, check_status
from htmlqs.crawl.policy.credentials import Credentials
from htmlqs.crawl.policy.scope import Scope
from htmlqs.crawl.sources import files
from htmlqs.crawl.sources.named import Sources
from htmlqs.crawl.supply.steps import Copy, Steps, at_once
from htmlqs.crawl.supply.web import WebCopies, is_readable
from htmlqs.readers.sniffing import has_scripts
from htmlqs.readers.table import by_type, is_html, reader_for, type_of_file
from htmlqs.repository import Repository
from htmlqs.repository.records import (
    ARCHIVED,
    RAW,
    RENDERED,
    Exchange,
    Record,
    Stored,
    pack,
)

ARCHIVE_REDIRECTS = 20


class Finder:
    """Finds the copies of one run's pages, and gathers what the run has to store."""

    def __init__(
        self,
        repository: Repository,
        sources: Sources,
        scope: Scope,
        credentials: Credentials,
        options: Options,
        fresh_since: float,
        posts: Posts,
    ) -> None:
        self._repository = repository
        self._sources = sources
        self._scope = scope
        self._credentials = credentials
        self._offline = options.offline
        self._renders = options.render
        self._posts = posts
        #: The rendered copies of pages that are never stored.
        self.unstored: dict[str, Copy] = {}
        self.changes = repository.changes()
        self.web = WebCopies(
            repository, self.changes, scope, credentials, posts.login, options, fresh_since
        )

    def with_body(self, url: str, trust_stored: bool) -> Steps[Copy]:
        """The copy that has the bytes at an address, whatever their type."""
        copy = yield from self.find(url, False, trust_stored, any_type=True)
        record = copy.record
        if not 200 <= record.status < 300:
            local = url.startswith("file:")
            reason = "no such file" if local else f"the server answered {record.status}"
            raise Unusable(reason, record.status)
        return self._with_raw(copy)

    def sheet(self, url: str, page: Record) -> Steps[Copy | None]:
        """A page's style sheet, from where the page came: the web, the disk or a WARC file."""
        copies = self._repository.copies(url)
        if page.is_archived:
            archived = copies.get(page.plain_variant) or self._archived(url, "", copies)
            copy = archived and self._from_archive(archived)
            return self._with_raw(copy) if copy and copy.record.status == 200 else None
        if url.startswith("file:"):
            return self._sheet_from_file(url, copies.get(RAW))
        if self._offline:
            return self.held_sheet(url)
        copy = yield from self.web.find(url, copies, True, True)
        variant = RAW + copy.record.variant.removeprefix(RAW)  # Even if it looks like a page.
        return copy._replace(record=copy.record._replace(variant=variant))

    def held_sheet(self, url: str) -> Copy | None:
        """The stored copy of a style sheet, however old."""
        stored = self.web.stored(url, self._repository.copies(url), True)
        is_raw = stored and stored.record.variant.startswith(RAW)
        return Copy(stored.record, stored) if stored and is_raw else None

    def _sheet_from_file(self, url: str, stored: Stored | None) -> Copy | None:
        if "\0" in (path := path_of(url)):
            return None
        self._scope.check_file(url, path)
        status = _status(path)
        if stored and (self._offline or (status and stored.record.stamp == files.stamp(status))):
            return Copy(stored.record, stored)
        if not (status and stat.S_ISREG(status.st_mode)):
            return Copy(Record(url, RAW, url, 404), keep=True) if stored else None
        record = _file_record(url, "text/css", status, None)._replace(variant=RAW)
        return Copy(record, body=files.read_file(path), keep=True)

    def current(self, url: str) -> Copy | None:
        """The copy that stands for a page now, if that is known without a request."""
        try:
            return at_once(self.find(url, False, True, sending=False))
        except Unreadable:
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
        body = None
        if copy.record.status // 100 == 2:
            copy = self._with_raw(copy)
            body = self._repository.body(copy.stored) if copy.stored else copy.body
        return Response(copy.record, exchange, body)

    def _with_raw(self, copy: Copy) -> Copy:
        """The body of what is no page is stored apart, as a raw copy."""
        if copy.body is not None or (copy.stored and copy.stored.has_body):
            return copy
        raw = self._repository.copies(copy.record.url).get(RAW + copy.record.variant)
        if not (raw and raw.has_body):
            raise Unreadable("the repository does not hold its content")
        return Copy(copy.record, raw)

    def find(
        self, url: str, recursive: bool, trust_stored: bool, any_type: bool = False,
        sending: bool = True,
    ) -> Steps[Copy]:  # fmt: skip
        if self.is_posted(url):
            copy = yield from self._posted(url, recursive, sending)
        else:
            copy = yield from self._as_sent(url, recursive, trust_stored, any_type)
        return (yield from self._rendered(url, copy, trust_stored)) if self._renders else copy

    def is_posted(self, url: str) -> bool:
        return url in self._posts.forms

    def _posted(self, url: str, recursive: bool, sending: bool) -> Steps[Copy]:
        outcomes = self._posts.outcomes
        if url not in outcomes:
            if self._offline or not sending:
                raise Unreadable("it is the reply to a POST, and the run is offline")
            action, post = self._posts.forms[url]
            follows = self._scope.follows if recursive else None
            request = Request(action, self._scope.may_be_private(url), follows=follows, post=post)
            outcomes[url] = Unreadable("the run was stopped while the form was being sent")
            self._posts.login.begin()
            try:
                outcomes[url] = reply = yield request
                self._posts.login.hear(url, reply.cookies_sent, reply.cookies_set)
            except Unreadable as failure:
                outcomes[url] = failure
            except LedOutside:
                outcomes[url] = Unreadable("it redirects out of the scope")
        if isinstance(got := outcomes[url], Exception):
            raise got
        return Copy(got.record._replace(url=url), body=got.body)

    def _rendered(self, url: str, plain: Copy, trust_stored: bool) -> Steps[Copy]:
        """A page with no script is the same in a browser."""
        record, body = plain.record, plain.body
        if url in self.unstored:
            return self.unstored[url]
        login = self._posts.login
        sent = login.variant if login.is_active else self._credentials.variant_of_all()
        variant = f"{RENDERED}{sent} {record.variant}"
        keep = plain.keep or plain.stored is not None
        stored = self._repository.copies(record.url).get(variant) if keep else None
        if stored and trust_stored and not plain.keep and self.web.is_fresh(stored.record):
            return Copy(stored.record._replace(root=record.root), stored)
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
        copy = Copy(record, body=got.body, keep=keep)
        if not keep:
            self.unstored[url] = copy
        return copy

    def _as_sent(
        self, url: str, recursive: bool, trust_stored: bool, any_type: bool
    ) -> Steps[Copy]:
        if (body := self._sources.streamed(url)) is not None:
            record = self._sources.stream_record(url, body)
            is_read = record.status < 300 and reader_for(record.content_type, url, body)
            return Copy(record, body=body if is_read or any_type else None)
        copies = self._repository.copies(url)
        variant = self._credentials.variant(url) if url.startswith(WEB) else ""
        if archived := self._archived(url, variant, copies):
            return self._from_archive(archived)
        if not trust_stored:
            copies = {}
        if url.startswith(WEB):
            recursive &= url not in self._sources.named
            return (yield from self.web.find(url, copies, recursive, any_type))
        if url.startswith("file:///"):
            return self._from_file(url, copies.get(""), any_type)
        if url.startswith("file:"):
            raise Refused("it is a file on another machine")
        return Copy(Record(url, "", url, 0))  # `mailto:` and its like lead to no page.

    def _archived(self, url: str, variant: str, copies: dict[str, Stored]) -> Stored | None:
        """An archive's copy stands for a page only if the archive, or the repository, was asked."""
        found = [copies[archive] for archive in self._sources.archives if archive in copies]
        asked = self._scope.whole_repository and url not in self._sources.named
        if (
            not found
            and variant not in copies
            and (asked or (self._offline and url.startswith(WEB)))
        ):
            found = [stored for name, stored in copies.items() if name.startswith(ARCHIVED)]
        return max(reversed(found), key=lambda stored: stored.record.fetched, default=None)

    def _from_archive(self, stored: Stored) -> Copy:
        for _ in range(ARCHIVE_REDIRECTS):
            record = stored.record
            if record.stamp:
                raise Unreadable(record.stamp)
            if record.final_url == record.url:
                check_status(record.status)
                if not stored.has_body and is_readable(record):
                    stored = self._repository.copies(record.url).get(RAW + record.variant, stored)
                return Copy(record, stored)
            copies = self._repository.copies(record.final_url)
            target = self._archived(record.final_url, "", copies) or copies.get(record.variant)
            if not target:
                raise Unreadable("it redirects to a page that is not in the WARC file")
            stored = target
        raise Unreadable("its redirects go round in a loop")

    def _from_file(self, url: str, stored: Stored | None, any_type: bool) -> Copy:
        path = path_of(url)
        held = stored and self._scope.whole_repository
        if stored and held and stored.record.root:
            self._scope.add_root(stored.record.root)
        if "\0" in path:
            return Copy(Record(url, "", url, 404))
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
            return Copy(stored.record._replace(root=root), stored)
        if not status:
            if named:
                raise Unusable("no such file")
            return Copy(Record(url, "", url, 404))
        if not stat.S_ISREG(status.st_mode):
            raise Refused("it is not an ordinary file")
        kind = type_of_file(path, files.head_of(path), given=named)
        record = _file_record(own_url, kind, status, root)
        if reader := by_type(kind):
            return Copy(record, body=files.read_file(path), keep=reader.is_page)
        from mimetypes import guess_type

        record = record._replace(content_type=guess_type(own_url)[0] or "")
        return Copy(record, body=files.read_file(path) if any_type else None)


def _file_record(url: str, kind: str, status: os.stat_result, root: str | None) -> Record:
    stamp = files.lasting_stamp(status)
    return Record(
        url,
        "",
        url,
        200,
        kind,
        status.st_size,
        status.st_mtime,
        time.time(),
        stamp=stamp,
        root=root,
    )


def _status(path: str) -> os.stat_result | None:
    try:
        return os.stat(path)
    except PermissionError:
        raise Unusable("permission denied") from None
    except OSError:
        return None
