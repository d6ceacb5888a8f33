"""What a typed text is, and whether it is finished."""

import re
from typing import Literal, NamedTuple, TypeAlias

from htmlqs.languages.htmlql import is_complete
from htmlqs.languages.wql import is_wql

#: How each command is written, and what it does.
COMMANDS = {
    "all": ("all QUERY", "prints every answer, as `htmlqs query` does"),
    "why": ("why [QUERY]", "proves the last answer, or each answer of a query"),
    "time": ("time QUERY", "prints every answer, then the time and the inferences"),
    "explain": ("explain QUERY", "prints the Prolog that a query becomes"),
    "listing": ("listing [NAME]", "prints the rules, with their numbers"),
    "retract": ("retract WHICH", "removes a rule by number or text, or all the rules of a name"),
    "consult": ("consult FILE", "loads rules, or a .pl file, in place of its earlier version"),
    "save": ("save FILE", "writes the HTML-QL rules to a new file"),
    "source": ("source [SOURCE]", "adds a source, or lists them"),
    "show": ("show SOURCE", "prints a page's model"),
    "learn": ("learn EXAMPLES", "writes a query from a file or NAME=VALUE words, and asks it"),
    "reload": ("reload", "forgets the loaded pages, so that web pages are asked for again"),
    "prolog": ("prolog GOAL", "takes a text for Prolog, whatever it looks like"),
    "help": ("help", "prints this list"),
    "halt": ("halt", "ends the session, as Ctrl-D does"),
}
_ALIASES = {"exit": "halt", "quit": "halt", "make": "reload"}

Language: TypeAlias = Literal["htmlql", "wql", "prolog"]

QUOTED = r""""(?:[^"\\\n]|\\.)*"|(?<![\w'])'(?:[^'\\\n]|\\.)*'|“[^”\n]*”"""
_COMMENTS = re.compile(r"\A(?:\s|%.*)*")
_COMMAND = re.compile(r"(?s)(?:\?-\s*)?([a-z]+)(?:\((.*)\)|\s+(?![:=<⇒,;]|is\s)(.*))?")
_CONSULT = re.compile(r"""(?:\?-\s*)?\[\s*('[^']+'|"[^"]+"|[a-z./~][^\s,$\]]*)\s*\]""")
_HTML_QL = re.compile(
    r"""\$|⇒|\A(?:(?i:expect|optional|first)?\(\s*)*[{*!¬~<⟨]|(?i:\Aexpect\()"""
    r"""|\A(?!\w+:[a-z]\w*[(.])(?:""|[^\s(),=]+)\s*:(?![-=])"""
)


class Statement(NamedTuple):
    """A command with its argument, or with no `command`, a text in one of the languages."""

    command: str | None
    text: str


def read_statement(typed: str) -> Statement:
    """`consult(rules.hql).`, `consult rules.hql` and `['rules.hql'].` are one command."""
    text = _COMMENTS.sub("", typed).strip()
    bare = without_stop(text)
    if listed := _CONSULT.fullmatch(bare):
        return Statement("consult", listed[1])
    if found := _COMMAND.fullmatch(bare):
        name, argument = _ALIASES.get(found[1], found[1]), found[2] or found[3] or ""
        if name in COMMANDS and (found[2] is None or _is_balanced(argument)):
            return Statement(name, argument.strip())
    return Statement(None, text)


def language_of(text: str) -> Language:
    """HTML-QL has a `$`, or starts with a term, with `expect(`, or with a source and its colon."""
    text = _COMMENTS.sub("", text).removeprefix("?-").strip()
    if is_wql(text):
        return "wql"
    return "htmlql" if _HTML_QL.search(_skeleton(text)) else "prolog"


def is_prolog_clause(text: str) -> bool:
    """True for a rule or a directive. A fact cannot be told from a goal."""
    outside = _skeleton(text)
    while outside != (shorter := re.sub(r"\([^()]*\)", "", outside)):
        outside = shorter
    return bool(re.search(r":-|-->|=>", outside))


def is_finished(typed: str) -> bool:
    """False while more lines should be waited for. An empty line ends anything."""
    command, text = read_statement(typed)
    if re.search(r"\n[^\S\n]*\Z", typed) or has_stop(typed):
        return True
    if command:
        return command not in ("all", "why", "time", "explain") or not text or is_finished(text)
    if re.fullmatch(r"[\w;]*", text):
        return True
    if language_of(text) == "wql":
        return text.endswith(";")
    return language_of(text) == "htmlql" and is_complete(text)


def has_stop(typed: str) -> bool:
    """True if a full stop ends the text, outside every bracket."""
    outside = _skeleton(typed).rstrip()
    closed = sum(map(outside.count, "([{")) <= sum(map(outside.count, ")]}"))
    return closed and bool(re.search(r"(?<!\.)\.\Z", outside))


def without_stop(text: str) -> str:
    return re.sub(r"(?<![.\s/])\.\Z", "", text.strip())


def unquoted(text: str) -> str:
    """A file's name or a URL, with or without quotes."""
    return text[1:-1] if re.fullmatch(QUOTED, text) else text


def _skeleton(text: str) -> str:
    """A text with nothing between its quotes, and no comments."""
    pattern = rf"{QUOTED}|\b0'.|(?:^|(?<=[.,]\s))\s*%.*"
    return re.sub(pattern, lambda m: "" if m[0].lstrip()[0] == "%" else '""', text, flags=re.M)


def _is_balanced(text: str) -> bool:
    depth = 0
    for bracket in re.findall(r"[()]", _skeleton(text)):
        depth += 1 if bracket == "(" else -1
        if depth < 0:
            return False
    return True
