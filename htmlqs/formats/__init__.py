"""Results and tables as bytes, with one writer a format.

A writer is the module that has its format's name. It defines `grids(grids, out)`, or, where the
format keeps nesting, `results(results, out)` and `tables(tables, out)`.
"""

from collections.abc import Sequence
from importlib import import_module
from pathlib import PurePath
from types import ModuleType
from typing import TYPE_CHECKING, BinaryIO

from htmlqs.errors import UsageError

if TYPE_CHECKING:
    from htmlqs.model.results import Copy, Result
    from htmlqs.readers.html.tables.export import TextTable

FORMATS = ("cm", "table", "json", "jsonl", "csv", "xlsx", "parquet", "html", "prolog")
_BINARY = ("xlsx", "parquet")
_EXTENSIONS = {"txt": "table", "ndjson": "jsonl", "htm": "html", "pl": "prolog"}


def format_of(name: str | PurePath) -> str | None:
    """The format that a file's extension stands for, if there is one."""
    extension = PurePath(name).suffix[1:].lower()
    return extension if extension in FORMATS else _EXTENSIONS.get(extension)


def extension_of(format: str) -> str:
    """The usual extension of a format's files, without its dot."""
    return {"table": "txt", "prolog": "pl"}.get(format, format)


def writer(format: str, out: BinaryIO | None = None) -> ModuleType:
    """The writer of a format. Call it before a long run, to learn early that it cannot be had."""
    if format not in FORMATS:
        raise UsageError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
    if format in _BINARY and out is not None and out.isatty():
        raise UsageError(f"{format} is not text; send it to a file, with > FILE or --out DIR")
    return import_module(f"{__name__}.{format}")


def write_results(results: "Sequence[Result]", format: str | None, out: BinaryIO) -> None:
    """Write what heads hold. With no format, gathered results are `cm` and rows are a `table`."""
    from htmlqs.formats.grid import grid_of
    from htmlqs.formats.plain import with_rows
    from htmlqs.model.results import Copy, Instances

    only = results[0] if len(results) == 1 else None
    if isinstance(only, Copy) and format in (None, "cm", "html"):
        _write_copy(only, out)
        return
    held = [with_rows(result) for result in results]
    gathers = any(isinstance(result, Instances) and result.gathers for result in held)
    module = writer(format or ("cm" if gathers else "table"), out)
    if hasattr(module, "results"):
        module.results(held, out)
    else:
        module.grids([grid_of(result) for result in held], out)


def write_tables(tables: "Sequence[TextTable]", format: str | None, out: BinaryIO) -> None:
    """Write a page's data tables."""
    from htmlqs.formats.grid import Grid, marked_table

    module = writer(format or "table", out)
    if format in ("cm", "json", "jsonl", "xlsx"):  # These are read again, or read as numbers.
        tables = [marked_table(table, always=format == "xlsx") for table in tables]
    if hasattr(module, "tables"):
        module.tables(tables, out)
    else:
        module.grids([Grid(table.caption, table.columns, table.rows) for table in tables], out)


def _write_copy(copy: "Copy", out: BinaryIO) -> None:
    from htmlqs.formats.plain import with_rows
    from htmlqs.formats.stream import write_text

    if out.isatty():
        write_text(map(str, with_rows(copy).rows), out)
    else:
        out.write(copy.content)
