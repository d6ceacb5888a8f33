"""Pages as a Prolog file that plain `swipl` loads."""

import os
from collections.abc import Callable
from contextlib import closing

from htmlqs.crawl import Summary
from htmlqs.crawl.addresses import locate, path_of
from htmlqs.engine.bridge.library import module_path
from htmlqs.engine.goals import call_with_pages
from htmlqs.engine.session import Session
from htmlqs.facts.terms import quote
from htmlqs.facts.view import WHOLE
from htmlqs.model.objects import text_of

_HEADER = """\
% Pages as facts. Load this file first, then a program or the output of `htmlqs explain`.

:- encoding(utf8).
:- use_module({stored}).

"""


def write_facts(session: Session, write: Callable[[str], object], follow: bool) -> Summary:
    """Write the sources, and with `follow` or a depth, the pages in scope that they lead to.

    Links within a folder are always followed. They add what is no page of it, yet can be asked
    about: the address of a subfolder, a PDF, a file that is missing.
    """
    supply = session.supply(WHOLE)
    depth = session.options.depth
    urls = map(locate, session.sources)
    folders = [url for url in urls if url.startswith("file:") and os.path.isdir(path_of(url))]
    within = ",".join(map(quote, [""] if follow or depth is not None else folders))
    goal = f"htmlqs_saving:send_facts([{within}], {'inf' if depth is None else depth})"
    header = _HEADER.format(stored=module_path("stored"))
    with closing(call_with_pages(session, goal, supply)) as messages:
        for message in messages:
            write(header + text_of(message.objects[0]))
            header = ""
    write(header)
    return supply.pages.summary._replace(unknown=dict(supply.unknown))
