"""Short ways to make a run and look at it."""

import time

from htmlqs.crawl import Options, Pages
from htmlqs.crawl.workers.pool import Pool
from htmlqs.facts.view import WHOLE

#: Under the `names` fixture, the first of these loopback addresses plays a public one.
PUBLIC, PRIVATE = "127.0.0.2", "127.0.0.1"


class WorkersOnly(Pool):
    def help(self, fetching=False):
        return False


def read(repository, *sources, words=(), view=WHOLE, **options):
    """Every page in range, by URL, and the summary."""
    with Pages(repository, list(map(str, sources)), Options(**options), view=view) as pages:
        urls = pages.range(words)
        pages.want(urls)
        found = {}
        for url in urls:
            if url not in found:
                found |= {page.url: page for page in pages.take(url)}
        return {url: found[url] for url in urls}, pages.summary


def one(repository, source, **options):
    [page] = read(repository, source, **options)[0].values()
    return page


def linked(repository, source, url, recursive=False, **options):
    """Read a source, then a page that it links to."""
    with Pages(repository, [str(source)], Options(**options)) as pages:
        for start in pages.range():
            pages.take(start)
        return pages.take(url, recursive)[0]


def titles(repository):
    """The titles of the stored pages, by path."""
    return {"/" + p.url.split("/", 3)[3]: p.title for p in repository.list() if p.status == 200}


def write(folder, files):
    """Write files, and let the clock move on so that their stamps can be trusted."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    time.sleep(0.03)
    return folder
