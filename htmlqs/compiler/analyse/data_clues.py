"""Which of a page's scripts `data($U)` has to read for a query.

A page's scripts may hold megabytes of JSON. `data($U) : {*{type=>Recipe, name=>$N}}` can match only
in one that has both `type:recipe` and `name:`, once it is written as `facts.sieve.keyed` writes it.
"""

import re
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from htmlqs.facts.sieve import keyed
from htmlqs.rules.form import Absent, AttrTerm, Const, Deep, SetTerm, Term, Whole

#: Texts that a script must all have. The empty tuple lets every script through.
Clues: TypeAlias = tuple[str, ...]


def clues_of_match(term: Term) -> Iterable[Clues]:
    """A script matters to a term if it could match any one member of it."""
    if not isinstance(term, SetTerm):
        return [()]
    return [clues for member in term.members for clues in _of_member(_bare(member))]


def clues_of_values(names: Sequence[Term]) -> Iterable[Clues]:
    """For `values(data($U), "Recipe", …)`, whose first name may also be a thing's type."""
    name = _word(names[0]) if names else ""
    return [(f"{name}:",), (f"type:{name}",)] if name else [()]


def _of_member(member: Term) -> list[Clues]:
    if not isinstance(member, SetTerm):
        return [tuple(filter(None, [_clue(member)]))]
    clues = tuple(filter(None, map(_clue, member.members)))
    if any(not clue.endswith(":") for clue in clues):
        return [clues]
    # Two scripts, each under its own name, may match the members together.
    return [*clues_of_match(member)] or [()]


def _clue(term: Term) -> str:
    if isinstance(term, AttrTerm) and (name := _word(term.name)):
        return f"{name}:{_word(term.value)}"
    return ""


def _bare(term: Term) -> Term:
    while isinstance(term, Deep | Absent | Whole):
        term = term.term
    return term


def _word(term: Term) -> str:
    """Empty unless a term is a constant of plain words, which has no other spelling."""
    text = term.value if isinstance(term, Const) else None
    return keyed(text) if type(text) is str and re.fullmatch(r"[A-Za-z_@ -]+", text) else ""
