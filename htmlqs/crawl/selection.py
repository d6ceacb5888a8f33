"""The pages that a free source variable ranges over, less those that cannot match."""

import os
from collections.abc import Collection

from htmlqs.crawl import files
from htmlqs.crawl.addresses import path_of
from htmlqs.crawl.credentials import Credentials
from htmlqs.crawl.scope import Scope
from htmlqs.crawl.sources import Sources
from htmlqs.repository import Repository
from htmlqs.repository.records import ARCHIVED


def among_sources(
    repository: Repository, sources: Sources, scope: Scope, words: Collection[str], recipe: str
) -> list[str]:
    """The command line's pages, in its order."""
    ruled_out = {
        url
        for folder in (sources.folders if words else ())
        for url, variant, stamp, root, _, possible in repository.survey(words, recipe, folder)
        if not (possible or variant) and root == scope.root_of(url) and _stamp_now(url) == stamp
    }
    return [url for url in sources.listed if url not in ruled_out]


def in_repository(
    repository: Repository,
    credentials: Credentials,
    words: Collection[str],
    recipe: str,
    offline: bool,
    now: float,
) -> list[str]:
    """Every stored page that this run may see, by URL. A deleted file is no longer one."""
    found: dict[str, None] = {}
    for url, variant, stamp, _, expires, possible in repository.survey(words, recipe):
        if variant.startswith(ARCHIVED):
            possible = possible or bool(stamp)
        elif variant != credentials.variant(url):
            continue
        elif offline:
            pass
        elif not url.startswith("file:"):
            possible = possible or expires <= now
        elif (current := _stamp_now(url)) != stamp:
            possible = current is not None
        if possible:
            found[url] = None
    return list(found)


def _stamp_now(url: str) -> str | None:
    """None if the file is gone."""
    try:
        return files.stamp(os.stat(path_of(url) if "%" in url else url[7:]))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:
        return "unreadable"
