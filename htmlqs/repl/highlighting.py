"""Colours for what is being typed. They go by the look of tokens, so unfinished text has them."""

import re
from collections.abc import Callable

from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.lexers import Lexer

from htmlqs.languages.wql.keywords import RESERVED
from htmlqs.repl.statements import COMMANDS, QUOTED, language_of, read_statement

#: The terminal's own colours, which suit its background.
_STYLES = {
    "comment": "ansibrightblack",
    "quoted": "ansigreen",
    "url": "underline",
    "variable": "ansicyan",
    "keyword": "ansiblue bold",
    "call": "ansiblue",
    "sign": "ansimagenta",
}
_WQL_WORDS = "|".join(sorted(RESERVED))
_VARIABLES = {"htmlql": r"\$\w*", "prolog": r"\b[A-Z_]\w*", "wql": r"\b[A-Z]\d*\b"}


def _tokens(language: str) -> re.Pattern[str]:
    keywords = rf"^(?:{'|'.join(COMMANDS)})\b(?!\s*:)"
    if language == "wql":
        keywords += rf"|\b(?i:{_WQL_WORDS})\b"
    return re.compile(
        rf"(?P<comment>^\s*%.*)|(?P<quoted>{QUOTED})|(?P<url>\b(?:https?|file)://[^\s<>{{}},]+)"
        rf"|(?P<variable>{_VARIABLES[language]})|(?P<keyword>{keywords})|(?P<call>\b\w+(?=\())"
        r"|(?P<sign>:-|\?-|=>|\\\+|[⇒*!¬~@<>=;])"
    )


class Highlighter(Lexer):
    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        tokens = _tokens(language_of(read_statement(document.text).text))

        def styled(number: int) -> StyleAndTextTuples:
            line, done = document.lines[number], 0
            pieces: StyleAndTextTuples = []
            for token in tokens.finditer(line):
                pieces += [
                    ("", line[done : token.start()]),
                    (_STYLES[token.lastgroup or ""], token[0]),
                ]
                done = token.end()
            return [*pieces, ("", line[done:])]

        return styled
