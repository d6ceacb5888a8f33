"""Phrases as users write them: `*` is any run of characters, and `\\*` is a star."""

import re

_WILDCARD = re.compile(r"(?<!\\)\*+")


def literals(phrase: str) -> list[str]:
    """What stands between a phrase's wildcards. One at either end gives an empty literal there."""
    return [piece.replace("\\*", "*") for piece in _WILDCARD.split(phrase)]


def literally(text: str) -> str:
    """The phrase that is just this text."""
    return text.replace("*", "\\*")
