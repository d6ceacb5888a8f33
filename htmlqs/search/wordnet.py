"""Princeton's WordNet, read in place from its sorted files, so that a look-up loads nothing."""

import mmap
import os
from bisect import bisect_left
from collections.abc import Collection, Iterator
from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

from htmlqs.errors import HtmlqsError

_FOLDERS = (
    "/usr/share/wordnet",
    "/usr/share/wordnet-3.0/dict",
    "/usr/local/WordNet-3.0/dict",
    "/opt/homebrew/opt/wordnet/dict",
    "/usr/local/opt/wordnet/dict",
)
_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
#: The endings that WordNet's own morphology takes off, each with what it puts back.
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_BROADER = ("@", "@i")
#: Broader, narrower, and an adjective's look-alikes.
_STEPS = (*_BROADER, "~", "&")
_FARTHEST = 4
#: Kinds this near the top, such as `organism`, are too broad to make their members alike.
_BROAD_DEPTH = 7

# Some of WordNet's topics, which it calls lexicographer files.
TOPICS = {"top": 3, "animal": 5, "artifact": 6, "sign": 10, "food": 13, "person": 18, "plant": 20}
_THINGS = {TOPICS[name] for name in ("animal", "artifact", "food", "plant")}

#: A part of speech, and a place in its data file.
Key = tuple[str, int]


class Synset(NamedTuple):
    """One meaning, with the terms that have it and its pointers to others."""

    topic: int
    terms: list[str]
    pointers: list[tuple[str, Key]]


def wordnet() -> "WordNet":
    """The copy in `WNSEARCHDIR`, or else where a system's package puts it."""
    chosen = os.environ.get("WNSEARCHDIR")
    for folder in [chosen] if chosen else _FOLDERS:
        if os.path.isfile(os.path.join(folder, "data.noun")):
            return _opened(folder)
    raise HtmlqsError(
        "WordNet is not installed; run: apt install wordnet-base (or brew install wordnet), "
        "or set WNSEARCHDIR to its dict folder"
    )


class WordNet:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._file = cache(self._mapped)
        self.synset = cache(self._read_synset)

    def _mapped(self, name: str) -> mmap.mmap:
        path = os.path.join(self._folder, name)
        try:
            with open(path, "rb") as file:
                return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (OSError, ValueError):
            raise HtmlqsError(f"cannot read {path}; install WordNet again") from None

    def _look_up(self, name: str, term: str) -> list[str]:
        """The fields of the line that starts with a term, less the term."""
        file = self._file(name)

        def line_at(place: int) -> bytes:
            return file[file.rfind(b"\n", 0, place) + 1 : file.find(b"\n", place)]

        sought = term.replace(" ", "_").encode(errors="replace") + b" "
        line = line_at(bisect_left(range(len(file) - 1), sought, key=line_at))
        return line.decode().split()[1:] if term and line.startswith(sought) else []

    def _read_synset(self, key: Key) -> Synset:
        part, place = key
        file = self._file(f"data.{_PARTS[part]}")
        fields = file[place : file.find(b" | ", place)].decode().split()
        end = 4 + 2 * int(fields[3], 16)
        terms = [term.partition("(")[0].replace("_", " ").lower() for term in fields[4:end:2]]
        pointers = [
            (fields[at], (fields[at + 2].replace("s", "a"), int(fields[at + 1])))
            for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
        ]
        return Synset(int(fields[1]), terms, pointers)

    def _forms(self, word: str, part: str) -> dict[str, list[str]]:
        """The index's fields for a word, and for each base that it may be an inflection of."""
        word = " ".join(word.lower().replace("_", " ").split())
        rules = (rule.split(":") for rule in _ENDINGS[part].split())
        bases = self._look_up(f"{_PARTS[part]}.exc", word) or [
            word.removesuffix(ending) + put
            for ending, put in rules
            if word.endswith(ending) and len(word) > 3 and not word.endswith("ss")
        ]
        found = {form: self._look_up(f"index.{_PARTS[part]}", form) for form in [word, *bases]}
        return {form: fields for form, fields in found.items() if fields}

    def senses(self, word: str, part: str = "n") -> list[Key]:
        """A word's meanings, the commonest first. A thing's name is not taken for a person's.

        WordNet also has `dog`, `cow` and `bear` as words for people.
        """
        keys: list[Key] = []
        for fields in self._forms(word, part).values():
            own = [(part, int(place)) for place in fields[-int(fields[1]) :]]
            topics = [self.synset(key).topic for key in own]
            is_attested = fields[-len(own) - 1] != "0"
            is_person = is_attested and topics[0] in (TOPICS["person"], TOPICS["top"])
            if not is_person and _THINGS.intersection(topics):
                own = [key for key in own if self.synset(key).topic != TOPICS["person"]]
            keys += own
        return list(dict.fromkeys(keys))

    def _steps(self, key: Key, symbols: Collection[str]) -> list[Key]:
        return [other for symbol, other in self.synset(key).pointers if symbol in symbols]

    def _ancestors(self, key: Key) -> set[Key]:
        return {key}.union(*map(self._ancestors, self._steps(key, _BROADER)))

    def _meanings(self, word: str, topics: Collection[int], parts: str) -> list[Key]:
        if topics:
            return [key for key in self.senses(word) if self.synset(key).topic in topics]
        return [key for part in parts for key in self.senses(word, part)]

    def is_a(self, word: str, kind: str, topics: Collection[int] = ()) -> bool:
        """Is some meaning of the word, among these topics if any, that kind or under it?"""
        kinds = set(self.senses(kind))
        return any(kinds & self._ancestors(key) for key in self._meanings(word, topics, "n"))

    def alike(self, word: str, other: str, topics: Collection[int] = ()) -> bool:
        """Are two words synonyms, one step apart, or just under one narrow kind?"""
        mine, theirs = self._meanings(word, topics, "nvar"), self._meanings(other, (), "nvar")
        for near, far in ((mine, theirs), (theirs, mine)):
            if any({key, *self._steps(key, _STEPS)}.intersection(far) for key in near):
                return True
        above = [
            {up for key in keys for up in self._steps(key, _BROADER)} for keys in (mine, theirs)
        ]
        return any(len(self._ancestors(key)) > _BROAD_DEPTH for key in above[0] & above[1])

    def nearest(self, word: str) -> Iterator[str]:
        """Other terms, by how few steps lead to them. A word's rarer meanings start farther off."""
        queue: list[tuple[float, int, Key]] = []
        said = {word.lower()}
        for part in _PARTS:
            said.update(form.replace("_", " ") for form in self._forms(word, part))
        by_part = sorted(_PARTS, key=lambda part: -self._attested(word, part) - (part == "n"))
        for order, senses in enumerate(filter(None, (self.senses(word, p) for p in by_part))):
            for place, key in enumerate(senses):
                heappush(queue, (order * 1.5 + place * 0.75, len(queue), key))
        seen: set[Key] = set()
        while queue and queue[0][0] <= _FARTHEST:
            distance, _, key = heappop(queue)
            if key not in seen:
                seen.add(key)
                yield from (term for term in self.synset(key).terms if term not in said)
                said.update(self.synset(key).terms)
                for other in self._steps(key, _STEPS):
                    heappush(queue, (distance + 1, len(seen), other))

    def _attested(self, word: str, part: str) -> int:
        """How many of a word's meanings WordNet's tagged texts use."""
        found = self._forms(word, part).values()
        return max((int(fields[-int(fields[1]) - 1]) for fields in found), default=0)


_opened = cache(WordNet)
