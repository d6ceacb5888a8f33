"""Check a WQL query, and work out what each of its variables stands for.

In `D contains Link L`, `L` is a link of the Doc `D`. Each attribute also gets one spelling.
"""

from collections import Counter
from itertools import count

from htmlqs.errors import Mistake, Span, suggestion
from htmlqs.languages.wql.schema import (
    ATTRIBUTES,
    HOLDS,
    LISTED_BY,
    SYNONYMS,
    TYPE_WORDS,
    with_article,
)
from htmlqs.languages.wql.syntax import (
    And,
    Containment,
    Field,
    Negation,
    Operand,
    Or,
    Path,
    Placed,
    Query,
    Test,
    Variable,
    WqlError,
    conjuncts,
    fields_in,
    variables_in,
)
from htmlqs.rules.form import Const, Node, Var, rewrite, walk

MEANINGS = ("is", "is_a", "s_like")
_MOST_NODES = 2000


def declare(query: Query) -> Query:
    """The query with a `Field` for each `Path`, and every containment that it implies."""
    if sum(1 for _ in walk(query)) > _MOST_NODES:
        raise WqlError(f"the query has more than {_MOST_NODES:,} parts", Span(0, 1))
    _infer_kinds(query)
    declarer = _Declarer()
    query = rewrite(query, declarer.resolve)
    if declarer.mistakes:
        first, *more = dict.fromkeys(declarer.mistakes)
        raise WqlError(first.message, first.span, more)
    query = declarer.contained(query)
    bound = _check_scopes(query.where, set())
    _check_bound(query.but(where=And(())), bound)
    return query


def is_picture(value: Node) -> bool:
    """True for an Image, a link's ImageAnchor and an object's image."""
    if not isinstance(value, Field):
        return False
    kind, attribute = value.variable.kind, value.attribute
    return ATTRIBUTES[kind][attribute].type == "image" if attribute else kind == "Image"


def _infer_kinds(query: Query) -> None:
    """An undeclared variable is a Doc, unless it stands where only a picture's part can."""

    def assume(value: Node, kind: str) -> None:
        if isinstance(value, Path) and not value.variable.kind:
            named = [str(step).lower() for step, _ in value.steps]
            if not named or (kind == "Object" and named[0] in ATTRIBUTES[kind]):
                value.variable.kind = kind

    def kind_of(value: Node) -> str:
        if not isinstance(value, Path):
            return ""
        last = str(value.steps[-1][0]).lower() if value.steps else ""
        return "Image" if last in ("imageanchor", "image") else value.variable.kind

    nodes = list(walk(query))
    for node in nodes:
        if isinstance(node, Placed):
            assume(node.one, "Object")
            assume(node.other, "Object")
            assume(node.image, "Image")
        elif isinstance(node, Path) and node.steps and str(node.steps[0][0]).lower() == "semantics":
            assume(node, "Object")
    for node in nodes:
        if isinstance(node, Containment) and (
            kind_of(node.outer) == "Image" or isinstance(node.outer, Const | Var)
        ):
            assume(node.inner, "Object")
    tests = [node for node in nodes if isinstance(node, Test)]
    sides = [(t.operator, a, b) for t in tests for a, b in ((t.left, t.right), (t.right, t.left))]
    for operator, one, other in sides:
        if operator == "is" and kind_of(other) in ("Object", "Image"):
            assume(one, "Term")
    for operator, one, _ in sides:
        if operator in (*MEANINGS, "i_like"):
            assume(one, "Image" if operator == "i_like" else "Object")
    for node in nodes:
        if isinstance(node, Containment) and kind_of(node.inner) == "Object":
            assume(node.outer, "Image")
    paths = [node for node in nodes if isinstance(node, Path)]
    _refuse_stray_words(query, tests, paths)
    for path in paths:
        path.variable.kind = path.variable.kind or "Doc"


def _refuse_stray_words(query: Query, tests: list[Test], paths: list[Path]) -> None:
    """An undeclared word that stands once, as a value, is a slip and not one more Doc."""
    uses = Counter(path.variable for path in paths)
    stray = {p for p in paths if not (p.steps or p.variable.kind) and uses[p.variable] == 1}
    for node in walk(tuple(test.right for test in tests)):
        if isinstance(node, Path) and node in stray:
            raise WqlError(f'write a text in quotes: "{node.variable.name}"', node.span)
    for node in (*query.groups, *(key.value for key in query.keys)):
        if isinstance(node, Path) and node in stray:
            name = node.variable.name
            hint = suggestion(name, [*(each.title for each in query.columns), "relevance"])
            raise WqlError(f"there is no column called {name}{hint}", node.span)


class _Declarer:
    def __init__(self) -> None:
        self.mistakes: list[Mistake] = []
        #: The variables that paths such as `D.Link` stand for.
        self._stepped: dict[tuple[Variable, str], Variable] = {}
        self._numbers = count(1)
        self._said: list[Containment] = []

    def resolve(self, node: Node) -> Node:
        if not isinstance(node, Path):
            return node
        field = Field(node.variable, "", node.span)
        try:
            for step, span in node.steps:
                field = self._step(field, step, span)
        except WqlError as error:
            self.mistakes += error.mistakes
        return field

    def _step(self, field: Field, step: str | int, span: Span) -> Field:
        variable, kind = field.variable, field.variable.kind
        if field.attribute:
            raise WqlError(f"{field.attribute} has no parts", span)
        if isinstance(step, int):
            if kind not in ("Row", "Column"):
                raise WqlError("only a Row or a Column has cells to pick by number", span)
            cell = Variable(f"{variable.name}[{step}]", field.span, "Cell")
            cell.container = field
            return field.but(variable=variable.picked.setdefault(step, cell))
        word = step.lower()
        for name in ATTRIBUTES[kind]:
            if name.lower() == word or name in SYNONYMS.get(word, ()):
                return field.but(attribute=name)
        inner = TYPE_WORDS.get(word.removeprefix("contained"), "")
        if inner in HOLDS.get(kind, ()):
            held = Variable(f"{variable.name}.{inner}", field.span, inner)
            held.container = field
            return field.but(variable=self._stepped.setdefault((variable, inner), held))
        hint = suggestion(step, ATTRIBUTES[kind])
        owner = next((k for k, names in ATTRIBUTES.items() if word in map(str.lower, names)), "")
        if kind == "Doc" and owner in LISTED_BY:
            hint = f"; declare it, as in `D contains {owner} {variable.name}`"
        hint = hint or f"; it has {', '.join(ATTRIBUTES[kind])}"
        message = f"{variable.name} is {with_article(kind)}, which has no attribute {step}{hint}"
        raise WqlError(message, span)

    def contained(self, query: Query) -> Query:
        self._said = [node for node in walk(query.where) if isinstance(node, Containment)]
        shown = variables_in(query.but(where=And(())))
        stepped = [each for each in self._stepped.values() if each in shown]
        where = self._expanded(And((*self._steps_to(stepped, []), query.where)), stepped)
        containments = [node for node in walk(where) if isinstance(node, Containment)]
        for each in containments:
            _check_containment(each)
            each.inner.variable.container = each.inner.variable.container or each.outer
        implied: list[Node] = []
        query = query.but(where=where)
        todo = variables_in(query)
        for variable in todo:
            if variable.container is None and variable.kind not in ("Doc", "Term"):
                outer = self._new("Image" if variable.kind == "Object" else "Doc", variable.span)
                variable.container = outer
                implied.append(Containment(outer, Field(variable, "", outer.span), (), outer.span))
            todo += [each for each in variables_in(variable.container) if each not in todo]
        for variable in todo:
            variable.doc = _doc_of(variable)
        for each in containments:
            inner = each.inner.variable
            if isinstance(each.outer, Field) and each.outer.variable.doc is not inner.doc:
                message = f"{inner.name} is in another Doc already; give this one its own name"
                raise WqlError(message, each.inner.span)
        return query.but(where=And((*implied, *conjuncts(where))))

    def _new(self, kind: str, span: Span) -> Field:
        return Field(Variable(f"{kind}#{next(self._numbers)}", span, kind), "", span)

    def _steps_to(self, used: list[Variable], known: list[Variable]) -> list[Node]:
        """The containments that paths stand for, less those of variables already known."""
        found: dict[Variable, Node] = {}
        for variable in used:
            while variable in self._stepped.values() and variable not in known:
                outer = variable.container
                assert isinstance(outer, Field)
                found[variable] = Containment(outer, outer.but(variable=variable), (), outer.span)
                variable = outer.variable
        return list(found.values())

    def _expanded(self, node: Node, known: list[Variable]) -> Node:
        """A condition, with a variable for each thing that it speaks of without a name."""
        if isinstance(node, And | Or):
            return node.but(parts=tuple(self._expanded(part, known) for part in node.parts))
        if isinstance(node, Negation):
            return node.but(part=self._expanded(node.part, known))
        assert isinstance(node, Test | Placed | Containment)
        before = self._steps_to(variables_in(node), known)
        if isinstance(node, Containment) and node.inner.variable in self._stepped.values():
            return node
        if isinstance(node, Placed):
            one = self._object_in(node.image, node.one, before)
            node = node.but(one=one, other=self._object_in(node.image, node.other, before))
        elif isinstance(node, Test) and node.operator in MEANINGS:
            left, right = (
                self._object_in(side, None, before) if is_picture(side) else side  # type: ignore[arg-type]
                for side in (node.left, node.right)
            )
            node = node.but(left=left, right=right)
        elif isinstance(node, Test) and node.amount and node.operator == "=":
            node = node.but(
                left=self._page(node.left, before), right=self._page(node.right, before)
            )
        return And((*before, node), node.span) if before else node

    def _object_in(self, image: Operand, value: Operand | None, before: list[Node]) -> Field:
        if isinstance(value, Field) and value.variable.kind == "Object":
            said = [each.outer for each in self._said if each.inner.variable is value.variable]
            if not any(_same(outer, image) for outer in said):
                before.append(Containment(image, value.but(attribute=""), (), value.span))
            return value
        found = self._new("Object", image.span)
        before.append(Containment(image, found, (), image.span))
        if value is not None:
            before.append(Test(found, "is", value, None, value.span))
        return found

    def _page(self, value: Node, before: list[Node]) -> Node:
        if not isinstance(value, Const | Var):
            return value
        doc = self._new("Doc", value.span)
        before.append(Test(doc, "=", value, None, value.span))
        return doc


def _same(one: Operand, other: Operand) -> bool:
    if isinstance(one, Field) and isinstance(other, Field):
        return (one.variable, one.attribute) == (other.variable, other.attribute)
    return repr(one) == repr(other)


def _check_containment(containment: Containment) -> None:
    outer, inner = containment.outer, containment.inner.variable
    if is_picture(outer) or isinstance(outer, Const | Var):
        kind = "Image"
    elif isinstance(outer, Field) and not outer.attribute:
        kind = outer.variable.kind
    else:
        raise WqlError("only an object contains others; for words, write `mentions`", outer.span)
    if inner.kind not in HOLDS.get(kind, ()):
        message = f"{with_article(kind)} cannot contain {with_article(inner.kind)}"
        if inner.kind == "Doc":
            message += f"; say what {inner.name} is, as in `contains Link {inner.name}`"
        elif inner.kind == "Object":
            message += f"; write `… contains Image I and I contains {inner.name}`"
        raise WqlError(message, containment.inner.span)


def _doc_of(variable: Variable) -> Variable | None:
    seen = [variable]
    while isinstance(outer := seen[-1].container, Field):
        if outer.variable in seen:
            raise WqlError(f"{outer.variable.name} would contain itself", outer.span)
        seen.append(outer.variable)
    return seen[-1] if seen[-1].kind == "Doc" else None


def declared_by(condition: Node) -> set[Variable]:
    """The variables that are sure to have a value where a condition holds, Docs apart."""
    if isinstance(condition, Containment):
        return {condition.inner.variable, *condition.inner.variable.picked.values()}
    if isinstance(condition, Test) and condition.operator == "is":
        terms = [each for each in variables_in(condition) if each.kind == "Term"]
        return set() if terms[1:] else set(terms)
    if isinstance(condition, And):
        return set().union(*map(declared_by, condition.parts))
    if isinstance(condition, Or):
        return set.intersection(*map(declared_by, condition.parts))
    return set()


def _check_scopes(condition: Node, around: set[Variable]) -> set[Variable]:
    bound = around | declared_by(condition)
    for part in conjuncts(condition):
        if isinstance(part, Or | Negation):
            for inner in part.parts if isinstance(part, Or) else (part.part,):
                _check_scopes(inner, bound)
        else:
            _check_bound(part, bound)
    return bound


def _check_bound(tree: Node, bound: set[Variable]) -> None:
    for field in fields_in(tree):
        if field.variable.kind != "Doc" and field.variable not in bound:
            raise WqlError(
                f"{field.variable.name} has no value here: it is declared inside `not`, or on "
                "one side of `or`; is a pair of brackets missing?",
                field.span,
            )
