"""Solve a closure from a known start, and not for every pair.

`path : [Dover, $X]` needs only the paths that start at Dover, so it reads a copy of `path` whose
first rule is held to that start. This is the simplest case of the magic sets rewriting of Datalog.
"""

from collections.abc import Collection, Mapping, Sequence

from htmlqs.compiler.analyse.binding import positives
from htmlqs.compiler.analyse.strata import Head
from htmlqs.compiler.nodes import Read, Steps, nested
from htmlqs.rules.form import (
    Aggregate,
    Const,
    Expect,
    Limit,
    Member,
    Node,
    Order,
    Rule,
    Term,
    TupleTerm,
    Var,
    rewrite,
    walk,
)


def specialise(rules: list[Rule], heads: Mapping[str, Head], shown: Collection[str]) -> list[Rule]:
    """The rules, where a read of a closure with a constant in it has a closure of its own.

    `path : [Dover, $X]` then costs the rows that start at Dover, whichever way `path` recurs.
    """
    added: dict[str, list[Rule]] = {}
    for head in heads.values():
        doubly = head.cycle == (head.name,) and any(_own_reads(r)[1:] for r in head.rules)
        if doubly and (linear := _linear(head.rules, keep=0)):
            rules = [rule for rule in rules if rule.name != head.name] + linear

    def narrow(reader: str, node: Node) -> Node:
        if not (isinstance(node, Read) and isinstance(node.term, TupleTerm)):
            return node
        head = heads[node.name]
        if head.cycle != (head.name,) or reader == head.name or head.name in shown:
            return node
        for column, member in enumerate(node.term.members):
            if isinstance(member, Const) and (seeded := _seeded(head, column, member)):
                name = f"{head.name}_from_{len(added) + 1}"
                if name not in heads:
                    added[name] = [_renamed(rule, head.name, name) for rule in seeded]
                    return node.but(name=name)
        return node

    rules = [rewrite(rule, lambda node, name=rule.name: narrow(name, node)) for rule in rules]  # type: ignore[misc]
    return rules + [rule for its_rules in added.values() for rule in its_rules]


def _own_reads(rule: Rule) -> list[Read]:
    return [step for step in nested(rule.body) if isinstance(step, Read) and step.name == rule.name]


def _names(term: Term) -> list[str]:
    """The variables of a tuple of different variables; else none."""
    members = term.members if isinstance(term, TupleTerm) and not term.more else ()
    names = [member.name for member in members if isinstance(member, Var)]
    return names if len(set(names)) == len(members) else []


def _linear(rules: Sequence[Rule], keep: int) -> list[Rule] | None:
    """The plain closure of one head, written so that recursion passes on column `keep`."""
    if len(rules) != 2 or keep > 1:
        return None
    base, step = sorted(rules, key=lambda rule: len(rule.body))
    match base.body, step.body:
        case (Read(edge, pair),), (Read() as one, Read() as other) if edge != base.name:
            ends = _names(step.head)
            if len(ends) != 2 or len(_names(pair)) != 2 or _names(pair) != _names(base.head):
                return None
            first, second = (one, other) if _names(one.term)[:1] == ends[:1] else (other, one)
            left, right = _names(first.term), _names(second.term)
            if not (len(left) == len(right) == 2 and [left[0], right[1]] == ends):
                return None
            if left[1] != right[0] or left[1] in ends:
                return None
            if {first.name, second.name} in ({base.name}, {base.name, edge}):
                names = (edge, base.name) if keep else (base.name, edge)
                return [base, step.but(body=(first.but(name=names[0]), second.but(name=names[1])))]
    return None


def _seeded(head: Head, column: int, start: Const) -> list[Rule] | None:
    """A head's rules, held to the rows that have `start` in a column that recursion passes on."""
    result = []
    for rule in _linear(head.rules, column) or head.rules:
        if head.mixed or not isinstance(rule.head, TupleTerm) or column >= len(rule.head.members):
            return None
        held = rule.head.members[column]
        reads = _own_reads(rule)
        if any(isinstance(node, Aggregate | Expect | Limit | Order) for node in walk(rule)):
            return None
        if not reads and isinstance(held, Var | Const):
            test = Member(TupleTerm((start,)), TupleTerm((TupleTerm((held,)),)), start.span)
            result.append(rule.but(body=(*rule.body, test)))
        elif len(reads) == 1 and _passes_on(rule.body, reads[0], column, held):
            result.append(rule)
        else:
            return None
    return result


def _passes_on(body: Steps, read: Read, column: int, held: Term) -> bool:
    if read not in body or not isinstance(held, Var):
        return False
    binds = [var for var in positives(body) if var.name == held.name]
    return len(binds) == 1 and _names(read.term)[column : column + 1] == [held.name]


def _renamed(rule: Rule, old: str, new: str) -> Rule:
    def change(node: Node) -> Node:
        return node.but(name=new) if isinstance(node, Read | Rule) and node.name == old else node

    return rewrite(rule, change)
