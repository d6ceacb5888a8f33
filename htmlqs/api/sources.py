"""What callers give as sources, brought to one flat list of addresses."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from htmlqs.api.arguments import read_text
from htmlqs.crawl.sources.memory import InMemory, in_memory
from htmlqs.errors import UsageError

#: A URL, a path, `@FILE`, bytes, a file object, `Html`, a response, or any nesting of these.
Sources: TypeAlias = Any


def source_list(given: Sources) -> list[str]:
    """A URL or a path for each source. One that is in memory is an `InMemory`."""
    found: list[str] = []
    for each in _flattened(given, found):
        found.append(each)
    return found


def all_in_memory(sources: list[str]) -> bool:
    return bool(sources) and all(isinstance(each, InMemory) for each in sources)


def _flattened(given: Sources, before: list[str]) -> Iterator[str]:
    if isinstance(given, InMemory):
        yield given
    elif isinstance(given, os.PathLike):
        yield os.fspath(given)
    elif (held := in_memory(given, len(before))) is not None:
        yield held
    elif isinstance(given, str):
        if re.match(r"\s*<[a-zA-Z!?]", given) and not os.path.exists(given):
            raise UsageError("a text is taken for a path; pass a page as htmlqs.Html(text)")
        is_list = given.startswith("@") and not os.path.exists(given)
        yield from _listed_in(given[1:]) if is_list else [given]
    elif isinstance(given, Iterable) and not isinstance(given, Mapping):
        for each in given:
            yield from _flattened(each, before)
    else:
        raise UsageError(f"expected a text or a path, not {type(given).__name__}")


def _listed_in(path: str) -> list[str]:
    """The URLs or paths in a file, one a line. Blank lines, `#` lines and a heading are skipped."""
    found: list[str] = []
    for number, line in enumerate(read_text(path, "URL list").splitlines(), 1):
        written = line.strip().rstrip(",;\t").strip("\"'“”")
        if not written or written.startswith("#"):
            continue
        if re.fullmatch(r"(?i)(https?|file)://[^\t]+", written) or os.path.exists(written):
            found.append(written)
        elif found or re.search(r"\w[./]\w", written):
            raise UsageError(
                f"{path}:{number}: {written[:80]!r} is not a URL, and no file is there"
            )
    if not found:
        raise UsageError(f"{path} lists no URL")
    return found
