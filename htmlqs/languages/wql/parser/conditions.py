"""Conditions, and the patterns that `mentions` and `like` take."""

from collections.abc import Callable

from htmlqs.errors import suggestion
from htmlqs.languages.wql.keywords import (
    OPERATOR_WORDS,
    RELATIONS,
    RELAXATIONS,
    RESERVED,
    SET_WORDS,
    SYMBOLS,
)
from htmlqs.languages.wql.parser.operands import OperandReader
from htmlqs.languages.wql.patterns import pattern_in, relaxed
from htmlqs.languages.wql.scanner import Token
from htmlqs.languages.wql.schema import TYPE_WORDS
from htmlqs.languages.wql.syntax import (
    And,
    Containment,
    Negation,
    Operand,
    Or,
    Path,
    Placed,
    Test,
    WqlError,
)
from htmlqs.rules.form import Const, Node
from htmlqs.rules.functions import FUNCTIONS


class ConditionReader(OperandReader):
    def condition(self) -> Node:
        return self.boolean(self.test, lambda: True)

    def boolean(self, leaf: Callable[[], Node], goes_on: Callable[[], bool]) -> Node:
        """Leaves joined by `and`, `or` and `not`, while `goes_on` says that more follow."""

        def joined(word: str, kind: type[And | Or], part: Callable[[], Node]) -> Node:
            start = self.peek()
            parts = [part()]
            while self.peek().key == word and goes_on():
                self.advance()
                parts.append(part())
            return kind(tuple(parts), self.since(start)) if parts[1:] else parts[0]

        def one() -> Node:
            start = self.peek()
            if self.take("not"):
                return Negation(self.nested(one), self.since(start))
            if self.take("("):
                inner = self.nested(either)
                self.expect(")", ("and", "or"))
                return inner
            return leaf()

        def either() -> Node:
            return joined("or", Or, lambda: joined("and", And, one))

        return either()

    def test(self) -> Node:
        start = self.peek()
        left = self.operand("a condition")
        if self.take("not"):
            return Negation(self.predicate(left, start), self.since(start))
        return self.predicate(left, start)

    def predicate(self, left: Operand, start: Token) -> Node:
        operator = self.peek().key
        if operator not in SYMBOLS and operator not in OPERATOR_WORDS:
            self.fail("an operator such as `=`, `mentions` or `contains`", OPERATOR_WORDS)
        if operator == "to" or operator in RELATIONS:
            return self.placed(left, start)
        self.advance()
        if operator == "contains":
            return self.containment(left, start)
        right: Node
        amount = None
        if operator in ("mentions", "like"):
            right = self.boolean(self.pattern, self.pattern_follows)
        elif operator == "within":
            amount, right = self.within()
        else:
            if operator in SET_WORDS:
                self.take("of")
            elif operator == "is" and self.peek(1).kind == "string" and self.take("a"):
                operator = "is_a"
            right = self.operand()
            if operator == "=" and self.take("depth"):
                span = self.peek().span
                amount = Const(self.whole_number(1, "Depth"), span)
        return Test(left, SET_WORDS.get(operator, operator), right, amount, self.since(start))

    def within(self) -> tuple[Const, Node]:
        """`N [days] [of] [date]`. With no date, it is now."""
        if self.peek().kind != "number" or self.peek().text.startswith("-"):
            self.fail("a number of days")
        days = self.number()
        if not self.take("days"):
            self.take("day")
        token = self.peek()
        is_word = token.kind == "word" and token.key not in RESERVED
        if self.take("of") or is_word or token.kind in ("string", "date", "parameter"):
            return days, self.operand("a date")
        return days, Const("now", days.span)

    def containment(self, outer: Operand, start: Token) -> Containment:
        token = self.peek()
        kind = TYPE_WORDS.get(token.key, "")
        place: tuple[int, ...] = ()
        if kind in ("Row", "Column", "Cell") and self.take(token.key, "["):
            place = self.listed(lambda: self.whole_number(1, f"a {kind.lower()}"))
            self.expect("]")
            if len(place) != 1 + (kind == "Cell"):
                raise WqlError("write row[2], column[3] or cell[2,3]", self.since(token))
        elif kind and self.is_name(1):
            self.advance()
        elif kind and token.key not in self.variables:
            self.advance()
            self.fail(f"a name for the {kind}, as in `{kind} {kind[0]}`")
        elif not self.is_name():
            self.fail("a type and a name, such as `Table T`", hint="for words, write `mentions`")
        elif self.is_name(1) and (hint := suggestion(token.text, TYPE_WORDS.values())):
            raise WqlError(f"there is no type called {token.text}{hint}", token.span)
        else:
            kind = ""
        name = self.peek()
        return Containment(
            outer, Path(self.variable(kind), (), name.span), place, self.since(start)
        )

    def placed(self, one: Operand, start: Token) -> Placed:
        if self.take("to"):
            self.take("the")
        if self.peek().key not in RELATIONS:
            self.fail("`left` or `right`", RELATIONS)
        relation = self.advance().key
        self.take("of")
        other = self.operand("an object")
        self.expect("in")
        return Placed(one, relation, other, self.operand("an image"), self.since(start))

    def pattern(self) -> Node:
        token = self.peek()
        if token.kind == "string":
            return pattern_in(self.advance().text, token.span)
        if token.key in RELAXATIONS and self.take(token.key, "("):
            if self.peek().kind not in ("string", "word"):
                self.fail("a word in quotes")
            word = self.advance().text
            self.expect(",")
            count = self.whole_number(0, "the terms to add")
            self.expect(")")
            return relaxed(token.key, word, count, self.since(token))
        if token.kind in ("number", "date"):
            return pattern_in(self.advance().text, token.span)
        if self.peek(1).key == "(" and token.key not in FUNCTIONS:
            self.fail("a string", ("s-like", "cooccurrence"))
        return self.operand("a string")

    def pattern_follows(self) -> bool:
        """After `mentions "a"`, `or "b"` is more of the pattern, and `or "b" = C` is not."""
        ahead = 1
        while self.peek(ahead).key in ("not", "("):
            ahead += 1
        token, after = self.peek(ahead), self.peek(ahead + 1).key
        if token.kind in ("string", "parameter"):
            return after not in SYMBOLS and after not in OPERATOR_WORDS
        return token.key in RELAXATIONS and after == "("
