"""Saving the files that a result links to: `--download DIR`.

They are fetched as the run fetched its pages, so robots.txt, logins and the guards all hold. A
file's name comes from the site, so it is made harmless, and it never replaces a file that is there.
"""

import os
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from email.message import Message
from mimetypes import guess_extension, guess_type
from pathlib import Path
from urllib.parse import unquote

from htmlqs.api.arguments import FilePath
from htmlqs.compiler import Compiled
from htmlqs.crawl import Content, Pages
from htmlqs.crawl.addresses import WEB, without_user
from htmlqs.crawl.outcomes import Unreadable
from htmlqs.engine import Outcome, Session
from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.formats.files import replacing
from htmlqs.model.objects import Attribute, Link, List, Object, Url
from htmlqs.model.results import Copy, Result
from htmlqs.readers.table import media_type
from htmlqs.repository import Repository
from htmlqs.repository.headers import by_name
from htmlqs.urls import without_fragment

_MAX_NAME_BYTES = 200
_MAX_ENDING = 16
_DEVICES = r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)"
_SCRIPT_ENDINGS = (".php", ".asp", ".aspx", ".ashx", ".jsp", ".cgi", ".cfm", ".do")


def check_folder(folder: FilePath) -> None:
    """Refuse now what could not be written to once the query has run."""
    if not os.fspath(folder) or (os.path.lexists(folder) and not os.path.isdir(folder)):
        raise UsageError(f"--download takes a folder, and {os.fspath(folder)!r} is not one")


def save_linked(
    session: Session, compiled: Compiled, outcome: Outcome, folder: FilePath
) -> dict[str, Path]:
    """Save what a run's results link to, less its sources, and give each file's path by URL.

    A file that cannot be had is added to the outcome's unknown pages.
    """
    pages = session.supply(compiled.view, compiled.named).pages
    sources = set(pages.range() if session.sources else ())
    urls = [u for u in _addresses(outcome.results) if not (u in sources or pages.is_excluded(u))]
    files, saved = _Folder(Path(folder).expanduser()), {}
    for url, wait in _ahead(pages, urls, session.options.connections):
        try:
            content = wait()
        except Unreadable as failure:
            outcome.unknown[url] = re.sub(r"^cannot read .*?: ", "", str(failure))
        else:
            name = _name(content, _suggested_name(session.repository, url))
            saved[url] = files.save(name, content.body)
    count = f"{len(saved):,} {'file' if len(saved) == 1 else 'files'}"
    outcome.notes.append(f"{count} saved in {folder}" if urls else "the result links to no file")
    return saved


def _addresses(results: Sequence[Result]) -> list[str]:
    """Each URL in the results, once and in order, that could lead to a file."""
    rows = [row for result in results if not isinstance(result, Copy) for row in result.rows]
    stack: list[Object | tuple[Object, ...]] = [*reversed(rows)]
    found: dict[str, None] = {}
    while stack:
        match stack.pop():
            case Url(url):
                found[without_user(without_fragment(url))] = None
            case Link(label, url):
                stack += (label, Url(url))
            case Attribute(name, value):
                stack += (value, name)
            case List(items) | tuple(items):
                stack += reversed(items)
    return [url for url in found if url.startswith((*WEB, "file:"))]


def _ahead(
    pages: Pages, urls: Iterable[str], count: int
) -> Iterator[tuple[str, Callable[[], Content]]]:
    """Each URL with a way to wait for its bytes, while the next few are being fetched."""
    under_way: deque[tuple[str, Callable[[], Content]]] = deque()
    for url in urls:
        under_way.append((url, pages.begin_content(url)))
        if len(under_way) >= count:
            yield under_way.popleft()
    yield from under_way


def _suggested_name(repository: Repository, url: str) -> str:
    """The name in the Content-Disposition header of the copy just fetched, if it has one."""
    copies = repository.copies(url).values()
    newest = max(copies, key=lambda stored: stored.record.fetched, default=None)
    exchange = newest and repository.exchange(newest)
    header = by_name(exchange.headers if exchange else ()).get("content-disposition", "")
    message = Message()
    message["Content-Disposition"] = header.encode("latin-1", "replace").decode(errors="replace")
    return message.get_filename("")


def _name(content: Content, suggested: str) -> str:
    """The name to save under, with the ending of its type where the URL has none to go by."""
    path = content.final_url.partition("?")[0].rstrip("/")
    name = safe_name(suggested or unquote(path.rpartition("/")[2]))
    kind = media_type(content.content_type)
    ending = guess_extension(kind) if kind != "application/octet-stream" else None
    if ending and name.lower().endswith(_SCRIPT_ENDINGS):
        return name.rpartition(".")[0] + ending
    return name + ending if ending and not suggested and not any(guess_type(name)) else name


def safe_name(written: str) -> str:
    """A name that is one plain file on any system: not a path, a hidden file or an option.

    >>> safe_name("../../.bashrc"), safe_name('-rf: "a".pdf'), safe_name("NUL.txt")
    ('bashrc', 'rf_ _a_.pdf', '_NUL.txt')
    """
    name = re.split(r"[/\\]", written)[-1]
    name = "".join(each if each.isprintable() and each not in '<>:"|?*' else "_" for each in name)
    stem, ending = os.path.splitext(name.lstrip(". -~").rstrip(". ") or "file")
    if len(ending) > _MAX_ENDING:
        stem, ending = stem + ending, ""
    stem = stem.encode()[: _MAX_NAME_BYTES - len(ending.encode())].decode(errors="ignore")
    return "_" * bool(re.match(_DEVICES, stem)) + stem + ending


class _Folder:
    """The files of one folder. Names that clash are numbered: `fares.pdf`, `fares-2.pdf`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._tried: Counter[str] = Counter()

    def save(self, name: str, body: bytes) -> Path:
        """A file that has these very bytes, from an earlier run, is not written again."""
        stem, ending = os.path.splitext(name)
        while True:
            self._tried[name] += 1
            number = self._tried[name]
            path = self._folder / (name if number == 1 else f"{stem}-{number}{ending}")
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                if _holds(path, body) or _created(path, body):
                    return path
            except OSError as error:
                raise HtmlqsError(f"cannot write {path}: {error.strerror}") from None


def _holds(path: Path, body: bytes) -> bool:
    is_file = path.is_file() and not path.is_symlink()
    return is_file and path.stat().st_size == len(body) and path.read_bytes() == body


def _created(path: Path, body: bytes) -> bool:
    """False if the name is taken. It is claimed first, so that two runs cannot both have it."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    try:
        with replacing(path) as out:
            out.write(body)
    except BaseException:
        path.unlink()
        raise
    return True
