"""Give every name in a rule its meaning: parameters, heads, addresses and functions."""

import re
from collections.abc import Callable, Collection, Mapping
from itertools import count

from htmlqs.compiler.nodes import Mention, Read, Step, Steps, bodies, with_bodies
from htmlqs.errors import HtmlqsError, Mistake, Span, suggestion
from htmlqs.model.objects import Link, List, Object, Url, text_of
from htmlqs.rules.form import (
    Absent,
    Address,
    Aggregate,
    Anything,
    AttrTerm,
    Bind,
    Call,
    Compare,
    Const,
    Contains,
    Deep,
    Distinct,
    Holds,
    Limit,
    LinkTerm,
    Match,
    Member,
    Node,
    Order,
    SetTerm,
    Term,
    TupleTerm,
    Var,
    Whole,
    rewrite,
    walk,
)
from htmlqs.rules.functions import AGGREGATES, FUNCTIONS, lookup

#: From a URL or a path as written, and whether a file must exist, to an absolute URL.
Locate = Callable[[str, bool], str]

_WEB_ADDRESS = re.compile(r"(https?|file)://\S+", re.IGNORECASE)
_BARE_NAME = re.compile(r"[^./\\:~]+")


def opens_page(call: Call) -> bool:
    """True if the call's first argument is opened as a page."""
    function = FUNCTIONS.get(call.name)
    return function is not None and function.opens_page


def reads_pictures(node: object) -> bool:
    """True for a call whose arguments are opened as pictures."""
    function = FUNCTIONS.get(node.name) if isinstance(node, Call) else None
    return function is not None and function.kind == "picture"


class Resolver:
    """Rewrites the rules of one program, and collects their mistakes and the pages they name."""

    def __init__(
        self,
        heads: Collection[str],
        params: Mapping[str, Object],
        predicates: Collection[tuple[str, int]],
        locate: Locate,
        mistakes: list[Mistake],
    ) -> None:
        self.heads = heads
        self.params = params
        self.predicates = predicates
        self.locate = locate
        self.mistakes = mistakes
        self.named: list[str] = []
        self._numbers = count(1)

    def body(self, body: Steps) -> Steps:
        """A rule's conditions."""
        searched = [node.pieces[0] for node in walk(body) if _lone_capture(node)]  # type: ignore[attr-defined]
        self._bound = {
            node.name for node in _binders(body) if not any(node is var for var in searched)
        }
        return self._body(body)

    def head(self, head: Term) -> Term:
        """A rule's head. A text that spells a URL is that URL, so that a rule can open it."""

        def spelt_url(node: Node) -> Node:
            if isinstance(node, Const) and type(node.value) is str:
                return self._url(node) if _WEB_ADDRESS.fullmatch(node.value) else node
            return node

        return rewrite(self._expression(head), spelt_url)

    def _body(self, body: Steps) -> Steps:
        return tuple(new for step in body for new in self._step(step))

    def _step(self, step: Step) -> list[Step]:
        match step:
            case Match():
                return self._match(step)
            case Member():
                item, extra = self._pattern(step.item)
                return [*extra, step.but(item=item, collection=self._value(step.collection))]
            case Bind() if step.var.name in self.params:
                left = self._expression(step.var)
                return [Compare("==", left, self._expression(step.value), step.span)]
            case Bind():
                return [step.but(value=self._value(step.value))]
            case Compare():
                left, right = self._expression(step.left), self._expression(step.right)
                return [step.but(left=left, right=right)]
            case Holds():
                return self._holds(step)
            case Order():
                return [step.but(key=self._expression(step.key))]
            case Distinct():
                return [step.but(apart=tuple(map(self._expression, step.apart)))]
            case Limit():
                return [step.but(count=self._count(step.count))]
        return [with_bodies(step, [self._body(inner) for inner in bodies(step)])]

    def _match(self, step: Match) -> list[Step]:
        term, extra = self._pattern(step.term)
        source: Term = step.source
        if isinstance(source, Address):
            if name := self._head_named(source.text):
                return [*extra, Read(name, term, step.span)]
            source = self._page(source)
        elif isinstance(source, Call):
            made = Var(f"_Source{next(self._numbers)}", source.span)
            extra.append(Bind(made, self._expression(source), source.span))
            source = made
        else:
            source = self._page(self._expression(source))
        return [*extra, step.but(source=source, term=term)]

    def _head_named(self, text: str) -> str | None:
        if text in self.heads:
            return text
        alike = [name for name in self.heads if name.casefold() == text.casefold()]
        return alike[0] if len(alike) == 1 else None

    def _page(self, term: Term) -> Term:
        """Where a page is expected, a constant is its address."""
        if isinstance(term, Address):
            try:
                return self._url(term, must_exist=True)
            except HtmlqsError:
                if not _BARE_NAME.fullmatch(term.text):
                    raise
                hint = suggestion(term.text, self.heads)
                self._mistake(f"there is no head or file called {term.text}{hint}", term.span)
                return Const("", term.span)
        if isinstance(term, Const) and isinstance(term.value, str):
            return self._url(term, must_exist=True)
        if isinstance(term, Const) and isinstance(term.value, Link):
            self.named.append(term.value.url)
        return term

    def _url(self, node: Address | Const, must_exist: bool = False, named: bool = True) -> Const:
        text = node.text if isinstance(node, Address) else text_of(node.value)
        url = self.locate(text, must_exist)
        if named:
            self.named.append(url)
        return Const(Url(url), node.span)

    def _value(self, term: Term) -> Term:
        """An expression that a variable is bound to, and that a rule may go on to open."""
        is_data = not any(isinstance(node, Call) for node in walk(term))
        return self.head(term) if is_data else self._expression(term)

    def _expression(self, term: Term) -> Term:
        def change(node: Node) -> Node:
            match node:
                case Var(name) if name in self.params:
                    return Const(self.params[name], node.span)
                case Address():
                    return self._url(node)
                case LinkTerm(Anything(), url):
                    return url if isinstance(url, Const) else Call("url", (url,), node.span)
                case Call():
                    self._check_call(node)
                    self._name_site(node)
                    if opens_page(node) and node.args:
                        return node.but(args=(self._page(node.args[0]), *node.args[1:]))
                    if reads_pictures(node):
                        return node.but(args=tuple(map(self._page, node.args)))
                case Aggregate(name) if name not in AGGREGATES:
                    hint = suggestion(name, AGGREGATES)
                    self._mistake(f"there is no aggregate called {name}{hint}", node.span)
            return node

        result = rewrite(term, change)
        for node in walk(result):
            if isinstance(node, Anything | Contains | Deep | Absent | Whole) or (
                isinstance(node, TupleTerm) and node.more
            ):
                self._mistake("this matches values, but a value is needed here", node.span)
                break
        return result

    def _name_site(self, call: Call) -> None:
        """`url(concat("https://ferry.test/page/", $N))` names that site, as a whole URL does."""
        match call:
            case Call("url", (Call("concat", (Const(str(start)) as written, *_)),)):
                if re.match(r"(?i)https?://[^/?#\s]+[/?]", start):
                    self._url(written)

    def _check_call(self, call: Call) -> None:
        function = lookup(call.name)
        given = len(call.args)
        if function is None:
            if (call.name, given + 1) not in self.predicates:
                hint = suggestion(call.name, [*FUNCTIONS, *AGGREGATES])
                self._mistake(f"there is no function called {call.name}{hint}", call.span)
        elif function.kind == "test":
            self._mistake(f"{call.name}(…) is a condition, and gives no value", call.span)
        elif not function.least <= given <= (function.most or given):
            self._mistake(f"{call.name} is called as {function.signature}", call.span)

    def _holds(self, step: Holds) -> list[Step]:
        call = step.call
        function = FUNCTIONS.get(call.name)
        if (call.name, len(call.args)) in self.predicates:
            pass
        elif call.name in ("order", "limit"):
            self._mistake("order and limit belong to the whole rule, outside brackets", call.span)
        elif function is None:
            tests = [name for name, each in FUNCTIONS.items() if each.kind == "test"]
            words = ["optional", "first", "order", "limit", "distinct", "expect"]
            hint = suggestion(call.name, [*tests, *words, *(name for name, _ in self.predicates)])
            hint = hint or "; --consult FILE.pl adds your own predicates"
            self._mistake(f"there is no condition {call.name}/{len(call.args)}{hint}", call.span)
        elif function.kind != "test":
            self._mistake(f"{call.name}(…) gives a value: bind it with $X = …", call.span)
        elif not function.least <= len(call.args) <= (function.most or len(call.args)):
            self._mistake(f"{call.name} is called as {function.signature}", call.span)
        args = tuple(
            Var(f"_Any{next(self._numbers)}", arg.span)
            if isinstance(arg, Anything)
            else self._expression(arg)
            for arg in call.args
        )
        return [step.but(call=call.but(args=args))]

    def _count(self, term: Term) -> Const:
        term = self._expression(term)
        text = text_of(term.value).strip() if isinstance(term, Const) else ""
        if text.isascii() and text.isdigit() and len(text) < 19:
            return Const(int(text), term.span)
        self._mistake("limit takes a whole number", term.span)
        return Const(0, term.span)

    def _pattern(self, term: Term) -> tuple[Term, list[Step]]:
        """A term to match, and conditions that it needs beside it."""
        extra: list[Step] = []

        def held(value: Term, span: Span) -> Var:
            var = Var(f"_Given{next(self._numbers)}", span)
            extra.append(Bind(var, value, span))
            return var

        def piece(part: object, alone: bool) -> object:
            if isinstance(part, Const):
                return text_of(part.value) if alone else held(part, part.span)
            if alone and isinstance(part, Var) and part.name in self._bound:
                return Mention(part, part.span)
            return part

        def change(node: Node) -> Node:
            match node:
                case Var(name) if name in self.params:
                    value = self.params[name]
                    given = Const(value, node.span)
                    return held(given, node.span) if isinstance(value, List) else given
                case Address():
                    return self._url(node, named=False)
                case LinkTerm(url=Const(str()) as url):
                    return node.but(url=self._url(url, named=False))
                case Contains(pieces):
                    return node.but(pieces=tuple(piece(p, len(pieces) == 1) for p in pieces))
                case Whole(Const() as given):
                    return node.but(var=held(given, node.span))
                case Call() | Aggregate():
                    self._mistake("compute this first, with $X = …, and match $X", node.span)
                case AttrTerm(Deep() | Absent()) | AttrTerm(_, Deep() | Absent()):
                    self._mistake("* and ! stand before a member of a set: {*…}", node.span)
            return node

        result = rewrite(term, change)
        return (SetTerm((result,), term.span) if isinstance(term, Deep | Absent) else result), extra

    def _mistake(self, message: str, span: Span) -> None:
        self.mistakes.append(Mistake(message, span))


def _lone_capture(node: Node) -> bool:
    return isinstance(node, Contains) and len(node.pieces) == 1 and isinstance(node.pieces[0], Var)


def _binders(body: Steps) -> list[Var]:
    """The places where a variable may get its value."""
    places = [
        node.term
        if isinstance(node, Match)
        else node.item
        if isinstance(node, Member)
        else node.var
        for node in walk(body)
        if isinstance(node, Match | Member | Bind)
    ]
    return [node for node in walk(tuple(places)) if isinstance(node, Var)]
