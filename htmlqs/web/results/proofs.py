"""A proof as the page shows it."""

from itertools import groupby
from typing import Any

from htmlqs.assist.proofs.derivations import Proof, Seen
from htmlqs.web.cells import shown

_MOST_STEPS = 500
_MOST_PLACES = 100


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
