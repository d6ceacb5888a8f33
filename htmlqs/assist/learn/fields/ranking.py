"""Choosing among the ways that fit a field's examples, by what they find everywhere else.

Each way is run on the other pages or records. There the ways vote, with more weight for the
sturdy ones, and for finds that look like the examples and stand in the same markup. The winner
comes first in the query. Ways of other kinds that never contradict it stand behind it, for the day
when the site changes.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from htmlqs.assist.learn.fields.candidates import way_by_label
from htmlqs.assist.learn.fields.lists import overlap, with_subheadings
from htmlqs.assist.learn.fields.pitfalls import (
    Doubt,
    cuts_words,
    doubt_of_kind,
    doubt_of_place,
    owner_of,
)
from htmlqs.assist.learn.fields.readings import Reading, fit_to, leans_on_data, readings_of
from htmlqs.assist.learn.fields.ways import Way, first_finds
from htmlqs.assist.learn.markup.pages import Scope
from htmlqs.assist.learn.markup.steps import Find
from htmlqs.assist.learn.markup.tasks import Case, Task
from htmlqs.assist.learn.markup.texts import key, likeness
from htmlqs.readers.html.neighbours import is_prose

_MOST_WAYS = 4
_CLOSE_RIVALS = 8


class Field(NamedTuple):
    column: str
    is_list: bool
    ways: Sequence[Way]
    #: The examples that the ways do not give back.
    unmet: Sequence[Case] = ()
    doubt: Doubt | None = None

    def finds(self, scope: Scope) -> list[Find]:
        return first_finds(self.ways, scope, self.is_list)

    def value(self, scope: Scope) -> str | list[str] | None:
        texts = [str(find.text) for find in self.finds(scope)]
        return (texts if self.is_list else texts[0]) if texts else None


def _markup(scope: Scope, find: Find, is_part: bool) -> object:
    """What tells the element of one field from its neighbours: its tag and first class."""
    element = owner_of(scope, find) if is_part else find.element
    return None if element is None else scope.page.outline_of(element)


def _risk(reading: Reading, task: Task) -> float:
    """What to add to a way's cost. One sure mistake outweighs many finds that look right."""
    is_part = reading.way.is_cut and not task.is_list
    is_careless = is_part and cuts_words(task.evidence, reading.finds)
    is_careless = is_careless and not cuts_words((c.scope for c in task.cases), reading.home)
    return 0.3 * bool(reading.decoys) + 1.0 * any(reading.misled) + 0.6 * is_careless


def _plausibility(reading: Reading, task: Task, at: int) -> float:
    """How much a way's find in some evidence is like the examples, in its text and its markup."""
    finds, texts = reading.finds[at], task.texts[:12]
    if task.spoken_for.get(task.evidence[at]) == finds[0].text or reading.misled[at]:
        return 0.0
    sample = finds[:: max(1, len(finds) // 8)]
    is_part = not task.is_list and reading.way.is_cut
    usual = {
        _markup(case.scope, find, is_part)
        for case, found in zip(task.cases, reading.home, strict=True)
        for find in found
    }
    trusted = reading.way.kind in ("label", "data")
    familiar = fmean(
        trusted or _markup(task.evidence[at], find, is_part) in usual for find in sample
    )
    plausibility = fmean(likeness(find.text, texts) for find in sample) * (0.4 + 0.6 * familiar)
    if len(set(texts)) == len(texts):  # Then many repeats mean that a list is taken twice over.
        plausibility *= min(1.0, 0.1 + len(set(reading.keys[at])) / len(finds))
    is_short = len(finds) == 1 and all(len(case.wanted.texts) > 3 for case in task.cases)
    return plausibility * (0.5 if is_short else 1)


def _absence(way: Way) -> float:
    """How believable it is that a field is missing, where a way finds nothing."""
    is_labelled = way.is_cut and way.calls[-1][0] == "between" and way.calls[-1][1].endswith(":")
    return 0.1 if way.is_cut and not is_labelled else 0.4


def _rate(readings: list[Reading], task: Task) -> None:
    """Give each reading its score: what the evidence says for it, less its cost."""
    support = dict.fromkeys(readings, 0.0)
    for at in range(len(task.evidence)):
        looks = {
            r: _plausibility(r, task, at) if r.finds[at] else _absence(r.way) for r in readings
        }
        # Ways of one kind to one place are not independent, so only the best of them has a vote.
        voters: dict[tuple[tuple[str, ...], object], float] = defaultdict(float)
        for reading in readings:
            home = next((finds[0].element for finds in reading.home if finds), None)
            voter = reading.keys[at], (reading.way.kind, home)
            voters[voter] = max(voters[voter], looks[reading] * math.exp(-1.5 * reading.way.cost))
        votes: dict[tuple[str, ...], float] = defaultdict(float)
        for (keys, _), weight in voters.items():
            votes[keys] += weight
        for reading in readings:
            share = votes[reading.keys[at]] / (sum(votes.values()) or 1)
            support[reading] += 3.0 * looks[reading] + 1.0 * share
    known = {tuple(map(key, case.wanted.texts)) for case in task.cases}
    for reading in readings:
        stuck = len(known) == 1 and set(reading.keys) == known
        evidence = support[reading] / (len(task.evidence) or 1) - 0.5 * stuck
        fit = fmean(0.3 if fit is None else fit for fit in reading.fits)
        weight = min(2.0, 1 + len(task.evidence) / 8)
        reading.score = weight * evidence + 12 * fit - reading.way.cost - _risk(reading, task)


def _agreement(first: Sequence[str], second: Sequence[str]) -> float:
    return float(first == second) if len(first) < 2 else min(overlap(first, second))


def _can_stand_behind(reading: Reading, chosen: Sequence[Reading], task: Task) -> bool:
    """True if a way may be trusted where the chosen ones find nothing."""
    way = reading.way
    # A label that has been seen on one page only must look like one.
    is_guess = way.calls[:1] and way.calls[0][0] == "after" and sum(map(bool, reading.keys)) < 2
    most = 1.45 if is_guess else 2.4 if way.kind == "label" else 3.0
    if way.kind == "position" or way.cost > most or (is_guess and task.is_list and way.cost > 1):
        return False
    if reading.decoys and not chosen[0].decoys:
        return False
    if any(call[0] == "nth" for call in way.calls) or any(_covers(e.way, way) for e in chosen):
        return False
    if any(fit is not None and fit < (0.5 if way.kind == "label" else 1) for fit in reading.fits):
        return False
    is_sturdy = way.cost < 2.2 and way.kind in ("label", "data", "class")
    agreed = []
    for at, keys in enumerate(reading.keys):
        taken = next((each.keys[at] for each in chosen if each.keys[at]), ())
        if keys and taken:
            agreed.append(_agreement(keys, taken))
        elif keys and not (is_sturdy and _plausibility(reading, task, at) > 0.55):
            return False
    if _is_vague(way) and not _is_distinct(way, task):
        return False
    # Words that most pages lack are a value that happened to stand next to the example.
    if sum(map(bool, reading.keys)) < sum(map(bool, chosen[0].keys)) * 0.8:
        return is_sturdy and (way.cost < 1 or len(agreed) < sum(map(bool, reading.keys)))
    return fmean(agreed or [1]) >= 0.75


def _covers(first: Way, second: Way) -> bool:
    """True if the second way can find nothing where the first finds nothing."""
    (name, *wide), (other, *narrow) = (
        way.calls[0] if way.calls else ("",) for way in (first, second)
    )
    if second.kind == "shape" and first.calls[-1:] == second.calls[-1:] and name != "css":
        return True
    if name != "css" or other != "css" or first.calls[1:] != second.calls[1:]:
        return False
    ending = narrow[0].rpartition(" ")[2]
    return wide[0] in (ending, re.split(r"[.\[:]", ending)[0])


def _is_distinct(way: Way, task: Task) -> bool:
    """True if a way that is vague goes by tags that mean something, and has had no choice."""
    if not way.calls or (way.kind == "tag" and way.calls[0][0] == "css"):
        tags = set(re.findall(r"\w+", way.calls[0][1])) if way.calls else {"div"}
        in_record = task.cases[0].scope.element is not None
        if tags & {"div", "span", "td"} or not (
            in_record or tags & {"h1", "ol", "time", "address"}
        ):
            return False
    if way.kind == "class word" and re.search(r"h[2-6]\[[^ ]*$", way.calls[0][1]):
        return False  # A page has many subheadings of one class.
    if way.kind == "class word" and ("lines",) in way.calls and not task.is_list:
        return False
    scopes = [*(case.scope for case in task.cases), *task.evidence]
    return task.is_list or all(len({key(f.text) for f in way.first(s, 3)}) < 2 for s in scopes)


def _is_vague(way: Way) -> bool:
    """True for a way that names nothing, or only a word of a class. It may find something else."""
    return way.kind in ("class word", "tag", "shape") and way.calls[:1] != (("css", "h1"),)


def _chosen(ranked: list[Reading], task: Task) -> list[Reading]:
    chosen = ranked[:1]
    for at in range(len(task.cases)):  # Examples in another layout need a way of their own.
        if all(each.fits[at] is None for each in chosen):
            fitting = (r for r in ranked if r.fits[at] == 1 and r.way.kind != "position")
            chosen += list(fitting)[:1]
    for reading in ranked:
        fills = any(
            keys and not any(each.keys[at] for each in chosen)
            for at, keys in enumerate(reading.keys)
        )
        is_new = all(each.way.kind != reading.way.kind for each in chosen)
        if len(chosen) < _MOST_WAYS and (is_new or fills) and reading not in chosen:
            chosen += [reading] * _can_stand_behind(reading, chosen, task)
    return chosen[:1] + sorted(chosen[1:], key=lambda each: _is_vague(each.way))


def _keeping_subheadings(chosen: list[Reading], task: Task) -> list[Reading]:
    """If the evidence has subheadings among the items, a way that takes them too comes first."""
    for reading in chosen:
        way = with_subheadings(reading.way, task.evidence) if reading.way.kind == "class" else None
        if way and (fits := [fit_to(way, case, True) for case in task.cases]) == chosen[0].fits:
            return [Reading(way, task, fits), *(each for each in chosen if each is not reading)]
    return chosen


def _doubt(ranked: Iterable[Reading], best: Reading, task: Task) -> Doubt | None:
    for rival in ranked:
        same_place = [f.element for f in rival.home[0][:1]] == [f.element for f in best.home[0][:1]]
        if rival.score > best.score - (0.3 if same_place else 0.6):
            for at, scope in enumerate(task.evidence):
                if rival.keys[at] and best.keys[at] and rival.keys[at] != best.keys[at]:
                    texts = ([find.text for find in each.finds[at]] for each in (best, rival))
                    return Doubt(scope, *texts)
    return None if task.is_list else doubt_of_place(best.way, task)


def learn_fields(tasks: Sequence[Task]) -> list[Field]:
    """The fields of one kind of row. Where one is missing, it must not take another's value."""
    fields = list(map(learn_field, tasks))
    sturdiest = sorted(range(len(fields)), key=lambda at: sum(w.cost for w in fields[at].ways[:1]))
    for first, second in combinations(sturdiest, 2):
        owner, other, task = fields[first], fields[second], tasks[second]
        if all(owner.value(case.scope) != other.value(case.scope) for case in task.cases):
            shared = {s: v for s in task.evidence if (v := owner.value(s)) and v == other.value(s)}
            if shared:
                fields[second] = learn_field(task._replace(spoken_for=shared))
    return fields


def learn_field(task: Task) -> Field:
    """The ways to find a field, in the order in which to try them. There may be none."""
    readings = readings_of(task)
    if not readings:
        return Field(task.column, task.is_list, [], task.cases)
    _rate(readings, task)
    ranked = sorted(readings, key=lambda reading: -reading.score)
    for reading in () if task.is_list else ranked[:_CLOSE_RIVALS]:  # It may take only a first part.
        reading.score -= 0.4 * bool(doubt_of_place(reading.way, task))
    ranked[:_CLOSE_RIVALS] = sorted(ranked[:_CLOSE_RIVALS], key=lambda reading: -reading.score)
    chosen = _chosen(ranked, task)
    if task.is_list and is_prose(task.texts):
        chosen = _keeping_subheadings(chosen, task)
    best_fits = (
        next((each.fits[at] for each in chosen if each.fits[at] is not None), 0)
        for at in range(len(task.cases))
    )
    unmet = [case for case, fit in zip(task.cases, best_fits, strict=True) if fit != 1]
    ways = [reading.way for reading in chosen]
    # Where a label's value is not in its usual form, what stands there is better than nothing.
    if not task.is_list and all(case.wanted.texts for case in task.cases):
        last = way_by_label(task.cases[0], task.column)
        ways += [last] if last and not leans_on_data(last.calls, task) else []
    doubt = _doubt(ranked, ranked[0], task) or doubt_of_kind(ways, task)
    return Field(task.column, task.is_list, ways, unmet, doubt)
