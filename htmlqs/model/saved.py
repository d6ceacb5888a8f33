"""Reading a saved result, in the written form or as JSON or JSON Lines."""

import re
from typing import Any

from htmlqs.errors import UsageError
from htmlqs.model.notation import JSON_MARKS, MAX_DEPTH, SURELY_JSON
from htmlqs.model.objects import BY_MARK, Attribute, Link, List, Object, Url
from htmlqs.model.reading import number, read_rows, too_deep


def read_saved(text: str) -> Object:
    """The object that a result was saved as. Several rows, or none, are a list."""
    text = text.removeprefix("\ufeff")
    try:
        return read_json(text)
    except UsageError:
        if re.match(SURELY_JSON, text):
            raise
    rows = _written_rows(text)
    return rows[0] if len(rows) == 1 else List(rows)


def read_json(text: str, lines: bool | None = None) -> Object:
    """The value of a JSON text, or a list of those of JSON Lines.

    `lines` says which of the two a single line is. Without it, that is judged by its form.
    """
    try:
        rows = _json_rows(text)
    except ValueError as error:
        raise UsageError(f"damaged JSON: {error}") from None
    if lines is False and not rows:
        raise UsageError("damaged JSON: it is empty")
    lines = _is_one_line_of_jsonl(text, rows) if lines is None else lines
    return rows[0] if len(rows) == 1 and not lines else List(rows)


def _is_one_line_of_jsonl(text: str, rows: list[Object]) -> bool:
    """One row is a list of rows too, so that a query does not depend on how many were saved.

    Our JSON takes several lines. An array of records on one line is JSON from elsewhere, and `{}`
    is the written form of no rows.
    """
    if not rows or not text.endswith("\n") or "\n" in text.strip() or text.strip() == "{}":
        return False
    members = rows[0].items if isinstance(rows[0], List) else ()
    records = all(isinstance(member, Attribute | List) for member in members)
    return not (records and re.match(r"\s*\[\s*[{\]]", text))


def _written_rows(text: str) -> list[Object]:
    try:
        return read_rows(text)
    except UsageError as error:
        raise UsageError(f"not a result saved as cm, json or jsonl: {error}") from None


def _json_rows(text: str) -> list[Object]:
    import json

    decoder = json.JSONDecoder(
        object_pairs_hook=tuple, parse_int=number, parse_float=number, parse_constant=str
    )
    gap = re.compile(r"[ \t]*+(?:[\r\n]\s*+|\Z)")
    text = _marks_as_objects(text)
    rows, at = [], len(text) - len(text.lstrip())
    while at < len(text):
        try:
            value, at = decoder.raw_decode(text, at)
            rows.append(_object(value, 0))
        except RecursionError:
            raise too_deep() from None
        if not (found := gap.match(text, at)):
            raise json.JSONDecodeError("Expecting the end of the line", text, at)
        at = found.end()
    return rows


def _marks_as_objects(text: str) -> str:
    """The decoder drops white space, so a marked text becomes `{"\\0mark": text}`."""
    if '"\t ' not in text:
        return text
    names = {space: kind.mark for kind, space in JSON_MARKS.items()}
    return re.sub(
        r'("(?>(?:[^"\\]++|\\.)*)")(\t {1,4}(?=[,\]}\r\n]))?',
        lambda found: f'{{"\\u0000{names[found[2]]}":{found[1]}}}' if found[2] else found[0],
        text,
    )


def _object(value: Any, depth: int) -> Object:
    """The object that a JSON value stands for. A JSON object comes as a tuple of pairs."""
    if depth > MAX_DEPTH:
        raise too_deep()
    if isinstance(value, str):
        is_url = value.startswith(("http://", "https://", "file://")) and len(value.split()) == 1
        return Url(value) if is_url else value
    if isinstance(value, list):
        return List([_object(member, depth + 1) for member in value])
    if isinstance(value, tuple):
        return _record(value, depth)
    scalar: Object = str(value).lower() if isinstance(value, bool) else value
    return scalar


def _record(pairs: tuple[tuple[str, Any], ...], depth: int) -> Object:
    if len(pairs) in (2, 3) and _is_link(named := dict(pairs)):
        label = _object(named["label"], depth + 2)
        if isinstance(label, Url):
            label = str(label)
        link = Link(label, named["url"])
        return Attribute(link, _object(named["value"], depth + 1)) if "value" in named else link
    if len(pairs) == 1:
        name, value = pairs[0]
        if name[:1] == "\0" and name[1:] in BY_MARK and isinstance(value, str):
            return BY_MARK[name[1:]](value)
        return Attribute(name, _object(value, depth + 1), None)
    return List([Attribute(name, _object(value, depth + 2), None) for name, value in pairs])


def _is_link(named: dict[str, Any]) -> bool:
    url = named.get("url")
    if not isinstance(url, str) or named.keys() - {"value"} != {"label", "url"}:
        return False
    return bool(re.match(r"[a-z][a-z0-9+.-]*:", url))
