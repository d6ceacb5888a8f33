"""What `learn` takes and gives."""

import io
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from htmlqs.api.arguments import FilePath, read_text
from htmlqs.assist.learn import Draft
from htmlqs.assist.learn.examples import Given, given_rows, is_pair, rows_of_file, rows_of_pairs
from htmlqs.assist.learn.markup.texts import shortened
from htmlqs.errors import HtmlqsError
from htmlqs.formats import write_results
from htmlqs.model.objects import Object
from htmlqs.model.results import Bindings

#: A file's path, one row, or several, such as an earlier result or a data frame.
Examples: TypeAlias = FilePath | Mapping[str, Any] | Iterable[Mapping[str, Any]]

_ROWS_SHOWN = 5
_WIDTH = 96


class Learnt(str):
    """The text of a learnt query, with what is known of it."""

    #: Its rows on the pages that it was tried on, as dicts.
    rows: list[dict[str, Any]]
    #: For each column, how many of those rows have a value, and how many there are.
    found: dict[str, tuple[int, int]]
    #: Where the examples leave two readings, and which were left out or are not given back.
    notes: list[str]
    #: How it differs from the examples that it plainly fails to give back.
    unmet: list[str]
    _unit: str

    def __new__(cls, draft: Draft | str) -> "Learnt":
        if isinstance(draft, str):  # A copy, whose attributes follow.
            return super().__new__(cls, draft)
        self = super().__new__(cls, draft.query)
        self.rows, self.found, self.notes = draft.rows, draft.found, draft.notes
        self.unmet = draft.unmet
        self._unit = "records" if draft.records else "pages"
        return self

    def preview(self) -> str:
        """The first rows as a table, and how often each field was found."""
        width = max(12, _WIDTH // (len(self.found) + 1))

        def cell(value: Any) -> str:
            return shortened("; ".join(value) if isinstance(value, list) else value or "", width)

        rows: list[tuple[Object, ...]] = [
            (cell(row["Page"].rstrip("/").rpartition("/")[2]), *(cell(row[c]) for c in self.found))
            for row in self.rows[:_ROWS_SHOWN]
        ]
        table = io.BytesIO()
        write_results([Bindings("", ("Page", *self.found), rows)], "table", table)
        counts = ", ".join(f"{name} {n:,} of {of:,}" for name, (n, of) in self.found.items())
        return f"{table.getvalue().decode()}Found in {self._unit}: {counts}"


class UnmetError(HtmlqsError):
    """The best query that was found does not give its examples back. It is in `result`."""

    status = 4

    def __init__(self, result: Learnt) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return "\n".join(self.result.unmet)


def checked(learnt: Learnt) -> Learnt:
    if learnt.unmet:
        raise UnmetError(learnt)
    return learnt


def examples_and_sources(words: Sequence[str]) -> tuple[Examples, list[str]]:
    """Tells apart the words of a command: `Name=value` pairs, or else a file, and sources."""
    pairs = [word for word in words if is_pair(word) and not os.path.exists(word)]
    if pairs:
        return rows_of_pairs(pairs), [word for word in words if word not in pairs]
    return words[0], list(words[1:])


def read_examples(examples: Examples) -> tuple[list[Given], str]:
    """The examples, and the folder of their file if they are in one."""
    if isinstance(examples, str | os.PathLike):
        path = os.fspath(examples)
        if os.path.isdir(path) or path.startswith(("http://", "https://")):
            return given_rows([]), ""
        return given_rows(rows_of_file(read_text(path, "examples"), path)), os.path.dirname(path)
    if hasattr(examples, "to_dict"):
        return given_rows(examples.to_dict("records")), ""
    return given_rows([examples] if isinstance(examples, Mapping) else examples), ""
