"""What the writer and the reader of the written form agree on.

An object holds more than its names and values show: how its text is joined, and whether a link
can be followed. The reader guesses these by the functions here, and exact writing adds a mark
only where the guess would be wrong:

| mark | says |
|---|---|
| `a=:>b`, `a=_>b`, `a=" - ">b` | the text is `a: b`, `a b`, `a - b` |
| `a=.>b` | the name is no part of the text |
| `{a, b}/join ", "`, `{a, b}/text "a (b)"` | the list is one line, with this text |
| `{a, b<u>}/blocks` | the list is no line |
| `a<u>/embed`, `a<u>/link` | a reader cannot, or can, follow the link |
| `<mailto:a@b.test>/url` | a URL, not a link; a web or file URL is simply bare |
| `64/number` | a number that a query computed, not a text |
| `"1.234"/comma` | a text whose numbers have a decimal comma, and so may group by points |
| `"03/04/24"/dmy`, `/mdy`, `/ymd` | a text whose date has this order |
| `"listopad 2024"/hr`, `/pl` | a text whose month is named in this language |
"""

from collections.abc import Sequence

from htmlqs.model.objects import MARKS, Attribute, Link, List, Object, Url, text_of
from htmlqs.model.quoting import UNPRINTABLE

#: The deepest nesting of objects that is read.
MAX_DEPTH = 400
#: How JSON with an object in it starts. The written form never has a colon after a quote.
SURELY_JSON = r'[\s\[]*+\{\s*+"(?>(?:[^"\\\n]|\\.)*)"\s*+:'
#: The most characters in a number that is read. More are a text.
MAX_DIGITS = 1000

_CHARACTER = rf'[^\s{{}}\[\]<>,={UNPRINTABLE}]++|=(?![:_.]?>|")|(?<=\d),(?=\d{{3}})'
_SCHEME = r"(?:https?|file)://"
#: Text that needs no quotes, and that is neither a URL nor a comment.
BARE_TEXT = rf'(?!["% ]|{_SCHEME})(?>(?:{_CHARACTER}| (?=[^\s{{}}\[\]<>,=]|= ))+)'
BARE_URL = rf'{_SCHEME}(?>(?:[^\s{{}}\[\]<>",={UNPRINTABLE}]++|=(?![:_.]?>|")|,(?=[\w%]))+)'
#: A computed number. A text that looks like one is quoted.
NUMBER_MARK = "/number"
MARKED_NUMBER = rf"-?[0-9]++(?:\.[0-9]++)?{NUMBER_MARK}"
#: Follows a quoted text.
READING_MARK = f"/(?:{'|'.join(kind.mark for kind in MARKS)})"
#: JSON has no marks, so there they are white space after the text, which other programs skip.
JSON_MARKS = {kind: "\t" + " " * count for count, kind in enumerate(MARKS, 1)}
#: What needs no quotes between `<` and `>`.
BARE_TARGET = rf'[^\s<>"{UNPRINTABLE}]*+'

#: The arrow that states each common joint.
ARROWS = {": ": "=:>", " ": "=_>", None: "=.>"}

#: Names that the converter supplies.
_SUPPLIED = frozenset(
    {"Title", "Image", "Form", "Frame", "Frameset", "Redirect", "Action", "Method"}
)
_CONTROLS = frozenset({"Text Field", "Radio Buttons", "Checkboxes", "Menu"})
_NO_SPACE_BEFORE = tuple(" .,;:!?)]’'”/")
_NO_SPACE_AFTER = tuple(" ([‘“/")


def is_silent(name: Object, among_fields: bool) -> bool:
    """Whether a name is usually no part of the text: a supplied one, or a row's or a control's."""
    return among_fields or (isinstance(name, str) and (name in _SUPPLIED or name in _CONTROLS))


def fields_after(member: Attribute, among_fields: bool) -> bool:
    """Whether the attributes that follow in a list are usually silent: they are like this one."""
    return among_fields if is_silent(member.name, False) else member.joint is None


def usual_joint(value: Object) -> str:
    """Blocks follow a heading, and anything else follows a label."""
    return " " if isinstance(value, List) and value.line is None else ": "


def holds_embed(name: Object) -> bool:
    """Whether a link under this name is usually one that cannot be followed."""
    return isinstance(name, str) and name in ("Image", "Action")


def usual_line(members: Sequence[Object]) -> str | None:
    """The text of a list that looks like one line: a form's control, or prose."""
    if members and isinstance(first := members[0], Attribute):
        return _control_text(members) if first.joint is None and first.name == "Label" else None
    return _sentence(members)


def _control_text(members: Sequence[Object]) -> str:
    shown = (m for m in members if isinstance(m, Attribute) and m.name in ("Label", "Options"))
    return " ".join(filter(None, map(text_of, shown)))


def _sentence(members: Sequence[Object]) -> str | None:
    """Prose is runs of text with links between them."""
    runs, after_run = 0, False
    for member in members:
        if isinstance(member, Link):
            after_run = False
        elif after_run or member is None or isinstance(member, Attribute | List | Url):
            return None
        else:
            runs, after_run = runs + 1, True
    if not 0 < runs < len(members):
        return None
    pieces: list[str] = []
    for text in filter(None, map(text_of, members)):
        if pieces and not (
            pieces[-1].endswith(_NO_SPACE_AFTER) or text.startswith(_NO_SPACE_BEFORE)
        ):
            pieces.append(" ")
        pieces.append(text)
    return "".join(pieces)
