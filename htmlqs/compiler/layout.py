"""The Prolog text of a whole program: each head's clauses, under its rules as written.

`shown(Name, Columns)` gives the rows to show, and `checked` tests the expectations at the end.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from htmlqs.compiler.analyse.strata import Head, unfold
from htmlqs.compiler.emit.clauses import ClauseWriter
from htmlqs.compiler.emit.context import Context, Expectation
from htmlqs.compiler.emit.expectations import completed
from htmlqs.compiler.emit.reads import frontier_of, row_of, table_of, whole_rows
from htmlqs.compiler.goals import Clause, Compound, Variable, atom, clause_text, settle
from htmlqs.compiler.nodes import collecting
from htmlqs.errors import Mistake
from htmlqs.rules.form import Rule


class Output(NamedTuple):
    """A head to show. `shown(Name, Columns)` gives its rows.

    A question has `columns` of its own. For a copy, the one column is the page to copy.
    """

    head: Head
    columns: tuple[str, ...] | None = None
    is_copy: bool = False
    #: True if equal rows are different rows. Otherwise they are still to be merged.
    repeats: bool = False


def _shown(output: Output) -> Clause:
    head = output.head
    name = atom(head.name)
    if head.mixed:
        whole = Variable("Row")
        return Clause(Compound("shown", name, [whole]), [whole_rows(head, whole)])
    row = row_of(head)
    goal = row if output.columns is not None else Compound("rows", row)
    return Clause(Compound("shown", name, list(row.args)), [goal])


class Layout:
    """Writes a program, and collects its mistakes, its rules and its expectations on the way."""

    def __init__(self, context: Context, depth: int | None, proofs: bool) -> None:
        self.context = context
        self.depth = depth
        self.proofs = proofs
        self.rules: list[Rule] = []
        self.mistakes: list[Mistake] = []
        self.expectations: dict[int, Expectation] = {}

    def text(self, needed: Sequence[Head], outputs: Sequence[Output]) -> str:
        """The clauses of the heads that are needed. The others are only checked for mistakes."""
        sections = {head: self._section(head) for head in self.context.heads.values()}
        blocks = [section for head, section in sections.items() if head in needed]
        blocks.append("\n".join(clause_text(_shown(output)) for output in outputs))
        blocks += (clause_text(check) for head in needed for check in self._checks(head))
        return "\n\n".join(blocks) + "\n"

    def _checks(self, head: Head) -> Iterator[Clause]:
        for number, each in self.context.expectations.get(head.name, {}).items():
            self.expectations[number] = each
            if goals := [*([] if head.is_question else [completed(head)]), *each.check]:
                yield Clause(Compound("checked"), settle([], goals))

    def _section(self, head: Head) -> str:
        blocks = [] if head.is_question else [self._declarations(head)]
        for rule in head.rules:
            self.rules.append(rule)
            proof = len(self.rules) if self.proofs else 0
            with collecting(self.mistakes):
                clauses = [
                    clause
                    for body in unfold(rule.body, head.cycle)
                    for clause in ClauseWriter(
                        rule, body, head, self.context, self.depth, proof
                    ).clauses()
                ]
                blocks.append(self._comment(rule) + "\n".join(map(clause_text, clauses)))
        return "\n\n".join(blocks)

    def _declarations(self, head: Head) -> str:
        own = f"{atom(head.predicate)}/{len(head.columns)}"
        if not head.cycle:
            return f":- table {own}."
        frontier = f"{atom(frontier_of(head))}/1"
        if len(head.cycle) == 1:
            return f":- table {own}, {frontier}.\n:- discontiguous {own}, {frontier}."
        row, any_row = row_of(head), Variable("Row")
        shared = f"{atom(table_of(head))}/1, {frontier}"
        goals = [Compound(table_of(head), any_row), Compound("=", any_row, row)]
        first = f":- table {shared}.\n:- discontiguous {shared}.\n"
        return (first if head.name == head.cycle[0] else "") + clause_text(Clause(row, goals))

    def _comment(self, rule: Rule) -> str:
        written = self.context.text[rule.span.start : rule.span.end].splitlines()
        return "".join(f"% {''.join(filter(str.isprintable, line))}\n" for line in written)
