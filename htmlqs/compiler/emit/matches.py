"""Match a term against a page, a head or a collection.

A condition that runs once is matched directly. One that would run again for each row of the
conditions before it goes through `join/4`, which matches once and indexes the results, so that a
join of two tables is not quadratic.
"""

from collections.abc import Iterable, Sequence

from htmlqs.compiler.analyse.binding import gives, gives_elements
from htmlqs.compiler.analyse.incompleteness import needs_pages
from htmlqs.compiler.analyse.projection import required_words
from htmlqs.compiler.analyse.resolve import opens_page
from htmlqs.compiler.emit.context import Context
from htmlqs.compiler.emit.expressions import call_function, compute
from htmlqs.compiler.emit.keys import (
    bound_first,
    containments,
    equations,
    is_pure,
    lone_mention,
    many_ways,
    phrase_test,
)
from htmlqs.compiler.emit.missing_rows import GapWriter
from htmlqs.compiler.emit.products import Product, is_unrelated
from htmlqs.compiler.emit.reads import read_rows
from htmlqs.compiler.emit.scope import Binding, Scope
from htmlqs.compiler.emit.terms import Matcher, outdo
from htmlqs.compiler.goals import Compound, Goals, IfUsed, Prolog, Results, Variable, atom, once
from htmlqs.compiler.nodes import Mention, Read, Scan, Step
from htmlqs.facts.terms import quote
from htmlqs.rules.form import Call, LinkTerm, Match, Member, Term, Var, variables, walk
from htmlqs.rules.functions import FUNCTIONS, is_lazy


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
        #: A source variable that has a new page for nearly every solution, so needs no index.
        self.fresh: str | None = None
        #: The first recursive row that was read.
        self.recursive_row: Compound | None = None
        #: The variables that keep one value over many solutions of the goals so far.
        self.lasting: set[str] = set()
        #: The joins that have no key, and the most rows that one may give; None is any number.
        self.products: list[Product] = []
        self.most_rows: int | None = None
        #: The source variables that have been matched.
        self._matched: set[str | None] = set()

    def value(self, term: Term, hint: str = "") -> Prolog:
        """Compute an expression. A call on values that many rows share is made only once."""
        scope = self.scope
        names = variables(term)
        if self.cycle or not any(map(self._handle, scope.bindings.keys() & names)):
            return compute(term, scope, bool(self.cycle), hint)
        if not isinstance(term, Call) or is_lazy(term.name) or not _is_plain(term):
            return compute(term, scope, hint=hint)
        if term.name in FUNCTIONS and all(n in scope.bindings and self._handle(n) for n in names):
            inner = scope.inner()
            index = self._index(names, inner)
            result = compute(term, inner, hint=hint)
            scope.add("join", index, [], Results(inner.goals), Goals(inner.goals))
            return result
        return call_function(term.name, [*map(self.value, term.args)], scope, hint or term.name)

    def _origin(self, term: Term) -> Prolog:
        """The place of a computed value: that of what it was computed from."""
        scope = self.scope
        opened = {
            call.args[0].name: call.name
            for call in walk(term)
            if isinstance(call, Call) and opens_page(call) and isinstance(call.args[0], Var)
        }
        places = [scope.place(name) for name in variables(term)]
        for number, name in enumerate(variables(term)):
            if scope.placing and name in opened and not scope.bindings[name].ranges:
                given = atom(opened[name]), scope.bindings[name].value, places[number]
                places[number] = Variable("Place")
                scope.goals.append(IfUsed("origin", *given, places[number]))
        return places[0] if len(places) == 1 else places

    def _multiplied(self, new: Iterable[str]) -> None:
        """The last condition may have many solutions, which differ in these variables."""
        self.repeats = True
        self.fresh = None
        self.lasting |= self.scope.bindings.keys() - set(new)

    def _handle(self, name: str) -> Prolog | None:
        """The handle of a variable, if many solutions share its value."""
        is_worth_it = name in self.lasting and not self.scope.proving
        return self.scope.bindings[name].handle if is_worth_it else None

    def _index(self, names: Iterable[str], inner: Scope) -> Compound:
        """A new index, for each value of these variables. `inner` takes them from their handles."""
        fixed: list[Prolog] = []
        for name in names:
            binding = self.scope.bindings[name]
            fixed.append((handle := self._handle(name)) or binding.value)
            if handle:
                inner.bindings[name] = binding._replace(value=inner.new(name, "recalled", handle))
        return Compound("index", str(next(self.context.indexes)), *fixed)

    def _member(self, step: Member) -> None:
        scope = self.scope
        new = gives(step) - scope.bindings.keys()
        match phrase_test(step):
            case (Var(name), phrase) if handle := self._handle(name):
                scope.add("has_phrase", handle, self.value(phrase))
                return
        if not new and isinstance(step.item, Var) and self._is_tested_often(step):
            name = step.item.name
            inner = scope.inner(hide=[name])
            index = self._index(variables(step.collection), inner)
            if scope.placing:
                index.args += (self._origin(step.collection),)
            self._items(step, compute(step.collection, inner, bool(self.cycle)), inner)
            key = Compound("=", scope.bindings[name].value, inner.bindings[name].value)
            join = Compound("join", index, [key], Results(inner.goals), Goals(inner.goals))
            scope.goals.append(once([join]))
            scope.bindings[name] = scope.bindings[name].and_then(inner.bindings[name])
            return
        collection = self.value(step.collection)
        start = len(scope.goals)
        self._items(step, collection, scope)
        if new:
            self._multiplied(new)
        else:
            scope.goals[start:] = [once(scope.goals[start:])]

    def _is_tested_often(self, step: Member) -> bool:
        """True if one collection is likely to serve for many tests."""
        names = variables(step.collection)
        if not self.repeats or self.scope.proving or not gives(step).isdisjoint(names):
            return False
        return _is_plain(step.collection) and all(map(self._handle, names))

    def _items(self, step: Member, collection: Prolog, scope: Scope) -> None:
        item, place = Variable("Item"), Variable("Place")
        scope.add("item", collection, self._origin(step.collection), item, place)
        matcher = Matcher(scope)
        matcher.match(step.item, scope.new("Cursor", "root", item, place))
        matcher.finish()
        if isinstance(step.item, Var) and gives_elements(step.collection):
            name = step.item.name
            scope.bindings[name] = scope.bindings[name]._replace(is_element=True)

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
        direct = not self.repeats or (isinstance(step, Match) and self._is_cheap(step, name))
        new = gives(step) - scope.bindings.keys()
        if direct or (recursive and self.recursive_row is None):
            self._match(step, scope, every)
        else:
            self._join(step, later, every, recursive)
        self._matched.add(name)
        self.eager &= not recursive
        if isinstance(step, Scan):
            self.fresh = None if self.repeats else name
            self.repeats = True
            self.lasting |= scope.bindings.keys() - new
        if many_ways(step):
            self._multiplied(new - {name, *bound_first(step)})

    def _is_cheap(self, step: Match, source: str | None) -> bool:
        """True if an index on this source would be read about as often as it is built."""
        if source is None or source == self.fresh:
            return source is not None
        bound = self.scope.bindings
        has_keys = not gives(step).isdisjoint(bound) or lone_mention(step, bound.keys())
        return bound[source].is_part and not (has_keys and self._handle(source))

    def _join(
        self,
        step: Match | Scan | Read,
        later: Sequence[Step],
        every: Sequence[Step],
        recursive: bool,
    ) -> None:
        scope = self.scope
        bound = set(scope.bindings)
        given = [name for name in variables(step) if name in bound]
        source = variables(step.source) if isinstance(step, Match) else []
        shared = [name for name in given if name in gives(step) and name not in source]
        equal = equations(later, bound, gives(step))
        by_words = not (recursive or shared or equal)
        mention = lone_mention(step, bound) if by_words else None
        fixed = [n for n in given if n not in shared and not (mention and n == mention.var.name)]
        inner = scope.inner(hide=shared)
        index = self._index([] if recursive else [n for n in fixed if n in source], inner)
        index.args += tuple(scope.bindings[n].value for n in fixed if n not in source)
        if scope.placing:
            index.args += tuple(scope.place(n) for n in source if self._keeps_place(n, inner))
        text, rivals = self._match(step, inner, every, mention) or (None, None)
        keys: list[Prolog] = [
            Compound("=", scope.bindings[name].value, inner.bindings[name].value) for name in shared
        ]
        keys += (Compound("==", compute(known, scope), compute(new, inner)) for known, new in equal)
        if recursive:
            scope.add("join_recursive", keys, Goals(inner.goals))
        elif mention and text:
            roles = Compound("phrase", compute(mention.var, scope)), Compound("text", text)
            scope.add("join_words", index, *roles, Results(inner.goals), Goals(inner.goals))
            scope.add("has_phrase", text, compute(mention.var, scope))
            outdo(rivals, compute(mention.var, scope), scope)
        elif by_words and (sides := next(containments(later, bound, gives(step)), None)):
            (role, known), (other_role, new) = sides
            roles = Compound(role, compute(known, scope)), Compound(other_role, compute(new, inner))
            scope.add("join_words", index, *roles, Results(inner.goals), Goals(inner.goals))
        else:
            join = Compound("join", index, keys, Results(inner.goals), Goals(inner.goals))
            if not keys:
                self._product(step, join, fixed, later)
            scope.goals.append(join)
        for name, binding in inner.bindings.items():
            if name in shared:
                scope.bindings[name] = scope.bindings[name].and_then(binding)
            elif name not in bound or name in gives(step):
                scope.bindings[name] = binding
        if not recursive and self.lasting.issuperset(fixed):
            self.lasting |= gives(step) - bound
        scope.evidence += inner.evidence

    def _product(self, step: Step, join: Compound, fixed: list[str], later: Sequence[Step]) -> None:
        """Note a join that has no key, and count its rows unless some variable ties it."""
        scope = self.scope
        new = gives(step) - scope.bindings.keys()
        by_page = all(scope.bindings[name].ranges for name in fixed)
        counter = None
        is_free = by_page or self._matched.issuperset(fixed)
        if self.most_rows is not None and is_free and is_unrelated(new, later):
            counter = scope.new("Counter", "product_counter", join.args[0], str(self.most_rows))
        self.products.append(Product(step, join, new, by_page, counter))

    def _keeps_place(self, source: str, scope: Scope) -> bool:
        """True if what is matched in this scope stands at the place of its source variable."""
        binding = scope.bindings[source]
        return not binding.is_url and (scope is self.scope or binding.is_part)

    def _match(
        self,
        step: Match | Scan | Read,
        scope: Scope,
        every: Sequence[Step],
        mention: Mention | None = None,
    ) -> tuple[Prolog, Prolog | None] | None:
        """With `mention`, its test is left out, and what the test needs is returned."""
        if isinstance(step, Read):
            recursive = step.name in self.cycle
            head = self.context.heads[step.name]
            row = read_rows(step, head, scope, recursive, self.context.nullable)
            if recursive and self.recursive_row is None:
                self.recursive_row = row
            return None
        if isinstance(step, Scan):
            words: list[Prolog] = [quote(word) for word in required_words(step.source.name, every)]
            url = scope.new(step.source.name, "each_page", words)
            scope.bind(step.source, Binding(url, ([url],), is_url=True, ranges=True))
            if step.term is not None and not scope.denying:
                # An index serves every value of the variables around it.
                known = scope.values() if scope is self.scope else {step.source.name: url}
                scope.goals += self.gaps.keep(known)
        if step.term is None:
            return None
        subject = compute(step.source, scope)
        name = step.source.name if isinstance(step.source, Var) else None
        if isinstance(step.term, LinkTerm) and name and isinstance(step, Match):
            cursor = scope.new("Link", "root", subject, scope.place(name))
        elif name is None or not self._keeps_place(name, scope):
            cursor = scope.new("Page", "source", subject)
        else:
            cursor = scope.new("Source", "source", subject, scope.place(name))
        matcher = Matcher(scope)
        matcher.match(step.term, cursor)
        text = matcher.text_for(mention) if mention else None
        matcher.finish()
        return text


def _is_plain(term: Term) -> bool:
    """True if an expression goes by the values of its variables, and by nothing else."""
    return is_pure(term) and not needs_pages(term)
