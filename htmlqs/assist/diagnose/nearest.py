"""The part of a term that matches nothing, and what the pages have in its place."""

from collections.abc import Callable
from difflib import SequenceMatcher
from typing import NamedTuple, TypeAlias

from htmlqs.assist.diagnose.probes import Probes
from htmlqs.languages.htmlql.spelling import constant, containing
from htmlqs.model.objects import text_of
from htmlqs.rules.form import (
    Absent,
    Anything,
    AttrTerm,
    Body,
    Call,
    Const,
    Contains,
    Deep,
    LinkTerm,
    SetTerm,
    Term,
    Var,
    Whole,
)

#: Gives a body with a term in the place of the one under study.
Frame: TypeAlias = Callable[[Term], Body]

_NEAR = Var("_Nearest")
_CANDIDATES = 3000
_SHOWN = 4
_WIDTH = 50


class Culprit(NamedTuple):
    """A term that matches nothing where it stands, though anything else there would."""

    term: Term
    #: The body around it, as written and with every member free to stand at any depth.
    frame: Frame
    loose: Frame
    #: What it stands for: a `name`, a `value`, a `label`, an `address` or a `text`.
    role: str = "text"
    #: What is wrong, where that is already known.
    reason: str = ""


def narrowed(probes: Probes, culprit: Culprit) -> Culprit:
    """The smallest part of the term that is to blame."""
    term = culprit.term

    def inside(part: Term, put: Callable[[Term], Term], role: str = culprit.role) -> Culprit:
        frame, loose = culprit.frame, culprit.loose
        return narrowed(
            probes, Culprit(part, lambda t: frame(put(t)), lambda t: loose(put(t)), role)
        )

    def fails(part: Term) -> bool:
        return probes.holds(culprit.frame(part)) is False

    match term:
        case SetTerm() if term.members:
            return _member(probes, culprit, term)
        case Deep() | Whole():
            return inside(term.term, lambda t: term.but(term=t))
        case AttrTerm(Var() | Anything()) if fails(AttrTerm(Anything(), Anything())):
            return culprit._replace(reason="nothing here has a name")
        case AttrTerm() if fails(term.but(value=Anything())):
            return inside(term.name, lambda t: AttrTerm(t, Anything()), "name")
        case AttrTerm():
            return inside(term.value, lambda t: term.but(value=t), "value")
        case LinkTerm() if not fails(term.but(url=Anything())):
            return inside(term.url, lambda t: term.but(url=t), "address")
        case LinkTerm() if not isinstance(term.label, Anything | Var):
            return inside(term.label, lambda t: LinkTerm(t, Anything()), "label")
    return culprit


def _member(probes: Probes, culprit: Culprit, term: SetTerm) -> Culprit:
    """The first member that fails. One with `!` comes last, since it reads the others."""
    members = sorted(term.members, key=lambda member: isinstance(member, Absent))
    count = next(
        (
            count
            for count in range(1, len(members))
            if probes.holds(culprit.frame(SetTerm(tuple(members[:count])))) is False
        ),
        len(members),
    )
    *earlier, member = members[:count]

    def frame(part: Term) -> Body:
        return culprit.frame(SetTerm((*earlier, part)))

    def loose(part: Term) -> Body:
        return culprit.loose(SetTerm((*earlier, part if isinstance(part, Deep) else Deep(part))))

    found = Culprit(member, frame, loose, "value" if culprit.role == "value" else "text")
    if isinstance(member, Absent):
        return found._replace(reason="this is there wherever the rest matches, so `!` never holds")
    if not isinstance(member, Deep) and probes.texts(frame(Deep(member)), (), 1):
        return found._replace(reason="this stands deeper in the page; put a `*` before it")
    if earlier and probes.holds(culprit.frame(SetTerm((member,)))):
        reason = "this matches, but never together with the members before it"
        return found._replace(reason=reason + _instead(probes, narrowed(probes, found)))
    return narrowed(probes, found)


def complaint(probes: Probes, culprit: Culprit) -> str:
    """What is wrong with a term, and the likeliest fix."""
    if culprit.reason:
        return culprit.reason
    term = culprit.term
    if isinstance(term, Var):
        return f"no {culprit.role} here equals what ${term.name} holds{_instead(probes, culprit)}"
    if not isinstance(term, Const | Contains):
        return f"nothing matches this{_instead(probes, culprit)}"
    words = _words(term)
    if isinstance(term, Contains):
        return f"no {culprit.role} here has these words{_instead(probes, culprit)}"
    stated = f"there is no {culprit.role} {_shown(words)} here"
    for frame, star in ((culprit.frame, ""), (culprit.loose, ", with a `*` before it,")):
        if longer := _found(probes, frame, Contains((words,)), culprit.role):
            return f"{stated}; `{containing(words)}`{star} matches {_shown(longer[0])}"
    return stated + _instead(probes, culprit)


def _instead(probes: Probes, culprit: Culprit) -> str:
    """The nearest texts that stand where the term does, or else the first."""
    term, role = culprit.term, culprit.role
    if not isinstance(term, Const | Contains) and role not in ("value", "address"):
        return ""
    words = _words(term)
    # The repository's index leads to pages that have one of the words, however many there are.
    shared = sorted(words.split(), key=len)[-2:] if " " in words else []
    patterns = [*(Contains((word,)) for word in shared), Contains((Anything(),))]
    texts = [
        text for each in patterns for text in _found(probes, culprit.loose, each, role, _CANDIDATES)
    ]
    texts = list(dict.fromkeys(filter(None, texts)))
    near = _nearest(words, texts) if words else []
    kinds = "addresses" if role == "address" else f"{role}s"
    if near:
        return (
            f"; the nearest {kinds} are {listed(near)}"
            if near[1:]
            else f"; did you mean {listed(near)}?"
        )
    return f"; the {kinds} here include {listed(texts)}" if texts else ""


def _found(probes: Probes, frame: Frame, pattern: Contains, role: str, most: int = 1) -> list[str]:
    """The texts that match in a frame. The query saw its values, but not names that it lacks."""
    body = frame(Whole(_NEAR, pattern))
    rows = probes.texts(body, [Call("text", (_NEAR,))], most, whole=role != "value")
    return [row[0] for row in rows]


def _words(term: Term) -> str:
    pieces = term.pieces if isinstance(term, Contains) else ()
    literal = " ".join(piece for piece in pieces if isinstance(piece, str))
    return " ".join((text_of(term.value) if isinstance(term, Const) else literal).split())[:200]


def _nearest(words: str, texts: list[str]) -> list[str]:
    """The texts that are most like the words, whole or in how they start."""
    matcher = SequenceMatcher(b=words.casefold())

    def likeness(text: str) -> float:
        matcher.set_seq1(text.casefold())
        return matcher.ratio() if matcher.real_quick_ratio() > 0.5 else 0

    count = len(words.split())
    scores = {t: max(likeness(t), likeness(" ".join(t.split()[:count])) - 0.1) for t in texts}
    least = max(0.6, max(scores.values(), default=0) - 0.2)
    return sorted((t for t in texts if scores[t] >= least), key=lambda text: -scores[text])


def listed(texts: list[str]) -> str:
    """The first few texts, for a message."""
    return ", ".join(map(_shown, texts[:_SHOWN])) + ", …" * (len(texts) > _SHOWN)


def _shown(text: str) -> str:
    """A page's text, as a query would write it."""
    if len(text) > _WIDTH:
        text = "…" + text[-_WIDTH:] if "://" in text[:8] else text[:_WIDTH] + "…"
    written = constant(text)
    return written if written.startswith('"') else f'"{written}"'
