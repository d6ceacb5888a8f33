"""Chromium, on a thread of its own. It has no network: `tab.py` answers all that a page asks."""

import asyncio
import os
import shutil
import threading
from contextlib import AsyncExitStack, suppress
from typing import Any

from htmlqs.crawl.executor import Done
from htmlqs.crawl.http.messages import Render
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.crawl.render.resources import Resources
from htmlqs.crawl.workers.pool import cores
from htmlqs.errors import HtmlqsError
from htmlqs.extras import needs_extra

with needs_extra("render"):
    from playwright.async_api import Error, async_playwright

    from htmlqs.crawl.render.tab import Tab

_PROGRAMS = (
    "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
    # macOS keeps them off the PATH.
    *(
        f"{folder}/{name}.app/Contents/MacOS/{name}"
        for name in ("Chromium", "Google Chrome")
        for folder in ("/Applications", "~/Applications")
    ),
)  # fmt: skip
_FLAGS = (
    # No name or address can be reached, by whatever gets round the interception of requests.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-quic",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-gpu",
    "--disable-sync",
)
_MAX_TABS = 8
_CLOSING = 5


def find_chromium() -> str:
    chosen = os.environ.get("HTMLQS_CHROMIUM")
    programs = map(os.path.expanduser, [chosen] if chosen else _PROGRAMS)
    if path := next(filter(None, map(shutil.which, programs)), None):
        return path
    if chosen:
        raise HtmlqsError(f"HTMLQS_CHROMIUM is {chosen}, which is not a program")
    raise HtmlqsError(
        "--render needs Chromium or Chrome on PATH, or named by HTMLQS_CHROMIUM; "
        "on Debian, run: sudo apt install chromium"
    )


class Browser:
    """Starts with the first page that has scripts. Each page has a new profile, in memory."""

    def __init__(self, resources: Resources, seconds: float) -> None:
        self._program = find_chromium()
        self._resources = resources
        self._seconds = seconds
        self._loop: asyncio.AbstractEventLoop | None = None
        self._tabs = asyncio.Semaphore(min(cores() + 1, _MAX_TABS))
        self._starting = asyncio.Lock()
        self._open = AsyncExitStack()
        self._renders: set[asyncio.Task[Any] | None] = set()
        self._playwright: Any = None
        self._chromium: Any = None

    @property
    def notes(self) -> tuple[str, ...]:
        return self._resources.notes

    def submit(self, page: Render, done: Done) -> None:
        """`done` is given the `Response`, or the exception that came in its place."""
        if not self._loop:
            self._loop = asyncio.new_event_loop()
            # Playwright's own errands fail when a page is closed under them, which is no news.
            self._loop.set_exception_handler(lambda *_: None)
            threading.Thread(target=_run, args=(self._loop,), daemon=True).start()
        asyncio.run_coroutine_threadsafe(self._render(page, done), self._loop)

    def close(self) -> None:
        if loop := self._loop:
            self._loop = None
            with suppress(Exception):
                asyncio.run_coroutine_threadsafe(self._stop(), loop).result(_CLOSING)
            loop.call_soon_threadsafe(loop.stop)

    async def _render(self, page: Render, done: Done) -> None:
        self._renders.add(asyncio.current_task())
        result: object
        try:
            async with self._tabs:
                tab = Tab(page, self._resources, self._seconds)
                result = await tab.render(await self._started())
        except Error as error:
            result = Unreadable(f"the browser failed on it: {_first_line(error)}")
        except Exception as error:
            result = error
        self._renders.discard(asyncio.current_task())
        await asyncio.get_running_loop().run_in_executor(None, done, result)

    async def _started(self) -> Any:
        async with self._starting:
            if not self._playwright:
                self._playwright = await self._open.enter_async_context(async_playwright())
            if not (self._chromium and self._chromium.is_connected()):
                self._chromium = await self._launch()
            return self._chromium

    async def _launch(self) -> Any:
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Then it has no sandbox to offer.
        try:
            return await self._playwright.chromium.launch(
                executable_path=self._program, args=_FLAGS, chromium_sandbox=not is_root
            )
        except Error as error:
            advice = "; on Debian, run: sudo apt install chromium-sandbox"
            raise HtmlqsError(
                f"{self._program} did not start: {_first_line(error)}"
                + (advice if "no usable sandbox" in error.message.lower() else "")
            ) from None

    async def _stop(self) -> None:
        async with self._starting:
            renders = list(filter(None, self._renders))
            for task in renders:
                task.cancel()
            await asyncio.gather(*renders, return_exceptions=True)
            await self._open.aclose()  # Playwright's driver takes the browser with it.
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()


def _run(loop: asyncio.AbstractEventLoop) -> None:
    loop.run_forever()
    loop.close()


def _first_line(error: Error) -> str:
    return str(error.message).partition("\n")[0].split(": ", 1)[-1]
