"""A query's text as tokens."""

import re
from typing import NamedTuple

from htmlqs.errors import Span
from htmlqs.languages.escapes import unescape_marks
from htmlqs.languages.wql.syntax import WqlError

#: `s-like("boat", 5)`, which may stand inside a string, quotes and all.
RELAXATION = (
    r"""(?i:(s[-_]like|co[-_]?occurrence))\s*+\(\s*+"""
    r"""(?:["“”]([^"“”]*)["“”]|['‘]([^'’]*)['’]|([^"“”,()]++))\s*+,\s*+(\d{1,6})\s*+\)"""
)
_CLOSERS = {'"': '"', "“": '”“"', "”": '”“"', "„": '“”"', "'": "'", "‘": "’'", "’": "’'"}
_TOKEN = re.compile(
    r"""(?P<space>(?:[\s\ufeff\u200b]+|--.*|(?<![^\n])[ \t]*%.*)+)
    |(?P<date>\d{4}-\d\d?-\d\d?(?:T[\d:.]+(?:Z|[-+]\d\d:?\d\d)?)?|\d\d?/\d\d?/\d+)
    |(?P<number>-?\d+(?:\.\d+)?)
    |(?P<word>(?i:[si]-like|is-a|co-occurrence)\b|[^\W\d]\w*)
    |(?P<parameter>\$\w+)
    |(?P<symbol><=|>=|!=|<>|==|=>|&&|\|\||.)""",
    re.VERBOSE,
)
_SPELLINGS = {"≤": "<=", "≥": ">=", "≠": "!=", "<>": "!=", "==": "=", "⊊": "⊂", "⊋": "⊃"}


class Token(NamedTuple):
    """`key` is how the grammar knows a word or a symbol; `text` is as written, less any quotes."""

    kind: str
    key: str
    text: str
    span: Span


def tokens(text: str) -> list[Token]:
    """The last is of the kind `end`."""
    found = []
    at = 0
    while at < len(text):
        if text[at] in _CLOSERS:
            token = _string(text, at)
        else:
            match = _TOKEN.match(text, at)
            assert match and match.lastgroup
            kind, written = match.lastgroup, match[0]
            key = written.lower().replace("-", "_") if kind == "word" else written
            token = Token(kind, _SPELLINGS.get(key, key), written, Span(*match.span()))
        at = token.span.end
        if token.kind != "space":
            found.append(token)
    end = found[-1].span.end if found else 0
    return [*found, Token("end", "", "", Span(end, end))]


def _string(text: str, start: int) -> Token:
    """A quote is written `\\"` or doubled. A `*` just after the string belongs to it."""
    opener = text[start]
    closers = _CLOSERS[opener]
    piece = re.compile(rf"{RELAXATION}|\\[\\\"'“”‘’]|{opener}{opener}|[^{closers}]", re.DOTALL)
    pieces = []
    at = start + 1
    while found := piece.match(text, at):
        pieces.append(opener if found[0] == opener * 2 else found[0])
        at = found.end()
    if at == len(text):
        raise WqlError(f"this string has no closing {closers[0]}", Span(start, start + 1))
    star = "*" if text.startswith("*", at + 1) else ""
    body = unescape_marks("".join(pieces), "\\\"'“”‘’")
    return Token("string", "", body + star, Span(start, at + 1 + len(star)))
