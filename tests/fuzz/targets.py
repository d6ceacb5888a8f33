"""What is fuzzed. Any text must give a result or an `HtmlqsError`."""

from contextlib import suppress
from pathlib import Path

from htmlqs.compiler import compile_program
from htmlqs.errors import HtmlqsError
from htmlqs.htmlql import is_complete, parse
from htmlqs.model.saved import read_saved
from htmlqs.model.written import read, write
from htmlqs.wql import parse as parse_wql

ROOT = Path(__file__).resolve().parents[2]


def _compile(program):
    return compile_program(program, lambda written, must_exist: f"file:///{written}")


def htmlql(text):
    is_complete(text)
    with suppress(HtmlqsError):
        return _compile(parse(text))


def wql(text):
    with suppress(HtmlqsError):
        return _compile(parse_wql(text))


def saved(text):
    try:
        found = read_saved(text)
    except HtmlqsError:
        return None
    with suppress(HtmlqsError):
        return read(write(found))


TARGETS = {"htmlql": htmlql, "wql": wql, "saved": saved}


def seeds(name):
    """Real texts to start from: the samples, and the queries that the manual shows."""
    if name == "saved":
        return [path.read_text("utf-8") for path in sorted(ROOT.glob("samples/thesis/*.cm"))] + [
            '{"N": "Dover", "F": 1.5}\n[{"label": "a", "url": "https://ferry.test/"}, null]'
        ]
    command = "htmlqs wql '" if name == "wql" else "htmlqs query '"
    manual = "".join(path.read_text("utf-8") for path in sorted(ROOT.glob("docs/*.md")))
    return [example.partition("'")[0] for example in manual.split(command)[1:]]
