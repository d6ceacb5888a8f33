"""What callers hand to the API, checked and brought to one form."""

import os
import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from htmlqs.crawl.addresses import locate
from htmlqs.crawl.options import Options
from htmlqs.errors import UsageError

if TYPE_CHECKING:
    from htmlqs.rules.form import Program

FilePath: TypeAlias = str | os.PathLike[str]
#: A URL or a path, or several.
Sources: TypeAlias = FilePath | Iterable[FilePath]

#: The types of the options whose default is None.
_KINDS: dict[str, type] = {"depth": int, "max_pages": int, "base": str, "proxy": str}
_CALLED = {int: "a whole number", float: "a number", bool: "True or False", str: "a text"}
_SEPARATORS = {"headers": ": ", "cookies": "="}
_LONGEST_QUERY = 16 << 20


def strings(given: Sources | Iterable[Sources]) -> list[str]:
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

    return parse(text, origin)


def read_query(path: FilePath) -> str:
    """The text of a query file, however an editor saved it. `-` is standard input."""
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            content = file.read(_LONGEST_QUERY + 1)
    except OSError as error:
        raise UsageError(f"cannot read the query file {path}: {error.strerror}") from None
    if len(content) > _LONGEST_QUERY:
        raise UsageError(f"{path} is no query: it is over {_LONGEST_QUERY >> 20} MiB")
    from w3lib.encoding import html_to_unicode

    text: str = html_to_unicode(None, content)[1]
    if "\0" in text:
        raise UsageError(f"{path} is no query: it is not a text file")
    return text.replace("\r\n", "\n")
