"""The pages that `$U` ranges over in `$U : {…}`, less those that cannot match.

A page is left out only if the word index shows that it lacks a word of the query, and its stored
copy is sure to be current.
"""

import os
import time
from collections.abc import Callable, Collection
from functools import cache

from htmlqs.crawl.addresses import path_of, site_of
from htmlqs.crawl.policy.credentials import Credentials
from htmlqs.crawl.policy.scope import Scope
from htmlqs.crawl.sources import files
from htmlqs.crawl.sources.named import Sources
from htmlqs.repository import Repository
from htmlqs.repository.missing import missing_pages
from htmlqs.repository.records import ARCHIVED

#: Gives the recipes that still hold for the pages under a URL.
Recipes = Callable[[str], Collection[str]]


def among_sources(
    repository: Repository, sources: Sources, scope: Scope, words: Collection[str], recipes: Recipes
) -> list[str]:
    """The command line's pages, in its order."""
    ruled_out: set[str] = set()
    for folder in sources.folders if words else ():
        current_root = scope.root_of(folder)
        surveyed = repository.survey(words, recipes(folder), folder)
        ruled_out.update(
            url
            for url, variant, stamp, root, possible in surveyed
            if not (possible or variant) and root == current_root and _stamp_now(url) == stamp
        )
    return [url for url in sources.listed if url not in ruled_out]


def in_repository(
    repository: Repository,
    credentials: Credentials,
    words: Collection[str],
    recipes: Recipes,
    offline: bool,
) -> list[str]:
    """Every stored page that this run may see, by URL. A deleted file is no longer one."""
    found = set()
    duplicates = repository.duplicates()
    now = 0.0 if offline else time.time()

    @cache
    def live_ends() -> set[str]:
        """An archive's copy of one of these would be the same page a second time."""
        redirects = repository.redirects()
        return {end for url, variant, end in redirects if variant == credentials.variant(url)}

    for url, variant, stamp, _, possible in repository.survey(
        words, recipes("") if words else (), now=now
    ):
        if variant.startswith(ARCHIVED):
            possible = (possible or bool(stamp)) and url not in live_ends()
        elif not url.startswith("file:"):
            possible = possible and variant == credentials.variant(url)
        elif not offline and (current := _stamp_now(url)) != stamp:
            possible = current is not None
        if possible and (url, variant) not in duplicates:
            found.add(url)
    return sorted(found)


def left_by_crawls(
    repository: Repository, credentials: Credentials, sources: Sources
) -> dict[str, str]:
    """What unfinished crawls lack, with the reasons, on the sites that this run ranges over."""
    missing = [
        page
        for page in missing_pages(repository.database)
        if page.variant == credentials.variant(page.url) and not sources.excluded(page.url)
    ]
    if not all(sources.wanted(page.url) for page in missing):  # It may link to one that is wanted.
        sites = {site_of(row[0]) for row in repository.survey((), ()) if sources.wanted(row[0])}
        missing = [p for p in missing if sources.wanted(p.url) or site_of(p.url) in sites]
    return {page.url: page.reason for page in missing}


def _stamp_now(url: str) -> str | None:
    """None if the file is gone."""
    try:
        return files.stamp(os.stat(path_of(url) if "%" in url else url[7:]))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:
        return "unreadable"
