"""What callers hand to the API, checked and brought to one form."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from htmlqs.crawl.addresses import locate
from htmlqs.crawl.options import Options
from htmlqs.errors import Files, UsageError

if TYPE_CHECKING:
    from htmlqs.rules.form import Node, Program

FilePath: TypeAlias = str | os.PathLike[str]
#: A text or a path, or several.
Texts: TypeAlias = FilePath | Iterable[FilePath]

#: The types of the options whose default is None.
_KINDS: dict[str, type] = {"depth": int, "max_pages": int, "base": str, "proxy": str}
_CALLED = {int: "a whole number", float: "a number", bool: "True or False", str: "a text"}
_SEPARATORS = {"headers": ": ", "cookies": "="}
_LONGEST_QUERY = 16 << 20


def strings(given: Texts | Iterable[Texts]) -> list[str]:
    """A text or a path, or any nesting of them, as a flat list of texts."""
    if isinstance(given, str | os.PathLike):
        return [os.fspath(given)]
    if isinstance(given, bytes | Mapping) or not isinstance(given, Iterable):
        raise UsageError(f"expected a text or a path, not {type(given).__name__}")
    return [text for each in given for text in strings(each)]


def changed(options: Options, changes: Mapping[str, Any]) -> Options:
    """The options with some of them replaced. Headers and cookies may be given as dicts."""
    return options._replace(**{name: _checked(name, value) for name, value in changes.items()})


def _checked(name: str, value: Any) -> Any:
    if name not in Options._fields:
        raise UsageError(f"there is no option {name!r}; there are: {', '.join(Options._fields)}")
    default = Options._field_defaults[name]
    if value is None:
        return default
    if name in _SEPARATORS and isinstance(value, Mapping):
        return tuple(f"{key}{_SEPARATORS[name]}{each}" for key, each in value.items())
    if isinstance(default, tuple):
        return tuple(strings(value))
    kind = _KINDS.get(name, type(default))
    if kind in _CALLED and not isinstance(value, (int, float) if kind is float else kind):
        raise UsageError(f"{name} must be {_CALLED[kind]}, not {value!r}")
    return value


def url_pattern(written: str) -> str:
    """A pattern of stored URLs. A path, or a URL with no `*`, is read as a source is."""
    return (
        written if written[:1] == "*" or ("*" in written and ":/" in written) else locate(written)
    )


def parse_query(
    text: str, origin: str, language: str = "", params: Mapping[str, object] | None = None
) -> "Program":
    """A query in the language given, or else in the one that it is written in."""
    from htmlqs.languages.wql import is_wql

    if not isinstance(text, str):
        raise UsageError(f"a query is a text, not a {type(text).__name__}")
    if language == "wql" or (not language and is_wql(text)):
        from htmlqs.engine.compiling import as_objects
        from htmlqs.languages.wql import parse as parse_wql

        return parse_wql(text, origin, as_objects(params or {}))
    from htmlqs.languages.htmlql import parse

    program = parse(text, origin)
    return _less_unused(program, max(origin.starts)) if isinstance(origin, Files) else program


def names_read(tree: "Node") -> list[str]:
    """The names, and the addresses, that some rules match against."""
    from htmlqs.rules.form import Address, Match, walk

    matches = (node for node in walk(tree) if isinstance(node, Match))
    return [match.source.text for match in matches if isinstance(match.source, Address)]


def _less_unused(program: "Program", start: int) -> "Program":
    """Leave out the rules before `start` that none after it needs, which would else be printed."""
    own = {rule.name.casefold() for rule in program.rules if rule.span.start >= start}
    shared = [rule for rule in program.rules if rule.name.casefold() not in own]
    is_asked_earlier = any(name.casefold() in own for rule in shared for name in names_read(rule))
    if program.question or is_asked_earlier or not own:
        return program
    wanted: set[str] = set()
    while new := own - wanted:
        wanted |= new
        rules = (rule for rule in program.rules if rule.name.casefold() in new)
        own = {name.casefold() for rule in rules for name in names_read(rule)}
    return program.but(rules=tuple(r for r in program.rules if r.name.casefold() in wanted))


def read_queries(paths: Sequence[str]) -> tuple[str, str]:
    """The text of some query files as one, and its origin."""
    names = ["query" if path == "-" else path for path in paths]
    if len(paths) == 1:
        return read_query(paths[0]), names[0]
    text, origin = "", Files(names[-1])
    origin.starts = {}
    for path, name in zip(paths, names, strict=True):
        origin.starts[len(text)] = name
        text += read_query(path) + "\n"
    return text, origin


def read_query(path: FilePath) -> str:
    """The text of a query file."""
    return read_text(path, "query")


def read_text(path: FilePath, kind: str) -> str:
    """The text of a file, however an editor saved it. `-` is standard input."""
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            content = file.read(_LONGEST_QUERY + 1)
    except OSError as error:
        raise UsageError(f"cannot read the {kind} file {path}: {error.strerror}") from None
    if len(content) > _LONGEST_QUERY:
        raise UsageError(f"{path} is no {kind}: it is over {_LONGEST_QUERY >> 20} MiB")
    from w3lib.encoding import html_to_unicode

    text: str = html_to_unicode(None, content)[1]
    if "\0" in text:
        raise UsageError(f"{path} is no {kind}: it is not a text file")
    return text.replace("\r\n", "\n")
