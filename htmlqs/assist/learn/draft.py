"""A learnt query: its text, and what it takes from a page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from htmlqs.assist.learn.fields.ranking import Field
from htmlqs.assist.learn.fields.ways import literal
from htmlqs.assist.learn.markup.pages import Page, Scope, page_of
from htmlqs.assist.learn.pagers import NextLink
from htmlqs.assist.learn.records import Records
from htmlqs.assist.learn.site import resemblance
from htmlqs.languages.htmlql.spelling import constant
from htmlqs.readers.html.document import Document

_WIDTH = 100
_AMOUNT = re.compile(r"[$£€¥]?\d{1,3}(?:,?\d{3})*(?:\.\d+)?")


class Taken(NamedTuple):
    """One value that a query takes from a page."""

    column: str
    row: int
    element: int | None
    text: str


@dataclass
class Draft:
    """All that was learnt. `query` is its HTML-QL."""

    columns: list[str]
    example_count: int
    start: str | None = None
    whole_site: bool = False
    records: Records | None = None
    next_link: NextLink | None = None
    #: The fields of a page or record, and those of the page that its `link` leads to.
    fields: list[Field] = field(default_factory=list)
    link: Field | None = None
    linked_fields: list[Field] = field(default_factory=list)
    #: Expressions of which one must have a value, for there to be a row.
    signs: list[str] = field(default_factory=list)
    #: A selector that pages with records have, where other pages have something like records.
    marker: str | None = None
    #: The pages that it was tried on, and the rows that it gives there.
    pages: list[Page] = field(default_factory=list)
    linked: list[Page] = field(default_factory=list)
    rows: list[dict[str, Any]] = field(default_factory=list)
    #: It will be run on more pages than it was tried on.
    is_sample: bool = False
    notes: list[str] = field(default_factory=list)
    #: How the query differs from the examples that it fails to give back.
    unmet: list[str] = field(default_factory=list)

    @property
    def found(self) -> dict[str, tuple[int, int]]:
        """For each column, how many of the rows tried have a value, and how many there are."""
        return {c: (sum(bool(row[c]) for row in self.rows), len(self.rows)) for c in self.columns}

    def scopes(self, page: Page) -> list[Scope]:
        return self.records.of(page) if self.records else [Scope(page)]

    def taken(self, document: Document) -> list[Taken]:
        """What the query takes from a page, or from one that a record links to."""
        page = page_of(document)
        fields, scopes = self.fields, self.scopes(page)
        if self.linked_fields and resemblance(page, self.linked) > resemblance(page, self.pages):
            fields, scopes = self.linked_fields, [Scope(page)]
        return [
            Taken(each.column, row, find.element, find.text)
            for row, scope in enumerate(scopes)
            for each in fields
            for find in each.finds(scope)
        ]

    @property
    def query(self) -> str:
        examples, pages = _count(self.example_count, "example"), len(self.pages) + len(self.linked)
        lines = [f"% Learnt from {examples}, and tried on {_count(pages, 'page')}."]
        lines += ["% A field takes the first of its ways that finds something."]
        rules = list(self._page_rules())
        conditions = [*self._rows(bool(rules)), *self._assignments(), *self._checks()]
        body = "".join(line + ("\n" if line.startswith("%") else ",\n") for line in conditions)
        return "\n".join([*lines, *rules, "?- " * bool(rules) + body.removesuffix(",\n")]) + "\n"

    def _page_rules(self) -> Iterator[str]:
        """Rules that gather the pages. Opening each in a recursive rule keeps them on the site."""
        walks = self.whole_site and self.start
        if not (walks or self.next_link):
            return
        yield f"% The pages: {'all of the site' if walks else 'these, and each next one'}."
        if self.start:
            yield f"pages : {{{_address(self.start)}}}"
        else:
            yield "pages : {$U} :- status($U) == 200"
        steps = ["$U : {*<$L>}"] if walks else []
        if self.next_link and not walks:
            label, ways, _ = self.next_link
            steps += [f"$L in {way.written('$U')}" for way in ways]
            steps += [f"$U : {{*{constant(label)}<$L>}}"] * bool(label)
        for step in steps:
            yield f"pages : {{$V}} :- pages : {{$U}}, {step}, $V = page($L), status($V) == 200"

    def _rows(self, has_rules: bool) -> Iterator[str]:
        if has_rules:
            yield "pages : {$Page}"
            if self.whole_site:  # A site's links may reach one page as `/` and as `/index.html`.
                yield "canonical($Page) == $Page"
        elif self.start:
            yield f"$Page = {_address(self.start)}"
        else:
            yield "status($Page) == 200"
        if self.marker:
            yield f"size(css($Page, {literal(self.marker)})) > 0"
        if self.records:
            yield "% A row for each record."
            finds = [f"css($Page, {literal(text)})" for text in self.records.selectors]
            finds = [f"lines({each})" for each in finds] if self.records.by_line else finds
            yield _call("$_Item in ", "coalesce" * (len(finds) > 1), finds)

    def _assignments(self) -> Iterator[str]:
        scope = "$_Item" if self.records else "$Page"
        ways = {each.column: _assignment(each, scope) for each in self.fields}
        if self.link:
            ways |= {f.column: _assignment(f, f"${self.link.column}") for f in self.linked_fields}
            if self.link.column not in ways:
                yield "% Some fields are on the page that this leads to."
                yield _assignment(self.link, scope)
        for column in self.columns:
            found, tried = self.found[column]
            if found < tried:
                yield f"% {column} was empty in {tried - found} of {tried} rows."
            yield ways[column]
        if self.signs:
            yield "% What has none of these is something else, and gives no row."
            yield _call("", "one", self.signs) + ' != ""'

    def _checks(self) -> Iterator[str]:
        yield "% If the site changes so that one of these fails, the run exits with 4."
        checks = ["expect(count($Page) > 0)"]
        checks += [check for column in self.columns for check in self._checks_of(column)]
        if self.is_sample and len(self.columns) > 1 and not self.signs:
            checks.append(f"expect(one({', '.join(f'${column}' for column in self.columns)}))")
        line = checks[0]
        for check in checks[1:]:
            if len(line) + len(check) + 3 > _WIDTH:
                yield line
                line = check
            else:
                line += f", {check}"
        yield line

    def _checks_of(self, column: str) -> Iterator[str]:
        """What held of a field in the rows tried. Of rows that were not tried, a few may differ."""
        found, tried = self.found[column]
        values = [row[column] for row in self.rows if row[column]]
        is_amount = all(isinstance(value, str) and _AMOUNT.fullmatch(value) for value in values)
        test = f"number(${column})" if is_amount else f"${column}"
        if found == tried:
            yield f"expect({test}, 80%)" if self.is_sample else f"expect({test})"
            if all(isinstance(value, list) and len(value) > 2 for value in values):
                yield f"expect(size(${column}) > 1, 50%)"
        elif tried >= 5 and found >= tried / 4:  # It may be missing, but not from nearly all.
            yield f"expect({test}, {round(found / tried / 3, 1):.0%})"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _address(url: str) -> str:
    return f"<{literal(url)}>"


def _assignment(learnt: Field, variable: str) -> str:
    ways = [way.written(variable) for way in learnt.ways]
    return _call(f"${learnt.column} = ", "all" if learnt.is_list else "one", ways)


def _call(start: str, function: str, arguments: Sequence[str]) -> str:
    """A call on one line if it fits, and else with a line for each argument."""
    if not function:
        return start + arguments[0]
    line = f"{start}{function}({', '.join(arguments)})"
    if len(line) < _WIDTH:
        return line
    return f"{start}{function}(\n    " + ",\n    ".join(arguments) + ")"
