"""Why a row is an answer: the proofs of a run's rows, laid out for the page.

A run keeps no derivations, so proving means evaluating the query once more, on the pages as the
run stored them. One evaluation proves every row of the window in view, and those proofs are kept.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from htmlqs.assist.proofs.derivations import Proof, Seen
from htmlqs.assist.proofs.why import why
from htmlqs.engine import Session
from htmlqs.formats.grid import cell_text
from htmlqs.model.objects import Object
from htmlqs.rules.form import Program
from htmlqs.web.cells import shown
from htmlqs.web.results.sheets import Sheet

_MOST_STEPS = 500
_MOST_PLACES = 100


def prove_rows(
    session: Session, program: Program, sheet: Sheet, numbers: Sequence[int]
) -> dict[int, Proof]:
    """Proofs by row number. A row is found by its cells, in case its pages have been read anew."""
    key, key_again, asked = _RowKeys(), _RowKeys(), set(numbers)
    keys = map(key, sheet.grid.rows[: max(asked) + 1])
    wanted = {each: number for number, each in enumerate(keys) if number in asked}
    found: list[int] = []

    def is_wanted(cells: Sequence[Object]) -> bool:
        number = wanted.get(key_again(cells))
        found.extend([] if number is None else [number])
        return number is not None

    proofs = why(session, program, {}, [] if program.question else [sheet.result.name], is_wanted)
    return dict(zip(found, proofs, strict=True))


class _RowKeys:
    """Called on rows in order, it gives each one's texts, and how many have read so by then."""

    def __init__(self) -> None:
        self._seen: Counter[tuple[str, ...]] = Counter()

    def __call__(self, cells: Sequence[Object]) -> tuple[tuple[str, ...], int]:
        texts = tuple(map(cell_text, cells))
        self._seen[texts] += 1
        return texts, self._seen[texts]


def laid_out(proof: Proof) -> dict[str, Any]:
    """Its last steps, which end in the answer. Each lists its places by page."""
    skipped = max(0, len(proof.steps) - _MOST_STEPS)
    steps = [
        {
            "number": number,
            "conclusion": step.conclusion,
            "rule": step.rule,
            "premises": [premise + 1 for premise in step.premises],
            "pages": [
                {"url": url, "places": list(map(_place, places))}
                for url, places in groupby(step.seen[:_MOST_PLACES], lambda seen: seen.url)
            ],
            "more": max(0, len(step.seen) - _MOST_PLACES),
        }
        for number, step in enumerate(proof.steps[skipped:], skipped + 1)
    ]
    return {"steps": steps, "skipped": skipped}


def _place(seen: Seen) -> dict[str, Any]:
    path = [step if isinstance(step, str) else f"#{step}" for step in seen.path]
    return {"path": path, "value": shown(seen.value), "computed": seen.computed}
