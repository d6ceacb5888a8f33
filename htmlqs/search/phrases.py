"""A phrase in long texts. Prolog's `~` decides, on the passages that the sieve lets through."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from htmlqs.rules.wildcards import literals
from htmlqs.search.passages import Sieve

#: Given a phrase's literals and some texts, gives how often each has it, or with True, whether.
Judge: TypeAlias = Callable[[Sequence[str], Sequence[str], bool], list[int]]

#: Passages up to this long come again and again, so what Prolog said of them is kept.
_SHORT = 80


class Phrase:
    """Its methods take a text, and the text's `sieved` form."""

    def __init__(self, written: str, judge: Judge) -> None:
        self._literals = literals(written)
        self._judge = judge
        self._counts: dict[str, int] = {}
        self.sieve = Sieve(self._literals)

    def is_in(self, text: str, lines: str) -> bool:
        if (first := self.sieve.first(text, lines)) is None:
            return False
        return bool(
            self._judged([first], True) or self._judged(self.sieve.every(text, lines), True)
        )

    def count(self, text: str, lines: str) -> int:
        """How often it is there, one match after another."""
        return self._judged(self.sieve.every(text, lines), False)

    def _judged(self, found: list[str], once: bool) -> int:
        counts, total = self._counts, 0
        new: list[str] = []
        long: list[str] = []
        for passage in found:
            if passage in counts:
                total += counts[passage]
            else:
                (long if len(passage) > _SHORT else new).append(passage)
        if distinct := list(set(new)):
            counts.update(zip(distinct, self._judge(self._literals, distinct, False), strict=True))
        total += sum(counts[passage] for passage in new)
        return total + (sum(self._judge(self._literals, long, once)) if long else 0)
