"""The term that leads to some places in a page, written with a chosen set of clues."""

import re
from collections import Counter
from collections.abc import Mapping, Set
from typing import Literal, NamedTuple

from htmlqs.assist.find import spelling
from htmlqs.assist.find.paths import Path, Step, above, at, is_line, naming
from htmlqs.model.objects import Attribute, Link, List, Object, text_of

#: Members further along than this are picked by `position`, and not by a tuple of `$`.
_LONGEST_TUPLE = 5


class Clue(NamedTuple):
    """One thing that a term can say about an object on the way to a place.

    `name` is an attribute's name. `key` is a row's key cell, a link's address, or the value of
    an attribute whose name is wanted. `mark` is some of a wanted text's own words. `position`
    is where in a list the way goes on, and `shape` says only that the object is there.
    """

    kind: Literal["name", "key", "mark", "position", "shape"]
    path: Path


class _Piece(NamedTuple):
    """A term, and whether it matches an object (0), a member of it (1), or something deeper."""

    text: str
    depth: int = 0


class Pattern:
    """`wanted` gives the term that stands at each place: a variable, or one that captures."""

    def __init__(self, model: Object, wanted: Mapping[Path, str]) -> None:
        self.model = model
        self.wanted = wanted
        self._ways: dict[Path, list[Step]] = {}
        for path in wanted:
            for outer in above(path):
                steps = self._ways.setdefault(outer, [])
                if path[len(outer)] not in steps:
                    steps.append(path[len(outer)])
        #: The index of each row's key cell.
        self.key_cells: dict[Path, int] = {}
        #: Every clue there is, from the page inwards, with its term where it has one.
        self.clues: dict[Clue, str] = {}
        for path in sorted({*self._ways, *wanted}, key=lambda path: (len(path), str(path))):
            self._note_clues(path, at(model, path), self._ways.get(path, []))

    def _note_clues(self, path: Path, item: Object, steps: list[Step]) -> None:
        found: dict[Clue, str | None] = {Clue("shape", path): ""}
        if not steps:
            is_plain = self.wanted[path][0] == "$" and path[-1:] != ("url",)
            if is_plain and is_line(item) and not naming(self.model, path):
                found[Clue("mark", path)] = spelling.mark_of(text_of(item))
        elif isinstance(item, List):
            found[Clue("position", path)] = ""
            found[Clue("key", path)] = self._key(path, item, steps)
        elif isinstance(item, Link) and steps == ["label"]:
            if not naming(self.model, path):
                found[Clue("key", path)] = spelling.url_ending(item.url)
        elif isinstance(item, Link) and steps == ["url"]:
            found[Clue("name", path)] = spelling.term_for(item.label)
        elif isinstance(item, Attribute) and steps == ["value"]:
            found[Clue("name", path)] = spelling.term_for(item.name)
        elif isinstance(item, Attribute) and steps == ["name"]:
            found[Clue("key", path)] = _cell_term(item.value)
        self.clues |= {clue: term for clue, term in found.items() if term is not None}

    def _key(self, path: Path, row: List, steps: list[Step]) -> str | None:
        """The first cell that no other row has; words are better than numbers."""
        rows = at(self.model, path[:-1]) if path else None
        is_prose = row.line is not None and not all(isinstance(cell, Attribute) for cell in row)
        if not isinstance(rows, List) or is_prose:
            return None
        cells = [cell for other in rows if isinstance(other, List) for cell in other]
        columns = Counter(text_of(cell.name) for cell in cells if isinstance(cell, Attribute))

        def key_of(cell: Object) -> tuple[str, str]:
            """A cell's column and its words. A name that no other row has is the key itself."""
            if not isinstance(cell, Attribute):
                return "", text_of(cell) if is_line(cell) else ""
            name = text_of(cell.name)
            return (
                (name, text_of(cell.value)) if columns[name] > 1 and is_line(cell) else ("", name)
            )

        seen = Counter(map(key_of, cells))
        own = [
            (not any(map(str.isalpha, key[1])), index)
            for index, cell in enumerate(row.items[: 2 * _LONGEST_TUPLE])
            if index not in steps and (key := key_of(cell))[1] and seen[key] == 1
        ]
        if not own:
            return None
        index = self.key_cells[path] = min(own)[1]
        cell = row.items[index]
        if not isinstance(cell, Attribute):
            return spelling.term_for(cell)
        value = _cell_term(cell.value) if key_of(cell)[0] else None
        return f"{spelling.term_for(cell.name) or '$'}=>{value or '$'}"

    def write(self, clues: Set[Clue], first: str = "") -> str:
        """The conditions of a query. `first` is one more member of the page's set."""
        return _Writer(self, clues).conditions(first)

    def steps(self, path: Path) -> list[Step]:
        """The steps from an object towards what is wanted."""
        return self._ways.get(path, [])


def _cell_term(item: Object) -> str | None:
    return spelling.term_for(item) if is_line(item) and not isinstance(item, Attribute) else None


class _Writer:
    """An object that no clue speaks of is left out, and a `*` reaches through it."""

    def __init__(self, pattern: Pattern, clues: Set[Clue]) -> None:
        self._pattern = pattern
        self._terms = {clue: term for clue, term in pattern.clues.items() if clue in clues}
        self._told = {clue.path for clue in self._terms}
        self._positions: list[str] = []

    def conditions(self, first: str) -> str:
        pieces = self._pieces(self._pattern.model, ())
        if pieces[0].depth:
            members = [p.text if p.text.startswith("Title=>") else f"*{p.text}" for p in pieces]
            terms = [_set([first, *members] if first else members)]
        else:
            terms = [_set([first]), pieces[0].text] if first else [pieces[0].text]
        return ", ".join([*(f"$URL : {t}" if first else t for t in terms), *self._positions])

    def _pieces(self, item: Object, path: Path) -> list[_Piece]:
        pattern = self._pattern
        own, steps = pattern.wanted.get(path), pattern.steps(path)
        if not steps:
            mark = self._terms.get(Clue("mark", path))
            return [_Piece(f"{own}@{mark}" if mark else own or "$")]
        inner = {step: self._pieces(at(item, (step,)), (*path, step)) for step in steps}
        is_row = len(steps) > 1 and bool(path) and isinstance(path[-1], int)
        if not (own or is_row or path in self._told):
            if isinstance(item, List):
                return [p._replace(depth=p.depth + 1) for each in inner.values() for p in each]
            if steps == ["value"]:
                return [piece._replace(depth=2) for piece in inner["value"]]
        text = self._list(item, path, inner) if isinstance(item, List) else self._pair(path, inner)
        return [_Piece(f"{own}@{text}" if own else text)]

    def _pair(self, path: Path, inner: Mapping[Step, list[_Piece]]) -> str:
        """An attribute or a link."""
        sides = {step: _whole(pieces) for step, pieces in inner.items()}
        left = sides.get("name") or sides.get("label")
        if left and left[0] not in "{[" and ("=>" in left or "@" in left):
            left = f"({left})"
        left = left or self._terms.get(Clue("name", path))
        right = sides.get("value") or sides.get("url") or self._terms.get(Clue("key", path))
        if "label" in sides or "url" in sides:
            return f"{left or ''}<{right or ''}>"
        return f"{left or '$'}=>{right or '$'}"

    def _list(self, item: List, path: Path, inner: Mapping[Step, list[_Piece]]) -> str:
        key = self._terms.get(Clue("key", path))
        keys = [key] if key else []
        if Clue("position", path) not in self._terms:
            return _set([*keys, *(_member(p, 0) for pieces in inner.values() for p in pieces)])
        slots = {int(step): _whole(pieces) for step, pieces in inner.items()}
        keyed = slots | ({self._pattern.key_cells[path]: key} if key else {})
        # A page is matched by a set. In a line's set, a variable would get parts and not members.
        if path and (max(keyed) < _LONGEST_TUPLE or item.line is not None):
            members = [keyed.get(index, "$") for index in range(max(keyed) + 1)]
            return f"[{', '.join(members + ['...'] * (len(members) < len(item)))}]"
        return _set([*keys, *(self._placed(text, index) for index, text in slots.items())])

    def _placed(self, text: str, index: int) -> str:
        own = re.fullmatch(r"(\$\w+)(?:<>)*", text)
        variable = own[1] if own else f"$_P{len(self._positions) + 1}"
        self._positions.append(f"position({variable}) == {index + 1}")
        return text if own else f"{variable}@{text}"


def _set(members: list[str]) -> str:
    return f"{{{', '.join(members)}}}"


def _member(piece: _Piece, reach: int) -> str:
    return f"*{piece.text}" if piece.depth > reach else piece.text


def _whole(pieces: list[_Piece]) -> str:
    """One term for the object that the pieces were written for."""
    return _set([_member(piece, 1) for piece in pieces]) if pieces[0].depth else pieces[0].text
