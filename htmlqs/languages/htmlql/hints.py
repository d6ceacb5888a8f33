"""Likely fixes for syntax errors, told from the text on either side of the place."""

import re

#: What ends just before the place, what starts at it, and the advice. The first that fits is given.
_HINTS = (
    (r"<>", r"[$\w\"]", "write `!=` for not equal"),
    ("", r"\\=|/=", "write `!=` for not equal"),
    ("", r"=<", "write `<=`"),
    ("", r"(?i)and\b|&", "write a comma between conditions"),
    ("", r"(?i)or\b|\|", "write alternatives as `(… ; …)`"),
    (r"\b(?i:not)|\\\+", r"[$({]", "write `!` before a condition to negate it"),
    ("", r"(?i)not\s+in\b", "write `!$X in …`"),
    ("", r"(?i)is\b", "write `=` to bind a variable, or `==` to compare"),
    ("", r"(?i)(like|contains)\b", 'to look for words, write `$X ~ "words"`'),
    ("", r"%|#|//", "a comment starts with `%` and has a line to itself"),
    ("", r":-", "a rule is `name : term :- conditions`, and no comma stands between two rules"),
    ("", r"->|=(?![>=])", "an attribute is written `name=>value`"),
    (r"-", r">", "an attribute is written `name=>value`"),
    (r"\w:", r"[${\"]", "an attribute is written `name=>value`"),
    (r"\w", r"\(\s*\$", "a function cannot stand in a pattern; bind its result with `$X = …`"),
    (r"\$\w+|\"", r"\{", "write `:` between a source and its term, or `=>` after a name"),
    (r"\$\w+|[}\]>\"]", r"[${\[*!]|[\w.]+\s*(:|=>)", "is a comma missing before it?"),
    (r"\$\w+", r"[<>]", "a link is `label<url>`; a comparison is a condition with two sides"),
    (r"\w", r"\{", "write `:` between a source and its term, or `=>` after a name"),
    (r"\w", r":", "put a name or a path that holds spaces in double quotes"),
    (r"[^,({\[>:\s]", r"\$\w", 'is a comma missing? To capture part of a text, write `~"… $X"`'),
    (r"\$\w+", r"\w", 'to capture part of a text, write `~"$X words"`'),
    (r"=>", r"[,}\]]", "write `$` for any value"),
    (r"\w|\)", r"[\"“”()\[;<>]|\.\w", "put text that holds punctuation in double quotes"),
)


def hint(text: str, at: int) -> str:
    """Advice to append to an error's message, or nothing."""
    before, after = text[:at].rstrip()[-40:], text[at : at + 40]
    for left, right, advice in _HINTS:
        if re.match(right, after) and re.search(rf"(?:{left})\Z", before):
            return f"; {advice}"
    return ""
