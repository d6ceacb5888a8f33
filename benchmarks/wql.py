"""Time WQL on the Postgres, Python and SQLite manuals together, as whole processes.

    python -m benchmarks.wql DATA [RUNS]

DATA is the folder that holds the three manuals. Each Depth 3 join is set against the same recursive
query in SQLite, over an indexed table of links that is made beforehand by lxml. The time to make
that table, like the time to fill the repository, is not counted. Exits 1 if a target is missed.
"""

import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin

import lxml.html

from benchmarks.timing import Command, in_turn

MANUALS = ("postgres", "python", "sqlite")
KEYWORD_SECONDS = 0.5
KEYWORDS = {
    "a word": 'Select D Where D.Keyword mentions "vacuum"',
    "a phrase, by relevance": (
        'Select D, D.Title Where D.Keyword mentions "foreign key" Order by relevance Limit 10'
    ),
    "a Boolean string": 'Select D Where D.Keyword mentions "(lock* or mutex) and not thread"',
}
OBJECTS = {
    "rows of the tables that mention a word": (
        'Select D, count(R) Where D contains Table T and T mentions "integer" and T contains Row R'
    ),
    "links counted for each page": "Select D, count(L) Where D contains Link L",
}

_JOIN = "D contains Link L and L.URL = E.URL Depth 3"
_NEAR = """WITH RECURSIVE near(start, page, depth) AS (
    SELECT {near}, {far}, 1 FROM links JOIN pages ON id = {near} WHERE url GLOB '{pattern}'
    UNION SELECT start, {far}, depth + 1 FROM near JOIN links ON {near} = page WHERE depth < 3) """
_REACHED = "SELECT DISTINCT url FROM near JOIN pages ON id = page"
_COUNTED = "SELECT url, count(DISTINCT page) FROM near JOIN pages ON id = start GROUP BY url"
_LINKS = "(//a|//area)/@href"
_IN_SQLITE = """import csv, sqlite3, sys
rows = sqlite3.connect(sys.argv[1]).execute(sys.argv[2])
csv.writer(sys.stdout).writerows([["heading"], *rows])"""


def _onward(pattern: str, counted: bool = False) -> tuple[str, str]:
    columns = "D, count(E)" if counted else "E"
    near = _NEAR.format(near="source", far="target", pattern=pattern)
    wql = f'Select {columns} Where D.URL like "{pattern}" and {_JOIN}'
    return wql, near + (_COUNTED if counted else _REACHED)


def _back(pattern: str) -> tuple[str, str]:
    near = _NEAR.format(near="target", far="source", pattern=pattern)
    return f'Select D Where E.URL like "{pattern}" and {_JOIN}', near + _REACHED


JOINS = {
    "from one page": _onward("*/postgres/sql-select.html"),
    "to one page": _back("*/postgres/sql-select.html"),
    "from a section": _onward("*/python/library/*"),
    "to a section": _back("*/postgres/sql-*"),
    "counted for each page of a section": _onward("*/postgres/sql-*", counted=True),
    "counted for every page": _onward("*", counted=True),
}


def write_links(folders: list[Path], path: Path) -> None:
    files = [file for folder in folders for file in sorted(folder.rglob("*.html"))]
    numbers = {file.as_uri(): number for number, file in enumerate(files)}
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(
            """CREATE TABLE pages(id INTEGER PRIMARY KEY, url TEXT UNIQUE);
            CREATE TABLE links(source INT, target INT, PRIMARY KEY(source, target)) WITHOUT ROWID;
            CREATE INDEX inward ON links(target, source)"""
        )
        db.executemany("INSERT INTO pages(url, id) VALUES (?, ?)", numbers.items())
        for number, file in enumerate(files):
            root = next(folder for folder in folders if folder in file.parents).as_uri()
            hrefs = lxml.html.fromstring(file.read_bytes()).xpath(_LINKS)
            urls = (root + h if h[:1] == "/" else urljoin(file.as_uri(), h) for h in set(hrefs))
            targets = {numbers.get(url.partition("#")[0]) for url in urls} - {None}
            db.executemany("INSERT INTO links VALUES (?, ?)", [(number, to) for to in targets])
        db.execute("ANALYZE")


def main(data: str, runs: str = "3") -> int:
    folders = [Path(data, name).resolve() for name in MANUALS]
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        repository, links = Path(scratch, "pages.db"), Path(scratch, "links.db")

        def wql(text: str, *sources: Path) -> Command:
            return Command(["htmlqs", "wql", text, *sources, "--format", "csv"], repository)

        first = wql("Select count(*)", *folders).time()
        first_search = wql('Select count(*) Where D mentions "the"').time()
        print(f"storing {first.output.split()[-1]} pages: {first.seconds:.1f} s")
        print(f"the first search, which indexes them: {first_search.seconds:.1f} s")
        for name, text in OBJECTS.items():
            (timing,) = in_turn([wql(text)], int(runs))
            print(f"{name}: {timing.seconds:.2f} s")
        for name, text in KEYWORDS.items():
            (timing,) = in_turn([wql(text)], int(runs))
            missed |= timing.seconds >= KEYWORD_SECONDS
            print(f"keyword, {name}: {timing.seconds:.2f} s")
        write_links(folders, links)
        for name, (text, sql) in JOINS.items():
            peer = Command(["python", "-c", _IN_SQLITE, links, sql])
            ours, theirs = in_turn([wql(text), peer], int(runs))
            rows, expected = (set(each.output.splitlines()[1:]) for each in (ours, theirs))
            missed |= ours.seconds > theirs.seconds or rows != expected
            verdict = "the same" if rows == expected else f"{len(rows ^ expected)} DIFFER"
            print(
                f"Depth 3, {name}: {ours.seconds:.2f} s, SQLite {theirs.seconds:.2f} s "
                f"({len(rows):,} rows, {verdict})"
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
