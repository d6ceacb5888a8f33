"""Any text as HTML-QL, for programs that write queries."""

import re

from htmlqs.model.quoting import quote

_WORDS = r"\w++(?>(?:[ '’/-]\w++)*)"
_SAFE = rf"(?!(?i:optional|first|order|limit) \(|(?i:distinct) |\d){_WORDS}(?: \({_WORDS}\))?"


def constant(text: str) -> str:
    """A constant that means `text` in a term, a head or an expression; bare where that is safe."""
    return str(text) if re.fullmatch(_SAFE, text) else quote(text)


def containing(text: str) -> str:
    """The `~` term that finds `text` itself: its `$` and `*` are no variables or wildcards."""
    return "~" + re.sub(r"\*|\$(?=[^\W\d])", r"\\\g<0>", constant(text))
