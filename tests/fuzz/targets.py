"""What is fuzzed. Any text must give a result or an `HtmlqsError`."""

import ast
from contextlib import suppress
from pathlib import Path

from htmlqs.compiler import compile_program
from htmlqs.errors import HtmlqsError, LimitError
from htmlqs.facts.terms import term
from htmlqs.languages.htmlql import is_complete, parse
from htmlqs.languages.wql import is_wql
from htmlqs.languages.wql import parse as parse_wql
from htmlqs.model.objects import Gathered
from htmlqs.model.saved import read_saved
from htmlqs.model.written import read, write

ROOT = Path(__file__).resolve().parents[2]
TOKEN = r"\$?\w+|=>|:-|\s+|."
_PARAMS = {"X": "1997-07-01", "W": Gathered(["a", "b*"]), "N": 2, "T": "", "D": Gathered([])}
_SAVED = [
    '{"1.234"/comma, {"1,5"/comma, km<a>}/text "1,5 km"/comma, 64/number}',
    '{"N": "Dover", "F": 1.5}\n[{"label": "a", "url": "https://ferry.test/"}, null]',
    '[\n {"label": {"a": true}, "url": "mailto:a@ferry.test", "value": [-0, 1e9, "\\ud83d"]}\n]',
    '% rows\n{a=:>1, b=_>{c, d}/join ", ", e=" - ">[-2.5/number, null], f=.>{g}/text "\\u00e9"}',
    '{Image=>a<u>/link, b<"u v">/embed<w>, <mailto:a>/url, {c, d<u>}/blocks, {e=>f}=>file:///g}',
]


def _compile(program):
    return compile_program(program, lambda written, must_exist: f"file:///{written}")


def htmlql(text):
    is_complete(text)
    with suppress(HtmlqsError):
        return _compile(parse(text))


def wql(text):
    is_wql(text)
    with suppress(HtmlqsError):
        _compile(parse_wql(text, params=_PARAMS))
    with suppress(HtmlqsError):
        return _compile(parse_wql(text))


def saved(text):
    try:
        found = read_saved(text)
    except HtmlqsError:
        return None
    term(found)
    with suppress(LimitError):
        return read(write(found))


TARGETS = {"htmlql": htmlql, "wql": wql, "saved": saved}


def seeds(name):
    """Real texts to start from: the samples, and the queries of the manual and the tests."""
    if name == "saved":
        paths = sorted(ROOT.glob("samples/thesis/*.cm"))
        return [*(path.read_text("utf-8") for path in paths), *_SAVED]
    command = "htmlqs wql '" if name == "wql" else "htmlqs query '"
    manual = "".join(path.read_text("utf-8") for path in sorted(ROOT.glob("docs/*.md")))
    shown = [example.partition("'")[0] for example in manual.split(command)[1:]]
    tests = sorted(ROOT.glob(f"tests/{'wql' if name == 'wql' else 'engine'}/test_*.py"))
    nodes = (node for path in tests for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    tested = (str(node.value) for node in nodes if isinstance(node, ast.Constant))
    return shown + [text for text in tested if ("Select " if name == "wql" else "$") in text]
