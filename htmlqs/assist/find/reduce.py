"""From every clue to the few that are needed, dropping the most fragile first."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from htmlqs.assist.find.paths import at, naming
from htmlqs.assist.find.pattern import Clue, Pattern
from htmlqs.assist.find.trials import Ask, Rows
from htmlqs.model.objects import Attribute, text_of

Clues: TypeAlias = frozenset[Clue]


class Matches(NamedTuple):
    """The distinct rows of a query, and from how many places they come."""

    rows: Rows
    places: int


class Reducer:
    """Tries sets of a pattern's clues. Rows have the `columns` named, in that order."""

    def __init__(self, ask: Ask, pattern: Pattern, columns: Sequence[str]) -> None:
        self.pattern = pattern
        self._ask = ask
        self._head = ", ".join([*(f"${name}" for name in columns), f"count(${columns[0]})"])

    def matches(self, clues: Clues) -> Matches:
        rows = self._ask(f"trial : [{self._head}] :- {self.pattern.write(clues)}")
        return Matches(frozenset(row[:-1] for row in rows), sum(int(row[-1]) for row in rows))

    def sound(self, clues: Iterable[Clue], accepts: Callable[[Rows], bool]) -> Clues | None:
        """These clues, less any whose words fail to match what they were taken from."""
        offered = list(clues)
        if accepts(self.matches(frozenset(offered)).rows):
            return frozenset(offered)
        kept = frozenset(clue for clue in offered if clue.kind in ("shape", "position"))
        if not accepts(self.matches(kept).rows):
            return None
        for clue in offered:
            if accepts(self.matches(kept | {clue}).rows):
                kept |= {clue}
        return kept

    def reduced(self, clues: Clues) -> Clues:
        """Clues that give the same rows, of which none can be spared but a value's own name."""
        pattern = self.pattern
        own = {Clue("name", path) for p in pattern.wanted if (path := naming(pattern.model, p))}
        own |= {Clue("name", path[:-1]) for path in pattern.wanted if path[-1:] == ("url",)}
        spare = [clue for clue in pattern.clues if clue in clues and clue not in own]
        words = [clue for clue in spare if clue.kind in ("name", "key", "mark")]
        words.sort(key=lambda clue: (not names_the_page(pattern, clue), clue.kind == "mark"))
        # A position is not worth keeping only to tell two equal values apart, but a word is.
        clues = self._without(clues, [c for c in spare if c.kind == "position"], exactly=False)
        clues = self._without(clues, [Clue("shape", ())], exactly=False)
        clues = self._without(clues, words, exactly=True)
        clues = self._without(clues, [c for c in spare if c.kind == "shape"], exactly=False)
        # An attribute that has to be written reads better with its name than as `$=>`.
        named = [c for c in words if c.kind == "name" and Clue("shape", c.path) in clues]
        return clues.union(c for c in named if not names_the_page(pattern, c))

    def _without(self, clues: Clues, spare: list[Clue], exactly: bool) -> Clues:
        """Drop all that are spare, or else what can be dropped of each half in turn."""
        fewer = clues.difference(spare)
        before, after = self.matches(clues), self.matches(fewer)
        if before == after or (not exactly and before.rows == after.rows):
            return fewer
        half = len(spare) // 2
        if half:
            return self._without(self._without(clues, spare[:half], exactly), spare[half:], exactly)
        return clues

    def choices(self, clues: Clues) -> list[Clues]:
        """The fewest clues, then those and the nearest name more, for pages that need it."""
        fewest = self.reduced(clues)
        names = [
            clue
            for clue in self.pattern.clues
            if clue.kind == "name" and clue in clues - fewest
            if not names_the_page(self.pattern, clue)
        ]
        more = fewest.union(names[-1:])
        same = names and self.matches(more).rows == self.matches(fewest).rows
        return [fewest, more] if same else [fewest]


def names_the_page(pattern: Pattern, clue: Clue) -> bool:
    """True for a heading that repeats the title, and so holds on no other page of the site."""
    item = at(pattern.model, clue.path)
    if clue.kind != "name" or not isinstance(item, Attribute) or item.joint != " ":
        return False
    first = at(pattern.model, (0,))
    title = text_of(first).casefold() if isinstance(first, Attribute) else ""
    name = text_of(item.name).casefold()
    return bool(title) and (name in title or title in name)
