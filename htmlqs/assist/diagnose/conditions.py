"""Why a query has no answer: the first condition that matches nothing."""

import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any

from htmlqs.assist.diagnose.nearest import Culprit, complaint, listed, narrowed
from htmlqs.assist.diagnose.probes import Probes
from htmlqs.compiler import Compiled, Output
from htmlqs.compiler.analyse.binding import gives, gives_all, is_user_call, needs
from htmlqs.compiler.nodes import nested
from htmlqs.crawl.addresses import origin_of
from htmlqs.engine.emptiness import empty_pages
from htmlqs.engine.session import Session
from htmlqs.errors import Span, point_at
from htmlqs.repository import Repository
from htmlqs.rules.form import (
    Address,
    Aggregate,
    Anything,
    Bind,
    Body,
    Call,
    Condition,
    First,
    Limit,
    Match,
    Member,
    Modifier,
    Not,
    Program,
    Question,
    Rule,
    SetTerm,
    Term,
    Var,
    variables,
    walk,
)

_MOST_NOTES = 3
_RANGING = r"each_page\(|service\((pages|search),"
_PATH = r"[\w./-]{1,200}(?:\.html?|/)"
_NO_PAGES = (
    "no answer: no source is given, and the repository {}; "
    "name a URL, a file or a folder after the query"
)
_NO_CREDENTIALS = (
    "no answer: the repository's pages were fetched with credentials; "
    "give the same again with their site, as in --cookie '@{} name=…'"
)


def why_empty(
    session: Session,
    program: Program,
    params: Mapping[str, object],
    compiled: Compiled,
    empty: Sequence[Output],
    settings: Mapping[str, Any],
) -> list[str]:
    """Notes on the heads that have no rows. Call it straight after the run."""
    run = session.supply(compiled.view, compiled.named)
    if run.unknown and run.unknown.keys() >= set(run.met):
        return []  # No page could be read, and the run says so.
    if any(is_user_call(step) for rule in compiled.rules for step in nested(rule.body)):
        return []  # A user's predicate may have effects, so it is not called again.
    with closing(Probes(session, program, params, compiled, settings)) as probes:
        has_sources = session.sources or compiled.named
        if (
            not has_sources
            and re.search(_RANGING, compiled.clauses)
            and not probes.sample.range(())
        ):
            return [_no_pages(session.repository)]
        diagnosis = _Diagnosis(program, {name.removeprefix("$") for name in params}, probes)
        notes = []
        for output in empty[:_MOST_NOTES]:
            is_question = output.columns is not None and program.question
            notes += (
                diagnosis.of(program.question)
                if is_question
                else diagnosis.of_head(output.head.name)
            )
        met = run.met or probes.sample.loaded
        return [*dict.fromkeys(notes), *empty_pages(probes.sample.pages, met, session.options)]


def _no_pages(repository: Repository) -> str:
    if not repository.stats().pages:
        return _NO_PAGES.format("is empty")
    if page := next((each for each in repository.list() if each.kind == "personal"), None):
        return _NO_CREDENTIALS.format(origin_of(page.url))
    return _NO_PAGES.format("has no page that this run may read")


class _Diagnosis:
    def __init__(self, program: Program, params: set[str], probes: Probes) -> None:
        self._program = program
        self._params = params
        self._probes = probes
        self._visited: set[str] = set()

    def of_head(self, name: str) -> list[str]:
        """A head is empty because the rules that could start it are."""
        if name in self._visited:
            return []
        self._visited.add(name)
        rules = [rule for rule in self._program.rules if rule.name == name]
        starting = [rule for rule in rules if name not in map(self._head_read, rule.body)]
        return [note for rule in starting[:_MOST_NOTES] for note in self.of(rule)] or [
            self._note(rules[0].span, f"every rule for {name} needs a row of {name} to start from")
        ]

    def of(self, rule: Rule | Question | None) -> list[str]:
        assert rule is not None
        body = self._in_order(rule.body)
        known: Body = ()
        holds = None
        for count, step in enumerate(body):
            holds = self._probes.holds(body[: count + 1])
            is_only = len(body) == 1 and isinstance(rule, Question) and rule.body == body
            if holds is False or (holds is None and is_only):
                return self._of_step(body[:count], step)
            # What could not be tried is left out, unless this condition reads from it.
            unsure = gives_all(body[:count]) - gives_all(known)
            if holds:
                known = body[: count + 1]
            elif len(known) < count and unsure.isdisjoint(variables(step)):
                alone = self._probes.holds((*known, step))
                if alone is False:
                    return self._of_step(known, step)
        if not holds:
            return ["no answer, and a quick search found no one condition to blame"]
        limits = [step.span for step in rule.body if isinstance(step, Limit)]
        if isinstance(rule, Rule) and not limits:
            return [self._note(rule.head.span, "the conditions hold, but this head has no value")]
        return [self._note([*limits, rule.span][0], "this keeps no row")]

    def _in_order(self, body: Body) -> Body:
        """The conditions as written, but each after those that bind what it reads."""
        waiting: list[Condition] = [step for step in body if not isinstance(step, Modifier)]
        waiting.sort(key=lambda step: any(isinstance(node, Aggregate) for node in walk(step)))
        bindable = gives_all(tuple(waiting)) - self._params
        done: list[Condition] = []
        while waiting:
            unbound = bindable - gives_all(tuple(done))
            ready = (s for s in waiting if not needs(s, body, self._params) & unbound)
            done.append(next(ready, waiting[0]))
            waiting.remove(done[-1])
        return tuple(done)

    def _of_step(self, before: Body, step: Condition) -> list[str]:
        def fails(*steps: Condition) -> bool:
            return self._probes.holds((*before, *steps)) is False

        if isinstance(step, Match):
            return self._of_match(before, step)
        if isinstance(step, First):
            for count, inner in enumerate(step.body):
                if fails(*step.body[: count + 1]):
                    return self._of_step((*before, *step.body[:count]), inner)
        if isinstance(step, Member) and fails(step.but(item=Var("_Member"))):
            message = "this finds nothing" + self._held(before, step)
            return [self._note(step.collection.span, message)]
        what = "what this denies is always so" if isinstance(step, Not) else "this never holds"
        if self._probes.lacked:
            what = "this is not known to hold, for want of the pages that could not be read"
        return [self._note(step.span, what + self._held(before, step))]

    def _of_match(self, before: Body, step: Match) -> list[str]:
        def frame(term: Term) -> Body:
            return (*before, step.but(term=term))

        head = self._head_read(step)
        if head and self._probes.holds((step.but(term=Anything()),)) is False:
            return self.of_head(head) or [self._note(step.source.span, f"{head} has no rows")]
        if isinstance(step.source, Call) and self._probes.holds(frame(Anything())) is False:
            return [self._note(step.source.span, "this has no value" + self._held(before, step))]
        if path := self._path_as_text(before, step.source):
            fix = f"this holds the text {listed([path])}, which opens no page; a path is `<{path}>`"
            return [self._note(step.source.span, fix)]
        if self._program.question and self._program.question.columns:  # WQL: no term is written.
            return [self._note(step.span, "nothing matches this")]
        # Against a page, any other term stands for a set of one.
        is_bare = not head and not isinstance(step.term, SetTerm | Var | Anything)
        term = SetTerm((step.term,), step.term.span) if is_bare else step.term
        culprit = narrowed(self._probes, Culprit(term, frame, frame))
        return [self._note(culprit.term.span, complaint(self._probes, culprit))]

    def _path_as_text(self, before: Body, source: Term) -> str | None:
        """What a source variable holds, if that looks like a path and is no URL."""
        if not isinstance(source, Var) or source.name not in gives_all(before):
            return None
        if self._probes.holds((*before, Bind(Var("_Url"), Call("url", (source,))))) is not False:
            return None
        texts = (row[0] for row in self._probes.texts(before, [source], 1, whole=False))
        return next((text for text in texts if re.fullmatch(_PATH, text)), None)

    def _head_read(self, step: Condition) -> str | None:
        source = step.source if isinstance(step, Match) else None
        names = {rule.name for rule in self._program.rules}
        return source.text if isinstance(source, Address) and source.text in names else None

    def _held(self, before: Body, step: Condition) -> str:
        """Some of the values that the condition was given."""
        if self._program.question and self._program.question.columns:  # WQL has no such names.
            return ""
        given = [name for name in variables(step) if name in gives_all(before) - gives(step)]
        texts = {
            name: [row[0] for row in self._probes.texts(before, [Var(name)], 20, whole=False)]
            for name in given[:2]
        }
        return "".join(
            f"; ${name} is {listed(list(dict.fromkeys(held)))}"
            for name, held in texts.items()
            if held
        )

    def _note(self, span: Span, message: str) -> str:
        if span.start == span.end:
            return f"no answer: {message}"
        return point_at(self._program.text, span, self._program.origin, f"no answer: {message}")
