"""Operands: constants, paths, aggregates and functions."""

from decimal import Decimal

from htmlqs.errors import Span, suggestion
from htmlqs.languages.wql.keywords import RESERVED
from htmlqs.languages.wql.parser.cursor import Cursor
from htmlqs.languages.wql.schema import TYPE_WORDS, with_article
from htmlqs.languages.wql.syntax import (
    Applied,
    Operand,
    Path,
    Score,
    Summary,
    Terms,
    Variable,
    WqlError,
)
from htmlqs.rules.form import Const, Var
from htmlqs.rules.functions import AGGREGATES, FUNCTIONS

_AGGREGATES = {name: name for name in AGGREGATES} | {"std": "stddev"}
_AFTER_OPERAND = {")", ",", ";", "and", "or", "group", "having", "order", "limit"}
_SCORES = ("relevance", "likeness")


class OperandReader(Cursor):
    """Keeps one `Variable` for each name, however often it is written."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.variables: dict[str, Variable] = {}

    def is_name(self, ahead: int = 0) -> bool:
        return self.peek(ahead).kind == "word" and self.peek(ahead).key not in RESERVED

    def variable(self, kind: str) -> Variable:
        if not self.is_name():
            self.fail("a variable's name")
        token = self.advance()
        variable = self.variables.setdefault(token.key, Variable(token.text, token.span))
        if kind and variable.kind not in ("", kind):
            was, now = with_article(variable.kind), with_article(kind)
            raise WqlError(f"{variable.name} is {was} already, and cannot be {now}", token.span)
        variable.kind = variable.kind or kind or TYPE_WORDS.get(token.key, "")
        return variable

    def number(self) -> Const:
        token = self.advance()
        if len(token.text) > 100:
            raise WqlError("this number is too long", token.span)
        return Const(Decimal(token.text) if "." in token.text else int(token.text), token.span)

    def quantity(self) -> Const:
        """A number with any unit: `5`, `5 km`. A word that starts a condition is no unit."""
        start, after = self.peek(), self.peek(2)
        if not (self.is_name(1) and (after.kind == "end" or after.key in _AFTER_OPERAND)):
            return self.number()
        self.at += 2
        return Const(self.written(span := self.since(start)), span)

    def parameter(self) -> Var:
        token = self.advance()
        return Var(token.text[1:], token.span)

    def bracketed_operand(self) -> Operand:
        if not self.take("("):
            return self.operand()
        value = self.operand()
        self.expect(")")
        return value

    def operand(self, expected: str = "a value") -> Operand:
        token = self.peek()
        if token.kind in ("string", "date"):
            return Const(self.advance().text, token.span)
        if token.kind == "number":
            return self.quantity()
        if token.kind == "parameter":
            return self.parameter()
        if self.take("["):
            texts = () if self.peek().key == "]" else self.listed(self.term)
            self.expect("]")
            return Terms(texts, self.since(token))
        if not self.is_name():
            self.fail(expected)
        if token.key in _AGGREGATES and (self.peek(1).key == "(" or self.is_name(1)):
            return self.nested(self.summary)
        if self.peek(1).key == "(":
            return self.nested(self.applied)
        if token.key in _SCORES and self.peek(1).key != ".":
            return Score(self.advance().key, token.span)
        return self.path()

    def term(self) -> str:
        if self.peek().kind not in ("string", "word", "number"):
            self.fail("a string")
        return self.advance().text

    def summary(self) -> Summary:
        start = self.advance()
        name = _AGGREGATES[start.key]
        bracketed = self.take("(")
        distinct = self.take("distinct")
        arg = None if name == "count" and not distinct and self.take("*") else self.operand()
        if bracketed:
            self.expect(")")
        return Summary(name, arg, distinct, self.since(start))

    def applied(self) -> Applied:
        start = self.advance()
        usable = [name for name, function in FUNCTIONS.items() if function.kind == "value"]
        if start.key not in usable:
            hint = suggestion(start.key, [*_AGGREGATES, *usable])
            raise WqlError(f"WQL has no function called {start.text}{hint}", start.span)
        self.advance()
        args = self.listed(self.operand)
        self.expect(")")
        return Applied(start.key, args, self.since(start))

    def path(self) -> Path:
        kind = TYPE_WORDS.get(self.peek().key, "") if self.is_name(1) else ""
        self.at += bool(kind)
        start = self.peek()
        variable = self.variable(kind)
        steps: list[tuple[str | int, Span]] = []
        while True:
            span = self.peek(1).span
            if self.take("["):
                steps.append((self.whole_number(1, "a cell"), span))
                self.expect("]")
            elif self.peek(1).kind == "word" and self.take("."):
                steps.append((self.advance().text, span))
            else:
                return Path(variable, tuple(steps), self.since(start))
