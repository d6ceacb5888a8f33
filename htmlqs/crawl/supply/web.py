"""The copy of a web page that a run may use: a stored one where HTTP allows, else a new one.

A stored copy serves only requests like the one that fetched it: with the same credentials or login,
and the same values in the headers that its `Vary` names.
"""

import time
from zlib import crc32

from htmlqs.crawl.http.messages import Request, Response
from htmlqs.crawl.options import Options
from htmlqs.crawl.outcomes import LedOutside, Unreadable, check_status
from htmlqs.crawl.policy.credentials import Credentials
from htmlqs.crawl.policy.login import Login
from htmlqs.crawl.policy.scope import Scope
from htmlqs.crawl.supply.steps import Copy, Steps
from htmlqs.readers.table import is_html, reader_for
from htmlqs.repository import Repository
from htmlqs.repository.changes import Changes
from htmlqs.repository.headers import by_name, is_private, varied_by
from htmlqs.repository.records import PUBLIC, RAW, WITHHELD, Record, Stored

_WITHHELD = (
    "an older htmlqs may have fetched its stored copy after a login, and the run is offline; "
    "`htmlqs repo export --private` writes that copy out"
)


class WebCopies:
    """Finds the copies of one run's web pages."""

    def __init__(
        self,
        repository: Repository,
        changes: Changes,
        scope: Scope,
        credentials: Credentials,
        login: Login,
        options: Options,
        fresh_since: float,
    ) -> None:
        self._repository = repository
        self._changes = changes
        self._scope = scope
        self._credentials = credentials
        self._login = login
        self._offline = options.offline
        self._fresh_since = fresh_since
        #: The pages found before any login. They stay as they are for the rest of the run.
        self._before_login: set[str] = set()

    def is_fresh(self, record: Record) -> bool:
        """May a stored copy be used without asking its server?"""
        now = time.time()
        if self._offline or self._fresh_since <= record.fetched <= now:
            return True
        return now < record.expires and self._is_same_request(record)

    def find(
        self, url: str, copies: dict[str, Stored], recursive: bool, any_type: bool
    ) -> Steps[Copy]:
        """`copies` are the stored ones, by variant. With `any_type`, a picture's body will do."""
        stored = self.stored(url, copies, any_type)
        may_be_private = self._scope.may_be_private(url)
        if stored and stored.record.reach != PUBLIC and not may_be_private:
            may_be_private = self._scope.whole_repository
            stored = stored if may_be_private else None
        follows = self._scope.follows if recursive else None
        if stored and self.is_fresh(stored.record):
            if follows and stored.record.final_url != url and not follows(stored.record.final_url):
                raise LedOutside
            check_status(stored.record.status)
            return Copy(stored.record, stored)
        if self._offline:
            absent = "it is not in the repository, and the run is offline"
            raise Unreadable(_WITHHELD if WITHHELD in copies else absent)
        exchange = stored and self._repository.exchange(stored)
        if stored and exchange and not self._is_same_request(stored.record):
            # Two variants can have one date, so only an ETag can confirm this one.
            lines = [line for line in exchange.headers if line[0].lower() != "last-modified"]
            exchange = exchange._replace(headers=lines)
        got: Response = yield Request(url, may_be_private, stored, exchange, follows, any_type)
        record = self._filed(got)
        if stored and got.unchanged:
            self._changes.confirm(stored, record, got.exchange)
            return Copy(record._replace(variant=stored.record.variant), stored)
        if any_type and got.body and not is_html(record.content_type, got.body):
            record = record._replace(variant=RAW + record.variant)
        return Copy(record, None, got.body, got.exchange, keep=True)

    def stored(self, url: str, copies: dict[str, Stored], any_type: bool) -> Stored | None:
        """The copy that was fetched as this run would fetch it, fresh or not."""
        login = self._login
        if login.since is None:
            self._before_login.add(url)
        elif own := self._with_content(copies, login.variant, any_type):
            return own
        stored = self._with_content(copies, self._credentials.variant(url), any_type)
        if stored and login.is_active and not (self._offline or url in self._before_login):
            return stored if stored.record.fetched >= (login.since or 0) else None
        return stored

    def _with_content(
        self, copies: dict[str, Stored], variant: str, any_type: bool
    ) -> Stored | None:
        """A variant's copy as a page; or if that lacks a body which is wanted, its raw copy."""
        stored = copies.get(variant)
        if stored and (stored.has_body or stored.record.status >= 400):
            return stored
        raw = copies.get(RAW + variant)
        if any_type or (raw and raw.has_body and is_readable(raw.record)):
            return raw
        if stored and is_readable(stored.record) and not self._offline:
            return None  # It was stored when no reader took its format.
        return stored

    def _filed(self, got: Response) -> Record:
        """A response's record, with whom it may be served and exported to."""
        record, headers = got.record, by_name(got.exchange.headers)
        if self._login.hear(record.url, got.cookies_sent, got.cookies_set):
            record = record._replace(variant=self._login.variant)
        varied = varied_by(headers)
        private = is_private(headers) or (got.cookies_sent and "cookie" in varied)
        vary = self._vary(record.url, varied, got.cookies_sent)
        if private and got.cookies_sent:  # No later run has those cookies.
            record = record._replace(expires=0.0)
        return record._replace(private=private, vary=vary)

    def _is_same_request(self, record: Record) -> bool:
        if not record.vary:
            return True
        varied = [pair.partition("=")[0] for pair in record.vary.split()]
        has_cookies = "cookie" in varied and self._login.cookies
        return not has_cookies and record.vary == self._vary(record.url, varied, False)

    def _vary(self, url: str, varied: list[str], with_cookies: bool) -> str:
        """What a request has in these headers. Cookies that the user gave are in the variant."""
        given = self._credentials.headers(url) if varied else {}
        values = {name: str(crc32(given.get(name.title(), "").encode())) for name in varied}
        if "cookie" in values:
            values["cookie"] = "?" * with_cookies
        return " ".join(f"{name}={value}" for name, value in values.items())


def is_readable(record: Record) -> bool:
    """Do its type and its name show that a reader takes it?"""
    return record.status == 200 and bool(reader_for(record.content_type, record.final_url, b""))
