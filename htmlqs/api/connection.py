"""A repository and its options, with every call that the commands and Python programs make."""

import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self, TextIO, TypeVar

from htmlqs.api.answers import Answers, ExpectationError, PartialError
from htmlqs.api.arguments import FilePath, Texts, changed, parse_query, strings, url_pattern
from htmlqs.api.sources import Sources, all_in_memory, source_list
from htmlqs.crawl.options import Options, Progress, Summary
from htmlqs.crawl.sources.files import is_archive_name
from htmlqs.errors import LOOKS_LIKE_WQL, UsageError
from htmlqs.forking import holding_forks

if TYPE_CHECKING:
    from pathlib import Path

    from htmlqs.api.learning import Examples, Learnt
    from htmlqs.api.pages import Tables
    from htmlqs.api.prepared import Prepared
    from htmlqs.assist.compare import Comparison
    from htmlqs.assist.learn.finding import Found
    from htmlqs.assist.proofs.why import Proofs, Wanted
    from htmlqs.crawl.converted import Converted
    from htmlqs.engine import Outcome, Session
    from htmlqs.model.objects import Object
    from htmlqs.repository import Listed, Repository, Stats
    from htmlqs.rules.form import Program

Params = Mapping[str, object] | None
_Result = TypeVar("_Result", Answers, "Tables", Summary, "Proofs", "Comparison")


def _accepted(result: _Result, partial: bool) -> _Result:
    if result.unknown and not partial:
        raise PartialError(result, result.unknown)
    return result


def _answers(outcome: "Outcome", partial: bool, saved: "dict[str, Path] | None" = None) -> Answers:
    found = Answers(
        outcome.results, outcome.notes, outcome.unknown, outcome.summary, outcome.broken
    )
    found.downloads = saved or {}
    if found.broken:
        raise ExpectationError(found)
    return _accepted(found, partial)


class Connection:
    """A repository, and the options that calls on it start from. Threads may share one.

    The options are the fields of `htmlqs.crawl.Options`. Any call may give some of its own.
    """

    def __init__(self, path: FilePath | None = None, **options: Any) -> None:
        self.options = changed(Options(), options)
        self._path = path
        self._repository: Repository | None = None
        self._closed = False
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def repository(self) -> "Repository":
        """The store of pages. Its file is opened, or made, on first use."""
        from htmlqs.repository import Repository

        with self._lock:
            if self._closed:
                raise UsageError("the connection is closed")
            if self._repository is None:
                self._repository = Repository(self._path)
            return self._repository

    def _repository_for(self, in_memory: bool) -> "Repository | None":
        """None where nothing is to be written: the sources are in memory, and no file is named."""
        return None if in_memory and self._path is None and not self._closed else self.repository

    @contextmanager
    def _opening(self, sources: Sources) -> Iterator[tuple["Repository", list[str]]]:
        """The repository for a call, and its sources. Those in memory leave nothing on disk."""
        listed = source_list(sources)
        if kept := self._repository_for(all_in_memory(listed)):
            yield kept, listed
            return
        from htmlqs.repository import Repository
        from htmlqs.repository.database import IN_MEMORY

        with Repository(IN_MEMORY) as repository:
            yield repository, listed

    def close(self) -> None:
        """Close the repository's file."""
        with self._lock:
            self._closed = True
            if self._repository is not None:
                self._repository.close()

    @holding_forks()
    def query(
        self, text: str, *sources: Sources, origin: str = "query", **settings: Any
    ) -> Answers:
        """Answer an HTML-QL query. `origin` names it in errors; the rest is as for `run`."""
        from htmlqs.engine import warm_up

        warm_up()
        from htmlqs.languages.wql import is_wql

        answers = self.run(parse_query(text, origin, "htmlql"), *sources, **settings)
        if answers.notes and not answers and is_wql(text):
            answers.notes = [LOOKS_LIKE_WQL]
        return answers

    @holding_forks()
    def wql(self, text: str, *sources: Sources, origin: str = "query", **settings: Any) -> Answers:
        """Answer a WQL query, as `query` answers one in HTML-QL."""
        from htmlqs.engine import warm_up

        warm_up()
        program = parse_query(text, origin, "wql", settings.get("params"))
        return self.run(program, *sources, **settings)

    @holding_forks()
    def run(
        self,
        program: "Program",
        *sources: Sources,
        params: Params = None,
        show: str | Sequence[str] = (),
        consult: Texts = (),
        partial: bool = False,
        diagnose: bool = True,
        download: FilePath | None = None,
        progress: Progress | None = None,
        **options: Any,
    ) -> Answers:
        """Answer a parsed query, over the sources given or else over the repository.

        `params` binds variables, as data. `show` names the heads to return, and `consult` Prolog
        files whose predicates the rules may call. If a page cannot be read, this raises
        `PartialError`, unless `partial` accepts what the others give. An empty result's `notes`
        say why it is empty, unless `diagnose` is off. A failed `expect` raises an error too.
        `download` is a folder in which to save the files that the result links to.
        """
        saved = {}
        if download is not None:
            from htmlqs.api.downloads import check_folder, save_linked

            check_folder(download)
        with self.session(*sources, consult=consult, progress=progress, **options) as session:
            from htmlqs.assist.diagnose.running import diagnosed

            compiled = session.compile(program, params, strings(show))
            outcome = session.answer(compiled)
            if download is not None and not outcome.broken:
                saved = save_linked(session, compiled, outcome, download)
            if diagnose:
                diagnosed(session, program, params, compiled, outcome)
        return _answers(outcome, partial, saved)

    @holding_forks()
    def prepare(
        self,
        text: str,
        *,
        params: Params = None,
        show: str | Sequence[str] = (),
        consult: Texts = (),
        origin: str = "query",
        **options: Any,
    ) -> "Prepared":
        """Compile a query in either language once, to call with one source after another."""
        from htmlqs.api.prepared import Prepared

        program = parse_query(text, origin, params=params)
        settings = params or {}, strings(show), strings(consult), changed(self.options, options)
        return Prepared(program, *settings, self._repository_for, _answers)

    @contextmanager
    def session(
        self,
        *sources: Sources,
        consult: Texts = (),
        progress: Progress | None = None,
        **options: Any,
    ) -> Iterator["Session"]:
        """The engine itself, which keeps its pages between runs and can be cancelled."""
        from htmlqs.engine import Session

        settings, files = changed(self.options, options), strings(consult)
        with (
            self._opening(sources) as opened,
            Session(*opened, settings, consult=files, progress=progress) as session,
        ):
            try:
                yield session
            except KeyboardInterrupt:
                session.cancel()
                raise

    @holding_forks()
    def why(
        self,
        query: "str | Program",
        *sources: Sources,
        row: "Wanted" = None,
        params: Params = None,
        show: str | Sequence[str] = (),
        origin: str = "query",
        partial: bool = False,
        **settings: Any,
    ) -> "Proofs":
        """The proof of each answer, down to the places in the pages. The rest is as for `run`.

        `row` picks rows of the query's table: by position, by a cell's text, or by all the cells.
        """
        from htmlqs.assist.proofs.why import why

        program = parse_query(query, origin, params=params) if isinstance(query, str) else query
        with self.session(*sources, **settings) as session:
            return _accepted(why(session, program, params, strings(show), row), partial)

    @holding_forks()
    def prolog(
        self, goal: str, *sources: Sources, partial: bool = False, **settings: Any
    ) -> Answers:
        """The distinct solutions of a Prolog goal, which may call the files of `consult`."""
        from htmlqs.engine.goals import Goal

        with self.session(*sources, **settings) as session:
            outcome = Goal(session, goal).run()
        return _answers(outcome, partial)

    @holding_forks()
    def compare(
        self,
        text: str,
        goal: str,
        *sources: Sources,
        params: Params = None,
        show: str | Sequence[str] = (),
        origin: str = "query",
        partial: bool = False,
        **settings: Any,
    ) -> "Comparison":
        """A query's answers and cost, beside those of a goal of the files of `consult`."""
        from htmlqs.assist.compare import compare

        program = parse_query(text, origin, params=params)
        with self.session(*sources, **settings) as session:
            return _accepted(compare(session, program, goal, params, strings(show)), partial)

    @holding_forks()
    def facts(
        self,
        out: TextIO,
        *sources: Sources,
        follow: bool = False,
        partial: bool = False,
        **settings: Any,
    ) -> Summary:
        """Write pages as Prolog, for plain `swipl`; with `follow`, also those that they link to."""
        from htmlqs.engine.saving import write_facts

        with self.session(*sources, **settings) as session:
            return _accepted(write_facts(session, out.write, follow), partial)

    @holding_forks()
    def explain(
        self,
        text: str,
        *,
        params: Params = None,
        show: str | Sequence[str] = (),
        consult: Texts = (),
        origin: str = "query",
    ) -> str:
        """The Prolog that a query becomes: see `htmlqs.explain`."""
        from htmlqs.engine.explain import explain

        program, files = parse_query(text, origin, params=params), strings(consult)
        predicates = set()
        if files:
            with self.session(consult=files) as session:
                predicates = session.predicates
        return explain(program, params or {}, strings(show), files, predicates=predicates)

    @holding_forks()
    def learn(
        self,
        examples: "Examples",
        *sources: Sources,
        records: bool | None = None,
        next_pages: bool | None = None,
        **options: Any,
    ) -> "Learnt":
        """The text of a query that gives rows like some examples.

        `examples` are dicts, or the path of a JSON Lines or CSV file. Each has a `Page`, or else is
        from the first source. The sources are other pages that the query should work on.
        """
        from htmlqs.api.learning import Learnt, checked, read_examples
        from htmlqs.assist.learn.running import learn

        given, folder = read_examples(examples)
        settings = changed(self.options, options)
        with self._opening(sources) as opened:
            draft = learn(*opened, settings, given, folder, records=records, next_pages=next_pages)
        return checked(Learnt(draft))

    def show(self, source: Sources, **options: Any) -> "Object":
        """The model of one page."""
        return self.open(source, **options).page.model

    @holding_forks()
    def find(
        self, source: Sources, words: str, *, limit: int | None = 10, **options: Any
    ) -> "Found":
        """The first places where some words stand in a page, each with queries that return them."""
        from htmlqs.assist.learn.running import find_in

        with self._opening(source) as opened:
            return find_in(*opened, changed(self.options, options), words, limit)

    @holding_forks()
    def open(self, source: Sources, **options: Any) -> "Converted":
        """One page's bytes, with all that converting finds: model, links, tables and so on."""
        from htmlqs.crawl.converted import one_page

        with self._opening(source) as opened:
            return one_page(*opened, changed(self.options, options))

    @holding_forks()
    def tables(
        self,
        *sources: Sources,
        match: str | None = None,
        header: int | str | None = None,
        partial: bool = False,
        **options: Any,
    ) -> "Tables":
        """The data tables of some pages; with `match`, those that have these words somewhere.

        `header` says which rows are the column headings: 2 for the first two, "2-3", or 0 for none.
        """
        from htmlqs.api.pages import tables_in

        with self._opening(sources) as opened:
            found = tables_in(*opened, changed(self.options, options), match, header)
        return _accepted(found, partial)

    @holding_forks()
    def crawl(
        self,
        *sources: Sources,
        partial: bool = False,
        progress: Progress | None = None,
        **options: Any,
    ) -> Summary:
        """Store the pages of the sites named. Called again, it resumes, and refreshes."""
        from htmlqs.crawl import crawl

        summary = crawl(
            self.repository, source_list(sources), changed(self.options, options), progress
        )
        return _accepted(summary, partial)

    def pages(self, *patterns: FilePath) -> Iterator["Listed"]:
        """The stored pages that match a pattern, or with no patterns all.

        A pattern is a URL or a path. `*` is any run of characters; a final `/` takes all under it.
        """
        return self.repository.list(_url_patterns(patterns))

    def stats(self) -> "Stats":
        """Where the repository is, and how much it holds."""
        return self.repository.stats()

    @holding_forks()
    def remove(self, *patterns: FilePath) -> int:
        """Remove the pages that match a pattern, and count them."""
        return self.repository.remove(_url_patterns(patterns))

    @holding_forks()
    def export(self, path: FilePath, *patterns: FilePath, private: bool = False) -> int:
        """Write pages to a WARC file, and count them.

        Pages fetched with credentials or a login are left out. So, unless `private`, are those
        that their server meant for one user.
        """
        if not is_archive_name(os.fspath(path)):  # Else a pattern put first would be overwritten.
            raise UsageError(f"the file to write must be named .warc or .warc.gz, unlike {path}")
        return self.repository.export(path, _url_patterns(patterns), private)


def _url_patterns(patterns: Iterable[FilePath]) -> list[str]:
    return [url_pattern(pattern) for pattern in strings(patterns)]
