"""Records that have no element of their own: runs of the same labels, and runs between rules.

In `Shop: Bakery`, `Opens: 7`, `Shop: Forge`, `Opens: 9`, a reader sees two shops. Each becomes a
list, so that a query never gives one the other's hours.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from itertools import pairwise

from htmlqs.model.objects import Attribute, List, Object, text_of
from htmlqs.readers.html.text.sections import Heading, Item, Label

#: Stands among the items where an `hr` was, until `group_between_rules` takes it out.
RULE = None
_MAX_GAP = 4  # Lines with no label in a row, within a run of records.
_MAX_BETWEEN_RULES = 20


def label_of(item: Item) -> str | None:
    """The label of a value, or the first of a line of several."""
    if type(item) is List and item.line and item.items:
        item = item.items[0]
    if type(item) is Attribute and item.joint and type(item.name) is str:
        is_section = item.joint == " " and type(item.value) is List and item.value.line is None
        return None if is_section else item.name
    return None


def group_records(items: list[Item]) -> list[Item]:
    """The items, with each record of a run of the same labels as one list."""
    labels = [i.name for i in items if type(i) is Attribute and i.joint and type(i.name) is str]
    if len(set(labels)) == len(labels):
        return items
    names = [*map(label_of, items)]
    grouped: list[Item] = []
    done = 0
    for run in list(_runs(items, names)):
        for start, end in pairwise(_edges(items, names, run, done)):
            grouped += items[done:start]
            record = items[start:end]
            grouped.append(record[0] if [*map(type, record)] == [List] else List(record))
            done = end
    return grouped + items[done:]


def _runs(items: list[Item], names: list[str | None]) -> Iterator[list[int]]:
    """The places of labelled items that stand close together, under one heading."""
    run: list[int] = []
    for place, name in enumerate(names):
        if run and (place - run[-1] > _MAX_GAP + 1 or type(items[place]) in (Heading, Label)):
            yield run
            run = []
        if name is not None:
            run.append(place)
    yield run


def _edges(items: list[Item], names: list[str | None], run: list[int], done: int) -> list[int]:
    """Where each record of a run starts, and where the last ends. Empty if it has no records."""
    counts = Counter(names[place] for place in run)
    skipped = next((at for at, place in enumerate(run) if counts[names[place]] > 1), len(run))
    records = _split(names, run[skipped:])
    if len(records) < 2:
        return []
    shapes = [[names[place] for place in record] for record in records]
    if skipped and counts[shapes[0][-1]] == 1 < counts[shapes[-1][-1]] and len(shapes[-1]) > 1:
        # Labels that differ from record to record are the records' titles, not their last fields.
        for place in run:
            names[place] = names[place] if counts[names[place]] > 1 else None
        return _edges(items, names, [place for place in run if names[place] is not None], done)
    has_colon = getattr(items[records[0][0]], "joint", "") != " "
    full = [shape for shape in shapes if len(shape) > 1 or shape[0] != shapes[0][0]]
    if 2 * len(full) < len(shapes):  # Else a few records have nothing but their first field.
        full = shapes
    if not has_colon and all(len(a) < 2 or a[:2] != b[:2] for a, b in pairwise(full)):
        return []  # Terms may recur by chance, as types do in a list of fields.
    if all(shape == shapes[0] == shapes[-1][: len(shape)] for shape in shapes[:-1]):
        del records[-1][len(shapes[0]) :]  # What follows records that are all alike is not one's.
    gaps = [after[0] - before[-1] - 1 for before, after in pairwise(records)]
    labels = [names[place] for record in records for place in record]
    recurring = [name for name in labels if counts[name] > 1]
    if len(set(labels)) == 1:  # One label makes records only with lines that recur as regularly.
        if len(records) < 3 or len(set(gaps)) > 1 or not gaps[0]:
            return []
    elif 5 * len(recurring) < 3 * len(labels):
        return []
    elif len(set(recurring)) == 1 and (skipped or any(gaps)):
        return []  # Such as a note after each of several fields.
    first, end = records[0][0], records[-1][-1] + 1
    gap = items[records[1][0] - min(gaps) : records[1][0]]
    before = _unlabelled(items, names, range(first - 1, max(done, first - len(gap)) - 1, -1))
    after = _unlabelled(items, names, range(end, min(len(items), end + len(gap))))
    lead = max(range(len(before), -1, -1), key=lambda lead: _fit(gap, lead, before, after))
    return [record[0] - lead for record in records] + [end + min(len(gap) - lead, len(after))]


def _split(names: list[str | None], run: list[int]) -> list[list[int]]:
    """A record starts at the first label, and at any other that comes round again."""
    records: list[list[int]] = []
    seen: set[str | None] = set()
    for place in run:
        name = names[place]
        if name == names[run[0]] or (name in seen and name != names[records[-1][-1]]):
            records.append([])
            seen.clear()
        records[-1].append(place)
        seen.add(name)
    return records


def _unlabelled(items: list[Item], names: list[str | None], places: range) -> list[Item]:
    found = []
    for place in places:
        if names[place] is not None or type(items[place]) in (Heading, Label):
            break
        found.append(items[place])
    return found


def _fit(gap: list[Item], lead: int, before: list[Item], after: list[Item]) -> int:
    """How well the run's ends agree, if the last `lead` lines between records start the next."""
    pairs = [*zip(gap[::-1][:lead], before, strict=False)]
    pairs += zip(gap[: len(gap) - lead], after, strict=False)
    return sum(1 + (type(a) is type(b)) * (1 + (_size(a) == _size(b))) for a, b in pairs)


def _size(item: Object) -> int:
    return len(text_of(item)).bit_length() // 2


def group_between_rules(
    items: list[Item], close: Callable[[list[Item]], list[Object]], bold: Container[int]
) -> list[Item]:
    """The items without their rules. Runs between rules that are alike become one list each.

    `bold` has the `id` of each bold line.
    """
    runs: list[list[Item]] = [[]]
    for item in items:
        if item is RULE:
            runs.append([])
        else:
            runs[-1].append(item)
    titled = max((at + 1 for at, item in enumerate(runs[0]) if type(item) is Heading), default=0)
    grouped, runs[0] = runs[0][:titled], runs[0][titled:]
    shapes = [_shape(run, bold) for run in runs]
    if len(set(shapes) - {None}) == len(shapes) - shapes.count(None):
        return [item for item in items if item is not RULE]
    counts = Counter(shapes)
    alike = [at for at, shape in enumerate(shapes) if shape and counts[shape] > 1]
    for at, run in enumerate(runs):  # One that stands among records has a field more or less.
        grouped += [List(close(run))] if shapes[at] and alike[0] <= at <= alike[-1] else run
    return grouped


def _shape(run: list[Item], bold: Container[int]) -> object:
    """What runs that are alike share: a first label, a bold first line, or their items' kinds."""
    kinds = tuple(map(type, run))
    if not 1 < len(run) <= _MAX_BETWEEN_RULES or Heading in kinds or kinds[-1] is Label:
        return None
    return next(filter(None, map(label_of, run)), id(run[0]) in bold or kinds)
