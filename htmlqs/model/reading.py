"""Read the written form of objects, so that a saved result can be a source.

>>> read("{Port=>Calais}")
List([Attribute('Port', 'Calais', ': ')])
"""

import re
from decimal import Decimal
from itertools import islice

from htmlqs.errors import LimitError, UsageError
from htmlqs.model import notation
from htmlqs.model.objects import (
    BY_MARK,
    Attribute,
    Embed,
    Link,
    List,
    Object,
    Tuple,
    Url,
    text_of,
)
from htmlqs.model.quoting import quote, unescape

_QUOTED = r'"(?>(?:[^"\\\r\n]++|\\.)*)"'
_QUOTED_TEXT = f"{_QUOTED}(?:{notation.READING_MARK})?"
_LINE_END = r"[\r\n](?>(?:\s++|%[^\r\n]*+)*)"
#: Whatever is no token is taken to the end of the text, so that it is scanned once.
_TOKEN = (
    rf"[^\S\r\n]*+(?:([{{\[,]|=(?:[:_.]|{_QUOTED})?>|{notation.BARE_TEXT}"
    rf"|[}}\]](?:/blocks|/join {_QUOTED}|/text {_QUOTED_TEXT})?|{_LINE_END}|{_QUOTED_TEXT}"
    rf"|<(?:{_QUOTED}|{notation.BARE_TARGET})>(?:/embed|/link|/url)?|{notation.BARE_URL})|(?s:.++))"
)
_JOINTS = {arrow: joint for joint, arrow in notation.ARROWS.items()}
_URL_STARTS = ("http://", "https://", "file://")
#: Stands after the last token. No token starts with it.
_END = ">"


def read(text: str) -> Object:
    """The one object that a text writes. Anything else raises `UsageError`."""
    rows = read_rows(text)
    if len(rows) != 1:
        raise UsageError(f"expected one object, found {len(rows)}")
    return rows[0]


def read_rows(text: str) -> list[Object]:
    """The objects of a text that starts each on a new line. A line that starts `%` is a comment."""
    return _Reader(text).rows()


def number(digits: str) -> Object:
    """A number, if it prints as it is written. `1e999999` stays text, and so stays short."""
    if len(digits) > notation.MAX_DIGITS or "e" in digits.lower():
        return digits
    return Decimal(digits) if "." in digits or digits == "-0" else int(digits)


def too_deep() -> LimitError:
    return LimitError(f"objects are nested more than {notation.MAX_DEPTH} levels deep")


class _Reader:
    """`fields` says that attributes here are usually silent, as it does in the writer.

    They are so in a row, which is a list in a list other than the outermost.
    """

    def __init__(self, text: str) -> None:
        self.text = "\n" + text.removeprefix("\ufeff").rstrip() + "\n"
        #: Text that cannot be read is a token that nothing expects.
        self.tokens: list[str] = [token or _END * 2 for token in re.findall(_TOKEN, self.text)]
        self.tokens.append(_END)
        self.at = 0
        #: The deepest level that the object being read reaches.
        self.deepest = 0

    def rows(self) -> list[Object]:
        rows = []
        try:
            while self.tokens[self.at] != _END:
                if self.tokens[self.at][0] not in "\r\n":
                    raise self.expected("the end of the line")
                self.at += 1
                if self.tokens[self.at] != _END:
                    rows.append(self.object(0, False, False))
        except RecursionError:
            raise too_deep() from None
        return rows

    def object(self, depth: int, fields: bool, usually_embed: bool, is_row: bool = False) -> Object:
        if depth > notation.MAX_DEPTH:
            raise too_deep()
        tokens, outer_deepest = self.tokens, self.deepest
        self.deepest = depth
        token = tokens[self.at]
        first = token[0]
        item: Object
        if first in "{[":
            item = self.list(depth, fields or is_row)
        elif first == "<" and not token.endswith("/url"):
            item = ""
        else:
            item = self.scalar(token)
            self.at += 1
        token = tokens[self.at]
        if token[0] == "<":
            item = self.links(item, usually_embed)
            token = tokens[self.at]
        if token[0] == "=" and token[-1] == ">":
            self.deepen()
            item = self.attribute(item, depth, fields)
        if outer_deepest > self.deepest:
            self.deepest = outer_deepest
        return item

    def scalar(self, token: str) -> Object:
        first = token[0]
        if first == '"':
            return _text(token)
        if first == "<":
            return Url(_target(token))
        if first in ",}]>\r\n" or (first == "=" and token[-1] == ">"):
            raise self.expected("an object")
        if token.startswith(_URL_STARTS):
            return Url(token)
        if token.endswith(notation.NUMBER_MARK) and re.fullmatch(notation.MARKED_NUMBER, token):
            return number(token.removesuffix(notation.NUMBER_MARK))
        return None if token == "null" else token

    def deepen(self) -> None:
        """What was just read turns out to be a name or a label, one level further down."""
        self.deepest += 1
        if self.deepest > notation.MAX_DEPTH:
            raise too_deep()

    def links(self, item: Object, usually_embed: bool) -> Object:
        """`alt<src><href>`: a link that is a label is usually an image's source."""
        while (token := self.tokens[self.at])[0] == "<" and not token.endswith("/url"):
            self.deepen()
            self.at += 1
            is_label = self.tokens[self.at][0] == "<"
            is_name = self.tokens[self.at][0] == "="
            is_embed = is_label or (usually_embed and not is_name and not isinstance(item, Link))
            if token[-1] != ">":
                is_embed = token.endswith("/embed")
            item = (Embed if is_embed else Link)(_unwrapped(item), _target(token))
        return item

    def attribute(self, name: Object, depth: int, fields: bool) -> Attribute:
        arrow = self.tokens[self.at]
        self.at += 2 if self.tokens[self.at + 1][0] in "\r\n" else 1
        silent = notation.is_silent(name, fields) if arrow == "=>" else arrow == "=.>"
        value = self.object(depth + 1, silent, notation.holds_embed(name))
        if arrow == "=>":
            joint = None if silent else notation.usual_joint(value)
        else:
            joint = _JOINTS[arrow] if arrow in _JOINTS else unescape(arrow[2:-2])
        return Attribute(_unwrapped(name), value, joint)

    def list(self, depth: int, fields: bool) -> List:
        tokens = self.tokens
        closer = "}" if tokens[self.at] == "{" else "]"
        self.at += 1
        members: list[Object] = []
        separated = True
        while (first := tokens[self.at][0]) != closer:
            if first in ",\r\n":
                self.at += 1
                separated = True
            elif separated and first not in "}]>":
                members.append(self.object(depth + 1, fields, False, depth > 0))
                if isinstance(last := members[-1], Attribute):
                    fields = notation.fields_after(last, fields)
                separated = False
            else:
                raise self.expected(f"`,` or `{closer}`")
        mark = tokens[self.at][1:]
        self.at += 1
        if closer == "]":
            return Tuple(members, _line(mark, members))
        return List(members, _line(mark, members) if mark else notation.usual_line(members))

    def expected(self, what: str) -> UsageError:
        found = next(islice(re.finditer(_TOKEN, self.text), self.at, None), None)
        if found is None or not self.text[found.start() :].strip():
            return UsageError(f"expected {what}, but the text ends")
        line = self.text.count("\n", 0, found.start() + 1 if found[0][0] != "\n" else found.start())
        shown = found[0].lstrip(" ")[:30].splitlines()[0]
        return UsageError(
            f"line {line}: expected {what}, found {quote(shown) if shown else 'none'}"
        )


def _text(quoted: str) -> str:
    end = quoted.rindex('"')
    text = unescape(quoted[1:end])
    return text if quoted[-1] == '"' else BY_MARK[quoted[end + 2 :]](text)


def _target(token: str) -> str:
    url = token[1 : token.rindex(">")]
    return unescape(url[1:-1]) if url.startswith('"') else url


def _unwrapped(name: Object) -> Object:
    """The braces around an attribute that is a name or a label only group it."""
    if type(name) is List and name.line is None and len(name.items) == 1:
        return name.items[0] if isinstance(name.items[0], Attribute) else name
    return name


def _line(mark: str, members: list[Object]) -> str | None:
    if mark in ("", "/blocks"):
        return None
    text = _text(mark[len("/text ") :])
    return text if mark.startswith("/text") else text.join(filter(None, map(text_of, members)))
