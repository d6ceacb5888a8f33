"""Backslashes before quotation marks, as both languages write them inside a string."""

import re


def unescape_marks(body: str, marks: str) -> str:
    """The text with the backslash dropped before each of these marks. Any other one stays."""
    return re.sub(rf"(?s)\\([{re.escape(marks)}])|(\\.)", r"\1\2", body)
