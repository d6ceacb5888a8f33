"""The settings of a run, and what it reports."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias


class Options(NamedTuple):
    """How pages are found and fetched."""

    #: `Name: value` lines for the site named, or `@host Name: value` for one of several.
    headers: tuple[str, ...] = ()
    #: `name=value`, or `@host name=value`.
    cookies: tuple[str, ...] = ()
    #: A proxy's URL. Without one, the usual environment variables apply.
    proxy: str | None = None
    #: Patterns found anywhere in a URL, `*` for any run of characters. A crawl or a recursive rule
    #: follows a link only if it matches one to include, where there are any, and none to exclude.
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    #: The most links between a source and a page.
    depth: int | None = None
    #: The most pages that a run opens. Without it, built-in limits stop an endless site.
    max_pages: int | None = None
    #: Requests at a time to one host.
    connections: int = 8
    #: More hosts to follow links to. They may have private addresses.
    allow: tuple[str, ...] = ()
    #: Follow links to any public site.
    anywhere: bool = False
    #: Make no request, and take stored pages as they are.
    offline: bool = False
    #: The address of the one file named, or of standard input.
    base: str | None = None
    #: `lexbor` or `html5lib`.
    parser: str = "lexbor"
    #: Seconds for a whole response.
    timeout: float = 30.0
    #: Further tries after a failure that may pass.
    retries: int = 3
    #: Obey robots.txt.
    robots: bool = True
    #: Let a crawl read the sitemaps that robots.txt lists.
    sitemaps: bool = True
    #: Read each page as it stands after a browser has run its scripts.
    render: bool = False
    #: Let `submit` send a form by POST, and a rendered page's scripts POST to their own site.
    allow_post: bool = False
    #: The address of a dask scheduler, whose workers then fetch, convert and match the pages.
    cluster: str = ""


class Summary(NamedTuple):
    """How a run stands. A page that was revalidated without its body counts as reused."""

    fetched: int
    reused: int
    failed: int
    unfollowed: int
    #: Pages announced and not yet settled.
    waiting: int
    #: The reason for each page that failed, by URL.
    unknown: Mapping[str, str]
    #: Remarks, such as what the scripts of rendered pages asked for and were not given.
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return (
            f"{self.fetched:,} fetched, {self.reused:,} reused, {self.failed:,} failed, "
            f"{self.unfollowed:,} {'link' if self.unfollowed == 1 else 'links'} left unfollowed"
        )


#: Called about ten times a second while pages are being opened, on the caller's thread.
Progress: TypeAlias = Callable[[Summary], None]
