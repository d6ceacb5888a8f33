"""What all the clauses of a program share."""

from collections.abc import Mapping
from itertools import count

from htmlqs.compiler.analyse.incompleteness import Doubts
from htmlqs.compiler.analyse.strata import Head


class Context:
    """The heads, what is known of them all, and the numbers of indexes."""

    def __init__(self, heads: Mapping[str, Head], nullable: bool) -> None:
        self.heads = heads
        #: True if a column can be empty.
        self.nullable = nullable
        self.doubts = Doubts(heads)
        self.indexes = count(1)
