"""A WQL query as a tree."""

from collections.abc import Iterable
from typing import TypeAlias

from htmlqs.errors import Mistake, Span
from htmlqs.rules.form import NOWHERE, Const, Node, Var, walk


class WqlError(Exception):
    """Mistakes, which `parse` shows in the query's text."""

    def __init__(self, message: str, span: Span, more: Iterable[Mistake] = ()) -> None:
        super().__init__(message)
        self.mistakes = [Mistake(message, span), *more]


class Variable:
    """A variable, and what the whole query says of it."""

    def __init__(self, name: str, span: Span, kind: str = "") -> None:
        self.name = name
        self.span = span
        self.kind = kind
        #: The Doc that it is, or is in. None for a term, and for what is in a picture named.
        self.doc: Variable | None = None
        #: What it was first said to be in.
        self.container: Operand | None = None
        #: The cells of a row or a column that are picked by number, as in `R[2]`.
        self.picked: dict[int, Variable] = {}

    def __repr__(self) -> str:
        return self.name


class Path(Node):
    """A variable as written, with the words after its dots and the number in its brackets."""

    variable: Variable
    steps: tuple[tuple[str | int, Span], ...]
    span: Span


class Field(Node):
    """An attribute of a variable. With no attribute, it is the object itself."""

    variable: Variable
    attribute: str = ""
    span: Span = NOWHERE


class Terms(Node):
    """`["a", "b"]`."""

    texts: tuple[str, ...]
    span: Span


class Applied(Node):
    """A function of the table, such as `host(L.URL)`."""

    name: str
    args: "tuple[Operand, ...]"
    span: Span


class Summary(Node):
    """An aggregate. `count(*)` has no argument."""

    name: str
    arg: "Operand | None"
    distinct: bool
    span: Span


class Score(Node):
    """`relevance` or `likeness`."""

    name: str
    span: Span


#: A `Const` is a string or a number, and a `Var` is `$X`, which is set from outside.
Operand: TypeAlias = Path | Field | Const | Var | Terms | Applied | Summary | Score


class And(Node):
    """Of conditions, or of the parts of a pattern; so are `Or` and `Negation`."""

    parts: tuple[Node, ...]
    span: Span = NOWHERE


class Or(Node):
    parts: tuple[Node, ...]
    span: Span = NOWHERE


class Negation(Node):
    part: Node
    span: Span = NOWHERE


class Phrase(Node):
    """Words in a pattern. `*` is a wildcard, and `\\*` a star."""

    text: str
    span: Span


class Relaxed(Node):
    """A word, or any of the `count` terms that `function` gives for it."""

    function: str
    word: str
    count: int
    span: Span


class Test(Node):
    """`left operator right`. `amount` is the number after `Depth` or `within`."""

    left: Operand
    operator: str
    right: Node
    amount: Const | None
    span: Span


class Containment(Node):
    """`outer contains inner`, where `place` is what stands in `row[2]` or `cell[2,3]`."""

    outer: Operand
    inner: Path | Field
    place: tuple[int, ...] = ()
    span: Span = NOWHERE


class Placed(Node):
    """`one to the left of other in image`."""

    one: Operand
    relation: str
    other: Operand
    image: Operand
    span: Span


class Column(Node):
    title: str
    value: Operand


class Key(Node):
    value: Operand
    descending: bool
    span: Span


class Query(Node):
    columns: tuple[Column, ...]
    where: And
    groups: tuple[Operand, ...]
    having: And
    keys: tuple[Key, ...]
    limit: Const | Var | None
    span: Span
    distinct: bool = False


def conjuncts(condition: Node) -> list[Node]:
    """The conditions that `and` joins, however they are bracketed."""
    if isinstance(condition, And):
        return [each for part in condition.parts for each in conjuncts(part)]
    return [condition]


def fields_in(tree: object) -> list[Field]:
    return [node for node in walk(tree) if isinstance(node, Field)]


def variables_in(tree: object) -> list[Variable]:
    """The variables of a tree whose paths are resolved, each once, in the order written."""
    return list(dict.fromkeys(field.variable for field in fields_in(tree)))


def docs_in(tree: object) -> list[Variable]:
    """The Docs that a tree speaks of, or of whose objects it speaks."""
    return list(dict.fromkeys(each.doc for each in variables_in(tree) if each.doc))
