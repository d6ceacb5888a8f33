"""Lower a WQL query to rules: its columns, groups, aggregates and order.

WQL has no evaluator of its own. `joins.py` lowers the Where clause, and the result runs as any
HTML-QL program does.
"""

from collections.abc import Iterable

from htmlqs.languages.wql.conditions import picture
from htmlqs.languages.wql.counting import by_size
from htmlqs.languages.wql.declare import declared_by
from htmlqs.languages.wql.joins import Planner, own_docs
from htmlqs.languages.wql.schema import default_attribute
from htmlqs.languages.wql.syntax import (
    And,
    Applied,
    Field,
    Or,
    Query,
    Score,
    Summary,
    Test,
    Variable,
    WqlError,
    docs_in,
    variables_in,
)
from htmlqs.languages.wql.texts import is_anything, sought, subject_of, words_of
from htmlqs.languages.wql.values import ONE, Values, call, type_of
from htmlqs.rules.form import (
    Address,
    Aggregate,
    Anything,
    Bind,
    Body,
    Call,
    Condition,
    Const,
    Distinct,
    Limit,
    Match,
    Node,
    Order,
    Question,
    Rule,
    Term,
    TupleTerm,
    Var,
    walk,
)

_EPOCH = Const("1970-01-01")


def lower(query: Query) -> tuple[tuple[Rule, ...], Question]:
    """The question that a query asks, and the rules that it reads."""
    draft = Values(query)
    # A containment binds the fields that are read, and those are known once all is written.
    _Writer(query, draft).write()
    return _Writer(query, Values(query, draft)).write()


def _read(name: str, row: Iterable[Term]) -> Match:
    return Match(Address(name), TupleTerm(tuple(row)))


def _sum(parts: list[Call]) -> Call:
    half = len(parts) // 2
    return call("+", _sum(parts[:half]), _sum(parts[half:])) if half else parts[0]


class _Writer:
    def __init__(self, query: Query, values: Values) -> None:
        self.query = query
        self.values = values
        self.shown = query.but(where=And(()))
        self.summaries = {repr(n): n for n in walk(self.shown) if isinstance(n, Summary)}
        self.docs = docs_in(self.shown) or docs_in(query.where)[:1]
        counts_all = any(each.arg is None for each in self.summaries.values())
        if counts_all and not self.docs and not variables_in(query):
            every = Variable("D", query.span, "Doc")
            every.doc = every
            self.docs = [every]
        #: The variables that relevance and likeness depend on.
        self._scored: dict[str, list[Variable]] = {}
        self.planner = Planner(query, values, counts_all)

    def write(self) -> tuple[tuple[Rule, ...], Question]:
        query = self.query
        steps: list[Condition] = []
        self._add_scores(steps)
        grouped = bool(self.summaries or query.groups or query.having.parts)
        if grouped:
            steps, apart = self._grouped(steps)
        else:
            shown = (each for column in query.columns for each in self._objects_of(column.value))
            apart = [term for each in shown for term in self.values.identity(each)]
        columns = self._columns(steps)
        # Equal rows of different objects, or of different groups, are different rows.
        terms = [term for _, term in columns]
        apart = [] if query.distinct else [t for t in dict.fromkeys(apart) if t not in terms]
        for key in query.keys:
            steps.append(Order(self._value(key.value, "Key", steps), key.descending, key.span))
        steps += [Limit(query.limit, query.limit.span)] if query.limit else []
        body = tuple(steps) if grouped else self._matches(steps, [*terms, *apart])
        return tuple(self.planner.rules), Question(
            (*body, Distinct(tuple(apart))), columns, query.span
        )

    def _matches(self, steps: list[Condition], read: list[Term]) -> Body:
        """The Where clause, and then some steps."""
        after = (*steps, Bind(Var(""), TupleTerm(tuple(read))))
        computed, self.values.computed = self.values.computed, {}
        where = self.planner.body(self.query.where, set(), self.docs, after)
        self.values.computed = computed
        return (*where, *steps)

    def _value(self, value: Node, hint: str, steps: list[Condition]) -> Term:
        if isinstance(value, Const):
            return value
        held = self.values.computed[self.values.key(value)] = self.values.held(value, hint, steps)
        return held

    def _columns(self, steps: list[Condition]) -> tuple[tuple[str, Term], ...]:
        columns: dict[str, Term] = {}
        for column in self.query.columns:
            title, value = column.title, column.value
            if isinstance(value, Field) and not value.attribute and value.variable.kind == "Doc":
                is_bare = title.lower() == value.variable.name.lower()
                title += f".{default_attribute('Doc')}" * is_bare
            names = (f"{title} {number}" for number in range(2, len(columns) + 3))
            title = next(name for name in (title, *names) if name not in columns)
            columns[title] = self._value(value, title, steps)
        return tuple(columns.items())

    # Relevance and likeness.

    def _add_scores(self, steps: list[Condition]) -> None:
        tests, bound = _asserted(self.query.where), set(self._bound())
        for score in {n.name: n for n in walk(self.shown) if isinstance(n, Score)}.values():
            is_relevance = score.name == "relevance"
            parts = (self._relevances if is_relevance else self._likenesses)(tests, bound)
            if not parts:
                needed = "mentions" if is_relevance else "i_like"
                raise WqlError(f"{score.name} needs a condition with `{needed}`", score.span)
            steps.append(Bind(held := self.values.new(score.name), _sum([*parts]), score.span))
            self._scored[score.name] = [each for used in parts.values() for each in used]
            self.values.computed[self.values.key(score)] = held

    def _likenesses(self, tests: list[Test], bound: set[Variable]) -> dict[Call, list[Variable]]:
        """Each term of the score, and the variables that it depends on."""
        return {
            call(
                "likeness", *(picture(side, self.values) for side in (test.left, test.right))
            ): used
            for test in tests
            if test.operator == "i_like" and bound.issuperset(used := variables_in(test))
        }

    def _relevances(self, tests: list[Test], bound: set[Variable]) -> dict[Call, list[Variable]]:
        words: dict[Variable, dict[str, Term]] = {}
        for test in tests:
            subject = subject_of(test)
            doc = subject.variable.doc if isinstance(subject, Field) else None
            if test.operator == "mentions" and doc and doc in bound and type_of(subject) != "url":
                for leaf in sought(test.right):
                    if not is_anything(leaf):
                        words.setdefault(doc, {})[repr(leaf).lower()] = words_of(leaf)
        return {call("relevance", self.values.var(d), *w.values()): [d] for d, w in words.items()}

    def _objects_of(self, value: Node | None) -> list[Variable]:
        scores = (node.name for node in walk(value) if isinstance(node, Score))
        return [*variables_in(value), *(each for name in scores for each in self._scored[name])]

    def _bound(self) -> list[Variable]:
        """The variables that have a value in each match."""
        where = self.query.where
        sure = declared_by(where)
        docs = [*self.docs, *own_docs(where.parts, set())]
        return list(dict.fromkeys([*docs, *(v for v in variables_in(self.query) if v in sure)]))

    # Groups.

    def _grouped(self, steps: list[Condition]) -> tuple[list[Condition], list[Term]]:
        """Add the rules that aggregate. Give the steps that read the groups, and their keys."""
        values = self.values
        keys = self._keys(steps)
        by_objects: dict[tuple[Term, ...], list[Var]] = {}
        totals: dict[str, Aggregate] = {}
        for name, summary in self.summaries.items():
            identity, value = self._aggregated(summary, steps)
            by_objects.setdefault(identity, []).append(value)
            totals[name] = Aggregate(summary.name, value, _by_value(summary), summary.span)
        if all(total.distinct or total.name in ("min", "max") for total in totals.values()):
            # To these it is all one how often an object is matched.
            body = self._matches(steps, [*keys, *(total.arg for total in totals.values())])
        else:
            body = (self._once_each(keys, by_objects, steps),)
        groups = values.new("groups").name
        head = TupleTerm((*keys, *totals.values()) or (ONE,))
        self.planner.rules.append(by_size(Rule(groups, head, body)))
        results = {name: values.new(total.name) for name, total in totals.items()}
        values.computed = {k: term for k, term in values.computed.items() if term in keys} | results
        having = self.planner.body(self.query.having, {*self._bound()}, ())
        return [_read(groups, (*keys, *results.values()) or (ONE,)), *having], keys

    def _once_each(
        self,
        keys: list[Term],
        by_objects: dict[tuple[Term, ...], list[Var]],
        steps: list[Condition],
    ) -> Match:
        """Read rows in which each aggregate's value stands once for each of its own objects."""
        values, rules = self.values, self.planner.rules
        inputs = [value for its_values in by_objects.values() for value in its_values]
        identities = [each for identity in by_objects for each in identity]
        row = list(dict.fromkeys([*keys, *identities, *inputs]))
        matches = values.new("matches").name
        body = self._matches(steps, row)
        rules.append(Rule(matches, TupleTerm(tuple(row)), body))
        if len(by_objects) == 1:
            return _read(matches, row)
        counted, which = values.new("counted").name, values.new("Objects")
        for number, (identity, its_values) in enumerate(by_objects.items()):
            mine = [each if each in (*keys, *identity, *its_values) else Anything() for each in row]
            empty = [Bind(each, Const(None)) for each in inputs if each not in its_values]
            tag = Bind(which, TupleTerm((Const(number), *identity)))
            head = TupleTerm((*keys, which, *inputs))
            rules.append(Rule(counted, head, (_read(matches, mine), tag, *empty)))
        return _read(counted, (*keys, Anything(), *inputs))

    def _keys(self, steps: list[Condition]) -> list[Term]:
        """What the rows of a group agree on. With no Group by, that is the plain columns."""
        query = self.query
        keys: list[Term] = []
        whole: set[Variable] = set()
        picked = {cell for each in self._bound() for cell in each.picked.values()}
        value: Node
        for value in query.groups:
            if summary := next((n for n in walk(value) if isinstance(n, Summary)), None):
                raise WqlError("rows cannot be grouped by an aggregate", summary.span)
            is_object = isinstance(value, Field) and (_is_whole(value) or not value.attribute)
            # `R[2]` is a cell too, but it stands for a column's value.
            if isinstance(value, Field) and is_object and value.variable not in picked:
                keys += self.values.identity(value.variable)
                whole |= {value.variable, value.variable.doc or value.variable}
                whole.update(value.variable.picked.values())
        named = {self.values.key(value) for value in query.groups}
        for value in () if query.groups else (v for c in query.columns for v in _plain(c.value)):
            named.add(self.values.key(value))
            whole.update(variables_in(value) if _is_whole(value) else ())
        read = [*query.columns, *query.keys, query.having]
        for value in (*query.groups, *(plain for each in read for plain in _plain(each))):
            used = self._objects_of(value)
            if self.values.key(value) not in named and not whole.issuperset(used):
                message = "this differs within a group: add it to Group by, or aggregate it"
                raise WqlError(message, value.span)  # type: ignore[attr-defined]
            keys.append(self._value(value, "Key", steps))
        return [key for key in dict.fromkeys(keys) if not isinstance(key, Const)]

    def _aggregated(self, summary: Summary, steps: list[Condition]) -> tuple[tuple[Term, ...], Var]:
        """What tells apart the objects that an aggregate runs over, and the value of each."""
        arg, values = summary.arg, self.values
        objects = self._objects_of(arg) or self._bound()
        identity = tuple(dict.fromkeys(term for each in objects for term in values.identity(each)))
        term: Term = identity[0] if _is_object(summary) and _is_whole(arg) else ONE
        if arg is not None and not _is_object(summary):
            kind = type_of(arg)
            if summary.name not in ("count", "min", "max") and kind in ("url", "words", "media"):
                raise WqlError(f"{summary.name} takes numbers or dates", arg.span)
            term = values.held(arg, "Value", steps)
            if kind == "date" and summary.name not in ("count", "min", "max", "avg"):
                term = call("-", term, _EPOCH)
        steps.append(Bind(value := values.new(summary.name.title()), term, summary.span))
        return identity, value


def _is_object(summary: Summary) -> bool:
    """True for `count(L)`, which needs nothing of a link but which it is."""
    arg = summary.arg
    if not (summary.name == "count" and isinstance(arg, Field)) or arg.attribute:
        return False
    return not arg.variable.name.endswith("]")  # `R[9]` may be no cell at all.


def _by_value(summary: Summary) -> bool:
    """True if an aggregate runs over distinct values. A Doc is told from others by its URL."""
    return _is_whole(summary.arg) if _is_object(summary) else summary.distinct


def _is_whole(value: Node | None) -> bool:
    """True for a Doc's URL, on which all its other attributes depend."""
    return isinstance(value, Field) and value.variable.kind == "Doc" and type_of(value) == "url"


def _plain(tree: Node) -> list[Node]:
    """The values in a tree that stand outside its aggregates."""
    if isinstance(tree, Summary):
        return []
    has_summary = any(isinstance(node, Summary) for node in walk(tree))
    if isinstance(tree, Field | Score) or (isinstance(tree, Applied) and not has_summary):
        return [tree]
    children = [getattr(tree, field) for field in tree.fields]
    nodes = [n for child in children for n in (child if type(child) is tuple else (child,))]
    return [value for node in nodes if isinstance(node, Node) for value in _plain(node)]


def _asserted(condition: Node) -> list[Test]:
    """The tests of a condition that are not under a `not`."""
    if isinstance(condition, And | Or):
        return [test for part in condition.parts for test in _asserted(part)]
    return [condition] if isinstance(condition, Test) else []
