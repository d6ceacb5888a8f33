"""A body's conditions, as goals."""

from collections.abc import Mapping, Sequence
from itertools import count

from htmlqs.compiler.binding import gives, is_user_call, joined, opened, opens_pages, services
from htmlqs.compiler.expressions import call_user, compute
from htmlqs.compiler.goals import (
    Choice,
    Compound,
    Goals,
    IfUsed,
    Prolog,
    Results,
    Variable,
    negation,
    once,
)
from htmlqs.compiler.heads import Head
from htmlqs.compiler.nodes import Fault, Read, Scan, Step, Steps, bodies
from htmlqs.compiler.order import arrange, multiplies
from htmlqs.compiler.reads import read_rows
from htmlqs.compiler.resolve import opens_page
from htmlqs.compiler.scope import Binding, Scope
from htmlqs.compiler.shapes import is_gather
from htmlqs.compiler.terms import Matcher
from htmlqs.compiler.views import required_words
from htmlqs.facts.terms import quote
from htmlqs.rules.form import (
    Bind,
    Call,
    Compare,
    Either,
    First,
    Holds,
    LinkTerm,
    Match,
    Member,
    Not,
    Optional,
    SetTerm,
    Term,
    Var,
    variables,
    walk,
)
from htmlqs.rules.functions import FUNCTIONS


class Context:
    """What all the clauses of a program share."""

    def __init__(self, heads: Mapping[str, Head], nullable: bool) -> None:
        self.heads = heads
        #: True if a column can be empty.
        self.nullable = nullable
        self.indexes = count(1)


class BodyWriter:
    """Adds the goals of conditions, already in order, to a scope."""

    def __init__(
        self, context: Context, scope: Scope, cycle: Sequence[str] = (), repeats: bool = False
    ) -> None:
        self.context = context
        self.scope = scope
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

    def write(self, steps: Sequence[Step], later: Sequence[Step] = ()) -> None:
        for number, step in enumerate(steps):
            self._announce(step)
            self._step(step, [*steps[number + 1 :], *later], [*steps, *later])

    def first_opened(self, step: Step) -> list[str]:
        """The bound variables whose pages a condition opens before it tests anything else."""
        names = [var.name for var in opened(step)]
        for body in bodies(step):
            for first in arrange(body, self.scope.bindings.keys(), self.scope.spelt)[:1]:
                names += self.first_opened(first)
        known = self.scope.bindings
        return [name for name in dict.fromkeys(names) if name in known and not known[name].ranges]

    def _announce(self, step: Step) -> None:
        for name in self.first_opened(step):
            if name not in self.announced and self.repeats and self.eager and self.scope.goals:
                goals = self.scope.goals
                mode = "follow" if self.cycle else "open"
                source = self.scope.bindings[name].value
                self.scope.goals = [Compound("ahead", mode, source, Results(goals), Goals(goals))]
            self.announced.add(name)

    def _step(self, step: Step, later: Sequence[Step], every: Sequence[Step]) -> None:
        scope = self.scope
        if self.cycle:
            for var in opened(step):
                if not scope.bindings[var.name].ranges:
                    scope.add("follow", scope.bindings[var.name].value)
        match step:
            case Match() | Scan() | Read():
                self._generate(step, later, every)
            case Compare():
                left, right = self._value(step.left), self._value(step.right)
                scope.add("compares", quote(step.op), left, right)
            case Bind():
                self._bind(step)
            case Member():
                self._member(step)
            case Holds():
                self._holds(step.call, is_user_call(step))
            case Not():
                goals = self._inside(step.body, eager=False).goals
                unsure = opens_pages(step) or services(step)
                scope.goals.append(Compound("none", Goals(goals)) if unsure else negation(goals))
            case First() | Optional():
                self._first_or_optional(step)
            case Either():
                self._either(step)
            case _:
                raise Fault("order and limit belong to the whole rule, outside brackets", step.span)

    def _value(self, term: Term, hint: str = "") -> Prolog:
        return compute(term, self.scope, bool(self.cycle), hint)

    def _origin(self, term: Term) -> Prolog:
        """The place of a computed value: that of what it was computed from."""
        places = [self.scope.place(name) for name in variables(term)]
        return places[0] if len(places) == 1 else places

    def _bind(self, step: Bind) -> None:
        value = self._value(step.value, step.var.name)
        is_part = isinstance(step.value, Call) and step.value.name not in ("url", "page")
        self.scope.bind(step.var, Binding(value, (self._origin(step.value),), is_part=is_part))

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

    def _holds(self, call: Call, by_user: bool) -> None:
        scope = self.scope
        if not by_user:
            scope.add(FUNCTIONS[call.name].predicate, *map(self._value, call.args))
            return
        new = [arg for arg in call.args if isinstance(arg, Var) and arg.name not in scope.bindings]
        outputs = {var: Variable(var.name) for var in new}
        args = [outputs[arg] if arg in outputs else self._value(arg) for arg in call.args]
        call_user(call.name, args, list(outputs.values()), scope)
        for var, value in outputs.items():
            if self.cycle:
                scope.add("computed", value)
            scope.bind(var, Binding(value, ([Compound(call.name, *args)],)))
            self._multiplied()

    def _multiplied(self) -> None:
        self.repeats = True
        self.fresh = None

    def _inside(self, body: Steps, eager: bool) -> Scope:
        writer = BodyWriter(self.context, self.scope.inner(), self.cycle, self.repeats)
        writer.eager = eager
        writer.fresh = self.fresh
        writer.from_heads = set(self.from_heads)
        writer.write(arrange(body, self.scope.bindings.keys(), self.scope.spelt))
        return writer.scope

    def _first_or_optional(self, step: First | Optional) -> None:
        scope = self.scope
        inner = self._inside(step.body, eager=isinstance(step, Optional))
        new = {name: b for name, b in inner.bindings.items() if name not in scope.bindings}
        if isinstance(step, First):
            scope.goals.append(once(inner.goals))
            scope.bindings |= new
            scope.evidence += inner.evidence
            return
        # Where the conditions do not hold, only a variable can be left empty.
        for name, binding in new.items():
            value = _in_variable(binding.value, name, inner)
            places = tuple(_in_variable(place, "Place", inner) for place in binding.places)
            scope.bindings[name] = Binding(value, places, binding.spelt)
        if inner.local_joins:
            scope.local_joins.append(_in_variable(inner.local_joins, "Joins", inner))
        if inner.evidence:
            scope.evidence.append(_in_variable(inner.evidence, "Evidence", inner))
        otherwise = [Compound("empty", Results(inner.goals))]
        scope.goals.append(Choice(["*->", ";"], inner.goals, ["true"], otherwise))
        self._multiplied()

    def _either(self, step: Either) -> None:
        scope = self.scope
        sides = [self._inside(branch, eager=self.eager) for branch in step.branches]

        def on_each_side(hint: str, terms: list[Prolog]) -> Variable:
            variable = Variable(hint)
            for side, term in zip(sides, terms, strict=True):
                side.goals.append(IfUsed("=", term, variable))
            return variable

        merged: dict[str, Binding] = {}
        for name in sorted(gives(step)):
            found = [side.bindings[name] for side in sides]
            merged[name] = Binding(
                on_each_side(name, [binding.value for binding in found]),
                (on_each_side("Place", [binding.places[0] for binding in found]),),
                spelt=any(binding.spelt for binding in found),
                is_url=all(binding.is_url for binding in found),
                ranges=all(binding.ranges for binding in found),
                from_sides=True,
            )
        joins: list[Prolog] = [
            [*side.local_joins, *side.places(joined(branch) - scope.bindings.keys() - gives(step))]
            for side, branch in zip(sides, step.branches, strict=True)
        ]
        if any(joins):
            scope.local_joins.append(on_each_side("Joins", joins))
        if scope.proving:
            scope.evidence.append(on_each_side("Evidence", [side.evidence for side in sides]))
        choice = Choice([";"] * (len(sides) - 1), *(side.goals for side in sides))
        scope.goals.append(choice if merged else once([choice]))
        for name, binding in merged.items():
            earlier = scope.bindings.get(name)
            scope.bindings[name] = earlier.and_then(binding) if earlier else binding
            self._multiplied()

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


def _in_variable(term: Prolog, hint: str, scope: Scope) -> Variable:
    variable = Variable(hint)
    scope.goals.append(IfUsed("=", term, variable))
    return variable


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
