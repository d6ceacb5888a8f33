"""An `expect(…)` that did not hold, and how it is told to the user."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from htmlqs.compiler import Expectation
from htmlqs.model.objects import Object, text_of

_PAGES_NAMED = 3
_LONGEST_VALUE = 60


class Example(NamedTuple):
    """A row that broke an expectation, and the pages that it came from."""

    values: dict[str, Object]
    pages: tuple[str, ...]

    def __str__(self) -> str:
        shown = (
            f"{name} is {_shown(value)}"
            for name, value in self.values.items()
            if value not in self.pages
        )
        return " on ".join(filter(None, [", ".join(shown), ", ".join(self.pages)])) or "no page"


class Broken(NamedTuple):
    """An expectation that failed. `str` gives the report."""

    #: As written, such as `expect($Price > 0)`.
    expectation: str
    #: How many rows broke it, and how many were tested. Both are None if it holds an aggregate.
    failed: int | None
    rows: int | None
    #: The first few that broke it; or the aggregates' values, with the first few pages read.
    examples: tuple[Example, ...]

    def __str__(self) -> str:
        extent = "the result" if self.rows is None else f"{self.failed:,} of {self.rows:,} rows"
        lines = [f"{self.expectation} failed for {extent}:", *map(str, self.examples)]
        if self.failed and self.failed > len(self.examples):
            lines.append(f"and {self.failed - len(self.examples):,} more")
        return "\n  ".join(lines)


def broken(expected: Expectation, report: Sequence[Any], read: Sequence[str]) -> Broken | None:
    """From the report of `broken/4`, and the pages read. None if few enough rows failed."""
    rows, failed, *found = report
    if rows - failed >= expected.share * rows:
        return None
    everywhere = tuple(dict.fromkeys(read))[:_PAGES_NAMED] if expected.is_of_result else ()
    examples = tuple(
        Example(dict(zip(expected.labels, values, strict=True)), (*map(str, pages), *everywhere))
        for values, pages in found
    )
    if expected.is_of_result:
        return Broken(expected.written, None, None, examples)
    return Broken(expected.written, failed, rows, examples)


def _shown(value: Object) -> str:
    text = text_of(value)
    if not isinstance(value, str) and text.lstrip("-").replace(".", "").isdigit():
        return text
    cut = text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 1] + "…"
    return repr(cut) if cut else "empty"
