"""What commands print: results on standard output, notes and progress on standard error."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from htmlqs.errors import UsageError
from htmlqs.formats import write_results, writer
from htmlqs.formats.stream import harmless, write_text

if TYPE_CHECKING:
    from htmlqs.api.answers import Answers
    from htmlqs.crawl import Progress, Summary

#: A run that is over sooner shows no progress.
_QUIET_SECONDS = 0.3


def note(message: str) -> None:
    """A line on standard error."""
    print(f"htmlqs: {harmless(message)}", file=sys.stderr, flush=True)


def say(text: str) -> None:
    """A text on standard output, ending its line."""
    write_text([text, "" if text.endswith("\n") else "\n"], sys.stdout.buffer)


def check_destination(format: str | None, out: str | None) -> None:
    """Refuse now what could not be written once the work is done."""
    if format is not None:
        writer(format, sys.stdout.buffer if out is None else None)
    if out is not None and (not out or (os.path.lexists(out) and not os.path.isdir(out))):
        raise UsageError(f"--out takes a folder, and {out!r} is not one")


class Since(NamedTuple):
    """What `--since`, `--key` and `--update` ask for."""

    path: Path
    key: list[str]
    update: bool

    @classmethod
    def checked(cls, since: str | None, key: list[str] | None, update: bool) -> "Since | None":
        """Refuse now a file that could not be compared with once the work is done."""
        if since is None:
            if key or update:
                raise UsageError("--key and --update go with --since FILE")
            return None
        from htmlqs.api.changes import saved_format

        saved_format(Path(since))
        if not (update or os.path.exists(since)):
            raise UsageError(f"cannot read {since}: no such file; --update makes it")
        return cls(Path(since), key or [], update)


def deliver(
    answers: "Answers", format: str | None, out: str | None, since: Since | None = None
) -> None:
    """Write a query's results, then its notes, and exit as `finish` does."""
    shown = answers
    if since:
        shown = answers.since(since.path, since.key, missing_ok=since.update)
    if out is None:
        write_results(shown.results, format, sys.stdout.buffer)
    else:
        from htmlqs.formats.files import save_results

        save_results(shown.results, Path(out), format)
    finish(shown.notes, shown.unknown, answers.broken)
    if since and since.update:  # Only a whole result gets this far, with its changes printed.
        answers.save(since.path)


def finish(
    notes: Iterable[str], unknown: Mapping[str, str] | None = None, broken: Sequence[object] = ()
) -> None:
    """Print notes under the results. Exit with 4 if an expectation failed, or 3 if pages did."""
    sys.stdout.flush()
    for line in notes:
        note(line)
    if unknown or broken:
        from htmlqs.api.answers import ExpectationError, PartialError, describe_unknown

        if unknown:
            note(describe_unknown(unknown, every=not sys.stderr.isatty()))
        for each in broken:
            note(str(each))
        sys.exit(ExpectationError.status if broken else PartialError.status)


@contextmanager
def progress() -> "Iterator[Progress | None]":
    """On a terminal, what keeps one line of progress up to date. The line is gone afterwards."""
    if not sys.stderr.isatty():
        yield None
        return
    started = time.monotonic()
    shown = 0

    def draw(line: str) -> None:
        nonlocal shown
        line = line[: (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1]
        print("\r" + line.ljust(shown), end="\r", file=sys.stderr, flush=True)
        shown = len(line)

    def report(summary: "Summary") -> None:
        if (seconds := time.monotonic() - started) > _QUIET_SECONDS:
            draw(f"{seconds:.0f} s: {summary.waiting:,} waiting, {summary}")

    try:
        yield report
    finally:
        if shown:
            draw("")
