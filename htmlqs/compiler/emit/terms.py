"""A term that is matched, as steps of `prolog/match.pl`.

`{*Fare=>$F}` becomes `named_below(Page, 'Fare', Value), object(Value, F)`. Each step goes from one
cursor to the next, so there is no interpreter of terms at run time.
"""

from htmlqs.compiler.analyse.binding import positives
from htmlqs.compiler.emit.scope import Binding, Scope
from htmlqs.compiler.goals import Choice, Compound, IfUsed, Prolog, Variable, negation, once
from htmlqs.compiler.nodes import Fault, Mention
from htmlqs.facts.terms import quote
from htmlqs.model.objects import text_of
from htmlqs.rules.form import (
    Absent,
    Anything,
    AttrTerm,
    Const,
    Contains,
    Deep,
    LinkTerm,
    SetTerm,
    Term,
    TupleTerm,
    Var,
    Whole,
)


def _core(term: Term) -> Term:
    """The term inside any `$X@`."""
    return _core(term.term) if isinstance(term, Whole) else term


def _constant(term: Const) -> str:
    return quote(text_of(term.value))


def _mention(term: Contains) -> Mention | None:
    first: object = term.pieces[0] if term.pieces else None
    return first if isinstance(first, Mention) else None


def _pattern(term: Contains, captures: dict[Var, Variable]) -> Prolog:
    """The pattern as `contains/2` takes it."""
    return [
        quote(piece)
        if isinstance(piece, str)
        else Compound("capture", captures.get(piece, "_"))
        if isinstance(piece, Var)
        else "gap(_)"
        for piece in term.pieces
    ]


def outdo(rivals: Prolog | None, words: Prolog, scope: Scope) -> None:
    """Add the test that none of the rivals of a `$X@~$W` has the words."""
    if rivals is not None:
        scope.add(
            "unrivalled", rivals, Compound("reads", [scope.new("Words", "words_to_find", words)])
        )


class Matcher:
    """Adds to a scope the goals that match terms. `finish` adds those that had to wait."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._negated: list[tuple[Absent, Prolog, bool]] = []
        self._mentions: list[tuple[str, Prolog, Mention]] = []
        #: For each `$X@~$W`, what would answer in its place if it had the words too.
        self.rivals: dict[Mention, Prolog] = {}

    def text_for(self, mention: Mention) -> tuple[Prolog, Prolog | None]:
        """The text in which a `~$W` is to be looked for, and its rivals. The caller tests them."""
        test, cursor, _ = waiting = next(each for each in self._mentions if each[2] is mention)
        self._mentions.remove(waiting)
        found = self.scope.new("Read", "object" if test == "reads" else "member_text", cursor)
        return self.scope.new("Text", "words_to_find", found), self.rivals.get(mention)

    def finish(self) -> None:
        """Add the tests that read variables which a later part of the term may bind."""
        for test, cursor, mention in self._mentions:
            if mention.var.name not in self.scope.bindings:
                raise Fault(f"nothing binds ${mention.var.name} here", mention.span)
            value = self.scope.bindings[mention.var.name].value
            self.scope.add(test, cursor, [self.scope.new("Words", "words_to_find", value)])
            outdo(self.rivals.get(mention), value, self.scope)
        for absent, cursor, as_value in self._negated:
            inner = Matcher(self.scope.inner())
            inner.member(absent.term, cursor, as_value)
            inner.finish()
            self.scope.goals.append(negation(inner.scope.goals))
        self._negated, self._mentions = [], []

    def match(
        self, term: Term, cursor: Prolog, as_value: bool = False, test: str = "reads"
    ) -> None:
        """Match a term against the object under a cursor, which may be an attribute's value."""
        scope = self.scope
        match term:
            case Anything():
                pass
            case Var():
                scope.bind(term, self._at(cursor, scope.new(term.name, "object", cursor)))
            case Whole():
                self.match(term.term, cursor, as_value, test)
                self.match(term.var, cursor)
            case Const():
                scope.add("equals", cursor, _constant(term))
                self._saw(cursor)
            case Contains():
                self._contains(term, cursor, test)
            case LinkTerm() | AttrTerm() if as_value:
                self.match(term, scope.new("Member", "member_of", cursor))
            case LinkTerm():
                self._link(term, cursor)
            case AttrTerm():
                name, value = Variable("Name"), Variable("Value")
                scope.add("attribute", cursor, name, value)
                self.match(term.name, name)
                self.match(term.value, value, as_value=True)
            case SetTerm():
                for member in term.members:
                    self._each_or_once(member, cursor, as_value)
            case TupleTerm():
                members: list[Prolog] = [Variable("Member") for _ in term.members]
                scope.add("members_start" if term.more else "members_are", cursor, members)
                for member, held in zip(term.members, members, strict=True):
                    self.match(member, held)
            case _:
                raise Fault("* and ! stand before a member of a set: {*…}", term.span)

    def _each_or_once(self, member: Term, cursor: Prolog, as_value: bool) -> None:
        """A member that binds nothing need only match once."""
        if isinstance(member, Absent):
            self._negated.append((member, cursor, as_value))
            return
        start, waiting = len(self.scope.goals), len(self._negated) + len(self._mentions)
        self.member(member, cursor, as_value)
        if not any(positives(member)) and waiting == len(self._negated) + len(self._mentions):
            self.scope.goals[start:] = [once(self.scope.goals[start:])]

    def member(self, term: Term, cursor: Prolog, as_value: bool) -> None:
        """Match a member of a set against what the list under a cursor holds."""
        scope = self.scope
        deep = isinstance(term, Deep)
        while isinstance(term, Deep):
            term = term.term
        if isinstance(term, Absent):
            self._negated.append((term, cursor, as_value))
        elif isinstance(term, AttrTerm) and isinstance(term.name, Const) and (deep or not as_value):
            step = "named_below" if deep else "named"
            value = scope.new("Value", step, cursor, _constant(term.name))
            self.match(term.value, value, as_value=True)
        else:
            found, core = Variable("Found" if deep else "Member"), _core(term)
            if as_value and not deep and isinstance(core, Const):
                steps = [Compound("part_for", cursor, _constant(core), found)]
            else:
                steps = [Compound(step, cursor, found) for step in _steps(core, deep, as_value)]
            scope.goals.append(Choice([";"], steps[:1], steps[1:]) if steps[1:] else steps[0])
            self.match(term, found, test="member_reads")
            if (deep or as_value) and any(positives(term)):
                self._once_a_place(core, cursor, found, deep)

    def _once_a_place(self, term: Term, root: Prolog, found: Prolog, deep: bool) -> None:
        """Leave out a match of a label whose link matches too, and the like: see `rivals.pl`."""
        if isinstance(term, Var | Anything) and deep:
            self.scope.add("stands_alone", root, found)
        if not isinstance(term, Const | Contains):
            return
        search = "parts" if not deep else "captures" if any(positives(term)) else "whole"
        rivals = self.scope.new("Rivals", "rivals", search, root, found)
        if isinstance(term, Const):
            self.scope.add("unrivalled", rivals, Compound("equals", _constant(term)))
        elif mention := _mention(term):
            self.rivals[mention] = rivals
        else:
            self.scope.add("unrivalled", rivals, Compound("reads", _pattern(term, {})))

    def _contains(self, term: Contains, cursor: Prolog, test: str) -> None:
        if mention := _mention(term):
            self._mentions.append((test, cursor, mention))
            self._saw(cursor)
            return
        captures = {piece: Variable(piece.name) for piece in term.pieces if isinstance(piece, Var)}
        self.scope.add(test, cursor, _pattern(term, captures))
        for var, value in captures.items():
            self.scope.bind(var, self._at(cursor, value))
        if not captures:
            self._saw(cursor)

    def _link(self, term: LinkTerm, cursor: Prolog) -> None:
        target = term.url
        url = Variable(target.name if isinstance(target, Var) else "Url")
        if isinstance(term.label, Anything):
            self.scope.add("link_url", cursor, url)
        else:
            label = Variable("Label")
            self.scope.add("link", cursor, label, url)
            self.match(term.label, label)
        if isinstance(target, Var):
            self.scope.bind(target, self._at(cursor, url)._replace(is_url=True, is_part=False))
        elif not isinstance(target, Anything):
            self.match(target, self.scope.new("Address", "root", url, self._place(cursor)))

    def _place(self, cursor: Prolog) -> Variable:
        place = Variable("Place")
        self.scope.goals.append(IfUsed("place", cursor, place))
        return place

    def _at(self, cursor: Prolog, value: Prolog) -> Binding:
        self._saw(cursor)
        return Binding(value, (self._place(cursor),), is_part=True)

    def _saw(self, cursor: Prolog) -> None:
        if self.scope.proving:
            found = self.scope.new("Seen", "object", cursor)
            self.scope.evidence.append(Compound("seen", self._place(cursor), found))


def _steps(term: Term, deep: bool, as_value: bool) -> list[str]:
    """The predicates that give the candidates for a member of a set."""
    if deep:
        if isinstance(term, SetTerm) and any(isinstance(m, AttrTerm) for m in term.members):
            return ["record_below"]
        if isinstance(term, SetTerm | TupleTerm):
            return ["list_below"]
        if isinstance(term, AttrTerm):
            return ["attribute_below"]
        return ["link_below" if isinstance(term, LinkTerm) else "below"]
    if as_value:
        match term:
            case Var() | Anything():
                return ["item_in"]
            case Contains():
                return ["part_in"]
            case AttrTerm():
                return ["member_of", "measure_in"]
    return ["member_of"]
