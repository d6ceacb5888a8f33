"""What the user is told: examples that are not on their pages or not given back, and doubts."""

from collections.abc import Sequence
from itertools import takewhile

from htmlqs.assist.learn.draft import Draft
from htmlqs.assist.learn.fields.lists import fit_of
from htmlqs.assist.learn.lesson import MANY_EXAMPLES, Example, Value
from htmlqs.assist.learn.markup.pages import Page
from htmlqs.assist.learn.markup.tasks import Row
from htmlqs.assist.learn.markup.texts import shortened
from htmlqs.errors import UsageError
from htmlqs.model.quoting import quote


def nearest_texts(page: Page, text: str) -> str:
    nearest = ", ".join(quote(shortened(each)) for each in page.nearest(text))
    return f"the nearest texts are {nearest}" if nearest else "nothing there is like it"


def _absence(page: Page, column: str, value: Value) -> str:
    items = (
        [value]
        if isinstance(value, str)
        else [each for each in value or () if isinstance(each, str)]
    )
    text = next((each for each in items if not page.places(each)), items[0])
    return f"{column} {quote(shortened(text))} is not on {page.url}; {nearest_texts(page, text)}"


def report_absences(draft: Draft, examples: Sequence[Example], rows: Sequence[Row]) -> None:
    """Refuse examples that are not on their pages, unless they are a few among many."""
    learnt = {each.column for each in draft.fields}
    linked = {each.column for each in draft.linked_fields}
    absent = [
        (row.page, column, value)
        for example, row in zip(examples, rows, strict=True)
        for column, value in example.values.items()
        if column not in row.fields and column not in linked
    ]
    if fatal := [each for each in absent if len(rows) < MANY_EXAMPLES or each[1] not in learnt]:
        raise UsageError("\n".join(_absence(*each) for each in fatal[:5]))
    if absent:
        more = f" ({len(absent) - 1} more are not on theirs)" * (len(absent) > 1)
        draft.notes.append(f"left out: {_absence(*absent[0])}{more}")


def report_fields(draft: Draft) -> None:
    """Note doubts and small differences. What is plainly not as asked goes to `unmet`."""
    for each in [*draft.fields, *filter(None, [draft.link]), *draft.linked_fields]:
        if not each.ways:
            raise UsageError(
                f"no rule was found that gives the examples of {each.column}; "
                "check that they are the same field, and that each is copied whole"
            )
        for case in each.unmet[:1]:
            got = [find.text for find in each.finds(case.scope)]
            is_close = each.is_list and fit_of(got, case.wanted.texts) > 0.6
            is_rare = len(each.unmet) * MANY_EXAMPLES <= draft.example_count
            (draft.notes if is_close or is_rare else draft.unmet).append(
                f"no rule gives every example of {each.column}: on {case.scope.page.url} "
                f"the query reads {_difference(got, case.wanted.texts)}"
            )
        if each.doubt:
            scope, taken, other = each.doubt
            unlike = f'"{shortened(taken[0])}", which is unlike them'
            draft.notes.append(
                f"the examples leave {each.column} open: on {scope.page.url} it is read as "
                f"{_difference(taken, other) if other else unlike}; "
                "an example from there would settle it"
            )


def _difference(taken: Sequence[str], other: Sequence[str]) -> str:
    """Two values from near where they differ; of lists, the sizes and an item that one lacks."""
    first, second = (
        next((text for text in own if text not in unlike), "")
        for own, unlike in ((taken, other), (other, taken))
    )
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))))
    skipped = max(0, same - 30)

    def told(texts: Sequence[str], text: str) -> str:
        shown = text and quote("…" * bool(skipped) + shortened(text[skipped:]))
        if max(len(taken), len(other)) < 2:
            return shown or "nothing"
        return f"{len(texts)} items" + f" with {shown}" * bool(shown)

    return f"{told(taken, first)} and not {told(other, second)}"
