"""Skip the links that could only give a head a row that it has: see `prolog/match/links.pl`."""

from itertools import pairwise

from htmlqs.compiler.goals import Compound, Prolog, Variable, occurrences


def each_link_once(row: Compound, goals: list[Prolog], number: int) -> list[Prolog]:
    """The goals of a tabled clause, where all that follows `*<$V>` may depend on `$V` alone."""
    for at, (search, take) in enumerate(pairwise(goals)):
        if not (isinstance(search, Compound) and search.name == "link_below"):
            continue
        if not (isinstance(take, Compound) and take.name == "link_url"):
            continue
        before, after = goals[:at], goals[at + 2 :]
        if set(occurrences([*before, search])).isdisjoint(occurrences([*after, row])):
            seen = Variable("Seen")
            start = Compound("links_seen", str(number), row, seen)
            return [
                *before,
                start,
                Compound("unseen_link", search.args[0], seen, take.args[1]),
                *after,
            ]
    return goals
