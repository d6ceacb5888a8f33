"""Operands as terms of the rule form."""

import re
from collections import Counter

from htmlqs.languages.wql.schema import ATTRIBUTES, Attribute, Type, default_attribute
from htmlqs.languages.wql.syntax import (
    Applied,
    Field,
    Query,
    Score,
    Summary,
    Terms,
    Variable,
    WqlError,
)
from htmlqs.rules.form import (
    AttrTerm,
    Bind,
    Call,
    Condition,
    Const,
    Member,
    Node,
    Optional,
    SetTerm,
    Term,
    TupleTerm,
    Var,
    walk,
)

ONE = Const(1)


def call(name: str, *args: Term) -> Call:
    return Call(name, args, args[0].span)


def record(fields: dict[str, Term]) -> SetTerm:
    """The term that matches a record by some of its fields."""
    return SetTerm(tuple(AttrTerm(Const(name), value) for name, value in fields.items()))


def attribute_of(field: Field) -> Attribute:
    kind = field.variable.kind
    return ATTRIBUTES[kind][field.attribute or default_attribute(kind)]


def type_of(value: Node) -> Type:
    if isinstance(value, Field):
        return attribute_of(value).type
    if isinstance(value, Summary):
        keeps_type = value.arg is not None and value.name in ("min", "max", "avg")
        return type_of(value.arg) if keeps_type and value.arg else "number"
    if isinstance(value, Applied) and value.name == "date":
        return "date"
    return "number" if isinstance(value, Score) else "any"


class Values:
    """Names the variables of the rules, and writes the terms that compute operands."""

    def __init__(self, query: Query, draft: "Values | None" = None) -> None:
        self._taken = Counter(node.name for node in walk(query) if isinstance(node, Var))
        self._names: dict[tuple[Variable, str], Var] = {}
        #: The fields of its record that have been asked of each variable.
        self.asked: dict[Variable, dict[str, Term]] = {}
        #: The operands that are computed already, by `key`.
        self.computed: dict[str, Term] = {}
        for variable, fields in draft.asked.items() if draft else ():
            for field in fields:
                self.var(variable, field)

    def new(self, hint: str) -> Var:
        """A variable with a name of its own."""
        name = stem = re.sub(r"\W+", "_", hint).strip("_") or "Value"
        while self._taken[name]:
            self._taken[stem] += 1
            name = f"{stem}_{self._taken[stem]}"
        self._taken[name] += 1
        return Var(name)

    def var(self, variable: Variable, field: str = "") -> Var:
        """A Doc's URL, a term, a detected object's record, or a field of an object's record."""
        if (variable, field) not in self._names:
            new = self.new(f"{variable.name}_{field}").but(span=variable.span)
            self._names[variable, field] = new
            if field:
                self.asked.setdefault(variable, {})[field] = new
        return self._names[variable, field]

    def identity(self, variable: Variable) -> list[Term]:
        """What tells an object from every other, however alike they are."""
        if variable.kind in ("Doc", "Term"):
            return [self.var(variable)]
        outer = variable.container
        if variable.kind == "Object":
            holder = self.identity(outer.variable) if isinstance(outer, Field) else []
            return [*holder, self.var(variable)]
        assert variable.doc
        return [self.var(variable.doc), self.var(variable, "Id")]

    @staticmethod
    def key(value: Node) -> str:
        """The same for two ways to write one operand."""
        if isinstance(value, Field) and not value.attribute:
            value = value.but(attribute=default_attribute(value.variable.kind))
        return repr(value)

    def term(self, value: Node, steps: list[Condition]) -> Term:
        """An operand's term. The conditions that it needs beside it are added to `steps`."""
        if (known := self.computed.get(self.key(value))) is not None:
            return known
        match value:
            case Field():
                return self._field(value, steps)
            case Terms(texts):
                return SetTerm(tuple(Const(text, value.span) for text in texts), value.span)
            case Applied(name, args):
                return Call(name, tuple(self.term(arg, steps) for arg in args), value.span)
            case Const() | Var():
                return value
            case Score(name):
                raise WqlError(f"{name} can stand in Select and Order by", value.span)
        assert isinstance(value, Summary)
        raise WqlError("an aggregate can stand in Select, Having and Order by", value.span)

    def _field(self, field: Field, steps: list[Condition]) -> Term:
        variable, attribute = field.variable, attribute_of(field)
        if not attribute.function:
            return self.var(variable, attribute.field)
        if not attribute.field:
            return Call(attribute.function, (self.var(variable),), field.span)
        value = self.new(f"{variable.name}_{attribute.field}")
        details = TupleTerm((call(attribute.function, self.var(variable, "URL")),))
        steps.append(Member(record({attribute.field: value}), details, field.span))
        return value

    def held(self, value: Node, hint: str, steps: list[Condition]) -> Var:
        """A variable for an operand, which is empty where the operand has no value."""
        needed: list[Condition] = []
        term = self.term(value, needed)
        if not isinstance(term, Var):
            needed.append(Bind(held := self.new(hint), term, term.span))
            term = held
        may_fail = isinstance(value, Applied) or any(isinstance(n, Member) for n in needed)
        steps += [Optional(tuple(needed))] if may_fail and needed else needed
        return term
