"""Matching a page, a head or a collection, directly or through an index."""

from collections.abc import Sequence

from htmlqs.compiler.binding import gives
from htmlqs.compiler.context import Context
from htmlqs.compiler.expressions import compute
from htmlqs.compiler.gaps import GapWriter
from htmlqs.compiler.goals import (
    Compound,
    Goals,
    Prolog,
    Results,
    Variable,
    once,
)
from htmlqs.compiler.nodes import Read, Scan, Step
from htmlqs.compiler.order import multiplies
from htmlqs.compiler.reads import read_rows
from htmlqs.compiler.resolve import opens_page
from htmlqs.compiler.scope import Binding, Scope
from htmlqs.compiler.shapes import is_gather
from htmlqs.compiler.terms import Matcher
from htmlqs.compiler.views import required_words
from htmlqs.facts.terms import quote
from htmlqs.rules.form import (
    Call,
    Compare,
    LinkTerm,
    Match,
    Member,
    SetTerm,
    Term,
    Var,
    variables,
    walk,
)


class MatchWriter:
    """Adds the goals of a match to a scope, and keeps what decides whether it gets an index."""

    def __init__(
        self,
        context: Context,
        scope: Scope,
        gaps: GapWriter,
        cycle: Sequence[str] = (),
        repeats: bool = False,
    ) -> None:
        self.context = context
        self.scope = scope
        self.gaps = gaps
        #: The heads still being solved, if this is a recursive rule.
        self.cycle = cycle
        #: True once the next goal may run many times, so that it is worth an index.
        self.repeats = repeats
        #: True if the goals so far may be run to their end before any answer is used.
        self.eager = True
        #: Source variables whose pages need no announcing.
        self.announced = set(scope.bindings)
        #: The source variable whose page the goals so far give once, more or less.
        self.fresh: str | None = None
        #: The first recursive row that was read.
        self.recursive_row: Compound | None = None
        #: The variables that hold the one row of a head that gathers all its solutions.
        self.from_heads: set[str] = set()

    def _value(self, term: Term, hint: str = "") -> Prolog:
        return compute(term, self.scope, bool(self.cycle), hint)

    def _origin(self, term: Term) -> Prolog:
        """The place of a computed value: that of what it was computed from."""
        places = [self.scope.place(name) for name in variables(term)]
        return places[0] if len(places) == 1 else places

    def _multiplied(self) -> None:
        self.repeats = True
        self.fresh = None

    def _member(self, step: Member) -> None:
        scope = self.scope
        tests = gives(step) <= scope.bindings.keys()
        collection = self._value(step.collection)
        start = len(scope.goals)
        if tests and isinstance(step.item, Var) and self._is_tested_often(step):
            name = step.item.name
            inner = scope.inner(hide=[name])
            self._items(step, collection, inner)
            key = Compound("=", scope.bindings[name].value, inner.bindings[name].value)
            fixed = [collection] if variables(step.collection) else []
            index = Compound("index", str(next(self.context.indexes)), *fixed)
            scope.add("join", index, [key], Results(inner.goals), Goals(inner.goals))
            scope.bindings[name] = scope.bindings[name].and_then(inner.bindings[name])
        else:
            self._items(step, collection, scope)
        if tests:
            scope.goals[start:] = [once(scope.goals[start:])]
        else:
            self._multiplied()

    def _is_tested_often(self, step: Member) -> bool:
        """True if one collection, a constant or a head's, is likely to serve for many tests."""
        if not self.repeats or self.scope.proving:
            return False
        if isinstance(step.collection, Var):
            return step.collection.name in self.from_heads - gives(step)
        return not any(isinstance(node, Var | Call) for node in walk(step.collection))

    def _items(self, step: Member, collection: Prolog, scope: Scope) -> None:
        item, place = Variable("Item"), Variable("Place")
        scope.add("item", collection, self._origin(step.collection), item, place)
        matcher = Matcher(scope)
        matcher.match(step.item, scope.new("Cursor", "root", item, place))
        matcher.finish()

    def _generate(
        self, step: Match | Scan | Read, later: Sequence[Step], every: Sequence[Step]
    ) -> None:
        """Match a page or a head, through an index if that would otherwise be done many times."""
        scope = self.scope
        if isinstance(step, Scan) and (known := scope.bindings.get(step.source.name)):
            if known.ranges and step.term is None:
                return
            if known.ranges:
                step = Match(step.source, step.term, step.span)  # type: ignore[arg-type]
        source = step.source if isinstance(step, Match | Scan) else None
        name = source.name if isinstance(source, Var) else None
        recursive = isinstance(step, Read) and step.name in self.cycle
        direct = not self.repeats or (isinstance(step, Match) and self._is_cheap(name))
        new = gives(step) - scope.bindings.keys()
        if direct or (recursive and self.recursive_row is None):
            self._match(step, scope, every)
        else:
            self._join(step, later, every, recursive)
        self.eager &= not recursive
        if isinstance(step, Read) and isinstance(step.term, Var):
            head = self.context.heads[step.name]
            if not head.mixed and is_gather(head.rules[0].head) and step.term.name in new:
                self.from_heads.add(step.term.name)
        if isinstance(step, Scan):
            self.fresh = None if self.repeats else name
            self.repeats = True
        if _many_ways(step):
            self._multiplied()

    def _is_cheap(self, source: str | None) -> bool:
        """True if an index on this source would be read about as often as it is built."""
        return source is not None and (source == self.fresh or self.scope.bindings[source].is_part)

    def _join(
        self,
        step: Match | Scan | Read,
        later: Sequence[Step],
        every: Sequence[Step],
        recursive: bool,
    ) -> None:
        scope = self.scope
        given = [name for name in variables(step) if name in scope.bindings]
        source = variables(step.source) if isinstance(step, Match) else []
        shared = [name for name in given if name in gives(step) and name not in source]
        inner = scope.inner(hide=shared)
        self._match(step, inner, every)
        keys: list[Prolog] = [
            Compound("=", scope.bindings[name].value, inner.bindings[name].value) for name in shared
        ]
        for known, new in _equations(later, scope, gives(step)):
            keys.append(Compound("==", compute(known, scope), compute(new, inner)))
        if recursive:
            scope.add("join_recursive", keys, Goals(inner.goals))
        else:
            fixed = [scope.bindings[name].value for name in given if name not in shared]
            index = Compound("index", str(next(self.context.indexes)), *fixed)
            scope.add("join", index, keys, Results(inner.goals), Goals(inner.goals))
        for name, binding in inner.bindings.items():
            scope.bindings[name] = (
                scope.bindings[name].and_then(binding) if name in shared else binding
            )
        scope.evidence += inner.evidence

    def _match(self, step: Match | Scan | Read, scope: Scope, every: Sequence[Step]) -> None:
        if isinstance(step, Read):
            recursive = step.name in self.cycle
            head = self.context.heads[step.name]
            row = read_rows(step, head, scope, recursive, self.context.nullable)
            if recursive and self.recursive_row is None:
                self.recursive_row = row
            return
        if isinstance(step, Scan):
            words: list[Prolog] = [quote(word) for word in required_words(step.source.name, every)]
            url = scope.new(step.source.name, "each_page", words)
            scope.bind(step.source, Binding(url, ([url],), is_url=True, ranges=True))
            if step.term is not None and not scope.denying:
                # An index serves every value of the variables around it.
                known = scope.values() if scope is self.scope else {step.source.name: url}
                scope.goals += self.gaps.keep(known)
        if step.term is None:
            return
        subject = compute(step.source, scope)
        name = step.source.name if isinstance(step.source, Var) else None
        if isinstance(step.term, LinkTerm) and name and isinstance(step, Match):
            cursor = scope.new("Link", "root", subject, scope.place(name))
        elif name is None or scope.bindings[name].is_url or scope is not self.scope:
            cursor = scope.new("Page", "source", subject)
        else:
            cursor = scope.new("Source", "source", subject, scope.place(name))
        matcher = Matcher(scope)
        matcher.match(step.term, cursor)
        matcher.finish()


def _many_ways(step: Match | Scan | Read) -> bool:
    if isinstance(step, Read):
        return True
    if isinstance(step.term, SetTerm):
        return any(map(multiplies, step.term.members))
    return False


def _equations(later: Sequence[Step], scope: Scope, new: set[str]) -> list[tuple[Term, Term]]:
    """The later `==` tests between what is bound now and what the next condition binds."""
    found = []
    for step in later:
        if not (isinstance(step, Compare) and step.op in ("==", "===")):
            continue
        if any(isinstance(node, Call) and not _is_pure(node) for node in walk(step)):
            continue
        for known, other in ((step.left, step.right), (step.right, step.left)):
            mine, theirs = set(variables(known)), set(variables(other))
            bound = scope.bindings.keys()
            if mine and theirs and mine <= bound - new and theirs <= new - bound:
                found.append((known, other))
    return found


def _is_pure(call: Call) -> bool:
    return not opens_page(call) and call.name != "position"
