"""What each tag means to a reader, and small ways to look around an element.

A tag that starts with `-` is lexbor's own, or one that `survey` has an element act as.
"""

import re
from typing import cast

from selectolax.lexbor import LexborNode

TEXT, INLINE, BLOCK, SKIP, EMPHASIS, CODE, BREAK, OTHER = range(8)
#: A pattern for a currency's sign.
CURRENCY = "[$¢-¥₠-₿]"
_NAVIGATION = re.compile(
    r"(?<![\w-])(?:nav(?:igation|footer|bar|-?links)?|pagination|pager|breadcrumbs?)(?![\w-])"
)
_NOT_LETTERS = re.compile(r"[\W_]+")
Attributes = dict[str, str | None]


def _names(tags: str) -> frozenset[str]:
    return frozenset(tags.split())


HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCKS = _names(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset"
    " figcaption figure footer form frameset h1 h2 h3 h4 h5 h6 header hgroup hr html legend li"
    " listing main menu nav ol p plaintext pre search section summary table tbody td tfoot th thead"
    " tr ul xmp"
)
UNSEEN = _names(
    "-comment -doctype annotation annotation-xml base desc head link meta noembed noframes rp"
    " script style template title"
)
VOID = _names(
    "area base basefont bgsound br col embed frame hr image img input keygen link meta param"
    " source track wbr"
)
#: Elements that the next of their kind closes.
SELF_ENDING = _names(
    "a body button caption colgroup dd dt form h1 h2 h3 h4 h5 h6 head html li nobr optgroup option"
    " p rp rt select tbody td tfoot th thead tr"
)
LISTS = _names("ul ol menu dir")
LISTINGS = _names("pre listing xmp plaintext")
LANDMARKS = _names("nav aside footer main")
CONTROLS = _names("input select textarea")
BOXES = _names("text option")
STRUCK = _names("s del strike")
_HANDLED = _names(
    "a area article button details dl fieldset figure form frameset iframe img label li meter"
    " progress rt sup table -icon -minor -raised -tooltip -weighted"
).union(HEADINGS, LISTS, LISTINGS, LANDMARKS, CONTROLS, BOXES, STRUCK)
KINDS: dict[str | None, int] = {
    **dict.fromkeys(_names("span font small big u var cite abbr acronym time sub"), INLINE),
    **dict.fromkeys(BLOCKS, BLOCK),
    **dict.fromkeys(UNSEEN, SKIP),
    **dict.fromkeys(("b", "strong", "i", "em"), EMPHASIS),
    **dict.fromkeys(("code", "tt", "kbd", "samp"), CODE),
    **dict.fromkeys(_HANDLED, OTHER),
    "-text": TEXT,
    "br": BREAK,
    "hr": BREAK,
}


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return vars(self)[name]


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, but on first use. A small page needs few of the converter's patterns."""
    return cast(re.Pattern[str], _LazyPattern(pattern, flags))


def is_navigation(classes: str) -> bool:
    """True if one of these classes is one that authors give to navigation."""
    may_be = "nav" in classes or "pag" in classes or "crumb" in classes
    return may_be and _NAVIGATION.search(classes) is not None


def ancestor(node: LexborNode, tags: tuple[str, ...]) -> LexborNode | None:
    """The nearest element around this one that has one of these tags."""
    parent = node.parent
    while parent is not None and parent.tag not in tags:
        parent = parent.parent
    return parent


def inside(node: LexborNode, tags: tuple[str, ...]) -> bool:
    return ancestor(node, tags) is not None


def elements_in(node: LexborNode) -> list[LexborNode]:
    """An element's children that are elements. lexbor's `iter` also gives comments."""
    return [child for child in node.iter() if child.is_element_node]


def beside(node: LexborNode, way: str) -> LexborNode | None:
    """The `prev` or `next` sibling that is neither white space nor a comment."""
    other: LexborNode | None = getattr(node, way)
    while other is not None and (other.is_empty_text_node or other.is_comment_node):
        other = getattr(other, way)
    return other


def letters(text: str) -> str:
    """Only the letters and digits of a text."""
    return _NOT_LETTERS.sub("", text)


def shown_length(node: LexborNode) -> int:
    """How many characters of text an element has, less its scripts and style sheets."""
    unseen = sum(len(code.text(strip=True)) for code in node.css("script,style"))
    return len(node.text(strip=True)) - unseen
