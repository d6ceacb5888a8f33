"""The JSON in a page's scripts, as sites really write it. No script is run.

>>> [*assignments("var huts = [{name: 'Corrie'}]; start(huts)")]
[('huts', [{'name': 'Corrie'}])]
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from typing import Any

from htmlqs.readers.html.data.objects import without_entities

_DECODER = json.JSONDecoder(strict=False, parse_float=str, parse_int=str, parse_constant=str)
#: What stands around and between the values of a block: comments, CDATA marks and semicolons.
_WRAPPING = re.compile(
    r"(?:[\s;,\ufeff]|/\*.*?\*/|//[^\n{\[]*|<!--|-->|<?!?\[CDATA\[|\]\]>)*+", re.S
)
_STRING = r""""(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'"""
_ASSIGNED = re.compile(r"""=\s*+(?:(JSON\.parse\(\s*+)["']|[{\[](?!\s*[}\]]))""")
_NAME = re.compile(r"""(?:([\w$]+)|\[["']([^"']+)["']\])\s*\Z""")
#: The next bracket of a literal, or a sign that it is code and not data.
_NEXT_SIGN = re.compile(
    rf"""(?:[^"'{{}}\[\]();=`/]++|{_STRING}|//[^\n]*+|/\*.*?\*/)*+(.?)""", re.DOTALL
)
#: A script with more assignments than this that are no data is a program, and is left.
_MOST_FAILURES = 200


def json_values(text: str) -> list[Any]:
    """The values of a block that should be JSON. Raises `ValueError`."""
    if re.match(r"[^\"]*?[{\[]\s*&(quot|#34);", text):
        text = unescape(text)
    values, at = [], 0
    while (at := _after_wrapping(text, at)) < len(text):
        value, at = _literal(text, at)
        values.append(value)
    return values


def json_ld_things(text: str) -> list[Any]:
    """The things that a block of JSON-LD describes, taken out of any `@graph`."""
    things = []
    for value in json_values(text):
        try:
            value = without_entities(value) if "&" in text or "\\u0026" in text else value
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
        for thing in value if isinstance(value, list) else [value]:
            if isinstance(thing, dict):
                graph = thing.pop("@graph", [])
                things += [thing] if thing.keys() - {"@context"} else []
                things += graph if isinstance(graph, list) else [graph]
    return things


def assignments(script: str) -> Iterator[tuple[str, Any]]:
    """Each `name = {…}`, `name = […]` or `name = JSON.parse("…")` that holds data alone."""
    at = failures = 0
    while failures < _MOST_FAILURES and (found := _ASSIGNED.search(script, at)):
        at = found.end()
        named = _NAME.search(script[max(0, found.start() - 80) : found.start()])
        name = named and (named[1] or named[2])
        is_tight = script[found.start() - 1] != " " and not script.startswith(('"', '{"'), at)
        if not name or (len(name) < 3 and is_tight):
            continue  # A minifier's names are short, and it leaves out spaces and keys' quotes.
        try:
            value, at = _parsed(script, at - 1) if found[1] else _literal(script, at - 1)
        except ValueError:
            failures += 1
        else:
            yield name, value


def _after_wrapping(text: str, at: int) -> int:
    found = _WRAPPING.match(text, at)
    return found.end() if found else at


def _literal(text: str, start: int) -> tuple[Any, int]:
    """The JSON value or JavaScript literal that starts here, and where it ends."""
    try:
        return _DECODER.raw_decode(text, start)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except ValueError:
        if end := _end_of_literal(text, start):
            with suppress(ValueError, RecursionError):
                return _javascript(text[start:end]), end
        raise


def _parsed(script: str, start: int) -> tuple[Any, int]:
    """The value of the quoted text that `JSON.parse` is given."""
    if not (quoted := re.compile(_STRING, re.DOTALL).match(script, start)):
        raise ValueError("the text does not end")
    written = re.sub(r"\\(?:x|(.))", lambda m: m[0] if m[1] else r"\u00", quoted[0])
    return _literal(_javascript(f"[{written}]")[0], 0)[0], quoted.end()


def _javascript(literal: str) -> Any:
    import chompjs

    return chompjs.parse_js_object(
        literal, loader=_DECODER.decode, loader_args=(), loader_kwargs={}
    )


def _end_of_literal(text: str, start: int) -> int:
    """Where the brackets that open here close, or 0 if they hold code or do not close."""
    depth = 0
    for found in _NEXT_SIGN.finditer(text, start) if text[start] in "{[" else ():
        if found[1] not in ("{", "[", "}", "]"):
            break
        depth += 1 if found[1] in "{[" else -1
        if not depth:
            return found.end()
    return 0
