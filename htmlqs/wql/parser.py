"""The grammar of WQL, by recursive descent."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import NoReturn, TypeVar

from htmlqs.errors import Span
from htmlqs.rules.form import Const, Node, Var
from htmlqs.rules.functions import AGGREGATES, FUNCTIONS
from htmlqs.wql.patterns import pattern_in, relaxed
from htmlqs.wql.scanner import Token, tokens
from htmlqs.wql.schema import TYPE_WORDS, with_article
from htmlqs.wql.syntax import (
    And,
    Applied,
    Column,
    Containment,
    Key,
    Negation,
    Operand,
    Or,
    Path,
    Placed,
    Query,
    Score,
    Summary,
    Terms,
    Test,
    Variable,
    WqlError,
    conjuncts,
    suggestion,
)

_T = TypeVar("_T")
_DEEPEST = 32
_AGGREGATES = {name: name for name in AGGREGATES} | {"std": "stddev"}
_RELAXATIONS = ("s_like", "cooccurrence", "co_occurrence")
_SCORES = ("relevance", "likeness")
_SET_WORDS = {
    **dict.fromkeys(("subset", "subseteq"), "⊆"),
    **dict.fromkeys(("superset", "superseteq", "supseteq"), "⊇"),
    "proper_subset": "⊂",
    "proper_superset": "⊃",
}
_SYMBOLS = ("=", "!=", "<", "<=", ">", ">=", "⊂", "⊆", "⊃", "⊇")
_RELATIONS = ("left", "right", "above", "below")
_OPERATOR_WORDS = (
    *("contains", "mentions", "like", "before", "after", "within"),
    *("is", "is_a", "s_like", "i_like", "to", *_RELATIONS, *_SET_WORDS),
)
_CLAUSES = ("From", "Where", "Group by", "Having", "Order by", "Limit")
_RESERVED = {
    *("select", "from", "where", "group", "group_by", "having", "order", "order_by", "limit"),
    *("and", "or", "not", "in", "of", "as", "asc", "desc", "depth", *_OPERATOR_WORDS),
}
_HINTS = {
    ",": "write `and` between conditions",
    "&&": "write `and`",
    "||": "write `or`",
    "!": "write `not`",
    "~": "write `mentions`",
    "{": "HTML-QL is run by `htmlqs query`",
    "=>": "write `>=`",
    "join": "join Docs by a condition: `L.URL = D2.URL`",
}


class Parser:
    """Reads one query."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokens(text)
        self.at = 0
        self.depth = 0
        self.variables: dict[str, Variable] = {}

    # Tokens.

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)]

    def advance(self) -> Token:
        self.at += 1
        return self.tokens[self.at - 1]

    def take(self, *keys: str) -> bool:
        """Go past these words or symbols, if they all come next."""
        found = all(self.peek(ahead).key == key for ahead, key in enumerate(keys))
        self.at += len(keys) * found
        return found

    def expect(self, key: str, others: Iterable[str] = ()) -> None:
        if not self.take(key.lower()):
            self.fail(f"`{key}`", [key, *others])

    def fail(self, expected: str, words: Iterable[str] = (), hint: str = "") -> NoReturn:
        token = self.peek()
        found = "the end" if token.kind == "end" else f"`{self.written(token.span)[:40]}`"
        near = suggestion(token.text, words) if token.kind == "word" else ""
        hint = _HINTS.get(token.key, hint)
        advice = near or (f"; {hint}" if hint else "")
        raise WqlError(f"expected {expected}, found {found}{advice}", token.span)

    def since(self, start: Token) -> Span:
        return Span(start.span.start, self.tokens[self.at - 1].span.end)

    def written(self, span: Span) -> str:
        return " ".join(self.text[span.start : span.end].split())

    def listed(self, item: Callable[[], _T]) -> tuple[_T, ...]:
        items = [item()]
        while self.take(","):
            items.append(item())
        return tuple(items)

    def nested(self, item: Callable[[], _T]) -> _T:
        self.depth += 1
        if self.depth > _DEEPEST:
            raise WqlError(f"this is nested more than {_DEEPEST} levels deep", self.peek().span)
        result = item()
        self.depth -= 1
        return result

    def whole_number(self, least: int, what: str) -> int:
        token = self.peek()
        if not (token.kind == "number" and token.text.isdigit() and len(token.text) < 10):
            self.fail(f"a whole number for {what}")
        if int(token.text) < least:
            raise WqlError(f"{what} counts from {least}", token.span)
        return int(self.advance().text)

    # Clauses.

    def query(self) -> Query:
        start = self.peek()
        self.expect("Select")
        self.take("distinct")
        keys: list[Key] = []
        columns = self.listed(lambda: self.column(keys))
        follows: tuple[str, ...] = (",", *_CLAUSES)
        if self.take("from"):
            if self.peek().kind not in ("word", "string") or self.peek().key in _RESERVED:
                self.fail("a name such as `WebDB`")
            self.advance()
            follows = _CLAUSES[1:]
        where = having = And(())
        groups: tuple[Operand, ...] = ()
        if self.take("where"):
            self.take("and")
            where = And(tuple(conjuncts(self.condition())))
            follows = ("and", "or", *_CLAUSES[2:])
        if self.by("group"):
            groups = self.listed(lambda: self.reference(columns))
            follows = (",", *_CLAUSES[3:])
        if self.take("having"):
            having = And((self.condition(),))
            follows = ("and", "or", *_CLAUSES[4:])
        if self.by("order"):
            keys[:0] = self.listed(lambda: self.key(columns))
            follows = (",", "desc", "asc", "Limit")
        limit: Const | Var | None = None
        if self.take("limit"):
            span = self.peek().span
            given = self.peek().kind == "parameter"
            limit = self.parameter() if given else Const(self.whole_number(0, "Limit"), span)
            follows = ()
        span = self.since(start)
        if not self.take(";"):
            self.take(".")
        if self.peek().kind != "end":
            self.unexpected(follows)
        return Query(columns, where, groups, having, tuple(keys), limit, span)

    def unexpected(self, follows: tuple[str, ...]) -> NoReturn:
        expected = ", ".join(f"`{word}`" for word in follows) + " or " * bool(follows) + "the end"
        if any(self.peek().key == clause.split()[0].lower() for clause in _CLAUSES):
            self.fail(expected, hint=f"the order is Select, {', '.join(_CLAUSES)}")
        missing = f"is `{follows[0]}` missing?" if follows[:1] in (("and",), (",",)) else ""
        self.fail(expected, [*follows, *["Depth"] * ("and" in follows)], missing)

    def by(self, word: str) -> bool:
        if self.take(word):
            self.expect("by")
            return True
        return self.take(f"{word}_by")

    def column(self, keys: list[Key]) -> Column:
        if self.peek().key == "*":
            self.fail("a column", hint="name the attributes, as in `Select D.URL, D.Title`")
        is_sorted = self.peek(1).key not in (".", ",", "from") and self.take("sorted")
        value = self.nested(self.bracketed_operand) if is_sorted else self.operand()
        if is_sorted:
            keys.append(Key(value, False, value.span))
        title = str(value.value) if isinstance(value, Const) else self.written(value.span)
        if self.take("as"):
            if self.peek().kind not in ("word", "string"):
                self.fail("a name for the column")
            title = self.advance().text
        return Column(title, value)

    def reference(self, columns: tuple[Column, ...]) -> Operand:
        """A value to group or sort by: a column's position or name, or any operand."""
        token = self.peek()
        if token.kind == "number":
            if (number := self.whole_number(1, "a column")) > len(columns):
                raise WqlError(f"there is no column {number}, of {len(columns)}", token.span)
            return columns[number - 1].value
        for column in columns:
            if column.title.lower() == token.text.lower() and self.peek(1).key not in (*".([",):
                self.advance()
                return column.value
        value = self.operand()
        if isinstance(value, Const):
            hint = suggestion(token.text, [column.title for column in columns])
            raise WqlError(f"there is no column called {token.text}{hint}", token.span)
        return value

    def key(self, columns: tuple[Column, ...]) -> Key:
        start = self.peek()
        value = self.reference(columns)
        descending = self.take("desc") or (not self.take("asc") and isinstance(value, Score))
        return Key(value, descending, self.since(start))

    # Conditions.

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
        if operator not in _SYMBOLS and operator not in _OPERATOR_WORDS:
            self.fail("an operator such as `=`, `mentions` or `contains`", _OPERATOR_WORDS)
        if operator == "to" or operator in _RELATIONS:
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
            if operator in _SET_WORDS:
                self.take("of")
            elif operator == "is" and self.peek(1).kind == "string" and self.take("a"):
                operator = "is_a"
            right = self.operand()
            if operator == "=" and self.take("depth"):
                span = self.peek().span
                amount = Const(self.whole_number(1, "Depth"), span)
        return Test(left, _SET_WORDS.get(operator, operator), right, amount, self.since(start))

    def within(self) -> tuple[Const, Node]:
        """`N [days] [of] [date]`. With no date, it is now."""
        if self.peek().kind != "number" or self.peek().text.startswith("-"):
            self.fail("a number of days")
        days = self.number()
        if not self.take("days"):
            self.take("day")
        token = self.peek()
        is_word = token.kind == "word" and token.key not in _RESERVED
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
        if self.peek().key not in _RELATIONS:
            self.fail("`left` or `right`", _RELATIONS)
        relation = self.advance().key
        self.take("of")
        other = self.operand("an object")
        self.expect("in")
        return Placed(one, relation, other, self.operand("an image"), self.since(start))

    def pattern(self) -> Node:
        token = self.peek()
        if token.kind == "string":
            return pattern_in(self.advance().text, token.span)
        if token.key in _RELAXATIONS and self.take(token.key, "("):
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
            return after not in _SYMBOLS and after not in _OPERATOR_WORDS
        return token.key in _RELAXATIONS and after == "("

    # Operands.

    def is_name(self, ahead: int = 0) -> bool:
        return self.peek(ahead).kind == "word" and self.peek(ahead).key not in _RESERVED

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
            return self.number()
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
