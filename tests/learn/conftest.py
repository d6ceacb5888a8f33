import pytest

import htmlqs


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Writes pages, given by name, into the folder `site`, and gives that folder."""
    monkeypatch.chdir(tmp_path)

    def write(**pages):
        folder = tmp_path / "site"
        folder.mkdir(exist_ok=True)
        for name, html in pages.items():
            (folder / f"{name}.html").write_text(f"<meta charset=utf-8>{html}", encoding="utf-8")
        return folder

    return write


@pytest.fixture
def learn():
    """Learns a query, and checks that the engine gives the rows that the learner worked out."""

    def run(examples, *sources, **settings):
        learnt = htmlqs.learn(examples, *sources, **settings)
        rows = list(htmlqs.query(learnt, *sources))
        assert [row for row in learnt.rows if row not in rows] == [], learnt
        learnt.table = [tuple(row.values())[1:] for row in rows]
        return learnt

    return run
