"""Save results and tables as files, for `--out` and `save`.

Each file is written under another name and then renamed, so a run that fails leaves the old one.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.formats import extension_of, format_of, write_results, write_tables, writer
from htmlqs.model.results import Copy, Result

if TYPE_CHECKING:
    from htmlqs.readers.html.tables.export import TextTable


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path`, and its permissions, once it is whole."""
    draft = path.with_name(f".htmlqs-{os.urandom(8).hex()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as out:
                if path.is_file():
                    draft.chmod(path.stat().st_mode & 0o777)
                yield out
                out.flush()
                os.fsync(out.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise HtmlqsError(f"cannot write {path}: {error.strerror}") from None


def inside(folder: Path, name: str) -> Path:
    """The file that a head's name stands for under a folder. A name cannot lead out of it."""
    path = folder / name
    if "\0" in name or path.name == ".." or not _is_under(path, folder) or path == folder:
        raise UsageError(f"cannot write the head {name!r}: its name is no file inside {folder}")
    return path


def _is_under(path: Path, folder: Path) -> bool:
    # A link in the file's own place is replaced, not followed, so only its folder is resolved.
    return Path(os.path.realpath(path.parent)).is_relative_to(os.path.realpath(folder))


def save(results: Sequence[Result], path: Path, format: str | None) -> None:
    """Write one file. With no format, a copied page is its bytes, and all else is exact `cm`."""
    held = [result for result in results if not isinstance(result, Copy)]
    with replacing(path) as out:
        if format in (None, "cm") and len(held) == len(results):
            writer("cm").results(held, out, exact=True)
        else:
            write_results(results, format, out)


def save_results(results: Sequence[Result], folder: Path, format: str | None = None) -> list[Path]:
    """Write each head to `folder/name`: by its extension, else in `format`, else as `cm`."""
    paths = [inside(folder, result.name) for result in results]
    if len(set(map(os.path.normpath, paths))) < len(paths):
        raise UsageError(f"two heads name the same file in {folder}")
    for result, path in zip(results, paths, strict=True):
        save([result], path, None if isinstance(result, Copy) else format_of(path) or format)
    return paths


def save_tables(
    tables: "Sequence[TextTable]", folder: Path, format: str | None = None
) -> list[Path]:
    """Write each table to `folder/table-N`, with the extension of its format, by default CSV."""
    format = format or "csv"
    paths = [folder / f"table-{at + 1}.{extension_of(format)}" for at in range(len(tables))]
    for table, path in zip(tables, paths, strict=True):
        with replacing(path) as out:
            write_tables([table], format, out)
    return paths
