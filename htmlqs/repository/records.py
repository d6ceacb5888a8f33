"""What the repository holds for a page, and how its large parts are packed."""

import marshal
import threading
import time
from typing import Any, NamedTuple, TypeAlias

import zstandard

from htmlqs.readers.table import media_type

#: The most bytes in a page, after decompression.
MAX_PAGE_BYTES = 64 * 2**20
TOO_LARGE = "it is larger than the limit of 64 MiB a page"

# One URL can have several copies, told apart by variant. The plain copy has the empty variant.
#: Starts the variant of a page from a WARC file; the file's URL follows.
ARCHIVED = "warc:"
#: Starts the variant of bytes kept for their own sake (robots.txt, an image). These are no pages.
RAW = "raw:"
#: Starts the variant of a page fetched with credentials; a salted digest of them follows.
PERSONAL = "key:"
#: Starts the variant of a page fetched after a form logged in; its session's random name follows.
LOGGED_IN = PERSONAL + "login:"
#: Ends the variant of a page from a repository of format 2 that may have been fetched so.
WITHHELD = PERSONAL + "withheld"
#: Starts the variant of a page as a browser left it. A digest of all the run's credentials follows,
#: then a space and the variant that it was made from. Only a run that renders looks for these.
RENDERED = RAW + "rendered:"

# How near the addresses behind a web page were.
PUBLIC = 0
PRIVATE_THEN_PUBLIC = 1
PRIVATE = 2

# How much has been made of a page's bytes.
#: No model. Parts of one may be kept, among what else was derived.
UNCONVERTED = -1
#: At most its title and its links.
SKIMMED = 0
CONVERTED = 1
#: Its whole model, and from the same pass, its inventory.
INVENTORIED = 2

CUT_SHORT = "its crawl was cut short; run that again, or remove the site with `htmlqs repo remove`"

Headers: TypeAlias = list[tuple[str, str]]


class Record(NamedTuple):
    """What is known of one copy of a page, apart from its content."""

    url: str
    variant: str
    final_url: str
    status: int
    content_type: str = ""
    size: int | None = None
    modified: float | None = None
    fetched: float = 0.0
    #: A web page can be reused unasked until this time.
    expires: float = 0.0
    #: A file is unchanged while its stamp is. The empty stamp matches no file.
    stamp: str = ""
    #: For a file, the URL of the folder at which links that start with `/` start.
    root: str | None = None
    reach: int = PUBLIC
    #: Its server meant it for one user, so it is not exported unless that is asked for.
    private: bool = False
    #: `name=digest` for each request header that its `Vary` names and that runs can differ in.
    vary: str = ""

    @property
    def media_type(self) -> str:
        return media_type(self.content_type)

    @property
    def is_archived(self) -> bool:
        """Did it come from a WARC file, whether or not it has been rendered since?"""
        return ARCHIVED in self.variant

    @property
    def plain_variant(self) -> str:
        """Its variant, or if it was rendered, that of the copy that it was made from."""
        return self.variant.rpartition(" ")[2]

    @property
    def is_from_web(self) -> bool:
        return not self.final_url.startswith("file:") or self.is_archived


class Exchange(NamedTuple):
    """A response's headers, and the status and target of each redirect that led to it."""

    headers: Headers
    redirects: list[tuple[int, str]]


class Inventory(NamedTuple):
    """What WQL and search need of a page beside its model. Each field is a packed text."""

    #: The distinct targets of its links, and its meta keywords, one a line.
    targets: bytes
    keywords: bytes
    #: Prolog lists, as `prolog/site/contents.pl` describes them, or empty.
    forms: bytes
    images: bytes
    tables: bytes
    links: bytes
    grids: bytes
    #: Its text, its column headings and its meta keywords, with NUL between them.
    texts: bytes


class Model(NamedTuple):
    """What was derived from a page's bytes. Links and facts are packed."""

    #: Names the converter and parser that made it; then, a line each, any digest and style sheets.
    recipe: str
    detail: int
    title: str
    links: bytes
    facts: bytes
    #: The other URLs in it, such as those of images and forms, for the guards. Packed as links are.
    addresses: bytes = b""
    inventory: Inventory | None = None


class Stored(NamedTuple):
    """A row of the repository. Its revision grows whenever its bytes or its model change."""

    id: int
    revision: int
    has_body: bool
    recipe: str
    detail: int
    indexed: bool
    title: str
    record: Record


def iso_time(seconds: float) -> str:
    """A moment in ISO 8601, UTC."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


class _Codec(threading.local):
    """A thread's own zstd contexts, which cannot be shared and are slow to make."""

    def __init__(self) -> None:
        self.compress = zstandard.ZstdCompressor(level=1, write_checksum=True).compress
        self.decompress = zstandard.ZstdDecompressor().decompress


_codec = _Codec()


def pack(data: bytes) -> bytes:
    return _codec.compress(data)


def unpack(packed: bytes | memoryview) -> bytes | None:
    """The bytes that were packed, or None if they have been damaged."""
    try:
        return _codec.decompress(packed)
    except (zstandard.ZstdError, MemoryError):
        return None


def pack_derived(value: Any) -> bytes:
    """Texts, numbers and bytes, in plain tuples and lists."""
    return pack(marshal.dumps(value, 4))


def unpack_derived(packed: bytes) -> Any:
    """None if it has been damaged."""
    data = unpack(packed)
    return marshal.loads(data) if data else None


def sheets_of(recipe: str) -> list[str]:
    return recipe.split("\n")[2:]


def pack_links(links: list[str]) -> bytes:
    return pack("\n".join(links).encode(errors="replace"))


def unpack_links(packed: bytes) -> list[str]:
    text = (unpack(packed) or b"").decode()
    return text.split("\n") if text else []
