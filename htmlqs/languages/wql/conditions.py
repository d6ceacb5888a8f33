"""Each simple condition, as conditions of the rule form."""

import re

from htmlqs.languages.wql import texts
from htmlqs.languages.wql.declare import MEANINGS, is_picture
from htmlqs.languages.wql.syntax import Field, Placed, Terms, Test, WqlError
from htmlqs.languages.wql.values import ONE, Values, call, type_of
from htmlqs.rules.form import (
    Bind,
    Call,
    Compare,
    Condition,
    Const,
    Either,
    Holds,
    Node,
    Not,
    Term,
    Var,
)

_TURNED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "⊂": "⊃", "⊆": "⊇", "⊃": "⊂", "⊇": "⊆"}
#: How a query may spell a date. The function `moment` reads it.
_DATE = r"(?i)now|today|\d{4}-\d\d?-\d\d?(?:[T ].+)?|(?:0?[1-9]|1[0-2])/\d\d?/\d{4}"
#: A longer span is cut to this, so that its ends stay within the years 0 to 9999.
_MOST_DAYS = 600_000
_IN_TIME = {"before": "<", "after": ">", "within": "="}


def conditions_of(test: Test | Placed, values: Values) -> list[Condition]:
    """Any condition but a containment, or a join over links."""
    if isinstance(test, Placed):
        one, other = (_meaning(side, values, []) for side in (test.one, test.other))
        return [Compare("==", call("placed", one, Const(test.relation), other), ONE, test.span)]
    if test.operator == "mentions":
        return texts.mentions(test, values)
    if test.operator == "like":
        return texts.like(test, values)
    steps: list[Condition] = []
    if test.operator == "i_like":
        one, other = (picture(side, values) for side in (test.left, test.right))
        return [Compare("==", call("looks_like", one, other), ONE, test.span)]
    if test.operator in MEANINGS:
        return _semantic(test, values, steps) + steps
    return _comparison(test, values, steps) + steps


def picture(value: Node, values: Values) -> Term:
    """The address of an image, or of the part of one that an object is."""
    if isinstance(value, Field) and value.variable.kind == "Object" and not value.attribute:
        value = value.but(attribute="image")
    is_address = isinstance(value, Field) and value.attribute == "URL"
    is_written = isinstance(value, Var) or (isinstance(value, Const) and type(value.value) is str)
    if not (is_picture(value) or is_address or is_written):
        message = "expected an Image, a link's ImageAnchor, or a picture's address in quotes"
        raise WqlError(message, value.span)  # type: ignore[attr-defined]
    return values.term(value, [])


def _is_a(value: Node, kind: str) -> bool:
    return isinstance(value, Field) and value.variable.kind == kind


def _meaning(value: Node, values: Values, steps: list[Condition]) -> Term:
    """An object's whole record, which says in what sense its label is meant; else a word."""
    if isinstance(value, Field) and _is_a(value, "Object") and value.attribute != "score":
        return values.var(value.variable)
    return values.term(value, steps)


def _semantic(test: Test, values: Values, steps: list[Condition]) -> list[Condition]:
    one, other = test.left, test.right
    if test.operator == "is":
        if _is_a(other, "Term"):
            one, other = other, one  # type: ignore[assignment]
        left, right = values.term(one, steps), values.term(other, steps)
        if isinstance(left, Var) and _is_a(one, "Term") and not _is_a(other, "Term"):
            return [Bind(left, right, test.span)]
        return [Compare("==", left, right, test.span)]
    if test.operator == "s_like" and not _is_a(one, "Object"):
        one, other = other, one  # type: ignore[assignment]
    tested = call(test.operator, _meaning(one, values, steps), values.term(other, steps))
    return [Compare("==", tested, ONE, test.span)]


def _comparison(test: Test, values: Values, steps: list[Condition]) -> list[Condition]:
    one: Node = test.left
    other, operator = test.right, _IN_TIME.get(test.operator, test.operator)
    if isinstance(one, Const | Terms) and not isinstance(other, Const | Terms):
        one, other, operator = other, one, _TURNED.get(operator, operator)
    types = {type_of(one), type_of(other)}
    if test.operator in _IN_TIME or "date" in types:
        return _dates(test, one, operator, other, values, steps)
    if operator in "⊂⊆⊃⊇" or "words" in types or isinstance(other, Terms):
        return _sets(test, one, operator, other, values, steps)
    if operator in ("=", "!=") and (equal := _equal(one, other, values, steps)):
        return equal if operator == "=" else [Not(tuple(equal), test.span)]
    if type_of(one) == "number" and isinstance(other, Const) and isinstance(other.value, str):
        if not re.fullmatch(r"\s*-?\d[\d,]*(\.\d+)?\s*", other.value):
            raise WqlError("expected a number, with no unit", other.span)
        right: Term = call("number", other)
    else:
        right = values.term(other, steps)
    symbol = "==" if operator == "=" else operator
    return [Compare(symbol, values.term(one, steps), right, test.span)]


def is_identity(one: Node, other: Node) -> bool:
    """True if `=` asks whether two objects of a kind are one, however alike they are."""
    if not (isinstance(one, Field) and isinstance(other, Field)):
        return False
    kind = one.variable.kind
    is_bare = not (one.attribute or other.attribute)
    return is_bare and kind == other.variable.kind and kind not in ("Doc", "Term")


def _equal(one: Node, other: Node, values: Values, steps: list[Condition]) -> list[Condition]:
    """Equality of the kinds that are not plain `==`; else nothing."""
    if isinstance(one, Field) and isinstance(other, Field):
        if not is_identity(one, other):
            return []
        mine, theirs = values.identity(one.variable), values.identity(other.variable)
        pairs = zip(mine[::-1], theirs[::-1], strict=False)
        return [Compare("===", a, b, one.span) for a, b in pairs]
    if not (isinstance(other, Const) and isinstance(other.value, str)):
        return []
    text = other.value.strip()
    if type_of(one) in ("url", "image"):
        return [texts.url_is(values.term(one, steps), text)]
    if type_of(one) == "media" and "/" not in text:
        word = "x?html" if text.lower() == "html" else re.escape(text)
        return [texts.matches(values.term(one, steps), rf"(?i)(?:.*\W)?{word}(?:\W.*)?")]
    if isinstance(one, Field) and one.attribute == "Format" and text.lower() in ("jpg", "jpeg"):
        return [texts.matches(values.term(one, steps), "(?i)jpe?g")]
    return []


def _dates(
    test: Test, one: Node, operator: str, other: Node, values: Values, steps: list[Condition]
) -> list[Condition]:
    for side in (one, other):
        if type_of(side) not in ("date", "text", "any") or isinstance(side, Terms):
            raise WqlError("expected a date", side.span)  # type: ignore[attr-defined]
    if operator in "⊂⊆⊃⊇":
        raise WqlError("dates are compared by `before`, `after`, `=` and `within`", test.span)

    def date(side: Node) -> Term:
        term = values.term(side, steps)
        if type_of(side) == "date":
            return term
        if isinstance(side, Const) and not re.fullmatch(_DATE, text := str(side.value).strip()):
            raise WqlError(f"{text!r} is no date; write YYYY-MM-DD or MM/DD/YYYY", side.span)
        return call("moment" if isinstance(side, Const) else "date", term)

    left, right = date(one), date(other)
    if not test.amount:
        return [Compare("==" if operator == "=" else operator, left, right, test.span)]
    days = test.amount
    if isinstance(days, Const) and float(str(days.value)) > _MOST_DAYS:
        days = Const(_MOST_DAYS, days.span)
    return [
        Compare(">=", left, call("-", right, days), test.span),
        Compare("<=", left, call("+", right, days), test.span),
    ]


def _sets(
    test: Test, one: Node, operator: str, other: Node, values: Values, steps: list[Condition]
) -> list[Condition]:
    if operator not in ("=", "!=", *"⊂⊆⊃⊇"):
        raise WqlError("sets are compared by `subset`, `superset` and `=`", test.span)

    def members(side: Node) -> Term:
        term = values.term(side, steps)
        return call("split", term) if type_of(side) == "text" else term

    def within(part: Node, whole: Node) -> tuple[Condition, ...]:
        if isinstance(part, Terms) and part.texts and type_of(whole) == "words":
            # The index answers this without a list of every word of every page.
            return tuple(texts.mentions(Test(whole, "mentions", part, None, test.span), values))  # type: ignore[arg-type]
        return (Holds(Call("subset", (members(part), members(whole)), test.span), test.span),)

    if operator in "⊃⊇":
        one, other, operator = other, one, _TURNED[operator]
    if operator == "!=":
        return [Either(((Not(within(one, other)),), (Not(within(other, one)),)), test.span)]
    if operator == "=":
        return [*within(one, other), *within(other, one)]
    return [*within(one, other), *([Not(within(other, one))] if operator == "⊂" else [])]
