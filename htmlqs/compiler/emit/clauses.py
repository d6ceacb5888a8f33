"""A rule, as Prolog clauses.

The conditions come first. Then come the goals that apply to whole rows: aggregates, `order`,
`limit`, `expect`, and the test that a row is new.
"""

from collections.abc import Sequence

from htmlqs.compiler.analyse.binding import gives_all, opened
from htmlqs.compiler.analyse.projection import goes_by_place
from htmlqs.compiler.analyse.strata import Head
from htmlqs.compiler.emit.aggregates import Grouping
from htmlqs.compiler.emit.conditions import BodyWriter
from htmlqs.compiler.emit.context import Context
from htmlqs.compiler.emit.expectations import expect_of_result, expect_of_row, is_of_result
from htmlqs.compiler.emit.expressions import compute
from htmlqs.compiler.emit.links import each_link_once
from htmlqs.compiler.emit.missing_rows import GapWriter
from htmlqs.compiler.emit.places import counted_at, keeps_equal_rows, once_each_side, place_key
from htmlqs.compiler.emit.products import MOST_ROWS, count_row
from htmlqs.compiler.emit.reads import frontier_of, table_of
from htmlqs.compiler.emit.scope import Scope
from htmlqs.compiler.goals import (
    Clause,
    Compound,
    Goals,
    IfUsed,
    Prolog,
    Results,
    Variable,
    atom,
    occurrences,
    settle,
)
from htmlqs.compiler.nodes import Read, Scan, Step, Steps, nested
from htmlqs.compiler.rewrite.join_order import arrange, spelling, unbound
from htmlqs.compiler.shapes import (
    gathers,
    hints,
    identity,
    instance,
    is_unordered,
    own_columns,
    row_shape,
    shape_of,
)
from htmlqs.model.objects import text_of
from htmlqs.rules.form import (
    Aggregate,
    AttrTerm,
    Bind,
    Const,
    Distinct,
    Expect,
    Limit,
    LinkTerm,
    Match,
    Member,
    Modifier,
    Order,
    Rule,
    SetTerm,
    Term,
    Total,
    TupleTerm,
    Var,
    Whole,
    variables,
    walk,
)


class ClauseWriter:
    """Writes one body of a rule. `depth` limits the links that a recursive rule follows."""

    def __init__(
        self, rule: Rule, body: Steps, head: Head, context: Context, depth: int | None, proof: int
    ) -> None:
        self.head = head
        self.context = context
        self.depth = depth if head.cycle else None
        #: The rule's number, if proofs are wanted; else 0.
        self.proof = proof
        self.shape, self.leaves = shape_of(rule.head)
        self.orders = [step for step in body if isinstance(step, Order)]
        self.limits = [step for step in body if isinstance(step, Limit)]
        self.expects = [step for step in body if isinstance(step, Expect)]
        self.apart = [term for step in body if isinstance(step, Distinct) for term in step.apart]
        self.body: Steps = tuple(step for step in body if not isinstance(step, Modifier))
        given = gives_all(self.body)
        for var in walk((rule.head, *self.orders)):
            if isinstance(var, Var) and var.name not in given:
                raise unbound(var, self.body)
        #: True if each solution gets a key, which tells it from an equal one at another place.
        self.keyed = context.tells_rows_apart(head) and keeps_equal_rows(rule)
        placing = bool(proof) or (self.keyed and not self.apart)
        placing |= any(isinstance(n, Aggregate | Total) or goes_by_place(n) for n in walk(rule))
        self.scope = Scope(spelling(self.body), bool(proof), placing)
        self.gaps = GapWriter(context.incomplete, head, self.leaves, self.body)
        recursive = any(isinstance(s, Read) and s.name in head.cycle for s in self.body)
        self.writer = BodyWriter(context, self.scope, self.gaps, head.cycle if recursive else ())
        self.notes: list[Prolog] = []

    def clauses(self) -> list[Clause]:
        scope, labels = self.scope, hints(self.leaves)
        frontier = 0
        written = walk((*self.leaves, *self.orders, self.body))
        if aggregates := any(isinstance(node, Aggregate) for node in written):
            grouping = Grouping(self.shape, self.leaves, self.orders, self.body)
            self._conditions(grouping.before)
            self.leaves, self.orders = grouping.write(self.writer), grouping.orders
        elif self.writer.cycle:
            frontier = self._recur()
        else:
            self._conditions(self.body, may_split=True)
            if self.depth is not None:
                self.notes.append(Compound("distance", str(int(_finds_links(self.body)))))
        prefix, scope.goals = scope.goals[:frontier], scope.goals[frontier:]
        self.gaps.before(TupleTerm((*self.leaves, *(o.key for o in self.orders))), scope)
        columns = [self.writer.value(leaf) for leaf in self.leaves]
        key = self._key(columns) if self.keyed else None
        own_key = key if self.head.is_question else None
        self._order_and_limit(columns, own_key)
        self._expect(dict(zip(labels, columns, strict=True)), own_key, aggregates)
        if aggregates or self.limits:
            scope.goals[:0] = self.gaps.keep({})
        row = self._row(columns, key, aggregates)
        head = Compound(table_of(self.head), row) if len(self.head.cycle) > 1 else row
        if not frontier:
            return [Clause(head, settle(head, scope.goals))]
        return self._through_frontier(head, prefix, scope.goals)

    def _conditions(self, body: Steps, may_split: bool = False) -> None:
        """Write conditions that are not recursive, and limit the rows of their products."""
        writer, scope = self.writer, self.scope
        asked = [int(text_of(vars(limit.count)["value"])) for limit in self.limits]
        writer.most_rows = most = max([MOST_ROWS, *asked])
        writer.write(arrange(body, set(), scope.spelt))
        writer.most_rows = None
        is_plain = not (self.orders or self.limits or self.expects or self.apart or self.proof)
        if may_split and is_plain and self.keyed and self.head.is_question and writer.products:
            shown = variables(tuple(self.leaves))
            self.keyed = not once_each_side(writer.products[-1], shown, body, scope)
        counted = (product for product in writer.products if product.counter)
        scope.goals += (count_row(each, body, most, self.context.text) for each in counted)

    def _key(self, columns: list[Prolog]) -> Prolog:
        if not self.apart:
            return place_key(variables(tuple(self.leaves)), self.body, self.scope, columns)
        apart = [compute(term, self.scope) for term in self.apart]
        return self.scope.new("Key", "place_key", [*columns, *apart], [])

    def _expect(self, shown: dict[str, Prolog], key: Prolog | None, aggregates: bool) -> None:
        scope = self.scope
        if not self.expects:
            return
        if key is None:
            pages = [] if aggregates else [b.value for b in scope.bindings.values() if b.ranges]
            key = Variable("Key")
            scope.goals.append(IfUsed("place_key", [*shown.values(), *pages], [], key))

        def key_of(counted: Term) -> Prolog:
            is_result = aggregates and any(
                scope.bindings[name].places == ("[]",) for name in variables(counted)
            )
            return key if is_result else counted_at(counted, self.body, scope)

        for step in self.expects:
            found = (
                expect_of_result(step, self.writer, key_of)
                if is_of_result(step)
                else expect_of_row(step, self.writer, self.body, shown, key)
            )
            self.context.expectations.setdefault(self.head.name, {})[found.number] = found

    def _row(self, columns: list[Prolog], key: Prolog | None, aggregates: bool) -> Compound:
        """Add the goals that record a row, and give it."""
        scope, head = self.scope, self.head
        row = Compound(
            head.predicate, *([instance(self.shape, columns)] if head.mixed else columns)
        )
        if self._may_nest():
            scope.add("nested_within_limit", row)
        if is_unordered(self.shape):
            self.notes.append(Compound("same_as", identity(self.shape, columns)))
        if key is not None and not head.is_question:
            scope.add("watch_merging", atom(head.name), row, key)
        elif key is not None and not self.limits:
            scope.add("first_time", key)
        if self.proof:
            reason = Compound("rule", str(self.proof), scope.evidence)
            is_own = key is not None and head.is_question
            how = "each_because" if is_own else "also_because" if aggregates else "because"
            self.notes.append(Compound(how, reason))
        if self.notes or not head.is_question:
            scope.add("found", row, *([self.notes] if self.notes else []))
        return row

    def _may_nest(self) -> bool:
        """True if the rule may wrap a row that it reads in a larger one, and so on for ever."""
        if not self.writer.cycle:
            return False
        steps = list(nested(self.body))
        built = [*self.leaves, *(step.value for step in steps if isinstance(step, Bind))]
        built += [step.collection for step in steps if isinstance(step, Member)]
        heads = self.writer.context.heads
        return _wrappers(tuple(built)) > 0 or any(
            heads[step.name].mixed
            or _wrappers(step.term) < _wrappers(heads[step.name].rules[0].head)
            or any(isinstance(node, Whole) for node in walk(step))
            for step in steps
            if isinstance(step, Read) and step.name in self.writer.cycle
        )

    def _recur(self) -> int:
        """Write a recursive body. Return how many of its goals come before it opens a page.

        Those become a clause of the cycle's frontier, a second table. Prolog then works on the
        two tables in turn, which finds the nearest rows first and fetches a whole level at once.
        """
        writer, scope = self.writer, self.scope
        steps = arrange(self.body, set(), scope.spelt, writer.cycle)
        start = next(
            n for n, s in enumerate(steps) if isinstance(s, Read) and s.name in writer.cycle
        )
        opens = [n for n, step in enumerate(steps) if n > start and _follows(step)]
        cut = opens[0] if opens else start + 1
        writer.write(steps[:cut], steps[cut:])
        followed = writer.first_opened(steps[cut]) if opens else []
        if self.depth is not None and writer.recursive_row:
            links = scope.new("Links", "distance", writer.recursive_row)
            if followed:
                scope.add("=<", links, str(self.depth))
            self.notes.append(Compound("distance", Compound("+", links, str(len(followed[:1])))))
        for name in followed:
            scope.add("will_follow", writer.page_in(name, steps[cut]))
        frontier = len(scope.goals)
        prefix, scope.goals = scope.goals, []
        writer.announced.update(followed)
        writer.fresh = next(iter(followed), None)
        writer.eager = True
        writer.write(steps[cut:])
        scope.goals[:0] = prefix
        return frontier

    def _through_frontier(
        self, head: Compound, prefix: list[Prolog], rest: list[Prolog]
    ) -> list[Clause]:
        before, after = Goals(prefix), Goals(rest)
        settle(head, [before, after])
        later = set(occurrences([after, head]))
        carried = [variable for variable in dict.fromkeys(occurrences(before)) if variable in later]
        number = next(self.context.indexes)
        step = Compound("step", str(number), *carried)
        frontier, taken = frontier_of(self.head), Variable("Step")
        goals = [Compound(frontier, taken), Compound("=", taken, step), *after.args]
        if len(self.head.cycle) == 1:
            goals = each_link_once(head, goals, number)
        return [Clause(Compound(frontier, step), before.args), Clause(head, goals)]

    def _order_and_limit(self, columns: list[Prolog], key: Prolog | None) -> None:
        scope = self.scope
        keys: list[Prolog] = [
            Compound("desc" if order.descending else "asc", compute(order.key, scope))
            for order in self.orders
        ]
        if keys and self.writer.cycle:
            self.notes.append(Compound("order", keys))
        elif keys:
            scope.goals = [Compound("ordered", keys, Results(scope.goals), Goals(scope.goals))]
        for limit in self.limits:
            assert isinstance(limit.count, Const)
            row = row_shape(self.shape)
            counted = key or identity(row, columns, whole=False)
            several = gathers(row) or own_columns(row) != list(range(len(columns)))
            kind = "first_groups" if several else "first_rows"
            scope.goals = [Compound(kind, str(limit.count.value), counted, Goals(scope.goals))]


def _wrappers(tree: object) -> int:
    return sum(isinstance(node, SetTerm | TupleTerm | AttrTerm | LinkTerm) for node in walk(tree))


def _follows(step: Step) -> bool:
    return any(opened(inner) for inner in nested((step,)))


def _finds_links(body: Sequence[Step]) -> bool:
    pages = tuple(step for step in nested(tuple(body)) if isinstance(step, Match | Scan))
    return any(isinstance(node, LinkTerm) for node in walk(pages))
