"""The addresses of sources: URLs and paths as users type them, and each as the other.

A local file is known everywhere by its `file:` URL, so that links between files work as on a site.
"""

import os
import re

from htmlqs.errors import UsageError
from htmlqs.urls import normalise
from htmlqs.urls import without_fragment as without_fragment

WEB = ("http://", "https://")
#: What the WHATWG rules leave as it is in a path, so that a file and a link to it have one URL.
_SAFE = "/!$&'()*+,:;=@[]|"
#: A path in which there is nothing to escape or to tidy.
_CLEAN_PATH = re.compile(r"(?:/[\w-][\w.-]*+)++", re.ASCII)
_PLAIN = re.compile(r"[A-Za-z0-9_.~/-]*")
_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+://|(?i:file|https?):")
_HOST_NAME = re.compile(r"(localhost|[\w-]+(\.[\w-]+)+)(:\d+)?(/|$)")
_USER = re.compile(r"(?<=//)[^/?#]*@")


def address(written: str) -> str:
    """The absolute, normalised URL of a URL or a path as a user typed it, less any password."""
    url = locate(written)
    if url.startswith("file:") and written != "-" and not os.path.exists(path_of(url)):
        raise missing(written)
    return url


def locate(written: str) -> str:
    """Like `address`, whether or not a file is there."""
    if not written or "\0" in written:
        raise UsageError(f"{written!r} is not a URL or a path")
    if not _SCHEME.match(written.lstrip()):
        path = os.path.abspath(os.path.expanduser(written))
        if "#" in written and not os.path.exists(path):
            name, _, fragment = path.rpartition("#")
            if os.path.isfile(name):
                return str(normalise(f"{file_url(name)}#{fragment}"))
        return folder_url(path) if os.path.isdir(path) else file_url(path)
    if not (url := without_user(normalise(written) or "")):
        raise UsageError(f"{without_user(written)} is not a valid URL")
    if not url.startswith((*WEB, "file:///")):
        raise UsageError(f"cannot open {url}: only http, https and local files can be read")
    return url


def missing(written: str) -> UsageError:
    like_a_site = _HOST_NAME.match(written) and not re.fullmatch(
        r"(?i)[^/]*\.(x?html?|warc|gz|cm|jsonl?|txt|hql)", written
    )
    hint = f" For a web page, write https://{written}" if like_a_site else ""
    return UsageError(f"cannot read {written}: no such file or folder.{hint}")


def without_user(url: str) -> str:
    return _USER.sub("", url, 1) if "@" in url.partition("//")[2].partition("/")[0] else url


def origin_of(url: str) -> str:
    """The scheme, host and port of a normalised URL."""
    end = url.find("/", 8)
    return without_user(url if end < 0 else url[:end])


def site_of(url: str) -> str:
    """The host and any unusual port. `www.` and the scheme make no other site."""
    return origin_of(url).partition("//")[2].removeprefix("www.")


def escaped(path: str) -> str:
    if _PLAIN.fullmatch(path):
        return path
    from urllib.parse import quote

    return quote(os.fsencode(path), _SAFE)


def file_url(path: str) -> str:
    """The URL of an absolute path. pathlib escapes more than a link does, which is undone."""
    if _CLEAN_PATH.fullmatch(path):
        return f"file://{path}"
    from pathlib import Path

    url = re.sub(r"%([2-7][0-9A-F])", _unless_safe, Path(path).as_uri())
    return url + "/" if path.endswith(("/", os.sep)) and not url.endswith("/") else url


def _unless_safe(escape: re.Match[str]) -> str:
    character = chr(int(escape[1], 16))
    return character if character in _SAFE else escape[0]


def folder_url(path: str) -> str:
    return file_url(os.path.join(path, ""))


def path_of(url: str) -> str:
    """The path of a `file:///` URL. A query counts only where a file has it in its name."""
    whole = without_fragment(url)[7:]
    path, mark, _ = whole.partition("?")
    if mark and os.path.exists(_unescaped(whole)):
        path = whole
    return _unescaped(path)


def _unescaped(text: str) -> str:
    if "%" in text:
        from urllib.parse import unquote_to_bytes

        text = os.fsdecode(unquote_to_bytes(text))
    return text.removeprefix("/").replace("/", os.sep) if os.sep != "/" else text
