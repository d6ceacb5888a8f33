"""`comments($U)`: the markup that a page keeps in comments, for its scripts to show later."""

import re

from selectolax.lexbor import LexborHTMLParser

_TAG = re.compile(r"<[a-zA-Z][^<>]*>")


def commented_markup(tree: LexborHTMLParser) -> list[str]:
    """The text of each comment that has tags in it. One meant for old browsers is left out."""
    nodes = tree.root.traverse() if tree.root else ()
    texts = (node.comment_content or "" for node in nodes if node.is_comment_node)
    return [text for text in texts if _TAG.search(text) and not text.startswith(("[if", "<!["))]
