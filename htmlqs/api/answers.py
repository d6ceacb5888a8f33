"""What a query returns to Python."""

import io
import os
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, overload

from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.formats import format_of, write_results
from htmlqs.formats.grid import Grid, cells, grid_of
from htmlqs.formats.plain import plain, with_rows
from htmlqs.model.results import Bindings, Instances, Result

if TYPE_CHECKING:
    import pandas

    from htmlqs.crawl import Summary
    from htmlqs.engine.expectations import Broken

Row: TypeAlias = dict[str, Any]
_ROWS_DISPLAYED = 50
_UNKNOWN_LISTED = 20


def describe_unknown(unknown: Mapping[str, str], every: bool = False) -> str:
    """The pages that could not be read, with their reasons: the first few, or `every` one."""
    count = f"{len(unknown):,} {'page' if len(unknown) == 1 else 'pages'}"
    listed = list(unknown.items())[: None if every else _UNKNOWN_LISTED]
    lines = [f"  {url}: {reason}" for url, reason in listed]
    if len(lines) < len(unknown):
        lines.append(f"  and {len(unknown) - len(lines):,} more")
    return "\n".join([f"the result is partial, because {count} could not be read:", *lines])


class PartialError(HtmlqsError):
    """Some pages could not be read. `result` is what the others gave, and `unknown` says why."""

    status = 3

    def __init__(self, result: Any, unknown: Mapping[str, str]) -> None:
        super().__init__(result, unknown)
        self.result = result
        self.unknown = unknown

    def __str__(self) -> str:
        return f"{describe_unknown(self.unknown)}\nPass partial=True to accept it as it is."


class ExpectationError(HtmlqsError):
    """An `expect(…)` failed. `result` has all the rows, and `broken` says what failed where."""

    status = 4

    def __init__(self, result: "Answers") -> None:
        super().__init__(result)
        self.result = result
        self.broken = result.broken

    def __str__(self) -> str:
        return "\n".join(map(str, self.broken))


class Answers(Sequence[Row]):
    """The rows of a query, as dicts. Where it shows several heads, `answers["name"]` picks one."""

    def __init__(
        self,
        results: Sequence[Result],
        notes: Sequence[str] = (),
        unknown: Mapping[str, str] | None = None,
        summary: "Summary | None" = None,
        broken: "Sequence[Broken]" = (),
    ) -> None:
        #: What each head holds, as HTML-CM objects.
        self.results = list(results)
        #: Why an answer is empty, and how many texts were no numbers.
        self.notes = list(notes)
        #: The reason for each page that could not be read, by URL. With any, rows may be missing.
        self.unknown = dict(unknown or {})
        #: How many pages were fetched and reused.
        self.summary = summary
        #: The expectations that failed.
        self.broken = list(broken)
        #: With `download`, where each linked file was saved, by URL.
        self.downloads: dict[str, Path] = {}

    @property
    def names(self) -> list[str]:
        """The heads that are shown."""
        return [result.name for result in self.results]

    @property
    def columns(self) -> list[str]:
        """The columns of `to_pandas()` and of the tabular formats."""
        return self._grid.unique_columns()

    @cached_property
    def _only(self) -> Bindings | Instances:
        if len(self.results) > 1:
            first, names = self.names[0], ", ".join(self.names)
            raise UsageError(f"the query shows several heads ({names}): use answers[{first!r}]")
        return with_rows(self.results[0]) if self.results else Bindings("", (), [])

    @cached_property
    def _grid(self) -> Grid:
        return grid_of(self._only)

    def _as_dict(self, row: Any) -> Row:
        columns = self._only.columns
        if isinstance(self._only, Bindings):
            return dict(zip(columns, map(plain, row), strict=True))
        if len(columns) > 1 and (members := cells(columns, row)):
            names = Grid(None, columns, ()).unique_columns()
            return dict(zip(names, map(plain, members), strict=True))
        value = plain(row)
        if isinstance(value, dict):
            return value
        return {columns[0] if len(columns) == 1 else "value": value}

    def __len__(self) -> int:
        return len(self._only.rows)

    def __bool__(self) -> bool:
        return any(with_rows(result).rows for result in self.results)

    def __iter__(self) -> Iterator[Row]:
        return map(self._as_dict, self._only.rows)

    @overload
    def __getitem__(self, key: int) -> Row: ...
    @overload
    def __getitem__(self, key: slice) -> list[Row]: ...
    @overload
    def __getitem__(self, key: str) -> "Answers": ...
    def __getitem__(self, key: int | slice | str) -> "Row | list[Row] | Answers":
        if isinstance(key, slice):
            return [self._as_dict(row) for row in self._only.rows[key]]
        if not isinstance(key, str):
            return self._as_dict(self._only.rows[key])
        if key not in self.names:
            raise KeyError(f"no head {key!r} is shown; there are: {', '.join(self.names)}")
        return Answers(
            [self.results[self.names.index(key)]], self.notes, self.unknown, self.summary
        )

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Answers):
            return self.results == other.results
        return list(self) == other if isinstance(other, list) else NotImplemented

    def typed(self) -> "Answers":
        """The same rows, where a column whose values are all numbers, dates or times has that type.

        A number's unit moves to the column's name. `007` stays as it is.
        """
        from copy import copy

        from htmlqs.formats.values import typed_results

        answers = copy(self)
        answers.results = typed_results(self.results)
        for cached in ("_only", "_grid"):
            vars(answers).pop(cached, None)
        return answers

    def to_pandas(self, typed: bool = False) -> "pandas.DataFrame":
        """A data frame. Sets are lists, and a page's texts stay texts unless `typed` is true."""
        return (self.typed() if typed else self)._grid.to_pandas()

    def to_bytes(self, format: str | None = None) -> bytes:
        """What the command line prints for `--format`."""
        out = io.BytesIO()
        write_results(self.results, format, out)
        return out.getvalue()

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write one file, atomically: in `format`, else by its extension, else as `cm`."""
        from htmlqs.formats.files import save

        save(self.results, Path(path), format or format_of(Path(path)))

    def since(
        self, path: str | os.PathLike[str], key: str | Sequence[str] = (), missing_ok: bool = False
    ) -> "Answers":
        """The rows added, removed and changed since a saved result, matched by the `key` columns.

        A partial result reports no row as removed. With `missing_ok`, no file is no rows.
        """
        from htmlqs.api.changes import changes

        file, names = Path(path), [key] if isinstance(key, str) else key
        saved = b"" if missing_ok and not file.exists() else file.read_bytes()
        found = copy(self)
        for cached in ("_only", "_grid"):
            vars(found).pop(cached, None)
        found.results = [changes(self._grid, file, saved, names, whole=not self.unknown)]
        return found

    def _preview(self) -> tuple[list[Grid], list[str]]:
        """The first rows of each head, and the lines that go under them."""
        grids = [grid_of(with_rows(result)) for result in self.results]
        hidden = sum(max(0, len(grid.rows) - _ROWS_DISPLAYED) for grid in grids)
        remarks = [f"and {hidden:,} more rows"] * bool(hidden) + self.notes
        if self.unknown:
            remarks.append(describe_unknown(self.unknown))
        return [grid._replace(rows=grid.rows[:_ROWS_DISPLAYED]) for grid in grids], remarks

    def __repr__(self) -> str:
        from htmlqs.formats.stream import harmless
        from htmlqs.formats.table import lines

        grids, remarks = self._preview()
        return harmless("".join(lines(grids)) + "\n".join(remarks)).rstrip("\n")

    def _repr_html_(self) -> str:
        from html import escape

        from htmlqs.formats.html import markup

        grids, remarks = self._preview()
        if len(grids) == 1:
            grids = [grids[0]._replace(name=None)]
        parts = [piece for grid in grids for piece in markup(grid)]
        parts += [f"<pre>{escape(remark)}</pre>" for remark in remarks]
        # These classes keep a notebook from reading two prices as a formula between dollar signs.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
