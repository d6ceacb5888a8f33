"""HTML-QL by brute force, straight from the manual: the yardstick for the engine.

It shares only the parser and the converter with the product. It knows as much of the language as
`drawn.py` uses, and only of texts as plain as that draws.
"""

import re
from decimal import Decimal
from functools import lru_cache

from htmlqs.model.objects import Attribute, Embed, Gathered, Link, List, Tuple, Url, text_of
from htmlqs.rules import form as f


def key(item):
    if isinstance(item, Url):
        return ("url", str(item))
    if isinstance(item, Link):
        return key(item.label)
    if isinstance(item, List) and item.line is None:
        keys = frozenset(map(key, item))
        return next(iter(keys)) if len(keys) == 1 else keys
    return " ".join(text_of(item).lower().split())


def number(item):
    found = re.fullmatch(r"(-?\d+)( km)?", text_of(item))
    return int(found[1]) if found and not isinstance(item, Url) else None


def is_line(item):
    return type(item) is str or (isinstance(item, List) and item.line is not None)


def members(item, place):
    if isinstance(item, List):
        return [(member, (*place, n)) for n, member in enumerate(item)]
    return [] if item is None else [(item, place)]


def descendants(item, place):
    yield item, place
    if isinstance(item, List):
        inner = members(item, place)
    elif isinstance(item, Attribute):
        inner = [(item.name, (*place, "name")), (item.value, (*place, "value"))]
    else:
        inner = [(item.label, (*place, "label"))] if isinstance(item, Link) else []
    for each in inner:
        yield from descendants(*each)


def parts(item, place):
    lines = [(item, place)] if is_line(item) else members(item, place) if type(item) is List else []
    for line, where in lines:
        if is_line(line):
            for n, part in enumerate(text_of(line).split(", ")):
                yield part, (*where, "part", n)


def measures(item, place):
    for part, where in parts(item, place):
        if found := re.fullmatch(r"(\D+) (\d+ km)", part):
            yield Attribute(*found.groups()), where


def candidates(term, item, place, as_value):
    return _candidates(term, _Same(item), place, as_value)


class _Same:
    """Lets an object be a cache's key by its identity."""

    def __init__(self, item):
        self.item = item

    def __hash__(self):
        return id(self.item)

    def __eq__(self, other):
        return self.item is other.item


@lru_cache(maxsize=4096)
def _candidates(term, held, place, as_value):
    item = held.item
    if isinstance(term, f.Deep):
        found = [each for member in members(item, place) for each in descendants(*member)]
        if isinstance(term.term, f.LinkTerm):
            return [each for each in found if not isinstance(each[0], Embed)]
        if isinstance(term.term, f.AttrTerm):
            return [each for each in found if isinstance(each[0], Attribute)]
        if isinstance(term.term, f.SetTerm):
            lone = len(place) + 1
            return [
                (each, at)
                for each, at in found
                if isinstance(each, List) or len(at) == lone or not isinstance(at[-1], int)
            ]
        return found
    found = members(item, place)
    if as_value and isinstance(term, f.Var) and is_line(item):
        return list(parts(item, place))
    if as_value and isinstance(term, f.Const):
        found += parts(item, place)
    if as_value and isinstance(term, f.Const | f.AttrTerm):
        found += measures(item, place)
    return found


# A solution maps each variable to its places: (where in the query, value, where in the pages).


def value_of(solution, name):
    return min(solution[name], key=lambda place: place[0])[1]


def bind(solution, var, value, place):
    if var.name in solution:
        old = value_of(solution, var.name)
        if old is None or value is None or key(old) != key(value):
            return
    yield {**solution, var.name: (*solution.get(var.name, ()), (var.span.start, value, place))}


def equal(item, constant):
    if isinstance(item, Attribute) and equal(item.name, constant):
        return True
    if isinstance(item, List) and item.line is None and len(item) > 1:
        return False
    return item is not None and key(item) == key(constant)


def match(term, item, place, solution, denied, as_value=False):
    """Negated members are not tested, but added to `denied` in a copy of the solution."""
    if isinstance(term, f.Anything):
        yield solution, denied
    elif isinstance(term, f.Var):
        if type(item) is List and len(item) == 1 and item.line is None:
            item = item if type(item.items[0]) is List else item.items[0]
        yield from ((each, denied) for each in bind(solution, term, item, place))
    elif isinstance(term, f.Const):
        if equal(item, term.value):
            yield solution, denied
    elif isinstance(term, f.Contains):
        if re.search(rf"\b{term.pieces[0]}\b", text_of(item), re.IGNORECASE):
            yield solution, denied
    elif isinstance(term, f.LinkTerm | f.AttrTerm) and as_value:
        for member in members(item, place):
            yield from match(term, *member, solution, denied)
    elif isinstance(term, f.LinkTerm):
        if isinstance(item, Link):
            pairs = [(term.label, item.label, (*place, "label")), (term.url, Url(item.url), place)]
            yield from match_all(pairs, solution, denied)
        elif isinstance(item, Url) and isinstance(term.label, f.Anything):
            yield from match(term.url, item, place, solution, denied)
    elif isinstance(term, f.AttrTerm):
        if isinstance(item, Attribute):
            for state in match(term.name, item.name, (*place, "name"), solution, denied):
                yield from match(term.value, item.value, (*place, "value"), *state, as_value=True)
    elif isinstance(term, f.TupleTerm):
        found = members(item, place)
        if len(found) == len(term.members):
            pairs = [(t, *member) for t, member in zip(term.members, found, strict=True)]
            yield from match_all(pairs, solution, denied)
    else:
        states = [(solution, denied)]
        for member in term.members:
            states = [
                new for old in states for new in match_member(member, item, place, *old, as_value)
            ]
        yield from states


def match_all(pairs, solution, denied):
    states = [(solution, denied)]
    for pair in pairs:
        states = [new for old in states for new in match(*pair, *old)]
    return states


def match_member(term, item, place, solution, denied, as_value):
    if isinstance(term, f.Absent):
        yield solution, (*denied, (term.term, item, place, as_value))
        return
    for candidate in candidates(term, item, place, as_value):
        inner = term.term if isinstance(term, f.Deep) else term
        yield from match(inner, *candidate, solution, denied)


def upheld(solution, denied):
    return not any(
        upheld(*state)
        for term, item, place, as_value in denied
        for state in match_member(term, item, place, solution, (), as_value)
    )


def binds(tree):
    """The variables that conditions or terms can bind."""
    if isinstance(tree, tuple):
        return set().union(*map(binds, tree))
    if isinstance(tree, f.Var):
        return {tree.name}
    if isinstance(tree, f.Not | f.Absent | f.Compare) or not isinstance(tree, f.Node):
        return set()
    if isinstance(tree, f.Match | f.Bind):
        return binds(tree.term if isinstance(tree, f.Match) else tree.var)
    return binds(tuple(getattr(tree, field) for field in tree.fields if field != "span"))


def wants(step):
    if isinstance(step, f.Match):
        return set(f.variables(step.source))
    if isinstance(step, f.Either):
        return {name for side in step.branches for each in side for name in wants(each)}
    return set(f.variables(step.value if isinstance(step, f.Bind) else step))


class TooLong(Exception):
    """Brute force would take too long over this program."""


class Evaluator:
    def __init__(self, pages):
        self.pages = pages
        self.rows = {}
        self.work = 0

    def compute(self, term, solution):
        if isinstance(term, f.Var):
            return value_of(solution, term.name)
        if isinstance(term, f.Const):
            return term.value
        args = [self.compute(arg, solution) for arg in term.args]
        if None in args:
            return None
        if term.name == "page":
            return Url(args[0].partition("#")[0])
        numbers = list(map(number, args))
        return LookupError if None in numbers else sum(numbers)

    def holds(self, step, solution):
        left, right = (self.compute(side, solution) for side in (step.left, step.right))
        if left is None or right is None:
            return False
        if step.op == "<":
            return None not in (number(left), number(right)) and number(left) < number(right)
        if isinstance(left, int) or isinstance(right, int):
            return (number(left) == number(right)) == (step.op == "==")
        return (key(left) == key(right)) == (step.op == "==")

    def solve(self, body, solution):
        plain = tuple(s for s in body if not isinstance(s, f.Not | f.Optional | f.First))
        sources = [
            s.source for s in plain if isinstance(s, f.Match) and isinstance(s.source, f.Var)
        ]
        states = [(solution, ())]
        known = set(solution)
        for var in sources:
            if var.name not in known | binds(plain):
                known.add(var.name)
                states = [
                    (new, ())
                    for old, _ in states
                    for url in self.pages
                    for new in bind(old, var, Url(url), url)
                ]
        todo = [step for step in plain if not isinstance(step, f.Compare)]
        while todo:
            step = next(step for step in todo if wants(step) <= known)
            todo.remove(step)
            known |= binds(step)
            states = [new for old in states for new in self.step(step, *old)]
        for step in body:
            if isinstance(step, f.Optional | f.First):
                states = [(new, denied) for old, denied in states for new in self.maybe(step, old)]
        return [
            each
            for each, denied in states
            if upheld(each, denied)
            and all(self.holds(s, each) for s in body if isinstance(s, f.Compare))
            and not any(self.solve(s.body, each) for s in body if isinstance(s, f.Not))
        ]

    def maybe(self, step, solution):
        found = [{**each, **solution} for each in self.solve(step.body, solution)]
        if isinstance(step, f.First):
            return found[:1]
        return found or [dict.fromkeys(binds(step.body), ((0, None, None),)) | solution]

    def step(self, step, solution, denied):
        found = self.extend(step, solution, denied)
        self.work += 1 + len(found)
        if self.work > 3000:
            raise TooLong
        return found

    def extend(self, step, solution, denied):
        if isinstance(step, f.Either):
            return [(each, denied) for side in step.branches for each in self.solve(side, solution)]
        if isinstance(step, f.Bind):
            value = self.compute(step.value, solution)
            place = tuple(solution[name][0][2] for name in f.variables(step.value))
            found = [] if value is LookupError else bind(solution, step.var, value, place)
            return [(each, denied) for each in found]
        if isinstance(step.source, f.Var):
            url = value_of(solution, step.source.name)
            page = url and url.partition("#")[0]
            subjects = [(self.pages.get(page, List([])), (page,))] if url else []
        else:
            name = step.source.text
            subjects = [(row, (name, n)) for n, row in enumerate(self.rows.get(name, []))]
        return [
            state for subject in subjects for state in match(step.term, *subject, solution, denied)
        ]

    def build(self, solutions):
        """The objects of a head, or of a part of one, for solutions of its rules."""
        groups = {}
        for rule_head, solution, its_rule in solutions:
            groups.setdefault(exact(self.outside(rule_head, solution)), []).append(
                (rule_head, solution, its_rule)
            )
        return [self.one(group) for group in groups.values()]

    def outside(self, head, solution):
        if isinstance(head, f.Aggregate) or (
            isinstance(head, f.SetTerm) and len(head.members) == 1
        ):
            return ""
        if isinstance(head, f.AttrTerm):
            return Attribute(self.outside(head.name, solution), self.outside(head.value, solution))
        if isinstance(head, f.SetTerm | f.TupleTerm):
            kind = List if isinstance(head, f.SetTerm) else Tuple
            return kind([self.outside(member, solution) for member in head.members])
        return self.compute(head, solution)

    def one(self, group):
        head, solution, _ = group[0]

        def part(pick):
            return [(pick(each), *rest) for each, *rest in group]

        if isinstance(head, f.Aggregate):
            return aggregate(head, group)
        if isinstance(head, f.AttrTerm):
            return Attribute(self.one(part(lambda h: h.name)), self.one(part(lambda h: h.value)))
        if isinstance(head, f.SetTerm) and len(head.members) == 1:
            found = self.build(part(lambda h: h.members[0]))
            return Gathered([member for member in found if member is not None])
        if isinstance(head, f.SetTerm | f.TupleTerm):
            if isinstance(head, f.SetTerm) and not isinstance(head.members[0], f.AttrTerm):
                return self.outside(head, solution)
            found = [self.one(part(lambda h, n=n: h.members[n])) for n in range(len(head.members))]
            return (List if isinstance(head, f.SetTerm) else Tuple)(found)
        return self.compute(head, solution)

    def run(self, rules, strata):
        """The rows of every head. Each stratum is a list of names that may read each other."""
        for names in strata:
            while True:
                before = {name: set(map(exact, self.rows.get(name, []))) for name in names}
                for name in names:
                    solutions = [
                        (rule.head, solution, rule)
                        for rule in rules
                        if rule.name == name
                        for solution in self.solve(rule.body, {})
                    ]
                    self.rows[name] = self.build(solutions)
                if all(set(map(exact, self.rows[name])) == before[name] for name in names):
                    break
        return self.rows

    def answer(self, body):
        """The rows of a question: one for each combination of places that its columns are from."""
        rows = {}
        for solution in self.solve(body, {}):
            names = [name for name in f.variables(body) if name in solution and name[0] != "_"]
            row = tuple(exact(value_of(solution, name)) for name in names)
            rows[row, whereabouts(names, solution, body)] = row
        return list(rows.values())


def whereabouts(names, solution, body):
    """The places of these variables, and of those that join conditions. A page is its URL."""
    sources = {n for s in f.walk(body) if isinstance(s, f.Match) for n in wants(s)}
    compared = [f.variables(s) for s in body if isinstance(s, f.Compare)]
    joins = {n for n in solution if len(solution[n]) > 1}
    joins |= {n for each in compared if len(each) > 1 for n in each}
    sides = {v.span.start: s for s in body if isinstance(s, f.Either) for v in f.walk(s)}
    return tuple(
        exact(value_of(solution, each))
        if each in sources
        else frozenset((at, place) for at, _, place in solution[each] if at not in sides)
        or frozenset((sides[at], place) for at, _, place in solution[each])
        for each in sorted(joins - sources | set(names))
    )


def aggregate(term, group):
    name = term.arg.name
    values = {}
    for _, solution, rule in group:
        value = value_of(solution, name)
        values[exact(value) if term.distinct else whereabouts([name], solution, rule.body)] = value
    present = [value for value in values.values() if value is not None]
    if term.name == "count":
        return len(present)
    numbers = [number(value) for value in present if number(value) is not None]
    return sum(numbers) if term.name == "sum" else max(numbers, default=None)


def exact(item):
    """An object as a value that is equal for two objects that print alike, in any order."""
    if isinstance(item, Tuple):
        return tuple(map(exact, item))
    if isinstance(item, List) and item.line is None:
        return frozenset(map(exact, item))
    if isinstance(item, Attribute):
        return ("=>", exact(item.name), exact(item.value))
    if isinstance(item, Link):
        return ("<>", exact(item.label), item.url)
    return item if item is None or isinstance(item, int | Decimal) else text_of(item)
