"""A value that is set from outside means what it would mean if it were written in its place."""

from collections.abc import Mapping
from decimal import Decimal

from htmlqs.languages.wql.syntax import And, Negation, Or, Phrase, Query, Terms, Test
from htmlqs.model.objects import List, Object, text_of
from htmlqs.rules.form import Const, Node, Var, rewrite

_PLAIN = str | int | float | Decimal


def filled(query: Query, params: Mapping[str, Object]) -> Query:
    """The query with the values in its tests. A text is one phrase, and never an expression."""

    def operand(node: Node) -> Node:
        if not (isinstance(node, Var) and node.name in params):
            return node
        value = params[node.name]
        if isinstance(value, List) and all(isinstance(member, str) for member in value):
            return Terms(tuple(map(text_of, value)), node.span)
        return Const(value, node.span) if isinstance(value, _PLAIN) else node

    def pattern(node: Node) -> Node:
        if isinstance(node, And | Or):
            return node.but(parts=tuple(map(pattern, node.parts)))
        if isinstance(node, Negation):
            return node.but(part=pattern(node.part))
        if isinstance(node := operand(node), Const):
            return Phrase(" ".join(text_of(node.value).split()), node.span)
        return node

    def test(node: Node) -> Node:
        if not isinstance(node, Test):
            return node
        fill = pattern if node.operator in ("like", "mentions") else operand
        return node.but(left=operand(node.left), right=fill(node.right))

    return rewrite(query, test) if params else query
