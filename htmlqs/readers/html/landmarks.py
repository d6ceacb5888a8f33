"""Where a page's main content is, and what around it is only furniture."""

import re

from selectolax.lexbor import LexborNode

from htmlqs.readers.html.tags import inside, shown_length

_NAVIGATION = "nav,search,[role=navigation i],[role=search i]"
_SIDES = "aside,[role=complementary i],[role=banner i],[role=contentinfo i]"
# The words that authors at large use for these parts, where they use no landmark.
_FURNITURE = re.compile(
    r"(?:^|[\s_-])(?:main|sub|top|site|page|side|nav)?"
    r"(?:nav|navbar|navigation|menu|menubar|sidebar|breadcrumbs?|footer|masthead)(?:$|[\s_-])"
    r"|(?:^|\s)(?:main|top|site|nav)?[_-]?header(?:$|\s)",
    re.IGNORECASE,
)
_CONTENT = ("article", "section", "blockquote", "figure", "li", "pre")


def main_content(root: LexborNode) -> tuple[list[LexborNode], list[LexborNode]]:
    """The elements that hold the main content, and the elements in them to leave out."""
    main = root.css_first("main,[role=main i]")
    if main is not None:
        return [main], main.css(_NAVIGATION)
    left_out = root.css(f"{_NAVIGATION},{_SIDES}")
    left_out += [node for node in root.css("header,footer") if not inside(node, _CONTENT)]
    size = shown_length(root)
    for node in root.css(":is(div,ul,table,section,p):is([class],[id])"):
        names = f"{node.attrs.get('class') or ''} {node.id or ''}"
        if _FURNITURE.search(names) and not inside(node, ("article",)):
            length, in_links = shown_length(node), sum(map(shown_length, node.css("a")))
            if 2 * length < size or 2 * in_links > length:
                left_out.append(node)
    return [root], left_out
