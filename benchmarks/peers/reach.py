"""Count the pages reachable from page 0, once loaded: reach.py htmlqs|sqlite FOLDER

Prints the count, and on standard error the seconds that the query alone took.
"""

import re
import sys
import time
from pathlib import Path

who, folder = sys.argv[1], Path(sys.argv[2])


def report(ask):
    ask()
    start = time.perf_counter()
    print(ask())
    print(f"seconds {time.perf_counter() - start}", file=sys.stderr)


if who == "sqlite":
    import sqlite3

    db = sqlite3.connect(":memory:")
    db.execute(
        "create table link (source text, target text, primary key (source, target)) without rowid"
    )
    for path in folder.iterdir():
        targets = re.findall('href="(.*?)"', path.read_text())
        url = folder.as_uri()
        db.executemany(
            "insert or ignore into link values (?, ?)",
            [(f"{url}/{path.name}", f"{url}/{target}") for target in targets],
        )
    sql = """with recursive reach(url) as (
                 select target from link where source = ?
                 union select target from link join reach on source = url)
             select url from reach"""
    report(lambda: len(db.execute(sql, [(folder / "0.html").as_uri()]).fetchall()))
else:
    import htmlqs
    from htmlqs.languages.htmlql import parse

    query = parse(f"""reach : {{$V}} :- "{folder}/0.html" : {{*<$V>}}
reach : {{$V}} :- reach : {{$U}}, $U : {{*<$V>}}""")
    with htmlqs.connect() as db, db.session() as session:
        report(lambda: len(session.run(query).results[0].rows))
