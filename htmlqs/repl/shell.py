"""Carry out statements: commands, rules, questions and goals."""

import os
from collections.abc import Callable
from typing import Self

from htmlqs.api.answers import ExpectationError, PartialError
from htmlqs.api.arguments import read_query
from htmlqs.crawl import address
from htmlqs.engine import Session
from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.languages.htmlql import parse
from htmlqs.languages.wql import is_wql
from htmlqs.languages.wql import parse as parse_wql
from htmlqs.model.written import write_tree
from htmlqs.repl.asking import Asker, Query
from htmlqs.repl.clauses import Clauses
from htmlqs.repl.console import Console
from htmlqs.repl.rules import Rules, undefined, with_stand_ins
from htmlqs.repl.statements import (
    COMMANDS,
    is_prolog_clause,
    language_of,
    read_statement,
    unquoted,
    without_stop,
)
from htmlqs.rules.form import Program

_HELP = """\
name : head :- body   adds a rule; the name alone shows its rows
?- body.              asks a question: ; for more, a for all, w for why, Enter to stop
Select … ;            asks in WQL
page_title(U, T).     is a Prolog goal, and  near(X) :- …  a Prolog clause
"""
_ORIGIN = "input"


class Shell:
    def __init__(self, session: Session, console: Console) -> None:
        self._session = session
        self._console = console
        self._rules = Rules()
        self._clauses = Clauses(session)
        self._asker = Asker(session, console)
        self._status = 0
        self._commands: dict[str, Callable[[str], None]] = {
            "all": lambda text: self._asker.whole(self._asked(text)),
            "time": lambda text: self._asker.whole(self._asked(text), timed=True),
            "why": self._why,
            "explain": self._explain,
            "listing": self._listing,
            "retract": self._retract,
            "consult": self._consult,
            "save": self._save,
            "source": self._source,
            "show": self._show,
            "learn": self._learn,
            "reload": self._reload,
            "prolog": self._prolog,
            "help": self._help,
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._clauses.close()

    def run(self, files: list[str]) -> int:
        """Gives a script's exit status: that of its first mistake, or 3 if a page was not read."""
        for file in files:
            self._consult(file)
        for typed in self._console.statements(lambda: self._rules.names):
            command, text = read_statement(typed)
            if command == "halt":
                break
            self._attempt(command, text)
        if self._console.interactive:
            return 0
        if self._asker.was_broken:
            return self._status or ExpectationError.status
        return self._status or (PartialError.status if self._asker.was_partial else 0)

    def _attempt(self, command: str | None, text: str) -> None:
        try:
            with self._console.working():
                usage = COMMANDS[command][0] if command else ""
                if not text and usage[-1:].isupper():
                    raise UsageError(f"write: {usage}")
                (self._commands[command] if command else self._statement)(text)
        except KeyboardInterrupt:
            if not self._console.interactive:
                raise
            self._asker.freshness.doubt()  # A page may have been left half opened.
            self._console.note("\n% stopped")
        except HtmlqsError as error:
            self._status = self._status or error.status
            self._console.note(f"error: {error}")
        self._asker.freshness.note()

    def _statement(self, text: str) -> None:
        if not without_stop(text).strip(";"):
            return
        if self._head_named(text) or language_of(text) == "wql":
            self._asker.one_by_one(self._asked(text))
        elif language_of(text) == "prolog":
            self._prolog(text)
        else:
            self._take(parse(text, _ORIGIN), None)

    def _prolog(self, text: str) -> None:
        if text.startswith("?-") or not is_prolog_clause(text):
            return self._asker.one_by_one(text)
        self._clauses.add(text)
        self._console.say("% added a Prolog clause")

    def _take(self, program: Program, file: str | None) -> None:
        """Add a program's rules if they are sound, then ask its question."""
        if program.rules or file:
            whole = self._rules.with_needed(program.but(question=None), file=file)
            missing = [name for name in undefined(whole) if not os.path.exists(name)]
            self._session.compile(with_stand_ins(whole, missing))
            numbers = [entry.number for entry in self._rules.add(program, file)]
            self._asker.forget_answer()
            waiting = f"; no rule defines {', '.join(missing)} yet" if missing else ""
            self._console.say(f"% {_added(numbers)}{waiting}")
        if program.question:
            self._asker.one_by_one(Query(self._rules.with_needed(program.but(rules=()))))

    def _head_named(self, text: str) -> str | None:
        name = without_stop(text.removeprefix("?-"))
        return name if name in self._rules.names else None

    def _asked(self, text: str) -> Query | str:
        """A query, with the rules that it needs; or the text of a goal. Nothing is added."""
        if name := self._head_named(text):
            return Query(self._rules.with_needed(Program((), None, "", _ORIGIN), [name]), [name])
        language = language_of(text)
        if language == "prolog":
            return text
        if language == "wql":
            bare = without_stop(text.removeprefix("?-")).removesuffix(";")
            return Query(parse_wql(bare, _ORIGIN))
        program = parse(text, _ORIGIN)
        if not program.question and [rule.body for rule in program.rules] == [()]:
            program = parse(f"?- {text}", _ORIGIN)  # It only looks like a fact.
        shown = [] if program.question else [program.rules[-1].name]
        return Query(self._rules.with_needed(program), shown)

    def _why(self, text: str) -> None:
        if text:
            self._asker.prove(self._asked(text))
        else:
            self._asker.prove_last()

    def _explain(self, text: str) -> None:
        asked = self._asked(text)
        if isinstance(asked, str):
            raise UsageError("explain takes HTML-QL or WQL, and this is Prolog already")
        self._console.say(self._session.compile(asked.program, show=asked.show).clauses)

    def _listing(self, wanted: str) -> None:
        entries = self._rules.find(unquoted(wanted)) if wanted else self._rules.entries
        clauses = self._clauses.find(wanted) if wanted else self._clauses.texts
        if wanted and not (entries or clauses):
            return self._asker.one_by_one(f"listing({wanted})")
        lines = [f"% {entry.number}\n{entry.text}" for entry in entries]
        self._console.say("\n".join([*lines, *clauses]) or "% there are no rules")

    def _retract(self, wanted: str) -> None:
        if entries := self._rules.find(unquoted(wanted)):
            self._rules.remove(entries)
        elif clauses := self._clauses.find(wanted):
            self._clauses.remove(clauses)
        elif language_of(wanted) == "prolog" and "(" in wanted:
            return self._asker.one_by_one(f"retract({wanted})")
        else:
            raise UsageError(f"there is no rule {wanted}; `listing` gives their numbers")
        self._asker.forget_answer()
        count = len(entries or clauses)
        self._console.say(f"% removed {count} {'rule' if count == 1 else 'rules'}")

    def _consult(self, written: str) -> None:
        path = os.path.expanduser(unquoted(written))
        endings = ("", ".hql", ".pl", ".wql")
        path = next((path + end for end in endings if os.path.isfile(path + end)), path)
        if path.lower().endswith((".pl", ".pro", ".prolog")):
            self._session.consult([path])
            return self._console.say(f"% consulted {path}")
        text = read_query(path)
        if is_wql(text):
            return self._asker.one_by_one(Query(parse_wql(text, path)))
        self._take(parse(text, path), os.path.realpath(path))

    def _save(self, written: str) -> None:
        path = os.path.expanduser(unquoted(written))
        try:
            with open(path, "x", encoding="utf-8") as file:
                file.writelines(f"{entry.text}\n" for entry in self._rules.entries)
        except OSError as error:
            raise UsageError(f"cannot write {path}: {error.strerror}") from None
        self._console.say(f"% saved {path}")

    def _source(self, written: str) -> None:
        session = self._session
        if written:
            address(_page(written))
            session.sources = [*dict.fromkeys([*session.sources, _page(written)])]
            self._asker.freshness.doubt()
        self._console.say("\n".join(session.sources) or "% the sources are the whole repository")

    def _show(self, written: str) -> None:
        from htmlqs.crawl.converted import one_page

        shown = one_page(self._session.repository, [_page(written)], self._session.options)
        self._console.say(write_tree(shown.page.model))

    def _learn(self, written: str) -> None:
        import shlex

        from htmlqs.api.learning import Learnt, examples_and_sources, read_examples
        from htmlqs.assist.learn.running import learn

        try:
            examples, named = examples_and_sources(shlex.split(written))
        except ValueError as error:
            raise UsageError(f"cannot read the examples: {str(error).lower()}") from None
        session = self._session
        sources = [*dict.fromkeys([*map(_page, named), *session.sources])]
        learnt = Learnt(
            learn(session.repository, sources, session.options, *read_examples(examples))
        )
        self._console.say(learnt.rstrip())
        for note in [*learnt.notes, *learnt.unmet]:
            self._console.note(f"% {note}")
        session.sources = sources or [*dict.fromkeys(row["Page"] for row in learnt.rows)]
        self._asker.freshness.doubt()
        self._asker.whole(Query(parse(learnt, _ORIGIN)))

    def _reload(self, _: str) -> None:
        self._session.refresh()
        self._console.say("% pages will be opened again")

    def _help(self, _: str) -> None:
        lines = [f"{usage:22}{summary}" for usage, summary in COMMANDS.values()]
        self._console.say("\n".join([_HELP, *lines]))


def _page(written: str) -> str:
    if unquoted(written) == "-":
        raise UsageError("standard input holds the statements, so it cannot be a source")
    return unquoted(written)


def _added(numbers: list[int]) -> str:
    if len(numbers) < 2:
        return f"added rule {numbers[0]}" if numbers else "no new rule"
    return f"added rules {numbers[0]} to {numbers[-1]}"
