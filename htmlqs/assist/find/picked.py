"""Queries for values that were picked in a page's model."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal, TypeAlias, get_args

from htmlqs.assist.find import spelling
from htmlqs.assist.find.paths import Path, at, naming
from htmlqs.assist.find.pattern import Clue, Pattern
from htmlqs.assist.find.reduce import Reducer, names_the_page
from htmlqs.assist.find.siblings import generalised
from htmlqs.assist.find.trials import Ask, holding
from htmlqs.errors import UsageError
from htmlqs.model.objects import Link, Object, text_of

Scope: TypeAlias = Literal["value", "siblings", "site"]

_MOST = 3
_UNNAMED = {"name": "Name", "label": "Label", "url": "Link"}


def queries_at(model: Object, paths: Iterable[Sequence[int | str]], scope: Scope) -> list[str]:
    """Queries with a column for the object at each path, the shortest robust one first.

    A step of a path is a member's index, or `name`, `value`, `label` or `url`. With the scope
    `value` the queries give just these objects. With `siblings` they give those of each row, item
    or card like this one, after a column that tells them apart, or if there are no others just
    these. With `site` they give them for each page, after its `URL` and `Title`.
    """
    if scope not in get_args(Scope):
        raise UsageError(f"the scope is value, siblings or site, and not {scope!r}")
    columns: dict[Path, str] = {}
    reserved = ["URL", "Title"] if scope == "site" else []
    for path in dict.fromkeys(map(tuple, paths)):
        columns[path] = spelling.column(_name_of(model, path), [*reserved, *columns.values()])
    if not columns:
        raise UsageError("pick at least one value")
    with holding(model) as ask:
        general = generalised(ask, model, columns) if scope == "siblings" else ()
        queries = list(islice(general, _MOST)) or _just(ask, model, columns, scope == "site")
        return [query for query in dict.fromkeys(queries) if ask(query)]


def _name_of(model: Object, path: Path) -> str:
    item = at(model, path)
    if attribute := naming(model, path):
        return text_of(at(model, (*attribute, "name")))
    return "Link" if isinstance(item, Link) else _UNNAMED.get(str(path and path[-1]), "Value")


def _just(ask: Ask, model: Object, columns: dict[Path, str], on_each_page: bool) -> list[str]:
    pattern = Pattern(model, {path: f"${name}" for path, name in columns.items()})
    reducer = Reducer(ask, pattern, list(columns.values()))
    values = tuple(text_of(at(model, path)) for path in columns)
    offered = [clue for clue in pattern.clues if not (on_each_page and _is_local(pattern, clue))]
    clues = reducer.sound(offered, lambda rows: rows == {values})
    first = "Title=>$Title" if on_each_page else ""
    return [] if clues is None else [pattern.write(each, first) for each in reducer.choices(clues)]


def _is_local(pattern: Pattern, clue: Clue) -> bool:
    """True for a clue that is taken from the value itself, or from the page's title."""
    item = at(pattern.model, clue.path)
    if clue.kind == "mark":
        return pattern.clues[clue] != spelling.unit_of(text_of(item))
    return (clue.kind == "key" and clue.path not in pattern.key_cells) or names_the_page(
        pattern, clue
    )
