"""Examples as people give them: `Name=value` words, JSON Lines, JSON, CSV, or rows in Python."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, TypeAlias

from htmlqs.assist.learn.lesson import MANY_EXAMPLES, Value
from htmlqs.errors import UsageError
from htmlqs.readers.csv import split_table

#: A row's page as it was written, or "" if it names none, and its values.
Given: TypeAlias = tuple[str, dict[str, Value]]

_PAIR = re.compile(r"([^\W\d][\w ()-]*)=(.*)", re.DOTALL)
_QUOTED = re.compile(r"[“‘„](.*)[”’“]", re.DOTALL)


def is_pair(word: str) -> bool:
    return _PAIR.fullmatch(word) is not None


def rows_of_pairs(pairs: Sequence[str]) -> list[dict[str, Any]]:
    """Rows from `Name=value` words. A name that comes round again starts the next row.

    A name twice in a row, among other names, gives the items of a list.

    >>> rows_of_pairs(["Port=Dover", "Ship=Tern", "Ship=Skua", "Port=Poole"])
    [{'Port': 'Dover', 'Ship': ['Tern', 'Skua']}, {'Port': 'Poole'}]
    """
    named = [(name.strip(), value) for name, _, value in (each.partition("=") for each in pairs)]
    has_others = len({name for name, _ in named if name.casefold() != "page"}) > 1
    rows: list[dict[str, Any]] = [{}]
    last = None
    for name, value in named:
        value = quoted[1] if (quoted := _QUOTED.fullmatch(value)) else value
        if name == last and has_others:
            before = rows[-1][name]
            rows[-1][name] = [*(before if isinstance(before, list) else [before]), value]
        elif name in rows[-1]:
            rows.append({name: value})
        else:
            rows[-1][name] = value
        last = name
    return rows


def rows_of_file(text: str, name: str) -> list[Any]:
    """The rows of a file of examples. It may be JSON, JSON Lines or CSV."""
    if text.lstrip().startswith("<"):
        raise UsageError(
            f"{name} is a page, and no example was given; add some, such as Title='Red Kettle'"
        )
    if text.lstrip().startswith(("{", "[")) or name.lower().endswith((".json", ".jsonl")):
        return _json_rows(text, name)
    try:
        _, headings, rows = split_table(text)
    except ValueError as error:
        raise UsageError(f"{name}: {error}") from None
    named = [heading.strip() for heading in headings if heading.strip()]
    if twice := next((each for each in named if named.count(each) > 1), None):
        raise UsageError(f"{name} has two columns called {twice}")
    # In a few examples an empty cell may only be unfilled. In a saved result, the field is empty.
    is_result = len(rows) >= MANY_EXAMPLES
    return [
        {
            heading: cell
            for heading, cell in zip(headings, row, strict=True)
            if heading and (cell or is_result)
        }
        for row in rows
    ]


def _json_rows(text: str, name: str) -> list[Any]:
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, strict=False)
    gap = re.compile(r"[\s,\ufeff]*")
    rows: list[Any] = []
    at = 0
    while (skipped := gap.match(text, at)) and skipped.end() < len(text):
        try:
            found, at = decoder.raw_decode(text, skipped.end())
        except json.JSONDecodeError as error:
            hint = '; JSON needs straight quotes (")' * (text[error.pos : error.pos + 1] in "“”'")
            raise UsageError(f"{name}:{error.lineno}:{error.colno}: {error.msg}{hint}") from None
        except RecursionError:
            raise UsageError(f"{name} is nested too deeply to be examples") from None
        rows += found if isinstance(found, list) else [found]
    return rows


def given_rows(rows: Iterable[Any]) -> list[Given]:
    """Each row's page and values. A column's name is as first written, whatever its case later."""
    spellings: dict[str, str] = {}
    given = []
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            raise UsageError(f'example {number} is not an object such as {{"Title": "Red Kettle"}}')
        page, values = "", {}
        for written, value in row.items():
            name = str(written).strip()
            if name.casefold() == "page":
                page = str(value or "").strip()
            else:
                values[spellings.setdefault(name.casefold(), name)] = _value(value, name, number)
        if any(values.values()):
            given.append((page, values))
    if not given:
        raise UsageError("there is no example; give at least one value, such as Title='Red Kettle'")
    return given


def _value(value: Any, name: str, number: int) -> Value:
    def text(item: Any) -> str:
        if isinstance(item, Mapping) and "label" in item:  # A link, as results have it.
            return text(item["label"])
        if isinstance(item, bool) or not isinstance(item, str | int | float | Decimal | None):
            raise UsageError(
                f"{name} of example {number} must be a text as the page has it, or a list of texts"
            )
        return "" if item is None or item != item else str(item).strip()  # NaN is unlike itself.

    if isinstance(value, list | tuple):
        return list(filter(None, map(text, value)))
    return text(value) or None
