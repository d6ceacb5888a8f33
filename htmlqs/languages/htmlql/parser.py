"""Conditions, rules and whole queries.

A condition may start like a source, an expression or a term. Each reading is tried at most once
and none of them holds conditions, so the time is linear in the length of the text.
"""

import re
from decimal import Decimal

from htmlqs.errors import LOOKS_LIKE_WQL, Mistake, QueryError, Span
from htmlqs.languages.htmlql import tokens
from htmlqs.languages.htmlql.hints import hint
from htmlqs.languages.htmlql.scanner import MAX_DEPTH, Refused, Stuck, Unexpected, too_deep
from htmlqs.languages.htmlql.terms import TermReader, levels
from htmlqs.rules.form import (
    EACH_PAGE,
    Absent,
    Address,
    Aggregate,
    Anything,
    Bind,
    Body,
    Call,
    Compare,
    Condition,
    Contains,
    Deep,
    Distinct,
    Either,
    Expect,
    First,
    Holds,
    Limit,
    LinkTerm,
    Match,
    Member,
    Not,
    Optional,
    Order,
    Program,
    Question,
    Rule,
    SetTerm,
    Term,
    Total,
    TupleTerm,
    Var,
    Whole,
)
from htmlqs.rules.functions import FUNCTIONS

_KEYWORD = r"(?i:(optional|first|order|limit|distinct|expect))\s*+\((?![^()$]*+\)\s*+(?:=>|⇒))"
#: The end of `expect(C, 0.8)` or `expect(C, 80%)`.
_SHARE = r",\s*+([0-9]*\.?[0-9]+)\s*+(%?)\s*+(?=\))"
#: What makes a term of `$L<$U>`, which starts like the comparison `$L<$U`.
_LINK_OR_ARROW = (
    r'=>|⇒|[<⟨](?!=)\s*+(?:\$\w++@)?~?(?:"(?>(?:[^"\\\r\n]|\\.)*)"'
    r"|(?>(?:[^<>⟨⟩,;\r\n]|[,;](?=[\w%]++[^\s(]))*))\s*+(?<!=)[>⟩](?!=(?!>))"
)


def parse(text: str, origin: str = "query") -> Program:
    """The rules and the question of a query. A mistake of syntax raises `QueryError`."""
    text = text.removeprefix("\ufeff")
    try:
        rules, question = _Parser(text).program()
    except Refused as error:
        advice = hint(text, error.reached) if isinstance(error, Unexpected) else ""
        raise QueryError([Mistake(error.message + advice, error.span)], text, origin) from None
    return Program(rules, question, text, origin)


def is_complete(text: str) -> bool:
    """False if the text breaks off where more lines could finish it. A mistake is complete."""
    try:
        _Parser(text.removeprefix("\ufeff")).program()
    except Refused as error:
        return not isinstance(error, Stuck) or error.reached < len(text.removeprefix("\ufeff"))
    return True


class _Parser(TermReader):
    def program(self) -> tuple[tuple[Rule, ...], Question | None]:
        if broken := re.search(r"[\x00\ud800-\udfff]", self.text):
            message = "the query is not readable text here; save it as UTF-8"
            raise Refused(message, Span(*broken.span()), 0)
        if not self.next:
            raise Refused("the query is empty; try `{*Title=>$T}`", Span(), 0)
        if self.sees(r"(?i)select\s[^:{}<>$]*?\sfrom\s"):
            raise Refused(LOOKS_LIKE_WQL, Span(self.at, self.at + len("select")), 0)
        try:
            return self._statements()
        except Stuck as stuck:
            if self.furthest and self.furthest.reached > stuck.reached:
                raise self.furthest from None
            raise

    def _statements(self) -> tuple[tuple[Rule, ...], Question | None]:
        rules: list[Rule] = []
        question = None
        unstopped: Rule | Question | None = None
        while self.next:
            self.furthest = None
            if unstopped and not self.on_new_line and not self.sees(r"\?-"):
                run_on = self.expected("`,` or the end of the rule")
                if not (statement := self.attempt(self._rule)) or not statement.body:
                    raise run_on
                rules.append(statement)
                unstopped = self._finish(statement)
                continue
            parsed = self._statement(unstopped)
            if isinstance(parsed, Rule):
                rules.append(parsed)
            elif question:
                message = "a query asks one question; is a comma missing before this condition?"
                raise Refused(message, parsed.body[0].span, 0)
            else:
                question = parsed
            unstopped = self._finish(parsed)
        return tuple(rules), question

    def _finish(self, statement: Rule | Question) -> Rule | Question | None:
        """Pass the statement's full stop, or else give it back as one that has none."""
        for node, depth in levels(statement):
            if depth > MAX_DEPTH + 2:
                raise too_deep(vars(node)["span"])
        if self.take(tokens.STOP):
            return None
        if self.next and not self.sees(r"""[\w$"“'‘{\[(<⟨*!¬~/.?-]"""):
            raise self.expected("`,` or the end of the rule")
        return statement

    def _statement(self, unstopped: Rule | Question | None) -> Rule | Question:
        start = self.at
        if self.skip("?-"):
            return Question(self._body(), None, self.since(start))
        statement = self._rule() or self._question()
        # A condition after a forgotten comma would pass for a question or a fact.
        stands_alone = isinstance(statement, Question) or not statement.body
        follows_rule = isinstance(unstopped, Rule) and unstopped.body
        if stands_alone and follows_rule and unstopped and self._indented(start, unstopped):
            message = (
                "is a comma missing before this condition? "
                "If it is no part of the rule above, end that rule with a full stop"
            )
            raise Refused(message, statement.span, 0)
        return statement

    def _question(self) -> Question:
        start, broken_head = self.at, self.furthest
        body = self._body()
        if broken_head and self.text.startswith(":-", self.at):
            self.furthest = None
            raise broken_head
        return Question(body, None, self.since(start))

    def _indented(self, at: int, statement: Rule | Question) -> bool:
        start = statement.span.start
        return at - self.text.rfind("\n", 0, at) > start - self.text.rfind("\n", 0, start)

    def _rule(self) -> Rule | None:
        """A rule or a fact, if one is next."""
        start = self.at
        if not (found := self.attempt(self._head)):
            return None
        name, head = found
        return Rule(name, head, self._body() if self.skip(":-") else (), self.since(start))

    def _head(self) -> tuple[str, Term] | None:
        is_bare = self.sees(r"[\w-]++\s*+:(?![/\\]|\d++[/\s]\S*+\s*+:(?!-))")
        if not (name := self._address()):
            return None
        head = self.term(builds=True)
        if self.text.startswith(":-", self.at):
            return name.text, head
        is_fact = is_bare and name.text != "-" and self.next not in (",", ";") and _ground(head)
        return (name.text, head) if is_fact else None

    def _address(self) -> Address | None:
        """A URL, a path or a name, and the colon after it."""
        if bare := self.take(tokens.SOURCE):
            return Address(bare[1], Span(*bare.span(1)))
        if self.sees('["“”„<⟨]') or self.sees(tokens.SINGLE_QUOTED):
            found = self._factor()
            if self.take(tokens.COLON):
                text = found.text if isinstance(found, Address) else vars(found)["value"]
                return Address(text, found.span)
        return None

    def _body(self) -> Body:
        start = self.at
        branches = [self._conjunction()]
        while self.skip(";"):
            branches.append(self._conjunction())
        return (Either(tuple(branches), self.since(start)),) if branches[1:] else branches[0]

    def _conjunction(self) -> Body:
        conditions = list(self.nested(self._condition))
        while not (self.expecting and self.sees(_SHARE)) and self.skip(","):
            conditions += self.nested(self._condition)
        return tuple(conditions)

    def _group(self) -> Body:
        self.open()
        body = self._body()
        self.close(")", "`,`, `;` or `)`")
        return body

    def _condition(self) -> Body:
        """One condition, or the several of a group in brackets."""
        start, first = self.at, self.next
        if first in ("!", "¬") and self.take(tokens.NEGATION):
            return (Not(self.nested(self._condition), self.since(start)),)
        if first.isalpha() and (keyword := self.sees(_KEYWORD)):
            if left := self.attempt(self._first_member):
                return (self._test(left, start),)
            self.move_to(keyword.end())
            return (self._keyword(keyword[1].casefold(), start),)
        if first in ("", ",", ";", ")"):
            raise self.expected("a condition")
        if self.expecting and (value := self.attempt(self._value_alone)):
            return (Holds(Call("filled", (value,), value.span), value.span),)
        if source := self.attempt(self._address):
            return (Match(source, self.term(), self.since(start)),)
        if first not in ("*", "~") and (left := self.attempt(self._left_side)):
            return (self._test(left, start),)
        if self.skip("("):
            return self._group()
        return (self._lone_term(),)

    def _first_member(self) -> Term | None:
        """`first` is a function too: `first($L) == Dover`."""
        left = self._left_side() if self.sees("(?i:first)") else None
        goes_on = self.sees(tokens.COMPARISON) or self.sees(tokens.COLON) or self._sees_in()
        return left if goes_on else None

    def _value_alone(self) -> Term | None:
        """In `expect(…)`, a variable or a function's result is short for `filled(…)`."""
        value = self.expression()
        function = FUNCTIONS.get(value.name) if isinstance(value, Call) else None
        is_value = isinstance(value, Var | Total) or (function and function.kind != "test")
        return value if is_value and self.next in (",", ";", ")") else None

    def _expect(self, start: int) -> Expect:
        self.open()
        was_expecting, self.expecting = self.expecting, True
        try:
            body = self._body()
        finally:
            self.expecting = was_expecting
        share = Decimal(1)
        if found := self.take(_SHARE):
            share = Decimal(found[1]) / (100 if found[2] else 1)
            if share > 1:
                message = "the share of rows is from 0 to 1, as in `expect($Price, 0.8)`"
                raise Refused(message, Span(*found.span(1)), self.at)
        self.close(")", "`,`, `;` or `)`")
        return Expect(body, self.since(start), share)

    def _keyword(self, keyword: str, start: int) -> Condition:
        if keyword == "optional":
            return Optional(self._group(), self.since(start), strict=True)
        if keyword == "first":
            return First(self._group(), self.since(start))
        if keyword == "expect":
            return self._expect(start)
        self.open()
        if keyword == "distinct":
            self.close(")", "`)`, since distinct() takes nothing and applies to the whole row")
            return Distinct((), self.since(start))
        value = self.expression()
        if keyword == "limit":
            self.close(")", "`)`")
            return Limit(value, self.since(start))
        had_comma = self.skip(",")
        direction = self.take(r"(?i:(asc|desc)(?:ending)?)\b")
        if had_comma and not direction:
            raise self.expected("`desc` or `asc` (a second key takes an `order(…)` of its own)")
        self.close(")", "`, desc` or `)`")
        return Order(value, bool(direction and direction[1].lower() == "desc"), self.since(start))

    def _left_side(self) -> Term | None:
        """The expression that starts a condition, unless what is next is a term or a group."""
        left = self.expression()
        if self.sees(_LINK_OR_ARROW):
            return None
        if isinstance(left, Call | Aggregate | Total) or self.sees(tokens.COMPARISON):
            return left
        is_source = isinstance(left, Var) and (self.sees(tokens.COLON) or self._sees_tilde())
        is_item = not isinstance(left, SetTerm | TupleTerm) and self._sees_in()
        return left if is_source or is_item else None

    def _test(self, left: Term, start: int) -> Condition:
        if isinstance(left, Var | Call) and self.take(tokens.COLON):
            return Match(left, self.term(), self.since(start))
        if operator := self.take(tokens.COMPARISON):
            return self._comparison(left, operator, start)
        if self._sees_in():
            return self._membership(left, start)
        if self._sees_tilde():
            denied = self.skip("!")
            test = Member(
                self._contains(False), TupleTerm((left,), span=left.span), self.since(start)
            )
            return Not((test,), test.span) if denied else test
        if isinstance(left, Call) and left.name.isidentifier() and left.name not in ("mod", "neg"):
            return Holds(left, self.since(start))
        raise self.expected("a comparison")

    def _comparison(self, left: Term, operator: re.Match[str], start: int) -> Condition:
        sign = tokens.COMPARISONS.get(operator[0], operator[0])
        right = self.expression()
        if sign != "=":
            return Compare(sign, left, right, self.since(start))
        if isinstance(left, Var):
            return Bind(left, right, self.since(start))
        message = "`=` binds the variable on its left; write `==` to compare, or `name=>value`"
        raise Refused(message, Span(*operator.span()), 0)

    def _sees_tilde(self) -> bool:
        return bool(self.sees("!?~"))

    def _sees_in(self) -> bool:
        return bool(self.sees(tokens.IN if self.on_new_line else r"(?i:in)\b"))

    def _membership(self, item: Term, start: int) -> Member:
        self.move_to(self.at + len("in"))
        return Member(item, self.expression(), self.since(start))

    def _lone_term(self) -> Condition:
        start = self.at
        if self.sees(r"(?<=\d,)\d"):
            message = "write a decimal with a point, as in 1.5, or put the text in double quotes"
            raise Refused(message, Span(start - 1, start), 0)
        term = self.member(before_in=True)
        if not isinstance(term, Deep) and self._sees_in():
            return self._membership(term, start)
        if not isinstance(term.term if isinstance(term, Whole) else term, SetTerm | TupleTerm):
            term = SetTerm((term,), term.span)
        return Match(Var(EACH_PAGE, term.span), term, term.span)


def _ground(head: Term) -> bool:
    """Whether a term says one object. `<a.html>` does: the label left out is no wildcard."""
    nodes = [node for node, _ in levels(head)]
    labels = {node.label for node in nodes if isinstance(node, LinkTerm)}
    return not any(
        isinstance(node, Var | Contains | Deep | Absent)
        or (isinstance(node, Anything) and (node not in labels or node.span.end > node.span.start))
        or (isinstance(node, TupleTerm) and node.more)
        for node in nodes
    )
