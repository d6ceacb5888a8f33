"""Lines that start with a label and a colon, such as `Fare: 5`, and not `12:30` or a sentence."""

from functools import lru_cache

from htmlqs.model.objects import Attribute, Link, List, Object, text_of
from htmlqs.readers.html.tags import lazy_pattern
from htmlqs.readers.html.text.pieces import (
    SPACE,
    Aside,
    Piece,
    collapse,
    is_image,
    line_of,
    line_text,
    raw_text,
)

PLAIN = ""
#: Where emphasis starts and ends among a line's pieces, and its tag.
Span = tuple[int, int, str]

_COLON = lazy_pattern("[:：]")
_BULLET = lazy_pattern(r"\s*[•◦▪‣·*–-]\s+")
_BRACKETED = lazy_pattern(r"\([^()]*\)|(?<=\w )\[[^][]*\]")
# Words, with none of the punctuation of a sentence, a quotation or a formula.
_WORDS = lazy_pattern(r"""[\w#%](?:[^,;!?"“”«»=<>{}\[\]():，。、；]|(?<=\d),(?=\d))*\??""")
_BETWEEN_FIELDS = lazy_pattern(r"(?:\s[|·•/]|[;,])\s++(?=[^:|·•/;,]{1,30}:\s)")
_SENTENCE_END = lazy_pattern(r"[a-z]{4}\. ")
_ENDS = (*",;|·•，；", " -", " –", " —", " /")
_ENTITY = lazy_pattern(r"&#?\w+;$")
_FEW_WORDS = 5
_WORDS_SET_APART = 10
_MAX_LABEL = 100


#: A line cut at its label's colon: the name, the joint, the rest, and the label's style.
Split = tuple[Object, str, list[Piece], str]


def has_colon(pieces: list[Piece]) -> bool:
    """A quick test that most lines fail."""
    for piece in pieces:
        if type(piece) is Link:
            piece = piece.label
        if type(piece) is str and (":" in piece or "：" in piece):
            return True
    return False


def split_label(pieces: list[Piece], spans: list[Span]) -> Split | None:
    """The line's label and what follows it, if it starts with one."""
    first = pieces[0]
    if type(first) is str:
        if len(spans) < 2 and (split := _split_first(pieces, spans)):
            return split
        if not spans and not first.isspace():
            return _split_words(pieces, PLAIN)
    elif type(first) is Link and not spans and len(pieces) > 1:
        after, label = pieces[1], first.label
        if type(after) is str and after[:1] == ":" and after[1:2].isspace():
            if type(label) is str and 0 < len(label) <= _MAX_LABEL:
                return first, ": ", [after[1:], *pieces[2:]], "a"
            return _cut(pieces, 1, 0, "a")
    return _split_any(pieces, spans)


def _split_first(pieces: list[Piece], spans: list[Span]) -> Split | None:
    """The usual case, which needs only the first piece: it has the label, and a space follows."""
    words, colon, after = pieces[0].partition(":")
    if not colon or len(words) > _MAX_LABEL:
        return None
    following = after or (len(pieces) > 1 and pieces[1])
    if type(following) is not str or not following[:1].isspace():
        return None
    if spans and (spans[0][:2] != (0, 1) or after.strip()):
        return None
    label = _label(words, spans[0][2] if spans else PLAIN)
    return label and (label[0], label[1], [after, *pieces[1:]], label[3])


@lru_cache(maxsize=4096)
def _label(words: str, style: str) -> Split | None:
    """A site uses its labels again and again."""
    return None if "：" in words else _split_any([words + ": "], [(0, 1, style)] if style else [])


def _split_any(pieces: list[Piece], spans: list[Span]) -> Split | None:
    start = 0
    while start < len(pieces) and _is_decoration(pieces[start]):
        start += 1
    if start == len(pieces):
        return None
    first = pieces[start]
    style = PLAIN
    for begin, end, tag in spans:
        if begin <= start < end:
            style = tag
            if split := _split_after(pieces, end, tag):
                return split
            break
    if type(first) is Link and (split := _split_after(pieces, start + 1, style or "a")):
        return split
    return _split_words(pieces, style)


def _is_decoration(piece: Piece) -> bool:
    if isinstance(piece, str):
        return not piece or piece.isspace()
    return is_image(piece)


def _split_after(pieces: list[Piece], end: int, style: str) -> Split | None:
    """The label is all before `end`, if a colon stands just inside or just after that."""
    head, rest = pieces[:end], pieces[end:]
    while head and type(head[-1]) is str and not head[-1].strip():
        rest.insert(0, head.pop())
    if not head:
        return None
    last = head[-1]
    text = raw_text(last).rstrip()
    if text[-1:] in (":", "：") and not text.endswith("::"):
        after = "".join(map(raw_text, rest[:2]))
        if type(last) is Link:
            name = line_of(head)
            fits = 1 < len(text_of(name)) <= _MAX_LABEL
            return (name, " " if after[:1].isspace() else "", rest, style) if fits else None
        if type(last) is not str or (text[-2:-1].isdigit() and after[:1].isdigit()):
            return None
        return _cut([*head, *rest], len(head) - 1, len(text) - 1, style)
    for index in range(end, min(end + 3, len(pieces))):
        piece = pieces[index]
        if type(piece) is str and piece.lstrip()[:1] in (":", "："):
            at = len(piece) - len(piece.lstrip())
            tight = style == "b" and piece[at + 1 : at + 2].isalnum() and not text[-1:].isdigit()
            ends = tight or _ends_label(pieces, index, at)
            return _cut(pieces, index, at, style) if ends else None
        if raw_text(piece).strip():
            break
    return None


def _ends_label(pieces: list[Piece], index: int, at: int) -> bool:
    """False for the colons of `12:30`, `https://` and `a::b`."""
    piece = pieces[index]
    if piece[at] == "：" or piece[at + 1 : at + 2].isspace():
        return True
    if at + 1 < len(piece):
        return False
    after = raw_text(pieces[index + 1])[:1] if index + 1 < len(pieces) else ""
    before = piece[at - 1] if at else raw_text(pieces[index - 1])[-1:]
    return after not in (":", "/") and not (after.isdigit() and before.isdigit())


def _split_words(pieces: list[Piece], style: str) -> Split | None:
    """The label is the few words before the line's first colon."""
    before = ""
    for index, piece in enumerate(pieces):
        if type(piece) is str and (colon := _COLON.search(piece)):
            at = colon.start()
            if len(before) + at > 4 * _MAX_LABEL or not _ends_label(pieces, index, at):
                return None
            words = _few_words(before + piece[:at])
            if not words or (words > _FEW_WORDS and not _is_set_apart(pieces, index, at)):
                return None
            return _cut(pieces, index, at, style)
        before += raw_text(piece)
    return None


def _is_set_apart(pieces: list[Piece], index: int, at: int) -> bool:
    """A few more words may be a label where the markup itself ends at the colon."""
    return not index and not pieces[0][at + 1 :].strip() and bool(line_text(pieces[1:]))


@lru_cache(maxsize=4096)
def _few_words(raw: str) -> int:
    """How many words a text has, or 0 if it reads as no label does. A comma counts for many."""
    text = collapse(raw)
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    if "(" in text or "[" in text:
        text = _BRACKETED.sub("", text).rstrip()
    words = len(text.replace(" - ", " ").split())
    if text[:1].islower() and ", " in text:
        text, words = text.replace(", ", " ", 1), max(words, _FEW_WORDS + 1)
    fits = words <= _WORDS_SET_APART and len(text) <= (24 if words == 1 else 80)
    fits = fits or (words == 1 and text.isascii() and len(text) <= 80)
    return words if fits and _WORDS.fullmatch(text) and not _SENTENCE_END.search(text) else 0


def reads_as_label(text: str) -> bool:
    """True for a few words that are no sentence and no amount."""
    fits = len(text) <= _MAX_LABEL and text[:1].isalpha() and text[-1] != "."
    return fits and 0 < _few_words(text) <= _FEW_WORDS


def value_after_label(rest: list[Piece]) -> Object:
    """The rest of a line, less a separator that ends it: `Tree: Holly,` is about a holly."""
    last = len(rest) - 1
    while last and rest[last] is SPACE:
        last -= 1
    if type(text := rest[last]) is str and (text := text.rstrip()).endswith(_ENDS):
        value = line_of([*rest[:last], text[:-1]])
        if value != "" and not _ENTITY.search(text):
            return value
    return line_of(rest)


def _cut(pieces: list[Piece], index: int, at: int, style: str) -> Split | None:
    piece = pieces[index]
    before = piece[:at]
    name: Object
    if not index:
        name = text = _without_bullet(before)
    elif index == 1 and not before and type(name := pieces[0]) is Link:
        text = text_of(name.label)
    else:
        head = [*pieces[:index], before]
        if type(head[0]) is str and (bullet := _BULLET.match(head[0])):
            head[0] = head[0][bullet.end() :]
        name = line_of(head)
        text = text_of(name)
        if type(name) is List and is_image(name.items[0]):  # An icon is no part of the label.
            text = name.line = line_text([p for p in head if not is_image(p)]) or text
        before = before or raw_text(pieces[index - 1])
    if not 0 < len(text) <= _MAX_LABEL:
        return None
    rest = pieces[index:]
    after = rest[0] = piece[at + 1 :]
    if after[:1] == " " and piece[at] == ":" and before[-1:].isalnum():
        return name, ": ", rest, style
    after = after or "".join(map(raw_text, rest[1:3])) or " "
    joint = " " * before[-1:].isspace() + piece[at] + " " * after[0].isspace()
    return name, joint, rest, style


@lru_cache(maxsize=4096)
def _without_bullet(raw: str) -> str:
    bullet = _BULLET.match(raw)
    return collapse(raw[bullet.end() :] if bullet else raw)


def is_icon(item: Object) -> bool:
    """True for an image that is a link or has no words, and for a link with no label."""
    if type(item) is Link:
        return is_image(item.label) or item.label == ""
    return is_image(item) and not text_of(item)


def without_icons(name: List) -> tuple[Object, list[Object]]:
    """A label's words, and the icons and tooltips among them."""
    words = [item for item in name.items if not (is_image(item) or is_icon(item))]
    if len(words) > 1 and text_of(words[0]) == name.line and Link not in map(type, words[1:]):
        del words[1:]
    if len(words) != 1 or len(name.items) == 1 or not text_of(words[0]):
        return name, []
    return words[0], [item for item in name.items if item is not words[0]]


def without_buttons(name: Object) -> tuple[Object, list[Object]]:
    """A heading cell's words, and the linked icons after them, which explain or sort."""
    if type(name) is not List or name.line is None or len(name.items) < 2:
        return name, []
    words, *icons = name.items
    if is_icon(words) or not all(type(icon) is Link and is_icon(icon) for icon in icons):
        return name, []
    return words, icons


def only_icons(rest: list[Piece]) -> list[Object] | None:
    """The icon and tooltips after a label, if that is all. A row of icons is a value."""
    icons: list[Object] = []
    seen = False
    for piece in rest:
        if isinstance(piece, str):
            if piece and not piece.isspace():
                return None
        elif type(piece) is Aside:
            icons.append(piece.item)
        elif not seen and is_icon(piece):
            seen = True
            icons.append(piece)
        else:
            return None
    return icons


def plain_fields_of(pieces: list[Piece]) -> list[Object] | None:
    """The attributes of a line of several plain labels: `Colour: red | Size: M`."""
    parts: list[list[Piece]] = [[]]
    for piece in pieces:
        first, *others = _BETWEEN_FIELDS.split(piece) if type(piece) is str else (piece,)
        parts[-1].append(first)
        parts += ([other] for other in others)
    if len(parts) < 2:
        return None
    fields: list[Object] = []
    cases = set()
    for part in parts:
        name, _, rest = part[0].partition(":") if type(part[0]) is str else ("", "", "")
        value = value_after_label([rest, *part[1:]])
        if value == "" or not 0 < _few_words(name) <= 3:
            return None
        fields.append(Attribute(name := collapse(name), value))
        cases.add(name[:1].isupper())
    return fields if len(cases) == 1 else None


def fields_of(pieces: list[Piece], spans: list[Span], style: str) -> list[Object] | None:
    """The attributes of a line with several labels: `<b>Born:</b> 1815 <b>Died:</b> 1852`."""
    starts = [
        begin
        for begin, end, tag in spans[1:]
        if tag == style and _split_after(pieces[begin : end + 3], end - begin, tag)
    ]
    while starts and not has_colon(pieces[: starts[0]]):  # One label, emphasised word by word.
        del starts[0]
    if not starts:
        return None
    fields: list[Object] = []
    ends = {begin: end for begin, end, _ in spans}
    for begin, stop in zip([0, *starts], [*starts, len(pieces)], strict=True):
        part = pieces[begin:stop]
        if stop < len(pieces) and type(part[-1]) is str:
            part[-1] = part[-1].rstrip().rstrip(",;|·•")
        split = split_label(part, [(0, ends[begin] - begin, style)] if begin else spans[:1])
        fields.append(
            Attribute(split[0], value_after_label(split[2]), split[1]) if split else line_of(part)
        )
    return fields
