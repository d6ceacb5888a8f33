import json

import pytest

import htmlqs


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """Writes pages into a folder, asks a query over it, and gives the JSON lines as values."""
    monkeypatch.chdir(tmp_path)

    def run(text, params=None, **pages):
        for name, html in pages.items():
            (tmp_path / f"{name}.html").write_text(html, "utf-8")
        answers = htmlqs.query(text, [tmp_path] if any(tmp_path.iterdir()) else [], params=params)
        run.notes = answers.notes
        lines = answers.to_bytes("jsonl").decode().replace(f"{tmp_path.as_uri()}/", "").split("\n")
        return [json.loads(line) for line in lines if line]

    return run
