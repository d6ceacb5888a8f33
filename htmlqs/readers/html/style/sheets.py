"""Which style sheets a page links to, and the rules in a sheet that change what is read.

The converter fetches nothing. Its caller asks `sheet_links`, fetches those, and hands back what
`read_sheet` made of each.

Sheets are scanned with regular expressions. tinycss2 takes twice as long over an average page's
`style` elements as the page's whole conversion, so it only checks this scanner in the tests.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from html import unescape

from htmlqs.readers.html.style.declarations import look_of
from htmlqs.readers.html.style.kept import Sheet
from htmlqs.readers.html.tags import lazy_pattern
from htmlqs.urls import Resolver

#: On the root of a rendered page, and on its elements in place of all other style.
COMPUTED = "data-htmlqs-style"
MAX_SHEETS = 40
_SCREEN_WIDTH = 1280
_MAX_NESTED = 2000  # Characters of a nested selector, which can double at each level.

_STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
_COMMENT = r"/\*.*?(?:\*/|\Z)"
_UP_TO_BRACE = lazy_pattern(
    rf"""((?:[^{{}}"'/\\]++|{_STRING}|{_COMMENT}|\\.|[^{{}}])*+)([{{}}]|\Z)""", re.S
)
_COMMENTS = lazy_pattern(rf"({_STRING})|{_COMMENT}|<!--|-->", re.S)
_UP_TO_SEMICOLON = lazy_pattern(rf"(?:(?:[^;\"'\\]++|{_STRING}|\\.|[^;])*+;)*+", re.S)
_IMPORT = lazy_pattern(
    r"""@import\s*(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s);]+))\s*\)?([^;{}<]*)""", re.I
)
_SHEET_TAGS = lazy_pattern(
    r"<(?:!--.*?(?:-->|\Z)|(?i:script\b.*?(?:</script|\Z)|(link|base|html)\b([^<>]*+)"
    r"|style\b[^<>]*+>([^<]*+)))",
    re.S,
)
_ATTRIBUTE = lazy_pattern(r"""([^\s=/]++)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_WIDTH = lazy_pattern(r"(min-|max-)?(?:device-)?width\s*(:|[<>]=?)\s*(\d+(?:\.\d+)?)(r?em)?")
_TRUE_FEATURES = lazy_pattern(r"hover\s*:\s*hover|landscape|pointer\s*:\s*fine|no-preference|light")


def sheet_links(source: bytes | str, url: str, root: str | None = None) -> list[str]:
    """The sheets on a page's own site that it links to or imports. The page is not parsed."""
    urls = Resolver(url, root)
    references: list[str] = []
    based = False
    html = source if isinstance(source, str) else source.decode(errors="replace")
    for tag, written, css in _SHEET_TAGS.findall(html):
        found = reversed(_ATTRIBUTE.findall(written))
        attributes = {name.lower(): unescape("".join(value)) for name, *value in found}
        if COMPUTED in attributes:
            return []
        if tag.lower() == "base" and not based and "href" in attributes:
            urls, based = Resolver(urls.resolve(attributes["href"]) or url, root), True
        references += imports_of(css) if css else filter(None, [linked_sheet(attributes)])
    return _on_site(references, urls, url)


def linked_sheet(attributes: Mapping[str, str | None]) -> str | None:
    """The reference of the sheet that a `link` element applies to a screen, if it applies one."""
    kinds = (attributes.get("rel") or "").lower().split()
    applies = "stylesheet" in kinds and "alternate" not in kinds and "disabled" not in attributes
    return attributes.get("href") if applies and for_screen(attributes.get("media")) else None


def read_sheet(body: bytes, url: str, content_type: str | None = None) -> Sheet:
    from w3lib.encoding import html_to_unicode

    css = html_to_unicode(content_type, body)[1]
    kept = (f"{selectors}{{{block}}}" for selectors, block in rules_in(css) if any(look_of(block)))
    return Sheet("\n".join(kept), _on_site(imports_of(css), Resolver(url), url))


def _on_site(references: list[str], urls: Resolver, url: str) -> list[str]:
    site = Resolver(url).base.split("/")[2:3]
    found = (link.partition("#")[0] for link in filter(None, map(urls.resolve, references)))
    schemes = "file:" if url.startswith("file:") else ("http:", "https:")
    own = (link for link in found if link.startswith(schemes) and link.split("/")[2:3] == site)
    return list(dict.fromkeys(own))[:MAX_SHEETS]


def imports_of(css: str) -> list[str]:
    if "@" not in css or ("@import" not in css and "@IMPORT" not in css):
        return []
    found = _IMPORT.findall(_COMMENTS.sub(r"\1", css).partition("{")[0])
    return ["".join(url) for *url, media in found if "layer" in media or for_screen(media)]


def rules_in(css: str) -> Iterator[tuple[str, str]]:
    """The selectors and the declarations of each rule that applies on a desktop's screen."""
    outer: list[str | None] = []
    selectors: str | None = ""  # Empty outside any rule, and None where nothing applies.
    for text, brace in _UP_TO_BRACE.findall(css):
        if "/*" in text or "<!--" in text or "-->" in text:
            text = _COMMENTS.sub(r"\1", text)
        if brace != "{":
            if selectors:
                yield selectors, text
            selectors = outer.pop() if outer else ""
            continue
        if ";" in text and (before := _UP_TO_SEMICOLON.match(text)):
            if selectors:
                yield selectors, before[0]
            text = text[before.end() :]
        outer.append(selectors)
        if selectors is not None:
            selectors = _within(selectors, text.strip())


def _within(selectors: str, prelude: str) -> str | None:
    """The selectors that hold in a block, given those that hold around it."""
    if prelude[:1] != "@":
        if not selectors:
            return prelude or None
        nested = prelude if "&" in prelude else f"& :is({prelude})".replace(":is(>", "> :is(")
        parent = f"*:is({selectors})" if "," in selectors else selectors
        fits = len(parent) * nested.count("&") < _MAX_NESTED
        return nested.replace("&", parent) if fits else None
    rule = prelude.lower()
    if rule.startswith("@media"):
        return selectors if for_screen(rule[6:]) else None
    applies = rule.startswith(("@layer", "@supports")) and not rule.startswith("@supports not")
    return selectors if applies else None


@lru_cache(maxsize=256)
def for_screen(media: str | None) -> bool:
    """True if a list of media queries holds on a desktop's screen."""
    if not media or media.isspace():
        return True
    for query in media.lower().split(","):
        query = query.strip().removeprefix("only ")
        parts = re.split(r"\band\b", query.removeprefix("not "))
        if all(_holds(part.strip()) for part in parts) != query.startswith("not "):
            return True
    return False


def _holds(feature: str) -> bool:
    if width := _WIDTH.search(feature):
        pixels = float(width[3]) * (16 if width[4] else 1)
        at_least = width[1] == "min-" or width[2][0] == ">"
        return pixels <= _SCREEN_WIDTH if at_least else pixels >= _SCREEN_WIDTH
    return feature in ("all", "screen") or _TRUE_FEATURES.search(feature) is not None
