"""Texts as a query writes them, for the queries and fixes that htmlqs suggests."""

import re

from htmlqs.model.quoting import quote

#: Words that are read as themselves anywhere inside brackets.
_BARE = re.compile(r"(?!.*\s[iI][nN]\b)[\w£€¥]+(?:[ -]\w+)*(?: \(\w[\w ]*\))?")


def constant(text: str) -> str:
    """A term equal to this text."""
    return text if _BARE.fullmatch(text) else quote(text)


def containing(text: str) -> str:
    """A term for a text that holds these words."""
    return f"~{text}" if _BARE.fullmatch(text) else f'~"{_literal(text)}"'


def capturing(before: str, variable: str, after: str) -> str:
    """A term that binds a variable to what stands between two texts."""
    gap = " " if re.match(r"\w", after) else ""
    return f'~"{_literal(before)}${variable}{gap}{_literal(after)}"'


def _literal(text: str) -> str:
    return re.sub(r"[$*]", r"\\\g<0>", quote(text)[1:-1])
