"""Quoted text, as both queries and the written form of the model spell it."""

import re

#: What is never printed raw: controls, line separators, bidirectional overrides, surrogates, BOM.
UNPRINTABLE = r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff"

_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
_MEANINGS = {escape: character for character, escape in _ESCAPES.items()}
_TO_ESCAPE = rf'["\\{UNPRINTABLE}]'
_ESCAPED = (
    r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}"  # A surrogate pair.
    r'|\\u[0-9a-fA-F]{4}|\\["\\nt]'
)


def quote(text: str) -> str:
    """The text in double quotes, safe to print on a terminal."""
    return f'"{re.sub(_TO_ESCAPE, _escape, text)}"'


def unescape(body: str) -> str:
    """The text that stood between quotes. A backslash that starts no escape stays."""
    return re.sub(_ESCAPED, _meaning, body) if "\\" in body else body


def _escape(found: re.Match[str]) -> str:
    return _ESCAPES.get(found[0]) or f"\\u{ord(found[0]):04x}"


def _meaning(found: re.Match[str]) -> str:
    units = found[0].replace("\\u", "")
    return _MEANINGS.get(found[0]) or bytes.fromhex(units).decode("utf-16-be", "surrogatepass")
