"""The proposed ways that give a field's examples back, each with what it finds elsewhere."""

from collections import defaultdict
from collections.abc import Sequence, Set

from htmlqs.assist.learn.fields.candidates import ways_to_value
from htmlqs.assist.learn.fields.lists import fit_of, overlap, ways_to_list
from htmlqs.assist.learn.fields.pitfalls import (
    Setting,
    among_visible,
    decoys_of,
    rival_columns,
    setting_of,
)
from htmlqs.assist.learn.fields.ways import Call, Way, first_finds
from htmlqs.assist.learn.markup.steps import Find
from htmlqs.assist.learn.markup.tasks import Case, Task
from htmlqs.assist.learn.markup.texts import key, spells_data

#: Ways are proposed from this many examples, and checked on all.
_SEEDS = 3
_MOST_OF_A_KIND = 8


class Reading:
    """A way, and what it finds in the examples and in the evidence."""

    def __init__(
        self, way: Way, task: Task, fits: list[float | None], rivals: Set[Setting] = frozenset()
    ) -> None:
        """`rivals` are the parts of a record that only look like the field."""
        self.way = way
        #: For each example, 1 if it is given back, less as far as it is not, or None for no find.
        self.fits = fits
        self.finds = [first_finds([way], scope, task.is_list) for scope in task.evidence]
        self.keys = [tuple(key(find.text) for find in finds) for finds in self.finds]
        self.home = [first_finds([way], case.scope, task.is_list) for case in task.cases]
        #: The places among the way's own finds that only look like the field.
        self.decoys = decoys_of(way, task)
        wrong = self.decoys if way.kind == "label" else self.decoys.union(rivals)
        #: For each piece of evidence, whether the find there is in such a place or part.
        self.misled = [
            bool(wrong) and any(setting_of(scope, find) in wrong for find in finds)
            for scope, finds in zip(task.evidence, self.finds, strict=True)
        ]
        self.score = 0.0


def fit_to(way: Way, case: Case, is_list: bool) -> float | None:
    finds, wanted = first_finds([way], case.scope, is_list), case.wanted
    if not finds:
        return None if wanted.texts else 1.0
    if is_list:
        texts = [find.text for find in finds]
        # A few items that were pointed at stand for the whole list.
        return overlap(texts, wanted.texts)[1] if wanted.pointed else fit_of(texts, wanted.texts)
    # A text with no letters or digits, such as a dash, is compared whole.
    found = key(finds[0].text) or finds[0].text
    if not wanted.texts or found != (key(wanted.texts[0]) or wanted.texts[0]):
        return 0.0
    return float(not wanted.pointed or _is_at(finds[0], case))


def _is_at(find: Find, case: Case) -> bool:
    """True if a find is from the place that was pointed at, and not an equal text elsewhere."""
    page, there = case.scope.page, find.element
    if there is None or any(page.holds(each, there) for each in case.wanted.elements):
        return True
    is_around = any(page.holds(there, each) for each in case.wanted.elements)
    return is_around and key(page.nodes[there].text()).count(key(find.text)) < 2


def _is_rejected(way: Way, task: Task) -> bool:
    return any(
        key(find.text) == key(text) and (not case.wanted.pointed or _is_at(find, case))
        for case in task.rejected
        for find in first_finds([way], case.scope, task.is_list)
        for text in case.wanted.texts
    )


def leans_on_data(calls: Sequence[Call], task: Task) -> bool:
    """True if some calls spell a word of an example's value, and so may hold for it alone."""
    return any(
        spells_data(str(argument), task.data_words, name in ("css", "following", "preceding"))
        for name, *arguments in calls
        for argument in arguments
    )


def readings_of(task: Task) -> list[Reading]:
    propose = ways_to_list if task.is_list else ways_to_value
    seeds = [case for case in task.cases if case.wanted.texts][:_SEEDS]
    ways: dict[object, Way] = {}
    fitting: list[tuple[Way, list[float | None]]] = []
    for seed in seeds:
        for way in sorted(propose(seed, task.column), key=lambda way: way.cost):
            if ways.setdefault(way.calls, way) is way and fit_to(way, seed, task.is_list):
                fits = [fit_to(way, case, task.is_list) for case in task.cases]
                if not _is_rejected(way, task):
                    fitting.append((way, fits))
        if sum(all(fit == 1 for fit in fits) for _, fits in fitting) > 3:
            break
    fitting.sort(key=lambda each: (-sum(fit or 0 for fit in each[1]), each[0].cost))
    rivals = rival_columns(task)
    groups: dict[object, list[Reading]] = defaultdict(list)
    for way, fits in fitting:
        place = first_finds([way], seeds[0].scope, False)
        group = groups[way.kind, place[0].element if place else None]
        if len(group) < _MOST_OF_A_KIND and sum(map(len, groups.values())) < 90:
            reading = Reading(among_visible(way, task), task, fits, rivals)
            cuts = [call for call in way.calls if call[0] in ("part", "between")]
            if not leans_on_data(cuts if _is_template(reading, task) else way.calls, task):
                group.append(reading)
    return [reading for group in groups.values() for reading in group]


def _is_template(reading: Reading, task: Task) -> bool:
    """True if the way also finds other values than the examples', so its names are the site's."""
    known = {key(text) for text in task.texts}
    others = [keys for keys in reading.keys if keys and not known.issuperset(keys)]
    return len(others) > len(reading.keys) / 2
