"""What all the clauses of a program share."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from htmlqs.compiler.analyse.incompleteness import Incompleteness
from htmlqs.compiler.analyse.strata import Head
from htmlqs.compiler.goals import Prolog
from htmlqs.rules.form import Call, Expect, Total


class Expectation(NamedTuple):
    """An `expect(…)` as compiled. Prolog reports a broken one by its number."""

    number: int
    written: str
    #: The least share of the rows for which it must hold.
    share: Decimal
    #: A name for each value that is reported of a row which breaks it.
    labels: tuple[str, ...]
    #: True if it holds an aggregate. `check` are then the goals that test it at the end.
    is_of_result: bool
    check: Sequence[Prolog]


class Context:
    """The heads, what is known of them all, and the numbers of indexes."""

    def __init__(
        self, heads: Mapping[str, Head], nullable: bool, text: str, summed: set[str]
    ) -> None:
        self.heads = heads
        #: True if a column can be empty.
        self.nullable = nullable
        #: The query as written.
        self.text = text
        #: The heads that a `sum` or an `avg` takes its values from.
        self.summed = summed
        self.incomplete = Incompleteness(heads)
        self.indexes = count(1)
        #: The expectations of each head.
        self.expectations: dict[str, dict[int, Expectation]] = {}
        self._numbers: dict[Expect, int] = {}

    def tells_rows_apart(self, head: Head) -> bool:
        """True for a question, which keeps equal rows, and a summed head, which notes them."""
        return head.is_question or (head.name in self.summed and not head.cycle)

    def number_of(self, step: Expect) -> int:
        """The same number in each clause that a rule becomes."""
        return self._numbers.setdefault(step, len(self._numbers) + 1)

    def written(self, node: Call | Expect | Total) -> str:
        return " ".join(self.text[node.span.start : node.span.end].split())
