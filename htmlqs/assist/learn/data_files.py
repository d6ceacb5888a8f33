"""A query from values pointed at in a data file: JSON, XML, CSV or a saved result.

Such a file names its values, so there are no ways to choose between. The path to a value, with
"any member" in place of each position in a list of records, is its pattern. For two fields of a
feed's items, that gives:

    $Page : {rss=>{channel=>{item=>$_Item}}},
    optional($_Item : {title=>$Title}),
    optional($_Item : {date=>$Date})
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

from htmlqs.assist.learn.fields.ways import literal
from htmlqs.assist.learn.names import variable
from htmlqs.errors import UsageError
from htmlqs.languages.htmlql.spelling import constant
from htmlqs.model.objects import Attribute, List, Object, text_of

#: Steps from a model to an object: a number for a member of a list, or `name` or `value`.
Path: TypeAlias = tuple[int | str, ...]
_Found: TypeAlias = Iterator[tuple[Path, Object]]


class Step(NamedTuple):
    """A step of a path, made general.

    `named` leads to the value of a name, `place` to the member at a position, and `member` to any
    member. Where names are themselves data, `entry` leads to any attribute, and then `key` to its
    name or `value` to its value.
    """

    kind: Literal["named", "place", "member", "entry", "key", "value"]
    argument: str | int = ""

    def written(self, term: str) -> str:
        if self.kind == "named":
            return f"{{{constant(str(self.argument))}=>{term}}}"
        if self.kind == "place":
            return f"[{'$, ' * int(self.argument)}{term}, ...]"
        return {"key": f"{term}=>$", "value": f"$=>{term}"}.get(self.kind, f"{{{term}}}")

    def follow(self, path: Path, item: Object) -> _Found:
        if self.kind in ("key", "value"):
            if isinstance(item, Attribute):
                part = "name" if self.kind == "key" else "value"
                yield (*path, part), getattr(item, part)
            return
        members = _members(path, item)
        if self.kind == "named":
            for at, member in members:
                if isinstance(member, Attribute) and text_of(member.name) == self.argument:
                    yield (*at, "value"), member.value
        elif self.kind == "place":
            yield from islice(members, int(self.argument), int(self.argument) + 1)
        else:
            yield from members


Route: TypeAlias = tuple[Step, ...]
#: A record may have a field several times, or a list of plain values in it.
Gathering: TypeAlias = Literal["fields", "members"] | None


class Column(NamedTuple):
    #: The way to the records, with a route for each list that lies within another's records.
    records: tuple[Route, ...]
    #: The way from the innermost record to the value.
    field: Route
    gathers: Gathering

    @property
    def label(self) -> str:
        """The nearest name, as a column may be called."""
        steps = [step for route in (*self.records, self.field) for step in route]
        names = [str(step.argument) for step in steps if step.kind == "named"]
        label = "Name" if steps[-1:] == [Step("key")] else names[-1] if names else "Value"
        return label[:1].upper() + label[1:].replace("_", " ")

    def values(self, model: Object) -> _Found:
        """All that the column takes, each with its path. A list gives its members."""
        for path, value in _reached(model, (*self.records, self.field)):
            yield from _members(path, value)


def column_at(model: Object, path: Path) -> Column:
    """The column of which the object at a path is one value."""
    routes: list[list[Step]] = [[]]
    item, steps = model, list(path)
    while steps:
        holder = item if isinstance(item, List) else List([item])
        at = steps.pop(0) if isinstance(item, List) else 0
        member = holder.items[int(at)]
        in_record = len(routes) > 1
        # Among records, an attribute is a record that has only one field.
        has_lists = any(isinstance(each, List) for each in holder)
        is_record = has_lists and isinstance(member, List | Attribute)
        if isinstance(member, Attribute) and not is_record:
            part = steps.pop(0) if steps else "value"
            if not in_record and _is_keyed(holder):
                routes[-1].append(Step("entry"))
                routes.append([Step("key" if part == "name" else "value")])
            else:
                routes[-1].append(named := Step("named", text_of(member.name)))
                is_repeated = len(list(islice(named.follow((), holder), 2))) > 1
                if is_repeated and (not in_record or _names(member.value)):
                    routes.append([])
            item, steps = member.value, [] if part == "name" else steps
        elif is_record or not (in_record or _names(holder)):
            routes[-1].append(Step("member"))
            routes.append([])
            item = member
        else:  # A row with no names has its values by position. Any other list is one value.
            routes[-1] += [Step("place", at)] * (in_record and not routes[-1])
            break
    *records, field = map(tuple, routes)
    return Column(tuple(records), field, _gathered(model, records, field))


def query_for(model: Object, columns: Mapping[str, Column], start: str | None) -> str:
    """A row for each record. `start` is a file to name; without it, the sources are read."""
    records = max((column.records for column in columns.values()), key=len)
    for name, column in columns.items():
        if column.records != records[: len(column.records)]:
            raise UsageError(f"{name} is in another list than the other columns; remove one")
    scopes = ["$Page", *(f"$_Item{n if n > 1 else ''}" for n in range(1, len(records) + 1))]

    def conditions(depth: int) -> list[str]:
        own = {name: c for name, c in columns.items() if len(c.records) == depth}
        lines = [_field(name, column, scopes[depth]) for name, column in own.items()]
        if own and depth and _has_empty_record(model, list(own.values())):
            # Rows that take nothing from their records would otherwise count as one.
            lines.append(f"${variable('Position', columns)} = position({scopes[depth]})")
        if depth == len(records):
            return lines
        inner = [f"{scopes[depth]} : {_term(records[depth], scopes[depth + 1])}"]
        inner += conditions(depth + 1)
        return lines + (["optional(" + ",\n    ".join(inner) + ")"] if own and depth else inner)

    first = f"$Page = <{literal(start)}>" if start else "status($Page) == 200"
    return ",\n".join([first, *conditions(0)]) + "\n"


def _field(name: str, column: Column, scope: str) -> str:
    if column.gathers == "members":
        return (
            f"optional({scope} : {_term(column.field, f'$_All{name}')}, ${name} = all($_All{name}))"
        )
    if column.gathers == "fields":
        names = ", ".join(literal(step.argument) for step in column.field)
        return f"${name} = all(values({scope}, {names}))"
    return f"optional({scope} : {_term(column.field, f'${name}')})"


def _term(route: Route, inner: str) -> str:
    for step in reversed(route):
        inner = step.written(inner)
    return inner


def _members(path: Path, item: Object) -> _Found:
    """As in a pattern, any other object counts as a list of one."""
    if isinstance(item, List):
        return (((*path, at), member) for at, member in enumerate(item.items))
    return iter([(path, item)])


def _reached(item: Object, routes: Sequence[Route]) -> _Found:
    def after(found: _Found, step: Step) -> _Found:
        return (each for place in found for each in step.follow(*place))

    found: _Found = iter([((), item)])
    for route in routes:
        for step in route:
            found = after(found, step)
    return found


def _names(item: Object) -> set[str]:
    return {text_of(each.name) for _, each in _members((), item) if isinstance(each, Attribute)}


def _is_keyed(holder: List) -> bool:
    """True for records that stand under names of their own, as in `{fr=>{…}, de=>{…}}`."""
    fields = [_names(each.value) if isinstance(each, Attribute) else set() for each in holder]
    shared = fields[0].intersection(*fields)
    return len(_names(holder)) == len(holder) > 1 and 2 * len(shared) > min(map(len, fields))


def _gathered(model: Object, records: Sequence[Route], field: Route) -> Gathering:
    is_named = all(step.kind == "named" for step in field)
    for _, record in _reached(model, records):
        values = [value for _, value in _reached(record, [field])]
        if len(values) > 1 and is_named:
            return "fields"
        if any(isinstance(v, List) and v.line is None and not _names(v) for v in values):
            return "members"
    return None


def _has_empty_record(model: Object, columns: Sequence[Column]) -> bool:
    return not all(
        any(next(_reached(record, [column.field]), None) for column in columns)
        for _, record in _reached(model, columns[0].records)
    )
