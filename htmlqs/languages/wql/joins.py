"""A Where clause as rules.

Where there are several Docs, each has a rule of its own, with the conditions that speak of it
alone. Its pages are then read once, and the rules' rows are joined through indexes.
"""

from collections import Counter
from collections.abc import Sequence, Set
from typing import NamedTuple

from htmlqs.languages.wql.conditions import conditions_of, is_identity
from htmlqs.languages.wql.declare import declared_by
from htmlqs.languages.wql.objects import contained, each_doc
from htmlqs.languages.wql.syntax import (
    Containment,
    Field,
    Negation,
    Or,
    Placed,
    Query,
    Test,
    Variable,
    WqlError,
    conjuncts,
    docs_in,
    fields_in,
    variables_in,
)
from htmlqs.languages.wql.values import Values, call, type_of
from htmlqs.rules.form import (
    Address,
    Body,
    Call,
    Compare,
    Condition,
    Const,
    Either,
    Match,
    Member,
    Node,
    Not,
    Rule,
    SetTerm,
    Term,
    TupleTerm,
    Var,
    variables,
    walk,
)


class Hop(Node):
    """`end` is from `fewest` to `most` links away from `start`. Both are URLs."""

    start: Field
    end: Field
    fewest: int
    most: int


class _Part(NamedTuple):
    """A Doc's own conditions."""

    conditions: list[Node]
    steps: list[Condition]
    #: The pages that a join starts from, as one set for each row, and that set's variable.
    gathered: dict[Var, Term]

    def binds(self, variable: Variable) -> bool:
        return variable.kind == "Doc" or any(variable in declared_by(c) for c in self.conditions)


class Planner:
    """Writes the body of one query, and collects the rules that it reads."""

    def __init__(self, query: Query, values: Values, counts_all: bool) -> None:
        self.values = values
        self.rules: list[Rule] = []
        self._uses = Counter(field.variable for field in fields_in(query))
        #: With `count(*)`, every variable tells rows apart.
        self._counts_all = counts_all

    def body(
        self, condition: Node, known: Set[Variable], docs: Sequence[Variable], after: Body = ()
    ) -> Body:
        """`known` are bound around the condition, `docs` are bound here, and `after` reads them."""
        parts = self._with_hops(conjuncts(condition))
        own = {doc: _Part([], [], {}) for doc in dict.fromkeys((*docs, *own_docs(parts, known)))}
        inside = {*known, *own, *declared_by(condition)}
        direct = {part.inner.variable for part in parts if isinstance(part, Containment)}
        if len(own) == 1 and docs:
            ((doc, _),) = own.items()
            alone = [part for part in parts if docs_in(part) == [doc]]
            start = each_doc(doc, alone, self.values)
            return (start, *self._steps(parts, known, inside, direct))
        shared = [part for part in parts if _only_doc(part) not in own]
        late = {each for part in shared for each in declared_by(part)} - direct
        for part in parts:
            if (home := _only_doc(part)) and home in own:
                is_late = not late.isdisjoint(variables_in(part))
                (shared if is_late else own[home].conditions).append(part)

        hops = [part for part in shared if isinstance(part, Hop)]
        order, steps = self._linked(hops, own)
        others = [self._hoisted(part, own) for part in shared if part not in hops]
        steps += self._steps(others, known, inside, direct)
        wanted = set(variables((*steps, *after)))
        reads = [self._read(doc, own[doc], known, inside, direct, wanted) for doc in order]
        return (*reads, *steps)

    def _steps(
        self,
        parts: Sequence[Node],
        known: Set[Variable],
        inside: Set[Variable],
        direct: Set[Variable],
    ) -> list[Condition]:
        steps: list[Condition] = []
        bound = set(known)
        for part in sorted(parts, key=lambda part: _waits_for_row(part, parts)):
            match part:
                case Containment(_, inner):
                    steps += contained(part, inner.variable in bound, self.values)
                    bound.add(inner.variable)
                case Or(branches):
                    around = inside - (declared_by(part) - known - direct)
                    bodies = tuple(self.body(each, around, ()) for each in branches)
                    steps.append(Either(bodies, part.span))
                case Negation(denied):
                    steps.append(Not(self.body(denied, inside, ()), part.span))
                case Hop():
                    steps += self._linked([part], {})[1]
                case Test() | Placed():
                    steps += conditions_of(part, self.values)
                case _:
                    assert isinstance(part, Compare)
                    steps.append(part)
        return steps

    def _read(
        self,
        doc: Variable,
        part: _Part,
        known: Set[Variable],
        inside: Set[Variable],
        direct: Set[Variable],
        wanted: Set[str],
    ) -> Condition:
        """Add a Doc's rule, and give the condition that reads it."""
        start = each_doc(doc, part.conditions, self.values)
        body = (start, *self._steps(part.conditions, known, inside, direct), *part.steps)
        given = {node.name for node in walk(tuple(part.conditions)) if isinstance(node, Var)}
        shown = [Var(name) for name in variables(body) if name in wanted - given]
        sets = [SetTerm((term,)) for term in part.gathered.values()]
        name = self.values.new(f"docs_{doc.name}").name
        self.rules.append(Rule(name, TupleTerm((*shown, *sets) or (Const(1),)), body))
        row = (*shown, *part.gathered) or (Const(1),)
        return Match(Address(name), TupleTerm(row), doc.span)

    def _hoisted(self, part: Node, own: dict[Variable, _Part]) -> Node:
        """`D1.Title = D2.Title`, with each side computed in its own Doc's rule."""
        if not (isinstance(part, Test) and part.operator == "="):
            return part
        if is_identity(part.left, part.right):
            return part
        homes = [
            (side, home)
            for side in (part.left, part.right)
            if isinstance(side, Field) and side.variable.kind != "Object"
            if type_of(side) in ("text", "number", "media") and side.variable.doc
            if (home := own.get(side.variable.doc)) and home.binds(side.variable)
        ]
        if len(homes) < 2:
            return part
        left, right = (self.values.held(side, "Key", home.steps) for side, home in homes)
        return Compare("==", left, right, part.span)

    def _with_hops(self, parts: list[Node]) -> list[Node]:
        """The conditions, with a `Hop` for each join over links.

        A link of which nothing else is asked is left out, and the hop starts at its page.
        """
        result = list(parts)
        for part in parts:
            if not (isinstance(part, Test) and (hop := _hop(part))):
                continue
            link = hop.start.variable
            if link.kind == "Link" and self._uses[link] == 2 and not self._counts_all:
                for each in parts:
                    if isinstance(each, Containment) and each.inner.variable is link:
                        assert isinstance(each.outer, Field)
                        if each.outer.variable.kind == "Doc":
                            hop = Hop(each.outer, hop.end, 1, hop.most + 1)
                            result.remove(each)
            result[result.index(part)] = hop
        return result

    def _linked(
        self, hops: list[Hop], own: dict[Variable, _Part]
    ) -> tuple[list[Variable], list[Condition]]:
        """The Docs to read, in order, and the steps that follow links from what is bound first."""
        waiting = sorted(own, key=lambda doc: -_narrowness(own[doc].conditions))
        order: list[Variable] = []
        steps: list[Condition] = []
        hops = list(hops)
        while hops:
            ready = (
                h for h in hops if not all(e.variable.doc in waiting for e in (h.start, h.end))
            )
            if (hop := next(ready, None)) is None:
                order.append(waiting.pop(0))
                continue
            hops.remove(hop)
            forward = hop.start.variable.doc not in waiting
            doc = (hop.end if forward else hop.start).variable.doc
            is_free = doc in waiting and not own[doc].conditions and not own[doc].steps
            # A Doc with no conditions of its own needs no rule: the links lead straight to it.
            binds = is_free and hop.most > 0
            steps += self._follow(hop, forward, binds, own)
            if doc and doc in waiting:
                waiting.remove(doc)
                order += [] if binds else [doc]
            if doc and binds:
                del own[doc]
        return order + waiting, steps

    def _follow(
        self, hop: Hop, forward: bool, binds: bool, own: dict[Variable, _Part]
    ) -> list[Condition]:
        values = self.values
        start, end = (self._page(side) for side in (hop.start, hop.end))
        distance = (Const(hop.fewest), Const(hop.most))
        reached = values.new("Reached")
        if not hop.most:
            addresses = Member(reached, call("addresses", end), hop.end.span)
            same = Compare("===", start, reached, hop.end.span)
            if (part := own.get(hop.end.variable)) is None:
                return [addresses, same]
            part.steps.append(addresses)
            return [same]
        near, source, target = (hop.start, start, end) if forward else (hop.end, end, start)
        part = own.get(near.variable.doc)  # type: ignore[arg-type]
        if part and not part.gathered and part.binds(near.variable):
            part.gathered[pages := values.new("Pages")] = source
            source = pages
        found = Call("linked" if forward else "linking", (source, *distance), near.span)
        if (hop.end if forward else hop.start).variable.kind == "Link":
            found = call("addresses", found)
        if binds:
            return [Member(target, found, near.span)]
        return [Member(reached, found, near.span), Compare("===", reached, target, near.span)]

    def _page(self, field: Field) -> Term:
        url = self.values.term(field, [])
        return url if field.variable.kind == "Doc" else call("page", url)


def own_docs(parts: Sequence[Node], known: Set[Variable]) -> list[Variable]:
    """The Docs to bind in a conjunction. One that only a `not` or an `or` has is local to that."""
    seen = Counter(doc for part in parts for doc in docs_in(part))
    asserted = {doc for part in parts if not isinstance(part, Negation) for doc in docs_in(part)}
    found = [doc for doc in seen if doc in asserted and seen[doc] > 1]
    for part in parts:
        if isinstance(part, Or):
            found += [each.doc for each in declared_by(part) if each.doc]
        elif not isinstance(part, Negation):
            found += docs_in(part)
    return [doc for doc in seen if doc in found and doc not in known]


def _waits_for_row(part: Node, parts: Sequence[Node]) -> bool:
    """What is in both a row and a column is sooner found in the row."""
    if not (isinstance(part, Containment) and _kind(part.outer) == "Column" and not part.place):
        return False
    rows = (each for each in parts if isinstance(each, Containment) and _kind(each.outer) == "Row")
    return any(each.inner.variable is part.inner.variable for each in rows)


def _kind(operand: Node) -> str:
    return operand.variable.kind if isinstance(operand, Field) else ""


def _only_doc(part: Node) -> Variable | None:
    docs = {variable.doc for variable in variables_in(part)}
    return docs.pop() if len(docs) == 1 else None


def _hop(test: Test) -> Hop | None:
    """The join over links that a test is, if it is one."""
    if test.operator != "=":
        return None
    sides = [
        side
        for side in (test.left, test.right)
        if isinstance(side, Field) and type_of(side) == "url" and side.variable.kind != "Image"
    ]
    if len(sides) < 2:
        if test.amount:
            raise WqlError("Depth joins two URLs, as in `L.URL = D2.URL Depth 3`", test.span)
        return None
    start, end = sorted(sides, key=lambda side: side.variable.kind != "Link")
    depth = int(str(test.amount.value)) if test.amount else 0
    if start.variable.kind == "Doc":
        return Hop(start, end, 0, depth) if depth else None
    if end.variable.kind == "Link" and depth < 2:
        return None
    return Hop(start, end, 0, max(depth - 1, 0))


def _narrowness(conditions: Sequence[Node]) -> int:
    """A guess at how few pages meet a Doc's conditions: higher is fewer."""
    score = 0
    for test in conditions:
        if isinstance(test, Test) and isinstance(test.left, Field):
            is_url = test.left.variable.kind == "Doc" and type_of(test.left) == "url"
            exact = test.operator == "=" or "*" not in repr(test.right)
            score += (8 if exact else 2) if is_url and test.operator != "mentions" else 3
        elif not isinstance(test, Containment):
            score += 1
    return score
