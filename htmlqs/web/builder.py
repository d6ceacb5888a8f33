"""The builder's form, and the WQL that its state stands for.

The state has a panel for the `main` page and for any link-`in` and link-`out` page. A panel has
`fields`, by key, each with a `test`, a `value`, `project` and an `aggregate`; and the two linked
panels have a `depth`. A panel's `has` says of a table, a form, an image or an anchor that the page
must have one (`yes`) or none (`no`) that meets the criteria.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from htmlqs.errors import UsageError
from htmlqs.languages.wql.scanner import RELAXATION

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
_SEARCH_PIECE = re.compile(rf"""{RELAXATION}|["“”„](?P<phrase>[^"“”]+)["“”]?|[()]|[^\s()"“”„]+""")
#: What a pattern cannot end with.
_INCOMPLETE = ("and", "or", "not", "(")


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
    Field("Doc", "Keyword", "Keywords", "words", 'words, "a phrase", or, not'),
    Field("Doc", "Type", "Type", "url", "such as text/html"),
    Field("Doc", "Length", "Length", "number", "bytes"),
    Field("Doc", "Last_modified_date", "Modified", "date"),
    Field("Doc", "Collected_date", "Collected", "date"),
    Field("Link", "TextualAnchor", "Text", "text", "such as next"),
    Field("Link", "URL", "URL", "url", "such as *.pdf"),
    Field("Link", "ImageAnchor", "Picture", "url", "such as *logo*"),
    Field("Table", "Contents", "Contents", "words", "words in it"),
    Field("Table", "Caption", "Caption", "text"),
    Field("Form", "Contents", "Contents", "words", "words in it"),
    Field("Form", "Caption", "Caption", "text"),
    Field("Image", "URL", "URL", "url", "such as *.png"),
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
        if name != "main":
            conditions += _linkage(name, panel.get("depth", 1))
        for kind, label in _GROUPS.items():
            variable = f"{kind[0]}{number}"
            tests, shown, summed = _group(kind, variable, _mapping(panel.get("fields")))
            has = _chosen(_mapping(panel.get("has")).get(kind) or "", ("", "yes", "no"))
            is_declared = kind == "Doc" or (kind == "Link" and name != "main")
            if not is_declared and (has or tests or shown or summed):
                tests.insert(0, f"D{number} contains {kind} {variable}")
                if has == "no" and (shown or summed):
                    raise UsageError(f"a page with no {label.lower()} has none to show or count")
                tests = [f"not ({' and '.join(tests)})"] if has == "no" else tests
            conditions += tests
            plain += shown
            aggregates += summed
    lines = [f"Select {', '.join(plain + aggregates) or 'D1.URL'}", "From WebDB"]
    if conditions:
        lines.append("Where " + "\n  and ".join(conditions))
    if plain and aggregates:
        lines += [f"Group by {', '.join(plain)}", f"Order by {len(plain) + 1} desc"]
    return "\n".join(lines)


def _group(
    kind: str, variable: str, settings: Mapping[str, Any]
) -> tuple[list[str], list[str], list[str]]:
    """The conditions, the columns and the aggregates that one group of a panel asks for."""
    tests, shown, summed = [], [], []
    for field in (each for each in _FIELDS if each.type == kind):
        setting, term = _mapping(settings.get(field.key)), f"{variable}.{field.attribute}"
        tests += _conditions(field, term, setting)
        if setting.get("project"):
            shown.append(term)
        if aggregate := setting.get("aggregate"):
            summed.append(f"{_chosen(aggregate, field.aggregates)}({term})")
    return tests, shown, summed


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
    pattern = _search(value) if test.endswith("mentions") else _quoted(value)
    condition = f"{term} {test.removeprefix('not ')} {pattern}"
    return [f"not ({condition})" if test.startswith("not ") else condition]


def _search(value: str) -> str:
    """The pattern for what one would type in a search box: every word, and phrases in quotes.

    >>> print(_search('night ferry or "terms and conditions"'))
    ("night" and "ferry" or "terms \\\\and conditions")
    """
    pieces: list[str] = []
    for found in _SEARCH_PIECE.finditer(value):
        word = found[0].lower()
        is_complete = bool(pieces) and pieces[-1] not in _INCOMPLETE
        if word == ")":
            pieces += [word] if is_complete and pieces.count("(") > pieces.count(")") else []
        elif word in ("and", "or"):
            pieces += [word] if is_complete else []
        else:
            phrase = found[0] if found["phrase"] is None else found["phrase"]
            literal = _quoted(re.sub(r"(?i)(?<![^\s(])(?=(and|or|not)\b)", r"\\", phrase))
            pieces += ["and"] * is_complete + [word if word in _INCOMPLETE else literal]
    while pieces and pieces[-1] in _INCOMPLETE:
        pieces.pop()
    if len(pieces) < 2:
        return pieces[0] if pieces else _quoted(value)
    unclosed = pieces.count("(") - pieces.count(")")
    return f"({' '.join(pieces)})" + ")" * unclosed


def _quoted(value: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", value) + '"'


def _chosen(choice: object, choices: tuple[str, ...]) -> str:
    if choice not in choices:
        raise UsageError(f"{choice!r} is not one of {', '.join(choices)}")
    return str(choice)


def _mapping(value: object) -> Mapping[str, Any]:
    if value is not None and not isinstance(value, Mapping):
        raise UsageError("the builder's state is made of objects")
    return value or {}
