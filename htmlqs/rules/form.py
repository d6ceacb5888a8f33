"""Rules as data. Both languages lower to this form, and every node knows its place in the text."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cached_property
from itertools import chain
from typing import Any, ClassVar, Self, TypeAlias, TypeVar, dataclass_transform

from htmlqs.errors import Span
from htmlqs.model.objects import Object

NOWHERE = Span()


@dataclass_transform(eq_default=False)
class Node:
    """A record whose fields are its annotations. Two nodes are equal only if they are one.

    Dataclasses would do, but making this many of them doubles the time to import the package.
    """

    fields: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls.fields = tuple(cls.__annotations__)
        cls.__match_args__ = cls.fields  # type: ignore[attr-defined,misc]

    def __init__(self, *values: Any, **named: Any) -> None:
        fields = self.fields
        if len(values) > len(fields) or (named and not named.keys() <= {*fields[len(values) :]}):
            raise TypeError(f"{type(self).__name__} takes {', '.join(fields)}, each once")
        self.__dict__.update(zip(fields, values, strict=False), **named)

    def __repr__(self) -> str:
        shown = (repr(getattr(self, field)) for field in self.fields if field != "span")
        return f"{type(self).__name__}({', '.join(shown)})"

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return type(self)(**{field: getattr(self, field) for field in self.fields} | changes)

    @cached_property
    def _nodes(self) -> "list[Node]":
        return [self, *walk(tuple(getattr(self, field) for field in self.fields))]


class Var(Node):
    """`$X`, named without its `$`. A name that starts with `_` is never shown as a column."""

    name: str
    span: Span = NOWHERE


class Anything(Node):
    """`$`, or `*` where it stands for any object or any run of characters."""

    span: Span = NOWHERE


class Const(Node):
    """A text, a `Url` or a number. A number in a term that is matched is its text."""

    value: Object
    span: Span = NOWHERE


class Contains(Node):
    """`~"from $A to *"`: literal pieces, captures and wildcards, in order."""

    pieces: "tuple[str | Var | Anything, ...]"
    span: Span = NOWHERE


class LinkTerm(Node):
    """`label<url>`; a side left out is `Anything`. A constant `url` is an `Address`."""

    label: "Term"
    url: "Term"
    span: Span = NOWHERE


class AttrTerm(Node):
    """`name=>value`."""

    name: "Term"
    value: "Term"
    span: Span = NOWHERE


class SetTerm(Node):
    """`{a, b}`."""

    members: "tuple[Term, ...]"
    span: Span = NOWHERE


class TupleTerm(Node):
    """`[a, b]`, or with `more`, `[a, b, ...]`."""

    members: "tuple[Term, ...]"
    more: bool = False
    span: Span = NOWHERE


class Deep(Node):
    """`*term`, as a member of a set. It covers a whole attribute: `*(a=>b)`."""

    term: "Term"
    span: Span = NOWHERE


class Absent(Node):
    """`!term`, as a member of a set."""

    term: "Term"
    span: Span = NOWHERE


class Whole(Node):
    """`$X@term`."""

    var: Var
    term: "Term"
    span: Span = NOWHERE


class Call(Node):
    """A function, or an operator: `+ - * / mod` take two arguments, and `neg` one."""

    name: str
    args: "tuple[Term, ...]"
    span: Span = NOWHERE


class Aggregate(Node):
    """`count($X)`, `count(distinct $X)` and their kin, in a head or in a body's expression."""

    name: str
    arg: "Term"
    distinct: bool = False
    span: Span = NOWHERE


class Total(Node):
    """An aggregate inside `expect(…)`. It runs over the whole result, and groups no rows."""

    name: str
    arg: "Term"
    distinct: bool = False
    span: Span = NOWHERE


class Address(Node):
    """A URL or a path as written. As a source it may instead be a head's name."""

    text: str
    span: Span = NOWHERE


#: What is matched, what a head builds, and what an expression computes.
Term: TypeAlias = (
    Var
    | Anything
    | Const
    | Contains
    | LinkTerm
    | AttrTerm
    | SetTerm
    | TupleTerm
    | Deep
    | Absent
    | Whole
    | Call
    | Aggregate
    | Total
    | Address
)

#: The source of a term that stands alone: it ranges over the sources given.
EACH_PAGE = "_Page"


class Match(Node):
    """`source : term`."""

    source: Address | Var | Call
    term: Term
    span: Span = NOWHERE


class Not(Node):
    """`!S : T` or `!(…)`."""

    body: "Body"
    span: Span = NOWHERE


class Expect(Not):
    """`expect(…)` or `expect(…, share)`. As in a negation, its own variables are local to it."""

    body: "Body"
    span: Span = NOWHERE
    share: Decimal = Decimal(1)


class Either(Node):
    """`(… ; …)`."""

    branches: "tuple[Body, ...]"
    span: Span = NOWHERE


class Optional(Node):
    """`optional(…)`."""

    body: "Body"
    span: Span = NOWHERE
    #: True if a page that could not be read makes it fail, and does not leave its variables empty.
    strict: bool = False


class First(Node):
    """`first(…)`."""

    body: "Body"
    span: Span = NOWHERE


class Compare(Node):
    """`left op right`, where `op` is one of `== != === !== < <= > >=`."""

    op: str
    left: Term
    right: Term
    span: Span = NOWHERE


class Bind(Node):
    """`$X = expression`."""

    var: Var
    value: Term
    span: Span = NOWHERE


class Member(Node):
    """`item in expression`. The item is usually a variable, and may be any term."""

    item: Term
    collection: Term
    span: Span = NOWHERE


class Holds(Node):
    """A call that stands as a condition: `subset($A, $B)`, or a user's own Prolog predicate."""

    call: Call
    span: Span = NOWHERE


class Order(Node):
    """`order(key)` or `order(key, desc)`. Of several, the first written sorts first."""

    key: Term
    descending: bool = False
    span: Span = NOWHERE


class Limit(Node):
    """`limit(count)`, where the count is a constant or a variable set from outside."""

    count: Term
    span: Span = NOWHERE


class Distinct(Node):
    """`distinct()`: equal rows are one, wherever they stand, unless they differ in `apart`."""

    apart: tuple[Term, ...] = ()
    span: Span = NOWHERE


#: What is written among a rule's conditions, but applies to its rows.
Modifier: TypeAlias = Order | Limit | Distinct | Expect
Condition: TypeAlias = (
    Match
    | Not
    | Either
    | Optional
    | First
    | Compare
    | Bind
    | Member
    | Holds
    | Order
    | Limit
    | Distinct
)
Body: TypeAlias = tuple[Condition, ...]


class Rule(Node):
    """`name : head :- body`. A fact has an empty body."""

    name: str
    head: Term
    body: Body
    span: Span = NOWHERE


class Question(Node):
    """A body alone. Its columns are its variables, or else those that `columns` gives."""

    body: Body
    columns: tuple[tuple[str, Term], ...] | None = None
    span: Span = NOWHERE


class Program(Node):
    """A parsed query: its rules, at most one question, and the text that spans point into."""

    rules: tuple[Rule, ...]
    question: Question | None
    text: str
    origin: str = "query"
    #: The parameters whose values the parser has written in, wherever they stood.
    filled: frozenset[str] = frozenset()


Tree = TypeVar("Tree")


def walk(tree: object) -> Iterator[Node]:
    """Every node in a node or a tuple of them, in the order written."""
    if isinstance(tree, Node):
        return iter(tree._nodes)
    return chain.from_iterable(map(walk, tree)) if type(tree) is tuple else iter(())


def rewrite(tree: Tree, change: Callable[[Node], Node]) -> Tree:
    """A copy of a tree with `change` applied to each node, leaves first."""
    result: Any = tree
    if isinstance(tree, Node):
        result = change(tree.but(**{f: rewrite(getattr(tree, f), change) for f in tree.fields}))
    elif type(tree) is tuple:
        result = tuple(rewrite(item, change) for item in result)
    return result  # type: ignore[no-any-return]


def variables(tree: object) -> list[str]:
    """The names of the variables in a tree, each once, in the order written."""
    return list(dict.fromkeys(node.name for node in walk(tree) if isinstance(node, Var)))
