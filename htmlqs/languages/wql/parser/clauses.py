"""A query's clauses, from `Select` to `Limit`."""

from typing import NoReturn

from htmlqs.errors import suggestion
from htmlqs.languages.wql.keywords import CLAUSES, RESERVED
from htmlqs.languages.wql.parser.conditions import ConditionReader
from htmlqs.languages.wql.syntax import And, Column, Key, Operand, Query, Score, WqlError, conjuncts
from htmlqs.rules.form import Const, Var


class Parser(ConditionReader):
    """Reads one query."""

    def query(self) -> Query:
        start = self.peek()
        self.expect("Select")
        distinct = self.take("distinct")
        keys: list[Key] = []
        columns = self.listed(lambda: self.column(keys))
        follows: tuple[str, ...] = (",", *CLAUSES)
        if self.take("from"):
            if self.peek().kind not in ("word", "string") or self.peek().key in RESERVED:
                self.fail("a name such as `WebDB`")
            self.advance()
            follows = CLAUSES[1:]
        where = having = And(())
        groups: tuple[Operand, ...] = ()
        if self.take("where"):
            self.take("and")
            where = And(tuple(conjuncts(self.condition())))
            follows = ("and", "or", *CLAUSES[2:])
        if self.by("group"):
            groups = self.listed(lambda: self.reference(columns))
            follows = (",", *CLAUSES[3:])
        if self.take("having"):
            having = And((self.condition(),))
            follows = ("and", "or", *CLAUSES[4:])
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
        return Query(columns, where, groups, having, tuple(keys), limit, span, distinct)

    def unexpected(self, follows: tuple[str, ...]) -> NoReturn:
        expected = ", ".join(f"`{word}`" for word in follows) + " or " * bool(follows) + "the end"
        if any(self.peek().key == clause.split()[0].lower() for clause in CLAUSES):
            self.fail(expected, hint=f"the order is Select, {', '.join(CLAUSES)}")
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
