import os
import shutil
from datetime import UTC, datetime

import pytest

import htmlqs

MODIFIED = {
    "lab.test/forum.html": datetime(1997, 7, 1, 15, 30, tzinfo=UTC),
    "society.test/index.html": datetime(1997, 7, 11, 15, 30, tzinfo=UTC),
}


@pytest.fixture(scope="session")
def webdb(root, tmp_path_factory):
    """A copy of the sample sites. All pages but two were last changed at the start of 1996."""
    folder = shutil.copytree(root / "samples/webdb", tmp_path_factory.mktemp("wql") / "webdb")
    for path in folder.rglob("*.html"):
        moment = MODIFIED.get(str(path.relative_to(folder)), datetime(1996, 1, 1, tzinfo=UTC))
        os.utime(path, (moment.timestamp(),) * 2)
    return folder


@pytest.fixture(scope="session")
def ask(webdb):
    """The rows of a query over them: tuples or single values, with the folder left off URLs."""

    def short(value):
        return value.replace(f"{webdb.as_uri()}/", "") if isinstance(value, str) else value

    with htmlqs.connect(webdb.parent / "pages.db") as db:

        def rows(text, **params):
            answers = db.wql(text, webdb, params=params)
            found = [tuple(map(short, row.values())) for row in answers]
            return [row if row[1:] else row[0] for row in found]

        yield rows
