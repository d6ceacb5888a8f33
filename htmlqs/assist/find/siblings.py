"""From values in one row, item or card to the same values in all of its siblings."""

from collections import Counter
from collections.abc import Iterator, Mapping

from htmlqs.assist.find import spelling
from htmlqs.assist.find.paths import Path, above, at, children, descend, is_line, naming
from htmlqs.assist.find.pattern import Clue, Pattern
from htmlqs.assist.find.reduce import Clues, Matches, Reducer
from htmlqs.assist.find.trials import Ask
from htmlqs.model.objects import Attribute, Link, List, Object, text_of


def generalised(ask: Ask, model: Object, columns: Mapping[Path, str]) -> Iterator[str]:
    """A query for each list around these values that has more of their kind, likeliest first."""
    first = next(iter(columns))
    members = [
        member
        for member in reversed([*above(first)[1:], first])
        if all(path[: len(member)] == member for path in columns) and _may_repeat(model, member)
    ]
    values = tuple(text_of(at(model, path)) for path in columns)
    for member in sorted(members, key=lambda member: _is_field(model, member)):
        named = {**_labels(model, member, columns), **columns}
        pattern = Pattern(model, {path: f"${name}" for path, name in named.items()})
        reducer = Reducer(ask, pattern, list(named.values()))
        clues = reducer.sound(
            _common_clues(pattern, member, columns),
            lambda rows: any(row[-len(values) :] == values for row in rows),
        )
        if clues is not None and _is_general(reducer.matches(clues), at(model, member[:-1])):
            yield pattern.write(reducer.reduced(clues))


def _is_general(matches: Matches, siblings: Object) -> bool:
    """Two sections of thirty that share a name are not rows."""
    return len(matches.rows) > 1 and matches.places * 4 >= min(len(children(siblings)), 40)


def _may_repeat(model: Object, member: Path) -> bool:
    siblings = at(model, member[:-1])
    if not isinstance(siblings, List) or len(siblings) < 2:
        return False
    if len(member) == 1 and is_line(at(model, member)):  # The page's own lines are not alike.
        return False
    return siblings.line is None or all(isinstance(item, Link) for item in siblings)


def _is_field(model: Object, member: Path) -> bool:
    """True for a cell of a row or a field of a card, whose neighbours are other things."""
    item, row = at(model, member), at(model, member[:-1])
    assert isinstance(row, List)
    if isinstance(item, Attribute) and (is_line(item) or item.joint is None):
        return True
    if sum(type(other) is type(item) for other in row) < max(2, len(row) * 0.6):
        return True
    rows = at(model, member[:-2])
    if not is_line(item) or not isinstance(rows, List) or rows is row:
        return False
    return sum(isinstance(other, List) and len(other) == len(row) for other in rows) * 2 > max(
        2, len(rows)
    )


def _own_names(model: Object, member: Path, columns: Mapping[Path, str]) -> list[Path]:
    """The attributes on the way to the values whose names no sibling has: a card's heading."""
    found = descend(at(model, member[:-1]))
    names = Counter(text_of(item.name) for _, item in found if isinstance(item, Attribute))
    return [
        outer
        for path in columns
        for outer in above(path)[len(member) :]
        if isinstance(item := at(model, outer), Attribute) and names[text_of(item.name)] == 1
        if outer == member or outer != naming(model, path)
    ]


def _labels(model: Object, member: Path, columns: Mapping[Path, str]) -> dict[Path, str]:
    """One more column, which says whose values a row holds, unless the columns say it already."""
    taken = list(columns.values())
    for path in _own_names(model, member, columns)[:1]:
        name = (*path, "name")
        if any(other[: len(name)] == name for other in columns):
            return {}
        name += ("label",) * isinstance(at(model, name), Link)
        return {name: spelling.column("Name", taken)}
    index = Pattern(model, dict.fromkeys(columns, "$X")).key_cells.get(member)
    cell = None if index is None else at(model, (*member, index))
    is_first = index is not None and all(index < int(path[len(member)]) for path in columns)
    if index is not None and is_first and isinstance(cell, Attribute) and is_line(cell):
        value = (*member, index, "value", *["label"] * isinstance(cell.value, Link))
        return {value: spelling.column(text_of(cell.name), taken)}
    return {}


def _common_clues(pattern: Pattern, member: Path, columns: Mapping[Path, str]) -> Clues:
    """All the clues outside the member, and of those inside it, what its siblings share."""
    model = pattern.model
    own = _own_names(model, member, columns)

    def is_told_by_words(path: Path) -> bool:
        below = (clue for clue in pattern.clues if clue.path[: len(path)] == path)
        return isinstance(at(model, path), Attribute) or any(
            clue.kind in ("name", "mark") and is_common(clue) for clue in below
        )

    def is_common(clue: Clue) -> bool:
        if clue.path[: len(member)] != member:
            return clue.path != member[:-1] or clue.kind != "position"
        if clue.kind == "position":
            return not all(is_told_by_words((*clue.path, s)) for s in pattern.steps(clue.path))
        if clue.kind == "mark":
            unit = spelling.unit_of(text_of(at(model, clue.path)))
            return clue.path in columns and clue.path[-1] != "name" and pattern.clues[clue] == unit
        if clue.kind == "name":
            return clue.path not in own and isinstance(at(model, clue.path), Attribute)
        return clue.kind == "shape"

    return frozenset(filter(is_common, pattern.clues))
