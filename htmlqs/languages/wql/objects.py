"""Where the values of variables come from: Docs from the sources, and objects from their pages."""

from collections.abc import Sequence

from htmlqs.languages.wql.conditions import picture
from htmlqs.languages.wql.schema import LISTED_BY
from htmlqs.languages.wql.syntax import (
    And,
    Containment,
    Field,
    Or,
    Phrase,
    Relaxed,
    Terms,
    Test,
    Variable,
)
from htmlqs.languages.wql.texts import is_anything, sought, subject_of, words_of
from htmlqs.languages.wql.values import ONE, Values, call, record, type_of
from htmlqs.rules.form import (
    Anything,
    Bind,
    Call,
    Compare,
    Condition,
    Const,
    Deep,
    LinkTerm,
    Match,
    Member,
    Node,
    Optional,
    SetTerm,
    Term,
    Whole,
)

_PLACES = {"Row": ("Row",), "Column": ("Column",), "Cell": ("Row", "Column")}


def each_doc(doc: Variable, conditions: Sequence[Node], values: Values) -> Condition:
    """`doc` is each page; or if the conditions need some words, each that has them."""
    pages: Term = call("pages", Const("", doc.span))
    for test in conditions:
        if isinstance(test, Test) and (words := _needed_words(test)):
            pages = call("search", words)
            break
    return Member(values.var(doc), pages, doc.span)


def _needed_words(test: Test) -> Term | None:
    if type_of(subject_of(test)) != "words":
        return None
    if test.operator == "mentions" or (test.operator in "⊃⊇" and isinstance(test.right, Terms)):
        return _one_of(test.right)
    return None


def _one_of(pattern: Node) -> Term | None:
    """Phrases of which a page must have one to fit a pattern."""
    if isinstance(pattern, Phrase | Relaxed):
        return None if is_anything(pattern) else words_of(pattern)
    if isinstance(pattern, And | Terms):
        parts = pattern.parts if isinstance(pattern, And) else tuple(sought(pattern))
        return next(filter(None, map(_one_of, parts)), None)
    if not isinstance(pattern, Or):
        return None
    options = [option for part in pattern.parts if (option := _one_of(part))]
    return SetTerm(tuple(options), pattern.span) if len(options) == len(pattern.parts) else None


def contained(containment: Containment, again: bool, values: Values) -> list[Condition]:
    """The conditions that bind the fields of an object that have been asked for.

    With `again`, it is bound elsewhere, and this only tests that it is in this container too.
    """
    variable, outer, span = containment.inner.variable, containment.outer, containment.span
    if variable.kind == "Object":
        objects = Call("objects", (picture(outer, values),), span)
        fields = {} if again else values.asked.get(variable, {})
        return [Member(Whole(values.var(variable), record(fields)), objects, span)]
    assert isinstance(outer, Field)
    if again or variable.picked:
        values.var(variable, "Id")
    if again and not containment.place:
        if outer.variable.kind == "Doc":
            return []
        held = Call("holds", (*values.identity(outer.variable), values.var(variable, "Id")), span)
        return [Compare("==", held, ONE, span)]
    asked = values.asked.get(variable, {})
    if variable.kind == "Link" and outer.variable.kind == "Doc" and {"URL", "Label"} >= set(asked):
        return _from_model(variable, asked, values)
    fields = {"Id": asked["Id"]} if again else dict(asked)
    numbers = map(Const, containment.place)
    place: dict[str, Term] = dict(zip(_PLACES.get(variable.kind, ()), numbers, strict=False))
    if place and outer.variable.kind in ("Table", "Row", "Column"):
        listed = _piece(outer.variable, place, values)
    else:
        listed = Call(LISTED_BY[variable.kind], tuple(values.identity(outer.variable)))
    steps: list[Condition] = [Member(record(place | fields), listed.but(span=span), span)]
    for number, cell in () if again else variable.picked.items():
        place = {"Column" if variable.kind == "Row" else "Row": Const(number)}
        found = _piece(variable, place, values).but(span=cell.span)
        wanted = record(place | values.asked.get(cell, {}))
        steps.append(Optional((Member(wanted, found, cell.span),), cell.span))
    return steps


def _piece(outer: Variable, place: dict[str, Term], values: Values) -> Call:
    """What is picked by number is the table's own, and not of a table nested inside."""
    row, column = (place.get(name, Const(0)) for name in _PLACES["Cell"])
    return call("piece", *values.identity(outer), row, column)


def _from_model(link: Variable, asked: dict[str, Term], values: Values) -> list[Condition]:
    """A page's stored facts have its links, which is quickest where they need not be told apart."""
    assert link.doc
    label = values.new("Label") if "Label" in asked else Anything()
    term = SetTerm((Deep(LinkTerm(label, asked.get("URL", Anything()))),))
    steps: list[Condition] = [Match(values.var(link.doc), term, link.span)]
    if "Label" in asked:
        steps.append(Bind(values.var(link, "Label"), call("text", label), link.span))
    return steps
