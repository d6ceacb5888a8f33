"""One page in the browser: answer its requests, let it settle, and write down what it shows."""

import asyncio
import time
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from playwright.async_api import Error

from htmlqs.crawl.addresses import WEB, origin_of, without_user
from htmlqs.crawl.http.messages import Render, Response
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.crawl.render.page_scripts import PREPARE, SNAPSHOT
from htmlqs.crawl.render.resources import Resources, Wanted
from htmlqs.readers.html.style.cascade import CONVENTIONS, IF_SHEET_MISSING
from htmlqs.readers.html.style.sheets import COMPUTED
from htmlqs.readers.html.tags import BLOCKS
from htmlqs.readers.sniffing import charset_of
from htmlqs.readers.table import is_html
from htmlqs.repository.headers import by_name
from htmlqs.repository.records import MAX_PAGE_BYTES, PERSONAL, TOO_LARGE, Exchange, Record
from htmlqs.urls import without_fragment

#: A local page is shown its folder as this site, since modules and `fetch` do not work on files.
_FOLDER = "http://htmlqs-folder.localhost/"
_HTML = "text/html; charset=utf-8"
_CODE = ("script", "stylesheet")
#: Pictures, fonts and the like change nothing in a model, and a frame is a page of its own.
_NEEDED = (*_CODE, "xhr", "fetch", "other", "document")
_NOT_SHOWN = ("content-type", "content-disposition", "link", "alt-svc")
#: The page's timers are run this far ahead, in steps with a wait for its requests after each.
_STEPS, _STEP_MILLISECONDS = 10, 500
_QUIET = 0.02
_LOOKS = 10
_MAX_REQUESTS = 1000
_MAX_BYTES = 4 * MAX_PAGE_BYTES
_MAX_VISITS = 10


class Tab:
    """`seconds` limits the page's own work. Each request that it waits for has its own limit."""

    def __init__(self, page: Render, resources: Resources, seconds: float) -> None:
        self._asker, self._body = page
        #: The document that is shown, which a script may change by going to another.
        self._record = page.record
        self._resources = resources
        self._seconds = seconds
        url = page.record.final_url
        local = not url.startswith(WEB)
        self._folder = (page.record.root or url[: url.rfind("/") + 1]) if local else ""
        self._next: tuple[str, Response] | None = None
        self._visits = self._waiting = self._fetching = self._requests = self._bytes = 0
        self._opening = self._has_read_files = self._lacks_style = False
        self._page: Any = None
        self._failed: asyncio.Future[Any] = asyncio.get_running_loop().create_future()

    async def render(self, chromium: Any) -> Response:
        context = await chromium.new_context(service_workers="block", accept_downloads=False)
        work: asyncio.Future[Any] = asyncio.ensure_future(self._work(context))
        try:
            left = self._seconds
            while not work.done():
                if left < 0:
                    limit = f"{self._seconds:g} s (--timeout)"
                    raise Unreadable(f"its scripts were still running after {limit}")
                start = time.monotonic()
                await asyncio.wait([work, self._failed], timeout=0.1, return_when="FIRST_COMPLETED")
                if self._failed.done():
                    self._failed.result()
                left -= 0 if self._fetching else time.monotonic() - start
            rendered: Response = work.result()
            return rendered
        finally:
            work.cancel()
            with suppress(Error, TimeoutError):
                await asyncio.wait_for(context.close(), 2)

    async def _work(self, context: Any) -> Response:
        await context.route("**/*", self._route)
        await context.route_web_socket("**/*", self._refuse_socket)
        await context.add_init_script(PREPARE)
        await context.clock.install()
        self._page = await context.new_page()
        context.on("page", lambda other: other.close())
        self._page.on("crash", lambda _: self._fail(Unreadable("the browser crashed on it")))
        self._next = "", Response(self._record, Exchange([], []), self._body)
        html, url = "", ""
        while self._next:
            if self._next[1].body is None:  # A script went to a page that is not there.
                status, final_url = self._next[1].record.status, self._next[1].record.final_url
                record = self._asker._replace(status=status, final_url=final_url, size=None)
                return Response(record, Exchange([], []), None)
            html, url = await self._visit(*self._next)
        body = (html.replace(_FOLDER, self._folder) if self._folder else html).encode(
            errors="replace"
        )
        if len(body) > MAX_PAGE_BYTES:
            raise Unreadable(TOO_LARGE)
        final_url = self._record.final_url if self._folder else without_fragment(url)
        record = self._asker._replace(
            final_url=final_url, content_type=_HTML, size=len(body), reach=self._record.reach
        )
        return Response(record, Exchange([], []), body)

    async def _visit(self, fragment: str, got: Response) -> tuple[str, str]:
        """Show a document. Gives its markup and address, unless a script moves on to another."""
        self._visits += 1
        if self._visits > _MAX_VISITS:
            raise Unreadable("its scripts keep going from page to page")
        self._record, self._body, self._next = got.record, got.body or b"", None
        url = got.record.final_url
        if self._folder and url.startswith(self._folder):
            url = _FOLDER + url.removeprefix(self._folder)
        if self._visits > 1:
            await self._page.goto("about:blank")
        self._opening = True
        await self._page.goto(url + fragment, wait_until="commit", timeout=0)
        while await self._page.evaluate("document.readyState") == "loading" and not self._next:
            await asyncio.sleep(_QUIET)
        for _ in range(_STEPS):
            await self._quiet()
            if self._next:
                return "", ""
            with suppress(Error):  # An error in one of the page's timers comes out here.
                await self._page.clock.run_for(_STEP_MILLISECONDS)
        html = None
        for _ in range(_LOOKS):
            await self._quiet()
            before, html = html, await self._page.evaluate(SNAPSHOT, self._snapshot_settings())
            if not isinstance(html, str):
                raise Unreadable(TOO_LARGE)
            if html == before and not self._waiting:
                break
        shown: str = self._page.url
        if origin_of(shown) != origin_of(url) and not self._next:
            raise Unreadable("its scripts left it for something that is no page")
        return html or "", shown

    def _snapshot_settings(self) -> dict[str, Any]:
        """Where a style sheet is missing, classes such as `sr-only` have their usual meaning."""
        fallback = CONVENTIONS + IF_SHEET_MISSING if self._lacks_style else ""
        blocks = list(BLOCKS)
        return {"limit": MAX_PAGE_BYTES, "mark": COMPUTED, "blocks": blocks, "fallback": fallback}

    async def _quiet(self) -> None:
        """Wait until the page has had all that it asked for, and has asked for no more."""
        seen = -1
        while self._waiting or seen != self._requests:
            seen = -1 if self._waiting else self._requests
            await asyncio.sleep(_QUIET)
            await self._page.evaluate("0")  # Its requests so far arrive before the reply.

    def _fail(self, failure: Exception) -> None:
        if not self._failed.done():
            self._failed.set_exception(failure)

    async def _refuse_socket(self, socket: Any) -> None:
        self._resources.withhold("a WebSocket")
        await socket.close()

    async def _route(self, route: Any) -> None:
        self._waiting += 1
        try:
            answer = await self._answer(route.request)
            await (route.fulfill(**answer) if answer else route.abort("aborted"))
        except Error:
            pass  # The page no longer wants it.
        except Exception as error:
            self._fail(error)
        finally:
            self._waiting -= 1

    async def _answer(self, request: Any) -> dict[str, Any] | None:
        """The arguments with which to fulfil a request, or None to refuse it."""
        kind = request.resource_type
        if kind not in _NEEDED or not request.url.startswith(WEB):
            return None
        moving = request.is_navigation_request()
        if moving and not self._is_main(request):
            return None
        if moving and self._opening:
            self._opening = False
            return {"body": self._body, "content_type": _with_charset(self._record, self._body)}
        got = await self._get(request, kind in _CODE)
        if kind == "stylesheet" and not (isinstance(got, Response) and got.body is not None):
            self._lacks_style = True
        if isinstance(got, int):
            return {"status": got}
        if not got:
            return None
        if moving:  # The page stays, and the next is shown afresh under its own address.
            if got.body is None or is_html(got.record.content_type, got.body):
                self._next = self._next or ("".join(request.url.partition("#")[1:]), got)
            return None
        return self._as_answer(got, kind in _CODE)

    def _is_main(self, request: Any) -> bool:
        with suppress(Error):  # A pop-up has no frame yet.
            return bool(request.frame == self._page.main_frame)
        return False

    async def _get(self, request: Any, is_code: bool) -> Response | int | None:
        """A response, the status of a server that declined, or None for what is withheld."""
        self._requests += 1
        if self._requests > _MAX_REQUESTS:
            raise Unreadable(f"its scripts made over {_MAX_REQUESTS:,} requests")
        url = without_user(without_fragment(request.url))
        if url.startswith(_FOLDER):
            if not self._record.final_url.startswith("file:") or "/." in unquote(url):
                return None  # Hidden files are no part of a site.
            url = self._folder + url.removeprefix(_FOLDER)
            self._has_read_files |= not (is_code or request.is_navigation_request())
        elif self._has_read_files:
            self._resources.withhold("the web, once they had read a local file")
            return None
        body = request.post_data_buffer or b""
        wanted = Wanted(url, request.method, request.headers, body, is_code)
        loop = asyncio.get_running_loop()
        reply: asyncio.Future[Any] = loop.create_future()

        def settle(result: object) -> None:
            if not reply.done():
                reply.set_result(result)

        def done(result: object) -> None:
            with suppress(RuntimeError):  # The browser has been closed.
                loop.call_soon_threadsafe(settle, result)

        self._resources.get(self._record, wanted, done)
        self._fetching += 1
        got: Response | Exception | None = await reply
        self._fetching -= 1
        if isinstance(got, Unreadable):
            if request.resource_type in ("stylesheet", "other"):
                return None
            if got.http_status in (401, 403) and request.resource_type in ("xhr", "fetch"):
                return got.http_status  # Pages ask in this way whether their reader has signed in.
            raise Unreadable(f"its scripts need {url.partition('?')[0]}, but {got}")
        if isinstance(got, Exception):
            raise got
        self._bytes += len(got.body or b"") if got else 0
        if self._bytes > _MAX_BYTES:
            raise Unreadable(f"its scripts asked for over {_MAX_BYTES >> 20} MiB")
        return got

    def _as_answer(self, got: Response, is_code: bool) -> dict[str, Any] | None:
        """The browser sees no redirect, so whether the page may read a response is settled here."""
        record, own = got.record, origin_of(self._page.url)
        headers = {n: v for n, v in by_name(got.exchange.headers).items() if n not in _NOT_SHOWN}
        # Where a response has no such header, Playwright would add one that lets the page in.
        allowed = headers.setdefault("access-control-allow-origin", "https://none.invalid")
        foreign = record.final_url.startswith(WEB) and origin_of(record.final_url) != own
        open_to_all = allowed == "*" and PERSONAL not in record.variant
        if foreign and not (is_code or open_to_all or allowed == own):
            self._resources.withhold(f"what {origin_of(record.final_url)} keeps from other sites")
            return None
        headers["content-type"] = record.content_type or "application/octet-stream"
        return {"status": record.status, "headers": headers, "body": got.body or b""}


def _with_charset(record: Record, body: bytes) -> str:
    """A document's type, with the encoding that a plain run would read it in."""
    media_type = "application/xhtml+xml" if "xhtml" in record.content_type else "text/html"
    return f"{media_type}; charset={charset_of(body, record.content_type, record.final_url)}"
