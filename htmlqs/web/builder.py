"""The builder's form, and the WQL that its state stands for.

The state has a panel for the `main` page and for any link-`in` and link-`out` page. A panel has
`fields`, by key, each with a `test`, a `value`, `project` and an `aggregate`; and the two linked
panels have a `depth`.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from htmlqs.errors import UsageError

DEEPEST = 9
#: The number in the names of each panel's variables.
_PANELS = {"main": 1, "in": 2, "out": 3}
_TESTS = {
    "url": ("like", "mentions", "not like", "not mentions"),
    "text": ("mentions", "like", "not mentions", "not like"),
    "words": ("mentions", "not mentions"),
    "number": (">=", "<=", "=", ">", "<"),
    "date": ("after", "before", "="),
}
_OF_NUMBERS = ("count", "sum", "avg", "stddev", "variance", "max", "min")
_AGGREGATES = {"number": _OF_NUMBERS, "date": ("count", "avg", "stddev", "variance", "max", "min")}


class Field(NamedTuple):
    type: str
    attribute: str
    label: str
    kind: str
    example: str = ""

    @property
    def key(self) -> str:
        return f"{self.type}.{self.attribute}"

    @property
    def aggregates(self) -> tuple[str, ...]:
        return _AGGREGATES.get(self.kind, ("count",))


_GROUPS = {"Doc": "Document", "Link": "Anchor", "Table": "Table", "Form": "Form", "Image": "Image"}
_FIELDS = (
    Field("Doc", "URL", "URL", "url", "such as */news/*"),
    Field("Doc", "Title", "Title", "text", "such as price or fare"),
    Field("Doc", "Keyword", "Keywords", "words", "words, with and, or, not"),
    Field("Doc", "Type", "Type", "url", "such as text/html"),
    Field("Doc", "Length", "Length", "number", "bytes"),
    Field("Doc", "Last_modified_date", "Modified", "date"),
    Field("Doc", "Collected_date", "Collected", "date"),
    Field("Link", "TextualAnchor", "Text", "text", "such as next"),
    Field("Link", "URL", "URL", "url", "such as *.pdf"),
    Field("Link", "ImageAnchor", "Picture", "url", "such as *logo*"),
    Field("Table", "Contents", "Contents", "words", "* for any table"),
    Field("Table", "Caption", "Caption", "text"),
    Field("Form", "Contents", "Contents", "words", "* for any form"),
    Field("Form", "Caption", "Caption", "text"),
    Field("Image", "URL", "URL", "url", "* for any image"),
    Field("Image", "Caption", "Caption", "text"),
    Field("Image", "Format", "Format", "url", "such as gif or png"),
    Field("Image", "Size", "Size", "number", "bytes"),
    Field("Image", "Width", "Width", "number", "pixels"),
    Field("Image", "Height", "Height", "number", "pixels"),
)


def form() -> dict[str, Any]:
    """What the page draws: the groups of fields that every panel has."""

    def described(field: Field) -> dict[str, Any]:
        choices = {"key": field.key, "tests": _TESTS[field.kind], "aggregates": field.aggregates}
        return field._asdict() | choices

    groups = [
        {"type": name, "label": label, "fields": [described(f) for f in _FIELDS if f.type == name]}
        for name, label in _GROUPS.items()
    ]
    return {"groups": groups, "deepest": DEEPEST}


def wql_of(state: Mapping[str, Any]) -> str:
    """The query that a state of the form stands for."""
    plain: list[str] = []
    aggregates: list[str] = []
    conditions: list[str] = []
    for name, number in _PANELS.items():
        panel = _mapping(state.get(name))
        if name != "main" and not panel:
            continue
        declared = {"Doc"}
        if name != "main":
            declared.add("Link")
            conditions += _linkage(name, panel.get("depth", 1))
        for field in _FIELDS:
            setting = _mapping(_mapping(panel.get("fields")).get(field.key))
            variable = f"{field.type[0]}{number}"
            term = f"{variable}.{field.attribute}"
            tests = _conditions(field, term, setting)
            projected, aggregate = setting.get("project"), setting.get("aggregate")
            if (tests or projected or aggregate) and field.type not in declared:
                declared.add(field.type)
                conditions.append(f"D{number} contains {field.type} {variable}")
            conditions += tests
            plain += [term] if projected else []
            aggregates += [f"{_chosen(aggregate, field.aggregates)}({term})"] if aggregate else []
    lines = [f"Select {', '.join(plain + aggregates) or 'D1.URL'}", "From WebDB"]
    if conditions:
        lines.append("Where " + "\n  and ".join(conditions))
    if plain and aggregates:
        lines += [f"Group by {', '.join(plain)}", f"Order by {len(plain) + 1} desc"]
    return "\n".join(lines)


def _linkage(panel: str, depth: object) -> list[str]:
    if type(depth) is not int or not 1 <= depth <= DEEPEST:
        raise UsageError(f"a depth is a whole number from 1 to {DEEPEST}")
    number = _PANELS[panel]
    start, end = (number, 1) if panel == "in" else (1, number)
    within = f" Depth {depth}" if depth > 1 else ""
    return [f"D{start} contains Link L{number}", f"L{number}.URL = D{end}.URL{within}"]


def _conditions(field: Field, term: str, setting: Mapping[str, Any]) -> list[str]:
    value = " ".join(str(setting.get("value") or "").split())
    if not value:
        return []
    test = _chosen(setting.get("test") or _TESTS[field.kind][0], _TESTS[field.kind])
    if field.kind == "number":
        if not re.fullmatch(r"\d+(\.\d+)?", value, re.ASCII):
            raise UsageError(f"{field.label} takes a number, not {value!r}")
        return [f"{term} {test} {value}"]
    quoted = re.sub(r'["\\]', r"\\\g<0>", value)
    condition = f'{term} {test.removeprefix("not ")} "{quoted}"'
    return [f"not ({condition})" if test.startswith("not ") else condition]


def _chosen(choice: object, choices: tuple[str, ...]) -> str:
    if choice not in choices:
        raise UsageError(f"{choice!r} is not one of {', '.join(choices)}")
    return str(choice)


def _mapping(value: object) -> Mapping[str, Any]:
    if value is not None and not isinstance(value, Mapping):
        raise UsageError("the builder's state is made of objects")
    return value or {}
