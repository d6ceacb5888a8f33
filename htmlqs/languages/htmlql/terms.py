"""Terms that are matched, terms that a head builds, and expressions."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal

from htmlqs.errors import Span
from htmlqs.languages.htmlql import tokens
from htmlqs.languages.htmlql.scanner import Refused, Scanner, Stuck
from htmlqs.model.quoting import unescape
from htmlqs.rules.form import (
    Absent,
    Address,
    Aggregate,
    Anything,
    AttrTerm,
    Call,
    Const,
    Contains,
    Deep,
    LinkTerm,
    Node,
    SetTerm,
    Term,
    Total,
    TupleTerm,
    Var,
    Whole,
)
from htmlqs.rules.functions import AGGREGATES

#: Numbers that print as they are written. In a head, 007 and 2.10 stay text.
_CANONICAL = r"0|-?(?:[1-9][0-9]{0,14}|(?:0|[1-9][0-9]{0,14})\.[0-9]{0,14}[1-9])"
_PIECE = rf"(?s)\\([$*])|{tokens.CAPTURE}|(\*)|(?>(?:[^\\$*]|\\[^$*])+)|."


class TermReader(Scanner):
    """With `builds`, a term is a head's or a literal, and may hold expressions."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        #: Where an expression was tried in vain. To try again would double the work at each level.
        self._no_arithmetic: set[int] = set()
        #: True inside `expect(…)`.
        self.expecting = False

    def term(self, builds: bool = False, before_in: bool = False) -> Term:
        """A term that is no member of a set. Here `*T` and `!T` are short for `{*T}` and `{!T}`."""
        term = self.member(builds, before_in)
        return SetTerm((term,), term.span) if isinstance(term, Deep | Absent) else term

    def member(self, builds: bool = False, before_in: bool = False) -> Term:
        return self.nested(lambda: self._member(builds, before_in))

    def _member(self, builds: bool, before_in: bool) -> Term:
        start, first = self.at, self.next
        if first in ("!", "¬") and self.take(tokens.NEGATION):
            return Absent(self._positive(builds, before_in), self.since(start))
        if first == "*" and not self.sees(tokens.ANYTHING):
            self.skip("*")
            inner = self._positive(builds, before_in)
            return Deep(inner.term if isinstance(inner, Deep) else inner, self.since(start))
        name = self._primary(builds, before_in)
        if isinstance(name, Var) and self.skip("@"):
            inner = self._positive(builds, before_in)
            span = self.since(start)
            if isinstance(inner, Deep):
                return Deep(Whole(name, inner.term, span), span)
            return Whole(name, inner, span)
        while self.next in ("<", "⟨") and not self.on_new_line:
            name = LinkTerm(name, self._url(builds), self.since(start))
        if self.skip("=>", "⇒"):
            return AttrTerm(name, self.term(builds, before_in), self.since(start))
        return name

    def _positive(self, builds: bool, before_in: bool) -> Term:
        term = self.member(builds, before_in)
        if isinstance(term, Absent):
            message = "`!` comes first in a member, and once: `!*T` is no T at any depth"
            raise Stuck(message, term.span, self.end)
        return term

    def _primary(self, builds: bool, before_in: bool) -> Term:
        start, first = self.at, self.next
        if first in ("$", "*") and self.take(tokens.ANYTHING):
            return Anything(self.since(start))
        if builds and (computed := self._computed()):
            return computed
        if variable := self._variable():
            return variable
        if first in ("{", "["):
            return self._collection(builds)
        if first in ("<", "⟨"):
            url = self._url(builds)
            return LinkTerm(Anything(Span(start, start)), url, self.since(start))
        if first == "~":
            return self._contains(before_in)
        if text := self._quoted_text():
            return text
        if url_text := self._bare_url():
            return (Address if builds else Const)(url_text, self.since(start))
        if words := self._words(before_in=before_in):
            is_number = builds and re.fullmatch(_CANONICAL, words)
            return Const(_number(words) if is_number else words, self.since(start))
        if self.skip("("):
            self.open()
            inner = self.term(builds)
            self.close(")", "`)`")
            return inner
        raise self.expected("a term")

    def _computed(self) -> Term | None:
        """An expression in a head. Words such as `555-1234`, `1/2` and `(3)` are none."""
        if self.sees(tokens.VARIABLE) or self.sees(tokens.CALL):
            return self.expression()
        if self.sees(r"[-−(.0-9]") and self.at not in self._no_arithmetic:
            if computed := self.attempt(self._arithmetic):
                return computed
            self._no_arithmetic.add(self.at)
        return None

    def _arithmetic(self) -> Term | None:
        term = self.expression()
        computes = any(
            isinstance(node, Var) or (isinstance(node, Call) and node.name not in ("-", "/", "neg"))
            for node, _ in levels(term)
        )
        return term if computes else None

    def _variable(self) -> Var | Anything | None:
        if self.next == "$" and (found := self.take(tokens.VARIABLE)):
            return _named(found[1], Span(*found.span()))
        return None

    def _collection(self, builds: bool) -> SetTerm | TupleTerm:
        start, closer = self.at, "}" if self.next == "{" else "]"
        self.skip("{", "[")
        self.open()
        members, more = [], False
        while self.next != closer:
            if closer == "]" and self.take(r"(?:\.\.\.|…)(?=\s*+\])"):
                more = True
                break
            members.append(self.member(builds) if closer == "}" else self.term(builds))
            if not self.skip(","):
                break
        self.close(closer, f"`,` or `{closer}`")
        if closer == "}":
            return SetTerm(tuple(members), self.since(start))
        return TupleTerm(tuple(members), more, self.since(start))

    def _url(self, builds: bool) -> Term:
        """What stands in `<…>`."""
        self.skip("<", "⟨")
        self.open()
        start = self.at
        url: Term
        if self.next in (">", "⟩"):
            url = Anything(Span(start, start))
        elif self.next in ("$", "*", "~") or (builds and self.sees(tokens.CALL)):
            url = self.term(builds)
        elif text := self._quoted_text():
            url = Address(str(text.value), text.span)
        elif bare := self.take(r'(?>(?:[^\s<>⟨⟩{}"$]|\$(?![^\W\d])|[^\S\r\n]++(?=[\w(]))+)'):
            url = Address(bare[0], self.since(start))
        else:
            raise self.expected("a URL, a variable or `>`")
        self.close(">⟩", "`>` after a link's URL")
        return Address(str(url.value), url.span) if isinstance(url, Const) else url

    def _contains(self, before_in: bool) -> Contains:
        start = self.at
        self.skip("~")
        offset = self.at + 1
        body = self.quoted()
        is_quoted = body is not None
        if body is None:
            offset = self.at
            if not (self._bare_url() or self._words(before_in=before_in, captures=True)):
                raise self.expected("words after `~`")
            body = self.text[offset : self.end]
        pieces: list[str | Var | Anything] = []
        literal: list[str] = []
        for found in re.finditer(_PIECE, body):
            if found[2] or found[3]:
                span = Span(offset + found.start(), offset + found.end())
                pieces += ["".join(literal), _named(found[2] or "_", span)]
                literal = []
            elif is_quoted:
                literal.append(found[1] or self._unescaped(found[0], start))
            else:
                literal.append(found[1] or re.sub(r"\s+", " ", found[0]))
        pieces.append("".join(literal))
        return Contains(tuple(piece for piece in pieces if piece), self.since(start))

    def _quoted_text(self) -> Const | None:
        start = self.at
        body = self.quoted()
        return None if body is None else Const(self._unescaped(body, start), self.since(start))

    def _unescaped(self, body: str, start: int) -> str:
        text = unescape(body)
        if not text.isascii() and re.search(r"[\ud800-\udfff]", text):
            message = "this text holds half of a surrogate pair, which is no character"
            raise Refused(message, self.since(start), start)
        return text

    def _bare_url(self) -> str | None:
        found = self.text[self.at : self.at + 4].lower() in ("http", "file")
        url = self.take(tokens.URL) if found else None
        return url[0] if url else None

    def _words(self, before_in: bool, arithmetic: bool = False, captures: bool = False) -> str:
        outermost = not self.brackets
        pattern = tokens.words(outermost, before_in, arithmetic, captures)
        if not (found := self.sees(pattern)):
            return ""
        self.move_to(self.at + len(found[0].rstrip()))
        return " ".join(found[0].split())

    def expression(self) -> Term:
        return self._chain(r"[-−+]", self._product)

    def _product(self) -> Term:
        return self._chain(r"[*/]|(?i:mod)\b", lambda: self.nested(self._factor))

    def _chain(self, operators: str, operand: Callable[[], Term]) -> Term:
        start = self.at
        left = operand()
        while operator := self.sees(operators):
            # At the start of a line, `*Fare=>$F` and `/site/a.html` begin something new.
            if self.on_new_line and not self.brackets and not self.sees(r"\s", operator.end()):
                break
            self.move_to(operator.end())
            name = operator[0].lower().replace("−", "-")
            left = Call(name, (left, operand()), self.since(start))
        return left

    def _factor(self) -> Term:
        start, first = self.at, self.next
        if simple := self._variable() or self._quoted_text():
            return simple
        if first in ("{", "["):
            return self._collection(builds=True)
        if first in ("<", "⟨"):
            url = self._url(builds=False)
            if not isinstance(url, Address):
                raise Stuck("expected a URL between `<` and `>`", self.since(start), self.end)
            return Address(url.text, self.since(start))
        if self.skip("("):
            self.open()
            inner = self.expression()
            self.close(")", "an operator or `)`")
            return inner
        if url_text := self._bare_url():
            return Address(url_text, self.since(start))
        if call := self.take(tokens.CALL):
            return self._call(call[1].lower(), start)
        number = self.sees(tokens.NUMBER)
        if number and self.sees(tokens.AFTER_NUMBER, number.end()) and not self.sees(tokens.DATE):
            self.move_to(number.end())
            return Const(_number(number[0]), self.since(start))
        if not number and self.skip("-", "−"):
            return Call("neg", (self.nested(self._factor),), self.since(start))
        if not self.sees(r"[~*!/+]\s*[${(]|[~*!]|\$(?![\d.])"):
            is_amount = bool(self.sees(r"\W{0,2}\d"))
            if words := self._words(before_in=True, arithmetic=is_amount):
                return Const(words, self.since(start))
        raise self.expected("a value")

    def _call(self, name: str, start: int) -> Call | Aggregate | Total:
        self.open()
        distinct = name in AGGREGATES and bool(self.take(r"(?i:distinct)\b(?!\s*+\))"))
        if name == "count" and self.sees(tokens.ANYTHING):
            raise Stuck(
                "name what to count, as in `count($X)`", Span(self.at, self.at + 1), self.at
            )
        args = [] if self.next == ")" else [self.expression()]
        while self.skip(","):
            args.append(self.expression())
        self.close(")", "`,` or `)`")
        if name in AGGREGATES and len(args) == 1:
            kind = Total if self.expecting else Aggregate
            return kind(name, args[0], distinct, self.since(start))
        if name in AGGREGATES and (distinct or name not in ("min", "max")):
            raise Refused(f"{name} takes one value, as in `{name}($X)`", self.since(start), start)
        return Call(name, tuple(args), self.since(start))


def levels(root: Node) -> Iterator[tuple[Node, int]]:
    """Every node of a tree with its depth. Unlike `walk`, it is safe on a tree of any depth."""
    waiting: list[tuple[object, int]] = [(root, 0)]
    while waiting:
        item, depth = waiting.pop()
        if isinstance(item, Node):
            yield item, depth
            waiting += [(value, depth + 1) for value in vars(item).values()]
        elif type(item) is tuple:
            waiting += [(value, depth) for value in item]


def _named(name: str, span: Span) -> Var | Anything:
    """As in Prolog, `$_` is a new variable each time."""
    return Anything(span) if name == "_" else Var(name, span)


def _number(text: str) -> int | Decimal:
    digits = text.replace(",", "").replace("−", "-")
    # Python refuses to turn thousands of digits into an int.
    return Decimal(digits) if "." in digits or len(digits) > 1000 else int(digits)
